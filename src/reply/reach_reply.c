/* The replies of /reach: first the one-line summary, then JSON, and then SVG. */
#include "reply/reach_reply.h"

#include "reply/canvas.h"
#include "reply/fixtures_reply.h"
#include "reply/json_write.h"
#include "reply/plot.h"
#include "reply/reply.h"

#include <stdio.h>

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

void arc_reach_summary(const struct arc_reach *reach, char summary[static ARC_SUMMARY_SIZE]) {
    size_t goals = 0;
    size_t reachable = 0;
    size_t traps = 0;
    const char *flaw = "";
    for (size_t i = 0; i < reach->goals.count; i++) {
        const struct arc_goal_report *goal = &reach->goals.items[i];
        if (goal->is_door_key)
            continue;
        goals += goal->is_reached;
        if (goal->is_dead_end)
            flaw = ", but not all with a way out";
        else if (goal->is_reached && !goal->is_exit && !goal->is_in_a_run && !*flaw)
            flaw = ", but not all in one run";
    }
    for (size_t i = 0; i < reach->mesh.surfaces.count; i++) {
        reachable += reach->surfaces[i].is_reachable;
        traps += reach->surfaces[i].is_trap;
    }
    size_t count = reach->goals.count - reach->play.first.door_key_count;
    int length = count ? snprintf(summary, ARC_SUMMARY_SIZE, "%s: %zu of %zu goal%s reached%s",
                                  reach->is_complete ? "Complete" : "Not complete", goals, count,
                                  plural(count), flaw)
                       : snprintf(summary, ARC_SUMMARY_SIZE, "No goals were named");
    snprintf(summary + length, ARC_SUMMARY_SIZE - (size_t)length,
             "; %zu of %u surface%s, %zu trap%s.", reachable, reach->mesh.surfaces.count,
             plural(reach->mesh.surfaces.count), traps, plural(traps));
}

const char *arc_reach_room_of(const struct arc_reach *reach, struct arc_rectangle box) {
    const struct arc_playfield *field = &reach->play.field;
    struct arc_vec2 middle = {box.x + box.width / 2, box.y + box.height / 2};
    const struct arc_room *room = arc_playfield_room_at(field, arc_axes_local(field->axes, middle));
    return room ? room->name : NULL;
}

enum { REPLY_DECIMALS = 6 };

static void write_point(struct arc_buffer *buffer, const struct arc_reach *reach,
                        struct arc_vec2 point) {
    char *at = arc_buffer_reserve(buffer, 3 * ARC_NUMBER_SIZE);
    if (!at)
        return;
    at = arc_put_fixed(arc_put(at, at[-1] == '[' ? "[" : ",["), point.x, REPLY_DECIMALS);
    at = arc_put_fixed(arc_put(at, ","), reach->play.field.axes.up * point.y, REPLY_DECIMALS);
    arc_buffer_commit(buffer, arc_put(at, "]"));
}

/* Returns a segment of a surface as the reply shows it. A ladder is shown as its middle line. */
static struct arc_floor_segment shown_segment(const struct arc_reach *reach,
                                              const struct arc_surface *surface, uint32_t index) {
    struct arc_floor_segment segment = reach->mesh.segments.items[surface->segments.first + index];
    if (surface->is_ladder)
        segment.box.min.x = segment.box.max.x = (segment.box.min.x + segment.box.max.x) / 2;
    return segment;
}

static void write_surface(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_reach *reach = context;
    const struct arc_surface *surface = &reach->mesh.surfaces.items[index];
    const struct arc_surface_report *report = &reach->surfaces[index];
    arc_json_open_item(buffer, index);
    arc_json_word(buffer, "kind", surface->is_ladder ? "ladder" : "floor");
    arc_json_open(buffer, "points", '[');
    for (uint32_t i = 0; i < surface->segments.count; i++) {
        struct arc_floor_segment segment = shown_segment(reach, surface, i);
        bool is_tiny = segment.box.max.x - segment.box.min.x < 100 * reach->play.field.skin;
        is_tiny &= i == 0 || !shown_segment(reach, surface, i - 1).is_continued;
        if (i == 0)
            write_point(buffer, reach, arc_floor_left(&segment));
        if (i + 1 == surface->segments.count || !(segment.is_continued || is_tiny))
            write_point(buffer, reach, arc_floor_right(&segment));
    }
    arc_json_close(buffer, ']');
    struct arc_aabb box = reach->mesh.segments.items[surface->segments.first].box;
    if (surface->is_ladder)
        arc_json_number(buffer, "width", box.max.x - box.min.x);
    arc_json_boolean(buffer, "reachable", report->is_reachable);
    arc_json_boolean(buffer, "trap", report->is_trap);
    if (!report->is_reachable && isfinite(report->short_by))
        arc_json_number(buffer, "short_by", arc_reach_round(report->short_by));
    arc_json_close(buffer, '}');
}

/* Writes an index or a slack, unless it is ARC_NONE or ARC_UNTIMED. */
static void write_if_any(struct arc_buffer *buffer, const char *key, uint32_t value) {
    if (value != ARC_NONE)
        arc_json_number(buffer, key, value);
}

/* Writes the number that the reply has for a goal, a key or an exit, unless it is ARC_NONE. */
static void write_goal_number(struct arc_buffer *buffer, const char *key,
                              const struct arc_reach *reach, uint32_t goal) {
    if (goal != ARC_NONE)
        arc_json_number(buffer, key, arc_play_number_of(&reach->play, goal));
}

/* Writes the member "moves", unless there are none. */
static void write_moves(struct arc_buffer *buffer, uint32_t moves) {
    if (!moves)
        return;
    arc_json_open(buffer, "moves", '[');
    for (size_t bit = 0; arc_move_use_name(bit); bit++)
        if (moves >> bit & 1)
            arc_json_word(buffer, NULL, arc_move_use_name(bit));
    arc_json_close(buffer, ']');
}

static void write_place(struct arc_buffer *buffer, const struct arc_reach *reach,
                        const struct arc_place *place) {
    struct arc_rectangle box = place->box;
    arc_json_string(buffer, "name", place->name ? place->name : "");
    ARC_JSON_NUMBERS(buffer, {"x", box.x}, {"y", box.y}, {"width", box.width},
                     {"height", box.height});
    const char *room = arc_reach_room_of(reach, box);
    if (room)
        arc_json_string(buffer, "room", room);
}

static void write_indices(struct arc_buffer *buffer, const char *key, const arc_index_list *list,
                          struct arc_range range) {
    arc_json_open(buffer, key, '[');
    for (uint32_t i = 0; i < range.count; i++)
        arc_json_number(buffer, NULL, list->items[range.first + i]);
    arc_json_close(buffer, ']');
}

static void write_if_finite(struct arc_buffer *buffer, const char *key, double value) {
    if (isfinite(value))
        arc_json_number(buffer, key, value);
}

static void write_pair(struct arc_buffer *buffer, const char *key, double first, double second) {
    arc_json_open(buffer, key, '[');
    arc_json_number(buffer, NULL, first);
    arc_json_number(buffer, NULL, second);
    arc_json_close(buffer, ']');
}

static void write_event(struct arc_buffer *buffer, const struct arc_event *event, double up) {
    arc_json_open(buffer, NULL, '{');
    arc_json_number(buffer, "time", event->time);
    write_if_finite(buffer, "velocity", up * event->velocity);
    write_if_finite(buffer, "hold_time", event->hold_time);
    write_if_finite(buffer, "horizontal_speed", event->horizontal_speed);
    write_if_finite(buffer, "steer", event->steer);
    if (event->press || event->release)
        arc_json_boolean(buffer, event->press ? "press" : "release", true);
    arc_json_close(buffer, '}');
}

static void write_jump_rules(struct arc_buffer *buffer, const struct arc_jump_rules *rules) {
    if (rules->fall_multiplier != 1)
        arc_json_number(buffer, "fall_multiplier", rules->fall_multiplier);
    write_if_finite(buffer, "max_fall_speed", rules->max_fall_speed);
    if (rules->hold_time > 0)
        arc_json_number(buffer, "hold_time", rules->hold_time);
    if (rules->hang.speed > 0) {
        arc_json_open(buffer, "apex_hang", '{');
        ARC_JSON_NUMBERS(buffer, {"speed", rules->hang.speed},
                         {"gravity_multiplier", rules->hang.gravity_multiplier});
        arc_json_close(buffer, '}');
    }
    if (isfinite(rules->release.time)) {
        arc_json_open(buffer, "release", '{');
        arc_json_number(buffer, "time", rules->release.time);
        write_if_finite(buffer, "max_speed", rules->release.max_speed);
        write_if_finite(buffer, "velocity_multiplier", rules->release.velocity_multiplier);
        write_if_finite(buffer, "gravity_multiplier", rules->release.gravity_multiplier);
        arc_json_close(buffer, '}');
    }
}

/* Writes the member "jump", a request to /jump, if the replay exists. */
static void write_jump(struct arc_buffer *buffer, const struct arc_reach *reach,
                       const struct arc_replay *replay) {
    if (!replay->exists)
        return;
    const struct arc_character *character = &reach->play.character;
    double up = reach->play.field.axes.up;
    struct arc_event events[ARC_MAX_EVENTS];
    struct arc_jump_rules rules = arc_replay_rules(reach, replay, events);
    arc_json_open(buffer, "jump", '{');
    ARC_JSON_NUMBERS(buffer, {"gravity", rules.rise.gravity},
                     {"initial_velocity", rules.rise.initial_velocity},
                     {"horizontal_speed", rules.horizontal_speed});
    write_jump_rules(buffer, &rules);
    if (isfinite(character->air_acceleration) && !replay->is_traced) {
        arc_json_open(buffer, "air_control", '{');
        ARC_JSON_NUMBERS(buffer, {"acceleration", character->air_acceleration},
                         {"max_speed", replay->stick});
        arc_json_close(buffer, '}');
    }
    if (rules.event_count) {
        arc_json_open(buffer, "events", '[');
        for (size_t i = 0; i < rules.event_count; i++)
            write_event(buffer, &events[i], up);
        arc_json_close(buffer, ']');
    }
    if (replay->depth < 0)
        arc_json_number(buffer, "landing_height", replay->depth);
    if (replay->grab_time > 0)
        arc_json_number(buffer, "grab_time", replay->grab_time);
    write_pair(buffer, "origin", replay->origin.x, up * replay->origin.y);
    write_pair(buffer, "body", character->body.width, character->body.height);
    arc_json_word(buffer, "y_axis", up > 0 ? "up" : "down");
    arc_json_close(buffer, '}');
}

static void write_link(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_reach *reach = context;
    const struct arc_listed_link *listed = &reach->links.items[index];
    const struct arc_link *link = &reach->graph.links.items[listed->link];
    arc_json_open_item(buffer, index);
    ARC_JSON_NUMBERS(buffer, {"from", listed->from}, {"to", listed->to});
    arc_json_word(buffer, "kind", arc_link_kind_name(link->kind));
    write_moves(buffer, link->moves);
    bool is_to_key = link->goal != ARC_NONE && reach->goals.items[link->goal].is_door_key;
    write_goal_number(buffer, is_to_key ? "key" : "goal", reach, link->goal);
    write_if_any(buffer, "slack", link->slack);
    if (link->to == ARC_NONE)
        arc_json_boolean(buffer, "ends_run", true);
    if (listed->replay.exists && listed->replay.is_traced)
        arc_json_boolean(buffer, "traced", true);
    write_jump(buffer, reach, &listed->replay);
    if (listed->points.count) {
        arc_json_open(buffer, "points", '[');
        for (uint32_t i = 0; i < listed->points.count; i++)
            write_point(buffer, reach, reach->link_points.items[listed->points.first + i]);
        arc_json_close(buffer, ']');
    }
    arc_json_close(buffer, '}');
}

static void write_blocker(struct arc_buffer *buffer, const struct arc_reach *reach,
                          const struct arc_blocker *blocker) {
    arc_json_open(buffer, "blocked_by", '{');
    arc_json_number(buffer, "from", blocker->from);
    write_if_any(buffer, "surface", blocker->surface);
    arc_json_number(buffer, "short_by", arc_reach_round(blocker->short_by));
    if (blocker->slack)
        arc_json_number(buffer, "slack", blocker->slack);
    write_goal_number(buffer, "exit", reach, blocker->exit);
    write_if_any(buffer, "door", blocker->door);
    write_jump(buffer, reach, &blocker->replay);
    arc_json_close(buffer, '}');
}

/* Writes the members of a goal or a key into its open object, and closes that. */
static void write_report(struct arc_buffer *buffer, const struct arc_reach *reach,
                         const struct arc_goal_report *goal) {
    write_place(buffer, reach, &goal->place);
    if (goal->is_exit)
        arc_json_boolean(buffer, "exit", true);
    arc_json_boolean(buffer, "reached", goal->is_reached);
    if (goal->is_reached) {
        write_indices(buffer, "route", &reach->route_links, goal->route);
        write_if_any(buffer, "slack", goal->slack);
        if (goal->is_dead_end)
            arc_json_boolean(buffer, "dead_end", true);
    } else {
        write_if_finite(buffer, "short_by", arc_reach_round(goal->short_by));
        if (goal->blocker != ARC_NONE)
            write_blocker(buffer, reach, &reach->blockers.items[goal->blocker]);
    }
    arc_json_close(buffer, '}');
}

static void write_goal(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_reach *reach = context;
    const struct arc_run_state *counts = &reach->play.first;
    arc_json_open_item(buffer, index);
    write_report(
        buffer, reach,
        &reach->goals.items[index < counts->goal_count ? index : index + counts->door_key_count]);
}

static void write_key(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_reach *reach = context;
    arc_json_open_item(buffer, index);
    write_report(buffer, reach, &reach->goals.items[reach->play.first.goal_count + index]);
}

static void write_door(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_reach *reach = context;
    const struct arc_door_set *set = &reach->play.fixtures.doors;
    arc_json_open_item(buffer, index);
    write_place(buffer, reach, &set->door_places[index]);
    arc_json_open(buffer, "keys", '[');
    for (size_t key = 0; key < set->key_count; key++)
        if (set->doors[index].door_keys >> key & 1)
            arc_json_number(buffer, NULL, (double)key);
    arc_json_close(buffer, ']');
    arc_json_number(buffer, "count", set->doors[index].count);
    arc_json_close(buffer, '}');
}

/* Writes the members of a run into its open object, and closes that. */
static void write_run(struct arc_buffer *buffer, const struct arc_reach *reach,
                      const struct arc_run *run) {
    arc_json_open(buffer, "inputs", '[');
    for (uint32_t i = 0; i < run->inputs.count; i++) {
        struct arc_held_keys held = reach->run_inputs.items[run->inputs.first + i];
        arc_json_open(buffer, NULL, '{');
        arc_json_number(buffer, "frames", held.frames);
        if (held.keys.stick)
            arc_json_number(buffer, "stick", held.keys.stick);
        if (held.keys.vertical)
            arc_json_number(buffer, "vertical", held.keys.vertical);
        if (held.keys.jump)
            arc_json_boolean(buffer, "jump", true);
        if (held.keys.dash)
            arc_json_boolean(buffer, "dash", true);
        arc_json_close(buffer, '}');
    }
    arc_json_close(buffer, ']');
    arc_json_number(buffer, "frames", (double)run->frames);
    write_indices(buffer, "goals", &reach->run_goals, run->goals);
    write_goal_number(buffer, "exit", reach, run->exit);
    write_moves(buffer, run->moves);
    arc_json_close(buffer, '}');
}

static void write_other_run(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_reach *reach = context;
    arc_json_open_item(buffer, index);
    write_run(buffer, reach, &reach->runs.items[1 + index]);
}

void arc_json_reach(struct arc_output *output, const struct arc_reach *reach,
                    const struct arc_warnings *warnings) {
    struct arc_buffer *text = &output->text;
    const char *start_name = reach->play.start_name;
    arc_json_open(text, NULL, '{');
    arc_json_boolean(text, "complete", reach->is_complete);
    arc_json_open(text, "start", '{');
    ARC_JSON_NUMBERS(text, {"x", reach->start.feet.x},
                     {"y", reach->play.field.axes.up * reach->start.feet.y},
                     {"surface", reach->mesh.sections.items[reach->start_section].surface});
    if (start_name && *start_name)
        arc_json_string(text, "name", start_name);
    arc_json_close(text, '}');
    arc_json_warnings(text, warnings->items, warnings->count);
    arc_json_guess(text, reach->play.fixtures.guess);
    size_t key_count = reach->play.first.door_key_count;
    arc_json_list(output, "goals", reach->goals.count - key_count, write_goal, reach);
    if (reach->play.field.door_count) {
        arc_json_list(output, "doors", reach->play.field.door_count, write_door, reach);
        arc_json_list(output, "keys", key_count, write_key, reach);
    }
    arc_json_open(text, "playthrough", '{');
    write_run(text, reach, reach->runs.items);
    if (reach->definition->separate_runs)
        arc_json_list(output, "other_runs", reach->runs.count - 1, write_other_run, reach);
    arc_json_list(output, "surfaces", reach->mesh.surfaces.count, write_surface, reach);
    arc_json_list(output, "links", reach->links.count, write_link, reach);
    arc_json_close(text, '}');
}

/* The line styles of surfaces and of jumps. Each has its own dash pattern within its group, so that
 * they can be told apart without colour. */
static const struct style {
    const char *name, *label, *stroke;
} styles[] = {
    {"reachable", "reachable", "stroke=\"#1a7f37\" stroke-width=\"3\""},
    {"unreachable", "unreachable",
     "stroke=\"#24292f\" stroke-width=\"3\" stroke-dasharray=\"2 3\""},
    {"trap", "trap", "stroke=\"#bf3989\" stroke-width=\"4\" stroke-dasharray=\"7 2\""},
    {"easy", "slack 12+", "stroke=\"#0b62d6\" stroke-width=\"1.4\""},
    {"fair", "4 to 12", "stroke=\"#bf8700\" stroke-width=\"1.8\" stroke-dasharray=\"6 2\""},
    {"tight", "under 4", "stroke=\"#cf222e\" stroke-width=\"2.2\" stroke-dasharray=\"2 2\""},
    {"blocked", "jump to fix",
     "stroke=\"#8250df\" stroke-width=\"3\" stroke-dasharray=\"9 3 2 3\""},
};

enum { REACHABLE, UNREACHABLE, TRAP, EASY, FAIR, TIGHT, BLOCKED };

/* A level with more markers than this is drawn without them, as their names would hide it. */
enum { MAX_DRAWN_MARKERS = 24 };

struct reach_drawing {
    struct arc_canvas canvas;
    const struct arc_reach *reach;
    struct arc_world_definition level;
};

static struct arc_canvas fit_canvas(const struct arc_reach *reach) {
    const struct arc_playfield *field = &reach->play.field;
    struct arc_aabb box = arc_axes_local_aabb(field->axes, field->world->extent);
    for (size_t i = 0; i < reach->goals.count; i++)
        box = arc_aabb_union(
            box,
            arc_axes_local_aabb(field->axes, arc_rectangle_aabb(reach->goals.items[i].place.box)));
    for (size_t i = 0; i < field->platform_count; i++)
        box = arc_aabb_union(box, field->platforms[i].track);
    box.max.y += reach->play.character.rules.rise.height;
    return arc_canvas_around(field->axes, box);
}

static void draw_to(struct arc_buffer *buffer, const struct reach_drawing *drawing,
                    const char *command, struct arc_vec2 point) {
    struct arc_vec2 at = arc_canvas_point(&drawing->canvas, point);
    arc_buffer_format(buffer, "%s%.2f %.2f", command, at.x, at.y);
}

static void open_path(struct arc_buffer *buffer, int style) {
    arc_buffer_format(buffer, "<path class=\"%s\" %s d=\"", styles[style].name,
                      styles[style].stroke);
}

static void draw_surface(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct reach_drawing *drawing = context;
    const struct arc_surface *surface = &drawing->reach->mesh.surfaces.items[index];
    const struct arc_surface_report *report = &drawing->reach->surfaces[index];
    open_path(buffer, report->is_trap ? TRAP : report->is_reachable ? REACHABLE : UNREACHABLE);
    for (uint32_t i = 0; i < surface->segments.count; i++) {
        struct arc_floor_segment segment = shown_segment(drawing->reach, surface, i);
        if (i == 0)
            draw_to(buffer, drawing, "M", arc_floor_left(&segment));
        draw_to(buffer, drawing, "L", arc_floor_right(&segment));
    }
    arc_buffer_put(buffer, "\"/>\n");
}

/* Draws a replay, if it exists. It stores only its inputs, so its flight is computed again. */
static void draw_replay(struct arc_buffer *buffer, const struct reach_drawing *drawing,
                        const struct arc_replay *replay, int style) {
    if (!replay->exists)
        return;
    struct arc_flight flight = {0};
    struct arc_problem problem;
    buffer->failed |= !arc_replay_fly(drawing->reach, replay, &ARC_FULL_BUDGET, &flight, &problem);
    open_path(buffer, style);
    draw_to(buffer, drawing, "M", replay->origin);
    for (size_t i = 0; i < flight.trajectory.count; i++) {
        struct arc_state control = arc_segment_control(&flight.trajectory.segments[i]);
        draw_to(buffer, drawing, "Q", arc_add(replay->origin, arc_state_position(control)));
        draw_to(buffer, drawing, " ",
                arc_add(replay->origin,
                        arc_state_position(arc_trajectory_segment_end(&flight.trajectory, i))));
    }
    arc_buffer_put(buffer, "\"/>\n");
    arc_flight_free(&flight);
}

static void draw_link(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct reach_drawing *drawing = context;
    const struct arc_listed_link *listed = &drawing->reach->links.items[index];
    uint32_t slack = drawing->reach->graph.links.items[listed->link].slack;
    int style = slack >= 12 ? EASY : slack >= 4 ? FAIR : TIGHT;
    if (!listed->is_on_route)
        return;
    draw_replay(buffer, drawing, &listed->replay, style);
    if (!listed->points.count)
        return;
    open_path(buffer, style);
    for (uint32_t i = 0; i < listed->points.count; i++)
        draw_to(buffer, drawing, i ? "L" : "M",
                drawing->reach->link_points.items[listed->points.first + i]);
    arc_buffer_put(buffer, "\"/>\n");
}

/* Draws the jump that fails, with a ring around the place that it misses. */
static void draw_blocker(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct reach_drawing *drawing = context;
    const struct arc_blocker *blocker = &drawing->reach->blockers.items[index];
    struct arc_vec2 at = arc_canvas_point(&drawing->canvas, blocker->place);
    draw_replay(buffer, drawing, &blocker->replay, BLOCKED);
    arc_buffer_format(buffer,
                      "<circle class=\"blocked\" cx=\"%.2f\" cy=\"%.2f\" r=\"9\" "
                      "stroke=\"#8250df\" stroke-width=\"2\"/>\n",
                      at.x, at.y);
}

static void draw_goal_icon(struct arc_buffer *buffer, struct arc_vec2 at, bool is_reached) {
    arc_buffer_format(
        buffer,
        "<g class=\"%s\" transform=\"translate(%.2f %.2f)\"><circle r=\"6\" fill=\"%s\"/>"
        "<path d=\"%s\" stroke=\"#fff\" stroke-width=\"1.6\"/></g>\n",
        is_reached ? "reached" : "missed", at.x, at.y, is_reached ? "#1a7f37" : "#cf222e",
        is_reached ? "M-3 0l2 2.5 4-5" : "M-2.5-2.5l5 5m0-5l-5 5");
}

static void draw_goal(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct reach_drawing *drawing = context;
    const struct arc_goal_report *goal = &drawing->reach->goals.items[index];
    struct arc_rectangle box = goal->place.box;
    struct arc_vec2 middle = {box.x + box.width / 2, box.y + box.height / 2};
    draw_goal_icon(buffer,
                   arc_canvas_point(&drawing->canvas, arc_axes_local(drawing->canvas.axes, middle)),
                   goal->is_reached);
}

static void draw_start(struct arc_buffer *buffer, struct arc_vec2 at) {
    arc_buffer_format(buffer,
                      "<path class=\"start\" d=\"M%.2f %.2fl-6-11h12z\" fill=\"#24292f\"/>\n", at.x,
                      at.y);
}

/* Writes one label of the legend, and returns the x at which the next entry starts. */
static double draw_label(struct arc_buffer *buffer, double x, double y, const char *text) {
    arc_buffer_format(buffer, "<text x=\"%.0f\" y=\"%.0f\" fill=\"#57606a\">%s</text>\n", x, y + 4,
                      text);
    return x + 6.2 * (double)strlen(text) + 14;
}

static void draw_legend(struct arc_buffer *buffer) {
    double x = 24;
    const double y = ARC_CANVAS_BOTTOM + 30;
    for (int style = 0; style < (int)ARC_COUNT(styles); style++) {
        open_path(buffer, style);
        arc_buffer_format(buffer, "M%.0f %.0fh20\"/>", x, y);
        x = draw_label(buffer, x + 25, y, styles[style].label);
    }
    draw_start(buffer, (struct arc_vec2){x + 6, y + 5});
    x = draw_label(buffer, x + 16, y, "start");
    for (int is_reached = 1; is_reached >= 0; is_reached--) {
        draw_goal_icon(buffer, (struct arc_vec2){x + 6, y}, is_reached);
        x = draw_label(buffer, x + 16, y, is_reached ? "reached" : "missed");
    }
}

void arc_plot_reach(struct arc_output *output, const struct arc_reach *reach) {
    struct arc_buffer *text = &output->text;
    struct arc_world_definition level = reach->play.field.world->definition;
    level.marker_count = level.marker_count > MAX_DRAWN_MARKERS ? 0 : level.marker_count;
    const struct reach_drawing *drawing = arc_output_keep(
        output, &(struct reach_drawing){fit_canvas(reach), reach, level}, sizeof *drawing);
    if (!drawing)
        return;

    char summary[ARC_SUMMARY_SIZE];
    arc_reach_summary(reach, summary);
    arc_plot_open(text, "Reach", summary);
    arc_plot_level(output, &drawing->canvas, &drawing->level);
    arc_plot_fixtures(text, &drawing->canvas, &reach->play.field);
    arc_buffer_put(text, "<g class=\"search\" fill=\"none\">\n");
    arc_output_list(output, reach->mesh.surfaces.count, draw_surface, drawing);
    arc_output_list(output, reach->links.count, draw_link, drawing);
    arc_output_list(output, reach->blockers.count, draw_blocker, drawing);
    arc_output_list(output, reach->goals.count, draw_goal, drawing);
    draw_start(text, arc_canvas_point(&drawing->canvas, reach->start.feet));
    arc_buffer_put(text, "</g>\n<g class=\"key\" fill=\"none\">\n");
    draw_legend(text);
    arc_buffer_put(text, "</g>\n</svg>\n");
}

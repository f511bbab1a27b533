/* Writes the lines of the plain-text report of /reach. */
#include "reply/reach_text.h"

#include "reply/fixtures_reply.h"
#include "reply/json_write.h"

/* The report lists at most this many goals, and a quarter as many traps. */
enum { MAX_LISTED = 20 };

void arc_text_plain(struct arc_buffer *buffer, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_c1_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        at += is_c1_control;
        arc_buffer_append(buffer,
                          is_c1_control || *at < ' ' || *at == 0x7F ? "?" : (const char *)at, 1);
    }
}

static void write_room(struct arc_buffer *buffer, const char *room) {
    if (!room)
        return;
    arc_buffer_put(buffer, " in ");
    arc_text_plain(buffer, room);
}

/* Writes a place's name, or `unnamed` if it has none, and where it is. */
static void write_place(struct arc_buffer *buffer, const struct arc_reach *reach,
                        const struct arc_place *place, const char *unnamed) {
    arc_text_plain(buffer, place->name && *place->name ? place->name : unnamed);
    arc_buffer_format(buffer, " at (%.6g, %.6g)", place->box.x + 0.0, place->box.y + 0.0);
    write_room(buffer, arc_reach_room_of(reach, place->box));
}

static void write_goal_name(struct arc_buffer *buffer, const struct arc_reach *reach,
                            const struct arc_goal_report *goal) {
    write_place(buffer, reach, &goal->place,
                goal->is_exit       ? "the exit"
                : goal->is_door_key ? "the key"
                                    : "a goal");
}

/* Writes a point of the playfield in the level's own coordinates. */
static void write_point(struct arc_buffer *buffer, const struct arc_reach *reach,
                        struct arc_vec2 point) {
    arc_buffer_format(buffer, "(%.6g, %.6g)", arc_reach_round(point.x) + 0.0,
                      arc_reach_round(reach->play.field.axes.up * point.y) + 0.0);
    const struct arc_room *room = arc_playfield_room_at(&reach->play.field, point);
    write_room(buffer, room ? room->name : NULL);
}

static const char *surface_kind(const struct arc_reach *reach, uint32_t surface) {
    return reach->mesh.surfaces.items[surface].is_ladder ? "ladder" : "floor";
}

/* Writes why a door stays shut. */
static void write_shut_door(struct arc_buffer *buffer, const struct arc_reach *reach,
                            uint32_t index) {
    const struct arc_door_set *set = &reach->play.fixtures.doors;
    const struct arc_door *door = &set->doors[index];
    const struct arc_goal_report *missed = NULL;
    uint32_t reached = 0;
    for (size_t i = set->key_count; i-- > 0;) {
        const struct arc_goal_report *key = &reach->goals.items[reach->play.first.goal_count + i];
        reached += door->door_keys >> i & 1 && key->is_reached;
        missed = door->door_keys >> i & 1 && !key->is_reached ? key : missed;
    }
    write_place(buffer, reach, &set->door_places[index], "the door");
    arc_buffer_put(buffer, " stays shut, because ");
    if (reached >= door->count) {
        arc_buffer_format(buffer, "no run comes to it with its key%s", door->count == 1 ? "" : "s");
    } else if (!door->door_keys) {
        arc_buffer_put(buffer, "it has no key");
    } else if (!missed) {
        arc_buffer_format(buffer, "it needs %u keys and has only %u", door->count, reached);
    } else {
        write_goal_name(buffer, reach, missed);
        bool is_behind =
            missed->blocker != ARC_NONE && reach->blockers.items[missed->blocker].door == index;
        arc_buffer_put(buffer, is_behind ? ", which opens it, lies behind it"
                                         : ", which opens it, is missed");
    }
    arc_buffer_put(buffer, "\n");
}

/* Writes what has to change for a missed goal to be reached. */
static void write_blocker(struct arc_buffer *buffer, const struct arc_reach *reach,
                          const struct arc_blocker *blocker) {
    arc_buffer_put(buffer, "  to fix: ");
    if (blocker->door != ARC_NONE) {
        write_shut_door(buffer, reach, blocker->door);
        return;
    }
    if (blocker->exit != ARC_NONE) {
        write_goal_name(buffer, reach, &reach->goals.items[blocker->exit]);
        arc_buffer_put(buffer, " is in the way, and touching it ends the run; if the player can "
                               "pass it, give exit_mode=interact\n");
        return;
    }
    if (blocker->gate != ARC_NONE) {
        const struct arc_solid *gate = &reach->play.field.world->definition.solids[blocker->gate];
        struct arc_vec2 corner = {gate->rectangle.x, gate->rectangle.y};
        arc_buffer_put(buffer, "the gate at ");
        write_point(buffer, reach, arc_axes_local(reach->play.field.axes, corner));
        arc_buffer_format(buffer, " is in the way, and it only leads %s\n",
                          arc_pass_direction_name(gate->one_way - ARC_PASS_UP));
        return;
    }
    arc_buffer_put(buffer, "the jump");
    if (blocker->has_attempt) {
        arc_buffer_put(buffer, " from ");
        write_point(buffer, reach, blocker->attempt.takeoff.feet);
    }
    arc_buffer_format(buffer, " to the %s at ",
                      blocker->surface == ARC_NONE ? "goal"
                                                   : surface_kind(reach, blocker->surface));
    write_point(buffer, reach, blocker->place);
    if (blocker->slack)
        arc_buffer_format(buffer, " has %u frame%s of slack, and min_slack is %.6g\n",
                          blocker->slack, blocker->slack == 1 ? "" : "s",
                          reach->definition->min_slack);
    else if (arc_reach_round(blocker->short_by) > 0)
        arc_buffer_format(buffer, " is %.4g short\n", arc_reach_round(blocker->short_by));
    else
        arc_buffer_put(buffer, " comes close enough, but no key presses make it safely\n");
}

static bool has_failed(const struct arc_goal_report *goal) {
    return !goal->is_door_key &&
           (!goal->is_reached || goal->is_dead_end || !(goal->is_exit || goal->is_in_a_run));
}

static void write_failed_goal(struct arc_buffer *buffer, const struct arc_reach *reach,
                              const struct arc_goal_report *goal) {
    arc_buffer_put(buffer, goal->is_dead_end  ? "  dead end: "
                           : goal->is_reached ? "  not in this run: "
                                              : "  missed: ");
    write_goal_name(buffer, reach, goal);
    /* The distance to a goal that lies beyond a blocked jump would only mislead. */
    bool is_beyond_blocker =
        goal->blocker != ARC_NONE && (reach->blockers.items[goal->blocker].surface != ARC_NONE ||
                                      reach->blockers.items[goal->blocker].door != ARC_NONE);
    if (goal->is_dead_end)
        arc_buffer_put(buffer, ", with no way on to the exit");
    else if (goal->is_reached)
        arc_buffer_put(buffer, ", which was reached only in runs that leave out other goals");
    else if (!is_beyond_blocker && arc_reach_round(goal->short_by) == 0)
        arc_buffer_put(buffer, ", which can be touched but by no way that counts");
    else if (!is_beyond_blocker && isfinite(goal->short_by))
        arc_buffer_format(buffer, ", %.4g short", arc_reach_round(goal->short_by));
    arc_buffer_put(buffer, "\n");
}

/* Lists the goals that keep the level from being complete, and then what blocks the way to them. */
static void write_failed_goals(struct arc_buffer *buffer, const struct arc_reach *reach) {
    size_t count = 0;
    for (size_t i = 0; i < reach->goals.count; i++)
        if (has_failed(&reach->goals.items[i]) && count++ < MAX_LISTED)
            write_failed_goal(buffer, reach, &reach->goals.items[i]);
    if (count > MAX_LISTED)
        arc_buffer_format(buffer, "  and %zu more goals\n", count - MAX_LISTED);
    for (size_t i = 0; i < reach->blockers.count && i < MAX_LISTED / 4; i++) {
        const struct arc_blocker *blockers = reach->blockers.items;
        bool is_repeat = false;
        for (size_t j = 0; j < i && blockers[i].door != ARC_NONE; j++)
            is_repeat |= blockers[j].door == blockers[i].door;
        if (!is_repeat)
            write_blocker(buffer, reach, &blockers[i]);
    }
}

static void write_traps(struct arc_buffer *buffer, const struct arc_reach *reach) {
    const struct arc_navmesh *mesh = &reach->mesh;
    for (uint32_t i = 0, count = 0; i < mesh->surfaces.count && count < MAX_LISTED / 4; i++) {
        if (!reach->surfaces[i].is_trap)
            continue;
        arc_buffer_format(buffer, "  trap: the %s from ", surface_kind(reach, i));
        write_point(buffer, reach,
                    arc_floor_left(&mesh->segments.items[mesh->surfaces.items[i].segments.first]));
        arc_buffer_put(buffer, "\n");
        count++;
    }
}

/* Writes the jump with the least slack on any goal's route, if there is one. */
static void write_tightest_jump(struct arc_buffer *buffer, const struct arc_reach *reach) {
    const struct arc_goal_report *tightest = NULL;
    for (size_t i = 0; i < reach->goals.count; i++)
        if (!reach->goals.items[i].is_door_key &&
            reach->goals.items[i].slack < (tightest ? tightest->slack : ARC_UNTIMED))
            tightest = &reach->goals.items[i];
    for (size_t i = 0; tightest && i < tightest->route.count; i++) {
        uint32_t index =
            reach->links.items[reach->route_links.items[tightest->route.first + i]].link;
        const struct arc_link *link = &reach->graph.links.items[index];
        if (link->slack != tightest->slack)
            continue;
        arc_buffer_format(buffer, "  tightest: %u frame%s, for the jump from ", link->slack,
                          link->slack == 1 ? "" : "s");
        write_point(buffer, reach, link->takeoff.feet);
        arc_buffer_put(buffer, " on the way to ");
        write_goal_name(buffer, reach, tightest);
        arc_buffer_put(buffer, "\n");
        break;
    }
}

/* Writes where the playthrough starts and ends, and what it does. */
static void write_playthrough(struct arc_buffer *buffer, const struct arc_reach *reach) {
    const struct arc_run *run = reach->runs.items;
    arc_buffer_put(buffer, "  start: ");
    if (reach->play.start_name && *reach->play.start_name) {
        arc_text_plain(buffer, reach->play.start_name);
        arc_buffer_put(buffer, ", ");
    }
    arc_buffer_put(buffer, "standing at ");
    write_point(buffer, reach, reach->start.feet);
    arc_buffer_put(buffer, "\n");
    if (run->exit != ARC_NONE) {
        arc_buffer_put(buffer, "  exit: ");
        write_goal_name(buffer, reach, &reach->goals.items[run->exit]);
        arc_buffer_put(buffer, "\n");
    }
    if (!run->frames)
        return;
    arc_buffer_format(buffer, "  playthrough: %.1f s, with %u of %zu goal%s",
                      (double)run->frames / reach->play.fps, run->goals.count,
                      reach->play.first.goal_count, reach->play.first.goal_count == 1 ? "" : "s");
    if (reach->runs.count > 1)
        arc_buffer_format(buffer, ", and %u more run%s", reach->runs.count - 1,
                          reach->runs.count == 2 ? "" : "s");
    for (size_t bit = 0, count = 0; arc_move_use_name(bit); bit++)
        if (run->moves >> bit & 1)
            arc_buffer_format(buffer, "%s%s", count++ ? ", " : "; it uses ",
                              arc_move_use_name(bit));
    arc_buffer_put(buffer, "\n");
}

/* Writes what was guessed as JSON, which can be pasted into a request or a project file. */
static void write_guess(struct arc_buffer *buffer, const struct arc_fixture_guess *guess) {
    if (!arc_guess_has_items(guess))
        return;
    struct arc_buffer json = {0};
    arc_json_open(&json, NULL, '{');
    arc_json_guessed_fields(&json, guess);
    arc_json_close(&json, '}');
    const char *text = arc_buffer_string(&json);
    buffer->failed |= json.failed;
    arc_buffer_put(buffer, "  guessed: ");
    arc_text_plain(buffer, json.failed ? "" : text);
    arc_buffer_put(buffer, "\n");
    arc_buffer_free(&json);
}

void arc_text_reach(struct arc_output *output, const struct arc_reach *reach,
                    const struct arc_warnings *warnings) {
    struct arc_buffer *text = &output->text;
    char summary[ARC_SUMMARY_SIZE];
    arc_reach_summary(reach, summary);
    arc_buffer_format(text, "%s\n", summary);
    write_failed_goals(text, reach);
    write_traps(text, reach);
    write_tightest_jump(text, reach);
    write_playthrough(text, reach);
    write_guess(text, reach->play.fixtures.guess);
    for (size_t i = 0; i < warnings->count; i++) {
        arc_buffer_put(text, "  warning: ");
        arc_text_plain(text, warnings->items[i].detail);
        arc_buffer_put(text, "\n");
    }
}

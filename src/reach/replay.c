/* Writes links as requests to /jump.
 *
 * A link has been played in whole frames, and /jump follows the exact curve, so the two differ by
 * up to a frame's move at edges, corners and ceilings. Each request is therefore flown before it is
 * given out. If it does not arrive, its take-off or its times are moved by part of a frame. If that
 * does not help either, as with many engines, its events retrace the frames. */
#include "reach/reach.h"

#include "core/collision/hazard.h"
#include "core/collision/placement.h"
#include "core/jump/path.h"

enum { SAMPLES_PER_FRAME = 4 }; /* for finding where a flight is in a box */

struct arc_jump_rules arc_replay_rules(const struct arc_reach *reach,
                                       const struct arc_replay *replay, struct arc_event *events) {
    const struct arc_character *character = &reach->play.character;
    struct arc_jump_rules rules = character->rules;
    bool accelerates = isfinite(character->air_acceleration) && !replay->is_traced;
    rules.horizontal_speed = replay->speed;
    rules.grab_time = replay->grab_time;
    rules.landing_height = replay->depth;
    rules.events = events;
    rules.max_fall_speed = replay->is_traced ? INFINITY : rules.max_fall_speed;
    if (accelerates)
        rules.air_control = (struct arc_air_control){character->air_acceleration, replay->stick};
    if (replay->walks_off) {
        rules.rise = (struct arc_rise){.gravity = rules.rise.gravity};
        rules.hold_time = rules.release.time = 0;
    }
    const struct arc_event blank = arc_event_defaults();
    for (uint32_t i = 0; i < replay->events.count; i++) {
        const struct arc_replay_event *own = &reach->replay_events.items[replay->events.first + i];
        if (own->kind == ARC_RELEASE_EVENT && isinf(rules.release.time)) {
            rules.release.time = own->time;
            continue;
        }
        if (own->kind != ARC_TRACE_Y_EVENT)
            events[rules.event_count++] = blank;
        struct arc_event *event = &events[rules.event_count - 1];
        event->time = own->time;
        event->release = own->kind == ARC_RELEASE_EVENT;
        event->press = own->kind == ARC_LATE_PRESS_EVENT || own->kind == ARC_AIR_PRESS_EVENT;
        if (own->kind == ARC_STICK_EVENT && accelerates)
            event->steer = own->value;
        else if (own->kind == ARC_STICK_EVENT || own->kind == ARC_STOP_EVENT ||
                 own->kind == ARC_TRACE_X_EVENT)
            event->horizontal_speed = own->value;
        else if (!event->release)
            event->velocity = own->value;
        if (own->kind == ARC_LATE_PRESS_EVENT && character->rules.hold_time > 0)
            event->hold_time = character->rules.hold_time;
        if (own->kind == ARC_TRACE_Y_EVENT && i + 1 < replay->events.count)
            event->hold_time = own[1].time - own->time;
    }
    return rules;
}

static struct arc_scene scene_of(const struct arc_reach *reach, const struct arc_replay *replay,
                                 struct arc_budget *budget) {
    struct arc_scene scene = arc_playfield_scene(&reach->play.field, budget);
    scene.body = reach->play.character.body;
    scene.axes.origin = (struct arc_vec2){replay->origin.x, scene.axes.up * replay->origin.y};
    return scene;
}

bool arc_replay_fly(const struct arc_reach *reach, const struct arc_replay *replay,
                    struct arc_budget *budget, struct arc_flight *flight,
                    struct arc_problem *problem) {
    struct arc_event events[ARC_MAX_EVENTS];
    struct arc_jump_rules rules = arc_replay_rules(reach, replay, events);
    struct arc_scene scene = scene_of(reach, replay, budget);
    flight->trajectory.axes = scene.axes;
    flight->trajectory.count = flight->collision_count = 0;
    flight->hazard.is_hit = false;
    struct arc_jump_path path = {.budget = budget, .scene = &scene, .flight = flight};
    arc_jumper_start(&path.jumper, &rules);
    return arc_jump_path_run(&path, problem) && arc_flight_find_hazard(&scene, flight, problem);
}

/* One frame of a link, as the simulator has played it. */
struct frame {
    struct arc_vec2 start, end, velocity; /* the feet before and after, and the velocity before */
    struct arc_keys keys;
    const struct arc_move *move;
    double spring_speed; /* or NaN */
    bool is_on_ground;   /* after it */
    int wall_side;       /* the side on which a wall stops the body, or 0 */
    bool is_at_edge;     /* That wall is one that /jump does not have. */
    bool touches_wall;   /* on either side, whichever way the body moves */
};

struct writer {
    struct arc_reach *reach;
    struct arc_search *search;
    const struct arc_link *link;
    const struct arc_section *section; /* the one that the link leaves */
    struct arc_player previous;
    ARC_LIST_OF(struct frame) frames; /* from the one in which the body leaves the ground */
    const struct arc_trigger *passage;
    struct arc_flight flight;
};

static void record_frame(struct arc_keys keys, const struct arc_player *player,
                         const struct arc_frame_events *events, void *context) {
    struct writer *writer = context;
    int side = player->contacts.on_right_wall - player->contacts.on_left_wall;
    side = side * player->motor.velocity.x > 0 ? side : 0;
    struct frame frame = {
        writer->previous.feet,
        player->feet,
        arc_player_velocity(&writer->previous),
        keys,
        events->move,
        events->spring ? player->motor.velocity.y : ARC_ABSENT,
        arc_player_stands(player) || player->motor.is_climbing,
        side,
        side && arc_playfield_wall_is_unseen(writer->search->field, player->feet, side),
        player->contacts.on_left_wall || player->contacts.on_right_wall};
    writer->previous = *player;
    if (writer->passage)
        return;
    writer->passage = events->passage;
    /* A passage has moved the body, so its frame is taken to go on as it began. */
    if (events->passage)
        frame.end = arc_add(frame.start, arc_scale(frame.velocity, writer->search->dt));
    if (writer->frames.count || frame.move || !(frame.is_on_ground || events->passage))
        (void)ARC_PUSH(writer->search, writer->frames, frame);
}

/* Plays a link, or its first `max_frames` frames, and records them. */
static void play_link(struct writer *writer, const struct arc_link *link, uint32_t max_frames) {
    const struct arc_graph *graph = &writer->reach->graph;
    struct arc_pilot pilot = {writer->search, graph->mesh, graph->nodes.items[link->from].section,
                              record_frame, writer};
    struct arc_objective objective = {ARC_NONE, ARC_NONE, .max_frames = max_frames};
    struct arc_maneuver maneuver;
    struct arc_maneuver_result result;
    writer->link = link;
    writer->section = arc_graph_section(graph, link->from);
    writer->previous = link->takeoff;
    writer->frames.count = 0;
    writer->passage = NULL;
    arc_graph_maneuver(graph, link, &maneuver);
    if (maneuver.count)
        arc_maneuver_play(&pilot, &link->takeoff, &maneuver, &objective, &result);
}

/* Returns the point of the surface that the link leaves which is nearest to `point` along x. */
static struct arc_vec2 on_surface(const struct writer *writer, struct arc_vec2 point) {
    const struct arc_navmesh *mesh = &writer->reach->mesh;
    struct arc_range segments = mesh->surfaces.items[writer->section->surface].segments;
    const struct arc_floor_segment *floor = &mesh->segments.items[segments.first];
    point.x = arc_clamp(point.x, floor->box.min.x, floor[segments.count - 1].box.max.x);
    if (writer->section->is_ladder)
        return (struct arc_vec2){point.x, arc_clamp(point.y, floor->box.min.y, floor->box.max.y)};
    for (uint32_t left = segments.count; left > 1;) {
        uint32_t half = left / 2;
        floor += floor[half].box.min.x <= point.x ? half : 0;
        left -= half;
    }
    return (struct arc_vec2){point.x, arc_floor_y(floor, point.x)};
}

/* Returns whether /jump accepts a replay's take-off, which must not be inside a solid. */
static bool fits(const struct writer *writer, const struct arc_replay *replay) {
    struct arc_scene scene = scene_of(writer->reach, replay, &writer->search->budget);
    struct arc_free_directions sides;
    bool is_free = arc_body_fits(&scene, (struct arc_vec2){0, 0}, &sides);
    return arc_search_check_scene(writer->search, &scene) && is_free;
}

/* How a replay differs from the frames. */
struct variation {
    double takeoff, stick, button; /* in frames */
    /* In /jump a body keeps its speed against a wall, but in the simulator it loses it. The replay
     * can ignore that, or let go of the stick there, or also stop the body. */
    enum { IGNORES_WALLS, LETS_GO_AT_WALLS, STOPS_AT_WALLS } walls;
};

static void add_event(struct writer *writer, struct arc_replay *replay, double frame, double value,
                      enum arc_replay_event_kind kind) {
    struct arc_replay_event event = {arc_max(0, frame) * writer->search->dt, value, kind};
    double coyote_time = writer->search->character->coyote_time;
    if (kind == ARC_LATE_PRESS_EVENT)
        event.time = arc_min(event.time, coyote_time);
    if (kind == ARC_AIR_PRESS_EVENT && replay->walks_off && event.time <= coyote_time &&
        event.time > coyote_time - 3 * writer->search->dt)
        event.time = coyote_time + ARC_MIN_FRAME_STEP;
    if (replay->events.count == ARC_MAX_EVENTS * (replay->is_traced ? 2 : 1) ||
        !ARC_PUSH(writer->search, writer->reach->replay_events, event))
        return;
    struct arc_replay_event *events = writer->reach->replay_events.items + replay->events.first;
    uint32_t at = replay->events.count++;
    for (; at && events[at - 1].time > event.time; at--)
        events[at] = events[at - 1];
    events[at] = event;
}

/* Empties a replay, whose events must be the last of the result's, and gives it its take-off. */
static void begin_replay(struct writer *writer, struct arc_replay *replay, double shift) {
    const struct frame *first = writer->frames.items;
    double run_speed = writer->search->character->run_speed;
    bool accelerates = isfinite(writer->search->character->air_acceleration);
    writer->reach->replay_events.count = replay->events.first;
    *replay = (struct arc_replay){.stick = first->keys.stick * run_speed,
                                  .events = {replay->events.first, 0},
                                  .exists = true,
                                  .walks_off = !first->move};
    replay->speed = accelerates ? first->velocity.x : replay->stick;
    struct arc_vec2 origin = {first->start.x + shift * writer->search->run_step, first->start.y};
    if (first->move || writer->section->is_ladder) {
        replay->origin = on_surface(writer, origin);
    } else if (arc_given(first->spring_speed)) {
        replay->origin = on_surface(writer, first->end);
    } else {
        /* /jump would land at once on the very edge, so the origin is just beyond it. If there is
         * no room for that, as in a shaft of the body's width, it is just under it. */
        double offset = 16 * writer->search->field->skin;
        struct arc_vec2 edge = on_surface(writer, first->end);
        replay->origin =
            (struct arc_vec2){edge.x + copysign(offset, first->end.x - first->start.x), edge.y};
        if (fabs(first->end.x - edge.x) < offset && first->touches_wall)
            replay->origin = (struct arc_vec2){edge.x, edge.y - offset};
        replay->speed =
            accelerates && writer->frames.count > 1 ? first[1].velocity.x : replay->speed;
        /* An edge cannot be moved, so a slightly lower speed stands in for an earlier take-off. */
        double factor = 1 - fabs(shift) / (2 + writer->frames.count);
        replay->speed *= factor;
        replay->stick *= factor;
    }
}

/* Without bounds, /jump ends a flight that goes under the level's solids, unless its landing height
 * is lower. This gives such a replay a landing height that is low enough. */
static void allow_depth(const struct writer *writer, struct arc_replay *replay) {
    const struct arc_search *search = writer->search;
    double lowest = replay->origin.y;
    for (uint32_t i = 0; i < writer->frames.count; i++)
        lowest = arc_min(lowest, writer->frames.items[i].end.y);
    if (lowest < arc_min(writer->reach->mesh.underside, replay->origin.y))
        replay->depth = lowest - search->height / 4 - replay->origin.y;
}

/* Writes the events for the stick and the walls. The flight begins at the frame `offset`. */
static void write_stick(struct writer *writer, struct arc_replay *replay,
                        struct variation variation, double offset) {
    const struct arc_search *search = writer->search;
    int stick = writer->frames.items->keys.stick;
    int stopped_side = 0;
    for (uint32_t i = 0; i < writer->frames.count; i++) {
        const struct frame *frame = &writer->frames.items[i];
        int side = frame->is_at_edge || variation.walls != IGNORES_WALLS ? frame->wall_side : 0;
        double time = i - offset;
        int wanted = frame->keys.stick;
        if (side && side != stopped_side) {
            /* A real wall stops the body by itself, so the events can wait until it is surely
             * there. */
            double step = fabs(frame->velocity.x) * search->dt;
            double part = frame->is_at_edge && step > 0
                              ? arc_min(1, fabs(frame->end.x - frame->start.x) / step)
                              : 1;
            if (wanted != stick)
                add_event(writer, replay, time + variation.stick,
                          wanted * search->character->run_speed, ARC_STICK_EVENT);
            stick = wanted;
            time += part;
            if (frame->is_at_edge || variation.walls == STOPS_AT_WALLS)
                add_event(writer, replay, time + variation.stick, 0, ARC_STOP_EVENT);
        }
        wanted = wanted == side || wanted == stopped_side ? 0 : wanted;
        if (wanted != stick)
            add_event(writer, replay, time + variation.stick, wanted * search->character->run_speed,
                      ARC_STICK_EVENT);
        stick = wanted;
        stopped_side = side;
    }
}

/* Writes the link's key presses as events. */
static void write_presses(struct writer *writer, struct arc_replay *replay,
                          struct variation variation) {
    const struct arc_search *search = writer->search;
    const struct frame *frames = writer->frames.items;
    begin_replay(writer, replay, variation.takeoff);
    allow_depth(writer, replay);
    /* The flight off a spring that was walked onto begins after that frame. */
    double offset =
        !frames->move && arc_given(frames->spring_speed) && frames->end.y == frames->start.y;
    write_stick(writer, replay, variation, offset);
    bool is_held = frames->move;
    for (uint32_t i = 0; i < writer->frames.count; i++) {
        const struct frame *frame = &frames[i];
        double time = i - offset;
        if (is_held && !frame->keys.jump)
            add_event(writer, replay, time + variation.button, 0, ARC_RELEASE_EVENT);
        is_held = frame->move || (is_held && frame->keys.jump);
        if (frame->move && i)
            add_event(writer, replay, time + variation.button, frame->move->launch_speed,
                      frame->move->origins & ARC_FROM_AIR ? ARC_AIR_PRESS_EVENT
                                                          : ARC_LATE_PRESS_EVENT);
        if (arc_given(frame->spring_speed)) {
            /* The launch must come just before the spring's top, which may be level with a floor.
             */
            double gravity =
                search->character->rules.rise.gravity * search->character->rules.fall_multiplier;
            double speed = fabs(frame->velocity.y) + gravity * search->dt;
            double part = (frame->start.y - frame->end.y) / (speed * search->dt);
            time += 0.99 * part + variation.button;
            /* In /jump a release after the launch would cut it, so it comes just before. */
            if (is_held)
                add_event(writer, replay, time, 0, ARC_RELEASE_EVENT);
            add_event(writer, replay, time, frame->spring_speed, ARC_SPRING_EVENT);
            is_held = false;
        }
    }
}

static void add_move(struct writer *writer, struct arc_replay *replay, double frame,
                     struct arc_vec2 move, double frames) {
    struct arc_vec2 velocity = arc_scale(move, 1 / (frames * writer->search->dt));
    add_event(writer, replay, frame, velocity.x, ARC_TRACE_X_EVENT);
    add_event(writer, replay, frame, velocity.y, ARC_TRACE_Y_EVENT);
}

/* How a traced replay gets from one frame's position to the next. */
enum trace_style {
    STRAIGHT,
    ACROSS_FIRST, /* as the simulator moves */
    HIGH_CORNER,  /* up before across, and across before down, which keeps clear of slopes */
    TRACE_STYLES,
};

/* Writes events that move the body from each frame's position to the next. Each position is
 * moved by `nudge` skins, because /jump has a finer tolerance than the simulator. */
static void write_trace(struct writer *writer, struct arc_replay *replay, enum trace_style style,
                        struct arc_vec2 nudge) {
    begin_replay(writer, replay, 0);
    allow_depth(writer, replay);
    replay->is_traced = replay->walks_off = true;
    struct arc_vec2 at = replay->origin;
    uint32_t count = writer->frames.count;
    for (uint32_t i = 0; i < count; i++) {
        nudge.y = i + 1 < count ? nudge.y : 0;
        struct arc_vec2 end =
            arc_add(writer->frames.items[i].end, arc_scale(nudge, writer->search->field->skin));
        struct arc_vec2 move = arc_sub(end, at);
        struct arc_vec2 first = {move.x, 0};
        if (style == HIGH_CORNER && move.y > 0)
            first = (struct arc_vec2){0, move.y};
        /* A first move along the floor would count as a landing. */
        if (style == STRAIGHT || (i == 0 && first.y == 0 && !writer->section->is_ladder)) {
            add_move(writer, replay, i, move, 1);
        } else {
            add_move(writer, replay, i, first, 0.5);
            add_move(writer, replay, i + 0.5, arc_sub(move, first), 0.5);
        }
        at = end;
    }
    add_move(writer, replay, count, (struct arc_vec2){0, 0}, 1);
}

/* Returns whether the straight line between two points goes through a box. */
static bool crosses(struct arc_vec2 from, struct arc_vec2 to, struct arc_aabb box) {
    struct arc_ray_hit hit =
        arc_collider_cast(&(struct arc_collider){.box = box}, from, arc_sub(to, from), 0);
    return arc_max(hit.enter, 0) <= arc_min(hit.exit, 1);
}

/* Returns the time nearest to `wanted` at which the flight has the feet in a box, or NaN. With
 * `may_pass` they may also have gone through it just before. */
static double time_in_box(const struct writer *writer, const struct arc_replay *replay,
                          struct arc_aabb box, double wanted, bool may_pass) {
    const struct arc_trajectory *trajectory = &writer->flight.trajectory;
    double interval = writer->search->dt / SAMPLES_PER_FRAME;
    double best = ARC_ABSENT;
    struct arc_vec2 before = replay->origin;
    box = arc_aabb_inflate(box, writer->search->field->skin);
    for (size_t i = 0; i < trajectory->count; i++) {
        const struct arc_segment *segment = &trajectory->segments[i];
        double samples = ceil(segment->duration / interval);
        for (size_t j = 1; (double)j <= samples && arc_search_spend(writer->search, 4); j++) {
            double time = segment->duration * (double)j / samples;
            struct arc_vec2 feet = arc_add(replay->origin, arc_segment_position(segment, time));
            time += segment->start.t;
            if (time > wanted && arc_given(best) && time - wanted > fabs(best - wanted))
                return best;
            struct arc_vec2 from = may_pass ? before : feet;
            if (arc_aabb_intersects(box, arc_aabb_around(from, feet)) &&
                (!may_pass || crosses(from, feet, box)))
                best = time;
            before = feet;
        }
    }
    return best;
}

/* Returns the surface that the flight lands on unhurt, or ARC_NONE. */
static uint32_t landing_surface(struct writer *writer, const struct arc_replay *replay) {
    const struct arc_flight *flight = &writer->flight;
    const struct arc_navmesh *mesh = &writer->reach->mesh;
    if (flight->outcome != ARC_LANDED || flight->hazard.is_hit)
        return ARC_NONE;
    struct arc_vec2 feet = arc_add(replay->origin, arc_state_position(flight->trajectory.end));
    uint32_t section = arc_navmesh_section_at(mesh, writer->search, feet, false);
    return section == ARC_NONE ? ARC_NONE : mesh->sections.items[section].surface;
}

/* Returns the box of a goal. That of an edge goes on beyond the level. */
static struct arc_aabb goal_box(const struct writer *writer, uint32_t goal) {
    const uint32_t *edges = writer->search->edge_goals;
    struct arc_aabb box = arc_reach_goal_box(writer->reach, goal);
    if (goal == edges[ARC_LEFT_EDGE] || goal == edges[ARC_RIGHT_EDGE])
        box = (struct arc_aabb){{box.min.x, -INFINITY}, {box.max.x, INFINITY}};
    if (goal == edges[ARC_TOP_EDGE] || goal == edges[ARC_BOTTOM_EDGE])
        box = (struct arc_aabb){{-INFINITY, box.min.y}, {INFINITY, box.max.y}};
    box.min.x = goal == edges[ARC_LEFT_EDGE] ? -INFINITY : box.min.x;
    box.max.x = goal == edges[ARC_RIGHT_EDGE] ? INFINITY : box.max.x;
    box.max.y = goal == edges[ARC_TOP_EDGE] ? INFINITY : box.max.y;
    box.min.y = goal == edges[ARC_BOTTOM_EDGE] ? -INFINITY : box.min.y;
    return box;
}

/* Flies a replay. One that is past a limit of /jump is no reason to end the search. */
static bool fly(struct writer *writer, const struct arc_replay *replay) {
    struct arc_search *search = writer->search;
    struct arc_problem problem;
    if (arc_replay_fly(writer->reach, replay, &search->budget, &writer->flight, &problem))
        return true;
    if (problem.code != ARC_LIMIT) {
        arc_search_give_up(search);
        *search->problem = problem;
    }
    return false;
}

/* Flies a replay, and returns whether it does what its link does. It then has its `grab_time`. */
static bool arrives(struct writer *writer, struct arc_listed_link *listed) {
    const struct arc_reach *reach = writer->reach;
    const struct arc_link *link = writer->link;
    struct arc_replay *replay = &listed->replay;
    if (writer->search->has_failed || !fits(writer, replay) || !fly(writer, replay))
        return false;
    double touch_time = link->goal == ARC_NONE
                            ? 0
                            : time_in_box(writer, replay, goal_box(writer, link->goal), 0, true);
    uint32_t surface = landing_surface(writer, replay);
    if (!arc_given(touch_time))
        return false;

    double end_time = writer->frames.count * writer->search->dt;
    if (writer->passage) {
        struct arc_aabb box = arc_touching_feet(writer->passage->box, reach->play.character.body);
        end_time = time_in_box(writer, replay, box, end_time, false);
    } else if (link->to == ARC_NONE) {
        bool lands = surface != ARC_NONE && reach->surfaces[surface].is_reachable;
        listed->to = lands ? surface : listed->from;
        end_time = time_in_box(writer, replay, goal_box(writer, link->exit), touch_time, true);
        if (lands)
            return arc_given(end_time);
        /* The goal and the exit may be touched in the same frame, in either order. */
        end_time = end_time < touch_time ? touch_time : end_time;
    } else if (reach->mesh.surfaces.items[listed->to].is_ladder) {
        end_time = time_in_box(writer, replay, arc_graph_section(&reach->graph, link->to)->box,
                               end_time - writer->search->dt, false);
    } else {
        return surface == listed->to;
    }
    /* A grab at the very end of a flight would count as its landing. */
    replay->grab_time =
        arc_min(end_time, writer->flight.trajectory.end.t * (1 - ARC_INPUT_TOLERANCE / 64));
    return end_time >= touch_time &&
           !(writer->flight.hazard.is_hit && writer->flight.hazard.t <= end_time);
}

/* Tries the link's key presses with one variation after another. Returns whether one arrives. */
static bool find_variation(struct writer *writer, struct arc_listed_link *listed) {
    static const double shifts[][3] = {
        {0, 0, 0},    {-0.5, -0.5, 0}, {0.5, 0.5, 0}, {0, -1, -0.5}, {0, 1, 0.5},  {-1, 0, -1},
        {1, 0, 1},    {0, -1, 0},      {0, 1, 0},     {0, 0, -0.5},  {-1, 1, -1},  {1, -1, 0},
        {-2, -2, -1}, {2, 2, 0},       {0, -2, -2},   {0, 2, 0},     {0, -0.5, 0}, {0, 0.5, 0},
    };
    bool loses_speed = false;
    for (uint32_t i = 0; i < writer->frames.count; i++)
        loses_speed |= writer->frames.items[i].wall_side &&
                       isfinite(writer->search->character->air_acceleration);
    for (int walls = IGNORES_WALLS; walls <= (loses_speed ? STOPS_AT_WALLS : IGNORES_WALLS);
         walls++) {
        /* A replay that leaves out a wall gets only a few tries. */
        size_t count = loses_speed && walls != STOPS_AT_WALLS ? 3 : ARC_COUNT(shifts);
        for (size_t i = 0; i < count; i++) {
            write_presses(writer, &listed->replay,
                          (struct variation){shifts[i][0], shifts[i][1], shifts[i][2], walls});
            if (arrives(writer, listed))
                return true;
        }
    }
    return false;
}

/* Most links hold the same keys from take-off to landing. Such a link's first frames tell all that
 * its replay needs. Returns whether that replay arrives. */
static bool try_plain_replay(struct writer *writer, struct arc_listed_link *listed,
                             const struct arc_link *link) {
    const struct arc_graph *graph = &writer->reach->graph;
    if (link->kind > ARC_BY_DROP || link->to == ARC_NONE || link->frames < 3 ||
        arc_graph_section(graph, link->to)->is_ladder ||
        graph->changes.items[link->maneuver.first + link->maneuver.count - 1].frame)
        return false;
    play_link(writer, link, 2);
    if (!writer->frames.count)
        return false;
    write_presses(writer, &listed->replay, (struct variation){0, 0, 0, IGNORES_WALLS});
    return arrives(writer, listed);
}

/* Lists some of the positions of a link that /jump cannot fly: both ends of each straight stretch,
 * and points along each curve. */
static void write_points(struct writer *writer, struct arc_listed_link *listed,
                         const struct arc_link *link) {
    struct arc_reach *reach = writer->reach;
    struct arc_search *search = writer->search;
    play_link(writer, link, link->frames);
    listed->points.first = reach->link_points.count;
    struct arc_vec2 last = link->takeoff.feet;
    struct arc_vec2 heading = {0, 0};
    listed->points.count = ARC_PUSH(search, reach->link_points, last);
    for (uint32_t i = 0; i < writer->frames.count; i++) {
        const struct frame *frame = &writer->frames.items[i];
        struct arc_vec2 gone = arc_sub(frame->end, last);
        bool strays = fabs(arc_cross(heading, gone)) > arc_length(heading) * search->height / 32 ||
                      arc_dot(heading, arc_sub(frame->end, frame->start)) < 0;
        if (strays) {
            last = frame->start;
            listed->points.count += ARC_PUSH(search, reach->link_points, last);
        }
        if (strays || arc_length(heading) == 0)
            heading = arc_sub(frame->end, last);
        if (i + 1 == writer->frames.count)
            listed->points.count += ARC_PUSH(search, reach->link_points, frame->end);
    }
}

static void write_link(struct writer *writer, struct arc_listed_link *listed) {
    struct arc_replay *replay = &listed->replay;
    const struct arc_link *link = &writer->reach->graph.links.items[listed->link];
    replay->events.first = writer->reach->replay_events.count;
    if (link->moves & ~(uint32_t)ARC_USES_AIR_JUMP) {
        write_points(writer, listed, link);
        return;
    }
    if (link->kind == ARC_BY_CLIMB || link->kind == ARC_BY_WALK ||
        try_plain_replay(writer, listed, link))
        return;
    play_link(writer, link, link->frames);
    replay->exists = false;
    if (!writer->frames.count)
        return;
    if (find_variation(writer, listed))
        return;
    static const struct arc_vec2 nudges[] = {{0, 0.5},  {0, 0},    {0, -0.5}, {4, 0.5},
                                             {-4, 0.5}, {4, -0.5}, {-4, -0.5}};
    for (size_t i = 0; i < ARC_COUNT(nudges); i++) {
        for (enum trace_style style = 0; style < TRACE_STYLES; style++) {
            write_trace(writer, replay, style, nudges[i]);
            if (arrives(writer, listed))
                return;
        }
    }
    writer->reach->replay_events.count = replay->events.first;
    replay->exists = false;
    write_points(writer, listed, link);
}

void arc_reach_write_replays(struct arc_reach *reach, struct arc_search *search,
                             enum arc_replay_choice choice) {
    struct writer writer = {reach, .search = search};
    for (uint32_t i = 0; i < reach->links.count && !search->has_failed; i++)
        if (choice == ARC_REPLAY_ALL || reach->links.items[i].is_on_route)
            write_link(&writer, &reach->links.items[i]);
    for (uint32_t i = 0; i < reach->blockers.count && !search->has_failed; i++) {
        struct arc_blocker *blocker = &reach->blockers.items[i];
        if (!blocker->has_attempt || blocker->attempt.moves & ~(uint32_t)ARC_USES_AIR_JUMP)
            continue;
        play_link(&writer, &blocker->attempt, blocker->attempt.frames);
        blocker->replay.events.first = reach->replay_events.count;
        if (writer.frames.count)
            write_presses(&writer, &blocker->replay, (struct variation){0, 0, 0, IGNORES_WALLS});
        blocker->replay.exists = writer.frames.count && fits(&writer, &blocker->replay);
    }
    ARC_RELEASE(search, writer.frames);
    arc_flight_free(&writer.flight);
}

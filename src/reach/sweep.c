#include "reach/sweep.h"

enum {
    /* An air jump is tried at the apex, and this many times for each jump's height of a fall. */
    AIR_JUMP_HEIGHTS = 5,
    /* Shorter presses are tried under each obstacle overhead, and at this many heights in all. */
    PRESS_HEIGHTS = 4,
    MAX_SHORT_PRESSES = 8,
    FINE_FACTOR = 3, /* A fine search tries this many times as many of both. */
    /* A fall that is this many jumps deep, and has passed this many floors, leaves what lies beside
     * further floors to their own sweeps. In a large level it would otherwise reach all that is
     * below it. */
    DEEP_FALL = 3,
    MANY_FLOORS = 12,
    MAX_PIECES = 64,   /* into which one span may be divided in one frame */
    ACTIVE_FRAMES = 6, /* for about how long a list of active obstacles lasts */
    LAUNCH_BUCKETS = 64,
    FRAME_COST = 16, /* in steps of the budget, as is the next */
    SPAN_COST = 8,
};

/* In seconds: how far apart grabs of a ladder are tried. */
#define GRAB_INTERVAL 0.04

/* What an obstacle does to a span. Obstacles act in this order. A hazard is listed twice: for the
 * move across, and for the move up or down, which a floor may end first. */
enum role {
    HAZARD_BESIDE,
    GOAL,
    LADDER,
    OPEN_EXIT,
    SPRING,
    FLOOR,
    HAZARD,
    EXIT,
    PASSAGE,
    SOLID,
    GATE
};

struct obstacle {
    struct arc_collider shape; /* Its index is that of a segment, a goal or a trigger. */
    enum role role;
};

/* One of the nearby obstacles, which is close to the flight at present. */
struct active_obstacle {
    const struct obstacle *obstacle;
};

/* A flight, at the start of one of its frames. */
struct flight {
    struct arc_motor motor;
    double y;
    double lowest_of_use; /* Under this height it ends, unless it has come past a goal. */
    struct arc_range spans;
    bool on_floor, on_ceiling;
    bool is_split_off;    /* Its one span has ended in the flight that it comes from. */
    bool presses;         /* The button is still to be pressed. */
    uint32_t hold_frames; /* for how many more frames it is held; ARC_NONE for ever */
};

/* An air jump or a spring's launch that has been swept or is waiting to be. */
struct launch {
    double left, right, y;
    int64_t height_index; /* or, for a spring, the index of its trigger */
    uint32_t goal, next;
    uint16_t used_moves;
    bool is_spring;
};

struct interval {
    double left, right;
};

/* A section or a goal. The other member is ARC_NONE. */
struct target {
    uint32_t section, goal;
    double y; /* its lowest height */
};

struct arc_link_sweep_state {
    struct arc_takeoff_range range;
    ARC_LIST_OF(struct flight) queue;
    uint32_t next_flight;
    ARC_LIST_OF(struct target) passed_over;
    ARC_LIST_OF(struct launch) launches;
    uint32_t launch_buckets[LAUNCH_BUCKETS];
    /* For each move, how high it rises if the button is held for 1, 2, 3 or more frames. */
    ARC_LIST_OF(double) peaks[ARC_MAX_MOVES];
    double max_jump, max_air_jump; /* No jump rises further than these, in any engine. */

    /* The obstacles in a large box, and among them those that are near the flight. */
    ARC_LIST_OF(struct obstacle) nearby;
    ARC_LIST_OF(struct active_obstacle) active;
    struct arc_aabb nearby_box, active_box;
    uint32_t nearby_target_count; /* Only solids and gates come after this many of the nearby
                                     obstacles. */
};

/* What is needed while one flight is being swept. */
struct sweeper {
    struct arc_link_sweep *sweep;
    struct arc_link_sweep_state *state;
    struct arc_search *search;
    double skin;
    struct flight flight;
    struct flight earlier[2]; /* the flight one and two frames ago */
    uint32_t frame_count;
    double start_y, next_y; /* where the flight began, and where this frame's move ends */
    bool is_rising;
    uint32_t landings;
    bool has_met_hazard; /* in this frame */
    /* The heights that a shorter press would have to stay under to avoid something. */
    double ceilings[MAX_SHORT_PRESSES];
    uint32_t ceiling_count;

    struct arc_span span; /* the one that is being moved */
    struct interval pieces[MAX_PIECES];
    uint32_t piece_count;
};

static void add_obstacle(struct arc_link_sweep *sweep, struct arc_collider shape, enum role role) {
    (void)ARC_PUSH(sweep->search, sweep->state->nearby, (struct obstacle){shape, role});
}

static void add_collider(const struct arc_collider *collider, void *context) {
    struct arc_link_sweep *sweep = context;
    const struct arc_search *search = sweep->search;
    if (collider->kind == ARC_SOLID_COLLIDER || collider->kind == ARC_HAZARD_COLLIDER)
        add_obstacle(sweep, *collider, collider->kind == ARC_SOLID_COLLIDER ? SOLID : HAZARD);
    if (collider->kind == ARC_HAZARD_COLLIDER)
        add_obstacle(sweep, *collider, HAZARD_BESIDE);
    if (collider->kind == ARC_DOOR_COLLIDER && arc_search_door_is_shut(search, collider->index))
        add_obstacle(sweep, *collider, SOLID);
    if (arc_collider_is_gate(collider))
        add_obstacle(sweep, *collider, GATE);
    if (collider->kind != ARC_TRIGGER_COLLIDER)
        return;
    const enum role roles[] = {[ARC_GOAL_TRIGGER] = GOAL,
                               [ARC_EXIT_TRIGGER] =
                                   search->simulator.can_pass_exit ? OPEN_EXIT : EXIT,
                               [ARC_SPRING_TRIGGER] = SPRING,
                               [ARC_PASSAGE_TRIGGER] = PASSAGE};
    add_obstacle(sweep, *collider, roles[search->field->triggers[collider->index].kind]);
}

/* Adds what lies beyond each edge that ends the run. */
static void add_edges(struct arc_link_sweep *sweep) {
    const struct arc_playfield *field = sweep->search->field;
    for (enum arc_edge edge = 0; edge < ARC_EDGE_COUNT; edge++) {
        struct arc_aabb box = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
        box.max.x = edge == ARC_LEFT_EDGE ? field->bounds.min.x : box.max.x;
        box.min.x = edge == ARC_RIGHT_EDGE ? field->bounds.max.x : box.min.x;
        box.min.y = edge == ARC_TOP_EDGE ? field->bounds.max.y : box.min.y;
        box.max.y = edge == ARC_BOTTOM_EDGE ? field->bounds.min.y : box.max.y;
        if (field->edges[edge] == ARC_DEATH_EDGE || field->edges[edge] == ARC_EXIT_EDGE)
            add_obstacle(sweep,
                         (struct arc_collider){box, .index = sweep->search->edge_goals[edge]},
                         field->edges[edge] == ARC_EXIT_EDGE ? EXIT : HAZARD);
    }
}

static bool contains(struct arc_aabb outer, struct arc_aabb inner) {
    return inner.min.x >= outer.min.x && inner.max.x <= outer.max.x && inner.min.y >= outer.min.y &&
           inner.max.y <= outer.max.y;
}

/* Loads the obstacles that are within about a jump of `box`. */
static void load_nearby(struct arc_link_sweep *sweep, struct arc_aabb box) {
    struct arc_link_sweep_state *state = sweep->state;
    struct arc_search *search = sweep->search;
    double rise = search->height * (1.5 + (double)search->character->air_jump_count);
    struct arc_vec2 margin = {arc_jump_distance(search) * rise / search->height, rise};
    box = state->nearby_box = (struct arc_aabb){arc_sub(box.min, margin), arc_add(box.max, margin)};
    state->nearby.count = 0;
    state->active_box = (struct arc_aabb){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    struct arc_aabb_tree_search found;
    arc_aabb_tree_search(&found, &sweep->mesh->tree, box, box.min);
    for (uint32_t i; (i = arc_navmesh_next(search, &found)) != ARC_NONE;) {
        const struct arc_floor_segment *segment = &sweep->mesh->segments.items[i];
        const struct arc_section *section = &sweep->mesh->sections.items[segment->section];
        if (!section->is_in_trigger &&
            (section->door == ARC_NONE || arc_search_door_is_shut(search, section->door)))
            add_obstacle(sweep, (struct arc_collider){segment->box, .index = i},
                         section->is_ladder ? LADDER : FLOOR);
    }
    add_edges(sweep);
    arc_colliders_search(search->field, ARC_SENSING_LAYER, box, &search->budget, add_collider,
                         sweep);
    state->nearby_target_count = state->nearby.count;
    arc_colliders_search(search->field, ARC_BLOCKING_LAYER, box, &search->budget, add_collider,
                         sweep);
}

static bool is_target(const struct obstacle *obstacle) {
    return obstacle->role < SOLID && obstacle->role != HAZARD && obstacle->role != HAZARD_BESIDE;
}

/* Returns the section or the goal that an obstacle stands for. A spring has neither. */
static struct target target_of(const struct arc_link_sweep *sweep,
                               const struct obstacle *obstacle) {
    struct target target = {ARC_NONE, ARC_NONE, obstacle->shape.box.min.y};
    uint32_t index = obstacle->shape.index;
    if (obstacle->role == FLOOR || obstacle->role == LADDER)
        target.section = sweep->mesh->segments.items[index].section;
    else if (obstacle->role == PASSAGE)
        target.section = sweep->passage_ends[index];
    else if (obstacle->role != SPRING)
        target.goal = index;
    return target;
}

/* Lists the obstacles that the flight may meet in this frame and the next few, in their order. */
static void find_active(struct sweeper *sweeper, struct arc_aabb box) {
    struct arc_link_sweep_state *state = sweeper->state;
    struct arc_search *search = sweeper->search;
    double rise = ACTIVE_FRAMES * (box.max.y - box.min.y) + search->height / 8;
    box.min.x -= 2 * ACTIVE_FRAMES * search->run_step;
    box.max.x += 2 * ACTIVE_FRAMES * search->run_step;
    box.max.y += sweeper->is_rising ? rise : 0;
    box.min.y -= sweeper->is_rising ? search->height / 16 : rise;
    if (!contains(state->nearby_box, box))
        load_nearby(sweeper->sweep, arc_aabb_union(box, sweeper->sweep->extent));
    state->active_box = box;
    state->active.count = 0;
    arc_search_spend(search, state->nearby.count);
    for (uint32_t i = 0; i < state->nearby.count; i++) {
        const struct obstacle *obstacle = &state->nearby.items[i];
        const struct arc_aabb *other = &obstacle->shape.box;
        if (arc_max(arc_max(box.min.x - other->max.x, other->min.x - box.max.x),
                    arc_max(box.min.y - other->max.y, other->min.y - box.max.y)) > 0 ||
            !ARC_PUSH(search, state->active, (struct active_obstacle){obstacle}))
            continue;
        if (sweeper->sweep->come_near && is_target(obstacle) && obstacle->role != SPRING) {
            struct target target = target_of(sweeper->sweep, obstacle);
            sweeper->sweep->come_near(sweeper->sweep->context, target.section, target.goal);
        }
        uint32_t at = state->active.count - 1;
        for (; at && state->active.items[at - 1].obstacle->role > obstacle->role; at--)
            state->active.items[at] = state->active.items[at - 1];
        state->active.items[at].obstacle = obstacle;
    }
}

/* Returns the x at which a collider has any of its inside between two heights. The interval is
 * reversed if there are none. */
static inline struct interval collider_between(const struct arc_collider *shape, double low,
                                               double high, double skin) {
    const struct arc_aabb *box = &shape->box;
    if (low >= box->max.y - skin || high <= box->min.y + skin)
        return (struct interval){INFINITY, -INFINITY};
    struct interval inside = {box->min.x, box->max.x};
    struct arc_vec2 normal = shape->normal;
    if (normal.y == 0)
        return inside;
    double upper = (shape->max_offset - normal.y * arc_max(low, box->min.y)) / normal.x;
    double lower = (shape->min_offset - normal.y * arc_min(high, box->max.y)) / normal.x;
    inside.left = arc_max(inside.left, normal.x > 0 ? lower : upper);
    inside.right = arc_min(inside.right, normal.x > 0 ? upper : lower);
    return inside;
}

/* Notes that a jump which peaked under the height `y` would have missed something. */
static void note_ceiling(struct sweeper *sweeper, double y) {
    if (y <= sweeper->start_y || sweeper->ceiling_count == MAX_SHORT_PRESSES)
        return;
    for (uint32_t i = 0; i < sweeper->ceiling_count; i++)
        if (fabs(sweeper->ceilings[i] - y) < sweeper->search->height / 16)
            return;
    sweeper->ceilings[sweeper->ceiling_count++] = y;
}

/* Makes a gate a wall of the span, if all of the span was outside its blocking face a frame ago.
 * Otherwise the span's end is already in or behind the gate, and moves freely. */
__attribute__((noinline)) static void stop_at_gate(struct sweeper *sweeper,
                                                   const struct arc_collider *gate) {
    struct arc_span *span = &sweeper->span;
    const struct arc_span *before = &sweeper->sweep->spans.items[span->parent];
    double margin = 4 * sweeper->skin;
    if (gate->kind == ARC_LEFT_GATE_COLLIDER && before->right <= gate->box.min.x + margin)
        span->right_wall = arc_min(span->right_wall, gate->box.min.x);
    else if (gate->kind == ARC_RIGHT_GATE_COLLIDER && before->left >= gate->box.max.x - margin)
        span->left_wall = arc_max(span->left_wall, gate->box.max.x);
    else
        return;
    note_ceiling(sweeper, gate->box.min.y);
}

/* Stops the span at the nearest wall on each side of `middle`, where it was a frame ago. A slope
 * that can be walked up is no wall. */
static void stop_at_walls(struct sweeper *sweeper, double middle) {
    const struct arc_link_sweep_state *state = sweeper->state;
    struct arc_span *span = &sweeper->span;
    double skin = sweeper->skin;
    double y = sweeper->flight.y;
    for (uint32_t i = state->active.count;
         i-- > 0 && state->active.items[i].obstacle->role >= SOLID;) {
        const struct arc_collider *solid = &state->active.items[i].obstacle->shape;
        struct interval inside = collider_between(solid, y, y, skin);
        if (inside.left >= inside.right || inside.left > arc_max(span->right, middle) ||
            inside.right < arc_min(span->left, middle))
            continue;
        if (arc_collider_is_gate(solid)) {
            stop_at_gate(sweeper, solid);
            continue;
        }
        bool is_floor = solid->normal.y >= ARC_FLOOR_COSINE;
        if (inside.left >= middle - 4 * skin && !(is_floor && solid->normal.x < 0))
            span->right_wall = arc_min(span->right_wall, inside.left);
        else if (inside.right <= middle + 4 * skin && !(is_floor && solid->normal.x > 0))
            span->left_wall = arc_max(span->left_wall, inside.right);
        else
            continue;
        note_ceiling(sweeper, solid->box.min.y);
    }
    if (span->left >= span->right_wall)
        span->min_vx = arc_min(span->min_vx, 0);
    if (span->right <= span->left_wall)
        span->max_vx = arc_max(span->max_vx, 0);
    span->left = arc_min(arc_max(span->left, span->left_wall), span->right_wall);
    span->right = arc_min(arc_max(span->right, span->left_wall), span->right_wall);
}

/* Adds a part of the span that is being moved to the sweep, and returns its index or ARC_NONE. */
static uint32_t add_span(struct sweeper *sweeper, struct interval part, bool has_ended) {
    struct arc_link_sweep *sweep = sweeper->sweep;
    if (!ARC_PUSH(sweeper->search, sweep->spans, sweeper->span))
        return ARC_NONE;
    struct arc_span *span = &sweep->spans.items[sweep->spans.count - 1];
    span->left = part.left;
    span->right = part.right;
    span->has_ended = has_ended;
    return sweep->spans.count - 1;
}

static void arrive(struct sweeper *sweeper, int kind, uint32_t target, struct interval part) {
    if (target == ARC_NONE || part.left > part.right ||
        (sweeper->state->range.flights == ARC_ONLY_AIR_JUMPS && !sweeper->flight.motor.used_moves))
        return;
    uint32_t span = add_span(sweeper, part, true);
    if (span != ARC_NONE)
        (void)ARC_PUSH(sweeper->search, sweeper->sweep->arrivals,
                       (struct arc_arrival){kind, span, target});
}

/* Returns whether a launch adds nothing to an earlier one from about the same height. If it does
 * add something, it is remembered. */
static bool is_repeated(struct sweeper *sweeper, struct launch launch) {
    struct arc_link_sweep_state *state = sweeper->state;
    struct arc_search *search = sweeper->search;
    uint32_t *bucket = &state->launch_buckets[(uint64_t)launch.height_index % LAUNCH_BUCKETS];
    double tolerance = search->run_step;
    size_t tests = 0;
    for (uint32_t i = *bucket; i != ARC_NONE; i = state->launches.items[i].next, tests++) {
        const struct launch *other = &state->launches.items[i];
        if (other->height_index == launch.height_index && other->is_spring == launch.is_spring &&
            other->used_moves <= launch.used_moves && other->y >= launch.y &&
            (launch.goal == ARC_NONE || launch.goal == other->goal) &&
            other->left <= launch.left + tolerance && other->right >= launch.right - tolerance)
            return true;
    }
    launch.next = *bucket;
    if (arc_search_spend(search, tests) && ARC_PUSH(search, state->launches, launch))
        *bucket = state->launches.count - 1;
    return false;
}

/* Queues the flight that goes on from a part of the span, after this frame ends at the height `y`.
 * Returns it, or NULL. */
static struct flight *queue_part(struct sweeper *sweeper, struct interval part, double y) {
    struct flight flight = sweeper->flight;
    flight.y = y;
    flight.is_split_off = true;
    flight.spans = (struct arc_range){add_span(sweeper, part, true), 1};
    struct arc_link_sweep_state *state = sweeper->state;
    return flight.spans.first != ARC_NONE && ARC_PUSH(sweeper->search, state->queue, flight)
               ? &state->queue.items[state->queue.count - 1]
               : NULL;
}

static void bounce_off_spring(struct sweeper *sweeper, uint32_t index, struct interval part) {
    const struct arc_trigger *spring = &sweeper->search->field->triggers[index];
    double top = spring->box.max.y;
    double y = sweeper->flight.y >= top - sweeper->skin ? top : sweeper->next_y;
    struct launch launch = {part.left,
                            part.right,
                            0,
                            index,
                            sweeper->span.goal,
                            .used_moves = sweeper->flight.motor.used_moves,
                            .is_spring = true};
    struct flight *flight = is_repeated(sweeper, launch) ? NULL : queue_part(sweeper, part, y);
    if (flight)
        arc_motor_launch(&flight->motor, arc_spring_speed(sweeper->search->character, spring, y));
}

static void touch_goal(struct sweeper *sweeper, const struct arc_collider *goal) {
    struct arc_link_sweep *sweep = sweeper->sweep;
    struct arc_range *goals = &sweep->frames.items[sweeper->span.frame].goals;
    if (sweep->wants_goal && sweep->wants_goal(sweep->context, goal->index)) {
        sweeper->span.goal = goal->index;
        note_ceiling(sweeper, goal->box.max.y);
    }
    goals->count +=
        ARC_PUSH(sweeper->search, sweep->touches,
                 (struct arc_sweep_touch){goal->box.min.x, goal->box.max.x, goal->index});
}

/* Returns the x at which this frame's fall comes down on a floor. */
static struct interval landing_interval(const struct sweeper *sweeper, uint32_t segment) {
    const struct arc_floor_segment *floor = &sweeper->sweep->mesh->segments.items[segment];
    double gradient = arc_floor_gradient(floor);
    double padding = 4 * sweeper->skin;
    struct interval lands = {floor->box.min.x - padding, floor->box.max.x + padding};
    /* A body that is exactly at an open end falls past it. Seams and walls leave no such gap. */
    const struct arc_aabb *whole = &sweeper->sweep->mesh->sections.items[floor->section].box;
    if (floor->box.min.x == whole->min.x && fabs(whole->min.x - sweeper->span.left_wall) > padding)
        lands.left = whole->min.x;
    if (floor->box.max.x == whole->max.x && fabs(whole->max.x - sweeper->span.right_wall) > padding)
        lands.right = whole->max.x;
    if (gradient == 0)
        return sweeper->flight.y >= floor->box.min.y - sweeper->skin
                   ? lands
                   : (struct interval){INFINITY, -INFINITY};
    /* A body that moves into a slope is carried up it. */
    double high = sweeper->flight.y + fabs(gradient) * sweeper->search->run_step;
    double a = floor->box.min.x + (sweeper->next_y - arc_floor_left(floor).y) / gradient;
    double b = floor->box.min.x + (high - arc_floor_left(floor).y) / gradient;
    return (struct interval){arc_max(lands.left, arc_min(a, b) - padding),
                             arc_min(lands.right, arc_max(a, b) + padding)};
}

/* Returns the part without what only touches an end of the box, because touching is not enough to
 * land or to enter. At a wall the body is surely there. The result may be reversed. */
static struct interval well_inside(const struct sweeper *sweeper, struct interval part,
                                   const struct arc_aabb *box) {
    double margin = 4 * sweeper->skin;
    if (box->max.x - box->min.x <= 2 * margin)
        return part;
    if (fabs(box->min.x - sweeper->span.left_wall) > margin)
        part.left = arc_max(part.left, box->min.x + margin);
    if (fabs(box->max.x - sweeper->span.right_wall) > margin)
        part.right = arc_min(part.right, box->max.x - margin);
    return part;
}

/* Lets an obstacle act on the part of a piece that meets it. Returns whether that part is then gone
 * from the flight. */
static bool meet(struct sweeper *sweeper, const struct obstacle *obstacle, struct interval part) {
    const struct arc_link_sweep *sweep = sweeper->sweep;
    const struct arc_collider *shape = &obstacle->shape;
    if (obstacle->role >= HAZARD || obstacle->role == HAZARD_BESIDE)
        note_ceiling(sweeper, shape->box.min.y);
    struct interval inside = well_inside(sweeper, part, &shape->box);
    switch (obstacle->role) {
    case GOAL:
        touch_goal(sweeper, shape);
        return false;
    case LADDER:
        arrive(sweeper, ARC_GRABS, sweep->mesh->segments.items[shape->index].section, part);
        return false;
    case FLOOR:
        sweeper->landings++;
        note_ceiling(sweeper, shape->box.min.y - 2 * sweeper->skin);
        arrive(sweeper, ARC_LANDS, sweep->mesh->segments.items[shape->index].section, inside);
        return true;
    case HAZARD_BESIDE:
    case HAZARD:
        sweeper->has_met_hazard = true;
        return true;
    case OPEN_EXIT:
    case EXIT:
        arrive(sweeper, ARC_EXITS, shape->index, inside);
        return obstacle->role == EXIT;
    case PASSAGE:
        arrive(sweeper, ARC_ENTERS_PASSAGE, sweep->passage_ends[shape->index], inside);
        return true;
    case SPRING:
        if (inside.left <= inside.right)
            bounce_off_spring(sweeper, shape->index, inside);
        return true;
    case SOLID:
    case GATE:
        break;
    }
    bool is_flat = shape->normal.y == 0 || sweeper->flight.y <= shape->box.min.y + sweeper->skin;
    if (sweeper->is_rising && inside.left <= inside.right &&
        (is_flat || shape->normal.y >= ARC_FLOOR_COSINE)) {
        struct flight *bumped =
            queue_part(sweeper, inside, is_flat ? shape->box.min.y : sweeper->flight.y);
        if (bumped)
            bumped->on_ceiling = true;
    }
    return true;
}

/* Returns whether to try taking hold of a ladder at the end of this frame. That is done now and
 * then, and in every frame near the ladder's ends, where there may be only one chance. */
static bool tries_grab(const struct sweeper *sweeper, const struct arc_aabb *ladder) {
    double depth = arc_min(sweeper->next_y - ladder->min.y, ladder->max.y - sweeper->next_y);
    return depth >= -sweeper->skin / 2 &&
           (sweeper->search->is_fine || depth <= fabs(sweeper->next_y - sweeper->flight.y) ||
            sweeper->frame_count % arc_search_frames(sweeper->search, GRAB_INTERVAL) == 0);
}

/* Returns the x at which this frame's vertical move meets an obstacle. */
static inline struct interval meeting_interval(const struct sweeper *sweeper,
                                               const struct obstacle *obstacle, double low,
                                               double high) {
    const struct interval none = {INFINITY, -INFINITY};
    const struct arc_collider *shape = &obstacle->shape;
    double y = sweeper->next_y;
    switch (obstacle->role) {
    case FLOOR:
        return sweeper->is_rising ? none : landing_interval(sweeper, shape->index);
    case LADDER:
        return tries_grab(sweeper, &shape->box)
                   ? (struct interval){shape->box.min.x, shape->box.max.x}
                   : none;
    case HAZARD_BESIDE:
        return collider_between(shape, sweeper->flight.y, sweeper->flight.y, sweeper->skin);
    case OPEN_EXIT:
        return collider_between(shape, y, y, sweeper->skin);
    case SPRING:
        return sweeper->is_rising ? none : collider_between(shape, low, high, 0);
    case GATE:
        return shape->kind == ARC_DOWN_GATE_COLLIDER && sweeper->is_rising &&
                       sweeper->flight.y <= shape->box.min.y + sweeper->skin
                   ? collider_between(shape, low, high, sweeper->skin)
                   : none;
    default:
        return collider_between(shape, low, high, sweeper->skin);
    }
}

/* Returns whether a rising piece is already inside a slope. The simulator would have carried the
 * body up it. */
static bool is_on_slope(const struct sweeper *sweeper, const struct obstacle *obstacle,
                        struct interval piece) {
    if (obstacle->role != SOLID || !sweeper->is_rising || obstacle->shape.normal.y == 0)
        return false;
    double y = sweeper->flight.y;
    struct interval inside = collider_between(&obstacle->shape, y, y, sweeper->skin);
    return piece.left < inside.right - 4 * sweeper->skin &&
           piece.right > inside.left + 4 * sweeper->skin;
}

/* Takes what meets one obstacle out of the span's pieces. */
static void divide(struct sweeper *sweeper, const struct obstacle *obstacle,
                   struct interval meets) {
    double skin = sweeper->skin;
    for (uint32_t i = sweeper->piece_count; i-- > 0;) {
        struct interval piece = sweeper->pieces[i];
        if (piece.left >= meets.right - skin || piece.right <= meets.left + skin ||
            is_on_slope(sweeper, obstacle, piece) ||
            !meet(sweeper, obstacle,
                  (struct interval){arc_max(piece.left, meets.left),
                                    arc_min(piece.right, meets.right)}))
            continue;
        struct interval gone = meets;
        if (obstacle->role == FLOOR && sweeper->landings > MANY_FLOORS &&
            sweeper->next_y < sweeper->start_y - DEEP_FALL * sweeper->search->height)
            gone = (struct interval){meets.left - arc_jump_distance(sweeper->search),
                                     meets.right + arc_jump_distance(sweeper->search)};
        /* A steep face pushes the body aside, toward its lower end when it falls. */
        struct arc_vec2 normal = obstacle->shape.normal;
        if (obstacle->role == SOLID && normal.y != 0 && normal.y < ARC_FLOOR_COSINE &&
            sweeper->flight.y < obstacle->shape.box.max.y - skin) {
            bool pushes_left = (normal.x < 0) != sweeper->is_rising;
            piece.left = pushes_left ? arc_min(piece.left, gone.left) : piece.left;
            piece.right = pushes_left ? piece.right : arc_max(piece.right, gone.right);
        }
        sweeper->pieces[i] = sweeper->pieces[--sweeper->piece_count];
        if (piece.left <= gone.left + skin)
            sweeper->pieces[sweeper->piece_count++] = (struct interval){piece.left, gone.left};
        if (piece.right >= gone.right - skin && sweeper->piece_count < MAX_PIECES)
            sweeper->pieces[sweeper->piece_count++] = (struct interval){gone.right, piece.right};
    }
}

/* Moves one span across and then up or down, and adds what is left of it to the latest frame. */
static void move_span(struct sweeper *sweeper, uint32_t parent, double low, double high) {
    struct arc_link_sweep *sweep = sweeper->sweep;
    const struct arc_link_sweep_state *state = sweeper->state;
    const struct arc_motor_setup *setup = &sweeper->search->simulator.setup;
    double acceleration = setup->character->air_acceleration;
    struct arc_span *span = &sweeper->span;
    *span = sweep->spans.items[parent];
    double middle = (span->left + span->right) / 2;
    double min_step = arc_motor_run(setup, &span->min_vx, -1, acceleration);
    double max_step = arc_motor_run(setup, &span->max_vx, 1, acceleration);
    span->left += min_step;
    span->right += max_step;
    span->min_step = (float)min_step;
    span->max_step = (float)max_step;
    span->left_wall = -INFINITY;
    span->right_wall = INFINITY;
    span->parent = parent;
    span->frame = sweep->frames.count - 1;
    stop_at_walls(sweeper, middle);

    double skin = sweeper->skin;
    sweeper->pieces[0] = (struct interval){span->left, span->right};
    sweeper->piece_count = 1;
    for (uint32_t i = 0; i < state->active.count; i++) {
        const struct obstacle *obstacle = state->active.items[i].obstacle;
        const struct arc_aabb *box = &obstacle->shape.box;
        if (arc_max(arc_max(span->left - box->max.x, box->min.x - span->right),
                    arc_max(low - box->max.y, box->min.y - high)) > 4 * skin)
            continue;
        struct interval meets = meeting_interval(sweeper, obstacle, low, high);
        if (meets.left < meets.right)
            divide(sweeper, obstacle, meets);
    }
    for (uint32_t i = 0; i < sweeper->piece_count; i++)
        add_span(sweeper, sweeper->pieces[i], false);
}

/* Ends each span that lies within another, unless it has come past a goal that the other has not.
 * Returns the box around those that go on, which is reversed if there are none. */
static struct interval prune(struct arc_span *spans, uint32_t count) {
    struct interval all = {INFINITY, -INFINITY};
    for (struct arc_span *span = spans; span < spans + count; span++) {
        for (const struct arc_span *other = spans; other < spans + count && !span->has_ended;
             other++)
            span->has_ended = other != span && !other->has_ended && other->left <= span->left &&
                              other->right >= span->right &&
                              (span->goal == ARC_NONE || span->goal == other->goal);
        if (!span->has_ended)
            all = (struct interval){arc_min(all.left, span->left), arc_max(all.right, span->right)};
    }
    return all;
}

static uint32_t air_jumps_left(const struct sweeper *sweeper) {
    uint32_t used = (uint32_t)__builtin_popcount(sweeper->flight.motor.used_moves);
    return sweeper->state->range.flights == ARC_WITHOUT_AIR_JUMPS
               ? 0
               : (uint32_t)sweeper->search->character->air_jump_count - used;
}

static int64_t air_jump_height_index(const struct sweeper *sweeper, double y) {
    int heights = sweeper->search->is_fine ? FINE_FACTOR * AIR_JUMP_HEIGHTS : AIR_JUMP_HEIGHTS;
    return (int64_t)floor(heights * y / sweeper->search->height);
}

/* Queues an air jump from an earlier moment of the flight, unless others have covered it. With
 * `is_exact`, only one from at least the same height can cover it. */
static void queue_air_jump(struct sweeper *sweeper, struct flight from, bool is_exact) {
    const struct arc_span *spans = sweeper->sweep->spans.items + from.spans.first;
    /* A press in coyote time would be a jump from the floor. */
    if (from.motor.coyote_left > 0 || from.presses)
        return;
    /* A game would not let the player come back from under all of the level's solids. */
    if (from.y + 2 * arc_min(from.motor.velocity.y, 0) * sweeper->search->dt * from.motor.was_down <
        sweeper->sweep->mesh->underside)
        return;
    bool is_new = false;
    for (uint32_t i = 0; i < from.spans.count; i++) {
        struct launch launch = {spans[i].left,
                                spans[i].right,
                                is_exact ? from.y : -INFINITY,
                                air_jump_height_index(sweeper, from.y),
                                spans[i].goal,
                                .used_moves = from.motor.used_moves};
        is_new |= (!spans[i].has_ended || from.is_split_off) && !is_repeated(sweeper, launch);
    }
    /* Two launches from one place differ in their speeds, which matters if that is hard to change.
     */
    is_new |= sweeper->search->is_fine && arc_is_hard_to_steer(sweeper->search->character) &&
              !from.motor.used_moves;
    from.presses = true;
    from.hold_frames = ARC_NONE;
    if (is_new)
        (void)ARC_PUSH(sweeper->search, sweeper->state->queue, from);
}

/* Tries air jumps at the apex, at regular heights of the fall, and just before a hazard. */
static void try_air_jumps(struct sweeper *sweeper, bool had_met_hazard) {
    const struct flight *now = &sweeper->flight;
    const struct flight *before = &sweeper->earlier[0];
    /* A button that is down must first be let go, which takes a frame. */
    const struct flight *in_time = &sweeper->earlier[now->motor.was_down];
    bool has_history = sweeper->frame_count > now->motor.was_down;
    if (before->motor.velocity.y > 0 && now->motor.velocity.y <= 0 && has_history)
        queue_air_jump(sweeper, *in_time, true);
    if (sweeper->is_rising && !sweeper->search->is_fine)
        return;
    if (sweeper->has_met_hazard && !had_met_hazard && has_history)
        queue_air_jump(sweeper, *in_time, false);
    /* Deep in a fall, only every other height is tried. */
    double scale = now->y < sweeper->state->range.y - DEEP_FALL * sweeper->search->height ? 0.5 : 1;
    if (air_jump_height_index(sweeper, scale * now->y) !=
            air_jump_height_index(sweeper, scale * before->y) ||
        (before->motor.coyote_left > 0 && now->motor.coyote_left <= 0) || before->on_ceiling)
        queue_air_jump(sweeper, *now, false);
}

/* Runs the character's rules for the flight's next frame, and returns how far it moves upward. */
static double step_vertically(const struct arc_search *search, struct flight *flight) {
    bool was_down = flight->motor.was_down;
    bool jump = flight->presses ? !was_down : was_down && flight->hold_frames;
    flight->presses &= !jump;
    flight->hold_frames -= jump && flight->hold_frames != ARC_NONE;
    struct arc_contacts contacts = {.on_floor = flight->on_floor, .on_ceiling = flight->on_ceiling};
    flight->on_floor = flight->on_ceiling = false;
    flight->motor.velocity.x = 0;
    const struct arc_move *started = NULL;
    return arc_motor_step(&flight->motor, &search->simulator.setup,
                          &(struct arc_input){.jump = jump}, &contacts, &started)
        .y;
}

/* Sweeps one frame. `reach` has the x of the flight's spans, and is updated. Returns whether any
 * span goes on. */
static bool sweep_frame(struct sweeper *sweeper, struct interval *reach) {
    struct arc_link_sweep *sweep = sweeper->sweep;
    struct arc_search *search = sweeper->search;
    struct flight *flight = &sweeper->flight;
    double dy = step_vertically(search, flight);
    sweeper->next_y = flight->y + dy;
    sweeper->is_rising = dy > 0;
    sweeper->has_met_hazard = false;
    double low = arc_min(flight->y, sweeper->next_y);
    double high = arc_max(flight->y, sweeper->next_y);
    double padding = 4 * sweeper->skin;
    struct arc_aabb box = {{reach->left - search->run_step - padding, low - padding},
                           {reach->right + search->run_step + padding, high + padding}};
    if (!contains(sweeper->state->active_box, box))
        find_active(sweeper, box);
    uint32_t first = sweep->spans.count;
    if (!ARC_PUSH(search, sweep->frames,
                  (struct arc_sweep_frame){
                      low, high, {first, 0}, {sweep->touches.count, 0}, flight->motor.was_down}))
        return false;
    for (uint32_t i = flight->spans.first; i < flight->spans.first + flight->spans.count; i++)
        if (!sweep->spans.items[i].has_ended || flight->is_split_off)
            move_span(sweeper, i, low, high);

    uint32_t count = sweep->spans.count - first;
    flight->spans = sweep->frames.items[sweep->frames.count - 1].spans =
        (struct arc_range){first, count};
    flight->y = sweeper->next_y;
    flight->is_split_off = false;
    *reach = prune(sweep->spans.items + first, count);
    sweep->extent = arc_aabb_union(sweep->extent, box);
    sweeper->frame_count++;
    return arc_search_spend(
               search, FRAME_COST + count * (SPAN_COST + count + sweeper->state->active.count)) &&
           reach->left <= reach->right;
}

/* Returns how high a flight's press rises for each number of frames that it is held. The list ends
 * where letting go makes no more difference. */
static const double *find_peaks(struct sweeper *sweeper, const struct flight *start, uint8_t move,
                                uint32_t *count) {
    __typeof__(sweeper->state->peaks[0]) *peaks = &sweeper->state->peaks[move];
    struct flight held = *start;
    held.motor.was_down = false;
    held.y = 0;
    for (bool is_done = peaks->count; !is_done && arc_search_spend(sweeper->search, 0);) {
        held.y += step_vertically(sweeper->search, &held);
        is_done = held.motor.velocity.y <= 0;
        struct flight released = held;
        released.hold_frames = 0;
        while (released.motor.velocity.y > 0 && arc_search_spend(sweeper->search, FRAME_COST))
            released.y += arc_max(0, step_vertically(sweeper->search, &released));
        (void)ARC_PUSH(sweeper->search, *peaks, released.y);
    }
    *count = peaks->count;
    return peaks->items;
}

/* Queues the same press again, let go early so that it peaks under each obstacle overhead. */
static void queue_short_presses(struct sweeper *sweeper, struct flight start, uint8_t move) {
    const struct arc_search *search = sweeper->search;
    double heights =
        search->is_fine && move == ARC_JUMP_MOVE ? FINE_FACTOR * PRESS_HEIGHTS : PRESS_HEIGHTS;
    /* With little control in the air, the length of the press is what sets a jump's distance. */
    if (!sweeper->ceiling_count && !search->is_fine && !arc_is_hard_to_steer(search->character))
        return;
    uint32_t count = 0;
    const double *peaks = find_peaks(sweeper, &start, move, &count);
    double full = count ? peaks[count - 1] : 0;
    double last_tried = -INFINITY;
    for (uint32_t i = 0; i + 1 < count && peaks[i] < full - sweeper->search->height / 64; i++) {
        bool is_wanted =
            peaks[i] >= last_tried + full / heights && peaks[i] < full - full / (2 * heights);
        for (uint32_t j = 0; j < sweeper->ceiling_count; j++) {
            double room = sweeper->ceilings[j] - sweeper->start_y + sweeper->skin;
            is_wanted |= peaks[i] <= room && peaks[i + 1] > room;
        }
        if (!is_wanted)
            continue;
        last_tried = peaks[i];
        start.hold_frames = i + 1;
        (void)ARC_PUSH(sweeper->search, sweeper->state->queue, start);
    }
}

/* Returns whether a flight that begins with a press could get to a box, with nothing in its way. */
static bool may_reach(const struct arc_link_sweep *sweep, const struct flight *flight,
                      struct interval reach, struct arc_aabb box) {
    const struct arc_search *search = sweep->search;
    const struct arc_character *character = search->character;
    double air_jumps =
        (double)character->air_jump_count - __builtin_popcount(flight->motor.used_moves);
    double first_jumps = flight->on_floor || flight->motor.coyote_left > 0;
    double depth = flight->y + first_jumps * sweep->state->max_jump +
                   air_jumps * sweep->state->max_air_jump - box.min.y;
    if (depth < 0)
        return false;
    const struct arc_move_phase *phases = character->moves[ARC_FALL_MOVE].released;
    double rise_time = character->rules.rise.apex_time + character->rules.hold_time;
    double time = (first_jumps + air_jumps) * rise_time + depth / arc_max_fall_speed(phases) +
                  sqrt(2 * (first_jumps + air_jumps) * depth / phases[ARC_FALLING].gravity);
    return arc_max(box.min.x - reach.right, reach.left - box.max.x) <=
           1.1 * time * character->run_speed;
}

/* Returns the lowest height to which a flight that is not among the simplest is worth following, or
 * infinity if nothing within its reach is worth it. */
static double find_lowest_of_use(struct arc_link_sweep *sweep, const struct flight *flight,
                                 struct interval reach) {
    struct arc_link_sweep_state *state = sweep->state;
    struct arc_search *search = sweep->search;
    if (!contains(state->nearby_box, arc_aabb_inflate(sweep->extent, search->height)))
        load_nearby(sweep, sweep->extent);
    arc_search_spend(search, 2 * state->nearby_target_count);
    state->passed_over.count = 0;
    double lowest = INFINITY;
    for (uint32_t i = 0; i < state->nearby_target_count; i++) {
        const struct obstacle *obstacle = &state->nearby.items[i];
        if (obstacle->shape.box.min.y > lowest || !is_target(obstacle) ||
            !may_reach(sweep, flight, reach, obstacle->shape.box))
            continue;
        struct target target = target_of(sweep, obstacle);
        /* A spring may lead anywhere. */
        if (obstacle->role == SPRING)
            return -INFINITY;
        if (!sweep->is_worth_more(sweep->context, target.section, target.goal))
            (void)ARC_PUSH(search, state->passed_over, target);
        else
            lowest = target.y - 4 * search->field->skin;
    }
    for (uint32_t i = 0; i < state->passed_over.count; i++) {
        struct target target = state->passed_over.items[i];
        if (target.y < lowest)
            sweep->pass_over(sweep->context, target.section, target.goal);
    }
    return lowest;
}

static struct interval reach_of(const struct arc_link_sweep *sweep, const struct flight *flight) {
    struct interval reach = {INFINITY, -INFINITY};
    for (uint32_t i = flight->spans.first; i < flight->spans.first + flight->spans.count; i++)
        reach = (struct interval){arc_min(reach.left, sweep->spans.items[i].left),
                                  arc_max(reach.right, sweep->spans.items[i].right)};
    return reach;
}

/* Takes the next flight that is worth sweeping off the queue. Returns false if there is none. */
static bool take_flight(struct arc_link_sweep *sweep, struct flight *flight) {
    struct arc_link_sweep_state *state = sweep->state;
    while (!sweep->search->has_failed && state->next_flight < state->queue.count) {
        if (sweep->search->is_fine &&
            arc_search_steps_spent(sweep->search) > sweep->search->fine_limit)
            return false;
        *flight = state->queue.items[state->next_flight++];
        bool is_simple = !flight->presses || (flight->on_floor && flight->hold_frames == ARC_NONE);
        is_simple &= !(state->range.is_slow && state->next_flight == 1);
        if (!is_simple && sweep->is_worth_more)
            flight->lowest_of_use = find_lowest_of_use(sweep, flight, reach_of(sweep, flight));
        if (flight->lowest_of_use < INFINITY)
            return true;
    }
    return false;
}

static bool has_goal(const struct arc_link_sweep *sweep, const struct flight *flight) {
    for (uint32_t i = flight->spans.first; i < flight->spans.first + flight->spans.count; i++)
        if (!sweep->spans.items[i].has_ended && sweep->spans.items[i].goal != ARC_NONE)
            return true;
    return false;
}

bool arc_link_sweep_next_flight(struct arc_link_sweep *sweep) {
    struct arc_search *search = sweep->search;
    struct arc_link_sweep_state *state = sweep->state;
    struct flight start;
    if (!take_flight(sweep, &start))
        return false;
    /* The list of pieces is large, and is always filled before it is read, so it is not cleared. */
    struct sweeper sweeper;
    sweeper.sweep = sweep;
    sweeper.state = state;
    sweeper.search = search;
    sweeper.skin = search->field->skin;
    sweeper.flight = sweeper.earlier[0] = sweeper.earlier[1] = start;
    sweeper.start_y = start.y;
    sweeper.frame_count = sweeper.landings = sweeper.ceiling_count = 0;
    sweeper.has_met_hazard = false;
    sweep->arrivals.count = 0;
    struct interval reach = reach_of(sweep, &start);

    for (bool goes_on = true; goes_on;) {
        bool had_met_hazard = sweeper.has_met_hazard;
        bool is_pressing = sweeper.flight.presses;
        if (search->character->air_jump_count) {
            sweeper.earlier[1] = sweeper.earlier[0];
            sweeper.earlier[0] = sweeper.flight;
        }
        sweeper.start_y = is_pressing ? sweeper.flight.y : sweeper.start_y;
        goes_on = sweep_frame(&sweeper, &reach);
        uint32_t jumps_left = air_jumps_left(&sweeper);
        if (jumps_left && !is_pressing && !search->has_failed)
            try_air_jumps(&sweeper, had_met_hazard);
        bool is_of_use = sweeper.flight.y + jumps_left * state->max_air_jump >= start.lowest_of_use;
        goes_on &= sweeper.is_rising || is_of_use || has_goal(sweep, &sweeper.flight);
        goes_on &= sweeper.is_rising || sweeper.flight.presses ||
                   sweeper.flight.y >= sweep->mesh->lowest - jumps_left * state->max_air_jump;
    }
    sweep->air_jumps_used = (uint32_t)__builtin_popcount(sweeper.flight.motor.used_moves);
    if (start.presses && !sweeper.flight.presses && start.hold_frames == ARC_NONE &&
        sweep->is_worth_more)
        queue_short_presses(&sweeper, start, sweeper.flight.motor.move);
    return !search->has_failed;
}

void arc_link_sweep_reset(struct arc_link_sweep *sweep) {
    const struct arc_character *character = sweep->search->character;
    if (!sweep->state &&
        (sweep->state = arc_search_allocate(sweep->search, 1, sizeof *sweep->state)))
        sweep->state->nearby_box = (struct arc_aabb){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    struct arc_link_sweep_state *state = sweep->state;
    if (!state)
        return;
    state->active_box = (struct arc_aabb){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    /* The doors may have changed since the nearby obstacles were loaded. */
    if (sweep->search->field->door_count)
        state->nearby_box = state->active_box;
    state->launches.count = 0;
    for (size_t i = 0; i < LAUNCH_BUCKETS; i++)
        state->launch_buckets[i] = ARC_NONE;
    for (size_t i = ARC_JUMP_MOVE; i < character->move_count; i++) {
        const struct arc_move *move = &character->moves[i];
        struct arc_height_curve curve;
        if (i != ARC_JUMP_MOVE && i < ARC_FIRST_AIR_JUMP_MOVE)
            continue;
        arc_move_trace(move, 0, move->launch_speed, INFINITY, &curve);
        double rise =
            arc_height_curve_peak(&curve) + sweep->search->field->skin +
            (sweep->search->simulator.setup.integrator ? 3 * move->launch_speed * sweep->search->dt
                                                       : 0);
        double *max = i == ARC_JUMP_MOVE ? &state->max_jump : &state->max_air_jump;
        *max = arc_max(*max, rise);
    }
}

void arc_link_sweep_start(struct arc_link_sweep *sweep, const struct arc_takeoff_range *range) {
    struct arc_link_sweep_state *state = sweep->state;
    sweep->frames.count = sweep->spans.count = sweep->touches.count = 0;
    sweep->extent = (struct arc_aabb){{range->left, range->y}, {range->right, range->y}};
    if (sweep->search->has_failed)
        return;
    state->range = *range;
    state->queue.count = state->next_flight = 0;
    struct flight flight = {range->motor,
                            range->y,
                            -INFINITY,
                            {0, 1},
                            .on_floor = range->state == ARC_NONE,
                            .presses = range->presses,
                            .hold_frames = ARC_NONE};
    flight.motor.was_down = false;
    (void)(ARC_PUSH(sweep->search, sweep->spans,
                    (struct arc_span){range->left, range->right, .min_vx = range->min_vx,
                                      .max_vx = range->max_vx, .parent = ARC_NONE,
                                      .goal = ARC_NONE}) &&
           ARC_PUSH(sweep->search, state->queue, flight));
}

void arc_link_sweep_free(struct arc_link_sweep *sweep) {
    struct arc_search *search = sweep->search;
    struct arc_link_sweep_state *state = sweep->state;
    ARC_RELEASE(search, sweep->frames);
    ARC_RELEASE(search, sweep->spans);
    ARC_RELEASE(search, sweep->touches);
    ARC_RELEASE(search, sweep->arrivals);
    if (!state)
        return;
    ARC_RELEASE(search, state->queue);
    ARC_RELEASE(search, state->passed_over);
    ARC_RELEASE(search, state->launches);
    ARC_RELEASE(search, state->nearby);
    ARC_RELEASE(search, state->active);
    for (size_t i = 0; i < ARC_MAX_MOVES; i++)
        ARC_RELEASE(search, state->peaks[i]);
    arc_search_release(search, state, 1, sizeof *state);
    sweep->state = NULL;
}

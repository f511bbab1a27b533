#include "core/play/simulator.h"

#include "core/play/footing.h"

/* The region of cached colliders holds this many frames of running, and of rising at launch speed.
 * A larger one is loaded less often, but has more colliders to look through in each frame. */
enum { CACHED_RUN_FRAMES = 16, CACHED_RISE_FRAMES = 12 };

#define NO_HAZARD UINT32_MAX
#define EVERYWHERE ((struct arc_aabb){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

static inline bool is_inside(const struct arc_aabb *box, struct arc_vec2 feet) {
    return arc_max(arc_max(box->min.x - feet.x, feet.x - box->max.x),
                   arc_max(box->min.y - feet.y, feet.y - box->max.y)) < 0;
}

/* Returns a part of `box` around the feet in which no test for a contact finds any of a cache's
 * colliders. */
static struct arc_aabb clear_part(const struct arc_collider_cache *cache, struct arc_aabb box,
                                  struct arc_vec2 feet, struct arc_vec2 heading) {
    enum { MARGIN = 8 }; /* in skins; it is more than any such test looks around */
    double margin = MARGIN * cache->field->skin;
    arc_collider_cache_clear_box(cache, feet, heading, &box);
    return (struct arc_aabb){{box.min.x + margin, box.min.y + margin},
                             {box.max.x - margin, box.max.y - margin}};
}

void arc_simulator_start(struct arc_simulator *simulator, struct arc_motor_setup setup,
                         const struct arc_playfield *field, struct arc_budget *budget) {
    const struct arc_character *character = setup.character;
    double launch_speed = character->moves[ARC_JUMP_MOVE].launch_speed;
    struct arc_vec2 margin = {CACHED_RUN_FRAMES * character->run_speed * setup.dt,
                              CACHED_RISE_FRAMES * launch_speed * setup.dt};
    simulator->setup = setup;
    simulator->field = field;
    simulator->can_pass_exit = false;
    simulator->on_goal = NULL;
    simulator->open_air = (struct arc_aabb){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    simulator->sensor_free = field->has_sensors ? simulator->open_air : EVERYWHERE;
    arc_collider_cache_start(&simulator->solids, field, ARC_BLOCKING_LAYER, margin, budget);
    arc_collider_cache_start(&simulator->sensors, field, ARC_SENSING_LAYER, margin, budget);
}

bool arc_simulator_spawn(struct arc_simulator *simulator, struct arc_player *player,
                         struct arc_vec2 feet) {
    struct arc_kinematic_body body = {&simulator->solids, feet, false, NULL, NULL};
    *player = (struct arc_player){feet, ARC_MOTOR_AT_REST, .outcome = ARC_PLAYING,
                                  .door_keys = player->door_keys, .frame = player->frame};
    arc_simulator_set_fixtures(simulator, player);
    if (!arc_kinematic_fit(&body))
        return false;
    arc_kinematic_move(&body, (struct arc_vec2){0, 0}, &player->contacts);
    player->feet = body.feet;
    return true;
}

/* The hazards and triggers that the body has touched so far in one frame. Of several of a kind, the
 * first in the level's order counts. */
struct touches {
    struct arc_simulator *simulator;
    struct arc_vec2 frame_start;
    struct arc_vec2 from, to; /* the stretch of the path that is being looked at */
    bool is_near_sensor;      /* That stretch touches the bounding box of a hazard or a trigger. */
    bool is_near_hazard;      /* That stretch touches a hazard's bounding box. */
    bool crosses_deadly_border;
    uint32_t hazard;
    uint64_t door_keys;
    const struct arc_trigger *exit, *spring, *passage;
    bool ends_on_exit; /* That stretch ends on an exit. */
};

/* This sets the members one by one, because clearing a struct of this size is slow enough to matter
 * in every frame. */
static void start_touches(struct touches *touches, struct arc_simulator *simulator,
                          struct arc_vec2 feet) {
    touches->simulator = simulator;
    touches->frame_start = feet;
    touches->hazard = NO_HAZARD;
    touches->door_keys = 0;
    touches->exit = touches->spring = touches->passage = NULL;
    touches->is_near_hazard = touches->ends_on_exit = touches->crosses_deadly_border = false;
}

static void keep_first(const struct arc_trigger **kept, const struct arc_trigger *trigger) {
    if (!*kept || trigger < *kept)
        *kept = trigger;
}

static void touch_trigger(struct touches *touches, const struct arc_collider *collider) {
    const struct arc_simulator *simulator = touches->simulator;
    const struct arc_trigger *trigger = &simulator->field->triggers[collider->index];
    double skin = simulator->field->skin;
    switch (trigger->kind) {
    case ARC_GOAL_TRIGGER:
        touches->door_keys |= trigger->door_key;
        if (simulator->on_goal)
            simulator->on_goal(trigger, simulator->goal_context);
        break;
    case ARC_EXIT_TRIGGER:
        keep_first(&touches->exit, trigger);
        touches->ends_on_exit |= arc_collider_depth(collider, touches->to) > skin;
        break;
    case ARC_SPRING_TRIGGER:
        keep_first(&touches->spring, trigger);
        break;
    case ARC_PASSAGE_TRIGGER:
        /* Only entering counts, or a body would go back and forth between two doors for ever. */
        if (arc_collider_depth(collider, touches->frame_start) <= skin)
            keep_first(&touches->passage, trigger);
        break;
    }
}

static inline void touch_collider(const struct arc_collider *collider, void *context) {
    struct touches *touches = context;
    struct arc_ray_hit hit =
        arc_collider_cast(collider, touches->from, arc_sub(touches->to, touches->from),
                          touches->simulator->field->skin);
    bool overlaps = arc_max(hit.enter, 0) < arc_min(hit.exit, 1);
    touches->is_near_sensor = true;
    touches->is_near_hazard |=
        collider->kind == ARC_HAZARD_COLLIDER && collider->index < ARC_DEADLY_BORDER_INDEX;
    if (overlaps && collider->kind == ARC_TRIGGER_COLLIDER)
        touch_trigger(touches, collider);
    else if (overlaps && collider->index == ARC_DEADLY_BORDER_INDEX)
        touches->crosses_deadly_border = true;
    else if (overlaps && collider->index < touches->hazard)
        touches->hazard = collider->index;
}

/* Hurts a body that walks from one position to another, if hazards cover all of its floor. */
static void check_floor(struct touches *touches, struct arc_vec2 from, struct arc_vec2 to) {
    const struct arc_simulator *simulator = touches->simulator;
    if (!touches->is_near_hazard || touches->hazard != NO_HAZARD)
        return;
    struct arc_hazard_hit hit = arc_footing_find_hazard(&simulator->solids, from, to);
    if (hit.is_hit)
        touches->hazard = (uint32_t)hit.index;
}

static void touch_along(struct arc_vec2 from, struct arc_vec2 to, bool is_walking, void *context) {
    struct touches *touches = context;
    struct arc_simulator *simulator = touches->simulator;
    touches->is_near_sensor = touches->is_near_hazard = touches->ends_on_exit = false;
    if (is_inside(&simulator->sensor_free, from) && is_inside(&simulator->sensor_free, to))
        return;
    touches->from = from;
    touches->to = to;
    arc_collider_cache_search(&simulator->sensors,
                              arc_padded_aabb(from, to, simulator->field->skin), touch_collider,
                              touches);
    if (!touches->is_near_sensor)
        simulator->sensor_free =
            clear_part(&simulator->sensors, EVERYWHERE, to, arc_sub(to, touches->frame_start));
    else if (is_walking)
        check_floor(touches, from, to);
}

/* Hurts a body that has appeared in the middle of a polygon, where it touches none of its edges. */
static void check_polygons(struct touches *touches, struct arc_vec2 feet) {
    const struct arc_simulator *simulator = touches->simulator;
    if (!simulator->field->has_polygon_hazards || touches->hazard != NO_HAZARD)
        return;
    struct arc_scene scene = arc_playfield_scene(simulator->field, simulator->solids.budget);
    scene.world = scene.world->hazards;
    size_t polygon = arc_scene_polygon_around(&scene, feet);
    if (polygon != ARC_NO_SOLID)
        touches->hazard = (uint32_t)polygon;
}

/* Returns what the level's edges make of feet at this position. An exit wins over a death. */
static enum arc_play_outcome outcome_at_edges(const struct arc_playfield *field,
                                              struct arc_vec2 feet) {
    if (!field->has_bounds)
        return feet.y < field->bottom ? ARC_FELL_OUT : ARC_PLAYING;
    enum arc_play_outcome outcome = ARC_PLAYING;
    for (enum arc_edge edge = 0; edge < ARC_EDGE_COUNT; edge++) {
        if (!arc_playfield_is_beyond(field, edge, feet))
            continue;
        if (field->edges[edge] == ARC_EXIT_EDGE)
            return ARC_FINISHED;
        if (field->edges[edge] == ARC_DEATH_EDGE)
            outcome = ARC_FELL_OUT;
    }
    return outcome;
}

double arc_spring_speed(const struct arc_character *character, const struct arc_trigger *spring,
                        double y) {
    double gravity = character->moves[ARC_FALL_MOVE].released[ARC_RISING].gravity;
    double rise = arc_max(0, spring->box.max.y + spring->height - y);
    return arc_given(spring->speed) ? spring->speed : sqrt(2 * gravity * rise);
}

/* Lets what the body has touched act on it. Only one thing does in a frame, in this order: a
 * hazard, the exit, a passage, an edge, a spring. */
static void apply_touches(struct arc_simulator *simulator, struct arc_player *player,
                          const struct touches *touches, struct arc_frame_events *events) {
    events->hazard = touches->hazard;
    player->door_keys |= touches->door_keys;
    if (touches->hazard != NO_HAZARD) {
        player->outcome = ARC_HURT;
        return;
    }
    events->exit = player->is_at_exit ? NULL : touches->exit;
    player->is_at_exit = touches->ends_on_exit;
    if (touches->exit && !simulator->can_pass_exit) {
        player->outcome = ARC_FINISHED;
        return;
    }
    if (touches->passage) {
        events->passage = touches->passage;
        arc_simulator_spawn(simulator, player, touches->passage->destination);
        return;
    }
    player->outcome = touches->crosses_deadly_border
                          ? ARC_FELL_OUT
                          : outcome_at_edges(simulator->field, player->feet);
    if (player->outcome == ARC_PLAYING && touches->spring) {
        events->spring = touches->spring;
        arc_motor_launch(&player->motor, arc_spring_speed(simulator->setup.character,
                                                          touches->spring, player->feet.y));
    }
}

/* Finds the open air around a body that has just made a move without touching anything. */
static void find_open_air(struct arc_simulator *simulator, struct arc_vec2 feet,
                          struct arc_vec2 displacement) {
    const struct arc_playfield *field = simulator->field;
    struct arc_aabb box = simulator->sensor_free;
    if (!is_inside(&box, feet))
        return;
    /* It stays within the edges, so that none of them can act on a body in it. */
    box.min.y = arc_max(box.min.y, field->has_bounds ? field->bounds.min.y : field->bottom);
    if (field->has_bounds) {
        box.min.x = arc_max(box.min.x, field->bounds.min.x);
        box.max.x = arc_min(box.max.x, field->bounds.max.x);
    }
    if (field->edges[ARC_TOP_EDGE] != ARC_OPEN_EDGE)
        box.max.y = arc_min(box.max.y, field->bounds.max.y);
    simulator->open_air = clear_part(&simulator->solids, box, feet, displacement);
}

/* Does the second and third steps of a frame. */
__attribute__((noinline)) static void move_and_touch(struct arc_simulator *simulator,
                                                     struct arc_player *player,
                                                     struct arc_vec2 displacement,
                                                     struct arc_frame_events *events) {
    const struct arc_playfield *field = simulator->field;
    const struct arc_motor *motor = &player->motor;
    struct arc_contacts *contacts = &player->contacts;
    bool stays_on_floor = contacts->on_floor && (!events->move || arc_motor_is_dashing(motor));
    bool was_on_ceiling = contacts->on_ceiling;

    struct touches touches;
    start_touches(&touches, simulator, player->feet);
    struct arc_kinematic_body body = {&simulator->solids, player->feet, motor->is_climbing,
                                      field->has_sensors ? touch_along : NULL, &touches};
    arc_kinematic_move(&body, displacement, contacts);
    player->climb_velocity = 0;
    if (__builtin_expect(motor->is_climbing, false))
        player->climb_velocity = (body.feet.y - player->feet.y) / simulator->setup.dt;
    player->feet = body.feet;
    events->hit_ceiling = contacts->on_ceiling && !was_on_ceiling;
    events->landed = contacts->on_floor && !stays_on_floor;

    if (contacts->on_floor)
        check_floor(&touches, player->feet, player->feet);
    check_polygons(&touches, player->feet);
    if (displacement.y > 0)
        touches.spring = NULL; /* A body that is on its way up passes through a spring. */
    apply_touches(simulator, player, &touches, events);

    bool touches_solid = contacts->on_floor || contacts->on_left_wall || contacts->on_right_wall;
    if (!touches_solid && !motor->is_climbing && player->outcome == ARC_PLAYING && !events->passage)
        find_open_air(simulator, player->feet, displacement);
}

/* Does the first step of a frame for a character that has advanced moves. */
__attribute__((noinline)) static struct arc_vec2
step_advanced_motor(struct arc_simulator *simulator, struct arc_player *player,
                    const struct arc_input *input, struct arc_frame_events *events) {
    const struct arc_character *character = simulator->setup.character;
    const struct arc_contacts *contacts = &player->contacts;
    struct arc_motor *motor = &player->motor;
    struct arc_kinematic_body body = {&simulator->solids, player->feet, false, NULL, NULL};
    int wall = arc_wall_side(contacts, input->stick);
    bool pushes_wall = wall * input->stick > 0;
    bool may_grab = character->ledge_grab > 0 && !contacts->on_floor;
    struct arc_ledges ledges = {
        contacts->on_floor && input->vertical < 0 && arc_kinematic_is_on_one_way(&body),
        may_grab && pushes_wall ? arc_kinematic_wall_top(&body, wall, character->ledge_grab) : 0,
        may_grab && (simulator->field->world->has_one_ways || simulator->field->platform_count)
            ? arc_kinematic_one_way_top(&body, character->ledge_grab)
            : 0};
    struct arc_vec2 displacement =
        arc_motor_step_advanced(motor, &simulator->setup, input, contacts, &ledges, &events->move);
    events->slides_on_wall = pushes_wall && motor->velocity.y == -character->wall_slide_speed;
    if (events->move == &character->moves[ARC_DROP_THROUGH_MOVE]) {
        arc_kinematic_drop_through(&body);
        player->feet = body.feet;
        player->contacts.on_floor = false;
    }
    return displacement;
}

/* Opens the doors that the player has keys for, and moves the platforms on to its frame. */
__attribute__((noinline)) static void move_fixtures(struct arc_simulator *simulator,
                                                    struct arc_player *player,
                                                    struct arc_frame_events *events) {
    arc_simulator_set_fixtures(simulator, player);
    if (!simulator->field->platform_count || player->motor.is_climbing ||
        is_inside(&simulator->open_air, player->feet))
        return;
    struct arc_kinematic_body body = {&simulator->solids, player->feet, false, NULL, NULL};
    events->rides = arc_kinematic_ride(&body, (player->frame - 1) * simulator->setup.dt,
                                       player->contacts.on_floor);
    player->feet = body.feet;
}

void arc_simulator_step(struct arc_simulator *simulator, struct arc_player *player,
                        const struct arc_input *input, struct arc_frame_events *events) {
    struct arc_motor *motor = &player->motor;
    struct arc_contacts *contacts = &player->contacts;
    *events = (struct arc_frame_events){.hazard = NO_HAZARD};
    player->frame++;
    if (__builtin_expect(simulator->field->has_fixtures, false))
        move_fixtures(simulator, player, events);
    bool was_climbing = motor->is_climbing;
    contacts->on_ladder =
        (was_climbing || input->vertical != 0) &&
        arc_is_on_ladder(simulator->field, player->feet, simulator->solids.budget);
    struct arc_vec2 displacement =
        __builtin_expect(simulator->setup.character->has_advanced_moves, false)
            ? step_advanced_motor(simulator, player, input, events)
            : arc_motor_step(motor, &simulator->setup, input, contacts, &events->move);
    events->grabbed_ladder = motor->is_climbing && !was_climbing;
    struct arc_vec2 end = arc_add(player->feet, displacement);
    if (motor->is_climbing || !is_inside(&simulator->open_air, end) ||
        !is_inside(&simulator->open_air, player->feet)) {
        move_and_touch(simulator, player, displacement, events);
        return;
    }
    player->feet = end;
    *contacts = (struct arc_contacts){.on_ladder = contacts->on_ladder};
    player->climb_velocity = 0;
    player->is_at_exit = false;
}

struct arc_vec2 arc_player_velocity(const struct arc_player *player) {
    const struct arc_contacts *contacts = &player->contacts;
    struct arc_vec2 velocity = player->motor.velocity;
    if (player->motor.is_climbing)
        velocity.y = player->climb_velocity;
    if (velocity.x > 0 ? contacts->on_right_wall : contacts->on_left_wall)
        velocity.x = 0;
    if (velocity.y > 0 ? contacts->on_ceiling : contacts->on_floor)
        velocity.y = 0;
    return velocity;
}

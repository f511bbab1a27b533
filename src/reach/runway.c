#include "reach/runway.h"

/* In skins. A body this far outside a section's box still counts as on the section. */
enum { SECTION_TOLERANCE = 8 };

void arc_runway_start(struct arc_runway *runway, const struct arc_player *player,
                      uint32_t section) {
    runway->section = section;
    runway->inputs.count = runway->states.count = runway->touches.count = 0;
    runway->earlier_frames = runway->first_takeoff = 0;
    runway->direction = 0;
    runway->last_keys = ARC_NO_KEYS;
    runway->until_goal = ARC_NONE;
    runway->has_goal = false;
    runway->ground_count = ARC_PUSH(runway->search, runway->states, *player);
    runway->has_left = !runway->ground_count;
}

void arc_runway_branch(struct arc_runway *runway, const struct arc_runway *trunk, uint32_t state) {
    arc_runway_start(runway, &trunk->states.items[state], trunk->section);
    arc_runway_copy_inputs(trunk, state, &runway->inputs, true);
    runway->earlier_frames = trunk->earlier_frames + state;
}

void arc_runway_copy_inputs(const struct arc_runway *runway, uint32_t state, arc_key_list *list,
                            bool joins) {
    uint32_t left = runway->earlier_frames + state;
    for (uint32_t i = 0; left && i < runway->inputs.count; i++) {
        struct arc_held_keys held = runway->inputs.items[i];
        held.frames = held.frames < left ? held.frames : left;
        left -= held.frames;
        if (joins)
            arc_keys_append(runway->search, list, held.keys, held.frames);
        else
            (void)ARC_PUSH(runway->search, *list, held);
    }
}

static bool is_on_section(const struct arc_runway *runway, const struct arc_player *player) {
    const struct arc_section *section = &runway->mesh->sections.items[runway->section];
    bool stands = arc_player_stands(player);
    struct arc_aabb feet = arc_padded_aabb(player->feet, player->feet,
                                           SECTION_TOLERANCE * runway->search->field->skin);
    return (section->is_ladder ? player->motor.is_climbing && !stands : stands) &&
           arc_aabb_intersects(section->box, feet);
}

static void add_touch(struct arc_runway *runway, uint32_t goal) {
    runway->has_goal |= goal == runway->until_goal;
    (void)ARC_PUSH(runway->search, runway->touches,
                   (struct arc_runway_touch){runway->states.count - 1, goal});
}

/* Plays one more frame, and returns whether the body is still on the section and may go on. A frame
 * in which it leaves is kept only if it is then in the air. */
static bool advance(struct arc_runway *runway, struct arc_keys keys) {
    struct arc_search *search = runway->search;
    if (!ARC_PUSH(search, runway->states, *arc_runway_last(runway))) {
        runway->has_left = true;
        return false;
    }
    struct arc_player *player = &runway->states.items[runway->states.count - 1];
    struct arc_frame_events events;
    arc_search_forget_touches(search);
    uint32_t exit = arc_search_step(search, player, keys, &events);
    runway->last_keys = keys;
    bool goes_on = player->outcome == ARC_PLAYING && !events.passage && !search->has_failed;
    runway->has_left |= !goes_on || !is_on_section(runway, player);
    if (runway->has_left &&
        (!goes_on || arc_navmesh_section_of(runway->mesh, search, player) != ARC_NONE)) {
        runway->states.count--;
        return false;
    }
    arc_keys_append(search, &runway->inputs, keys, 1);
    if (runway->has_left)
        return false;
    runway->ground_count++;
    for (uint32_t i = 0; i < search->touched.count; i++)
        add_touch(runway, search->touched.items[i]);
    if (exit != ARC_NONE)
        add_touch(runway, exit);
    return !runway->has_goal;
}

static bool is_open(const struct arc_runway *runway) {
    return !runway->has_left && !runway->has_goal;
}

/* Returns whether the latest frame has moved the body. */
static bool has_moved(const struct arc_runway *runway) {
    const struct arc_player *last = arc_runway_last(runway);
    return last->feet.x != last[-1].feet.x || last->feet.y != last[-1].feet.y;
}

/* Returns where the body would come to a stop if the stick were held for one more frame. */
static double stop_after_frame(const struct arc_runway *runway, int stick) {
    const struct arc_search *search = runway->search;
    const struct arc_player *player = arc_runway_last(runway);
    double vx = arc_player_velocity(player).x;
    double x = player->feet.x +
               arc_motor_run(&search->simulator.setup, &vx, stick, search->character->acceleration);
    return x + arc_search_braking_distance(search, vx);
}

static bool is_sliding(const struct arc_runway *runway) {
    return isfinite(runway->search->character->acceleration) &&
           arc_player_velocity(arc_runway_last(runway)).x != 0;
}

void arc_runway_walk_to(struct arc_runway *runway, double x, bool stops) {
    /* After braking, a few taps of the stick can bring the body nearer still. */
    enum { MAX_APPROACHES = 3 };
    for (int i = 0; i < (stops ? MAX_APPROACHES : 1) && is_open(runway); i++) {
        int16_t stick = x > arc_runway_last(runway)->feet.x ? 1 : -1;
        while (stick * (x - stop_after_frame(runway, stick)) >= 0 &&
               advance(runway, (struct arc_keys){stick, 0, false, false}) && has_moved(runway))
            continue;
        if (stops)
            arc_runway_brake(runway);
        if (is_open(runway) &&
            fabs(x - arc_runway_last(runway)->feet.x) < runway->search->run_step / 4)
            break;
    }
}

bool arc_runway_brake(struct arc_runway *runway) {
    while (is_open(runway) && is_sliding(runway))
        advance(runway, ARC_NO_KEYS);
    return !runway->has_left;
}

bool arc_runway_delay(struct arc_runway *delayed, const struct arc_runway *runway,
                      const struct arc_player *start, uint32_t frames) {
    struct arc_search *search = runway->search;
    struct arc_runway copy = *runway;
    copy.inputs = delayed->inputs;
    copy.states = delayed->states;
    copy.touches = delayed->touches;
    copy.inputs.count = copy.states.count = copy.touches.count = 0;
    copy.earlier_frames += frames;
    arc_keys_append(search, &copy.inputs, ARC_NO_KEYS, frames);
    arc_runway_copy_inputs(runway, runway->states.count - 1, &copy.inputs, true);
    for (uint32_t i = 0; i < runway->touches.count; i++)
        (void)ARC_PUSH(search, copy.touches, runway->touches.items[i]);

    struct arc_player player = *start;
    struct arc_held_keys held = {0};
    bool is_same = true;
    for (uint32_t frame = 0, input = 0; is_same && !search->has_failed; frame++) {
        if (frame >= copy.earlier_frames) {
            struct arc_vec2 wanted = runway->states.items[copy.states.count].feet;
            is_same = ARC_PUSH(search, copy.states, player) && wanted.x == player.feet.x &&
                      wanted.y == player.feet.y;
        }
        if (copy.states.count == runway->states.count)
            break;
        struct arc_frame_events events;
        held = held.frames ? held : copy.inputs.items[input++];
        held.frames--;
        arc_search_step(search, &player, held.keys, &events);
        is_same &= player.outcome == ARC_PLAYING;
    }
    *delayed = copy;
    return is_same && !search->has_failed;
}

void arc_runway_climb_to(struct arc_runway *runway, double y) {
    if (!is_open(runway))
        return;
    double climb_step = runway->search->character->climb_speed * runway->search->dt;
    int16_t vertical = y > arc_runway_last(runway)->feet.y ? 1 : -1;
    while (vertical * (y - arc_runway_last(runway)->feet.y) > climb_step / 2 &&
           advance(runway, (struct arc_keys){0, vertical, false, false}) && has_moved(runway))
        continue;
}

void arc_runway_run(struct arc_runway *runway, int direction, double until_x) {
    if (!is_open(runway))
        return;
    struct arc_keys keys = {(int16_t)direction, 0, false, false};
    uint32_t first = runway->states.count - 1;
    runway->direction = keys.stick;
    /* A body that is turning may stand still for a frame, and is not blocked then. */
    while (advance(runway, keys) && direction * (until_x - arc_runway_last(runway)->feet.x) > 0 &&
           (has_moved(runway) || direction * arc_player_velocity(arc_runway_last(runway)).x > 0))
        continue;
    for (uint32_t count = runway->ground_count;
         count < runway->states.count && arc_runway_last(runway)->motor.coyote_left > 0;) {
        count = runway->states.count;
        advance(runway, keys);
    }
    if (runway->states.count > runway->ground_count + 1 &&
        arc_runway_last(runway)->motor.coyote_left <= 0)
        runway->states.count--;

    /* A body that cannot stop may leave by the other end, while it is still braking. */
    const struct arc_player *states = runway->states.items;
    uint32_t last = runway->ground_count - 1;
    double heading = last > first ? states[last].feet.x - states[last - 1].feet.x : 0;
    heading = heading == 0 ? direction : heading;
    runway->first_takeoff = last;
    while (runway->first_takeoff > first && heading * (states[runway->first_takeoff].feet.x -
                                                       states[runway->first_takeoff - 1].feet.x) >=
                                                0)
        runway->first_takeoff--;
}

void arc_runway_play(struct arc_runway *runway, const struct arc_held_keys *inputs,
                     uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t frame = 0; frame < inputs[i].frames && is_open(runway); frame++)
            advance(runway, inputs[i].keys);
}

void arc_runway_free(struct arc_runway *runway) {
    ARC_RELEASE(runway->search, runway->inputs);
    ARC_RELEASE(runway->search, runway->states);
    ARC_RELEASE(runway->search, runway->touches);
}

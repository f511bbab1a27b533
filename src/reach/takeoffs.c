#include "reach/takeoffs.h"

enum {
    MOMENTUM_LEVELS = 6,
    /* Take-offs on a slope or a ladder are grouped by height, this many to the jump's height. */
    SLOPE_RANGES = 8,
    LADDER_RANGES = 5,
    /* A level floor is swept in pieces of at most this many jumps, so that few solids are near. */
    JUMPS_PER_RANGE = 6,
};

/* In seconds: how far apart presses in coyote time are tried. */
#define COYOTE_INTERVAL 0.05
#define FINE_COYOTE_INTERVAL 0.02

/* A speed counts as a gain only if it is this much more than a run-up gives. */
#define MIN_SPEED_GAIN 1.02

static double run_up_speed(const struct arc_search *search, double speed, double distance) {
    const struct arc_character *character = search->character;
    return arc_min(character->run_speed,
                   sqrt(speed * speed + 2 * character->acceleration * arc_max(distance, 0)));
}

bool arc_section_is_short(const struct arc_search *search, const struct arc_section *section) {
    return isfinite(search->character->acceleration) && !section->is_ladder &&
           MIN_SPEED_GAIN * run_up_speed(search, 0, section->box.max.x - section->box.min.x) <
               search->character->run_speed;
}

struct arc_momentum arc_momentum_of(const struct arc_search *search,
                                    const struct arc_section *section,
                                    const struct arc_player *player) {
    double vx = arc_player_velocity(player).x;
    double x = player->feet.x;
    if (isinf(search->character->acceleration) || vx == 0)
        return (struct arc_momentum){true, 0, 0};
    bool can_stop = !arc_section_overshoot(section, search, x, vx);
    double speed =
        run_up_speed(search, vx, vx > 0 ? section->box.max.x - x : x - section->box.min.x);
    double from_rest = run_up_speed(search, 0, section->box.max.x - section->box.min.x);
    bool faces_wall = vx > 0 ? section->has_right_wall : section->has_left_wall;
    if (can_stop && (section->is_ladder || faces_wall || speed <= MIN_SPEED_GAIN * from_rest))
        return (struct arc_momentum){true, 0, 0};
    double level = floor(MOMENTUM_LEVELS * speed / search->character->run_speed);
    return (struct arc_momentum){can_stop, vx > 0 ? 1 : -1, (uint8_t)(1 + level)};
}

/* Returns one more runway, or NULL. Earlier ones may move in memory. */
static struct arc_runway *add_runway(struct arc_takeoffs *takeoffs) {
    if (takeoffs->search->has_failed ||
        (takeoffs->runway_count == takeoffs->runways.count &&
         !ARC_PUSH(takeoffs->search, takeoffs->runways,
                   (struct arc_runway){takeoffs->search, .mesh = takeoffs->mesh})))
        return NULL;
    return &takeoffs->runways.items[takeoffs->runway_count++];
}

static struct arc_runway *add_branch(struct arc_takeoffs *takeoffs, uint32_t trunk,
                                     uint32_t state) {
    struct arc_runway *runway = add_runway(takeoffs);
    if (runway)
        arc_runway_branch(runway, &takeoffs->runways.items[trunk], state);
    return runway;
}

/* Returns whether a runway ends with the body in the air. */
static bool ends_in_air(const struct arc_runway *runway) {
    return runway->states.count > runway->ground_count;
}

/* Adds runways that stop just short of the edge that `trunk` runs off, and then go over it slowly.
 * With little control in the air the speed at the edge decides where a drop lands, so such a
 * character gets several. */
static void add_slow_runways(struct arc_takeoffs *takeoffs, uint32_t trunk) {
    static const double speed_fractions[] = {0.15, 0.45, 0.7};
    const struct arc_search *search = takeoffs->search;
    const struct arc_character *character = search->character;
    size_t count =
        arc_is_hard_to_steer(character) || search->is_fine ? ARC_COUNT(speed_fractions) : 1;
    for (size_t i = 0; i < count && ends_in_air(&takeoffs->runways.items[trunk]); i++) {
        const struct arc_runway *fast = &takeoffs->runways.items[trunk];
        const struct arc_player *states = fast->states.items;
        struct arc_aabb box = takeoffs->mesh->sections.items[fast->section].box;
        int direction = fast->direction;
        double speed = speed_fractions[i] * states[fast->ground_count].motor.velocity.x;
        double x = (direction > 0 ? box.max.x : box.min.x) -
                   arc_search_braking_distance(search, speed) - direction * search->run_step / 8;
        uint32_t state = fast->ground_count - 1;
        while (state > fast->first_takeoff &&
               direction * (states[state].feet.x - x +
                            arc_search_braking_distance(search, states[state].motor.velocity.x)) >
                   0)
            state--;
        struct arc_runway *slow = add_branch(takeoffs, trunk, state);
        if (!slow)
            return;
        arc_runway_walk_to(slow, x, true);
        arc_runway_run(slow, direction, direction * HUGE_VAL);
    }
}

/* Adds runways whose frames fall between those of the first two. Each begins at the very end of the
 * floor: from a standstill, or against the wall if there is one. */
static void add_shifted_runways(struct arc_takeoffs *takeoffs, const struct arc_player *player,
                                uint32_t index) {
    const struct arc_search *search = takeoffs->search;
    const struct arc_section *section = &takeoffs->mesh->sections.items[index];
    for (uint32_t i = 0; i < 2 && isinf(section->walk_left) && isinf(section->walk_right); i++) {
        int direction = i ? -1 : 1;
        const struct arc_runway *opposite = &takeoffs->runways.items[1 - i];
        bool has_wall = !opposite->has_left;
        struct arc_runway *runway =
            has_wall ? add_branch(takeoffs, 1 - i, opposite->ground_count - 1)
            : isfinite(search->character->acceleration) ? add_runway(takeoffs)
                                                        : NULL;
        if (!runway)
            continue;
        if (!has_wall) {
            double margin = 16 * search->field->skin;
            arc_runway_start(runway, player, index);
            arc_runway_walk_to(runway,
                               i ? section->box.max.x - margin : section->box.min.x + margin, true);
        }
        arc_runway_run(runway, direction, direction * HUGE_VAL);
    }
}

/* Walks toward `x` for a run-up, but turns before any door key. The player may leave a key where it
 * is, and the search has to know where that leads. */
static void run_up(struct arc_runway *runway, const struct arc_player *player, double x) {
    arc_runway_walk_to(runway, x, false);
    uint32_t state = 0;
    if (runway->search->has_failed || arc_runway_last(runway)->door_keys == player->door_keys)
        return;
    while (runway->states.items[state + 1].door_keys == player->door_keys)
        state++;
    x = runway->states.items[state].feet.x;
    arc_runway_start(runway, player, runway->section);
    arc_runway_walk_to(runway, x, false);
}

/* Plays the runways of a floor, and returns how many of them cross it at speed. */
static uint32_t run_along_floor(struct arc_takeoffs *takeoffs, const struct arc_player *player,
                                uint32_t index) {
    const struct arc_search *search = takeoffs->search;
    const struct arc_section *section = &takeoffs->mesh->sections.items[index];
    struct arc_momentum momentum = arc_momentum_of(search, section, player);
    double margin = 16 * search->field->skin;
    for (int direction = 1; direction >= -1; direction -= 2) {
        struct arc_runway *runway = add_runway(takeoffs);
        if (!runway)
            return 0;
        double start = direction > 0 ? arc_max(section->box.min.x + margin, section->walk_left)
                                     : arc_min(section->box.max.x - margin, section->walk_right);
        /* If the run-up loses the body, as in a hole of exactly its width, it turns before that. */
        for (int tries = 0; tries < 2 && !search->has_failed; tries++) {
            arc_runway_start(runway, player, index);
            if (momentum.can_stop && direction * (player->feet.x - start) > 0)
                run_up(runway, player, start);
            arc_runway_run(runway, direction,
                           direction > 0 ? section->walk_right : section->walk_left);
            if (!momentum.can_stop || !runway->has_left || search->has_failed)
                break;
            const struct arc_player *last = &runway->states.items[runway->ground_count - 1];
            if (runway->direction && direction * last->motor.velocity.x >= 0)
                break;
            start = last->feet.x;
        }
    }
    struct arc_runway *onward = momentum.can_stop && momentum.level ? add_runway(takeoffs) : NULL;
    if (onward) {
        arc_runway_start(onward, player, index);
        arc_runway_run(onward, momentum.direction, momentum.direction * HUGE_VAL);
    }
    if (search->is_fine && momentum.can_stop)
        add_shifted_runways(takeoffs, player, index);
    uint32_t count = takeoffs->runway_count;
    bool slides = isfinite(search->character->air_acceleration) && momentum.can_stop;
    for (uint32_t i = 0; i < 2 && slides && isfinite(search->character->acceleration); i++)
        add_slow_runways(takeoffs, i);
    return count;
}

/* Climbs to each end of a ladder, and steps off both of its sides at several heights. */
static void climb_ladder(struct arc_takeoffs *takeoffs, const struct arc_player *player,
                         uint32_t index) {
    const struct arc_search *search = takeoffs->search;
    const struct arc_section *section = &takeoffs->mesh->sections.items[index];
    for (uint32_t i = 0; i < 2; i++) {
        struct arc_runway *runway = add_runway(takeoffs);
        if (!runway)
            return;
        arc_runway_start(runway, player, index);
        arc_runway_walk_to(runway, section->climb_x, true);
        runway->first_takeoff = runway->ground_count ? runway->ground_count - 1 : 0;
        arc_runway_climb_to(runway, i ? -INFINITY : INFINITY);
    }
    /* A body that slides along the ladder can also jump off it at once, with its speed. */
    for (int direction = 1; direction >= -1 && arc_momentum_of(search, section, player).level;
         direction -= 2) {
        struct arc_runway *runway = add_branch(takeoffs, 0, 0);
        if (runway)
            arc_runway_run(runway, direction, direction * HUGE_VAL);
    }
    double spacing = search->height / LADDER_RANGES / (search->is_fine ? 2 : 1);
    double last_y = INFINITY;
    /* The heights are taken from the top down: backward along the climb up, and then along the
     * climb down. */
    for (uint32_t trunk = 0; trunk < 2 && !search->has_failed; trunk++) {
        uint32_t first = takeoffs->runways.items[trunk].first_takeoff;
        uint32_t last = takeoffs->runways.items[trunk].ground_count - 1;
        for (uint32_t i = first; i <= last && !search->has_failed; i++) {
            uint32_t state = trunk ? i : first + last - i;
            double y = takeoffs->runways.items[trunk].states.items[state].feet.y;
            if (last_y - y < spacing && !(trunk && i == last && y < last_y))
                continue;
            last_y = y;
            for (int direction = 1; direction >= -1; direction -= 2) {
                struct arc_runway *runway = add_branch(takeoffs, trunk, state);
                if (runway)
                    arc_runway_run(runway, direction, direction * HUGE_VAL);
            }
        }
    }
}

/* Returns a range without a height that holds all take-offs on the ground of some runways. */
static struct arc_takeoff_range ground_range(const struct arc_takeoffs *takeoffs,
                                             struct arc_range runways) {
    struct arc_takeoff_range range = {ARC_MOTOR_AT_REST,  .left = INFINITY,  .right = -INFINITY,
                                      .runways = runways, .state = ARC_NONE, .presses = true};
    for (uint32_t i = runways.first; i < runways.first + runways.count; i++) {
        const struct arc_runway *runway = &takeoffs->runways.items[i];
        for (uint32_t state = runway->first_takeoff; state < runway->ground_count; state++) {
            const struct arc_player *player = &runway->states.items[state];
            range.left = arc_min(range.left, player->feet.x);
            range.right = arc_max(range.right, player->feet.x);
            range.min_vx = arc_min(range.min_vx, player->motor.velocity.x);
            range.max_vx = arc_max(range.max_vx, player->motor.velocity.x);
        }
    }
    return range;
}

/* Adds a range for each single take-off on a slope, at its exact height. */
static void add_slope_states(struct arc_takeoffs *takeoffs, const struct arc_floor_segment *slope,
                             struct arc_takeoff_range range) {
    uint32_t runway_count = range.runways.count;
    for (uint32_t i = 0; i < runway_count; i++) {
        const struct arc_runway *runway = &takeoffs->runways.items[i];
        arc_search_spend(takeoffs->search, runway->ground_count);
        for (uint32_t state = runway->first_takeoff; state < runway->ground_count; state++) {
            struct arc_vec2 feet = runway->states.items[state].feet;
            range.left = range.right = feet.x;
            range.y = feet.y;
            range.runways = (struct arc_range){i, 1};
            if (feet.x >= slope->box.min.x && feet.x <= slope->box.max.x)
                (void)ARC_PUSH(takeoffs->search, takeoffs->ranges, range);
        }
    }
}

static void add_floor_ranges(struct arc_takeoffs *takeoffs, const struct arc_section *section,
                             uint32_t runway_count) {
    struct arc_search *search = takeoffs->search;
    struct arc_takeoff_range all = ground_range(takeoffs, (struct arc_range){0, runway_count});
    for (uint32_t i = 0; i < section->segments.count; i++) {
        const struct arc_floor_segment *floor =
            &takeoffs->mesh->segments.items[section->segments.first + i];
        double left = arc_max(floor->box.min.x, all.left);
        double width = arc_min(floor->box.max.x, all.right) - left;
        double rise = fabs(arc_floor_gradient(floor)) * width;
        if (rise > 0 && search->is_fine) {
            add_slope_states(takeoffs, floor, all);
            continue;
        }
        double max_width = arc_max(JUMPS_PER_RANGE * arc_jump_distance(search), search->height);
        uint32_t count = 1 + (uint32_t)arc_min(1e9, arc_max(SLOPE_RANGES * rise / search->height,
                                                            fabs(width) / max_width));
        for (uint32_t piece = 0; piece < count && width >= 0 && !search->has_failed; piece++) {
            struct arc_takeoff_range range = all;
            range.left = left + width * piece / count;
            range.right = left + width * (piece + 1) / count;
            double middle = (range.left + range.right) / 2;
            range.y = arc_floor_y(floor, middle);
            if (rise > 0) {
                /* Only the take-offs near the middle are at about that height. */
                range.left = arc_max(range.left, middle - search->run_step);
                range.right = arc_min(range.right, middle + search->run_step);
            }
            (void)ARC_PUSH(search, takeoffs->ranges, range);
        }
    }
}

static void add_air_range(struct arc_takeoffs *takeoffs, uint32_t runway, uint32_t state,
                          bool presses, int flights) {
    const struct arc_player *player = &takeoffs->runways.items[runway].states.items[state];
    double vx = arc_player_velocity(player).x;
    (void)ARC_PUSH(takeoffs->search, takeoffs->ranges,
                   (struct arc_takeoff_range){player->motor,
                                              player->feet.y,
                                              player->feet.x,
                                              player->feet.x,
                                              vx,
                                              vx,
                                              {runway, 1},
                                              state,
                                              presses,
                                              runway >= takeoffs->fast_count,
                                              flights});
}

static void add_drops(struct arc_takeoffs *takeoffs, uint32_t runway_count, int flights) {
    for (uint32_t i = 0; i < runway_count; i++)
        if (ends_in_air(&takeoffs->runways.items[i]))
            add_air_range(takeoffs, i, takeoffs->runways.items[i].ground_count, false, flights);
}

/* Adds jumps in coyote time: the last one, and earlier ones that are `interval` frames apart. */
static void add_late_jumps(struct arc_takeoffs *takeoffs, uint32_t runway_count,
                           uint32_t interval) {
    for (uint32_t i = 0; i < runway_count; i++) {
        const struct arc_runway *runway = &takeoffs->runways.items[i];
        for (int64_t state = runway->states.count - 1; state >= runway->ground_count;
             state -= interval)
            if (runway->states.items[state].motor.coyote_left > 0)
                add_air_range(takeoffs, i, (uint32_t)state, true, ARC_ANY_FLIGHTS);
    }
}

void arc_takeoffs_find(struct arc_takeoffs *takeoffs, const struct arc_player *player,
                       uint32_t index) {
    struct arc_search *search = takeoffs->search;
    const struct arc_section *section = &takeoffs->mesh->sections.items[index];
    takeoffs->runway_count = takeoffs->ranges.count = 0;
    search->door_keys = player->door_keys;
    uint32_t fast_count = 0;
    if (section->is_ladder)
        climb_ladder(takeoffs, player, index);
    else
        fast_count = run_along_floor(takeoffs, player, index);
    takeoffs->fast_count = fast_count = section->is_ladder ? takeoffs->runway_count : fast_count;
    if (search->has_failed) {
        takeoffs->runway_count = 0;
        return;
    }

    if (section->is_ladder) {
        for (uint32_t i = 2; i < takeoffs->runway_count; i += 2) {
            struct arc_takeoff_range range = ground_range(takeoffs, (struct arc_range){i, 2});
            range.y = takeoffs->runways.items[i].states.items->feet.y;
            (void)ARC_PUSH(search, takeoffs->ranges, range);
        }
    } else {
        add_floor_ranges(takeoffs, section, fast_count);
    }
    add_drops(takeoffs, takeoffs->runway_count, ARC_WITHOUT_AIR_JUMPS);
    double interval = search->is_fine ? FINE_COYOTE_INTERVAL : COYOTE_INTERVAL;
    add_late_jumps(takeoffs, search->is_fine ? takeoffs->runway_count : fast_count,
                   section->is_ladder && !search->is_fine ? ARC_NONE
                                                          : arc_search_frames(search, interval));
    if (search->character->air_jump_count)
        add_drops(takeoffs, search->is_fine ? takeoffs->runway_count : fast_count,
                  ARC_ONLY_AIR_JUMPS);
}

void arc_takeoffs_free(struct arc_takeoffs *takeoffs) {
    for (uint32_t i = 0; i < takeoffs->runways.count; i++)
        arc_runway_free(&takeoffs->runways.items[i]);
    ARC_RELEASE(takeoffs->search, takeoffs->runways);
    ARC_RELEASE(takeoffs->search, takeoffs->ranges);
}

#include "core/jump/jump.h"

#include "core/collision/ledge.h"
#include "core/jump/air_time.h"
#include "core/jump/derive.h"
#include "core/jump/path.h"

#include <stdlib.h>

static const struct quantity {
    const char *name;
    size_t offset;
} quantities[] = {
    {"height", offsetof(struct arc_rise, height)},
    {"apex_time", offsetof(struct arc_rise, apex_time)},
    {"gravity", offsetof(struct arc_rise, gravity)},
    {"initial_velocity", offsetof(struct arc_rise, initial_velocity)},
};

static double value_of(const struct arc_rise *rise, size_t quantity) {
    return *(const double *)(const void *)((const char *)rise + quantities[quantity].offset);
}

static int compare_events(const void *first, const void *second) {
    const struct arc_event *a = first;
    const struct arc_event *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

/* Brings a copy of the definition into a solver's coordinates, with its events in order of time. */
static bool localise(struct arc_jump_definition *definition, double up, struct arc_jump *jump,
                     struct arc_problem *problem) {
    definition->rise.gravity = fabs(definition->rise.gravity);
    definition->rise.initial_velocity = fabs(definition->rise.initial_velocity);
    size_t count = definition->event_count;
    if (!count)
        return true;
    jump->events = malloc(count * sizeof *jump->events);
    jump->event_states = malloc(count * sizeof *jump->event_states);
    if (!jump->events || !jump->event_states)
        return arc_fail_memory(problem);
    for (size_t i = 0; i < count; i++) {
        jump->events[i] = definition->events[i];
        jump->events[i].velocity *= up;
        jump->events[i].index = i;
    }
    qsort(jump->events, count, sizeof *jump->events, compare_events);
    definition->events = jump->events;
    return true;
}

bool arc_jump_find_motion(const struct arc_jump_definition *definition, struct arc_budget *budget,
                          struct arc_motion *motion, struct arc_problem *problem) {
    size_t given[ARC_COUNT(quantities)];
    size_t count = 0;
    for (size_t i = 0; i < ARC_COUNT(quantities); i++)
        if (arc_given(value_of(&definition->rise, i)))
            given[count++] = i;

    if (count == 1 && arc_given(definition->distance / definition->horizontal_speed))
        return arc_air_time_solve(definition, quantities[given[0]].name, budget, motion, problem);
    if (count == 1 && definition->rise.initial_velocity == 0)
        return arc_fail(problem, ARC_MISSING, "gravity", "a launch of 0 needs gravity");
    if (count < 2)
        return arc_fail(problem, ARC_MISSING, quantities[count && given[0] == 0].name,
                        "a jump needs two of height, apex_time, gravity and initial_velocity "
                        "(horizontal_speed with distance counts as one); %s%s is given",
                        count ? "only " : "",
                        count ? quantities[given[0]].name : "none of the four");
    if (!arc_jump_derive(definition, definition->rise, motion, problem))
        return false;

    for (size_t i = 2; i < count; i++) {
        const char *name = quantities[given[i]].name;
        double asked = value_of(&definition->rise, given[i]);
        double solved = value_of(&motion->rise, given[i]);
        if (!arc_close(asked, solved, ARC_AGREEMENT))
            return arc_fail_near(problem, solved, ARC_CONFLICT, name,
                                 "%s and %s give %s %.12g, not %.12g; give only two of them",
                                 quantities[given[0]].name, quantities[given[1]].name, name, solved,
                                 asked);
    }
    return true;
}

static bool fly(struct arc_path *path, const struct arc_motion *motion,
                struct arc_problem *problem) {
    path->jumper = arc_jumper_start(motion);
    if (path->flight)
        path->flight->trajectory.count = 0;
    return arc_path_run(path, problem);
}

static bool fly_freely(struct arc_path *path, struct arc_motion *motion,
                       struct arc_problem *problem) {
    if (!fly(path, motion, problem))
        return false;
    /* The height that the refusal below quotes may come back a little too high. */
    if (!arc_given(path->duration) && arc_close(path->top, motion->landing_height, ARC_QUOTED)) {
        motion->landing_height = path->top;
        if (!fly(path, motion, problem))
            return false;
    }
    return arc_given(path->duration) ||
           arc_fail_near(problem, path->top, ARC_INFEASIBLE, "landing_height",
                         "landing_height %.12g is above the apex; the highest reachable "
                         "landing_height is %.12g",
                         motion->landing_height, path->top);
}

/* Settles the horizontal speed of a jump that is to cover `distance`. */
static bool meet_distance(const struct arc_jump_definition *definition, struct arc_budget *budget,
                          struct arc_motion *motion, struct arc_problem *problem) {
    struct arc_path trial = {.budget = budget};
    if (!fly_freely(&trial, motion, problem))
        return false;
    if (trial.duration == 0)
        return arc_fail_near(problem, 0, ARC_INFEASIBLE, "distance",
                             "the jump lands as it starts, so the only distance it covers is 0");

    double covered = fabs(definition->horizontal_speed) * trial.duration;
    if (arc_given(covered) && !arc_close(covered, fabs(definition->distance), ARC_AGREEMENT))
        return arc_fail_near(
            problem, copysign(covered, definition->distance), ARC_CONFLICT, "distance",
            "the jump lasts %.12g, so horizontal_speed %.12g covers a distance of "
            "%.12g, not %.12g; give one of the two",
            trial.duration, definition->horizontal_speed, covered, fabs(definition->distance));
    bool leftward = definition->distance < 0 || definition->horizontal_speed < 0;
    motion->horizontal_speed = copysign(definition->distance / trial.duration, leftward ? -1 : 1);
    return true;
}

static void warn_of_unused_inputs(const struct arc_path *path, struct arc_warnings *warnings) {
    const struct arc_motion *motion = path->jumper.motion;
    size_t done = path->jumper.events_done;
    if (done < motion->event_count)
        arc_warn(warnings, "event_after_landing",
                 "the jump ends at %.12g, so %zu of the events never happen; the first is event "
                 "%zu, at %.12g",
                 path->duration, motion->event_count - done, motion->events[done].index,
                 motion->events[done].time);
    if (!path->jumper.release_done && isfinite(motion->release.time))
        arc_warn(warnings, "release_after_landing",
                 "the jump ends at %.12g, so the release at %.12g never happens", path->duration,
                 motion->release.time);
    if (path->jumper.event_was_capped)
        arc_warn(warnings, "event_speed_capped",
                 "an event's velocity is a fall faster than max_fall_speed, and is held to %.12g",
                 motion->max_fall_speed);
}

static bool fly_in_level(struct arc_path *path, struct arc_scene *scene, struct arc_jump *jump,
                         struct arc_problem *problem) {
    struct arc_flight *flight = &jump->flight;
    path->scene = scene;
    return fly(path, &jump->motion, problem) && arc_ledge_explain(scene, flight, problem) &&
           arc_misses_find(scene, arc_state_place(arc_trajectory_highest(&flight->trajectory)),
                           jump->motion.rise.height, &jump->missed, problem);
}

static void report(const struct arc_jump_definition *definition, struct arc_axes axes,
                   struct arc_jump *jump) {
    const struct arc_motion *motion = &jump->motion;
    const struct arc_rise *rise = &motion->rise;
    jump->height = rise->height;
    jump->apex_time = rise->apex_time;
    jump->gravity = -axes.up * rise->gravity;
    jump->initial_velocity = axes.up * rise->initial_velocity;
    jump->horizontal_speed = motion->horizontal_speed;
    jump->fall_gravity = jump->gravity * motion->fall_multiplier;
    jump->fall_time =
        arc_fall_time(rise->height, fabs(jump->fall_gravity), motion->max_fall_speed, motion->hang);
    jump->cut_velocity = arc_jump_cut_velocity(definition, rise);
    jump->flight.trajectory.axes = axes;
    for (size_t i = 0; i < jump->events_done; i++)
        jump->event_states[i] = arc_axes_state(axes, jump->event_states[i]);
}

bool arc_jump_solve(const struct arc_jump_definition *definition, struct arc_jump *jump,
                    struct arc_budget *budget, struct arc_warnings *warnings,
                    struct arc_problem *problem) {
    struct arc_jump_definition local = *definition;
    struct arc_motion *motion = &jump->motion;
    struct arc_scene scene;
    bool has_distance = arc_or(local.distance, 0) != 0;
    if (!arc_space_check(&definition->space, arc_jump_fields, definition, problem) ||
        !arc_space_open(&definition->space, 0, budget, &scene, warnings, problem) ||
        !arc_jump_check_combinations(definition, problem) ||
        !localise(&local, scene.axes.up, jump, problem) ||
        !arc_jump_find_motion(&local, budget, motion, problem) ||
        (has_distance && !meet_distance(&local, budget, motion, problem)))
        return false;

    struct arc_path path = {
        .budget = budget, .flight = &jump->flight, .event_states = jump->event_states};
    if (!fly_freely(&path, motion, problem))
        return false;
    if (has_distance)
        jump->flight.trajectory.end.x = copysign(local.distance, motion->horizontal_speed);
    jump->distance = jump->flight.trajectory.end.x;
    jump->free_top = path.top;
    if (scene.world && !fly_in_level(&path, &scene, jump, problem))
        return false;

    jump->events_done = path.jumper.events_done;
    report(&local, scene.axes, jump);
    warn_of_unused_inputs(&path, warnings);
    return true;
}

void arc_jump_free(struct arc_jump *jump) {
    arc_flight_free(&jump->flight);
    free(jump->events);
    free(jump->event_states);
    free(jump->missed.items);
}

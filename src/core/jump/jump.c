/* Solves a jump in three stages: its rules, its path in empty space, and its path in the level. */
#include "core/jump/jump.h"

#include "core/collision/hazard.h"
#include "core/collision/ledge.h"
#include "core/jump/air_time.h"
#include "core/jump/definition.h"
#include "core/jump/path.h"

#include <stdlib.h>

/* The four quantities of a rise, in the order in which they take precedence. */
static const struct quantity {
    const char *name;
    size_t offset;
} quantities[] = {
    {"height", offsetof(struct arc_rise, height)},
    {"apex_time", offsetof(struct arc_rise, apex_time)},
    {"gravity", offsetof(struct arc_rise, gravity)},
    {"initial_velocity", offsetof(struct arc_rise, initial_velocity)},
};

static double get_quantity(const struct arc_rise *rise, size_t quantity) {
    return *(const double *)(const void *)((const char *)rise + quantities[quantity].offset);
}

/* Orders events by time. Events at the same time keep the order of the request. */
static int compare_events(const void *first, const void *second) {
    const struct arc_event *a = first;
    const struct arc_event *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

/* Converts a copy of the definition to a solver's coordinates, and sorts its events by time. The
 * sorted events, and an array for their states, are allocated in `jump`. */
static bool to_solver_coordinates(struct arc_jump_definition *definition, double up,
                                  struct arc_jump *jump, struct arc_problem *problem) {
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

bool arc_jump_find_rules(const struct arc_jump_definition *definition, struct arc_budget *budget,
                         struct arc_jump_rules *rules, struct arc_problem *problem) {
    size_t given[ARC_COUNT(quantities)];
    size_t count = 0;
    for (size_t i = 0; i < ARC_COUNT(quantities); i++)
        if (arc_given(get_quantity(&definition->rise, i)))
            given[count++] = i;

    if (count == 1 && arc_given(definition->distance / definition->horizontal_speed))
        return arc_air_time_solve(definition, quantities[given[0]].name, budget, rules, problem);
    if (count == 1 && definition->rise.initial_velocity == 0)
        return arc_fail(problem, ARC_MISSING, "gravity", "a launch of 0 needs gravity");
    if (count < 2)
        return arc_fail(problem, ARC_MISSING, quantities[count && given[0] == 0].name,
                        "a jump needs two of height, apex_time, gravity and initial_velocity "
                        "(horizontal_speed with distance counts as one); %s%s is given",
                        count ? "only " : "",
                        count ? quantities[given[0]].name : "none of the four");
    if (!arc_jump_derive(definition, definition->rise, rules, problem))
        return false;

    for (size_t i = 2; i < count; i++) {
        const char *name = quantities[given[i]].name;
        double requested = get_quantity(&definition->rise, given[i]);
        double solved = get_quantity(&rules->rise, given[i]);
        if (!arc_close(requested, solved, ARC_INPUT_TOLERANCE))
            return arc_fail_with_nearest(
                problem, solved, ARC_CONFLICT, name,
                "%s and %s give %s %.12g, not %.12g; give only two of them",
                quantities[given[0]].name, quantities[given[1]].name, name, solved, requested);
    }
    return true;
}

/* Traces the path from take-off, replacing the segments of any earlier run. */
static bool trace_path(struct arc_jump_path *path, const struct arc_jump_rules *rules,
                       struct arc_problem *problem) {
    arc_jumper_start(&path->jumper, rules);
    if (path->flight)
        path->flight->trajectory.count = 0;
    return arc_jump_path_run(path, problem);
}

/* Traces the path without a level. Fails if the jump never comes down on landing_height. */
static bool trace_without_level(struct arc_jump_path *path, struct arc_jump_rules *rules,
                                struct arc_problem *problem) {
    if (!trace_path(path, rules, problem))
        return false;
    /* The error below quotes a rounded height, which may be slightly too high when it is sent back.
     * Such a landing height is lowered to the apex. */
    if (!arc_given(path->duration) &&
        arc_close(path->top, rules->landing_height, ARC_QUOTED_TOLERANCE)) {
        rules->landing_height = path->top;
        if (!trace_path(path, rules, problem))
            return false;
    }
    return arc_given(path->duration) ||
           arc_fail_with_nearest(problem, path->top, ARC_INFEASIBLE, "landing_height",
                                 "landing_height %.12g is above the apex; the highest reachable "
                                 "landing_height is %.12g",
                                 rules->landing_height, path->top);
}

/* Sets the horizontal speed with which the jump covers `distance`. Fails if the jump has no air
 * time, or if the definition gives a horizontal_speed that disagrees. */
static bool solve_horizontal_speed(const struct arc_jump_definition *definition,
                                   struct arc_budget *budget, struct arc_jump_rules *rules,
                                   struct arc_problem *problem) {
    struct arc_jump_path path = {.budget = budget};
    if (!trace_without_level(&path, rules, problem))
        return false;
    if (path.duration == 0)
        return arc_fail_with_nearest(
            problem, 0, ARC_INFEASIBLE, "distance",
            "the jump lands as it starts, so the only distance it covers is 0");

    double covered = fabs(definition->horizontal_speed) * path.duration;
    if (arc_given(covered) && !arc_close(covered, fabs(definition->distance), ARC_INPUT_TOLERANCE))
        return arc_fail_with_nearest(
            problem, copysign(covered, definition->distance), ARC_CONFLICT, "distance",
            "the jump lasts %.12g, so horizontal_speed %.12g covers a distance of "
            "%.12g, not %.12g; give one of the two",
            path.duration, definition->horizontal_speed, covered, fabs(definition->distance));
    bool leftward = definition->distance < 0 || definition->horizontal_speed < 0;
    rules->horizontal_speed = copysign(definition->distance / path.duration, leftward ? -1 : 1);
    return true;
}

/* Warns of a release or events that come after the landing, and of an event whose velocity was
 * limited by max_fall_speed. */
static void warn_of_unused_inputs(const struct arc_jump_path *path, struct arc_warnings *warnings) {
    const struct arc_jump_rules *rules = path->jumper.rules;
    size_t done = path->jumper.events_done;
    if (done < rules->event_count)
        arc_warn(warnings, "event_after_landing",
                 "the jump ends at %.12g, so %zu of the events never happen; the first is event "
                 "%zu, at %.12g",
                 path->duration, rules->event_count - done, rules->events[done].index,
                 rules->events[done].time);
    if (!path->jumper.release_done && isfinite(rules->release.time))
        arc_warn(warnings, "release_after_landing",
                 "the jump ends at %.12g, so the release at %.12g never happens", path->duration,
                 rules->release.time);
    if (path->jumper.event_was_capped)
        arc_warn(warnings, "event_speed_capped",
                 "an event's velocity is a fall faster than max_fall_speed, and is held to %.12g",
                 rules->max_fall_speed);
}

/* Warns of a `release` that says how to cut the jump, although nothing lets go of the button. */
static void warn_of_unused_cut(const struct arc_jump_definition *definition,
                               struct arc_warnings *warnings) {
    if (arc_release_cuts(&definition->release) && !arc_jump_lets_go(definition))
        arc_warn(warnings, "release_unused",
                 "release has no time, so the button stays down and the jump is not cut");
}

/* Traces the path through the level, and then looks for the ledges and hazards along it. */
static bool trace_in_level(struct arc_jump_path *path, struct arc_scene *scene,
                           struct arc_jump *jump, struct arc_problem *problem) {
    struct arc_flight *flight = &jump->flight;
    path->scene = scene;
    return trace_path(path, &jump->rules, problem) && arc_ledges_measure(scene, flight, problem) &&
           arc_flight_find_hazard(scene, flight, problem) &&
           arc_missed_tops_find(scene,
                                arc_state_position(arc_trajectory_highest(&flight->trajectory)),
                                jump->rules.rise.height, &jump->missed, problem);
}

/* Fills in the jump's constants from its rules, and converts its results to the caller's
 * coordinates. */
static void store_results(const struct arc_jump_definition *definition, struct arc_axes axes,
                          struct arc_jump *jump) {
    const struct arc_jump_rules *rules = &jump->rules;
    const struct arc_rise *rise = &rules->rise;
    jump->height = rise->height;
    jump->apex_time = rise->apex_time;
    jump->gravity = -axes.up * rise->gravity;
    jump->initial_velocity = axes.up * rise->initial_velocity;
    jump->horizontal_speed = rules->horizontal_speed;
    jump->fall_gravity = jump->gravity * rules->fall_multiplier;
    jump->fall_time =
        arc_fall_time(rise->height, fabs(jump->fall_gravity), rules->max_fall_speed, rules->hang);
    jump->cut_velocity = arc_jump_cut_velocity(definition, rise);
    jump->flight.trajectory.axes = axes;
    for (size_t i = 0; i < jump->events_done; i++)
        jump->event_states[i] = arc_axes_state(axes, jump->event_states[i]);
}

bool arc_jump_solve(const struct arc_jump_definition *definition, struct arc_jump *jump,
                    struct arc_budget *budget, struct arc_warnings *warnings,
                    struct arc_problem *problem) {
    struct arc_jump_definition local = *definition;
    struct arc_jump_rules *rules = &jump->rules;
    struct arc_scene scene;
    bool has_distance = arc_or(local.distance, 0) != 0;
    if (!arc_space_check(&definition->space, arc_jump_fields, definition, problem) ||
        !arc_space_make_start_scene(&definition->space, 0, budget, &scene, warnings, problem) ||
        !arc_jump_check_combinations(definition, problem) ||
        !to_solver_coordinates(&local, scene.axes.up, jump, problem) ||
        !arc_jump_find_rules(&local, budget, rules, problem) ||
        (has_distance && !solve_horizontal_speed(&local, budget, rules, problem)))
        return false;

    struct arc_jump_path path = {
        .budget = budget, .flight = &jump->flight, .event_states = jump->event_states};
    if (!trace_without_level(&path, rules, problem))
        return false;
    if (has_distance)
        jump->flight.trajectory.end.x = copysign(local.distance, rules->horizontal_speed);
    jump->distance = jump->flight.trajectory.end.x;
    jump->unobstructed_peak = path.top;
    if (scene.world && !trace_in_level(&path, &scene, jump, problem))
        return false;

    jump->events_done = path.jumper.events_done;
    store_results(&local, scene.axes, jump);
    warn_of_unused_inputs(&path, warnings);
    warn_of_unused_cut(definition, warnings);
    return true;
}

void arc_jump_free(struct arc_jump *jump) {
    arc_flight_free(&jump->flight);
    free(jump->events);
    free(jump->event_states);
    free(jump->missed.items);
}

/* The numerical search for a jump with a given air time. Its variable, called the unknown, is
 * initial_velocity, or gravity if initial_velocity is the quantity that was given. */
#include "core/jump/air_time.h"

#include "core/jump/definition.h"
#include "core/jump/path.h"

/* The range of the unknown, and the ratios between neighbouring samples of a scan. A coarse scan
 * misses an air time that is reached and left again between two samples, so a fine scan backs it
 * up. */
#define MIN_UNKNOWN 0x1p-40
#define MAX_UNKNOWN 0x1p50
#define COARSE_RATIO 4.0
#define FINE_RATIO 1.02
/* After the coarse scan has found a solution, the fine scan looks for a smaller one, down to this
 * factor below it. */
#define FINE_RANGE 256

/* The relative tolerance on the air time. It is looser than ARC_ROUNDING because the air time
 * changes steeply when the landing is near the apex. */
#define AIR_TIME_TOLERANCE 1e-10

struct air_time_search {
    const struct arc_jump_definition *definition;
    struct arc_budget *budget;
    struct arc_problem *problem;
    struct arc_jump_rules *rules; /* the rules of the latest sample */
    double air_time;              /* the air time that is wanted */
    bool failed;                  /* A jump could not be run to its end, and `problem` says why. */
    size_t events_done;           /* how many events happened in the latest sample */
    /* Of the air times seen so far: the nearest to the wanted one, the shortest and the longest. */
    double nearest, shortest, longest;
};

/* The result of running the jump with one value of the unknown. */
struct air_time_sample {
    double unknown; /* initial_velocity, or gravity when that is the one given */
    double error;   /* its air time minus the wanted one; NaN if there is no such jump */
    /* 1 + the number of events that happen before the landing, or 0 if there is no such jump. The
     * air time is discontinuous where this changes. */
    size_t branch;
};

/* Returns the definition's rise with the unknown filled in. */
static struct arc_rise rise_with(const struct arc_jump_definition *definition, double unknown) {
    struct arc_rise rise = definition->rise;
    *(arc_given(rise.initial_velocity) ? &rise.gravity : &rise.initial_velocity) = unknown;
    return rise;
}

/* Runs the jump for one value of the unknown. Returns its air time minus the wanted one, or NaN if
 * there is no such jump. */
static double air_time_error(double unknown, void *context) {
    struct air_time_search *search = context;
    if (search->failed ||
        !arc_jump_derive(search->definition, rise_with(search->definition, unknown), search->rules,
                         NULL))
        return ARC_ABSENT;
    struct arc_jump_path path = {.budget = search->budget};
    arc_jumper_start(&path.jumper, search->rules);
    search->failed = !arc_jump_path_run(&path, search->problem);
    search->events_done = path.jumper.events_done;
    return path.duration - search->air_time;
}

/* Runs the jump for one value of the unknown, and records its air time for the error messages. */
static struct air_time_sample take_sample(struct air_time_search *search, double unknown) {
    struct air_time_sample result = {unknown, air_time_error(unknown, search), 0};
    if (arc_given(result.error))
        result.branch = 1 + search->events_done;
    double air_time = search->air_time + result.error;
    if (air_time > 0) {
        search->shortest = arc_min(search->shortest, air_time);
        search->longest = arc_max(search->longest, air_time);
        if (!(fabs(result.error) >= fabs(search->nearest - search->air_time)))
            search->nearest = air_time;
    }
    return result;
}

static bool is_solution(const struct air_time_search *search, struct air_time_sample sample) {
    return fabs(sample.error) <= AIR_TIME_TOLERANCE * search->air_time;
}

/* Returns the unknown that gives the wanted air time between two samples of the same branch, or NaN
 * if none is found. */
static double search_branch(struct air_time_search *search, struct air_time_sample low,
                            struct air_time_sample high) {
    if (low.error * high.error < 0) {
        struct air_time_sample root = take_sample(
            search, arc_root_between(air_time_error, search, low.unknown, high.unknown));
        if (is_solution(search, root))
            return root.unknown;
    }
    return is_solution(search, low)    ? low.unknown
           : is_solution(search, high) ? high.unknown
                                       : ARC_ABSENT;
}

/* Does the same for two samples of any branches. It finds each boundary between branches by
 * bisection, and searches the branches in order. */
static double search_between(struct air_time_search *search, struct air_time_sample low,
                             struct air_time_sample high) {
    while (low.branch != high.branch && !search->failed) {
        struct air_time_sample last = low;
        struct air_time_sample next = high;
        while (!arc_close(last.unknown, next.unknown, 0x1p-50)) {
            struct air_time_sample middle = take_sample(search, (last.unknown + next.unknown) / 2);
            *(middle.branch == low.branch ? &last : &next) = middle;
        }
        double found = search_branch(search, low, last);
        if (arc_given(found))
            return found;
        low = next;
    }
    return search_branch(search, low, high);
}

/* Handles three samples of which the middle one is nearest to the wanted air time. The air time has
 * an extremum there, and may cross the wanted value and come back between samples. This narrows in
 * on the extremum until it finds a crossing. Returns the solution, or NaN. */
static double search_extremum(struct air_time_search *search, struct air_time_sample low,
                              struct air_time_sample middle, struct air_time_sample high) {
    double sign = copysign(1, middle.error);
    double middle_error = sign * middle.error * (1 + AIR_TIME_TOLERANCE);
    if (!(middle_error < sign * low.error && middle_error < sign * high.error))
        return ARC_ABSENT;
    while (sign * middle.error > 0 && !arc_close(low.unknown, high.unknown, AIR_TIME_TOLERANCE)) {
        bool splits_upper = high.unknown - middle.unknown > middle.unknown - low.unknown;
        struct air_time_sample next =
            take_sample(search, (middle.unknown + (splits_upper ? high : low).unknown) / 2);
        if (sign * next.error < sign * middle.error) {
            *(splits_upper ? &low : &high) = middle;
            middle = next;
        } else {
            *(splits_upper ? &high : &low) = next;
        }
    }
    return search_between(search, low, middle);
}

/* Samples the unknown from `min` to `max`, multiplying it by `ratio` at each step. Returns the
 * first solution, or NaN. */
static double scan(struct air_time_search *search, double min, double max, double ratio) {
    double found = ARC_ABSENT;
    struct air_time_sample low = take_sample(search, min);
    for (struct air_time_sample previous = low; low.unknown < max && !arc_given(found);) {
        struct air_time_sample high = take_sample(search, low.unknown * ratio);
        found = search_extremum(search, previous, low, high);
        if (!arc_given(found))
            found = search_between(search, low, high);
        previous = low;
        low = high;
    }
    return found;
}

/* Returns whether the air time is sure to only grow, or only shrink, as the unknown grows. */
static bool is_monotonic(const struct arc_jump_definition *definition) {
    return !definition->event_count && !arc_given(definition->release.time) &&
           !arc_given(definition->fall_time) && !arc_given(definition->apex_hang.speed) &&
           !arc_given(definition->max_fall_speed);
}

/* Fails because the given quantity has the wanted air time whatever the unknown is. */
static bool refuse_undetermined(const char *given, const struct arc_jump_definition *definition,
                                struct arc_problem *problem) {
    return arc_fail(problem, ARC_MISSING,
                    arc_given(definition->rise.height) ? "apex_time" : "height",
                    "%s already gives this air time, so horizontal_speed with distance adds "
                    "nothing; give one more of height, apex_time, gravity and initial_velocity",
                    given);
}

/* Fails with the reason why the search found no solution. */
static bool refuse_unsolved(struct air_time_search *search, const char *given) {
    const struct arc_jump_definition *definition = search->definition;
    struct arc_problem *problem = search->problem;
    if (!arc_given(search->nearest)) {
        /* No sample gave a jump. Deriving one from a plausible value may report the reason. */
        struct arc_rise rise = definition->rise;
        double plausible =
            arc_or(rise.height, arc_or(definition->min_height, 1)) / search->air_time;
        if (!arc_jump_derive(definition, rise_with(definition, plausible), search->rules, problem))
            return false;
        return arc_fail(problem, ARC_INFEASIBLE, "landing_height",
                        "no jump with this %s comes down on landing_height %.12g", given,
                        search->rules->landing_height);
    }

    bool is_fixed = arc_close(search->shortest, search->longest, ARC_INPUT_TOLERANCE);
    if (is_fixed && arc_close(search->nearest, search->air_time, ARC_INPUT_TOLERANCE))
        return refuse_undetermined(given, definition, problem);
    double nearest = copysign(search->nearest * definition->horizontal_speed, definition->distance);
    if (is_fixed && arc_given(definition->rise.apex_time))
        return arc_fail(problem, ARC_MISSING, "height",
                        "%s already fixes the air time at %.12g, in which horizontal_speed covers "
                        "%.12g; leave out "
                        "distance or horizontal_speed, and give one more of height, apex_time, "
                        "gravity and initial_velocity",
                        given, search->nearest, nearest);
    return arc_fail_with_nearest(
        problem, nearest, is_fixed ? ARC_CONFLICT : ARC_INFEASIBLE, "distance",
        "horizontal_speed and distance ask for an air time of %.12g, but the "
        "nearest that a jump with this %s has is %.12g, a distance of %.12g",
        search->air_time, given, search->nearest, nearest);
}

bool arc_air_time_solve(const struct arc_jump_definition *definition, const char *given,
                        struct arc_budget *budget, struct arc_jump_rules *rules,
                        struct arc_problem *problem) {
    struct air_time_search search = {definition,
                                     budget,
                                     problem,
                                     rules,
                                     .air_time =
                                         fabs(definition->distance / definition->horizontal_speed),
                                     .nearest = ARC_ABSENT,
                                     .shortest = INFINITY};
    double found = scan(&search, MIN_UNKNOWN, MAX_UNKNOWN, COARSE_RATIO);
    if (!arc_given(found))
        found = scan(&search, MIN_UNKNOWN, MAX_UNKNOWN, FINE_RATIO);
    else if (!is_monotonic(definition))
        found = fmin(scan(&search, found / FINE_RANGE, found, FINE_RATIO), found);
    if (search.failed)
        return false;
    if (!arc_given(found))
        return refuse_unsolved(&search, given);

    /* If apex_time is given and a faster launch has the same air time, then the air time does not
     * determine the height. */
    if (arc_given(definition->rise.apex_time) &&
        is_solution(&search, take_sample(&search, found * FINE_RATIO)))
        return refuse_undetermined(given, definition, problem);
    return arc_jump_derive(definition, rise_with(definition, found), rules, problem);
}

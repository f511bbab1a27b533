/* Spreads the spots of a burst, and keeps those that a throw can get to. */
#include "core/throw/scatter.h"

#include "core/base/array.h"

#include <string.h>

#define SCATTER(member, type) ARC_FIELD(struct arc_scatter_definition, member, type)

const struct arc_field arc_scatter_fields[] = {
    {SCATTER(count, ARC_INTEGER), .required = true, .sign = ARC_POSITIVE, .maximum = ARC_MAX_BURST,
     .maximum_is_limit = true, .about = "The number of throws, which may be up to 1,000."},
    {SCATTER(min_distance, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "The least horizontal distance from `origin` to a spot."},
    {SCATTER(max_distance, ARC_NUMBER), .required = true, .sign = ARC_POSITIVE,
     .about = "The greatest horizontal distance from `origin` to a spot."},
    {SCATTER(seed, ARC_INTEGER), ARC_DEFAULT(0),
     .about = "A whole number that picks one of many bursts. The same seed gives the same burst."},
    {0},
};

/* The golden ratio's fractional part. Its multiples fill the range from 0 to 1 more evenly than
 * those of any other number. */
#define GOLDEN_FRACTION 0.6180339887498949
#define FULL_TURN (360 * ARC_DEGREE)

/* The densest pattern has this many spots for each throw, and for a small burst at least the fixed
 * number. The limits are lower from the side, where each spot takes a search over the floors. */
enum {
    SPOTS_PER_THROW = 32,
    MIN_DENSEST_ON_GROUND = 2048,
    SPOTS_PER_THROW_FROM_SIDE = 8,
    MIN_DENSEST_FROM_SIDE = 128,
};

/* The solver steps that each spot is charged, and each segment of its throw. They also pay for the
 * memory that the reply keeps. */
enum { SPOT_STEPS = 50, SEGMENT_STEPS = 50 };

struct burst_search {
    const struct arc_bounce_definition *definition;
    const struct arc_scatter_definition *scatter;
    struct arc_throw_space space;
    struct arc_burst *burst;
    struct arc_problem *problem;
    double turn, shift; /* Two numbers from 0 to 1 that follow from the seed. */
    /* True if a throw was refused for its tuning, and not for where it ends. That refusal is then
     * in `tuning_problem`. */
    bool has_tuning_problem;
    struct arc_problem tuning_problem;
};

/* Sets the search's two numbers from the seed. Consecutive seeds turn the pattern by very different
 * angles. The factors are irrational fractions of 2^64, so the results are exact on any machine. */
static void apply_seed(struct burst_search *search) {
    uint64_t seed = (uint64_t)(int64_t)search->scatter->seed;
    search->turn = (double)(seed * UINT64_C(0xC13FA9A902A6328F) >> 11) * 0x1p-53;
    search->shift =
        (double)((seed * UINT64_C(0x91E10DA5C79E7B1D) + (UINT64_C(1) << 63)) >> 11) * 0x1p-53;
}

/* Returns where spot `index` of `count` is in their order, from 0 to 1. */
static double even_fraction(const struct burst_search *search, size_t index, size_t count) {
    return ((double)index + 0.25 + search->shift / 2) / (double)count;
}

/* Returns the x of a spot in a side view. The spots are equally far apart, on both sides. */
static double spot_from_side(const struct burst_search *search, size_t index, size_t count) {
    const struct arc_scatter_definition *scatter = search->scatter;
    double from_middle = 2 * even_fraction(search, index, count) - 1;
    /* A lone spot would otherwise always be in the nearer half of the range. */
    if (count == 1)
        from_middle = 2 * fmod(search->shift + 0.25, 1) - 1;
    return copysign(scatter->min_distance +
                        fabs(from_middle) * (scatter->max_distance - scatter->min_distance),
                    from_middle);
}

/* Returns the (x, z) of a spot on the ground. The spots are a Fibonacci lattice, in which each has
 * the same area to itself. In a wide ring they follow a sunflower's spiral. In a ring that is too
 * narrow for that, they are at equal angles. */
static struct arc_vec2 spot_on_ground(const struct burst_search *search, size_t index,
                                      size_t count) {
    double inner = search->scatter->min_distance;
    double outer = search->scatter->max_distance;
    bool is_narrow = (outer - inner) * (double)count < FULL_TURN / 2 * (outer + inner);
    double even = even_fraction(search, index, count);
    double golden = fmod((double)index * GOLDEN_FRACTION + search->shift, 1);
    double area_fraction = is_narrow && inner > 0 ? golden : even;
    double angle = FULL_TURN * (search->turn + (is_narrow ? even : golden));
    double radius = sqrt(inner * inner + area_fraction * (outer - inner) * (outer + inner));
    return (struct arc_vec2){radius * cos(angle), radius * sin(angle)};
}

/* Returns whether a spot on the ground is within the level's bounds, if it has any. */
static bool is_on_map(const struct burst_search *search, struct arc_vec2 spot) {
    const struct arc_world *world = search->space.scene.world;
    if (!world || !arc_given(world->definition.bounds.x))
        return true;
    struct arc_vec2 point = arc_axes_point(arc_axes3_ground(search->space.axes), spot);
    return arc_aabb_intersects(arc_rectangle_aabb(world->definition.bounds),
                               (struct arc_aabb){point, point});
}

/* Returns whether a refused throw only means that its spot cannot be got to. Remembers a refusal
 * that may be the reason why no spot can. */
static bool forgive_refusal(struct burst_search *search) {
    static const char *const fields_of_place[] = {"distance", "landing_height", "ground"};
    if (search->problem->code != ARC_INFEASIBLE || !search->space.scene.world)
        return false;
    bool is_place = false;
    for (size_t i = 0; i < ARC_COUNT(fields_of_place); i++)
        is_place |= strcmp(search->problem->field, fields_of_place[i]) == 0;
    if (!is_place) {
        search->has_tuning_problem = true;
        search->tuning_problem = *search->problem;
    }
    return true;
}

static bool spend_steps(const struct burst_search *search, size_t steps) {
    return arc_budget_spend_steps(search->space.scene.budget, steps, search->problem) ||
           (search->problem->code == ARC_LIMIT &&
            arc_fail(search->problem, ARC_LIMIT, "scatter.count",
                     "the burst takes more than the limit of %d solver steps; lower scatter.count "
                     "or bounce_count, or send a smaller batch",
                     ARC_MAX_SOLVER_STEPS));
}

/* Solves the throw to a spot, and adds it to the burst if it arrives safely. Returns false if the
 * whole request has to be refused. */
static bool try_spot(struct burst_search *search, struct arc_vec2 spot) {
    struct arc_burst *burst = search->burst;
    struct arc_burst_throw *throws =
        arc_array_grow(burst->throws, burst->count, &burst->capacity, sizeof *throws);
    if (!throws)
        return arc_fail_memory(search->problem);
    burst->throws = throws;

    struct arc_bounce bounce = {0};
    struct arc_warnings warnings;
    warnings.count = 0;
    struct arc_vec3 target = {spot.x, search->definition->landing_height, spot.y};
    bool is_solved = arc_bounce_solve_to(search->definition, &search->space, target, &bounce,
                                         &warnings, search->problem);
    const struct arc_flight *flight = &bounce.flight;
    size_t steps = SPOT_STEPS + SEGMENT_STEPS * flight->trajectory.count;
    if (is_solved && flight->outcome != ARC_BLOCKED && !flight->hazard.is_hit &&
        !bounce.bounces_on_air) {
        struct arc_burst_throw *added = &throws[burst->count++];
        target.y = flight->trajectory.end.y - bounce.miss_height;
        added->bounce = bounce;
        added->target = arc_axes3_point(search->space.axes, target);
        added->warning.code = NULL;
        if (warnings.count)
            added->warning = warnings.items[0];
    } else {
        arc_bounce_free(&bounce);
    }
    return (is_solved || forgive_refusal(search)) && spend_steps(search, steps);
}

static void clear_burst(struct arc_burst *burst) {
    for (size_t i = 0; i < burst->count; i++)
        arc_bounce_free(&burst->throws[i].bounce);
    burst->count = 0;
}

/* Replaces the burst with the throws to those of a pattern's spots that can be got to. */
static bool try_pattern(struct burst_search *search, size_t spot_count) {
    clear_burst(search->burst);
    bool has_depth = arc_throw_space_has_depth(&search->space);
    for (size_t i = 0; i < spot_count; i++) {
        struct arc_vec2 spot = has_depth
                                   ? spot_on_ground(search, i, spot_count)
                                   : (struct arc_vec2){spot_from_side(search, i, spot_count), 0};
        if ((!has_depth || is_on_map(search, spot)) && !try_spot(search, spot))
            return false;
    }
    return true;
}

/* Returns the number of spots in the densest pattern that is tried. */
static size_t densest_pattern(const struct burst_search *search) {
    const struct arc_scatter_definition *scatter = search->scatter;
    if (arc_throw_space_has_depth(&search->space))
        return (size_t)arc_max(SPOTS_PER_THROW * scatter->count, MIN_DENSEST_ON_GROUND);
    /* A narrow range holds only so many spots that can be told apart. */
    double per_side = 1 + floor((1 - scatter->min_distance / scatter->max_distance) / ARC_MARGIN);
    return (size_t)arc_min(
        2 * per_side, arc_max(SPOTS_PER_THROW_FROM_SIDE * scatter->count, MIN_DENSEST_FROM_SIDE));
}

/* Drops evenly spaced throws from the burst until `count` are left. */
static void thin_out(struct arc_burst *burst, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < burst->count; i++) {
        if (kept < count && i == (2 * kept + 1) * burst->count / (2 * count))
            burst->throws[kept++] = burst->throws[i];
        else
            arc_bounce_free(&burst->throws[i].bounce);
    }
    burst->count = kept;
}

static bool fail_no_room(const struct burst_search *search, size_t spot_count) {
    const struct arc_scatter_definition *scatter = search->scatter;
    if (!search->burst->count && search->has_tuning_problem) {
        *search->problem = search->tuning_problem;
        return false;
    }
    const char *reason = !search->space.scene.world ? "no more can be told apart"
                         : search->space.scene.is_top_down
                             ? "the rest are in or behind a wall, in a hazard or off the map"
                             : "the rest have no floor, are behind a wall or are in a hazard";
    return arc_fail(search->problem, ARC_INFEASIBLE, "scatter",
                    "scatter has no room for %.0f throws: of %zu spots at distances from %.12g to "
                    "%.12g, %zu can be got to, and %s; lower count, change the distances or move "
                    "origin",
                    scatter->count, spot_count, scatter->min_distance, scatter->max_distance,
                    search->burst->count, reason);
}

static bool find_throws(struct burst_search *search) {
    size_t wanted = (size_t)search->scatter->count;
    size_t densest = densest_pattern(search);
    for (size_t spot_count = wanted;;) {
        spot_count = spot_count < densest ? spot_count : densest;
        if (!try_pattern(search, spot_count))
            return false;
        size_t found = search->burst->count;
        if (found >= wanted)
            break;
        if (spot_count == densest)
            return fail_no_room(search, spot_count);
        /* The next pattern is a little denser than the share of good spots so far calls for, so
         * that it seldom falls short again. */
        double growth = arc_min(1.1 * (double)wanted / (double)found, 4);
        spot_count = (size_t)ceil((double)spot_count * growth);
    }
    thin_out(search->burst, wanted);
    return true;
}

static bool check_definitions(const struct arc_bounce_definition *definition,
                              const struct arc_scatter_definition *scatter,
                              struct arc_problem *problem) {
    const struct arc_ground_motion_definition *motion = &definition->motion;
    if (!arc_fields_check(arc_scatter_fields, scatter, &(struct arc_field_path){NULL, "scatter", 0},
                          problem))
        return false;
    const char *rival = arc_given(motion->distance) ? "distance" : "target";
    if (arc_given(motion->distance) || arc_given(definition->target.x))
        return arc_fail(problem, ARC_CONFLICT, rival,
                        "scatter and %s each say where the throw ends; give one of them", rival);
    if (arc_given(motion->duration) && arc_given(motion->horizontal_speed))
        return arc_fail(problem, ARC_CONFLICT, "horizontal_speed",
                        "duration and horizontal_speed together fix the distance, which scatter "
                        "chooses; give one of them");
    if (!arc_given(motion->duration) && !arc_given(motion->horizontal_speed))
        return arc_fail(problem, ARC_MISSING, "duration",
                        "scatter needs duration or horizontal_speed");
    return scatter->min_distance <= scatter->max_distance ||
           arc_fail(problem, ARC_CONFLICT, "scatter.min_distance",
                    "scatter.min_distance %.12g is above scatter.max_distance %.12g",
                    scatter->min_distance, scatter->max_distance);
}

/* If a throw was refused for its distance, which the request does not have, blames `scatter`
 * instead. Always returns false. */
static bool blame_scatter(struct arc_problem *problem) {
    struct arc_problem first = *problem;
    return strcmp(first.field, "distance") == 0 &&
           arc_fail(problem, first.code, "scatter.max_distance",
                    "a spot within scatter.max_distance is too far: %s", first.detail);
}

bool arc_scatter_solve(const struct arc_bounce_definition *definition,
                       const struct arc_scatter_definition *scatter, struct arc_burst *burst,
                       struct arc_budget *budget, struct arc_warnings *warnings,
                       struct arc_problem *problem) {
    struct burst_search search = {definition, scatter, .burst = burst, .problem = problem};
    if (!check_definitions(definition, scatter, problem) ||
        !arc_bounce_make_space(definition, budget, &search.space, warnings, problem) ||
        !arc_bounce_check_tuning(definition, problem))
        return false;
    apply_seed(&search);
    return find_throws(&search) || blame_scatter(problem);
}

void arc_burst_free(struct arc_burst *burst) {
    clear_burst(burst);
    free(burst->throws);
    *burst = (struct arc_burst){0};
}

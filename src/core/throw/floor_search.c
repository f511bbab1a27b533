/* Searches bounce counts and launches for a throw that follows the floors. For each count it tries
 * the flat throw first, and then scans the launches from the slowest up. */
#include "core/throw/floor_search.h"

#include "core/collision/mover.h"
#include "core/collision/placement.h"
#include "core/throw/bounce_chain.h"
#include "core/throw/bounce_plan.h"

#include <stdio.h>
#include <stdlib.h>

/* A launch that ends this near a floor, relative to the size of the throw, counts as ending on it.
 * The tolerance is needed because each bounce magnifies the launch's rounding error. The last arc
 * is adjusted to make up the difference. */
#define ARRIVAL_TOLERANCE 1e-9

/* The shortest last arc that counts as a rebound, as a fraction of its time to the apex. */
#define MIN_LAST_ARC_FRACTION 1e-4

/* Which vertical launch velocities a search accepts. A horizontal launch counts as upward. */
enum launch_direction { UPWARD, DOWNWARD, UP_OR_DOWN };

struct floor_search {
    struct arc_bounce_plan *plan;
    struct arc_scene *scene;
    double wanted_floor; /* The height that the throw must end at, or NaN for any floor. */
    enum launch_direction direction;
    double ratios[ARC_MAX_BOUNCES];
    struct arc_launch_scan scan;
    bool is_found;
    /* Where the blocked launch that got furthest was stopped, and by which solid. They are for the
     * error message. */
    struct arc_state furthest;
    size_t obstruction;
};

size_t arc_first_bounce_without_floor(const struct arc_bounce_plan *plan, struct arc_scene *scene) {
    const struct arc_bounce_list *rebounds = plan->rebounds;
    for (size_t i = 0; i < rebounds->count; i++)
        if (!arc_floor_is_under(
                scene, (struct arc_vec2){rebounds->items[i].place.x, rebounds->items[i].place.y}))
            return i;
    struct arc_vec2 end = arc_state_position(plan->flight->trajectory.end);
    bool arrives = plan->flight->outcome == ARC_CLEAR && end.y == plan->landing_height;
    return arrives && !arc_floor_is_under(scene, end) ? rebounds->count : SIZE_MAX;
}

/* Runs the built plan through the level, and sets `is_found` if it is a solution. */
static bool test_plan(struct floor_search *search) {
    struct arc_bounce_plan *plan = search->plan;
    if (!arc_mover_follow(search->scene, plan->flight, plan->problem))
        return false;
    search->is_found = plan->flight->outcome == ARC_CLEAR &&
                       arc_first_bounce_without_floor(plan, search->scene) == SIZE_MAX;
    return arc_scene_check_budget(search->scene, plan->problem);
}

/* Tries the throw on flat ground at the height `ground`. Like the other try_ functions, it sets
 * `is_found`, and returns false only if the budget or memory runs out. */
static bool try_flat_ground(struct floor_search *search, double ground) {
    struct arc_bounce_plan *plan = search->plan;
    size_t warnings = plan->warnings->count;
    arc_bounce_plan_clear(plan);
    plan->landing_height = ground;
    if (arc_bounce_plan_build_flat(plan) ? !test_plan(search) : plan->problem->code == ARC_BUSY)
        return false;
    search->is_found &= search->direction != UPWARD || plan->launch_vy >= 0;
    if (!search->is_found)
        plan->warnings->count = warnings;
    return true;
}

/* Builds the plan from a chain, and adjusts the last arc so that it ends exactly on `floor`. */
static bool build_from_chain(struct arc_bounce_plan *plan, const struct arc_bounce_chain *chain,
                             double floor) {
    arc_bounce_plan_clear(plan);
    plan->gravity = chain->gravity;
    plan->landing_height = floor;
    struct arc_state end = {0};
    for (size_t i = 0; i < chain->count; i++) {
        struct arc_segment arc = chain->arcs[i];
        if (i + 1 == chain->count) {
            arc.duration = plan->motion.duration - arc.start.t;
            if (arc.duration > 0)
                arc.start.vy += (floor - arc_segment_at(&arc, arc.duration).y) / arc.duration;
        }
        if (i == 0)
            plan->launch_vy = arc.start.vy;
        if (!(i ? arc_bounce_plan_add_rebound(plan, arc.start.t, arc.start.y, fabs(end.vy),
                                              arc.start.vy, arc.duration)
                : arc_bounce_plan_add_launch(plan, arc.duration)))
            return false;
        end = arc_segment_at(&arc, arc.duration);
    }
    plan->flight->trajectory.end = arc_ground_motion_at(&plan->motion, INFINITY, floor, end.vy);
    return true;
}

/* Returns the height of the floor that the scan's current launch lands on when the time is up, or
 * NaN if there is none. */
static double arrival_floor(const struct floor_search *search) {
    const struct arc_bounce_plan *plan = search->plan;
    const struct arc_bounce_chain *chain = &search->scan.chain;
    const struct arc_segment *last = &chain->arcs[chain->count - 1];
    double duration = plan->motion.duration;
    if (chain->count <= plan->count || arc_segment_end_time(last) < duration * (1 - ARC_MARGIN) ||
        last->duration == 0)
        return ARC_ABSENT;
    /* The last arc must be a real bounce. One that only skims an upward slope, and hits it again
     * almost at once, is not accepted as the end of the throw. */
    if (last->duration * chain->gravity < MIN_LAST_ARC_FRACTION * last->start.vy)
        return ARC_ABSENT;
    struct arc_state end = arc_segment_at(last, duration - last->start.t);
    /* The search distance is also limited by the size of the last arc. Otherwise the rounding error
     * of the time could be mistaken for a tiny arc. */
    double tolerance = ARRIVAL_TOLERANCE * (duration * fabs(end.vy) + ARC_MARGIN * fabs(end.y));
    struct arc_floor floor =
        arc_floor_near(search->scene, (struct arc_vec2){plan->motion.distance, end.y},
                       arc_min(tolerance, ARC_MARGIN * 1e3 * last->duration * fabs(end.vy)));
    bool is_wanted = !(fabs(floor.y - search->wanted_floor) > tolerance);
    return is_wanted && arc_dot(floor.normal, (struct arc_vec2){end.vx, end.vy}) < 0 ? floor.y
                                                                                     : ARC_ABSENT;
}

static void record_obstruction(struct floor_search *search) {
    const struct arc_launch_scan *scan = &search->scan;
    const struct arc_segment *last = &scan->chain.arcs[scan->chain.count - 1];
    if (scan->sequence.ending != ARC_CHAIN_BLOCKED ||
        arc_segment_end_time(last) <= search->furthest.t)
        return;
    search->furthest = arc_segment_at(last, last->duration);
    search->obstruction = scan->sequence.faces[scan->sequence.count - 1].solid;
}

/* Scans the launch parameters from `first` to `last`. It stops at the first solution, and leaves
 * that built in the plan. */
static bool scan_launches(struct floor_search *search, double first, double last) {
    struct arc_launch_scan *scan = &search->scan;
    search->is_found = false;
    if (!arc_launch_scan_start(scan, first, last))
        return false;
    while (!scan->has_ended) {
        double floor = arrival_floor(search);
        if (arc_given(floor) &&
            !(build_from_chain(search->plan, &scan->chain, floor) && test_plan(search)))
            return false;
        if (search->is_found)
            return true;
        record_obstruction(search);
        if (!arc_launch_scan_advance(scan))
            return false;
    }
    return true;
}

/* Scans every launch that could work, in the search's direction. With UP_OR_DOWN it finds the
 * slower of the upward and the downward solutions. */
static bool try_launches(struct floor_search *search) {
    const struct arc_bounce_plan *plan = search->plan;
    struct arc_aabb extent = arc_axes_local_aabb(search->scene->axes, search->scene->world->extent);
    double duration = plan->motion.duration;
    arc_profile_ratios(plan->profile, plan->restitution, search->ratios, plan->count);

    /* Under a gravity that is stronger than `last` gives, even arcs that fall from the peak to the
     * bottom of the level are too short. */
    if (arc_given(plan->peak_height)) {
        double depth = arc_max(plan->peak_height - extent.min.y, 0);
        double last = 2 * (double)(plan->count + 1) * sqrt(2 * depth) / duration;
        return depth == 0 || scan_launches(search, ARC_MARGIN * last, last);
    }

    /* With a launch faster than these, the first arc or the first rebound is still above the whole
     * level when the time is up. */
    double level_launch = plan->gravity * duration / 2;
    double upward = arc_max(extent.max.y - plan->start_height, 0) / duration + 2 * level_launch;
    double downward =
        ((arc_max(extent.max.y, plan->start_height) - extent.min.y) / duration + level_launch) * 2 /
        (plan->count ? search->ratios[0] : 1);
    if (search->direction != UP_OR_DOWN)
        return scan_launches(search, 0, search->direction == UPWARD ? upward : -downward);
    if (!scan_launches(search, 0, upward))
        return false;
    double found = search->is_found ? search->scan.parameter : ARC_ABSENT;
    if (found == 0)
        return true;
    return scan_launches(search, 0, -arc_or(found * (1 - ARC_MARGIN), downward)) &&
           (search->is_found || !arc_given(found) ||
            scan_launches(search, found * (1 - ARC_MARGIN), upward));
}

/* Tries the flat throw and then every other launch, unless a throw has been found already. */
static bool try_count(struct floor_search *search, size_t count) {
    if (search->is_found)
        return true;
    search->plan->count = count;
    return try_flat_ground(search, arc_or(search->wanted_floor, 0)) &&
           (search->is_found || try_launches(search));
}

/* Tries the bounce counts that the options allow, starting with those nearest to the default. */
static bool try_counts(struct floor_search *search, struct arc_floor_search_options options,
                       size_t default_count, double nearest_floor) {
    enum { MAX_COUNT_CHANGE = 2 };
    size_t fewest = default_count; /* The lowest count that has been tried. */
    if (!try_count(search, default_count))
        return false;
    for (size_t change = 1; change <= MAX_COUNT_CHANGE && !options.has_fixed_count; change++)
        if ((fewest > 1 && !try_count(search, --fewest)) ||
            (default_count + change <= options.max_count &&
             !try_count(search, default_count + change)))
            return false;

    /* A drop that is too deep for the duration works only with scaled-down rebounds, which only the
     * flat throw has. */
    if (!search->is_found) {
        search->plan->count = default_count;
        if (!try_flat_ground(search, nearest_floor))
            return false;
    }
    while (fewest > 0 && !options.has_fixed_count)
        if (!try_count(search, --fewest))
            return false;
    return true;
}

/* Loot that is hurled at the floor looks wrong, so when the bounce count is free, any count with an
 * upward launch comes before any with a downward one. With `peak_height` all are upward. */
static bool find_throw(struct floor_search *search, struct arc_floor_search_options options,
                       double nearest_floor) {
    size_t default_count = search->plan->count;
    search->direction = options.has_fixed_count ? UP_OR_DOWN : UPWARD;
    if (!try_counts(search, options, default_count, nearest_floor))
        return false;
    if (search->is_found || options.has_fixed_count || arc_given(search->plan->peak_height))
        return true;
    search->direction = DOWNWARD;
    return try_counts(search, options, default_count, nearest_floor);
}

static bool fail_no_floor(const struct arc_bounce_plan *plan, struct arc_scene *scene,
                          double nearest) {
    struct arc_vec2 target = {plan->motion.distance, plan->landing_height};
    struct arc_vec2 world_target = arc_axes_point(scene->axes, target);
    if (!arc_given(nearest))
        return arc_fail(plan->problem, ARC_INFEASIBLE, "distance",
                        "there is no floor at the target: nowhere at x %.12g can the body stand",
                        world_target.x + 0.0);
    struct arc_free_directions free_directions;
    if (!arc_body_fits(scene, target, &free_directions))
        return arc_fail_with_nearest(
            plan->problem, nearest, ARC_INFEASIBLE, "landing_height",
            "the target (%.12g, %.12g) is inside solid %zu; the nearest floor "
            "there is at landing_height %.12g",
            world_target.x + 0.0, world_target.y + 0.0, arc_solid_overlapping_body(scene, target),
            nearest + 0.0);
    return arc_fail_with_nearest(
        plan->problem, nearest, ARC_INFEASIBLE, "landing_height",
        "there is no floor at the target (%.12g, %.12g); the nearest there is at "
        "landing_height %.12g",
        world_target.x + 0.0, world_target.y + 0.0, nearest + 0.0);
}

static bool fail_no_launch(const struct floor_search *search,
                           struct arc_floor_search_options options) {
    const struct arc_bounce_plan *plan = search->plan;
    char counts[48];
    snprintf(counts, sizeof counts, "%s%zu bounce%s", options.has_fixed_count ? "" : "0 to ",
             options.max_count, options.has_fixed_count && options.max_count == 1 ? "" : "s");
    if (search->obstruction == ARC_NO_SOLID)
        return arc_fail(plan->problem, ARC_INFEASIBLE, "ground",
                        "no launch ends on the target's floor in %.12g with %s: the floors on the "
                        "way are not where it would come down; change duration or bounce_count",
                        plan->motion.duration, counts);
    struct arc_vec2 at = arc_axes_point(search->scene->axes, arc_state_position(search->furthest));
    return arc_fail(plan->problem, ARC_INFEASIBLE, "ground",
                    "no launch ends on the target's floor in %.12g with %s: solid %zu is in the "
                    "way, at (%.6g, %.6g); change duration or bounce_count",
                    plan->motion.duration, counts, search->obstruction, at.x + 0.0, at.y + 0.0);
}

bool arc_floor_search(struct arc_bounce_plan *plan, struct arc_scene *scene,
                      struct arc_floor_search_options options) {
    struct arc_vec2 target = {plan->motion.distance, plan->landing_height};
    double floor = arc_floor_near(scene, target, INFINITY).y;
    if (!arc_scene_check_budget(scene, plan->problem))
        return false;
    double tolerance = ARC_INPUT_TOLERANCE * (fabs(target.x) + fabs(target.y)) +
                       arc_scene_tolerance(scene, (struct arc_aabb){target, target});
    if (!arc_given(floor) || (options.has_fixed_floor && fabs(floor - target.y) > tolerance))
        return fail_no_floor(plan, scene, floor);

    size_t capacity = options.max_count + 1;
    struct arc_segment *arcs = malloc(2 * capacity * sizeof *arcs);
    struct arc_face *faces = malloc(capacity * sizeof *faces);
    struct floor_search search = {plan, scene, options.has_fixed_floor ? floor : ARC_ABSENT,
                                  .obstruction = ARC_NO_SOLID};
    search.scan = (struct arc_launch_scan){{plan, search.ratios, scene},
                                           {.faces = faces},
                                           {.arcs = arcs},
                                           .candidate.arcs = arcs ? arcs + capacity : NULL};
    bool is_done =
        arcs && faces ? find_throw(&search, options, floor) : arc_fail_memory(plan->problem);
    free(arcs);
    free(faces);
    if (!is_done && !options.has_fixed_count && !scene->budget->collision_tests)
        return arc_fail(plan->problem, ARC_LIMIT, "bounce_count",
                        "trying 0 to %zu bounces takes more than the limit of %d collision tests; "
                        "give bounce_count, or send only the solids near the throw",
                        options.max_count, ARC_MAX_COLLISION_TESTS);
    return is_done && (search.is_found || fail_no_launch(&search, options));
}

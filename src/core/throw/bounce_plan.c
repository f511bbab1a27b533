/* Solves the ground motion and the rebound profile of a planned throw, and builds its arcs on flat
 * ground. */
#include "core/throw/bounce_plan.h"

#include "core/base/limits.h"
#include "core/base/numeric.h"
#include "core/base/problem.h"

#include <math.h>

/* Ground motion. Until arc_ground_motion_solve applies the sign, the speed and the distance are
 * magnitudes, and the acceleration acts along them. */

static bool find_duration(struct arc_ground_motion *motion, struct arc_problem *problem) {
    double speed = motion->speed;
    if (motion->distance == 0)
        return arc_fail(problem, ARC_INVALID, "distance",
                        "a distance of 0 takes no time; to bounce on the spot, give duration in "
                        "place of horizontal_speed");
    double end_squared = speed * speed + 2 * motion->acceleration * motion->distance;
    if (fabs(end_squared) <= ARC_QUOTED_TOLERANCE * speed * speed)
        end_squared = 0;
    if (end_squared < 0 || (speed == 0 && end_squared == 0)) {
        double stop = speed == 0 ? 0 : speed * speed / (-2 * motion->acceleration);
        return arc_fail_with_nearest(
            problem, speed == 0 ? ARC_ABSENT : stop, ARC_INFEASIBLE, "distance",
            "with horizontal_speed %.12g and acceleration %.12g it stops at %.12g, "
            "short of distance %.12g",
            speed, motion->acceleration, stop, motion->distance);
    }
    motion->end_speed = sqrt(end_squared);
    motion->duration = 2 * motion->distance / (speed + motion->end_speed);
    return true;
}

static bool find_distance(struct arc_ground_motion *motion, struct arc_problem *problem) {
    motion->end_speed = motion->speed + motion->acceleration * motion->duration;
    if (fabs(motion->end_speed) <= ARC_QUOTED_TOLERANCE * motion->speed)
        motion->end_speed = 0;
    if (motion->end_speed < 0) {
        double stop_time = motion->speed / -motion->acceleration;
        return arc_fail_with_nearest(problem, stop_time > 0 ? stop_time : ARC_ABSENT,
                                     ARC_INFEASIBLE, "duration",
                                     "it stops at %.12g after %.12g, before duration %.12g is up",
                                     motion->speed * stop_time / 2, stop_time, motion->duration);
    }
    motion->distance = (motion->speed + motion->end_speed) / 2 * motion->duration;
    return true;
}

static bool find_speed(struct arc_ground_motion *motion, struct arc_problem *problem) {
    double mean = motion->distance / motion->duration;
    double half_speed_change = motion->acceleration * motion->duration / 2;
    if (fabs(half_speed_change) > mean * (1 + ARC_QUOTED_TOLERANCE)) {
        double max_acceleration = copysign(2 * mean / motion->duration, half_speed_change) + 0.0;
        return arc_fail_with_nearest(
            problem, max_acceleration, ARC_INFEASIBLE, "acceleration",
            "to cover distance %.12g in duration %.12g with acceleration %.12g it "
            "would have to %s; the nearest acceleration that works is %.12g",
            motion->distance, motion->duration, motion->acceleration,
            half_speed_change > 0 ? "start backward" : "pass the target and come back",
            max_acceleration);
    }
    if (arc_close(fabs(half_speed_change), mean, ARC_QUOTED_TOLERANCE))
        half_speed_change = copysign(mean, half_speed_change);
    motion->speed = mean - half_speed_change;
    motion->end_speed = mean + half_speed_change;
    return true;
}

/* Checks that the speed, the distance and the duration agree. The distance and the duration are
 * then kept exactly, and the speed is solved from them. */
static bool check_all_three(struct arc_ground_motion *motion, struct arc_problem *problem) {
    double half_speed_change = motion->acceleration * motion->duration / 2;
    double mean = motion->distance / motion->duration;
    if (fabs(motion->speed + half_speed_change - mean) >
        ARC_INPUT_TOLERANCE * arc_max(mean, motion->speed))
        return arc_fail(problem, ARC_CONFLICT, "duration",
                        "in duration %.12g, horizontal_speed %.12g covers a distance of %.12g, not "
                        "%.12g; give only two of the three",
                        motion->duration, motion->speed,
                        (motion->speed + half_speed_change) * motion->duration, motion->distance);
    if (fabs(half_speed_change) > mean &&
        arc_close(fabs(half_speed_change), mean, ARC_INPUT_TOLERANCE))
        motion->acceleration *= mean / fabs(half_speed_change);
    return find_speed(motion, problem);
}

bool arc_ground_motion_solve(const struct arc_ground_motion_definition *definition,
                             struct arc_ground_motion *motion, struct arc_problem *problem) {
    *motion = (struct arc_ground_motion){.duration = definition->duration,
                                         .distance = fabs(definition->distance),
                                         .speed = fabs(definition->horizontal_speed),
                                         .acceleration = definition->acceleration};
    int given =
        arc_given(motion->speed) + arc_given(motion->distance) + arc_given(motion->duration);
    if (given < 2)
        return arc_fail(problem, ARC_MISSING,
                        arc_given(motion->distance) ? "horizontal_speed" : "distance",
                        "a throw needs two of horizontal_speed, distance and duration; %s is given",
                        given ? "only one" : "none");
    if (!(given == 3                    ? check_all_three
          : !arc_given(motion->speed)   ? find_speed
          : arc_given(motion->distance) ? find_duration
                                        : find_distance)(motion, problem))
        return false;

    if (definition->distance < 0 || definition->horizontal_speed < 0)
        *motion = (struct arc_ground_motion){motion->duration, -motion->distance, -motion->speed,
                                             -motion->end_speed, -motion->acceleration};
    return true;
}

/* Rebound profiles. */

/* What a profile's formula may use for rebound i of n, where i counts from 1. */
struct profile_input {
    double i, n;
    double lost, all_lost; /* S(i) and S(n + 1), where S(i) is the sum of c/(c + 1) for c = 1..i. */
    double restitution;
};

static double eased_ratio(struct profile_input rebound) {
    return 1 - rebound.lost / rebound.all_lost;
}

static double linear_ratio(struct profile_input rebound) {
    return 1 - rebound.i / (rebound.n + 1);
}

static double even_ratio(struct profile_input rebound) {
    return sqrt(linear_ratio(rebound));
}

static double restitution_ratio(struct profile_input rebound) {
    return pow(rebound.restitution, rebound.i);
}

static const struct {
    const char *name;
    double (*ratio)(struct profile_input rebound);
} profiles[] = {
    [ARC_EASED] = {"eased", eased_ratio},    [ARC_EVEN] = {"even", even_ratio},
    [ARC_LINEAR] = {"linear", linear_ratio}, [ARC_RESTITUTION] = {"restitution", restitution_ratio},
    [ARC_CLASSIC] = {"classic", NULL},
};

const char *arc_profile_name(size_t index) {
    return index < ARC_COUNT(profiles) ? profiles[index].name : NULL;
}

double arc_profile_ratios(enum arc_profile profile, double restitution, double *ratios,
                          size_t count) {
    struct profile_input rebound = {.n = (double)count, .restitution = restitution};
    for (size_t c = 1; c <= count + 1; c++)
        rebound.all_lost += (double)c / (double)(c + 1);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        rebound.i++;
        rebound.lost += rebound.i / (rebound.i + 1);
        sum += ratios[i] = profiles[profile].ratio(rebound);
    }
    return 1 + 2 * sum;
}

/* The arcs of a plan. */

void arc_bounce_plan_clear(struct arc_bounce_plan *plan) {
    plan->flight->trajectory.count = plan->flight->collision_count = plan->rebounds->count = 0;
}

static bool append_arc(struct arc_bounce_plan *plan, double t, double y, double vy,
                       double duration) {
    const struct arc_ground_motion *motion = &plan->motion;
    return arc_trajectory_append_arc(&plan->flight->trajectory,
                                     arc_ground_motion_at(motion, t, y, vy), duration,
                                     motion->acceleration, plan->gravity) ||
           arc_fail_memory(plan->problem);
}

bool arc_bounce_plan_add_launch(struct arc_bounce_plan *plan, double duration) {
    return append_arc(plan, 0, plan->start_height, plan->launch_vy, duration);
}

bool arc_bounce_plan_add_rebound(struct arc_bounce_plan *plan, double t, double y,
                                 double impact_speed, double speed, double duration) {
    size_t first = plan->flight->trajectory.count;
    if (!append_arc(plan, t, y, speed, duration))
        return false;
    struct arc_segment *rise = &plan->flight->trajectory.segments[first];
    rise->rebounds = true;
    return arc_bounce_list_add(plan->rebounds,
                               (struct arc_bounce_point){rise->start.t,
                                                         {rise->start.x, rise->start.y, 0},
                                                         impact_speed,
                                                         speed,
                                                         speed * speed / (2 * plan->gravity),
                                                         ARC_NO_COLLISION}) ||
           arc_fail_memory(plan->problem);
}

/* Returns the vertical speed at which the first arc comes down on `landing_height`. */
static double first_impact_speed(const struct arc_bounce_plan *plan) {
    double drop = plan->start_height - plan->landing_height;
    return sqrt(arc_max(0, plan->launch_vy * plan->launch_vy + 2 * plan->gravity * drop));
}

/* Returns the time of that impact. Each of the two forms avoids cancellation for its sign of the
 * launch. */
static double first_impact_time(const struct arc_bounce_plan *plan, double impact_speed) {
    return plan->launch_vy >= 0
               ? (plan->launch_vy + impact_speed) / plan->gravity
               : 2 * (plan->start_height - plan->landing_height) / (impact_speed - plan->launch_vy);
}

/* Flat ground. Throughout, `k` is the result of arc_profile_ratios. */

static double drop_height(const struct arc_bounce_plan *plan) {
    return plan->start_height - plan->landing_height;
}

static double free_fall_time(const struct arc_bounce_plan *plan) {
    return sqrt(2 * arc_max(drop_height(plan), 0) / plan->gravity);
}

/* Returns whether the duration is long enough for a horizontal or upward launch. */
static bool has_time_to_fall(const struct arc_bounce_plan *plan, double k) {
    return arc_given(plan->peak_height) ||
           k * free_fall_time(plan) <= plan->motion.duration * (1 + ARC_QUOTED_TOLERANCE);
}

/* A binary search works because k grows with every further rebound. */
size_t arc_bounce_plan_flat_count(const struct arc_bounce_plan *plan, size_t max_count) {
    /* With a given peak, or with no drop, the launch is upward for any count. */
    if (max_count && (arc_given(plan->peak_height) || drop_height(plan) <= 0))
        return max_count;
    double ratios[ARC_MAX_BOUNCES];
    size_t min_count = 1;
    for (size_t tried = max_count; min_count < max_count; tried = (min_count + max_count + 1) / 2) {
        if (has_time_to_fall(plan,
                             arc_profile_ratios(plan->profile, plan->restitution, ratios, tried)))
            min_count = tried;
        else
            max_count = tried - 1;
    }
    return min_count;
}

/* Solves the gravity and the launch from `peak_height`. */
static bool solve_for_peak(struct arc_bounce_plan *plan, double k) {
    double rise = plan->peak_height - plan->start_height;
    double fall = plan->peak_height - plan->landing_height;
    if (fall <= 0)
        return arc_fail_with_nearest(plan->problem, plan->landing_height * (1 + ARC_MARGIN),
                                     ARC_INFEASIBLE, "peak_height",
                                     "peak_height %.12g must be above the landing_height of %.12g",
                                     plan->peak_height, plan->landing_height);
    double root = (sqrt(2 * rise) + k * sqrt(2 * fall)) / plan->motion.duration;
    plan->gravity = root * root;
    plan->launch_vy = root * sqrt(2 * rise);
    return true;
}

/* Checks that the throw has time to get above a ground that is higher than its start. */
static bool check_climb(const struct arc_bounce_plan *plan) {
    double duration = plan->motion.duration;
    double climb = plan->gravity * duration * duration / 2;
    return -drop_height(plan) < climb * (1 - ARC_QUOTED_TOLERANCE) ||
           arc_fail_with_nearest(
               plan->problem, plan->start_height + climb * (1 - ARC_MARGIN), ARC_INFEASIBLE,
               "landing_height",
               "in a travel time of %.12g the throw cannot come down on landing_height "
               "%.12g; it must be under %.12g",
               duration, plan->landing_height, plan->start_height + climb);
}

static bool fail_drop_too_deep(const struct arc_bounce_plan *plan, double deepest) {
    double highest = plan->landing_height + deepest;
    if (highest < 0)
        return arc_fail_with_nearest(
            plan->problem, plan->start_height - deepest, ARC_INFEASIBLE, "landing_height",
            "down on landing_height %.12g the bounces outlast the travel time of %.12g; the lowest "
            "landing_height that works is %.12g",
            plan->landing_height, plan->motion.duration, plan->start_height - deepest);
    return arc_fail_with_nearest(plan->problem, highest, ARC_INFEASIBLE, "start_height",
                                 "from start_height %.12g the bounces outlast the travel time of "
                                 "%.12g; the highest start_height that works is %.12g",
                                 plan->start_height, plan->motion.duration, highest);
}

/* Solves a throw whose start is too high for its duration. It shortens the first arc if necessary,
 * and sets `scale` to the factor by which every rebound must shrink. The restitution profile cannot
 * be scaled, so it fails. */
static bool solve_for_high_start(struct arc_bounce_plan *plan, double k, double *scale) {
    double duration = plan->motion.duration;
    double deepest = plan->gravity * duration * duration / (2 * k * k);
    if (plan->profile == ARC_RESTITUTION)
        return fail_drop_too_deep(plan, deepest);
    double fall = free_fall_time(plan);
    double first = arc_min(fall, duration / 2);
    plan->launch_vy = first < fall ? plan->gravity * first / 2 - drop_height(plan) / first : 0;
    *scale = plan->gravity * (duration - first) / ((k - 1) * first_impact_speed(plan));
    arc_warn(plan->warnings, "start_too_high",
             "%s %.12g is above the %.12g that this throw has time for, so %severy "
             "rebound is scaled by %.6g",
             plan->landing_height == 0 ? "start_height" : "the drop of", drop_height(plan), deepest,
             first < fall ? "it is thrown downward and " : "", *scale);
    return true;
}

/* Solves the launch for a given gravity. */
static bool solve_for_gravity(struct arc_bounce_plan *plan, double k, double *scale) {
    double drop = drop_height(plan);
    double duration = plan->motion.duration;
    double fall = free_fall_time(plan);
    if (!check_climb(plan))
        return false;
    if (!plan->count) {
        plan->launch_vy = plan->gravity * duration / 2 - drop / duration;
        return true;
    }
    if (!has_time_to_fall(plan, k))
        return solve_for_high_start(plan, k, scale);
    double rise_squared = 2 * arc_max(-drop, 0) / plan->gravity;
    double numerator =
        arc_max(0, (duration - k * fall) * (duration + k * fall)) + k * k * rise_squared;
    plan->launch_vy =
        plan->gravity * numerator / (duration + k * sqrt(numerator + fall * fall - rise_squared));
    return true;
}

bool arc_bounce_plan_build_flat(struct arc_bounce_plan *plan) {
    double ratios[ARC_MAX_BOUNCES];
    double k = arc_profile_ratios(plan->profile, plan->restitution, ratios, plan->count);
    double scale = 1;
    if (!(arc_given(plan->peak_height) ? solve_for_peak(plan, k)
                                       : solve_for_gravity(plan, k, &scale)))
        return false;

    /* When the ground is above the start, the usual formula for the impact speed subtracts two
     * large squares. Deriving it from the duration is more accurate. */
    double first_impact = drop_height(plan) < 0
                              ? (plan->gravity * plan->motion.duration - plan->launch_vy) / k
                              : first_impact_speed(plan);
    double speed = first_impact;
    double t = first_impact_time(plan, first_impact);
    if (!arc_bounce_plan_add_launch(plan, t))
        return false;
    for (size_t i = 0; i < plan->count; i++) {
        double rebound = ratios[i] * scale * first_impact;
        double duration = 2 * rebound / plan->gravity;
        if (!arc_bounce_plan_add_rebound(plan, t, plan->landing_height, speed, rebound, duration))
            return false;
        speed = rebound;
        t += duration;
    }
    plan->flight->trajectory.end =
        arc_ground_motion_at(&plan->motion, INFINITY, plan->landing_height, -speed);
    return true;
}

/* The classic profile. */

/* Solves u² = 2·g·(peak - start) for g and takes the greater root, where the launch speed is u =
 * (g·T + n) / (2·(T + 1)). */
static bool find_classic_gravity(struct arc_bounce_plan *plan, double n) {
    double duration = plan->motion.duration;
    double height = plan->start_height;
    double factor = 4 * (duration + 1) * (duration + 1);
    double scaled_rise = factor * (plan->peak_height - height);
    double lowest = height + 2 * n * duration / factor;
    if (scaled_rise <= 0 || plan->peak_height * (1 + ARC_QUOTED_TOLERANCE) < lowest)
        return arc_fail_with_nearest(plan->problem, n > 0 ? lowest : lowest * (1 + ARC_MARGIN),
                                     ARC_INFEASIBLE, "peak_height",
                                     "the classic profile peaks %s %.12g on this throw",
                                     n > 0 ? "no lower than" : "above", lowest);
    plan->gravity = (scaled_rise - n * duration +
                     sqrt(scaled_rise * arc_max(0, scaled_rise - 2 * n * duration))) /
                    (duration * duration);
    return true;
}

bool arc_bounce_plan_build_classic(struct arc_bounce_plan *plan) {
    struct arc_trajectory *trajectory = &plan->flight->trajectory;
    double duration = plan->motion.duration;
    double n = floor(duration);
    if (arc_given(plan->peak_height) && !find_classic_gravity(plan, n))
        return false;
    plan->launch_vy = (plan->gravity * duration / 2 + n / 2) / (duration + 1);

    double speed = first_impact_speed(plan);
    double t = first_impact_time(plan, speed);
    if (!arc_bounce_plan_add_launch(plan, arc_min(t, duration)))
        return false;
    while (t < duration * (1 - ARC_ROUNDING)) {
        double c = (double)plan->rebounds->count + 1;
        double loss = c / (c + 1) * plan->launch_vy / (n + 1);
        if (loss >= speed * (1 - ARC_ROUNDING)) {
            struct arc_segment roll = {ARC_ROLL,
                                       false,
                                       arc_ground_motion_at(&plan->motion, t, 0, 0),
                                       duration - t,
                                       plan->motion.acceleration,
                                       0};
            if (!arc_trajectory_append(trajectory, roll))
                return arc_fail_memory(plan->problem);
            break;
        }
        if (plan->rebounds->count == ARC_MAX_BOUNCES)
            return arc_fail(plan->problem, ARC_LIMIT, "duration",
                            "over a travel time of %.12g the classic profile makes more than the "
                            "limit of %d bounces",
                            duration, ARC_MAX_BOUNCES);
        double arc_time = 2 * (speed - loss) / plan->gravity;
        if (!arc_bounce_plan_add_rebound(plan, t, 0, speed, speed - loss,
                                         arc_min(arc_time, duration - t)))
            return false;
        speed -= loss;
        t += arc_time;
    }

    const struct arc_segment *last = &trajectory->segments[trajectory->count - 1];
    struct arc_state end = arc_segment_at(last, last->duration);
    double height = t > duration * (1 + ARC_ROUNDING) ? arc_max(0, end.y) : 0;
    trajectory->end = arc_ground_motion_at(&plan->motion, INFINITY, height, end.vy);
    return true;
}

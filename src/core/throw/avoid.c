/* Computes the critical flight times of a face, and steps through them to find a clear shot. */
#include "core/throw/avoid.h"

#include "core/base/polynomial.h"
#include "core/collision/inflated_body.h"
#include "core/collision/mover.h"
#include "core/collision/top_down.h"

/* The steps, relative to the flight time, that take the search away from a tie, as where a point
 * would pass between two touching corners. The larger steps are for a path that hardly moves when
 * the time changes. */
static const double nudges[] = {1e-9, 1e-6, 1e-3};

/* The search stops at this multiple of the slowest speed, or of the speed of a shot over the same
 * distance on level ground if that is greater. For a faster shot, rounding error would decide what
 * it hits. */
enum { MAX_SPEED_FACTOR = 1000 };

/* A shot as the scene sees it, from the side or from above. */
struct seen_shot {
    struct arc_vec2 target, target_velocity;
    /* The magnitude of the acceleration, and the unit vector against it. From above, the wind is
     * all of the acceleration, and there may be none. */
    double pull;
    struct arc_vec2 up;
};

static struct seen_shot see_shot(const struct arc_shot_definition *shot,
                                 const struct arc_scene *scene) {
    struct arc_vec2 acceleration = arc_scene_project(scene, arc_shot_acceleration(shot));
    double pull = hypot(acceleration.x, acceleration.y);
    struct arc_vec2 up = {0, 1};
    if (pull > 0)
        up = (struct arc_vec2){-acceleration.x / pull, -acceleration.y / pull};
    return (struct seen_shot){arc_scene_project(scene, shot->target),
                              arc_scene_project(scene, shot->target_velocity), pull, up};
}

struct shot_search {
    const struct arc_shot_definition *definition;
    struct seen_shot seen;
    struct arc_scene *scene;
    double clearance, max_speed;
    struct arc_inflated_body inflated;
    /* True once `inflated` has been made for a still target, where it suits every flight time. */
    bool can_reuse_inflated;
    struct arc_trajectory path;
    struct arc_problem *problem;
    /* The result of the last test_shot, and the face that caused it. TOO_CLOSE means that the start
     * or the target is within the clearance of a solid. */
    enum { ARRIVES, STOPPED, TOO_CLOSE } result;
    struct arc_face face;
};

/* Finds the nearest of several times that lie beyond `from`. `direction` is 1 for later times and
 * -1 for earlier ones. `nearest` is NaN until there is one. */
struct time_finder {
    double from, direction, nearest;
};

static void consider_time(struct time_finder *next, double time) {
    if (time > 0 && next->direction * (time - next->from) > ARC_ROUNDING * next->from &&
        !(next->direction * (time - next->nearest) >= 0))
        next->nearest = time;
}

static void consider_quadratic_roots(struct time_finder *next, double a, double b, double c) {
    double roots[2];
    for (int i = 0, count = arc_quadratic_roots(a, b, c, roots); i < count; i++)
        consider_time(next, roots[i]);
}

/* Considers the flight times whose shots pass through the point `p`. docs/maths.md derives the
 * cubic. */
static void consider_times_through(struct time_finder *next, const struct seen_shot *shot,
                                   struct arc_vec2 p) {
    double p_r = arc_cross(p, shot->target);
    double p_w = arc_cross(p, shot->target_velocity);
    if (shot->pull == 0) {
        consider_quadratic_roots(next, 0, p_w, p_r);
        return;
    }
    /* These are the parts of the three vectors at right angles to the acceleration. */
    double p_x = arc_cross(p, shot->up);
    double r_x = arc_cross(shot->target, shot->up);
    double w_x = arc_cross(shot->target_velocity, shot->up);
    double half = shot->pull / 2;
    struct arc_polynomial cubic = {
        {r_x * p_r, r_x * p_w + w_x * p_r, w_x * p_w + half * p_x * (r_x - p_x), half * p_x * w_x}};
    double roots[ARC_MAX_DEGREE];
    for (size_t i = 0, count = arc_polynomial_positive_roots(&cubic, roots); i < count; i++)
        consider_time(next, roots[i]);
}

/* Returns the next flight time after `from`, in the given direction, at which a face may stop
 * blocking the shot. Returns NaN if there is none. */
static double next_critical_time(const struct seen_shot *shot, const struct arc_face *face,
                                 double from, double direction) {
    struct time_finder next = {from, direction, ARC_ABSENT};
    consider_times_through(&next, shot, face->start);
    consider_times_through(&next, shot, face->end);

    struct arc_vec2 normal = face->normal;
    double gap = arc_face_distance(face, (struct arc_vec2){0, 0});
    double pressure = shot->pull * arc_dot(normal, shot->up);
    double rate_squared = -2 * pressure * (fabs(gap) > arc_face_contact_distance(face) ? gap : 0);
    for (int sign = -1; sign <= 1 && rate_squared >= 0; sign += 2)
        consider_quadratic_roots(&next, pressure / 2,
                                 arc_dot(normal, shot->target_velocity) + sign * sqrt(rate_squared),
                                 arc_dot(normal, shot->target));
    /* The shot arrives parallel to the face, as it can when the target lies on the face. */
    consider_quadratic_roots(&next, -pressure / 2, arc_dot(normal, shot->target_velocity),
                             arc_dot(normal, shot->target));
    /* The target crosses the face's line. */
    consider_quadratic_roots(&next, 0, arc_dot(normal, shot->target_velocity),
                             arc_face_distance(face, shot->target));
    return next.nearest;
}

/* Returns the next flight time at which a moving target may get `clearance` away from a face, or
 * above it. Returns NaN if there is none. */
static double next_separation_time(const struct seen_shot *shot, const struct arc_face *face,
                                   double clearance, double from, double direction) {
    struct time_finder next = {from, direction, ARC_ABSENT};
    struct arc_vec2 r = shot->target;
    struct arc_vec2 w = shot->target_velocity;
    struct arc_aabb box = arc_aabb_around(face->start, face->end);
    consider_quadratic_roots(&next, 0, w.y, r.y - box.max.y);
    for (int sign = -1; sign <= 1; sign += 2) {
        struct arc_vec2 corner = sign < 0 ? box.min : box.max;
        consider_quadratic_roots(&next, 0, w.x, r.x - corner.x - sign * clearance);
        consider_quadratic_roots(&next, 0, w.y, r.y - corner.y - sign * clearance);
        consider_quadratic_roots(&next, 0, arc_dot(face->normal, w),
                                 arc_face_distance(face, r) -
                                     sign * clearance *
                                         (fabs(face->normal.x) + fabs(face->normal.y)));
    }
    return next.nearest;
}

/* Sweeps the current path through `scene`, and sets the search's result. */
static bool sweep_shot(struct shot_search *search, struct arc_scene *scene) {
    if (scene->is_top_down) {
        struct arc_contact contact;
        search->result =
            arc_top_down_first_wall(scene, &search->path, &contact) ? STOPPED : ARRIVES;
        if (search->result == STOPPED)
            search->face = contact.barrier.face;
        return arc_scene_check_budget(scene, search->problem);
    }
    struct arc_mover mover;
    arc_mover_start(&mover, scene, ARC_BALL_POLICY, search->path.segments->start, -INFINITY, NULL);
    for (size_t i = 0; i < search->path.count && !mover.touched; i++) {
        struct arc_planned_segment planned = arc_plan_segment(search->path.segments[i]);
        if (!arc_mover_run(&mover, &planned, search->problem))
            return false;
    }
    search->result = mover.touched ? STOPPED : ARRIVES;
    if (mover.touched)
        search->face = mover.contact.barrier.face;
    return true;
}

/* Tests the shot with this flight time, first with the body and then with the inflated body.
 * Returns false only if the budget or memory runs out. */
static bool test_shot(struct shot_search *search, double time) {
    const struct arc_shot_definition *definition = search->definition;
    if (!arc_shot_build_trajectory(definition, time, &search->path))
        return arc_fail_memory(search->problem);
    if (!sweep_shot(search, search->scene))
        return false;
    if (search->result != ARRIVES || search->clearance == 0)
        return true;

    if (!search->can_reuse_inflated &&
        !arc_inflated_body_make(
            &search->inflated, search->scene, search->clearance, (struct arc_vec2){0, 0},
            arc_scene_project(search->scene, arc_shot_target(definition, time)), search->problem))
        return false;
    search->can_reuse_inflated = arc_length(search->seen.target_velocity) == 0;
    if (search->inflated.intruder.solid == ARC_NO_SOLID)
        return sweep_shot(search, &search->inflated.scene);
    search->result = TOO_CLOSE;
    search->face = search->inflated.intruder;
    return true;
}

static bool is_same_face(const struct arc_face *a, const struct arc_face *b) {
    return a->solid == b->solid && a->start.x == b->start.x && a->start.y == b->start.y;
}

/* Tests flight times from `time` toward `limit`, for as long as their launch is slower than that of
 * `*best`. Sets `*best` to the first time whose shot arrives. */
static bool search_outward(struct shot_search *search, double time, double limit, double *best) {
    const struct arc_shot_definition *definition = search->definition;
    double direction = limit > time ? 1 : -1;
    double best_speed = arc_given(*best) ? arc_shot_speed(definition, *best) : search->max_speed;
    size_t nudge_count = 0;
    while (direction * (limit - time) >= 0 && arc_shot_speed(definition, time) < best_speed) {
        struct arc_face before = search->face;
        if (!test_shot(search, time))
            return false;
        if (search->result == ARRIVES) {
            *best = time;
            break;
        }
        if (search->result == TOO_CLOSE && search->can_reuse_inflated)
            break;
        double next = search->result == TOO_CLOSE
                          ? next_separation_time(&search->seen, &search->face, search->clearance,
                                                 time, direction)
                          : next_critical_time(&search->seen, &search->face, time, direction);
        bool may_be_tie = nudge_count == 0 ||
                          (nudge_count < ARC_COUNT(nudges) && is_same_face(&search->face, &before));
        double nudged_time = may_be_tie ? time * (1 + direction * nudges[nudge_count]) : next;
        bool is_nudge = may_be_tie && !(direction * (nudged_time - next) >= 0);
        nudge_count = is_nudge ? nudge_count + 1 : 0;
        time = is_nudge ? nudged_time : next;
    }
    return true;
}

static bool search_from_each_minimum(struct shot_search *search, const struct arc_shot *shot,
                                     struct arc_clear_shot *clear_shot) {
    if (!test_shot(search, shot->slowest))
        return false;
    if (search->result == ARRIVES) {
        clear_shot->time = shot->slowest;
        return true;
    }
    clear_shot->obstruction = search->face.solid;
    /* The launch speed has its minima at the first extremum and at the third. */
    const struct arc_flight_times *extrema = &shot->extrema;
    for (size_t i = 0; i < extrema->count; i += 2)
        if (!search_outward(search, extrema->items[i],
                            i + 2 < extrema->count ? extrema->items[i + 1] : INFINITY,
                            &clear_shot->time) ||
            !search_outward(search, extrema->items[i], i ? extrema->items[i - 1] : 0,
                            &clear_shot->time))
            return false;
    return true;
}

bool arc_find_clear_shot(const struct arc_shot *shot, struct arc_scene *scene, double clearance,
                         struct arc_clear_shot *clear_shot, struct arc_problem *problem) {
    const struct arc_shot_definition *definition = shot->definition;
    double typical_speed = arc_max(arc_shot_speed(definition, shot->slowest),
                                   sqrt(shot->pull * sqrt(shot->range_squared)));
    struct shot_search search = {definition,
                                 see_shot(definition, scene),
                                 scene,
                                 clearance,
                                 MAX_SPEED_FACTOR * typical_speed,
                                 .path.depth_axis.sign = scene->is_top_down,
                                 .problem = problem};
    *clear_shot = (struct arc_clear_shot){ARC_ABSENT, ARC_NO_SOLID};
    bool is_done = search_from_each_minimum(&search, shot, clear_shot);
    arc_inflated_body_free(&search.inflated);
    arc_trajectory_free(&search.path);
    return is_done;
}

/* Computes bounce chains, and bisects between launches to find where their face sequence
 * changes. */
#include "core/throw/bounce_chain.h"

#include "core/collision/mover.h"

/* Appends an arc that lasts until the end of the ground motion. */
static struct arc_segment *add_arc(const struct arc_bounce_plan *plan,
                                   struct arc_bounce_chain *chain, double t, double y, double vy) {
    const struct arc_ground_motion *motion = &plan->motion;
    struct arc_segment *arc = &chain->arcs[chain->count++];
    *arc = (struct arc_segment){.start = arc_ground_motion_at(motion, t, y, vy),
                                .duration = motion->duration - t,
                                .ax = motion->acceleration,
                                .ay = -chain->gravity};
    return arc;
}

/* Empties the chain and adds its first arc. */
static struct arc_segment *start_chain(const struct arc_bounce_plan *plan,
                                       struct arc_bounce_chain *chain) {
    chain->count = 0;
    return add_arc(plan, chain, 0, plan->start_height, chain->launch_vy);
}

/* Shortens an arc so that it ends on the face's line. Returns false if the arc does not get there
 * in time, or gets there beyond the ends of the face. */
static bool cut_at_face(struct arc_segment *arc, const struct arc_face *face) {
    double time = arc_time_to_line(arc, face->start, face->normal, arc_face_contact_distance(face));
    bool is_met = time <= arc->duration;
    arc->duration = arc_min(time, arc->duration);
    return is_met && arc_face_spans(face, arc_segment_position(arc, time));
}

/* Appends the arc that follows a bounce on `floor`. */
static struct arc_segment *add_rebound(const struct arc_chain_context *context,
                                       struct arc_bounce_chain *chain,
                                       const struct arc_face *floor) {
    size_t i = chain->count - 1;
    struct arc_state end = arc_segment_at(&chain->arcs[i], chain->arcs[i].duration);
    double speed_ratio = context->ratios[i] / (i ? context->ratios[i - 1] : 1);
    return add_arc(context->plan, chain, end.t, arc_face_y(floor, end.x),
                   speed_ratio * fabs(end.vy));
}

/* Runs the mover along an arc, as far as its first contact if it has one. */
static bool sweep_arc(struct arc_mover *mover, const struct arc_segment *arc,
                      struct arc_problem *problem) {
    mover->now = arc->start;
    mover->touched = false;
    for (bool rises = true; rises && !mover->touched;) {
        struct arc_planned_segment planned =
            arc_plan_segment(arc_segment_ballistic(mover->now, arc->ax, -arc->ay));
        double remaining = arc_max(0, arc_segment_end_time(arc) - mover->now.t);
        rises = planned.segment.duration < remaining;
        planned.segment.duration = arc_min(planned.segment.duration, remaining);
        if (!arc_mover_run(mover, &planned, problem))
            return false;
    }
    return true;
}

/* Computes a chain by sweeping it through the level, and records the faces that it hits. Returns
 * false only if the budget or memory runs out. */
static bool sweep_chain(const struct arc_chain_context *context, struct arc_bounce_chain *chain,
                        struct arc_face_sequence *sequence) {
    const struct arc_bounce_plan *plan = context->plan;
    struct arc_segment *arc = start_chain(plan, chain);
    struct arc_mover mover;
    arc_mover_start(&mover, context->scene, ARC_BALL_POLICY, arc->start, -INFINITY, NULL);
    sequence->count = 0;
    sequence->ending = ARC_CHAIN_IN_AIR;
    while (sequence->ending == ARC_CHAIN_IN_AIR) {
        if (!sweep_arc(&mover, arc, plan->problem))
            return false;
        if (!mover.touched)
            break;
        struct arc_face *face = &sequence->faces[sequence->count++];
        *face = mover.contact.barrier.face;
        if (!cut_at_face(arc, face) || arc->duration == 0)
            sequence->ending = ARC_CHAIN_STUCK;
        else if (arc_normal_kind(mover.contact.barrier.normal) != ARC_FLOOR)
            sequence->ending = ARC_CHAIN_BLOCKED;
        else if (chain->count > plan->count)
            sequence->ending = ARC_CHAIN_ON_FLOOR;
        else
            arc = add_rebound(context, chain, face);
    }
    return true;
}

/* Computes a chain in closed form, assuming that it hits the faces of `sequence` and no others.
 * Returns false if this launch cannot hit those faces. */
static bool replay_chain(const struct arc_chain_context *context, struct arc_bounce_chain *chain,
                         const struct arc_face_sequence *sequence) {
    struct arc_segment *arc = start_chain(context->plan, chain);
    for (size_t i = 0; i < sequence->count; i++) {
        bool is_last = i + 1 == sequence->count && sequence->ending != ARC_CHAIN_IN_AIR;
        if (!cut_at_face(arc, &sequence->faces[i]) ||
            (arc->duration == 0) != (is_last && sequence->ending == ARC_CHAIN_STUCK))
            return false;
        if (!is_last)
            arc = add_rebound(context, chain, &sequence->faces[i]);
    }
    return true;
}

/* Returns the chain's height at time `t`. The search for the arc starts at index `first_guess`. The
 * last arc is treated as endless. */
static double chain_height_at(const struct arc_bounce_chain *chain, double t, size_t first_guess) {
    const struct arc_segment *arc = &chain->arcs[first_guess];
    while (arc > chain->arcs && t < arc->start.t)
        arc--;
    while (arc + 1 < chain->arcs + chain->count && t >= arc[1].start.t)
        arc++;
    return arc_segment_at(arc, t - arc->start.t).y;
}

/* In one step of the scan, a bounce moves by at most this fraction of its arc's duration, or of the
 * mean duration if that is longer. The scan misses a corner that the path crosses and crosses back
 * within one step. Such a corner is within 1/256 of an arc's height of the path. */
#define STEP_FRACTION (1.0 / 32)
/* The lower limit on that, as a fraction of the whole duration. */
#define MIN_STEP_FRACTION (1.0 / 1024)

/* A step, relative to the scan's `scale`, that usually goes far enough past a change for the mover
 * to see it. */
#define NUDGE 1e-9

/* A point at which the path may begin to cross a face when the launch changes. It is an end of a
 * face, the point where an arc is parallel to a face, or the end of an arc. */
struct face_crossing {
    size_t arc;  /* The index of the arc. */
    double t, y; /* For an end of a face: when the path passes its x, and its height. */
    const struct arc_face *face; /* The face for the other two kinds, or NULL. */
    bool is_at_end; /* True for the end of the arc, and false for the parallel point. */
    bool was_above; /* The side that the current launch is on. */
};

static void set_parameter(const struct arc_bounce_plan *plan, struct arc_bounce_chain *chain,
                          double parameter) {
    bool has_fixed_peak = arc_given(plan->peak_height);
    chain->gravity = has_fixed_peak ? parameter * parameter : plan->gravity;
    chain->launch_vy =
        has_fixed_peak ? parameter * sqrt(2 * (plan->peak_height - plan->start_height)) : parameter;
}

/* Returns the state in which an arc, extended if necessary, moves parallel to a face. */
static struct arc_state state_parallel_to(const struct arc_segment *arc,
                                          const struct arc_face *face) {
    double normal_velocity = arc_dot(face->normal, (struct arc_vec2){arc->start.vx, arc->start.vy});
    return arc_segment_at(arc, -normal_velocity /
                                   arc_dot(face->normal, (struct arc_vec2){arc->ax, arc->ay}));
}

/* Returns whether a chain passes above the crossing's point, or in front of its face. */
static bool is_above(const struct arc_launch_scan *scan, const struct arc_bounce_chain *chain,
                     const struct face_crossing *crossing) {
    if (!crossing->face)
        return chain_height_at(chain, crossing->t, crossing->arc) > crossing->y;
    const struct arc_segment *arc = &chain->arcs[crossing->arc];
    struct arc_state state = crossing->is_at_end ? arc_segment_at(arc, arc->duration)
                                                 : state_parallel_to(arc, crossing->face);
    /* A bounce lies on its own face, and on those in line with it, only within rounding error. */
    bool is_bounce = crossing->is_at_end && crossing->arc < scan->sequence.count;
    return arc_face_distance(crossing->face, arc_state_position(state)) >
           (is_bounce ? -arc_face_contact_distance(crossing->face) : 0);
}

static double time_to_apex(const struct arc_segment *arc) {
    return arc_min(arc_max(arc->start.vy / -arc->ay, 0), arc->duration);
}

/* Returns how far the candidate is from the current launch, in units of the largest allowed
 * step. */
static double steps_apart(const struct arc_launch_scan *scan) {
    const struct arc_bounce_plan *plan = scan->context.plan;
    double mean = plan->motion.duration / (double)(plan->count + 1);
    double min_step = MIN_STEP_FRACTION * plan->motion.duration;
    double steps = 0;
    for (size_t i = 0; i < scan->chain.count; i++) {
        const struct arc_segment *arc = &scan->chain.arcs[i];
        steps = arc_max(steps, fabs(arc_segment_end_time(&scan->candidate.arcs[i]) -
                                    arc_segment_end_time(arc)) /
                                   arc_max(STEP_FRACTION * arc_max(arc->duration, mean), min_step));
    }
    if (!arc_given(plan->peak_height) || scan->chain.count > 1)
        return steps;
    /* With a fixed peak, a chain of one arc always ends at the same time, yet it can pass over a
     * corner and back under it. So limit how far its apex moves too. */
    double rise = time_to_apex(scan->chain.arcs);
    return arc_max(steps, fabs(time_to_apex(scan->candidate.arcs) - rise) /
                              arc_max(4 * STEP_FRACTION * rise, min_step));
}

enum chain_comparison { SAME, TOO_FAR, CHANGED };

/* Computes the candidate chain for `parameter`, and compares it with the current launch. With a
 * `crossing` it tests whether both are on the same side of it. With NULL it tests whether they are
 * within one step. */
static enum chain_comparison compare_launch(struct arc_launch_scan *scan, double parameter,
                                            const struct face_crossing *crossing) {
    arc_scene_spend(scan->context.scene, 4 * scan->chain.count);
    set_parameter(scan->context.plan, &scan->candidate, parameter);
    if (!replay_chain(&scan->context, &scan->candidate, &scan->sequence))
        return CHANGED;
    if (crossing)
        return is_above(scan, &scan->candidate, crossing) == crossing->was_above ? SAME : CHANGED;
    return steps_apart(scan) <= 1 ? SAME : TOO_FAR;
}

/* Moves `*target` back toward the current launch parameter until compare_launch finds the two the
 * same, and leaves that launch in `candidate`. Sets `is_at_change` if it stopped at a change. */
static void bisect_to_change(struct arc_launch_scan *scan, double *target,
                             const struct face_crossing *crossing) {
    double near = scan->parameter;
    double far = *target;
    enum chain_comparison comparison = compare_launch(scan, far, crossing);
    /* Only a chain that has made all its rebounds can be a solution, so only its changes need full
     * precision. */
    double precision = scan->chain.count > scan->context.plan->count ? DBL_EPSILON : NUDGE / 2;
    while (comparison != SAME && fabs(far - near) > precision * (scan->scale + fabs(far))) {
        double middle = near + (far - near) / 2;
        enum chain_comparison middle_comparison = compare_launch(scan, middle, crossing);
        if (middle_comparison == SAME && comparison == CHANGED) {
            near = middle;
        } else {
            far = middle;
            comparison = middle_comparison;
        }
    }
    *target = comparison == SAME ? far : near;
    scan->is_at_change |= comparison != SAME;
    if (comparison != SAME)
        compare_launch(scan, near, crossing);
}

/* Moves `*target` back to the crossing, if the candidate is on the other side of it. */
static void stop_at_crossing(struct arc_launch_scan *scan, double *target,
                             struct face_crossing crossing) {
    crossing.was_above = is_above(scan, &scan->chain, &crossing);
    if (is_above(scan, &scan->candidate, &crossing) != crossing.was_above)
        bisect_to_change(scan, target, &crossing);
}

/* Returns whether the x range between `a` and `b` overlaps that of the face. */
static bool overlaps_in_x(const struct arc_face *face, double a, double b) {
    double contact_distance = arc_face_contact_distance(face);
    return arc_min(a, b) <= arc_max(face->start.x, face->end.x) + contact_distance &&
           arc_max(a, b) >= arc_min(face->start.x, face->end.x) - contact_distance;
}

/* Returns whether the arc, in the current or the candidate launch, makes its closest approach to
 * the face's line within the face's x range. */
static bool may_graze(const struct arc_launch_scan *scan, size_t index, const struct arc_face *face,
                      bool one_way) {
    const struct arc_segment *now = &scan->chain.arcs[index];
    const struct arc_segment *next = &scan->candidate.arcs[index];
    double normal_acceleration = arc_dot(face->normal, (struct arc_vec2){now->ax, now->ay});
    if (face->normal.y == 0 || !(normal_acceleration > 0 || (one_way && normal_acceleration < 0)))
        return false;
    struct arc_state a = state_parallel_to(now, face);
    struct arc_state b = state_parallel_to(next, face);
    return ((a.t > now->start.t && a.t < arc_segment_end_time(now)) ||
            (b.t > next->start.t && b.t < arc_segment_end_time(next))) &&
           overlaps_in_x(face, a.x, b.x);
}

/* Returns whether the arc ends above or below the face, in the current launch, the candidate or any
 * launch between them. */
static bool may_end_on(const struct arc_launch_scan *scan, size_t index,
                       const struct arc_face *face) {
    const struct arc_segment *now = &scan->chain.arcs[index];
    const struct arc_segment *next = &scan->candidate.arcs[index];
    return face->normal.y != 0 && overlaps_in_x(face, arc_segment_at(now, now->duration).x,
                                                arc_segment_at(next, next->duration).x);
}

static void check_face_ends(struct arc_launch_scan *scan, double *target, size_t index,
                            const struct arc_face *face, bool one_way, struct arc_aabb box) {
    const struct arc_ground_motion *motion = &scan->context.plan->motion;
    const struct arc_vec2 ends[] = {face->start, face->end};
    /* Around a closed obstacle each face's end is the next face's start, so the starts are
     * enough. */
    for (size_t i = 0; i < (one_way ? 2 : 1); i++)
        if (ends[i].x != 0 && arc_aabb_intersects(box, (struct arc_aabb){ends[i], ends[i]}))
            stop_at_crossing(scan, target,
                             (struct face_crossing){index,
                                                    arc_ground_motion_time_to(motion, ends[i].x),
                                                    .y = ends[i].y});
}

static struct arc_aabb bounds_with_apex(const struct arc_segment *arc) {
    struct arc_aabb box = arc_segment_bounds(arc);
    box.max.y = arc_max(box.max.y, arc_segment_at(arc, time_to_apex(arc)).y);
    return box;
}

/* Moves `*target` back to the first launch at which arc `index` may begin to cross any nearby
 * face. */
static void check_arc_crossings(struct arc_launch_scan *scan, double *target, size_t index) {
    struct arc_scene *scene = scan->context.scene;
    struct arc_aabb box = arc_aabb_union(bounds_with_apex(&scan->chain.arcs[index]),
                                         bounds_with_apex(&scan->candidate.arcs[index]));
    struct arc_scene_search search;
    arc_scene_search(&search, scene, box, box.min, arc_scene_tolerance(scene, box));
    for (struct arc_obstacle obstacle;
         *target != scan->parameter && arc_scene_next(&search, &obstacle);) {
        for (const struct arc_face *face = obstacle.faces;
             face < obstacle.faces + obstacle.face_count && *target != scan->parameter; face++) {
            check_face_ends(scan, target, index, face, obstacle.one_way, box);
            if (*target != scan->parameter && may_end_on(scan, index, face))
                stop_at_crossing(
                    scan, target,
                    (struct face_crossing){.arc = index, .face = face, .is_at_end = true});
            if (*target != scan->parameter && may_graze(scan, index, face, obstacle.one_way))
                stop_at_crossing(scan, target, (struct face_crossing){.arc = index, .face = face});
        }
    }
}

/* Returns `parameter`, limited so that it does not go past the end of the scan. */
static double clamp_to_last(const struct arc_launch_scan *scan, double parameter) {
    return scan->nudge > 0 ? arc_min(parameter, scan->last) : arc_max(parameter, scan->last);
}

/* Makes `parameter` the current launch, and sweeps its chain through the level. */
static bool sweep_launch(struct arc_launch_scan *scan, double parameter) {
    scan->parameter = parameter;
    scan->is_at_change = false;
    set_parameter(scan->context.plan, &scan->chain, parameter);
    return sweep_chain(&scan->context, &scan->chain, &scan->sequence);
}

bool arc_launch_scan_start(struct arc_launch_scan *scan, double first, double last) {
    const struct arc_bounce_plan *plan = scan->context.plan;
    scan->scale = arc_given(plan->peak_height) ? last / (double)(plan->count + 1)
                                               : plan->gravity * plan->motion.duration;
    scan->last = last;
    scan->step = copysign(scan->scale / 64, last - first);
    scan->nudge = copysign(NUDGE * scan->scale, last - first);
    scan->has_ended = false;
    return sweep_launch(scan, first);
}

bool arc_launch_scan_advance(struct arc_launch_scan *scan) {
    scan->has_ended = scan->parameter == scan->last;
    if (scan->has_ended)
        return true;
    if (scan->is_at_change)
        return sweep_launch(scan, clamp_to_last(scan, scan->parameter + scan->nudge));

    double target = clamp_to_last(scan, scan->parameter + scan->step);
    bisect_to_change(scan, &target, NULL);
    if (!scan->is_at_change)
        scan->step = (target - scan->parameter) * 0.95 / arc_max(steps_apart(scan), 0.25);
    for (size_t i = 0; i < scan->chain.count && target != scan->parameter; i++)
        check_arc_crossings(scan, &target, i);

    /* Where the mover counts a near miss as a touch, the scan makes no progress, and needs a longer
     * nudge to get past it. */
    double min_step = NUDGE * (scan->scale + fabs(target));
    bool is_stalled = scan->is_at_change && fabs(target - scan->parameter) <= min_step;
    scan->nudge = copysign(is_stalled ? 4 * fabs(scan->nudge) : min_step, scan->nudge);
    scan->step = copysign(arc_max(fabs(scan->step), 4 * min_step), scan->nudge);
    if (target != scan->parameter) {
        struct arc_bounce_chain swapped = scan->chain;
        scan->chain = scan->candidate;
        scan->candidate = swapped;
    }
    scan->parameter = target;
    return arc_scene_check_budget(scan->context.scene, scan->context.plan->problem);
}

/* Builds trajectories and measures their segments. */
#include "core/trajectory/trajectory.h"

#include "core/base/array.h"
#include "core/base/limits.h"
#include "core/base/numeric.h"

double arc_segment_time_to(const struct arc_segment *segment, double y) {
    double vy = segment->start.vy;
    double height_change = y - segment->start.y;
    if (height_change == 0)
        return 0;
    double speed_squared = vy * vy + 2 * segment->ay * height_change;
    if ((height_change > 0) != (vy > 0) || speed_squared < 0)
        return INFINITY;
    return 2 * fabs(height_change) / (fabs(vy) + sqrt(speed_squared));
}

struct arc_aabb arc_segment_bounds(const struct arc_segment *segment) {
    struct arc_state start = segment->start;
    struct arc_state end = arc_segment_at(segment, segment->duration);
    double turn_time = segment->ax == 0 ? 0 : -start.vx / segment->ax;
    double turn = arc_segment_at(segment, arc_clamp(turn_time, 0, segment->duration)).x;
    return (struct arc_aabb){{arc_min(arc_min(start.x, end.x), turn), arc_min(start.y, end.y)},
                             {arc_max(arc_max(start.x, end.x), turn), arc_max(start.y, end.y)}};
}

bool arc_trajectory_append(struct arc_trajectory *trajectory, struct arc_segment segment) {
    struct arc_segment *segments = arc_array_grow(trajectory->segments, trajectory->count,
                                                  &trajectory->capacity, sizeof segment);
    if (!segments)
        return false;
    segments[trajectory->count++] = segment;
    trajectory->segments = segments;
    return true;
}

bool arc_trajectory_append_arc(struct arc_trajectory *trajectory, struct arc_state start,
                               double duration, double ax, double gravity) {
    struct arc_segment first = {
        start.vy > 0 ? ARC_RISE : ARC_FALL, false, start, duration, ax, -gravity};
    double rise_time = start.vy / gravity;
    if (rise_time <= 0 || rise_time >= duration * (1 - ARC_ROUNDING))
        return arc_trajectory_append(trajectory, first);

    first.duration = rise_time;
    struct arc_segment fall = {
        ARC_FALL, false, arc_segment_at(&first, rise_time), duration - rise_time, ax, -gravity};
    fall.start.vy = 0;
    return arc_trajectory_append(trajectory, first) && arc_trajectory_append(trajectory, fall);
}

bool arc_trajectory_append_with_depth(struct arc_trajectory *trajectory, struct arc_segment segment,
                                      struct arc_depth depth) {
    struct arc_depth *depths = arc_array_grow(trajectory->depths, trajectory->count,
                                              &trajectory->depth_capacity, sizeof depth);
    if (!depths)
        return false;
    depths[trajectory->count] = depth;
    trajectory->depths = depths;
    return arc_trajectory_append(trajectory, segment);
}

/* Makes room for the depth of every segment. Returns false if memory runs out. */
static bool reserve_depths(struct arc_trajectory *trajectory) {
    if (trajectory->depth_capacity >= trajectory->count)
        return true;
    struct arc_depth *depths = realloc(trajectory->depths, trajectory->count * sizeof *depths);
    if (!depths)
        return false;
    trajectory->depths = depths;
    trajectory->depth_capacity = trajectory->count;
    return true;
}

bool arc_trajectory_set_depth(struct arc_trajectory *trajectory, struct arc_depth start) {
    if (!reserve_depths(trajectory))
        return false;
    for (size_t i = 0; i < trajectory->count; i++)
        trajectory->depths[i] = arc_depth_after(start, trajectory->segments[i].start.t);
    trajectory->end_depth = arc_depth_after(start, trajectory->end.t);
    return true;
}

/* Shares the horizontal motion of a state between x and the depth, which it returns. */
static struct arc_depth turn_state(struct arc_state *state, double ax, struct arc_vec2 heading) {
    struct arc_depth depth = {heading.y * state->x, heading.y * state->vx, heading.y * ax};
    state->x *= heading.x;
    state->vx *= heading.x;
    return depth;
}

bool arc_trajectory_turn(struct arc_trajectory *trajectory, struct arc_vec2 heading) {
    if (!reserve_depths(trajectory))
        return false;
    for (size_t i = 0; i < trajectory->count; i++) {
        struct arc_segment *segment = &trajectory->segments[i];
        trajectory->depths[i] = turn_state(&segment->start, segment->ax, heading);
        segment->ax *= heading.x;
    }
    trajectory->end_depth = turn_state(&trajectory->end, 0, heading);
    return true;
}

void arc_trajectory_cut(struct arc_trajectory *trajectory, double t) {
    size_t last = trajectory->count - 1;
    while (last > 0 && trajectory->segments[last].start.t >= t * (1 - ARC_ROUNDING))
        last--;
    struct arc_segment *segment = &trajectory->segments[last];
    segment->duration = t - segment->start.t;
    trajectory->end = arc_segment_at(segment, segment->duration);
    trajectory->end.t = t;
    trajectory->end_depth =
        arc_depth_after(arc_trajectory_depth(trajectory, last), segment->duration);
    trajectory->count = last + 1;
}

size_t arc_trajectory_highest_index(const struct arc_trajectory *trajectory) {
    size_t highest = 0;
    double top = trajectory->segments[0].start.y;
    for (size_t i = 1; i < trajectory->count; i++) {
        if (trajectory->segments[i].start.y > top) {
            top = trajectory->segments[i].start.y;
            highest = i;
        }
    }
    return trajectory->end.y > top ? trajectory->count : highest;
}

void arc_trajectory_free(struct arc_trajectory *trajectory) {
    free(trajectory->segments);
    free(trajectory->depths);
    *trajectory = (struct arc_trajectory){0};
}

const char *arc_phase_name(enum arc_phase phase) {
    static const char *const names[] = {
        [ARC_HOLD] = "hold", [ARC_RISE] = "rise",         [ARC_HANG] = "hang",
        [ARC_FALL] = "fall", [ARC_TERMINAL] = "terminal", [ARC_ROLL] = "roll",
    };
    return names[phase];
}

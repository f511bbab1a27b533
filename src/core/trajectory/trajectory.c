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

struct arc_state arc_trajectory_highest(const struct arc_trajectory *trajectory) {
    struct arc_state apex = trajectory->segments[0].start;
    for (size_t i = 0; i < trajectory->count; i++) {
        struct arc_state end = arc_trajectory_segment_end(trajectory, i);
        if (end.y > apex.y)
            apex = end;
    }
    return apex;
}

void arc_trajectory_free(struct arc_trajectory *trajectory) {
    free(trajectory->segments);
    *trajectory = (struct arc_trajectory){0};
}

const char *arc_phase_name(enum arc_phase phase) {
    static const char *const names[] = {
        [ARC_HOLD] = "hold", [ARC_RISE] = "rise",         [ARC_HANG] = "hang",
        [ARC_FALL] = "fall", [ARC_TERMINAL] = "terminal", [ARC_ROLL] = "roll",
    };
    return names[phase];
}

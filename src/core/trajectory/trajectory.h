/* Trajectories. Every jump and throw is described as a list of segments, each with constant
 * acceleration.
 *
 * No segment passes through an apex, so y only rises or only falls along each one. Times are in
 * seconds. The members of a trajectory are in solver coordinates, where the take-off point is (0,
 * 0) and y points up. The functions at the end of this file return the caller's coordinates.
 *
 *     struct arc_state top = arc_trajectory_apex(&jump.flight.trajectory);
 */
#ifndef ARC_CORE_TRAJECTORY_TRAJECTORY_H
#define ARC_CORE_TRAJECTORY_TRAJECTORY_H

#include "core/base/geometry.h"

#include <stddef.h>

#define ARC_EARTH_GRAVITY 9.81 /* The default gravity of a throw, in m/s². */

/* The position and velocity of a body at time `t`. */
struct arc_state {
    double t, x, y, vx, vy;
};

/* Returns the position of a state. */
static inline struct arc_vec2 arc_state_position(struct arc_state state) {
    return (struct arc_vec2){state.x, state.y};
}

/* Converts a state from solver coordinates to the caller's. */
static inline struct arc_state arc_axes_state(struct arc_axes axes, struct arc_state state) {
    return (struct arc_state){state.t, arc_axes_x(axes, state.x), arc_axes_y(axes, state.y),
                              state.vx, axes.up * state.vy};
}

/* The part of a jump or throw that a segment belongs to. docs/feel.md describes the hold, the hang
 * and terminal velocity. */
enum arc_phase { ARC_HOLD, ARC_RISE, ARC_HANG, ARC_FALL, ARC_TERMINAL, ARC_ROLL };

/* A span of motion with the constant acceleration (ax, ay). */
struct arc_segment {
    enum arc_phase phase;
    bool rebounds; /* True if the segment starts with a bounce. */
    struct arc_state start;
    double duration;
    double ax, ay;
};

/* Returns one coordinate after `elapsed` seconds of constant acceleration. */
static inline double arc_position_after(double position, double velocity, double acceleration,
                                        double elapsed) {
    return position + elapsed * (velocity + acceleration * elapsed / 2);
}

/* Returns the state `elapsed` seconds into a segment. The time may lie outside the segment. */
static inline struct arc_state arc_segment_at(const struct arc_segment *segment, double elapsed) {
    const struct arc_state *start = &segment->start;
    return (struct arc_state){
        .t = start->t + elapsed,
        .x = arc_position_after(start->x, start->vx, segment->ax, elapsed),
        .y = arc_position_after(start->y, start->vy, segment->ay, elapsed),
        .vx = start->vx + segment->ax * elapsed,
        .vy = start->vy + segment->ay * elapsed,
    };
}

/* Returns the position `elapsed` seconds into a segment. */
static inline struct arc_vec2 arc_segment_position(const struct arc_segment *segment,
                                                   double elapsed) {
    return arc_state_position(arc_segment_at(segment, elapsed));
}

/* A segment is a quadratic Bézier curve. Returns that curve's control point, with the time of the
 * middle of the segment. */
static inline struct arc_state arc_segment_control(const struct arc_segment *segment) {
    struct arc_segment tangent = {.start = segment->start};
    return arc_segment_at(&tangent, segment->duration / 2);
}

/* Returns free flight from `start`. A rise lasts until its apex, and a fall has an infinite
 * duration. `gravity` must be above 0. */
static inline struct arc_segment arc_segment_ballistic(struct arc_state start, double ax,
                                                       double gravity) {
    return (struct arc_segment){start.vy > 0 ? ARC_RISE : ARC_FALL,           false, start,
                                start.vy > 0 ? start.vy / gravity : INFINITY, ax,    -gravity};
}

/* Returns the bounding box of a segment, which must have a finite duration. */
struct arc_aabb arc_segment_bounds(const struct arc_segment *segment);

/* Returns the seconds until a segment is at height `y`, or infinity if it never is. The segment's
 * duration is ignored: a rise continues to its apex, and a fall continues for ever. */
double arc_segment_time_to(const struct arc_segment *segment, double y);

/* A growable list of segments. Zero-initialise it, then append. A finished trajectory has at least
 * one segment, whose duration may be 0. */
struct arc_trajectory {
    struct arc_segment *segments;
    size_t count, capacity;
    /* The final state. The solver sets it, because the solver knows it without rounding error. */
    struct arc_state end;
    struct arc_axes axes; /* Converts solver coordinates to the caller's. */
};

/* Appends a segment. Returns false if memory runs out. */
bool arc_trajectory_append(struct arc_trajectory *trajectory, struct arc_segment segment);

/* Appends `duration` seconds of free flight from `start`. A flight that passes its apex becomes two
 * segments. `gravity` must be above 0. Returns false if memory runs out. */
bool arc_trajectory_append_arc(struct arc_trajectory *trajectory, struct arc_state start,
                               double duration, double ax, double gravity);

/* Returns the state in which segment `index` ends: the start of the next segment, or the end of the
 * trajectory. */
static inline struct arc_state arc_trajectory_segment_end(const struct arc_trajectory *trajectory,
                                                          size_t index) {
    return index + 1 < trajectory->count ? trajectory->segments[index + 1].start : trajectory->end;
}

/* Returns the highest state in solver coordinates, or the earliest of several equally high ones. */
struct arc_state arc_trajectory_highest(const struct arc_trajectory *trajectory);

/* Frees the segments and leaves the trajectory empty. */
void arc_trajectory_free(struct arc_trajectory *trajectory);

/* Returns the name that replies use for a phase. */
const char *arc_phase_name(enum arc_phase phase);

/* Returns segment `index` in the caller's coordinates. */
static inline struct arc_segment arc_trajectory_segment(const struct arc_trajectory *trajectory,
                                                        size_t index) {
    struct arc_segment segment = trajectory->segments[index];
    segment.start = arc_axes_state(trajectory->axes, segment.start);
    segment.ay *= trajectory->axes.up;
    return segment;
}

/* Returns the highest state in the caller's coordinates. */
static inline struct arc_state arc_trajectory_apex(const struct arc_trajectory *trajectory) {
    return arc_axes_state(trajectory->axes, arc_trajectory_highest(trajectory));
}

/* Returns the final state in the caller's coordinates. */
static inline struct arc_state arc_trajectory_end(const struct arc_trajectory *trajectory) {
    return arc_axes_state(trajectory->axes, trajectory->end);
}

#endif

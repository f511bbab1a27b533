/* Trajectories. Every jump and throw is described as a list of segments, each with constant
 * acceleration.
 *
 * No segment passes through an apex, so y only rises or only falls along each one. Times are in
 * seconds. The members of a trajectory are in solver coordinates, where the take-off point is (0,
 * 0) and y points up. The functions at the end of this file return the caller's coordinates.
 *
 * A throw with three numbers also moves along the depth axis, z. That motion is kept in a second
 * list beside the segments, so that everything that works on a side view is the same for both.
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

/* The position, velocity and acceleration along the depth axis at one moment of a segment. */
struct arc_depth {
    double z, vz, az;
};

/* Returns the depth `elapsed` seconds later. */
static inline struct arc_depth arc_depth_after(struct arc_depth depth, double elapsed) {
    return (struct arc_depth){arc_position_after(depth.z, depth.vz, depth.az, elapsed),
                              depth.vz + depth.az * elapsed, depth.az};
}

/* Returns the motion of a segment over the ground, as seen from above. The x and y of the result
 * are the solver's x and z. Unlike that of other segments, its y may turn round. */
static inline struct arc_segment arc_segment_over_ground(const struct arc_segment *segment,
                                                         struct arc_depth depth) {
    struct arc_segment ground = *segment;
    ground.start.y = depth.z;
    ground.start.vy = depth.vz;
    ground.ay = depth.az;
    return ground;
}

/* A growable list of segments. Zero-initialise it, then append. A finished trajectory has at least
 * one segment, whose duration may be 0. */
struct arc_trajectory {
    struct arc_segment *segments;
    size_t count, capacity;
    /* The final state. The solver sets it, because the solver knows it without rounding error. */
    struct arc_state end;
    struct arc_axes axes; /* Converts solver coordinates to the caller's. */

    /* The depth at the start of each segment, or NULL if the trajectory has two dimensions. */
    struct arc_depth *depths;
    size_t depth_capacity;
    struct arc_depth end_depth;
    struct arc_depth_axis depth_axis;
};

/* Appends a segment. Returns false if memory runs out. */
bool arc_trajectory_append(struct arc_trajectory *trajectory, struct arc_segment segment);

/* Appends `duration` seconds of free flight from `start`. A flight that passes its apex becomes two
 * segments. `gravity` must be above 0. Returns false if memory runs out. */
bool arc_trajectory_append_arc(struct arc_trajectory *trajectory, struct arc_state start,
                               double duration, double ax, double gravity);

/* Appends a segment with its depth. Returns false if memory runs out. */
bool arc_trajectory_append_with_depth(struct arc_trajectory *trajectory, struct arc_segment segment,
                                      struct arc_depth depth);

/* Gives a finished trajectory a depth that starts as `start` at time 0 and keeps one acceleration
 * throughout. It replaces any depth that there was. Returns false if memory runs out. */
bool arc_trajectory_set_depth(struct arc_trajectory *trajectory, struct arc_depth start);

/* Turns a finished trajectory about the vertical line through its origin, so that what was its x
 * axis points along the unit vector `heading`, which is an (x, z). The trajectory must not have a
 * depth yet. Returns false if memory runs out. */
bool arc_trajectory_turn(struct arc_trajectory *trajectory, struct arc_vec2 heading);

/* Ends a trajectory at time `t`, which must be within it. */
void arc_trajectory_cut(struct arc_trajectory *trajectory, double t);

/* Returns the depth at the start of segment `index`, or at the end of the trajectory if `index` is
 * the number of segments. It is all 0 for a trajectory with two dimensions. */
static inline struct arc_depth arc_trajectory_depth(const struct arc_trajectory *trajectory,
                                                    size_t index) {
    return index < trajectory->count && trajectory->depths ? trajectory->depths[index]
                                                           : trajectory->end_depth;
}

/* Returns the state in which segment `index` ends: the start of the next segment, or the end of the
 * trajectory. */
static inline struct arc_state arc_trajectory_segment_end(const struct arc_trajectory *trajectory,
                                                          size_t index) {
    return index + 1 < trajectory->count ? trajectory->segments[index + 1].start : trajectory->end;
}

/* Returns the state at the start of segment `index`, or at the end of the trajectory if `index` is
 * the number of segments. */
static inline struct arc_state arc_trajectory_state(const struct arc_trajectory *trajectory,
                                                    size_t index) {
    return index < trajectory->count ? trajectory->segments[index].start : trajectory->end;
}

/* Returns the index, for arc_trajectory_state, of the highest state, or of the earliest of several
 * equally high ones. */
size_t arc_trajectory_highest_index(const struct arc_trajectory *trajectory);

/* Returns that state, in solver coordinates. */
static inline struct arc_state arc_trajectory_highest(const struct arc_trajectory *trajectory) {
    return arc_trajectory_state(trajectory, arc_trajectory_highest_index(trajectory));
}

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

/* Returns the conversion of all three of the solver's coordinates to the caller's. */
static inline struct arc_axes3 arc_trajectory_axes3(const struct arc_trajectory *trajectory) {
    return (struct arc_axes3){trajectory->axes, trajectory->depth_axis};
}

static inline void arc_trajectory_set_axes3(struct arc_trajectory *trajectory,
                                            struct arc_axes3 axes) {
    trajectory->axes = axes.side;
    trajectory->depth_axis = axes.depth;
}

/* Returns where a state is drawn in a top-down picture. Its y there is its depth, plus its height
 * times `lift`. */
static inline struct arc_state arc_state_from_above(struct arc_state state, struct arc_depth depth,
                                                    double lift) {
    return (struct arc_state){state.t, state.x, depth.z + lift * state.y, state.vx,
                              depth.vz + lift * state.vy};
}

/* A quadratic Bézier curve. */
struct arc_curve {
    struct arc_state start, control, end;
};

/* Returns the curve of segment `index` in a top-down picture, in solver coordinates. With a `lift`
 * of 1 it is also the side view of a trajectory that has no depth. */
static inline struct arc_curve
arc_trajectory_curve_from_above(const struct arc_trajectory *trajectory, size_t index,
                                double lift) {
    const struct arc_segment *segment = &trajectory->segments[index];
    struct arc_segment drawn = {.start = arc_state_from_above(
                                    segment->start, arc_trajectory_depth(trajectory, index), lift),
                                .duration = segment->duration};
    return (struct arc_curve){drawn.start, arc_segment_control(&drawn),
                              arc_state_from_above(arc_trajectory_state(trajectory, index + 1),
                                                   arc_trajectory_depth(trajectory, index + 1),
                                                   lift)};
}

/* A state with three coordinates. */
struct arc_state3 {
    double t;
    struct arc_vec3 position, velocity;
};

/* Converts a state and its depth from solver coordinates to the caller's. */
static inline struct arc_state3 arc_axes3_state(struct arc_axes3 axes, struct arc_state state,
                                                struct arc_depth depth) {
    return (struct arc_state3){
        state.t, arc_axes3_point(axes, (struct arc_vec3){state.x, state.y, depth.z}),
        arc_axes3_vector(axes, (struct arc_vec3){state.vx, state.vy, depth.vz})};
}

/* Returns the state of arc_trajectory_state with its depth, in the caller's coordinates. */
static inline struct arc_state3 arc_trajectory_state3(const struct arc_trajectory *trajectory,
                                                      size_t index) {
    return arc_axes3_state(arc_trajectory_axes3(trajectory),
                           arc_trajectory_state(trajectory, index),
                           arc_trajectory_depth(trajectory, index));
}

#endif

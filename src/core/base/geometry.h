/* Vectors, axis-aligned bounding boxes, and the conversion between a solver's coordinates and the
 * caller's. */
#ifndef ARC_CORE_BASE_GEOMETRY_H
#define ARC_CORE_BASE_GEOMETRY_H

#include "core/base/numeric.h"

struct arc_vec2 {
    double x, y;
};

/* Returns the dot product of two vectors. */
static inline double arc_dot(struct arc_vec2 a, struct arc_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/* Returns the 2D cross product, which is positive if `b` is counter-clockwise of `a`. */
static inline double arc_cross(struct arc_vec2 a, struct arc_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/* Returns the vector multiplied by `factor`. */
static inline struct arc_vec2 arc_scale(struct arc_vec2 a, double factor) {
    return (struct arc_vec2){a.x * factor, a.y * factor};
}

/* Returns the sum of two vectors. */
static inline struct arc_vec2 arc_add(struct arc_vec2 a, struct arc_vec2 b) {
    return (struct arc_vec2){a.x + b.x, a.y + b.y};
}

/* Returns the Euclidean length of a vector. */
static inline double arc_length(struct arc_vec2 a) {
    return sqrt(arc_dot(a, a));
}

/* Returns `to` minus `from`, which is the vector that leads from `from` to `to`. */
static inline struct arc_vec2 arc_sub(struct arc_vec2 to, struct arc_vec2 from) {
    return (struct arc_vec2){to.x - from.x, to.y - from.y};
}

/* A vector of a throw. In a solver, y is up, and z is the second horizontal axis. As a request
 * gives it, z is NaN if there are only two numbers. */
struct arc_vec3 {
    double x, y, z;
};

/* These do for three coordinates what the functions above do for two. */
static inline double arc_dot3(struct arc_vec3 a, struct arc_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct arc_vec3 arc_scale3(struct arc_vec3 a, double factor) {
    return (struct arc_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline struct arc_vec3 arc_add3(struct arc_vec3 a, struct arc_vec3 b) {
    return (struct arc_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct arc_vec3 arc_sub3(struct arc_vec3 to, struct arc_vec3 from) {
    return (struct arc_vec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

/* Returns the length of the horizontal part of a solver's vector. */
static inline double arc_horizontal_length(struct arc_vec3 a) {
    return a.z == 0 ? fabs(a.x) : sqrt(a.x * a.x + a.z * a.z);
}

static inline double arc_length3(struct arc_vec3 a) {
    return a.z == 0 ? hypot(a.x, a.y) : sqrt(arc_dot3(a, a));
}

/* An axis-aligned bounding box. */
struct arc_aabb {
    struct arc_vec2 min, max;
};

/* Returns the smallest box that contains both points. */
static inline struct arc_aabb arc_aabb_around(struct arc_vec2 a, struct arc_vec2 b) {
    return (struct arc_aabb){{arc_min(a.x, b.x), arc_min(a.y, b.y)},
                             {arc_max(a.x, b.x), arc_max(a.y, b.y)}};
}

/* Returns the smallest box that contains both boxes. */
static inline struct arc_aabb arc_aabb_union(struct arc_aabb a, struct arc_aabb b) {
    return (struct arc_aabb){{arc_min(a.min.x, b.min.x), arc_min(a.min.y, b.min.y)},
                             {arc_max(a.max.x, b.max.x), arc_max(a.max.y, b.max.y)}};
}

/* Returns the greatest absolute value among the box's coordinates. */
static inline double arc_aabb_magnitude(struct arc_aabb box) {
    return arc_max(arc_max(-box.min.x, box.max.x), arc_max(-box.min.y, box.max.y));
}

/* Returns whether two boxes overlap or touch. */
static inline bool arc_aabb_intersects(struct arc_aabb a, struct arc_aabb b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/* The relation between a solver's coordinates and the caller's, which are those of the request.
 * Solvers work with the take-off point at (0, 0) and y upward, so that they lose no precision when
 * that point is far from the caller's origin. */
struct arc_axes {
    struct arc_vec2 origin; /* the solver's (0, 0) in the caller's coordinates */
    double up;              /* 1 if the caller's y grows upward, -1 if it grows downward */
};

/* Converts a solver's x to the caller's. */
static inline double arc_axes_x(struct arc_axes axes, double x) {
    return axes.origin.x + x;
}

/* Converts a solver's y to the caller's. */
static inline double arc_axes_y(struct arc_axes axes, double y) {
    return axes.origin.y + axes.up * y;
}

/* Converts a point from a solver's coordinates to the caller's. */
static inline struct arc_vec2 arc_axes_point(struct arc_axes axes, struct arc_vec2 point) {
    return (struct arc_vec2){arc_axes_x(axes, point.x), arc_axes_y(axes, point.y)};
}

/* Converts a point from the caller's coordinates to a solver's. */
static inline struct arc_vec2 arc_axes_local(struct arc_axes axes, struct arc_vec2 point) {
    return (struct arc_vec2){point.x - axes.origin.x, axes.up * (point.y - axes.origin.y)};
}

/* Converts a box from the caller's coordinates to a solver's. */
static inline struct arc_aabb arc_axes_local_aabb(struct arc_axes axes, struct arc_aabb box) {
    return arc_aabb_around(arc_axes_local(axes, box.min), arc_axes_local(axes, box.max));
}

/* The depth axis is a solver's z, the second horizontal axis of a throw with three numbers. It is
 * the caller's z if the caller's y is up, and the caller's y if z is up. */
struct arc_depth_axis {
    double origin; /* the solver's z of 0 in the caller's coordinates */
    /* 1 or -1, so that the solver's z grows up the screen when the ground is seen from above. It is
     * 0 for a throw with two numbers, which has no depth axis. */
    double sign;
    bool is_z_up; /* The caller's z is up. */
};

/* The relation between a solver's three coordinates and the caller's. */
struct arc_axes3 {
    struct arc_axes side; /* converts x and the height, whichever name the caller has for it */
    struct arc_depth_axis depth;
};

/* Converts a velocity or another direction from a solver's coordinates to the caller's. */
static inline struct arc_vec3 arc_axes3_vector(struct arc_axes3 axes, struct arc_vec3 vector) {
    double height = axes.side.up * vector.y;
    double depth = axes.depth.sign * vector.z;
    return axes.depth.is_z_up ? (struct arc_vec3){vector.x, depth, height}
                              : (struct arc_vec3){vector.x, height, depth};
}

/* Returns the solver's (0, 0, 0) in the caller's coordinates. */
static inline struct arc_vec3 arc_axes3_origin(struct arc_axes3 axes) {
    struct arc_vec2 side = axes.side.origin;
    return axes.depth.is_z_up ? (struct arc_vec3){side.x, axes.depth.origin, side.y}
                              : (struct arc_vec3){side.x, side.y, axes.depth.origin};
}

/* Converts a point from a solver's coordinates to the caller's. */
static inline struct arc_vec3 arc_axes3_point(struct arc_axes3 axes, struct arc_vec3 point) {
    return arc_add3(arc_axes3_origin(axes), arc_axes3_vector(axes, point));
}

/* Converts a direction from the caller's coordinates to a solver's. An absent coordinate is 0. */
static inline struct arc_vec3 arc_axes3_local_vector(struct arc_axes3 axes,
                                                     struct arc_vec3 vector) {
    double height = arc_or(axes.depth.is_z_up ? vector.z : vector.y, 0);
    double depth = arc_or(axes.depth.is_z_up ? vector.y : vector.z, 0);
    return (struct arc_vec3){arc_or(vector.x, 0), axes.side.up * height, axes.depth.sign * depth};
}

/* Converts a point from the caller's coordinates to a solver's. */
static inline struct arc_vec3 arc_axes3_local(struct arc_axes3 axes, struct arc_vec3 point) {
    return arc_axes3_local_vector(axes, arc_sub3(point, arc_axes3_origin(axes)));
}

/* Returns the conversion between a solver's (x, z) and the caller's two horizontal coordinates. */
static inline struct arc_axes arc_axes3_ground(struct arc_axes3 axes) {
    return (struct arc_axes){{axes.side.origin.x, axes.depth.origin}, axes.depth.sign};
}

#endif

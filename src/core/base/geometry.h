/* 2D vectors, axis-aligned bounding boxes, and the conversion between a solver's coordinates and
 * the caller's. */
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

#endif

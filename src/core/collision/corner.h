/* The edges that meet at one contact point, used to resolve exact corner hits.
 *
 * On a tile grid a body often touches several obstacles at the very same point. Testing them one by
 * one would catch the body on the seams between tiles, so they are combined here. Each face that
 * ends at the point becomes a ray out of it, and each face that passes through becomes two. The
 * rays divide the directions around the point into sectors. A sector that no obstacle fills is an
 * opening, through which the feet can leave.
 *
 * For example, the seam between two floor tiles has rays to the left, to the right and down. The
 * tiles fill both lower sectors, so the only opening is the upper half. The result does not depend
 * on which solids the rays came from, or in which order. A polygon therefore has the same openings
 * as the same shape built from rectangles.
 *
 * A body with a size also fits a gap of exactly that size. Such an exact gap is an opening of no
 * angle: it runs along one ray, with obstacles on both sides.
 *
 * Angles here are counter-clockwise from +x, in quarter turns, so a full turn is 4. They are
 * pseudo-angles, which need no trigonometry. They sort as true angles do, and opposite directions
 * differ by 2, but they are not proportional to true angles. */
#ifndef ARC_CORE_COLLISION_CORNER_H
#define ARC_CORE_COLLISION_CORNER_H

#include "core/collision/scene.h"

/* Two directions count as parallel if the sine of the angle between them is below this. */
#define ARC_PARALLEL 1e-9

/* The side of a ray that a face's normal points to. */
enum arc_facing { ARC_COUNTER_CLOCKWISE, ARC_CLOCKWISE };

/* A face that lies along a ray. If several do, the ray prefers one that goes through the contact
 * point, and then the one with the lowest solid index. */
struct arc_ray_face {
    struct arc_face face;
    bool found;        /* False if no face of the level faces this side of the ray. */
    bool goes_through; /* True if the face's obstacle has no vertex at the contact point. */
    bool is_line;      /* True if any of the faces here belongs to an open line. */
};

/* A direction in which at least one face leaves the contact point. */
struct arc_ray {
    struct arc_vec2 direction; /* A unit vector. */
    double angle;
    double solid_span; /* The angle that obstacles fill, counter-clockwise from this ray. */
    bool is_sealed; /* True if the body cannot fit a gap along this ray; see arc_face_is_sealed. */
    /* Whether [0] the sector counter-clockwise of this ray is open, and whether [1] an exact gap
     * along the ray is open. */
    bool opens[2];
    struct arc_ray_face faces[2]; /* Indexed by enum arc_facing. */
};

/* A growable list of rays. */
struct arc_rays {
    struct arc_ray *items; /* Sorted by ascending angle. */
    size_t count, capacity;
    /* Enough for nearly every corner, so that it needs no allocation. */
    struct arc_ray inline_items[6];
};

/* Everything that the body touches at one point. The struct points into itself, so it must not be
 * copied. */
struct arc_corner {
    struct arc_vec2 at; /* The contact point, which is the position of the feet. */
    struct arc_body body;
    double tolerance;         /* The largest tolerance of any face here. */
    struct arc_rays rays;     /* The rays of the solids that are not one-way. */
    struct arc_rays one_ways; /* The rays of one-way tops, which do not bound openings. */
    struct arc_vec2 divider; /* The normal of a sealed face that goes through the point, or zero. */
    bool has_gates;          /* True if a gate is near. Only arc_corner_add_gate gives it rays. */
    bool is_top_down;        /* As in the scene. */
    size_t inside; /* The lowest index of a solid that the body overlaps, or ARC_NO_SOLID. */
};

/* A free sector, which runs counter-clockwise from its first ray to its second. */
struct arc_opening {
    const struct arc_ray *first, *second;
    double span;   /* The angle between the rays. It is 0 for an exact gap. */
    bool *is_open; /* Points into the first ray. Set it to false to close the opening. */
};

/* Collects the faces that touch the point `at`, and finds the openings between them. If the budget
 * or memory runs out, the corner has no rays and arc_scene_check_budget reports it. Free the corner
 * with arc_corner_free. */
void arc_corner_gather(struct arc_corner *corner, struct arc_scene *scene, struct arc_vec2 at,
                       double tolerance);

/* Adds the blocking face of a gate as if the gate were solid, and finds the openings again. The
 * gate's other sides stop nothing, so the faces that stand for them have ARC_NO_SOLID as their
 * solid. */
void arc_corner_add_gate(struct arc_corner *corner, struct arc_scene *scene,
                         const struct arc_face *face);

/* Frees any rays that were allocated. */
void arc_corner_free(struct arc_corner *corner);

/* Iterates over the openings that are still open. Start with `*cursor` at 0. Returns false when
 * there are no more. */
bool arc_corner_next_opening(struct arc_corner *corner, size_t *cursor,
                             struct arc_opening *opening);

/* Returns whether a width or height of the body is so small that it counts as 0. */
static inline bool arc_corner_is_thin(const struct arc_corner *corner, double size) {
    return size <= 16 * corner->tolerance;
}

/* Returns whether the body is a point or a line. Only such a body can be on either side of a face
 * at the same position, so only then must its side be tracked. */
static inline bool arc_corner_side_matters(const struct arc_corner *corner) {
    return arc_corner_is_thin(corner, arc_min(corner->body.width, corner->body.height));
}

/* Returns the counter-clockwise angle from one angle to another, from 0 up to 4. */
static inline double arc_angle_between(double from_angle, double to_angle) {
    return to_angle - from_angle + (to_angle < from_angle ? 4 : 0);
}

/* Returns whether an angle is clearly less than half a turn, as in the corner of a room. */
static inline bool arc_is_under_half_turn(double span) {
    return span < 2 - ARC_PARALLEL;
}

/* Returns one of the two faces that bound an opening and face into it. ARC_COUNTER_CLOCKWISE gives
 * the face on the first ray, and ARC_CLOCKWISE the face on the second. */
static inline const struct arc_ray_face *arc_opening_face(const struct arc_opening *opening,
                                                          enum arc_facing facing) {
    return &(facing == ARC_COUNTER_CLOCKWISE ? opening->first : opening->second)->faces[facing];
}

/* Returns the unit vector that bisects an opening. */
struct arc_vec2 arc_opening_middle(const struct arc_opening *opening);

#endif

/* A scene is a world as one body collides with it, in solver coordinates.
 *
 * Each rectangle, and each edge of a polygon or line, is grown by the body's box into a convex
 * obstacle (a Minkowski sum). The body can then be treated as the point at its feet, the middle of
 * its bottom edge. A collision is that point crossing a face of an obstacle.
 *
 * A scene costs nothing to make, because obstacles are grown only when a search finds them.
 *
 *     struct arc_scene_search search;
 *     arc_scene_search(&search, &scene, box, box.min, arc_scene_tolerance(&scene, box));
 *     for (struct arc_obstacle obstacle; arc_scene_next(&search, &obstacle);)
 *         look_at(obstacle.faces, obstacle.face_count);
 *     if (!arc_scene_check_budget(&scene, problem))
 *         return false;
 */
#ifndef ARC_CORE_COLLISION_SCENE_H
#define ARC_CORE_COLLISION_SCENE_H

#include "core/base/budget.h"
#include "core/collision/world.h"
#include "core/trajectory/flight.h"

/* The solid index that means "none". */
#define ARC_NO_SOLID SIZE_MAX

/* The size of a body's box. */
struct arc_body {
    double width, height; /* Either may be 0. */
};

/* One straight side of an obstacle. "In front of" a face means on the side that its normal points
 * to. */
struct arc_face {
    struct arc_vec2 start, end; /* The faces run counter-clockwise around their obstacle. */
    struct arc_vec2 normal;     /* A unit vector that points out of the obstacle. */
    double tolerance;           /* How deep rounding error alone may put a body into this face. */
    size_t solid;               /* The index of the solid in the level. */
};

/* Classifies a unit normal. A face up to 50° steep is a floor, or a ceiling if it faces down. */
static inline enum arc_contact_kind arc_normal_kind(struct arc_vec2 normal) {
    return normal.y >= ARC_FLOOR_COSINE    ? ARC_FLOOR
           : normal.y <= -ARC_FLOOR_COSINE ? ARC_CEILING
                                           : ARC_WALL;
}

/* Returns the distance within which a body counts as touching the face. */
static inline double arc_face_contact_distance(const struct arc_face *face) {
    return 4 * face->tolerance;
}

/* Returns how far `point` is in front of the face's line. It is negative behind the line. */
static inline double arc_face_distance(const struct arc_face *face, struct arc_vec2 point) {
    return arc_dot(face->normal, arc_sub(point, face->start));
}

/* Returns the unit vector from the face's start to its end. */
static inline struct arc_vec2 arc_face_direction(const struct arc_face *face) {
    return (struct arc_vec2){-face->normal.y, face->normal.x};
}

/* Returns the distance along the face from its start to `point`. It is negative before the
 * start. */
static inline double arc_face_behind(const struct arc_face *face, struct arc_vec2 point) {
    return arc_dot(arc_face_direction(face), arc_sub(point, face->start));
}

/* Returns the distance along the face from `point` to its end. It is negative past the end. */
static inline double arc_face_ahead(const struct arc_face *face, struct arc_vec2 point) {
    return arc_dot(arc_face_direction(face), arc_sub(face->end, point));
}

/* Returns whether `point` projects onto the face, within the contact distance. */
static inline bool arc_face_spans(const struct arc_face *face, struct arc_vec2 point) {
    return arc_min(arc_face_behind(face, point), arc_face_ahead(face, point)) >=
           -arc_face_contact_distance(face);
}

/* Returns whether `point` is on the face, within the contact distance. */
static inline bool arc_face_touches(const struct arc_face *face, struct arc_vec2 point) {
    return fabs(arc_face_distance(face, point)) <= arc_face_contact_distance(face) &&
           arc_face_spans(face, point);
}

/* Returns the higher end of the face. */
static inline struct arc_vec2 arc_face_top(const struct arc_face *face) {
    return face->start.y > face->end.y ? face->start : face->end;
}

/* Returns the y of the face's line at `x`. The result is exact for a horizontal face. The face must
 * not be vertical. */
static inline double arc_face_y(const struct arc_face *face, double x) {
    return face->start.y - (x - face->start.x) * face->normal.x / face->normal.y;
}

/* Returns whether the body has no thickness in the direction of the face's normal. Such a body
 * cannot slip between this face and another that lies against it, as in the seam between two tiles.
 * A body with thickness does fit a gap of exactly its own size. */
static inline bool arc_face_is_sealed(const struct arc_face *face, struct arc_body body) {
    return fabs(face->normal.x) * body.width + fabs(face->normal.y) * body.height <=
           4 * arc_face_contact_distance(face);
}

/* A rectangle or one edge, grown by the body's box. */
struct arc_obstacle {
    struct arc_face faces[6]; /* A one-way top has only its floor faces, and a gate has one face. */
    size_t face_count;
    uint8_t one_way; /* An enum arc_pass_direction. */
    bool is_line;    /* True if it was grown from an edge of an open line. */
};

/* These two grow a box, or an edge, by the body and add the faces to `obstacle`. The obstacle must
 * have its flags set and no faces yet. Each face copies its `solid` and `tolerance` from
 * `prototype`. */
void arc_obstacle_grow_box(struct arc_obstacle *obstacle, struct arc_aabb box, struct arc_body body,
                           struct arc_face prototype);
void arc_obstacle_grow_edge(struct arc_obstacle *obstacle, struct arc_vec2 from, struct arc_vec2 to,
                            struct arc_body body, struct arc_face prototype);

/* A world, a body and a take-off point. A scene owns no memory and may be copied. */
struct arc_scene {
    const struct arc_world *world; /* NULL for empty space, which must not be searched. */
    struct arc_body body;
    struct arc_axes axes;      /* Converts solver coordinates to the world's. */
    struct arc_budget *budget; /* Searches spend its collision tests. */
    bool is_out_of_memory; /* Set when an allocation fails; arc_scene_check_budget reports it. */
    /* The level is a map that is seen from above, and has no floors or ceilings (top_down.h). */
    bool is_top_down;
    const size_t *skipped; /* The indexes of solids that searches ignore, in ascending order. */
    size_t skipped_count;
};

/* Returns whether `solid` is in the scene's `skipped` list. */
bool arc_scene_skips(const struct arc_scene *scene, size_t solid);

/* Compares two solid indexes, for sorting `skipped` with qsort. */
int arc_compare_solids(const void *left, const void *right);

/* Returns the height below which a jump has fallen out of the level. That is the bottom of the
 * level's bounds, or without bounds the lower of the solids' bottom and `landing_height`. It is
 * never above the take-off point. */
double arc_scene_bottom(const struct arc_scene *scene, double landing_height);

/* Returns the rounding error that a body's position may have while it is inside `box`. */
static inline double arc_scene_tolerance(const struct arc_scene *scene, struct arc_aabb box) {
    return ARC_ROUNDING *
           (arc_aabb_magnitude(box) + fabs(scene->axes.origin.x) + fabs(scene->axes.origin.y) +
            scene->body.width + scene->body.height + ARC_MIN_MAGNITUDE);
}

/* Takes `tests` collision tests from the budget. Returns false once the budget is spent. Searches
 * then find nothing, so call arc_scene_check_budget before trusting a result. */
static inline bool arc_scene_spend(struct arc_scene *scene, size_t tests) {
    size_t *left = &scene->budget->collision_tests;
    *left = *left > tests ? *left - tests : 0;
    return *left > 0;
}

/* Returns false with a problem if memory ran out, the request was cancelled or the collision tests
 * are spent. */
bool arc_scene_check_budget(const struct arc_scene *scene, struct arc_problem *problem);

/* The state of one search for obstacles. It owns no memory. */
struct arc_scene_search {
    struct arc_scene *scene;
    double tolerance;                  /* The base tolerance of the faces that are returned. */
    const struct arc_aabb_item *piece; /* The tree's current piece, or NULL. */
    size_t edges_done;                 /* How many edges of that piece have been visited. */
    struct arc_aabb_tree_search tree;
};

/* Starts a search for every obstacle that the feet may touch inside `box`. Obstacles near `from`
 * tend to come first. `tolerance` usually comes from arc_scene_tolerance. */
void arc_scene_search(struct arc_scene_search *search, struct arc_scene *scene, struct arc_aabb box,
                      struct arc_vec2 from, double tolerance);

/* Restricts the rest of a search to a smaller box. */
void arc_scene_narrow(struct arc_scene_search *search, struct arc_aabb box);

/* Writes the next obstacle to `obstacle`. Returns false when there are no more, or when the budget
 * is spent. */
bool arc_scene_next(struct arc_scene_search *search, struct arc_obstacle *obstacle);

/* Returns whether an edge of a polygon or line faces upward, and is shallow enough to be a floor.
 * Of a one-way solid, only such edges stop a body. With y growing upward, `winding` is 1 if the
 * polygon's points go counter-clockwise, and -1 if they go clockwise. */
static inline bool arc_edge_is_top(const struct arc_solid *solid, double winding,
                                   struct arc_vec2 from, struct arc_vec2 to) {
    struct arc_vec2 along = arc_sub(to, from);
    bool is_clockwise = solid->open ? along.x > 0 : winding < 0;
    return (is_clockwise ? along.x : -along.x) >= ARC_FLOOR_COSINE * arc_length(along);
}

/* Returns the lowest index of a polygon that contains the center of the body, or ARC_NO_SOLID. A
 * polygon's obstacles cover only its edges, so they miss a body that is wholly inside. */
size_t arc_scene_polygon_around(struct arc_scene *scene, struct arc_vec2 feet);

#endif

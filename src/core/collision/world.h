/* The collision world: a level's shapes and the AABB tree that indexes them, in the caller's
 * coordinates.
 *
 * A world is built once and never changed. It knows nothing of a body, a take-off point or a
 * budget, so any number of queries and threads may share it. scene.h adds those things. */
#ifndef ARC_CORE_COLLISION_WORLD_H
#define ARC_CORE_COLLISION_WORLD_H

#include "core/base/fields.h"
#include "core/base/geometry.h"
#include "core/base/limits.h"
#include "core/collision/aabb_tree.h"

#include <float.h>
#include <stddef.h>

struct arc_rectangle {
    double x, y; /* The corner with the minimum coordinates. */
    double width, height;
};

/* Returns the box that a rectangle covers. */
static inline struct arc_aabb arc_rectangle_aabb(struct arc_rectangle rectangle) {
    return (struct arc_aabb){{rectangle.x, rectangle.y},
                             {rectangle.x + rectangle.width, rectangle.y + rectangle.height}};
}

/* The direction in which a body may pass a one-way solid, on the screen whichever way y grows. The
 * solid stops a body only at the face on that side, and only from outside. One that is passed to
 * the left, to the right or downward is called a gate, and is always a rectangle. */
enum arc_pass_direction {
    ARC_PASS_NONE,
    ARC_PASS_UP,
    ARC_PASS_LEFT,
    ARC_PASS_RIGHT,
    ARC_PASS_DOWN
};

/* Returns the API's name for the direction ARC_PASS_UP + `index`, or NULL past the last. */
const char *arc_pass_direction_name(size_t index);

static inline bool arc_is_gate(enum arc_pass_direction direction) {
    return direction > ARC_PASS_UP;
}

static inline bool arc_is_side_gate(enum arc_pass_direction direction) {
    return direction == ARC_PASS_LEFT || direction == ARC_PASS_RIGHT;
}

/* Returns the unit vector of a direction, with y growing upward. It is also the normal of the face
 * that stops a body. */
static inline struct arc_vec2 arc_pass_vector(enum arc_pass_direction direction) {
    return (struct arc_vec2){(direction == ARC_PASS_RIGHT) - (direction == ARC_PASS_LEFT),
                             (direction == ARC_PASS_UP) - (direction == ARC_PASS_DOWN)};
}

/* One shape of a level: a rectangle, a polygon or an open line. Hazards and ladders use this type
 * too. */
struct arc_solid {
    struct arc_rectangle rectangle; /* Used when there are no points. */
    struct arc_vec2 *points;        /* In either winding order. The outline may be concave. */
    size_t point_count; /* 0 for a rectangle, at least 3 for a polygon, at least 2 for a line. */
    bool open;          /* True if the points form a line, which has no inside. */
    uint8_t one_way;    /* An enum arc_pass_direction. It is ARC_PASS_NONE for a plain solid. */
};

/* Returns the bounding box of a solid. */
struct arc_aabb arc_solid_aabb(const struct arc_solid *solid);

/* Returns how far rounding may have moved the outline of a shape that lies inside `box`. */
static inline double arc_aabb_rounding_error(struct arc_aabb box) {
    return 4 * DBL_EPSILON * arc_aabb_magnitude(box);
}

/* Enlarges a box so that it intersects everything that touches it within rounding error. */
static inline struct arc_aabb arc_aabb_pad_for_rounding(struct arc_aabb box) {
    double padding = 8 * arc_aabb_rounding_error(box);
    return (struct arc_aabb){{box.min.x - padding, box.min.y - padding},
                             {box.max.x + padding, box.max.y + padding}};
}

/* One custom property of a marker, or one id that a property refers to. */
struct arc_marker_property {
    const char *name;
    const char *text;  /* The text, or the id of a reference. NULL for a number or a boolean. */
    double number;     /* The number, or 1 or 0 for a boolean. NaN if there is a text. */
    bool is_reference; /* True if `text` is an id. The level may have no marker with that id. */
    const struct arc_vec2 *points; /* Those of a path. It then has no text and no number. */
    size_t point_count;
};

/* A named point or box that stops nothing, such as a start, a coin or an exit. */
struct arc_marker {
    const char *name, *class_name, *layer; /* Each may be NULL or empty. */
    struct arc_rectangle box;              /* Has no size if the marker is a point. */
    const char *id;                        /* What references call this marker, or NULL. */
    /* The values come first, then the references, with one entry for each id, and then the paths. A
     * name can occur among both, because a Tiled object property is also listed as a number. */
    const struct arc_marker_property *properties;
    size_t property_count;
    const struct arc_vec2 *points; /* Those of a marker that is a polygon or a polyline. */
    size_t point_count;
    bool open; /* True for a polyline. */
};

/* One room of a level that was joined from several. The rooms of a level never overlap. */
struct arc_room {
    const char *name;
    struct arc_rectangle box;
};

/* Returns the index of the first room before `rooms[index]` that overlaps it by more than a
 * rounding error, or `index` if there is none. */
size_t arc_room_find_overlap(const struct arc_room *rooms, size_t index);

/* The contents of a level. A world borrows all of these arrays for as long as it exists. */
struct arc_world_definition {
    const struct arc_solid *solids;
    size_t solid_count;
    const struct arc_solid *hazards, *ladders;
    size_t hazard_count, ladder_count;
    const struct arc_marker *markers;
    size_t marker_count;
    struct arc_rectangle bounds; /* NaN if the level has no bounds. */
    const struct arc_room *rooms;
    size_t room_count; /* 0 if the level is not divided into rooms. */
};

/* A member of a /level reply that is accepted only so that the reply can be sent back unchanged. */
#define ARC_IGNORED_FIELD(field_name)                                                              \
    {                                                                                              \
        .name = (field_name), .type = ARC_IGNORED,                                                 \
        .about = "Ignored. It is accepted so that a /level reply can be sent unchanged."           \
    }

/* The request fields of a level. ARC_WORLD_FIELDS gives the rows for the field table of any struct
 * that starts with an arc_world_definition. */
extern const struct arc_field arc_solid_item, arc_marker_item, arc_room_item, arc_bounds_fields[];
#define ARC_SHAPES_FIELD(list, count)                                                              \
    ARC_FIELD(struct arc_world_definition, list, ARC_LIST),                                        \
        ARC_ITEMS(struct arc_world_definition, count, struct arc_solid, &arc_solid_item,           \
                  ARC_MAX_SOLIDS)
#define ARC_WORLD_FIELDS                                                                           \
    {ARC_SHAPES_FIELD(solids, solid_count),                                                        \
     .about = "Shapes that stop the body. Required, unless there is a `grid`."},                   \
        {ARC_SHAPES_FIELD(hazards, hazard_count),                                                  \
         .about = "Shapes that hurt the body but do not stop it. If one hurts the body on a "      \
                  "path, the reply for that path has `hazard`."},                                  \
        {ARC_SHAPES_FIELD(ladders, ladder_count), .about = "Shapes that can be climbed."},         \
        {ARC_FIELD(struct arc_world_definition, markers, ARC_LIST),                                \
         ARC_ITEMS(struct arc_world_definition, marker_count, struct arc_marker, &arc_marker_item, \
                   ARC_MAX_MARKERS),                                                               \
         .about = "Named points and boxes, such as starts, coins and exits."},                     \
        {ARC_FIELD(struct arc_world_definition, rooms, ARC_LIST),                                  \
         ARC_ITEMS(struct arc_world_definition, room_count, struct arc_room, &arc_room_item,       \
                   ARC_MAX_ROOMS),                                                                 \
         .about = "The rooms that the level was joined from. They may touch, but not overlap."},   \
    {                                                                                              \
        ARC_FIELD(struct arc_world_definition, bounds, ARC_OBJECT),                                \
            .members = arc_bounds_fields, .type_name = "Bounds",                                   \
            .about = "The level's bounding rectangle. A jump that leaves through its bottom has "  \
                     "fallen."                                                                     \
    }

/* A level and its indexes. Zero-initialise it, and free it with arc_world_free even if building it
 * failed. */
struct arc_world {
    struct arc_world_definition definition;
    struct arc_aabb extent;       /* The bounding box of the solids, if there are any. */
    bool has_one_ways, has_gates; /* Whether it has one-way tops, and whether it has gates. */
    struct arc_aabb_tree tree;    /* Indexes the solids. */
    /* Separate worlds that have the hazards, and the ladders, as their solids, so that a scene can
     * search them. Each is NULL if the level has no such shapes. */
    struct arc_world *hazards, *ladders;
};

/* Returns the definition of an empty level with no bounds. */
struct arc_world_definition arc_world_defaults(void);

/* Returns a solid with nothing set. The caller sets its rectangle or its points. */
struct arc_solid arc_solid_defaults(void);

/* Validates a definition and builds its world. Returns false with a problem if a shape is invalid,
 * a limit is exceeded or memory runs out. */
bool arc_world_build(const struct arc_world_definition *definition, struct arc_world *world,
                     struct arc_problem *problem);

/* Builds the world of a definition that is known to be valid, and has no hazards or ladders.
 * Returns false with a problem if memory runs out. */
bool arc_world_index(const struct arc_world_definition *definition, struct arc_world *world,
                     struct arc_problem *problem);

/* Frees the world's indexes, but not the shapes that it borrowed. */
void arc_world_free(struct arc_world *world);

#endif

/* The request field `level`, which holds a /level reply unchanged, a list of solids or a grid.
 * It is read separately from the other fields, so that the items of a batch can share one level. */
#ifndef ARC_REQUEST_LEVEL_INPUT_H
#define ARC_REQUEST_LEVEL_INPUT_H

#include "core/collision/world.h"
#include "request/reader.h"

/* A request's level. Zero-initialise it, and free it with arc_level_input_free. */
struct arc_level_input {
    struct arc_world_definition definition;
    struct arc_deferred_object grid; /* Valid only while the level is being read. */
    double version;
    int y_axis; /* -1 if the level does not give one. */

    enum { ARC_LEVEL_UNREAD, ARC_LEVEL_READ, ARC_LEVEL_INDEXED, ARC_LEVEL_REFUSED } status;
    struct arc_world world; /* Valid once the level is indexed. */
    struct arc_pool pool;   /* Holds the lists and strings of `definition`. */
    /* What a grid's legend warns of, or NULL. It is in `pool`. */
    const struct arc_warning *warning;
    struct arc_problem failure; /* Why the level was refused, if it was. */
};

/* The fields of a level object. */
extern const struct arc_field arc_level_input_fields[];

/* Reads the level's fields from `deferred`. Returns false with a problem if they are invalid. Only
 * the first call does the work; later calls repeat its result. */
bool arc_level_input_read(struct arc_level_input *level, const struct arc_deferred_object *deferred,
                          struct arc_problem *problem);

/* Builds `world` from a level that has been read. Returns false with a problem if that fails. Only
 * the first call does the work; later calls repeat its result. */
bool arc_level_input_index(struct arc_level_input *level, struct arc_problem *problem);

/* Frees what a struct arc_level_input owns, but not the struct itself. */
arc_destructor arc_level_input_free;

#endif

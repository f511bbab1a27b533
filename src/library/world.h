/* The C library's worlds, which are built from a game's shapes or read from JSON. */
#ifndef ARC_LIBRARY_WORLD_H
#define ARC_LIBRARY_WORLD_H

#include "core/collision/space.h"
#include "request/level_input.h"

#include <arcd.h>

struct arcd_world {
    struct arc_level_input level; /* It is always indexed. */
};

/* Puts a world, which may be NULL, into a solver's space, and passes on any warning about its
 * grid. Returns false with a problem if the two
 * disagree on the direction of y. */
bool arc_space_use_world(struct arc_space *space, const arcd_world *world,
                         struct arc_warnings *warnings, struct arc_problem *problem);

/* Parses the argument `json` of a public function into `pool`. Returns NULL with a problem if it is
 * NULL, too long or not JSON. */
const cJSON *arc_parse_argument(const char *json, struct arc_pool *pool,
                                struct arc_problem *problem);

#endif

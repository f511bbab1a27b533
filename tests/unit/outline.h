/* A reference implementation of collision that is as simple as possible and shares no code with the
 * core's. It lists the edges that the feet cannot cross, and tests every one. Its answer is right
 * except in ties, such as exact corner hits. */
#ifndef ARC_TESTS_OUTLINE_H
#define ARC_TESTS_OUTLINE_H

#include "grid.h"

/* The edges of all the tiles, each tile grown by the body. */
struct outline {
    struct outline_edge {
        struct arc_vec2 from, to, normal;
    } edges[8 * CELLS];
    size_t count;
};

/* Builds the outline for a body that must keep `clearance` on every side. */
void outline_build(const struct grid *grid, struct arc_body body, double clearance,
                   struct outline *outline);

struct outline_hit {
    double time; /* Infinite if nothing is hit. */
    struct arc_vec2 normal;
};

/* Returns the first edge that the path `at + velocity·t + acceleration·t²/2` enters, for t from 0
 * to `until`. */
struct outline_hit outline_first_hit(const struct outline *outline, struct arc_vec2 at,
                                     struct arc_vec2 velocity, struct arc_vec2 acceleration,
                                     double until);

static inline bool is_floor_normal(struct arc_vec2 normal) {
    return normal.y >= cos(50 * M_PI / 180);
}

#endif

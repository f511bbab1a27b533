/* Explains the near misses of a finished flight: how far it fell short of the top of each wall that
 * it hit, and which one-way tops it was too low for. */
#ifndef ARC_CORE_COLLISION_LEDGE_H
#define ARC_CORE_COLLISION_LEDGE_H

#include "core/collision/scene.h"

/* Fills in `short_by`, `ledge` and `cleared` for each of the flight's wall collisions. Returns
 * false if the budget or memory runs out. */
bool arc_ledges_measure(struct arc_scene *scene, struct arc_flight *flight,
                        struct arc_problem *problem);

/* A one-way top that a jump was too low for. The body never touches it, so no collision records
 * it. */
struct arc_missed_top {
    size_t solid;             /* The index of the solid in the level. */
    struct arc_vec2 position; /* Where the feet would stand, in the caller's coordinates. */
    double short_by;          /* The distance from the apex up to the top. */
};

/* A list of missed tops. Zero-initialise it. The caller frees `items`. */
struct arc_missed_tops {
    struct arc_missed_top *items; /* Sorted with the nearest first. */
    size_t count, capacity;
};

/* Lists the one-way solids that have a top above the body at `apex`, less than `max_distance`
 * higher. Returns false if the budget or memory runs out. */
bool arc_missed_tops_find(struct arc_scene *scene, struct arc_vec2 apex, double max_distance,
                          struct arc_missed_tops *misses, struct arc_problem *problem);

#endif

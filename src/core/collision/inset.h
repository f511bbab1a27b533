/* Shrinks shapes on all sides, for games whose hit boxes are smaller than what the level shows. */
#ifndef ARC_CORE_COLLISION_INSET_H
#define ARC_CORE_COLLISION_INSET_H

#include "core/collision/world.h"

/* Returns copies of `count` shapes, each with its sides moved inward by `inset`, or NULL if memory
 * runs out. One call of free releases them and their points.
 *
 * No shape vanishes. A rectangle that is too small becomes its middle line or its centre, a polygon
 * that is too small is shrunk by less, and an open line stays as it is. */
struct arc_solid *arc_solids_inset(const struct arc_solid *shapes, size_t count, double inset);

#endif

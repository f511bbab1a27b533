/* Finds where a hazard first hurts a body. Hazards do not stop a body, so these functions only read
 * a path that is already known.
 *
 * A hazard hurts in two cases: the body overlaps it, or everything that the body stands on is
 * covered by hazards, as on spikes that are level with the floor. A body that only touches a
 * hazard's outline is otherwise unhurt.
 *
 * Each function takes the scene of the level's solids, and positions in that scene's coordinates.
 */
#ifndef ARC_CORE_COLLISION_HAZARD_H
#define ARC_CORE_COLLISION_HAZARD_H

#include "core/collision/scene.h"

/* Checks a body that walks along a floor in a straight line, or that stands still if `from` equals
 * `to`. Returns the first position at which hazards cover all that it stands on; `t` is left at 0.
 * Shapes that are within `contact_distance` of each other count as touching. */
struct arc_hazard_hit arc_hazard_underfoot(struct arc_scene *scene, struct arc_vec2 from,
                                           struct arc_vec2 to, double contact_distance);

/* Sets `flight->hazard` to the first moment at which a hazard hurts a body that follows the flight.
 * Does nothing if the scene has no level or no hazards. Returns false if the budget or memory runs
 * out. */
bool arc_flight_find_hazard(struct arc_scene *scene, struct arc_flight *flight,
                            struct arc_problem *problem);

#endif

/* Collisions in a level that is seen from above, as a top-down game's map is.
 *
 * The level's solids are walls of any height, so only a throw's track over the ground matters. The
 * scene's x and y are the solver's x and z, and the sweep of a side view then works unchanged. The
 * body is a footprint that is centered on the track, and hazards lie on the ground. */
#ifndef ARC_CORE_COLLISION_TOP_DOWN_H
#define ARC_CORE_COLLISION_TOP_DOWN_H

#include "core/collision/scene.h"
#include "core/collision/sweep.h"

/* Returns the scene of a map for a footprint that starts at the origin of `ground`. */
struct arc_scene arc_top_down_scene(const struct arc_world *world, struct arc_body footprint,
                                    struct arc_axes ground, struct arc_budget *budget);

/* Returns the part of a solver's vector that the scene sees: (x, z) from above, and otherwise
 * (x, y). */
static inline struct arc_vec2 arc_scene_project(const struct arc_scene *scene,
                                                struct arc_vec3 vector) {
    return (struct arc_vec2){vector.x, scene->is_top_down ? vector.z : vector.y};
}

/* Returns `vector` with the part that the scene sees replaced by `seen`. */
static inline struct arc_vec3 arc_scene_replace(const struct arc_scene *scene,
                                                struct arc_vec3 vector, struct arc_vec2 seen) {
    return scene->is_top_down ? (struct arc_vec3){seen.x, vector.y, seen.y}
                              : (struct arc_vec3){seen.x, seen.y, vector.z};
}

/* Starts a sweep for a footprint at `position`, where it must fit. */
struct arc_sweep arc_top_down_sweep_start(struct arc_scene *scene, struct arc_vec2 position);

/* Does what arc_sweep_run does, for a track from arc_segment_over_ground. */
bool arc_top_down_sweep_run(struct arc_sweep *sweep, struct arc_segment track,
                            struct arc_contact *contact);

/* Finds the first wall on the way of a trajectory that has one horizontal acceleration throughout,
 * as a shot or a planned throw has. Returns false if there is none. The contact's `elapsed` counts
 * from the start of the trajectory. */
bool arc_top_down_first_wall(struct arc_scene *scene, const struct arc_trajectory *trajectory,
                             struct arc_contact *contact);

/* Appends a contact with a wall to the flight's collisions. The body is then at `height`, at time
 * `t`. Returns false if memory runs out. */
bool arc_top_down_record(struct arc_flight *flight, const struct arc_contact *contact, double t,
                         double height);

/* Cuts such a flight off at its first wall. The outcome is ARC_CLEAR or ARC_BLOCKED. Returns false
 * if the budget or memory runs out. */
bool arc_top_down_follow(struct arc_scene *scene, struct arc_flight *flight,
                         struct arc_problem *problem);

/* Sets `flight->hazard` to the first moment at which the footprint overlaps a hazard while it
 * bounces, rolls or ends on the ground, which is at the height `ground`. Returns false if the
 * budget or memory runs out. */
bool arc_top_down_find_hazard(struct arc_scene *scene, struct arc_flight *flight, double ground,
                              struct arc_problem *problem);

#endif

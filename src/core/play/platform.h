/* A moving platform: a box that follows a path at a constant speed. Its position depends only on
 * the time, so a simulator needs no state for it beyond the number of the frame. */
#ifndef ARC_CORE_PLAY_PLATFORM_H
#define ARC_CORE_PLAY_PLATFORM_H

#include "core/base/geometry.h"

#include <stddef.h>

struct arc_waypoint {
    struct arc_vec2 offset; /* from the platform's box */
    double distance;        /* along the path, from its first waypoint */
};

/* Set the members before `cycle`, and then call arc_platform_measure. */
struct arc_platform {
    struct arc_aabb box;
    struct arc_waypoint *waypoints; /* borrowed; a loop has its first one again at the end */
    size_t waypoint_count;
    double speed;
    bool loops;            /* If this is false, it goes back and forth. */
    bool is_solid;         /* Its sides and its underside end a run. Otherwise it is one-way. */
    double cycle;          /* how far it travels until it is back at its start */
    struct arc_aabb track; /* the box around all of its positions */
};

/* Fills in the distances of the waypoints, the cycle and the track. The path is of no use if the
 * cycle is then 0. */
void arc_platform_measure(struct arc_platform *platform);

/* Returns how far the platform is into its cycle at `time`. */
static inline double arc_platform_travel(const struct arc_platform *platform, double time) {
    return fmod(platform->speed * time, platform->cycle);
}

/* Returns where the platform is at `time`. */
struct arc_aabb arc_platform_box_at(const struct arc_platform *platform, double time);

#endif

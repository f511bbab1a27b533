/* Moving platforms: the `platforms` field of /play and /reach, and how each gets its path. */
#ifndef ARC_PLAY_PLATFORMS_H
#define ARC_PLAY_PLATFORMS_H

#include "core/play/playfield.h"
#include "play/places.h"

/* One item of `platforms`, which may stand for many. arc_platform_item describes each member. */
struct arc_platform_definition {
    struct arc_place at;
    const struct arc_vec2 *path;
    size_t path_count;
    double speed;
    bool loop, one_way;
    struct arc_body size;
    const char *path_property, *speed_property;
};

extern const struct arc_field arc_platform_item;

enum { ARC_MAX_PLATFORMS = 1000, ARC_MAX_WAYPOINTS = 256 };

/* The platforms of a level. Zero-initialise it. */
struct arc_platform_set {
    struct arc_platform *platforms; /* Each owns its waypoints. */
    const char **names;             /* Each is borrowed, and may be NULL. */
    size_t count;
};

/* Adds the platforms that the item at `path` stands for. `axes` are the playfield's. Returns false
 * with a problem in the finder. */
bool arc_platforms_add(struct arc_platform_set *set,
                       const struct arc_platform_definition *definition,
                       struct arc_place_finder *finder, struct arc_axes axes,
                       const struct arc_field_path *path);

void arc_platforms_free(struct arc_platform_set *set);

#endif

/* Locked doors: the `doors` field of /play and /reach, and how each door is paired with its keys.
 */
#ifndef ARC_PLAY_DOORS_H
#define ARC_PLAY_DOORS_H

#include "core/play/playfield.h"
#include "play/places.h"

/* One item of `doors`, which may stand for many. arc_door_item describes each member. */
struct arc_door_definition {
    struct arc_place at, key;
    double count;
    const char *door_property, *key_property;
};

extern const struct arc_field arc_door_item;

enum { ARC_MAX_DOORS = 1000 };

/* The doors of a level, and the keys that open them. Zero-initialise it. */
struct arc_door_set {
    struct arc_door *doors;
    struct arc_place *door_places; /* the name of each, and its box as the request has it */
    size_t count;
    struct arc_place keys[ARC_MAX_DOOR_KEYS]; /* in the order of their bits */
    size_t key_count;
};

/* Adds the doors that the item at `path` stands for. `axes` are the playfield's. Returns false with
 * a problem in the finder. */
bool arc_doors_add(struct arc_door_set *set, const struct arc_door_definition *definition,
                   struct arc_place_finder *finder, struct arc_axes axes,
                   const struct arc_field_path *path);

void arc_doors_free(struct arc_door_set *set);

#endif

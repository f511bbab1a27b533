/* Places: how a request to /play or /reach points at parts of a level.
 *
 * A place is a point, a box, or the name of some of the level's markers. This module has the fields
 * that hold places, and finds the boxes that a place stands for.
 *
 * A name that ends in "?" is optional, and the level may lack it. A place whose names are all
 * optional and all missing is called absent. Looking one up is an error, so that a missing exit can
 * never be mistaken for a level that needs none. A caller that can do without the place, as with a
 * goal, asks arc_place_is_absent first. */
#ifndef ARC_PLAY_PLACES_H
#define ARC_PLAY_PLACES_H

#include "core/base/budget.h"
#include "core/collision/world.h"
#include "text/names.h"

enum {
    ARC_MAX_PLACES = 1000, /* items in each of a request's lists of goals, springs and passages */
    /* The maximum number of markers and boxes that a request's places may stand for. */
    ARC_MAX_FOUND_PLACES = 2 * ARC_MAX_MARKERS,
};

/* With a box, the name is only a label. Without one, it names markers by their name or class. */
struct arc_place {
    const char *name;
    struct arc_rectangle box;        /* Its x and y are NaN if there is none. */
    const struct arc_marker *marker; /* the one that a found place stands for, or NULL */
};

/* Returns the place that a marker is found as. */
struct arc_place arc_place_of(const struct arc_marker *marker);

/* It has one of `height` and `velocity`, and the other is NaN. */
struct arc_spring {
    struct arc_place at;
    double height, velocity;
};

/* A door or a teleporter that works in one direction. */
struct arc_passage {
    struct arc_place from, to;
};

static inline bool arc_place_is_given(const struct arc_place *place) {
    return place->name || arc_given(place->box.x) || arc_given(place->box.y);
}

/* Returns whether the place stands for markers, and not for a point or a box of its own. */
static inline bool arc_place_names_markers(const struct arc_place *place) {
    return place->name && !arc_given(place->box.x) && !arc_given(place->box.y);
}

/* The parts of a field table for a place, and for the lists of `owner` that hold places. */
extern const struct arc_field arc_place_fields[], arc_goal_item, arc_spring_item, arc_passage_item;
#define ARC_PLACE .members = arc_place_fields, .shorthand = ARC_AS_PLACE, .type_name = "Place"
#define ARC_PLACE_LIST(owner, member, count, type, item)                                           \
    ARC_FIELD(owner, member, ARC_LIST), ARC_ITEMS(owner, count, type, &(item), ARC_MAX_PLACES),    \
        .allows_single_item = true

/* Looks places up in one level. Set the first three members and zero the rest. End with
 * arc_place_finder_free. */
struct arc_place_finder {
    const struct arc_world_definition *level;
    struct arc_budget *budget;
    struct arc_problem *problem;
    /* What the latest place stands for. Each has its box, and a name that is borrowed. */
    struct arc_place *found;
    size_t found_count, found_capacity;
    size_t absent_count; /* how many optional names of the latest place the level lacks */
    /* The names, classes and layers of the markers, sorted when a name is first looked up. */
    struct arc_marker_key *keys;
    size_t key_count;
    char *key_text;
    bool *is_named;  /* for each marker, whether a place has named it; NULL until one has */
    bool has_failed; /* The budget or memory has run out, and the problem says which. */
};

void arc_place_finder_free(struct arc_place_finder *finder);

/* Takes `cost` collision tests out of the budget. Returns false if the budget has run out or the
 * finder had already failed. */
bool arc_places_charge(struct arc_place_finder *finder, size_t cost);

/* Fills `found` with all that a place stands for, which is at least one box. It stops a little past
 * ARC_MAX_FOUND_PLACES. Returns false with a problem for the field at `path`. */
bool arc_places_find(struct arc_place_finder *finder, const struct arc_place *place,
                     const struct arc_field_path *path);

/* Does the same for a place that must stand for exactly one box. If the place is not given, it
 * finds the marker at which the player starts. */
bool arc_places_find_one(struct arc_place_finder *finder, const struct arc_place *place,
                         const struct arc_field_path *path);

/* Does the same for the `at` of a spring, after checking that it has a height or a velocity. If
 * that place is absent, `found` is left empty. */
bool arc_places_find_spring(struct arc_place_finder *finder, const struct arc_spring *spring,
                            const struct arc_field_path *path);

/* Returns true, and leaves `found` empty, if all of the place's names are optional and the level
 * has none of them. For an invalid place it returns false, and arc_places_find says why. */
bool arc_place_is_absent(struct arc_place_finder *finder, const struct arc_place *place);

/* Refuses the field at `path` if it has brought the number of found places over the limit. */
bool arc_places_check_count(size_t count, const struct arc_field_path *path,
                            struct arc_problem *problem);

/* Lists the names and classes of the level's markers, for a message. */
void arc_places_list(const struct arc_world_definition *level, struct arc_name_list *list);

#endif

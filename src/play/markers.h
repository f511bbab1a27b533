/* Reads what a marker's names and custom properties say about it. */
#ifndef ARC_PLAY_MARKERS_H
#define ARC_PLAY_MARKERS_H

#include "core/collision/world.h"

/* Returns the marker's name, or else its class, or else its layer. */
const char *arc_marker_display_name(const struct arc_marker *marker);

/* Returns whether a name, which may be NULL, has one of the words in it. The words are written as
 * for arc_name_has_word. */
bool arc_mentions(const char *name, const char *words);

/* Returns whether the marker's name or its class has one of the words in it. */
static inline bool arc_marker_mentions(const struct arc_marker *marker, const char *words) {
    return arc_mentions(marker->name, words) || arc_mentions(marker->class_name, words);
}

/* Returns the marker's property with this name, or NULL. Of a property that is both a number and a
 * reference, it returns the reference. */
const struct arc_marker_property *arc_marker_property(const struct arc_marker *marker,
                                                      const char *name);

/* Returns whether a property, which may be NULL, has a value other than "", false or 0. */
static inline bool arc_property_is_set(const struct arc_marker_property *property) {
    return property && (property->text ? *property->text != '\0' : property->number != 0);
}

/* Returns whether two properties hold the same text, in any letter case, or the same number. */
bool arc_properties_match(const struct arc_marker_property *a, const struct arc_marker_property *b);

/* Returns whether `from` refers to `to` by the property with this name. */
bool arc_marker_refers_to(const struct arc_marker *from, const char *name,
                          const struct arc_marker *to);

/* Returns the marker that a property refers to, or NULL. */
const struct arc_marker *arc_marker_referred_to(const struct arc_world_definition *level,
                                                const struct arc_marker_property *property);

#endif

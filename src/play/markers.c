#include "play/markers.h"

#include "text/names.h"

static bool has_text(const char *text) {
    return text && *text;
}

const char *arc_marker_display_name(const struct arc_marker *marker) {
    return has_text(marker->name)         ? marker->name
           : has_text(marker->class_name) ? marker->class_name
                                          : marker->layer;
}

bool arc_mentions(const char *name, const char *words) {
    if (!has_text(name))
        return false;
    struct arc_split_name split;
    arc_name_split(arc_text_of(name), &split);
    return arc_name_has_word(&split, words);
}

const struct arc_marker_property *arc_marker_property(const struct arc_marker *marker,
                                                      const char *name) {
    /* References come after values, so this looks from the end. */
    for (size_t i = marker->property_count; i-- > 0;)
        if (arc_names_match(marker->properties[i].name, name))
            return &marker->properties[i];
    return NULL;
}

bool arc_properties_match(const struct arc_marker_property *a,
                          const struct arc_marker_property *b) {
    return a->text && b->text ? arc_names_match(a->text, b->text) : a->number == b->number;
}

bool arc_marker_refers_to(const struct arc_marker *from, const char *name,
                          const struct arc_marker *to) {
    for (size_t i = 0; i < from->property_count && to->id; i++) {
        const struct arc_marker_property *property = &from->properties[i];
        if (property->is_reference && strcmp(property->text, to->id) == 0 &&
            arc_names_match(property->name, name))
            return true;
    }
    return false;
}

const struct arc_marker *arc_marker_referred_to(const struct arc_world_definition *level,
                                                const struct arc_marker_property *property) {
    for (size_t i = 0; i < level->marker_count && property->is_reference; i++)
        if (level->markers[i].id && strcmp(level->markers[i].id, property->text) == 0)
            return &level->markers[i];
    return NULL;
}

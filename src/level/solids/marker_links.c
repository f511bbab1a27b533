/* Copies the points and references of objects to their markers, and resolves the ids. */
#include "level/solids/marker_links.h"

#include "level/solids/shapes.h"

#include <stdio.h>
#include <stdlib.h>

/* The state while links of one kind are copied to all the markers. */
struct link_copier {
    struct arc_import *import;
    enum arc_property_link_kind kind;
    size_t count, max_count; /* the ids or points so far, and their limit */
    size_t bytes;            /* the text of the names and ids so far */
};

static bool is_within_limits(const struct link_copier *copier) {
    return copier->count <= copier->max_count && copier->bytes <= ARC_MAX_LINKS_TEXT &&
           !copier->import->failed;
}

/* Returns the marker's object, or NULL if the marker is a cell. */
static const struct arc_object *object_of(const struct arc_marker_origin *origin) {
    const struct arc_layer *layer = origin->layer;
    return layer->object_count ? &layer->objects[origin->item - layer->items] : NULL;
}

/* Space for a room's name, "#" and one of Tiled's ids, which has at most ten digits. */
enum { SCOPED_ID_SIZE = ARC_MAX_NAME + 12 };

/* Returns an id as the reply has it. The result may be in `buffer`. */
static const char *scoped_id(const struct arc_marker_origin *origin, const char *id,
                             char buffer[static SCOPED_ID_SIZE]) {
    if (!origin->id_scope)
        return id;
    snprintf(buffer, SCOPED_ID_SIZE, "%s#%s", origin->id_scope, id);
    return buffer;
}

/* Copies a string into the level and counts its bytes. Returns "" past a limit. */
static const char *copy_text(struct link_copier *copier, const char *text) {
    if (!is_within_limits(copier))
        return "";
    copier->bytes += strlen(text);
    return arc_import_result_text(copier->import, arc_text_of(text));
}

/* Compares two names and counts that work. Returns true on failure, which ends any search. */
static bool is_same_name(struct arc_import *import, const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return !arc_import_spend(import, ARC_SPEND_COMPARISONS, 1 + length / 16) ||
           a[length] == b[length];
}

/* Returns whether a link of `sources[index]` is overridden: by an earlier link with the same name,
 * or by a property with that name in an earlier source. */
static bool is_overridden(struct arc_import *import, struct arc_metadata *const *sources,
                          size_t index, const struct arc_property_link *link) {
    for (size_t i = 0; i <= index; i++) {
        if (!sources[i])
            continue;
        for (const struct arc_property_link *other = sources[i]->links; other && other != link;
             other = other->next)
            if (is_same_name(import, other->name, link->name))
                return true;
        for (size_t j = 0; i < index && j < sources[i]->property_count; j++) {
            const struct arc_property *property = &sources[i]->properties[j];
            if (is_same_name(import, property->name, link->name) && !property->is_member)
                return true;
        }
    }
    return false;
}

/* Returns a copy of the link that lasts as long as the level, with its points in level coordinates.
 * Returns NULL past a limit, and on failure. */
static struct arc_property_link *copy_link(struct link_copier *copier,
                                           const struct arc_marker_origin *origin,
                                           const struct arc_property_link *link) {
    struct arc_import *import = copier->import;
    copier->count += link->count;
    struct arc_property_link *copy =
        is_within_limits(copier) ? arc_import_allocate_result(import, 1, sizeof *copy) : NULL;
    if (!copy)
        return NULL;
    *copy = (struct arc_property_link){NULL, copy_text(copier, link->name), link->kind,
                                       .count = link->count};
    if (link->kind == ARC_REFERENCE_LINK) {
        copy->ids = arc_import_allocate_result(import, link->count, sizeof *copy->ids);
        char buffer[SCOPED_ID_SIZE];
        for (size_t i = 0; copy->ids && i < link->count; i++)
            copy->ids[i] = copy_text(copier, scoped_id(origin, link->ids[i], buffer));
        return copy;
    }
    const struct arc_object *object = object_of(origin);
    struct arc_vec2 corner = origin->layer->offset;
    if (object)
        corner = arc_add(corner, (struct arc_vec2){object->shape.box.x, object->shape.box.y});
    copy->points = arc_import_allocate_result(import, link->count, sizeof *copy->points);
    for (size_t i = 0; copy->points && i < link->count; i++) {
        struct arc_vec2 point = arc_add(corner, link->points[i]);
        copy->points[i] = (struct arc_vec2){arc_snap(point.x), arc_snap(point.y)};
    }
    return copy;
}

/* Returns a linked list of the marker's links of the copier's kind, including inherited ones. */
static struct arc_property_link *copy_links(struct link_copier *copier,
                                            const struct arc_marker_origin *origin) {
    struct arc_metadata *sources[ARC_SOURCE_COUNT];
    arc_item_metadata(origin->layer, origin->item, sources);
    struct arc_property_link *links = NULL;
    struct arc_property_link **end = &links;
    for (size_t i = 0; i < ARC_SOURCE_COUNT; i++) {
        for (const struct arc_property_link *link = sources[i] ? sources[i]->links : NULL;
             link && arc_import_spend(copier->import, ARC_SPEND_COMPARISONS, 1);
             link = link->next) {
            if (link->kind != copier->kind || !link->count ||
                is_overridden(copier->import, sources, i, link))
                continue;
            *end = copy_link(copier, origin, link);
            if (!*end)
                return links;
            end = &(*end)->next;
        }
    }
    return links;
}

static void copy_outline(struct link_copier *copier, const struct arc_marker_origin *origin,
                         struct arc_level_marker *marker) {
    const struct arc_object *object = object_of(origin);
    if (!object || object->cell ||
        (object->shape.kind != ARC_POLYGON && object->shape.kind != ARC_POLYLINE))
        return;
    size_t count = object->shape.point_count;
    copier->count += count;
    if (is_within_limits(copier))
        marker->points = arc_import_allocate_result(copier->import, count, sizeof *marker->points);
    if (!marker->points)
        return;
    arc_object_outline(object, origin->layer->offset, marker->points);
    marker->point_count = count;
    marker->is_open = object->shape.kind == ARC_POLYLINE;
}

static void add_points(struct arc_import *import, const struct arc_marker_origin *origins) {
    struct arc_level_file *level = import->level;
    struct link_copier copier = {import, ARC_PATH_LINK, .max_count = ARC_MAX_MARKER_POINTS};
    for (size_t i = 0; i < level->marker_count && is_within_limits(&copier); i++) {
        copy_outline(&copier, &origins[i], &level->markers[i]);
        level->markers[i].paths = copy_links(&copier, &origins[i]);
    }
    if (is_within_limits(&copier))
        return;
    for (size_t i = 0; i < level->marker_count; i++) {
        level->markers[i].paths = NULL;
        level->markers[i].point_count = 0;
    }
    arc_level_warn(
        level, "points_left_out",
        "the markers are past the limit of %d points, or of %d MiB of their paths' names, "
        "so none has points or paths; set markers to choose fewer",
        ARC_MAX_MARKER_POINTS, ARC_MAX_LINKS_TEXT >> 20);
}

static int compare_ids(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Sets the id of each marker that a marker refers to. `count` is the number of ids in all the
 * references. */
static void add_ids(struct arc_import *import, const struct arc_marker_origin *origins,
                    size_t count) {
    struct arc_level_file *level = import->level;
    const char **wanted = arc_import_allocate(import, count, sizeof *wanted);
    if (!wanted)
        return;
    const char **end = wanted;
    for (size_t i = 0; i < level->marker_count; i++)
        for (const struct arc_property_link *link = level->markers[i].references; link;
             link = link->next)
            for (size_t j = 0; j < link->count; j++)
                *end++ = link->ids[j];
    qsort(wanted, count, sizeof *wanted, compare_ids);

    for (size_t i = 0; i < level->marker_count; i++) {
        const struct arc_object *object = object_of(&origins[i]);
        char buffer[SCOPED_ID_SIZE];
        const char *id = object && object->id ? scoped_id(&origins[i], object->id, buffer) : NULL;
        const char **found = id ? bsearch(&id, wanted, count, sizeof *wanted, compare_ids) : NULL;
        level->markers[i].marker.id = found ? *found : NULL;
    }
}

static void add_references(struct arc_import *import, const struct arc_marker_origin *origins) {
    struct arc_level_file *level = import->level;
    struct link_copier copier = {import, ARC_REFERENCE_LINK, .max_count = ARC_MAX_REFERENCES};
    for (size_t i = 0; i < level->marker_count && is_within_limits(&copier); i++)
        level->markers[i].references = copy_links(&copier, &origins[i]);
    if (is_within_limits(&copier)) {
        if (copier.count)
            add_ids(import, origins, copier.count);
        return;
    }
    for (size_t i = 0; i < level->marker_count; i++)
        level->markers[i].references = NULL;
    arc_level_warn(
        level, "references_left_out",
        "the markers are past the limit of %d references, or of %d MiB of their text, so "
        "none has references or an id; set markers to choose fewer",
        ARC_MAX_REFERENCES, ARC_MAX_LINKS_TEXT >> 20);
}

bool arc_add_marker_links(struct arc_import *import, const struct arc_marker_origin *origins) {
    add_points(import, origins);
    add_references(import, origins);
    return !import->failed;
}

#include "play/doors.h"

#include "play/markers.h"

#include <stdlib.h>

#define DOOR(member, type) ARC_FIELD(struct arc_door_definition, member, type)
#define PATH(...) (&(struct arc_field_path){__VA_ARGS__})

static const struct arc_field door_fields[] = {
    {DOOR(at, ARC_OBJECT), ARC_PLACE, .required = true,
     .about = "The door. Each marker that this names is a door of its own."},
    {DOOR(key, ARC_OBJECT), ARC_PLACE,
     .about = "The places that open it when the body touches them. A door with none stays shut."},
    {DOOR(count, ARC_INTEGER), .sign = ARC_POSITIVE, .maximum = ARC_MAX_DOOR_KEYS,
     .maximum_is_limit = true,
     .about = "How many of its keys the door needs. The default is 1, or all of them if the door "
              "and its keys are paired by references."},
    {DOOR(door_property, ARC_STRING),
     .about = "The door's property that says which keys fit: a value that the keys have too, or a "
              "reference to them. A door on which it is not set is not locked."},
    {DOOR(key_property, ARC_STRING),
     .about = "The key's property that has the value of `door_property`. Without that field, it is "
              "a reference to the door, and a door that no key refers to is not locked."},
    {0},
};

const struct arc_field arc_door_item = {
    .type = ARC_OBJECT, .required = true, .members = door_fields, .type_name = "Door"};

/* One item of `doors` while it is being resolved. */
struct pairing {
    struct arc_door_set *set;
    const struct arc_door_definition *definition;
    struct arc_place_finder *finder;
    const struct arc_field_path *path;
    struct arc_place *keys; /* all that `key` stands for */
    size_t key_count;
};

static bool is_same_place(const struct arc_place *a, const struct arc_place *b) {
    return a->marker == b->marker && a->box.x == b->box.x && a->box.y == b->box.y &&
           a->box.width == b->box.width && a->box.height == b->box.height;
}

/* Makes a place one of the door's keys. Several doors may share it. */
static bool add_key(const struct pairing *pairing, struct arc_door *door, struct arc_place key) {
    struct arc_door_set *set = pairing->set;
    size_t index = 0;
    while (index < set->key_count && !is_same_place(&set->keys[index], &key))
        index++;
    if (index == ARC_MAX_DOOR_KEYS)
        return arc_fail_at(pairing->finder->problem, ARC_LIMIT, PATH(pairing->path, "key", 0),
                           "makes more than the limit of %d keys in the level", ARC_MAX_DOOR_KEYS);
    if (index == set->key_count)
        set->keys[set->key_count++] = key;
    door->door_keys |= (uint64_t)1 << index;
    return true;
}

/* Adds the markers that a door refers to. It needs all of them, even one that the level lacks. */
static bool add_referred_keys(const struct pairing *pairing, const struct arc_marker *marker,
                              struct arc_door *door) {
    const struct arc_world_definition *level = pairing->finder->level;
    const char *name = pairing->definition->door_property;
    for (size_t i = 0; i < level->marker_count; i++) {
        const struct arc_marker *key = &level->markers[i];
        if (!arc_places_charge(pairing->finder, 1 + (key->id ? marker->property_count : 0)) ||
            (arc_marker_refers_to(marker, name, key) && !add_key(pairing, door, arc_place_of(key))))
            return false;
    }
    door->count = 0;
    for (size_t i = 0; i < marker->property_count; i++)
        door->count +=
            marker->properties[i].is_reference && arc_names_match(marker->properties[i].name, name);
    return true;
}

/* Returns whether a key has the value that a door asks for. Without `key_property`, the key may
 * have it under the door's own name for it, or as its name or class. A door that asks for `true` or
 * 1, as with a property `locked`, then takes any key that has no such property. */
static bool has_value(const struct arc_door_definition *definition, const struct arc_marker *key,
                      const struct arc_marker_property *wanted) {
    const char *name = definition->key_property ? definition->key_property : wanted->name;
    const struct arc_marker_property *own = key ? arc_marker_property(key, name) : NULL;
    if (own || definition->key_property)
        return own && arc_properties_match(own, wanted);
    if (!wanted->text || !key)
        return wanted->number == 1;
    return (key->name && arc_names_match(key->name, wanted->text)) ||
           (key->class_name && arc_names_match(key->class_name, wanted->text));
}

/* Finds the keys of one door. Its `count` stays 0 if it is not locked. */
static bool pair(const struct pairing *pairing, const struct arc_marker *marker,
                 struct arc_door *door) {
    const struct arc_door_definition *definition = pairing->definition;
    const struct arc_marker_property *wanted =
        definition->door_property ? arc_marker_property(marker, definition->door_property) : NULL;
    if (definition->door_property && !arc_property_is_set(wanted))
        return true;
    if (wanted && wanted->is_reference)
        return add_referred_keys(pairing, marker, door);
    bool keys_refer = !wanted && definition->key_property;
    for (size_t i = 0; i < pairing->key_count; i++) {
        const struct arc_marker *key = pairing->keys[i].marker;
        bool fits = wanted ? has_value(definition, key, wanted)
                    : keys_refer
                        ? key && arc_marker_refers_to(key, definition->key_property, marker)
                        : true;
        if (!arc_places_charge(pairing->finder, 1 + (key ? key->property_count : 0)) ||
            (fits && !add_key(pairing, door, pairing->keys[i])))
            return false;
    }
    door->count = keys_refer ? (uint32_t)__builtin_popcountll(door->door_keys) : 1;
    return true;
}

static bool add_door(const struct pairing *pairing, const struct arc_place *place,
                     struct arc_axes axes) {
    const struct arc_door_definition *definition = pairing->definition;
    struct arc_door_set *set = pairing->set;
    struct arc_problem *problem = pairing->finder->problem;
    if (!place->marker && (definition->door_property || definition->key_property))
        return arc_fail_at(problem, ARC_CONFLICT, PATH(pairing->path, "at", 0),
                           "must name markers, because only a marker has properties");
    struct arc_door door = {.box = arc_axes_local_aabb(axes, arc_rectangle_aabb(place->box))};
    if (!pair(pairing, place->marker, &door))
        return false;
    if (!door.count)
        return true;
    if (place->box.width == 0 && place->box.height == 0)
        return arc_fail_at(problem, ARC_INVALID, PATH(pairing->path, "at", 0),
                           "is the point (%.10g, %.10g), but a door needs a width or a height",
                           place->box.x, place->box.y);
    if (set->count == ARC_MAX_DOORS)
        return arc_fail_at(problem, ARC_LIMIT, PATH(pairing->path, "at", 0),
                           "makes more than the limit of %d doors", ARC_MAX_DOORS);
    door.count = (uint32_t)arc_or(definition->count, door.count);
    set->door_places[set->count] = *place;
    set->doors[set->count++] = door;
    return true;
}

/* Fills in the pairing's keys. */
static bool find_keys(struct pairing *pairing) {
    struct arc_place_finder *finder = pairing->finder;
    const struct arc_door_definition *definition = pairing->definition;
    if (!arc_place_is_given(&definition->key) && definition->key_property)
        return arc_fail_at(finder->problem, ARC_MISSING, PATH(pairing->path, "key", 0),
                           "is required with key_property");
    if (!arc_place_is_given(&definition->key) || arc_place_is_absent(finder, &definition->key))
        return true;
    if (!arc_places_find(finder, &definition->key, PATH(pairing->path, "key", 0)))
        return false;
    pairing->keys = malloc(finder->found_count * sizeof *pairing->keys);
    if (!pairing->keys)
        return arc_fail_memory(finder->problem);
    pairing->key_count = finder->found_count;
    memcpy(pairing->keys, finder->found, finder->found_count * sizeof *pairing->keys);
    return true;
}

/* Refuses a property's name that looks like a misspelling of one that the places have. That would
 * otherwise leave every door unlocked without a word. */
static bool check_spelling(const struct pairing *pairing, const char *field, const char *name,
                           const struct arc_place *places, size_t count) {
    const char *similar = NULL;
    for (size_t i = 0; name && i < count; i++) {
        const struct arc_marker *marker = places[i].marker;
        if (marker && arc_marker_property(marker, name))
            return true;
        for (size_t j = 0; marker && j < marker->property_count; j++) {
            if (!arc_places_charge(pairing->finder, strlen(name)))
                return false;
            if (arc_names_distance(name, marker->properties[j].name) < ARC_NAMES_FAR)
                similar = marker->properties[j].name;
        }
    }
    return !similar ||
           arc_fail_at(pairing->finder->problem, ARC_INVALID, PATH(pairing->path, field, 0),
                       "is \"%.64s\", which none of those markers has; did you mean \"%.64s\"?",
                       name, similar);
}

bool arc_doors_add(struct arc_door_set *set, const struct arc_door_definition *definition,
                   struct arc_place_finder *finder, struct arc_axes axes,
                   const struct arc_field_path *path) {
    if (arc_place_is_absent(finder, &definition->at))
        return true;
    if (!set->doors) {
        set->doors = malloc(ARC_MAX_DOORS * sizeof *set->doors);
        set->door_places = malloc(ARC_MAX_DOORS * sizeof *set->door_places);
    }
    if (!set->doors || !set->door_places)
        return arc_fail_memory(finder->problem);
    struct pairing pairing = {set, definition, finder, path, NULL, 0};
    bool is_added = find_keys(&pairing) &&
                    check_spelling(&pairing, "key_property", definition->key_property, pairing.keys,
                                   pairing.key_count) &&
                    arc_places_find(finder, &definition->at, PATH(path, "at", 0)) &&
                    check_spelling(&pairing, "door_property", definition->door_property,
                                   finder->found, finder->found_count);
    for (size_t i = 0; is_added && i < finder->found_count; i++)
        is_added = add_door(&pairing, &finder->found[i], axes);
    free(pairing.keys);
    return is_added;
}

void arc_doors_free(struct arc_door_set *set) {
    free(set->doors);
    free(set->door_places);
}

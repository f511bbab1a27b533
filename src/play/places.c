/* Resolves a request's places to boxes. Markers are found through a sorted index of their names,
 * classes and layers, and every lookup is charged to the budget. */
#include "play/places.h"

#include "core/base/array.h"
#include "play/markers.h"
#include "play/start_marker.h"
#include "text/names.h"
#include "text/unicode.h"

#include <stdio.h>
#include <stdlib.h>

#define BOX(member) ARC_FIELD_AT(struct arc_place, box.member, #member, ARC_NUMBER)

const struct arc_field arc_place_fields[] = {
    {ARC_FIELD(struct arc_place, name, ARC_STRING)},
    {BOX(x)},
    {BOX(y)},
    {BOX(width), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0)},
    {BOX(height), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0)},
    {0},
};

static const struct arc_field spring_fields[] = {
    {ARC_FIELD(struct arc_spring, at, ARC_OBJECT), ARC_PLACE, .required = true},
    {ARC_FIELD(struct arc_spring, height, ARC_NUMBER), .sign = ARC_POSITIVE},
    {ARC_FIELD(struct arc_spring, velocity, ARC_NUMBER), .sign = ARC_NOT_ZERO},
    {0},
};

static const struct arc_field passage_fields[] = {
    {ARC_FIELD(struct arc_passage, from, ARC_OBJECT), ARC_PLACE, .required = true},
    {ARC_FIELD(struct arc_passage, to, ARC_OBJECT), ARC_PLACE, .required = true},
    {0},
};

const struct arc_field arc_goal_item = {.type = ARC_OBJECT, .required = true, ARC_PLACE};
const struct arc_field arc_spring_item = {
    .type = ARC_OBJECT, .required = true, .members = spring_fields};
const struct arc_field arc_passage_item = {
    .type = ARC_OBJECT, .required = true, .members = passage_fields};

/* The maximum length in bytes of a list of names in a message. */
enum { MAX_LIST_LENGTH = 600 };

/* The cost of lookups, counted as collision tests in the budget. A name that is found is charged by
 * the byte, because a reply repeats it for each place that has it. */
enum { MARKER_COST = 16, NAME_BYTE_COST = 4 };

/* One text by which a marker can be looked up: its name, its class or its layer. */
struct arc_marker_key {
    const char *folded; /* The text as arc_names_fold normalises it. */
    uint32_t marker;    /* An index into the level's markers. */
    bool is_layer;
};

static bool has_text(const char *text) {
    return text && *text;
}

struct arc_place arc_place_of(const struct arc_marker *marker) {
    return (struct arc_place){arc_marker_display_name(marker), marker->box, marker};
}

void arc_places_list(const struct arc_world_definition *level, struct arc_name_list *list) {
    list->max_length = MAX_LIST_LENGTH;
    for (size_t i = 0; i < level->marker_count && !list->full; i++) {
        const struct arc_marker *marker = &level->markers[i];
        if (has_text(arc_marker_display_name(marker)))
            arc_name_list_add(list, arc_marker_display_name(marker));
        if (has_text(marker->class_name))
            arc_name_list_add(list, marker->class_name);
    }
}

static size_t length_of(const char *text) {
    return text ? strlen(text) : 0;
}

bool arc_places_charge(struct arc_place_finder *finder, size_t cost) {
    size_t *left = &finder->budget->collision_tests;
    *left = *left > cost ? *left - cost : 0;
    if (!*left && !finder->has_failed)
        finder->has_failed =
            !arc_fail(finder->problem, ARC_LIMIT, "level",
                      "looking up the request's places is more work than the limit; "
                      "name fewer places, or give the markers shorter names");
    return !finder->has_failed;
}

/* Passes on the result of an allocation, and records the failure if it is NULL. */
static void *check_memory(struct arc_place_finder *finder, void *memory) {
    if (!memory)
        finder->has_failed = !arc_fail_memory(finder->problem);
    return memory;
}

static bool add_found(struct arc_place_finder *finder, struct arc_place place) {
    struct arc_place *found =
        arc_array_grow(finder->found, finder->found_count, &finder->found_capacity, sizeof place);
    if (!check_memory(finder, found))
        return false;
    finder->found = found;
    found[finder->found_count++] = place;
    return true;
}

static void add_marker(struct arc_place_finder *finder, const struct arc_marker *marker) {
    if (arc_places_charge(finder, NAME_BYTE_COST * length_of(arc_marker_display_name(marker))))
        add_found(finder, arc_place_of(marker));
    if (finder->is_named)
        finder->is_named[marker - finder->level->markers] = true;
}

/* Orders keys by their text. For equal texts, names and classes come before layers, and then
 * markers are in the level's order. */
static int compare_keys(const void *first, const void *second) {
    const struct arc_marker_key *a = first;
    const struct arc_marker_key *b = second;
    int order = strcmp(a->folded, b->folded);
    return order                        ? order
           : a->is_layer != b->is_layer ? a->is_layer - b->is_layer
                                        : (a->marker > b->marker) - (a->marker < b->marker);
}

/* Charges for one pass over the markers. Returns the size of their text, with its terminators. */
static size_t charge_for_markers(struct arc_place_finder *finder) {
    const struct arc_world_definition *level = finder->level;
    size_t size = 0;
    for (size_t i = 0; i < level->marker_count; i++) {
        const struct arc_marker *marker = &level->markers[i];
        size += length_of(marker->name) + length_of(marker->class_name) + length_of(marker->layer);
        size += 3;
    }
    arc_places_charge(finder, MARKER_COST * level->marker_count + size);
    return size;
}

/* Builds the sorted keys. Returns false if the budget or memory runs out. */
static bool index_markers(struct arc_place_finder *finder) {
    enum { KEYS_PER_MARKER = 3 };
    size_t count = finder->level->marker_count;
    char *end = finder->key_text = check_memory(finder, malloc(charge_for_markers(finder) + 1));
    finder->keys =
        check_memory(finder, malloc((KEYS_PER_MARKER * count + 1) * sizeof *finder->keys));
    finder->is_named = check_memory(finder, calloc(count + 1, sizeof *finder->is_named));
    if (!end || !finder->keys || finder->has_failed)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const struct arc_marker *marker = &finder->level->markers[i];
        const char *texts[KEYS_PER_MARKER] = {marker->name, marker->class_name, marker->layer};
        for (size_t j = 0; j < KEYS_PER_MARKER; j++) {
            if (!has_text(texts[j]))
                continue;
            finder->keys[finder->key_count++] = (struct arc_marker_key){end, i, j == 2};
            end += arc_names_fold(texts[j], end, strlen(texts[j]) + 1) + 1;
        }
    }
    qsort(finder->keys, finder->key_count, sizeof *finder->keys, compare_keys);
    return true;
}

/* Returns the index of the first key that does not sort before `folded`. */
static size_t find_key(const struct arc_place_finder *finder, const char *folded) {
    size_t low = 0;
    for (size_t high = finder->key_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(finder->keys[middle].folded, folded) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Adds the markers that have this name or class. If there are none it adds those of the layer
 * with this name, as for coins that are tiles. Returns whether it found any. */
static bool add_named_markers(struct arc_place_finder *finder, struct arc_text name) {
    if (!arc_places_charge(finder, MARKER_COST + name.length / 4) ||
        (!finder->keys && !index_markers(finder)))
        return false;
    char *folded = check_memory(finder, calloc(name.length + 1, 1));
    if (!folded)
        return false;
    memcpy(folded, name.data, name.length);
    arc_names_fold(folded, folded, name.length + 1);

    size_t count = finder->found_count;
    const struct arc_marker_key *keys = finder->keys;
    for (size_t first = find_key(finder, folded), i = first;
         i < finder->key_count && keys[i].is_layer == keys[first].is_layer &&
         strcmp(keys[i].folded, folded) == 0 && arc_places_charge(finder, 1 + name.length / 4);
         i++) {
        /* A marker's name and class may be the same. */
        if (i == first || keys[i].marker != keys[i - 1].marker)
            add_marker(finder, &finder->level->markers[keys[i].marker]);
    }
    free(folded);
    return finder->found_count > count;
}

/* Adds the markers that are most likely to be the player's start. */
static void add_start_markers(struct arc_place_finder *finder) {
    const struct arc_world_definition *level = finder->level;
    enum arc_start_likelihood best = ARC_NAMED_START;
    charge_for_markers(finder);
    for (size_t i = 0; i < level->marker_count && !finder->has_failed; i++) {
        enum arc_start_likelihood likelihood = arc_start_likelihood_of(&level->markers[i]);
        if (likelihood > best) {
            best = likelihood;
            finder->found_count = 0;
        }
        if (likelihood == best)
            add_marker(finder, &level->markers[i]);
    }
}

static bool refuse_unknown_name(struct arc_place_finder *finder, struct arc_text name,
                                const struct arc_field_path *path) {
    struct arc_name_list names = {0};
    arc_places_list(finder->level, &names);
    return !finder->has_failed &&
           arc_fail_at(finder->problem, ARC_INVALID, path,
                       "is \"%.*s\", but no marker has that name or class; the level has %s",
                       (int)(name.length < 80 ? name.length : 80), name.data,
                       arc_name_list_text(&names));
}

/* Adds the markers of one name from a list, and returns false if the name is unknown. A real name
 * wins, so a final "?" makes the name optional only if no marker has it as it is written. */
static bool add_listed_name(struct arc_place_finder *finder, struct arc_text name) {
    if (add_named_markers(finder, name))
        return true;
    struct arc_text bare = arc_text_trim((struct arc_text){name.data, name.length - 1});
    if (name.data[name.length - 1] != '?' || !bare.length)
        return false;
    finder->absent_count += !add_named_markers(finder, bare);
    return !finder->has_failed;
}

/* Fills `found` from one name, or from several with commas between them. It stays empty if all of
 * them are optional and absent. Returns false with a problem if a name is unknown. */
static bool find_names(struct arc_place_finder *finder, const char *names,
                       const struct arc_field_path *path) {
    finder->found_count = finder->absent_count = 0;
    if (add_named_markers(finder, arc_text_of(names)))
        return !finder->has_failed;
    for (const char *at = names; *at && finder->found_count <= ARC_MAX_FOUND_PLACES;
         at += *at == ',') {
        struct arc_text word = {at, strcspn(at, ",")};
        at += word.length;
        word = arc_text_trim(word);
        if (word.length && !add_listed_name(finder, word))
            return refuse_unknown_name(finder, word, path);
    }
    return finder->found_count || finder->absent_count
               ? !finder->has_failed
               : refuse_unknown_name(finder, arc_text_of(names), path);
}

static bool refuse_all_absent(struct arc_place_finder *finder, const char *names,
                              const struct arc_field_path *path) {
    struct arc_name_list markers = {0};
    arc_places_list(finder->level, &markers);
    return arc_fail_at(finder->problem, ARC_INVALID, path,
                       "is \"%.80s\", but no marker has any of those names or classes, and this "
                       "field needs one even if the names are optional; the level has %s",
                       names, arc_name_list_text(&markers));
}

bool arc_places_find(struct arc_place_finder *finder, const struct arc_place *place,
                     const struct arc_field_path *path) {
    finder->found_count = 0;
    if (arc_given(place->box.x) != arc_given(place->box.y) || !arc_place_is_given(place))
        return arc_fail_at(finder->problem, ARC_MISSING, path, "needs a name, or both x and y");
    if (arc_given(place->box.x))
        return add_found(finder, *place);
    return find_names(finder, place->name, path) &&
           (finder->found_count || refuse_all_absent(finder, place->name, path));
}

bool arc_place_is_absent(struct arc_place_finder *finder, const struct arc_place *place) {
    return arc_place_names_markers(place) && strchr(place->name, '?') &&
           find_names(finder, place->name, &(struct arc_field_path){NULL, "place", 0}) &&
           !finder->found_count;
}

static bool refuse_ambiguous(struct arc_place_finder *finder, const struct arc_field_path *path) {
    struct arc_name_list list = {.max_length = MAX_LIST_LENGTH};
    for (size_t i = 0; i < finder->found_count && !list.full; i++) {
        const struct arc_place *place = &finder->found[i];
        char text[128];
        snprintf(text, sizeof text, "%.48s at %.10g, %.10g", place->name ? place->name : "a marker",
                 place->box.x, place->box.y);
        arc_name_list_add(&list, text);
    }
    return arc_fail_at(finder->problem, ARC_CONFLICT, path,
                       "could be any of %zu markers: %s; name one, or give [x, y]",
                       finder->found_count, arc_name_list_text(&list));
}

bool arc_places_find_one(struct arc_place_finder *finder, const struct arc_place *place,
                         const struct arc_field_path *path) {
    const struct arc_world_definition *level = finder->level;
    finder->found_count = 0;
    if (!arc_place_is_given(place))
        add_start_markers(finder);
    if (finder->has_failed || (arc_place_is_given(place) && !arc_places_find(finder, place, path)))
        return false;
    if (finder->found_count)
        return finder->found_count == 1 || refuse_ambiguous(finder, path);
    struct arc_name_list names = {0};
    arc_places_list(level, &names);
    return arc_fail_at(
        finder->problem, ARC_MISSING, path,
        "is required, as no marker is named like the player or the player's start; give [x, y] "
        "or a name. The level has %s",
        arc_name_list_text(&names));
}

bool arc_places_find_spring(struct arc_place_finder *finder, const struct arc_spring *spring,
                            const struct arc_field_path *path) {
    if (arc_given(spring->height) == arc_given(spring->velocity))
        return arc_fail_at(finder->problem, arc_given(spring->height) ? ARC_CONFLICT : ARC_MISSING,
                           path, "must have one of height and velocity");
    return arc_place_is_absent(finder, &spring->at) ||
           arc_places_find(finder, &spring->at, &(struct arc_field_path){path, "at", 0});
}

bool arc_places_check_count(size_t count, const struct arc_field_path *path,
                            struct arc_problem *problem) {
    return count <= ARC_MAX_FOUND_PLACES ||
           arc_fail_at(problem, ARC_LIMIT, path, "makes more than the limit of %d places",
                       ARC_MAX_FOUND_PLACES);
}

void arc_place_finder_free(struct arc_place_finder *finder) {
    free(finder->found);
    free(finder->keys);
    free(finder->key_text);
    free(finder->is_named);
}

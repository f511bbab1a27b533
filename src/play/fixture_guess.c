#include "play/fixture_guess.h"

#include "play/markers.h"

#define DOOR_WORDS "door gate"
#define KEY_WORDS "key keycard"
#define OPENER_WORDS KEY_WORDS " switch lever button"
#define LOCK_WORDS "lock locked"
/* A door's property with one of these words in its name says what opens the door. */
#define REQUIREMENT_WORDS OPENER_WORDS " " LOCK_WORDS " require* need* unlock*"
#define MOVER_WORDS "moving elevator lift"
#define PLATFORM_WORDS MOVER_WORDS " platform"

/* What reading one name costs, counted as collision tests in the budget. */
enum { NAME_COST = 64 };

static struct arc_place place_named(const char *name) {
    return (struct arc_place){name, {ARC_ABSENT, ARC_ABSENT, 0, 0}, NULL};
}

static bool has_area(const struct arc_marker *marker) {
    return marker->box.width > 0 && marker->box.height > 0;
}

static bool is_door(const struct arc_marker *marker) {
    return arc_marker_mentions(marker, DOOR_WORDS) && !arc_marker_mentions(marker, OPENER_WORDS);
}

static bool is_same_text(const char *a, const char *b) {
    return a && b ? arc_names_match(a, b) : a == b;
}

bool arc_may_have_fixtures(const struct arc_world_definition *level) {
    const char *previous = NULL;
    for (size_t i = 0; i < level->marker_count; i++) {
        const struct arc_marker *marker = &level->markers[i];
        const char *name = arc_marker_display_name(marker);
        /* Most levels have long runs of markers of one kind, such as coins. */
        bool is_repeat = name && previous && strcmp(name, previous) == 0;
        if (!is_repeat && arc_marker_mentions(marker, DOOR_WORDS " " PLATFORM_WORDS))
            return true;
        previous = name;
    }
    return false;
}

/* Returns the door's property that says what opens it, or NULL. A number or a boolean counts only
 * under a plain name, so that a flag such as `requireAllEnemies` locks nothing. */
static const struct arc_marker_property *requirement_of(const struct arc_marker *door) {
    const struct arc_marker_property *found = NULL;
    for (size_t i = 0; i < door->property_count; i++) {
        const struct arc_marker_property *property = &door->properties[i];
        const char *words = property->text ? REQUIREMENT_WORDS : KEY_WORDS " " LOCK_WORDS;
        if (arc_property_is_set(property) && !(found && found->text) &&
            arc_mentions(property->name, words))
            found = property;
    }
    return found;
}

/* Returns whether a marker has the value that a door asks for, and sets the rule's key if so. */
static bool pair_by_value(const struct arc_marker *key, const struct arc_marker_property *wanted,
                          struct arc_door_definition *rule) {
    bool is_opener = arc_marker_mentions(key, OPENER_WORDS);
    const char *name = arc_marker_display_name(key);
    for (size_t i = 0; i < key->property_count && (wanted->text || is_opener); i++) {
        const struct arc_marker_property *own = &key->properties[i];
        if (!own->is_reference && arc_properties_match(own, wanted) &&
            (wanted->text || arc_names_match(own->name, wanted->name))) {
            rule->key = place_named(name);
            rule->key_property = own->name;
            return true;
        }
    }
    bool fits = wanted->text ? is_same_text(name, wanted->text) : is_opener && wanted->number == 1;
    rule->key = place_named(fits ? name : NULL);
    return fits;
}

/* Returns whether a key or a switch refers to the door, and sets the rule's key if so. */
static bool pair_by_reference(const struct arc_marker *key, const struct arc_marker *door,
                              struct arc_door_definition *rule) {
    for (size_t i = 0; i < key->property_count && door->id; i++) {
        const struct arc_marker_property *own = &key->properties[i];
        if (own->is_reference && strcmp(own->text, door->id) == 0 &&
            arc_marker_mentions(key, OPENER_WORDS)) {
            rule->key = place_named(arc_marker_display_name(key));
            rule->key_property = own->name;
            return true;
        }
    }
    return false;
}

/* Writes the letters of a name without some of its words, so that `RedDoor` leaves "red". */
static void strip_words(const char *name, const char *words, char *rest) {
    struct arc_split_name split;
    arc_name_split(arc_text_of(name), &split);
    for (size_t at = 0, end = 1; at < split.length; at = end++) {
        while (!split.starts_word[end])
            end++;
        memcpy(rest, split.letters + at, end - at);
        rest[end - at] = '\0';
        rest += arc_mentions(rest, words) ? 0 : end - at;
    }
    *rest = '\0';
}

/* Returns whether a key is named as the door is, like `RedKey` and `RedDoor`. */
static bool pair_by_name(const struct arc_marker *key, const struct arc_marker *door,
                         struct arc_door_definition *rule) {
    char door_rest[ARC_MAX_SPLIT_NAME + 1];
    char key_rest[ARC_MAX_SPLIT_NAME + 1];
    if (!arc_marker_mentions(key, KEY_WORDS))
        return false;
    strip_words(arc_marker_display_name(door), DOOR_WORDS " " LOCK_WORDS, door_rest);
    strip_words(arc_marker_display_name(key), KEY_WORDS " " DOOR_WORDS, key_rest);
    if (strcmp(door_rest, key_rest) != 0)
        return false;
    rule->key = place_named(arc_marker_display_name(key));
    return true;
}

/* Fills in the rule for the doors that are named like this one. Returns false if nothing says that
 * it is locked. Only its name is looked at if `goes_by_name`, and otherwise only properties. */
static bool guess_door(struct arc_place_finder *finder, const struct arc_marker *door,
                       bool goes_by_name, struct arc_door_definition *rule) {
    const struct arc_marker_property *wanted = goes_by_name ? NULL : requirement_of(door);
    *rule =
        (struct arc_door_definition){place_named(arc_marker_display_name(door)), place_named(NULL),
                                     ARC_ABSENT, wanted ? wanted->name : NULL, NULL};
    bool needs_keys = wanted ? !wanted->is_reference : goes_by_name || door->id;
    for (size_t i = 0; needs_keys && i < finder->level->marker_count; i++) {
        const struct arc_marker *key = &finder->level->markers[i];
        if (!arc_places_charge(finder, NAME_COST + key->property_count))
            return false;
        if (!is_door(key) && (wanted         ? pair_by_value(key, wanted, rule)
                              : goes_by_name ? pair_by_name(key, door, rule)
                                             : pair_by_reference(key, door, rule)))
            return true;
    }
    return wanted || (goes_by_name && arc_marker_mentions(door, LOCK_WORDS));
}

/* Returns the guess's rule for the markers with this one's name, or NULL. */
static struct arc_door_definition *rule_for(struct arc_fixture_guess *guess,
                                            const struct arc_marker *door) {
    for (size_t i = 0; i < guess->door_count; i++)
        if (is_same_text(guess->doors[i].at.name, arc_marker_display_name(door)))
            return &guess->doors[i];
    return NULL;
}

void arc_guess_doors(struct arc_place_finder *finder, struct arc_fixture_guess *guess) {
    /* Properties say more than names do, so they are tried first, for all doors. */
    for (int goes_by_name = 0; goes_by_name < 2; goes_by_name++) {
        const char *tried = NULL;
        for (size_t i = 0; i < finder->level->marker_count && !finder->has_failed; i++) {
            const struct arc_marker *door = &finder->level->markers[i];
            if (!has_area(door) || !is_door(door) ||
                !arc_places_charge(finder, NAME_COST * (1 + door->property_count)))
                continue;
            struct arc_door_definition rule;
            struct arc_door_definition *known = rule_for(guess, door);
            /* A rule that has found no key may find one for another door of the same name. */
            bool lacks_key = known && known->door_property && !known->key.name && !goes_by_name;
            if ((known && !lacks_key) || is_same_text(tried, arc_marker_display_name(door)))
                continue;
            tried = goes_by_name ? arc_marker_display_name(door) : NULL;
            if (!guess_door(finder, door, goes_by_name, &rule))
                continue;
            if (known && is_same_text(known->door_property, rule.door_property))
                *known = rule;
            else if (!known && guess->door_count < ARC_MAX_GUESSES)
                guess->doors[guess->door_count++] = rule;
        }
    }
}

/* Returns the name of the marker's property that holds a path, or NULL. */
static const char *path_property_of(struct arc_place_finder *finder,
                                    const struct arc_marker *marker) {
    for (size_t i = 0; i < marker->property_count; i++) {
        const struct arc_marker_property *property = &marker->properties[i];
        const struct arc_marker *line =
            property->is_reference && arc_places_charge(finder, finder->level->marker_count)
                ? arc_marker_referred_to(finder->level, property)
                : NULL;
        if (property->point_count || (line && line->point_count))
            return property->name;
    }
    return NULL;
}

static const char *speed_property_of(const struct arc_marker *marker) {
    for (size_t i = 0; i < marker->property_count; i++)
        if (marker->properties[i].number > 0 && arc_mentions(marker->properties[i].name, "speed"))
            return marker->properties[i].name;
    return NULL;
}

static struct arc_platform_definition guess_platform(struct arc_place_finder *finder,
                                                     const struct arc_marker *marker) {
    const struct arc_marker_property *loop = arc_marker_property(marker, "loop");
    return (struct arc_platform_definition){place_named(arc_marker_display_name(marker)),
                                            .speed = ARC_ABSENT,
                                            .loop = loop && loop->number == 1,
                                            .one_way = true,
                                            .size = {ARC_ABSENT, ARC_ABSENT},
                                            .path_property = path_property_of(finder, marker),
                                            .speed_property = speed_property_of(marker)};
}

/* Returns whether every marker that a rule names would be given that same rule. */
static bool fits_all(struct arc_place_finder *finder, const struct arc_platform_definition *rule) {
    for (size_t i = 0; i < finder->level->marker_count; i++) {
        const struct arc_marker *marker = &finder->level->markers[i];
        if (!arc_places_charge(finder, 2 + marker->property_count))
            return false;
        if (!is_same_text(marker->name, rule->at.name) &&
            !is_same_text(marker->class_name, rule->at.name))
            continue;
        struct arc_platform_definition own = guess_platform(finder, marker);
        if (!has_area(marker) || own.loop != rule->loop ||
            !is_same_text(own.path_property, rule->path_property) ||
            !is_same_text(own.speed_property, rule->speed_property))
            return false;
    }
    return true;
}

void arc_guess_platforms(struct arc_place_finder *finder, struct arc_fixture_guess *guess) {
    for (size_t i = 0; i < finder->level->marker_count && !finder->has_failed; i++) {
        const struct arc_marker *marker = &finder->level->markers[i];
        bool is_new = marker->property_count && guess->platform_count < ARC_MAX_GUESSES;
        for (size_t j = 0; j < guess->platform_count && is_new; j++)
            is_new = !is_same_text(guess->platforms[j].at.name, arc_marker_display_name(marker));
        if (!is_new || !arc_marker_mentions(marker, PLATFORM_WORDS))
            continue;
        struct arc_platform_definition rule = guess_platform(finder, marker);
        if (rule.path_property && rule.speed_property && fits_all(finder, &rule))
            guess->platforms[guess->platform_count++] = rule;
    }
}

bool arc_looks_like_fixture(const struct arc_marker *marker) {
    return arc_marker_mentions(marker, DOOR_WORDS " " KEY_WORDS " " MOVER_WORDS) ||
           (arc_marker_mentions(marker, PLATFORM_WORDS) && marker->property_count) ||
           arc_property_is_set(arc_marker_property(marker, "platform"));
}

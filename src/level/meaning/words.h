/* Turns the words in a name, such as "Spikes" or "one_way_platforms", into weighted hints about the
 * role of whatever has that name. All that the guess knows about naming habits is in words.c. */
#ifndef ARC_LEVEL_MEANING_WORDS_H
#define ARC_LEVEL_MEANING_WORDS_H

#include "level/model/import.h"

/* What a word suggests. The order matters, since the code compares ranges of these. */
enum arc_hint_kind {
    /* These suggest a role. */
    ARC_HINT_SOLID,
    ARC_HINT_PLATFORM, /* one-way if the level has other solids, and otherwise solid */
    ARC_HINT_ONE_WAY,
    ARC_HINT_LADDER,
    ARC_HINT_HAZARD,
    /* These count against having a role. */
    ARC_HINT_PASSABLE, /* it blocks nothing, though it may be a hazard or a ladder */
    ARC_HINT_DECORATION,
    ARC_HINT_ENTITY, /* a game object such as a spawn point, a coin or an enemy */
    ARC_HINT_MOVING,
    /* A property with such a name, for example "type", has the hint in its value. */
    ARC_HINT_TYPE_KEY,
    /* These only qualify the other words of a name. */
    ARC_HINT_SUBJECT,     /* whose collision it is; the weight is an enum arc_subject */
    ARC_HINT_MAIN_LAYER,  /* the layer probably holds the main geometry of the level */
    ARC_HINT_EXTRA_LAYER, /* the layer probably holds a small addition, such as a bridge */
    ARC_HINT_COUNT,
    ARC_NO_HINT = ARC_HINT_COUNT, /* the result when nothing is suggested */
};

/* Says whose collision a name such as "Enemy Collision" refers to. */
enum arc_subject {
    ARC_SUBJECT_OBJECT = 1, /* "Water Collision" is the shape of the water */
    ARC_SUBJECT_NON_PLAYER, /* "Enemy Collision" and "Enemy Walls" stop enemies alone */
    ARC_SUBJECT_PLAYER,     /* "Player and Enemy Collision" stops the player too */
};

/* The weights that the guess uses as thresholds. The word table may use any from 1 to 100. */
enum {
    ARC_WEIGHT_WEAK = 30,
    ARC_WEIGHT_MODERATE = 50,
    ARC_WEIGHT_NORMAL = 60,
    ARC_WEIGHT_STRONG = 70,
    /* The weight of words like "collision", which are decisive in a property or a class. */
    ARC_WEIGHT_COLLISION = 79,
    ARC_WEIGHT_SOLID = 80, /* words like "solid", which make even a platform fully solid */
    ARC_WEIGHT_MAX = 100,
};

/* All the hints from one name, or from several names merged. */
struct arc_hint_set {
    uint8_t weights[ARC_HINT_COUNT]; /* the weight of each kind of hint, or 0 */
    /* The name is a single known word, ignoring a number or a prefix like "is". */
    bool is_exact;
};

/* Indexes the word table for searching. The index lasts until the import ends. Returns NULL on
 * failure. */
const struct arc_dictionary *arc_dictionary_create(struct arc_import *import);

/* Returns the hints in the name `text`. Some words, such as "sky", count only in a layer's name. */
struct arc_hint_set arc_hints_from_name(const struct arc_dictionary *dictionary,
                                        struct arc_text text, bool is_layer_name);

/* Returns whether the name is about something other than what blocks the player. */
static inline bool arc_has_other_subject(struct arc_hint_set hints) {
    uint8_t subject = hints.weights[ARC_HINT_SUBJECT];
    return subject && subject < ARC_SUBJECT_PLAYER;
}

/* Merges `more` into `sum`, keeping the greater weight of each kind. */
void arc_hints_merge(struct arc_hint_set *sum, struct arc_hint_set more);

/* Returns the kind of hint that wins, or ARC_NO_HINT if there is none. If the strongest hint for a
 * role outweighs every hint against, the winner is the last role hint in the enum that has any
 * weight. Otherwise it is the strongest hint against. */
enum arc_hint_kind arc_winning_hint(struct arc_hint_set hints);

#endif

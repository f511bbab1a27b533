/* The table of words that suggest a role, and the matching of names against it. */
#include "level/meaning/words.h"

#include "text/names.h"

#include <limits.h>

/* Where a word counts: in any name, only in a layer's name, or only if it is the whole name. */
enum word_scope { ANY_NAME, LAYER_NAME, WHOLE_NAME };

/* To teach the guess a word, add it to a row. Write it in lower case and without separators:
 * "oneway" also matches "One Way" and "one_way". Plurals match automatically. A "*" allows more
 * letters at that end of the word. The longest match wins, so "background" is not read as "ground".
 * Known words are also found when they are written together, as in "backwall". A word may be in
 * several rows. */
static const struct row {
    enum arc_hint_kind kind;
    uint8_t weight;
    enum word_scope scope;
    const char *words;
} rows[] = {
    {ARC_HINT_SOLID, ARC_WEIGHT_SOLID, ANY_NAME, "*solid* impassable"},
    {ARC_HINT_SOLID, ARC_WEIGHT_COLLISION, ANY_NAME,
     "*collis* *collid* colision* colisao colider*"},
    {ARC_HINT_SOLID, ARC_WEIGHT_COLLISION, ANY_NAME, "blocked blocking"},
    {ARC_HINT_SOLID, ARC_WEIGHT_STRONG, ANY_NAME, "*wall*"},
    {ARC_HINT_SOLID, ARC_WEIGHT_NORMAL, ANY_NAME,
     "ground* terrain* floor ceiling slope ramp block brick"},
    {ARC_HINT_SOLID, ARC_WEIGHT_NORMAL, ANY_NAME, "obstacle barrier land ledge bridge"},
    {ARC_HINT_PLATFORM, ARC_WEIGHT_STRONG, ANY_NAME,
     "*platform* plataforma* plateforme* plattform*"},
    {ARC_HINT_ONE_WAY, 90, ANY_NAME, "oneway* 1way onesided semisolid* semicolli* toponly"},
    {ARC_HINT_ONE_WAY, 90, ANY_NAME, "jumpthr* passthr* dropthr* fallthr*"},
    {ARC_HINT_LADDER, 65, ANY_NAME, "*ladder* vine"},
    {ARC_HINT_LADDER, 65, WHOLE_NAME, "climb climbable"},
    {ARC_HINT_HAZARD, 65, ANY_NAME, "spike* lava* magma acid thorn saw sawblade trap poison toxic"},
    {ARC_HINT_HAZARD, 65, ANY_NAME,
     "hazard* danger* *lethal* deadly death* deadzone kill* instakill"},
    {ARC_HINT_HAZARD, 65, ANY_NAME, "harm harmful hurt* damage damaging donttouch donottouch"},
    {ARC_HINT_HAZARD, 65, WHOLE_NAME, "fire pit"},

    {ARC_HINT_PASSABLE, ARC_WEIGHT_MAX, ANY_NAME,
     "nocolli* noncolli* notcolli* nonsolid* notsolid* nosolid*"},
    {ARC_HINT_PASSABLE, ARC_WEIGHT_MAX, WHOLE_NAME, "passable sensor none empty air"},
    {ARC_HINT_PASSABLE, ARC_WEIGHT_WEAK, ANY_NAME, "*water* liquid"},
    {ARC_HINT_DECORATION, 75, ANY_NAME,
     "*background* backdrop bg bkg decor* deco wallpaper* scenery"},
    {ARC_HINT_DECORATION, 75, LAYER_NAME, "parallax shadow overlay behind back detail"},
    {ARC_HINT_DECORATION, ARC_WEIGHT_MODERATE, ANY_NAME, "*foreground* fg"},
    {ARC_HINT_DECORATION, ARC_WEIGHT_MODERATE, LAYER_NAME,
     "front above below sky cloud tree bush plant foliage prop"},
    {ARC_HINT_DECORATION, ARC_WEIGHT_MODERATE, LAYER_NAME, "light lighting art visual graphic"},
    {ARC_HINT_ENTITY, 66, ANY_NAME, "enemy enemies spawn* trigger checkpoint camera key switch"},
    {ARC_HINT_ENTITY, ARC_WEIGHT_WEAK, ANY_NAME,
     "player hero start exit goal coin gem pickup collectible"},
    {ARC_HINT_ENTITY, ARC_WEIGHT_WEAK, ANY_NAME, "collectable powerup"},
    {ARC_HINT_ENTITY, ARC_WEIGHT_WEAK, LAYER_NAME, "object entity entities item door"},
    {ARC_HINT_MOVING, ARC_WEIGHT_MAX, ANY_NAME, "moving* mover movable moveable elevator"},

    {ARC_HINT_TYPE_KEY, 1, WHOLE_NAME,
     "type kind class tag role tiletype collisiontype collidertype"},
    {ARC_HINT_SUBJECT, ARC_SUBJECT_OBJECT, ANY_NAME,
     "water* liquid door coin gem pickup collectible collectable powerup item chest key switch"},
    {ARC_HINT_SUBJECT, ARC_SUBJECT_OBJECT, ANY_NAME,
     "exit goal trigger checkpoint spawn* light sound"},
    {ARC_HINT_SUBJECT, ARC_SUBJECT_NON_PLAYER, ANY_NAME,
     "enemy enemies monster mob npc ai camera bullet projectile particle"},
    {ARC_HINT_SUBJECT, ARC_SUBJECT_PLAYER, ANY_NAME, "player hero and world level stage"},
    {ARC_HINT_MAIN_LAYER, 1, LAYER_NAME,
     "level map tilemap tile layer main world stage base midground"},
    {ARC_HINT_EXTRA_LAYER, 1, LAYER_NAME,
     "secret hidden invisible extra breakable destructible fake"},
    {ARC_HINT_EXTRA_LAYER, 1, LAYER_NAME,
     "bridge ledge slope ramp ceiling block brick obstacle barrier"},
    {ARC_HINT_EXTRA_LAYER, 1, LAYER_NAME, "border boundary boundaries bound edge side"},
    /* These words suggest nothing. They are listed so that the shorter words in them do not
     * match. */
    {ARC_NO_HINT, 0, ANY_NAME, "platformer* trapdoor walljump swallow*"},
};

/* Returns whether only the rest of the current word, and possibly a number, comes after `end`. */
static bool is_last_word(const struct arc_split_name *name, size_t end) {
    while (!name->starts_word[end])
        end++;
    return !name->letters[end + strspn(name->letters + end, "0123456789")];
}

/* The words of the table, in one linked list for each first letter. */
struct arc_dictionary {
    struct word {
        struct arc_text text;
        const struct row *row;
        const struct word *next;
    } const *by_letter[UCHAR_MAX + 1];
};

const struct arc_dictionary *arc_dictionary_create(struct arc_import *import) {
    struct arc_dictionary *dictionary = arc_import_allocate(import, 1, sizeof *dictionary);
    for (const struct row *row = rows; row < rows + ARC_COUNT(rows); row++) {
        for (const char *text = row->words; *text; text += *text == ' ') {
            struct word *word = arc_import_allocate(import, 1, sizeof *word);
            if (!dictionary || !word)
                return NULL;
            const struct word **list = &dictionary->by_letter[(unsigned char)text[*text == '*']];
            *word = (struct word){{text, strcspn(text, " ")}, row, *list};
            *list = word;
            text += word->text.length;
        }
    }
    return dictionary;
}

static const struct word *words_starting(const struct arc_dictionary *dictionary, char letter) {
    return dictionary->by_letter[(unsigned char)letter];
}

/* If the letters from `start` to `end` consist entirely of known words, as "backwall" does, this
 * marks where each of those words begins. */
static void split_compound(const struct arc_dictionary *dictionary, struct arc_split_name *name,
                           size_t start, size_t end) {
    /* For each offset that a chain of known words ends at, this holds the start + 1 of the last
     * word. */
    uint16_t word_start[ARC_MAX_SPLIT_NAME + 2];
    memset(word_start + start, 0, (end + 1 - start) * sizeof *word_start);
    /* This is the start + 1 of a word whose "*" lets it extend to the end, as in "colliders". */
    uint16_t open_ended = 0;
    for (size_t offset = start; offset < end; offset++) {
        const struct word *word = offset == start || word_start[offset]
                                      ? words_starting(dictionary, name->letters[offset])
                                      : NULL;
        for (; word; word = word->next) {
            const char *letters = word->text.data + (word->text.data[0] == '*');
            size_t after = offset + strcspn(letters, "* ");
            if (after > end || memcmp(name->letters + offset, letters, after - offset) != 0)
                continue;
            if (letters[after - offset] == '*')
                open_ended = (uint16_t)(offset + 1);
            word_start[after] = word_start[after] ? word_start[after] : (uint16_t)(offset + 1);
            if (name->letters[after] == 's' && after < end && !word_start[after + 1])
                word_start[after + 1] = (uint16_t)(offset + 1);
        }
    }
    word_start[end] = word_start[end] ? word_start[end] : open_ended;
    for (size_t offset = end; word_start[offset];) {
        offset = word_start[offset] - 1U;
        name->starts_word[offset] = true;
    }
}

static void split_name(const struct arc_dictionary *dictionary, struct arc_text text,
                       struct arc_split_name *name) {
    arc_name_split(text, name);
    for (size_t start = 0, end = 1; end <= name->length; end++) {
        if (name->starts_word[end]) {
            split_compound(dictionary, name, start, end);
            start = end;
        }
    }
}

/* Returns the end offset of `word` if it occurs at `offset` and its scope allows it there, and
 * otherwise 0. */
static size_t match_word(const struct word *word, const struct arc_split_name *name, size_t offset,
                         bool is_first, bool is_layer_name) {
    enum word_scope scope = word->row->scope;
    size_t end = arc_name_word_end(name, offset, word->text);
    return (scope != LAYER_NAME || is_layer_name) &&
                   (scope != WHOLE_NAME || (is_first && is_last_word(name, end)))
               ? end
               : 0;
}

/* Returns the length of a leading "is", "has" or "can", as in "isSolid", or 0. */
static size_t verb_prefix_length(const struct arc_split_name *name) {
    static const char *const verbs[] = {"is", "has", "can"};
    for (size_t i = 0; i < ARC_COUNT(verbs); i++)
        if (strncmp(name->letters, verbs[i], strlen(verbs[i])) == 0 &&
            name->starts_word[strlen(verbs[i])])
            return strlen(verbs[i]);
    return 0;
}

static void add_row(struct arc_hint_set *hints, const struct row *row) {
    if (row->kind < ARC_HINT_COUNT && row->weight > hints->weights[row->kind])
        hints->weights[row->kind] = row->weight;
}

/* Removes the solid hint from a name such as "Water Collision", which is not about what blocks the
 * player. `other_solid_weight` is the weight of the name's solid words other than those like
 * "collision". */
static void apply_subject(struct arc_hint_set *hints, uint8_t other_solid_weight) {
    uint8_t *weights = hints->weights;
    if (!arc_has_other_subject(*hints) || !weights[ARC_HINT_SOLID] ||
        other_solid_weight >= ARC_WEIGHT_SOLID ||
        (other_solid_weight && weights[ARC_HINT_SUBJECT] == ARC_SUBJECT_OBJECT))
        return;
    weights[ARC_HINT_SOLID] = 0;
    if (!weights[ARC_HINT_PASSABLE] && !weights[ARC_HINT_ENTITY])
        weights[ARC_HINT_ENTITY] = ARC_WEIGHT_WEAK;
}

struct arc_hint_set arc_hints_from_name(const struct arc_dictionary *dictionary,
                                        struct arc_text text, bool is_layer_name) {
    struct arc_split_name name;
    split_name(dictionary, text, &name);
    struct arc_hint_set hints = {.is_exact = false};
    uint8_t other_solid_weight = 0;
    size_t first = verb_prefix_length(&name);
    for (size_t offset = first, longest = 0; offset < name.length;
         offset = longest ? longest : offset + 1) {
        const struct word *words = words_starting(dictionary, name.letters[offset]);
        longest = 0;
        for (const struct word *word = words; word; word = word->next) {
            size_t end = match_word(word, &name, offset, offset == first, is_layer_name);
            bool only_qualifies =
                word->row->kind >= ARC_HINT_SUBJECT && word->row->kind < ARC_HINT_COUNT;
            if (end && only_qualifies)
                add_row(&hints, word->row);
            longest = end > longest && !only_qualifies ? end : longest;
        }
        for (const struct word *word = longest ? words : NULL; word; word = word->next) {
            const struct row *row = word->row;
            if (match_word(word, &name, offset, offset == first, is_layer_name) != longest)
                continue;
            add_row(&hints, row);
            if (row->kind == ARC_HINT_SOLID && row->weight != ARC_WEIGHT_COLLISION &&
                row->weight > other_solid_weight)
                other_solid_weight = row->weight;
        }
        hints.is_exact |= longest && offset == first && is_last_word(&name, longest);
    }
    apply_subject(&hints, other_solid_weight);
    return hints;
}

void arc_hints_merge(struct arc_hint_set *sum, struct arc_hint_set more) {
    for (size_t i = 0; i < ARC_HINT_COUNT; i++)
        sum->weights[i] = more.weights[i] > sum->weights[i] ? more.weights[i] : sum->weights[i];
}

static enum arc_hint_kind strongest_in_range(struct arc_hint_set hints, enum arc_hint_kind first,
                                             enum arc_hint_kind last) {
    enum arc_hint_kind best = first;
    for (enum arc_hint_kind kind = first; kind <= last; kind++)
        best = hints.weights[kind] >= hints.weights[best] ? kind : best;
    return best;
}

enum arc_hint_kind arc_winning_hint(struct arc_hint_set hints) {
    uint8_t *weights = hints.weights;
    if (weights[ARC_HINT_LADDER] || weights[ARC_HINT_HAZARD])
        weights[ARC_HINT_PASSABLE] = 0;
    if (weights[ARC_HINT_SOLID] >= ARC_WEIGHT_SOLID)
        weights[ARC_HINT_PLATFORM] = 0;
    enum arc_hint_kind against = strongest_in_range(hints, ARC_HINT_PASSABLE, ARC_HINT_MOVING);
    if (weights[strongest_in_range(hints, ARC_HINT_SOLID, ARC_HINT_HAZARD)] <= weights[against])
        return weights[against] ? against : ARC_NO_HINT;
    enum arc_hint_kind kind = ARC_HINT_HAZARD;
    while (!weights[kind])
        kind--;
    return kind;
}

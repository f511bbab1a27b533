/* Recognises the player's start by splitting a marker's name, class and layer into words. */
#include "play/start_marker.h"

#include "text/names.h"

#include <ctype.h>

/* The kinds of word, as bits. A list of enemies could never be complete, so the vocabulary lists
 * the words that a start may have. "Slime spawn" and "PlayerBullet" are not starts, because each
 * has a word that is not in it. */
enum { PLAYER = 1, START = 2, SPAWN = 4, FILLER = 8, UNKNOWN = 16 };

static const struct {
    unsigned kind;
    const char *words;
} vocabulary[] = {
    {PLAYER, "player hero heroes heroine protagonist avatar maincharacter p1"},
    {PLAYER, "jugador jogador joueur giocatore spieler"},
    {START, "start starting"},
    {SPAWN, "spawn spawning"},
    {FILLER, "point position pos location loc spot place marker area zone room tile here spawner"},
    {FILLER, "main initial default first one the level map stage game info character char"},
    {FILLER, "object obj entity actor sprite prefab s"},
};

/* Words for other things that spawn, and for points at which the player only respawns. */
#define NON_PLAYER_WORDS "enem* checkpoint* savepoint* respawn* boss npc mob monster foe"

/* A marker is not the start if any of these words is anywhere in its name or class. */
static const char excluded_words[] = NON_PLAYER_WORDS
    " camera platform path music sound audio video anim animation kill* hurt* follow* "
    "block* stop* detect* no non not";

/* Finds the longest word of the vocabulary at `at`. Returns its length, or 0 if there is none. */
static size_t match_word(const char *at, unsigned *kind) {
    size_t longest = isdigit((unsigned char)*at) ? 1 : 0;
    *kind = FILLER;
    for (size_t i = 0; i < ARC_COUNT(vocabulary); i++) {
        for (const char *word = vocabulary[i].words; *word; word += *word == ' ') {
            size_t length = strcspn(word, " ");
            if (*word == *at && length > longest && strncmp(word, at, length) == 0) {
                longest = length;
                *kind = vocabulary[i].kind;
            }
            word += length;
        }
    }
    return longest;
}

/* Returns the kinds of the words that follow the last unknown one, and UNKNOWN if there is one.
 * The last words are the ones that say what a thing is: a "RedPlayer" is a player, and a
 * "PlayerHouse" is not. Known words may be joined, as in "playerstart". */
static unsigned classify_words(const struct arc_split_name *name) {
    unsigned kinds = 0;
    for (size_t at = 0; at < name->length;) {
        unsigned kind = 0;
        size_t length = match_word(name->letters + at, &kind);
        kinds = length ? kinds | kind : UNKNOWN;
        at += length ? length : 1;
        while (!length && !name->starts_word[at])
            at++;
    }
    return kinds;
}

static void split_name(const char *text, struct arc_split_name *name) {
    arc_name_split((struct arc_text){text, text ? strnlen(text, ARC_MAX_SPLIT_NAME) : 0}, name);
}

static bool has_kind_and_no_unknown(unsigned kinds, unsigned wanted) {
    return (kinds & wanted) && !(kinds & UNKNOWN);
}

enum arc_start_likelihood arc_start_likelihood_of(const struct arc_marker *marker) {
    struct arc_split_name name;
    struct arc_split_name class_name;
    struct arc_split_name layer;
    split_name(marker->name, &name);
    split_name(marker->class_name, &class_name);
    split_name(marker->layer, &layer);
    const struct arc_split_name *label = name.length || class_name.length ? &name : &layer;
    unsigned name_kinds = classify_words(label);
    unsigned class_kinds = classify_words(&class_name);
    if (!((name_kinds | class_kinds) & (PLAYER | START | SPAWN)) ||
        arc_name_has_word(label, excluded_words) || arc_name_has_word(&class_name, excluded_words))
        return ARC_NO_START;
    if ((name_kinds | class_kinds) & PLAYER)
        return ARC_NAMED_PLAYER;
    /* A bare "Spawn" counts only if neither the marker's other label nor its layer suggests that
     * something else spawns there. */
    bool is_start = has_kind_and_no_unknown(name_kinds, START) ||
                    has_kind_and_no_unknown(class_kinds, START) ||
                    (has_kind_and_no_unknown(name_kinds | class_kinds, SPAWN) &&
                     !arc_name_has_word(&layer, NON_PLAYER_WORDS));
    return is_start ? ARC_NAMED_START : ARC_NO_START;
}

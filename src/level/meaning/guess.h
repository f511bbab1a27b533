/* Guesses roles from a level's own names, properties and shapes. docs/guess.md describes the rules.
 *
 * Each layer gets a score for how likely it is to hold the solids, and the layers near the best
 * score are chosen. Each item then gets its role from its own hints and those of its layer. */
#ifndef ARC_LEVEL_MEANING_GUESS_H
#define ARC_LEVEL_MEANING_GUESS_H

#include "level/meaning/parts.h"

/* What the guess found, for use in warnings. */
struct arc_guess {
    const char *explanation; /* why those layers were chosen as solid, or NULL if none was */
    /* The layer and part of the first item that an option makes solid although it looks like a
     * hazard. The layer is NULL if there is no such item, and the part if the layer's name is the
     * cause. */
    const struct arc_layer *suspect_layer;
    const struct arc_part *suspect_part;
};

/* Sets `guessed_role` in each layer, and `role` and `reason` in each item that no option selects
 * explicitly. `role_mask` has a bit for each role that may be guessed. `guess` must start zeroed.
 * Returns false on failure. */
bool arc_guess_roles(struct arc_part_table *part_table, unsigned role_mask,
                     struct arc_guess *guess);

#endif

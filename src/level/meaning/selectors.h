/* Selectors are the text of the options solid, one_way, ladder, hazard and markers, such as
 * "Ground,!Ground:water". This module parses them, records what they include and exclude on layers,
 * parts and items, and derives each item's role from that. It also generates the selectors for
 * guessed roles. */
#ifndef ARC_LEVEL_MEANING_SELECTORS_H
#define ARC_LEVEL_MEANING_SELECTORS_H

#include "level/meaning/parts.h"
#include "level/model/lookup.h"
#include "level/model/map.h"

/* Returns the bit that stands for an option or a role in a mask. */
static inline uint8_t arc_option_bit(size_t option) {
    return (uint8_t)(1U << option);
}

/* Records that `option` includes, or else excludes, the owner of `selection`. */
static inline void arc_selection_add(struct arc_selection *selection, size_t option,
                                     bool excludes) {
    *(excludes ? &selection->excluded : &selection->included) |= arc_option_bit(option);
}

/* Returns an item's own selection combined with those of its parts, but not of its layer. */
struct arc_selection arc_item_selection(const struct arc_item *item);

/* Returns a mask of the options that select the item, directly or through a part or its layer.
 * Exclusion wins over inclusion. Selecting a whole layer as solid or one-way skips the items whose
 * properties say that they are not solid. */
uint8_t arc_options_selecting(const struct arc_layer *layer, const struct arc_item *item);

/* Returns the role that the recorded selectors give the item. A solid item becomes one-way if its
 * own or its layer's property says so, unless the one_way option excludes it. */
enum arc_role arc_selected_role(const struct arc_layer *layer, const struct arc_item *item);

/* Sets each layer's `unique_name`, and fills `index` with every name that a selector may use for a
 * layer. The values are indices into the map's layers. Returns false on failure. */
bool arc_index_layer_names(struct arc_import *import, struct arc_map *map,
                           struct arc_name_index *index);

/* The code of the warning that lists, each in quotes, the optional selectors that a level lacks. */
#define ARC_NAMES_ABSENT "names_absent"

/* Parses the options, and records each selector on the layers, parts and items that it names. Adds
 * the number of selectors to `*count`. Returns false on failure, such as for an unknown name.
 *
 * A name that ends in "?" is optional: "Layer?" and "Layer:part?" may match nothing, and
 * "Layer?:part" needs the part only if the level has the layer. */
bool arc_selectors_apply(struct arc_part_table *part_table,
                         const struct arc_name_index *layer_names,
                         const struct arc_level_options *options, size_t *count);

/* Generates the selectors that give `role` to the items for which it was guessed, and records them
 * as if they had been sent. The final roles are derived from recorded selectors alone, so sending
 * these back cannot give a different result. Call this for higher roles first.
 *
 * Returns the option's text, or "," if it selects nothing. The text lasts until the level is freed.
 * Adds the number of selectors to `*count`, and leaves those past ARC_MAX_SELECTORS out of the
 * text. */
const char *arc_selectors_generate(struct arc_part_table *part_table,
                                   const struct arc_name_index *layer_names, enum arc_role role,
                                   size_t *count);

#endif

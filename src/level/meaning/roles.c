/* Summarises the layers for the reply, and runs the steps that assign roles. */
#include "level/meaning/roles.h"

#include "level/meaning/guess.h"
#include "level/meaning/parts.h"
#include "level/meaning/selectors.h"
#include "text/names.h"

#include <stdio.h>

enum { SOLID_ROLES = 1 << ARC_SOLID | 1 << ARC_ONE_WAY };

/* Returns the name of the one role in the mask, "mixed" if it has several, or "none" if it is
 * empty. */
static const char *role_mask_name(unsigned roles) {
    return roles & (roles - 1)
               ? "mixed"
               : arc_option_name(roles ? (size_t)__builtin_ctz(roles) : ARC_NO_ROLE);
}

static void list_part(struct arc_import *import, const struct arc_part *part,
                      struct arc_layer_summary *summary, size_t size) {
    char *selector = arc_import_allocate_result(import, size, 1);
    if (!selector)
        return;
    snprintf(selector, size, "%s:%s", summary->name, part->term->text);
    summary->parts[summary->part_count++] = (struct arc_part_summary){
        selector, selector + strlen(summary->name) + 1, part->count, role_mask_name(part->roles)};
}

/* Lists a layer's parts while they fit in `*bytes_left`: labels first, then names, and then
 * property values. */
static void list_parts(struct arc_part_table *part_table, const struct arc_layer *layer,
                       struct arc_layer_summary *summary, size_t *bytes_left) {
    enum { BYTES_PER_PART = 50 };
    size_t count = 0;
    for (const struct arc_part *part = layer->parts; part && count < ARC_MAX_LISTED_PARTS;
         part = part->next_in_layer)
        count += !part->is_redundant;
    summary->parts = arc_import_allocate_result(part_table->import, count, sizeof *summary->parts);
    for (enum arc_term_kind kind = 0; summary->parts && kind < ARC_TERM_KIND_COUNT; kind++) {
        for (const struct arc_part *part = layer->parts; part; part = part->next_in_layer) {
            if (part->is_redundant || part->term->kind != kind)
                continue;
            size_t size = strlen(summary->name) + strlen(part->term->text) + 2;
            if (summary->part_count == count || 2 * size + BYTES_PER_PART > *bytes_left) {
                summary->parts_left_out++;
            } else if (arc_part_is_selectable(part_table, part)) {
                *bytes_left -= 2 * size + BYTES_PER_PART;
                list_part(part_table->import, part, summary, size);
            }
        }
    }
}

static void list_solid_values(struct arc_import *import, const struct arc_layer *layer,
                              struct arc_layer_summary *summary) {
    uint32_t *values = arc_import_allocate_result(import, layer->item_count, sizeof *values);
    for (size_t i = 0; values && i < layer->item_count; i++)
        if (!layer->items[i].has_auto_tile && arc_option_bit(layer->items[i].role) & SOLID_ROLES)
            values[summary->value_count++] = layer->items[i].tile_ref.id;
    summary->values = values;
}

static void summarise_layer(struct arc_part_table *part_table, const struct arc_layer *layer,
                            struct arc_layer_summary *summary, size_t *bytes_left) {
    unsigned layer_options = layer->selection.included & ~(unsigned)layer->selection.excluded;
    unsigned roles = 0; /* the roles of the items that occur in the level */
    unsigned selecting = layer_options;
    for (struct arc_part *part = layer->parts; part; part = part->next_in_layer)
        part->roles = 0;
    for (size_t i = 0; i < layer->item_count; i++) {
        const struct arc_item *item = &layer->items[i];
        if (!item->has_shape)
            continue;
        roles |= item->count ? arc_option_bit(item->role) : 0;
        selecting |= arc_options_selecting(layer, item);
        for (size_t j = 0; j < item->part_count; j++)
            if (item->count || !item->parts[j]->count)
                item->parts[j]->roles |= arc_option_bit(item->role);
    }
    *summary = (struct arc_layer_summary){
        .name = layer->unique_name,
        .has_objects = layer->kind == ARC_OBJECT_LAYER,
        .used = selecting & SOLID_ROLES,
        .role = role_mask_name(roles),
        .count = layer->count,
    };
    if (layer->is_int_grid && layer_options & SOLID_ROLES && roles & ~(unsigned)SOLID_ROLES)
        list_solid_values(part_table->import, layer, summary);
    list_parts(part_table, layer, summary, bytes_left);
}

/* Builds the level's list of layers, with the parts of each and their roles. */
static bool summarise_layers(struct arc_part_table *part_table) {
    struct arc_import *import = part_table->import;
    struct arc_level_file *level = import->level;
    const struct arc_map *map = part_table->map;
    size_t bytes_left = ARC_MAX_PARTS_TEXT;
    level->layers = arc_import_allocate_result(import, map->layer_count, sizeof *level->layers);
    for (size_t i = 0; i < map->layer_count && arc_import_can_continue(import); i++)
        if (map->layers[i].kind != ARC_GROUP)
            summarise_layer(part_table, &map->layers[i], &level->layers[level->layer_count++],
                            &bytes_left);
    return !import->failed;
}

/* Returns whether the option `markers` makes the item a marker whatever its role. Naming a whole
 * object layer does not: that selects only the objects which end up without a role. */
static bool is_explicit_marker(const struct arc_layer *layer, const struct arc_item *item) {
    uint8_t bit = arc_option_bit(ARC_MARKERS);
    return arc_options_selecting(layer, item) & bit &&
           (layer->kind != ARC_OBJECT_LAYER || arc_item_selection(item).included & bit);
}

/* Records the role that the request's own options give an item, before anything is guessed. */
static void record_explicit_role(const struct arc_layer *layer, struct arc_item *item) {
    item->role = arc_selected_role(layer, item);
    item->is_explicit = item->role != ARC_NO_ROLE || is_explicit_marker(layer, item);
    for (size_t i = 0; item->is_explicit && !item->reason && i < item->part_count; i++)
        if (item->parts[i]->selection.included)
            item->reason = item->parts[i];
}

/* Sets an item's final role, and whether it is a marker, from both given and generated
 * selectors. */
static void resolve_role(const struct arc_layer *layer, struct arc_item *item,
                         bool selects_markers) {
    item->role = arc_selected_role(layer, item);
    item->ignores_one_way = (arc_item_selection(item).excluded | layer->selection.excluded) &
                            arc_option_bit(ARC_ONE_WAY);
    int one_way = item->one_way ? item->one_way : layer->one_way;
    item->direction = item->role != ARC_ONE_WAY ? ARC_PASS_NONE
                      : one_way > 0             ? (uint8_t)one_way
                                                : ARC_PASS_UP;
    bool is_object_without_role = layer->kind == ARC_OBJECT_LAYER && item->role == ARC_NO_ROLE;
    item->is_marker =
        is_explicit_marker(layer, item) ||
        (is_object_without_role &&
         (!selects_markers || arc_options_selecting(layer, item) & arc_option_bit(ARC_MARKERS)));
}

/* Returns a mask of the roles whose options were not given. If `solid` was given, one-way is not
 * guessed either, so only properties make things one-way. */
static unsigned roles_to_guess(const struct arc_level_options *options) {
    unsigned role_mask = 0;
    for (size_t role = ARC_SOLID; role <= ARC_HAZARD; role++)
        role_mask |= options->selectors[role] ? 0 : arc_option_bit(role);
    return options->selectors[ARC_SOLID] ? role_mask & ~(unsigned)arc_option_bit(ARC_ONE_WAY)
                                         : role_mask;
}

static void warn_of_guess(struct arc_level_file *level, const struct arc_map *map,
                          unsigned role_mask, const char *explanation) {
    struct arc_name_list layers = {.max_length = 90};
    for (size_t i = 0; i < map->layer_count; i++)
        for (size_t j = 0; j < map->layers[i].item_count && !layers.full; j++)
            if (map->layers[i].items[j].role == ARC_SOLID && !map->layers[i].items[j].is_explicit) {
                arc_name_list_add(&layers, map->layers[i].unique_name);
                break;
            }

    char options[ARC_WARNING_SIZE] = "";
    size_t length = 0;
    for (size_t role = ARC_SOLID; role <= ARC_HAZARD && length < sizeof options; role++)
        if (role_mask & arc_option_bit(role) && strcmp(level->options[role], ",") != 0)
            length +=
                (size_t)snprintf(options + length, sizeof options - length, "%s%s=%s",
                                 length ? "&" : "", arc_option_name(role), level->options[role]);
    if (!length)
        return;
    char start[ARC_WARNING_SIZE];
    size_t used =
        (size_t)snprintf(start, sizeof start, "took the layers %s (%s)", layers.text, explanation);
    if (!layers.length)
        used = (size_t)snprintf(start, sizeof start, "took no layer as solid");
    enum { FIXED_TEXT_SIZE = 60 };
    arc_level_warn(
        level, "solids_guessed", "%s; the guess is %s; set those options to choose", start,
        used + length + FIXED_TEXT_SIZE < ARC_WARNING_SIZE ? options : "in this reply's options");
}

static void warn_of_solid_hazard(struct arc_level_file *level, const struct arc_guess *guess) {
    const struct arc_part *part = guess->suspect_part;
    if (guess->suspect_layer)
        arc_level_warn(level, "hazard_kept_solid",
                       "\"%.100s%s%.80s\" sounds like a hazard, but was named as solid and is safe "
                       "to touch; add it to hazard if it is one",
                       guess->suspect_layer->unique_name, part ? ":" : "",
                       part ? part->term->text : "");
}

static void warn_of_parallax(struct arc_level_file *level, const struct arc_map *map) {
    struct arc_name_list names = {.max_length = 170};
    const struct arc_layer_summary *summary = level->layers;
    for (const struct arc_layer *layer = map->layers; layer < map->layers + map->layer_count;
         layer++) {
        if (layer->kind == ARC_GROUP)
            continue;
        if (arc_has_parallax(layer) &&
            (summary->used || strcmp(summary->role, arc_option_name(ARC_NO_ROLE)) != 0))
            arc_name_list_add(&names, summary->name);
        summary++;
    }
    if (names.length)
        arc_level_warn(
            level, "parallax_ignored",
            "parallax moves %s with the camera; the solids are where they lie without it",
            names.text);
}

/* Leaves the options out of the reply if they have too many selectors to be sent back. `count` is
 * the number of all selectors, and `given_count` of those in the request. Exactly ARC_MAX_SELECTORS
 * is too many, because an empty option counts as one selector while it is parsed. */
static void drop_options_if_too_long(struct arc_level_file *level, size_t count,
                                     size_t given_count) {
    if (count < ARC_MAX_SELECTORS)
        return;
    memset(level->options, 0, sizeof level->options);
    if (count > given_count)
        arc_level_warn(level, "options_left_out",
                       "it takes %zu names to say what was guessed, and options hold fewer than %d",
                       count, ARC_MAX_SELECTORS);
}

bool arc_assign_roles(struct arc_import *import, struct arc_map *map,
                      const struct arc_level_options *options) {
    struct arc_level_file *level = import->level;
    struct arc_part_table part_table;
    struct arc_name_index layer_names = {0};
    size_t given_count = 0;
    if (!arc_index_layer_names(import, map, &layer_names) ||
        !arc_part_table_build(import, map, &part_table) ||
        !arc_selectors_apply(&part_table, &layer_names, options, &given_count))
        return false;
    const struct arc_layer *end = map->layers + map->layer_count;
    for (const struct arc_layer *layer = map->layers; given_count && layer < end; layer++)
        for (size_t i = 0; i < layer->item_count; i++)
            record_explicit_role(layer, &layer->items[i]);

    unsigned role_mask = roles_to_guess(options);
    struct arc_guess guess = {0};
    if (role_mask && !arc_guess_roles(&part_table, role_mask, &guess))
        return false;
    size_t count = given_count;
    for (size_t option = ARC_MARKERS; option >= ARC_SOLID; option--) {
        if (options->selectors[option])
            level->options[option] =
                arc_import_result_text(import, arc_text_of(options->selectors[option]));
        else if (option != ARC_MARKERS)
            level->options[option] = role_mask & arc_option_bit(option)
                                         ? arc_selectors_generate(&part_table, &layer_names,
                                                                  (enum arc_role)option, &count)
                                         : ",";
    }
    for (const struct arc_layer *layer = map->layers; layer < end; layer++)
        for (size_t i = 0; i < layer->item_count; i++)
            resolve_role(layer, &layer->items[i], options->selectors[ARC_MARKERS]);
    if (!summarise_layers(&part_table))
        return false;

    if (!options->selectors[ARC_SOLID])
        warn_of_guess(level, map, role_mask,
                      guess.explanation ? guess.explanation : "marked solid");
    warn_of_solid_hazard(level, &guess);
    warn_of_parallax(level, map);
    drop_options_if_too_long(level, count, given_count);
    return true;
}

/* Derives roles from selections, names the layers, and parses and generates selectors. */
#include "level/meaning/selectors.h"

#include "text/json_read.h"
#include "text/names.h"
#include "text/number.h"
#include "text/unicode.h"

#include <stdio.h>

struct arc_selection arc_item_selection(const struct arc_item *item) {
    struct arc_selection selection = item->selection;
    for (size_t i = 0; i < item->part_count; i++) {
        selection.included |= item->parts[i]->selection.included;
        selection.excluded |= item->parts[i]->selection.excluded;
    }
    return selection;
}

uint8_t arc_options_selecting(const struct arc_layer *layer, const struct arc_item *item) {
    struct arc_selection own = arc_item_selection(item);
    unsigned from_layer = layer->selection.included;
    if (item->solid < 0)
        from_layer &= ~(unsigned)(arc_option_bit(ARC_SOLID) | arc_option_bit(ARC_ONE_WAY));
    return (uint8_t)((own.included | from_layer) &
                     ~(unsigned)(own.excluded | layer->selection.excluded));
}

enum arc_role arc_selected_role(const struct arc_layer *layer, const struct arc_item *item) {
    uint8_t options = item->has_shape ? arc_options_selecting(layer, item) : 0;
    enum arc_role role = ARC_HAZARD;
    while (role != ARC_NO_ROLE && !(options & arc_option_bit(role)))
        role--;
    if (role != ARC_SOLID || (arc_item_selection(item).excluded | layer->selection.excluded) &
                                 arc_option_bit(ARC_ONE_WAY))
        return role;
    bool has_one_way_property = (item->one_way ? item->one_way : layer->one_way) > 0;
    return has_one_way_property || layer->selection.included & arc_option_bit(ARC_ONE_WAY)
               ? ARC_ONE_WAY
               : ARC_SOLID;
}

/* ---- Layer names ---- */

/* When a name fits several layers, those with the lowest rank are meant. */
enum name_rank { UNIQUE_NAME, OTHER_NAME, GROUP_NAME };
enum { NUMBER_SIZE = 24, MAX_UNIQUE_NAME = ARC_MAX_NAME + NUMBER_SIZE };

/* Returns whether a query string would read this value as a JSON array or object, not as text. */
static bool is_json(struct arc_text text) {
    return strchr("[{", text.data[0]) && arc_json_is_valid(text);
}

/* Returns whether a path, alone or in a list of selectors, could be read as anything other than its
 * one layer. */
static bool is_ambiguous(const struct arc_name_index *paths, const char *path) {
    struct arc_text text = arc_text_of(path);
    const char *at_sign = strrchr(path, '@');
    if (!text.length || is_json(text) ||
        (at_sign && !at_sign[1 + strspn(at_sign + 1, "0123456789")]) ||
        arc_name_index_next(paths, arc_name_index_find(paths, text)))
        return true;
    struct arc_fold_buffer buffer;
    const char *key = arc_fold_case(text, &buffer).data;
    for (const char *separator = key; (separator = strpbrk(separator, ",:")); separator++)
        if (arc_name_index_find_folded(
                paths, arc_text_trim((struct arc_text){key, (size_t)(separator - key)})))
            return true;
    return false;
}

/* Sets each layer's unique name to its path. An ambiguous path gets "@" and the layer's number in
 * the reply's list, counted from 1. */
static bool assign_unique_names(struct arc_import *import, struct arc_map *map) {
    struct arc_name_index paths = {
        arc_import_allocate(import, map->layer_count, sizeof *paths.entries), 0};
    for (size_t i = 0; i < map->layer_count && paths.entries; i++)
        if (map->layers[i].kind != ARC_GROUP)
            arc_name_index_add(&paths, map->layers[i].path, UNIQUE_NAME, 0);
    if (!arc_name_index_sort(import, &paths))
        return false;

    size_t number = 0;
    for (struct arc_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        if (layer->kind == ARC_GROUP)
            continue;
        number++;
        layer->unique_name = layer->path;
        if (!is_ambiguous(&paths, layer->path))
            continue;
        size_t size = strlen(layer->path) + NUMBER_SIZE;
        char *name = arc_import_allocate_result(import, size, 1);
        if (!name)
            return false;
        snprintf(name, size, "%s@%zu", layer->path, number);
        layer->unique_name = name;
    }
    return true;
}

static bool index_layers(struct arc_import *import, const struct arc_map *map,
                         struct arc_name_index *index) {
    enum { KEYS_PER_LAYER = 4 };
    char *ids = arc_import_allocate(import, map->layer_count, NUMBER_SIZE);
    index->entries =
        arc_import_allocate(import, KEYS_PER_LAYER * map->layer_count, sizeof *index->entries);
    if (!index->entries)
        return false;

    for (size_t i = 0; i < map->layer_count; i++) {
        const struct arc_layer *layer = &map->layers[i];
        enum name_rank rank = layer->kind == ARC_GROUP ? GROUP_NAME : OTHER_NAME;
        if (layer->kind != ARC_GROUP)
            arc_name_index_add(index, layer->unique_name, UNIQUE_NAME, i);
        if (*layer->path)
            arc_name_index_add(index, layer->path, rank, i);
        if (layer->parent && *layer->name)
            arc_name_index_add(index, layer->name, rank, i);
        if (layer->id >= 0) {
            snprintf(ids + i * NUMBER_SIZE, NUMBER_SIZE, "#%lld", (long long)layer->id);
            arc_name_index_add(index, ids + i * NUMBER_SIZE, rank, i);
        }
    }
    return arc_name_index_sort(import, index);
}

bool arc_index_layer_names(struct arc_import *import, struct arc_map *map,
                           struct arc_name_index *index) {
    return assign_unique_names(import, map) && index_layers(import, map, index);
}

/* Parses a layer name that ends at a comma, a colon or the end of `*text`, and advances `*text`
 * past it. Returns NULL if no layer matches. Names may themselves contain commas and colons, so the
 * longest match wins, but a unique name wins over any other. */
static const struct arc_name_entry *parse_layer_name(const struct arc_name_index *layers,
                                                     const char **text) {
    const struct arc_name_entry *best = NULL;
    const char *start = *text;
    struct arc_fold_buffer buffer;
    const char *key =
        arc_fold_case((struct arc_text){start, strnlen(start, ARC_MAX_FOLDED_NAME)}, &buffer).data;
    size_t length = 0; /* the offset in `key` that corresponds to `end` */
    for (const char *end = start;; end++, length++) {
        end += strcspn(end, ",:");
        length += strcspn(key + length, ",:");
        struct arc_text name = arc_text_trim((struct arc_text){start, (size_t)(end - start)});
        if (name.length > ARC_MAX_FOLDED_NAME)
            return best;
        const struct arc_name_entry *entry =
            arc_name_index_find_folded(layers, arc_text_trim((struct arc_text){key, length}));
        if (entry && (!best || entry->rank == UNIQUE_NAME || best->rank != UNIQUE_NAME)) {
            best = entry;
            *text = end;
        }
        if (!key[length] || name.length > MAX_UNIQUE_NAME)
            return best;
    }
}

/* ---- Parsing selectors ---- */

#define WHITESPACE " \t\r\n"

/* One selector: "Layer" or "Layer:part", with a leading "!" if it excludes. */
struct layer_selector {
    struct arc_part_table *part_table;
    size_t option;
    bool excludes;
    bool is_wildcard;                    /* the layer is given as "*" */
    const struct arc_layer *first_layer; /* the first layer that it names, or NULL for "*" */
    struct arc_text part_text;           /* what follows the colon */
    bool in_scope[ARC_MAX_LAYERS];       /* whether it applies to each layer, by index in the map */
};

/* Parses the optional "!" and the layer name, and sets `in_scope` for the named layers and all the
 * layers inside them. Returns false if no layer has that name. */
static bool parse_layers(struct layer_selector *selector, const struct arc_name_index *names,
                         const char **text) {
    const struct arc_map *map = selector->part_table->map;
    const struct arc_name_entry *entry = parse_layer_name(names, text);
    if (!entry && **text == '!') {
        selector->excludes = true;
        *text += 1 + strspn(*text + 1, WHITESPACE);
        entry = parse_layer_name(names, text);
    }
    const char *after = **text == '*' ? *text + 1 + strspn(*text + 1, WHITESPACE) : "?";
    selector->is_wildcard = !entry && strchr(",:", *after);
    if (selector->is_wildcard)
        *text = after;
    selector->first_layer = entry ? &map->layers[entry->value] : NULL;

    for (; entry; entry = arc_name_index_next(names, entry))
        selector->in_scope[entry->value] = true;
    for (size_t i = 0; i < map->layer_count; i++) {
        const struct arc_layer *parent = map->layers[i].parent;
        selector->in_scope[i] |=
            selector->is_wildcard || (parent && selector->in_scope[parent - map->layers]);
    }
    return selector->first_layer || selector->is_wildcard;
}

/* Records the selector on the term's parts that are in scope, and returns whether there are any.
 * With "*", a layer leaves the scope at its first match, so that later kinds of term do not match
 * it too. */
static bool select_term(struct layer_selector *selector, struct arc_term *term,
                        bool only_int_grids) {
    bool found = false;
    for (struct arc_part *part = term ? term->parts : NULL; part; part = part->next_of_term) {
        if (!selector->in_scope[part->layer] ||
            (only_int_grids && !selector->part_table->map->layers[part->layer].is_int_grid))
            continue;
        arc_selection_add(&part->selection, selector->option, selector->excludes);
        selector->in_scope[part->layer] = !selector->is_wildcard;
        found = true;
    }
    return found;
}

/* Works like select_term, for a text that ends in a number which is formatted differently from the
 * term's, such as "3.0" or "speed=.5". */
static bool select_numeric_term(struct layer_selector *selector, enum arc_term_kind kind) {
    struct arc_text part_text = selector->part_text;
    const char *sign =
        kind == ARC_TERM_KEY_VALUE ? memrchr(part_text.data, '=', part_text.length) : NULL;
    size_t start = sign ? (size_t)(sign + 1 - part_text.data) : 0;
    double number = 0;
    if (part_text.length > ARC_MAX_NAME ||
        !arc_number_parse((struct arc_text){part_text.data + start, part_text.length - start},
                          &number) ||
        !isfinite(number))
        return false;
    char text[ARC_MAX_NAME + ARC_NUMBER_SIZE];
    char *end = arc_put_number(arc_put_bytes(text, part_text.data, start), number);
    return select_term(
        selector,
        arc_find_term(selector->part_table, kind, (struct arc_text){text, (size_t)(end - text)}),
        kind == ARC_TERM_LABEL);
}

static bool select_parts(struct layer_selector *selector) {
    bool found = false;
    for (enum arc_term_kind kind = 0;
         kind < ARC_TERM_KIND_COUNT && (!found || selector->is_wildcard); kind++) {
        found |= select_term(selector,
                             arc_find_term(selector->part_table, kind, selector->part_text), false);
        found |= kind != ARC_TERM_NAME && select_numeric_term(selector, kind);
    }
    return found;
}

/* Parses up to nine digits before `end`, and advances `*text`. Returns false if there are none. */
static bool parse_digits(const char **text, const char *end, uint32_t *number) {
    const char *start = *text;
    for (*number = 0; *text < end && **text >= '0' && **text <= '9' && *text - start < 9; ++*text)
        *number = 10 * *number + (uint32_t)(**text - '0');
    return *text > start;
}

/* The tiles that "#3", "#3-7" or "tileset#3-7" names. */
struct tile_range {
    struct arc_text tileset; /* the case-folded name, or empty for any tileset */
    uint32_t first, last;
};

static bool parse_tile_range(struct arc_text part_text, struct arc_fold_buffer *buffer,
                             struct tile_range *range) {
    const char *end = part_text.data + part_text.length;
    const char *cursor = memrchr(part_text.data, '#', part_text.length);
    if (!cursor)
        return false;
    range->tileset = arc_fold_case(
        arc_text_trim((struct arc_text){part_text.data, (size_t)(cursor++ - part_text.data)}),
        buffer);
    if (!parse_digits(&cursor, end, &range->first))
        return false;
    range->last = range->first;
    return cursor == end ||
           (*cursor++ == '-' && parse_digits(&cursor, end, &range->last) && cursor == end);
}

static bool refuse_ambiguous_tile(const struct layer_selector *selector, const char *one,
                                  const char *other) {
    const char *option = arc_option_name(selector->option);
    int length = (int)selector->part_text.length;
    return arc_import_fail(selector->part_table->import, ARC_INVALID, option,
                           "%s names the tile \"%.*s\", which both \"%.100s\" and \"%.100s\" have "
                           "there; put the tileset in front, as in \"%.100s%.*s\"",
                           option, length, selector->part_text.data, one, other, one, length,
                           selector->part_text.data);
}

/* Records the selector on the tiles in its range of ids. Returns false if none matches, and on
 * failure. */
static bool select_tiles(struct layer_selector *selector) {
    struct arc_import *import = selector->part_table->import;
    const struct arc_map *map = selector->part_table->map;
    struct arc_fold_buffer buffer;
    struct tile_range range;
    const char *found = NULL; /* the tileset of the last match */
    if (!parse_tile_range(selector->part_text, &buffer, &range))
        return false;
    for (size_t i = 0; i < map->layer_count; i++) {
        const struct arc_layer *layer = &map->layers[i];
        size_t count = selector->in_scope[i] ? layer->item_count : 0;
        if (!arc_import_spend(import, ARC_SPEND_COMPARISONS, count))
            return false;
        for (size_t j = 0; j < count; j++) {
            struct arc_item *item = &layer->items[j];
            if (!item->is_tile || item->tile_ref.id < range.first || item->tile_ref.id > range.last)
                continue;
            const char *tileset = item->tile_ref.tileset ? item->tile_ref.tileset : "";
            if (tileset != found && range.tileset.length &&
                !(arc_import_spend(import, ARC_SPEND_COMPARISONS,
                                   strnlen(tileset, ARC_MAX_FOLDED_NAME)) &&
                  arc_folds_to(tileset, range.tileset)))
                continue;
            if (found && tileset != found && !range.tileset.length && strcmp(tileset, found) != 0)
                return refuse_ambiguous_tile(selector, found, tileset);
            found = tileset;
            arc_selection_add(&item->selection, selector->option, selector->excludes);
        }
    }
    return found;
}

/* Records a selector such as "Layer:@3", which names a layer's third item. The "@" may be repeated
 * to tell it from a real name. Returns whether any layer has such an item. */
static bool select_item_number(struct layer_selector *selector) {
    const struct arc_map *map = selector->part_table->map;
    const char *end = selector->part_text.data + selector->part_text.length;
    const char *cursor = selector->part_text.data + strspn(selector->part_text.data, "@");
    uint32_t number = 0;
    if (cursor == selector->part_text.data || !parse_digits(&cursor, end, &number) ||
        cursor != end || !number)
        return false;
    bool found = false;
    for (size_t i = 0; i < map->layer_count; i++) {
        if (!selector->in_scope[i] || number > map->layers[i].item_count)
            continue;
        arc_selection_add(&map->layers[i].items[number - 1].selection, selector->option,
                          selector->excludes);
        found = true;
    }
    return found;
}

static bool refuse_unknown_part(const struct layer_selector *selector) {
    const struct arc_map *map = selector->part_table->map;
    struct arc_name_list names = {.max_length = 600};
    for (size_t i = 0; i < map->layer_count; i++)
        for (const struct arc_part *part = map->layers[i].parts;
             part && selector->in_scope[i] && !names.full; part = part->next_in_layer)
            if (!part->is_redundant || part->term->kind == ARC_TERM_LABEL)
                arc_name_list_add(&names, part->term->text);

    const char *option = arc_option_name(selector->option);
    struct arc_text part_text = selector->part_text;
    return arc_import_fail(
        selector->part_table->import, ARC_INVALID, option,
        "%s names \"%.*s\" in the layer \"%.100s\", which has no such value, "
        "class, name or tile; it has %s",
        option, part_text.length < 80 ? (int)part_text.length : 80, part_text.data,
        selector->first_layer ? selector->first_layer->path : "*", arc_name_list_text(&names));
}

static bool refuse_unknown_layer(const struct layer_selector *selector, const char *text) {
    const struct arc_map *map = selector->part_table->map;
    struct arc_name_list names = {.max_length = 700};
    for (size_t i = 0; i < map->layer_count; i++)
        if (map->layers[i].kind != ARC_GROUP)
            arc_name_list_add(&names, map->layers[i].unique_name);
    const char *option = arc_option_name(selector->option);
    size_t length = strcspn(text, ",:");
    return arc_import_fail(selector->part_table->import, ARC_INVALID, option,
                           "%s names \"%.*s\", which is no layer; the layers are %s", option,
                           length < 80 ? (int)length : 80, text, arc_name_list_text(&names));
}

enum selector_match { MATCHED, NO_SUCH_LAYER, NO_SUCH_PART };

/* Parses and records one selector, with every character taken as part of a name, and advances
 * `*text` past what it has read. It records nothing unless the selector matches. */
static enum selector_match match_selector(struct layer_selector *selector,
                                          const struct arc_name_index *names, const char **text) {
    struct arc_map *map = selector->part_table->map;
    if (!parse_layers(selector, names, text))
        return NO_SUCH_LAYER;
    if (**text != ':') {
        for (size_t i = 0; i < map->layer_count; i++)
            if (selector->in_scope[i])
                arc_selection_add(&map->layers[i].selection, selector->option, selector->excludes);
        return MATCHED;
    }
    size_t length = strcspn(++*text, ",");
    selector->part_text = arc_text_trim((struct arc_text){*text, length});
    *text += length;
    return select_parts(selector) || select_tiles(selector) || select_item_number(selector)
               ? MATCHED
               : NO_SUCH_PART;
}

/* If the first `length` bytes of `text` end in a name and a "?", overwrites the "?" with a space
 * and returns true. */
static bool erase_question_mark(char *text, size_t length) {
    struct arc_text name = arc_text_trim((struct arc_text){text, length});
    if (!name.length || name.data[name.length - 1] != '?')
        return false;
    struct arc_text rest = arc_text_trim((struct arc_text){name.data, name.length - 1});
    if (!rest.length || rest.data[rest.length - 1] == ':' ||
        (rest.length == 1 && *rest.data == '!'))
        return false;
    text[name.data - text + (ptrdiff_t)name.length - 1] = ' ';
    return true;
}

/* Works like match_selector, on a selector that an earlier attempt has partly filled in. */
static enum selector_match match_again(struct layer_selector *selector,
                                       const struct arc_name_index *names, const char *text) {
    selector->excludes = false;
    memset(selector->in_scope, 0, sizeof selector->in_scope);
    return match_selector(selector, names, &text);
}

/* Applies one selector, and advances `*text` past it. A real name wins, so a "?" makes a name
 * optional only if the selector does not match as it is written. An optional selector that matches
 * nothing is added to `absent`. Returns false on failure. */
static bool apply_selector(struct layer_selector *selector, const struct arc_name_index *names,
                           const char **text, struct arc_name_list *absent) {
    struct arc_import *import = selector->part_table->import;
    const char *start = *text;
    enum selector_match match = match_selector(selector, names, text);
    if (match == MATCHED)
        return true;

    const char *unknown_layer = *text;
    *text += strcspn(*text, ",");
    struct arc_text written = arc_text_trim((struct arc_text){start, (size_t)(*text - start)});
    char *copy = arc_import_allocate(import, written.length + 1, 1);
    if (!copy)
        return false;
    memcpy(copy, written.data, written.length);

    bool is_optional = false;
    if (match == NO_SUCH_LAYER && erase_question_mark(copy, strcspn(copy, ":"))) {
        match = match_again(selector, names, copy);
        is_optional = match == NO_SUCH_LAYER;
    }
    if (match != MATCHED && !is_optional && erase_question_mark(copy, written.length)) {
        match = match_again(selector, names, copy);
        is_optional = true;
    }
    if (match != MATCHED && !is_optional)
        return match == NO_SUCH_LAYER ? refuse_unknown_layer(selector, unknown_layer)
                                      : refuse_unknown_part(selector);
    if (match != MATCHED)
        arc_name_list_add(absent, memcpy(copy, written.data, written.length));
    return !import->failed;
}

bool arc_selectors_apply(struct arc_part_table *part_table,
                         const struct arc_name_index *layer_names,
                         const struct arc_level_options *options, size_t *count) {
    struct arc_name_list absent = {.max_length = 240};
    for (size_t option = ARC_SOLID; option < ARC_OPTION_COUNT; option++) {
        const char *text = options->selectors[option];
        for (size_t parsed_count = *count; text && *(text += strspn(text, WHITESPACE));
             text += *text == ',') {
            if (++parsed_count > ARC_MAX_SELECTORS)
                return arc_import_fail(part_table->import, ARC_LIMIT, arc_option_name(option),
                                       "the options hold more than the limit of %d names",
                                       ARC_MAX_SELECTORS);
            struct layer_selector selector = {.part_table = part_table, .option = option};
            /* An empty selector before a comma is allowed, but a layer's name may start with one.
             */
            const char *lookahead = text;
            if (*text == ',' && !parse_layer_name(layer_names, &lookahead))
                continue;
            if (!apply_selector(&selector, layer_names, &text, &absent))
                return false;
            ++*count;
        }
    }
    if (absent.length)
        arc_level_warn(part_table->import->level, ARC_NAMES_ABSENT,
                       "these optional names select nothing in this level: %s", absent.text);
    return !part_table->import->failed;
}

/* ---- Generating selectors for guessed roles ---- */

struct selector_generator {
    struct arc_part_table *part_table;
    const struct arc_name_index *layer_names;
    enum arc_role role;
    struct arc_buffer text;
    size_t count; /* the selectors so far, in all the options */
};

/* Writes "!selector". If that would be parsed as a layer whose name starts with "!", spaces are
 * inserted after the "!" until it is not. */
static void write_exclusion(struct selector_generator *generator, const char *selector) {
    struct arc_buffer *text = &generator->text;
    size_t start = text->length;
    for (int spaces = 0; !text->failed; spaces++) {
        text->length = start;
        arc_buffer_format(text, "!%*s%s", spaces, "", selector);
        const char *written = arc_buffer_string(text) + (text->failed ? 0 : start);
        if (!parse_layer_name(generator->layer_names, &written))
            return;
    }
}

/* Records a selector on `selection`, and appends its text. `part_text` is NULL for the whole
 * layer. */
static void add_selector(struct selector_generator *generator, struct arc_selection *selection,
                         const struct arc_layer *layer, const char *part_text, bool excludes) {
    arc_selection_add(selection, generator->role, excludes);
    if (++generator->count > ARC_MAX_SELECTORS)
        return;
    char selector[3 * ARC_MAX_NAME];
    snprintf(selector, sizeof selector, "%s%s%s", layer->unique_name, part_text ? ":" : "",
             part_text ? part_text : "");
    arc_buffer_put(&generator->text, generator->text.length ? "," : "");
    if (excludes)
        write_exclusion(generator, selector);
    else
        arc_buffer_put(&generator->text, selector);
}

static bool is_existing_term(const struct selector_generator *generator, const char *part_text) {
    return arc_find_term(generator->part_table, ARC_TERM_LABEL, arc_text_of(part_text)) ||
           arc_find_term(generator->part_table, ARC_TERM_NAME, arc_text_of(part_text));
}

/* Adds a selector for a single item: by tile id if that is unambiguous, and otherwise by item
 * number. */
static void add_item_selector(struct selector_generator *generator, const struct arc_layer *layer,
                              struct arc_item *item, bool excludes) {
    char part_text[ARC_MAX_NAME + 2];
    snprintf(part_text, sizeof part_text, "#%u", item->tile_ref.id);
    if (layer->kind == ARC_OBJECT_LAYER || layer->tileset_ranges.count > 1 || layer->auto_tiles ||
        is_existing_term(generator, part_text)) {
        size_t at_signs = 0;
        do {
            part_text[at_signs++] = '@';
            snprintf(part_text + at_signs, sizeof part_text - at_signs, "%td",
                     item - layer->items + 1);
        } while (is_existing_term(generator, part_text));
    }
    add_selector(generator, &item->selection, layer, part_text, excludes);
}

static bool is_selected(const struct selector_generator *generator, const struct arc_layer *layer,
                        const struct arc_item *item) {
    return arc_options_selecting(layer, item) & arc_option_bit(generator->role);
}

/* Includes an item, preferably through the layer or part that gave it its role, since that one
 * selector also covers the similar items. */
static void include_item(struct selector_generator *generator, struct arc_layer *layer,
                         struct arc_item *item) {
    struct arc_part *reason = item->reason;
    if (!reason && layer->guessed_role == generator->role &&
        !(layer->selection.included & arc_option_bit(generator->role)))
        add_selector(generator, &layer->selection, layer, NULL, false);
    if (is_selected(generator, layer, item))
        return;
    if (reason && arc_part_is_selectable(generator->part_table, reason))
        add_selector(generator, &reason->selection, layer, reason->term->text, false);
    else
        add_item_selector(generator, layer, item, false);
}

/* Excludes an item that a broader selector included by mistake. Its whole part is excluded if none
 * of that part's items has the role. */
static void exclude_item(struct selector_generator *generator, const struct arc_layer *layer,
                         struct arc_item *item) {
    struct arc_part *reason = item->reason;
    if (reason && !reason->roles && arc_part_is_selectable(generator->part_table, reason))
        add_selector(generator, &reason->selection, layer, reason->term->text, true);
    else
        add_item_selector(generator, layer, item, true);
}

static void generate_for_layer(struct selector_generator *generator, struct arc_layer *layer) {
    enum arc_role role = generator->role;
    size_t before = generator->count;
    for (struct arc_part *part = layer->parts; part; part = part->next_in_layer)
        part->roles = 0;
    if (!layer->item_count && layer->guessed_role == role)
        add_selector(generator, &layer->selection, layer, NULL, false);
    /* Items that take their role from the layer come first, because selecting the whole layer may
     * make the other selectors unnecessary. */
    for (int has_reason = 0; has_reason < 2; has_reason++) {
        for (size_t i = 0; i < layer->item_count; i++) {
            struct arc_item *item = &layer->items[i];
            if (item->role != role || item->is_explicit || (item->reason != NULL) != has_reason)
                continue;
            include_item(generator, layer, item);
            for (size_t j = 0; j < item->part_count; j++)
                item->parts[j]->roles = arc_option_bit(role);
        }
    }
    for (size_t i = 0; generator->count > before && i < layer->item_count; i++) {
        struct arc_item *item = &layer->items[i];
        if (item->role < role && item->has_shape && is_selected(generator, layer, item))
            exclude_item(generator, layer, item);
    }
}

const char *arc_selectors_generate(struct arc_part_table *part_table,
                                   const struct arc_name_index *layer_names, enum arc_role role,
                                   size_t *count) {
    struct selector_generator generator = {part_table, layer_names, role, .count = *count};
    for (size_t i = 0;
         i < part_table->map->layer_count && arc_import_can_continue(part_table->import); i++)
        generate_for_layer(&generator, &part_table->map->layers[i]);
    *count = generator.count;
    if (generator.text.failed)
        arc_import_fail_memory(part_table->import);
    const char *text = arc_import_result_text(
        part_table->import,
        generator.text.length ? arc_buffer_text(&generator.text) : arc_text_of(","));
    arc_buffer_free(&generator.text);
    return text;
}

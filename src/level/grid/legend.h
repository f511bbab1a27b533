/* A grid's legend, which says what each symbol stands for: a role, a marker or nothing. */
#ifndef ARC_LEVEL_GRID_LEGEND_H
#define ARC_LEVEL_GRID_LEGEND_H

#include "level/model/map.h"

/* What arc_legend_find returns for a symbol that the legend lacks. */
#define ARC_UNKNOWN_SYMBOL UINT32_MAX

/* A cell refers to an entry of the legend by the entry's index + 1, and is 0 if it is empty. */
struct arc_legend {
    struct arc_legend_entry {
        struct arc_text symbol;
        const char *meaning; /* as the legend spells it */
    } * entries;             /* sorted by symbol */
    struct arc_item *items;  /* the role of each entry, or that it is a marker */
    size_t count;
    uint32_t ascii_cells[128]; /* the cell for each symbol of one byte, as a shortcut */
};

/* Reads a JSON object of meanings by symbol. `path` is the object's path, for messages. The legend
 * borrows the object's strings, and lasts until the import ends. Returns false on failure. */
bool arc_legend_read(struct arc_import *import, const cJSON *object,
                     const struct arc_field_path *path, struct arc_legend *legend);

/* Returns the cell for a symbol that the legend lists, or ARC_UNKNOWN_SYMBOL. A whole number also
 * matches in other spellings, such as "07" or "7.0", and with Tiled's flip flags set. */
uint32_t arc_legend_find(const struct arc_legend *legend, struct arc_text symbol);

/* Returns whether the legend lists the symbol that is this one ASCII character. */
static inline bool arc_legend_has(const struct arc_legend *legend, char character) {
    return legend->ascii_cells[(unsigned char)character] != ARC_UNKNOWN_SYMBOL;
}

/* The symbols that are empty unless the legend lists them. */
enum arc_empty_symbol {
    ARC_NOT_EMPTY,
    ARC_EMPTY_CHARACTER, /* a space, a dot, or a CSV cell with nothing in it */
    ARC_EMPTY_ZERO,
    ARC_EMPTY_MINUS_ONE,
};

/* Returns which of those a symbol is. */
enum arc_empty_symbol arc_empty_symbol_of(struct arc_text symbol);

#endif

/* Divides each layer into items and parts, which are what selectors and the guess work on.
 *
 * An item is one object, or all the cells that show the same tile. A term is a text that describes
 * items: a class, a name, a property, or a property with its value. A part is the set of items in
 * one layer that share a term, and the selector "Layer:term" names it. */
#ifndef ARC_LEVEL_MEANING_PARTS_H
#define ARC_LEVEL_MEANING_PARTS_H

#include "level/meaning/words.h"
#include "level/model/lookup.h"
#include "level/model/map.h"

/* The kinds of term. If a layer has several terms with the same text, a selector means the first
 * kind in this list. */
enum __attribute__((packed)) arc_term_kind {
    ARC_TERM_LABEL,     /* a class, a true property, a tag, or an IntGrid value or its group */
    ARC_TERM_NAME,      /* an object's name, or the tag of an auto-tile on an IntGrid */
    ARC_TERM_KEY_VALUE, /* "property=value" */
    ARC_TERM_KIND_COUNT,
};

/* A term, which is stored once for the whole map regardless of letter case. */
struct arc_term {
    const char *text;       /* in the letter case of its first occurrence */
    const char *folded;     /* the case-folded text */
    struct arc_part *parts; /* a linked list with one part per layer, last layer first */
    uint32_t item_stamp;    /* the last item that had a property with this name */
    uint16_t key_length;    /* for ARC_TERM_KEY_VALUE, the bytes before the "=" */
    enum arc_term_kind kind;
    bool has_hints; /* the guess has cached `hints` */
    struct arc_hint_set hints;
};

/* The items of one layer that share a term. */
struct arc_part {
    struct arc_term *term;
    struct arc_part *next_in_layer, *next_of_term;
    uint32_t count;      /* the number of its cells or objects */
    uint32_t item_stamp; /* the last item that was added to this part */
    uint16_t layer;      /* the layer's index in the map */
    struct arc_selection selection;
    bool is_redundant; /* another part describes the same items better, so it is not listed */
    uint8_t roles;     /* one bit per role of its items; recomputed by each user */
};

/* The terms of a map, through which its parts are found. */
struct arc_part_table {
    struct arc_import *import;
    struct arc_map *map;
    struct arc_hash_table terms[ARC_TERM_KIND_COUNT];
    uint32_t item_stamp; /* a serial number for the current item, to detect repeats within it */
};

/* Initialises `part_table`, and gives every layer its items and parts. This replaces the id in each
 * non-empty cell with the index + 1 of its item. Returns false on failure. */
bool arc_part_table_build(struct arc_import *import, struct arc_map *map,
                          struct arc_part_table *part_table);

/* Returns the term with this kind and text, in any letter case, or NULL if the map has none. */
struct arc_term *arc_find_term(const struct arc_part_table *part_table, enum arc_term_kind kind,
                               struct arc_text text);

/* Returns whether "Layer:" followed by the part's text would select this part. It would not if, for
 * example, the text has a comma, or a term of an earlier kind has the same text. */
bool arc_part_is_selectable(struct arc_part_table *part_table, const struct arc_part *part);

#endif

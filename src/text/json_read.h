/* A strict, single-pass JSON parser that builds a cJSON tree in a pool. It rejects text after the
 * value, numbers such as "01", and control characters, invalid UTF-8 or NUL in strings. It limits
 * the nesting and the number of values. A syntax error gives the line, the column and the cause.
 *
 * A tree takes up to 32 times as much memory as its text, so a large array or object can be
 * deferred. A deferred value is validated, but appears in the tree as a cJSON_Raw node that borrows
 * its text. It can be parsed later, either as a whole or item by item. */
#ifndef ARC_TEXT_JSON_READ_H
#define ARC_TEXT_JSON_READ_H

#include "text/json_tree.h"

enum { ARC_MAX_JSON_VALUES = 4000000 };

/* Where the parser allocates, and which values it defers. */
struct arc_json_reader {
    struct arc_pool *nodes;
    struct arc_pool *strings; /* may be the same pool as `nodes` */
    /* Returns true to defer an array or object; `bracket` is its opening character. It is called
     * for the root, with the name "" and depth 0, and for members of objects, where the root's
     * members have depth 1. May be NULL. */
    bool (*defers)(const char *name, int depth, char bracket);
    /* The number of values parsed so far. It accumulates across calls, and parsing fails when it
     * exceeds ARC_MAX_JSON_VALUES. */
    size_t values;
};

/* Parses `text`, which must be UTF-8 without a byte order mark. Returns the root, or NULL with the
 * problem set. */
cJSON *arc_json_read(struct arc_json_reader *reader, struct arc_text text,
                     struct arc_problem *problem);

/* Like arc_json_read, with a single pool and nothing deferred. */
static inline cJSON *arc_json_parse(struct arc_text text, struct arc_pool *pool,
                                    struct arc_problem *problem) {
    return arc_json_read(&(struct arc_json_reader){pool, pool, NULL, 0}, text, problem);
}

/* Returns true if arc_json_read would accept `text`. Allocates nothing. */
bool arc_json_is_valid(struct arc_text text);

/* Returns the source text of a deferred value. */
static inline struct arc_text arc_json_text(const cJSON *raw) {
    return (struct arc_text){raw->valuestring, (size_t)raw->valueint};
}

/* An iterator over the items of an array, whether or not the array was deferred. */
struct arc_json_items {
    size_t left;          /* how many items remain */
    const cJSON *next;    /* the next item of an array that is already parsed */
    struct arc_text rest; /* the remaining text of a deferred array */
};

/* Returns an iterator over `list`. It is empty if `list` is NULL or is not an array. */
struct arc_json_items arc_json_items_of(const cJSON *list);

/* Returns the next item, which `reader` parses if the array was deferred. Call this only while
 * `left` is above 0. If memory runs out, skips the item and returns NULL with the problem set. */
const cJSON *arc_json_next_item(struct arc_json_items *items, struct arc_json_reader *reader,
                                struct arc_problem *problem);

#endif

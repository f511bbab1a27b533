/* Builds trees of cJSON nodes in a pool. Read them with cJSON's functions, but never modify or
 * delete them with those, because the pool owns the memory. */
#ifndef ARC_TEXT_JSON_TREE_H
#define ARC_TEXT_JSON_TREE_H

#include "text/buffer.h"
#include "text/pool.h"

#include <cjson/cJSON.h>

/* The maximum depth of JSON, of XML and of the dotted names in a form. */
enum { ARC_MAX_NESTING = 64 };

/* Creates a node of a cJSON type, and appends it to `parent` unless that is NULL. `name` is
 * borrowed, and is NULL for an item of an array. Returns NULL if memory runs out. */
static inline cJSON *arc_json_add(struct arc_pool *pool, cJSON *parent, char *name, int type) {
    cJSON *node = arc_pool_alloc(pool, sizeof *node);
    if (!node)
        return NULL;
    *node = (cJSON){.type = type, .string = name};
    if (!parent)
        return node;
    *(parent->child ? &parent->child->prev->next : &parent->child) = node;
    parent->child->prev = node;
    return node;
}

/* Copies `text` into the pool as a C string. Returns NULL if memory runs out. */
static inline char *arc_pool_copy(struct arc_pool *pool, struct arc_text text) {
    char *copy = arc_pool_alloc(pool, text.length + 1);
    if (copy)
        *(text.length ? arc_put_bytes(copy, text.data, text.length) : copy) = '\0';
    return copy;
}

/* Like arc_json_add, but copies the name into the pool. A string node gets a copy of `text` as its
 * value. */
cJSON *arc_json_add_copy(struct arc_pool *pool, cJSON *parent, const char *name, int type,
                         struct arc_text text);

/* Describes the type of a value for an error message: "a number", "a list" and so on. */
const char *arc_value_kind(const cJSON *value);

#endif

/* Reads values out of a parsed file, with type and range checks. A failed check fails the import
 * and returns a harmless value, so a reader can take several members in a row and test the import's
 * `failed` once.
 *
 * In every function, `object` may be NULL, and a member whose value is null counts as absent. A
 * number may also be a string, because that is how XML stores it. */
#ifndef ARC_LEVEL_MODEL_TREE_H
#define ARC_LEVEL_MODEL_TREE_H

#include "level/model/import.h"
#include "text/json_read.h"

#include <math.h>

/* Pass this as `fallback` to make an absent member fail the import. */
#define ARC_REQUIRED ((double)NAN)

/* Returns the member with exactly this name, or NULL. */
const cJSON *arc_json_get(const cJSON *object, const char *name);

/* Returns a number with a magnitude of at most ARC_MAX_MAGNITUDE, or `fallback` if it is absent. */
double arc_member_number(struct arc_import *import, const cJSON *object, const char *name,
                         double fallback);

/* Returns an integer from `min` to `max`, or `fallback` if it is absent. */
int64_t arc_member_integer(struct arc_import *import, const cJSON *object, const char *name,
                           int64_t min, int64_t max, double fallback);

/* Returns a string member, or "" if it is absent or not a string. */
const char *arc_member_text(const cJSON *object, const char *name);

/* Returns a string member, or NULL if it is absent, empty or not a string. */
const char *arc_member_text_or_null(const cJSON *object, const char *name);

/* Returns an array of objects. Returns NULL if it is absent, and on failure. */
const cJSON *arc_member_list(struct arc_import *import, const cJSON *object, const char *name);

/* Iterates over an array of objects that may be too long to hold as a tree, parsing one object at a
 * time. Each object is valid only until the next is taken, but its strings last until the import
 * ends. */
struct arc_list_iterator {
    struct arc_json_items items;
    const char *name; /* the array's member name, for error messages */
};

/* Returns an iterator over an array member. It is empty if the member is absent, and on failure. */
struct arc_list_iterator arc_member_iterator(struct arc_import *import, const cJSON *object,
                                             const char *name);

/* Stores string members on `object` in a packed form, which takes a tenth of the memory of tree
 * nodes. Only arc_list_iterator_next unpacks them. `pairs` alternates names and values, and ends
 * with NULL. Returns false on failure. */
bool arc_tree_pack(struct arc_import *import, cJSON *object, const char *const *pairs);

/* Returns the next object, or NULL at the end or on failure. This resets the import's temporary
 * pool. */
const cJSON *arc_list_iterator_next(struct arc_import *import, struct arc_list_iterator *list);

/* Returns `value` as a number with a magnitude of at most ARC_MAX_MAGNITUDE. `name` is used in
 * error messages. */
double arc_value_number(struct arc_import *import, const cJSON *value, const char *name);

/* Returns `value` as an integer from `min` to `max`. `name` is used in error messages. */
int64_t arc_value_integer(struct arc_import *import, const cJSON *value, const char *name,
                          int64_t min, int64_t max);

/* Returns 1 for true, -1 for false, and 0 for anything else. The numbers 1 and 0 count as true and
 * false, and so do the strings "true", "false", "1" and "0". */
int arc_value_tristate(const cJSON *value);

/* Returns the length of an array, even one whose parsing was deferred, or 0 for NULL. */
static inline size_t arc_list_length(const cJSON *list) {
    return cJSON_IsRaw(list) ? arc_json_items_of(list).left : (size_t)cJSON_GetArraySize(list);
}

#endif

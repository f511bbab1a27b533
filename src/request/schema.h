/* A schema lists the fields of one JSON object, gathered from one or more field tables. It matches
 * the object's members to those fields by name. */
#ifndef ARC_REQUEST_SCHEMA_H
#define ARC_REQUEST_SCHEMA_H

#include "core/base/fields.h"

#include <cjson/cJSON.h>
#include <stdint.h>

/* The limit on fields in one object. A set of fields must fit in a uint32_t. */
enum { ARC_MAX_FIELDS = 32 };

struct arc_schema {
    size_t count;
    uint32_t required; /* Bit i is set if field i is required. */
    enum arc_shorthand shorthand;
    const struct arc_field *fields[ARC_MAX_FIELDS];
    /* Each field's byte offset in the struct that the object is read into. */
    size_t offsets[ARC_MAX_FIELDS];
    /* A chained hash table of the fields' names. Each entry is a field's index + 1, or 0 at the end
     * of a chain. */
    uint8_t bucket_heads[64], next_in_bucket[ARC_MAX_FIELDS];
};

/* Initialises an empty schema. `shorthand` says how else the object may be written. */
void arc_schema_start(struct arc_schema *schema, enum arc_shorthand shorthand);

/* Adds the fields of `table`. The struct that the table describes starts `offset` bytes into the
 * struct that the object is read into. */
void arc_schema_add(struct arc_schema *schema, const struct arc_field *table, size_t offset);

/* Returns the index of the field with that name or alias, compared as arc_names_match does. Returns
 * the schema's `count` if there is none. */
size_t arc_schema_find(const struct arc_schema *schema, const char *name);

/* An object's members, indexed by their fields. values[i] is valid only if bit i of `bits` is
 * set. */
struct arc_members {
    uint32_t bits;
    const cJSON *values[ARC_MAX_FIELDS];
};

/* Returns the member for field `index`, or NULL if the object has none. */
static inline const cJSON *arc_members_at(const struct arc_members *members, size_t index) {
    return members->bits >> index & 1 ? members->values[index] : NULL;
}

/* Records `value` as the member for field `index`. */
static inline void arc_members_set(struct arc_members *members, size_t index, const cJSON *value) {
    members->bits |= UINT32_C(1) << index;
    members->values[index] = value;
}

/* Fills `members` from `object`, which may also be NULL or in the schema's shorthand form. Returns
 * false with a problem if a member is unknown or repeated, or if the shorthand is wrong. `path` is
 * the object's own path, for messages. */
bool arc_schema_match(const struct arc_schema *schema, const cJSON *object,
                      const struct arc_field_path *path, struct arc_members *members,
                      struct arc_problem *problem);

/* Returns the list index that a name such as the "0" of a form's "events.0" stands for, or SIZE_MAX
 * if the name is not an index. */
size_t arc_index_in_name(const char *name);

#endif

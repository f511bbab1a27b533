/* The field reader, which fills C structs from JSON trees as their field tables
 * (core/base/fields.h) describe, and validates each value. */
#ifndef ARC_REQUEST_READER_H
#define ARC_REQUEST_READER_H

#include "core/base/fields.h"
#include "request/schema.h"
#include "text/json_read.h"
#include "text/pool.h"

struct arc_reader {
    struct arc_pool *pool; /* The lists and strings that are read are allocated here. */
    struct arc_problem *problem;
    /* A list of the times that were given in frames, as in "12f". It starts as NULL. */
    struct arc_frame_count *frame_counts;
    const cJSON *body; /* The `body` of the sources that are being read. */
};

/* The objects that a request's fields come from. Any may be NULL. */
struct arc_sources {
    const cJSON *body;
    /* A batch's defaults. Each of its fields is used, whole, if the body lacks that field. */
    const cJSON *defaults;
    const cJSON *query; /* Supplies what the other two lack, at any depth. */
    /* The dotted path of a number that is set to `override_value`, whatever the objects say. */
    const char *override_path;
    double override_value;
};

/* What a field of type ARC_DEFERRED holds: JSON that arc_fields_read_deferred reads later. `value`
 * is NULL if the field is absent. `fallback` is NULL or supplies the members that it lacks. */
struct arc_deferred_object {
    const cJSON *value, *fallback;
    bool is_from_body; /* False if `value` came from the defaults or the query. */
};

/* Reads the sources into `target`, whose fields must have been cleared. Returns false with the
 * reader's problem set if a field is unknown, missing or invalid, or if memory runs out. */
bool arc_fields_read(struct arc_reader *reader, const struct arc_schema *schema,
                     const struct arc_sources *sources, void *target);

/* Clears `target` and reads a deferred object into it, as `table` describes. The object must have a
 * value. `name` is its field's name, for messages. It fails as arc_fields_read does. */
bool arc_fields_read_deferred(struct arc_reader *reader, const struct arc_field *table,
                              const struct arc_deferred_object *deferred, const char *name,
                              void *target);

/* Converts the times that were given in frames to seconds. Call it once, after reading. */
void arc_fields_convert_frames(const struct arc_reader *reader, double fps);

/* Each of the next three functions reads one value that is neither null nor blank. It returns false
 * with a problem for the field at `path` if the value is invalid. */

/* Reads a number, or a string that holds one, and checks its range. Sets `in_frames` for a time
 * such as "12f". */
bool arc_scalar_number(const struct arc_field *field, const cJSON *value,
                       const struct arc_field_path *path, double *number, bool *in_frames,
                       struct arc_problem *problem);

/* Reads true or false, 0 or 1, or a word that arc_parse_boolean accepts. */
bool arc_scalar_boolean(const cJSON *value, const struct arc_field_path *path, bool *flag,
                        struct arc_problem *problem);

/* Reads one of the field's choices by its name, and stores its index. */
bool arc_scalar_choice(const struct arc_field *field, const cJSON *value,
                       const struct arc_field_path *path, int *index, struct arc_problem *problem);

#endif

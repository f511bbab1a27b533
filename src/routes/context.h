/* The request context, which takes one request (or one item of a batch) from its parsed JSON to its
 * reply. It reads the fields that the route's handler declares, and those that the solvers share.
 * It then resolves the level, the format and the frame rate, and calls the handler. */
#ifndef ARC_ROUTES_CONTEXT_H
#define ARC_ROUTES_CONTEXT_H

#include "request/level_input.h"
#include "request/reader.h"
#include "routes/handler.h"

/* The block of memory that a request's fields are read into. */
struct arc_request_fields {
    struct arc_job job;
    bool frames; /* This and the next two are fields that every solver takes. */
    double decimals;
    int format;
    struct arc_deferred_object level;
    double state[]; /* The handler's state. The type only sets its alignment. */
};

/* Returns the size of the block in bytes, including the handler's state. */
static inline size_t arc_request_fields_size(const struct arc_handler *handler) {
    return sizeof(struct arc_request_fields) + handler->state_size;
}

/* Fills `schema` with all of a route's fields: the handler's own, then the shared ones that it
 * takes. The offsets are into struct arc_request_fields. */
void arc_handler_schema(const struct arc_handler *handler, struct arc_schema *schema);

/* Sets every field to its default or to absent, and the rest of the block to 0. Returns the route's
 * schema, which is valid until this thread's next call. */
const struct arc_schema *arc_request_fields_clear(struct arc_request_fields *fields,
                                                  const struct arc_handler *handler);

/* What all the items of one HTTP request have in common. */
struct arc_route_call {
    const struct arc_handler *handler;
    /* Returns the path of a route that has this field, or NULL. It is used in error messages. */
    const char *(*find_route_with_field)(const char *field);
    /* For a request that is answered inline on a network thread, the small budget that replaces the
     * full one. Otherwise NULL. */
    struct arc_budget *inline_budget;
    const atomic_bool *cancelled;       /* As in struct arc_request. */
    bool *level_is_incomplete;          /* As in struct arc_request. */
    struct arc_level_input *open_level; /* As in struct arc_request. */
};

/* Returns a full budget that watches the call's `cancelled` flag. */
static inline struct arc_budget arc_full_budget(struct arc_route_call call) {
    struct arc_budget budget = ARC_FULL_BUDGET;
    budget.cancelled = call.cancelled;
    return budget;
}

/* One request, or one item of a batch. */
struct arc_context {
    struct arc_route_call call;
    struct arc_sources sources;
    struct arc_text file; /* The raw body, for a route that takes a file. */
    /* The caller sets the default format, and finds the one that was used here. */
    enum arc_format format;
    struct arc_budget *budget;
    /* The level that is shared by the items of a batch that have none of their own. It is NULL
     * outside a batch. */
    struct arc_level_input *shared_level;
    const struct arc_disk *disk; /* As in struct arc_request. */
    size_t tree_bytes;           /* Bytes of memory that the JSON trees in `sources` take. */
};

/* Solves the request and writes its reply into `output`, which must be empty. Returns false with a
 * problem if the request is refused. A problem has a `nearest` value only if the request has been
 * solved again with that value, and succeeded. */
bool arc_context_answer(struct arc_context *context, struct arc_output *output,
                        struct arc_problem *problem);

#endif

/* Batches: many requests to one route in a single body, which is either an array or {"defaults":
 * {...}, "items": [...]}. Each item is solved only when the reply has been sent up to it, so a
 * batch never holds more than one item's reply in memory. */
#ifndef ARC_ROUTES_BATCH_H
#define ARC_ROUTES_BATCH_H

#include "routes/context.h"

/* A request's parsed body and query, and the memory that holds them. Either tree may be NULL. */
struct arc_parsed {
    cJSON *body, *query;
    struct arc_pool pool;
    /* The body converted to UTF-8, if it came in another encoding. */
    struct arc_buffer decoded;
};

/* Frees the trees and the decoded body. */
void arc_parsed_free(struct arc_parsed *parsed);

/* The `defers` callback of an arc_json_reader. It selects a batch's list of items, which then stays
 * unparsed, so that a long batch is not held as a tree while the client reads the reply. */
bool arc_batch_defers(const char *name, int depth, char bracket);

/* Returns whether `body` is an array, or an object that has `items` or `defaults`. */
bool arc_is_batch(const cJSON *body);

/* Starts the reply to a batch in `output`, and takes ownership of `parsed`, which is left empty.
 * Returns false with a problem if the batch itself is invalid or memory runs out. An item that
 * fails does not fail the batch: its problem is written in place of its reply. */
bool arc_batch_answer(struct arc_route_call call, struct arc_parsed *parsed,
                      struct arc_output *output, struct arc_problem *problem);

#endif

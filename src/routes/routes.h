/* The route table, and the whole service as one function from a request to a reply. The server, the
 * one-shot commands, the fuzzers and the unit tests all call it.
 *
 *     struct arc_request request = {"POST", "/jump", .body = arc_text_of("{\"g\":9,\"v0\":3}")};
 *     struct arc_reply reply = {0};
 *     arc_routes_answer(&request, &reply);
 *     arc_output_drain(&reply.output, &buffer, SIZE_MAX);
 *     arc_output_free(&reply.output);
 */
#ifndef ARC_ROUTES_ROUTES_H
#define ARC_ROUTES_ROUTES_H

#include "reply/reply.h"
#include "request/request.h"
#include "routes/handler.h"

enum arc_methods { ARC_GET = 1, ARC_POST = 2 };

struct arc_route {
    const char *path; /* NULL ends the table. */
    unsigned methods; /* A bit set of enum arc_methods. */
    /* The server always runs it on a worker thread, however short its body is. */
    bool is_heavy;
    size_t body_limit; /* Bytes. */
    const struct arc_handler *handler;
};

extern const struct arc_route arc_routes[];

/* Returns the route at `path`, or NULL for a built-in file or an unknown path. */
const struct arc_route *arc_routes_find(const char *path);

/* Returns false with a problem if a body of `length` bytes is too large for the route. If `route`
 * is NULL, the default limit applies. */
bool arc_routes_check_length(const struct arc_route *route, size_t length,
                             struct arc_problem *problem);

/* Returns the methods that the route or built-in file at `path` accepts, as a bit set. The path "*"
 * accepts all of them, and an unknown path none. */
unsigned arc_routes_methods(const char *path);

/* Returns the value of the Allow header for `methods`, as a static string. */
const char *arc_routes_allow(unsigned methods);

/* Returns whether the request's method is one of `methods`. If not, writes a 405 into `reply`. */
bool arc_routes_check_method(const struct arc_request *request, unsigned methods,
                             struct arc_reply *reply);

/* Answers a request into `reply`, which must be zero-initialised. A failure becomes a reply that
 * holds a problem. The caller frees the reply's output. */
void arc_routes_answer(const struct arc_request *request, struct arc_reply *reply);

/* Does the same for a caller that has already called arc_routes_find; `route` may be NULL.
 *
 * `inline_budget` is NULL, or a small budget for answering on a network thread. With one, the
 * caller must discard the reply if that budget ends up spent, or if the reply is a batch that is
 * not yet completely written. */
void arc_routes_answer_at(const struct arc_route *route, const struct arc_request *request,
                          struct arc_budget *inline_budget, struct arc_reply *reply);

#endif

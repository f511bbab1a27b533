/* The interface that each route implements: its field tables, `solve` and `write`. The request
 * context (context.h) reads the request's fields into the route's state, and then calls those two
 * functions in turn. A handler never calls back into the context. */
#ifndef ARC_ROUTES_HANDLER_H
#define ARC_ROUTES_HANDLER_H

#include "core/collision/space.h"
#include "reply/frames.h"
#include "reply/output.h"
#include "reply/reply.h"
#include "text/disk.h"

/* What a handler is given for one request, or for one item of a batch. The job and the route's
 * state live in the output's pool, so lists whose writing is deferred can still read both. */
struct arc_job {
    struct arc_text body; /* The raw body, for a route that takes a file. */
    /* Reads the other files that the body refers to. May be NULL. */
    const struct arc_disk *disk;
    /* For a solver, these three are set from the fields that all solvers take. */
    struct arc_space space;
    struct arc_view view;
    enum arc_format format;
    /* A route that gives a yes or a no, such as /reach, sets this for a no. The command line
     * reports it in its exit status. */
    bool level_is_incomplete;
    /* These three are valid only until `write` returns. */
    struct arc_budget *budget;
    struct arc_warnings *warnings;
    struct arc_problem *problem;
};

enum arc_route_kind {
    ARC_QUERY_ROUTE, /* The fields are in the query, and the body, if any, is a file. */
    /* The fields are in the query or the body, which may be a batch. `solve` sets the job's
     * format. */
    ARC_FIELDS_ROUTE,
    /* Like ARC_FIELDS_ROUTE, but it also takes the solvers' shared fields, which set the job's
     * space, view and format. context.c lists them. */
    ARC_SOLVER_ROUTE,
};

struct arc_handler {
    enum arc_route_kind kind;
    /* The route is not a solver, but requires `level` and takes `y_axis`. Both go into the job's
     * space. */
    bool takes_level;
    /* The route is not a solver, but also offers CSV and SVG, so the Accept header sets the job's
     * default format. */
    bool follows_accept;
    /* The solver's `origin` may have three numbers, and it takes `up_axis`. */
    bool is_throw;
    /* The solver's `format` may also be `code`, which makes the job's format ARC_TEXT. */
    bool offers_code;
    /* Field tables with offsets into the route's state. Either may be NULL. */
    const struct arc_field *fields[2];
    size_t state_size; /* Bytes. */
    /* Returns the frame rate that converts a time such as "12f" to seconds. A solver returns its
     * engine's default rate, or 0 if it has none. May be NULL. */
    double (*fps)(const void *state);
    /* For a solver: fills in the fields that follow from others, before the origin is snapped.
     * Returns false with a problem if it cannot. May be NULL. */
    bool (*complete)(struct arc_job *job, void *state);
    /* Computes the result into `state`, or returns false with a problem. May be NULL. */
    bool (*solve)(struct arc_job *job, void *state);
    /* Frees what `state` owns when the output is freed, even if `solve` failed or was never called.
     * May be NULL. */
    arc_destructor *destroy;
    /* Writes the reply in the job's format. It is called only if `solve` succeeded. */
    void (*write)(const struct arc_job *job, const void *state, struct arc_output *output);
};

/* Each of these is in the file that is named after its route, except for the last two, which are in
 * service_info.c. */
extern const struct arc_handler arc_jump_handler, arc_bounce_handler, arc_aim_handler,
    arc_throw_handler, arc_controller_handler, arc_play_handler, arc_reach_handler,
    arc_level_handler, arc_engines_handler, arc_health_handler;

#endif

/* An HTTP request as plain data, independent of any connection, and the limits on requests. */
#ifndef ARC_REQUEST_REQUEST_H
#define ARC_REQUEST_REQUEST_H

#include "text/disk.h"

#include <stdatomic.h>

/* Every pointer is borrowed. The body must stay valid until the reply is freed. */
struct arc_request {
    const char *method;
    const char *path;      /* As sent, without the query. */
    struct arc_text query; /* As sent, without the "?". */
    struct arc_text body;
    const char *accept;           /* The Accept header, or NULL. */
    const atomic_bool *cancelled; /* As in struct arc_budget. */
    /* Lets a command read local files. It is NULL in the server. */
    const struct arc_disk *disk;
    /* The Host and X-Forwarded-Proto headers. Either may be NULL. */
    const char *host, *forwarded_proto;
    /* If this is not NULL, it is set to true when a route such as /reach answers no to the request
     * or to any item of a batch. It is final only once the reply has been drained. */
    bool *level_is_incomplete;
    /* NULL, or an indexed level that takes the place of the field `level`, in every item of a batch
     * too. It is not changed. */
    struct arc_level_input *open_level;
    /* If this is not NULL, it receives the problem of a request that its route refuses. */
    struct arc_problem *refusal;
};

/* The limits of a request to a solver. */
enum {
    ARC_MAX_BODY = 4 << 20, /* Bytes. */
    ARC_MAX_BATCH = 1000,   /* Items. */
    ARC_MAX_DECIMALS = 12,
};

/* A body of up to this many bytes is parsed all at once, and may be answered on a network
 * thread. */
enum { ARC_SHORT_BODY = 32 << 10 };

#endif

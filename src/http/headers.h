/* The head of an HTTP message: the request's path and query, the request headers that arcd reads,
 * and the reply headers that it sends, most of which are for CORS. */
#ifndef ARC_HTTP_HEADERS_H
#define ARC_HTTP_HEADERS_H

#include "reply/reply.h"
#include "request/request.h"

#include <microhttpd.h>

/* The request headers that arcd uses. Each is NULL if it is absent, and is valid until the request
 * ends. */
struct arc_headers {
    const char *accept, *origin, *host, *forwarded_proto;
    const char *content_length, *content_encoding, *transfer_encoding;
    bool lengths_differ;             /* whether several Content-Length headers disagree */
    struct arc_buffer joined_accept; /* several Accept headers, joined with commas */
};

/* Collects the headers of the connection's current request. Free them with arc_headers_free. */
struct arc_headers arc_headers_read(struct MHD_Connection *connection);

/* Frees the memory that arc_headers_read allocated. */
void arc_headers_free(struct arc_headers *headers);

/* Returns false, with the problem set, if the body's length is ambiguous, its encoding is not
 * supported, or memory ran out while the headers were read. */
bool arc_headers_check(const struct arc_headers *headers, struct arc_problem *problem);

/* Adds the content and CORS headers for `reply` to `response`. `origin` is the request's Origin
 * header or NULL, and `cors_origin` is the server option. Returns false if memory runs out. */
bool arc_headers_write(struct MHD_Response *response, const struct arc_request *request,
                       const struct arc_reply *reply, const char *origin, const char *cors_origin);

/* Adds the headers that answer a CORS preflight request. Returns false if memory runs out. */
bool arc_headers_write_preflight(struct MHD_Response *response, struct MHD_Connection *connection);

/* A copy of a request's path and query, exactly as they were sent. libmicrohttpd's own parsing is
 * not used because it decodes the path, so that "/jump%00x" would be taken for "/jump".
 * Zero-initialise it. It is reused for all the requests of a connection. */
struct arc_request_target {
    struct arc_buffer text; /* the path, a NUL, and the query */
    /* The address of a long query in libmicrohttpd's buffer, or NULL. It is only compared. */
    const char *long_query;
    size_t second_field_offset; /* where the second field starts in that query */
};

/* Copies the target `sent` from the request line, and points the request's path and query into the
 * copy. Returns false if memory runs out. */
bool arc_request_target_parse(struct arc_request_target *target, const char *sent,
                              struct arc_request *request);

/* Cuts libmicrohttpd's copy of a long query after its first field. Call this with each string that
 * libmicrohttpd passes to its unescape callback. */
void arc_request_target_truncate_query(struct arc_request_target *target, char *piece);

#endif

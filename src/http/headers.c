/* Parses the request's target and headers, and writes the reply's headers. */
#include "http/headers.h"

#include <strings.h>

/* The Content-Security-Policy of the editor and of SVG plots. It allows no inline scripts or
 * styles, and nothing from another origin. The editor's Play mode compiles arcd.wasm. */
#define SECURITY_POLICY                                                                            \
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

#define HEADER_IS(name, length, header)                                                            \
    ((length) == sizeof(header) - 1 && strcasecmp(name, header) == 0)

/* Records an Accept header. HTTP treats several of them as one comma-separated list. */
static void record_accept(struct arc_headers *headers, const char *value) {
    if (headers->accept) {
        if (!headers->joined_accept.length)
            arc_buffer_put(&headers->joined_accept, headers->accept);
        arc_buffer_format(&headers->joined_accept, ",%s", value);
        value = arc_buffer_string(&headers->joined_accept);
    }
    headers->accept = value;
}

static enum MHD_Result record_header(void *context, enum MHD_ValueKind kind, const char *name,
                                     size_t length, const char *value, size_t value_length) {
    (void)kind;
    (void)value_length;
    struct arc_headers *headers = context;
    if (HEADER_IS(name, length, "Accept")) {
        record_accept(headers, value);
    } else if (HEADER_IS(name, length, "Origin")) {
        headers->origin = value;
    } else if (HEADER_IS(name, length, "Host")) {
        headers->host = value;
    } else if (HEADER_IS(name, length, "X-Forwarded-Proto")) {
        headers->forwarded_proto = headers->forwarded_proto ? headers->forwarded_proto : value;
    } else if (HEADER_IS(name, length, "Content-Encoding")) {
        if (strcasecmp(value, "identity") != 0)
            headers->content_encoding = value;
    } else if (HEADER_IS(name, length, "Transfer-Encoding")) {
        headers->transfer_encoding = headers->transfer_encoding ? "repeated" : value;
    } else if (HEADER_IS(name, length, "Content-Length")) {
        headers->lengths_differ |=
            headers->content_length && strcmp(headers->content_length, value) != 0;
        headers->content_length = value;
    }
    return MHD_YES;
}

struct arc_headers arc_headers_read(struct MHD_Connection *connection) {
    struct arc_headers headers = {0};
    MHD_get_connection_values_n(connection, MHD_HEADER_KIND, record_header, &headers);
    return headers;
}

void arc_headers_free(struct arc_headers *headers) {
    if (headers->joined_accept.data)
        arc_buffer_free(&headers->joined_accept);
}

bool arc_headers_check(const struct arc_headers *headers, struct arc_problem *problem) {
    if (headers->joined_accept.failed)
        return arc_fail_memory(problem);
    /* This prevents request smuggling: a proxy might disagree with arcd about where the body ends,
     * so that the rest would be taken for another request. */
    if (headers->lengths_differ || (headers->content_length && headers->transfer_encoding))
        return arc_fail(problem, ARC_MALFORMED, NULL,
                        "the body's length is given twice; send one Content-Length, or "
                        "Transfer-Encoding: chunked");
    if (headers->transfer_encoding && strcasecmp(headers->transfer_encoding, "chunked") != 0)
        return arc_fail(problem, ARC_MALFORMED, NULL,
                        "Transfer-Encoding is %.40s; only chunked is understood",
                        headers->transfer_encoding);
    if (headers->content_encoding)
        return arc_fail(problem, ARC_MALFORMED, NULL,
                        "Content-Encoding is %.40s; send the body uncompressed",
                        headers->content_encoding);
    return true;
}

static bool is_origin_listed(const char *list, const char *origin) {
    while (*(list += strspn(list, ", "))) {
        size_t length = strcspn(list, ", ");
        if (length == strlen(origin) && strncasecmp(list, origin, length) == 0)
            return true;
        list += length;
    }
    return false;
}

static bool add_header(struct MHD_Response *response, const char *name, const char *value) {
    return MHD_add_response_header(response, name, value) == MHD_YES;
}

static bool add_cors_headers(struct MHD_Response *response, const char *origin,
                             const char *allowed) {
    if (strcmp(allowed, "*") == 0)
        return add_header(response, "Access-Control-Allow-Origin", allowed);
    return add_header(response, "Vary", "Origin") &&
           (!origin || !is_origin_listed(allowed, origin) ||
            add_header(response, "Access-Control-Allow-Origin", origin));
}

static bool add_content_headers(struct MHD_Response *response, const char *method,
                                const char *type) {
    /* The reply to a POST is never cached, so it needs no Vary. If it is JSON, a browser never
     * renders it as a page either, so it needs no security headers. */
    bool is_not_post = method[0] != 'P';
    bool may_be_rendered = is_not_post || strcmp(type, ARC_MEDIA_JSON) != 0;
    return add_header(response, "Content-Type", type) &&
           (!is_not_post || add_header(response, "Vary", "Accept")) &&
           (!may_be_rendered || (add_header(response, "X-Content-Type-Options", "nosniff") &&
                                 add_header(response, "Content-Security-Policy", SECURITY_POLICY)));
}

/* Adds a header, and allows scripts from other origins to read it. */
static bool add_exposed_header(struct MHD_Response *response, const char *name, const char *value) {
    return add_header(response, name, value) &&
           add_header(response, "Access-Control-Expose-Headers", name);
}

bool arc_headers_write(struct MHD_Response *response, const struct arc_request *request,
                       const struct arc_reply *reply, const char *origin, const char *cors_origin) {
    return add_cors_headers(response, origin, cors_origin) &&
           (!reply->media_type ||
            add_content_headers(response, request->method, reply->media_type)) &&
           (!reply->allow || add_exposed_header(response, "Allow", reply->allow)) &&
           (reply->status != MHD_HTTP_SERVICE_UNAVAILABLE ||
            add_exposed_header(response, "Retry-After", "1"));
}

/* The state of allow_requested_headers while it visits the headers of a preflight request. */
struct preflight_headers {
    struct MHD_Response *response;
    bool has_requested_headers, failed;
};

static enum MHD_Result allow_requested_headers(void *context, enum MHD_ValueKind kind,
                                               const char *name, const char *value) {
    (void)kind;
    struct preflight_headers *preflight = context;
    if (strcasecmp(name, "Access-Control-Request-Headers") == 0 && value && *value) {
        preflight->has_requested_headers = true;
        preflight->failed |=
            !add_header(preflight->response, "Access-Control-Allow-Headers", value);
    }
    return MHD_YES;
}

bool arc_headers_write_preflight(struct MHD_Response *response, struct MHD_Connection *connection) {
    struct preflight_headers preflight = {.response = response};
    MHD_get_connection_values(connection, MHD_HEADER_KIND, allow_requested_headers, &preflight);
    return !preflight.failed &&
           (preflight.has_requested_headers ||
            add_header(response, "Access-Control-Allow-Headers", "Content-Type")) &&
           add_header(response, "Access-Control-Allow-Methods", "GET, HEAD, POST, OPTIONS") &&
           add_header(response, "Access-Control-Max-Age", "86400") &&
           /* This lets an editor on a public website call an arcd on the designer's own machine. */
           add_header(response, "Access-Control-Allow-Private-Network", "true");
}

/* Up to this many bytes, libmicrohttpd's list of a query's fields fits in a connection's memory. */
enum { LONG_QUERY_LENGTH = 256 };

/* Skips the scheme and host of an absolute target. Proxies may send "http://host/jump" for
 * "/jump". */
static const char *skip_authority(const char *sent) {
    const char *scheme_end = sent[0] == '/' ? NULL : strstr(sent, "://");
    return scheme_end ? scheme_end + 3 + strcspn(scheme_end + 3, "/?") : sent;
}

bool arc_request_target_parse(struct arc_request_target *target, const char *sent,
                              struct arc_request *request) {
    const char *rest = skip_authority(sent);
    target->long_query = NULL;
    target->text.length = 0;
    if (rest != sent && rest[0] != '/')
        arc_buffer_put(&target->text, "/");
    arc_buffer_append(&target->text, rest, strlen(rest) + 1);
    if (target->text.failed)
        return false;

    request->path = target->text.data;
    char *question_mark = strchr(target->text.data, '?');
    if (!question_mark)
        return true;
    *question_mark = '\0';
    request->query = arc_text_of(question_mark + 1);
    const char *separator =
        request->query.length > LONG_QUERY_LENGTH ? strchr(question_mark + 1, '&') : NULL;
    if (separator) {
        target->long_query = strchr(rest, '?') + 1;
        target->second_field_offset = (size_t)(separator - question_mark);
    }
    return true;
}

/* libmicrohttpd builds a list of the query's fields in the connection's 32 KiB of memory, and sends
 * no reply if about 500 fields fill it. Giving it more memory would slow down every request,
 * because the memory is cleared after each. arcd parses its own copy of the query, so
 * libmicrohttpd's can be cut short when it is passed to the unescape callback. */
void arc_request_target_truncate_query(struct arc_request_target *target, char *piece) {
    if (piece == target->long_query)
        piece[target->second_field_offset] = '\0';
    target->long_query = NULL;
}

#include "http/headers.h"

#include <strings.h>

/* For the editor and for plots: nothing inline, and nothing from another origin. */
#define SECURITY_POLICY                                                                            \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

#define IS(name, length, header) ((length) == sizeof(header) - 1 && strcasecmp(name, header) == 0)

static enum MHD_Result note_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   size_t length, const char *value, size_t value_length) {
    (void)kind;
    (void)value_length;
    struct arc_headers *headers = context;
    if (IS(name, length, "Accept")) {
        headers->accept = value;
    } else if (IS(name, length, "Origin")) {
        headers->origin = value;
    } else if (IS(name, length, "Content-Encoding")) {
        headers->content_encoding = value;
    } else if (IS(name, length, "Transfer-Encoding")) {
        headers->transfer_encoding = headers->transfer_encoding ? "repeated" : value;
    } else if (IS(name, length, "Content-Length")) {
        headers->lengths_differ |=
            headers->content_length && strcmp(headers->content_length, value) != 0;
        headers->content_length = value;
    }
    return MHD_YES;
}

struct arc_headers arc_headers_read(struct MHD_Connection *connection) {
    struct arc_headers headers = {0};
    MHD_get_connection_values_n(connection, MHD_HEADER_KIND, note_header, &headers);
    return headers;
}

bool arc_headers_check_body(const struct arc_headers *headers, struct arc_problem *problem) {
    /* A proxy might find the body's end elsewhere than we do, and take the rest for a request. */
    if (headers->lengths_differ || (headers->content_length && headers->transfer_encoding))
        return arc_fail(problem, ARC_MALFORMED, NULL,
                        "the body's length is given twice; send one Content-Length, or "
                        "Transfer-Encoding: chunked");
    if (headers->transfer_encoding && strcasecmp(headers->transfer_encoding, "chunked") != 0)
        return arc_fail(problem, ARC_MALFORMED, NULL,
                        "Transfer-Encoding is %.40s; only chunked is understood",
                        headers->transfer_encoding);
    if (headers->content_encoding && strcasecmp(headers->content_encoding, "identity") != 0)
        return arc_fail(problem, ARC_MALFORMED, NULL,
                        "Content-Encoding is %.40s; send the body uncompressed",
                        headers->content_encoding);
    return true;
}

static bool is_listed(const char *list, const char *origin) {
    while (*(list += strspn(list, ", "))) {
        size_t length = strcspn(list, ", ");
        if (length == strlen(origin) && strncasecmp(list, origin, length) == 0)
            return true;
        list += length;
    }
    return false;
}

static void write_cors(struct MHD_Response *response, const char *origin, const char *allowed) {
    if (strchr(allowed, ',')) {
        MHD_add_response_header(response, "Vary", "Origin");
        allowed = origin && is_listed(allowed, origin) ? origin : NULL;
    }
    if (allowed)
        MHD_add_response_header(response, "Access-Control-Allow-Origin", allowed);
}

void arc_headers_write(struct MHD_Response *response, const struct arc_request *request,
                       const struct arc_reply *reply, const char *origin, const char *cors_origin) {
    write_cors(response, origin, cors_origin);
    if (!reply->media_type)
        return;
    MHD_add_response_header(response, "Content-Type", reply->media_type);

    /* What a POST gets is never cached, and as JSON never shown as a page. */
    bool is_get = request->method[0] != 'P';
    if (is_get)
        MHD_add_response_header(response, "Vary", "Accept");
    if (is_get || strcmp(reply->media_type, ARC_MEDIA_JSON) != 0) {
        MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
        MHD_add_response_header(response, "Content-Security-Policy", SECURITY_POLICY);
    }

    if (reply->allow) {
        MHD_add_response_header(response, "Allow", reply->allow);
        MHD_add_response_header(response, "Access-Control-Expose-Headers", "Allow");
    } else if (reply->status == MHD_HTTP_SERVICE_UNAVAILABLE) {
        MHD_add_response_header(response, "Retry-After", "1");
        MHD_add_response_header(response, "Access-Control-Expose-Headers", "Retry-After");
    }
}

void arc_headers_write_preflight(struct MHD_Response *response, struct MHD_Connection *connection) {
    const char *asked =
        MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Access-Control-Request-Headers");
    MHD_add_response_header(response, "Access-Control-Allow-Methods", "GET, HEAD, POST, OPTIONS");
    MHD_add_response_header(response, "Access-Control-Allow-Headers",
                            asked && *asked ? asked : "Content-Type");
    MHD_add_response_header(response, "Access-Control-Max-Age", "86400");
    /* Lets an editor on the web call an arcd on the designer's own machine. */
    MHD_add_response_header(response, "Access-Control-Allow-Private-Network", "true");
}

/* Dispatches a request: finds its route or built-in file, parses its query and body, and passes
 * them on as a single request or as a batch. */
#include "routes/routes.h"

#include "level/model/limits.h"
#include "request/form.h"
#include "request/request.h"
#include "routes/assets.h"
#include "routes/batch.h"
#include "routes/handler.h"
#include "text/unicode.h"

#include <strings.h>
#define ZLIB_CONST
#include <zlib.h>

/* Parses the body as JSON or as a form. The content decides which, and Content-Type is ignored,
 * because `curl -d` labels every body as a form. */
static bool parse_body(struct arc_text text, struct arc_parsed *parsed,
                       struct arc_problem *problem) {
    if (!arc_text_decode(&text, &parsed->decoded, problem))
        return false;
    struct arc_text content = arc_text_trim(text);
    if (!content.length)
        return true;
    if (content.length > 2 && memcmp(content.data, "--", 2) == 0 &&
        memmem(content.data, content.length, "form-data", strlen("form-data")))
        return arc_fail(problem, ARC_MALFORMED, NULL,
                        "the body is a multipart form; send JSON or name=value pairs");
    struct arc_json_reader reader = {&parsed->pool, &parsed->pool,
                                     text.length > ARC_SHORT_BODY ? arc_batch_defers : NULL, 0};
    parsed->body = arc_form_is_likely(content) ? arc_form_parse(content, &parsed->pool, problem)
                                               : arc_json_read(&reader, text, problem);
    return parsed->body;
}

/* Adds an empty `level` to the query, so that a request with an open level counts as having that
 * field. The context then uses the open level, and never reads this one. */
static bool add_level_to_query(struct arc_parsed *parsed, struct arc_problem *problem) {
    if (!parsed->query)
        parsed->query = arc_json_add(&parsed->pool, NULL, NULL, cJSON_Object);
    return (parsed->query && arc_json_add_copy(&parsed->pool, parsed->query, "level", cJSON_Object,
                                               (struct arc_text){0})) ||
           arc_fail_memory(problem);
}

static bool parse_request(const struct arc_handler *handler, const struct arc_request *request,
                          struct arc_parsed *parsed, struct arc_problem *problem) {
    if (handler->fields[0] && request->query.length) {
        parsed->query = arc_form_parse(request->query, &parsed->pool, problem);
        if (!parsed->query)
            return false;
    }
    if (request->open_level && !add_level_to_query(parsed, problem))
        return false;
    return handler->kind == ARC_QUERY_ROUTE || parse_body(request->body, parsed, problem);
}

static bool answer_one(struct arc_route_call call, const struct arc_request *request,
                       const struct arc_parsed *parsed, struct arc_reply *reply,
                       struct arc_problem *problem) {
    struct arc_budget budget = arc_full_budget(call);
    struct arc_context context = {call,
                                  {.body = parsed->body, .query = parsed->query},
                                  request->body,
                                  call.handler->kind == ARC_SOLVER_ROUTE ||
                                          call.handler->follows_accept
                                      ? arc_format_accepted(request->accept)
                                      : ARC_JSON,
                                  call.inline_budget ? call.inline_budget : &budget,
                                  NULL,
                                  request->disk,
                                  arc_pool_size(&parsed->pool)};
    if (!arc_context_answer(&context, &reply->output, problem))
        return false;
    reply->media_type = arc_format_media_type(context.format);
    if (context.format == ARC_JSON)
        arc_buffer_put(&reply->output.text, "\n");
    return true;
}

static bool call_handler(struct arc_route_call call, const struct arc_request *request,
                         struct arc_reply *reply, struct arc_problem *problem) {
    struct arc_parsed parsed = {.pool = arc_pool_borrow(&reply->output.pool)};
    bool is_parsed = parse_request(call.handler, request, &parsed, problem);
    reply->is_batch = is_parsed && arc_is_batch(parsed.body);
    bool answered =
        is_parsed && (reply->is_batch ? arc_batch_answer(call, &parsed, &reply->output, problem)
                                      : answer_one(call, request, &parsed, reply, problem));
    arc_parsed_free(&parsed);
    return answered;
}

const struct arc_route arc_routes[] = {
    {"/jump", ARC_GET | ARC_POST, false, ARC_MAX_BODY, &arc_jump_handler},
    {"/bounce", ARC_GET | ARC_POST, false, ARC_MAX_BODY, &arc_bounce_handler},
    {"/aim", ARC_GET | ARC_POST, false, ARC_MAX_BODY, &arc_aim_handler},
    {"/throw", ARC_GET | ARC_POST, false, ARC_MAX_BODY, &arc_throw_handler},
    {"/controller", ARC_GET | ARC_POST, false, ARC_MAX_BODY, &arc_controller_handler},
    {"/play", ARC_GET | ARC_POST, false, ARC_MAX_BODY, &arc_play_handler},
    {"/reach", ARC_GET | ARC_POST, true, ARC_MAX_BODY, &arc_reach_handler},
    {"/engines", ARC_GET, false, ARC_MAX_BODY, &arc_engines_handler},
    {"/level", ARC_POST, true, ARC_MAX_LEVEL_BODY, &arc_level_handler},
    {"/healthz", ARC_GET, false, ARC_MAX_BODY, &arc_health_handler},
    {0},
};

const struct arc_route *arc_routes_find(const char *path) {
    for (const struct arc_route *route = arc_routes; route->path; route++)
        if (strcmp(path, route->path) == 0)
            return route;
    return NULL;
}

bool arc_routes_check_length(const struct arc_route *route, size_t length,
                             struct arc_problem *problem) {
    size_t limit = route ? route->body_limit : ARC_MAX_BODY;
    return length <= limit ||
           arc_fail(problem, ARC_TOO_LARGE, NULL,
                    "the body is over the limit of %zu MiB (%zu bytes)", limit >> 20, limit);
}

static const struct arc_asset *find_asset(const char *path) {
    for (const struct arc_asset *asset = arc_assets; asset->path; asset++)
        if (strcmp(path, asset->path) == 0)
            return asset;
    return NULL;
}

unsigned arc_routes_methods(const char *path) {
    const struct arc_route *route = arc_routes_find(path);
    if (route)
        return route->methods;
    if (find_asset(path))
        return ARC_GET;
    return strcmp(path, "*") == 0 ? ARC_GET | ARC_POST : 0;
}

const char *arc_routes_allow(unsigned methods) {
    static const char *const allowed[] = {
        [0] = "OPTIONS",
        [ARC_GET] = "GET, HEAD, OPTIONS",
        [ARC_POST] = "POST, OPTIONS",
        [ARC_GET | ARC_POST] = "GET, HEAD, POST, OPTIONS",
    };
    return allowed[methods];
}

bool arc_routes_check_method(const struct arc_request *request, unsigned methods,
                             struct arc_reply *reply) {
    const char *method = request->method;
    if (((methods & ARC_POST) && strcmp(method, "POST") == 0) ||
        ((methods & ARC_GET) && (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0)))
        return true;

    struct arc_problem problem;
    arc_problem_set(&problem, ARC_METHOD_NOT_ALLOWED, NULL, "%s takes %s, not %.16s", request->path,
                    arc_routes_allow(methods), method);
    arc_reply_refuse(reply, &problem);
    reply->allow = arc_routes_allow(methods);
    return false;
}

#define TILED_EXTENSION_PATH "/tiled/arcd.js"
#define DEFAULT_HOST "localhost:8080"
#define DEFAULT_ADDRESS "http://" DEFAULT_HOST
#define HOST_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]"

/* Reads an X-Forwarded-Proto header. Each proxy appends the scheme by which it was called, so the
 * client's scheme is the first in the list. */
static bool client_used_https(const char *schemes) {
    return schemes && strcspn(schemes, ", \t") == strlen("https") &&
           strncasecmp(schemes, "https", strlen("https")) == 0;
}

/* Writes the extension script for Tiled, with its default address replaced by the one that the
 * client used. The script then calls the service from which it was downloaded. */
static bool write_tiled_extension(const struct arc_asset *script, const struct arc_request *request,
                                  struct arc_buffer *text, struct arc_problem *problem) {
    const char *host = request->host && *request->host ? request->host : DEFAULT_HOST;
    if (host[strspn(host, HOST_CHARACTERS)])
        return arc_fail(problem, ARC_MALFORMED, NULL,
                        "the Host header goes into the script, so it must be a plain name or "
                        "address, with an optional port");
    bool is_secure = client_used_https(request->forwarded_proto);
    const char *start = (const char *)script->bytes;
    const char *address = strstr(start, DEFAULT_ADDRESS);
    arc_buffer_append(text, start, (size_t)(address - start));
    arc_buffer_format(text, "http%s://%s", is_secure ? "s" : "", host);
    arc_buffer_put(text, address + strlen(DEFAULT_ADDRESS));
    return true;
}

/* Writes a built-in file that is stored compressed. That can fail only if memory runs out. */
static bool inflate_asset(const struct arc_asset *asset, struct arc_buffer *text,
                          struct arc_problem *problem) {
    enum { GZIP_HEADER = 16 };
    char *start = arc_buffer_reserve(text, asset->inflated_length);
    z_stream stream = {.next_in = asset->bytes,
                       .avail_in = (uInt)asset->length,
                       .next_out = (Bytef *)start,
                       .avail_out = (uInt)asset->inflated_length};
    if (!start || inflateInit2(&stream, MAX_WBITS + GZIP_HEADER) != Z_OK)
        return arc_fail_memory(problem);
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    arc_buffer_commit(text, start + stream.total_out);
    return status == Z_STREAM_END || arc_fail_memory(problem);
}

/* Serves the built-in file at the request's path. If there is none, fails with a 404 that lists the
 * routes. */
static bool serve_asset(const struct arc_request *request, struct arc_reply *reply,
                        struct arc_problem *problem) {
    const struct arc_asset *asset = find_asset(request->path);
    if (asset) {
        if (arc_routes_check_method(request, ARC_GET, reply)) {
            reply->media_type = asset->media_type;
            if (strcmp(asset->path, TILED_EXTENSION_PATH) == 0)
                return write_tiled_extension(asset, request, &reply->output.text, problem);
            if (asset->inflated_length)
                return inflate_asset(asset, &reply->output.text, problem);
            arc_buffer_append(&reply->output.text, (const char *)asset->bytes, asset->length);
        }
        return true;
    }

    struct arc_buffer *paths = &reply->output.text;
    for (const struct arc_route *route = arc_routes; route->path; route++)
        arc_buffer_format(paths, "%s, ", route->path);
    if (paths->failed)
        return arc_fail_memory(problem);
    return arc_fail(problem, ARC_NOT_FOUND, NULL, "there is nothing at %.80s; try %s/openapi.json",
                    request->path, arc_buffer_string(paths));
}

static const char *find_route_with_field(const char *field) {
    for (const struct arc_route *route = arc_routes; route->path; route++) {
        struct arc_schema schema;
        arc_handler_schema(route->handler, &schema);
        if (arc_schema_find(&schema, field) < schema.count)
            return route->path;
    }
    return NULL;
}

void arc_routes_answer(const struct arc_request *request, struct arc_reply *reply) {
    arc_routes_answer_at(arc_routes_find(request->path), request, NULL, reply);
}

void arc_routes_answer_at(const struct arc_route *route, const struct arc_request *request,
                          struct arc_budget *inline_budget, struct arc_reply *reply) {
    if (route && !arc_routes_check_method(request, route->methods, reply))
        return;

    reply->status = 200;
    reply->media_type = ARC_MEDIA_JSON;
    struct arc_problem problem;
    if (!(arc_routes_check_length(route, request->body.length, &problem) &&
          (route ? call_handler((struct arc_route_call){route->handler, find_route_with_field,
                                                        inline_budget, request->cancelled,
                                                        request->level_is_incomplete,
                                                        request->open_level},
                                request, reply, &problem)
                 : serve_asset(request, reply, &problem)) &&
          (!reply->output.text.failed || arc_fail_memory(&problem)))) {
        arc_reply_refuse(reply, &problem);
        if (request->refusal)
            *request->refusal = problem;
    }
}

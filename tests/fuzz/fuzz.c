/* A libFuzzer target for one route, from request bytes to the last byte of the reply.
 *
 * An input is the body, after a first line "?QUERY" if it has a query. Besides crashes, it is a
 * finding when a reply is not JSON that a strict parser takes, or holds NaN, infinity or -0. */
#include "http/event_loop.h"
#include "routes/routes.h"
#include "text/json_read.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef FUZZED_PATH
#define FUZZED_PATH "/jump"
#endif

/* Bytes. A longer reply is dropped in mid-stream, as by a client that leaves. */
enum { MAX_READ = 256 << 10 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const char *fault, const char *reply) {
    if (holds)
        return;
    fprintf(stderr, "%s: %.2000s\n", fault, reply);
    abort();
}

static bool has_negative_zero(const cJSON *value) {
    for (const cJSON *child = value->child; child; child = child->next)
        if (has_negative_zero(child))
            return true;
    return cJSON_IsNumber(value) && value->valuedouble == 0 && 1 / value->valuedouble < 0;
}

static void check_reply(const struct arc_reply *reply, struct arc_buffer *body) {
    const char *text = arc_buffer_string(body);
    require(reply->status != 503, "busy, with memory to spare", text);
    if (!strstr(reply->media_type, "json")) {
        require(!strstr(text, "nan") && !strstr(text, "inf"), "not a number", text);
        return;
    }
    struct arc_problem problem;
    struct arc_pool pool = {0};
    cJSON *tree = arc_json_parse(arc_buffer_text(body), &pool, &problem);
    require(tree, problem.detail, text);
    require(!has_negative_zero(tree), "-0", text);
    arc_pool_free(&pool);
}

/* Answers as the server does. Its reply reuses the memory of an earlier one, and a request is first
 * tried on a small budget, and answered again in full if that runs out. */
static void answer(const struct arc_request *request, struct arc_reply *reply) {
    const struct arc_request earlier = {"POST", "/jump", .body = arc_text_of("g=9&v0=3&fps=1")};
    arc_routes_answer(&earlier, reply);
    arc_output_reset(&reply->output);
    *reply = (struct arc_reply){.output = reply->output};
    if (!arc_answer_inline(arc_routes_find(request->path), request, reply))
        arc_routes_answer(request, reply);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct arc_request request = {"POST", FUZZED_PATH, .body = {(const char *)data, size}};
    const char *line_end = size && data[0] == '?' ? memchr(data, '\n', size) : NULL;
    if (line_end) {
        size_t line = (size_t)(line_end - request.body.data);
        request.query = (struct arc_text){request.body.data + 1, line - 1};
        request.body = (struct arc_text){line_end + 1, size - line - 1};
    }

    struct arc_reply reply = {0};
    struct arc_buffer body = {0};
    answer(&request, &reply);
    if (!arc_output_drain(&reply.output, &body, MAX_READ))
        check_reply(&reply, &body);
    arc_buffer_free(&body);
    arc_output_free(&reply.output);
    return 0;
}

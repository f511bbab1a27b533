/* The one-shot commands: the same request and reply, without a server. */
#include "cli/cli.h"

#include "wire/form.h"

#include <errno.h>
#include <stdio.h>

enum { BLOCK_SIZE = 64 << 10 };

/* Stops a little past `most` bytes, which is enough for the route to refuse them. */
static bool read_stream(FILE *stream, size_t most, struct arc_buffer *buffer) {
    for (char *at; buffer->length <= most && (at = arc_buffer_reserve(buffer, BLOCK_SIZE));) {
        size_t length = fread(at, 1, BLOCK_SIZE, stream);
        if (!length)
            break;
        buffer->length += length;
    }
    return !ferror(stream) && !buffer->failed;
}

static int read_arguments(const struct arc_route *route, char **arguments, struct arc_buffer *query,
                          struct arc_buffer *body) {
    for (; *arguments; arguments++) {
        if (strcmp(*arguments, "-") == 0) {
            if (!read_stream(stdin, route->body_limit, body)) {
                fprintf(stderr, "arcd: cannot read stdin: %s\n", strerror(errno));
                return ARC_EXIT_PROBLEM;
            }
        } else if (strchr(*arguments, '=')) {
            arc_form_append(query, *arguments);
        } else {
            fprintf(stderr, "arcd: expected NAME=VALUE, or - for JSON on stdin, not \"%s\"\n",
                    *arguments);
            return ARC_EXIT_USAGE;
        }
    }
    return ARC_EXIT_OK;
}

static int print_reply(const struct arc_request *request) {
    struct arc_reply reply = {0};
    arc_routes_answer(request, &reply);

    struct arc_buffer block = {0};
    for (bool more = true; more && !ferror(stdout); block.length = 0) {
        more = arc_output_drain(&reply.output, &block, BLOCK_SIZE);
        if (block.length)
            fwrite(block.data, 1, block.length, stdout);
    }
    bool written = !block.failed && fflush(stdout) == 0 && !ferror(stdout);
    if (!written)
        fprintf(stderr, "arcd: cannot write the reply: %s\n", strerror(errno));
    arc_buffer_free(&block);
    arc_output_free(&reply.output);
    return written && reply.status == 200 ? ARC_EXIT_OK : ARC_EXIT_PROBLEM;
}

int arc_command_ask(const struct arc_route *route, char **arguments) {
    struct arc_buffer query = {0};
    struct arc_buffer body = {0};
    int status = read_arguments(route, arguments, &query, &body);
    if (status == ARC_EXIT_OK)
        status = print_reply(&(struct arc_request){route->methods & ARC_POST ? "POST" : "GET",
                                                   route->path, arc_buffer_text(&query),
                                                   arc_buffer_text(&body), NULL});
    arc_buffer_free(&query);
    arc_buffer_free(&body);
    return status;
}

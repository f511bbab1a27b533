/* The C servers that the benchmark compares arcd with. Each runs libmicrohttpd on one thread, as
 * arcd does in the benchmark.
 *
 *     baseline floor REPLY-FILE     answers every request with those bytes
 *     baseline tree                 answers with a cJSON tree that it builds and prints
 *     baseline parse                parses the request with cJSON and answers "{}"
 */
#include "tree.h"

#include "text/buffer.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

struct baseline_server {
    struct MHD_Response *fixed_response; /* Sent for every request, or NULL to build a tree. */
    bool parses_request;
};

/* Returns a JSON response that takes ownership of `text`. */
static struct MHD_Response *respond_with(char *text, size_t length) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(length, text, MHD_RESPMEM_MUST_FREE);
    MHD_add_response_header(response, "Access-Control-Allow-Origin", "*");
    MHD_add_response_header(response, "Content-Type", "application/json");
    return response;
}

static enum MHD_Result on_request(void *untyped, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *chunk, size_t *length, void **context) {
    (void)method;
    (void)version;
    const struct baseline_server *baseline = untyped;
    struct arc_buffer *body = *context;
    if (!body) {
        *context = calloc(1, sizeof *body);
        return *context ? MHD_YES : MHD_NO;
    }
    if (*length) {
        if (baseline->parses_request)
            arc_buffer_append(body, chunk, *length);
        *length = 0;
        return MHD_YES;
    }

    cJSON *request =
        baseline->parses_request ? cJSON_ParseWithLength(body->data, body->length) : NULL;
    struct MHD_Response *response = baseline->fixed_response;
    if (!response) {
        cJSON *tree = tree_answer(path, request);
        char *text = cJSON_PrintUnformatted(tree);
        cJSON_Delete(tree);
        response = respond_with(text, strlen(text));
    }
    if (request)
        cJSON_Delete(request);
    enum MHD_Result queued = MHD_queue_response(connection, MHD_HTTP_OK, response);
    if (!baseline->fixed_response)
        MHD_destroy_response(response);
    arc_buffer_free(body);
    free(body);
    *context = NULL;
    return queued;
}

static struct MHD_Response *respond_with_file(const char *name) {
    enum { MAX_FILE_SIZE = 32 << 20 };
    FILE *file = fopen(name, "rb");
    char *text = malloc(MAX_FILE_SIZE);
    if (!file || !text)
        abort();
    size_t length = fread(text, 1, MAX_FILE_SIZE, file);
    fclose(file);
    return respond_with(text, length);
}

int main(int count, char **arguments) {
    if (count < 2)
        return 2;
    struct baseline_server baseline = {.parses_request = strcmp(arguments[1], "floor") != 0};
    if (!baseline.parses_request)
        baseline.fixed_response = respond_with_file(arguments[2]);
    else if (strcmp(arguments[1], "parse") == 0)
        baseline.fixed_response = respond_with(strdup("{}"), 2);

    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stop, NULL);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD, 0, NULL, NULL, on_request, &baseline,
                         MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_END);
    if (!daemon)
        return 1;
    fprintf(stderr, "listening on http://127.0.0.1:%u\n",
            MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    sigwait(&stop, &(int){0});
    MHD_stop_daemon(daemon);
    return 0;
}

/* The container image has no curl, so the binary probes itself. */
#include "cli/cli.h"

#include "http/address.h"

#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

static int connect_to(int socket, const struct addrinfo *address) {
    struct timeval patience = {.tv_sec = 2};
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    return connect(socket, address->ai_addr, address->ai_addrlen);
}

static bool answers_ok(int socket) {
    static const char request[] = "GET /healthz HTTP/1.0\r\n\r\n";
    char reply[1024] = "";
    return send(socket, request, sizeof request - 1, MSG_NOSIGNAL) > 0 &&
           recv(socket, reply, sizeof reply - 1, MSG_WAITALL) > 0 &&
           strncmp(reply + strcspn(reply, " "), " 200 ", 5) == 0;
}

int arc_command_healthcheck(const struct arc_server_options *options) {
    const char *host = options->host;
    if (strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0 || strcmp(host, "[::]") == 0)
        host = "127.0.0.1";

    const char *error = "it did not answer /healthz with 200";
    int socket = arc_address_open(host, options->port, connect_to, &error);
    bool healthy = socket >= 0 && answers_ok(socket);
    if (socket >= 0)
        close(socket);
    if (healthy)
        puts("ok");
    else
        fprintf(stderr, "arcd: no healthy server on %s port %u: %s\n", host, options->port, error);
    return healthy ? ARC_EXIT_OK : ARC_EXIT_PROBLEM;
}

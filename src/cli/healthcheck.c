/* `arcd healthcheck`, a minimal HTTP client that requests /healthz. The container image has no
 * curl, so its health check runs the arcd binary instead. */
#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

/* The time limit of the whole check. It equals the timeout of the Dockerfile's HEALTHCHECK. */
enum { TIMEOUT_SECONDS = 5 };

/* Does nothing. The signal only has to make a blocking call fail with EINTR. */
static void on_alarm(int signal_number) {
    (void)signal_number;
}

/* Starts a timer that raises SIGALRM at the timeout and every 10 ms afterwards, so that every
 * blocking call from then on is interrupted. */
static void start_timeout(void) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
    setitimer(ITIMER_REAL,
              &(struct itimerval){.it_value.tv_sec = TIMEOUT_SECONDS, .it_interval.tv_usec = 10000},
              NULL);
}

static int connect_to(int socket, const struct addrinfo *address) {
    return connect(socket, address->ai_addr, address->ai_addrlen);
}

/* Sends GET /healthz, and returns true if the status of the reply is 200. */
static bool request_healthz(int socket) {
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
    start_timeout();
    int socket = arc_address_open(host, options->port, connect_to, &error);
    bool healthy = socket >= 0 && request_healthz(socket);
    bool timed_out = !healthy && errno == EINTR;
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    if (socket >= 0)
        close(socket);
    if (healthy)
        puts("ok");
    else if (timed_out)
        fprintf(stderr, "arcd: no healthy server on %s port %u: no answer in %d seconds\n", host,
                options->port, TIMEOUT_SECONDS);
    else
        fprintf(stderr, "arcd: no healthy server on %s port %u: %s\n", host, options->port, error);
    return healthy ? ARC_EXIT_OK : ARC_EXIT_PROBLEM;
}

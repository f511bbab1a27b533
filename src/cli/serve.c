/* The default command, which runs the HTTP server until a signal stops it. */
#include "cli/cli.h"

#include <pthread.h>
#include <signal.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* This flag is global because a signal handler cannot be given a context pointer. */
static volatile sig_atomic_t stop_requested;

static void on_stop_signal(int signal_number) {
    (void)signal_number;
    stop_requested = 1;
}

/* Lets glibc keep a few MiB of freed memory per thread. By default it returns the buffers of each
 * streamed reply to the kernel, and the next reply pays for page faults to get them back. */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
}

int arc_command_serve(const struct arc_server_options *options) {
    keep_freed_memory();

    /* As process 1 of a container, arcd receives these signals only if it has handlers for them. */
    struct sigaction stop = {.sa_handler = on_stop_signal};
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);

    /* The server's threads inherit the blocked mask, so that only this thread receives the
     * signals. */
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    struct arc_server *server = arc_server_start(options);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    if (!server)
        return ARC_EXIT_PROBLEM;

    while (!stop_requested)
        arc_server_poll(server);
    arc_server_stop(server);
    return ARC_EXIT_OK;
}

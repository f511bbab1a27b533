/* Starts and stops the server: its listening socket, network threads, workers and access log.
 *
 * Each network thread runs its own libmicrohttpd daemon on the shared listening socket. That avoids
 * two faults of libmicrohttpd's built-in thread pool: quiescing it from outside races with its
 * threads and can abort, and a thread spins while accept() has no file descriptor available. */
#include "http/server.h"

#include "http/connection.h"
#include "http/event_loop.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MAX_WAIT_MILLISECONDS = 100 };

struct network_thread {
    struct network_threads *network;
    struct arc_event_loop event_loop;
    struct MHD_Daemon *daemon;
    pthread_t id;
    bool out_of_descriptors; /* whether accept() lacked one in this iteration */
};

/* All the network threads of a server. */
struct network_threads {
    struct arc_service *service;
    atomic_bool should_exit;
    unsigned count; /* the number of threads that have started */
    struct network_thread threads[];
};

/* libmicrohttpd's log callback. The log is the only place where it reports a failed accept(). */
static void on_library_message(void *context, const char *format, va_list values) {
    (void)format;
    (void)values;
    struct network_thread *thread = context;
    if (errno == EMFILE || errno == ENFILE) {
        thread->out_of_descriptors = true;
        thread->network->service->ran_out_of_descriptors = true;
    }
}

static bool has_connections(struct MHD_Daemon *daemon) {
    return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)->num_connections;
}

static void *network_thread_main(void *context) {
    struct network_thread *thread = context;
    struct network_threads *network = thread->network;
    bool is_accepting = true;
    while (!network->should_exit) {
        if (is_accepting && network->service->stopping) {
            MHD_quiesce_daemon(thread->daemon);
            is_accepting = false;
        }
        arc_event_loop_run(&thread->event_loop, thread->daemon, MAX_WAIT_MILLISECONDS);
        /* Sleeping avoids a busy loop. It is not needed if the daemon has connections, because
         * libmicrohttpd then stops accepting until one of them closes. */
        if (thread->out_of_descriptors && !has_connections(thread->daemon))
            poll(NULL, 0, MAX_WAIT_MILLISECONDS);
        thread->out_of_descriptors = false;
    }
    return NULL;
}

static struct MHD_Daemon *start_daemon(struct network_thread *thread, int socket,
                                       unsigned connections) {
    struct arc_service *service = thread->network->service;
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_AUTO | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_ERROR_LOG, 0, NULL, NULL,
        arc_on_request, service,
        MHD_OPTION_EXTERNAL_LOGGER, on_library_message, thread,
        MHD_OPTION_LISTEN_SOCKET, socket,
        MHD_OPTION_CONNECTION_LIMIT, connections,
        MHD_OPTION_CONNECTION_TIMEOUT, service->options->timeout,
        MHD_OPTION_NOTIFY_CONNECTION, arc_on_connection, &thread->event_loop,
        MHD_OPTION_URI_LOG_CALLBACK, arc_on_request_line, service,
        MHD_OPTION_UNESCAPE_CALLBACK, arc_on_unescape, service,
        MHD_OPTION_NOTIFY_COMPLETED, arc_on_request_end, service,
        MHD_OPTION_END);
    /* clang-format on */
}

static void destroy_network_thread(struct network_thread *thread) {
    if (thread->daemon) {
        MHD_quiesce_daemon(thread->daemon); /* Otherwise it would close the shared socket. */
        MHD_stop_daemon(thread->daemon);
    }
    arc_event_loop_destroy(&thread->event_loop);
}

/* Starts a thread that accepts at most `connections` clients at a time. Returns 0 or an errno
 * value. */
static int start_network_thread(struct network_thread *thread, int socket, unsigned connections) {
    if (!arc_event_loop_init(&thread->event_loop, thread->network->service))
        return errno;
    thread->daemon = start_daemon(thread, socket, connections);
    int error = thread->daemon ? pthread_create(&thread->id, NULL, network_thread_main, thread)
                : errno        ? errno
                               : EINVAL;
    if (error)
        destroy_network_thread(thread);
    return error;
}

/* Joins the threads, closes every connection and frees the network. No connection may be
 * suspended. */
static void stop_network(struct network_threads *network) {
    network->should_exit = true;
    for (unsigned i = 0; i < network->count; i++) {
        pthread_join(network->threads[i].id, NULL);
        destroy_network_thread(&network->threads[i]);
    }
    free(network);
}

/* Starts the network threads, which accept clients until the service is stopping. Returns NULL,
 * with errno set, on failure. */
static struct network_threads *start_network(struct arc_service *service, int socket) {
    /* The connection limit is divided evenly among the threads, and a thread that got none would
     * only idle. */
    unsigned connections = service->options->max_connections;
    unsigned thread_count =
        service->options->threads < connections ? service->options->threads : connections;
    struct network_threads *network =
        calloc(1, sizeof *network + thread_count * sizeof(struct network_thread));
    if (!network)
        return NULL;
    network->service = service;
    for (; network->count < thread_count; network->count++) {
        struct network_thread *thread = &network->threads[network->count];
        thread->network = network;
        int error =
            start_network_thread(thread, socket, (connections + network->count) / thread_count);
        if (error) {
            stop_network(network);
            errno = error;
            return NULL;
        }
    }
    return network;
}

/* How long a shutdown waits for requests in flight. Kubernetes kills a pod after 30 seconds. */
#define MAX_DRAIN_TIME (25 * ARC_SECOND)

/* How many unsent bytes the kernel may queue for one client. By default it queues about 3 MiB for
 * each client that does not read, and that counts against a container's memory limit. */
enum { MAX_UNSENT_BYTES = 128 << 10 };

struct arc_server {
    struct arc_service service;
    struct network_threads *network;
    int socket;
    bool warned_about_descriptors;
};

int arc_address_open(const char *host, unsigned port,
                     int (*setup)(int socket, const struct addrinfo *address), const char **error) {
    char name[NI_MAXHOST];
    char service[16];
    size_t length = strlen(host);
    int has_brackets = length > 2 && host[0] == '[' && host[length - 1] == ']';
    snprintf(name, sizeof name, "%.*s", (int)length - 2 * has_brackets, host + has_brackets);
    snprintf(service, sizeof service, "%u", port);

    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses = NULL;
    int failure = getaddrinfo(name, service, &hints, &addresses);
    if (failure) {
        *error = gai_strerror(failure);
        return -1;
    }

    int descriptor = -1;
    for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
        descriptor = socket(address->ai_family, SOCK_STREAM, 0);
        if (descriptor >= 0 && setup(descriptor, address) == 0)
            break;
        failure = errno;
        *error = strerror(failure);
        if (descriptor >= 0)
            close(descriptor);
        descriptor = -1;
        /* If the port is taken, binding to another of the host's addresses would hide that. */
        if (failure == EADDRINUSE)
            break;
    }
    freeaddrinfo(addresses);
    return descriptor;
}

static int listen_on(int socket, const struct addrinfo *address) {
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
#ifdef TCP_NOTSENT_LOWAT /* Accepted sockets inherit this option. */
    setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MAX_UNSENT_BYTES}, sizeof(int));
#endif
    if (address->ai_family == AF_INET6) /* This makes "::" accept IPv4 clients too. */
        setsockopt(socket, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    return bind(socket, address->ai_addr, address->ai_addrlen) || listen(socket, SOMAXCONN) ||
           fcntl(socket, F_SETFL, O_NONBLOCK);
}

/* The usual soft limit of 1,024 descriptors is below the default number of connections. */
static void raise_descriptor_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static bool start_threads(struct arc_server *server) {
    struct arc_service *service = &server->service;
    const struct arc_server_options *options = service->options;
    service->log = options->access_log ? arc_log_writer_start() : NULL;
    if (service->log || !options->access_log)
        service->workers = arc_workers_start(options->heavy_threads, options->heavy_queue);
    if (service->workers)
        server->network = start_network(service, server->socket);
    return server->network;
}

/* Stops the threads and frees the server, even if it was only partly started. */
static void destroy_server(struct arc_server *server) {
    struct arc_service *service = &server->service;
    if (service->workers)
        arc_workers_close(service->workers); /* This resumes every suspended connection. */
    if (server->network)
        stop_network(server->network);
    if (service->log)
        arc_log_writer_stop(service->log);
    close(server->socket);
    arc_deadlines_destroy(&service->deadlines);
    /* A worker that is still running, for example in an import, uses the service when it ends. In
     * that case the server is not freed. */
    if (!service->workers || arc_workers_free(service->workers))
        free(server);
}

struct arc_server *arc_server_start(const struct arc_server_options *options) {
    raise_descriptor_limit();
    const char *error = NULL;
    int socket = arc_address_open(options->host, options->port, listen_on, &error);
    if (socket < 0) {
        fprintf(stderr, "arcd: cannot listen on %s port %u: %s\n", options->host, options->port,
                error);
        return NULL;
    }
    struct sockaddr_storage bound = {0};
    getsockname(socket, (struct sockaddr *)&bound, &(socklen_t){sizeof bound});

    struct arc_server *server = calloc(1, sizeof *server);
    if (server) {
        server->service.options = options;
        arc_deadlines_init(&server->service.deadlines);
        server->socket = socket;
    }
    if (!server || !start_threads(server)) {
        fprintf(stderr, "arcd: cannot start %u threads: %s\n",
                options->threads + options->heavy_threads, strerror(errno));
        if (server)
            destroy_server(server);
        else
            close(socket);
        return NULL;
    }
    char address[ARC_ADDRESS_SIZE];
    fprintf(stderr, "listening on http://%s\n",
            arc_address_format((struct sockaddr *)&bound, address));
    return server;
}

/* Warns once that file descriptors have run out. The warning is deferred while writing to stderr
 * would block. */
static void warn_about_descriptors(struct arc_server *server) {
    if (!server->service.ran_out_of_descriptors || server->warned_about_descriptors ||
        poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) != 1)
        return;
    server->warned_about_descriptors = true;
    fputs("arcd: out of file descriptors, so new clients wait; raise ulimit -n or lower "
          "--max-connections\n",
          stderr);
}

void arc_server_poll(struct arc_server *server) {
    arc_deadlines_poll(&server->service.deadlines);
    arc_workers_cancel_abandoned(server->service.workers);
    warn_about_descriptors(server);
}

void arc_server_stop(struct arc_server *server) {
    server->service.stopping = true;
    /* Shutting down the socket refuses new clients, and wakes the network threads so that they see
     * `stopping`. */
    shutdown(server->socket, SHUT_RDWR);

    /* The loop runs at least once, for requests that have been sent but whose first line has not
     * been read yet. */
    int64_t deadline = arc_now() + MAX_DRAIN_TIME;
    do
        arc_server_poll(server);
    while (server->service.in_flight && arc_now() < deadline);
    destroy_server(server);
}

/* Counts requests and formats the metrics, and writes the access log on a thread of its own. */
#include "http/monitoring.h"

#include "http/deadlines.h"
#include "reply/json_write.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static const unsigned status_codes[ARC_METRICS_STATUSES] = {
    200, 204, 400, 404, 405, 413, 422, 503, ARC_STATUS_ABANDONED};

static const int64_t bucket_microseconds[ARC_METRICS_BUCKETS] = {
    25, 50, 100, 250, 500, 1000, 2500, 10000, 50000, 250000, 1000000, 10000000};

/* Returns the `route` label of a slot in the counters, or NULL after the last route. Slot 0 counts
 * every path outside the route table. */
static const char *route_label(size_t slot) {
    return slot ? arc_routes[slot - 1].path : "other";
}

static void increment(_Atomic uint64_t *counter, uint64_t amount) {
    atomic_fetch_add_explicit(counter, amount, memory_order_relaxed);
}

void arc_metrics_record(struct arc_metrics *metrics, const struct arc_route *route, unsigned status,
                        int64_t nanoseconds) {
    size_t slot = route ? (size_t)(route - arc_routes) + 1 : 0;
    assert(slot < ARC_METRICS_ROUTES);
    struct arc_route_metrics *counters = &metrics->routes[slot];

    size_t status_index = 0;
    while (status_index + 1 < ARC_METRICS_STATUSES && status_codes[status_index] != status)
        status_index++;
    size_t bucket = 0;
    while (bucket < ARC_METRICS_BUCKETS && nanoseconds > 1000 * bucket_microseconds[bucket])
        bucket++;

    increment(&counters->statuses[status_index], 1);
    increment(&counters->buckets[bucket], 1);
    increment(&counters->nanoseconds, (uint64_t)nanoseconds);
}

static void write_metric_header(struct arc_buffer *buffer, const char *name, const char *type,
                                const char *help) {
    arc_buffer_format(buffer, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

#define REQUESTS_METRIC "arcd_requests_total"
#define DURATION_METRIC "arcd_request_duration_seconds"
#define QUEUE_WAIT_METRIC "arcd_heavy_wait_seconds_total"

static void write_histogram(const struct arc_route_metrics *counters, const char *route,
                            struct arc_buffer *buffer) {
    uint64_t count = 0;
    for (size_t i = 0; i < ARC_METRICS_BUCKETS; i++) {
        count += counters->buckets[i];
        arc_buffer_format(buffer, DURATION_METRIC "_bucket{route=\"%s\",le=\"%g\"} %" PRIu64 "\n",
                          route, (double)bucket_microseconds[i] / 1e6, count);
    }
    count += counters->buckets[ARC_METRICS_BUCKETS];
    arc_buffer_format(buffer, DURATION_METRIC "_bucket{route=\"%s\",le=\"+Inf\"} %" PRIu64 "\n",
                      route, count);
    arc_buffer_format(buffer, DURATION_METRIC "_sum{route=\"%s\"} %.9f\n", route,
                      (double)counters->nanoseconds / 1e9);
    arc_buffer_format(buffer, DURATION_METRIC "_count{route=\"%s\"} %" PRIu64 "\n", route, count);
}

static void write_server_stats(const struct arc_server_stats *stats, struct arc_buffer *buffer) {
    const struct arc_workers_counts *heavy = &stats->heavy;
    const struct {
        const char *name, *type, *help;
        uint64_t value;
    } series[] = {
        {"arcd_requests_in_flight", "gauge", "Requests begun and not finished.", stats->in_flight},
        {"arcd_body_bytes", "gauge", "Bytes of the body budget in use.", stats->body_bytes},
        {"arcd_access_log_dropped_total", "counter", "Lines that stdout did not take.",
         stats->log_lines_dropped},
        {"arcd_heavy_running", "gauge", "Heavy requests that have a thread.", heavy->running},
        {"arcd_heavy_queued", "gauge", "Heavy requests that wait for one.", heavy->queued},
        {"arcd_heavy_started_total", "counter", "Heavy requests that got a thread.",
         heavy->started},
        {"arcd_heavy_refused_total", "counter", "Heavy requests that found the queue full.",
         heavy->refused},
        {"arcd_heavy_dropped_total", "counter", "Heavy requests given up for a client that left.",
         heavy->dropped},
    };
    for (size_t i = 0; i < ARC_COUNT(series); i++) {
        write_metric_header(buffer, series[i].name, series[i].type, series[i].help);
        arc_buffer_format(buffer, "%s %" PRIu64 "\n", series[i].name, series[i].value);
    }
    write_metric_header(buffer, QUEUE_WAIT_METRIC, "counter",
                        "Time that the started requests spent in the queue.");
    arc_buffer_format(buffer, QUEUE_WAIT_METRIC " %.9f\n", (double)heavy->nanoseconds_queued / 1e9);
}

void arc_metrics_write(const struct arc_metrics *metrics, const struct arc_server_stats *stats,
                       struct arc_buffer *buffer) {
    write_metric_header(buffer, REQUESTS_METRIC, "counter",
                        "Requests finished, by route and status.");
    for (size_t slot = 0; route_label(slot); slot++) {
        for (size_t i = 0; i < ARC_METRICS_STATUSES; i++) {
            uint64_t count = metrics->routes[slot].statuses[i];
            if (count)
                arc_buffer_format(buffer,
                                  REQUESTS_METRIC "{route=\"%s\",status=\"%u\"} %" PRIu64 "\n",
                                  route_label(slot), status_codes[i], count);
        }
    }

    write_metric_header(buffer, DURATION_METRIC, "histogram",
                        "From a request's first line to its reply's last byte.");
    for (size_t slot = 0; route_label(slot); slot++)
        write_histogram(&metrics->routes[slot], route_label(slot), buffer);

    write_server_stats(stats, buffer);
}

/* How many bytes of lines may wait, in addition to those that are being written. */
enum { LOG_BUFFER_SIZE = 1 << 20 };

struct arc_log_writer {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    char *pending; /* the buffer that takes new lines, while the other is being written */
    size_t length; /* the number of bytes in the pending lines */
    bool stopping;
    atomic_bool stopped;
    _Atomic uint64_t dropped;
    char buffers[2][LOG_BUFFER_SIZE];
};

/* Writes lines to stdout, blocking if necessary. After an error, counts the rest as dropped. */
static void write_lines(struct arc_log_writer *writer, const char *at, const char *end) {
    while (at < end) {
        ssize_t written = write(STDOUT_FILENO, at, (size_t)(end - at));
        if (written > 0)
            at += written;
        else if (written < 0 && (errno == EAGAIN || errno == EINTR))
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        else
            break;
    }
    for (; at < end; at++)
        if (*at == '\n')
            writer->dropped++;
}

static void *log_writer_main(void *context) {
    struct arc_log_writer *writer = context;
    for (size_t length = 1; length;) {
        pthread_mutex_lock(&writer->lock);
        while (!writer->length && !writer->stopping)
            pthread_cond_wait(&writer->changed, &writer->lock);
        const char *lines = writer->pending;
        length = writer->length;
        writer->pending = writer->buffers[lines == writer->buffers[0]];
        writer->length = 0;
        pthread_mutex_unlock(&writer->lock);
        write_lines(writer, lines, lines + length);
    }
    writer->stopped = true;
    return NULL;
}

static void destroy_log_writer(struct arc_log_writer *writer) {
    pthread_cond_destroy(&writer->changed);
    pthread_mutex_destroy(&writer->lock);
    free(writer);
}

struct arc_log_writer *arc_log_writer_start(void) {
    struct arc_log_writer *writer = calloc(1, sizeof *writer);
    if (!writer)
        return NULL;
    pthread_mutex_init(&writer->lock, NULL);
    pthread_cond_init(&writer->changed, NULL);
    writer->pending = writer->buffers[0];
    int error = pthread_create(&writer->thread, NULL, log_writer_main, writer);
    if (!error)
        return writer;
    destroy_log_writer(writer);
    errno = error;
    return NULL;
}

/* Queues a line without waiting for stdout. The line is dropped if it does not fit, or if memory
 * ran out while it was formatted. */
static void queue_line(struct arc_log_writer *writer, const struct arc_buffer *line) {
    pthread_mutex_lock(&writer->lock);
    if (line->failed || line->length > LOG_BUFFER_SIZE - writer->length) {
        writer->dropped++;
    } else {
        memcpy(writer->pending + writer->length, line->data, line->length);
        writer->length += line->length;
    }
    pthread_mutex_unlock(&writer->lock);
    pthread_cond_signal(&writer->changed);
}

uint64_t arc_log_writer_dropped(const struct arc_log_writer *writer) {
    return writer->dropped;
}

void arc_log_writer_stop(struct arc_log_writer *writer) {
    pthread_mutex_lock(&writer->lock);
    writer->stopping = true;
    pthread_cond_signal(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
    for (int64_t deadline = arc_now() + ARC_SECOND; !writer->stopped && arc_now() < deadline;)
        poll(NULL, 0, 1);
    if (writer->stopped) {
        pthread_join(writer->thread, NULL);
        destroy_log_writer(writer);
    } else {
        pthread_detach(writer->thread); /* It is blocked in write() until the process exits. */
    }
}

const char *arc_address_format(const struct sockaddr *address, char text[static ARC_ADDRESS_SIZE]) {
    bool is_ipv6 = address->sa_family == AF_INET6;
    char host[80] = "";
    char port[8] = "";
    getnameinfo(address, is_ipv6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in), host,
                sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(text, ARC_ADDRESS_SIZE, "%s%s%s:%s", is_ipv6 ? "[" : "", host, is_ipv6 ? "]" : "",
             port);
    return text;
}

void arc_access_log_write(struct arc_log_writer *writer, const struct arc_access_entry *access) {
    struct timespec now;
    struct tm calendar;
    char timestamp[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(timestamp, sizeof timestamp, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &calendar));
    char client[ARC_ADDRESS_SIZE];

    struct arc_buffer line = {0};
    arc_buffer_format(&line, "{\"time\":\"%s.%03ldZ\"", timestamp, now.tv_nsec / 1000000);
    arc_json_string(&line, "client", arc_address_format(access->client, client));
    arc_json_string(&line, "method", access->method);
    arc_json_string(&line, "path", access->path);
    arc_json_number(&line, "status", access->status);
    arc_json_number(&line, "bytes_in", (double)access->bytes_in);
    arc_json_number(&line, "bytes_out", (double)access->bytes_out);
    arc_json_number(&line, "seconds", (double)access->nanoseconds / 1e9);
    arc_buffer_put(&line, "}\n");
    queue_line(writer, &line);
    arc_buffer_free(&line);
}

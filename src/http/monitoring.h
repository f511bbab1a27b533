/* What the server reports about itself: the Prometheus metrics of GET /metrics, and the access log.
 * Metric labels come from fixed sets, so no client can add a time series. */
#ifndef ARC_HTTP_MONITORING_H
#define ARC_HTTP_MONITORING_H

#include "http/workers.h"
#include "routes/routes.h"
#include "text/buffer.h"

#include <stdatomic.h>
#include <stdint.h>
#include <sys/socket.h>

#define ARC_METRICS_PATH "/metrics"
#define ARC_MEDIA_METRICS "text/plain; version=0.0.4; charset=utf-8"

/* The status that is recorded if the client disconnected, or was disconnected, before its reply was
 * sent. */
enum { ARC_STATUS_ABANDONED = 499 };

/* How many routes, statuses and finite histogram buckets have counters. */
enum { ARC_METRICS_ROUTES = 16, ARC_METRICS_STATUSES = 9, ARC_METRICS_BUCKETS = 12 };

/* The request counters. Zero-initialise them. Any thread may update or read them. */
struct arc_metrics {
    struct arc_route_metrics {
        _Atomic uint64_t statuses[ARC_METRICS_STATUSES];
        _Atomic uint64_t buckets[ARC_METRICS_BUCKETS + 1]; /* not cumulative; the last is +Inf */
        _Atomic uint64_t nanoseconds;                      /* the sum of the durations */
    } routes[ARC_METRICS_ROUTES];
};

/* Counts a finished request and its duration. `route` is NULL for a path outside the route
 * table. */
void arc_metrics_record(struct arc_metrics *metrics, const struct arc_route *route, unsigned status,
                        int64_t nanoseconds);

/* A snapshot of the values that other modules count, taken when the metrics are requested. */
struct arc_server_stats {
    uint64_t in_flight, body_bytes, log_lines_dropped;
    struct arc_workers_counts heavy;
};

/* Appends all the metrics to `buffer` in Prometheus's text format. */
void arc_metrics_write(const struct arc_metrics *metrics, const struct arc_server_stats *stats,
                       struct arc_buffer *buffer);

/* Writes the access log to stdout on a thread of its own, so that requests are not delayed if the
 * process that reads stdout stalls. */
struct arc_log_writer;

/* Starts the thread. Returns NULL, with errno set, on failure. */
struct arc_log_writer *arc_log_writer_start(void);

/* Returns how many lines were lost because the buffer was full, memory ran out or a write
 * failed. */
uint64_t arc_log_writer_dropped(const struct arc_log_writer *writer);

/* Waits up to a second for the remaining lines to be written, and frees the writer. If its thread
 * is still blocked by then, the writer is left until the process exits. */
void arc_log_writer_stop(struct arc_log_writer *writer);

/* One request in the access log. The query and the body are left out, because they hold people's
 * game designs. */
struct arc_access_entry {
    const struct sockaddr *client;
    const char *method, *path;
    unsigned status;
    size_t bytes_in, bytes_out; /* the lengths of the request body and the reply body */
    int64_t nanoseconds;        /* the request's duration */
};

/* Queues one JSON line for the request. Never waits for stdout. */
void arc_access_log_write(struct arc_log_writer *writer, const struct arc_access_entry *access);

enum { ARC_ADDRESS_SIZE = 96 };

/* Formats a socket address into `text` as "127.0.0.1:80" or "[::1]:80", and returns `text`. */
const char *arc_address_format(const struct sockaddr *address, char text[static ARC_ADDRESS_SIZE]);

#endif

/* The state that all threads of a server share, and the body budget: the limit on the memory that
 * request bodies hold in total (--body-budget). Private to src/http. */
#ifndef ARC_HTTP_SERVICE_H
#define ARC_HTTP_SERVICE_H

#include "http/deadlines.h"
#include "http/monitoring.h"
#include "http/options.h"

struct arc_service {
    const struct arc_server_options *options;
    struct arc_deadlines deadlines;
    struct arc_metrics metrics;
    struct arc_workers *workers;
    struct arc_log_writer *log;         /* NULL if there is no access log */
    atomic_size_t body_bytes;           /* how much of the body budget is in use */
    atomic_size_t in_flight;            /* requests that have begun and are not fully answered */
    atomic_bool stopping;               /* set when shutdown begins */
    atomic_bool ran_out_of_descriptors; /* never cleared once it is set */
};

/* Returns the deadline of a client whose timeout starts at `now`. */
static inline int64_t arc_service_deadline(const struct arc_service *service, int64_t now) {
    return now + service->options->timeout * ARC_SECOND;
}

/* A request body that is being received. It must fit both its route's size limit and the body
 * budget. Zero-initialise it. */
struct arc_upload {
    struct arc_buffer body;
    size_t received; /* bytes received, including those that were discarded */
    size_t charged;  /* bytes of the body budget that it holds */
    bool out_of_memory;
    bool refused; /* set if it did not fit; the rest is discarded as it arrives */
};

/* Checks whether a body of `length` bytes could be accepted at this moment, without reserving
 * anything. If not, sets the problem and returns false. `route` may be NULL. */
bool arc_upload_check(const struct arc_service *service, const struct arc_route *route,
                      size_t length, struct arc_problem *problem);

/* Appends a chunk of the body, or sets `refused` if it does not fit. Returns false only if a
 * refused body has grown so long that the connection should be closed. */
bool arc_upload_append(struct arc_upload *upload, struct arc_service *service,
                       const struct arc_route *route, struct arc_text chunk);

/* Sets `problem` to the reason why an upload was refused. */
void arc_upload_explain_refusal(const struct arc_upload *upload, const struct arc_service *service,
                                const struct arc_route *route, struct arc_problem *problem);

/* Reserves part of the body budget for buffering a reply. Returns false, and reserves nothing, if
 * that would leave less than half of the budget for uploads. The caller later subtracts the bytes
 * from `body_bytes`. */
bool arc_service_reserve_reply_bytes(struct arc_service *service, size_t bytes);

/* Frees the body, and returns its bytes to the body budget. It is safe to call this twice. */
void arc_upload_free(struct arc_upload *upload, struct arc_service *service);

#endif

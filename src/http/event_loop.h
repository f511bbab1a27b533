/* The event loop of one network thread, and the inline requests that it answers itself.
 *
 * A request is either inline, which means that the event loop answers it at once, or heavy, which
 * means that a worker thread answers it (see task.h). The flags and the docs call an inline request
 * "light".
 *
 * The connection of a heavy request is suspended until the worker resumes it. libmicrohttpd does
 * not wake a daemon that runs on the application's own thread when that happens, so the event loop
 * has a wake-up descriptor for it. */
#ifndef ARC_HTTP_EVENT_LOOP_H
#define ARC_HTTP_EVENT_LOOP_H

#include "http/service.h"
#include "routes/routes.h"

#include <microhttpd.h>

struct arc_event_loop {
    struct arc_service *service;
    atomic_uint suspended_count;    /* how many of its connections are suspended */
    struct arc_output spare_output; /* empty, but keeps the memory of an earlier reply */
    int wakeup_fd;                  /* becomes readable when a connection is resumed */
};

/* Initialises the event loop. Returns false, with errno set, if no file descriptor is available. */
bool arc_event_loop_init(struct arc_event_loop *event_loop, struct arc_service *service);

/* Frees the event loop's memory and closes its descriptor. */
void arc_event_loop_destroy(struct arc_event_loop *event_loop);

/* Suspends a connection. Only the event loop's own thread may call this. */
void arc_event_loop_suspend(struct arc_event_loop *event_loop, struct MHD_Connection *connection);

/* Initialises `output` as empty, reusing the memory of an earlier reply if there is any. Only the
 * event loop's own thread may call this. */
void arc_event_loop_acquire_output(struct arc_event_loop *event_loop, struct arc_output *output);

/* Empties `output`. Its memory is kept for the next reply, unless it is large or some is already
 * kept. Only the event loop's own thread may call this. */
void arc_event_loop_recycle_output(struct arc_event_loop *event_loop, struct arc_output *output);

/* Resumes a suspended connection and wakes the event loop. Any thread may call this. */
void arc_event_loop_resume(struct arc_event_loop *event_loop, struct MHD_Connection *connection);

/* Runs one iteration: waits at most `milliseconds` for events, and lets the daemon handle them. */
void arc_event_loop_run(struct arc_event_loop *event_loop, struct MHD_Daemon *daemon,
                        int milliseconds);

/* Tries to answer a request inline, with the same reply as arc_routes_answer. Returns false, and
 * leaves `reply` empty, if the request is heavy. Even a short request can need seconds of solving,
 * and only solving it shows that, so it is attempted with a small fraction of the usual work
 * budget. `route` is NULL for a path outside the route table. */
bool arc_answer_inline(const struct arc_route *route, const struct arc_request *request,
                       struct arc_reply *reply);

#endif

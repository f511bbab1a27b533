/* Waits for network events on one thread, and decides which requests that thread answers inline. */
#include "http/event_loop.h"

#include "request/request.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#ifdef __linux__

bool arc_event_loop_init(struct arc_event_loop *event_loop, struct arc_service *service) {
    *event_loop =
        (struct arc_event_loop){.service = service, .wakeup_fd = eventfd(0, EFD_NONBLOCK)};
    return event_loop->wakeup_fd >= 0;
}

void arc_event_loop_destroy(struct arc_event_loop *event_loop) {
    arc_output_free(&event_loop->spare_output);
    close(event_loop->wakeup_fd);
}

static void wake_up(struct arc_event_loop *event_loop) {
    eventfd_write(event_loop->wakeup_fd, 1);
}

/* Waits on both the daemon's epoll descriptor and the wake-up descriptor, and then runs the
 * daemon. */
static void run_with_wakeup(struct arc_event_loop *event_loop, struct MHD_Daemon *daemon,
                            int milliseconds) {
    MHD_UNSIGNED_LONG_LONG daemon_timeout = 0;
    if (MHD_get_timeout(daemon, &daemon_timeout) == MHD_YES &&
        daemon_timeout < (unsigned)milliseconds)
        milliseconds = (int)daemon_timeout;
    int epoll_fd = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct pollfd polled[] = {{event_loop->wakeup_fd, POLLIN, 0}, {epoll_fd, POLLIN, 0}};
    if (milliseconds && poll(polled, ARC_COUNT(polled), milliseconds) > 0 && polled[0].revents)
        eventfd_read(event_loop->wakeup_fd, &(eventfd_t){0});
    MHD_run(daemon);
}

#else

/* Without epoll, the daemon has no single descriptor that could be waited on together with a
 * wake-up descriptor. So the event loop polls every millisecond while a connection is suspended. */

bool arc_event_loop_init(struct arc_event_loop *event_loop, struct arc_service *service) {
    *event_loop = (struct arc_event_loop){.service = service};
    return true;
}

void arc_event_loop_destroy(struct arc_event_loop *event_loop) {
    arc_output_free(&event_loop->spare_output);
}

static void wake_up(struct arc_event_loop *event_loop) {
    (void)event_loop;
}

static void run_with_wakeup(struct arc_event_loop *event_loop, struct MHD_Daemon *daemon,
                            int milliseconds) {
    (void)event_loop;
    (void)milliseconds;
    MHD_run_wait(daemon, 1);
}

#endif

void arc_event_loop_acquire_output(struct arc_event_loop *event_loop, struct arc_output *output) {
    *output = event_loop->spare_output;
    event_loop->spare_output = (struct arc_output){0};
}

void arc_event_loop_recycle_output(struct arc_event_loop *event_loop, struct arc_output *output) {
    enum { MAX_SPARE_CAPACITY = 256 << 10 };
    if (event_loop->spare_output.text.data || !output->text.data ||
        output->text.capacity > MAX_SPARE_CAPACITY) {
        arc_output_free(output);
        return;
    }
    arc_output_reset(output);
    event_loop->spare_output = *output;
    *output = (struct arc_output){0};
}

void arc_event_loop_suspend(struct arc_event_loop *event_loop, struct MHD_Connection *connection) {
    MHD_suspend_connection(connection);
    event_loop->suspended_count++;
}

/* The order matters: once the event loop sees a count of zero, the connection must already have
 * been resumed. */
void arc_event_loop_resume(struct arc_event_loop *event_loop, struct MHD_Connection *connection) {
    MHD_resume_connection(connection);
    event_loop->suspended_count--;
    wake_up(event_loop);
}

void arc_event_loop_run(struct arc_event_loop *event_loop, struct MHD_Daemon *daemon,
                        int milliseconds) {
    if (event_loop->suspended_count)
        run_with_wakeup(event_loop, daemon, milliseconds);
    else
        MHD_run_wait(daemon, milliseconds);
}

/* The limits of an inline request. They amount to a few milliseconds of work. */
enum {
    /* The length of the query plus the body in bytes, if the reply is streamed. */
    MAX_INLINE_STREAMED_INPUT = 2 << 10,
    /* The query's length times the body's, because each item of a batch reads the query again. */
    MAX_INLINE_QUERY_TIMES_BODY = 1 << 20,
    MAX_INLINE_SOLVER_STEPS = 50000,
    MAX_INLINE_COLLISION_TESTS = 200000,
    MAX_INLINE_ENGINE_WORK = 200000,
};

/* Returns true if the event loop may send this reply. A streamed reply keeps its solver's state
 * until the client has read it, and only a short request keeps that state small. A streamed batch
 * is never inline, because its items are solved while it is being sent. */
static bool can_send_inline(const struct arc_request *request, const struct arc_reply *reply) {
    return arc_output_is_whole(&reply->output) ||
           (!reply->is_batch &&
            request->query.length + request->body.length <= MAX_INLINE_STREAMED_INPUT);
}

bool arc_answer_inline(const struct arc_route *route, const struct arc_request *request,
                       struct arc_reply *reply) {
    if (!route || !route->handler->solve) {
        arc_routes_answer_at(route, request, NULL, reply);
        return true;
    }
    if (route->is_heavy || request->body.length > ARC_SHORT_BODY ||
        request->query.length * request->body.length > MAX_INLINE_QUERY_TIMES_BODY)
        return !arc_routes_check_method(request, route->methods, reply);

    struct arc_budget budget = {ARC_MAX_FRAMES, MAX_INLINE_SOLVER_STEPS, MAX_INLINE_COLLISION_TESTS,
                                MAX_INLINE_ENGINE_WORK, .cancelled = NULL};
    arc_routes_answer_at(route, request, &budget, reply);
    if (!arc_budget_is_spent(&budget) && can_send_inline(request, reply))
        return true;
    arc_output_free(&reply->output);
    *reply = (struct arc_reply){0};
    return false;
}

/* Deadlines for clients. libmicrohttpd times out only silence, so a client that sends or reads a
 * byte a second would keep its connection for ever. */
#ifndef ARC_HTTP_DEADLINES_H
#define ARC_HTTP_DEADLINES_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

#define ARC_SECOND INT64_C(1000000000) /* times here are nanoseconds on the monotonic clock */
#define ARC_NEVER INT64_MAX

enum {
    ARC_SLOWEST_RATE =
        16 << 10, /* bytes a second; a transfer that keeps this up is never overdue */
    ARC_MOST_LINGERING = 64,
};

int64_t arc_now(void);

/* Up to a hundredth of a second behind, which does for a deadline, and is quicker to read. */
int64_t arc_roughly_now(void);

/* One connection. Only its own thread writes the deadline. */
struct arc_watch {
    LIST_ENTRY(arc_watch) link;
    int socket;
    _Atomic int64_t deadline;
    int64_t left; /* of its time, while it is paused */
};

struct arc_deadlines {
    pthread_mutex_t lock;
    LIST_HEAD(, arc_watch) watches;
    struct arc_lingerer {
        int socket;
        int64_t deadline;
    } lingering[ARC_MOST_LINGERING];
    size_t lingering_count;
    int64_t next_round, next_roll_call;
};

void arc_deadlines_init(struct arc_deadlines *deadlines);
void arc_deadlines_destroy(struct arc_deadlines *deadlines);

void arc_deadlines_watch(struct arc_deadlines *deadlines, struct arc_watch *watch);

/* Must come before the socket is closed, or the next user of its number could be cut off.
 *
 * Closing a socket with unread data resets it, and a client that is still sending a refused body
 * would lose the refusal. With `linger` a copy stays open and is read to its end. */
void arc_deadlines_release(struct arc_deadlines *deadlines, struct arc_watch *watch, bool linger);

static inline void arc_watch_set(struct arc_watch *watch, int64_t deadline) {
    atomic_store_explicit(&watch->deadline, deadline, memory_order_relaxed);
}

/* Grants the time that `bytes` take at the slowest rate. */
static inline void arc_watch_extend(struct arc_watch *watch, size_t bytes) {
    arc_watch_set(watch, atomic_load_explicit(&watch->deadline, memory_order_relaxed) +
                             (int64_t)bytes * (ARC_SECOND / ARC_SLOWEST_RATE));
}

/* Takes back what was granted beyond `latest`. */
static inline void arc_watch_cap(struct arc_watch *watch, int64_t latest) {
    if (atomic_load_explicit(&watch->deadline, memory_order_relaxed) > latest)
        arc_watch_set(watch, latest);
}

/* Stops the client's clock while it is the server that keeps it waiting. */
void arc_watch_pause(struct arc_watch *watch);

/* Does nothing unless it is paused. */
void arc_watch_resume(struct arc_watch *watch);

/* One round, of at most a tenth of a second. For one thread only. */
void arc_deadlines_tend(struct arc_deadlines *deadlines);

#endif

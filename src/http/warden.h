/* Deadlines for clients. libmicrohttpd times out only silence, so a client that sends or reads a
 * byte a second would keep its connection for ever. */
#ifndef ARC_HTTP_WARDEN_H
#define ARC_HTTP_WARDEN_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

#define ARC_SECOND INT64_C(1000000000) /* times here are nanoseconds on the monotonic clock */

enum {
    ARC_SLOWEST_RATE =
        16 << 10, /* bytes a second; a transfer that keeps this up is never overdue */
    ARC_MOST_LINGERING = 64,
};

int64_t arc_now(void);

/* One connection. Only its own thread writes the deadline. */
struct arc_watch {
    LIST_ENTRY(arc_watch) link;
    int socket;
    _Atomic int64_t deadline;
};

struct arc_warden {
    pthread_mutex_t lock;
    LIST_HEAD(, arc_watch) watches;
    struct arc_lingerer {
        int socket;
        int64_t deadline;
    } lingering[ARC_MOST_LINGERING];
    size_t lingering_count;
    int64_t next_round, next_roll_call;
};

void arc_warden_init(struct arc_warden *warden);
void arc_warden_destroy(struct arc_warden *warden);

void arc_warden_watch(struct arc_warden *warden, struct arc_watch *watch);

/* Must come before the socket is closed, or the warden could cut off its number's next user.
 *
 * Closing a socket with unread data resets it, and a client that is still sending a refused body
 * would lose the refusal. With `linger` the warden keeps a copy open and reads it to its end. */
void arc_warden_release(struct arc_warden *warden, struct arc_watch *watch, bool linger);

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

/* One round, of at most a tenth of a second. For one thread only. */
void arc_warden_tend(struct arc_warden *warden);

#endif

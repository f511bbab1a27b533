/* Deadlines that disconnect slow clients. libmicrohttpd times out only a silent connection, so a
 * client that sends or reads one byte a second could otherwise keep its connection for ever.
 *
 * All times are nanoseconds on the monotonic clock. */
#ifndef ARC_HTTP_DEADLINES_H
#define ARC_HTTP_DEADLINES_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

#define ARC_SECOND INT64_C(1000000000)
#define ARC_NEVER INT64_MAX

enum {
    /* Bytes per second. A transfer that is at least this fast never misses its deadline. */
    ARC_MIN_TRANSFER_RATE = 16 << 10,
    /* How many closed connections may linger at once; see arc_deadlines_remove. */
    ARC_MAX_LINGERING = 64,
};

/* Returns the current time. */
int64_t arc_now(void);

/* Returns the current time more cheaply than arc_now. It may be up to 10 ms behind, which is
 * precise enough for a deadline. */
int64_t arc_now_coarse(void);

/* The deadline of one connection. Only the connection's own thread writes it. */
struct arc_client_timer {
    LIST_ENTRY(arc_client_timer) entry;
    int socket;
    _Atomic int64_t deadline;
    int64_t remaining; /* the time that is left, while the timer is paused */
};

/* The timers of all connections, and the sockets that linger after their connections have
 * closed. */
struct arc_deadlines {
    pthread_mutex_t lock;
    LIST_HEAD(, arc_client_timer) timers;
    struct arc_lingering_socket {
        int socket;
        int64_t deadline;
    } lingering[ARC_MAX_LINGERING];
    size_t lingering_count;
    int64_t next_deadline_check, next_close_check; /* when each periodic check is due */
};

/* Initialises an empty set of timers. */
void arc_deadlines_init(struct arc_deadlines *deadlines);

/* Closes the sockets that still linger, and destroys the lock. */
void arc_deadlines_destroy(struct arc_deadlines *deadlines);

/* Starts enforcing a timer, which is borrowed until arc_deadlines_remove. */
void arc_deadlines_add(struct arc_deadlines *deadlines, struct arc_client_timer *timer);

/* Stops enforcing a timer. Call this before the socket is closed, or a new connection that reuses
 * the descriptor could be disconnected in its place.
 *
 * Closing a socket with unread data resets the connection, so a client that is still sending a
 * refused body would never see the refusal. With `linger`, a duplicate of the socket stays open for
 * a few seconds, and its input is read and discarded. */
void arc_deadlines_remove(struct arc_deadlines *deadlines, struct arc_client_timer *timer,
                          bool linger);

/* Sets the time at which the client is disconnected. ARC_NEVER disables the timer. */
static inline void arc_client_timer_set(struct arc_client_timer *timer, int64_t deadline) {
    atomic_store_explicit(&timer->deadline, deadline, memory_order_relaxed);
}

/* Extends the deadline by the time that `bytes` take at ARC_MIN_TRANSFER_RATE. */
static inline void arc_client_timer_extend(struct arc_client_timer *timer, size_t bytes) {
    arc_client_timer_set(timer, atomic_load_explicit(&timer->deadline, memory_order_relaxed) +
                                    (int64_t)bytes * (ARC_SECOND / ARC_MIN_TRANSFER_RATE));
}

/* Moves the deadline back to `max_deadline` if it is later than that. */
static inline void arc_client_timer_cap(struct arc_client_timer *timer, int64_t max_deadline) {
    if (atomic_load_explicit(&timer->deadline, memory_order_relaxed) > max_deadline)
        arc_client_timer_set(timer, max_deadline);
}

/* Pauses the timer. Time that the client spends waiting for the server must not count against
 * it. */
void arc_client_timer_pause(struct arc_client_timer *timer);

/* Restarts a paused timer with the time that it had left. Does nothing if it is not paused. */
void arc_client_timer_resume(struct arc_client_timer *timer);

/* Disconnects the clients that are past their deadlines, and drains the lingering sockets. Blocks
 * for at most 0.1 s. Only one thread may call this. */
void arc_deadlines_poll(struct arc_deadlines *deadlines);

#endif

/* Enforces the deadlines of clients, and drains the sockets that linger after a refused upload. */
#include "http/deadlines.h"

#include <poll.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#define CHECK_INTERVAL (ARC_SECOND / 10)
#define LINGER_TIME (5 * ARC_SECOND)

int64_t arc_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * ARC_SECOND + now.tv_nsec;
}

int64_t arc_now_coarse(void) {
#ifdef CLOCK_MONOTONIC_COARSE
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return now.tv_sec * ARC_SECOND + now.tv_nsec;
#else
    return arc_now();
#endif
}

void arc_deadlines_init(struct arc_deadlines *deadlines) {
    *deadlines = (struct arc_deadlines){.lock = PTHREAD_MUTEX_INITIALIZER};
}

void arc_deadlines_destroy(struct arc_deadlines *deadlines) {
    for (size_t i = 0; i < deadlines->lingering_count; i++)
        close(deadlines->lingering[i].socket);
    pthread_mutex_destroy(&deadlines->lock);
}

void arc_deadlines_add(struct arc_deadlines *deadlines, struct arc_client_timer *timer) {
    pthread_mutex_lock(&deadlines->lock);
    LIST_INSERT_HEAD(&deadlines->timers, timer, entry);
    pthread_mutex_unlock(&deadlines->lock);
}

void arc_deadlines_remove(struct arc_deadlines *deadlines, struct arc_client_timer *timer,
                          bool linger) {
    pthread_mutex_lock(&deadlines->lock);
    LIST_REMOVE(timer, entry);
    int duplicate =
        linger && deadlines->lingering_count < ARC_MAX_LINGERING ? dup(timer->socket) : -1;
    if (duplicate >= 0)
        deadlines->lingering[deadlines->lingering_count++] =
            (struct arc_lingering_socket){duplicate, arc_now() + LINGER_TIME};
    pthread_mutex_unlock(&deadlines->lock);
}

void arc_client_timer_pause(struct arc_client_timer *timer) {
    timer->remaining = timer->deadline - arc_now();
    arc_client_timer_set(timer, ARC_NEVER);
}

void arc_client_timer_resume(struct arc_client_timer *timer) {
    if (timer->deadline == ARC_NEVER)
        arc_client_timer_set(timer, arc_now() + timer->remaining);
}

/* Shuts down the socket of each overdue client. That wakes the connection's thread, which then
 * finds the connection closed. */
static void disconnect_overdue(struct arc_deadlines *deadlines, int64_t now) {
    for (struct arc_client_timer *timer = LIST_FIRST(&deadlines->timers); timer;
         timer = LIST_NEXT(timer, entry))
        if (atomic_load_explicit(&timer->deadline, memory_order_relaxed) < now)
            shutdown(timer->socket, SHUT_RDWR);
}

/* When a client's close arrives together with its last bytes, libmicrohttpd's edge-triggered epoll
 * reads the bytes and misses the close. Shutting down the read side, which has already ended,
 * raises a new event that makes it notice. */
static void detect_missed_closes(struct arc_deadlines *deadlines) {
    for (struct arc_client_timer *timer = LIST_FIRST(&deadlines->timers); timer;
         timer = LIST_NEXT(timer, entry))
        if (recv(timer->socket, &(char){0}, 1, MSG_PEEK | MSG_DONTWAIT) == 0)
            shutdown(timer->socket, SHUT_RD);
}

void arc_deadlines_poll(struct arc_deadlines *deadlines) {
    struct pollfd polled[ARC_MAX_LINGERING];
    int64_t now = arc_now();

    pthread_mutex_lock(&deadlines->lock);
    if (now >= deadlines->next_deadline_check) {
        disconnect_overdue(deadlines, now);
        deadlines->next_deadline_check = now + CHECK_INTERVAL;
    }
    if (now >= deadlines->next_close_check) {
        detect_missed_closes(deadlines);
        deadlines->next_close_check = now + ARC_SECOND;
    }
    size_t count = deadlines->lingering_count;
    for (size_t i = 0; i < count; i++)
        polled[i] = (struct pollfd){.fd = deadlines->lingering[i].socket, .events = POLLIN};
    pthread_mutex_unlock(&deadlines->lock);

    poll(polled, count, (int)(CHECK_INTERVAL / 1000000));

    /* Other threads only append to the array, so the first `count` sockets still have the same
     * indexes. */
    for (size_t i = count; i-- > 0;) {
        char discarded[64 << 10];
        bool ended =
            polled[i].revents && recv(polled[i].fd, discarded, sizeof discarded, MSG_DONTWAIT) <= 0;
        pthread_mutex_lock(&deadlines->lock);
        if (ended || deadlines->lingering[i].deadline < now) {
            close(polled[i].fd);
            deadlines->lingering[i] = deadlines->lingering[--deadlines->lingering_count];
        }
        pthread_mutex_unlock(&deadlines->lock);
    }
}

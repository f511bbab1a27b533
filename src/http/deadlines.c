#include "http/deadlines.h"

#include <poll.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#define ROUND (ARC_SECOND / 10)
#define LINGER (5 * ARC_SECOND)

int64_t arc_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * ARC_SECOND + now.tv_nsec;
}

int64_t arc_roughly_now(void) {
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

void arc_deadlines_watch(struct arc_deadlines *deadlines, struct arc_watch *watch) {
    pthread_mutex_lock(&deadlines->lock);
    LIST_INSERT_HEAD(&deadlines->watches, watch, link);
    pthread_mutex_unlock(&deadlines->lock);
}

void arc_deadlines_release(struct arc_deadlines *deadlines, struct arc_watch *watch, bool linger) {
    pthread_mutex_lock(&deadlines->lock);
    LIST_REMOVE(watch, link);
    int copy = linger && deadlines->lingering_count < ARC_MOST_LINGERING ? dup(watch->socket) : -1;
    if (copy >= 0)
        deadlines->lingering[deadlines->lingering_count++] =
            (struct arc_lingerer){copy, arc_now() + LINGER};
    pthread_mutex_unlock(&deadlines->lock);
}

void arc_watch_pause(struct arc_watch *watch) {
    watch->left = watch->deadline - arc_now();
    arc_watch_set(watch, ARC_NEVER);
}

void arc_watch_resume(struct arc_watch *watch) {
    if (watch->deadline == ARC_NEVER)
        arc_watch_set(watch, arc_now() + watch->left);
}

/* Wakes the thread of each overdue connection, which finds it closed. */
static void cut_off_overdue(struct arc_deadlines *deadlines, int64_t now) {
    for (struct arc_watch *watch = LIST_FIRST(&deadlines->watches); watch;
         watch = LIST_NEXT(watch, link))
        if (atomic_load_explicit(&watch->deadline, memory_order_relaxed) < now)
            shutdown(watch->socket, SHUT_RDWR);
}

/* When a client's close arrives with its last bytes, libmicrohttpd's edge-triggered epoll reads the
 * bytes and misses the close. Shutting the side that has already ended makes it look again. */
static void point_out_departed(struct arc_deadlines *deadlines) {
    for (struct arc_watch *watch = LIST_FIRST(&deadlines->watches); watch;
         watch = LIST_NEXT(watch, link))
        if (recv(watch->socket, &(char){0}, 1, MSG_PEEK | MSG_DONTWAIT) == 0)
            shutdown(watch->socket, SHUT_RD);
}

void arc_deadlines_tend(struct arc_deadlines *deadlines) {
    struct pollfd polled[ARC_MOST_LINGERING];
    int64_t now = arc_now();

    pthread_mutex_lock(&deadlines->lock);
    if (now >= deadlines->next_round) {
        cut_off_overdue(deadlines, now);
        deadlines->next_round = now + ROUND;
    }
    if (now >= deadlines->next_roll_call) {
        point_out_departed(deadlines);
        deadlines->next_roll_call = now + ARC_SECOND;
    }
    size_t count = deadlines->lingering_count;
    for (size_t i = 0; i < count; i++)
        polled[i] = (struct pollfd){.fd = deadlines->lingering[i].socket, .events = POLLIN};
    pthread_mutex_unlock(&deadlines->lock);

    poll(polled, count, (int)(ROUND / 1000000));

    /* Other threads only append, so the first `count` have kept their places. */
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

/* The thread pool for heavy requests. One lock protects its lists and its counts. */
#include "http/workers.h"

#include "http/deadlines.h"

#include <errno.h>
#include <stdlib.h>

/* Calling `is_needed` costs system calls, which is not worthwhile for a job younger than this. */
#define MIN_AGE_TO_CHECK (ARC_SECOND / 10)

struct arc_workers {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    TAILQ_HEAD(, arc_work) queued, running;
    struct arc_workers_counts counts;
    uint64_t capacity; /* how many jobs may be running or queued in total */
    bool closed;
    unsigned thread_count;
    pthread_t threads[];
};

static bool is_abandoned(struct arc_work *work, int64_t now) {
    return now - work->submit_time >= MIN_AGE_TO_CHECK && !work->is_needed(work);
}

static void drop_queued(struct arc_workers *workers, struct arc_work *work) {
    TAILQ_REMOVE(&workers->queued, work, entry);
    workers->counts.queued--;
    workers->counts.dropped++;
    work->cancel(work);
    work->finish(work);
}

/* Runs a queued job. The caller holds the lock, which is unlocked while the job runs. */
static void run_job(struct arc_workers *workers, struct arc_work *work, int64_t now) {
    TAILQ_REMOVE(&workers->queued, work, entry);
    TAILQ_INSERT_TAIL(&workers->running, work, entry);
    workers->counts.queued--;
    workers->counts.running++;
    workers->counts.started++;
    workers->counts.nanoseconds_queued += now - work->submit_time;

    pthread_mutex_unlock(&workers->lock);
    bool is_done = work->run(work);
    pthread_mutex_lock(&workers->lock);

    TAILQ_REMOVE(&workers->running, work, entry);
    workers->counts.running--;
    workers->counts.dropped += !is_done;
    work->finish(work);
}

static void *worker_main(void *context) {
    struct arc_workers *workers = context;
    pthread_mutex_lock(&workers->lock);
    while (!workers->closed) {
        struct arc_work *work = TAILQ_FIRST(&workers->queued);
        int64_t now = arc_now();
        if (!work)
            pthread_cond_wait(&workers->changed, &workers->lock);
        else if (is_abandoned(work, now))
            drop_queued(workers, work);
        else
            run_job(workers, work, now);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

struct arc_workers *arc_workers_start(unsigned threads, unsigned queue_length) {
    struct arc_workers *workers = malloc(sizeof *workers + threads * sizeof(pthread_t));
    if (!workers)
        return NULL;
    *workers = (struct arc_workers){.lock = PTHREAD_MUTEX_INITIALIZER,
                                    .changed = PTHREAD_COND_INITIALIZER,
                                    .capacity = threads + queue_length};
    TAILQ_INIT(&workers->queued);
    TAILQ_INIT(&workers->running);
    for (; workers->thread_count < threads; workers->thread_count++) {
        int error =
            pthread_create(&workers->threads[workers->thread_count], NULL, worker_main, workers);
        if (error) {
            arc_workers_close(workers);
            arc_workers_free(workers);
            errno = error;
            return NULL;
        }
    }
    return workers;
}

bool arc_workers_submit(struct arc_workers *workers, struct arc_work *work) {
    work->submit_time = arc_now();
    pthread_mutex_lock(&workers->lock);
    struct arc_workers_counts *counts = &workers->counts;
    bool fits = !workers->closed && counts->running + counts->queued < workers->capacity;
    if (fits) {
        TAILQ_INSERT_TAIL(&workers->queued, work, entry);
        counts->queued++;
        pthread_cond_signal(&workers->changed);
    } else {
        counts->refused++;
    }
    pthread_mutex_unlock(&workers->lock);
    return fits;
}

void arc_workers_cancel_abandoned(struct arc_workers *workers) {
    int64_t now = arc_now();
    pthread_mutex_lock(&workers->lock);
    for (struct arc_work *work = TAILQ_FIRST(&workers->queued), *next; work; work = next) {
        next = TAILQ_NEXT(work, entry);
        if (is_abandoned(work, now))
            drop_queued(workers, work);
    }
    for (struct arc_work *work = TAILQ_FIRST(&workers->running); work;
         work = TAILQ_NEXT(work, entry))
        if (is_abandoned(work, now))
            work->cancel(work);
    pthread_mutex_unlock(&workers->lock);
}

struct arc_workers_counts arc_workers_get_counts(struct arc_workers *workers) {
    pthread_mutex_lock(&workers->lock);
    struct arc_workers_counts counts = workers->counts;
    pthread_mutex_unlock(&workers->lock);
    return counts;
}

void arc_workers_close(struct arc_workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->closed = true;
    while (!TAILQ_EMPTY(&workers->queued))
        drop_queued(workers, TAILQ_FIRST(&workers->queued));
    for (struct arc_work *work = TAILQ_FIRST(&workers->running); work;
         work = TAILQ_NEXT(work, entry))
        work->cancel(work);
    pthread_cond_broadcast(&workers->changed);
    pthread_mutex_unlock(&workers->lock);
}

bool arc_workers_free(struct arc_workers *workers) {
    bool idle = !arc_workers_get_counts(workers).running;
    for (unsigned i = 0; i < workers->thread_count; i++) {
        if (idle)
            pthread_join(workers->threads[i], NULL);
        else
            pthread_detach(workers->threads[i]);
    }
    if (!idle)
        return false;
    pthread_cond_destroy(&workers->changed);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
    return true;
}

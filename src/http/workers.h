/* A thread pool with a fixed number of workers and a bounded queue. It runs the heavy requests. */
#ifndef ARC_HTTP_WORKERS_H
#define ARC_HTTP_WORKERS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

/* One job for the pool. The submitter owns it and sets the four callbacks. All of them except `run`
 * are called with the pool's lock held. */
struct arc_work {
    /* Does the job on a worker thread. Returns false if cancellation stopped it early. */
    bool (*run)(struct arc_work *work);
    /* Returns false if nobody waits for the result. Not called in a job's first 0.1 s. */
    bool (*is_needed)(struct arc_work *work);
    /* Asks the job to stop. May be called more than once, and before the job has run. */
    void (*cancel)(struct arc_work *work);
    /* Called last, whether or not the job ran. It may free the job. */
    void (*finish)(struct arc_work *work);
    TAILQ_ENTRY(arc_work) entry;
    int64_t submit_time; /* set by the pool, from arc_now */
};

/* The pool's job counts, for the metrics. */
struct arc_workers_counts {
    uint64_t running, queued;   /* at this moment */
    uint64_t started, refused;  /* since the pool started */
    uint64_t dropped;           /* removed from the queue, or stopped early */
    int64_t nanoseconds_queued; /* the total wait of the jobs that have started */
};

struct arc_workers;

/* Starts a pool in which at most `queue_length` jobs may wait for a worker. Returns NULL, with
 * errno set, if the threads cannot be created. */
struct arc_workers *arc_workers_start(unsigned threads, unsigned queue_length);

/* Queues a job. Returns false, and calls none of the job's callbacks, if the pool is full or
 * closed. */
bool arc_workers_submit(struct arc_workers *workers, struct arc_work *work);

/* Finds the jobs that are no longer needed, drops those that are queued, and cancels those that are
 * running. */
void arc_workers_cancel_abandoned(struct arc_workers *workers);

/* Returns a consistent snapshot of the counts. */
struct arc_workers_counts arc_workers_get_counts(struct arc_workers *workers);

/* Drops the queued jobs, cancels the running ones, and refuses any more. */
void arc_workers_close(struct arc_workers *workers);

/* Joins the threads and frees a pool that has been closed. If a job is still running, detaches the
 * threads instead, frees nothing and returns false. */
bool arc_workers_free(struct arc_workers *workers);

#endif

/* A task is a heavy request, which a worker thread answers while its connection is suspended.
 *
 * The worker produces the whole reply. So no item of a batch is solved on a network thread, and the
 * request's working memory has been freed when the worker takes its next task. If the client reads
 * slowly, the worker buffers blocks of the reply as far as the body budget allows, and then waits.
 *
 * Only the connection's network thread may call these functions. */
#ifndef ARC_HTTP_TASK_H
#define ARC_HTTP_TASK_H

#include "http/event_loop.h"
#include "http/service.h"

struct arc_task;

enum arc_task_status {
    ARC_TASK_SUSPENDED, /* Nothing is ready. The connection is suspended until something is. */
    ARC_TASK_MORE,      /* The body is streamed, and has not ended. */
    ARC_TASK_DONE,      /* The reply is complete. */
    ARC_TASK_FAILED,    /* The task was cancelled. The caller must close the connection. */
};

/* Queues a request for a worker. Copies the request, and takes ownership of the body in `upload`.
 * `version` is the request's HTTP version. Returns NULL, with the problem set, if the queue is full
 * or memory runs out. */
struct arc_task *arc_task_start(struct arc_event_loop *event_loop,
                                struct MHD_Connection *connection, const char *version,
                                const struct arc_request *request, struct arc_upload *upload,
                                struct arc_problem *problem);

/* Moves the task's reply into the empty `reply`, if it is ready. With ARC_TASK_DONE it includes the
 * whole body. With ARC_TASK_MORE it has no body, which must be read with arc_task_take_block. */
enum arc_task_status arc_task_take_reply(struct arc_task *task, struct arc_reply *reply);

/* Replaces `block` with the next block of a streamed body and returns ARC_TASK_MORE, if a block is
 * ready. Returns ARC_TASK_DONE after the last one. */
enum arc_task_status arc_task_take_block(struct arc_task *task, struct arc_buffer *block);

/* Gives up the task, and cancels it if it has not finished. Call this before the connection is
 * closed. The task is freed at once, or else when the worker pool has finished with it. */
void arc_task_detach(struct arc_task *task);

#endif

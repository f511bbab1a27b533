/* Runs a heavy request on a worker thread, and passes its reply to the connection's network
 * thread. */
#include "http/task.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>

/* A streamed reply is produced in blocks of about BLOCK_SIZE bytes. The last item of a block runs
 * past that size, but seldom by more than BLOCK_MARGIN, so a block rarely has to grow. */
enum { BLOCK_SIZE = 60 << 10, BLOCK_MARGIN = 2 << 10 };

struct reply_block {
    STAILQ_ENTRY(reply_block) entry;
    struct arc_buffer bytes;
    size_t charged; /* bytes of the body budget that it holds */
};

struct arc_task {
    struct arc_work work; /* must be first, so that its address is also the task's */
    struct arc_service *service;
    struct arc_event_loop *event_loop; /* used only while the connection is open */
    struct MHD_Connection *connection;
    int socket;
    /* Only the worker uses these two once the task is queued. */
    struct arc_request request;
    struct arc_upload upload;

    /* Protects the members below. The lock order is the pool's, this one, libmicrohttpd's. */
    pthread_mutex_t lock;
    pthread_cond_t block_taken; /* also signalled when the task is cancelled */
    struct arc_reply reply;     /* includes the body, unless that is streamed in `blocks` */
    STAILQ_HEAD(, reply_block) blocks;
    bool is_streaming;     /* whether the first block has been queued */
    bool finished;         /* whether the worker pool has finished with the task */
    bool suspended;        /* whether the connection is suspended */
    bool detached;         /* whether the connection has given up the task */
    bool may_probe;        /* whether has_client_disconnected may still send its interim reply */
    atomic_bool cancelled; /* atomic because the solvers read it without the lock */
    char strings[];        /* storage for the strings of `request` */
};

static void free_block(struct arc_task *task, struct reply_block *block) {
    task->service->body_bytes -= block->charged;
    arc_buffer_free(&block->bytes);
    free(block);
}

static void destroy_task(struct arc_task *task) {
    for (struct reply_block *block = STAILQ_FIRST(&task->blocks), *next; block; block = next) {
        next = STAILQ_NEXT(block, entry);
        free_block(task, block);
    }
    arc_upload_free(&task->upload, task->service);
    arc_output_free(&task->reply.output);
    pthread_cond_destroy(&task->block_taken);
    pthread_mutex_destroy(&task->lock);
    free(task);
}

static enum arc_task_status suspend_connection(struct arc_task *task) {
    arc_event_loop_suspend(task->event_loop, task->connection);
    task->suspended = true;
    return ARC_TASK_SUSPENDED;
}

/* Resumes the connection if it is suspended. libmicrohttpd never closes a suspended connection, so
 * the pointer is still valid. */
static void resume_connection(struct arc_task *task) {
    if (task->suspended)
        arc_event_loop_resume(task->event_loop, task->connection);
    task->suspended = false;
}

static void cancel_task(struct arc_work *work) {
    struct arc_task *task = (struct arc_task *)work;
    pthread_mutex_lock(&task->lock);
    task->cancelled = true;
    pthread_cond_signal(&task->block_taken);
    resume_connection(task);
    pthread_mutex_unlock(&task->lock);
}

/* Returns true if the client has gone. A client that has closed its socket looks the same as one
 * that has only shut down its sending side, until something is sent to it and its host resets the
 * connection. HTTP/1.1 allows an interim reply, so one is sent as a probe. */
static bool has_client_disconnected(struct arc_task *task) {
    static const char probe[] = "HTTP/1.1 100 Continue\r\n\r\n";
    if (task->may_probe && task->suspended && !task->is_streaming &&
        recv(task->socket, &(char){0}, 1, MSG_PEEK | MSG_DONTWAIT) == 0) {
        ssize_t sent = send(task->socket, probe, strlen(probe), MSG_DONTWAIT | MSG_NOSIGNAL);
        task->may_probe = sent < 0;
        if (sent >= 0 && sent < (ssize_t)strlen(probe))
            return true; /* No valid reply could follow a partial probe. */
    }
    return poll(&(struct pollfd){.fd = task->socket}, 1, 0) > 0;
}

static bool is_needed(struct arc_work *work) {
    struct arc_task *task = (struct arc_task *)work;
    pthread_mutex_lock(&task->lock);
    bool needed = !task->detached && !has_client_disconnected(task);
    pthread_mutex_unlock(&task->lock);
    return needed;
}

/* Queues a block for the connection, and takes ownership of it. One block may always be queued. Any
 * further one must fit in the body budget, or else this waits for the client to read. Returns false
 * if the task has been cancelled. */
static bool queue_block(struct arc_task *task, struct reply_block *block) {
    pthread_mutex_lock(&task->lock);
    while (!task->cancelled && !block->charged && !STAILQ_EMPTY(&task->blocks)) {
        if (arc_service_reserve_reply_bytes(task->service, block->bytes.capacity))
            block->charged = block->bytes.capacity;
        else
            pthread_cond_wait(&task->block_taken, &task->lock);
    }
    STAILQ_INSERT_TAIL(&task->blocks, block, entry);
    task->is_streaming = true;
    resume_connection(task);
    bool needed = !task->cancelled;
    pthread_mutex_unlock(&task->lock);
    return needed;
}

/* Produces the body block by block. Returns false if cancellation or a lack of memory stopped it
 * before its end. */
static bool stream_reply(struct arc_task *task, struct arc_output *output) {
    for (bool more = true; more;) {
        struct reply_block *block = calloc(1, sizeof *block);
        if (!block)
            return false;
        arc_buffer_reserve(&block->bytes, BLOCK_SIZE + BLOCK_MARGIN);
        more = arc_output_drain(output, &block->bytes, BLOCK_SIZE);
        bool failed = block->bytes.failed;
        if (failed || !block->bytes.length) {
            free_block(task, block);
            return !failed;
        }
        if (!queue_block(task, block))
            return false;
    }
    return true;
}

static bool run_task(struct arc_work *work) {
    struct arc_task *task = (struct arc_task *)work;
    struct arc_reply reply = {0};
    arc_routes_answer(&task->request, &reply);
    bool is_whole = arc_output_is_whole(&reply.output);

    pthread_mutex_lock(&task->lock);
    task->reply = reply;
    task->reply.output = (struct arc_output){0};
    if (is_whole) {
        task->reply.output.text = reply.output.text;
        reply.output.text = (struct arc_buffer){0};
    }
    pthread_mutex_unlock(&task->lock);

    bool is_streamed = !is_whole && stream_reply(task, &reply.output);
    bool is_cut_short =
        task->cancelled && !is_streamed &&
        (!is_whole || reply.is_batch || reply.status == MHD_HTTP_SERVICE_UNAVAILABLE);
    if (!is_whole && !is_streamed)
        cancel_task(work);
    arc_output_free(&reply.output);
    arc_upload_free(&task->upload, task->service);
    return !is_cut_short;
}

static void finish_task(struct arc_work *work) {
    struct arc_task *task = (struct arc_task *)work;
    pthread_mutex_lock(&task->lock);
    task->finished = true;
    resume_connection(task);
    bool is_last_owner = task->detached;
    pthread_mutex_unlock(&task->lock);
    if (is_last_owner)
        destroy_task(task);
}

/* Copies `text` to `*cursor` as a C string, advances the cursor, and returns the copy. */
static const char *copy_string(char **cursor, struct arc_text text) {
    char *copy = *cursor;
    *cursor = text.length ? arc_put_bytes(copy, text.data, text.length) : copy;
    *(*cursor)++ = '\0';
    return copy;
}

struct arc_task *arc_task_start(struct arc_event_loop *event_loop,
                                struct MHD_Connection *connection, const char *version,
                                const struct arc_request *request, struct arc_upload *upload,
                                struct arc_problem *problem) {
    struct arc_text method = arc_text_of(request->method);
    struct arc_text path = arc_text_of(request->path);
    struct arc_text accept = arc_text_of(request->accept ? request->accept : "");
    struct arc_task *task = malloc(sizeof *task + method.length + path.length + accept.length +
                                   request->query.length + 4);
    if (!task) {
        (void)arc_fail_memory(problem);
        return NULL;
    }
    *task = (struct arc_task){
        .work = {.run = run_task,
                 .is_needed = is_needed,
                 .cancel = cancel_task,
                 .finish = finish_task},
        .service = event_loop->service,
        .event_loop = event_loop,
        .connection = connection,
        .socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
        .request = *request,
        .upload = *upload,
        .may_probe = strcmp(version, MHD_HTTP_VERSION_1_0) != 0,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .block_taken = PTHREAD_COND_INITIALIZER};
    STAILQ_INIT(&task->blocks);
    task->request.cancelled = &task->cancelled;
    *upload = (struct arc_upload){.received = upload->received};
    char *cursor = task->strings;
    task->request.method = copy_string(&cursor, method);
    task->request.path = copy_string(&cursor, path);
    task->request.query.data = copy_string(&cursor, request->query);
    task->request.accept = request->accept ? copy_string(&cursor, accept) : NULL;

    if (arc_workers_submit(task->service->workers, &task->work))
        return task;
    destroy_task(task);
    arc_problem_set(problem, ARC_BUSY, NULL,
                    "the queue for heavy requests (--heavy-queue) is full; try again shortly");
    return NULL;
}

enum arc_task_status arc_task_take_reply(struct arc_task *task, struct arc_reply *reply) {
    pthread_mutex_lock(&task->lock);
    enum arc_task_status status = task->cancelled      ? ARC_TASK_FAILED
                                  : task->is_streaming ? ARC_TASK_MORE
                                  : task->finished     ? ARC_TASK_DONE
                                                       : suspend_connection(task);
    if (status == ARC_TASK_MORE || status == ARC_TASK_DONE) {
        *reply = task->reply;
        task->reply = (struct arc_reply){0};
    }
    pthread_mutex_unlock(&task->lock);
    return status;
}

enum arc_task_status arc_task_take_block(struct arc_task *task, struct arc_buffer *block) {
    pthread_mutex_lock(&task->lock);
    struct reply_block *next = STAILQ_FIRST(&task->blocks);
    enum arc_task_status status = task->cancelled  ? ARC_TASK_FAILED
                                  : next           ? ARC_TASK_MORE
                                  : task->finished ? ARC_TASK_DONE
                                                   : suspend_connection(task);
    if (status == ARC_TASK_MORE) {
        STAILQ_REMOVE_HEAD(&task->blocks, entry);
        struct arc_buffer previous = *block;
        *block = next->bytes;
        next->bytes = previous;
        free_block(task, next);
        pthread_cond_signal(&task->block_taken);
    }
    pthread_mutex_unlock(&task->lock);
    return status;
}

void arc_task_detach(struct arc_task *task) {
    pthread_mutex_lock(&task->lock);
    task->cancelled = true;
    task->detached = true;
    pthread_cond_signal(&task->block_taken);
    bool is_last_owner = task->finished;
    pthread_mutex_unlock(&task->lock);
    if (is_last_owner)
        destroy_task(task);
}

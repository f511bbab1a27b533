/* Handles one connection: receives each request, answers it inline or passes it to a worker, and
 * sends the reply, either whole or streamed. */
#include "http/connection.h"

#include "http/event_loop.h"
#include "http/headers.h"
#include "http/monitoring.h"
#include "http/task.h"

#include <stdlib.h>

/* One request and its reply. All of its memory is freed in arc_on_request_end. */
struct http_exchange {
    int64_t start_time;
    char method[16];               /* empty until the headers have arrived */
    const struct arc_route *route; /* NULL for a path outside the route table */
    struct arc_headers headers;
    struct arc_request request;
    struct arc_upload upload;
    struct arc_task *task; /* NULL for an inline request */
    struct arc_reply reply;
    struct arc_buffer block; /* streamed bytes that libmicrohttpd has not taken yet */
    size_t bytes_out;        /* how much of the body has been passed to libmicrohttpd */
};

/* One connection and its current request. Only the connection's network thread uses it. */
struct client_connection {
    struct arc_event_loop *event_loop;
    struct arc_client_timer timer;
    struct arc_request_target target;
    bool body_unread; /* whether a request was refused before its body was read */
    struct http_exchange exchange;
};

enum { BLOCK_SIZE = 32 << 10 }; /* bytes of a streamed reply that are produced at a time */

/* Moves up to `capacity` bytes from the front of the block to libmicrohttpd's buffer, and returns
 * their count. */
static ssize_t copy_from_block(struct client_connection *client, char *destination,
                               size_t capacity) {
    struct arc_buffer *block = &client->exchange.block;
    size_t length = block->length < capacity ? block->length : capacity;
    memcpy(destination, block->data, length);
    block->length -= length;
    memmove(block->data, block->data + length, block->length);
    client->exchange.bytes_out += length;
    arc_client_timer_extend(&client->timer, length);
    return (ssize_t)length;
}

/* libmicrohttpd's content reader for a streamed inline reply, which is produced on demand. */
static ssize_t read_inline_reply(void *context, uint64_t position, char *destination,
                                 size_t capacity) {
    (void)position;
    struct client_connection *client = context;
    struct arc_buffer *block = &client->exchange.block;
    capacity = capacity < BLOCK_SIZE ? capacity : BLOCK_SIZE;
    arc_output_drain(&client->exchange.reply.output, block, capacity);
    if (block->failed)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    return block->length ? copy_from_block(client, destination, capacity)
                         : MHD_CONTENT_READER_END_OF_STREAM;
}

/* libmicrohttpd's content reader for a reply that a worker streams. */
static ssize_t read_task_reply(void *context, uint64_t position, char *destination,
                               size_t capacity) {
    (void)position;
    struct client_connection *client = context;
    struct http_exchange *exchange = &client->exchange;
    arc_client_timer_resume(&client->timer);
    enum arc_task_status status = exchange->block.length
                                      ? ARC_TASK_MORE
                                      : arc_task_take_block(exchange->task, &exchange->block);
    if (status == ARC_TASK_MORE)
        return copy_from_block(client, destination, capacity);
    if (status == ARC_TASK_SUSPENDED) {
        arc_client_timer_pause(&client->timer);
        return 0;
    }
    return status == ARC_TASK_DONE ? MHD_CONTENT_READER_END_OF_STREAM
                                   : MHD_CONTENT_READER_END_WITH_ERROR;
}

/* Creates libmicrohttpd's response, or returns NULL if memory runs out. `read` is the content
 * reader of a streamed body, or NULL if the body is already complete. */
static struct MHD_Response *create_response(struct client_connection *client,
                                            MHD_ContentReaderCallback read) {
    struct http_exchange *exchange = &client->exchange;
    const struct arc_buffer *text = &exchange->reply.output.text;
    bool is_head = strcmp(exchange->method, "HEAD") == 0;
    if (!read) {
        exchange->bytes_out = is_head ? 0 : text->length;
        arc_client_timer_extend(&client->timer, exchange->bytes_out);
        return MHD_create_response_from_buffer(text->length, text->data, MHD_RESPMEM_PERSISTENT);
    }
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, read, client, NULL);
    /* Without this option, libmicrohttpd sends the closing chunk as the body of a HEAD reply. */
    if (response && is_head)
        MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    return response;
}

/* Replaces a reply that ran out of memory with a 503. Returns false if memory runs out again. */
static bool replace_with_memory_error(struct arc_reply *reply) {
    struct arc_problem problem;
    (void)arc_fail_memory(&problem);
    reply->allow = NULL;
    arc_reply_refuse(reply, &problem);
    return !reply->output.text.failed;
}

/* Queues the reply, or suspends the connection until its task has one ready. Returns MHD_NO to
 * close the connection. */
static enum MHD_Result send_response(struct client_connection *client,
                                     const struct arc_service *service,
                                     struct MHD_Connection *connection) {
    struct http_exchange *exchange = &client->exchange;
    struct arc_reply *reply = &exchange->reply;
    enum arc_task_status status =
        exchange->task ? arc_task_take_reply(exchange->task, reply) : ARC_TASK_DONE;
    if (status == ARC_TASK_SUSPENDED) {
        arc_client_timer_set(&client->timer, ARC_NEVER);
        return MHD_YES;
    }
    if (status == ARC_TASK_FAILED ||
        (reply->output.text.failed && !replace_with_memory_error(reply)))
        return MHD_NO;

    arc_client_timer_set(&client->timer, arc_service_deadline(service, arc_now_coarse()));
    struct MHD_Response *response =
        create_response(client, status == ARC_TASK_MORE               ? read_task_reply
                                : arc_output_is_whole(&reply->output) ? NULL
                                                                      : read_inline_reply);
    if (!response)
        return MHD_NO;
    bool queued =
        arc_headers_write(response, &exchange->request, reply, exchange->headers.origin,
                          service->options->cors_origin) &&
        (reply->status != MHD_HTTP_NO_CONTENT ||
         arc_headers_write_preflight(response, connection)) &&
        (!service->stopping || MHD_add_response_header(response, "Connection", "close")) &&
        MHD_queue_response(connection, reply->status, response);
    MHD_destroy_response(response);
    return queued ? MHD_YES : MHD_NO;
}

static void restart_deadline(struct client_connection *client, const struct arc_service *service,
                             int64_t now) {
    arc_client_timer_set(&client->timer, arc_service_deadline(service, now));
}

void arc_on_connection(void *event_loop, struct MHD_Connection *connection, void **context,
                       enum MHD_ConnectionNotificationCode event) {
    struct arc_service *service = ((struct arc_event_loop *)event_loop)->service;
    struct arc_deadlines *deadlines = &service->deadlines;
    struct client_connection *client = *context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        int socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *context = client = calloc(1, sizeof *client);
        if (!client) {
            shutdown(socket, SHUT_RDWR); /* Without a timer, it could stay open for ever. */
            return;
        }
        client->event_loop = event_loop;
        client->timer.socket = socket;
        restart_deadline(client, service, arc_now());
        arc_deadlines_add(deadlines, &client->timer);
    } else if (client) {
        arc_deadlines_remove(deadlines, &client->timer, client->body_unread);
        arc_buffer_free(&client->target.text);
        free(client);
    }
}

static struct client_connection *client_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

void *arc_on_request_line(void *service, const char *target, struct MHD_Connection *connection) {
    struct client_connection *client = client_of(connection);
    if (!client)
        return NULL;
    struct http_exchange *exchange = &client->exchange;
    *exchange = (struct http_exchange){.start_time = arc_now()};
    if (!arc_request_target_parse(&client->target, target, &exchange->request)) {
        shutdown(client->timer.socket, SHUT_RDWR);
        return NULL;
    }
    exchange->route = arc_routes_find(exchange->request.path);
    ((struct arc_service *)service)->in_flight++;
    return client;
}

size_t arc_on_unescape(void *service, struct MHD_Connection *connection, char *piece) {
    (void)service;
    struct client_connection *client = client_of(connection);
    if (client)
        arc_request_target_truncate_query(&client->target, piece);
    return strlen(piece);
}

/* Reads the headers. If they already show that the body cannot be accepted, prepares the refusal
 * and returns false. */
static bool begin_request(struct client_connection *client, struct arc_service *service,
                          struct MHD_Connection *connection, const char *method) {
    struct http_exchange *exchange = &client->exchange;
    memcpy(exchange->method, method, strnlen(method, sizeof exchange->method - 1));
    exchange->headers = arc_headers_read(connection);
    exchange->request.method = exchange->method;
    exchange->request.accept = exchange->headers.accept;
    exchange->request.host = exchange->headers.host;
    exchange->request.forwarded_proto = exchange->headers.forwarded_proto;
    restart_deadline(client, service, exchange->start_time);

    const char *length = exchange->headers.content_length;
    struct arc_problem problem;
    if (arc_headers_check(&exchange->headers, &problem) &&
        arc_upload_check(service, exchange->route, length ? strtoul(length, NULL, 10) : 0,
                         &problem))
        return true;
    arc_reply_refuse(&exchange->reply, &problem);
    client->body_unread = true;
    return false;
}

static void answer_metrics(struct arc_service *service, struct arc_reply *reply) {
    reply->status = MHD_HTTP_OK;
    reply->media_type = ARC_MEDIA_METRICS;
    struct arc_server_stats stats = {service->in_flight, service->body_bytes,
                                     service->log ? arc_log_writer_dropped(service->log) : 0,
                                     arc_workers_get_counts(service->workers)};
    arc_metrics_write(&service->metrics, &stats, &reply->output.text);
}

/* Answers a complete request inline, or starts a task that answers it on a worker. */
static void dispatch_request(struct client_connection *client, struct arc_service *service,
                             struct MHD_Connection *connection, const char *version) {
    struct http_exchange *exchange = &client->exchange;
    struct arc_request *request = &exchange->request;
    struct arc_reply *reply = &exchange->reply;
    struct arc_problem problem;
    bool is_metrics = !exchange->route && strcmp(request->path, ARC_METRICS_PATH) == 0;
    request->body = arc_buffer_text(&exchange->upload.body);
    arc_event_loop_acquire_output(client->event_loop, &reply->output);
    if (exchange->upload.refused) {
        arc_upload_explain_refusal(&exchange->upload, service, exchange->route, &problem);
        arc_reply_refuse(reply, &problem);
    } else if (strcmp(exchange->method, "OPTIONS") == 0) {
        reply->status = MHD_HTTP_NO_CONTENT;
        reply->allow = arc_routes_allow(is_metrics ? ARC_GET : arc_routes_methods(request->path));
    } else if (is_metrics) {
        if (arc_routes_check_method(request, ARC_GET, reply))
            answer_metrics(service, reply);
    } else if (!arc_answer_inline(exchange->route, request, reply)) {
        arc_event_loop_recycle_output(client->event_loop, &reply->output);
        exchange->task = arc_task_start(client->event_loop, connection, version, request,
                                        &exchange->upload, &problem);
        if (!exchange->task)
            arc_reply_refuse(reply, &problem);
    }
}

enum MHD_Result arc_on_request(void *service, struct MHD_Connection *connection, const char *path,
                               const char *method, const char *version, const char *chunk,
                               size_t *chunk_length, void **context) {
    (void)path;
    struct client_connection *client = *context;
    if (!client)
        return MHD_NO;
    struct http_exchange *exchange = &client->exchange;

    /* Queuing a reply in the first call makes libmicrohttpd close the connection afterwards, so
     * only a refusal is queued then. */
    if (!exchange->request.method)
        return begin_request(client, service, connection, method)
                   ? MHD_YES
                   : send_response(client, service, connection);
    if (*chunk_length) {
        struct arc_text text = {chunk, *chunk_length};
        *chunk_length = 0;
        arc_client_timer_extend(&client->timer, text.length);
        /* Without the cap, a fast start would earn the client minutes in which to trickle the rest,
         * while its body holds part of the body budget. */
        arc_client_timer_cap(&client->timer, arc_service_deadline(service, arc_now_coarse()));
        return arc_upload_append(&exchange->upload, service, exchange->route, text) ? MHD_YES
                                                                                    : MHD_NO;
    }
    if (exchange->task)
        return send_response(client, service, connection);
    dispatch_request(client, service, connection, version);
    /* With a task, the connection is not suspended until the next call, which libmicrohttpd makes
     * at once and after it has stopped reading. If it were suspended here, libmicrohttpd would read
     * again on resuming, and would disconnect a client that has only shut down its sending side. */
    return exchange->task ? MHD_YES : send_response(client, service, connection);
}

void arc_on_request_end(void *service_pointer, struct MHD_Connection *connection, void **context,
                        enum MHD_RequestTerminationCode reason) {
    struct arc_service *service = service_pointer;
    struct client_connection *client = *context;
    if (!client)
        return;
    *context = NULL;
    struct http_exchange *exchange = &client->exchange;

    int64_t now = arc_now();
    unsigned status = reason == MHD_REQUEST_TERMINATED_COMPLETED_OK && exchange->reply.status
                          ? exchange->reply.status
                          : ARC_STATUS_ABANDONED;
    arc_metrics_record(&service->metrics, exchange->route, status, now - exchange->start_time);
    if (service->log)
        arc_access_log_write(
            service->log,
            &(struct arc_access_entry){
                MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
                    ->client_addr,
                exchange->method, exchange->request.path, status, exchange->upload.received,
                exchange->bytes_out, now - exchange->start_time});

    if (exchange->task)
        arc_task_detach(exchange->task);
    arc_headers_free(&exchange->headers);
    arc_event_loop_recycle_output(client->event_loop, &exchange->reply.output);
    arc_buffer_free(&exchange->block);
    arc_upload_free(&exchange->upload, service);
    restart_deadline(client, service, now);
    service->in_flight--;
}

#include "http/exchange.h"

#include "http/access_log.h"
#include "http/light.h"
#include "http/response.h"

#include <stdlib.h>

static void restart_deadline(struct arc_client *client, const struct arc_service *service,
                             int64_t now) {
    arc_watch_set(&client->watch, arc_service_timeout(service, now));
}

void arc_exchange_on_connection(void *station, struct MHD_Connection *connection, void **context,
                                enum MHD_ConnectionNotificationCode event) {
    struct arc_service *service = ((struct arc_station *)station)->service;
    struct arc_deadlines *deadlines = &service->deadlines;
    struct arc_client *client = *context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        int socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *context = client = calloc(1, sizeof *client);
        if (!client) {
            shutdown(socket, SHUT_RDWR); /* it would have no deadline */
            return;
        }
        client->station = station;
        client->watch.socket = socket;
        restart_deadline(client, service, arc_now());
        arc_deadlines_watch(deadlines, &client->watch);
    } else if (client) {
        arc_deadlines_release(deadlines, &client->watch, client->body_unread);
        arc_buffer_free(&client->target.text);
        free(client);
    }
}

static struct arc_client *client_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

void *arc_exchange_on_target(void *service, const char *target, struct MHD_Connection *connection) {
    struct arc_client *client = client_of(connection);
    if (!client)
        return NULL;
    struct arc_exchange *exchange = &client->exchange;
    *exchange = (struct arc_exchange){.started = arc_now()};
    if (!arc_target_read(&client->target, target, &exchange->request)) {
        shutdown(client->watch.socket, SHUT_RDWR);
        return NULL;
    }
    exchange->route = arc_routes_find(exchange->request.path);
    ((struct arc_service *)service)->in_flight++;
    return client;
}

size_t arc_exchange_on_escaped(void *service, struct MHD_Connection *connection, char *piece) {
    (void)service;
    struct arc_client *client = client_of(connection);
    if (client)
        arc_target_shorten(&client->target, piece);
    return strlen(piece);
}

/* Returns false, with the reply made, if the headers alone show that the body cannot be taken. */
static bool begin(struct arc_client *client, struct arc_service *service,
                  struct MHD_Connection *connection, const char *method) {
    struct arc_exchange *exchange = &client->exchange;
    memcpy(exchange->method, method, strnlen(method, sizeof exchange->method - 1));
    exchange->headers = arc_headers_read(connection);
    exchange->request.method = exchange->method;
    exchange->request.accept = exchange->headers.accept;
    exchange->request.host = exchange->headers.host;
    exchange->request.forwarded_proto = exchange->headers.forwarded_proto;
    restart_deadline(client, service, exchange->started);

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
    struct arc_readings readings = {service->in_flight, service->body_bytes,
                                    service->log ? arc_log_writer_dropped(service->log) : 0,
                                    arc_workers_count(service->workers)};
    arc_metrics_write(&service->metrics, &readings, &reply->output.text);
}

/* Makes the reply, or starts the task that will. */
static void answer(struct arc_client *client, struct arc_service *service,
                   struct MHD_Connection *connection, const char *version) {
    struct arc_exchange *exchange = &client->exchange;
    struct arc_request *request = &exchange->request;
    struct arc_reply *reply = &exchange->reply;
    struct arc_problem problem;
    bool is_metrics = !exchange->route && strcmp(request->path, ARC_METRICS_PATH) == 0;
    request->body = arc_buffer_text(&exchange->upload.body);
    arc_station_lend(client->station, &reply->output);
    if (exchange->upload.refused) {
        arc_upload_explain(&exchange->upload, service, exchange->route, &problem);
        arc_reply_refuse(reply, &problem);
    } else if (strcmp(exchange->method, "OPTIONS") == 0) {
        reply->status = MHD_HTTP_NO_CONTENT;
        reply->allow = arc_routes_allow(is_metrics ? ARC_GET : arc_routes_methods(request->path));
    } else if (is_metrics) {
        if (arc_routes_check_method(request, ARC_GET, reply))
            answer_metrics(service, reply);
    } else if (!arc_light_answer(exchange->route, request, reply)) {
        arc_station_take_back(client->station, &reply->output);
        exchange->task = arc_task_start(client->station, connection, version, request,
                                        &exchange->upload, &problem);
        if (!exchange->task)
            arc_reply_refuse(reply, &problem);
    }
}

enum MHD_Result arc_exchange_on_request(void *service, struct MHD_Connection *connection,
                                        const char *path, const char *method, const char *version,
                                        const char *piece, size_t *piece_length, void **context) {
    (void)path;
    struct arc_client *client = *context;
    if (!client)
        return MHD_NO;
    struct arc_exchange *exchange = &client->exchange;

    /* A reply queued on the first call closes the connection, so only a refusal is. */
    if (!exchange->request.method)
        return begin(client, service, connection, method)
                   ? MHD_YES
                   : arc_response_send(client, service, connection);
    if (*piece_length) {
        struct arc_text text = {piece, *piece_length};
        *piece_length = 0;
        arc_watch_extend(&client->watch, text.length);
        /* Or a fast start would pay for minutes of dripping, with the budget held all along. */
        arc_watch_cap(&client->watch, arc_service_timeout(service, arc_roughly_now()));
        return arc_upload_add(&exchange->upload, service, exchange->route, text) ? MHD_YES : MHD_NO;
    }
    if (exchange->task)
        return arc_response_send(client, service, connection);
    answer(client, service, connection, version);
    /* The library calls again at once, and has then stopped reading. Suspended now, it would read
     * on when resumed, and close on a client that has only shut its sending side. */
    return exchange->task ? MHD_YES : arc_response_send(client, service, connection);
}

void arc_exchange_on_end(void *context_of_service, struct MHD_Connection *connection,
                         void **context, enum MHD_RequestTerminationCode ending) {
    struct arc_service *service = context_of_service;
    struct arc_client *client = *context;
    if (!client)
        return;
    *context = NULL;
    struct arc_exchange *exchange = &client->exchange;

    int64_t now = arc_now();
    unsigned status = ending == MHD_REQUEST_TERMINATED_COMPLETED_OK && exchange->reply.status
                          ? exchange->reply.status
                          : ARC_STATUS_ABANDONED;
    arc_metrics_record(&service->metrics, exchange->route, status, now - exchange->started);
    if (service->log)
        arc_access_log_write(
            service->log,
            &(struct arc_access){
                MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
                    ->client_addr,
                exchange->method, exchange->request.path, status, exchange->upload.received,
                exchange->bytes_out, now - exchange->started});

    if (exchange->task)
        arc_task_release(exchange->task);
    arc_headers_free(&exchange->headers);
    arc_station_take_back(client->station, &exchange->reply.output);
    arc_buffer_free(&exchange->block);
    arc_upload_release(&exchange->upload, service);
    restart_deadline(client, service, now);
    service->in_flight--;
}

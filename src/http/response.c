#include "http/response.h"

enum { BLOCK_SIZE = 32 << 10 }; /* bytes of a streamed reply that are made at a time */

/* Hands the start of the block to the library. */
static ssize_t give(struct arc_client *client, char *destination, size_t room) {
    struct arc_buffer *block = &client->exchange.block;
    size_t length = block->length < room ? block->length : room;
    memcpy(destination, block->data, length);
    block->length -= length;
    memmove(block->data, block->data + length, block->length);
    client->exchange.bytes_out += length;
    arc_watch_extend(&client->watch, length);
    return (ssize_t)length;
}

static ssize_t read_output(void *context, uint64_t position, char *destination, size_t room) {
    (void)position;
    struct arc_client *client = context;
    struct arc_buffer *block = &client->exchange.block;
    room = room < BLOCK_SIZE ? room : BLOCK_SIZE;
    arc_output_drain(&client->exchange.reply.output, block, room);
    if (block->failed)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    return block->length ? give(client, destination, room) : MHD_CONTENT_READER_END_OF_STREAM;
}

static ssize_t read_task(void *context, uint64_t position, char *destination, size_t room) {
    (void)position;
    struct arc_client *client = context;
    struct arc_exchange *exchange = &client->exchange;
    arc_watch_resume(&client->watch);
    enum arc_task_news news =
        exchange->block.length ? ARC_TASK_MORE : arc_task_read(exchange->task, &exchange->block);
    if (news == ARC_TASK_MORE)
        return give(client, destination, room);
    if (news == ARC_TASK_SUSPENDED) {
        arc_watch_pause(&client->watch);
        return 0;
    }
    return news == ARC_TASK_DONE ? MHD_CONTENT_READER_END_OF_STREAM
                                 : MHD_CONTENT_READER_END_WITH_ERROR;
}

/* `read` is NULL for a body that is whole. */
static struct MHD_Response *create(struct arc_client *client, MHD_ContentReaderCallback read) {
    struct arc_exchange *exchange = &client->exchange;
    const struct arc_buffer *text = &exchange->reply.output.text;
    bool is_head = strcmp(exchange->method, "HEAD") == 0;
    if (!read) {
        exchange->bytes_out = is_head ? 0 : text->length;
        arc_watch_extend(&client->watch, exchange->bytes_out);
        return MHD_create_response_from_buffer(text->length, text->data, MHD_RESPMEM_PERSISTENT);
    }
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, read, client, NULL);
    /* Otherwise the library sends the closing chunk as the body of a HEAD reply. */
    if (response && is_head)
        MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    return response;
}

/* Turns a reply that ran out of memory into a refusal. False if that ran out too. */
static bool mend(struct arc_reply *reply) {
    struct arc_problem problem;
    (void)arc_fail_memory(&problem);
    reply->allow = NULL;
    arc_reply_refuse(reply, &problem);
    return !reply->output.text.failed;
}

enum MHD_Result arc_response_send(struct arc_client *client, const struct arc_service *service,
                                  struct MHD_Connection *connection) {
    struct arc_exchange *exchange = &client->exchange;
    struct arc_reply *reply = &exchange->reply;
    enum arc_task_news news =
        exchange->task ? arc_task_reply(exchange->task, reply) : ARC_TASK_DONE;
    if (news == ARC_TASK_SUSPENDED) {
        arc_watch_set(&client->watch, ARC_NEVER);
        return MHD_YES;
    }
    if (news == ARC_TASK_FAILED || (reply->output.text.failed && !mend(reply)))
        return MHD_NO;

    arc_watch_set(&client->watch, arc_service_timeout(service, arc_roughly_now()));
    struct MHD_Response *response =
        create(client, news == ARC_TASK_MORE                 ? read_task
                       : arc_output_is_whole(&reply->output) ? NULL
                                                             : read_output);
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

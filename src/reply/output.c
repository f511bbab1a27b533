/* Queues the deferred parts of a reply's body, and interleaves them with its text when it is
 * drained. */
#include "reply/output.h"

/* A producer that still has bytes to write, with a copy of its state. */
struct arc_deferred {
    struct arc_deferred *next;
    size_t offset; /* The position in the output's text at which its bytes belong. */
    arc_producer *produce;
    double state[];
};

void *arc_output_keep(struct arc_output *output, const void *value, size_t size) {
    void *copy = arc_pool_alloc(&output->pool, size);
    output->text.failed |= !copy;
    return copy ? memcpy(copy, value, size) : NULL;
}

void arc_output_produce(struct arc_output *output, arc_producer *produce, void *state,
                        size_t size) {
    if (!output->first && !produce(state, &output->text, ARC_OUTPUT_EAGER))
        return;

    struct arc_deferred *deferred =
        arc_pool_alloc_zeroed(&output->pool, sizeof *deferred + size, NULL);
    if (!deferred) {
        output->text.failed = true;
        return;
    }
    deferred->offset = output->text.length;
    deferred->produce = produce;
    memcpy(deferred->state, state, size);
    *(output->first ? &output->last->next : &output->first) = deferred;
    output->last = deferred;
}

struct list_producer {
    arc_item_writer *write;
    const void *context;
    size_t next, count;
};

static bool produce_list(void *state, struct arc_buffer *buffer, size_t until) {
    struct list_producer *list = state;
    while (list->next < list->count && buffer->length < until && !buffer->failed)
        list->write(buffer, list->context, list->next++);
    return list->next < list->count;
}

void arc_output_list(struct arc_output *output, size_t count, arc_item_writer *write,
                     const void *context) {
    struct list_producer list = {write, context, 0, count};
    arc_output_produce(output, produce_list, &list, sizeof list);
}

bool arc_output_drain(struct arc_output *output, struct arc_buffer *buffer, size_t until) {
    buffer->failed |= output->text.failed;
    while (buffer->length < until && !buffer->failed) {
        struct arc_deferred *deferred = output->first;
        size_t ready = (deferred ? deferred->offset : output->text.length) - output->drained;
        if (ready) {
            size_t length = ready < until - buffer->length ? ready : until - buffer->length;
            arc_buffer_append(buffer, output->text.data + output->drained, length);
            output->drained += length;
        } else if (!deferred) {
            break;
        } else if (!deferred->produce(deferred->state, buffer, until)) {
            output->first = deferred->next;
        }
    }
    return !buffer->failed && (output->first || output->drained < output->text.length);
}

void arc_output_reset(struct arc_output *output) {
    arc_pool_reset(&output->pool);
    output->text.length = output->drained = 0;
    output->text.failed = false;
    output->first = output->last = NULL;
}

void arc_output_free(struct arc_output *output) {
    arc_pool_free(&output->pool);
    arc_buffer_free(&output->text);
    *output = (struct arc_output){0};
}

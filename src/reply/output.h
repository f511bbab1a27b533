/* The output: a reply's body, which is written front to back but may defer its long lists.
 *
 *     arc_json_open(&output->text, "bounces", '[');
 *     arc_output_list(output, count, write_bounce, bounces);
 *     arc_json_close(&output->text, ']');
 *
 * While the body is small, a list is written at once, so most replies are one finished buffer. Past
 * ARC_OUTPUT_EAGER bytes the rest of a list is deferred, and is written piece by piece as the reply
 * is drained. Whatever a list reads must therefore live as long as the output, as its pool does.
 */
#ifndef ARC_REPLY_OUTPUT_H
#define ARC_REPLY_OUTPUT_H

#include "text/buffer.h"
#include "text/pool.h"

/* The size in bytes up to which lists are written at once. It holds 20 seconds of frames at 60 fps,
 * and keeps 500 replies to stalled clients under 100 MiB. */
enum { ARC_OUTPUT_EAGER = 144 << 10 };

/* Appends to `buffer` until it holds at least `until` bytes or there is nothing more to write.
 * Returns true if there is more. */
typedef bool arc_producer(void *state, struct arc_buffer *buffer, size_t until);

/* Appends item `index` of a list, with whatever separates it from the item before. */
typedef void arc_item_writer(struct arc_buffer *buffer, const void *context, size_t index);

/* Zero-initialise an output, and free it with arc_output_free. If memory runs out while it is being
 * written, `text.failed` is set. */
struct arc_output {
    struct arc_buffer text;            /* The body, apart from what is deferred. */
    struct arc_pool pool;              /* Memory that lives as long as the output. */
    struct arc_deferred *first, *last; /* The queue of deferred producers. */
    size_t drained;                    /* The bytes of `text` that have been drained. */
};

/* Returns a copy of `value` that lives as long as the output. If memory runs out, it marks the
 * output as failed and returns NULL. */
void *arc_output_keep(struct arc_output *output, const void *value, size_t size);

/* Appends all that `produce` writes. If some of that has to be deferred, the `size` bytes of
 * `state` are copied into the output's pool. */
void arc_output_produce(struct arc_output *output, arc_producer *produce, void *state, size_t size);

/* Appends `count` items by calling `write` for each. `context` must outlive the output. */
void arc_output_list(struct arc_output *output, size_t count, arc_item_writer *write,
                     const void *context);

/* Returns true if nothing is deferred, so that `text` is the whole body. */
static inline bool arc_output_is_whole(const struct arc_output *output) {
    return !output->first;
}

/* Appends the next part of the body to `buffer`, until that holds at least `until` bytes. Returns
 * true if there is more. If memory runs out, it sets `buffer->failed` and returns false. */
bool arc_output_drain(struct arc_output *output, struct arc_buffer *buffer, size_t until);

/* Empties the output for another body, keeping the memory of its text. */
void arc_output_reset(struct arc_output *output);

/* Frees the text and the pool, and leaves the output empty. */
void arc_output_free(struct arc_output *output);

#endif

/* Bytes, borrowed (`arc_text`) or owned and growing (`arc_buffer`). */
#ifndef ARC_TEXT_BUFFER_H
#define ARC_TEXT_BUFFER_H

#include "core/base/problem.h"

#include <string.h>

/* Not terminated; `data` may be NULL when `length` is 0. */
struct arc_text {
    const char *data;
    size_t length;
};

static inline struct arc_text arc_text_of(const char *string) {
    return (struct arc_text){string, strlen(string)};
}

/* Zero-initialise. A failed allocation sets `failed` for good, so a writer checks once, at the end.
 */
struct arc_buffer {
    char *data;
    size_t length, capacity;
    bool failed;
};

ARC_SELDOM char *arc_buffer_grow(struct arc_buffer *buffer, size_t room);

/* The end of the contents, with `room` writable bytes after it; NULL when memory is short. */
static inline char *arc_buffer_reserve(struct arc_buffer *buffer, size_t room) {
    return buffer->capacity - buffer->length > room ? buffer->data + buffer->length
                                                    : arc_buffer_grow(buffer, room);
}

/* Takes what was written into reserved room, up to `end`, into the contents. */
static inline void arc_buffer_commit(struct arc_buffer *buffer, const char *end) {
    buffer->length = (size_t)(end - buffer->data);
}

/* Writes into reserved room and returns the new end. */
static inline char *arc_put_bytes(char *at, const char *bytes, size_t length) {
    memcpy(at, bytes, length);
    return at + length;
}

static inline char *arc_put(char *at, const char *string) {
    return arc_put_bytes(at, string, strlen(string));
}

static inline void arc_buffer_append(struct arc_buffer *buffer, const char *bytes, size_t length) {
    char *at = length ? arc_buffer_reserve(buffer, length) : NULL;
    if (at)
        arc_buffer_commit(buffer, arc_put_bytes(at, bytes, length));
}

static inline void arc_buffer_put(struct arc_buffer *buffer, const char *string) {
    arc_buffer_append(buffer, string, strlen(string));
}

ARC_PRINTF(2) void arc_buffer_format(struct arc_buffer *buffer, const char *format, ...);

static inline struct arc_text arc_buffer_text(const struct arc_buffer *buffer) {
    return (struct arc_text){buffer->data, buffer->length};
}

/* The contents as a C string, valid until the next write; empty when memory is short. */
const char *arc_buffer_string(struct arc_buffer *buffer);

void arc_buffer_free(struct arc_buffer *buffer);

#endif

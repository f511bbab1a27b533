/* The two string types: `arc_text` is a borrowed range of bytes, and `arc_buffer` is a growable one
 * that owns its memory. */
#ifndef ARC_TEXT_BUFFER_H
#define ARC_TEXT_BUFFER_H

#include "core/base/problem.h"

#include <string.h>

/* A borrowed range of bytes. It need not end in a NUL, and `data` may be NULL when `length` is
 * 0. */
struct arc_text {
    const char *data;
    size_t length;
};

/* Returns a view of a C string, without its NUL. */
static inline struct arc_text arc_text_of(const char *string) {
    return (struct arc_text){string, strlen(string)};
}

/* A growable byte buffer. Zero-initialise it. If an allocation fails, the write is skipped and
 * `failed` stays set until the buffer is freed, so a writer only needs to check it once, at the
 * end. */
struct arc_buffer {
    char *data;
    size_t length, capacity;
    bool failed;
};

/* The slow path of arc_buffer_reserve, which reallocates the buffer. */
ARC_COLD char *arc_buffer_grow(struct arc_buffer *buffer, size_t size);

/* Makes sure that `size` more bytes fit, and returns where to write them. Call arc_buffer_commit
 * afterwards. Returns NULL, and sets `failed`, if memory runs out. */
static inline char *arc_buffer_reserve(struct arc_buffer *buffer, size_t size) {
    return buffer->capacity - buffer->length > size ? buffer->data + buffer->length
                                                    : arc_buffer_grow(buffer, size);
}

/* Extends the contents up to `end`, after writing into reserved space. */
static inline void arc_buffer_commit(struct arc_buffer *buffer, const char *end) {
    buffer->length = (size_t)(end - buffer->data);
}

/* Copies bytes to `at`, which must have space for them, and returns the end of the copy. */
static inline char *arc_put_bytes(char *at, const char *bytes, size_t length) {
    memcpy(at, bytes, length);
    return at + length;
}

/* Like arc_put_bytes, for a C string. The NUL is not copied. */
static inline char *arc_put(char *at, const char *string) {
    return arc_put_bytes(at, string, strlen(string));
}

/* Appends `length` bytes. */
static inline void arc_buffer_append(struct arc_buffer *buffer, const char *bytes, size_t length) {
    char *at = length ? arc_buffer_reserve(buffer, length) : NULL;
    if (at)
        arc_buffer_commit(buffer, arc_put_bytes(at, bytes, length));
}

/* Appends a C string, without its NUL. */
static inline void arc_buffer_put(struct arc_buffer *buffer, const char *string) {
    arc_buffer_append(buffer, string, strlen(string));
}

/* Appends text that is formatted as by printf. */
ARC_PRINTF(2) void arc_buffer_format(struct arc_buffer *buffer, const char *format, ...);

/* Returns a view of the contents, which is valid until the next write. */
static inline struct arc_text arc_buffer_text(const struct arc_buffer *buffer) {
    return (struct arc_text){buffer->data, buffer->length};
}

/* Returns the contents as a C string, which is valid until the next write. Returns "" if there is
 * no memory for the NUL. */
const char *arc_buffer_string(struct arc_buffer *buffer);

/* Frees the memory, and leaves the buffer empty and ready for reuse. */
void arc_buffer_free(struct arc_buffer *buffer);

#endif

/* The functions of the growable byte buffer that are not inline. */
#include "text/buffer.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

char *arc_buffer_grow(struct arc_buffer *buffer, size_t size) {
    enum { MIN_CAPACITY = 256 };
    char *data = NULL;
    size_t capacity = buffer->capacity ? 2 * buffer->capacity : MIN_CAPACITY;
    if (!buffer->failed && size < SIZE_MAX / 4 - buffer->length) {
        if (capacity <= buffer->length + size)
            capacity = buffer->length + size + 1;
        data = realloc(buffer->data, capacity);
    }
    if (!data) {
        buffer->failed = true;
        return NULL;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return data + buffer->length;
}

void arc_buffer_format(struct arc_buffer *buffer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, values);
    va_end(values);

    char *at = arc_buffer_reserve(buffer, length);
    if (!at)
        return;
    va_start(values, format);
    vsnprintf(at, length + 1, format, values);
    va_end(values);
    buffer->length += length;
}

const char *arc_buffer_string(struct arc_buffer *buffer) {
    char *end = arc_buffer_reserve(buffer, 1);
    if (!end)
        return "";
    *end = '\0';
    return buffer->data;
}

void arc_buffer_free(struct arc_buffer *buffer) {
    free(buffer->data);
    *buffer = (struct arc_buffer){0};
}

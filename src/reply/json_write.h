/* JSON, written straight into a buffer. Commas come by themselves.
 *
 *     arc_json_open(buffer, NULL, '{');
 *     arc_json_number(buffer, "height", 3);
 *     arc_json_close(buffer, '}');
 *
 * A `key` is one of the program's own names and is not escaped. It is NULL inside an array and for
 * the outermost value. The functions are inline so that a key's length is known when compiling. */
#ifndef ARC_REPLY_JSON_WRITE_H
#define ARC_REPLY_JSON_WRITE_H

#include "reply/output.h"
#include "text/number.h"

/* Writes the comma and the key, and reserves room for a number. NULL when memory is short. */
__attribute__((always_inline)) static inline char *arc_json_member(struct arc_buffer *buffer,
                                                                   const char *key) {
    char *at = arc_buffer_reserve(buffer, (key ? strlen(key) : 0) + 4 + ARC_NUMBER_SIZE);
    if (!at)
        return NULL;
    if (buffer->length && at[-1] != '{' && at[-1] != '[' && at[-1] != ',')
        *at++ = ',';
    return key ? arc_put(arc_put(arc_put(at, "\""), key), "\":") : at;
}

/* `text` is JSON already, and shorter than a number can be. */
__attribute__((always_inline)) static inline void
arc_json_literal(struct arc_buffer *buffer, const char *key, const char *text) {
    char *at = arc_json_member(buffer, key);
    if (at)
        arc_buffer_commit(buffer, arc_put(at, text));
}

__attribute__((always_inline)) static inline void arc_json_open(struct arc_buffer *buffer,
                                                                const char *key, char bracket) {
    arc_json_literal(buffer, key, bracket == '{' ? "{" : "[");
}

static inline void arc_json_close(struct arc_buffer *buffer, char bracket) {
    arc_buffer_append(buffer, &bracket, 1);
}

/* Opens the object that is item `index` of an arc_output_list, which may start an empty buffer. */
static inline void arc_json_open_item(struct arc_buffer *buffer, size_t index) {
    arc_buffer_put(buffer, index ? ",{" : "{");
}

static inline void arc_json_boolean(struct arc_buffer *buffer, const char *key, bool value) {
    arc_json_literal(buffer, key, value ? "true" : "false");
}

/* `value` is finite. */
__attribute__((always_inline)) static inline void arc_json_number(struct arc_buffer *buffer,
                                                                  const char *key, double value) {
    char *at = arc_json_member(buffer, key);
    if (at)
        arc_buffer_commit(buffer, arc_put_number(at, value));
}

struct arc_named {
    const char *key; /* of at most 20 bytes */
    double value;
};

/* With a `key`, they are an object of their own. */
__attribute__((always_inline)) static inline void arc_json_numbers(struct arc_buffer *buffer,
                                                                   const char *key,
                                                                   const struct arc_named *numbers,
                                                                   size_t count) {
    char *at = arc_buffer_reserve(buffer, (count + 1) * (24 + ARC_NUMBER_SIZE));
    if (!at)
        return;
    *at = ',';
    at += at[-1] != '{';
    if (key)
        at = arc_put(arc_put(arc_put(at, "\""), key), "\":{");
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++)
        at = arc_put_number(arc_put(arc_put(arc_put(at, i ? ",\"" : "\""), numbers[i].key), "\":"),
                            numbers[i].value);
    arc_buffer_commit(buffer, key ? arc_put(at, "}") : at);
}

/* Several members of an object that is open: ARC_JSON_NUMBERS(buffer, {"x", 1}, {"y", 2}). */
#define ARC_JSON_NUMBERS(buffer, ...) ARC_JSON_OBJECT(buffer, NULL, __VA_ARGS__)

/* One member of it, which is an object of numbers. */
#define ARC_JSON_OBJECT(buffer, key, ...)                                                          \
    arc_json_numbers(buffer, key, (const struct arc_named[]){__VA_ARGS__},                         \
                     sizeof((const struct arc_named[]){__VA_ARGS__}) / sizeof(struct arc_named))

/* For one of the program's own words, which needs no escape and is shorter than a number can be. */
__attribute__((always_inline)) static inline void arc_json_word(struct arc_buffer *buffer,
                                                                const char *key, const char *word) {
    char *at = arc_json_member(buffer, key);
    if (!at)
        return;
    for (*at++ = '"'; *word;)
        *at++ = *word++;
    arc_buffer_commit(buffer, arc_put(at, "\""));
}

/* An array that is written by arc_output_list. */
__attribute__((always_inline)) static inline void arc_json_list(struct arc_output *output,
                                                                const char *key, size_t count,
                                                                arc_item_writer *write,
                                                                const void *context) {
    arc_json_open(&output->text, key, '[');
    if (count)
        arc_output_list(output, count, write, context);
    arc_json_close(&output->text, ']');
}

/* Any bytes may be given: what is not UTF-8 becomes U+FFFD. */
void arc_json_string(struct arc_buffer *buffer, const char *key, const char *value);

/* The same with no comma before it, for a value whose key is a user's text. */
void arc_json_quote(struct arc_buffer *buffer, const char *value);

#endif

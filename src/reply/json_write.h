/* Writes JSON straight into a buffer, and inserts the commas automatically.
 *
 *     arc_json_open(buffer, NULL, '{');
 *     arc_json_number(buffer, "height", 3);
 *     arc_json_close(buffer, '}');
 *
 * A `key` is one of the program's own names and is not escaped. It is NULL inside an array and for
 * the outermost value. The functions are inline so that a key's length is known when compiling.
 * If memory runs out, they set the buffer's `failed` flag. */
#ifndef ARC_REPLY_JSON_WRITE_H
#define ARC_REPLY_JSON_WRITE_H

#include "reply/output.h"
#include "text/number.h"

/* Writes the comma and the key, and reserves space for a number. Returns where the value goes, or
 * NULL if memory runs out. The caller writes the value and then calls arc_buffer_commit. */
__attribute__((always_inline)) static inline char *arc_json_member(struct arc_buffer *buffer,
                                                                   const char *key) {
    char *at = arc_buffer_reserve(buffer, (key ? strlen(key) : 0) + 4 + ARC_NUMBER_SIZE);
    if (!at)
        return NULL;
    if (buffer->length && at[-1] != '{' && at[-1] != '[' && at[-1] != ',')
        *at++ = ',';
    return key ? arc_put(arc_put(arc_put(at, "\""), key), "\":") : at;
}

/* Writes `text` unchanged as a value. It must be shorter than ARC_NUMBER_SIZE. */
__attribute__((always_inline)) static inline void
arc_json_literal(struct arc_buffer *buffer, const char *key, const char *text) {
    char *at = arc_json_member(buffer, key);
    if (at)
        arc_buffer_commit(buffer, arc_put(at, text));
}

/* Opens an object or an array. `bracket` is '{' or '['. */
__attribute__((always_inline)) static inline void arc_json_open(struct arc_buffer *buffer,
                                                                const char *key, char bracket) {
    arc_json_literal(buffer, key, bracket == '{' ? "{" : "[");
}

/* Closes an object or an array. `bracket` is '}' or ']'. */
static inline void arc_json_close(struct arc_buffer *buffer, char bracket) {
    arc_buffer_append(buffer, &bracket, 1);
}

/* Opens the object that is item `index` of an arc_output_list. The index decides on the comma,
 * because a deferred item may be written at the start of an empty buffer. */
static inline void arc_json_open_item(struct arc_buffer *buffer, size_t index) {
    arc_buffer_put(buffer, index ? ",{" : "{");
}

/* Writes true or false. */
static inline void arc_json_boolean(struct arc_buffer *buffer, const char *key, bool value) {
    arc_json_literal(buffer, key, value ? "true" : "false");
}

/* Writes a number, which must be finite. */
__attribute__((always_inline)) static inline void arc_json_number(struct arc_buffer *buffer,
                                                                  const char *key, double value) {
    char *at = arc_json_member(buffer, key);
    if (at)
        arc_buffer_commit(buffer, arc_put_number(at, value));
}

struct arc_named_number {
    const char *key; /* At most 20 bytes long. */
    double value;
};

/* Writes `count` numbers as members of the open object or, if `key` is not NULL, of a new object
 * under that key. Use it through the two macros below. */
__attribute__((always_inline)) static inline void
arc_json_numbers(struct arc_buffer *buffer, const char *key, const struct arc_named_number *numbers,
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

/* Writes several numbers into the open object: ARC_JSON_NUMBERS(buffer, {"x", 1}, {"y", 2}). */
#define ARC_JSON_NUMBERS(buffer, ...) ARC_JSON_OBJECT(buffer, NULL, __VA_ARGS__)

/* Writes the member `key` of the open object, whose value is an object of numbers. */
#define ARC_JSON_OBJECT(buffer, key, ...)                                                          \
    arc_json_numbers(buffer, key, (const struct arc_named_number[]){__VA_ARGS__},                  \
                     sizeof((const struct arc_named_number[]){__VA_ARGS__}) /                      \
                         sizeof(struct arc_named_number))

/* Writes a string without escaping it. `word` must be one of the program's own, and shorter than
 * ARC_NUMBER_SIZE. */
__attribute__((always_inline)) static inline void arc_json_word(struct arc_buffer *buffer,
                                                                const char *key, const char *word) {
    char *at = arc_json_member(buffer, key);
    if (!at)
        return;
    for (*at++ = '"'; *word;)
        *at++ = *word++;
    arc_buffer_commit(buffer, arc_put(at, "\""));
}

/* Writes an array of `count` items through arc_output_list, so `context` must outlive the
 * output. */
__attribute__((always_inline)) static inline void arc_json_list(struct arc_output *output,
                                                                const char *key, size_t count,
                                                                arc_item_writer *write,
                                                                const void *context) {
    arc_json_open(&output->text, key, '[');
    if (count)
        arc_output_list(output, count, write, context);
    arc_json_close(&output->text, ']');
}

/* Writes a string with escapes. Bytes that are not valid UTF-8 become U+FFFD. */
void arc_json_string(struct arc_buffer *buffer, const char *key, const char *value);

/* Writes only the quoted and escaped string, with no comma or key before it. Use it for a member
 * whose key is a user's text. */
void arc_json_quote(struct arc_buffer *buffer, const char *value);

#endif

/* Reads the frames that reply/frames.c wrote back into numbers. */
#include "wasm/frame_table.h"

#include "text/number.h"

#include <stdlib.h>

#define LIST_START ",\"frames\":["
#define REPLY_END "}]}\n"
#define SHORTEST_ROW "{\"t\":0,\"x\":0,\"y\":0,\"vx\":0,\"vy\":0,\"step_vy\":0}"

/* With at most this many digits, a number is the quotient of two exact doubles, so it is rounded
 * only once. */
enum { MAX_DIGITS = 15 };

static inline const char *read_digits(const char *at, uint64_t *digits) {
    for (unsigned digit; (digit = (unsigned)(*at - '0')) < 10; at++)
        *digits = 10 * *digits + digit;
    return at;
}

/* Reads `key` and the number after it. Returns their end, or NULL if the text has something else
 * there. `at` may be NULL already. */
__attribute__((always_inline)) static inline const char *
read_member(const char *at, const char *end, const char *key, double *value) {
    if (!at || (size_t)(end - at) <= strlen(key) || memcmp(at, key, strlen(key)) != 0)
        return NULL;
    at += strlen(key);
    bool is_negative = *at == '-';
    const char *first = at + is_negative;
    uint64_t digits = 0;
    const char *point = read_digits(first, &digits);
    at = *point == '.' ? read_digits(point + 1, &digits) : point;
    if (at == first || at - first > MAX_DIGITS)
        return NULL;
    double magnitude = (double)(int64_t)digits;
    if (at > point)
        magnitude /= arc_powers_of_ten[at - point - 1];
    *value = is_negative ? -magnitude : magnitude;
    return at;
}

/* Reads one frame. Returns its end, or NULL if it has other members. */
static const char *read_row(const char *at, const char *end, double *row) {
    at = read_member(at, end, "{\"t\":", &row[0]);
    at = read_member(at, end, ",\"x\":", &row[1]);
    at = read_member(at, end, ",\"y\":", &row[2]);
    at = read_member(at, end, ",\"vx\":", &row[3]);
    at = read_member(at, end, ",\"vy\":", &row[4]);
    at = read_member(at, end, ",\"step_vy\":", &row[5]);
    return at && *at == '}' ? at + 1 : NULL;
}

size_t arc_frame_table_read(struct arc_frame_table *table, struct arc_text text) {
    const char *end = text.data + text.length;
    if (text.length < strlen(REPLY_END) ||
        memcmp(end - strlen(REPLY_END), REPLY_END, strlen(REPLY_END)) != 0)
        return 0;
    /* Frames have no lists in them, so theirs starts at the last opening bracket. */
    const char *at = text.data;
    for (const char *bracket; (bracket = memchr(at, '[', (size_t)(end - at)));)
        at = bracket + 1;
    size_t length = (size_t)(at - text.data);
    if (length <= strlen(LIST_START) ||
        memcmp(at - strlen(LIST_START), LIST_START, strlen(LIST_START)) != 0)
        return 0;

    size_t max_rows = (size_t)(end - at) / strlen(SHORTEST_ROW) + 1;
    table->values = malloc(max_rows * ARC_FRAME_TABLE_COLUMNS * sizeof *table->values);
    if (!table->values)
        return 0;
    size_t count = 0;
    do
        at = read_row(at, end, &table->values[ARC_FRAME_TABLE_COLUMNS * count++]);
    while (at && *at++ == ',');
    if (at != end - strlen("}\n"))
        return 0;
    table->row_count = count;
    return length - strlen(LIST_START);
}

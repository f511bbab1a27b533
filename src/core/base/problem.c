/* Formats the texts of errors and warnings into their fixed buffers. */
#include "core/base/problem.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Removes incomplete UTF-8 sequences from a string. They arise because a precision such as %.48s
 * counts bytes, as does the size of a buffer, so either can truncate a name inside a character. */
static void remove_incomplete_utf8(char *text) {
    char *to = text;
    while (*text) {
        unsigned char lead = (unsigned char)*text;
        size_t full_length = lead < 0xC2 || lead > 0xF4 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        size_t length = 1;
        while (length < full_length && (text[length] & 0xC0) == 0x80)
            length++;
        for (size_t i = 0; length == full_length && i < length; i++)
            *to++ = text[i];
        text += length;
    }
    *to = '\0';
}

/* Formats a message into `detail`. A message that is too long is truncated and ends in "...". */
__attribute__((format(printf, 3, 0))) static void write_detail(char *detail, size_t size,
                                                               const char *format, va_list values) {
    if (vsnprintf(detail, size, format, values) >= (int)size)
        memcpy(detail + size - sizeof "...", "...", sizeof "...");
    remove_incomplete_utf8(detail);
}

void arc_problem_set(struct arc_problem *problem, enum arc_problem_code code, const char *field,
                     const char *format, ...) {
    problem->code = code;
    problem->nearest = problem->nearest_x = problem->nearest_y = problem->nearest_z = NAN;
    problem->line = problem->row = problem->column = 0;
    snprintf(problem->field, sizeof problem->field, "%s", field ? field : "");
    remove_incomplete_utf8(problem->field);

    va_list values;
    va_start(values, format);
    write_detail(problem->detail, sizeof problem->detail, format, values);
    va_end(values);
}

void arc_warning_add(struct arc_warning *items, size_t *count, size_t capacity, const char *code,
                     const char *format, ...) {
    assert(*count < capacity);
    struct arc_warning *warning = &items[(*count)++];
    warning->code = code;

    va_list values;
    va_start(values, format);
    write_detail(warning->detail, sizeof warning->detail, format, values);
    va_end(values);
}

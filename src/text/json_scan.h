/* The JSON tokenizer, and the messages for syntax errors. Only json_read.c uses it. */
#ifndef ARC_TEXT_JSON_SCAN_H
#define ARC_TEXT_JSON_SCAN_H

#include "text/unicode.h"

/* A text that is being scanned. `at` is the current position, and errors are stored in
 * `problem`. */
struct arc_scan {
    const char *start, *at, *end;
    struct arc_problem *problem;
};

/* Returns the next byte without consuming it, or 0 at the end of the text. */
static inline unsigned char arc_scan_peek(const struct arc_scan *scan) {
    return scan->at < scan->end ? (unsigned char)*scan->at : 0;
}

/* Consumes the next byte and returns true if it equals `byte`. */
static inline bool arc_scan_accept(struct arc_scan *scan, char byte) {
    if (scan->at == scan->end || *scan->at != byte)
        return false;
    scan->at++;
    return true;
}

/* Sets the problem to a syntax error at the current line and column. Always returns false. */
bool arc_scan_error(const struct arc_scan *scan, const char *cause);

/* Like arc_scan_error, but if the text at the current position is a common mistake, such as a
 * comment or single quotes, the message names that instead of `default_cause`. */
bool arc_scan_unexpected_token(const struct arc_scan *scan, const char *default_cause);

/* Each of these validates and consumes one token, or sets the problem and returns false. A literal
 * is true, false, null or a number. */
bool arc_scan_string(struct arc_scan *scan);
bool arc_scan_number(struct arc_scan *scan);
bool arc_scan_literal(struct arc_scan *scan);

/* Writes the value of a string that arc_scan_string has accepted, with its escapes decoded and
 * without its quotes. The value is never longer than the text between the quotes. Returns its
 * end. */
char *arc_scan_unescape(char *at, struct arc_text quoted);

#endif

/* JSON's tokens, and what is wrong when one is not there. For json_read.c. */
#ifndef ARC_TEXT_JSON_SCAN_H
#define ARC_TEXT_JSON_SCAN_H

#include "text/unicode.h"

struct arc_scan {
    const char *start, *at, *end;
    struct arc_problem *problem;
};

/* The next byte, or 0 at the end. */
static inline unsigned char arc_scan_peek(const struct arc_scan *scan) {
    return scan->at < scan->end ? (unsigned char)*scan->at : 0;
}

static inline bool arc_scan_take(struct arc_scan *scan, char byte) {
    if (scan->at == scan->end || *scan->at != byte)
        return false;
    scan->at++;
    return true;
}

/* Both set the problem, with its line and column, and are false. The second names what stands
 * there instead, if that is a common slip. */
bool arc_scan_refuse(const struct arc_scan *scan, const char *cause);
bool arc_scan_refuse_token(const struct arc_scan *scan, const char *otherwise);

/* Each steps past one token. A word is true, false or null, or else must be a number. */
bool arc_scan_string(struct arc_scan *scan);
bool arc_scan_number(struct arc_scan *scan);
bool arc_scan_word(struct arc_scan *scan);

/* Writes what a string that was scanned stands for, without its quotes. Returns the end. */
char *arc_scan_unescape(char *at, struct arc_text quoted);

#endif

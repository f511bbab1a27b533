/* Scans JSON tokens strictly, and explains syntax errors. */
#include "text/json_scan.h"

#include <ctype.h>
#include <strings.h>

/* Returns true if the text at the current position starts with `word`, ignoring letter case. */
static bool next_text_is(const struct arc_scan *scan, const char *word) {
    size_t length = strlen(word);
    return (size_t)(scan->end - scan->at) >= length && strncasecmp(scan->at, word, length) == 0;
}

bool arc_scan_error(const struct arc_scan *scan, const char *cause) {
    size_t line = 1;
    size_t column = 1;
    for (const char *at = scan->start; at < scan->at; at++) {
        if (*at == '\n' || (*at == '\r' && (at + 1 == scan->end || at[1] != '\n'))) {
            line++;
            column = 1;
        } else if ((*at & 0xC0) != 0x80) {
            column++;
        }
    }
    if (scan->at == scan->end)
        cause = "the text ends before the value is complete; it may be truncated";
    arc_problem_set(scan->problem, ARC_MALFORMED, NULL, "not JSON at line %zu, column %zu: %s",
                    line, column, cause);
    scan->problem->line = line;
    scan->problem->column = column;
    return false;
}

bool arc_scan_unexpected_token(const struct arc_scan *scan, const char *default_cause) {
    static const struct {
        const char *start, *cause;
    } mistakes[] = {
        {"//", "a comment, which JSON does not have"},
        {"/*", "a comment, which JSON does not have"},
        {"#", "a comment, which JSON does not have"},
        {"```", "a Markdown code fence; send only what is inside it"},
        {"'", "single quotes; JSON takes double quotes"},
        {"\xE2\x80\x9C", "curly quotes; JSON takes straight double quotes"},
        {"\xE2\x80\x9D", "curly quotes; JSON takes straight double quotes"},
        {"\xC2\xA0", "a no-break space; use a plain one"},
        {"\xE2\x88\x92", "a typographic minus sign; use a hyphen"},
        {"\xEF\xBB\xBF", "a byte-order mark that is not at the start"},
        {"\x1F\x8B", "gzip data; send it uncompressed"},
    };
    for (size_t i = 0; i < ARC_COUNT(mistakes); i++)
        if (next_text_is(scan, mistakes[i].start))
            return arc_scan_error(scan, mistakes[i].cause);
    return arc_scan_error(scan, arc_scan_peek(scan) < ' ' ? "a control character" : default_cause);
}

/* Consumes an escape "\uXXXX" and returns its value. Returns -1, and consumes nothing, if there is
 * none. */
static long scan_code_unit(struct arc_scan *scan) {
    if (scan->end - scan->at < 6 || scan->at[0] != '\\' || scan->at[1] != 'u')
        return -1;
    long unit = 0;
    for (int i = 2; i < 6; i++) {
        int digit = tolower((unsigned char)scan->at[i]);
        if (!isxdigit(digit))
            return -1;
        unit = 16 * unit + (isdigit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    scan->at += 6;
    return unit;
}

static bool scan_escape(struct arc_scan *scan) {
    const char *start = scan->at;
    if (scan->end - start >= 2 && start[1] && strchr("\"\\/bfnrt", start[1])) {
        scan->at += 2;
        return true;
    }
    long unit = scan_code_unit(scan);
    const char *cause = NULL;
    if (unit < 0)
        cause = "a backslash that starts no escape; write \\\\ for a backslash";
    else if (unit == 0)
        cause = "\\u0000 in a string";
    else if (unit >= 0xD800 && unit <= 0xDFFF &&
             (unit >= 0xDC00 || scan_code_unit(scan) / 0x400 != 0xDC00 / 0x400))
        cause = "half of a surrogate pair";
    if (cause)
        scan->at = start;
    return !cause || arc_scan_error(scan, cause);
}

bool arc_scan_string(struct arc_scan *scan) {
    scan->at++;
    for (unsigned char byte; (byte = arc_scan_peek(scan)) != '"';) {
        if (byte < ' ')
            return arc_scan_error(scan, "a line break or control character in a string");
        if (byte == '\\') {
            if (!scan_escape(scan))
                return false;
            continue;
        }
        size_t length = byte < 0x80 ? 1 : arc_utf8_length(scan->at, scan->end);
        if (!length)
            return arc_scan_error(scan, "bytes that are not UTF-8; save the text as UTF-8");
        scan->at += length;
    }
    scan->at++;
    return true;
}

static bool is_digit(unsigned char byte) {
    return byte >= '0' && byte <= '9';
}

static bool scan_digits(struct arc_scan *scan) {
    const char *start = scan->at;
    while (is_digit(arc_scan_peek(scan)))
        scan->at++;
    return scan->at > start;
}

bool arc_scan_number(struct arc_scan *scan) {
    arc_scan_accept(scan, '-');
    if (arc_scan_accept(scan, '0')) {
        if (is_digit(arc_scan_peek(scan)))
            return arc_scan_error(scan, "a number with a leading zero");
    } else if (!scan_digits(scan)) {
        if (next_text_is(scan, "nan") || next_text_is(scan, "inf"))
            return arc_scan_error(scan, "NaN and Infinity are not JSON numbers");
        if (arc_scan_peek(scan) == '.' || arc_scan_peek(scan) == '+')
            return arc_scan_error(scan,
                                  "a number must start with a digit or a minus sign, as in 0.5");
        return arc_scan_unexpected_token(scan, "expected a value; text needs double quotes");
    }
    if (arc_scan_accept(scan, '.') && !scan_digits(scan))
        return arc_scan_error(scan, "a number needs a digit after its point");
    if (arc_scan_accept(scan, 'e') || arc_scan_accept(scan, 'E')) {
        if (!arc_scan_accept(scan, '+'))
            arc_scan_accept(scan, '-');
        if (!scan_digits(scan))
            return arc_scan_error(scan, "a number needs a digit in its exponent");
    }
    return true;
}

bool arc_scan_literal(struct arc_scan *scan) {
    static const char *const keywords[] = {"true", "false", "null"};
#pragma GCC unroll 3
    for (size_t i = 0; i < ARC_COUNT(keywords); i++) {
        size_t left = (size_t)(scan->end - scan->at);
        if (left >= strlen(keywords[i]) &&
            memcmp(scan->at, keywords[i], strlen(keywords[i])) == 0) {
            scan->at += strlen(keywords[i]);
            return true;
        }
        if (left && (*scan->at | 0x20) != keywords[i][0])
            continue;
        if (left < strlen(keywords[i]) && memcmp(scan->at, keywords[i], left) == 0)
            scan->at = scan->end;
        if (next_text_is(scan, keywords[i]))
            return arc_scan_error(scan, "true, false and null are written in lower case");
    }
    return arc_scan_number(scan);
}

/* Writes a code point as UTF-8, and returns the end. */
static char *put_code_point(char *at, unsigned long code) {
    static const unsigned char lead_bits[] = {0, 0xC0, 0xE0, 0xF0};
    int continuation_bytes = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *at++ = (char)(lead_bits[continuation_bytes] | code >> 6 * continuation_bytes);
    while (continuation_bytes--)
        *at++ = (char)(0x80 | (code >> 6 * continuation_bytes & 0x3F));
    return at;
}

char *arc_scan_unescape(char *at, struct arc_text quoted) {
    struct arc_scan scan = {.at = quoted.data + 1, .end = quoted.data + quoted.length - 1};
    for (const char *backslash;
         (backslash = memchr(scan.at, '\\', (size_t)(scan.end - scan.at)));) {
        at = arc_put_bytes(at, scan.at, (size_t)(backslash - scan.at));
        scan.at = backslash;
        long code = scan_code_unit(&scan);
        if (code >= 0xD800 && code < 0xDC00)
            code = 0x10000 + (code - 0xD800) * 0x400 + scan_code_unit(&scan) - 0xDC00;
        if (code < 0) {
            const char *pair = strchr("b\bf\fn\nr\rt\t", backslash[1]);
            code = pair ? pair[1] : backslash[1];
            scan.at += 2;
        }
        at = put_code_point(at, (unsigned long)code);
    }
    return arc_put_bytes(at, scan.at, (size_t)(scan.end - scan.at));
}

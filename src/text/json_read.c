/* The recursive-descent JSON parser. It has inline fast paths for plain strings and short numbers,
 * and leaves other tokens and the error messages to json_scan.c.
 *
 * Each read_* function starts at `at` and returns the position after what it has read, or NULL with
 * the problem set. `node` receives the value, and is NULL if the text is only being validated. The
 * position is passed as an argument so that it stays in a register, and is stored in the scanner
 * only on the slow paths. */
#include "text/json_read.h"

#include "text/json_scan.h"
#include "text/number.h"

#include <stdlib.h>

struct json_parser {
    struct arc_scan scan;
    struct arc_json_reader *reader;
};

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

/* Returns the scanner, positioned at `at`. */
static struct arc_scan *scan_at(struct json_parser *parser, const char *at) {
    parser->scan.at = at;
    return &parser->scan;
}

static const char *fail_unexpected_token(struct json_parser *parser, const char *at,
                                         const char *default_cause) {
    arc_scan_unexpected_token(scan_at(parser, at), default_cause);
    return NULL;
}

static const char *fail_out_of_memory(struct json_parser *parser) {
    (void)arc_fail_memory(parser->scan.problem);
    return NULL;
}

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* Advances `*at` past white space. Returns the byte there, or 0 at the end of the text. */
ALWAYS_INLINE char peek_token(const char **at, const char *end) {
    for (; *at < end; ++*at)
        if (ARC_LIKELY(**at > ' ') || !arc_is_space(**at))
            return **at;
    return 0;
}

/* Skips the characters of a string that need no special handling: ASCII from the space upward,
 * except the quote and the backslash. It tests eight bytes at a time. */
ALWAYS_INLINE const char *skip_plain_characters(const char *at, const char *end) {
    const uint64_t ones = UINT64_MAX / 255;
    for (uint64_t bytes = 0; end - at >= 8; at += 8) {
        memcpy(&bytes, at, sizeof bytes);
        /* The four terms set the top bit of the first byte that is non-ASCII, a control character,
         * a quote or a backslash. The bits of later bytes may be wrong. */
        uint64_t stops = (bytes | (bytes - ' ' * ones) | ((bytes ^ '"' * ones) - ones) |
                          ((bytes ^ '\\' * ones) - ones)) &
                         128 * ones;
        if (stops && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
            return at + __builtin_ctzll(stops) / 8;
        if (stops)
            break;
    }
    while (at < end && (signed char)*at >= ' ' && *at != '"' && *at != '\\')
        at++;
    return at;
}

/* Reads any string, including one with escapes or non-ASCII characters. */
static const char *read_string_slow(struct json_parser *parser, const char *at, char **string) {
    if (!arc_scan_string(scan_at(parser, at)))
        return NULL;
    struct arc_text quoted = {at, (size_t)(parser->scan.at - at)};
    if (string && !(*string = arc_pool_alloc(parser->reader->strings, quoted.length - 1)))
        return fail_out_of_memory(parser);
    if (string)
        *arc_scan_unescape(*string, quoted) = '\0';
    return parser->scan.at;
}

ALWAYS_INLINE const char *read_string(struct json_parser *parser, const char *at, const char *end,
                                      char **string) {
    const char *last =
        skip_plain_characters(at + 1, end); /* Nearly every string is plain to its end. */
    if (!ARC_LIKELY(end - last >= 8 && *last == '"'))
        return read_string_slow(parser, at, string);
    if (!string)
        return last + 1;

    /* The copy is made eight bytes at a time, because most strings are too short to be worth a call
     * to memcpy. */
    size_t length = (size_t)(last - at - 1);
    char *copy = *string = arc_pool_alloc(parser->reader->strings, (length | 7) + 1);
    if (!copy)
        return fail_out_of_memory(parser);
    for (size_t i = 0; i < length; i += 8)
        memcpy(copy + i, at + 1 + i, 8);
    copy[length] = '\0';
    return last + 1;
}

/* The fast path for a number of at most 15 digits with no exponent. For any other it returns NULL
 * without setting the problem. The digits and the power of ten are both exact as doubles, so their
 * quotient is correctly rounded, as the result of strtod is. */
ALWAYS_INLINE const char *read_short_number(const char *start, const char *end, double *value) {
    /* The loops below do not check `end`, so the text's last byte must be one that stops them. */
    if (end[-1] >= '-' && end[-1] <= '9')
        return NULL;
    const char *first = start + (*start == '-');
    const char *at = first;
    uint64_t digits = 0;
    for (; is_digit(*at); at++)
        digits = 10 * digits + (uint64_t)(*at - '0');
    const char *point = at;
    if (point == first || (*first == '0' && point > first + 1))
        return NULL;
    if (*at == '.')
        for (at++; is_digit(*at); at++)
            digits = 10 * digits + (uint64_t)(*at - '0');
    if (at - first > 15 || at == point + 1 || (*at | 0x20) == 'e')
        return NULL;
    *value = (double)(int64_t)digits;
    *value = at > point ? *value / arc_powers_of_ten[at - point - 1] : *value;
    *value = first > start ? -*value : *value;
    return at;
}

static const char *read_literal(struct json_parser *parser, const char *at, cJSON *node) {
    if (!arc_scan_literal(scan_at(parser, at)))
        return NULL;
    if (!node)
        return parser->scan.at;
    node->type = *at == 't'   ? cJSON_True
                 : *at == 'f' ? cJSON_False
                 : *at == 'n' ? cJSON_NULL
                              : cJSON_Number;
    if (node->type != cJSON_Number)
        return parser->scan.at;
    const char *copy =
        arc_pool_copy(parser->reader->nodes, (struct arc_text){at, (size_t)(parser->scan.at - at)});
    if (!copy)
        return fail_out_of_memory(parser);
    node->valuedouble = strtod(copy, NULL);
    return parser->scan.at;
}

static const char *fail_expected_name(struct json_parser *parser, const char *at) {
    if (at != parser->scan.end && *at == ',')
        return fail_unexpected_token(parser, at, "a stray comma");
    if (at == parser->scan.end || !is_digit(*at) || at[-1] != ',' || !is_digit(at[-2]))
        return fail_unexpected_token(parser, at,
                                     "a name without double quotes; a shell may have removed them");
    arc_scan_error(scan_at(parser, at), "a decimal comma; write a point, as in 3.5");
    return NULL;
}

ALWAYS_INLINE const char *read_name(struct json_parser *parser, const char *at, const char *end,
                                    cJSON *node) {
    if (at == end || *at != '"')
        return fail_expected_name(parser, at);
    if (!(at = read_string(parser, at, end, node ? &node->string : NULL)))
        return NULL;
    return peek_token(&at, end) == ':'
               ? at + 1
               : fail_unexpected_token(parser, at, "expected a colon after the name");
}

static const char *read_container(struct json_parser *parser, const char *start, cJSON *node,
                                  int depth);

ALWAYS_INLINE const char *read_value(struct json_parser *parser, const char *at, const char *end,
                                     cJSON *node, int depth) {
    if (++parser->reader->values > ARC_MAX_JSON_VALUES) {
        arc_problem_set(parser->scan.problem, ARC_LIMIT, NULL,
                        "the text has more than the limit of %d JSON values", ARC_MAX_JSON_VALUES);
        return NULL;
    }
    char first = peek_token(&at, end);
    double number = 0;
    const char *after =
        is_digit(first) || first == '-' ? read_short_number(at, end, &number) : NULL;
    if (after && node) {
        node->type = cJSON_Number;
        node->valuedouble = number;
    }
    if (after)
        return after;
    if (first == '{' || first == '[')
        return read_container(parser, at, node, depth);
    if (first != '"')
        return read_literal(parser, at, node);
    if (node)
        node->type = cJSON_String;
    return read_string(parser, at, end, node ? &node->valuestring : NULL);
}

ALWAYS_INLINE const char *read_items(struct json_parser *parser, const char *at, cJSON *node,
                                     int depth, char closing_bracket, size_t *count) {
    const char *end = parser->scan.end;
    if (peek_token(&at, end) == closing_bracket)
        return at + 1;
    for (;;) {
        cJSON *item = node ? arc_json_add(parser->reader->nodes, node, NULL, cJSON_NULL) : NULL;
        if (node && !item)
            return fail_out_of_memory(parser);
        if ((closing_bracket == '}' && !(at = read_name(parser, at, end, item))) ||
            !(at = read_value(parser, at, end, item, depth)))
            return NULL;
        ++*count;

        char next = peek_token(&at, end);
        if (next == closing_bracket)
            return at + 1;
        if (next != ',')
            return fail_unexpected_token(parser, at,
                                         closing_bracket == '}' ? "expected a comma or }"
                                                                : "expected a comma or ]");
        const char *comma = at++;
        if (peek_token(&at, end) == closing_bracket) {
            arc_scan_error(scan_at(parser, comma), "a trailing comma");
            return NULL;
        }
    }
}

static const char *read_container(struct json_parser *parser, const char *start, cJSON *node,
                                  int depth) {
    if (depth == ARC_MAX_NESTING) {
        arc_problem_set(parser->scan.problem, ARC_LIMIT, NULL,
                        "the JSON is nested too deep; the nesting limit is %d", ARC_MAX_NESTING);
        return NULL;
    }
    bool is_deferred = node && parser->reader->defers && (node->string || !depth) &&
                       parser->reader->defers(depth ? node->string : "", depth, *start);
    size_t count = 0;
    cJSON *parent = is_deferred ? NULL : node;
    const char *at = *start == '{' ? read_items(parser, start + 1, parent, depth + 1, '}', &count)
                                   : read_items(parser, start + 1, parent, depth + 1, ']', &count);
    if (at && node)
        node->type = is_deferred ? cJSON_Raw : *start == '{' ? cJSON_Object : cJSON_Array;
    if (at && is_deferred) {
        /* A deferred node stores its text, the length of that, and its number of items. */
        node->valuestring = (char *)start;
        node->valueint = (int)(at - start);
        node->valuedouble = (double)count;
    }
    return at;
}

/* Reads a value and the white space after it. */
static const char *read_value_and_space(struct json_parser *parser, const char *at, cJSON *node,
                                        int depth) {
    at = read_value(parser, at, parser->scan.end, node, depth);
    if (at)
        peek_token(&at, parser->scan.end);
    return at;
}

static struct json_parser start_parser(struct arc_json_reader *reader, struct arc_text text,
                                       struct arc_problem *problem) {
    const char *start = text.length ? text.data : "";
    return (struct json_parser){{start, start, start + text.length, problem}, reader};
}

static bool read_document(struct json_parser *parser, cJSON *root) {
    const char *at = read_value_and_space(parser, parser->scan.start, root, 0);
    return at && (at == parser->scan.end ||
                  fail_unexpected_token(
                      parser, at, "text after the value; to send several, put them in an array"));
}

static cJSON *make_root(struct arc_json_reader *reader, struct arc_problem *problem) {
    cJSON *root = arc_json_add(reader->nodes, NULL, NULL, cJSON_NULL);
    if (!root)
        (void)arc_fail_memory(problem);
    return root;
}

cJSON *arc_json_read(struct arc_json_reader *reader, struct arc_text text,
                     struct arc_problem *problem) {
    struct json_parser parser = start_parser(reader, text, problem);
    cJSON *root = make_root(reader, problem);
    return root && read_document(&parser, root) ? root : NULL;
}

bool arc_json_is_valid(struct arc_text text) {
    struct arc_problem problem;
    struct arc_json_reader reader = {0};
    struct json_parser parser = start_parser(&reader, text, &problem);
    return read_document(&parser, NULL);
}

struct arc_json_items arc_json_items_of(const cJSON *list) {
    if (cJSON_IsRaw(list) && list->valuestring[0] == '[')
        return (struct arc_json_items){(size_t)list->valuedouble, NULL, arc_json_text(list)};
    if (!cJSON_IsArray(list))
        return (struct arc_json_items){0};
    return (struct arc_json_items){(size_t)cJSON_GetArraySize(list), list->child, {0}};
}

const cJSON *arc_json_next_item(struct arc_json_items *items, struct arc_json_reader *reader,
                                struct arc_problem *problem) {
    const cJSON *built = items->next;
    items->left--;
    if (built) {
        items->next = built->next;
        return built;
    }

    /* The remaining text starts with the bracket or the comma before the item. */
    struct json_parser parser = start_parser(reader, items->rest, problem);
    const char *start = parser.scan.start + 1;
    reader->values = 0;
    cJSON *item = make_root(reader, problem);
    const char *at = item ? read_value_and_space(&parser, start, item, 1) : NULL;
    if (!at) {
        item = NULL;
        reader->values = 0;
        at = read_value_and_space(&parser, start, NULL, 1);
    }
    at = at ? at : parser.scan.end;
    items->rest = (struct arc_text){at, (size_t)(parser.scan.end - at)};
    return item;
}

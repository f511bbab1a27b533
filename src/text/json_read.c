#include "text/json_read.h"

#include "text/json_scan.h"
#include "text/number.h"

#include <stdlib.h>

/* Throughout, `node` is where a value goes, and NULL while a text is only checked. A reader starts
 * at `at`, and returns where it has got to, or NULL. The scan is told the place only for what is
 * rare, so that the place stays in a register. */
struct parser {
    struct arc_scan scan;
    struct arc_json_reader *reader;
};

#define INLINE __attribute__((always_inline)) static inline

static struct arc_scan *scan_at(struct parser *parser, const char *at) {
    parser->scan.at = at;
    return &parser->scan;
}

static const char *refuse_token(struct parser *parser, const char *at, const char *otherwise) {
    arc_scan_refuse_token(scan_at(parser, at), otherwise);
    return NULL;
}

static const char *lack_memory(struct parser *parser) {
    (void)arc_fail_memory(parser->scan.problem);
    return NULL;
}

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* Moves past white space. Returns the byte there, or 0 at the end. */
INLINE char peek(const char **at, const char *end) {
    for (; *at < end; ++*at)
        if (ARC_LIKELY(**at > ' ') || !arc_is_space(**at))
            return **at;
    return 0;
}

/* Past the ASCII from the space on, but for the quote and the backslash. */
INLINE const char *skip_plain(const char *at, const char *end) {
    const uint64_t ones = UINT64_MAX / 255;
    for (uint64_t bytes = 0; end - at >= 8; at += 8) {
        memcpy(&bytes, at, sizeof bytes);
        /* Each term has the top bit of the first byte of its kind. Later bytes may be wrong. */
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

static const char *read_any_string(struct parser *parser, const char *at, char **string) {
    if (!arc_scan_string(scan_at(parser, at)))
        return NULL;
    struct arc_text quoted = {at, (size_t)(parser->scan.at - at)};
    if (string && !(*string = arc_pool_take(parser->reader->strings, quoted.length - 1)))
        return lack_memory(parser);
    if (string)
        *arc_scan_unescape(*string, quoted) = '\0';
    return parser->scan.at;
}

INLINE const char *read_string(struct parser *parser, const char *at, const char *end,
                               char **string) {
    const char *last = skip_plain(at + 1, end); /* which nearly every string is */
    if (!ARC_LIKELY(end - last >= 8 && *last == '"'))
        return read_any_string(parser, at, string);
    if (!string)
        return last + 1;

    /* Eight bytes at a time, as a name is too short to be worth a call. */
    size_t length = (size_t)(last - at - 1);
    char *copy = *string = arc_pool_take(parser->reader->strings, (length | 7) + 1);
    if (!copy)
        return lack_memory(parser);
    for (size_t i = 0; i < length; i += 8)
        memcpy(copy + i, at + 1 + i, 8);
    copy[length] = '\0';
    return last + 1;
}

/* Takes a number of at most 15 digits with no exponent. Its digits and the power of ten are both
 * exact, so their quotient is the nearest double, as from strtod. */
INLINE const char *take_short_number(const char *start, const char *end, double *value) {
    /* The text's last byte must stop the loops. */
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

static const char *read_word(struct parser *parser, const char *at, cJSON *node) {
    if (!arc_scan_word(scan_at(parser, at)))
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
        return lack_memory(parser);
    node->valuedouble = strtod(copy, NULL);
    return parser->scan.at;
}

static const char *refuse_name(struct parser *parser, const char *at) {
    if (at == parser->scan.end || !is_digit(*at) || at[-1] != ',' || !is_digit(at[-2]))
        return refuse_token(parser, at,
                            "a name without double quotes; a shell may have removed them");
    arc_scan_refuse(scan_at(parser, at), "a decimal comma; write a point, as in 3.5");
    return NULL;
}

INLINE const char *read_name(struct parser *parser, const char *at, const char *end, cJSON *node) {
    if (at == end || *at != '"')
        return refuse_name(parser, at);
    if (!(at = read_string(parser, at, end, node ? &node->string : NULL)))
        return NULL;
    return peek(&at, end) == ':' ? at + 1
                                 : refuse_token(parser, at, "expected a colon after the name");
}

static const char *read_container(struct parser *parser, const char *start, cJSON *node, int depth);

INLINE const char *read_value(struct parser *parser, const char *at, const char *end, cJSON *node,
                              int depth) {
    if (++parser->reader->values > ARC_MAX_JSON_VALUES) {
        arc_problem_set(parser->scan.problem, ARC_LIMIT, NULL,
                        "the text has more than the limit of %d JSON values", ARC_MAX_JSON_VALUES);
        return NULL;
    }
    char first = peek(&at, end);
    double number = 0;
    const char *after =
        is_digit(first) || first == '-' ? take_short_number(at, end, &number) : NULL;
    if (after && node) {
        node->type = cJSON_Number;
        node->valuedouble = number;
    }
    if (after)
        return after;
    if (first == '{' || first == '[')
        return read_container(parser, at, node, depth);
    if (first != '"')
        return read_word(parser, at, node);
    if (node)
        node->type = cJSON_String;
    return read_string(parser, at, end, node ? &node->valuestring : NULL);
}

INLINE const char *read_items(struct parser *parser, const char *at, cJSON *node, int depth,
                              char closer, size_t *count) {
    const char *end = parser->scan.end;
    if (peek(&at, end) == closer)
        return at + 1;
    for (;;) {
        cJSON *item = node ? arc_json_add(parser->reader->nodes, node, NULL, cJSON_NULL) : NULL;
        if (node && !item)
            return lack_memory(parser);
        if ((closer == '}' && !(at = read_name(parser, at, end, item))) ||
            !(at = read_value(parser, at, end, item, depth)))
            return NULL;
        ++*count;

        char next = peek(&at, end);
        if (next == closer)
            return at + 1;
        if (next != ',')
            return refuse_token(parser, at,
                                closer == '}' ? "expected a comma or }" : "expected a comma or ]");
        const char *comma = at++;
        if (peek(&at, end) == closer) {
            arc_scan_refuse(scan_at(parser, comma), "a trailing comma");
            return NULL;
        }
    }
}

static const char *read_container(struct parser *parser, const char *start, cJSON *node,
                                  int depth) {
    if (depth == ARC_MAX_NESTING) {
        arc_problem_set(parser->scan.problem, ARC_LIMIT, NULL,
                        "the JSON is nested too deep; the nesting limit is %d", ARC_MAX_NESTING);
        return NULL;
    }
    bool is_put_off = node && parser->reader->puts_off && (node->string || !depth) &&
                      parser->reader->puts_off(depth ? node->string : "", depth, *start);
    size_t count = 0;
    cJSON *parent = is_put_off ? NULL : node;
    const char *at = *start == '{' ? read_items(parser, start + 1, parent, depth + 1, '}', &count)
                                   : read_items(parser, start + 1, parent, depth + 1, ']', &count);
    if (at && node)
        node->type = is_put_off ? cJSON_Raw : *start == '{' ? cJSON_Object : cJSON_Array;
    if (at && is_put_off) {
        node->valuestring = (char *)start;
        node->valueint = (int)(at - start);
        node->valuedouble = (double)count;
    }
    return at;
}

/* A value and the white space after it. */
static const char *read_padded(struct parser *parser, const char *at, cJSON *node, int depth) {
    at = read_value(parser, at, parser->scan.end, node, depth);
    if (at)
        peek(&at, parser->scan.end);
    return at;
}

static struct parser start_parser(struct arc_json_reader *reader, struct arc_text text,
                                  struct arc_problem *problem) {
    const char *start = text.length ? text.data : "";
    return (struct parser){{start, start, start + text.length, problem}, reader};
}

static bool read_whole(struct parser *parser, cJSON *root) {
    const char *at = read_padded(parser, parser->scan.start, root, 0);
    return at && (at == parser->scan.end ||
                  refuse_token(parser, at,
                               "text after the value; to send several, put them in an array"));
}

static cJSON *make_root(struct arc_json_reader *reader, struct arc_problem *problem) {
    cJSON *root = arc_json_add(reader->nodes, NULL, NULL, cJSON_NULL);
    if (!root)
        (void)arc_fail_memory(problem);
    return root;
}

cJSON *arc_json_read(struct arc_json_reader *reader, struct arc_text text,
                     struct arc_problem *problem) {
    struct parser parser = start_parser(reader, text, problem);
    cJSON *root = make_root(reader, problem);
    return root && read_whole(&parser, root) ? root : NULL;
}

bool arc_json_is_valid(struct arc_text text) {
    struct arc_problem problem;
    struct arc_json_reader reader = {0};
    struct parser parser = start_parser(&reader, text, &problem);
    return read_whole(&parser, NULL);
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

    /* The rest starts with the bracket or the comma before the item. */
    struct parser parser = start_parser(reader, items->rest, problem);
    const char *start = parser.scan.start + 1;
    reader->values = 0;
    cJSON *item = make_root(reader, problem);
    const char *at = item ? read_padded(&parser, start, item, 1) : NULL;
    if (!at) {
        item = NULL;
        reader->values = 0;
        at = read_padded(&parser, start, NULL, 1);
    }
    at = at ? at : parser.scan.end;
    items->rest = (struct arc_text){at, (size_t)(parser.scan.end - at)};
    return item;
}

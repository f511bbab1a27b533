/* Tests the JSON parser by comparing its trees with those of cJSON's own parser, on random texts
 * that both accept. */
#include "support.h"

#include "text/json_read.h"

static void write_digits(struct arc_buffer *text, struct random *random, size_t max_count) {
    for (size_t count = 1 + random_below(random, max_count); count > 0; count--)
        arc_buffer_format(text, "%zu", random_below(random, 10));
}

static void write_number(struct arc_buffer *text, struct random *random) {
    arc_buffer_format(text, "%s%zu", random_chance(random, 0.3) ? "-" : "",
                      random_below(random, 10));
    if (text->data[text->length - 1] != '0' && random_chance(random, 0.6))
        write_digits(text, random, 18);
    if (random_chance(random, 0.7)) {
        arc_buffer_put(text, ".");
        write_digits(text, random, 18);
    }
    if (random_chance(random, 0.1))
        arc_buffer_format(text, "%c%+d", "eE"[random_below(random, 2)],
                          (int)random_below(random, 60) - 30);
}

static void write_string(struct arc_buffer *text, struct random *random) {
    static const char *const pieces[] = {
        "a",   " ",   "\x7F", "é",   "😀",       "\\\"",    "\\\\",    "\\/",           "\\b",
        "\\f", "\\n", "\\r",  "\\t", "\\u0041", "\\u00e9", "\\u20AC", "\\ud83d\\ude00"};
    arc_buffer_put(text, "\"");
    for (size_t count = random_below(random, 6); count > 0; count--)
        arc_buffer_put(text, pieces[random_below(random, ARC_COUNT(pieces))]);
    arc_buffer_put(text, "\"");
}

static void write_value(struct arc_buffer *text, struct random *random, int depth) {
    static const char *const words[] = {"true", "false", "null"};
    static const char *const spaces[] = {"", "", " ", "\r\n\t"};
    size_t kind = depth ? random_below(random, depth < 4 ? 8 : 6) : 7;
    arc_buffer_put(text, spaces[random_below(random, 4)]);
    if (kind < 4)
        write_number(text, random);
    else if (kind == 4)
        write_string(text, random);
    else if (kind == 5)
        arc_buffer_put(text, words[random_below(random, 3)]);
    if (kind < 6)
        return;
    arc_buffer_put(text, kind == 6 ? "{" : "[");
    for (size_t i = 0, count = random_below(random, 6); i < count; i++) {
        arc_buffer_put(text, i ? "," : "");
        if (kind == 6) {
            write_string(text, random);
            arc_buffer_put(text, ":");
        }
        write_value(text, random, depth + 1);
        arc_buffer_put(text, spaces[random_below(random, 4)]);
    }
    arc_buffer_put(text, kind == 6 ? "}" : "]");
}

static bool is_same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Compares two trees. Unlike cJSON_Compare, it requires numbers to be exactly equal. */
static bool is_same_tree(const cJSON *a, const cJSON *b) {
    if (a->type != b->type || a->valuedouble != b->valuedouble ||
        !is_same_text(a->string, b->string) || !is_same_text(a->valuestring, b->valuestring))
        return false;
    for (a = a->child, b = b->child; a && b; a = a->next, b = b->next)
        if (!is_same_tree(a, b))
            return false;
    return a == b;
}

static bool defer_everything(const char *name, int depth, char bracket) {
    (void)name, (void)depth, (void)bracket;
    return true;
}

START_TEST(trees_match_cjson_whether_parsed_at_once_or_item_by_item) {
    struct random random = {1};
    struct arc_buffer text = {0};
    struct arc_pool pool = {0};
    struct arc_problem problem;
    for (int i = 0; i < 40000; i++, text.length = 0) {
        write_value(&text, &random, 0);
        cJSON *expected = cJSON_Parse(arc_buffer_string(&text));
        const cJSON *whole = arc_json_parse(arc_buffer_text(&text), &pool, &problem);
        REQUIRE(expected && whole && is_same_tree(whole, expected), "%s", text.data);

        struct arc_json_reader reader = {&pool, &pool, defer_everything, 0};
        struct arc_json_items items =
            arc_json_items_of(arc_json_read(&reader, arc_buffer_text(&text), &problem));
        reader.defers = NULL;
        REQUIRE(items.left == (size_t)cJSON_GetArraySize(expected), "%s", text.data);
        for (const cJSON *item = expected->child; item; item = item->next)
            REQUIRE(is_same_tree(arc_json_next_item(&items, &reader, &problem), item), "%s",
                    text.data);
        cJSON_Delete(expected);
        arc_pool_reset(&pool);
    }
    arc_pool_free(&pool);
    arc_buffer_free(&text);
}
END_TEST

RUN_TESTS("json", trees_match_cjson_whether_parsed_at_once_or_item_by_item)

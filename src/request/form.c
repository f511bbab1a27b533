/* Decodes name=value pairs, and builds a JSON tree from their dotted names. */
#include "request/form.h"

#include "text/number.h"
#include "text/unicode.h"

#include <ctype.h>
#include <stdlib.h>

bool arc_form_is_likely(struct arc_text text) {
    text = arc_text_trim(text);
    size_t at = 0;
    while (at < text.length && (isalnum((unsigned char)text.data[at]) ||
                                (text.data[at] && strchr("_-.%+&", text.data[at]))))
        at++;
    return at > 0 && at < text.length && text.data[at] == '=';
}

/* Undoes percent-encoding. The result, in `scratch`, is a C string of valid UTF-8. */
static bool unescape(struct arc_text text, struct arc_buffer *scratch,
                     struct arc_problem *problem) {
    /* People type 1e+3 without escaping the plus sign, so in a number it is not a space. */
    double number = 0;
    bool plus_is_space = !arc_number_parse(text, &number);

    scratch->length = 0;
    for (size_t at = 0; at < text.length; at++) {
        char byte = text.data[at];
        if (byte == '+' && plus_is_space) {
            byte = ' ';
        } else if (byte == '%') {
            if (text.length - at < 3 || !isxdigit((unsigned char)text.data[at + 1]) ||
                !isxdigit((unsigned char)text.data[at + 2]))
                return arc_fail(problem, ARC_MALFORMED, NULL,
                                "a %% in a query or form needs two hexadecimal digits after it; "
                                "write %%25 for the sign itself");
            byte = (char)strtol((char[]){text.data[at + 1], text.data[at + 2], '\0'}, NULL, 16);
            at += 2;
        }
        if (byte == '\0')
            return arc_fail(problem, ARC_MALFORMED, NULL, "a query or form holds a NUL byte");
        arc_buffer_append(scratch, &byte, 1);
    }
    arc_buffer_string(scratch);
    if (scratch->failed)
        return arc_fail_memory(problem);
    return arc_utf8_is_valid(arc_buffer_text(scratch)) ||
           arc_fail(problem, ARC_MALFORMED, NULL, "a query or form holds bytes that are not UTF-8");
}

/* Adds `value` to `parent`: parsed if it is a valid JSON array or object, and otherwise as a
 * string. Returns false if memory runs out. */
static bool add_value(struct arc_pool *pool, cJSON *parent, const char *name,
                      struct arc_text value) {
    struct arc_problem problem;
    problem.code = ARC_MALFORMED;
    const cJSON *tree = value.length && (value.data[0] == '[' || value.data[0] == '{')
                            ? arc_json_parse(value, pool, &problem)
                            : NULL;
    cJSON *node =
        problem.code == ARC_BUSY
            ? NULL
            : arc_json_add_copy(pool, parent, name, tree ? tree->type : cJSON_String, value);
    if (node && tree)
        node->child = tree->child;
    return node;
}

/* Adds a value under a dotted name, creating the objects on its path. It overwrites the dots in
 * `name`. */
static bool insert_dotted(struct arc_pool *pool, cJSON *parent, char *name, struct arc_text value,
                          struct arc_problem *problem) {
    int depth = 1;
    for (char *dot; parent && (dot = strchr(name, '.')); name = dot + 1) {
        if (++depth > ARC_MAX_NESTING)
            return arc_fail(problem, ARC_LIMIT, NULL,
                            "a name has too many dots; the nesting limit is %d", ARC_MAX_NESTING);
        *dot = '\0';
        cJSON *child = cJSON_GetObjectItemCaseSensitive(parent, name);
        parent = cJSON_IsObject(child) ? child
                                       : arc_json_add_copy(pool, parent, name, cJSON_Object, value);
    }
    return (parent && add_value(pool, parent, name, value)) || arc_fail_memory(problem);
}

/* Returns the text before the first `separator`, and removes both from the front of `rest`. */
static struct arc_text take_until(struct arc_text *rest, char separator) {
    const char *found = memchr(rest->data, separator, rest->length);
    struct arc_text taken = {rest->data, found ? (size_t)(found - rest->data) : rest->length};
    size_t used = taken.length + (found != NULL);
    *rest = (struct arc_text){rest->data + used, rest->length - used};
    return taken;
}

cJSON *arc_form_parse(struct arc_text text, struct arc_pool *pool, struct arc_problem *problem) {
    struct arc_buffer name = {0};
    struct arc_buffer value = {0};
    cJSON *root = arc_json_add(pool, NULL, NULL, cJSON_Object);
    bool ok = root || arc_fail_memory(problem);

    text = arc_text_trim(text);
    for (size_t count = 0; ok && text.length;) {
        struct arc_text pair = take_until(&text, '&');
        if (!pair.length)
            continue;
        if (++count > ARC_MAX_FORM_FIELDS)
            ok = arc_fail(problem, ARC_LIMIT, NULL,
                          "a query or form has more than the limit of %d fields; send JSON",
                          ARC_MAX_FORM_FIELDS);
        ok = ok && unescape(take_until(&pair, '='), &name, problem) &&
             unescape(pair, &value, problem) &&
             insert_dotted(pool, root, name.data, arc_buffer_text(&value), problem);
    }
    arc_buffer_free(&name);
    arc_buffer_free(&value);
    return ok ? root : NULL;
}

void arc_form_append(struct arc_buffer *form, const char *pair) {
    if (form->length)
        arc_buffer_put(form, "&");
    for (; *pair; pair++) {
        if (strchr("%&+", *pair) || arc_is_space(*pair))
            arc_buffer_format(form, "%%%02X", (unsigned)*pair);
        else
            arc_buffer_append(form, pair, 1);
    }
}

/* The template interpreter, and the way in which each language writes its values. */
#include "controller/template.h"

#include "core/base/problem.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

static const struct {
    const char *name;
    bool needs_decimal_point; /* 24 is written as 24.0, because 24 would be an integer. */
    const char *infinity;     /* the expression for positive infinity */
} languages[] = {
    [ARC_C] = {"c", true, "HUGE_VAL"},
    [ARC_CSHARP] = {"csharp", true, "double.PositiveInfinity"},
    [ARC_GDSCRIPT] = {"gdscript", true, "INF"},
    [ARC_JAVASCRIPT] = {"javascript", false, "Infinity"},
    [ARC_LUA] = {"lua", false, "math.huge"},
};

const char *arc_language_name(size_t index) {
    return index < ARC_COUNT(languages) ? languages[index].name : NULL;
}

/* Returns the text of the value whose name is the first `length` bytes of `name`. */
static const char *find_value(const struct arc_template_values *values, const char *name,
                              size_t length) {
    for (const struct arc_template_value *value = values->items;
         value < values->items + values->count; value++)
        if (strncmp(value->name, name, length) == 0 && !value->name[length])
            return value->text;
    assert(false && "a template names a value that there is not");
    return "";
}

/* Evaluates the rest of an %if line, whose names are joined either all by | or all by &. */
static bool evaluate_condition(const char *condition, const struct arc_template_values *values) {
    bool needs_all = condition[strcspn(condition, "&\n")] == '&';
    for (const char *at = condition; *at != '\n'; at += strspn(at, " |&")) {
        size_t length = strcspn(at, " \n");
        bool is_set = *find_value(values, at, length) != '\0';
        if (is_set != needs_all)
            return is_set;
        at += length;
    }
    return needs_all;
}

/* Appends one line of a template to `text`, with each {{name}} replaced by its value. */
static void fill_line(const char *line, const char *end, const struct arc_template_values *values,
                      struct arc_buffer *text) {
    for (const char *open; (open = memmem(line, (size_t)(end - line), "{{", 2));) {
        size_t length = strspn(open + 2, "abcdefghijklmnopqrstuvwxyz_");
        /* Braces that no name follows belong to the generated language, and are copied. */
        arc_buffer_append(text, line, (size_t)(open - line) + !length);
        if (length)
            arc_buffer_put(text, find_value(values, open + 2, length));
        line = open + (length ? length + strlen("{{}}") : 1);
    }
    arc_buffer_append(text, line, (size_t)(end - line));
}

static bool starts_with(const char *line, const char *word) {
    return strncmp(line, word, strlen(word)) == 0;
}

void arc_template_fill(const char *name, const struct arc_template_values *values,
                       struct arc_buffer *text) {
    const struct arc_template *entry = arc_templates;
    while (strcmp(entry->name, name) != 0)
        entry++;

    bool skipping = false;
    for (const char *line = (const char *)entry->bytes; *line;) {
        const char *end = strchr(line, '\n') + 1;
        if (starts_with(line, "%if "))
            skipping = !evaluate_condition(line + strlen("%if "), values);
        else if (starts_with(line, "%else"))
            skipping = !skipping;
        else if (starts_with(line, "%end"))
            skipping = false;
        else if (!skipping)
            fill_line(line, end, values, text);
        line = end;
    }
}

void arc_template_values_start(struct arc_template_values *values, enum arc_language language) {
    values->language = language;
    values->count = 0;
}

char *arc_template_add(struct arc_template_values *values, const char *name, const char *text) {
    assert(values->count < ARC_MAX_TEMPLATE_VALUES);
    struct arc_template_value *value = &values->items[values->count++];
    value->name = name;
    snprintf(value->text, sizeof value->text, "%s", text);
    return value->text;
}

void arc_template_add_flag(struct arc_template_values *values, const char *name, bool is_set) {
    arc_template_add(values, name, is_set ? "yes" : "");
}

/* Ten digits keep a jump within 1e-9 of its height, and are few enough to read. */
void arc_template_append_number(const struct arc_template_values *values, char *text,
                                double number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%.10g", number + 0.0);
    size_t length = strlen(text);
    snprintf(text + length, ARC_TEMPLATE_VALUE_SIZE - length, "%s%s%s", length ? ", " : "", digits,
             languages[values->language].needs_decimal_point && !strpbrk(digits, ".e") ? ".0" : "");
}

void arc_template_add_number(struct arc_template_values *values, const char *name, double number) {
    char *text =
        arc_template_add(values, name, isinf(number) ? languages[values->language].infinity : "");
    if (isfinite(number))
        arc_template_append_number(values, text, number);
}

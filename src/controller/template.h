/* Fills in the code templates (templates/ and bounce_templates/), which are built into the binary,
 * with named values. A template looks like this:
 *
 *     %if limits_fall | varies_jump
 *     const MAX_FALL_SPEED = {{max_fall_speed}};
 *     %end
 *
 * {{name}} is replaced by the value of that name. The lines from %if up to the next %if, %else or
 * %end are kept if any of the named values is not empty. Names that are joined by & instead of |
 * must all have a value. Conditions are for whole features, and do not nest. A name that is not
 * among the values is a bug in the template, and fails an assertion. */
#ifndef ARC_CONTROLLER_TEMPLATE_H
#define ARC_CONTROLLER_TEMPLATE_H

#include "core/base/limits.h"
#include "text/buffer.h"

enum arc_language { ARC_C, ARC_CSHARP, ARC_GDSCRIPT, ARC_JAVASCRIPT, ARC_LUA };

/* Returns the request's name for an arc_language, or NULL if `index` is past the last one. */
const char *arc_language_name(size_t index);

/* The number of solver steps that the budget is charged for filling in a request's templates. */
enum { ARC_TEMPLATE_COST = 2000 };

/* The text of one embedded template. */
struct arc_template {
    const char *name; /* A NULL name ends the table. */
    size_t length;
    const unsigned char *bytes;
};

/* All the templates. The Makefile generates this table. */
extern const struct arc_template arc_templates[];

enum { ARC_TEMPLATE_VALUE_SIZE = 24 * ARC_MAX_AIR_JUMPS, ARC_MAX_TEMPLATE_VALUES = 48 };

/* The named texts that a template can insert. In a condition, a value is true unless it is
 * empty. No text from a request may be among them. */
struct arc_template_values {
    enum arc_language language;
    size_t count;
    struct arc_template_value {
        const char *name;
        char text[ARC_TEMPLATE_VALUE_SIZE];
    } items[ARC_MAX_TEMPLATE_VALUES];
};

/* Appends the template called `name`, which must exist, to `text` with the values filled in. If
 * memory runs out, the buffer is marked as failed. */
void arc_template_fill(const char *name, const struct arc_template_values *values,
                       struct arc_buffer *text);

/* Empties `values`, and sets the language in which their numbers are written. */
void arc_template_values_start(struct arc_template_values *values, enum arc_language language);

/* Adds a value, and returns its text so that the caller can append to it. */
char *arc_template_add(struct arc_template_values *values, const char *name, const char *text);

/* Adds a value that is empty unless `is_set` is true. */
void arc_template_add_flag(struct arc_template_values *values, const char *name, bool is_set);

/* Adds a number as a literal of the language. An absent number becomes an empty value. */
void arc_template_add_number(struct arc_template_values *values, const char *name, double number);

/* Appends a number to the comma-separated list in a value's `text`. */
void arc_template_append_number(const struct arc_template_values *values, char *text,
                                double number);

#endif

/* Fills in the controller templates (templates/), which are built into the binary, with the values
 * of a character. A template looks like this:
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
#include "core/jump/character.h"
#include "text/buffer.h"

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
 * empty. */
struct arc_template_values {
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

/* How a language writes numbers. */
struct arc_number_style {
    bool needs_decimal_point; /* 24 is written as 24.0, because 24 would be an integer. */
    const char *infinity;     /* the expression for positive infinity */
};

/* Fills `values` with everything that the templates need to know about a character. `y_axis` is the
 * controller's axis, and `engine_y_axis` is that of the engine to which it is connected.
 *
 * The flag of a feature that the character lacks is empty. An unused part of a feature gets the
 * number that has no effect, such as a factor of 1. No text from the request is among the
 * values. */
void arc_template_values_make(struct arc_template_values *values,
                              const struct arc_character *character, struct arc_number_style style,
                              enum arc_y_axis y_axis, enum arc_y_axis engine_y_axis);

#endif

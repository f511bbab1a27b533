/* The values that the controller templates (templates/) are given for a character. */
#ifndef ARC_CONTROLLER_CHARACTER_VALUES_H
#define ARC_CONTROLLER_CHARACTER_VALUES_H

#include "controller/template.h"
#include "core/jump/character.h"

/* Adds everything that the templates need to know about a character. `y_axis` is the controller's
 * axis, and `engine_y_axis` is that of the engine to which it is connected.
 *
 * The flag of a feature that the character lacks is empty. An unused part of a feature gets the
 * number that has no effect, such as a factor of 1. */
void arc_character_values_add(struct arc_template_values *values,
                              const struct arc_character *character, enum arc_y_axis y_axis,
                              enum arc_y_axis engine_y_axis);

#endif

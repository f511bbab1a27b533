/* Generates the function for /bounce's `format=code`, with which a game bounces loot from any start
 * to any target at run time. docs/maths.md derives the form of the throw that it uses. */
#ifndef ARC_CONTROLLER_BOUNCE_CODE_H
#define ARC_CONTROLLER_BOUNCE_CODE_H

#include "controller/template.h"
#include "core/throw/bounce.h"

/* Appends the source file with a definition's tuning to `text`. The definition's origin, target,
 * distance and level have no part in it, except to say which axes the game uses. Returns false with
 * a problem if the tuning is invalid or incomplete, or if the budget or memory runs out. */
bool arc_bounce_code_write(const struct arc_bounce_definition *definition,
                           enum arc_language language, struct arc_buffer *text,
                           struct arc_budget *budget, struct arc_problem *problem);

#endif

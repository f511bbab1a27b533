/* Solves a jump that is defined by one quantity of its rise and by its air time, which is distance
 * / horizontal_speed.
 *
 * With a release, events or a raised landing, the air time has no closed form and need not even be
 * monotonic. So the missing quantity is searched for numerically, from small values upward, until
 * the jump lasts exactly that long. */
#ifndef ARC_CORE_JUMP_AIR_TIME_H
#define ARC_CORE_JUMP_AIR_TIME_H

#include "core/jump/definition.h"

/* Finds the rules of the jump. The definition is in a solver's coordinates, and `given` is the name
 * of the one quantity that its rise has, for error messages. Returns false and fills in `problem`
 * if no jump has that air time, if the air time does not determine the jump, or if the budget runs
 * out. */
bool arc_air_time_solve(const struct arc_jump_definition *definition, const char *given,
                        struct arc_budget *budget, struct arc_jump_rules *rules,
                        struct arc_problem *problem);

#endif

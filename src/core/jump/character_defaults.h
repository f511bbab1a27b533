/* Fills in what a jump's definition leaves open from a character. */
#ifndef ARC_CORE_JUMP_CHARACTER_DEFAULTS_H
#define ARC_CORE_JUMP_CHARACTER_DEFAULTS_H

#include "core/jump/character.h"

/* Makes `jump` the character's running jump to the right, except where it says otherwise. A member
 * that is given also displaces the character's other ways to say the same thing. The jump's space
 * is not changed. Returns false with a problem if the character is refused. */
bool arc_jump_take_defaults(struct arc_jump_definition *jump,
                            const struct arc_character_definition *character,
                            struct arc_budget *budget, struct arc_problem *problem);

#endif

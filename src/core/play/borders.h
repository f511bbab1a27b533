/* The borders of a level of several rooms: the parts of each room's sides where it has no
 * neighbour. They do what the playfield's `edges` say, as the sides of a single room would. */
#ifndef ARC_CORE_PLAY_BORDERS_H
#define ARC_CORE_PLAY_BORDERS_H

#include "core/play/playfield.h"

/* Fills in the playfield's `borders` from its level's rooms and its edges. Returns false with a
 * problem if the budget or memory runs out. */
bool arc_borders_find(struct arc_playfield *field, struct arc_budget *budget,
                      struct arc_problem *problem);

#endif

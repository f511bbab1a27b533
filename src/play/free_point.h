/* Suggests where a run can start, in place of a start that is inside a solid. */
#ifndef ARC_PLAY_FREE_POINT_H
#define ARC_PLAY_FREE_POINT_H

#include "core/play/simulator.h"

/* If `problem` is infeasible, adds to it the point nearest to `feet` where the player can spawn.
 * `feet` is in the playfield's coordinates. The player's keys decide which doors are in the way. */
ARC_COLD void arc_offer_nearest_spawn(struct arc_simulator *simulator,
                                      const struct arc_player *player, struct arc_vec2 feet,
                                      struct arc_budget *budget, struct arc_problem *problem);

#endif

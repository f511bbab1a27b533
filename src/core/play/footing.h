/* Applies the rule for hazards underfoot to doors and moving platforms. A body is hurt if hazards
 * cover everything that it stands on. collision/hazard.h has that rule for the level's own solids,
 * and knows nothing of these other floors. */
#ifndef ARC_CORE_PLAY_FOOTING_H
#define ARC_CORE_PLAY_FOOTING_H

#include "core/collision/hazard.h"
#include "core/play/collider.h"

/* Does what arc_hazard_underfoot does for a straight walk, and also counts the shut doors and the
 * platforms of `solids` as floors. */
struct arc_hazard_hit arc_footing_find_hazard(const struct arc_collider_cache *solids,
                                              struct arc_vec2 from, struct arc_vec2 to);

#endif

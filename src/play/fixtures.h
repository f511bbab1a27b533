/* What a request to /play or /reach adds to a level's own shapes, or changes in them: its doors,
 * its moving platforms, its smaller hazards, and its ladders where they go on through a floor. */
#ifndef ARC_PLAY_FIXTURES_H
#define ARC_PLAY_FIXTURES_H

#include "core/collision/space.h"
#include "play/definition.h"
#include "play/fixture_guess.h"

/* Zero-initialise it, and end with arc_fixtures_free. It points into itself, so do not copy it. */
struct arc_fixtures {
    struct arc_door_set doors;
    struct arc_platform_set platforms;
    struct arc_fixture_guess *guess; /* NULL if no marker is named like a door or a platform */
    bool *has_role; /* for each marker, whether a field has named it; NULL if none has any */

    /* A copy of the level that shares all of it but the hazards and the ladders that are changed.
     */
    struct arc_world level, hazards, ladders;
    struct arc_solid *hazard_shapes, *ladder_shapes;
};

/* Returns the world to play in. Its hazards are smaller by `inset`, and each ladder that ends under
 * a one-way tile goes on to that tile's top. Returns NULL with a problem if memory
 * runs out. */
const struct arc_world *arc_fixtures_adjust_level(struct arc_fixtures *fixtures,
                                                  const struct arc_space *space, double inset,
                                                  struct arc_budget *budget,
                                                  struct arc_problem *problem);

/* Finds or guesses the doors and the platforms, and gives them to the playfield. Returns false with
 * a problem in the finder. */
bool arc_fixtures_find(struct arc_fixtures *fixtures, const struct arc_play_definition *definition,
                       struct arc_place_finder *finder, struct arc_playfield *field);

/* Warns of the markers that look like doors, keys or moving platforms, and have no role. With
 * `has_missed_goals` it also warns of those that look like other ways to get about. */
void arc_fixtures_warn(const struct arc_fixtures *fixtures, const struct arc_playfield *field,
                       bool has_missed_goals, struct arc_warnings *warnings);

void arc_fixtures_free(struct arc_fixtures *fixtures);

#endif

/* Guesses a level's doors and moving platforms from the names and properties of its markers.
 *
 * A guess is a list of the same items that a request could have given. The reply prints it, so that
 * it can be edited and sent back. Its texts are borrowed from the level. */
#ifndef ARC_PLAY_FIXTURE_GUESS_H
#define ARC_PLAY_FIXTURE_GUESS_H

#include "play/doors.h"
#include "play/platforms.h"

enum { ARC_MAX_GUESSES = 32 }; /* of each kind; further markers are left without a role */

struct arc_fixture_guess {
    struct arc_door_definition doors[ARC_MAX_GUESSES];
    struct arc_platform_definition platforms[ARC_MAX_GUESSES];
    size_t door_count, platform_count;
};

/* Returns whether any of the level's markers is named like a door or a moving platform. */
bool arc_may_have_fixtures(const struct arc_world_definition *level);

/* Each of these fills in its half of a zeroed guess. The work is charged to the finder, and the
 * guess is incomplete if that has failed. */
void arc_guess_doors(struct arc_place_finder *finder, struct arc_fixture_guess *guess);
void arc_guess_platforms(struct arc_place_finder *finder, struct arc_fixture_guess *guess);

/* Returns whether a marker looks like a door, a key or a moving platform. */
bool arc_looks_like_fixture(const struct arc_marker *marker);

#endif

/* Guesses from a marker's name, class and layer whether the player starts there. */
#ifndef ARC_PLAY_START_MARKER_H
#define ARC_PLAY_START_MARKER_H

#include "core/collision/world.h"

/* How likely a marker is to be the player's start, in increasing order. */
enum arc_start_likelihood {
    ARC_NO_START,
    /* A name such as "Start" or "spawn_point", which does not say who starts there. */
    ARC_NAMED_START,
    ARC_NAMED_PLAYER, /* A name such as "Hero" or "PlayerSpawn". */
};

/* Returns how likely it is that the player starts at `marker`. */
enum arc_start_likelihood arc_start_likelihood_of(const struct arc_marker *marker);

#endif

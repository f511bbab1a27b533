/* The `state` of /play: all that is needed to go on with a run, as a string of hexadecimal digits.
 *
 * It holds every bit of each number, so a run that is cut in two equals the whole run. Its layout
 * may change in any release, which is why it is not for storing. */
#ifndef ARC_PLAY_RUN_STATE_H
#define ARC_PLAY_RUN_STATE_H

#include "core/play/simulator.h"
#include "text/buffer.h"

struct arc_run_state {
    struct arc_player player;
    size_t door_key_count; /* how many keys the level has */
    /* The run started beyond that side of the level, which is therefore open by default. */
    bool starts_beyond_left, starts_beyond_right;
    bool *collected; /* a flag for each goal; borrowed */
    size_t goal_count;
};

/* Appends the state's text, without quotes. */
void arc_run_state_write(const struct arc_run_state *state, struct arc_buffer *buffer);

/* Reads a text into a state whose `collected` and two counts are set. Returns false, with a
 * problem for the field `state`, unless it is a whole state that a run of this character could
 * have. Whether the body fits in the level there is left to the caller. */
bool arc_run_state_read(const char *text, const struct arc_character *character,
                        struct arc_run_state *state, struct arc_problem *problem);

#endif

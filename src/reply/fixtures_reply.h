/* Writes a level's doors and moving platforms into the replies of /play and /reach. */
#ifndef ARC_REPLY_FIXTURES_REPLY_H
#define ARC_REPLY_FIXTURES_REPLY_H

#include "play/play.h"
#include "reply/canvas.h"
#include "reply/output.h"

/* Returns whether a guess, which may be NULL, has found anything. */
static inline bool arc_guess_has_items(const struct arc_fixture_guess *guess) {
    return guess && (guess->door_count || guess->platform_count);
}

/* Writes the members `doors` and `platforms` of the open object, as a request would give them. */
void arc_json_guessed_fields(struct arc_buffer *buffer, const struct arc_fixture_guess *guess);

/* Writes those in the member `guessed`, if anything was guessed. */
void arc_json_guess(struct arc_buffer *buffer, const struct arc_fixture_guess *guess);

/* Writes the member `layout` of /play. The run must last as long as the output does. */
void arc_json_layout(struct arc_output *output, const struct arc_play *play);

/* Draws the doors, each platform where it starts with the line that its centre follows, and the
 * outline of each room. */
void arc_plot_fixtures(struct arc_buffer *buffer, const struct arc_canvas *canvas,
                       const struct arc_playfield *field);

#endif

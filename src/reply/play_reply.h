/* The reply of /play, as JSON, as CSV or as an SVG picture. */
#ifndef ARC_REPLY_PLAY_REPLY_H
#define ARC_REPLY_PLAY_REPLY_H

#include "play/play.h"
#include "reply/frames.h"
#include "reply/reply.h"

/* Writes the reply in the given format. Of the view, only `decimals` and `has_frames` are used. The
 * run must last as long as the output does, because its frames are played again as they are sent.
 */
void arc_play_write(struct arc_output *output, enum arc_format format, const struct arc_play *play,
                    const struct arc_view *view, bool has_layout,
                    const struct arc_warnings *warnings);

#endif

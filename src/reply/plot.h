/* Draws trajectories as a standalone SVG image. It uses no style sheet or script, so it also shows
 * under a strict Content-Security-Policy. */
#ifndef ARC_REPLY_PLOT_H
#define ARC_REPLY_PLOT_H

#include "reply/canvas.h"
#include "reply/output.h"
#include "reply/reply.h"

/* Writes the plot as SVG or, if `format` is ARC_CSV, only its frames as CSV. */
void arc_plot_write(struct arc_output *output, enum arc_format format, const struct arc_plot *plot);

/* Writes the opening tag, the background and the heading of an SVG image. The title and the
 * subtitle are not escaped, so they must hold no text from the request. */
void arc_plot_open(struct arc_buffer *text, const char *title, const char *subtitle);

#endif

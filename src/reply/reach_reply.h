/* Writes the result of /reach as JSON or as an SVG picture of the level. reach_text.h has the
 * plain-text report. */
#ifndef ARC_REPLY_REACH_REPLY_H
#define ARC_REPLY_REACH_REPLY_H

#include "reach/reach.h"
#include "reply/output.h"

/* Rounds a distance or a coordinate to four decimals. This hides rounding errors. */
static inline double arc_reach_round(double value) {
    return round(value * 1e4) / 1e4;
}

enum { ARC_SUMMARY_SIZE = 160 };

/* Writes a one-line summary of the result. It holds no text from the request, so it needs no
 * escaping. */
void arc_reach_summary(const struct arc_reach *reach, char summary[static ARC_SUMMARY_SIZE]);

/* Writes the whole reply as JSON. The result must outlive the output, here and below. */
void arc_json_reach(struct arc_output *output, const struct arc_reach *reach,
                    const struct arc_warnings *warnings);

/* Writes the whole reply as SVG: the level, its surfaces, the goals, the jumps on their routes,
 * and the jumps that keep the player from the missed goals. */
void arc_plot_reach(struct arc_output *output, const struct arc_reach *reach);

/* Returns the name of the room that has the middle of a box, or NULL. The box is in the level's own
 * coordinates. */
const char *arc_reach_room_of(const struct arc_reach *reach, struct arc_rectangle box);

#endif

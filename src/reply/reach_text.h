/* Writes the result of /reach as a short plain-text report. */
#ifndef ARC_REPLY_REACH_TEXT_H
#define ARC_REPLY_REACH_TEXT_H

#include "reply/reach_reply.h"

/* Writes the report: the summary, missed goals and dead ends, traps, the tightest jump, the start
 * and the warnings. */
void arc_text_reach(struct arc_output *output, const struct arc_reach *reach,
                    const struct arc_warnings *warnings);

/* Appends `text` with each control character replaced by "?", so that it is safe to print on a
 * terminal. */
void arc_text_plain(struct arc_buffer *buffer, const char *text);

#endif

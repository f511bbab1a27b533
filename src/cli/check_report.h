/* Writes the output of `arcd check`, as lines of text or as JSON. Names and messages come from the
 * game's files, so each is escaped for JSON, or has its control characters replaced for text. */
#ifndef ARC_CLI_CHECK_REPORT_H
#define ARC_CLI_CHECK_REPORT_H

#include "cli/check_level.h"

enum arc_level_status { ARC_PASSED, ARC_FAILED, ARC_NOT_CHECKED, ARC_SKIPPED, ARC_STATUS_COUNT };

/* Returns the status of a level. `verdict` is ignored if the level is skipped, here and below. */
enum arc_level_status arc_level_status_of(const struct arc_project_level *level,
                                          const struct arc_verdict *verdict);

/* Appends a level's line to `line`, and a line for each of its warnings to `warnings`. */
void arc_report_level_text(const struct arc_project_level *level, const struct arc_verdict *verdict,
                           struct arc_buffer *line, struct arc_buffer *warnings);

/* Appends a level as a JSON object. `picture` is the name of its SVG file, or NULL. */
void arc_report_level_json(const struct arc_project_level *level, const struct arc_verdict *verdict,
                           const char *picture, struct arc_buffer *json);

/* Appends the last line of the text, from the number of levels that have each status. */
void arc_report_totals(const size_t counts[static ARC_STATUS_COUNT], struct arc_buffer *line);

#endif

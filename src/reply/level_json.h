/* Writes the JSON reply of /level. */
#ifndef ARC_REPLY_LEVEL_JSON_H
#define ARC_REPLY_LEVEL_JSON_H

#include "level/model/result.h"
#include "reply/output.h"

/* Writes an imported level to `output`. The lists are written later, as the output is sent, so
 * `level` must outlive the output. */
void arc_json_level(struct arc_output *output, const struct arc_level_file *level);

/* Returns the size in bytes of the reply's lists and options. Counting stops soon after `max`, so a
 * result above `max` says only that the reply is larger than that. */
size_t arc_json_level_size(const struct arc_level_file *level, size_t max);

#endif

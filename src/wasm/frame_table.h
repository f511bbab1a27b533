/* Turns the frames at the end of a JSON reply into a table of doubles. JSON.parse takes longer over
 * a jump's frames than all the rest of the call takes, and JavaScript can read a table directly.
 * The table has exactly the values that JSON.parse would give. */
#ifndef ARC_WASM_FRAME_TABLE_H
#define ARC_WASM_FRAME_TABLE_H

#include "text/buffer.h"

/* A row has t, x, y, vx, vy and step_vy. */
enum { ARC_FRAME_TABLE_COLUMNS = 6 };

struct arc_frame_table {
    double *values;
    size_t row_count;
};

/* If the last member of the JSON object `text` is a list of such frames, fills in `table` and
 * returns the length of the text before that member's comma. Otherwise, or if a number is long or
 * memory runs out, returns 0. `text` must be a reply that arcd wrote. The caller frees `values`
 * either way. */
size_t arc_frame_table_read(struct arc_frame_table *table, struct arc_text text);

#endif

/* The functions that arcd.wasm exports, besides malloc and free. api/client/wasm/instance.js is
 * their only caller, so they may change from one release to the next. */
#ifndef ARC_WASM_EXPORTS_H
#define ARC_WASM_EXPORTS_H

#include "reply/reply.h"
#include "request/level_input.h"
#include "wasm/frame_table.h"

/* A finished reply. JavaScript reads the first five members, as six 32-bit words. */
struct arc_wasm_reply {
    size_t status;
    char *text;
    size_t length;
    struct arc_level_input *level; /* The level that arc_wasm_open made, or NULL. */
    struct arc_frame_table frames; /* It has rows only after arc_wasm_split_frames. */

    struct arc_reply reply;
    struct arc_buffer drained; /* Holds the text of a reply that was not written in one piece. */
};

/* Answers a request. `target` is a path with an optional query, and is overwritten. A NULL `body`
 * makes the request a GET. `level` is NULL, or an open level that takes the place of the request's
 * field `level`. Returns NULL if memory runs out. */
struct arc_wasm_reply *arc_wasm_answer(char *target, const char *body, size_t length,
                                       struct arc_level_input *level);

/* Reads and indexes a level from the JSON of a request's field `level`. The reply has either the
 * level, which the caller closes, or a problem. Returns NULL if memory runs out. */
struct arc_wasm_reply *arc_wasm_open(const char *json, size_t length);

/* If the reply ends with a list of frames, moves that from its text to its `frames`. */
void arc_wasm_split_frames(struct arc_wasm_reply *answer);

/* Frees a level, which may be NULL. */
void arc_wasm_close(struct arc_level_input *level);

/* Frees a reply, but not its level. */
void arc_wasm_free_reply(struct arc_wasm_reply *answer);

#endif

/* Passes the calls from JavaScript on to the routes, and collects each reply in one buffer. */
#include "wasm/exports.h"

#include "routes/routes.h"

#include <stdlib.h>

/* Writes the rest of the reply's body, and fills in the members that JavaScript reads. */
static struct arc_wasm_reply *finish(struct arc_wasm_reply *answer) {
    struct arc_output *output = &answer->reply.output;
    const struct arc_buffer *text = &output->text;
    if (!arc_output_is_whole(output)) {
        arc_output_drain(output, &answer->drained, SIZE_MAX);
        text = &answer->drained;
    }
    if (text->failed) {
        arc_wasm_free_reply(answer);
        return NULL;
    }
    answer->status = answer->reply.status;
    answer->text = text->data;
    answer->length = text->length;
    return answer;
}

struct arc_wasm_reply *arc_wasm_answer(char *target, const char *body, size_t length,
                                       struct arc_level_input *level) {
    struct arc_wasm_reply *answer = calloc(1, sizeof *answer);
    if (!answer)
        return NULL;
    char *query = target + strcspn(target, "?");
    if (*query)
        *query++ = '\0';
    arc_routes_answer(&(struct arc_request){.method = body ? "POST" : "GET",
                                            .path = target,
                                            .query = arc_text_of(query),
                                            .body = {body, length},
                                            .open_level = level},
                      &answer->reply);
    return finish(answer);
}

static bool read_and_index(struct arc_level_input *level, struct arc_text json,
                           struct arc_problem *problem) {
    if (!arc_routes_check_length(NULL, json.length, problem))
        return false;
    /* The tree lives as long as the level, as it does in a request. */
    struct arc_deferred_object tree = {.value = arc_json_parse(json, &level->pool, problem)};
    return tree.value && arc_level_input_read(level, &tree, problem) &&
           arc_level_input_index(level, problem);
}

struct arc_wasm_reply *arc_wasm_open(const char *json, size_t length) {
    struct arc_wasm_reply *answer = calloc(1, sizeof *answer);
    if (!answer)
        return NULL;
    struct arc_problem problem;
    struct arc_level_input *level = calloc(1, sizeof *level);
    if (level ? read_and_index(level, (struct arc_text){json, length}, &problem)
              : arc_fail_memory(&problem)) {
        answer->reply.status = 200;
        answer->level = level;
    } else {
        arc_reply_refuse(&answer->reply, &problem);
        arc_wasm_close(level);
    }
    return finish(answer);
}

void arc_wasm_split_frames(struct arc_wasm_reply *answer) {
    if (!answer->length)
        return;
    size_t kept =
        arc_frame_table_read(&answer->frames, (struct arc_text){answer->text, answer->length});
    if (kept) {
        answer->text[kept] = '}';
        answer->length = kept + 1;
    }
}

void arc_wasm_close(struct arc_level_input *level) {
    if (level)
        arc_level_input_free(level);
    free(level);
}

void arc_wasm_free_reply(struct arc_wasm_reply *answer) {
    arc_output_free(&answer->reply.output);
    arc_buffer_free(&answer->drained);
    free(answer->frames.values);
    free(answer);
}

/* The route /controller, which generates the source code of a character controller. */
#include "routes/handler.h"

#include "controller/controller.h"
#include "reply/json_write.h"
#include "reply/reply.h"

struct controller_state {
    struct arc_controller_definition definition;
    double fps;
    int format;

    struct arc_controller controller;
};

enum { AS_JSON, AS_CODE };

static const char *format_name(size_t index) {
    return index == AS_JSON ? "json" : index == AS_CODE ? "code" : NULL;
}

static const struct arc_field route_fields[] = {
    {ARC_FIELD(struct controller_state, fps, ARC_NUMBER), .sign = ARC_POSITIVE,
     .maximum = ARC_MAX_FPS, .maximum_is_limit = true, ARC_DEFAULT(ARC_DEFAULT_FPS),
     .about = "The frame rate that converts a time such as `\"6f\"` to seconds. It has no other "
              "effect: the generated code works at any rate."},
    {ARC_FIELD(struct controller_state, format, ARC_CHOICE), .choice = format_name,
     .about = "The format of the reply: `json`, or `code` for the first file alone as plain text."},
    {0},
};

static double frame_rate(const void *state) {
    return ((const struct controller_state *)state)->fps;
}

static bool solve(struct arc_job *job, void *untyped) {
    struct controller_state *state = untyped;
    job->format = state->format == AS_CODE ? ARC_TEXT : ARC_JSON;
    return arc_controller_write(&state->definition, &state->controller, job->budget, job->warnings,
                                job->problem);
}

static void write_reply(const struct arc_job *job, const void *state, struct arc_output *output) {
    const struct arc_controller *controller = &((const struct controller_state *)state)->controller;
    struct arc_buffer *text = &output->text;
    if (job->format == ARC_TEXT) {
        arc_buffer_put(text, controller->files[0].text.data);
        return;
    }
    arc_json_open(text, NULL, '{');
    arc_json_word(text, "language", controller->language);
    arc_json_word(text, "y_axis", arc_y_axis_name(controller->y_axis));
    arc_json_open(text, "files", '[');
    for (size_t i = 0; i < controller->file_count; i++) {
        arc_json_open(text, NULL, '{');
        arc_json_word(text, "name", controller->files[i].name);
        arc_json_string(text, "text", controller->files[i].text.data);
        arc_json_close(text, '}');
    }
    arc_json_close(text, ']');
    arc_json_warnings(text, job->warnings->items, job->warnings->count);
    arc_json_close(text, '}');
}

static void free_state(void *state) {
    arc_controller_free(&((struct controller_state *)state)->controller);
}

const struct arc_handler arc_controller_handler = {
    .kind = ARC_FIELDS_ROUTE,
    .fields = {arc_controller_fields, route_fields},
    .state_size = sizeof(struct controller_state),
    .fps = frame_rate,
    .solve = solve,
    .destroy = free_state,
    .write = write_reply,
};

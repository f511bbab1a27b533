/* The two routes that describe the service itself: /engines and /healthz. */
#include "core/engine/presets.h"
#include "reply/json_write.h"
#include "routes/handler.h"

static void write_engines(const struct arc_job *job, const void *state, struct arc_output *output) {
    (void)job;
    (void)state;
    struct arc_buffer *text = &output->text;
    arc_json_open(text, NULL, '{');
    arc_json_open(text, "engines", '[');
    for (size_t i = 0; arc_preset_at(i); i++) {
        const struct arc_preset *preset = arc_preset_at(i);
        arc_json_open(text, NULL, '{');
        arc_json_string(text, "name", preset->name);
        arc_json_string(text, "version", preset->version);
        arc_json_boolean(text, "verified", preset->verified);
        if (preset->damping_law != ARC_UNDAMPED)
            arc_json_number(text, "damping", preset->damping);
        if (preset->fps > 0)
            arc_json_number(text, "fps", preset->fps);
        arc_json_string(text, "note", preset->note);
        arc_json_close(text, '}');
    }
    arc_buffer_put(text, "]}");
}

const struct arc_handler arc_engines_handler = {.write = write_engines};

static void write_health(const struct arc_job *job, const void *state, struct arc_output *output) {
    (void)job;
    (void)state;
    arc_buffer_put(&output->text, "{\"status\":\"ok\",\"version\":\"" ARC_VERSION "\"}");
}

const struct arc_handler arc_health_handler = {.write = write_health};

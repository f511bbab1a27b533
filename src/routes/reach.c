/* The route /reach, which finds where a character can get to in a level. */
#include "routes/handler.h"

#include "reach/reach.h"
#include "reply/reach_reply.h"
#include "reply/reach_text.h"

struct reach_state {
    struct arc_reach_definition definition;
    int format;
    struct arc_reach reach;
};

static const struct {
    const char *name;
    enum arc_format format;
} formats[] = {{"json", ARC_JSON}, {"svg", ARC_SVG}, {"text", ARC_TEXT}};

static const char *format_name(size_t index) {
    return index < ARC_COUNT(formats) ? formats[index].name : NULL;
}

static const struct arc_field route_fields[] = {
    {ARC_FIELD(struct reach_state, format, ARC_CHOICE), .choice = format_name,
     .about = "The format of the reply: `json`, `svg` for a picture of the level, or `text` for a "
              "short report."},
    {0},
};

static double frame_rate(const void *state) {
    return arc_play_fps(&((const struct reach_state *)state)->definition.play);
}

static bool solve(struct arc_job *job, void *untyped) {
    struct reach_state *state = untyped;
    job->format = formats[state->format < 0 ? 0 : state->format].format;
    enum arc_replay_choice replays = job->format == ARC_JSON  ? ARC_REPLAY_ALL
                                     : job->format == ARC_SVG ? ARC_REPLAY_ROUTES
                                                              : ARC_REPLAY_NONE;
    if (!arc_reach_solve(&state->definition, &job->space, replays, &state->reach, job->budget,
                         job->warnings, job->problem))
        return false;
    job->level_is_incomplete = !state->reach.is_complete;
    return true;
}

static void write_reply(const struct arc_job *job, const void *state, struct arc_output *output) {
    const struct arc_reach *reach = &((const struct reach_state *)state)->reach;
    if (job->format == ARC_SVG)
        arc_plot_reach(output, reach);
    else
        (job->format == ARC_TEXT ? arc_text_reach : arc_json_reach)(output, reach, job->warnings);
}

static void free_state(void *state) {
    arc_reach_free(&((struct reach_state *)state)->reach);
}

const struct arc_handler arc_reach_handler = {
    .kind = ARC_FIELDS_ROUTE,
    .takes_level = true,
    .fields = {arc_reach_fields, route_fields},
    .state_size = sizeof(struct reach_state),
    .fps = frame_rate,
    .solve = solve,
    .destroy = free_state,
    .write = write_reply,
};

/* /play: moves a character through a level, frame by frame, from a list of button presses. */
#include "routes/handler.h"

#include "reply/play_reply.h"
#include "request/request.h"

struct play_state {
    struct arc_play_definition definition;
    bool frames, layout;
    double decimals;
    int format;
    struct arc_play play;
};

static const struct arc_field reply_fields[] = {
    {ARC_FIELD(struct play_state, frames, ARC_BOOLEAN), ARC_DEFAULT(true),
     .about = "Whether the reply includes its `frames`."},
    {ARC_FIELD(struct play_state, layout, ARC_BOOLEAN), ARC_DEFAULT(false),
     .about = "Whether the reply includes its `layout`, which says where the goals, doors and "
              "platforms are."},
    {ARC_FIELD(struct play_state, decimals, ARC_INTEGER), .sign = ARC_NOT_NEGATIVE,
     .maximum = ARC_MAX_DECIMALS, ARC_DEFAULT(6),
     .about = "How many decimals the numbers of `frames` have."},
    {ARC_FIELD(struct play_state, format, ARC_CHOICE), .choice = arc_format_name,
     .about = "`json`, or what `Accept` prefers. `csv` gives the frames alone, and `svg` a picture "
              "of the run."},
    {0},
};

static double fps(const void *state) {
    return arc_play_fps(&((const struct play_state *)state)->definition);
}

static bool solve(struct arc_job *job, void *untyped) {
    struct play_state *state = untyped;
    struct arc_play *play = &state->play;
    if (state->format >= 0)
        job->format = (enum arc_format)state->format;
    if (job->format == ARC_CSV && !state->frames)
        return arc_fail(job->problem, ARC_CONFLICT, "frames",
                        "csv holds nothing but the frames; leave out \"frames\": false");
    job->view.decimals = (int)state->decimals;
    job->view.has_frames = state->frames || job->format == ARC_SVG;
    if (!arc_play_run(&state->definition, &job->space, play, job->budget, job->warnings,
                      job->problem))
        return false;

    /* The items of a batch share one limit on the frames that are written. */
    size_t frames =
        job->view.has_frames ? (size_t)(play->last.player.frame - play->first.player.frame) + 1 : 0;
    if (frames > job->budget->frames)
        return arc_fail(job->problem, ARC_LIMIT, "inputs",
                        "this run has %zu frames, and %zu are left of the limit of %d frames a "
                        "request; send a smaller batch, or \"frames\": false",
                        frames, job->budget->frames, ARC_MAX_FRAMES);
    job->budget->frames -= frames;
    return true;
}

static void write(const struct arc_job *job, const void *untyped, struct arc_output *output) {
    const struct play_state *state = untyped;
    arc_play_write(output, job->format, &state->play, &job->view, state->layout, job->warnings);
}

static void destroy(void *state) {
    arc_play_free(&((struct play_state *)state)->play);
}

const struct arc_handler arc_play_handler = {
    .kind = ARC_FIELDS_ROUTE,
    .takes_level = true,
    .follows_accept = true,
    .fields = {arc_play_fields, reply_fields},
    .state_size = sizeof(struct play_state),
    .fps = fps,
    .solve = solve,
    .destroy = destroy,
    .write = write,
};

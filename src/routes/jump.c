#include "routes/jump.h"

#include "core/collision/hazard.h"
#include "reply/engine_json.h"
#include "reply/flight_json.h"
#include "reply/json_write.h"
#include "reply/plot.h"
#include "reply/reply.h"

#include <stdio.h>
#include <stdlib.h>

/* Apart from the state, which is copied for each item of a batch. */
struct study {
    struct arc_engine_report report;
    struct arc_engine_trial trial;
};

struct state {
    struct arc_jump_definition definition;
    bool snap_apex;
    struct arc_engine_definition engine;

    struct arc_jump jump;
    struct study *study; /* NULL without an engine */
};

static const struct arc_field more_fields[] = {
    {ARC_FIELD(struct state, snap_apex, ARC_BOOLEAN), ARC_DEFAULT(true),
     .about = "A step that would cross an apex stops on it, and the clock goes on from there. "
              "False puts frames at i/fps."},
    {ARC_FIELD(struct state, engine, ARC_OBJECT), .members = arc_engine_fields,
     .shorthand = ARC_AS_FIRST,
     .about = "Adds what that engine makes of the jump. Its name may stand alone."},
    {0},
};

static double engine_fps(const void *state) {
    return arc_engine_default_fps(&((const struct state *)state)->engine);
}

/* Every format has the engine's checks; only JSON has its frames and flights. */
static bool study_engine(struct arc_job *job, struct state *state) {
    struct study *study = state->study = calloc(1, sizeof *study);
    if (!study)
        return arc_fail_memory(job->problem);
    if (!arc_engine_study(&state->engine, &state->jump, &study->report, job->budget, job->warnings,
                          job->problem))
        return false;
    return job->format != ARC_JSON ||
           (arc_view_spend_frames(&job->view, (double)study->report.run.frame_count, job->budget,
                                  job->problem) &&
            arc_engine_trial_make(&study->report, &job->space, job->view.has_frames, &study->trial,
                                  job->budget, job->warnings, job->problem) &&
            arc_hazards_note(&job->space, &study->trial.textbook.flight, 1, job->budget,
                             job->problem) &&
            arc_hazards_note(&job->space, &study->trial.tuned.flight, 1, job->budget,
                             job->problem));
}

static bool solve(struct arc_job *job, void *untyped) {
    struct state *state = untyped;
    state->definition.space = job->space;
    state->engine.fps = job->view.clock.fps;
    job->view.clock.snap_apex = state->snap_apex;
    return arc_jump_solve(&state->definition, &state->jump, job->budget, job->warnings,
                          job->problem) &&
           arc_hazards_note(&job->space, &state->jump.flight, 1, job->budget, job->problem) &&
           arc_view_admit(&job->view, &state->jump.flight, 1, job->budget, job->problem) &&
           (state->engine.name < 0 || study_engine(job, state));
}

static void write_event(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_jump *jump = context;
    const struct arc_event *event = &jump->events[index];
    struct arc_state after = jump->event_states[index];
    arc_json_open_item(buffer, index);
    arc_json_number(buffer, "index", (double)event->index);
    arc_json_number(buffer, "time", event->time);
    arc_json_number(buffer, "x", after.x);
    arc_json_number(buffer, "y", after.y);
    arc_json_number(buffer, "velocity", after.vy);
    if (arc_given(event->height))
        arc_json_number(buffer, "height", event->height);
    if (arc_given(event->cut))
        arc_json_number(buffer, "cut", event->cut);
    arc_json_number(buffer, "horizontal_speed", after.vx);
    arc_json_number(buffer, "local_time", after.vy / jump->gravity);
    arc_json_close(buffer, '}');
}

static void write_miss(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_miss *miss = (const struct arc_miss *)context + index;
    arc_json_open_item(buffer, index);
    arc_json_number(buffer, "solid", (double)miss->solid);
    arc_json_number(buffer, "x", miss->position.x);
    arc_json_number(buffer, "y", miss->position.y);
    arc_json_number(buffer, "short_by", miss->short_by);
    arc_json_close(buffer, '}');
}

static void write_json(const struct arc_job *job, const struct state *state,
                       struct arc_output *output) {
    const struct arc_jump *jump = &state->jump;
    struct arc_buffer *text = &output->text;
    arc_json_open(text, NULL, '{');
    ARC_JSON_NUMBERS(text, {"height", jump->height}, {"apex_time", jump->apex_time},
                     {"gravity", jump->gravity}, {"initial_velocity", jump->initial_velocity},
                     {"horizontal_speed", jump->horizontal_speed}, {"distance", jump->distance},
                     {"fall_gravity", jump->fall_gravity}, {"fall_time", jump->fall_time});
    if (arc_given(jump->cut_velocity))
        arc_json_number(text, "cut_velocity", jump->cut_velocity);
    arc_json_warnings(text, job->warnings->items, job->warnings->count);
    arc_json_list(output, "events", jump->events_done, write_event, jump);
    if (state->study && state->study->report.jump)
        arc_json_engine(output, &state->study->report, &state->study->trial, &job->view);
    if (job->space.world)
        arc_json_list(output, "missed", jump->missed.count, write_miss, jump->missed.items);
    arc_json_flight(output, &jump->flight, &job->view);
    arc_json_close(text, '}');
}

static void draw(const struct arc_job *job, const struct state *state, struct arc_output *output) {
    const struct arc_jump *jump = &state->jump;
    char subtitle[160];
    snprintf(subtitle, sizeof subtitle,
             "height %.5g · apex time %.4g s · gravity %.5g · initial velocity %.5g", jump->height,
             jump->apex_time, jump->gravity, jump->initial_velocity + 0.0);
    arc_plot_write(
        output, job->format,
        &(struct arc_picture){"Jump", subtitle, &jump->flight, 1, &job->view, &job->space, NULL});
}

static void write(const struct arc_job *job, const void *state, struct arc_output *output) {
    (job->format == ARC_JSON ? write_json : draw)(job, state, output);
}

static void release(void *untyped) {
    struct state *state = untyped;
    if (state->study) {
        arc_engine_trial_free(&state->study->trial);
        free(state->study);
    }
    arc_jump_free(&state->jump);
}

const struct arc_handler arc_jump_handler = {
    .input = ARC_SOLVER,
    .fields = {arc_jump_fields, more_fields},
    .state_size = sizeof(struct state),
    .fps = engine_fps,
    .solve = solve,
    .release = release,
    .write = write,
};

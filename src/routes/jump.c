/* The route /jump, which solves one jump and can compare it with a game engine's version of it. */
#include "routes/handler.h"

#include "core/jump/character_defaults.h"
#include "reply/engine_json.h"
#include "reply/flight_json.h"
#include "reply/json_write.h"
#include "reply/plot.h"
#include "reply/reply.h"

#include <stdio.h>
#include <stdlib.h>

/* What simulating the jump in an engine produces. It is allocated separately to keep the state
 * small, because a blank state is copied for each item of a batch. */
struct engine_results {
    struct arc_jump_calibration calibration;
    struct arc_engine_run run;
};

struct jump_state {
    struct arc_jump_definition definition;
    struct arc_character_definition character;
    bool snap_apex;
    struct arc_engine_definition engine;

    struct arc_jump jump;
    struct engine_results *engine_results; /* NULL if the request names no engine. */
};

static const struct arc_field route_fields[] = {
    {ARC_FIELD(struct jump_state, character, ARC_OBJECT), .members = arc_character_fields,
     .type_name = "Character",
     .about = "The character that /reach and /controller take. It supplies the jump, the `body`, "
              "and `run_speed` as `horizontal_speed`. Any other field wins over it."},
    {ARC_FIELD(struct jump_state, snap_apex, ARC_BOOLEAN), ARC_DEFAULT(true),
     .about = "If true, a step that would cross an apex stops on it, and the clock goes on from "
              "there. If false, frame i is at the time i/fps."},
    {ARC_FIELD(struct jump_state, engine, ARC_OBJECT), .members = arc_engine_fields,
     .shorthand = ARC_AS_FIRST,
     .about = "A game engine to simulate. The reply then also says how that engine flies the jump. "
              "The engine's name alone may be given in place of the object."},
    {0},
};

static double engine_fps(const void *state) {
    return arc_engine_default_fps(&((const struct jump_state *)state)->engine);
}

/* Calibrates the jump for the request's engine. That runs for every format, so that all formats
 * refuse the same requests. The engine's frames and flights are computed only for JSON. */
static bool run_engine(struct arc_job *job, struct jump_state *state) {
    struct engine_results *results = state->engine_results = calloc(1, sizeof *results);
    if (!results)
        return arc_fail_memory(job->problem);
    if (!arc_calibrate_jump(&state->engine, &state->jump, &results->calibration, job->budget,
                            job->warnings, job->problem))
        return false;
    return job->format != ARC_JSON ||
           (arc_view_spend_frames(&job->view, (double)results->calibration.run.frame_count,
                                  job->budget, job->problem) &&
            arc_engine_run_make(&results->calibration, &job->space, job->view.has_frames,
                                &results->run, job->budget, job->warnings, job->problem));
}

static bool apply_character(struct arc_job *job, void *untyped) {
    struct jump_state *state = untyped;
    if (!arc_given(state->character.run_speed))
        return true;
    job->space.is_as_read = false;
    if (job->space.world && !arc_given(job->space.body.width))
        job->space.body = state->character.body;
    return arc_jump_take_defaults(&state->definition, &state->character, job->budget, job->problem);
}

static bool solve(struct arc_job *job, void *untyped) {
    struct jump_state *state = untyped;
    state->definition.space = job->space;
    state->engine.fps = job->view.clock.fps;
    job->view.clock.snap_apex = state->snap_apex;
    return arc_jump_solve(&state->definition, &state->jump, job->budget, job->warnings,
                          job->problem) &&
           arc_view_spend_flights(&job->view, &state->jump.flight, 1, job->budget, job->problem) &&
           (state->engine.name < 0 || run_engine(job, state));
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

static void write_missed_top(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_missed_top *miss = (const struct arc_missed_top *)context + index;
    arc_json_open_item(buffer, index);
    arc_json_number(buffer, "solid", (double)miss->solid);
    arc_json_number(buffer, "x", miss->position.x);
    arc_json_number(buffer, "y", miss->position.y);
    arc_json_number(buffer, "short_by", miss->short_by);
    arc_json_close(buffer, '}');
}

static void write_json(const struct arc_job *job, const struct jump_state *state,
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
    if (state->engine_results && state->engine_results->calibration.jump)
        arc_json_engine(output, &state->engine_results->calibration, &state->engine_results->run,
                        &job->view);
    if (job->space.world)
        arc_json_list(output, "missed", jump->missed.count, write_missed_top, jump->missed.items);
    arc_json_flight(output, &jump->flight, &job->view);
    arc_json_close(text, '}');
}

static void write_csv_or_svg(const struct arc_job *job, const struct jump_state *state,
                             struct arc_output *output) {
    const struct arc_jump *jump = &state->jump;
    char subtitle[160];
    snprintf(subtitle, sizeof subtitle,
             "height %.5g · apex time %.4g s · gravity %.5g · initial velocity %.5g", jump->height,
             jump->apex_time, jump->gravity, jump->initial_velocity + 0.0);
    arc_plot_write(output, job->format,
                   &(struct arc_plot){"Jump", subtitle, &jump->flight, 1, &job->view, &job->space,
                                      .target = NULL});
}

static void write_reply(const struct arc_job *job, const void *state, struct arc_output *output) {
    (job->format == ARC_JSON ? write_json : write_csv_or_svg)(job, state, output);
}

static void free_state(void *untyped) {
    struct jump_state *state = untyped;
    if (state->engine_results) {
        arc_engine_run_free(&state->engine_results->run);
        free(state->engine_results);
    }
    arc_jump_free(&state->jump);
}

const struct arc_handler arc_jump_handler = {
    .kind = ARC_SOLVER_ROUTE,
    .fields = {arc_jump_fields, route_fields},
    .state_size = sizeof(struct jump_state),
    .fps = engine_fps,
    .complete = apply_character,
    .solve = solve,
    .destroy = free_state,
    .write = write_reply,
};

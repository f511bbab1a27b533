/* The route /bounce, which plans a throw that bounces and ends on its target, or a burst of such
 * throws, or writes the code with which a game does so itself. */
#include "routes/handler.h"

#include "controller/bounce_code.h"
#include "core/throw/scatter.h"
#include "reply/flight_json.h"
#include "reply/json_write.h"
#include "reply/plot.h"
#include "reply/reply.h"

#include <stdio.h>

struct bounce_state {
    struct arc_bounce_definition definition;
    struct arc_scatter_definition scatter;
    int language;
    bool snap_bounces;

    struct arc_bounce bounce;
    struct arc_burst burst;
    struct arc_buffer code;
};

static const struct arc_field route_fields[] = {
    {ARC_FIELD(struct bounce_state, scatter, ARC_OBJECT), .members = arc_scatter_fields,
     .about = "A burst of loot in place of one target. The reply then has `throws`, each to a spot "
              "of its own."},
    {ARC_FIELD(struct bounce_state, language, ARC_CHOICE), .choice = arc_language_name,
     .type_name = "Language",
     .about = "The language of the function for the game: `c`, `csharp`, `gdscript`, `javascript` "
              "or `lua`. With `format=code` the reply is that file alone. Otherwise a JSON reply "
              "has it as `code`."},
    ARC_SNAP_BOUNCES(struct bounce_state),
    {0},
};

static bool solve_burst(struct arc_job *job, struct bounce_state *state) {
    if (!arc_scatter_solve(&state->definition, &state->scatter, &state->burst, job->budget,
                           job->warnings, job->problem))
        return false;
    double frames = 0;
    for (size_t i = 0; i < state->burst.count && job->view.has_frames && job->format != ARC_SVG;
         i++)
        frames += arc_sampler_count(&state->burst.throws[i].bounce.flight.trajectory,
                                    &job->view.clock, job->budget->frames);
    return arc_view_spend_frames(&job->view, frames, job->budget, job->problem);
}

static bool generate_code(struct arc_job *job, struct bounce_state *state) {
    if (state->language < 0)
        return job->format != ARC_TEXT ||
               arc_fail(job->problem, ARC_MISSING, "language",
                        "format code needs a language: c, csharp, gdscript, javascript or lua");
    return arc_bounce_code_write(&state->definition, (enum arc_language)state->language,
                                 &state->code, job->budget, job->problem);
}

static bool solve(struct arc_job *job, void *untyped) {
    struct bounce_state *state = untyped;
    state->definition.space = job->space;
    job->view.clock.snap_bounces = state->snap_bounces;
    if (!generate_code(job, state))
        return false;
    if (job->format == ARC_TEXT)
        return true;
    if (arc_given(state->scatter.count))
        return solve_burst(job, state);
    return arc_bounce_solve(&state->definition, &state->bounce, job->budget, job->warnings,
                            job->problem) &&
           arc_view_spend_flights(&job->view, &state->bounce.flight, 1, job->budget, job->problem);
}

/* Writes the members of one throw into the object that is open. */
static void write_throw(struct arc_output *output, const struct arc_bounce *bounce,
                        const struct arc_warning *warnings, size_t warning_count,
                        const struct arc_view *view) {
    struct arc_buffer *text = &output->text;
    arc_json_number(text, "initial_velocity", bounce->initial_velocity);
    arc_json_number(text, "gravity", bounce->gravity);
    arc_json_number(text, "horizontal_speed", bounce->horizontal_speed);
    arc_json_number(text, "distance", bounce->distance);
    arc_json_string(text, "profile", bounce->profile);
    arc_json_number(text, "bounce_count", (double)bounce->rebounds.count);
    if (bounce->may_miss) {
        arc_json_open(text, "miss", '{');
        arc_json_number(text, "time", bounce->miss_time);
        arc_json_number(text, "height", bounce->miss_height);
        arc_json_close(text, '}');
    }
    arc_json_warnings(text, warnings, warning_count);
    arc_json_bounces(output, &bounce->rebounds, &bounce->flight, false);
    arc_json_flight(output, &bounce->flight, view);
}

static void write_burst(const struct arc_job *job, const struct arc_burst *burst,
                        struct arc_output *output) {
    struct arc_buffer *text = &output->text;
    arc_json_warnings(text, job->warnings->items, job->warnings->count);
    arc_json_open(text, "throws", '[');
    for (const struct arc_burst_throw *one = burst->throws; one < burst->throws + burst->count;
         one++) {
        arc_json_open(text, NULL, '{');
        arc_json_open(text, "target", '{');
        arc_json_position(text, one->target, one->bounce.flight.trajectory.depth_axis);
        arc_json_close(text, '}');
        write_throw(output, &one->bounce, &one->warning, one->warning.code != NULL, &job->view);
        arc_json_close(text, '}');
    }
    arc_json_close(text, ']');
}

static void write_json(const struct arc_job *job, const struct bounce_state *state,
                       struct arc_output *output) {
    arc_json_open(&output->text, NULL, '{');
    if (state->language >= 0)
        arc_json_string(&output->text, "code", state->code.data);
    if (state->burst.count)
        write_burst(job, &state->burst, output);
    else
        write_throw(output, &state->bounce, job->warnings->items, job->warnings->count, &job->view);
    arc_json_close(&output->text, '}');
}

static void plot_burst(const struct arc_job *job, const struct bounce_state *state,
                       struct arc_output *output) {
    const struct arc_burst *burst = &state->burst;
    struct arc_flight *flights = arc_pool_alloc(&output->pool, burst->count * sizeof *flights);
    if (!flights) {
        output->text.failed = true;
        return;
    }
    for (size_t i = 0; i < burst->count; i++)
        flights[i] = burst->throws[i].bounce.flight;
    char subtitle[160];
    snprintf(subtitle, sizeof subtitle, "%zu throw%s · distances from %.5g to %.5g · seed %.0f",
             burst->count, burst->count == 1 ? "" : "s", state->scatter.min_distance,
             state->scatter.max_distance, state->scatter.seed + 0.0);
    arc_plot_write(output, job->format,
                   &(struct arc_plot){"Burst", subtitle, flights, burst->count, &job->view,
                                      &job->space, NULL, flights->trajectory.depth_axis, "throw",
                                      .is_burst = true});
}

static void plot_throw(const struct arc_job *job, const struct bounce_state *state,
                       struct arc_output *output) {
    const struct arc_bounce *bounce = &state->bounce;
    char subtitle[160];
    snprintf(subtitle, sizeof subtitle,
             "%s profile · %zu bounce%s · gravity %.5g · initial velocity %.5g", bounce->profile,
             bounce->rebounds.count, bounce->rebounds.count == 1 ? "" : "s", bounce->gravity,
             bounce->initial_velocity + 0.0);
    arc_plot_write(output, job->format,
                   &(struct arc_plot){"Bounce", subtitle, &bounce->flight, 1, &job->view,
                                      &job->space, .depth = bounce->flight.trajectory.depth_axis});
}

static void write_reply(const struct arc_job *job, const void *untyped, struct arc_output *output) {
    const struct bounce_state *state = untyped;
    if (job->format == ARC_JSON)
        write_json(job, state, output);
    else if (job->format == ARC_TEXT)
        arc_buffer_put(&output->text, state->code.data);
    else
        (state->burst.count ? plot_burst : plot_throw)(job, state, output);
}

static void free_state(void *untyped) {
    struct bounce_state *state = untyped;
    arc_bounce_free(&state->bounce);
    if (state->burst.throws)
        arc_burst_free(&state->burst);
    if (state->code.data)
        arc_buffer_free(&state->code);
}

const struct arc_handler arc_bounce_handler = {
    .kind = ARC_SOLVER_ROUTE,
    .is_throw = true,
    .offers_code = true,
    .fields = {arc_bounce_fields, route_fields},
    .state_size = sizeof(struct bounce_state),
    .solve = solve,
    .destroy = free_state,
    .write = write_reply,
};

/* The route /throw, which follows an object from a given launch through its bounces. */
#include "routes/handler.h"

#include "core/throw/throw.h"
#include "reply/flight_json.h"
#include "reply/json_write.h"
#include "reply/plot.h"
#include "reply/reply.h"

#include <stdio.h>

struct throw_state {
    struct arc_throw_definition definition;
    bool snap_bounces;

    struct arc_throw thrown;
};

static const struct arc_field route_fields[] = {ARC_SNAP_BOUNCES(struct throw_state), {0}};

static bool solve(struct arc_job *job, void *untyped) {
    struct throw_state *state = untyped;
    state->definition.space = job->space;
    job->view.clock.snap_bounces = state->snap_bounces;
    return arc_throw_solve(&state->definition, &state->thrown, job->budget, job->warnings,
                           job->problem) &&
           arc_view_spend_flights(&job->view, &state->thrown.flight, 1, job->budget, job->problem);
}

static void write_json(const struct arc_job *job, const struct arc_throw *thrown,
                       struct arc_output *output) {
    struct arc_buffer *text = &output->text;
    arc_json_open(text, NULL, '{');
    arc_json_velocity(text, thrown->velocity, thrown->flight.trajectory.depth_axis);
    ARC_JSON_NUMBERS(text, {"gravity", thrown->gravity},
                     {"bounce_count", (double)thrown->rebounds.count});
    arc_json_warnings(text, job->warnings->items, job->warnings->count);
    arc_json_bounces(output, &thrown->rebounds, &thrown->flight, true);
    arc_json_flight(output, &thrown->flight, &job->view);
    arc_json_close(text, '}');
}

static void write_csv_or_svg(const struct arc_job *job, const struct arc_throw *thrown,
                             struct arc_output *output) {
    struct arc_depth_axis depth = thrown->flight.trajectory.depth_axis;
    char vz[24] = "";
    if (depth.sign != 0)
        snprintf(vz, sizeof vz, ", %.5g", thrown->velocity.z + 0.0);
    char subtitle[160];
    snprintf(subtitle, sizeof subtitle,
             "velocity (%.5g, %.5g%s) · gravity %.5g · %zu bounce%s · %s", thrown->velocity.x + 0.0,
             thrown->velocity.y + 0.0, vz, thrown->gravity, thrown->rebounds.count,
             thrown->rebounds.count == 1 ? "" : "s", arc_outcome_name(thrown->flight.outcome));
    arc_plot_write(output, job->format,
                   &(struct arc_plot){"Throw", subtitle, &thrown->flight, 1, &job->view,
                                      &job->space, .depth = depth});
}

static void write_reply(const struct arc_job *job, const void *state, struct arc_output *output) {
    (job->format == ARC_JSON ? write_json : write_csv_or_svg)(
        job, &((const struct throw_state *)state)->thrown, output);
}

static void free_state(void *state) {
    arc_throw_free(&((struct throw_state *)state)->thrown);
}

const struct arc_handler arc_throw_handler = {
    .kind = ARC_SOLVER_ROUTE,
    .is_throw = true,
    .fields = {arc_throw_fields, route_fields},
    .state_size = sizeof(struct throw_state),
    .solve = solve,
    .destroy = free_state,
    .write = write_reply,
};

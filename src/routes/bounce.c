/* The route /bounce, which plans a throw that bounces and ends at a given distance. */
#include "routes/handler.h"

#include "core/throw/bounce.h"
#include "reply/flight_json.h"
#include "reply/json_write.h"
#include "reply/plot.h"
#include "reply/reply.h"

#include <stdio.h>

struct bounce_state {
    struct arc_bounce_definition definition;
    bool snap_bounces;

    struct arc_bounce bounce;
};

static const struct arc_field route_fields[] = {ARC_SNAP_BOUNCES(struct bounce_state), {0}};

static bool solve(struct arc_job *job, void *untyped) {
    struct bounce_state *state = untyped;
    state->definition.space = job->space;
    job->view.clock.snap_bounces = state->snap_bounces;
    return arc_bounce_solve(&state->definition, &state->bounce, job->budget, job->warnings,
                            job->problem) &&
           arc_view_spend_flights(&job->view, &state->bounce.flight, 1, job->budget, job->problem);
}

static void write_json(const struct arc_job *job, const struct bounce_state *state,
                       struct arc_output *output) {
    const struct arc_bounce *bounce = &state->bounce;
    struct arc_buffer *text = &output->text;
    arc_json_open(text, NULL, '{');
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
    arc_json_warnings(text, job->warnings->items, job->warnings->count);
    arc_json_bounces(output, &bounce->rebounds, NULL);
    arc_json_flight(output, &bounce->flight, &job->view);
    arc_json_close(text, '}');
}

static void write_csv_or_svg(const struct arc_job *job, const struct bounce_state *state,
                             struct arc_output *output) {
    const struct arc_bounce *bounce = &state->bounce;
    char subtitle[160];
    snprintf(subtitle, sizeof subtitle,
             "%s profile · %zu bounce%s · gravity %.5g · initial velocity %.5g", bounce->profile,
             bounce->rebounds.count, bounce->rebounds.count == 1 ? "" : "s", bounce->gravity,
             bounce->initial_velocity + 0.0);
    arc_plot_write(
        output, job->format,
        &(struct arc_plot){"Bounce", subtitle, &bounce->flight, 1, &job->view, &job->space, NULL});
}

static void write_reply(const struct arc_job *job, const void *state, struct arc_output *output) {
    (job->format == ARC_JSON ? write_json : write_csv_or_svg)(job, state, output);
}

static void free_state(void *state) {
    arc_bounce_free(&((struct bounce_state *)state)->bounce);
}

const struct arc_handler arc_bounce_handler = {
    .kind = ARC_SOLVER_ROUTE,
    .fields = {arc_bounce_fields, route_fields},
    .state_size = sizeof(struct bounce_state),
    .solve = solve,
    .destroy = free_state,
    .write = write_reply,
};

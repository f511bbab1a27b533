/* The route /aim, which finds the launches that hit a target. */
#include "routes/handler.h"

#include "core/throw/aim.h"
#include "reply/engine_json.h"
#include "reply/flight_json.h"
#include "reply/json_write.h"
#include "reply/plot.h"
#include "reply/reply.h"

struct aim_state {
    struct arc_aim_definition definition;
    struct arc_engine_definition engine;

    struct arc_aim aim;
    struct arc_shot_calibration calibration;
};

static const struct arc_field route_fields[] = {
    {ARC_FIELD(struct aim_state, engine, ARC_OBJECT), .members = arc_engine_fields,
     .shorthand = ARC_AS_FIRST,
     .about = "A game engine to simulate. The reply then also says how that engine flies each "
              "shot. The engine's name alone may be given in place of the object."},
    {0},
};

static double engine_fps(const void *state) {
    return arc_engine_default_fps(&((const struct aim_state *)state)->engine);
}

static bool solve(struct arc_job *job, void *untyped) {
    struct aim_state *state = untyped;
    state->definition.space = job->space;
    state->engine.fps = job->view.clock.fps;
    if (!arc_aim_solve(&state->definition, &state->aim, job->budget, job->warnings, job->problem) ||
        !arc_view_spend_flights(&job->view, state->aim.flights, state->aim.count, job->budget,
                                job->problem))
        return false;
    if (state->engine.name < 0)
        return true;
    if (!arc_calibrate_shots(&state->engine, &state->aim, &state->calibration, job->budget,
                             job->warnings, job->problem))
        return false;
    double frames = 0;
    for (size_t i = 0; i < state->aim.count && job->format == ARC_JSON; i++)
        frames += (double)state->calibration.shots[i].frame + 1;
    return arc_view_spend_frames(&job->view, frames, job->budget, job->problem);
}

static void write_json(const struct arc_job *job, const struct aim_state *state,
                       struct arc_output *output) {
    const struct arc_aim *aim = &state->aim;
    struct arc_buffer *text = &output->text;
    arc_json_open(text, NULL, '{');
    arc_json_boolean(text, "reachable", aim->is_reachable);
    arc_json_number(text, "min_speed", aim->min_speed);
    arc_json_warnings(text, job->warnings->items, job->warnings->count);
    arc_json_open(text, "solutions", '[');
    for (size_t i = 0; i < aim->count; i++) {
        const struct arc_launch *launch = &aim->launches[i];
        arc_json_open(text, NULL, '{');
        arc_json_number(text, "speed", launch->speed);
        arc_json_number(text, "angle", launch->angle);
        arc_json_velocity(text, launch->velocity, aim->space.axes.depth);
        arc_json_warnings(text, job->warnings->items, job->warnings->count);
        if (state->engine.name >= 0)
            arc_json_engine_shot(output, &state->calibration, i, &job->view);
        arc_json_flight(output, &aim->flights[i], &job->view);
        arc_json_close(text, '}');
    }
    arc_json_close(text, ']');
    arc_json_close(text, '}');
}

static void write_csv_or_svg(const struct arc_job *job, const struct aim_state *state,
                             struct arc_output *output) {
    const struct arc_aim *aim = &state->aim;
    struct arc_buffer subtitle = {0};
    arc_buffer_put(&subtitle, aim->is_reachable ? "" : "out of reach · ");
    for (size_t i = 0; i < aim->count; i++)
        arc_buffer_format(&subtitle, "speed %.5g at %.4g° · ", aim->launches[i].speed,
                          aim->launches[i].angle + 0.0);
    arc_buffer_format(&subtitle, "least speed %.5g", aim->min_speed);
    arc_plot_write(output, job->format,
                   &(struct arc_plot){"Aim", arc_buffer_string(&subtitle), aim->flights, aim->count,
                                      &job->view, &job->space, &aim->shot.target,
                                      aim->space.axes.depth, .number_column = "solution"});
    output->text.failed |= subtitle.failed;
    arc_buffer_free(&subtitle);
}

static void write_reply(const struct arc_job *job, const void *state, struct arc_output *output) {
    (job->format == ARC_JSON ? write_json : write_csv_or_svg)(job, state, output);
}

static void free_state(void *state) {
    arc_aim_free(&((struct aim_state *)state)->aim);
}

const struct arc_handler arc_aim_handler = {
    .kind = ARC_SOLVER_ROUTE,
    .is_throw = true,
    .fields = {arc_aim_fields, route_fields},
    .state_size = sizeof(struct aim_state),
    .fps = engine_fps,
    .solve = solve,
    .destroy = free_state,
    .write = write_reply,
};

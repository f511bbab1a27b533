/* Builds the replies of /jump and /bounce node by node, as a typical cJSON program would. */
#include "tree.h"

#include "core/throw/bounce.h"
#include "reply/frames.h"
#include "text/buffer.h"

#include <stdlib.h>

static double number_field(const cJSON *request, const char *name) {
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(request, name));
}

static double round_to_6_decimals(double value) {
    return round(value * 1e6) / 1e6 + 0.0;
}

/* Adds the first `count` of the members t, x, y, vx and vy to `object`, and returns it. */
static cJSON *add_state(cJSON *object, struct arc_state state, size_t count, bool should_round) {
    static const char *const names[] = {"t", "x", "y", "vx", "vy"};
    const double values[] = {state.t, state.x, state.y, state.vx, state.vy};
    for (size_t i = 0; i < count; i++)
        cJSON_AddNumberToObject(object, names[i],
                                should_round ? round_to_6_decimals(values[i]) : values[i]);
    return object;
}

static cJSON *add_item(cJSON *array) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(array, item);
    return item;
}

static void add_trajectory(cJSON *reply, const struct arc_trajectory *trajectory,
                           const cJSON *request, bool snap_apex) {
    cJSON_AddArrayToObject(reply, "warnings");
    cJSON_AddNumberToObject(reply, "duration", trajectory->end.t);
    add_state(cJSON_AddObjectToObject(reply, "apex"), arc_trajectory_apex(trajectory), 3, false);
    add_state(cJSON_AddObjectToObject(reply, "end"), trajectory->end, 5, false);

    struct arc_buffer path = {0};
    arc_buffer_format(&path, "M0 %.15g", round_to_6_decimals(trajectory->segments[0].start.y));
    cJSON *segments = cJSON_AddArrayToObject(reply, "segments");
    for (size_t i = 0; i < trajectory->count; i++) {
        const struct arc_segment *segment = &trajectory->segments[i];
        cJSON *item = add_state(add_item(segments), segment->start, 5, false);
        cJSON_AddStringToObject(item, "phase", arc_phase_name(segment->phase));
        cJSON_AddNumberToObject(item, "duration", segment->duration);
        cJSON_AddNumberToObject(item, "ax", segment->ax);
        cJSON_AddNumberToObject(item, "ay", segment->ay);
        struct arc_state control = arc_segment_control(segment);
        struct arc_state end = arc_trajectory_segment_end(trajectory, i);
        arc_buffer_format(&path, " Q%.15g %.15g %.15g %.15g", round_to_6_decimals(control.x),
                          round_to_6_decimals(control.y), round_to_6_decimals(end.x),
                          round_to_6_decimals(end.y));
    }
    cJSON_AddStringToObject(reply, "path", arc_buffer_string(&path));
    arc_buffer_free(&path);
    if (cJSON_IsFalse(cJSON_GetObjectItemCaseSensitive(request, "frames")))
        return;

    struct arc_clock clock = {.fps = arc_or(number_field(request, "fps"), 60),
                              .snap_apex = snap_apex};
    struct arc_sampler sampler = arc_sampler_start(trajectory, &clock);
    cJSON *frames = cJSON_AddArrayToObject(reply, "frames");
    for (struct arc_frame frame; arc_sampler_next(&sampler, &frame);)
        cJSON_AddNumberToObject(add_state(add_item(frames), frame.state, 5, true), "step_vy",
                                round_to_6_decimals(frame.step_vy));
}

static cJSON *answer_jump(const cJSON *request) {
    double height = number_field(request, "height");
    double time = number_field(request, "apex_time");
    double speed = number_field(request, "horizontal_speed");
    double launch = 2 * height / time;
    struct arc_trajectory trajectory = {.end = {2 * time, 2 * time * speed, 0, speed, -launch},
                                        .axes.up = 1};
    if (!arc_trajectory_append_arc(&trajectory, (struct arc_state){0, 0, 0, speed, launch},
                                   2 * time, 0, launch / time))
        abort();

    cJSON *reply = cJSON_CreateObject();
    cJSON_AddNumberToObject(reply, "height", height);
    cJSON_AddNumberToObject(reply, "apex_time", time);
    cJSON_AddNumberToObject(reply, "gravity", -launch / time);
    cJSON_AddNumberToObject(reply, "initial_velocity", launch);
    cJSON_AddNumberToObject(reply, "horizontal_speed", speed);
    cJSON_AddNumberToObject(reply, "distance", trajectory.end.x);
    cJSON_AddNumberToObject(reply, "fall_gravity", -launch / time);
    cJSON_AddNumberToObject(reply, "fall_time", time);
    cJSON_AddArrayToObject(reply, "events");
    add_trajectory(reply, &trajectory, request, true);
    arc_trajectory_free(&trajectory);
    return reply;
}

static cJSON *answer_bounce(const cJSON *request) {
    struct arc_bounce_definition definition = arc_bounce_defaults();
    definition.motion.distance = number_field(request, "distance");
    definition.motion.duration = number_field(request, "duration");
    definition.gravity = number_field(request, "gravity");
    definition.start_height = number_field(request, "start_height");
    struct arc_bounce bounce = {0};
    struct arc_problem problem;
    if (!arc_bounce_solve(&definition, &bounce, &ARC_FULL_BUDGET, &(struct arc_warnings){0},
                          &problem))
        abort();

    cJSON *reply = cJSON_CreateObject();
    cJSON_AddNumberToObject(reply, "initial_velocity", bounce.initial_velocity);
    cJSON_AddNumberToObject(reply, "gravity", bounce.gravity);
    cJSON_AddNumberToObject(reply, "horizontal_speed", bounce.horizontal_speed);
    cJSON_AddNumberToObject(reply, "distance", bounce.distance);
    cJSON_AddStringToObject(reply, "profile", bounce.profile);
    cJSON_AddNumberToObject(reply, "bounce_count", (double)bounce.rebounds.count);
    cJSON *bounces = cJSON_AddArrayToObject(reply, "bounces");
    for (size_t i = 0; i < bounce.rebounds.count; i++) {
        const struct arc_bounce_point *rebound = &bounce.rebounds.items[i];
        cJSON *item = add_state(
            add_item(bounces),
            (struct arc_state){.t = rebound->t, .x = rebound->place.x, .y = rebound->place.y}, 3,
            false);
        cJSON_AddNumberToObject(item, "impact_speed", rebound->impact_speed);
        cJSON_AddNumberToObject(item, "rebound_speed", rebound->rebound_speed);
        cJSON_AddNumberToObject(item, "velocity_loss",
                                rebound->impact_speed - rebound->rebound_speed);
        cJSON_AddNumberToObject(item, "peak_height", rebound->peak_height);
    }
    add_trajectory(reply, &bounce.flight.trajectory, request, false);
    arc_bounce_free(&bounce);
    return reply;
}

cJSON *tree_answer(const char *path, const cJSON *request) {
    if (!cJSON_IsArray(request))
        return strcmp(path, "/jump") == 0 ? answer_jump(request) : answer_bounce(request);
    cJSON *replies = cJSON_CreateArray();
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, request)
        cJSON_AddItemToArray(replies, tree_answer(path, item));
    return replies;
}

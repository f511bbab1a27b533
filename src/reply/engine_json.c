/* Writes an engine's report: first its settings, then its frames and flights, and last the "engine"
 * members of /jump and /aim that hold them. */
#include "reply/engine_json.h"

#include "reply/flight_json.h"
#include "reply/json_write.h"

#include <stdio.h>

/* Writes the "script.*" members of "settings". */
struct settings_writer {
    struct arc_buffer *text;
    const struct arc_integrator *integrator;
    /* The factors that convert an upward velocity, a speed and the magnitude of gravity to the
     * engine's units and signs. */
    double velocity_unit, speed_unit, gravity_unit;
    char prefix[32]; /* Goes before each name, as in "script.events.0.". */
};

/* Writes one setting, unless its value is absent or infinite. */
static void put_setting(const struct settings_writer *writer, const char *name, double value) {
    char key[64];
    snprintf(key, sizeof key, "%s%s", writer->prefix, name);
    if (isfinite(value))
        arc_json_number(writer->text, key, value);
}

/* Writes a time in seconds as the number of the engine's frame. */
static void put_frame_setting(const struct settings_writer *writer, const char *name, double time) {
    put_setting(writer, name, arc_integrator_frame(writer->integrator, time));
}

/* Writes what letting go of the jump button does. */
static void put_cut_settings(const struct settings_writer *writer, const struct arc_release *cut,
                             double gravity) {
    put_setting(writer, "cut_speed", writer->speed_unit * cut->max_speed);
    put_setting(writer, "cut_multiplier", cut->velocity_multiplier);
    put_setting(writer, "cut_gravity", writer->gravity_unit * gravity * cut->gravity_multiplier);
}

static void put_event_settings(struct settings_writer *writer, const struct arc_event *event,
                               double gravity) {
    snprintf(writer->prefix, sizeof writer->prefix, "script.events.%u.", (unsigned)event->index);
    put_frame_setting(writer, "frame", event->time);
    if (event->press || event->release) {
        char key[64];
        snprintf(key, sizeof key, "%s%s", writer->prefix, event->press ? "press" : "release");
        arc_json_boolean(writer->text, key, true);
    }
    put_setting(writer, "velocity", writer->velocity_unit * event->velocity);
    put_setting(writer, "cut_speed", writer->speed_unit * event->cut);
    if (event->own_cut)
        put_cut_settings(writer, event->own_cut, gravity);
    put_setting(writer, "horizontal_speed", writer->speed_unit * event->horizontal_speed);
    put_setting(writer, "air_speed", writer->speed_unit * event->steer);
    put_setting(writer, "hold_frames",
                arc_integrator_frame(writer->integrator, event->time + event->hold_time) -
                    arc_integrator_frame(writer->integrator, event->time));
}

static void put_script_settings(struct settings_writer *writer, const struct arc_jump_rules *rules,
                                const struct arc_thresholds *thresholds) {
    double gravity = rules->rise.gravity;
    if (thresholds->rising != 0 &&
        (rules->fall_multiplier != 1 || arc_given(rules->release.gravity_multiplier)))
        put_setting(writer, "rising_above", writer->speed_unit * thresholds->rising);
    if (rules->fall_multiplier != 1)
        put_setting(writer, "fall_gravity",
                    writer->gravity_unit * gravity * rules->fall_multiplier);
    put_setting(writer, "max_fall_speed", writer->speed_unit * rules->max_fall_speed);
    if (rules->hold_time > 0)
        put_frame_setting(writer, "hold_frames", rules->hold_time);
    if (rules->hang.speed > 0) {
        put_setting(writer, "hang_speed", writer->speed_unit * thresholds->hanging);
        put_setting(writer, "hang_multiplier", rules->hang.gravity_multiplier);
    }
    put_frame_setting(writer, "release_frame", rules->release.time);
    put_cut_settings(writer, &rules->release, gravity);
    const struct arc_air_control *air = &rules->air_control;
    if (air->acceleration > 0) {
        put_setting(writer, "air_speed", writer->speed_unit * air->max_speed);
        put_setting(writer, "air_step",
                    writer->speed_unit * air->acceleration / writer->integrator->fps);
    }
    for (size_t i = 0; i < rules->event_count; i++)
        put_event_settings(writer, &rules->events[i], gravity);
}

void arc_json_settings(struct arc_buffer *text, const struct arc_integrator *integrator, double up,
                       const struct arc_jump_rules *rules, const struct arc_thresholds *thresholds,
                       bool has_x) {
    struct settings_writer writer = {text, integrator, .prefix = "script."};
    arc_json_open(text, "settings", '{');
    for (const struct arc_setting *setting = integrator->preset->settings; setting->name;
         setting++) {
        double value = arc_integrator_setting(integrator, setting, up, rules->rise.initial_velocity,
                                              rules->rise.gravity);
        double unit = arc_integrator_setting(integrator, setting, up, 1, 1);
        if (setting->quantity == ARC_SET_GRAVITY)
            writer.gravity_unit = unit;
        if (setting->quantity == ARC_SET_VELOCITY) {
            writer.velocity_unit = unit;
            writer.speed_unit = fabs(unit);
            if (has_x)
                arc_json_number(text, setting->x_name, fabs(unit) * rules->horizontal_speed);
        }
        if (setting->quantity == ARC_SET_SWITCH)
            arc_json_boolean(text, setting->name, value != 0);
        else
            arc_json_number(text, setting->name, value);
    }
    if (thresholds)
        put_script_settings(&writer, rules, thresholds);
    arc_json_close(text, '}');
}

/* The state of produce_frames, which steps the engine again so that its frames need no storage. */
struct engine_replay {
    struct arc_stepper stepper;
    size_t frame_count;
    struct arc_axes axes;
    const struct arc_view *view;
};

/* Writes the start of a frame's object, as far as its y, and returns where the rest goes. */
static char *put_frame_start(char *at, double t, struct arc_vec2 position, size_t index,
                             int decimals) {
    at = arc_put(at, index ? ",{\"t\":" : "{\"t\":");
    at = arc_put(arc_put_fixed(at, t, decimals), ",\"x\":");
    at = arc_put(arc_put_fixed(at, position.x, decimals), ",\"y\":");
    return arc_put_fixed(at, position.y, decimals);
}

static void write_frame(struct arc_buffer *buffer, struct arc_state frame, size_t index,
                        int decimals) {
    char *at = arc_buffer_reserve(buffer, 5 * ARC_NUMBER_SIZE);
    if (!at)
        return;
    at = put_frame_start(at, frame.t, arc_state_position(frame), index, decimals);
    at = arc_put_fixed(arc_put(at, ",\"vy\":"), frame.vy, decimals);
    arc_buffer_commit(buffer, arc_put(at, "}"));
}

static bool produce_frames(void *state, struct arc_buffer *buffer, size_t until) {
    struct engine_replay *replay = state;
    struct arc_stepper *stepper = &replay->stepper;
    while (stepper->frame < replay->frame_count && buffer->length < until && !buffer->failed) {
        write_frame(buffer, arc_axes_state(replay->axes, arc_stepper_state(stepper)),
                    stepper->frame, replay->view->decimals);
        arc_stepper_step(stepper);
    }
    return stepper->frame < replay->frame_count && !buffer->failed;
}

/* Writes the frames if the view has them, and closes the "engine" object. `replay` is the state of
 * `produce`, and is `size` bytes long. */
static void close_engine(struct arc_output *output, const struct arc_view *view,
                         arc_producer *produce, void *replay, size_t size) {
    if (view->has_frames) {
        arc_json_open(&output->text, "frames", '[');
        arc_output_produce(output, produce, replay, size);
        arc_json_close(&output->text, ']');
    }
    arc_json_close(&output->text, '}');
}

static void open_engine(struct arc_buffer *text, const struct arc_integrator *integrator,
                        bool is_verified) {
    arc_json_open(text, "engine", '{');
    arc_json_string(text, "name", integrator->preset->name);
    arc_json_number(text, "fps", integrator->fps);
    arc_json_boolean(text, "verified", is_verified);
}

struct stepped_frames {
    const struct arc_stepped_flight *stepped;
    int decimals;
};

static void write_stepped_frame(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct stepped_frames *list = context;
    const struct arc_stepped_flight *stepped = list->stepped;
    write_frame(buffer, arc_axes_state(stepped->flight.trajectory.axes, stepped->frames[index]),
                index, list->decimals);
}

static void write_flight(struct arc_output *output, const struct arc_stepped_flight *stepped,
                         const struct arc_view *view) {
    struct arc_buffer *text = &output->text;
    struct arc_state end = arc_axes_state(stepped->flight.trajectory.axes, stepped->end);
    const struct stepped_frames *frames =
        arc_output_keep(output, &(struct stepped_frames){stepped, view->decimals}, sizeof *frames);
    arc_json_open(text, "flight", '{');
    arc_json_number(text, "peak", stepped->peak);
    arc_json_open(text, "end", '{');
    ARC_JSON_NUMBERS(text, {"t", end.t}, {"x", end.x}, {"y", end.y});
    arc_json_close(text, '}');
    arc_json_outcome(output, &stepped->flight);
    if (view->has_frames && frames)
        arc_json_list(output, "frames", stepped->frame_count, write_stepped_frame, frames);
    arc_json_close(text, '}');
}

static void write_cut(struct arc_buffer *text, const struct arc_release *cut, double gravity) {
    if (arc_given(cut->max_speed))
        arc_json_number(text, "cut_velocity", cut->max_speed);
    if (arc_given(cut->velocity_multiplier))
        arc_json_number(text, "cut_multiplier", cut->velocity_multiplier);
    if (arc_given(cut->gravity_multiplier))
        arc_json_number(text, "cut_gravity", gravity * cut->gravity_multiplier);
}

static void write_tuned_event(struct arc_buffer *text, const struct arc_event *event, double up,
                              double gravity) {
    arc_json_open(text, NULL, '{');
    arc_json_number(text, "index", (double)event->index);
    if (arc_given(event->velocity))
        arc_json_number(text, "velocity", up * event->velocity);
    if (arc_given(event->cut))
        arc_json_number(text, "cut_velocity", event->cut);
    if (event->own_cut)
        write_cut(text, event->own_cut, gravity);
    if (arc_given(event->horizontal_speed))
        arc_json_number(text, "horizontal_speed", event->horizontal_speed);
    if (arc_given(event->steer))
        arc_json_number(text, "steer", event->steer);
    arc_json_close(text, '}');
}

/* Writes the members of "calibrated" that go beyond the launch velocity and gravity. */
static void write_tuning(struct arc_buffer *text, const struct arc_jump_rules *tuned, double up) {
    double gravity = -up * tuned->rise.gravity;
    ARC_JSON_NUMBERS(text, {"fall_gravity", gravity * tuned->fall_multiplier},
                     {"horizontal_speed", tuned->horizontal_speed});
    if (isfinite(tuned->max_fall_speed))
        arc_json_number(text, "max_fall_speed", tuned->max_fall_speed);
    write_cut(text, &tuned->release, gravity);
    if (tuned->air_control.acceleration > 0) {
        arc_json_open(text, "air_control", '{');
        ARC_JSON_NUMBERS(text, {"acceleration", tuned->air_control.acceleration},
                         {"max_speed", tuned->air_control.max_speed});
        arc_json_close(text, '}');
    }
    arc_json_open(text, "events", '[');
    for (size_t i = 0; i < tuned->event_count; i++)
        write_tuned_event(text, &tuned->events[i], up, gravity);
    arc_json_close(text, ']');
}

void arc_json_engine(struct arc_output *output, const struct arc_jump_calibration *calibration,
                     const struct arc_engine_run *run, const struct arc_view *view) {
    struct arc_buffer *text = &output->text;
    const struct arc_integrator *integrator = &calibration->integrator;
    struct arc_axes axes = calibration->jump->flight.trajectory.axes;
    open_engine(text, integrator, integrator->preset->verified);
    ARC_JSON_NUMBERS(text, {"peak", calibration->run.peak}, {"peak_error", calibration->peak_error},
                     {"drift", calibration->drift}, {"apex_time", calibration->run.apex_time});
    if (calibration->is_calibrated) {
        struct arc_jump_rules plain = arc_jump_rules_plain(
            (struct arc_vec2){0, fabs(calibration->initial_velocity)}, fabs(calibration->gravity));
        const struct arc_jump_rules *tuned = run->is_complete ? &run->tuning.rules : &plain;
        arc_json_open(text, "calibrated", '{');
        ARC_JSON_NUMBERS(text, {"initial_velocity", calibration->initial_velocity},
                         {"gravity", calibration->gravity}, {"peak", calibration->calibrated_peak});
        if (run->is_complete) {
            write_tuning(text, tuned, axes.up);
            write_flight(output, &run->tuned, view);
        }
        arc_json_close(text, '}');
        arc_json_settings(text, integrator, axes.up, tuned,
                          run->is_complete ? &run->tuning.thresholds : NULL,
                          tuned->horizontal_speed != 0);
    }
    if (run->is_complete)
        write_flight(output, &run->textbook, view);
    struct engine_replay replay = {arc_stepper_start(integrator, &calibration->jump->rules),
                                   calibration->run.frame_count, axes, view};
    close_engine(output, view, produce_frames, &replay, sizeof replay);
}

/* The state of produce_shot_frames, which does for a shot what produce_frames does for a jump. */
struct shot_replay {
    struct arc_shot_stepper stepper;
    size_t frame_count;
    struct arc_axes3 axes;
    int decimals;
};

static void write_shot_frame(struct arc_buffer *buffer, const struct shot_replay *replay) {
    const struct arc_shot_stepper *stepper = &replay->stepper;
    struct arc_vec3 position = arc_axes3_point(replay->axes, stepper->position);
    char *at = arc_buffer_reserve(buffer, 6 * ARC_NUMBER_SIZE);
    if (!at)
        return;
    at = put_frame_start(at, (double)stepper->frame / stepper->integrator->fps,
                         (struct arc_vec2){position.x, position.y}, stepper->frame,
                         replay->decimals);
    if (replay->axes.depth.sign != 0)
        at = arc_put_fixed(arc_put(at, ",\"z\":"), position.z, replay->decimals);
    at = replay->axes.depth.is_z_up ? arc_put(at, ",\"vz\":") : arc_put(at, ",\"vy\":");
    at = arc_put_fixed(at, replay->axes.side.up * stepper->velocity.y, replay->decimals);
    arc_buffer_commit(buffer, arc_put(at, "}"));
}

static bool produce_shot_frames(void *state, struct arc_buffer *buffer, size_t until) {
    struct shot_replay *replay = state;
    struct arc_shot_stepper *stepper = &replay->stepper;
    while (stepper->frame < replay->frame_count && buffer->length < until && !buffer->failed) {
        write_shot_frame(buffer, replay);
        arc_shot_stepper_step(stepper);
    }
    return stepper->frame < replay->frame_count && !buffer->failed;
}

/* Writes one coordinate of a vector setting. `name` is that of its y, such as "velocity.y". */
static void put_coordinate_setting(struct arc_buffer *text, const char *name, char axis,
                                   double value) {
    char key[64];
    snprintf(key, sizeof key, "%.*s%c", (int)strlen(name) - 1, name, axis);
    arc_json_number(text, key, value);
}

/* Writes the settings for a shot with three numbers. A 3D engine takes its vectors in the request's
 * own axes. */
static void write_3d_settings(struct arc_buffer *text,
                              const struct arc_shot_calibration *calibration,
                              struct arc_vec3 velocity) {
    const struct arc_integrator *integrator = &calibration->integrator;
    struct arc_axes3 axes = calibration->axes;
    arc_json_open(text, "settings", '{');
    for (const struct arc_setting *setting = integrator->preset->settings; setting->name;
         setting++) {
        if (setting->quantity == ARC_SET_VELOCITY) {
            put_coordinate_setting(text, setting->name, 'x', velocity.x);
            put_coordinate_setting(text, setting->name, 'y', velocity.y);
            put_coordinate_setting(text, setting->name, 'z', velocity.z);
        } else if (setting->quantity == ARC_SET_GRAVITY) {
            put_coordinate_setting(text, setting->name, axes.depth.is_z_up ? 'z' : 'y',
                                   -axes.side.up * calibration->gravity);
        } else {
            arc_json_number(text, setting->name,
                            arc_integrator_setting(integrator, setting, 1, 0, 0));
        }
    }
    arc_json_close(text, '}');
}

static void write_calibrated_shot(struct arc_buffer *text,
                                  const struct arc_shot_calibration *calibration,
                                  const struct arc_engine_shot *shot) {
    struct arc_axes3 axes = calibration->axes;
    struct arc_vec3 velocity = arc_axes3_vector(axes, shot->calibrated);
    arc_json_open(text, "calibrated", '{');
    arc_json_velocity(text, velocity, axes.depth);
    if (shot->outcome != ARC_NO_LEVEL)
        arc_json_word(text, "outcome", arc_outcome_name(shot->outcome));
    arc_json_close(text, '}');
    if (axes.depth.sign == 0) {
        struct arc_jump_rules rules = arc_jump_rules_plain(
            (struct arc_vec2){shot->calibrated.x, shot->calibrated.y}, calibration->gravity);
        arc_json_settings(text, &calibration->integrator, axes.side.up, &rules, NULL, true);
    } else if (calibration->integrator.preset->has_3d) {
        write_3d_settings(text, calibration, velocity);
    }
}

void arc_json_engine_shot(struct arc_output *output, const struct arc_shot_calibration *calibration,
                          size_t index, const struct arc_view *view) {
    struct arc_buffer *text = &output->text;
    const struct arc_preset *preset = calibration->integrator.preset;
    const struct arc_engine_shot *shot = &calibration->shots[index];
    struct arc_axes3 axes = calibration->axes;
    open_engine(text, &calibration->integrator,
                axes.depth.sign == 0 ? preset->verified : preset->verified_3d);
    ARC_JSON_NUMBERS(text, {"frame", (double)shot->frame}, {"miss", shot->miss});
    arc_json_open(text, "end", '{');
    arc_json_position(text, arc_axes3_point(axes, shot->end), axes.depth);
    arc_json_close(text, '}');
    if (shot->is_calibrated)
        write_calibrated_shot(text, calibration, shot);
    struct shot_replay replay = {shot->textbook, shot->frame + 1, axes, view->decimals};
    close_engine(output, view, produce_shot_frames, &replay, sizeof replay);
}

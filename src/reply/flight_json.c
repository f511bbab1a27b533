/* Writes a flight's segments, SVG path, collisions and bounces as JSON. */
#include "reply/flight_json.h"

#include "reply/frames.h"
#include "reply/json_write.h"

/* What the writers of a flight's lists read. It is kept in the output's pool. */
struct flight_context {
    const struct arc_flight *flight;
    const struct arc_view *view;
};

/* These list a state's members as arguments for ARC_JSON_NUMBERS. */
#define TIME_AND_POSITION(state)                                                                   \
    {"t", (state).t}, {"x", (state).x}, {                                                          \
        "y", (state).y                                                                             \
    }
#define STATE(state)                                                                               \
    TIME_AND_POSITION(state), {"vx", (state).vx}, {                                                \
        "vy", (state).vy                                                                           \
    }

#define TIME_AND_POSITION3(state)                                                                  \
    {"t", (state).t}, {"x", (state).position.x}, {"y", (state).position.y}, {                      \
        "z", (state).position.z                                                                    \
    }
#define STATE3(state)                                                                              \
    TIME_AND_POSITION3(state), {"vx", (state).velocity.x}, {"vy", (state).velocity.y}, {           \
        "vz", (state).velocity.z                                                                   \
    }

static void write_segment3(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_trajectory *trajectory =
        &((const struct flight_context *)context)->flight->trajectory;
    const struct arc_segment *segment = &trajectory->segments[index];
    struct arc_state3 start = arc_trajectory_state3(trajectory, index);
    struct arc_vec3 acceleration =
        arc_axes3_vector(arc_trajectory_axes3(trajectory),
                         (struct arc_vec3){segment->ax, segment->ay, trajectory->depths[index].az});
    arc_json_open_item(buffer, index);
    arc_json_word(buffer, "phase", arc_phase_name(segment->phase));
    ARC_JSON_NUMBERS(buffer, STATE3(start), {"duration", segment->duration}, {"ax", acceleration.x},
                     {"ay", acceleration.y}, {"az", acceleration.z});
    arc_json_close(buffer, '}');
}

static void write_segment(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct flight_context *list = context;
    struct arc_segment segment = arc_trajectory_segment(&list->flight->trajectory, index);
    arc_json_open_item(buffer, index);
    arc_json_word(buffer, "phase", arc_phase_name(segment.phase));
    ARC_JSON_NUMBERS(buffer, STATE(segment.start), {"duration", segment.duration},
                     {"ax", segment.ax}, {"ay", segment.ay});
    arc_json_close(buffer, '}');
}

__attribute__((always_inline)) static inline char *put_point(char *at, struct arc_state state,
                                                             int decimals) {
    return arc_put_fixed(arc_put(arc_put_fixed(at, state.x, decimals), " "), state.y, decimals);
}

/* Writes one segment as a quadratic Bézier curve of an SVG path. It is inlined twice, so that the
 * default of 6 decimals is a compile-time constant in one copy. */
__attribute__((always_inline)) static inline char *
put_curve(char *at, const struct arc_trajectory *trajectory, size_t index, int decimals) {
    const struct arc_segment *segment = &trajectory->segments[index];
    struct arc_axes axes = trajectory->axes;
    if (index == 0)
        at = put_point(arc_put(at, "M"), arc_axes_state(axes, segment->start), decimals);
    at = put_point(arc_put(at, " Q"), arc_axes_state(axes, arc_segment_control(segment)), decimals);
    return put_point(arc_put(at, " "),
                     arc_axes_state(axes, arc_trajectory_segment_end(trajectory, index)), decimals);
}

static void write_path_curve(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct flight_context *list = context;
    const struct arc_trajectory *trajectory = &list->flight->trajectory;
    int decimals = list->view->decimals;
    char *at = arc_buffer_reserve(buffer, 7 * ARC_NUMBER_SIZE);
    if (at)
        arc_buffer_commit(buffer, decimals == 6 ? put_curve(at, trajectory, index, 6)
                                                : put_curve(at, trajectory, index, decimals));
}

/* Writes one segment of a path that is seen from above. `lift` is 1 for the throw, whose height is
 * drawn up the screen, and 0 for its shadow. */
__attribute__((always_inline)) static inline char *
put_curve_from_above(char *at, const struct arc_trajectory *trajectory, size_t index, double lift,
                     int decimals) {
    struct arc_curve curve = arc_trajectory_curve_from_above(trajectory, index, lift);
    struct arc_axes axes = arc_axes3_ground(arc_trajectory_axes3(trajectory));
    if (index == 0)
        at = put_point(arc_put(at, "M"), arc_axes_state(axes, curve.start), decimals);
    at = put_point(arc_put(at, " Q"), arc_axes_state(axes, curve.control), decimals);
    return put_point(arc_put(at, " "), arc_axes_state(axes, curve.end), decimals);
}

static void write_curve_from_above(struct arc_buffer *buffer, const struct flight_context *list,
                                   size_t index, double lift) {
    const struct arc_trajectory *trajectory = &list->flight->trajectory;
    int decimals = list->view->decimals;
    char *at = arc_buffer_reserve(buffer, 7 * ARC_NUMBER_SIZE);
    if (at)
        arc_buffer_commit(
            buffer, decimals == 6 ? put_curve_from_above(at, trajectory, index, lift, 6)
                                  : put_curve_from_above(at, trajectory, index, lift, decimals));
}

static void write_lifted_curve(struct arc_buffer *buffer, const void *context, size_t index) {
    write_curve_from_above(buffer, context, index, 1);
}

static void write_shadow_curve(struct arc_buffer *buffer, const void *context, size_t index) {
    write_curve_from_above(buffer, context, index, 0);
}

__attribute__((always_inline)) static inline void write_path(struct arc_output *output,
                                                             const char *key,
                                                             arc_item_writer *write,
                                                             const struct flight_context *list) {
    arc_json_literal(&output->text, key, "\"");
    arc_output_list(output, list->flight->trajectory.count, write, list);
    arc_buffer_put(&output->text, "\"");
}

/* Writes "normal" and "kind" for a normal that is in the caller's coordinates. */
static void write_contact(struct arc_buffer *buffer, struct arc_vec3 normal,
                          struct arc_depth_axis depth, enum arc_contact_kind kind) {
    arc_json_open(buffer, "normal", '{');
    arc_json_position(buffer, normal, depth);
    arc_json_close(buffer, '}');
    arc_json_word(buffer, "kind", arc_contact_kind_name(kind));
}

void arc_json_contact(struct arc_buffer *buffer, struct arc_vec2 normal,
                      enum arc_contact_kind kind) {
    write_contact(buffer, (struct arc_vec3){normal.x, normal.y, 0}, (struct arc_depth_axis){0},
                  kind);
}

/* Writes "t" and a position that is in solver coordinates. */
__attribute__((always_inline)) static inline void
write_time_and_place(struct arc_buffer *buffer, const struct arc_trajectory *trajectory, double t,
                     struct arc_vec3 place) {
    if (trajectory->depths) {
        struct arc_state3 state = {t, .position =
                                          arc_axes3_point(arc_trajectory_axes3(trajectory), place)};
        ARC_JSON_NUMBERS(buffer, TIME_AND_POSITION3(state));
    } else {
        ARC_JSON_NUMBERS(buffer, {"t", t}, {"x", arc_axes_x(trajectory->axes, place.x)},
                         {"y", arc_axes_y(trajectory->axes, place.y)});
    }
}

/* Writes "normal", "kind" and "solid". */
static void write_what_was_hit(struct arc_buffer *buffer, const struct arc_flight *flight,
                               const struct arc_collision *collision) {
    struct arc_axes3 axes = arc_trajectory_axes3(&flight->trajectory);
    struct arc_vec3 normal = {collision->normal.x, collision->normal.y, collision->normal_z};
    write_contact(buffer, arc_axes3_vector(axes, normal), axes.depth, collision->kind);
    arc_json_number(buffer, "solid", (double)collision->solid);
}

static void write_collision(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_flight *flight = context;
    const struct arc_collision *collision = &flight->collisions[index];
    arc_json_open_item(buffer, index);
    write_time_and_place(
        buffer, &flight->trajectory, collision->t,
        (struct arc_vec3){collision->position.x, collision->position.y, collision->z});
    write_what_was_hit(buffer, flight, collision);
    /* A wall that is seen from above has no top to fall short of. */
    if (collision->kind == ARC_WALL && !flight->trajectory.depths) {
        arc_json_number(buffer, "short_by", collision->short_by);
        arc_json_boolean(buffer, "cleared", collision->cleared);
        arc_json_boolean(buffer, "ledge", collision->ledge);
    }
    arc_json_close(buffer, '}');
}

void arc_json_outcome(struct arc_output *output, const struct arc_flight *flight) {
    if (flight->outcome == ARC_NO_LEVEL)
        return;
    arc_json_word(&output->text, "outcome", arc_outcome_name(flight->outcome));
    arc_json_list(output, "collisions", flight->collision_count, write_collision, flight);
    const struct arc_hazard_hit *hit = &flight->hazard;
    if (!hit->is_hit)
        return;
    arc_json_open(&output->text, "hazard", '{');
    write_time_and_place(&output->text, &flight->trajectory, hit->t,
                         (struct arc_vec3){hit->position.x, hit->position.y, hit->z});
    arc_json_number(&output->text, "index", (double)hit->index);
    arc_json_close(&output->text, '}');
}

static void write_apex_and_end(struct arc_buffer *text, const struct arc_trajectory *trajectory) {
    if (trajectory->depths) {
        struct arc_state3 apex =
            arc_trajectory_state3(trajectory, arc_trajectory_highest_index(trajectory));
        struct arc_state3 end = arc_trajectory_state3(trajectory, trajectory->count);
        ARC_JSON_OBJECT(text, "apex", TIME_AND_POSITION3(apex));
        ARC_JSON_OBJECT(text, "end", STATE3(end));
    } else {
        struct arc_state apex = arc_trajectory_apex(trajectory);
        struct arc_state end = arc_trajectory_end(trajectory);
        ARC_JSON_OBJECT(text, "apex", TIME_AND_POSITION(apex));
        ARC_JSON_OBJECT(text, "end", STATE(end));
    }
}

void arc_json_flight(struct arc_output *output, const struct arc_flight *flight,
                     const struct arc_view *view) {
    const struct arc_trajectory *trajectory = &flight->trajectory;
    struct arc_buffer *text = &output->text;
    struct flight_context *list =
        arc_output_keep(output, &(struct flight_context){flight, view}, sizeof *list);
    if (!list)
        return;

    arc_json_number(text, "duration", trajectory->end.t);
    write_apex_and_end(text, trajectory);
    arc_json_outcome(output, flight);
    arc_json_list(output, "segments", trajectory->count,
                  trajectory->depths ? write_segment3 : write_segment, list);
    if (trajectory->depth_axis.is_z_up) {
        write_path(output, "path", write_lifted_curve, list);
        write_path(output, "shadow", write_shadow_curve, list);
    } else {
        write_path(output, "path", write_path_curve, list);
    }
    if (view->has_frames)
        arc_json_frames(output, trajectory, view);
}

struct bounce_context {
    const struct arc_bounce_list *rebounds;
    const struct arc_flight *flight;
    bool names_contacts;
};

/* Writes "normal" and "kind" for a bounce on the flat ground. Most bounces of /throw are such, and
 * they all have the same text. */
static void write_ground_contact(struct arc_buffer *buffer,
                                 const struct arc_trajectory *trajectory) {
    if (trajectory->depth_axis.is_z_up)
        arc_buffer_put(buffer, ",\"normal\":{\"x\":0,\"y\":0,\"z\":1");
    else if (trajectory->axes.up > 0)
        arc_buffer_put(buffer, ",\"normal\":{\"x\":0,\"y\":1");
    else
        arc_buffer_put(buffer, ",\"normal\":{\"x\":0,\"y\":-1");
    if (trajectory->depths && !trajectory->depth_axis.is_z_up)
        arc_buffer_put(buffer, ",\"z\":0");
    arc_buffer_put(buffer, "},\"kind\":\"floor\"");
}

static void write_rebound(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct bounce_context *list = context;
    const struct arc_bounce_point *rebound = &list->rebounds->items[index];
    const struct arc_flight *flight = list->flight;
    arc_json_open_item(buffer, index);
    write_time_and_place(buffer, &flight->trajectory, rebound->t, rebound->place);
    if (list->names_contacts && rebound->collision == ARC_NO_COLLISION) {
        write_ground_contact(buffer, &flight->trajectory);
    } else if (list->names_contacts) {
        write_what_was_hit(buffer, flight, &flight->collisions[rebound->collision]);
    }
    ARC_JSON_NUMBERS(buffer, {"impact_speed", rebound->impact_speed},
                     {"rebound_speed", rebound->rebound_speed},
                     {"velocity_loss", rebound->impact_speed - rebound->rebound_speed},
                     {"peak_height", rebound->peak_height});
    arc_json_close(buffer, '}');
}

void arc_json_bounces(struct arc_output *output, const struct arc_bounce_list *rebounds,
                      const struct arc_flight *flight, bool names_contacts) {
    struct bounce_context *list = arc_output_keep(
        output, &(struct bounce_context){rebounds, flight, names_contacts}, sizeof *list);
    if (list)
        arc_json_list(output, "bounces", rebounds->count, write_rebound, list);
}

#include "reply/flight_json.h"

#include "reply/frames.h"
#include "reply/json_write.h"

struct subject {
    const struct arc_flight *flight;
    const struct arc_view *view;
};

#define PLACE(state)                                                                               \
    {"t", (state).t}, {"x", (state).x}, {                                                          \
        "y", (state).y                                                                             \
    }
#define STATE(state)                                                                               \
    PLACE(state), {"vx", (state).vx}, {                                                            \
        "vy", (state).vy                                                                           \
    }

static void write_segment(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct subject *subject = context;
    struct arc_segment segment = arc_trajectory_segment(&subject->flight->trajectory, index);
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

/* Inlined twice, so that the usual decimals are a constant. */
__attribute__((always_inline)) static inline char *
put_curve(char *at, const struct arc_trajectory *trajectory, size_t index, int decimals) {
    const struct arc_segment *segment = &trajectory->segments[index];
    struct arc_axes axes = trajectory->axes;
    if (index == 0)
        at = put_point(arc_put(at, "M"), arc_axes_state(axes, segment->start), decimals);
    at = put_point(arc_put(at, " Q"), arc_axes_state(axes, arc_segment_control(segment)), decimals);
    return put_point(arc_put(at, " "),
                     arc_axes_state(axes, arc_trajectory_joint(trajectory, index)), decimals);
}

static void write_path_curve(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct subject *subject = context;
    const struct arc_trajectory *trajectory = &subject->flight->trajectory;
    int decimals = subject->view->decimals;
    char *at = arc_buffer_reserve(buffer, 7 * ARC_NUMBER_SIZE);
    if (at)
        arc_buffer_commit(buffer, decimals == 6 ? put_curve(at, trajectory, index, 6)
                                                : put_curve(at, trajectory, index, decimals));
}

void arc_json_surface(struct arc_buffer *buffer, struct arc_point normal,
                      enum arc_contact_kind kind) {
    arc_json_open(buffer, "normal", '{');
    arc_json_number(buffer, "x", normal.x);
    arc_json_number(buffer, "y", normal.y);
    arc_json_close(buffer, '}');
    arc_json_word(buffer, "kind", arc_contact_kind_name(kind));
}

static void write_collision(struct arc_buffer *buffer, const void *context, size_t index) {
    struct arc_collision collision = arc_flight_collision(context, index);
    arc_json_open_item(buffer, index);
    ARC_JSON_NUMBERS(buffer, {"t", collision.t}, {"x", collision.position.x},
                     {"y", collision.position.y});
    arc_json_surface(buffer, collision.normal, collision.kind);
    arc_json_number(buffer, "solid", (double)collision.solid);
    if (collision.kind == ARC_WALL) {
        arc_json_number(buffer, "short_by", collision.short_by);
        arc_json_boolean(buffer, "cleared", collision.cleared);
        arc_json_boolean(buffer, "ledge", collision.ledge);
    }
    arc_json_close(buffer, '}');
}

void arc_json_outcome(struct arc_output *output, const struct arc_flight *flight) {
    if (flight->outcome == ARC_NO_LEVEL)
        return;
    arc_json_word(&output->text, "outcome", arc_outcome_name(flight->outcome));
    arc_json_list(output, "collisions", flight->collision_count, write_collision, flight);
    if (!flight->hazard.happens)
        return;
    struct arc_point place = arc_axes_point(flight->trajectory.axes, flight->hazard.position);
    arc_json_open(&output->text, "hazard", '{');
    ARC_JSON_NUMBERS(&output->text, {"t", flight->hazard.t}, {"x", place.x}, {"y", place.y},
                     {"index", (double)flight->hazard.index});
    arc_json_close(&output->text, '}');
}

void arc_json_flight(struct arc_output *output, const struct arc_flight *flight,
                     const struct arc_view *view) {
    const struct arc_trajectory *trajectory = &flight->trajectory;
    struct arc_buffer *text = &output->text;
    struct subject *subject =
        arc_output_keep(output, &(struct subject){flight, view}, sizeof *subject);
    if (!subject)
        return;

    struct arc_state apex = arc_trajectory_apex(trajectory);
    struct arc_state end = arc_trajectory_end(trajectory);
    arc_json_number(text, "duration", trajectory->end.t);
    ARC_JSON_OBJECT(text, "apex", PLACE(apex));
    ARC_JSON_OBJECT(text, "end", STATE(end));

    arc_json_outcome(output, flight);
    arc_json_list(output, "segments", trajectory->count, write_segment, subject);
    arc_json_literal(text, "path", "\"");
    arc_output_list(output, trajectory->count, write_path_curve, subject);
    arc_buffer_put(text, "\"");
    if (view->has_frames)
        arc_json_frames(output, trajectory, view);
}

/* Writes a flight's segments, SVG path, collisions and bounces as JSON. */
#include "reply/flight_json.h"

#include "reply/frames.h"
#include "reply/json_write.h"

/* What the writers of a flight's lists read. It is kept in the output's pool. */
struct flight_context {
    const struct arc_flight *flight;
    const struct arc_view *view;
};

/* These two list a state's members as arguments for ARC_JSON_NUMBERS. */
#define TIME_AND_POSITION(state)                                                                   \
    {"t", (state).t}, {"x", (state).x}, {                                                          \
        "y", (state).y                                                                             \
    }
#define STATE(state)                                                                               \
    TIME_AND_POSITION(state), {"vx", (state).vx}, {                                                \
        "vy", (state).vy                                                                           \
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

void arc_json_contact(struct arc_buffer *buffer, struct arc_vec2 normal,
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
    arc_json_contact(buffer, collision.normal, collision.kind);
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
    if (!flight->hazard.is_hit)
        return;
    struct arc_vec2 position = arc_axes_point(flight->trajectory.axes, flight->hazard.position);
    arc_json_open(&output->text, "hazard", '{');
    ARC_JSON_NUMBERS(&output->text, {"t", flight->hazard.t}, {"x", position.x}, {"y", position.y},
                     {"index", (double)flight->hazard.index});
    arc_json_close(&output->text, '}');
}

void arc_json_flight(struct arc_output *output, const struct arc_flight *flight,
                     const struct arc_view *view) {
    const struct arc_trajectory *trajectory = &flight->trajectory;
    struct arc_buffer *text = &output->text;
    struct flight_context *list =
        arc_output_keep(output, &(struct flight_context){flight, view}, sizeof *list);
    if (!list)
        return;

    struct arc_state apex = arc_trajectory_apex(trajectory);
    struct arc_state end = arc_trajectory_end(trajectory);
    arc_json_number(text, "duration", trajectory->end.t);
    ARC_JSON_OBJECT(text, "apex", TIME_AND_POSITION(apex));
    ARC_JSON_OBJECT(text, "end", STATE(end));

    arc_json_outcome(output, flight);
    arc_json_list(output, "segments", trajectory->count, write_segment, list);
    arc_json_literal(text, "path", "\"");
    arc_output_list(output, trajectory->count, write_path_curve, list);
    arc_buffer_put(text, "\"");
    if (view->has_frames)
        arc_json_frames(output, trajectory, view);
}

struct bounce_context {
    const struct arc_bounce_list *rebounds;
    const struct arc_flight *flight;
};

static void write_rebound(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct bounce_context *list = context;
    const struct arc_bounce_point *rebound = &list->rebounds->items[index];
    const struct arc_flight *flight = list->flight;
    arc_json_open_item(buffer, index);
    ARC_JSON_NUMBERS(buffer, {"t", rebound->t}, {"x", rebound->place.x}, {"y", rebound->place.y});
    if (flight && rebound->collision == ARC_NO_COLLISION) {
        arc_json_contact(buffer, (struct arc_vec2){0, flight->trajectory.axes.up}, ARC_FLOOR);
    } else if (flight) {
        struct arc_collision collision = arc_flight_collision(flight, rebound->collision);
        arc_json_contact(buffer, collision.normal, collision.kind);
        arc_json_number(buffer, "solid", (double)collision.solid);
    }
    ARC_JSON_NUMBERS(buffer, {"impact_speed", rebound->impact_speed},
                     {"rebound_speed", rebound->rebound_speed},
                     {"velocity_loss", rebound->impact_speed - rebound->rebound_speed},
                     {"peak_height", rebound->peak_height});
    arc_json_close(buffer, '}');
}

void arc_json_bounces(struct arc_output *output, const struct arc_bounce_list *rebounds,
                      const struct arc_flight *flight) {
    struct bounce_context *list =
        arc_output_keep(output, &(struct bounce_context){rebounds, flight}, sizeof *list);
    if (list)
        arc_json_list(output, "bounces", rebounds->count, write_rebound, list);
}

/* JSON requests for property tests, and checks of their replies. */
#include "json_request.h"

#include <stdarg.h>
#include <stdio.h>

void add_members(struct json_request *request, const char *format, ...) {
    size_t length = strlen(request->text);
    request->text[length++] = ',';
    va_list values;
    va_start(values, format);
    int added = vsnprintf(request->text + length, sizeof request->text - length, format, values);
    va_end(values);
    REQUIRE(length + (size_t)added + 1 < sizeof request->text, "the request is too long");
}

void add_number(struct json_request *request, const char *name, double value) {
    add_members(request, "\"%s\":%.17g", name, value);
}

cJSON *send_request(const char *path, const struct json_request *request, unsigned *status) {
    char body[sizeof request->text + 32];
    snprintf(body, sizeof body, "{\"decimals\":12%s}", request->text);
    return post(path, "", arc_text_of(body), status);
}

cJSON *send_ok(const char *path, const struct json_request *request) {
    unsigned status = 0;
    cJSON *reply = send_request(path, request, &status);
    REQUIRE(status == 200, "%s, for %s", string_at(reply, "detail"), request->text);
    return reply;
}

struct arc_state state_of(const cJSON *object) {
    return (struct arc_state){number_at(object, "t"), number_at(object, "x"),
                              number_at(object, "y"), number_at(object, "vx"),
                              number_at(object, "vy")};
}

struct arc_segment segment_of(const cJSON *object) {
    return (struct arc_segment){.start = state_of(object),
                                .duration = number_at(object, "duration"),
                                .ax = number_at(object, "ax"),
                                .ay = number_at(object, "ay")};
}

static struct arc_state state_after(struct arc_segment segment, double elapsed) {
    struct arc_state from = segment.start;
    return (struct arc_state){from.t + elapsed,
                              from.x + from.vx * elapsed + 0.5 * segment.ax * elapsed * elapsed,
                              from.y + from.vy * elapsed + 0.5 * segment.ay * elapsed * elapsed,
                              from.vx + segment.ax * elapsed, from.vy + segment.ay * elapsed};
}

struct arc_state state_at(const cJSON *trajectory, double t) {
    const cJSON *item = item_at(trajectory, "segments.0");
    while (item->next && number_at(item->next, "t") <= t)
        item = item->next;
    struct arc_segment segment = segment_of(item);
    return state_after(segment, t - segment.start.t);
}

void require_joined(const cJSON *trajectory, struct arc_vec2 size, const char *context) {
    double duration = number_at(trajectory, "duration");
    REQUIRE_NEAR(number_at(trajectory, "segments.0.t"), 0, 0, context);
    REQUIRE_NEAR(number_at(trajectory, "end.t"), duration, 0, context);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, item_at(trajectory, "segments")) {
        struct arc_segment segment = segment_of(item);
        struct arc_state end = state_after(segment, segment.duration);
        struct arc_state next = state_of(item->next ? item->next : item_at(trajectory, "end"));
        REQUIRE(segment.duration >= 0, "a negative duration in %s", context);
        REQUIRE_NEAR(end.t, next.t, 1e-9 * duration, context);
        REQUIRE_NEAR(end.x, next.x, 1e-9 * size.x, context);
        REQUIRE_NEAR(end.y, next.y, 1e-9 * size.y, context);
    }
}

struct frame_clock add_clock(struct json_request *request, struct random *random, double duration) {
    double fps = random_scale(random, 1, fmax(1, fmin(1000, 300 / duration)));
    if (random_chance(random, 0.3))
        fps = round(fps);
    struct frame_clock frame_clock = {{1 / fps}, 1};
    if (random_chance(random, 0.7)) {
        add_number(request, "fps", fps);
        return frame_clock;
    }
    for (frame_clock.count = 0; frame_clock.count < 3; frame_clock.count++)
        frame_clock.lengths[frame_clock.count] = random_between(random, 0.3, 2) / fps;
    add_members(request, "\"frame_times\":[%.17g,%.17g,%.17g]", frame_clock.lengths[0],
                frame_clock.lengths[1], frame_clock.lengths[2]);
    return frame_clock;
}

void require_frames(const cJSON *trajectory, const struct frame_clock *frame_clock, bool snapped,
                    struct arc_vec2 size, const char *context) {
    const double printed = 1e-12; /* The reply has twelve decimals. */
    double retraced = number_at(trajectory, "segments.0.y");
    size_t index = 0;
    const cJSON *item = NULL;
    REQUIRE_NEAR(number_at(trajectory, "frames.0.t"), 0, 0, context);
    cJSON_ArrayForEach (item, item_at(trajectory, "frames")) {
        struct arc_state frame = state_of(item);
        struct arc_state exact = state_at(trajectory, frame.t);
        double length = frame_clock->lengths[index++ % frame_clock->count];
        REQUIRE_NEAR(frame.x, exact.x, 1e-9 * size.x + printed * (1 + fabs(exact.vx)), context);
        REQUIRE_NEAR(frame.y, exact.y, 1e-9 * size.y + printed * (1 + fabs(exact.vy)), context);
        REQUIRE_NEAR(frame.y, retraced, 1e-9 * size.y + 2 * printed * (double)index, context);
        retraced += number_at(item, "step_vy") * length;

        if (!item->next) {
            REQUIRE_NEAR(frame.t, number_at(trajectory, "duration"), 2 * printed, context);
            REQUIRE_NEAR(number_at(item, "step_vy"), 0, 0, context);
        } else if (!item->next->next || (snapped && number_at(item->next, "vy") == 0)) {
            double step = number_at(item->next, "t") - frame.t;
            REQUIRE(step > 0.99e-6 && step < length + 1.01e-6, "a step of %g in %s", step, context);
        } else {
            REQUIRE_NEAR(number_at(item->next, "t") - frame.t, length, 1e-9, context);
        }
    }
}

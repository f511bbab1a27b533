#include "reply.h"

#include <stdarg.h>
#include <stdio.h>

void add(struct question *question, const char *format, ...) {
    size_t length = strlen(question->text);
    question->text[length++] = ',';
    va_list values;
    va_start(values, format);
    int added = vsnprintf(question->text + length, sizeof question->text - length, format, values);
    va_end(values);
    REQUIRE(length + (size_t)added + 1 < sizeof question->text, "the question is too long");
}

void add_number(struct question *question, const char *name, double value) {
    add(question, "\"%s\":%.17g", name, value);
}

cJSON *ask_anyway(const char *path, const struct question *question, unsigned *status) {
    char body[sizeof question->text + 32];
    snprintf(body, sizeof body, "{\"decimals\":12%s}", question->text);
    return post(path, "", arc_text_of(body), status);
}

cJSON *ask(const char *path, const struct question *question) {
    unsigned status = 0;
    cJSON *reply = ask_anyway(path, question, &status);
    REQUIRE(status == 200, "%s, for %s", string_at(reply, "detail"), question->text);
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

static struct arc_state fly(struct arc_segment segment, double elapsed) {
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
    return fly(segment, t - segment.start.t);
}

void require_joined(const cJSON *trajectory, struct arc_point size, const char *context) {
    double duration = number_at(trajectory, "duration");
    REQUIRE_NEAR(number_at(trajectory, "segments.0.t"), 0, 0, context);
    REQUIRE_NEAR(number_at(trajectory, "end.t"), duration, 0, context);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, item_at(trajectory, "segments")) {
        struct arc_segment segment = segment_of(item);
        struct arc_state end = fly(segment, segment.duration);
        struct arc_state next = state_of(item->next ? item->next : item_at(trajectory, "end"));
        REQUIRE(segment.duration >= 0, "a negative duration in %s", context);
        REQUIRE_NEAR(end.t, next.t, 1e-9 * duration, context);
        REQUIRE_NEAR(end.x, next.x, 1e-9 * size.x, context);
        REQUIRE_NEAR(end.y, next.y, 1e-9 * size.y, context);
    }
}

struct ticks add_clock(struct question *question, struct random *random, double duration) {
    double fps = random_scale(random, 1, fmax(1, fmin(1000, 300 / duration)));
    if (random_chance(random, 0.3))
        fps = round(fps);
    struct ticks ticks = {{1 / fps}, 1};
    if (random_chance(random, 0.7)) {
        add_number(question, "fps", fps);
        return ticks;
    }
    for (ticks.count = 0; ticks.count < 3; ticks.count++)
        ticks.lengths[ticks.count] = random_between(random, 0.3, 2) / fps;
    add(question, "\"frame_times\":[%.17g,%.17g,%.17g]", ticks.lengths[0], ticks.lengths[1],
        ticks.lengths[2]);
    return ticks;
}

void require_frames(const cJSON *trajectory, const struct ticks *ticks, bool snapped,
                    struct arc_point size, const char *context) {
    const double printed = 1e-12; /* twelve decimals */
    double retraced = number_at(trajectory, "segments.0.y");
    size_t index = 0;
    const cJSON *item = NULL;
    REQUIRE_NEAR(number_at(trajectory, "frames.0.t"), 0, 0, context);
    cJSON_ArrayForEach (item, item_at(trajectory, "frames")) {
        struct arc_state frame = state_of(item);
        struct arc_state exact = state_at(trajectory, frame.t);
        double length = ticks->lengths[index++ % ticks->count];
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

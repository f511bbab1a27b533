/* Builds a JSON request from numbers, and reads its reply back into structs. The property tests go
 * through JSON in both directions so that they test the whole service, and not only the solver. */
#ifndef ARC_TESTS_JSON_REQUEST_H
#define ARC_TESTS_JSON_REQUEST_H

#include "support.h"

#include "core/trajectory/sampler.h"

struct json_request {
    char text[16384]; /* The members of the JSON object, each with a comma before it. */
};

/* Appends members in printf style: add_members(&request, "\"height\":%.17g", height). */
ARC_PRINTF(2) void add_members(struct json_request *request, const char *format, ...);

/* Appends one numeric member, with all of its digits. */
void add_number(struct json_request *request, const char *name, double value);

/* Sends the request and returns the reply, whatever its status. The caller deletes it. */
cJSON *send_request(const char *path, const struct json_request *request, unsigned *status);

/* Like send_request, but the test fails unless the status is 200. */
cJSON *send_ok(const char *path, const struct json_request *request);

/* These read a state, or a segment, from an object in a reply. */
struct arc_state state_of(const cJSON *object);
struct arc_segment segment_of(const cJSON *object);

/* Returns the state at time `t`, computed from a reply's segments with the textbook formula. */
struct arc_state state_at(const cJSON *trajectory, double t);

/* Fails unless the segments follow each other from time 0 to the end, within 1e-9 of `size`. */
void require_joined(const cJSON *trajectory, struct arc_vec2 size, const char *context);

/* The frame lengths that a request asked for, in seconds. A fixed rate has just one. */
struct frame_clock {
    double lengths[4];
    size_t count;
};

/* Adds a random `fps` or `frame_times` that divides `duration` into a few hundred frames at
 * most. */
struct frame_clock add_clock(struct json_request *request, struct random *random, double duration);

/* Fails unless the frames lie on the segments, have the requested lengths, and can be retraced from
 * `step_vy`. With `snapped`, an apex may shorten a step. `size` scales the tolerances of x and
 * y. */
void require_frames(const cJSON *trajectory, const struct frame_clock *frame_clock, bool snapped,
                    struct arc_vec2 size, const char *context);

#endif

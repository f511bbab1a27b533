/* Builds a request in a random tile grid, sends it to a route, and checks the trajectory in the
 * reply. */
#ifndef ARC_TESTS_GRID_REQUEST_H
#define ARC_TESTS_GRID_REQUEST_H

#include "scenario.h"

struct grid_request {
    struct random random;
    struct scenario scenario; /* Supplies the grid, the body and the origin. */
    /* True if every number is on the grid or a simple fraction, which causes ties. */
    bool is_round;
    const char *path;
    struct arc_buffer query;
    cJSON *reply;
    unsigned status;
};

/* Starts a request in a grid with slopes and one-way tiles. Unless `is_round` is set, the body fits
 * where it starts, and is in the air or on the middle of a top. `request` must be zeroed or have
 * been used before. */
void grid_request_start(struct grid_request *request, uint64_t seed, bool is_round);

/* Returns a random number from `low` to `high`. For a round request it is `low` plus a multiple of
 * `step`. */
double grid_request_pick(struct grid_request *request, double low, double high, double step);

/* Adds a field to the query unless the value is NaN, and returns the value. */
double grid_request_add(struct grid_request *request, const char *name, double value);

/* Sends the request with its level, and stores the reply. The test fails on any error but
 * `infeasible`. */
void grid_request_send(struct grid_request *request, const char *path);
void grid_request_free(struct grid_request *request);

/* Like REQUIRE, but the message quotes the request. */
#define REQUIRE_IN(request, condition, message)                                                    \
    REQUIRE(condition, "%s in %s?%s", message, (request)->path,                                    \
            arc_buffer_string(&(request)->query))

/* Returns whether the reply has a warning with this code. */
bool has_warning(const cJSON *reply, const char *code);

/* Returns whether the body would be inside a solid, or through a one-way tile, if it moved slightly
 * against `normal`. */
bool has_solid_behind(const struct scenario *scenario, struct arc_vec2 at, struct arc_vec2 normal);

/* Fails unless the segments join up, finish at `end` and never take the body into a solid. */
void require_valid_path(struct grid_request *request, const cJSON *trajectory);

/* Returns the `x` and `y` of a JSON object. */
static inline struct arc_vec2 position_of(const cJSON *object) {
    return (struct arc_vec2){number_at(object, "x"), number_at(object, "y")};
}

#endif

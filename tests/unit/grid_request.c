/* Requests in random tile grids. */
#include "grid_request.h"

static struct level level;

double grid_request_pick(struct grid_request *request, double low, double high, double step) {
    double value = random_between(&request->random, low, high);
    return request->is_round ? low + step * round((value - low) / step) : value;
}

/* Picks a body size and an origin that are not round numbers, and at which the body fits. */
static void choose_off_grid_start(struct grid_request *request) {
    struct scenario *scenario = &request->scenario;
    struct arc_vec2 size = scenario->grid.size;
    double scale = random_chance(&request->random, 0.7);
    scenario->body = (struct arc_body){scale * grid_request_pick(request, 0.1, 0.9, 0) * size.x,
                                       scale * grid_request_pick(request, 0.1, 0.9, 0) * size.y};
    do {
        scenario->origin = (struct arc_vec2){grid_request_pick(request, 1, COLUMNS - 1, 0) * size.x,
                                             grid_request_pick(request, 1, ROWS + 1, 0) * size.y};
        if (random_chance(&request->random, 0.6))
            scenario->origin.y = round(scenario->origin.y / size.y) * size.y;
    } while (
        !grid_fits_body(&scenario->grid, scenario->body, scenario->origin.x,
                        scenario->origin.y + 1e-5) ||
        !grid_fits_body(&scenario->grid, scenario->body, scenario->origin.x, scenario->origin.y));
}

void grid_request_start(struct grid_request *request, uint64_t seed, bool is_round) {
    request->random = (struct random){seed * 104729 + is_round};
    request->scenario = random_scenario(seed, true);
    request->is_round = is_round;
    /* Half of the grids get a floor to land on, and most are thinned out to leave space for a
     * throw. */
    struct grid *grid = &request->scenario.grid;
    for (int i = 0; i < CELLS; i++) {
        int *cell = &grid->cells[i / COLUMNS][i % COLUMNS];
        if (seed % 2 && i < COLUMNS && *cell == EMPTY)
            *cell = FULL;
        else if (i >= 2 * COLUMNS && seed % 3 && random_chance(&request->random, 0.6))
            *cell = EMPTY;
    }
    if (!is_round)
        choose_off_grid_start(request);
    if (!grid_to_level(grid, seed % OPEN_OUTLINES, &level))
        grid_to_level(grid, TILES, &level);
    request->query.length = 0;
    arc_buffer_put(&request->query, "frames=false");
}

double grid_request_add(struct grid_request *request, const char *name, double value) {
    format_field(&request->query, name, value);
    return value;
}

void grid_request_send(struct grid_request *request, const char *path) {
    if (!strstr(arc_buffer_string(&request->query), "&origin="))
        format_space(&request->query, &request->scenario, &level);
    cJSON_Delete(request->reply);
    request->path = path;
    request->reply =
        post(path, arc_buffer_string(&request->query), (struct arc_text){0}, &request->status);
    REQUIRE_IN(request,
               request->status == 200 ||
                   strcmp(string_at(request->reply, "code"), "infeasible") == 0,
               string_at(request->reply, "detail"));
}

void grid_request_free(struct grid_request *request) {
    cJSON_Delete(request->reply);
    arc_buffer_free(&request->query);
}

bool has_warning(const cJSON *reply, const char *code) {
    for (const cJSON *warning = item_at(reply, "warnings.0"); warning; warning = warning->next)
        if (strcmp(string_at(warning, "code"), code) == 0)
            return true;
    return false;
}

bool has_solid_behind(const struct scenario *scenario, struct arc_vec2 at, struct arc_vec2 normal) {
    const struct grid *grid = &scenario->grid;
    struct arc_vec2 in = arc_add(at, arc_scale(normal, -1e-5));
    double edge = 9e-6; /* This margin also finds the tip of a spike. */
    double half = scenario->body.width / 2 + edge;
    if (grid_overlaps(grid, (struct arc_aabb){{in.x - half, in.y - edge},
                                              {in.x + half, in.y + scenario->body.height + edge}}))
        return true;
    int row = (int)round(at.y / grid->size.y);
    for (int column = (int)floor((at.x - half) / grid->size.x); column * grid->size.x < at.x + half;
         column++)
        if (cell_at(grid, column, row - 1) == ONE_WAY && fabs(row * grid->size.y - at.y) < 1e-9 &&
            normal.y == 1)
            return true;
    return false;
}

static struct arc_vec2 position_after(const cJSON *segment, double t) {
    return (struct arc_vec2){number_at(segment, "x") +
                                 t * (number_at(segment, "vx") + t * number_at(segment, "ax") / 2),
                             number_at(segment, "y") +
                                 t * (number_at(segment, "vy") + t * number_at(segment, "ay") / 2)};
}

void require_valid_path(struct grid_request *request, const cJSON *trajectory) {
    enum { SAMPLES = 12 };
    const struct scenario *scenario = &request->scenario;
    for (const cJSON *segment = item_at(trajectory, "segments.0"); segment;
         segment = segment->next) {
        double duration = number_at(segment, "duration");
        const cJSON *next = segment->next ? segment->next : item_at(trajectory, "end");
        REQUIRE_IN(request,
                   duration >= 0 &&
                       fabs(number_at(segment, "t") + duration - number_at(next, "t")) < 1e-9 &&
                       arc_length(arc_sub(position_of(next), position_after(segment, duration))) <
                           1e-7 + 1e-13 * fabs(number_at(segment, "y")) +
                               1e-13 * fabs(number_at(next, "y")),
                   "the path has a gap");
        for (int i = 0; i <= SAMPLES; i++) {
            struct arc_vec2 at = position_after(segment, duration * i / SAMPLES);
            REQUIRE_IN(request, grid_fits_body(&scenario->grid, scenario->body, at.x, at.y),
                       "it is inside a solid");
        }
    }
}

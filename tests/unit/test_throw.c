/* Tests /throw in random levels: its invariants, and its agreement with a simulation in small
 * steps. */
#include "grid_request.h"
#include "outline.h"

struct ball {
    struct arc_vec2 at, velocity;
    double gravity, restitution, friction, threshold;
};

static struct ball send_random_throw(struct grid_request *request, uint64_t seed, bool is_round) {
    grid_request_start(request, seed, is_round);
    struct arc_vec2 size = request->scenario.grid.size;
    /* Slides are chosen most often in grids with steep slopes. */
    bool slides = seed % (size.y > size.x ? 2 : 5) == 0;
    struct ball ball = {.at = request->scenario.origin};
    ball.velocity.x =
        grid_request_add(request, "velocity.x", grid_request_pick(request, -8, 8, 2) * size.x);
    ball.velocity.y =
        grid_request_add(request, "velocity.y", grid_request_pick(request, -4, 12, 2) * size.y);
    ball.gravity = grid_request_add(request, "gravity", 16 * size.y);
    ball.restitution =
        grid_request_add(request, "restitution", grid_request_pick(request, 0, 0.75, 0.25));
    ball.friction =
        grid_request_add(request, "friction", seed % 4 ? grid_request_pick(request, 0, 1, 0.5) : 0);
    ball.threshold =
        grid_request_add(request, "bounce_threshold",
                         grid_request_pick(request, 0.5, slides ? 12 : 1, 0.5) * size.y);
    grid_request_send(request, "/throw");
    return ball;
}

static double energy_of(const cJSON *state, double gravity) {
    return (pow(number_at(state, "vx"), 2) + pow(number_at(state, "vy"), 2)) / 2 +
           gravity * number_at(state, "y");
}

static void require_no_energy_gain(struct grid_request *request, struct ball ball) {
    double energy = arc_dot(ball.velocity, ball.velocity) / 2 + ball.gravity * ball.at.y;
    const cJSON *end = item_at(request->reply, "end");
    for (const cJSON *state = item_at(request->reply, "segments.0"); state;
         state = state == end  ? NULL
                 : state->next ? state->next
                               : end) {
        REQUIRE_IN(request, energy_of(state, ball.gravity) <= energy + 1e-6, "it gains energy");
        energy = energy_of(state, ball.gravity);
    }
}

/* A point cannot pass between two corners that touch, so those can support it too. */
static bool is_supported(const struct scenario *scenario, struct arc_vec2 at,
                         struct arc_vec2 normal) {
    return has_solid_behind(scenario, at, normal) ||
           (scenario->body.width == 0 && fabs(normal.y) == 1 &&
            has_solid_behind(scenario, at, (struct arc_vec2){1, 0}) &&
            has_solid_behind(scenario, at, (struct arc_vec2){-1, 0}));
}

START_TEST(a_throw_stays_outside_solids_and_never_gains_energy) {
    struct grid_request request = {0};
    size_t bounces = 0;
    size_t wedged = 0;
    for (uint64_t seed = 0; seed < scaled_count(12000); seed++) {
        struct ball ball = send_random_throw(&request, seed / 2, seed % 2);
        if (request.status != 200) {
            REQUIRE_IN(&request,
                       request.is_round && strcmp(string_at(request.reply, "field"), "origin") == 0,
                       "it is refused");
            continue;
        }
        require_valid_path(&request, request.reply);
        require_no_energy_gain(&request, ball);
        for (const cJSON *bounce = item_at(request.reply, "bounces.0"); bounce;
             bounce = bounce->next, bounces++)
            REQUIRE_IN(&request,
                       is_supported(&request.scenario, position_of(bounce),
                                    position_of(item_at(bounce, "normal"))),
                       "it bounces on air");

        struct arc_vec2 end = position_of(item_at(request.reply, "end"));
        bool rests = strcmp(string_at(request.reply, "outcome"), "rest") == 0;
        const cJSON *first = item_at(request.reply, "collisions.0");
        REQUIRE_IN(&request,
                   rests ? is_supported(&request.scenario, end, (struct arc_vec2){0, 1}) ||
                               has_solid_behind(&request.scenario, end,
                                                position_of(item_at(first->prev, "normal")))
                         : fabs(end.y + 32) < 1e-9,
                   "it ends in the air");
        wedged += rests && strcmp(string_at(first->prev, "kind"), "floor") != 0;
    }
    ck_assert_uint_gt(bounces, 12000);
    ck_assert_uint_gt(wedged, 10);
    grid_request_free(&request);
}
END_TEST

#define TIME_STEP 2e-4 /* In seconds. */
#define SKIN 1e-9      /* The distance kept from every face, so that seams do not catch the ball. */

struct ball_simulation {
    struct ball ball;
    double t;
    size_t bounces;
    enum { FLYING, RESTING, FALLEN, TIMED_OUT } state;
};

/* Moves the ball in a straight line for one step, and responds to each face that it hits. */
static void simulate_step(struct ball_simulation *simulation, const struct outline *outline) {
    enum { MAX_CONTACTS = 60 };
    struct ball *ball = &simulation->ball;
    double left = TIME_STEP;
    unsigned sides = 0;
    bool has_support = false;
    for (int i = 0; i < MAX_CONTACTS; i++) {
        struct arc_vec2 velocity = {ball->velocity.x, ball->velocity.y - ball->gravity * left / 2};
        struct outline_hit hit =
            outline_first_hit(outline, ball->at, velocity, (struct arc_vec2){0, 0}, left);
        double moved = fmin(hit.time, left);
        ball->at =
            arc_add(arc_add(ball->at, arc_scale(velocity, moved)), arc_scale(hit.normal, SKIN));
        ball->velocity.y -= ball->gravity * moved;
        simulation->t += moved;
        left -= moved;
        if (isinf(hit.time))
            return;

        double impact = -arc_dot(ball->velocity, hit.normal);
        struct arc_vec2 along = arc_add(ball->velocity, arc_scale(hit.normal, impact));
        if (impact >= ball->threshold) {
            ball->velocity = arc_add(arc_scale(along, 1 - ball->friction),
                                     arc_scale(hit.normal, ball->restitution * impact));
            simulation->bounces++;
            continue;
        }
        sides |= hit.normal.x < 0 ? 1 : 2;
        has_support |= hit.normal.y > 0;
        if (is_floor_normal(hit.normal) ||
            (has_support && sides == 3 && arc_length(along) < 2 * ball->gravity * TIME_STEP &&
             i > 8)) {
            simulation->state = RESTING;
            return;
        }
        /* Lift the ball just enough to keep it off the face for the rest of the step. */
        ball->velocity = arc_add(
            along, arc_scale(hit.normal, fmax(hit.normal.y, 0) * ball->gravity * left / 2 + SKIN));
    }
    /* The ball is wedged between two slopes, or under a ceiling. */
    ball->velocity = (struct arc_vec2){0, 0};
    simulation->state = has_support ? RESTING : FLYING;
}

/* Collects the edges that the ball could get to within `seconds`. */
static void collect_nearby_edges(const struct outline *outline, struct ball ball, double seconds,
                                 struct outline *near) {
    double radius = seconds * (arc_length(ball.velocity) + ball.gravity * seconds);
    struct arc_aabb box = {{ball.at.x - radius, ball.at.y - radius},
                           {ball.at.x + radius, ball.at.y + radius}};
    near->count = 0;
    for (size_t i = 0; i < outline->count; i++)
        if (arc_aabb_intersects(box, arc_aabb_around(outline->edges[i].from, outline->edges[i].to)))
            near->edges[near->count++] = outline->edges[i];
}

static struct ball_simulation simulate(const struct scenario *scenario, struct ball ball,
                                       double max_time) {
    static struct outline outline;
    static struct outline near;
    outline_build(&scenario->grid, scenario->body, 0, &outline);
    struct ball_simulation simulation = {.ball = ball};
    simulation.ball.at.y += SKIN;
    for (size_t step = 0; simulation.state == FLYING; step++) {
        if (step % 100 == 0)
            collect_nearby_edges(&outline, simulation.ball, 101 * TIME_STEP, &near);
        simulate_step(&simulation, &near);
        if (simulation.ball.at.y < -32)
            simulation.state = FALLEN;
        else if (simulation.t >= max_time)
            simulation.state = TIMED_OUT;
    }
    return simulation;
}

/* Returns the time of the first tie, or NaN. A body that a wall has stopped falls along a grid
 * line, onto the very ends of tops and slopes. The reference outline cannot decide such ties, so
 * the comparison stops there. */
static double time_of_first_tie(const struct grid_request *request) {
    const struct scenario *scenario = &request->scenario;
    for (const cJSON *segment = item_at(request->reply, "segments.0"); segment;
         segment = segment->next) {
        double x = number_at(segment, "x");
        double half = scenario->body.width / 2;
        double distance = fmin(fabs(remainder(x - half, scenario->grid.size.x)),
                               fabs(remainder(x + half, scenario->grid.size.x)));
        if (fabs(number_at(segment, "vx")) < 1e-9 && distance < 1e-9 && number_at(segment, "t") > 0)
            return number_at(segment, "t");
    }
    return NAN;
}

START_TEST(a_throw_agrees_with_a_fine_step_simulation) {
    static const char *const outcomes[] = {"", "rest", "fell", "timeout"};
    struct grid_request request = {0};
    size_t slides = 0;
    for (uint64_t seed = 0; seed < scaled_count(2000); seed++) {
        struct ball ball = send_random_throw(&request, seed, false);
        double max_time =
            grid_request_add(&request, "max_time", time_of_first_tie(&request) + 0.01);
        if (!isnan(max_time))
            grid_request_send(&request, "/throw");
        struct ball_simulation simulation = simulate(&request.scenario, ball, max_time);
        const cJSON *reply = request.reply;
        double distance =
            arc_length(arc_sub(position_of(item_at(reply, "end")), simulation.ball.at));
        REQUIRE_IN(&request,
                   strcmp(string_at(reply, "outcome"), outcomes[simulation.state]) == 0 &&
                       number_at(reply, "bounce_count") == (double)simulation.bounces &&
                       fabs(number_at(reply, "duration") - simulation.t) < 10 * TIME_STEP &&
                       distance < 0.01 * request.scenario.grid.size.y +
                                      TIME_STEP * arc_length(simulation.ball.velocity),
                   "the simulation ends otherwise");
        for (const cJSON *segment = item_at(reply, "segments.0"); segment; segment = segment->next)
            slides += number_at(segment, "ax") != 0;
    }
    ck_assert_uint_gt(slides, 15);
    grid_request_free(&request);
}
END_TEST

RUN_TESTS("throw", a_throw_stays_outside_solids_and_never_gains_energy,
          a_throw_agrees_with_a_fine_step_simulation)

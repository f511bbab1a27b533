/* Generates, solves and formats random scenarios. */
#include "scenario.h"

#include <stdlib.h>

static double random_integer(struct random *random, int min, int max) {
    return min + (double)random_below(random, (size_t)max - (size_t)min + 1);
}

struct scenario random_scenario(uint64_t seed, bool slopes) {
    static const struct arc_body bodies[] = {{0, 0}, {0, 0},     {0, 0},   {1, 1}, {1, 1}, {0.5, 1},
                                             {1, 2}, {0.5, 0.5}, {1, 0.5}, {0, 1}, {1, 0}};
    struct random state = {seed * 7919};
    struct random *random = &state;
    struct scenario scenario = {
        .seed = seed, .grid = random_grid(random, slopes), .event = arc_event_defaults()};
    struct arc_vec2 size = scenario.grid.size;
    struct arc_body body = bodies[random_below(random, ARC_COUNT(bodies))];
    scenario.solver = random_chance(random, 0.7) ? JUMP : random_chance(random, 0.5) ? BOUNCE : AIM;
    scenario.body = (struct arc_body){body.width * size.x, body.height * size.y};
    scenario.origin.x = random_integer(random, 6, 12) / 2 * size.x;
    scenario.origin.y = random_integer(random, 1, 4) * size.y;
    scenario.target.x = random_integer(random, 0, 18) / 2 * size.x;
    scenario.target.y = random_integer(random, 0, 7) * size.y;
    scenario.height = random_integer(random, 1, 8) / 2 * size.y;
    scenario.speed = random_integer(random, -8, 8) * size.x * random_chance(random, 0.9);
    scenario.hold_time = random_chance(random, 0.15) ? 0.125 : NAN;
    scenario.air_speed = random_chance(random, 0.25) ? random_integer(random, -6, 6) * size.x : NAN;
    if (random_chance(random, 0.35)) {
        scenario.event.time = random_integer(random, 1, 8) / 8;
        if (random_chance(random, 0.8))
            scenario.event.height = random_integer(random, 1, 6) / 2 * size.y;
        if (isnan(scenario.event.height) || random_chance(random, 0.3))
            scenario.event.horizontal_speed = random_integer(random, -6, 6) * size.x;
    }
    return scenario;
}

struct scenario mirrored_scenario(struct scenario scenario) {
    scenario.origin.x *= -1;
    scenario.target.x *= -1;
    scenario.speed *= -1;
    scenario.air_speed *= -1;
    scenario.event.horizontal_speed *= -1;
    return scenario;
}

static const struct arc_rectangle bounds = {-400, -32, 800, 400};

static const struct arc_flight *solve(const struct scenario *scenario, struct arc_space space,
                                      struct result *result, struct arc_problem *problem) {
    struct arc_warnings warnings = {0};
    struct arc_budget *budget = &ARC_FULL_BUDGET;
    if (scenario->solver == JUMP) {
        struct arc_jump_definition jump = arc_jump_defaults();
        jump.space = space;
        jump.rise.height = scenario->height;
        jump.rise.apex_time = 0.5;
        jump.horizontal_speed = scenario->speed;
        jump.hold_time = scenario->hold_time;
        if (!isnan(scenario->air_speed))
            jump.air_control =
                (struct arc_air_control){16 * scenario->grid.size.x, scenario->air_speed};
        jump.events = &scenario->event;
        jump.event_count = (size_t)arc_given(scenario->event.time);
        return arc_jump_solve(&jump, &result->jump, budget, &warnings, problem)
                   ? &result->jump.flight
                   : NULL;
    }
    if (scenario->solver == BOUNCE) {
        struct arc_bounce_definition bounce = arc_bounce_defaults();
        bounce.space = space;
        /* These scenarios are about contacts, so the throw is planned without the level and then
         * flown into it. The search for a launch that fits the level is in test_ground.c. */
        bounce.ground = ARC_FLAT_GROUND;
        bounce.motion.horizontal_speed = scenario->speed;
        bounce.motion.duration = 1;
        bounce.peak_height = scenario->height;
        bounce.bounce_count = (double)(scenario->seed % 3);
        return arc_bounce_solve(&bounce, &result->bounce, budget, &warnings, problem)
                   ? &result->bounce.flight
                   : NULL;
    }
    struct arc_aim_definition aim = arc_aim_defaults();
    aim.space = space;
    aim.shot.target = (struct arc_vec3){scenario->target.x, scenario->target.y, ARC_ABSENT};
    aim.shot.gravity = 8 * scenario->height;
    aim.shot.flight_time = 1;
    return arc_aim_solve(&aim, &result->aim, budget, &warnings, problem) ? result->aim.flights
                                                                         : NULL;
}

void build_world(const struct level *level, struct arc_world *world) {
    struct arc_problem problem;
    REQUIRE(arc_world_build(
                &(struct arc_world_definition){level->solids, level->count, .bounds = bounds},
                world, &problem),
            "%s", problem.detail);
}

void run_scenario(const struct scenario *scenario, const struct level *level,
                  struct result *result) {
    struct arc_world world = {0};
    struct arc_problem problem;
    build_world(level, &world);
    struct arc_space space = arc_space_defaults();
    space.origin = scenario->origin;
    space.body = scenario->body;
    space.world = &world;
    result->flight = solve(scenario, space, result, &problem);
    REQUIRE(result->flight || strcmp(problem.field, "origin") == 0, "%s, for %s", problem.detail,
            format_scenario(scenario, level));
    arc_world_free(&world);
}

void free_result(struct result *result) {
    arc_jump_free(&result->jump);
    arc_bounce_free(&result->bounce);
    arc_aim_free(&result->aim);
}

void format_field(struct arc_buffer *text, const char *name, double value) {
    if (!isnan(value))
        arc_buffer_format(text, "&%s=%.17g", name, value);
}

static void format_solid(struct arc_buffer *text, const struct arc_solid *solid) {
    const struct arc_rectangle *box = &solid->rectangle;
    if (!solid->points)
        arc_buffer_format(
            text, "{\"x\":%.17g,\"y\":%.17g,\"width\":%.17g,\"height\":%.17g,\"one_way\":%d}",
            box->x, box->y, box->width, box->height, solid->one_way);
    for (size_t i = 0; solid->points && i < solid->point_count; i++)
        arc_buffer_format(text, "%s[%.17g,%.17g]", i ? "," : "{\"points\":[", solid->points[i].x,
                          solid->points[i].y);
    if (solid->points)
        arc_buffer_format(text, "],\"open\":%d}", solid->open);
}

void format_space(struct arc_buffer *text, const struct scenario *scenario,
                  const struct level *level) {
    arc_buffer_format(text, "&origin=[%.17g,%.17g]&body=[%.17g,%.17g]", scenario->origin.x,
                      scenario->origin.y, scenario->body.width, scenario->body.height);
    arc_buffer_format(text,
                      "&level.bounds={\"x\":%g,\"y\":%g,\"width\":%g,\"height\":%g}&level.solids=[",
                      bounds.x, bounds.y, bounds.width, bounds.height);
    for (size_t i = 0; i < level->count; i++) {
        arc_buffer_put(text, i ? "," : "");
        format_solid(text, &level->solids[i]);
    }
    arc_buffer_put(text, "]");
}

const char *format_scenario(const struct scenario *scenario, const struct level *level) {
    static struct arc_buffer text;
    text.length = 0;
    if (scenario->solver == JUMP) {
        arc_buffer_format(&text, "/jump?apex_time=0.5&horV=%.17g&height=%.17g", scenario->speed,
                          scenario->height);
        format_field(&text, "hold_time", scenario->hold_time);
        format_field(&text, "air_control.max_speed", scenario->air_speed);
        format_field(&text, "air_control.a",
                     isnan(scenario->air_speed) ? NAN : 16 * scenario->grid.size.x);
        format_field(&text, "events.0.time", scenario->event.time);
        format_field(&text, "events.0.height", scenario->event.height);
        format_field(&text, "events.0.horV", scenario->event.horizontal_speed);
    } else if (scenario->solver == BOUNCE) {
        arc_buffer_format(&text,
                          "/bounce?ground=flat&duration=1&horV=%.17g&peak_height=%.17g&bounces=%d",
                          scenario->speed, scenario->height, (int)(scenario->seed % 3));
    } else {
        arc_buffer_format(&text, "/aim?flight_time=1&target=[%.17g,%.17g]&g=%.17g",
                          scenario->target.x, scenario->target.y, 8 * scenario->height);
    }
    format_space(&text, scenario, level);
    return arc_buffer_string(&text);
}

uint64_t scaled_count(uint64_t count) {
    const char *scale = getenv("SCALE");
    return count * (scale ? strtoull(scale, NULL, 10) : 1);
}

/* arcd_solve_aim, the typed form of /aim. */
#include "core/throw/aim.h"

#include "library/throw_axes.h"
#include "library/trajectory.h"
#include "library/world.h"

#include <string.h>

#define PUBLIC arcd_aim_def
#define CORE struct arc_aim_definition
#define PREFIX ""

static const struct arc_binding bindings[] = {
    ARC_VECTOR_BINDINGS(target, shot.target),
    ARC_VECTOR_BINDINGS(target_velocity, shot.target_velocity),
    ARC_VECTOR_BINDINGS(wind, shot.wind),
    {ARC_BIND_TO(speed, shot.speed)},
    {ARC_BIND_TO(angle, shot.angle)},
    {ARC_BIND_TO(flight_time, shot.flight_time)},
    {ARC_BIND_TO(apex_height, shot.apex_height)},
    {ARC_BIND_TO(horizontal_speed, shot.horizontal_speed)},
    {ARC_BIND_TO(gravity, shot.gravity)},
    {ARC_BIND(clearance)},
    {ARC_BIND_AS(ARC_BOUND_FLAG, avoid, avoid)},
    ARC_THROW_BINDINGS,
    {0},
};

static const struct arc_def_type def_type = {"aim", sizeof(PUBLIC), bindings};

void arcd_init_aim_def(arcd_aim_def *def, size_t size) {
    CORE defaults = arc_aim_defaults();
    defaults.space.throw_origin = (struct arc_vec3){0, 0, 0};
    arc_def_init(&def_type, &defaults, def, size);
}

/* Returns the name of the field that constrains the launch, or "target" if none does. */
static const char *constraint_name(const CORE *definition) {
    const struct arc_shot_definition *shot = &definition->shot;
    return arc_given(shot->speed)              ? "speed"
           : arc_given(shot->angle)            ? "angle"
           : arc_given(shot->apex_height)      ? "apex_height"
           : arc_given(shot->horizontal_speed) ? "horizontal_speed"
           : definition->clearance > 0         ? "clearance"
                                               : "target";
}

/* The route answers with an empty list if no launch fits, and may say why in a warning. Here that
 * is an error. */
static bool check_found(const struct arc_aim *aim, const CORE *definition,
                        const struct arc_warnings *warnings, struct arc_problem *problem) {
    if (aim->count)
        return true;
    const char *field = constraint_name(definition);
    if (definition->shot.speed < aim->min_speed)
        return arc_fail_with_nearest(
            problem, aim->min_speed, ARC_INFEASIBLE, field,
            "speed %.12g is too slow to reach the target; the slowest that does is %.12g",
            definition->shot.speed, aim->min_speed);
    for (const struct arc_warning *warning = warnings->items;
         warning < warnings->items + warnings->count; warning++)
        if (strcmp(warning->code, "apex_too_low") == 0 ||
            strcmp(warning->code, "no_clear_shot") == 0)
            return arc_fail(problem, ARC_INFEASIBLE, field, "%s", warning->detail);
    return arc_fail(problem, ARC_INFEASIBLE, field, "no shot with this %s hits the target", field);
}

/* Returns the first flight that arrives, in order of preference, or else the first of all. */
static const struct arc_flight *choose_flight(const struct arc_aim *aim, bool prefers_lob) {
    size_t last = aim->count - 1;
    for (size_t i = 0; i <= last; i++) {
        const struct arc_flight *flight = &aim->flights[prefers_lob ? last - i : i];
        if (flight->outcome != ARC_BLOCKED)
            return flight;
    }
    return &aim->flights[prefers_lob ? last : 0];
}

static arcd_trajectory *solve(const void *untyped, struct arc_problem *problem) {
    const PUBLIC *def = untyped;
    CORE definition = arc_aim_defaults();
    struct arc_vec3 *vectors[] = {&definition.shot.target, &definition.shot.target_velocity,
                                  &definition.shot.wind, NULL};
    struct arc_aim aim = {0};
    struct arc_warnings warnings;
    warnings.count = 0;
    arcd_trajectory *trajectory = NULL;
    if (arc_def_read(&def_type, def, &definition, problem) &&
        arc_space_use_world(&definition.space, def->world, &warnings, problem) &&
        arc_throw_choose_axes(&definition.space, def->up_axis, vectors, problem) &&
        arc_aim_solve(&definition, &aim, &ARC_FULL_BUDGET, &warnings, problem) &&
        check_found(&aim, &definition, &warnings, problem)) {
        double gravity = -aim.space.axes.side.up * aim.shot.gravity;
        trajectory =
            arc_solution_export(&(struct arc_solution){choose_flight(&aim, def->prefer_lob), NULL,
                                                       &warnings, gravity, gravity, ARC_ABSENT},
                                problem);
    }
    arc_aim_free(&aim);
    return trajectory;
}

arcd_trajectory *arcd_solve_aim(const arcd_aim_def *def, arcd_error *error) {
    return arc_solver_run(solve, &def_type, def, error);
}

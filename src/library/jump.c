/* arcd_solve_jump, the typed form of /jump. */
#include "core/jump/jump.h"

#include "library/solver.h"
#include "library/trajectory.h"
#include "library/world.h"

#define PUBLIC arcd_jump_def
#define CORE struct arc_jump_definition
#define PREFIX ""

static const struct arc_binding bindings[] = {
    {ARC_BIND_TO(height, rise.height)},
    {ARC_BIND_TO(apex_time, rise.apex_time)},
    {ARC_BIND_TO(gravity, rise.gravity)},
    {ARC_BIND_TO(initial_velocity, rise.initial_velocity)},
    {ARC_BIND(horizontal_speed)},
    {ARC_BIND(distance)},
    {ARC_BIND(landing_height)},
    {ARC_BIND(fall_multiplier)},
    {ARC_BIND(fall_time)},
    {ARC_BIND(max_fall_speed)},
    {ARC_BIND(hold_time)},
    {ARC_BIND(min_height)},
    {ARC_BIND(apex_hang.speed)},
    {ARC_BIND(apex_hang.gravity_multiplier)},
    {ARC_BIND(release.time)},
    {ARC_BIND(release.velocity_multiplier)},
    {ARC_BIND(release.max_speed)},
    {ARC_BIND(release.gravity_multiplier)},
    {ARC_BIND(air_control.acceleration)},
    {ARC_BIND(air_control.max_speed)},
    {ARC_BIND_TO(origin.x, space.origin.x)},
    {ARC_BIND_TO(origin.y, space.origin.y)},
    ARC_SPACE_BINDINGS,
    {0},
};

static const struct arc_def_type def_type = {"jump", sizeof(PUBLIC), bindings};

void arcd_init_jump_def(arcd_jump_def *def, size_t size) {
    CORE defaults = arc_jump_defaults();
    arc_def_init(&def_type, &defaults, def, size);
}

static arcd_trajectory *solve(const void *untyped, struct arc_problem *problem) {
    const PUBLIC *def = untyped;
    CORE definition = arc_jump_defaults();
    struct arc_jump jump = {0};
    struct arc_warnings warnings;
    warnings.count = 0;
    arcd_trajectory *trajectory = NULL;
    if (arc_def_read(&def_type, def, &definition, problem) &&
        arc_space_use_world(&definition.space, def->world, &warnings, problem) &&
        arc_jump_solve(&definition, &jump, &ARC_FULL_BUDGET, &warnings, problem))
        trajectory =
            arc_solution_export(&(struct arc_solution){&jump.flight, NULL, &warnings, jump.gravity,
                                                       jump.fall_gravity, jump.cut_velocity},
                                problem);
    arc_jump_free(&jump);
    return trajectory;
}

arcd_trajectory *arcd_solve_jump(const arcd_jump_def *def, arcd_error *error) {
    return arc_solver_run(solve, &def_type, def, error);
}

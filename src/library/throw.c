/* arcd_solve_throw, the typed form of /throw. */
#include "core/throw/throw.h"

#include "library/throw_axes.h"
#include "library/trajectory.h"
#include "library/world.h"

#define PUBLIC arcd_throw_def
#define CORE struct arc_throw_definition
#define PREFIX ""

static const struct arc_binding bindings[] = {
    ARC_VECTOR_BINDINGS(velocity, velocity),
    ARC_VECTOR_BINDINGS(wind, wind),
    {ARC_BIND(speed)},
    {ARC_BIND(angle)},
    {ARC_BIND(gravity)},
    {ARC_BIND(start_height)},
    {ARC_BIND(restitution)},
    {ARC_BIND(friction)},
    {ARC_BIND(bounce_threshold)},
    {ARC_BIND(rolling_friction)},
    {ARC_BIND(max_time)},
    ARC_THROW_BINDINGS,
    {0},
};

static const struct arc_def_type def_type = {"throw", sizeof(PUBLIC), bindings};

void arcd_init_throw_def(arcd_throw_def *def, size_t size) {
    CORE defaults = arc_throw_defaults();
    defaults.space.throw_origin = (struct arc_vec3){0, 0, 0};
    arc_def_init(&def_type, &defaults, def, size);
}

static arcd_trajectory *solve(const void *untyped, struct arc_problem *problem) {
    const PUBLIC *def = untyped;
    CORE definition = arc_throw_defaults();
    struct arc_vec3 *vectors[] = {&definition.velocity, &definition.wind, NULL};
    struct arc_throw thrown = {0};
    struct arc_warnings warnings;
    warnings.count = 0;
    arcd_trajectory *trajectory = NULL;
    if (arc_def_read(&def_type, def, &definition, problem) &&
        arc_space_use_world(&definition.space, def->world, &warnings, problem) &&
        arc_throw_choose_axes(&definition.space, def->up_axis, vectors, problem) &&
        arc_throw_solve(&definition, &thrown, &ARC_FULL_BUDGET, &warnings, problem))
        trajectory =
            arc_solution_export(&(struct arc_solution){&thrown.flight, &thrown.rebounds, &warnings,
                                                       thrown.gravity, thrown.gravity, ARC_ABSENT},
                                problem);
    arc_throw_free(&thrown);
    return trajectory;
}

arcd_trajectory *arcd_solve_throw(const arcd_throw_def *def, arcd_error *error) {
    return arc_solver_run(solve, &def_type, def, error);
}

/* arcd_solve_bounce, the typed form of /bounce. */
#include "core/throw/bounce.h"

#include "library/throw_axes.h"
#include "library/trajectory.h"
#include "library/world.h"

#define PUBLIC arcd_bounce_def
#define CORE struct arc_bounce_definition
#define PREFIX ""

static const struct arc_binding bindings[] = {
    ARC_VECTOR_BINDINGS(target, target),
    {ARC_BIND_TO(distance, motion.distance)},
    {ARC_BIND_TO(duration, motion.duration)},
    {ARC_BIND_TO(horizontal_speed, motion.horizontal_speed)},
    {ARC_BIND_TO(acceleration, motion.acceleration)},
    {ARC_BIND(gravity)},
    {ARC_BIND(peak_height)},
    {ARC_BIND(start_height)},
    {ARC_BIND(landing_height)},
    {ARC_BIND(bounce_count)},
    {ARC_BIND(restitution)},
    {ARC_BIND_AS(ARC_BOUND_CHOICE, profile, profile), .last_choice = ARCD_PROFILE_CLASSIC},
    {ARC_BIND_AS(ARC_BOUND_CHOICE, ground, ground), .last_choice = ARCD_GROUND_LEVEL},
    ARC_THROW_BINDINGS,
    {0},
};

static const struct arc_def_type def_type = {"bounce", sizeof(PUBLIC), bindings};

void arcd_init_bounce_def(arcd_bounce_def *def, size_t size) {
    CORE defaults = arc_bounce_defaults();
    defaults.space.throw_origin = (struct arc_vec3){0, 0, 0};
    arc_def_init(&def_type, &defaults, def, size);
}

static arcd_trajectory *solve(const void *untyped, struct arc_problem *problem) {
    const PUBLIC *def = untyped;
    CORE definition = arc_bounce_defaults();
    struct arc_vec3 *vectors[] = {&definition.target, NULL};
    struct arc_bounce bounce = {0};
    struct arc_warnings warnings;
    warnings.count = 0;
    arcd_trajectory *trajectory = NULL;
    if (arc_def_read(&def_type, def, &definition, problem) &&
        arc_space_use_world(&definition.space, def->world, &warnings, problem) &&
        arc_throw_choose_axes(&definition.space, def->up_axis, vectors, problem) &&
        arc_bounce_solve(&definition, &bounce, &ARC_FULL_BUDGET, &warnings, problem))
        trajectory =
            arc_solution_export(&(struct arc_solution){&bounce.flight, &bounce.rebounds, &warnings,
                                                       bounce.gravity, bounce.gravity, ARC_ABSENT},
                                problem);
    arc_bounce_free(&bounce);
    return trajectory;
}

arcd_trajectory *arcd_solve_bounce(const arcd_bounce_def *def, arcd_error *error) {
    return arc_solver_run(solve, &def_type, def, error);
}

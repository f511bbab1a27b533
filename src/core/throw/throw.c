/* The request fields of /throw, their validation, and the steps from a definition to its flight. */
#include "core/throw/throw.h"

#include "core/collision/hazard.h"
#include "core/collision/ledge.h"
#include "core/collision/top_down.h"
#include "core/throw/ball.h"

#define THROW(member, type) ARC_FIELD(struct arc_throw_definition, member, type)

static const struct arc_field velocity_fields[] = {
    {ARC_FIELD(struct arc_vec3, x, ARC_NUMBER), .alias = "vx"},
    {ARC_FIELD(struct arc_vec3, y, ARC_NUMBER), .alias = "vy"},
    {ARC_FIELD(struct arc_vec3, z, ARC_NUMBER), .alias = "vz"},
    {0},
};

const struct arc_field arc_throw_fields[] = {
    {THROW(velocity, ARC_OBJECT), .members = velocity_fields, .shorthand = ARC_AS_ARRAY,
     .type_name = "Velocity",
     .about =
         "The launch velocity as `[vx,vy]` or `[vx,vy,vz]`, signed in `y_axis`. By default the "
         "body starts at rest."},
    {THROW(speed, ARC_NUMBER), .alias = "v0", .sign = ARC_NOT_NEGATIVE,
     .about = "The launch speed. Give it with `angle`, in place of `velocity`."},
    {THROW(angle, ARC_NUMBER),
     .about =
         "The launch angle, from -360 to 360 degrees. 0 is along x, 90 is up and 180 is against "
         "x, in either `y_axis`."},
    {THROW(gravity, ARC_NUMBER), .alias = "g", .sign = ARC_NOT_ZERO, ARC_DEFAULT(ARC_EARTH_GRAVITY),
     .about = "The acceleration of gravity. Its sign is ignored."},
    {ARC_WIND_FIELD(struct arc_throw_definition, wind)},
    {THROW(start_height, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about =
         "The height above `origin` at which the throw starts. Unless a level is seen from the "
         "side, the ground is flat, at the height of `origin`."},
    {THROW(restitution, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, .maximum = 1,
     .excludes_maximum = true, ARC_DEFAULT(0.5),
     .about = "The fraction of the speed along the normal that the body keeps when it rebounds, "
              "from 0 to less than 1."},
    {THROW(friction, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, .maximum = 1, ARC_DEFAULT(0),
     .about = "The fraction of the speed along the surface that the body loses in each rebound, "
              "from 0 to 1."},
    {THROW(rolling_friction, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about =
         "If it is given, the body rolls after its last rebound, and slows by this fraction of "
         "the part of gravity that presses it against the surface. Without it the body stops "
         "dead."},
    {THROW(bounce_threshold, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about = "The minimum speed along the normal at which a contact rebounds. The default is "
              "`gravity` / 30."},
    {THROW(max_time, ARC_TIME), .sign = ARC_POSITIVE,
     .about =
         "The time at which the throw ends if it has not ended already, like a grenade's fuse."},
    {0},
};

struct arc_throw_definition arc_throw_defaults(void) {
    struct arc_throw_definition definition = {.space = arc_space_defaults()};
    arc_fields_clear(arc_throw_fields, &definition);
    return definition;
}

/* Returns the cosine of an angle in degrees. It is exactly 0 at odd multiples of 90. */
static double cos_degrees(double degrees) {
    return fabs(fmod(degrees, 180)) == 90 ? 0 : cos(degrees * ARC_DEGREE);
}

/* Finds the launch velocity in solver coordinates, from `velocity` or from `speed` and `angle`. */
static bool find_launch(const struct arc_throw_definition *definition, struct arc_axes3 axes,
                        struct arc_vec3 *launch, struct arc_problem *problem) {
    double speed = definition->speed;
    double angle = definition->angle;
    *launch = arc_axes3_local_vector(axes, definition->velocity);
    if (!arc_given(speed) && !arc_given(angle))
        return true;
    const char *given = arc_given(speed) ? "speed" : "angle";
    if (arc_vector_is_given(definition->velocity))
        return arc_fail(problem, ARC_CONFLICT, given,
                        "velocity and %s each set the launch; give velocity, or speed and angle",
                        given);
    if (!arc_given(speed + angle))
        return arc_fail(problem, ARC_MISSING, arc_given(speed) ? "angle" : "speed",
                        "a launch needs both speed and angle, or else velocity; only %s is given",
                        given);
    if (fabs(angle) > 360)
        return arc_fail(problem, ARC_INVALID, "angle",
                        "angle must be from -360 to 360 degrees, not %.12g", angle);
    *launch = (struct arc_vec3){speed * cos_degrees(angle), speed * cos_degrees(angle - 90), 0};
    return true;
}

/* Finds what the flight did in the level besides colliding: its near misses and its hazard. */
static bool inspect_flight(struct arc_scene *scene, struct arc_flight *flight,
                           struct arc_problem *problem) {
    if (scene->is_top_down)
        return arc_top_down_find_hazard(scene, flight, 0, problem);
    return !scene->world || (arc_ledges_measure(scene, flight, problem) &&
                             arc_flight_find_hazard(scene, flight, problem));
}

bool arc_throw_solve(const struct arc_throw_definition *definition, struct arc_throw *thrown,
                     struct arc_budget *budget, struct arc_warnings *warnings,
                     struct arc_problem *problem) {
    const struct arc_named_vector vectors[] = {
        {"velocity", &definition->velocity}, {"wind", &definition->wind}, {0}};
    struct arc_throw_space space;
    struct arc_vec3 launch;
    if (!arc_space_check(&definition->space, arc_throw_fields, definition, problem) ||
        !arc_throw_space_make(&definition->space, vectors, definition->start_height, budget, &space,
                              warnings, problem) ||
        !find_launch(definition, space.axes, &launch, problem))
        return false;
    double gravity = fabs(definition->gravity);
    struct arc_ball ball = {.start_height = definition->start_height,
                            .velocity = launch,
                            .gravity = gravity,
                            .wind = arc_axes3_local_vector(space.axes, definition->wind),
                            .restitution = definition->restitution,
                            .friction = definition->friction,
                            .rolling_friction = arc_or(definition->rolling_friction, 0),
                            .threshold = arc_or(definition->bounce_threshold, gravity / 30),
                            .max_time = arc_or(definition->max_time, INFINITY)};
    if (!arc_check_wind(ball.wind, gravity, problem) ||
        !arc_ball_simulate(&ball, &space, &thrown->flight, &thrown->rebounds, problem) ||
        !inspect_flight(&space.scene, &thrown->flight, problem))
        return false;
    thrown->velocity = arc_axes3_vector(space.axes, launch);
    thrown->gravity = -space.axes.side.up * gravity;
    arc_trajectory_set_axes3(&thrown->flight.trajectory, space.axes);
    return true;
}

void arc_throw_free(struct arc_throw *thrown) {
    arc_flight_free(&thrown->flight);
    arc_bounce_list_free(&thrown->rebounds);
}

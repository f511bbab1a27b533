/* The request fields of /aim, their validation, and the steps from a definition to its flights. */
#include "core/throw/aim.h"

#include "core/collision/hazard.h"
#include "core/collision/ledge.h"
#include "core/collision/mover.h"
#include "core/collision/placement.h"
#include "core/collision/top_down.h"
#include "core/throw/avoid.h"

#define AIM(member, type) ARC_FIELD_AT(struct arc_aim_definition, shot.member, #member, type)

const struct arc_field arc_aim_fields[] = {
    {AIM(target, ARC_OBJECT), ARC_POINT3, .required = true,
     .about = "The point to hit, as `[x,y]` or `[x,y,z]`, in the same coordinates as `origin`."},
    {AIM(target_velocity, ARC_OBJECT), ARC_VECTOR,
     .about = "The velocity of the target, signed in `y_axis`. By default the target is at rest."},
    {AIM(gravity, ARC_NUMBER), .alias = "g", .sign = ARC_NOT_ZERO, ARC_DEFAULT(ARC_EARTH_GRAVITY),
     .about = "The acceleration of gravity. Its sign is ignored."},
    {ARC_WIND_FIELD(struct arc_aim_definition, shot.wind)},
    {AIM(speed, ARC_NUMBER), .alias = "v0", .sign = ARC_NOT_NEGATIVE,
     .about = "The launch speed. It gives up to two solutions, or up to four for a moving target."},
    {AIM(angle, ARC_NUMBER), .about = "The launch angle, from -90 to 90 degrees above the "
                                      "horizontal on the side toward which the shot leaves."},
    {AIM(flight_time, ARC_TIME), .sign = ARC_POSITIVE,
     .about = "The time until the shot meets the target. It always gives one solution."},
    {AIM(apex_height, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE,
     .about = "The height of the shot's apex above `origin`. A hit on the way up does not count."},
    {AIM(horizontal_speed, ARC_NUMBER), .alias = "horV",
     .about =
         "The horizontal speed of the launch. A negative value allows only shots that leave to the "
         "left, against x."},
    {ARC_FIELD(struct arc_aim_definition, avoid, ARC_BOOLEAN), ARC_DEFAULT(false),
     .about =
         "Whether to find the slowest shot that arrives, passing over or under any obstacles. Use "
         "it without `speed`, `angle`, `flight_time`, `apex_height` and `horizontal_speed`."},
    {ARC_FIELD(struct arc_aim_definition, clearance, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE,
     ARC_DEFAULT(0),
     .about = "With `avoid`, the distance to keep between every side of the body and all solids, "
              "except those that it starts and ends on."},
    {0},
};

struct arc_aim_definition arc_aim_defaults(void) {
    struct arc_aim_definition definition = {.space = arc_space_defaults()};
    arc_fields_clear(arc_aim_fields, &definition);
    return definition;
}

static bool check_definition(const struct arc_aim_definition *aim, struct arc_problem *problem) {
    const struct arc_shot_definition *definition = &aim->shot;
    static const char *const names[] = {"speed", "angle", "flight_time", "apex_height",
                                        "horizontal_speed"};
    const double values[] = {definition->speed, definition->angle, definition->flight_time,
                             definition->apex_height, definition->horizontal_speed};
    const char *first = NULL;
    for (size_t i = 0; i < ARC_COUNT(names); i++) {
        if (arc_given(values[i]) && first)
            return arc_fail(problem, ARC_CONFLICT, names[i],
                            "%s and %s each fix the launch; give one of them", first, names[i]);
        if (arc_given(values[i]))
            first = names[i];
    }
    if (aim->avoid && first)
        return arc_fail(problem, ARC_CONFLICT, "avoid",
                        "avoid chooses the launch, and %s fixes it; give one of them", first);
    if (aim->clearance > 0 && !aim->avoid)
        return arc_fail(problem, ARC_CONFLICT, "clearance",
                        "clearance is kept only by avoid; set avoid to true, or leave it out");
    return !(fabs(definition->angle) > 90) ||
           arc_fail(problem, ARC_INVALID, "angle",
                    "angle must be from -90 to 90, not %.12g; it counts from the horizontal on the "
                    "target's side",
                    definition->angle);
}

/* Returns a shot in solver coordinates, with gravity as a magnitude. */
static struct arc_shot_definition to_local(struct arc_shot_definition shot, struct arc_axes3 axes) {
    shot.gravity = fabs(shot.gravity);
    shot.target = arc_axes3_local(axes, shot.target);
    shot.target_velocity = arc_axes3_local_vector(axes, shot.target_velocity);
    shot.wind = arc_axes3_local_vector(axes, shot.wind);
    return shot;
}

static bool is_zero(struct arc_vec3 vector) {
    return arc_dot3(vector, vector) == 0;
}

/* Returns the flight times that satisfy the constraint, and warns about the special cases. */
static struct arc_flight_times find_times(struct arc_shot *shot, struct arc_warnings *warnings) {
    const struct arc_shot_definition *definition = shot->definition;
    struct arc_flight_times times = arc_shot_times(shot);
    if (times.is_unconstrained)
        arc_warn(warnings, "launch_not_unique",
                 "the target stays straight above or below the shot, so many launches fit; this "
                 "is the slowest");
    if (is_zero(definition->target) && !times.count && arc_given(definition->speed)) {
        times = (struct arc_flight_times){{0}, 1, false};
        arc_warn(warnings, "met_at_once",
                 "the target starts on the origin, where any launch meets it at once; this speed "
                 "does not meet it again");
    }
    if (!times.count && definition->apex_height < arc_shot_lowest_apex(definition))
        arc_warn(warnings, "apex_too_low",
                 "a shot that peaks at apex_height %.12g stays under the target; the lowest that "
                 "works is %.15g",
                 definition->apex_height, arc_shot_lowest_apex(definition));
    return times;
}

/* Checks whether a still target is inside a solid. That is only a warning for an ordinary shot,
 * which may run into the solid, but it is an error with `avoid`, and from above. */
static bool check_target(const struct arc_aim_definition *definition, struct arc_aim *aim,
                         struct arc_warnings *warnings, struct arc_problem *problem) {
    const struct arc_shot_definition *shot = &aim->shot;
    struct arc_scene *scene = &aim->space.scene;
    if (!is_zero(shot->target_velocity))
        return true;
    if (scene->is_top_down)
        return arc_check_target_fits(&definition->space, &aim->space, definition->shot.target,
                                     problem);
    struct arc_vec2 target = {shot->target.x, shot->target.y};
    struct arc_free_directions free_directions;
    if (arc_body_fits(scene, target, &free_directions))
        return arc_scene_check_budget(scene, problem);
    size_t solid = arc_solid_overlapping_body(scene, target);
    if (!arc_scene_check_budget(scene, problem))
        return false;
    if (definition->avoid)
        return arc_fail(problem, ARC_INFEASIBLE, "target",
                        "at the target the body is inside solid %zu, so no shot arrives; move the "
                        "target out of it",
                        solid);
    arc_warn(warnings, "target_in_solid", "at the target the body is inside solid %zu", solid);
    return true;
}

/* Replaces the slowest shot in `times` with the slowest that the level lets through. If there is
 * none, it warns and leaves `times` unchanged. */
static bool use_clear_shot(const struct arc_shot *shot, struct arc_scene *scene, double clearance,
                           struct arc_flight_times *times, bool *is_found,
                           struct arc_warnings *warnings, struct arc_problem *problem) {
    struct arc_clear_shot clear_shot;
    if (!arc_find_clear_shot(shot, scene, clearance, &clear_shot, problem))
        return false;
    *is_found = arc_given(clear_shot.time);
    if (*is_found)
        times->items[0] = clear_shot.time;
    else
        arc_warn(warnings, "no_clear_shot",
                 "no shot arrives%s; solid %zu is in the way of the slowest",
                 clearance > 0 ? " with this clearance" : "", clear_shot.obstruction);
    return true;
}

/* Adds the launch with this flight time to the result, and flies it through the level. */
static bool add_solution(struct arc_aim *aim, double time, struct arc_problem *problem) {
    struct arc_scene *scene = &aim->space.scene;
    struct arc_vec3 velocity = arc_shot_launch(&aim->shot, time);
    double speed = arc_length3(velocity);
    double angle =
        speed > 0 ? atan2(velocity.y, arc_horizontal_length(velocity)) / ARC_DEGREE : -90;
    aim->launches[aim->count] = (struct arc_launch){
        speed, arc_or(aim->shot.angle, angle), arc_axes3_vector(aim->space.axes, velocity), time};

    struct arc_flight *flight = &aim->flights[aim->count++];
    arc_trajectory_set_axes3(&flight->trajectory, aim->space.axes);
    if (!arc_shot_build_trajectory(&aim->shot, time, &flight->trajectory))
        return arc_fail_memory(problem);
    if (scene->is_top_down ? !arc_top_down_follow(scene, flight, problem)
                           : scene->world && !(arc_mover_follow(scene, flight, problem) &&
                                               arc_ledges_measure(scene, flight, problem)))
        return false;
    aim->is_reachable |= flight->outcome != ARC_BLOCKED;
    return true;
}

bool arc_aim_solve(const struct arc_aim_definition *definition, struct arc_aim *aim,
                   struct arc_budget *budget, struct arc_warnings *warnings,
                   struct arc_problem *problem) {
    const struct arc_named_vector vectors[] = {
        {"target", &definition->shot.target},
        {"target_velocity", &definition->shot.target_velocity},
        {"wind", &definition->shot.wind},
        {0}};
    struct arc_scene *scene = &aim->space.scene;
    if (!arc_space_check(&definition->space, arc_aim_fields, definition, problem) ||
        !arc_throw_space_make(&definition->space, vectors, 0, budget, &aim->space, warnings,
                              problem) ||
        !check_definition(definition, problem))
        return false;
    aim->shot = to_local(definition->shot, aim->space.axes);
    if (!arc_check_wind(aim->shot.wind, aim->shot.gravity, problem) ||
        (scene->world && !check_target(definition, aim, warnings, problem)))
        return false;

    struct arc_shot shot = arc_shot_analyze(&aim->shot);
    struct arc_flight_times times = find_times(&shot, warnings);
    bool avoids = definition->avoid && scene->world;
    bool is_found = true;
    if (avoids &&
        !use_clear_shot(&shot, scene, definition->clearance, &times, &is_found, warnings, problem))
        return false;
    aim->min_speed = is_zero(aim->shot.target)
                         ? 0
                         : arc_shot_speed(&aim->shot, avoids ? times.items[0] : shot.slowest);
    for (size_t i = 0; i < times.count; i++)
        if (!add_solution(aim, times.items[i], problem))
            return false;
    /* When no shot is clear, the slowest is returned to show what blocks it. If it arrives and only
     * lacks the clearance, drop it, so that it is not mistaken for a solution. */
    if (!is_found && aim->is_reachable) {
        arc_aim_free(aim);
        aim->count = 0;
        aim->is_reachable = false;
    }
    /* From above, hazards lie on the ground, and a shot flies over them. */
    for (size_t i = 0; i < aim->count && !scene->is_top_down; i++)
        if (!arc_flight_find_hazard(scene, &aim->flights[i], problem))
            return false;
    return true;
}

void arc_aim_free(struct arc_aim *aim) {
    for (size_t i = 0; i < aim->count; i++)
        arc_flight_free(&aim->flights[i]);
}

/* The request fields of /bounce, their validation, and the choice of how to build the throw. */
#include "core/throw/bounce.h"

#include "core/collision/hazard.h"
#include "core/collision/ledge.h"
#include "core/collision/mover.h"
#include "core/collision/placement.h"
#include "core/collision/top_down.h"
#include "core/throw/bounce_plan.h"
#include "core/throw/floor_search.h"

#include <stdio.h>
#include <string.h>

/* A rebound that keeps a smaller fraction of the first impact speed would have a height that
 * underflows. */
#define MIN_REBOUND_RATIO 1e-100

#define MOTION(member, type)                                                                       \
    ARC_FIELD_AT(struct arc_bounce_definition, motion.member, #member, type)
#define BOUNCE(member, type) ARC_FIELD(struct arc_bounce_definition, member, type)

static const char *ground_name(size_t index) {
    return index == ARC_FLAT_GROUND ? "flat" : index == ARC_LEVEL_GROUND ? "level" : NULL;
}

const struct arc_field arc_bounce_fields[] = {
    {BOUNCE(target, ARC_OBJECT), ARC_POINT3,
     .about = "The point on which the throw ends, with two or three numbers, in the same "
              "coordinates as `origin`. It takes the place of `distance` and `landing_height`."},
    {MOTION(horizontal_speed, ARC_NUMBER), .alias = "horV",
     .about = "The horizontal speed at the start. A negative value goes left."},
    {MOTION(distance, ARC_NUMBER), .alias = "directDis",
     .about = "The horizontal distance to the target. A negative value goes left."},
    {MOTION(duration, ARC_TIME), .sign = ARC_POSITIVE,
     .about = "The time that the whole throw takes."},
    {MOTION(acceleration, ARC_NUMBER), .alias = "a", ARC_DEFAULT(0),
     .about = "The horizontal acceleration, in the direction of motion."},
    {BOUNCE(gravity, ARC_NUMBER), .alias = "g", .sign = ARC_NOT_ZERO,
     .about = "The acceleration of gravity. Its sign is ignored. The default is 9.81, unless "
              "`peak_height` is given."},
    {BOUNCE(peak_height, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about = "The height of the top of the first arc. `gravity` is solved from it."},
    {BOUNCE(start_height, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "The height above `origin` at which the throw starts."},
    {BOUNCE(landing_height, ARC_NUMBER),
     .about = "On `flat` ground, the height above `origin` at which the throw bounces and ends; "
              "the default is 0. On `level` ground it selects the floor to end on, and without it "
              "any floor will do."},
    {BOUNCE(ground, ARC_CHOICE), .choice = ground_name, .type_name = "Ground",
     .about = "What the throw bounces on. `level` uses the level's floors, and is the default when "
              "there is a level. `flat` plans the throw without the level."},
    {BOUNCE(bounce_count, ARC_INTEGER), .alias = "bounces", .sign = ARC_NOT_NEGATIVE,
     .maximum = ARC_MAX_BOUNCES, .maximum_is_limit = true,
     .about =
         "The number of rebounds. The default is floor(`duration`) + 2, lowered until the launch "
         "is horizontal or upward, but not below 1 on `flat` ground or 0 on `level` ground."},
    {BOUNCE(profile, ARC_CHOICE), .choice = arc_profile_name, .type_name = "BounceProfile",
     .about = "How the bounces lose speed: `eased` (the default; early bounces lose less), `even` "
              "(peaks fall by equal steps), `linear` (equal losses of speed), `restitution` or "
              "`classic`."},
    {BOUNCE(restitution, ARC_NUMBER), .sign = ARC_POSITIVE, .maximum = 1, .excludes_maximum = true,
     .about = "The fraction of its speed that a bounce keeps, between 0 and 1. Giving it selects "
              "the `restitution` profile."},
    {0},
};

struct arc_bounce_definition arc_bounce_defaults(void) {
    struct arc_bounce_definition definition = {.space = arc_space_defaults()};
    arc_fields_clear(arc_bounce_fields, &definition);
    return definition;
}

enum arc_profile arc_bounce_profile(const struct arc_bounce_definition *definition) {
    if (definition->profile >= 0)
        return (enum arc_profile)definition->profile;
    return arc_given(definition->restitution) ? ARC_RESTITUTION : ARC_EASED;
}

double arc_bounce_max_count(const struct arc_bounce_definition *definition) {
    if (!arc_given(definition->restitution))
        return ARC_MAX_BOUNCES;
    return arc_min(ARC_MAX_BOUNCES, floor(log(MIN_REBOUND_RATIO) / log(definition->restitution)));
}

static bool check_count(const struct arc_bounce_definition *definition, double max_count,
                        struct arc_problem *problem) {
    return !(definition->bounce_count > max_count) ||
           arc_fail_with_nearest(problem, max_count, ARC_LIMIT, "bounce_count",
                                 "with restitution %.12g the rebounds after the first %.0f are too "
                                 "small to compute; the limit of bounce_count is %.0f here",
                                 definition->restitution, max_count, max_count);
}

static bool check_profile(const struct arc_bounce_definition *definition, enum arc_profile profile,
                          struct arc_problem *problem) {
    bool by_restitution = profile == ARC_RESTITUTION;
    if (by_restitution && !arc_given(definition->restitution))
        return arc_fail(problem, ARC_MISSING, "restitution",
                        "the restitution profile needs restitution, above 0 and below 1");
    if (!by_restitution && arc_given(definition->restitution))
        return arc_fail(problem, ARC_CONFLICT, "restitution",
                        "restitution has no part in the %s profile; leave one of them out",
                        arc_profile_name(profile));
    if (profile == ARC_CLASSIC && arc_given(definition->bounce_count))
        return arc_fail(problem, ARC_CONFLICT, "bounce_count",
                        "the classic profile counts its own bounces; leave bounce_count out");
    if (arc_given(definition->gravity) && arc_given(definition->peak_height))
        return arc_fail(problem, ARC_CONFLICT, "peak_height",
                        "peak_height solves for gravity; give one of the two");
    /* The classic profile checks its own lowest peak, which is never below the start. */
    if (definition->peak_height < definition->start_height && profile != ARC_CLASSIC)
        return arc_fail_with_nearest(
            problem, definition->start_height, ARC_INFEASIBLE, "peak_height",
            "peak_height %.12g is below start_height; the lowest that works is "
            "%.12g",
            definition->peak_height, definition->start_height);
    return true;
}

bool arc_bounce_check_tuning(const struct arc_bounce_definition *definition,
                             struct arc_problem *problem) {
    return check_profile(definition, arc_bounce_profile(definition), problem) &&
           check_count(definition, arc_bounce_max_count(definition), problem);
}

static bool check_ground(const struct arc_bounce_definition *definition,
                         const struct arc_bounce_plan *plan, const struct arc_scene *scene) {
    struct arc_problem *problem = plan->problem;
    bool is_level = definition->ground == ARC_LEVEL_GROUND;
    if (plan->profile == ARC_CLASSIC && (is_level || plan->landing_height != 0))
        return arc_fail(
            problem, ARC_CONFLICT, is_level ? "ground" : "landing_height",
            "the classic profile bounces only at the height of origin; choose another profile");
    if (is_level && scene->is_top_down)
        return arc_fail(problem, ARC_CONFLICT, "ground",
                        "a level that is seen from above has walls but no floors, so its ground is "
                        "flat; leave ground out");
    return !is_level || scene->world ||
           arc_fail(problem, ARC_MISSING, "level",
                    "ground is level, so the throw needs a level to bounce in");
}

/* Sets the plan's number of rebounds, and the options that say which other counts may be tried. */
static bool choose_count(const struct arc_bounce_definition *definition,
                         struct arc_bounce_plan *plan, struct arc_floor_search_options *options) {
    double max_count = arc_bounce_max_count(definition);
    if (!check_count(definition, max_count, plan->problem))
        return false;

    double default_count = floor(plan->motion.duration * (1 + ARC_ROUNDING)) + 2;
    bool is_given = arc_given(definition->bounce_count);
    size_t count = plan->count =
        is_given ? (size_t)definition->bounce_count
                 : arc_bounce_plan_flat_count(plan, (size_t)arc_min(default_count, max_count));
    double max_tried = is_given ? 0 : arc_min((double)count + 2, max_count);
    options->has_fixed_count = is_given;
    options->max_count = (size_t)arc_max(max_tried, (double)count);
    return true;
}

enum { GAP_TEXT_SIZE = 128 };

/* Describes the first bounce, or the arrival, that has no floor under it. Returns false if all have
 * one. */
static bool describe_gap(const struct arc_bounce_plan *plan, struct arc_scene *scene,
                         char text[static GAP_TEXT_SIZE]) {
    size_t gap = arc_first_bounce_without_floor(plan, scene);
    if (gap == SIZE_MAX)
        return false;
    char what[32] = "the arrival";
    struct arc_vec2 position = arc_state_position(plan->flight->trajectory.end);
    if (gap < plan->rebounds->count) {
        snprintf(what, sizeof what, "bounce %zu", gap + 1);
        struct arc_vec3 place = plan->rebounds->items[gap].place;
        position = (struct arc_vec2){place.x, place.y};
    }
    position = arc_axes_point(scene->axes, position);
    snprintf(text, GAP_TEXT_SIZE, "%s, at (%.6g, %.6g), has no floor under it", what,
             position.x + 0.0, position.y + 0.0);
    return true;
}

/* Removes the bounces that a blocked throw does not get to. */
static void drop_unreached_bounces(const struct arc_flight *flight,
                                   struct arc_bounce_list *rebounds) {
    while (flight->outcome == ARC_BLOCKED && rebounds->count &&
           rebounds->items[rebounds->count - 1].t >= flight->trajectory.end.t * (1 - ARC_ROUNDING))
        rebounds->count--;
}

/* Plans the throw without looking at the level, and then lets a level that is seen from the side
 * stop it. */
static bool build_flat(struct arc_bounce_plan *plan, struct arc_scene *scene) {
    if (!(plan->profile == ARC_CLASSIC ? arc_bounce_plan_build_classic(plan)
                                       : arc_bounce_plan_build_flat(plan)))
        return false;
    if (!scene->world || scene->is_top_down)
        return true;
    if (!arc_mover_follow(scene, plan->flight, plan->problem))
        return false;
    drop_unreached_bounces(plan->flight, plan->rebounds);
    return arc_ledges_measure(scene, plan->flight, plan->problem);
}

static bool build_flat_and_warn(struct arc_bounce_plan *plan, struct arc_scene *scene,
                                bool *bounces_on_air) {
    char gap[GAP_TEXT_SIZE];
    if (!build_flat(plan, scene))
        return false;
    *bounces_on_air = describe_gap(plan, scene, gap);
    if (*bounces_on_air)
        arc_warn(plan->warnings, "bounces_on_air",
                 "%s; with ground set to level the throw follows the floors", gap);
    return arc_scene_check_budget(scene, plan->problem);
}

/* The classic profile cannot follow floors, so this fails if any bounce or the final roll has no
 * floor under it. */
static bool build_classic_on_floors(struct arc_bounce_plan *plan, struct arc_scene *scene) {
    char gap[GAP_TEXT_SIZE] = "the roll at the end passes over a gap in the floor";
    if (!build_flat(plan, scene))
        return false;
    const struct arc_trajectory *trajectory = &plan->flight->trajectory;
    const struct arc_segment *last = &trajectory->segments[trajectory->count - 1];
    bool has_gap =
        describe_gap(plan, scene, gap) ||
        (last->phase == ARC_ROLL && !arc_floor_connects(scene, arc_state_position(last->start),
                                                        arc_state_position(trajectory->end)));
    return arc_scene_check_budget(scene, plan->problem) &&
           (!has_gap || arc_fail(plan->problem, ARC_INFEASIBLE, "profile",
                                 "%s, and the classic profile cannot follow the level's floors; "
                                 "choose another profile, or set ground to flat",
                                 gap));
}

/* The default in a level. If no throw follows the floors to the target, the flat throw shows what
 * is in the way, provided that it has a floor under every bounce until it is stopped. */
static bool build_on_floors_or_blocked(struct arc_bounce_plan *plan, struct arc_scene *scene,
                                       struct arc_floor_search_options options) {
    struct arc_bounce_plan flat = *plan;
    if (arc_floor_search(plan, scene, options))
        return true;
    if (plan->problem->code != ARC_INFEASIBLE)
        return false;

    struct arc_problem search_problem = *plan->problem;
    *plan = flat;
    arc_bounce_plan_clear(plan);
    bool is_built = build_flat(plan, scene);
    if (!is_built && plan->problem->code != ARC_INFEASIBLE)
        return false;
    if (is_built && plan->flight->outcome == ARC_BLOCKED &&
        arc_first_bounce_without_floor(plan, scene) == SIZE_MAX)
        return arc_scene_check_budget(scene, plan->problem);
    *plan->problem = search_problem;
    return false;
}

/* Builds the throw in the plane of x and y. `has_fixed_floor` says that in a level it must end at
 * the plan's landing height. */
static bool build_plan(const struct arc_bounce_definition *definition, struct arc_bounce_plan *plan,
                       struct arc_scene *scene, bool has_fixed_floor, bool *bounces_on_air) {
    struct arc_floor_search_options options = {.has_fixed_floor = has_fixed_floor};
    if (plan->profile != ARC_CLASSIC && !choose_count(definition, plan, &options))
        return false;
    if (!scene->world || scene->is_top_down)
        return build_flat(plan, scene);
    if (definition->ground == ARC_FLAT_GROUND)
        return build_flat_and_warn(plan, scene, bounces_on_air);
    if (plan->profile == ARC_CLASSIC)
        return build_classic_on_floors(plan, scene);
    return definition->ground == ARC_LEVEL_GROUND
               ? arc_floor_search(plan, scene, options)
               : build_on_floors_or_blocked(plan, scene, options);
}

/* Turns a built throw about the vertical so that it ends at `end`, which is an (x, z). A level that
 * is seen from above may then stop it. */
static bool turn_toward(struct arc_bounce_plan *plan, struct arc_scene *scene,
                        struct arc_vec2 end) {
    struct arc_trajectory *trajectory = &plan->flight->trajectory;
    double distance = plan->motion.distance;
    struct arc_vec2 heading = {1, 0};
    if (distance != 0)
        heading = (struct arc_vec2){end.x / distance, end.y / distance};
    if (!arc_trajectory_turn(trajectory, heading))
        return arc_fail_memory(plan->problem);
    trajectory->end.x = end.x;
    trajectory->end_depth.z = end.y;
    for (size_t i = 0; i < plan->rebounds->count; i++) {
        struct arc_vec3 *place = &plan->rebounds->items[i].place;
        *place = (struct arc_vec3){heading.x * place->x, place->y, heading.y * place->x};
    }
    if (scene->is_top_down && !arc_top_down_follow(scene, plan->flight, plan->problem))
        return false;
    drop_unreached_bounces(plan->flight, plan->rebounds);
    return true;
}

/* Copies the solved plan into the result, in the caller's coordinates. */
static void fill_result(const struct arc_bounce_plan *plan, struct arc_axes3 axes,
                        struct arc_bounce *bounce) {
    struct arc_trajectory *trajectory = &bounce->flight.trajectory;
    const struct arc_segment *last = &trajectory->segments[trajectory->count - 1];
    bounce->profile = arc_profile_name(plan->profile);
    bounce->initial_velocity = axes.side.up * plan->launch_vy;
    bounce->gravity = -axes.side.up * plan->gravity;
    bounce->horizontal_speed = plan->motion.speed;
    bounce->distance = plan->motion.distance;
    bounce->may_miss = plan->profile == ARC_CLASSIC;
    bounce->miss_time = last->phase == ARC_ROLL ? last->duration : 0;
    bounce->miss_height =
        bounce->flight.outcome == ARC_BLOCKED ? 0 : trajectory->end.y - plan->landing_height;
    arc_trajectory_set_axes3(trajectory, axes);
}

/* Without a target, the x of `target` is NaN, and the throw goes along x as the definition says. */
bool arc_bounce_solve_to(const struct arc_bounce_definition *definition,
                         struct arc_throw_space *space, struct arc_vec3 target,
                         struct arc_bounce *bounce, struct arc_warnings *warnings,
                         struct arc_problem *problem) {
    struct arc_scene *scene = &space->scene;
    bool has_depth = arc_throw_space_has_depth(space);
    struct arc_ground_motion_definition motion = definition->motion;
    if (arc_given(target.x)) {
        motion.distance = has_depth ? arc_horizontal_length(target) : target.x;
        motion.horizontal_speed = fabs(motion.horizontal_speed);
    }
    struct arc_bounce_plan plan = {.profile = arc_bounce_profile(definition),
                                   .restitution = definition->restitution,
                                   .start_height = definition->start_height,
                                   .peak_height = definition->peak_height,
                                   .landing_height = arc_or(target.y, 0),
                                   .gravity = fabs(arc_or(definition->gravity, ARC_EARTH_GRAVITY)),
                                   .flight = &bounce->flight,
                                   .rebounds = &bounce->rebounds,
                                   .warnings = warnings,
                                   .problem = problem};
    if (!arc_ground_motion_solve(&motion, &plan.motion, problem) ||
        !check_profile(definition, plan.profile, problem) ||
        !check_ground(definition, &plan, scene) ||
        !build_plan(definition, &plan, scene, arc_given(target.y), &bounce->bounces_on_air))
        return false;
    struct arc_vec2 end = {arc_or(target.x, plan.motion.distance), target.z};
    if (has_depth && !turn_toward(&plan, scene, end))
        return false;
    fill_result(&plan, space->axes, bounce);
    return scene->is_top_down
               ? arc_top_down_find_hazard(scene, &bounce->flight, plan.landing_height, problem)
               : arc_flight_find_hazard(scene, &bounce->flight, problem);
}

bool arc_bounce_make_space(const struct arc_bounce_definition *definition,
                           struct arc_budget *budget, struct arc_throw_space *space,
                           struct arc_warnings *warnings, struct arc_problem *problem) {
    const struct arc_named_vector vectors[] = {{"target", &definition->target}, {0}};
    return arc_space_check(&definition->space, arc_bounce_fields, definition, problem) &&
           arc_throw_space_make(&definition->space, vectors, definition->start_height, budget,
                                space, warnings, problem);
}

/* Checks that the other fields leave it to `target` to say where the throw ends. */
static bool check_target_fields(const struct arc_bounce_definition *definition,
                                struct arc_vec3 target, struct arc_problem *problem) {
    const struct arc_ground_motion_definition *motion = &definition->motion;
    const char *rival = arc_given(motion->distance) ? "distance" : "landing_height";
    if (arc_given(motion->distance) || arc_given(definition->landing_height))
        return arc_fail(problem, ARC_CONFLICT, rival,
                        "target and %s each say where the throw ends; give one of them", rival);
    if (motion->horizontal_speed < 0 && !(target.x < 0))
        return arc_fail(problem, ARC_CONFLICT, "horizontal_speed",
                        "a negative horizontal_speed goes left, but target is not to the left of "
                        "origin; give the speed without a sign");
    return arc_given(motion->horizontal_speed) || arc_given(motion->duration) ||
           arc_fail(problem, ARC_MISSING, "duration",
                    "a throw to a target needs duration or horizontal_speed");
}

/* If the problem is with one of the two fields that `target` stands for, blames `target` instead.
 * Always returns false. */
static bool blame_target(struct arc_vec3 target, struct arc_problem *problem) {
    if (strcmp(problem->field, "distance") != 0 && strcmp(problem->field, "landing_height") != 0)
        return false;
    struct arc_problem first = *problem;
    return arc_fail(problem, first.code, "target",
                    "target makes distance %.12g and landing_height %.12g, and %s",
                    target.z == 0 ? target.x + 0.0 : arc_horizontal_length(target), target.y + 0.0,
                    first.detail);
}

bool arc_bounce_solve(const struct arc_bounce_definition *definition, struct arc_bounce *bounce,
                      struct arc_budget *budget, struct arc_warnings *warnings,
                      struct arc_problem *problem) {
    struct arc_throw_space space;
    if (!arc_bounce_make_space(definition, budget, &space, warnings, problem))
        return false;
    struct arc_vec3 target = {ARC_ABSENT, definition->landing_height, 0};
    if (!arc_given(definition->target.x))
        return arc_bounce_solve_to(definition, &space, target, bounce, warnings, problem);

    target = arc_axes3_local(space.axes, definition->target);
    return check_target_fields(definition, target, problem) &&
           (!space.scene.world ||
            arc_check_target_fits(&definition->space, &space, definition->target, problem)) &&
           (arc_bounce_solve_to(definition, &space, target, bounce, warnings, problem) ||
            blame_target(target, problem));
}

void arc_bounce_free(struct arc_bounce *bounce) {
    arc_flight_free(&bounce->flight);
    arc_bounce_list_free(&bounce->rebounds);
}

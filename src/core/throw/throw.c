/* Simulates a free throw from contact to contact, and validates the request fields of /throw.
 *
 * A fast contact makes the ball rebound. After a slow contact it comes to rest on a floor, slides
 * down a steep slope, or falls away from anything else. */
#include "core/throw/throw.h"

#include "core/collision/hazard.h"
#include "core/collision/ledge.h"
#include "core/collision/mover.h"

/* The solver steps that one contact is charged, for its time and for the memory that the reply
 * keeps. */
enum { CONTACT_STEPS = 100 };

/* The ball's launch and material, in solver coordinates. */
struct ball {
    struct arc_state start;
    double gravity; /* Above 0. */
    double restitution, friction;
    double threshold; /* The slowest speed along the normal that still rebounds. */
    double max_time;  /* In seconds. It may be infinite. */
};

struct throw_simulation {
    const struct ball *ball;
    struct arc_flight *flight;
    struct arc_bounce_list *rebounds;
    struct arc_problem *problem;
    struct arc_mover mover;
    struct arc_vec2 velocity;
    double bounced_at; /* The time of the last rebound. */
    /* The face of the last slow contact, and the times during which the ball was on it. */
    struct slide {
        struct arc_face face;
        double since, until;
        bool is_active; /* True while the ball is sliding along the face. */
        /* True if the slide goes on even at the face's end. That happens in a corner, where the
         * ball must hit the other face at once. */
        bool continues_past_end;
    } slide;
};

/* Returns the component of a vector that is perpendicular to `normal`. */
static struct arc_vec2 tangential_part(struct arc_vec2 vector, struct arc_vec2 normal) {
    struct arc_vec2 tangent = {-normal.y, normal.x};
    return arc_scale(tangent, arc_dot(vector, tangent));
}

/* Changes a planned segment so that it follows the slope that the ball is on. Ends the slide
 * instead if the ball is at the end of the slope. */
static void follow_slope(struct slide *slide, double gravity, struct arc_planned_segment *planned) {
    const struct arc_face *face = &slide->face;
    struct arc_segment segment = planned->segment;
    bool rises = segment.start.vy > 0;
    double end = (rises ? arc_max : arc_min)(face->start.y, face->end.y);
    bool is_at_end = (rises ? 1 : -1) * (end - segment.start.y) <= arc_face_contact_distance(face);
    slide->is_active = !is_at_end || slide->continues_past_end;
    slide->continues_past_end = false;
    if (!slide->is_active)
        return;
    struct arc_vec2 acceleration = tangential_part((struct arc_vec2){0, -gravity}, face->normal);
    segment.ax = acceleration.x;
    segment.ay = acceleration.y;
    *planned = arc_plan_segment(segment);
    planned->vx = planned->vy;
    planned->segment.duration =
        arc_min(planned->vy.after, is_at_end ? INFINITY : arc_segment_time_to(&segment, end));
}

/* Plans and runs the next segment, in free air or along a slope. */
static bool run_segment(struct throw_simulation *simulation) {
    struct arc_mover *mover = &simulation->mover;
    struct slide *slide = &simulation->slide;
    struct arc_state now = {mover->now.t, mover->now.x, mover->now.y, simulation->velocity.x,
                            simulation->velocity.y};
    struct arc_planned_segment planned =
        arc_plan_segment(arc_segment_ballistic(now, 0, simulation->ball->gravity));
    bool is_on_slope = slide->is_active && slide->face.normal.y > 0;
    if (is_on_slope)
        follow_slope(slide, simulation->ball->gravity, &planned);
    planned.segment.rebounds = arc_mover_is_now(&simulation->mover, simulation->bounced_at);
    planned.segment.duration =
        arc_min(planned.segment.duration, simulation->ball->max_time - now.t);
    if (!arc_mover_run(mover, &planned, simulation->problem))
        return false;

    simulation->velocity = mover->velocity;
    if (slide->is_active)
        arc_collision_extend(
            &simulation->flight->collisions[simulation->flight->collision_count - 1], mover->now);
    if (slide->is_active && is_on_slope)
        slide->until = mover->now.t;
    return true;
}

/* Bounces the ball off a face, and records the bounce. `impact` is its speed into the face. */
static bool apply_rebound(struct throw_simulation *simulation, struct arc_vec2 normal,
                          double impact) {
    const struct ball *ball = simulation->ball;
    if (simulation->rebounds->count == ARC_MAX_BOUNCES)
        return arc_fail(simulation->problem, ARC_LIMIT, "restitution",
                        "the throw makes more than the limit of %d bounces; lower restitution, "
                        "raise bounce_threshold or give max_time",
                        ARC_MAX_BOUNCES);
    double speed = ball->restitution * impact;
    simulation->velocity =
        arc_add(arc_scale(tangential_part(simulation->velocity, normal), 1 - ball->friction),
                arc_scale(normal, speed));
    simulation->bounced_at = simulation->mover.now.t;
    simulation->slide = (struct slide){.until = -INFINITY};
    double rise = arc_max(simulation->velocity.y, 0);
    return arc_bounce_list_add(simulation->rebounds,
                               (struct arc_bounce_point){
                                   simulation->mover.now.t,
                                   arc_state_position(simulation->mover.now), impact, speed,
                                   rise * rise / (2 * ball->gravity),
                                   simulation->mover.scene ? simulation->flight->collision_count - 1
                                                           : ARC_NO_COLLISION}) ||
           arc_fail_memory(simulation->problem);
}

/* Handles a slow contact by removing the velocity along the normal. Returns false if the ball is
 * then wedged between two faces for good. */
static bool start_slide(struct throw_simulation *simulation, struct arc_face face, bool is_same) {
    struct slide *slide = &simulation->slide;
    struct arc_vec2 other = slide->face.normal;
    bool is_in_corner = !is_same && arc_mover_is_now(&simulation->mover, slide->until);
    double now = simulation->mover.now.t;
    *slide = (struct slide){face, now, now, face.normal.y >= 0,
                            is_same && arc_mover_is_now(&simulation->mover, slide->since)};
    simulation->velocity = tangential_part(simulation->velocity, face.normal);
    if (!is_in_corner ||
        arc_dot(simulation->velocity, other) > -ARC_PARALLEL * arc_length(simulation->velocity))
        return true;
    simulation->velocity = (struct arc_vec2){0, 0};
    return !(face.normal.x * other.x < 0 &&
             face.normal.y * fabs(other.x) + other.y * fabs(face.normal.x) > ARC_PARALLEL);
}

/* Responds to the contact that ended the last segment. */
static bool respond_to_contact(struct throw_simulation *simulation) {
    struct arc_mover *mover = &simulation->mover;
    struct arc_face face = {.normal = {0, 1}};
    if (mover->scene) {
        face = mover->contact.barrier.face;
        face.normal = mover->contact.barrier.normal;
    }
    /* Sliding onto the next tile of the same slope is not a new contact. */
    bool is_same = arc_mover_is_now(&simulation->mover, simulation->slide.until) &&
                   arc_dot(face.normal, simulation->slide.face.normal) > 1 - ARC_ROUNDING;
    if (mover->scene && !is_same && !arc_mover_record(mover))
        return arc_fail_memory(simulation->problem);

    double impact = -arc_dot(simulation->velocity, face.normal);
    mover->finished = false;
    if (!is_same && simulation->ball->restitution > 0 &&
        impact >= simulation->ball->threshold * (1 - ARC_ROUNDING))
        return apply_rebound(simulation, face.normal, impact);
    if (arc_normal_kind(face.normal) == ARC_FLOOR || !start_slide(simulation, face, is_same)) {
        mover->finished = true;
        simulation->flight->outcome = ARC_REST;
    }
    return true;
}

/* Runs the ball until it rests, falls out of the level or times out. A scene without a world has
 * its ground at y = 0. Returns false if a limit is exceeded or memory runs out. */
static bool simulate_ball(const struct ball *ball, struct arc_scene *scene,
                          struct arc_flight *flight, struct arc_bounce_list *rebounds,
                          struct arc_problem *problem) {
    struct throw_simulation simulation = {ball,
                                          flight,
                                          rebounds,
                                          problem,
                                          .velocity = {ball->start.vx, ball->start.vy},
                                          .bounced_at = -INFINITY,
                                          .slide.until = -INFINITY};
    struct arc_mover *mover = &simulation.mover;
    arc_mover_start(mover, scene->world ? scene : NULL, ARC_BALL_POLICY, ball->start,
                    scene->world ? arc_scene_bottom(scene, 0) : 0, flight);
    while (!mover->finished) {
        if (!run_segment(&simulation))
            return false;
        if (mover->now.t >= ball->max_time * (1 - ARC_ROUNDING)) {
            mover->now.t = ball->max_time;
            flight->outcome = ARC_TIMEOUT;
            break;
        }
        if ((scene->world ? mover->touched : mover->finished) &&
            !(arc_budget_spend_steps(scene->budget, CONTACT_STEPS, problem) &&
              respond_to_contact(&simulation)))
            return false;
    }

    struct arc_trajectory *trajectory = &flight->trajectory;
    trajectory->end = (struct arc_state){mover->now.t, mover->now.x, mover->now.y,
                                         simulation.velocity.x, simulation.velocity.y};
    struct arc_segment still = {ARC_FALL, false, trajectory->end, 0, 0, -ball->gravity};
    return trajectory->count || arc_trajectory_append(trajectory, still) ||
           arc_fail_memory(problem);
}

#define THROW(member, type) ARC_FIELD(struct arc_throw_definition, member, type)

static const struct arc_field velocity_fields[] = {
    {ARC_FIELD(struct arc_vec2, x, ARC_NUMBER), .alias = "vx"},
    {ARC_FIELD(struct arc_vec2, y, ARC_NUMBER), .alias = "vy"},
    {0},
};

const struct arc_field arc_throw_fields[] = {
    {THROW(velocity, ARC_OBJECT), .members = velocity_fields, .shorthand = ARC_AS_ARRAY,
     .type_name = "Velocity",
     .about = "The launch velocity as `[vx,vy]`, signed in `y_axis`. By default the body starts at "
              "rest."},
    {THROW(speed, ARC_NUMBER), .alias = "v0", .sign = ARC_NOT_NEGATIVE,
     .about = "The launch speed. Give it with `angle`, in place of `velocity`."},
    {THROW(angle, ARC_NUMBER),
     .about = "The launch angle, from -360 to 360 degrees. 0 is to the right, 90 is up and 180 is "
              "to the left, in either `y_axis`."},
    {THROW(gravity, ARC_NUMBER), .alias = "g", .sign = ARC_NOT_ZERO, ARC_DEFAULT(ARC_EARTH_GRAVITY),
     .about = "The acceleration of gravity. Its sign is ignored."},
    {THROW(start_height, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "The height above `origin` at which the throw starts. Without a level, the ground is "
              "at the height of `origin`."},
    {THROW(restitution, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, .maximum = 1,
     .excludes_maximum = true, ARC_DEFAULT(0.5),
     .about = "The fraction of the speed along the normal that the body keeps when it rebounds, "
              "from 0 to less than 1."},
    {THROW(friction, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, .maximum = 1, ARC_DEFAULT(0),
     .about = "The fraction of the speed along the surface that the body loses in each rebound, "
              "from 0 to 1."},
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
static bool find_launch(const struct arc_throw_definition *definition, double up,
                        struct arc_vec2 *launch, struct arc_problem *problem) {
    struct arc_vec2 velocity = definition->velocity;
    double speed = definition->speed;
    double angle = definition->angle;
    *launch = (struct arc_vec2){arc_or(velocity.x, 0), up * arc_or(velocity.y, 0)};
    if (!arc_given(speed) && !arc_given(angle))
        return true;
    const char *given = arc_given(speed) ? "speed" : "angle";
    if (arc_given(velocity.x) || arc_given(velocity.y))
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
    *launch = (struct arc_vec2){speed * cos_degrees(angle), speed * cos_degrees(angle - 90)};
    return true;
}

bool arc_throw_solve(const struct arc_throw_definition *definition, struct arc_throw *thrown,
                     struct arc_budget *budget, struct arc_warnings *warnings,
                     struct arc_problem *problem) {
    struct arc_scene scene;
    struct arc_vec2 launch;
    if (!arc_space_check(&definition->space, arc_throw_fields, definition, problem) ||
        !arc_space_make_start_scene(&definition->space, definition->start_height, budget, &scene,
                                    warnings, problem) ||
        !find_launch(definition, scene.axes.up, &launch, problem))
        return false;
    double gravity = fabs(definition->gravity);
    struct ball ball = {.start = {0, 0, definition->start_height, launch.x, launch.y},
                        .gravity = gravity,
                        .restitution = definition->restitution,
                        .friction = definition->friction,
                        .threshold = arc_or(definition->bounce_threshold, gravity / 30),
                        .max_time = arc_or(definition->max_time, INFINITY)};
    if (!simulate_ball(&ball, &scene, &thrown->flight, &thrown->rebounds, problem) ||
        (scene.world && !arc_ledges_measure(&scene, &thrown->flight, problem)) ||
        !arc_flight_find_hazard(&scene, &thrown->flight, problem))
        return false;
    thrown->velocity = (struct arc_vec2){launch.x, scene.axes.up * launch.y};
    thrown->gravity = -scene.axes.up * gravity;
    thrown->flight.trajectory.axes = scene.axes;
    arc_bounce_list_to_world(&thrown->rebounds, scene.axes);
    return true;
}

void arc_throw_free(struct arc_throw *thrown) {
    arc_flight_free(&thrown->flight);
    arc_bounce_list_free(&thrown->rebounds);
}

/* Plans each segment of a ball's motion, and responds to the contact that ends it.
 *
 * The mover carries the ball in x and y. It finds the faces of a level that is seen from the side,
 * or else the flat ground. The depth is advanced beside it, and the walls of a level that is seen
 * from above have a sweep of their own. Faces, and everything that is a struct arc_vec2 here, are
 * in the plane that the scene sees (arc_scene_project). */
#include "core/throw/ball.h"

#include "core/collision/mover.h"
#include "core/collision/top_down.h"

/* The solver steps that one contact is charged, for its time and for the memory that the reply
 * keeps. */
enum { CONTACT_STEPS = 100 };

/* After this many slow contacts in no time, the faces around the ball are taken to hold it. */
enum { MAX_INSTANT_CONTACTS = 8 };

/* How far a ball at the end of a face is moved on in order to hit the next one, in multiples of the
 * contact distance. */
enum { CORNER_PROBE_LENGTH = 10000 };

/* The face of the last slow contact, along which the ball may be sliding or rolling. */
struct slide {
    struct arc_face face;
    double since, until;  /* The times during which the ball was on the face. */
    size_t collision;     /* The index of the collision that began it, or ARC_NO_COLLISION. */
    int instant_contacts; /* How many slow contacts came before this one at the same moment. */
    bool is_active;       /* True while the ball is on the face. */
    /* True if the slide goes on even at the face's end. That happens in a corner, where the ball
     * must hit the other face at once. */
    bool continues_past_end;
    bool was_interrupted; /* True if the ball has since rebounded from another face. */
};

struct ball_simulation {
    const struct arc_ball *ball;
    struct arc_scene *scene;
    struct arc_flight *flight;
    struct arc_bounce_list *rebounds;
    struct arc_problem *problem;
    bool has_depth;
    struct arc_vec3 free_acceleration; /* Gravity and the wind together. */

    struct arc_mover mover;
    double z;
    struct arc_vec3 velocity;
    double bounced_at; /* The time of the last rebound. */
    struct slide slide;
    bool rolls_on_ground; /* The ball rolls on the flat ground. */
    bool is_pinned;       /* Seen from above, the wind holds the ball in a corner of the walls. */

    struct arc_sweep walls;            /* The sweep through a level that is seen from above. */
    struct arc_contact wall_contact;   /* Its latest contact. */
    const struct arc_contact *contact; /* The contact with the level that ended the last segment. */
};

/* How the ball moves until the next contact, or until it has to be planned again. */
struct motion {
    struct arc_vec3 acceleration;
    double duration;  /* It may be infinite. */
    double stop_time; /* When the ball stops along its face or the ground, or infinity. */
    bool rolls;
};

/* Returns the component of a vector that is perpendicular to `normal`. */
static struct arc_vec2 tangential_part(struct arc_vec2 vector, struct arc_vec2 normal) {
    struct arc_vec2 tangent = {-normal.y, normal.x};
    return arc_scale(tangent, arc_dot(vector, tangent));
}

static struct arc_vec2 seen_velocity(const struct ball_simulation *simulation) {
    return arc_scene_project(simulation->scene, simulation->velocity);
}

static void set_seen_velocity(struct ball_simulation *simulation, struct arc_vec2 velocity) {
    simulation->velocity = arc_scene_replace(simulation->scene, simulation->velocity, velocity);
}

static struct arc_vec3 position_of(const struct ball_simulation *simulation) {
    return (struct arc_vec3){simulation->mover.now.x, simulation->mover.now.y, simulation->z};
}

/* Returns how hard gravity and the wind press the ball against a face. It is negative if they pull
 * the ball away from it. */
static double pressure_on(const struct ball_simulation *simulation, struct arc_vec2 normal) {
    return -arc_dot(arc_scene_project(simulation->scene, simulation->free_acceleration), normal);
}

/* Returns whether the ball rolls on a face with this normal, rather than sliding along it. */
static bool rolls_on(const struct ball_simulation *simulation, struct arc_vec2 normal) {
    return simulation->ball->rolling_friction > 0 && !simulation->scene->is_top_down &&
           normal.y > 0;
}

/* Returns the acceleration along the slide's face, toward the face's end. `speed` is the ball's
 * velocity in the same direction. */
static double acceleration_along_face(const struct ball_simulation *simulation, double speed) {
    const struct arc_ball *ball = simulation->ball;
    const struct arc_face *face = &simulation->slide.face;
    struct arc_vec2 direction = arc_face_direction(face);
    if (!rolls_on(simulation, face->normal))
        return arc_dot(arc_scene_project(simulation->scene, simulation->free_acceleration),
                       direction);
    double pull = -ball->gravity * direction.y;
    double resistance = ball->rolling_friction * ball->gravity * face->normal.y;
    if (arc_close(fabs(pull), resistance, ARC_ROUNDING))
        pull = copysign(resistance, pull);
    if (speed == 0 && fabs(pull) <= resistance)
        return 0;
    return pull - copysign(resistance, speed != 0 ? speed : pull);
}

/* Returns the coordinate of a vector along the axis on which a face is longer. */
static double along_longer_axis(const struct arc_face *face, struct arc_vec2 vector) {
    return fabs(face->normal.x) >= fabs(face->normal.y) ? vector.y : vector.x;
}

/* Changes free motion so that it follows the slide's face. Ends the slide instead if the ball is at
 * the end of the face. */
static void follow_face(struct ball_simulation *simulation, struct motion *motion) {
    struct slide *slide = &simulation->slide;
    const struct arc_face *face = &slide->face;
    struct arc_vec2 direction = arc_face_direction(face);
    struct arc_vec2 velocity = seen_velocity(simulation);
    struct arc_vec2 acceleration =
        arc_scale(direction, acceleration_along_face(simulation, arc_dot(velocity, direction)));
    /* One coordinate is enough to tell when the ball stops, or gets to the end of the face. */
    double place =
        along_longer_axis(face, arc_scene_project(simulation->scene, position_of(simulation)));
    double speed = along_longer_axis(face, velocity);
    double gain = along_longer_axis(face, acceleration);
    double heading = speed != 0 ? speed : gain;
    double end = (heading > 0 ? arc_max : arc_min)(along_longer_axis(face, face->start),
                                                   along_longer_axis(face, face->end));
    double to_end = copysign(1, heading) * (end - place);
    bool is_at_end = heading != 0 && to_end <= arc_face_contact_distance(face);
    slide->is_active = !is_at_end || slide->continues_past_end;
    slide->continues_past_end = false;
    if (!slide->is_active)
        return;

    motion->rolls = rolls_on(simulation, face->normal);
    motion->acceleration = arc_scene_replace(simulation->scene, motion->acceleration, acceleration);
    motion->stop_time = speed * gain < 0 ? speed / -gain : INFINITY;
    if (is_at_end)
        to_end = CORNER_PROBE_LENGTH * arc_face_contact_distance(face);
    /* A ball that only just rolls to the end of the face stops there, and does not tip over it. */
    double overshoot = fabs(speed) * motion->stop_time / 2 - to_end;
    double end_speed = sqrt(arc_max(0, speed * speed + 2 * gain * copysign(to_end, heading)));
    motion->duration = heading == 0 || overshoot <= (motion->rolls ? face->tolerance : 0)
                           ? motion->stop_time
                           : 2 * to_end / (fabs(speed) + end_speed);
}

/* Returns the motion that the ball has from now on. */
static struct motion plan_motion(struct ball_simulation *simulation) {
    const struct arc_ball *ball = simulation->ball;
    struct motion motion = {simulation->free_acceleration, INFINITY, INFINITY, false};
    if (simulation->rolls_on_ground) {
        double stop_time =
            arc_horizontal_length(simulation->velocity) / (ball->rolling_friction * ball->gravity);
        motion = (struct motion){arc_scale3(simulation->velocity, -1 / stop_time), stop_time,
                                 stop_time, true};
    } else if (simulation->is_pinned) {
        motion.acceleration.x = motion.acceleration.z = 0;
    } else if (simulation->slide.is_active &&
               pressure_on(simulation, simulation->slide.face.normal) > 0) {
        follow_face(simulation, &motion);
    }
    return motion;
}

/* Returns the segment of a motion. It ends at an apex and at `max_time`, if those come first. */
static struct arc_planned_segment plan_segment(const struct ball_simulation *simulation,
                                               const struct motion *motion) {
    const struct arc_mover *mover = &simulation->mover;
    struct arc_vec3 velocity = simulation->velocity;
    bool rises = velocity.y > 0 || (velocity.y == 0 && motion->acceleration.y > 0);
    struct arc_planned_segment planned = arc_plan_segment((struct arc_segment){
        .phase = motion->rolls ? ARC_ROLL
                 : rises       ? ARC_RISE
                               : ARC_FALL,
        .rebounds = arc_mover_is_now(mover, simulation->bounced_at),
        .start = {mover->now.t, mover->now.x, mover->now.y, velocity.x, velocity.y},
        .ax = motion->acceleration.x,
        .ay = motion->acceleration.y});
    planned.segment.duration = arc_min(arc_min(planned.vy.after, motion->duration),
                                       simulation->ball->max_time - mover->now.t);
    return planned;
}

/* Shortens a segment to the first wall of a level that is seen from above. Returns whether it meets
 * one. */
static bool find_wall(struct ball_simulation *simulation, struct arc_segment *segment,
                      struct arc_depth depth) {
    struct arc_segment track = arc_segment_over_ground(segment, depth);
    if (segment->phase == ARC_FALL)
        track.duration = arc_min(track.duration, arc_segment_time_to(segment, 0));
    if (!arc_top_down_sweep_run(&simulation->walls, track, &simulation->wall_contact))
        return false;
    segment->duration = simulation->wall_contact.elapsed;
    return true;
}

/* Runs a segment of a throw with three dimensions, and appends it to the trajectory. */
static bool run_with_depth(struct ball_simulation *simulation, struct arc_planned_segment *planned,
                           double az) {
    struct arc_mover *mover = &simulation->mover;
    struct arc_depth depth = {simulation->z, simulation->velocity.z, az};
    struct arc_segment *segment = &planned->segment;
    bool meets_wall = simulation->scene->is_top_down && find_wall(simulation, segment, depth);
    if (!arc_mover_run(mover, planned, simulation->problem))
        return false;
    segment->duration = mover->elapsed;
    /* As the mover does, this keeps a segment that takes no time only if it is a launch that
     * hits the ground at once. */
    struct arc_trajectory *trajectory = &simulation->flight->trajectory;
    bool is_kept =
        !arc_mover_is_now(mover, segment->start.t) || (!trajectory->count && mover->finished);
    if (is_kept && !arc_trajectory_append_with_depth(trajectory, *segment, depth))
        return arc_fail_memory(simulation->problem);

    depth = arc_depth_after(depth, mover->elapsed);
    simulation->z = depth.z;
    simulation->velocity.z = depth.vz;
    if (meets_wall) {
        simulation->contact = &simulation->wall_contact;
        mover->now.x = simulation->contact->position.x;
        simulation->z = simulation->contact->position.y;
    }
    return !simulation->scene->world ||
           arc_scene_check_budget(simulation->scene, simulation->problem);
}

/* Plans and runs the next segment, in free air, along a face or on the ground. */
static bool run_segment(struct ball_simulation *simulation) {
    struct arc_mover *mover = &simulation->mover;
    struct slide *slide = &simulation->slide;
    struct motion motion = plan_motion(simulation);
    struct arc_planned_segment planned = plan_segment(simulation, &motion);
    simulation->contact = NULL;
    if (!(simulation->has_depth ? run_with_depth(simulation, &planned, motion.acceleration.z)
                                : arc_mover_run(mover, &planned, simulation->problem)))
        return false;
    if (mover->touched)
        simulation->contact = &mover->contact;

    simulation->velocity.x = mover->velocity.x;
    simulation->velocity.y = mover->velocity.y;
    if (motion.stop_time <= mover->elapsed + ARC_ROUNDING * mover->now.t) {
        set_seen_velocity(simulation, (struct arc_vec2){0, 0});
        simulation->velocity.z = 0;
    }
    if (slide->is_active && slide->collision != ARC_NO_COLLISION)
        arc_collision_extend(&simulation->flight->collisions[slide->collision], mover->now);
    if (slide->is_active && pressure_on(simulation, slide->face.normal) > 0)
        slide->until = mover->now.t;
    return true;
}

static bool is_fast_enough_to_rebound(const struct arc_ball *ball, double impact) {
    return ball->restitution > 0 && impact >= ball->threshold * (1 - ARC_ROUNDING);
}

/* Bounces the ball off a surface, and records the bounce. `tangential` is the part of its velocity
 * along the surface, and `impact` is its speed into the surface. */
static bool apply_rebound(struct ball_simulation *simulation, struct arc_vec3 normal,
                          struct arc_vec3 tangential, double impact, size_t collision) {
    const struct arc_ball *ball = simulation->ball;
    if (simulation->rebounds->count == ARC_MAX_BOUNCES)
        return arc_fail(simulation->problem, ARC_LIMIT, "restitution",
                        "the throw makes more than the limit of %d bounces; lower restitution, "
                        "raise bounce_threshold or give max_time",
                        ARC_MAX_BOUNCES);
    double speed = ball->restitution * impact;
    simulation->velocity =
        arc_add3(arc_scale3(tangential, 1 - ball->friction), arc_scale3(normal, speed));
    simulation->bounced_at = simulation->mover.now.t;
    double rise = arc_max(simulation->velocity.y, 0);
    double peak_height = rise * rise / (-2 * simulation->free_acceleration.y);
    return arc_bounce_list_add(simulation->rebounds,
                               (struct arc_bounce_point){simulation->mover.now.t,
                                                         position_of(simulation), impact, speed,
                                                         peak_height, collision}) ||
           arc_fail_memory(simulation->problem);
}

static void come_to_rest(struct ball_simulation *simulation) {
    simulation->mover.finished = true;
    simulation->flight->outcome = ARC_REST;
}

/* Responds to a contact with the flat ground. */
static bool respond_to_ground(struct ball_simulation *simulation) {
    struct arc_vec3 tangential = {simulation->velocity.x, 0, simulation->velocity.z};
    double impact = -simulation->velocity.y;
    if (is_fast_enough_to_rebound(simulation->ball, impact))
        return apply_rebound(simulation, (struct arc_vec3){0, 1, 0}, tangential, impact,
                             ARC_NO_COLLISION);
    if (simulation->ball->rolling_friction == 0) {
        come_to_rest(simulation);
        return true;
    }
    /* A speed that would be gone within the rounding error of the time is no speed at all. */
    double slowing = simulation->ball->rolling_friction * simulation->ball->gravity;
    bool moves =
        arc_horizontal_length(tangential) > slowing * ARC_ROUNDING * simulation->mover.now.t;
    simulation->velocity = moves ? tangential : (struct arc_vec3){0, 0, 0};
    simulation->rolls_on_ground = true;
    simulation->slide.is_active = false;
    return true;
}

/* Returns whether two faces that meet form a wedge, into which the ball is pulled. */
static bool is_wedge(const struct ball_simulation *simulation, struct arc_vec2 a,
                     struct arc_vec2 b) {
    struct arc_vec2 up = {0, 1};
    if (!rolls_on(simulation, a) && !rolls_on(simulation, b)) {
        struct arc_vec2 pull = arc_scene_project(simulation->scene, simulation->free_acceleration);
        if (simulation->rolls_on_ground || arc_length(pull) == 0)
            return false;
        up = arc_scale(pull, -1 / arc_length(pull));
    }
    double a_across = arc_cross(a, up);
    double b_across = arc_cross(b, up);
    return a_across * b_across < 0 &&
           arc_dot(a, up) * fabs(b_across) + arc_dot(b, up) * fabs(a_across) > ARC_PARALLEL;
}

/* Handles a slow contact by removing the velocity along the normal. `is_same` says that the face
 * continues that of the last slide. Returns false if the ball is then wedged for good. */
static bool start_slide(struct ball_simulation *simulation, struct arc_face face, bool is_same,
                        size_t collision) {
    const struct slide before = simulation->slide;
    const struct arc_mover *mover = &simulation->mover;
    bool is_instant = arc_mover_is_now(mover, before.since) && !before.was_interrupted;
    simulation->slide = (struct slide){
        .face = face,
        .since = mover->now.t,
        .until = mover->now.t,
        .collision = collision,
        .instant_contacts = is_instant ? before.instant_contacts + 1 : 0,
        .is_active = pressure_on(simulation, face.normal) >= 0 && !simulation->rolls_on_ground,
        .continues_past_end = is_same && is_instant};
    struct arc_vec2 velocity = tangential_part(seen_velocity(simulation), face.normal);
    bool is_stuck = simulation->slide.instant_contacts >= MAX_INSTANT_CONTACTS;
    bool stops = is_stuck;
    if (!is_same && !before.was_interrupted && arc_mover_is_now(mover, before.until)) {
        /* The ball is in a corner. In a shallow valley it would swing from side to side for ever,
         * each time more slowly, so it stops once it is too slow to rebound. */
        bool is_valley = is_wedge(simulation, face.normal, before.face.normal);
        double speed = arc_length(velocity);
        stops |= arc_dot(velocity, before.face.normal) <= -ARC_PARALLEL * speed ||
                 (is_valley && speed < simulation->ball->threshold);
        is_stuck |= stops && is_valley;
    }
    set_seen_velocity(simulation, stops ? (struct arc_vec2){0, 0} : velocity);
    return !is_stuck;
}

/* Appends the contact with the level to the flight's collisions, and sets `index` to its index. */
static bool record_contact(struct ball_simulation *simulation, size_t *index) {
    struct arc_mover *mover = &simulation->mover;
    *index = simulation->flight->collision_count;
    return (simulation->scene->is_top_down
                ? arc_top_down_record(simulation->flight, simulation->contact, mover->now.t,
                                      mover->now.y)
                : arc_mover_record(mover)) ||
           arc_fail_memory(simulation->problem);
}

/* Returns the face of the contact, with the normal that the ball responds to. The tip of a spike
 * has a normal of its own, and becomes a face with no length. */
static struct arc_face contact_face(const struct arc_contact *contact) {
    struct arc_face face = contact->barrier.face;
    if (arc_dot(face.normal, contact->barrier.normal) < 1 - ARC_ROUNDING)
        face.start = face.end = contact->position;
    face.normal = contact->barrier.normal;
    return face;
}

/* Responds to a contact with a face of the level. */
static bool respond_to_face(struct ball_simulation *simulation) {
    const struct arc_scene *scene = simulation->scene;
    struct slide *slide = &simulation->slide;
    struct arc_face face = contact_face(simulation->contact);
    double impact = -arc_dot(seen_velocity(simulation), face.normal);
    /* Moving onto the next tile of the same surface is not a new contact. Nor is rolling on along a
     * floor after a rebound from a wall. */
    bool was_on_face = arc_mover_is_now(&simulation->mover, slide->until) &&
                       arc_dot(face.normal, slide->face.normal) > 1 - ARC_ROUNDING;
    bool is_same = was_on_face && !slide->was_interrupted;
    bool rebounds = !is_same && is_fast_enough_to_rebound(simulation->ball, impact);
    bool rolls = rolls_on(simulation, face.normal);
    size_t collision = slide->collision;
    if (!(is_same || (was_on_face && rolls && !rebounds)) &&
        !record_contact(simulation, &collision))
        return false;

    if (rebounds) {
        slide->is_active = false;
        slide->was_interrupted = true;
        return apply_rebound(
            simulation, arc_scene_replace(scene, (struct arc_vec3){0, 0, 0}, face.normal),
            arc_scene_replace(scene, simulation->velocity,
                              tangential_part(seen_velocity(simulation), face.normal)),
            impact, collision);
    }
    if (scene->is_top_down)
        simulation->is_pinned = !start_slide(simulation, face, is_same, collision);
    else if ((!rolls && arc_normal_kind(face.normal) == ARC_FLOOR) ||
             !start_slide(simulation, face, is_same, collision))
        come_to_rest(simulation);
    return true;
}

/* Returns whether a rolling ball has stopped where its friction holds it. */
static bool has_rolled_to_rest(const struct ball_simulation *simulation) {
    const struct slide *slide = &simulation->slide;
    struct arc_vec3 velocity = simulation->velocity;
    if (simulation->ball->rolling_friction == 0 || arc_dot3(velocity, velocity) > 0)
        return false;
    return simulation->rolls_on_ground ||
           (slide->is_active && rolls_on(simulation, slide->face.normal) &&
            acceleration_along_face(simulation, 0) == 0);
}

/* Responds to whatever ended the last segment. A wall and the flat ground can be met together. */
static bool respond_to_contacts(struct ball_simulation *simulation) {
    struct arc_mover *mover = &simulation->mover;
    bool meets_ground = !mover->scene && mover->finished;
    if (simulation->contact || meets_ground) {
        mover->finished = false;
        if (!arc_budget_spend_steps(simulation->scene->budget, CONTACT_STEPS,
                                    simulation->problem) ||
            (simulation->contact && !respond_to_face(simulation)) ||
            (meets_ground && !respond_to_ground(simulation)))
            return false;
    }
    if (has_rolled_to_rest(simulation))
        come_to_rest(simulation);
    return true;
}

/* Sets the end of the trajectory, and gives a throw that never moved its one segment. */
static bool finish_trajectory(const struct ball_simulation *simulation) {
    struct arc_trajectory *trajectory = &simulation->flight->trajectory;
    struct arc_state now = simulation->mover.now;
    struct arc_vec3 velocity = simulation->velocity;
    struct arc_vec3 acceleration = simulation->free_acceleration;
    trajectory->end = (struct arc_state){now.t, now.x, now.y, velocity.x, velocity.y};
    trajectory->end_depth = (struct arc_depth){simulation->z, velocity.z, acceleration.z};
    if (trajectory->count)
        return true;
    struct arc_segment still = {ARC_FALL, false,          trajectory->end,
                                0,        acceleration.x, acceleration.y};
    return (simulation->has_depth
                ? arc_trajectory_append_with_depth(trajectory, still, trajectory->end_depth)
                : arc_trajectory_append(trajectory, still)) ||
           arc_fail_memory(simulation->problem);
}

bool arc_ball_simulate(const struct arc_ball *ball, struct arc_throw_space *space,
                       struct arc_flight *flight, struct arc_bounce_list *rebounds,
                       struct arc_problem *problem) {
    struct arc_scene *scene = &space->scene;
    struct ball_simulation simulation = {
        ball,
        scene,
        flight,
        rebounds,
        problem,
        arc_throw_space_has_depth(space),
        {ball->wind.x, ball->wind.y - ball->gravity, ball->wind.z},
        .velocity = ball->velocity,
        .bounced_at = -INFINITY,
        .slide = {.since = -INFINITY, .until = -INFINITY, .collision = ARC_NO_COLLISION}};
    struct arc_mover *mover = &simulation.mover;
    bool is_side_on = scene->world && !scene->is_top_down;
    arc_mover_start(
        mover, is_side_on ? scene : NULL, ARC_BALL_POLICY,
        (struct arc_state){0, 0, ball->start_height, ball->velocity.x, ball->velocity.y},
        is_side_on ? arc_scene_bottom(scene, 0) : 0, flight);
    mover->keeps_segments = !simulation.has_depth;
    if (scene->is_top_down)
        simulation.walls = arc_top_down_sweep_start(scene, (struct arc_vec2){0, 0});

    while (!mover->finished) {
        if (!run_segment(&simulation))
            return false;
        if (mover->now.t >= ball->max_time * (1 - ARC_ROUNDING)) {
            mover->now.t = ball->max_time;
            flight->outcome = ARC_TIMEOUT;
            break;
        }
        if (!respond_to_contacts(&simulation))
            return false;
    }
    return finish_trajectory(&simulation);
}

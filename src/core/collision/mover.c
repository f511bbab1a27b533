/* Runs planned segments through the sweep, responds to contacts, and records the flight. */
#include "core/collision/mover.h"

#include "core/collision/placement.h"

/* Returns the seconds until a sliding body gets to the end of the face, or infinity if the slide
 * does not end that way. */
static double time_to_face_end(const struct arc_face *face, const struct arc_segment *segment) {
    double vy = segment->start.vy;
    double end = vy > 0 ? arc_max(face->start.y, face->end.y) : arc_min(face->start.y, face->end.y);
    /* The body is already at the end, in a corner, where the sweep finds the other face at once. */
    if (fabs(end - segment->start.y) <= arc_face_contact_distance(face))
        return INFINITY;
    /* A jump of exactly the wall's height must get to the top at its apex, and not a rounding error
     * earlier. */
    if (vy > 0 && segment->ay < 0 &&
        segment->start.y - vy * vy / (2 * segment->ay) <= end + face->tolerance)
        return INFINITY;
    return arc_segment_time_to(segment, end);
}

double arc_slide_steer(struct arc_slide *slide, struct arc_segment *segment) {
    const struct arc_face *face = &slide->face;
    /* How far the face moves in x for each unit of y. */
    double x_per_y = -face->normal.y / face->normal.x;
    double face_vx = x_per_y * segment->start.vy;
    double face_ax = x_per_y * segment->ay;

    /* `push` is how fast the body would move into the face if it were free, and `push_rate` is how
     * fast that changes. */
    double inward = face->normal.x < 0 ? 1 : -1;
    double push = inward * (segment->start.vx - face_vx);
    double push_rate = inward * (segment->ax - face_ax);
    if (arc_close(segment->start.vx, face_vx, ARC_ROUNDING) || (slide->is_new && push < 0))
        push = 0;
    /* The slide ends at either end of the face, where the sweep decides what comes next. It also
     * ends when the body starts to rise under a ceiling, which must not carry the body up along
     * it. */
    bool at_end = fabs(segment->start.y - face->start.y) <= arc_face_contact_distance(face) ||
                  fabs(segment->start.y - face->end.y) <= arc_face_contact_distance(face);
    bool bumps = segment->start.vy > 0 && arc_normal_kind(face->normal) == ARC_CEILING;

    slide->active =
        (push > 0 || (push == 0 && push_rate > 0)) && (slide->is_new || !at_end) && !bumps;
    slide->is_new = false;
    if (!slide->active)
        return INFINITY;
    segment->start.vx = face_vx;
    segment->ax = face_ax;
    return arc_min(time_to_face_end(face, segment), push_rate < 0 ? push / -push_rate : INFINITY);
}

void arc_mover_start(struct arc_mover *mover, struct arc_scene *scene, struct arc_policy policy,
                     struct arc_state start, double ground, struct arc_flight *flight) {
    mover->now = start;
    mover->velocity = (struct arc_vec2){start.vx, start.vy};
    mover->top = start.y;
    mover->bumped = mover->touched = mover->finished = mover->endless = mover->slide.active = false;
    mover->scene = scene;
    mover->policy = policy;
    mover->flight = flight;
    mover->keeps_segments = flight != NULL;
    mover->ground = ground;
    mover->segment_count = 0;
    if (!scene)
        return;

    struct arc_free_directions free_directions;
    arc_body_fits(scene, arc_state_position(start), &free_directions);
    mover->sweep = arc_sweep_start(scene, arc_state_position(start), free_directions);
    mover->slide = (struct arc_slide){0};
    mover->last_slide.t = -INFINITY;
    if (flight)
        flight->outcome = isinf(ground) ? ARC_CLEAR : ARC_FELL;
}

/* Returns the seconds until a falling segment gets to the mover's ground height, or infinity. */
static double time_to_ground(const struct arc_mover *mover, const struct arc_segment *segment) {
    double y = segment->start.y;
    if (segment->start.vy > 0 || (segment->start.vy == 0 && segment->ay == 0) ||
        isinf(mover->ground))
        return INFINITY;
    /* In a level, only the rounding error of a contact can put a body below the ground. */
    if ((mover->scene && y < mover->ground) ||
        (segment->start.vy == 0 && arc_close(y, mover->ground, ARC_QUOTED_TOLERANCE)))
        return 0;
    return arc_segment_time_to(segment, mover->ground);
}

/* Returns whether the segment lasts at least `seconds`, within rounding error. */
static bool lasts_until(const struct arc_segment *segment, double seconds) {
    return seconds <= segment->duration + ARC_ROUNDING * (segment->start.t + segment->duration);
}

/* Shortens the segment to its first contact, and returns whether it has one. */
static bool find_contact(struct arc_mover *mover, struct arc_segment *segment, double to_ground,
                         struct arc_contact *contact) {
    /* The last segment is swept a little further, to find a floor at the very bottom of the
     * level. */
    struct arc_segment swept = *segment;
    if (lasts_until(segment, to_ground))
        swept.duration = arc_segment_time_to(
            segment, mover->ground - ARC_MARGIN * (mover->top - mover->ground) -
                         mover->sweep.tolerance / ARC_MARGIN -
                         ARC_ROUNDING * arc_aabb_magnitude(mover->scene->world->extent));
    /* A body that is rolling to a stop may never get that far. */
    if (isinf(swept.duration))
        swept.duration = segment->duration;
    if (!arc_sweep_run(&mover->sweep, &swept, contact) || !lasts_until(segment, contact->elapsed))
        return false;
    segment->duration = contact->elapsed;
    return true;
}

/* Moves the body to the end of the segment. Any target velocity, apex or ground height that it has
 * arrived at is set exactly. */
static void advance(struct arc_mover *mover, const struct arc_planned_segment *planned,
                    const struct arc_segment *segment, double to_ground) {
    struct arc_state *now = &mover->now;
    *now = arc_segment_at(segment, segment->duration);
    mover->elapsed = segment->duration;
    mover->velocity.x = lasts_until(segment, planned->vx.after)
                            ? planned->vx.value
                            : planned->segment.start.vx + planned->segment.ax * segment->duration;
    if (!mover->slide.active)
        now->vx = mover->velocity.x;
    if (lasts_until(segment, planned->vy.after))
        now->vy = planned->vy.value;
    mover->velocity.y = now->vy;
    if (now->vy == 0 && arc_close(now->y, planned->apex, ARC_ROUNDING))
        now->y = planned->apex;
    if (lasts_until(segment, to_ground)) {
        now->y = mover->ground;
        mover->finished = true;
    }
    mover->top = arc_max(mover->top, now->y);
}

static bool is_same_normal(struct arc_vec2 a, struct arc_vec2 b) {
    return arc_dot(a, b) > 1 - ARC_ROUNDING;
}

/* Returns the index of the recorded collision that a contact continues, or the collision count if
 * the contact is new. Sliding onto the next tile of a wall is not a new collision, but every rise
 * that a ceiling ends is one. */
static size_t collision_index_for(const struct arc_mover *mover, struct arc_vec2 normal) {
    const struct arc_flight *flight = mover->flight;
    for (size_t i = flight->collision_count;
         i > 0 && arc_mover_is_now(mover, flight->collisions[i - 1].t); i--)
        if (is_same_normal(flight->collisions[i - 1].normal, normal))
            return i - 1;
    bool bumps = arc_normal_kind(normal) == ARC_CEILING && mover->velocity.y > 0;
    return !bumps && arc_mover_is_now(mover, mover->last_slide.t) &&
                   is_same_normal(mover->last_slide.normal, normal)
               ? mover->last_slide.collision
               : flight->collision_count;
}

bool arc_mover_record(struct arc_mover *mover) {
    const struct arc_contact *contact = &mover->contact;
    const struct arc_barrier *barrier = &contact->barrier;
    return arc_flight_record(mover->flight, (struct arc_collision){
                                                .t = mover->now.t,
                                                .position = contact->position,
                                                .normal = barrier->normal,
                                                .kind = arc_normal_kind(barrier->normal),
                                                .solid = barrier->face.solid,
                                                .face_top = arc_face_top(&barrier->face),
                                                .free_direction = barrier->free_direction,
                                                .slide_end = contact->position,
                                                .slide_end_time = mover->now.t,
                                                .slide_max_y = contact->position.y,
                                            });
}

/* Applies the policy to `mover->contact`. Returns false if memory runs out. */
static bool respond_to_contact(struct arc_mover *mover) {
    const struct arc_contact *contact = &mover->contact;
    struct arc_vec2 normal = contact->barrier.normal;
    mover->now.x = contact->position.x;
    mover->now.y = contact->position.y;
    enum arc_contact_kind kind = arc_normal_kind(normal);
    enum arc_response response = mover->policy.to[kind];
    if (response == ARC_RETURN_CONTACT) {
        mover->finished = false;
        return true;
    }
    size_t collision = collision_index_for(mover, normal);
    if (collision == mover->flight->collision_count && !arc_mover_record(mover))
        return false;

    bool rising = mover->velocity.y > 0;
    bool wedged = mover->slide.active && mover->slide.face.normal.x * normal.x < 0;
    if (response != ARC_SLIDE || (wedged && !rising)) {
        mover->flight->outcome = response == ARC_STOP ? ARC_BLOCKED : ARC_LANDED;
        mover->finished = true;
    } else if (rising && (kind == ARC_CEILING || wedged)) {
        mover->velocity.y = 0;
        mover->bumped = true;
    } else {
        mover->slide = (struct arc_slide){true, true, contact->barrier.face};
        mover->slide_collision = collision;
    }
    return true;
}

/* Records how far the current slide has come. */
static void record_slide(struct arc_mover *mover) {
    struct arc_collision *collision = &mover->flight->collisions[mover->slide_collision];
    if (!arc_mover_is_now(mover, collision->slide_end_time))
        mover->last_slide = (struct arc_slide_progress){mover->now.t, mover->slide.face.normal,
                                                        mover->slide_collision};
    arc_collision_extend(collision, mover->now);
}

/* Returns whether `next` is the same motion as `last`, so that the two can be merged. */
static bool continues_segment(const struct arc_segment *last, const struct arc_segment *next) {
    if (last->phase != next->phase || last->ax != next->ax || last->ay != next->ay)
        return false;
    struct arc_state end = arc_segment_at(last, last->duration);
    return (last->start.vy > 0) == (next->start.vy > 0) &&
           arc_close(end.vx, next->start.vx, ARC_ROUNDING) &&
           arc_close(end.vy, next->start.vy, ARC_ROUNDING);
}

/* Appends a segment to the flight, or merges it into the last one. A segment that takes no time, or
 * only the rounding error between two contacts, is dropped and does not change the arrival
 * velocity. It is kept only if it is the whole flight. Returns false if memory runs out. */
static bool store_segment(struct arc_mover *mover, struct arc_segment *segment,
                          struct arc_state before) {
    struct arc_trajectory *trajectory = &mover->flight->trajectory;
    struct arc_segment *last = trajectory->count ? &trajectory->segments[trajectory->count - 1] : 0;
    bool is_instant = !(mover->now.t > before.t) ||
                      (mover->scene && arc_mover_is_now(mover, before.t) &&
                       arc_length(arc_sub(arc_state_position(mover->now),
                                          arc_state_position(before))) <= mover->sweep.tolerance);
    /* A flight that ends at once against a wall has no horizontal motion, whichever face it hit
     * last. */
    if (is_instant && !last && mover->scene && mover->slide.face.normal.x != 0)
        mover->now.vx = segment->start.vx = segment->ax = 0;
    if (is_instant && (last || !mover->finished)) {
        mover->now.vx = before.vx;
        mover->now.vy = before.vy;
    } else if (last && continues_segment(last, segment)) {
        last->duration += segment->duration;
    } else if (!arc_trajectory_append(trajectory, *segment)) {
        return false;
    }
    trajectory->end = mover->now;
    return true;
}

bool arc_mover_run(struct arc_mover *mover, const struct arc_planned_segment *planned,
                   struct arc_problem *problem) {
    if (mover->segment_count++ == ARC_MAX_SEGMENTS)
        return arc_fail(problem, ARC_LIMIT, "level",
                        "the flight breaks into more than the limit of %d pieces; merge the "
                        "solids that it slides along",
                        ARC_MAX_SEGMENTS);
    struct arc_segment segment = planned->segment;
    double to_slide_end = mover->slide.active ? arc_slide_steer(&mover->slide, &segment) : INFINITY;
    double to_ground = time_to_ground(mover, &segment);
    segment.duration = arc_min(segment.duration, arc_min(to_ground, to_slide_end));
    mover->bumped = mover->touched = false;
    mover->finished = mover->endless = isinf(segment.duration);
    if (mover->endless)
        return true;

    mover->touched = mover->scene && find_contact(mover, &segment, to_ground, &mover->contact);
    struct arc_state before = mover->now;
    advance(mover, planned, &segment, to_ground);
    if (mover->slide.active) {
        record_slide(mover);
        mover->slide.active = mover->touched || !lasts_until(&segment, to_slide_end);
    }
    if ((mover->touched && !respond_to_contact(mover)) ||
        (mover->keeps_segments && !store_segment(mover, &segment, before)))
        return arc_fail_memory(problem);
    return !mover->scene || arc_scene_check_budget(mover->scene, problem);
}

bool arc_mover_follow(struct arc_scene *scene, struct arc_flight *flight,
                      struct arc_problem *problem) {
    struct arc_trajectory *trajectory = &flight->trajectory;
    struct arc_mover mover;
    arc_mover_start(&mover, scene, ARC_PROJECTILE_POLICY, trajectory->segments->start, -INFINITY,
                    flight);
    mover.keeps_segments = false;
    size_t count = 0;
    while (count < trajectory->count && !mover.finished) {
        struct arc_planned_segment planned = {
            trajectory->segments[count++], {INFINITY, 0}, {INFINITY, 0}, ARC_ABSENT};
        if (!arc_mover_run(&mover, &planned, problem))
            return false;
    }
    if (!mover.finished)
        return true;

    trajectory->segments[count - 1].duration = mover.elapsed;
    trajectory->count = count - (count > 1 && mover.elapsed == 0);
    const struct arc_segment *last = &trajectory->segments[trajectory->count - 1];
    trajectory->end = arc_segment_at(last, last->duration);
    trajectory->end.x = mover.now.x;
    trajectory->end.y = mover.now.y;
    flight->collisions->t = trajectory->end.t;
    return true;
}

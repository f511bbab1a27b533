/* The mover takes a body through a level, and every solver uses it.
 *
 * The solver plans one segment at a time, as if the body were in free air. The mover runs that
 * segment until it ends or the body hits something. It then responds to the contact as its policy
 * says, and the solver plans the next segment from the new state.
 *
 *     struct arc_mover mover;
 *     arc_mover_start(&mover, &scene, ARC_CHARACTER_POLICY, start, ground, &flight);
 *     while (!mover.finished)
 *         if (!arc_mover_run(&mover, plan_from(mover.now, mover.velocity), problem))
 *             return false;
 *
 * The mover allocates memory only to grow the flight. It records contacts but does not measure
 * ledges; ledge.h does that. */
#ifndef ARC_CORE_COLLISION_MOVER_H
#define ARC_CORE_COLLISION_MOVER_H

#include "core/collision/scene.h"
#include "core/collision/sweep.h"

/* What the mover does at a contact. */
enum arc_response {
    ARC_LAND, /* The flight ends with the outcome `landed`. */
    ARC_STOP, /* The flight ends with the outcome `blocked`. */
    /* The body slides along the face. A ceiling ends a rise. Two faces that wedge the body end a
     * rise too, and end a fall as `landed`. */
    ARC_SLIDE,
    ARC_RETURN_CONTACT, /* The segment ends, and the solver decides what follows from `contact`. */
};

/* The response to each kind of contact. */
struct arc_policy {
    enum arc_response to[3]; /* Indexed by enum arc_contact_kind. */
};

/* A character lands on floors and slides along everything else. */
#define ARC_CHARACTER_POLICY                                                                       \
    ((struct arc_policy){                                                                          \
        {[ARC_FLOOR] = ARC_LAND, [ARC_CEILING] = ARC_SLIDE, [ARC_WALL] = ARC_SLIDE}})
/* A projectile stops at its first contact. */
#define ARC_PROJECTILE_POLICY ((struct arc_policy){{ARC_STOP, ARC_STOP, ARC_STOP}})

/* A ball's solver handles every contact itself. */
#define ARC_BALL_POLICY                                                                            \
    ((struct arc_policy){{ARC_RETURN_CONTACT, ARC_RETURN_CONTACT, ARC_RETURN_CONTACT}})

/* A velocity that a segment arrives at. The mover sets it exactly, so that rounding error does not
 * build up. */
struct arc_target_speed {
    double after, value; /* `after` is in seconds, and is infinite if there is no target. */
};

/* The motion that a solver plans for free air. Its duration may be infinite. */
struct arc_planned_segment {
    struct arc_segment segment; /* It starts with the body's own velocity, ignoring any slide. */
    struct arc_target_speed vx, vy;
    /* The exact height of the apex, or NaN. An apex within rounding error of it is snapped to
     * it. */
    double apex;
};

/* Wraps a segment in a plan whose only target is a vy of exactly 0 at the apex of a rise. */
static inline struct arc_planned_segment arc_plan_segment(struct arc_segment segment) {
    double to_apex =
        segment.start.vy > 0 && segment.ay < 0 ? segment.start.vy / -segment.ay : INFINITY;
    return (struct arc_planned_segment){segment, {INFINITY, 0}, {to_apex, 0}, ARC_ABSENT};
}

/* The state of a body that slides along a face. Its vertical motion continues as in free air. Its x
 * follows the face for as long as its own horizontal velocity would carry it into the solid.
 * Zero-initialise it. */
struct arc_slide {
    bool active;
    bool is_new; /* True if the sweep has just found this contact. */
    struct arc_face face;
};

/* Changes a segment of free motion so that it follows the face, and returns the seconds until the
 * body leaves the face. If the body has already left, it ends the slide and returns infinity. */
double arc_slide_steer(struct arc_slide *slide, struct arc_segment *segment);

/* The state of one moving body, in solver coordinates. Solvers read the first group of members. */
struct arc_mover {
    /* The current state, with the velocity at which the body actually arrived. */
    struct arc_state now;
    /* The body's own velocity. A slide does not change it, but a ceiling sets its y to 0. */
    struct arc_vec2 velocity;
    double top;     /* The greatest height so far. */
    double elapsed; /* How many seconds the last segment ran. */
    bool bumped;    /* True if a contact ended the last segment's rise. */
    bool touched;   /* True if the last segment ended in `contact`. */
    bool finished;
    /* True if the mover finished because a segment would never end, as when the body is already
     * below `ground`. */
    bool endless;

    struct arc_scene *scene;
    struct arc_policy policy;
    struct arc_flight *flight;
    /* Whether segments are appended to the flight. It starts true if there is a flight. */
    bool keeps_segments;
    double ground;        /* The height at which a fall ends. */
    size_t segment_count; /* The number of segments run so far, which ARC_MAX_SEGMENTS limits. */
    struct arc_slide slide;
    size_t slide_collision; /* The index of the collision that began the slide. */
    /* The end of the latest slide that took any time. */
    struct arc_slide_progress {
        double t;
        struct arc_vec2 normal;
        size_t collision;
    } last_slide;
    struct arc_sweep sweep;
    struct arc_contact contact; /* The latest contact. */
};

/* Returns whether no time has passed since `t`, apart from rounding error. */
static inline bool arc_mover_is_now(const struct arc_mover *mover, double t) {
    return t >= mover->now.t * (1 - ARC_ROUNDING);
}

/* Starts a mover. `scene` is NULL for empty space, and the body must fit at `start`. A fall ends at
 * the height `ground`, which may be -infinity. `flight` receives the segments, the collisions and
 * the outcome. It may be NULL in empty space, or if the policy returns every contact to the
 * solver. */
void arc_mover_start(struct arc_mover *mover, struct arc_scene *scene, struct arc_policy policy,
                     struct arc_state start, double ground, struct arc_flight *flight);

/* Runs a planned segment that starts at `mover->now`, until it ends or the level changes the
 * motion. Returns false only if a limit is exceeded, the request is cancelled or memory runs
 * out. */
bool arc_mover_run(struct arc_mover *mover, const struct arc_planned_segment *planned,
                   struct arc_problem *problem);

/* Appends `mover->contact` to the flight's collisions. A solver calls it for a contact that was
 * returned to it. Returns false if memory runs out. */
bool arc_mover_record(struct arc_mover *mover);

/* Runs a completely planned flight as a projectile, and cuts it off at its first contact. The
 * outcome is ARC_CLEAR or ARC_BLOCKED. It fails as arc_mover_run does. */
bool arc_mover_follow(struct arc_scene *scene, struct arc_flight *flight,
                      struct arc_problem *problem);

#endif

/* The result of a jump or throw: its trajectory, how it ended, what it collided with and where it
 * bounced. */
#ifndef ARC_CORE_TRAJECTORY_FLIGHT_H
#define ARC_CORE_TRAJECTORY_FLIGHT_H

#include "core/trajectory/trajectory.h"

#include <stdint.h>

/* How a flight ended. */
enum arc_outcome {
    ARC_NO_LEVEL, /* The request had no level, so there is no outcome to report. */
    ARC_LANDED,   /* A jump landed. */
    ARC_FELL,     /* The body fell out of the bottom of the level. */
    ARC_CLEAR,    /* A planned throw or a shot arrived without hitting anything. */
    ARC_BLOCKED,  /* A solid stopped a planned throw or a shot. */
    ARC_REST,     /* A free throw came to rest. */
    ARC_TIMEOUT,  /* A free throw reached its `max_time`. */
    ARC_GRABBED   /* A jump ended at its `grab_time`, as on a ladder. */
};

/* What a face counts as. Its slope decides; see arc_normal_kind. */
enum arc_contact_kind { ARC_FLOOR, ARC_CEILING, ARC_WALL };

/* One contact between the body and a solid, in solver coordinates. */
struct arc_collision {
    double t;
    struct arc_vec2 position; /* The position of the body's feet. */
    struct arc_vec2 normal;   /* A unit vector that points out of the solid. */
    enum arc_contact_kind kind;
    size_t solid; /* The index of the solid in the level. */
    double z,
        normal_z; /* The third coordinates of those two, in a level that is seen from above. */

    /* These three apply only to walls in a side view. arc_ledges_measure fills them in. */
    double short_by; /* The smallest distance from the feet up to the top of the wall. */
    bool ledge;      /* True if the body would fit on top of the wall. */
    bool cleared;    /* True if the body then went over the top. */

    /* The mover records the rest as input for arc_ledges_measure. */
    struct arc_vec2 face_top; /* The upper end of the face that was hit. */
    /* Points from `position` into the free space that the body was in. */
    struct arc_vec2 free_direction;
    struct arc_vec2 slide_end;          /* Where the slide along the face ended. */
    double slide_end_time, slide_max_y; /* When the slide ended, and its greatest y. */
};

/* Records that the slide which began with this collision has continued as far as `state`. */
static inline void arc_collision_extend(struct arc_collision *collision, struct arc_state state) {
    collision->slide_end_time = state.t;
    collision->slide_end = arc_state_position(state);
    collision->slide_max_y = arc_max(collision->slide_max_y, state.y);
}

/* Where a hazard first hurts a body, in solver coordinates. */
struct arc_hazard_hit {
    bool is_hit; /* False if no hazard hurts the body; the other members then mean nothing. */
    double t;
    struct arc_vec2 position; /* The position of the body's feet. */
    size_t index;             /* The index of the hazard in the level. */
    double z;                 /* The depth of that position, in a level that is seen from above. */
};

/* A trajectory and its collisions. Zero-initialise it, and free it with arc_flight_free. */
struct arc_flight {
    struct arc_trajectory trajectory;
    enum arc_outcome outcome;
    struct arc_collision *collisions; /* In time order. */
    size_t collision_count, collision_capacity;
    struct arc_hazard_hit hazard; /* Set by arc_flight_find_hazard. */
};

/* Appends a collision. Returns false if memory runs out. */
bool arc_flight_record(struct arc_flight *flight, struct arc_collision collision);

/* Frees the trajectory and the collisions, and leaves the flight empty. */
void arc_flight_free(struct arc_flight *flight);

/* These return the names that replies use. The name of ARC_NO_LEVEL is empty. */
const char *arc_outcome_name(enum arc_outcome outcome);
const char *arc_contact_kind_name(enum arc_contact_kind kind);

/* One bounce of a thrown object, in solver coordinates. */
struct arc_bounce_point {
    double t;
    struct arc_vec3 place; /* The position of the bounce. */
    /* The speeds before and after: along the normal for /throw, and vertical for /bounce. */
    double impact_speed, rebound_speed;
    double peak_height; /* How far the rebound would rise if nothing were in the way. */
    size_t collision;   /* An index into the flight's collisions, or ARC_NO_COLLISION. */
};

#define ARC_NO_COLLISION SIZE_MAX

/* The bounces of a throw in time order. Zero-initialise it. */
struct arc_bounce_list {
    struct arc_bounce_point *items;
    size_t count, capacity;
};

/* Appends a bounce. Returns false if memory runs out. */
bool arc_bounce_list_add(struct arc_bounce_list *rebounds, struct arc_bounce_point rebound);

/* Frees the bounces and leaves the list empty. */
void arc_bounce_list_free(struct arc_bounce_list *rebounds);

#endif

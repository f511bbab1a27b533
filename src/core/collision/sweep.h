/* Continuous collision detection: finds a body's first contact along a segment.
 *
 * The distance from the body to a face is a quadratic in time, which is solved exactly. Nothing is
 * stepped, so nothing tunnels and the frame rate does not matter.
 *
 * A contact happens only if the body would go on into the solid. Arriving on a face just as the
 * segment ends, leaving a face, moving along one and grazing a corner are not contacts. */
#ifndef ARC_CORE_COLLISION_SWEEP_H
#define ARC_CORE_COLLISION_SWEEP_H

#include "core/collision/corner_contact.h"

/* Where a sweep was stopped. */
struct arc_contact {
    double elapsed;           /* Seconds since the start of the segment. */
    struct arc_vec2 position; /* The position of the feet, exactly on the face. */
    struct arc_barrier barrier;
};

/* The state that one body carries from each segment to the next. */
struct arc_sweep {
    struct arc_scene *scene;
    /* It only ever grows, so that a body that touched a face never comes to overlap it. */
    double tolerance;
    struct arc_free_directions free_directions;
    struct arc_local_path behind; /* The path by which the body arrived at its position. */
    bool passes_one_ways;         /* Set it to ignore one-way tops, but not gates. */
};

/* Returns the seconds until a segment arrives at a line from the front, or infinity if it never
 * does. The line goes through `point` and has the given normal. The segment's duration is ignored.
 * A start within `contact_distance` of the line counts as on it. */
double arc_time_to_line(const struct arc_segment *segment, struct arc_vec2 point,
                        struct arc_vec2 normal, double contact_distance);

/* Starts a sweep for a body at rest at `position`. `free_directions` comes from arc_body_fits. */
struct arc_sweep arc_sweep_start(struct arc_scene *scene, struct arc_vec2 position,
                                 struct arc_free_directions free_directions);

/* Moves the body along a segment, which must start at the body's position and have a finite
 * duration. Returns true and fills in `contact` if a solid stops the body before the end. */
bool arc_sweep_run(struct arc_sweep *sweep, const struct arc_segment *segment,
                   struct arc_contact *contact);

#endif

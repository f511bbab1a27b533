/* Decides whether a path gets through a corner (see corner.h) and, if it does not, which face stops
 * it. docs/collision.md lists the resulting rules under "Ties".
 *
 * A body with a width and a height may leave through any opening. A point may leave only through
 * the opening that it came in by, because neither a line nor two touching corners have a gap for
 * it. A body that is itself a line must only stay on its own side of a face that is parallel to
 * it. */
#ifndef ARC_CORE_COLLISION_CORNER_CONTACT_H
#define ARC_CORE_COLLISION_CORNER_CONTACT_H

#include "core/collision/corner.h"

/* A path as seen from a contact point: either the path onward from there or, with time reversed,
 * the path that led there. */
struct arc_local_path {
    struct arc_vec2 velocity, acceleration;
    double duration;
    /* True if the path behind is an earlier segment than the path ahead. */
    bool is_earlier_segment;
};

/* Remembers which side of a face a point or line body is on. The path cannot tell that after the
 * body has moved along the face or stood still. Each item points from the body's position into an
 * opening that the body may be in. */
struct arc_free_directions {
    struct arc_vec2 items[4];
    size_t count;
};

/* Sets the directions to the bisectors of the corner's openings. Changes nothing if no opening is
 * open. */
void arc_free_directions_update(struct arc_free_directions *free_directions,
                                struct arc_corner *corner);

/* Adds to the corner each gate whose blocking face the body is up against from outside. The other
 * gates stay absent. `behind` and `free_directions` say how the body came here. */
void arc_corner_close_gates(struct arc_corner *corner, struct arc_scene *scene,
                            const struct arc_local_path *behind, const struct arc_local_path *ahead,
                            const struct arc_free_directions *free_directions);

/* The face that stops a body. */
struct arc_barrier {
    struct arc_face face;
    /* The normal to respond to. It is the face's own normal, except that it is straight up or down
     * where two faces are hit equally, as on the tip of a spike. From above it is then straight
     * back along the path. */
    struct arc_vec2 normal;
    struct arc_vec2 free_direction; /* Points into the opening that the face bounds. */
};

/* Returns true if the path `ahead` leaves the corner freely. Returns false and fills in `barrier`
 * if it leads into an obstacle. The function updates `free_directions`, and closes the corner's
 * openings that the body cannot use. */
bool arc_corner_lets_through(struct arc_corner *corner, const struct arc_local_path *behind,
                             const struct arc_local_path *ahead,
                             struct arc_free_directions *free_directions,
                             struct arc_barrier *barrier);

#endif

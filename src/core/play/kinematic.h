/* Moves a body through a playfield's solids, as a game's kinematic character does: first across,
 * and then up or down. This is the second step of a simulated frame.
 *
 * Each move is swept, so the body cannot tunnel. It fits a gap of exactly its size, walks on floors
 * of up to 50°, and slides along steeper faces as it rises or falls. A one-way top stops it only
 * from above, and a gate only from outside its blocking face. */
#ifndef ARC_CORE_PLAY_KINEMATIC_H
#define ARC_CORE_PLAY_KINEMATIC_H

#include "core/play/collider.h"
#include "core/play/motor.h"

/* Is told of each straight stretch that the feet cover. `is_walking` is true if the body followed a
 * floor for all of the stretch. */
typedef void arc_path_listener(struct arc_vec2 from, struct arc_vec2 to, bool is_walking,
                               void *context);

struct arc_kinematic_body {
    struct arc_collider_cache *solids; /* a cache of the blocking layer */
    struct arc_vec2 feet;
    bool is_climbing;            /* It holds a ladder, so that the ladder's rules apply. */
    arc_path_listener *listener; /* may be NULL */
    void *context;               /* passed to the listener */
};

/* Moves the body by as much of `displacement` as the level lets it. `contacts` has what it touched
 * before, and receives what it touches afterwards, except that `on_ladder` is left as it is. */
void arc_kinematic_move(struct arc_kinematic_body *body, struct arc_vec2 displacement,
                        struct arc_contacts *contacts);

/* Returns whether the body fits where it is, outside every solid. If it only sticks out over an
 * edge of the level, or has no size and is right against a solid, it is first nudged clear. */
bool arc_kinematic_fit(struct arc_kinematic_body *body);

/* Returns whether a body that stands on a floor has nothing but one-way tops under it. */
bool arc_kinematic_is_on_one_way(const struct arc_kinematic_body *body);

/* Returns whether it stands on anything but a moving platform. */
bool arc_kinematic_is_on_fixed_floor(const struct arc_kinematic_body *body);

/* Moves a body as the platforms do between `earlier` and the time of its cache. One that it stands
 * on carries it, and one that rises past its feet lifts it. Returns whether either has happened. */
bool arc_kinematic_ride(struct arc_kinematic_body *body, double earlier, bool is_on_floor);

/* Puts a body that stands on a one-way top just under it, so that it falls through. */
static inline void arc_kinematic_drop_through(struct arc_kinematic_body *body) {
    body->feet.y -= 2 * body->solids->field->skin;
}

/* Returns how far above the feet the top of the wall on one side is. Returns 0 if that is more than
 * `max_height`, or if the body has no room to go up and stand there. */
double arc_kinematic_wall_top(const struct arc_kinematic_body *body, int side, double max_height);

/* Does the same for the nearest one-way top that is straight above the feet. */
double arc_kinematic_one_way_top(const struct arc_kinematic_body *body, double max_height);

/* Returns whether the feet are in a ladder or on its outline. */
bool arc_is_on_ladder(const struct arc_playfield *field, struct arc_vec2 feet,
                      struct arc_budget *budget);

#endif

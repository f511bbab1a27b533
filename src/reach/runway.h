/* Runways: what a player does on a floor or a ladder before it leaves.
 *
 * A runway is played in the simulator, and keeps the player's state after every frame. Each of
 * those states is a possible take-off, with a position and a speed that the player really can have.
 *
 *     arc_runway_start(&runway, &player, section);
 *     arc_runway_walk_to(&runway, left_end, false);
 *     arc_runway_run(&runway, 1, INFINITY);
 */
#ifndef ARC_REACH_RUNWAY_H
#define ARC_REACH_RUNWAY_H

#include "reach/navmesh.h"

/* A goal that the body touches on its way to one of a runway's states. */
struct arc_runway_touch {
    uint32_t state, goal;
};

/* Set the first two members and zero the rest. A runway may be started again and again. */
struct arc_runway {
    struct arc_search *search;
    const struct arc_navmesh *mesh;
    uint32_t section;
    /* The inputs since the player arrived. The first `earlier_frames` of them lead to state 0. */
    arc_key_list inputs;
    uint32_t earlier_frames;
    /* The first `ground_count` states are on the section. Any others are in the air beyond its
     * edge, and all but the first of those are in coyote time. */
    ARC_LIST_OF(struct arc_player) states;
    uint32_t ground_count;
    ARC_LIST_OF(struct arc_runway_touch) touches;

    /* After arc_runway_run, the states from this one on all move in `direction`, or not at all. */
    uint32_t first_takeoff;
    int16_t direction;
    bool has_left;             /* The body has left the section, or the run has ended. */
    struct arc_keys last_keys; /* the input of the latest frame */
    /* If the caller sets this after starting, the runway ends when that goal is touched. */
    uint32_t until_goal;
    bool has_goal;
};

/* Starts from a player who is on the section. */
void arc_runway_start(struct arc_runway *runway, const struct arc_player *player, uint32_t section);

/* Starts from one of the states of another runway. */
void arc_runway_branch(struct arc_runway *runway, const struct arc_runway *trunk, uint32_t state);

/* Moves toward `x` for as long as the body could still stop before it. With `stops` it then brakes
 * until it stands, as near to `x` as whole frames allow. */
void arc_runway_walk_to(struct arc_runway *runway, double x, bool stops);

/* Climbs until the feet are as near to the height `y` as whole frames allow, or are blocked. */
void arc_runway_climb_to(struct arc_runway *runway, double y);

/* Holds the stick until the feet pass `until_x`, or are blocked, or coyote time has run out. */
void arc_runway_run(struct arc_runway *runway, int direction, double until_x);

/* Lets go of all keys until the body stands still. Returns whether it is still on the section. */
bool arc_runway_brake(struct arc_runway *runway);

/* Makes `delayed` the same runway, but with a wait before it. A player in the state `start` presses
 * nothing for `frames`, and then does what the runway does. Returns false if that does not lead
 * through the same positions, as when a platform picks the body up. */
bool arc_runway_delay(struct arc_runway *delayed, const struct arc_runway *runway,
                      const struct arc_player *start, uint32_t frames);

/* Plays a list of inputs. */
void arc_runway_play(struct arc_runway *runway, const struct arc_held_keys *inputs, uint32_t count);

/* Appends the inputs that lead to one of the states to `list`. The first of them never joins the
 * list's last item unless `joins` is true. */
void arc_runway_copy_inputs(const struct arc_runway *runway, uint32_t state, arc_key_list *list,
                            bool joins);

static inline const struct arc_player *arc_runway_last(const struct arc_runway *runway) {
    return &runway->states.items[runway->states.count - 1];
}

void arc_runway_free(struct arc_runway *runway);

#endif

/* Traces the exact path of a jump, one segment of constant acceleration at a time.
 *
 * Each segment takes the acceleration that applies at its start, and the mover (collision/mover.h)
 * runs it until the next change: the end of a phase, an input or a contact. Every feel option and
 * event is only another such change, so they all combine freely. */
#ifndef ARC_CORE_JUMP_PATH_H
#define ARC_CORE_JUMP_PATH_H

#include "core/collision/scene.h"
#include "core/jump/jumper.h"

/* The inputs and results of one run, in a solver's coordinates. */
struct arc_jump_path {
    /* The velocity and the state of the button. Set it up with arc_jumper_start. After the run it
     * holds the state at the end of the jump. */
    struct arc_jumper jumper;
    double start_time;
    struct arc_vec2 start;
    struct arc_budget *budget;
    /* The next three may be NULL, but a scene needs a flight. With a scene, the level ends the jump
     * instead of landing_height. */
    struct arc_scene *scene;
    struct arc_flight *flight;      /* starts empty, and receives the segments and collisions */
    struct arc_state *event_states; /* receives the state just after each event that happens */

    /* The run fills in these two. */
    double duration; /* the time of the end; NaN if the jump never comes down on landing_height */
    double top;      /* the greatest height reached */
};

/* Traces the jump to its end. Returns false and fills in `problem` only if a limit is exceeded,
 * memory runs out or the request is cancelled. */
bool arc_jump_path_run(struct arc_jump_path *path, struct arc_problem *problem);

#endif

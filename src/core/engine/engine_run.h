/* Flies a jump to its end as an engine would, once with the textbook constants and once with the
 * tuned ones (tuner.h). The textbook constants are those of the exact curve.
 *
 * In a level the body moves in a straight line from each frame to the next, and collides as the
 * exact jump does. */
#ifndef ARC_CORE_ENGINE_ENGINE_RUN_H
#define ARC_CORE_ENGINE_ENGINE_RUN_H

#include "core/collision/scene.h"
#include "core/engine/stepper.h"
#include "core/engine/tuning.h"

/* One flight in an engine, in a solver's coordinates. Zero-initialise it, and free it with
 * arc_stepped_flight_free. */
struct arc_stepped_flight {
    double peak;              /* the greatest height */
    struct arc_state end;     /* where the flight ends, which may be between two frames */
    struct arc_state *frames; /* NULL unless the frames were asked for */
    size_t frame_count, capacity;
    struct arc_flight flight; /* the collisions and the outcome, if there is a level */
};

/* Runs a newly started stepper until the jump ends, and stores each frame if `keeps_frames` is
 * true. The scene supplies the budget, and its world is NULL if there is no level. Returns false
 * and fills in `problem` if the flight has too many frames, or if the budget or memory runs out. */
bool arc_stepped_flight_run(struct arc_stepper stepper, struct arc_scene *scene, bool keeps_frames,
                            struct arc_stepped_flight *stepped, struct arc_problem *problem);

/* Frees the memory that a flight owns, and zeroes the struct. */
void arc_stepped_flight_free(struct arc_stepped_flight *stepped);

/* The tuned constants of a jump and its two flights. Zero-initialise this struct, and free it with
 * arc_engine_run_free. */
struct arc_engine_run {
    bool is_complete; /* False if the budget ran out, in which case the other members are
                         incomplete. */
    struct arc_stepped_flight textbook;
    /* The last two members are filled in only if the jump was calibrated. */
    struct arc_tuning tuning;
    struct arc_stepped_flight tuned;
};

/* Tunes a jump, flies it with both sets of constants, and warns if a flight ends elsewhere than the
 * exact one. The work is charged to the budget's `engine_work`. Exceeding a limit is only a
 * warning, and leaves `is_complete` false. Returns false and fills in `problem` on any other
 * failure. */
bool arc_engine_run_make(const struct arc_jump_calibration *calibration,
                         const struct arc_space *space, bool keeps_frames,
                         struct arc_engine_run *run, struct arc_budget *budget,
                         struct arc_warnings *warnings, struct arc_problem *problem);

/* Frees the memory that a run owns, but not the struct itself. */
void arc_engine_run_free(struct arc_engine_run *run);

#endif

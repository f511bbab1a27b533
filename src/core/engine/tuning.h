/* The second stage of matching a jump to an engine. Calibration (jump_calibration.h) finds the
 * launch speed and the gravity of the full jump. Tuning adjusts the other constants, so that the
 * engine also reproduces each later peak, the time of the fall and the landing point.
 * docs/engines.md lists them in the order in which they are found. */
#ifndef ARC_CORE_ENGINE_TUNING_H
#define ARC_CORE_ENGINE_TUNING_H

#include "core/engine/jump_calibration.h"

/* The speeds with which a game's script compares the vertical speed, to choose a frame's gravity.
 * They are normally 0 and the hang's speed. Round numbers, and tuning too, can put a frame exactly
 * on one of them, where the engine's rounding would decide. So each is shifted clear of the frames,
 * all of which stay on the same side of it. */
struct arc_thresholds {
    double rising;    /* The body is rising if its upward speed is above this. */
    double hanging;   /* The body hangs if the magnitude of its vertical speed is below this. */
    double top_speed; /* the greatest speed of those frames, as the engine's cap measures it */
};

/* The tuned constants of a jump, in a solver's coordinates. Zero-initialise this struct, and free
 * it with arc_tuning_free. */
struct arc_tuning {
    /* The rules for a stepper with `limits_fall_first`. An event's height has been replaced by a
     * launch velocity. */
    struct arc_jump_rules rules;
    struct arc_event *events; /* the events of `rules` */
    struct arc_release *cuts; /* the cuts of the events that let go of the button, by event */
    struct arc_thresholds thresholds;
    /* The tuned jump exceeds the engine's speed cap, so it has the textbook horizontal speeds. */
    bool is_capped;
    struct arc_tuning_miss {
        const char *quantity; /* the first quantity that is not matched, as a warning names it */
        double amount;        /* its error, or 0 if everything is matched */
    } miss;
};

/* Tunes a jump whose calibration has `is_calibrated` set. A quantity that cannot be matched is
 * recorded in `miss`, and is not a failure. Returns false and fills in `problem` if a limit is
 * exceeded, memory runs out or the request is cancelled. */
bool arc_tuning_find(const struct arc_jump_calibration *calibration, struct arc_tuning *tuning,
                     struct arc_budget *budget, struct arc_problem *problem);

/* Frees the memory that a tuning owns, and zeroes the struct. */
void arc_tuning_free(struct arc_tuning *tuning);

#endif

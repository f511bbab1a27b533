/* Scans the possible launches of a planned throw in a level.
 *
 * A bounce chain is the series of arcs that one launch makes. Sweeping it through the level gives
 * the sequence of faces that it hits. The chain of any nearby launch that hits the same faces then
 * follows in closed form, with no sweep.
 *
 * The scan goes through the launches in order. It stops wherever the face sequence may change: a
 * bounce leaves its face, or the path passes a corner or grazes a face. All launches between two
 * stops hit the same faces. So a launch that lands on a floor exactly when the time is up is always
 * one of the stops.
 *
 * One number, the launch parameter, identifies a launch. It is the vertical launch velocity or, if
 * `peak_height` is given, the square root of gravity. */
#ifndef ARC_CORE_THROW_BOUNCE_CHAIN_H
#define ARC_CORE_THROW_BOUNCE_CHAIN_H

#include "core/collision/scene.h"
#include "core/throw/bounce_plan.h"

/* The faces that a bounce chain hits, in order. */
struct arc_face_sequence {
    /* The caller provides capacity for one more than the number of rebounds. */
    struct arc_face *faces;
    size_t count;
    enum arc_chain_ending {
        ARC_CHAIN_IN_AIR,   /* The chain is in the air when the time is up. */
        ARC_CHAIN_ON_FLOOR, /* It has made every rebound, and the last face is a floor. */
        ARC_CHAIN_BLOCKED,  /* The last face is a wall or a ceiling. */
        ARC_CHAIN_STUCK,    /* Its last arc never leaves the last face. */
    } ending;
};

/* The arcs of one launch. */
struct arc_bounce_chain {
    /* Unlike a trajectory's segments, each arc runs through its apex. The caller provides the same
     * capacity as for the faces. */
    struct arc_segment *arcs;
    size_t count;
    double gravity, launch_vy; /* These follow from the launch parameter. */
};

/* What all the launches of one scan have in common. */
struct arc_chain_context {
    const struct arc_bounce_plan *plan;
    const double *ratios; /* The profile's rebound ratios, from arc_profile_ratios. */
    struct arc_scene *scene;
};

/* Returns the time at which an arc ends. */
static inline double arc_segment_end_time(const struct arc_segment *arc) {
    return arc->start.t + arc->duration;
}

/* The state of a scan. It owns no memory. */
struct arc_launch_scan {
    struct arc_chain_context context;
    struct arc_face_sequence sequence; /* The faces that the current launch hits. */
    struct arc_bounce_chain chain;     /* The arcs of the current launch. */
    struct arc_bounce_chain candidate; /* The arcs of the launch that is being compared with it. */
    /* The current launch parameter, and the one to end at. `last` may be the smaller. */
    double parameter, last;
    /* The next ordinary step, and the tiny step that crosses a change. Both are signed. */
    double step, nudge;
    double scale; /* A typical magnitude of the launch parameter. */
    /* `is_at_change` means that the face sequence may change just after the current launch. */
    bool is_at_change, has_ended;
};

/* Starts a scan from launch parameter `first` to `last`. The caller must have set `context`, and
 * the arrays of `sequence`, `chain` and `candidate`. Returns false only if the budget or memory
 * runs out. */
bool arc_launch_scan_start(struct arc_launch_scan *scan, double first, double last);

/* Advances to the next stop, or sets `has_ended`. Not every stop is a change. Returns false only if
 * the budget or memory runs out. */
bool arc_launch_scan_advance(struct arc_launch_scan *scan);

#endif

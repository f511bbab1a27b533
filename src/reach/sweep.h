/* The link sweep, which proposes the jumps that are worth playing.
 *
 * In the air, the stick has no effect on the height. So once the timing of the button is fixed, all
 * the places where the body can be in one frame lie at one height, and form a few spans of x. The
 * sweep follows such a flight frame by frame. Each span grows at the run speed, is stopped by
 * walls, and is divided by floors, ceilings and hazards. That covers a whole range of take-offs and
 * every way to steer at once.
 *
 * The sweep is optimistic about acceleration and only approximate on slopes, so what it finds is a
 * candidate, and never a result.
 *
 *     arc_link_sweep_start(&sweep, range);
 *     while (arc_link_sweep_next_flight(&sweep))
 *         for (uint32_t i = 0; i < sweep.arrivals.count; i++)
 *             try_to_play(&sweep.arrivals.items[i]);
 */
#ifndef ARC_REACH_SWEEP_H
#define ARC_REACH_SWEEP_H

#include "reach/takeoffs.h"

/* Where the body can be at the end of one frame. */
struct arc_span {
    double left, right;
    double left_wall, right_wall; /* the walls that have stopped it in this frame, or infinity */
    double min_vx, max_vx;
    float min_step, max_step; /* the bounds on this frame's horizontal move */
    uint32_t parent;          /* the span one frame earlier, or ARC_NONE at the take-off */
    uint32_t frame;
    uint32_t goal;  /* the latest wanted goal that it or an ancestor has touched, or ARC_NONE */
    bool has_ended; /* The flight does not go on from it. */
};

/* One frame of one flight. */
struct arc_sweep_frame {
    double low, high;       /* the heights between which the feet move */
    struct arc_range spans; /* of the sweep's `spans` */
    struct arc_range goals; /* of the sweep's `touches` */
    bool jump;              /* whether the button is down */
};

/* A goal that a span has touched, with the range of x in which the feet touch it. */
struct arc_sweep_touch {
    double left, right;
    uint32_t goal;
};

/* A span that ends on a section, or at an exit. */
struct arc_arrival {
    enum { ARC_LANDS, ARC_GRABS, ARC_ENTERS_PASSAGE, ARC_EXITS } kind;
    uint32_t span;
    uint32_t target; /* the section, or the exit's goal */
};

/* Set the members before `frames`, and zero the rest. It may be started again and again. */
struct arc_link_sweep {
    struct arc_search *search;
    const struct arc_navmesh *mesh;
    const uint32_t *passage_ends; /* for each trigger that is a passage, the section it leads to */
    /* Says whether to keep the ways past a goal apart from other ways. It may be NULL for never. */
    bool (*wants_goal)(void *context, uint32_t goal);
    /* Says whether a section, or a goal if `section` is ARC_NONE, is worth a flight that takes more
     * than one held press. Such a flight is left out if nothing within its reach is. If this is
     * NULL, air jumps are always swept, and shorter presses never, as they reach no further. */
    bool (*is_worth_more)(void *context, uint32_t section, uint32_t goal);
    /* Is told of each section and goal within reach of a flight that has been left out. */
    void (*pass_over)(void *context, uint32_t section, uint32_t goal);
    /* Is told of each section and goal that a flight comes near. It may be NULL. */
    void (*come_near)(void *context, uint32_t section, uint32_t goal);
    void *context;

    /* These three hold all flights since the start. */
    ARC_LIST_OF(struct arc_sweep_frame) frames;
    ARC_LIST_OF(struct arc_span) spans;
    ARC_LIST_OF(struct arc_sweep_touch) touches;
    struct arc_aabb extent; /* the box around all of those spans */
    /* These two describe the latest flight. */
    ARC_LIST_OF(struct arc_arrival) arrivals;
    uint32_t air_jumps_used;

    struct arc_link_sweep_state *state; /* private to sweep.c */
};

/* Forgets the air jumps and springs that have been swept. Each is swept only once for all of a
 * section's ranges, so call this before the first of them. */
void arc_link_sweep_reset(struct arc_link_sweep *sweep);

void arc_link_sweep_start(struct arc_link_sweep *sweep, const struct arc_takeoff_range *range);

/* Sweeps one more flight. Returns false if there is none left. */
bool arc_link_sweep_next_flight(struct arc_link_sweep *sweep);

void arc_link_sweep_free(struct arc_link_sweep *sweep);

#endif

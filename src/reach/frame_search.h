/* The frame search, which finds the links that need an advanced move or a moving platform.
 *
 * The sweep relies on the stick having no effect on the height, and on a level that stands still.
 * Walls, dashes and platforms break that, so this search plays the simulator itself. It holds the
 * same keys until the body comes down, and every few frames it notes a branch at which the player
 * could do something else. Branches are tried breadth first, so the first way that it finds to a
 * place has the fewest key presses.
 *
 * States that fall into the same cell of position and velocity count as one. The cells are kept
 * from one start to the next, so that air which one floor has explored is not explored again from
 * the floors that lead there. */
#ifndef ARC_REACH_FRAME_SEARCH_H
#define ARC_REACH_FRAME_SEARCH_H

#include "reach/maneuver.h"
#include "reach/takeoffs.h"

/* All that the feet have covered in one cell, and the first visitor that came there. */
struct arc_footprint {
    struct arc_aabb box;
    uint32_t visitor;
};

/* Set the members before `is_fine`, and zero the rest. It may be run again and again. */
struct arc_frame_search {
    struct arc_search *search;
    const struct arc_navmesh *mesh;
    struct arc_takeoffs *takeoffs;
    /* Says whether to keep the ways past a goal apart from other ways. */
    bool (*wants_goal)(void *context, uint32_t goal);
    /* Says whether an arrival is worth an attempt. The result has only a player, a section and an
     * exit. `goal` is one that the body has touched on its way, or ARC_NONE. */
    bool (*wants_arrival)(void *context, const struct arc_maneuver_result *result, uint32_t goal);
    /* Is given the attempt for such an arrival, or NULL if that has more key changes than a
     * maneuver can hold. Returns whether the search should go on. */
    bool (*take_arrival)(void *context, const struct arc_attempt *attempt,
                         const struct arc_maneuver_result *result, uint32_t goal);
    void *context;

    /* Cells are half as large, and branches twice as close together. */
    bool is_fine;
    bool is_cut_short; /* The latest run has left out some branches, because they were too many. */
    ARC_LIST_OF(struct arc_footprint) footprints;
    struct arc_frame_search_state *state; /* private to frame_search.c */
};

enum { ARC_MAX_VISITOR = (1 << 29) - 1 };

/* Who is searching, and whose cells it need not explore again. */
struct arc_visitor {
    uint32_t id;
    /* Says whether the player can get to where another visitor began. It may be NULL for never. */
    bool (*leads_to)(void *context, uint32_t other);
    void *context;
};

/* Searches from a player who is on the section. */
void arc_frame_search_run(struct arc_frame_search *frames, const struct arc_player *player,
                          uint32_t section, struct arc_visitor visitor);

/* Forgets the cells that have been visited. The footprints stay. */
void arc_frame_search_forget(struct arc_frame_search *frames);

/* Returns the box in which a body can get to a platform, or has just left it. */
struct arc_aabb arc_platform_surroundings(const struct arc_search *search,
                                          const struct arc_platform *platform);

void arc_frame_search_free(struct arc_frame_search *frames);

#endif

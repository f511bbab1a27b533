/* Finds the links that a player can take from one section: it sweeps, steers, and then plays.
 *
 * Every link that it returns has been played in the simulator from the player's exact state. */
#ifndef ARC_REACH_LINKS_H
#define ARC_REACH_LINKS_H

#include "reach/frame_search.h"
#include "reach/steering.h"

enum arc_link_kind {
    ARC_BY_JUMP,
    ARC_BY_DROP,
    ARC_BY_CLIMB,
    ARC_BY_SPRING,
    ARC_BY_PASSAGE,
    ARC_BY_WALK,
    ARC_BY_WALL_JUMP,
    ARC_BY_DASH,
    ARC_BY_DROP_THROUGH,
    ARC_BY_RIDE,
};

/* Where a link leads, and the goal that it is meant to touch. A link that ends the run has no
 * section, and its goal is the exit unless it collects one on the way. Either member may be
 * ARC_NONE, but not both. */
struct arc_destination {
    uint32_t section, goal;
};

struct arc_found_link {
    struct arc_destination destination;
    enum arc_link_kind kind;
    uint32_t slack;
    struct arc_range approach;    /* of the finder's `inputs`: what is played before the take-off */
    struct arc_range goals;       /* of the finder's `goals`: all that the maneuver collects */
    struct arc_player takeoff;    /* on the section */
    struct arc_maneuver maneuver; /* empty for a walk to a goal */
    struct arc_maneuver_result result;
};

typedef ARC_LIST_OF(struct arc_found_link) arc_found_link_list;

/* Says whether a search is after a destination. For a goal, the section may be ARC_NONE to ask
 * whether any section will do. */
typedef bool arc_destination_filter(void *context, struct arc_destination destination);

struct arc_link_finder {
    struct arc_search *search;
    const struct arc_navmesh *mesh;
    /* For each section and each goal, the slack of the easiest route to it so far, or 0. All
     * easy routes count as equal, with the search's `easy_slack`. */
    uint32_t *section_slacks, *goal_slacks;

    /* The results of the latest call. */
    arc_found_link_list links;
    arc_key_list inputs;
    arc_index_list goals;
    /* What the sweep has proposed, but was passed over because there are other links to it. */
    ARC_LIST_OF(struct arc_destination) skipped;
    /* What a flight has come near without a filter, while it had no route. */
    ARC_LIST_OF(struct arc_destination) near;
    /* What the sweep has proposed for a filter, but no key presses have got to. */
    ARC_LIST_OF(struct arc_destination) failed;
    /* The links that have been played but have less slack than the minimum. */
    arc_found_link_list too_tight;
    struct arc_aabb extent; /* the box around all that was swept */

    /* The rest is private to links.c. */
    uint32_t *goal_floors; /* for each goal, a section on which it can be touched, or ARC_NONE */
    struct arc_takeoffs takeoffs;
    struct arc_link_sweep sweep;
    struct arc_corridor corridor;
    struct arc_frame_search frame_search;
    bool needs_one_link; /* The frame search ends as soon as it has one. */
    struct arc_runway side_trip;
    struct arc_pilot pilot;
    ARC_LIST_OF(struct arc_link_candidate) candidates;
    /* For each section and then each goal: its first candidate, valid if its mark is the call's. */
    struct arc_candidate_list {
        uint32_t mark, first;
        uint32_t arrivals; /* how often the frame search has come to it */
        bool is_skipped, is_near, is_walked_to;
        bool is_settled; /* It has a link that is good enough. */
    } * lists;
    uint32_t mark, round, optional_left;
    uint32_t route_slack; /* of the route to the section that is being left */
    uint32_t fair_slack;  /* A route with this much is not worth an air jump or a shorter press. */
    arc_destination_filter *filter;
    void *filter_context;
};

/* Prepares a finder, which points into itself. `passage_ends` is as in struct arc_link_sweep. End
 * with arc_link_finder_free. */
void arc_link_finder_start(struct arc_link_finder *finder, struct arc_search *search,
                           const struct arc_navmesh *mesh, const uint32_t *passage_ends);

/* Finds links for a player who is on the section. With a NULL filter it makes a quick try at the
 * nearest destinations and at those that need a route. With a filter it tries hard for all that the
 * filter wants, and for nothing else. */
void arc_links_find(struct arc_link_finder *finder, const struct arc_player *player,
                    uint32_t section, arc_destination_filter *filter, void *context);

/* Finds links to what the filter wants with the frame search, in place of the sweep. Without a
 * visitor, it shares nothing with earlier searches, and ends at the first link. */
void arc_links_search_frames(struct arc_link_finder *finder, const struct arc_player *player,
                             uint32_t section, arc_destination_filter *filter, void *context,
                             const struct arc_visitor *visitor);

/* Forgets all routes, as is needed when other doors are open. `door_keys` need no links. */
void arc_link_finder_restart(struct arc_link_finder *finder, uint64_t door_keys);

/* Says whether a player who has come to a section is in a state that is worth having a link to. */
typedef bool arc_state_filter(void *context, const struct arc_player *player, uint32_t section);

/* Plays plain jumps and drops from all along the section, with no sweep, and returns a link for
 * each one that can stop afterwards and that the filter wants. */
void arc_links_wander(struct arc_link_finder *finder, const struct arc_player *player,
                      uint32_t section, arc_state_filter *filter, void *context);

/* Plays an attempt from the runway's section, and describes it as a link whether or not it meets
 * the objective, which it returns. The link's ranges are added to the finder's lists. */
bool arc_link_record(struct arc_link_finder *finder, const struct arc_attempt *attempt,
                     const struct arc_objective *objective, struct arc_found_link *link);

void arc_link_finder_free(struct arc_link_finder *finder);

#endif

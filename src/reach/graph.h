/* The navigation graph: the states that the simulator has played to, and the links between them.
 *
 * A node is a section together with the momentum and the door keys that the player has. It holds
 * the player's exact state at the end of the first link that led there, and all of its own links
 * have been played from that state. So every node has been played to from the start. */
#ifndef ARC_REACH_GRAPH_H
#define ARC_REACH_GRAPH_H

#include "reach/links.h"

struct arc_graph_node {
    struct arc_player player;
    struct arc_aabb extent; /* the box around all that its sweep has covered */
    struct arc_momentum momentum;
    uint32_t section;
    uint32_t parent;          /* the link that first led here, or ARC_NONE at the start */
    uint32_t first_link;      /* of those that leave it, or ARC_NONE */
    uint32_t next_on_section; /* another node of the same section, or ARC_NONE */
    /* Nodes that all lead to one another are a strongly connected component. No link leads to a
     * component with a higher number. */
    uint32_t component;
    uint32_t slack; /* of the easiest route to it so far, up to the search's `easy_slack` */
    /* Its links have been looked for. In the end that is so unless its section has been explored
     * with more keys. */
    bool is_expanded;
    bool is_key_goal;    /* Some link to it picks up one new door key, and is meant to. */
    bool is_cut_short;   /* Its frame search was too large, so it may lack some links. */
    bool is_searched[2]; /* by the frame search, with its usual cells and with its fine ones */
};

struct arc_link {
    struct arc_player takeoff;
    double arrival_x;
    uint32_t from, to; /* nodes; `to` is ARC_NONE if the link ends the run */
    uint32_t goal;     /* the one that it is meant to touch, or ARC_NONE */
    uint32_t exit;     /* the one at which it ends the run, or ARC_NONE */
    uint32_t slack, frames;
    uint32_t moves; /* bits of enum arc_move_use */
    /* Ranges of the graph's `inputs`, `changes` and `goals`, as in struct arc_found_link. */
    struct arc_range approach, maneuver, goals;
    uint32_t next_link; /* another that leaves the same node, or ARC_NONE */
    enum arc_link_kind kind;
    bool is_banned; /* The playthrough has failed to follow it. */
};

/* A destination that a node has no link to. */
struct arc_node_destination {
    uint32_t node;
    struct arc_destination destination;
};

struct arc_graph {
    struct arc_search *search;
    const struct arc_navmesh *mesh;
    struct arc_link_finder finder;
    ARC_LIST_OF(struct arc_graph_node) nodes; /* The start comes first. */
    ARC_LIST_OF(struct arc_link) links;
    /* The links that have less slack than the minimum. They lead to sections, not to nodes. */
    ARC_LIST_OF(struct arc_link) tight_links;
    arc_key_list inputs;
    ARC_LIST_OF(struct arc_key_change) changes;
    arc_index_list goals;
    bool *is_goal_linked;    /* for each goal, whether some link is meant to touch it */
    uint32_t *section_nodes; /* for each section, its first node or ARC_NONE */
    arc_heap frontier;       /* the nodes that are waiting for their links, easiest route first */
    ARC_LIST_OF(struct arc_node_destination)
    omissions; /* passed over; those of one node are together */
    ARC_LIST_OF(struct arc_node_destination)
    near_misses;       /* what each node came near, in the same form */
    size_t fine_steps; /* spent on those so far */
    /* What the sweep has proposed in a revisit or a fine pass without success. */
    ARC_LIST_OF(struct arc_node_destination) failures;
    size_t wander_steps;   /* spent on those so far */
    size_t frame_steps[2]; /* spent on frame searches, with the usual cells and with fine ones */
    uint64_t door_keys;    /* those of the nodes that are being explored */

    /* The nodes in order of their components. */
    arc_index_list ordered_nodes;
    uint32_t component_count;
};

/* Builds the graph of all that a player on `section` can get to. The graph must be zeroed, and
 * points into itself afterwards. `passage_ends` is as in struct arc_link_sweep. */
void arc_graph_explore(struct arc_graph *graph, struct arc_search *search,
                       const struct arc_navmesh *mesh, const uint32_t *passage_ends,
                       const struct arc_player *player, uint32_t section);

/* Looks for the links that were passed over to the goals for which `is_wanted_goal` is true, and
 * returns whether it has found any. Unless `finds_all`, it sets that to false for a goal as soon as
 * it has a link to it that can be undone. */
bool arc_graph_look_harder(struct arc_graph *graph, bool *is_wanted_goal, bool finds_all);

/* Numbers the components anew, without the links that are banned. */
void arc_graph_find_components(struct arc_graph *graph);

/* Adds a node with the next link as its parent. Returns it, or ARC_NONE if memory runs out. */
uint32_t arc_graph_add_node(struct arc_graph *graph, const struct arc_player *player,
                            uint32_t section);

/* Returns the first node of a section with the player's momentum and keys, which is added if need
 * be. */
uint32_t arc_graph_find_node(struct arc_graph *graph, const struct arc_player *player,
                             uint32_t section);

/* Returns a link of the finder's in the form that the graph keeps, but does not connect it. */
struct arc_link arc_graph_store(struct arc_graph *graph, const struct arc_found_link *found,
                                uint32_t from, uint32_t to);

/* Adds a link to those that leave its node. */
void arc_graph_connect(struct arc_graph *graph, struct arc_link link);

/* Returns a link's maneuver. */
void arc_graph_maneuver(const struct arc_graph *graph, const struct arc_link *link,
                        struct arc_maneuver *maneuver);

static inline const struct arc_section *arc_graph_section(const struct arc_graph *graph,
                                                          uint32_t node) {
    return &graph->mesh->sections.items[graph->nodes.items[node].section];
}

/* Frees what only the search needs. The nodes and the links stay. */
void arc_graph_finish(struct arc_graph *graph);

void arc_graph_free(struct arc_graph *graph);

#endif

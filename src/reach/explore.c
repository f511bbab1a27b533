/* Builds the graph, exploring the easiest routes first. Each node may get several kinds of pass:
 *
 *   - A quick pass makes few tries, and fewer still for what has a route already.
 *   - That may leave out a link which matters, such as a hard jump or the only way back. So
 *     wherever a section that was passed over turns out to be out of a node's reach, a revisit
 *     tries hard for it.
 *   - A frame search (frame_search.h) tries the advanced moves and the moving platforms for all
 *     that the node still does not lead to.
 *   - A fine pass tries many more timings for whatever a flight has come near and nothing has
 *     reached, for as long as its part of the budget lasts.
 *   - A wander tries what still fails from other positions. See retry_from_other_positions.
 *
 * All nodes with one set of door keys are explored before any with another. The sets with the most
 * keys come first, and a node is left unexplored if its section has been explored with those keys
 * and more. So twelve keys take about twelve searches of the level, and not 4,096. */
#include "reach/graph.h"

#include <string.h>

/* A search for what one component leads to looks at no more than this many others. */
enum { MAX_LOOKAHEAD = 64 };

/* The steps that fine passes may take in all. */
enum { MAX_FINE_STEPS = 40000000 };

/* The same for frame searches with fine cells, and for the usual ones once every goal has a link.
 */
enum { MAX_FINE_FRAME_STEPS = 400000000, MAX_IDLE_FRAME_STEPS = 1000000000 };

/* The same for wanders, and how many positions within one frame's run they tell apart. */
enum { MAX_WANDER_STEPS = 12000000, OFFSETS = 8 };

/* The state of a revisit, or of a frame search. */
struct revisit {
    struct arc_graph *graph;
    bool *wanted_goals; /* or NULL in a pass for sections */
    bool finds_all;
    uint32_t node;
    /* For each section and then each goal: 1 more than the latest node that has marked it. A
     * revisit marks what it wants, and a frame search the goals that it does not want. */
    uint32_t *marked_by;
    /* For each component: the others that its links lead to, as a range of `successors`, and 1 more
     * than the latest component that is known to lead to it. */
    struct component {
        struct arc_range successors;
        uint32_t led_to_by;
    } * components;
    arc_index_list successors;
};

/* Of nodes whose routes are equally easy, the one that was found first is expanded first. */
static void add_to_frontier(struct arc_graph *graph, uint32_t node) {
    uint32_t slack = graph->finder.section_slacks[graph->nodes.items[node].section];
    arc_heap_push(graph->search, &graph->frontier, node / (double)ARC_NONE - slack, node);
}

static bool has_all(uint64_t door_keys, uint64_t wanted) {
    return !(wanted & ~door_keys);
}

/* Makes a node's door keys those that are being explored. Routes that were found with other keys
 * then no longer count, because they may lead elsewhere now. */
static void take_keys_of(struct arc_graph *graph, uint32_t index) {
    struct arc_search *search = graph->search;
    uint64_t door_keys = graph->nodes.items[index].player.door_keys;
    if (door_keys == graph->door_keys)
        return;
    graph->door_keys = door_keys;
    graph->failures.count = 0;
    arc_link_finder_restart(&graph->finder, door_keys);
    arc_search_spend(search, graph->nodes.count);
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        const struct arc_graph_node *node = &graph->nodes.items[i];
        uint32_t *slack = &graph->finder.section_slacks[node->section];
        if (node->player.door_keys == door_keys && (node->is_expanded || i == index))
            *slack = *slack < node->slack ? node->slack : *slack;
    }
    for (uint32_t goal = search->required_count; goal < search->collectable_count; goal++)
        graph->is_goal_linked[goal] = arc_search_door_key(search, goal) & door_keys;
}

/* Adds the links that the finder has just found from a node, and the nodes that they lead to. */
static void add_found_links(struct arc_graph *graph, uint32_t index) {
    struct arc_search *search = graph->search;
    struct arc_link_finder *finder = &graph->finder;
    for (uint32_t i = 0; i < finder->links.count; i++) {
        const struct arc_found_link *found = &finder->links.items[i];
        uint32_t section = found->destination.section;
        uint32_t to = section == ARC_NONE
                          ? ARC_NONE
                          : arc_graph_find_node(graph, &found->result.player, section);
        arc_graph_connect(graph, arc_graph_store(graph, found, index, to));
        if (to == ARC_NONE)
            continue;
        struct arc_graph_node *node = &graph->nodes.items[to];
        node->slack =
            (uint32_t)arc_max(arc_max(node->slack, 1), arc_min(found->slack, finder->route_slack));
        uint64_t new_keys = node->player.door_keys & ~graph->door_keys;
        node->is_key_goal |=
            new_keys && new_keys == arc_search_door_key(search, found->destination.goal);
        if (!node->is_expanded && node->player.door_keys == graph->door_keys)
            add_to_frontier(graph, to);
    }
    for (uint32_t i = 0; i < finder->too_tight.count; i++) {
        const struct arc_found_link *found = &finder->too_tight.items[i];
        struct arc_destination destination = found->destination;
        bool is_reached = destination.goal == ARC_NONE
                              ? finder->section_slacks[destination.section]
                              : finder->goal_slacks[destination.goal] && !finder->filter;
        if (is_reached)
            continue;
        struct arc_link link = arc_graph_store(graph, found, index, destination.section);
        (void)ARC_PUSH(search, graph->tight_links, link);
    }
    for (uint32_t i = 0; i < finder->failed.count; i++)
        (void)ARC_PUSH(search, graph->failures,
                       (struct arc_node_destination){index, finder->failed.items[i]});
    for (uint32_t i = 0; i < finder->near.count; i++)
        (void)ARC_PUSH(search, graph->near_misses,
                       (struct arc_node_destination){index, finder->near.items[i]});
    for (uint32_t i = 0; i < finder->skipped.count; i++)
        (void)ARC_PUSH(search, graph->omissions,
                       (struct arc_node_destination){index, finder->skipped.items[i]});
}

/* Finds a node's links with the sweep, and adds them. */
static void expand(struct arc_graph *graph, uint32_t index, arc_destination_filter *filter,
                   void *context) {
    struct arc_link_finder *finder = &graph->finder;
    struct arc_graph_node *node = &graph->nodes.items[index];
    take_keys_of(graph, index);
    arc_links_find(finder, &node->player, node->section, filter, context);
    node->is_expanded = true;
    node->extent = filter ? arc_aabb_union(node->extent, finder->extent) : finder->extent;
    add_found_links(graph, index);
}

static uint32_t *mark_of(const struct revisit *revisit, struct arc_destination destination) {
    return &revisit->marked_by[destination.goal == ARC_NONE
                                   ? destination.section
                                   : revisit->graph->mesh->sections.count + destination.goal];
}

static bool is_wanted(void *context, struct arc_destination destination) {
    const struct revisit *revisit = context;
    return *mark_of(revisit, destination) == revisit->node + 1;
}

static void find_successors(struct revisit *revisit) {
    const struct arc_graph *graph = revisit->graph;
    for (uint32_t i = 0; i < graph->ordered_nodes.count; i++) {
        const struct arc_graph_node *node = &graph->nodes.items[graph->ordered_nodes.items[i]];
        struct arc_range *successors = &revisit->components[node->component].successors;
        successors->first = revisit->successors.count - successors->count;
        for (uint32_t j = node->first_link; j != ARC_NONE; j = graph->links.items[j].next_link) {
            uint32_t to = graph->links.items[j].to;
            uint32_t other = to == ARC_NONE ? node->component : graph->nodes.items[to].component;
            if (other == node->component ||
                revisit->components[other].led_to_by == node->component + 1)
                continue;
            revisit->components[other].led_to_by = node->component + 1;
            successors->count += ARC_PUSH(graph->search, revisit->successors, other);
        }
    }
    for (uint32_t i = 0; i < graph->component_count; i++)
        revisit->components[i].led_to_by = 0;
}

/* Marks the nearest of the components that one leads to, and that one itself. */
static void look_ahead(struct revisit *revisit, uint32_t from) {
    uint32_t queue[MAX_LOOKAHEAD] = {from};
    uint32_t count = 1;
    revisit->components[from].led_to_by = from + 1;
    for (uint32_t head = 0; head < count; head++) {
        struct arc_range successors = revisit->components[queue[head]].successors;
        for (uint32_t i = 0; i < successors.count && count < MAX_LOOKAHEAD; i++) {
            uint32_t next = revisit->successors.items[successors.first + i];
            for (uint32_t j = 0; j < count && next != ARC_NONE; j++)
                next = queue[j] == next ? ARC_NONE : next;
            if (next == ARC_NONE)
                continue;
            revisit->components[next].led_to_by = from + 1;
            queue[count++] = next;
        }
    }
    arc_search_spend(revisit->graph->search, (size_t)count * count);
}

/* Returns whether the node that look_ahead has started from leads to another. Nodes that have been
 * added during this pass have no component, and are left out. */
static bool leads_to(void *context, uint32_t other) {
    const struct revisit *revisit = context;
    const struct arc_graph *graph = revisit->graph;
    return other < graph->ordered_nodes.count &&
           revisit->components[graph->nodes.items[other].component].led_to_by ==
               graph->nodes.items[revisit->node].component + 1;
}

static bool leads_to_section(struct revisit *revisit, uint32_t section) {
    const struct arc_graph *graph = revisit->graph;
    for (uint32_t i = graph->section_nodes[section]; i != ARC_NONE;
         i = graph->nodes.items[i].next_on_section)
        if (graph->nodes.items[i].momentum.can_stop && leads_to(revisit, i))
            return true;
    return false;
}

/* Returns whether a link that was passed over could lead where the node does not lead yet. */
static bool matters(struct revisit *revisit, struct arc_node_destination omission) {
    const struct arc_graph *graph = revisit->graph;
    uint32_t goal = omission.destination.goal;
    if (goal == ARC_NONE)
        return !revisit->wanted_goals && !leads_to_section(revisit, omission.destination.section);
    /* A door key is only ever wanted with the keys that are being explored. */
    return revisit->wanted_goals && revisit->wanted_goals[goal] &&
           (!arc_search_door_key(graph->search, goal) ||
            graph->nodes.items[omission.node].player.door_keys == graph->door_keys);
}

/* Gives up wanting the goals of the new links that stay in their component and are not too tight.
 */
static void settle_goals(struct revisit *revisit, uint32_t first_new) {
    const struct arc_graph *graph = revisit->graph;
    for (uint32_t i = first_new; i < graph->links.count; i++) {
        const struct arc_link *link = &graph->links.items[i];
        if (link->goal != ARC_NONE && link->to < graph->ordered_nodes.count && link->slack > 1 &&
            graph->nodes.items[link->to].component == graph->nodes.items[link->from].component)
            revisit->wanted_goals[link->goal] = false;
    }
}

/* Revisits each node that needs it. It deals with all omitted sections, or else with the omitted
 * goals that are wanted, and keeps the other omissions for later. */
static void revisit_nodes(struct revisit *revisit) {
    struct arc_graph *graph = revisit->graph;
    struct arc_node_destination *omissions = graph->omissions.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < graph->omissions.count && !graph->search->has_failed;) {
        bool is_needed = false;
        revisit->node = omissions[i].node;
        if (!revisit->wanted_goals)
            look_ahead(revisit, graph->nodes.items[revisit->node].component);
        for (; i < graph->omissions.count && omissions[i].node == revisit->node; i++) {
            if (matters(revisit, omissions[i])) {
                *mark_of(revisit, omissions[i].destination) = revisit->node + 1;
                is_needed = true;
            } else if (omissions[i].destination.goal != ARC_NONE) {
                omissions[kept++] = omissions[i];
            }
        }
        uint32_t first_new = graph->links.count;
        if (is_needed)
            expand(graph, revisit->node, is_wanted, revisit);
        if (revisit->wanted_goals && !revisit->finds_all)
            settle_goals(revisit, first_new);
    }
    graph->omissions.count = kept;
}

/* Finds the components and what they lead to, and then makes one pass with them. */
static void make_pass(struct arc_graph *graph, void (*pass)(struct revisit *), bool *wanted_goals,
                      bool finds_all) {
    struct arc_search *search = graph->search;
    arc_graph_find_components(graph);
    size_t slot_count = (size_t)graph->mesh->sections.count + search->goal_count;
    size_t component_count = graph->component_count;
    struct revisit revisit = {
        graph, wanted_goals, finds_all,
        .marked_by = arc_search_allocate(search, slot_count, sizeof(uint32_t)),
        .components = arc_search_allocate(search, component_count, sizeof(struct component))};
    if (!search->has_failed) {
        find_successors(&revisit);
        pass(&revisit);
    }
    arc_search_release(search, revisit.marked_by, slot_count, sizeof(uint32_t));
    arc_search_release(search, revisit.components, component_count, sizeof(struct component));
    ARC_RELEASE(search, revisit.successors);
}

static bool is_wanted_in_frames(void *context, struct arc_destination destination) {
    struct revisit *revisit = context;
    const struct arc_link_finder *finder = &revisit->graph->finder;
    if (destination.goal != ARC_NONE)
        return *mark_of(revisit, destination) != revisit->node + 1;
    /* A section whose only route is very tight may well have an easier one. */
    return !leads_to_section(revisit, destination.section) ||
           2 * finder->section_slacks[destination.section] < finder->fair_slack;
}

/* Marks the goals that the node needs no link to. Those are the keys that it holds, and the goals
 * to which it leads by a link that is not very tight, and that can be undone or is to the exit. */
static void mark_linked_goals(struct revisit *revisit) {
    const struct arc_graph *graph = revisit->graph;
    struct arc_search *search = graph->search;
    arc_search_spend(search, 2 * (size_t)graph->links.count);
    for (uint32_t goal = search->required_count; goal < search->collectable_count; goal++)
        if (arc_search_door_key(search, goal) & graph->door_keys)
            *mark_of(revisit, (struct arc_destination){ARC_NONE, goal}) = revisit->node + 1;
    for (uint32_t i = 0; i < graph->links.count; i++) {
        const struct arc_link *link = &graph->links.items[i];
        if (link->goal == ARC_NONE || link->slack < graph->finder.fair_slack / 2 ||
            !leads_to(revisit, link->from))
            continue;
        const struct arc_graph_node *from = &graph->nodes.items[link->from];
        const struct arc_graph_node *to =
            link->to == ARC_NONE ? NULL : &graph->nodes.items[link->to];
        if (to ? to->component == from->component || to->section == from->section
               : link->goal == link->exit)
            *mark_of(revisit, (struct arc_destination){ARC_NONE, link->goal}) = revisit->node + 1;
    }
}

/* Returns the latest node that has had its quick pass but no frame search, or ARC_NONE. */
static uint32_t next_to_search(const struct arc_graph *graph) {
    bool is_fine = graph->finder.frame_search.is_fine;
    bool is_spent = is_fine && graph->frame_steps[true] >= MAX_FINE_FRAME_STEPS;
    for (uint32_t i = graph->nodes.count; i-- > 0 && !is_spent;)
        if (graph->nodes.items[i].is_expanded && !graph->nodes.items[i].is_searched[is_fine])
            return i;
    return ARC_NONE;
}

static bool wants_anything(struct revisit *revisit) {
    const struct arc_graph *graph = revisit->graph;
    for (uint32_t i = 0; i < graph->search->goal_count; i++)
        if (is_wanted_in_frames(revisit, (struct arc_destination){ARC_NONE, i}))
            return true;
    for (uint32_t i = 0; i < graph->mesh->sections.count; i++)
        if (!graph->mesh->sections.items[i].is_in_trigger &&
            is_wanted_in_frames(revisit, (struct arc_destination){i, ARC_NONE}))
            return true;
    return false;
}

/* Returns whether there is a link to every goal that a run has to collect, and to some exit. */
static bool has_all_goals(const struct arc_graph *graph) {
    const struct arc_search *search = graph->search;
    bool has_exit = search->goal_count == search->collectable_count;
    for (uint32_t i = search->collectable_count; i < search->goal_count; i++)
        has_exit |= graph->is_goal_linked[i];
    for (uint32_t i = 0; i < search->required_count; i++)
        if (!graph->is_goal_linked[i])
            return false;
    return has_exit;
}

static bool leads_anywhere(void *context, uint32_t other) {
    (void)context;
    (void)other;
    return true;
}

/* Makes frame searches until one of them finds a link, because that changes the components. */
static void search_until_link(struct revisit *revisit) {
    struct arc_graph *graph = revisit->graph;
    struct arc_search *search = graph->search;
    const struct arc_frame_search *frames = &graph->finder.frame_search;
    for (uint32_t link_count = graph->links.count;
         graph->links.count == link_count && !search->has_failed &&
         (revisit->node = next_to_search(graph)) != ARC_NONE;) {
        struct arc_graph_node *node = &graph->nodes.items[revisit->node];
        size_t spent = arc_search_steps_spent(search);
        node->is_searched[frames->is_fine] = true;
        take_keys_of(graph, revisit->node);
        look_ahead(revisit, node->component);
        mark_linked_goals(revisit);
        if (!wants_anything(revisit))
            continue;
        /* Most of the budget is kept for the playthrough of a level that may well be complete. */
        if (!frames->is_fine && graph->frame_steps[false] > MAX_IDLE_FRAME_STEPS &&
            has_all_goals(graph)) {
            node->is_cut_short = true;
            continue;
        }
        /* While a goal has no link at all, it only matters whether any node gets somewhere. */
        bool wants_any_way = frames->is_fine && !has_all_goals(graph);
        struct arc_visitor visitor = {revisit->node, wants_any_way ? leads_anywhere : leads_to,
                                      revisit};
        arc_links_search_frames(&graph->finder, &node->player, node->section, is_wanted_in_frames,
                                revisit, &visitor);
        node->is_cut_short |= frames->is_cut_short && !frames->is_fine;
        add_found_links(graph, revisit->node);
        graph->frame_steps[frames->is_fine] += arc_search_steps_spent(search) - spent;
    }
}

/* Makes frame searches until one of them finds a new node. */
static void search_frames(struct arc_graph *graph) {
    while (graph->search->needs_frame_search && !graph->frontier.count &&
           !graph->search->has_failed && next_to_search(graph) != ARC_NONE)
        make_pass(graph, search_until_link, NULL, false);
}

static bool has_stopping_node(const struct arc_graph *graph, uint32_t section) {
    for (uint32_t i = graph->section_nodes[section]; i != ARC_NONE;
         i = graph->nodes.items[i].next_on_section)
        if (graph->nodes.items[i].momentum.can_stop &&
            has_all(graph->nodes.items[i].player.door_keys, graph->door_keys))
            return true;
    return false;
}

/* The state of a fine pass: the near misses of one node. */
struct fine_pass {
    const struct arc_graph *graph;
    const struct arc_node_destination *first, *end;
};

static bool is_still_missed(const struct arc_graph *graph, struct arc_destination destination) {
    return destination.goal == ARC_NONE ? !has_stopping_node(graph, destination.section)
                                        : !graph->is_goal_linked[destination.goal];
}

/* Returns whether a destination that was noted is the one that is asked about. Any way to a goal
 * counts as the same, wherever it lands. */
static bool is_same_destination(struct arc_destination noted, struct arc_destination asked) {
    return noted.goal == asked.goal && (asked.goal != ARC_NONE || noted.section == asked.section);
}

static bool is_near_miss(void *context, struct arc_destination destination) {
    const struct fine_pass *pass = context;
    for (const struct arc_node_destination *miss = pass->first; miss < pass->end; miss++)
        if (is_same_destination(miss->destination, destination))
            return is_still_missed(pass->graph, destination);
    return false;
}

/* Returns the node of the latest near miss that is waiting for a fine pass. There must be one. */
static uint32_t latest_near_miss(const struct arc_graph *graph) {
    return graph->near_misses.items[graph->near_misses.count - 1].node;
}

/* Makes fine passes with the keys that are being explored, the latest nodes first, until one of
 * them finds a new node. */
static void retry_near_misses(struct arc_graph *graph) {
    struct arc_search *search = graph->search;
    while (graph->near_misses.count && !graph->frontier.count && !search->has_failed &&
           graph->nodes.items[latest_near_miss(graph)].player.door_keys == graph->door_keys) {
        size_t spent = arc_search_steps_spent(search);
        const struct arc_node_destination *end =
            graph->near_misses.items + graph->near_misses.count;
        struct fine_pass pass = {graph, end, end};
        bool is_needed = false;
        for (; pass.first > graph->near_misses.items && pass.first[-1].node == end[-1].node;
             pass.first--)
            is_needed |= is_still_missed(graph, pass.first[-1].destination);
        graph->near_misses.count -= (uint32_t)(end - pass.first);
        if (!is_needed || graph->fine_steps >= MAX_FINE_STEPS)
            continue;
        search->is_fine = true;
        search->fine_limit = spent + (MAX_FINE_STEPS - graph->fine_steps) / 4;
        expand(graph, pass.first->node, is_near_miss, &pass);
        search->is_fine = false;
        graph->fine_steps += arc_search_steps_spent(search) - spent;
    }
}

/* A state that the player can get into, beside those that the nodes have. */
struct variant {
    struct arc_player player;
    uint32_t section;
    uint32_t node;   /* its own, or ARC_NONE if it has none yet */
    uint32_t parent; /* the variant that `link` leaves, if it has no node */
    struct arc_link link;
};

struct wander {
    struct arc_graph *graph;
    ARC_LIST_OF(struct variant) variants;
    uint8_t *offsets; /* for each section, a bit for each offset that a variant has */
    uint32_t section; /* the one whose failures are being retried */
};

static bool has_new_offset(void *context, const struct arc_player *player, uint32_t section) {
    struct wander *wander = context;
    if (player->door_keys != wander->graph->door_keys)
        return false;
    double frames = player->feet.x / wander->graph->search->run_step;
    unsigned bit = 1U << (unsigned)(OFFSETS * (frames - floor(frames)) + 0.5) % OFFSETS;
    bool is_new = !(wander->offsets[section] & bit);
    wander->offsets[section] |= (uint8_t)bit;
    return is_new;
}

/* Returns whether a failure from the pass's section is at the destination. With neither a section
 * nor a goal, any failure from there will do. */
static bool has_failed_at(void *context, struct arc_destination destination) {
    const struct wander *wander = context;
    const struct arc_graph *graph = wander->graph;
    arc_search_spend(graph->search, graph->failures.count);
    for (uint32_t i = 0; i < graph->failures.count; i++) {
        struct arc_node_destination failure = graph->failures.items[i];
        bool is_same = (destination.goal == ARC_NONE && destination.section == ARC_NONE) ||
                       is_same_destination(failure.destination, destination);
        if (is_same && graph->nodes.items[failure.node].section == wander->section &&
            is_still_missed(graph, failure.destination))
            return true;
    }
    return false;
}

/* Adds a variant to the graph, with the variants and links that lead to it. */
static void adopt(struct wander *wander, uint32_t index) {
    struct arc_graph *graph = wander->graph;
    struct variant *variants = wander->variants.items;
    while (variants[index].node == ARC_NONE && !graph->search->has_failed) {
        struct variant *first = &variants[index];
        while (variants[first->parent].node == ARC_NONE)
            first = &variants[first->parent];
        first->link.from = variants[first->parent].node;
        first->link.to = first->node = arc_graph_add_node(graph, &first->player, first->section);
        if (first->node == ARC_NONE)
            return;
        arc_graph_connect(graph, first->link);
        add_to_frontier(graph, first->node);
    }
}

/* Retries the failures of a variant's section from it, and then lists the variants it leads to. */
static void visit_variant(struct wander *wander, uint32_t index) {
    struct arc_graph *graph = wander->graph;
    struct arc_link_finder *finder = &graph->finder;
    struct variant variant = wander->variants.items[index];
    wander->section = variant.section;
    if (variant.node == ARC_NONE &&
        has_failed_at(wander, (struct arc_destination){ARC_NONE, ARC_NONE})) {
        arc_links_find(finder, &variant.player, variant.section, has_failed_at, wander);
        if (finder->links.count)
            adopt(wander, index);
        uint32_t node = wander->variants.items[index].node;
        if (node != ARC_NONE) {
            expand(graph, node, has_failed_at, wander);
            /* It has only the links that the filter wanted, and is still to get the others. */
            graph->nodes.items[node].is_expanded = false;
        }
    }
    arc_links_wander(finder, &variant.player, variant.section, has_new_offset, wander);
    for (uint32_t i = 0; i < finder->links.count; i++) {
        const struct arc_found_link *found = &finder->links.items[i];
        struct arc_link link = arc_graph_store(graph, found, ARC_NONE, ARC_NONE);
        (void)ARC_PUSH(graph->search, wander->variants,
                       (struct variant){found->result.player, found->destination.section, ARC_NONE,
                                        index, link});
    }
}

/* A body only ever stands at the points where its frames end, which are a frame's run apart.
 * Whether it can get through a narrow place depends on where those points fall, and each wall that
 * it runs into shifts them. So this wanders through the level for states with other offsets, and
 * retries what has failed from those. It ends when it has found a link. */
static void retry_from_other_positions(struct arc_graph *graph) {
    struct arc_search *search = graph->search;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < graph->failures.count; i++)
        if (is_still_missed(graph, graph->failures.items[i].destination))
            graph->failures.items[kept++] = graph->failures.items[i];
    graph->failures.count = kept;
    /* A jump that depends on the offset has a slack of 1. With advanced moves, most failures are
     * of another kind: a wall or a ledge has acted on a flight that the sweep took to be free. */
    if (!kept || search->character->has_advanced_moves || graph->frontier.count ||
        search->min_slack > 1 || search->run_step == 0 || graph->wander_steps >= MAX_WANDER_STEPS)
        return;
    size_t start = arc_search_steps_spent(search);
    size_t section_count = graph->mesh->sections.count;
    struct wander wander = {graph, .offsets = arc_search_allocate(search, section_count, 1)};
    for (uint32_t i = 0; i < graph->nodes.count && wander.offsets; i++) {
        const struct arc_graph_node *node = &graph->nodes.items[i];
        if (node->momentum.can_stop && has_new_offset(&wander, &node->player, node->section))
            (void)ARC_PUSH(search, wander.variants,
                           (struct variant){node->player, node->section, .node = i});
    }
    for (uint32_t i = 0;
         i < wander.variants.count && !graph->frontier.count && !search->has_failed &&
         graph->wander_steps + arc_search_steps_spent(search) - start < MAX_WANDER_STEPS;
         i++)
        visit_variant(&wander, i);
    graph->wander_steps += arc_search_steps_spent(search) - start;
    arc_search_release(search, wander.offsets, section_count, 1);
    ARC_RELEASE(search, wander.variants);
}

/* Tries hard for each door key that has no link from which the player can go on as before. */
static void revisit_door_keys(struct arc_graph *graph) {
    struct arc_search *search = graph->search;
    if (graph->frontier.count || search->collectable_count == search->required_count)
        return;
    bool *is_wanted_key = arc_search_allocate(search, search->goal_count, sizeof(bool));
    for (uint32_t i = search->required_count; i < search->collectable_count && is_wanted_key; i++)
        is_wanted_key[i] = !(arc_search_door_key(search, i) & graph->door_keys);
    arc_search_spend(search, graph->links.count);
    for (uint32_t i = 0; i < graph->links.count && is_wanted_key; i++) {
        const struct arc_link *link = &graph->links.items[i];
        const struct arc_graph_node *from = &graph->nodes.items[link->from];
        if (link->goal != ARC_NONE && link->to != ARC_NONE &&
            from->player.door_keys == graph->door_keys &&
            graph->nodes.items[link->to].section == from->section)
            is_wanted_key[link->goal] = false;
    }
    if (is_wanted_key)
        make_pass(graph, revisit_nodes, is_wanted_key, true);
    arc_search_release(search, is_wanted_key, search->goal_count, sizeof(bool));
}

/* Returns whether a node's section has been explored with more than its keys or, unless the node
 * has been explored itself, with the same keys. */
static bool is_outdone(const struct arc_graph *graph, const struct arc_graph_node *node) {
    for (uint32_t i = graph->section_nodes[node->section]; i != ARC_NONE;
         i = graph->nodes.items[i].next_on_section) {
        const struct arc_graph_node *other = &graph->nodes.items[i];
        arc_search_spend(graph->search, 1);
        if (other->is_expanded && (other->momentum.can_stop || !node->momentum.can_stop) &&
            has_all(other->player.door_keys, node->player.door_keys) &&
            !(node->is_expanded && other->player.door_keys == node->player.door_keys))
            return true;
    }
    return false;
}

/* Returns the unexplored node with the most keys, and then the easiest route, or ARC_NONE. With
 * `wanted_components` it must be in one of those, and otherwise it must not be outdone. */
static uint32_t find_node_with_key(const struct arc_graph *graph, const bool *wanted_components) {
    uint32_t best = ARC_NONE;
    double best_score = -1;
    for (uint32_t i = 0; i < graph->nodes.count && graph->search->field->door_count; i++) {
        const struct arc_graph_node *node = &graph->nodes.items[i];
        /* A run that comes from elsewhere may miss the keys that a link only touches by chance. */
        int rank =
            __builtin_popcountll(node->player.door_keys) + node->is_key_goal * ARC_MAX_DOOR_KEYS;
        double score = rank * (double)ARC_NONE + (node->momentum.can_stop ? node->slack : 0);
        if (!node->is_expanded && score > best_score &&
            (wanted_components ? wanted_components[node->component] : !is_outdone(graph, node))) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

/* Puts that node on the frontier, and returns whether there is one. */
static bool pick_up_key(struct arc_graph *graph, const bool *wanted_components) {
    uint32_t best = find_node_with_key(graph, wanted_components);
    if (best == ARC_NONE || graph->search->has_failed)
        return false;
    take_keys_of(graph, best);
    uint32_t *slack = &graph->finder.section_slacks[graph->nodes.items[best].section];
    *slack = *slack ? *slack : graph->nodes.items[best].slack;
    add_to_frontier(graph, best);
    return true;
}

/* Goes back to the keys of the latest near miss that is still waiting, and returns whether there is
 * one. Those of nodes that are outdone are dropped, because the better node has had its turn. */
static bool return_to_near_miss(struct arc_graph *graph) {
    while (graph->near_misses.count &&
           is_outdone(graph, &graph->nodes.items[latest_near_miss(graph)]))
        graph->near_misses.count--;
    if (graph->near_misses.count)
        take_keys_of(graph, latest_near_miss(graph));
    return graph->near_misses.count;
}

static void expand_new_nodes(struct arc_graph *graph) {
    while ((graph->frontier.count || pick_up_key(graph, NULL) || return_to_near_miss(graph)) &&
           !graph->search->has_failed) {
        while (graph->frontier.count && !graph->search->has_failed) {
            uint32_t node = arc_heap_pop(&graph->frontier).index;
            if (!graph->nodes.items[node].is_expanded)
                expand(graph, node, NULL, NULL);
        }
        make_pass(graph, revisit_nodes, NULL, false);
        search_frames(graph);
        /* A near miss is often of something behind a door, so fine passes wait for the last key. */
        if (find_node_with_key(graph, NULL) == ARC_NONE)
            retry_near_misses(graph);
        retry_from_other_positions(graph);
        revisit_door_keys(graph);
    }
}

/* Makes the frame searches again with finer cells, for as long as a goal has no link or, with
 * `goes_on`, until they find no more. What they open up is explored as usual. */
static void search_finer_frames(struct arc_graph *graph, bool goes_on) {
    struct arc_frame_search *frames = &graph->finder.frame_search;
    while (graph->search->needs_frame_search && !graph->search->has_failed &&
           (goes_on || !has_all_goals(graph))) {
        uint32_t link_count = graph->links.count;
        frames->is_fine = true;
        make_pass(graph, search_until_link, NULL, false);
        frames->is_fine = false;
        if (graph->links.count == link_count)
            return;
        expand_new_nodes(graph);
    }
}

void arc_graph_explore(struct arc_graph *graph, struct arc_search *search,
                       const struct arc_navmesh *mesh, const uint32_t *passage_ends,
                       const struct arc_player *player, uint32_t section) {
    graph->search = search;
    graph->mesh = mesh;
    arc_link_finder_start(&graph->finder, search, mesh, passage_ends);
    graph->section_nodes = arc_search_allocate(search, mesh->sections.count, sizeof(uint32_t));
    graph->is_goal_linked = arc_search_allocate(search, search->goal_count, sizeof(bool));
    if (search->has_failed)
        return;
    memset(graph->section_nodes, 0xFF, mesh->sections.count * sizeof(uint32_t));
    graph->finder.section_slacks[section] = search->easy_slack;
    if (arc_graph_find_node(graph, player, section) == ARC_NONE)
        return;
    graph->door_keys = player->door_keys;
    graph->nodes.items->slack = search->easy_slack;
    add_to_frontier(graph, 0);
    expand_new_nodes(graph);
    search_finer_frames(graph, false);
}

/* Marks each component that leads to an exit. */
static void mark_ways_out(const struct arc_graph *graph, bool *marks) {
    for (uint32_t i = 0; i < graph->ordered_nodes.count; i++) {
        const struct arc_graph_node *node = &graph->nodes.items[graph->ordered_nodes.items[i]];
        for (uint32_t j = node->first_link; j != ARC_NONE; j = graph->links.items[j].next_link) {
            uint32_t to = graph->links.items[j].to;
            marks[node->component] |= to == ARC_NONE || marks[graph->nodes.items[to].component];
        }
    }
}

/* Marks each component that a marked one leads to. */
static void mark_successors(const struct arc_graph *graph, bool *marks) {
    for (uint32_t i = graph->ordered_nodes.count; i-- > 0;) {
        const struct arc_graph_node *node = &graph->nodes.items[graph->ordered_nodes.items[i]];
        for (uint32_t j = node->first_link; j != ARC_NONE; j = graph->links.items[j].next_link)
            if (graph->links.items[j].to != ARC_NONE)
                marks[graph->nodes.items[graph->links.items[j].to].component] |=
                    marks[node->component];
    }
}

/* A goal may seem to be a dead end only because the nodes after it were outdone by another branch
 * of the level. This puts one such node on the frontier, and returns whether there is any. */
static bool reopen_dead_end(struct arc_graph *graph, const bool *is_wanted_goal) {
    struct arc_search *search = graph->search;
    arc_graph_find_components(graph);
    size_t count = 2 * (size_t)graph->component_count + search->goal_count;
    bool *leads_out = arc_search_allocate(search, count, sizeof(bool));
    if (!leads_out)
        return false;
    bool *is_after_dead_end = leads_out + graph->component_count;
    bool *has_way_on = is_after_dead_end + graph->component_count;
    mark_ways_out(graph, leads_out);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < graph->links.count; i++) {
            const struct arc_link *link = &graph->links.items[i];
            if (link->goal == ARC_NONE || !is_wanted_goal[link->goal])
                continue;
            uint32_t end = link->to == ARC_NONE ? ARC_NONE : graph->nodes.items[link->to].component;
            has_way_on[link->goal] |= end == ARC_NONE || leads_out[end];
            if (pass && !has_way_on[link->goal])
                is_after_dead_end[end] = true;
        }
    }
    mark_successors(graph, is_after_dead_end);
    bool is_reopened =
        leads_out[graph->nodes.items->component] && pick_up_key(graph, is_after_dead_end);
    arc_search_release(search, leads_out, count, sizeof(bool));
    return is_reopened;
}

bool arc_graph_look_harder(struct arc_graph *graph, bool *is_wanted_goal, bool finds_all) {
    uint32_t link_count = graph->links.count;
    while (graph->search->field->door_count && reopen_dead_end(graph, is_wanted_goal))
        expand_new_nodes(graph);
    make_pass(graph, revisit_nodes, is_wanted_goal, finds_all);
    expand_new_nodes(graph);
    search_finer_frames(graph, true);
    return graph->links.count > link_count;
}

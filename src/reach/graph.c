/* Explores the easiest routes first, in four kinds of pass. The first makes only quick tries, and
 * few of them for what has a route already. That may leave out a link which matters, such as a hard
 * jump or the only way back. So wherever a section that was passed over turns out to be out of a
 * node's reach, a second pass tries hard for it. A third tries many more timings for whatever a
 * flight has come near and nothing has reached, for as long as its part of the budget lasts. A
 * fourth tries what still fails from other positions, as described at retry_from_other_positions.
 */
#include "reach/graph.h"

#include <string.h>

/* A search for what one component leads to looks at no more than this many others. */
enum { MAX_LOOKAHEAD = 64 };

/* The steps that third passes may take in all. */
enum { MAX_FINE_STEPS = 40000000 };

/* The same for fourth passes, and how many positions within one frame's run they tell apart. */
enum { MAX_WANDER_STEPS = 12000000, OFFSETS = 8 };

/* The state of a second pass. */
struct revisit {
    struct arc_graph *graph;
    bool *wanted_goals; /* or NULL in a pass for sections */
    bool finds_all;
    uint32_t node;
    /* For each section and then each goal: 1 more than the node that wants it. */
    uint32_t *wanted_by;
    /* For each component: the others that its links lead to, as a range of `successors`, and 1 more
     * than the latest component that is known to lead to it. */
    struct component {
        struct arc_range successors;
        uint32_t led_to_by;
    } * components;
    arc_index_list successors;
};

struct arc_link arc_graph_store(struct arc_graph *graph, const struct arc_found_link *found,
                                uint32_t from, uint32_t to) {
    struct arc_search *search = graph->search;
    const struct arc_link_finder *finder = &graph->finder;
    struct arc_link link = {found->takeoff,
                            found->result.player.feet.x,
                            from,
                            to,
                            found->destination.goal,
                            found->result.exit,
                            found->slack,
                            found->result.frames,
                            {graph->inputs.count, 0},
                            {graph->changes.count, 0},
                            {graph->goals.count, 0},
                            ARC_NONE,
                            found->kind,
                            false};
    for (uint32_t i = 0; i < found->approach.count; i++)
        link.approach.count +=
            ARC_PUSH(search, graph->inputs, finder->inputs.items[found->approach.first + i]);
    for (uint32_t i = 0; i < found->maneuver.count; i++)
        link.maneuver.count += ARC_PUSH(search, graph->changes, found->maneuver.changes[i]);
    for (uint32_t i = 0; i < found->goals.count; i++)
        link.goals.count +=
            ARC_PUSH(search, graph->goals, finder->goals.items[found->goals.first + i]);
    return link;
}

void arc_graph_connect(struct arc_graph *graph, struct arc_link link) {
    if (link.goal != ARC_NONE)
        graph->is_goal_linked[link.goal] = true;
    link.next_link = graph->nodes.items[link.from].first_link;
    if (ARC_PUSH(graph->search, graph->links, link))
        graph->nodes.items[link.from].first_link = graph->links.count - 1;
}

void arc_graph_maneuver(const struct arc_graph *graph, const struct arc_link *link,
                        struct arc_maneuver *maneuver) {
    maneuver->count = link->maneuver.count;
    for (uint32_t i = 0; i < maneuver->count; i++)
        maneuver->changes[i] = graph->changes.items[link->maneuver.first + i];
}

/* Adds a node with the next link as its parent. Returns it, or ARC_NONE if memory runs out. */
static uint32_t add_node(struct arc_graph *graph, const struct arc_player *player,
                         uint32_t section) {
    struct arc_graph_node node = {
        .player = *player,
        .momentum = arc_momentum_of(graph->search, &graph->mesh->sections.items[section], player),
        .section = section,
        .parent = graph->nodes.count ? graph->links.count : ARC_NONE,
        .first_link = ARC_NONE,
        .next_on_section = ARC_NONE};
    if (!ARC_PUSH(graph->search, graph->nodes, node))
        return ARC_NONE;
    uint32_t *last = &graph->section_nodes[section];
    while (*last != ARC_NONE)
        last = &graph->nodes.items[*last].next_on_section;
    return *last = graph->nodes.count - 1;
}

/* Returns the first node of a section with the player's momentum, which is added if need be. */
static uint32_t find_node(struct arc_graph *graph, const struct arc_player *player,
                          uint32_t section) {
    struct arc_momentum momentum =
        arc_momentum_of(graph->search, &graph->mesh->sections.items[section], player);
    for (uint32_t i = graph->section_nodes[section]; i != ARC_NONE;
         i = graph->nodes.items[i].next_on_section) {
        struct arc_momentum other = graph->nodes.items[i].momentum;
        if (other.can_stop == momentum.can_stop && other.direction == momentum.direction &&
            other.level == momentum.level)
            return i;
    }
    return add_node(graph, player, section);
}

/* Of nodes whose routes are equally easy, the one that was found first is expanded first. */
static void add_to_frontier(struct arc_graph *graph, uint32_t node) {
    uint32_t slack = graph->finder.section_slacks[graph->nodes.items[node].section];
    arc_heap_push(graph->search, &graph->frontier, node / (double)ARC_NONE - slack, node);
}

/* Finds a node's links, and adds them and the nodes that they lead to. */
static void expand(struct arc_graph *graph, uint32_t index, arc_destination_filter *filter,
                   void *context) {
    struct arc_search *search = graph->search;
    struct arc_link_finder *finder = &graph->finder;
    struct arc_graph_node *node = &graph->nodes.items[index];
    arc_links_find(finder, &node->player, node->section, filter, context);
    node->is_expanded = true;
    node->extent = filter ? arc_aabb_union(node->extent, finder->extent) : finder->extent;
    for (uint32_t i = 0; i < finder->links.count; i++) {
        const struct arc_found_link *found = &finder->links.items[i];
        uint32_t section = found->destination.section;
        uint32_t to =
            section == ARC_NONE ? ARC_NONE : find_node(graph, &found->result.player, section);
        arc_graph_connect(graph, arc_graph_store(graph, found, index, to));
        if (to != ARC_NONE && !graph->nodes.items[to].is_expanded)
            add_to_frontier(graph, to);
    }
    for (uint32_t i = 0; i < finder->too_tight.count; i++) {
        const struct arc_found_link *found = &finder->too_tight.items[i];
        struct arc_destination destination = found->destination;
        bool is_reached = destination.goal == ARC_NONE
                              ? finder->section_slacks[destination.section]
                              : finder->goal_slacks[destination.goal] && !filter;
        if (is_reached)
            continue;
        struct arc_link link = arc_graph_store(graph, found, index, destination.section);
        (void)ARC_PUSH(search, graph->tight_links, link);
    }
    for (uint32_t i = 0; i < finder->failed.count; i++)
        (void)ARC_PUSH(search, graph->failures,
                       (struct arc_omission){index, finder->failed.items[i]});
    for (uint32_t i = 0; i < finder->near.count; i++)
        (void)ARC_PUSH(search, graph->near_misses,
                       (struct arc_omission){index, finder->near.items[i]});
    for (uint32_t i = 0; i < finder->skipped.count; i++)
        (void)ARC_PUSH(search, graph->omissions,
                       (struct arc_omission){index, finder->skipped.items[i]});
}

/* Tarjan's algorithm, with a stack of its own in place of recursion. */
struct component_search {
    struct arc_graph *graph;
    struct visit {
        uint32_t number, lowest; /* The numbers count from 1, in the order of first visits. */
        uint32_t link, caller;   /* the next link to follow, and the node to return to */
        uint32_t below;          /* the next node on the stack of those without a component */
    } * visits;
    uint32_t visit_count, top;
};

static void enter(struct component_search *tarjan, uint32_t node, uint32_t caller) {
    uint32_t number = ++tarjan->visit_count;
    tarjan->visits[node] = (struct visit){
        number, number, tarjan->graph->nodes.items[node].first_link, caller, tarjan->top};
    tarjan->top = node;
}

static void close_component(struct component_search *tarjan, uint32_t root) {
    struct arc_graph *graph = tarjan->graph;
    for (uint32_t node = ARC_NONE; node != root;) {
        node = tarjan->top;
        tarjan->top = tarjan->visits[node].below;
        tarjan->visits[node].number = tarjan->visits[node].lowest = ARC_NONE;
        graph->nodes.items[node].component = graph->component_count;
        (void)ARC_PUSH(graph->search, graph->ordered_nodes, node);
    }
    graph->component_count++;
}

static void visit_from(struct component_search *tarjan, uint32_t node) {
    enter(tarjan, node, ARC_NONE);
    while (node != ARC_NONE) {
        struct visit *visit = &tarjan->visits[node];
        if (visit->link == ARC_NONE) {
            uint32_t lowest = visit->lowest;
            if (lowest == visit->number)
                close_component(tarjan, node);
            node = visit->caller;
            if (node != ARC_NONE && lowest < tarjan->visits[node].lowest)
                tarjan->visits[node].lowest = lowest;
            continue;
        }
        const struct arc_link *link = &tarjan->graph->links.items[visit->link];
        visit->link = link->next_link;
        if (link->to == ARC_NONE || link->is_banned)
            continue;
        if (!tarjan->visits[link->to].number) {
            enter(tarjan, link->to, node);
            node = link->to;
        } else if (tarjan->visits[link->to].number < visit->lowest) {
            visit->lowest = tarjan->visits[link->to].number;
        }
    }
}

void arc_graph_find_components(struct arc_graph *graph) {
    uint32_t count = graph->nodes.count;
    struct component_search tarjan = {
        graph, arc_search_allocate(graph->search, count, sizeof *tarjan.visits), 0, ARC_NONE};
    graph->ordered_nodes.count = graph->component_count = 0;
    arc_search_spend(graph->search, 8 * ((size_t)count + graph->links.count));
    for (uint32_t i = 0; i < count && tarjan.visits; i++)
        if (!tarjan.visits[i].number)
            visit_from(&tarjan, i);
    arc_search_release(graph->search, tarjan.visits, count, sizeof *tarjan.visits);
}

static uint32_t *wanted_slot(const struct revisit *revisit, struct arc_destination destination) {
    return &revisit->wanted_by[destination.goal == ARC_NONE
                                   ? destination.section
                                   : revisit->graph->mesh->sections.count + destination.goal];
}

static bool is_wanted(void *context, struct arc_destination destination) {
    const struct revisit *revisit = context;
    return *wanted_slot(revisit, destination) == revisit->node + 1;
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

/* Returns whether a link that was passed over could lead where the node does not lead yet. Nodes
 * that have been added during this pass have no component, and are left out. */
static bool matters(const struct revisit *revisit, struct arc_omission omission) {
    const struct arc_graph *graph = revisit->graph;
    if (omission.destination.goal != ARC_NONE || revisit->wanted_goals)
        return omission.destination.goal != ARC_NONE && revisit->wanted_goals &&
               revisit->wanted_goals[omission.destination.goal];
    uint32_t component = graph->nodes.items[omission.node].component;
    for (uint32_t i = graph->section_nodes[omission.destination.section]; i != ARC_NONE;
         i = graph->nodes.items[i].next_on_section) {
        const struct arc_graph_node *node = &graph->nodes.items[i];
        if (i < graph->ordered_nodes.count && node->momentum.can_stop &&
            revisit->components[node->component].led_to_by == component + 1)
            return false;
    }
    return true;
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

/* Makes the second pass of each node that needs one. It deals with all omitted sections, or else
 * with the omitted goals that are wanted, and keeps the other omissions for later. */
static void revisit_nodes(struct revisit *revisit) {
    struct arc_graph *graph = revisit->graph;
    struct arc_omission *omissions = graph->omissions.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < graph->omissions.count && !graph->search->has_failed;) {
        bool is_needed = false;
        revisit->node = omissions[i].node;
        if (!revisit->wanted_goals)
            look_ahead(revisit, graph->nodes.items[revisit->node].component);
        for (; i < graph->omissions.count && omissions[i].node == revisit->node; i++) {
            if (matters(revisit, omissions[i])) {
                *wanted_slot(revisit, omissions[i].destination) = revisit->node + 1;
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

static void revisit_omissions(struct arc_graph *graph, bool *wanted_goals, bool finds_all) {
    struct arc_search *search = graph->search;
    arc_graph_find_components(graph);
    size_t slot_count = (size_t)graph->mesh->sections.count + search->goal_count;
    size_t component_count = graph->component_count;
    struct revisit revisit = {
        graph, wanted_goals, finds_all,
        .wanted_by = arc_search_allocate(search, slot_count, sizeof(uint32_t)),
        .components = arc_search_allocate(search, component_count, sizeof(struct component))};
    if (!search->has_failed) {
        find_successors(&revisit);
        revisit_nodes(&revisit);
    }
    arc_search_release(search, revisit.wanted_by, slot_count, sizeof(uint32_t));
    arc_search_release(search, revisit.components, component_count, sizeof(struct component));
    ARC_RELEASE(search, revisit.successors);
}

static bool has_stopping_node(const struct arc_graph *graph, uint32_t section) {
    for (uint32_t i = graph->section_nodes[section]; i != ARC_NONE;
         i = graph->nodes.items[i].next_on_section)
        if (graph->nodes.items[i].momentum.can_stop)
            return true;
    return false;
}

/* The state of a third pass: the near misses of one node. */
struct fine_pass {
    const struct arc_graph *graph;
    const struct arc_omission *first, *end;
};

static bool is_still_missed(const struct arc_graph *graph, struct arc_destination destination) {
    return destination.goal == ARC_NONE ? !has_stopping_node(graph, destination.section)
                                        : !graph->is_goal_linked[destination.goal];
}

static bool is_near_miss(void *context, struct arc_destination destination) {
    const struct fine_pass *pass = context;
    for (const struct arc_omission *miss = pass->first; miss < pass->end; miss++)
        if (miss->destination.goal == destination.goal &&
            (destination.goal != ARC_NONE || miss->destination.section == destination.section))
            return is_still_missed(pass->graph, destination);
    return false;
}

/* Makes third passes, the latest nodes first, until one of them finds a new node. */
static void retry_near_misses(struct arc_graph *graph) {
    struct arc_search *search = graph->search;
    while (graph->near_misses.count && !graph->frontier.count && !search->has_failed) {
        size_t spent = arc_search_steps_spent(search);
        const struct arc_omission *end = graph->near_misses.items + graph->near_misses.count;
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

/* The state of a fourth pass. */
struct wander {
    struct arc_graph *graph;
    ARC_LIST_OF(struct variant) variants;
    uint8_t *offsets; /* for each section, a bit for each offset that a variant has */
    uint32_t section; /* the one whose failures are being retried */
};

static bool has_new_offset(void *context, const struct arc_player *player, uint32_t section) {
    struct wander *wander = context;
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
        struct arc_omission failure = graph->failures.items[i];
        bool is_same = destination.goal != ARC_NONE
                           ? failure.destination.goal == destination.goal
                           : destination.section == ARC_NONE ||
                                 (failure.destination.goal == ARC_NONE &&
                                  failure.destination.section == destination.section);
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
        first->link.to = first->node = add_node(graph, &first->player, first->section);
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
    /* A jump that depends on the offset has a slack of 1. */
    if (!kept || graph->frontier.count || search->min_slack > 1 || search->run_step == 0 ||
        graph->wander_steps >= MAX_WANDER_STEPS)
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

static void expand_new_nodes(struct arc_graph *graph) {
    while (graph->frontier.count && !graph->search->has_failed) {
        while (graph->frontier.count && !graph->search->has_failed) {
            uint32_t node = arc_heap_pop(&graph->frontier).index;
            if (!graph->nodes.items[node].is_expanded)
                expand(graph, node, NULL, NULL);
        }
        revisit_omissions(graph, NULL, false);
        retry_near_misses(graph);
        retry_from_other_positions(graph);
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
    if (find_node(graph, player, section) != ARC_NONE)
        add_to_frontier(graph, 0);
    expand_new_nodes(graph);
}

bool arc_graph_look_harder(struct arc_graph *graph, bool *is_wanted_goal, bool finds_all) {
    uint32_t link_count = graph->links.count;
    revisit_omissions(graph, is_wanted_goal, finds_all);
    expand_new_nodes(graph);
    return graph->links.count > link_count;
}

void arc_graph_finish(struct arc_graph *graph) {
    if (graph->search)
        arc_link_finder_free(&graph->finder);
    graph->search = NULL;
}

void arc_graph_free(struct arc_graph *graph) {
    free(graph->nodes.items);
    free(graph->links.items);
    free(graph->tight_links.items);
    free(graph->inputs.items);
    free(graph->changes.items);
    free(graph->goals.items);
    free(graph->section_nodes);
    free(graph->is_goal_linked);
    free(graph->near_misses.items);
    free(graph->failures.items);
    free(graph->frontier.items);
    free(graph->omissions.items);
    free(graph->ordered_nodes.items);
}

/* Stores the nodes and the links of the graph, and finds its components. */
#include "reach/graph.h"

struct arc_link arc_graph_store(struct arc_graph *graph, const struct arc_found_link *found,
                                uint32_t from, uint32_t to) {
    struct arc_search *search = graph->search;
    const struct arc_link_finder *finder = &graph->finder;
    struct arc_link link = {.takeoff = found->takeoff,
                            .arrival_x = found->result.player.feet.x,
                            .from = from,
                            .to = to,
                            .goal = found->destination.goal,
                            .exit = found->result.exit,
                            .slack = found->slack,
                            .frames = found->result.frames,
                            .moves = found->result.moves,
                            .approach.first = graph->inputs.count,
                            .maneuver.first = graph->changes.count,
                            .goals.first = graph->goals.count,
                            .next_link = ARC_NONE,
                            .kind = found->kind};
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

uint32_t arc_graph_add_node(struct arc_graph *graph, const struct arc_player *player,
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

uint32_t arc_graph_find_node(struct arc_graph *graph, const struct arc_player *player,
                             uint32_t section) {
    struct arc_momentum momentum =
        arc_momentum_of(graph->search, &graph->mesh->sections.items[section], player);
    for (uint32_t i = graph->section_nodes[section]; i != ARC_NONE;
         i = graph->nodes.items[i].next_on_section) {
        struct arc_momentum other = graph->nodes.items[i].momentum;
        if (other.can_stop == momentum.can_stop && other.direction == momentum.direction &&
            other.level == momentum.level &&
            graph->nodes.items[i].player.door_keys == player->door_keys)
            return i;
    }
    return arc_graph_add_node(graph, player, section);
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

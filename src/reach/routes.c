/* Reads the verdicts off the graph and the runs: what is reachable, what is a trap, each goal's
 * route, and whether the level is complete. */
#include "reach/reach.h"

struct node_state {
    bool leads_home, leads_out; /* to the start's surface, and to an exit */
    uint32_t slack;             /* of the easiest route to it, or 0 until that is known */
    /* The latest breadth-first search that came to it, by which link, and after how many. */
    uint32_t mark, link, link_count;
};

/* A link that touches a goal, with the slack of the easiest route that ends with it. */
struct way {
    uint32_t slack, goal, link;
};

struct router {
    struct arc_reach *reach;
    const struct arc_graph *graph;
    struct arc_search *search;
    struct node_state *nodes;
    uint32_t *numbers; /* for each link of the graph, its place in the reply or ARC_NONE */
    uint32_t *queue, head, tail, mark;
    ARC_LIST_OF(struct way) ways;
};

static uint32_t surface_of(const struct arc_graph *graph, uint32_t node) {
    return arc_graph_section(graph, node)->surface;
}

/* Lists the links, by the node that they leave. A walk is left out if it stays on one surface. */
static void list_links(struct router *router) {
    const struct arc_graph *graph = router->graph;
    for (uint32_t i = 0; i < graph->links.count; i++) {
        const struct arc_link *link = &graph->links.items[i];
        uint32_t from = surface_of(graph, link->from);
        uint32_t to = link->to == ARC_NONE ? from : surface_of(graph, link->to);
        bool is_listed = link->kind != ARC_BY_WALK || from != to;
        router->numbers[i] = is_listed ? router->reach->links.count : ARC_NONE;
        if (is_listed)
            (void)ARC_PUSH(router->search, router->reach->links,
                           (struct arc_listed_link){i, from, to, .is_on_route = false});
    }
}

/* Marks the nodes that lead to the start and to an exit. Every link leads to the same component or
 * to one with a lower number, so one pass in their order is enough. */
static void find_ways_on(struct router *router) {
    const struct arc_graph *graph = router->graph;
    const uint32_t *nodes = graph->ordered_nodes.items;
    for (uint32_t first = 0, end = 0; first < graph->ordered_nodes.count; first = end) {
        uint32_t component = graph->nodes.items[nodes[first]].component;
        bool leads_home = false;
        bool leads_out = false;
        for (; end < graph->ordered_nodes.count &&
               graph->nodes.items[nodes[end]].component == component;
             end++) {
            const struct arc_graph_node *node = &graph->nodes.items[nodes[end]];
            leads_home |= node->section == graph->nodes.items->section && node->momentum.can_stop;
            /* Nothing is known of a node that was not fully explored, so it makes no trap. */
            leads_home |= !node->is_expanded || node->is_cut_short;
            for (uint32_t i = node->first_link; i != ARC_NONE;
                 i = graph->links.items[i].next_link) {
                uint32_t to = graph->links.items[i].to;
                leads_home |= to != ARC_NONE && router->nodes[to].leads_home;
                leads_out |= to == ARC_NONE || router->nodes[to].leads_out;
            }
        }
        for (uint32_t i = first; i < end; i++) {
            router->nodes[nodes[i]].leads_home = leads_home;
            router->nodes[nodes[i]].leads_out = leads_out;
        }
    }
}

static bool is_stuck(const struct router *router, uint32_t node) {
    return !router->nodes[node].leads_home && !router->nodes[node].leads_out;
}

/* Returns whether the player is stuck on a node's surface with that node's keys, however it
 * arrives.
 */
static bool is_trap(const struct router *router, uint32_t node) {
    const struct arc_graph *graph = router->graph;
    const struct arc_navmesh *mesh = graph->mesh;
    struct arc_range segments = mesh->surfaces.items[surface_of(graph, node)].segments;
    uint32_t last = mesh->segments.items[segments.first + segments.count - 1].section;
    for (uint32_t section = mesh->segments.items[segments.first].section; section <= last;
         section++) {
        /* A door parts a surface, so with doors each section is judged alone. */
        if (router->search->field->door_count && section != graph->nodes.items[node].section)
            continue;
        for (uint32_t i = graph->section_nodes[section]; i != ARC_NONE;
             i = graph->nodes.items[i].next_on_section)
            if (graph->nodes.items[i].player.door_keys ==
                    graph->nodes.items[node].player.door_keys &&
                !is_stuck(router, i))
                return false;
    }
    return true;
}

static void judge_surfaces(struct router *router) {
    struct arc_reach *reach = router->reach;
    for (uint32_t i = 0; i < reach->mesh.surfaces.count; i++)
        reach->surfaces[i].short_by = INFINITY;
    for (uint32_t i = 0; i < router->graph->nodes.count; i++) {
        struct arc_surface_report *surface = &reach->surfaces[surface_of(router->graph, i)];
        surface->is_trap = surface->is_trap || (is_stuck(router, i) && is_trap(router, i));
        surface->is_reachable = true;
    }
}

/* Gives each node the slack of its easiest route, by Dijkstra's algorithm for the widest path. */
static void find_slacks(struct router *router) {
    const struct arc_graph *graph = router->graph;
    arc_heap heap = {0};
    arc_heap_push(router->search, &heap, -(double)ARC_UNTIMED, 0);
    while (heap.count) {
        struct arc_heap_entry entry = arc_heap_pop(&heap);
        if (router->nodes[entry.index].slack)
            continue;
        router->nodes[entry.index].slack = (uint32_t)-entry.cost;
        for (uint32_t i = graph->nodes.items[entry.index].first_link; i != ARC_NONE;
             i = graph->links.items[i].next_link) {
            const struct arc_link *link = &graph->links.items[i];
            if (link->to != ARC_NONE && !router->nodes[link->to].slack)
                arc_heap_push(router->search, &heap, arc_max(entry.cost, -(double)link->slack),
                              link->to);
        }
    }
    ARC_RELEASE(router->search, heap);
}

static int compare_ways(const void *first, const void *second) {
    const struct way *a = first;
    const struct way *b = second;
    return a->slack != b->slack ? arc_order(b->slack, a->slack)
           : a->goal != b->goal ? arc_order(a->goal, b->goal)
                                : arc_order(a->link, b->link);
}

static void add_way(struct router *router, uint32_t goal, uint32_t index) {
    const struct arc_link *link = &router->graph->links.items[index];
    uint32_t slack = router->nodes[link->from].slack;
    (void)ARC_PUSH(router->search, router->ways,
                   (struct way){link->slack < slack ? link->slack : slack, goal, index});
}

/* Every link after which the player holds a door key is a way to it. */
static void list_ways_to_keys(struct router *router) {
    const struct arc_graph *graph = router->graph;
    for (uint32_t i = 0; i < graph->links.count && router->search->field->door_count; i++) {
        const struct arc_link *link = &graph->links.items[i];
        uint64_t gained = link->to == ARC_NONE
                              ? 0
                              : graph->nodes.items[link->to].player.door_keys &
                                    ~graph->nodes.items[link->from].player.door_keys;
        for (; gained; gained &= gained - 1) {
            uint32_t goal = router->search->required_count + (uint32_t)__builtin_ctzll(gained);
            router->reach->goals.items[goal].is_reached = true;
            add_way(router, goal, i);
        }
    }
}

/* Marks the goals that are reached, and lists the ways to each. If any of a goal's ways leads on to
 * an exit, only those count. */
static void list_ways(struct router *router) {
    const struct arc_graph *graph = router->graph;
    struct arc_goal_report *goals = router->reach->goals.items;
    bool has_exit = router->search->goal_count > router->search->collectable_count;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < graph->links.count; i++) {
            const struct arc_link *link = &graph->links.items[i];
            if (link->goal == ARC_NONE || goals[link->goal].is_door_key)
                continue;
            struct arc_goal_report *goal = &goals[link->goal];
            bool leads_on = !has_exit || link->to == ARC_NONE || router->nodes[link->to].leads_out;
            if (pass == 0 ? !leads_on : leads_on || (goal->is_reached && !goal->is_dead_end))
                continue;
            goal->is_reached = true;
            goal->is_dead_end = !leads_on;
            add_way(router, link->goal, i);
        }
    }
    list_ways_to_keys(router);
    ARC_SORT(router->ways, compare_ways);
}

static void start_at_start(struct router *router) {
    router->nodes->mark = ++router->mark;
    router->nodes->link = ARC_NONE;
    router->nodes->link_count = router->head = router->queue[0] = 0;
    router->tail = 1;
}

/* Goes on with the breadth-first search over links that have at least this slack, until it has come
 * to the node `wanted`. */
static void search_until(struct router *router, uint32_t slack, uint32_t wanted) {
    const struct arc_graph *graph = router->graph;
    while (router->head < router->tail && router->nodes[wanted].mark != router->mark) {
        uint32_t from = router->queue[router->head++];
        for (uint32_t i = graph->nodes.items[from].first_link; i != ARC_NONE;
             i = graph->links.items[i].next_link) {
            const struct arc_link *link = &graph->links.items[i];
            arc_search_spend(router->search, 4);
            if (link->to == ARC_NONE || link->slack < slack ||
                router->nodes[link->to].mark == router->mark)
                continue;
            struct node_state *to = &router->nodes[link->to];
            to->mark = router->mark;
            to->link = i;
            to->link_count = router->nodes[from].link_count + (router->numbers[i] != ARC_NONE);
            router->queue[router->tail++] = link->to;
        }
    }
}

static uint32_t route_length(const struct router *router, uint32_t last) {
    return router->nodes[router->graph->links.items[last].from].link_count +
           (router->numbers[last] != ARC_NONE);
}

/* Each route begins at the start, so together they grow with the square of a long level. */
static bool count_route(struct arc_search *search, size_t length) {
    search->request_budget->route_links += length;
    if (search->has_failed || search->request_budget->route_links <= ARC_MAX_ROUTE_LINKS)
        return !search->has_failed;
    arc_search_give_up(search);
    return arc_fail(search->problem, ARC_LIMIT, "goals",
                    "the routes to the goals have more than the limit of %d links in all; ask "
                    "for fewer goals in one request",
                    ARC_MAX_ROUTE_LINKS);
}

static void write_route(struct router *router, struct way way) {
    struct arc_reach *reach = router->reach;
    struct arc_goal_report *goal = &reach->goals.items[way.goal];
    goal->slack = way.slack;
    goal->route = (struct arc_range){reach->route_links.count, route_length(router, way.link)};
    if (!count_route(router->search, goal->route.count))
        return;
    for (uint32_t i = 0; i < goal->route.count; i++)
        if (!ARC_PUSH(router->search, reach->route_links, ARC_NONE))
            return;
    uint32_t at = reach->route_links.count;
    for (uint32_t i = way.link; i != ARC_NONE;
         i = router->nodes[router->graph->links.items[i].from].link) {
        if (router->numbers[i] == ARC_NONE)
            continue;
        reach->route_links.items[--at] = router->numbers[i];
        reach->links.items[router->numbers[i]].is_on_route = true;
    }
}

/* Gives each goal the shortest of its easiest routes. The ways come easiest first, so goals with
 * the same slack share one search. */
static void find_routes(struct router *router, bool *has_route) {
    const struct way *ways = router->ways.items;
    uint32_t searched_slack = 0;
    for (uint32_t i = 0; i < router->ways.count && !router->search->has_failed;) {
        struct way best = ways[i];
        bool is_wanted = !has_route[best.goal];
        if (is_wanted && best.slack != searched_slack) {
            start_at_start(router);
            searched_slack = best.slack;
        }
        for (; i < router->ways.count && ways[i].goal == best.goal && ways[i].slack == best.slack;
             i++) {
            if (!is_wanted)
                continue;
            search_until(router, best.slack, router->graph->links.items[ways[i].link].from);
            if (route_length(router, ways[i].link) < route_length(router, best.link))
                best = ways[i];
        }
        if (is_wanted)
            write_route(router, best);
        has_route[best.goal] = true;
    }
}

/* Only the runs decide this, because only they have been played from start to end. */
static bool is_complete(const struct arc_reach *reach, const struct arc_search *search) {
    bool has_exit = search->goal_count > search->collectable_count;
    for (uint32_t i = 0; i < reach->runs.count; i++)
        if (has_exit && reach->runs.items[i].exit == ARC_NONE)
            return false;
    for (uint32_t i = 0; i < search->required_count; i++)
        if (!reach->goals.items[i].is_reached || !reach->goals.items[i].is_in_a_run)
            return false;
    return true;
}

void arc_reach_find_routes(struct arc_reach *reach, struct arc_search *search) {
    struct arc_graph *graph = &reach->graph;
    for (uint32_t i = 0; i < graph->links.count; i++)
        graph->links.items[i].is_banned = false;
    arc_graph_find_components(graph);
    struct router router = {
        reach,
        graph,
        search,
        arc_search_allocate(search, graph->nodes.count, sizeof *router.nodes),
        arc_search_allocate(search, graph->links.count, sizeof *router.numbers),
        .queue = arc_search_allocate(search, graph->nodes.count, sizeof *router.queue),
    };
    bool *has_route = arc_search_allocate(search, reach->goals.count, sizeof *has_route);
    reach->surfaces =
        arc_search_allocate(search, reach->mesh.surfaces.count, sizeof *reach->surfaces);
    if (!search->has_failed) {
        list_links(&router);
        find_ways_on(&router);
        judge_surfaces(&router);
        find_slacks(&router);
        list_ways(&router);
        find_routes(&router, has_route);
        reach->is_complete = is_complete(reach, search);
    }
    arc_search_release(search, router.nodes, graph->nodes.count, sizeof *router.nodes);
    arc_search_release(search, router.numbers, graph->links.count, sizeof *router.numbers);
    arc_search_release(search, router.queue, graph->nodes.count, sizeof *router.queue);
    arc_search_release(search, has_route, reach->goals.count, sizeof *has_route);
    ARC_RELEASE(search, router.ways);
}

/* Measures by how much each unreached surface and goal is missed, and finds the jump to fix.
 *
 * A missed goal is usually far from all that is reachable, so its own distance says little. To find
 * what is in the way, the sweep goes on from the unreached sections as if the player were there. Of
 * all chains of jumps to the goal, it picks the one whose misses add up to the least, and the first
 * miss of that chain is the blocker. */
#include "reach/reach.h"

enum {
    /* Misses are measured within this many jump heights of a flight. */
    NEAR_HEIGHTS = 2,
    /* With no more missed goals than this, each is measured however far away it is. */
    MAX_FAR_GOALS = 64,
    /* No more blockers than this get their nearest attempt played. */
    MAX_ATTEMPTS = 64,
    MIN_SURVEY_STEPS = 10000000, /* of the budget, which is enough for any small level */
};

/* A section or a goal that has not been reached. Sections are numbered first. */
struct target {
    /* The nearest miss from a node of the graph. */
    double distance;
    uint32_t node;
    uint32_t tight_link; /* a link to it with too little slack, or ARC_NONE */
    uint32_t exit;       /* the exit that stands between the node and it, or ARC_NONE */
    uint32_t door;       /* the same for a door that is shut */
    bool is_from_frames; /* The miss is one of the frame search's, so the sweep cannot repeat it. */
    /* The least sum of misses on the way to it, and the target of the first of those. */
    double cost;
    uint32_t first_miss;
    uint32_t blocker; /* the one that has been made of its nearest miss, or ARC_NONE */
    bool is_missed, is_surveyed;
};

struct surveyor {
    struct arc_reach *reach;
    struct arc_search *search;
    const struct arc_navmesh *mesh;
    struct arc_link_finder *finder; /* Its take-offs, sweep and corridor are used. */
    struct target *targets;
    arc_index_list missed_goals;
    arc_index_list near_targets;
    arc_heap heap;
    /* Where the latest survey began: at a node, or else after the misses of an unreached target. */
    uint32_t node, origin;
};

/* The point of a sweep that is nearest to something. */
struct nearest {
    double distance;
    uint32_t span;
    struct arc_vec2 place; /* the point of that thing */
};

static double gap_between(double min_a, double max_a, double min_b, double max_b) {
    return arc_max(0, arc_max(min_a - max_b, min_b - max_a));
}

static double box_distance(struct arc_aabb a, struct arc_aabb b) {
    return arc_length((struct arc_vec2){gap_between(a.min.x, a.max.x, b.min.x, b.max.x),
                                        gap_between(a.min.y, a.max.y, b.min.y, b.max.y)});
}

static struct arc_aabb box_of(const struct surveyor *surveyor, uint32_t target) {
    uint32_t section_count = surveyor->mesh->sections.count;
    return target < section_count ? surveyor->mesh->sections.items[target].box
                                  : arc_reach_goal_box(surveyor->reach, target - section_count);
}

/* Returns the point of a slope that is nearest to a box. */
static struct arc_vec2 nearest_on_slope(const struct arc_floor_segment *slope,
                                        struct arc_aabb box) {
    struct arc_vec2 left = arc_floor_left(slope);
    struct arc_vec2 along = arc_sub(arc_floor_right(slope), left);
    struct arc_vec2 point = arc_add(left, arc_scale(along, 0.5));
    for (int i = 0; i < 3; i++) {
        struct arc_vec2 in_box = {arc_clamp(point.x, box.min.x, box.max.x),
                                  arc_clamp(point.y, box.min.y, box.max.y)};
        double fraction = arc_dot(arc_sub(in_box, left), along) / arc_dot(along, along);
        point = arc_add(left, arc_scale(along, arc_clamp(fraction, 0, 1)));
    }
    return point;
}

/* Updates `nearest` with the spans of the sweep that are nearer to a box, or to the slope in it. */
static void approach_box(const struct surveyor *surveyor, struct arc_aabb box,
                         const struct arc_floor_segment *slope, struct nearest *nearest) {
    const struct arc_link_sweep *sweep = &surveyor->finder->sweep;
    if (box_distance(sweep->extent, box) >= nearest->distance)
        return;
    arc_search_spend(surveyor->search, sweep->frames.count + sweep->spans.count / 2);
    for (uint32_t i = 0; i < sweep->frames.count; i++) {
        const struct arc_sweep_frame *frame = &sweep->frames.items[i];
        if (gap_between(frame->low, frame->high, box.min.y, box.max.y) >= nearest->distance)
            continue;
        for (uint32_t j = frame->spans.first; j < frame->spans.first + frame->spans.count; j++) {
            const struct arc_span *span = &sweep->spans.items[j];
            if (span->has_ended ||
                gap_between(span->left, span->right, box.min.x, box.max.x) >= nearest->distance)
                continue;
            struct arc_aabb swept = {{span->left, frame->low}, {span->right, frame->high}};
            struct arc_vec2 place =
                slope ? nearest_on_slope(slope, swept)
                      : (struct arc_vec2){
                            arc_clamp((span->left + span->right) / 2, box.min.x, box.max.x),
                            arc_clamp(frame->high, box.min.y, box.max.y)};
            double distance = box_distance(swept, (struct arc_aabb){place, place});
            if (distance < nearest->distance)
                *nearest = (struct nearest){distance, j, place};
        }
    }
}

/* Returns where the latest sweep comes nearest to a target, if that is nearer than `limit`. */
static struct nearest approach(const struct surveyor *surveyor, uint32_t target, double limit) {
    const struct arc_navmesh *mesh = surveyor->mesh;
    struct nearest nearest = {limit, ARC_NONE, {0, 0}};
    if (target >= mesh->sections.count || mesh->sections.items[target].is_ladder) {
        approach_box(surveyor, box_of(surveyor, target), NULL, &nearest);
        return nearest;
    }
    struct arc_range segments = mesh->sections.items[target].segments;
    for (uint32_t i = segments.first; i < segments.first + segments.count; i++) {
        const struct arc_floor_segment *floor = &mesh->segments.items[i];
        approach_box(surveyor, floor->box, floor->box.min.y < floor->box.max.y ? floor : NULL,
                     &nearest);
    }
    return nearest;
}

/* Returns the distance under which a miss from the present origin would be news for a target. */
static double limit_for(const struct surveyor *surveyor, uint32_t index) {
    const struct target *target = &surveyor->targets[index];
    if (!target->is_missed)
        return 0;
    bool is_far_goal =
        index >= surveyor->mesh->sections.count && surveyor->missed_goals.count <= MAX_FAR_GOALS;
    double limit = surveyor->node != ARC_NONE
                       ? target->distance
                       : target->cost - surveyor->targets[surveyor->origin].cost;
    return is_far_goal ? limit : arc_min(limit, NEAR_HEIGHTS * surveyor->search->height);
}

static void note_miss(struct surveyor *surveyor, uint32_t index, double distance) {
    struct target *target = &surveyor->targets[index];
    if (distance >= limit_for(surveyor, index))
        return;
    if (surveyor->node != ARC_NONE) {
        target->distance = distance;
        target->node = surveyor->node;
        return;
    }
    target->cost = surveyor->targets[surveyor->origin].cost + distance;
    target->first_miss = surveyor->targets[surveyor->origin].first_miss;
    arc_heap_push(surveyor->search, &surveyor->heap, target->cost, index);
}

static void add_if_near(struct surveyor *surveyor, uint32_t target, struct arc_aabb extent) {
    arc_index_list *near = &surveyor->near_targets;
    if ((!near->count || near->items[near->count - 1] != target) &&
        box_distance(extent, box_of(surveyor, target)) < limit_for(surveyor, target))
        (void)ARC_PUSH(surveyor->search, *near, target);
}

/* Lists the targets to which something within `extent` could be a nearer miss. */
static void find_near_targets(struct surveyor *surveyor, struct arc_aabb extent) {
    struct arc_search *search = surveyor->search;
    const struct arc_navmesh *mesh = surveyor->mesh;
    surveyor->near_targets.count = 0;
    struct arc_aabb_tree_search found;
    arc_aabb_tree_search(&found, &mesh->tree,
                         arc_aabb_inflate(extent, NEAR_HEIGHTS * search->height), extent.min);
    for (uint32_t i; (i = arc_navmesh_next(search, &found)) != ARC_NONE;)
        if (surveyor->targets[mesh->segments.items[i].section].is_missed)
            add_if_near(surveyor, mesh->segments.items[i].section, extent);
    arc_search_spend(search, 4 * surveyor->missed_goals.count);
    for (uint32_t i = 0; i < surveyor->missed_goals.count; i++)
        add_if_near(surveyor, surveyor->missed_goals.items[i], extent);
}

static void start_survey(struct surveyor *surveyor, const struct arc_player *player,
                         uint32_t section) {
    arc_takeoffs_find(&surveyor->finder->takeoffs, player, section);
    arc_link_sweep_reset(&surveyor->finder->sweep);
}

/* Sweeps from a section, and notes how near it comes to each target. */
static void survey(struct surveyor *surveyor, const struct arc_player *player, uint32_t section) {
    struct arc_link_finder *finder = surveyor->finder;
    struct arc_link_sweep *sweep = &finder->sweep;
    start_survey(surveyor, player, section);
    for (uint32_t i = 0; i < finder->takeoffs.ranges.count; i++) {
        arc_link_sweep_start(sweep, &finder->takeoffs.ranges.items[i]);
        while (arc_link_sweep_next_flight(sweep)) {
            /* From a node, a candidate that has led to nothing is no miss of 0: it is measured. */
            for (uint32_t j = 0; j < sweep->arrivals.count && surveyor->node == ARC_NONE; j++) {
                struct arc_arrival arrival = sweep->arrivals.items[j];
                uint32_t offset = arrival.kind == ARC_EXITS ? surveyor->mesh->sections.count : 0;
                note_miss(surveyor, offset + arrival.target, 0);
            }
        }
        find_near_targets(surveyor, sweep->extent);
        for (uint32_t j = 0; j < surveyor->near_targets.count; j++) {
            uint32_t target = surveyor->near_targets.items[j];
            note_miss(surveyor, target,
                      approach(surveyor, target, limit_for(surveyor, target)).distance);
        }
    }
}

static void find_missed(struct surveyor *surveyor) {
    const struct arc_reach *reach = surveyor->reach;
    uint32_t section_count = surveyor->mesh->sections.count;
    for (uint32_t i = 0; i < section_count + reach->goals.count; i++) {
        bool is_missed = i < section_count ? reach->graph.section_nodes[i] == ARC_NONE &&
                                                 !surveyor->mesh->sections.items[i].is_in_trigger
                                           : !reach->goals.items[i - section_count].is_reached;
        surveyor->targets[i] = (struct target){.distance = INFINITY,
                                               .node = ARC_NONE,
                                               .tight_link = ARC_NONE,
                                               .exit = ARC_NONE,
                                               .door = ARC_NONE,
                                               .cost = INFINITY,
                                               .first_miss = ARC_NONE,
                                               .blocker = ARC_NONE,
                                               .is_missed = is_missed};
        if (is_missed && i >= section_count)
            (void)ARC_PUSH(surveyor->search, surveyor->missed_goals, i);
    }
    /* Only the way to a goal needs the unreached sections of a surface that is reachable. */
    for (uint32_t i = 0; i < section_count && !surveyor->missed_goals.count; i++)
        surveyor->targets[i].is_missed &=
            !reach->surfaces[surveyor->mesh->sections.items[i].surface].is_reachable;
}

/* A link with too little slack misses by 0. Of several, the one with the most slack counts. */
static void note_tight_links(struct surveyor *surveyor) {
    const struct arc_graph *graph = &surveyor->reach->graph;
    const struct arc_link *links = graph->tight_links.items;
    for (uint32_t i = 0; i < graph->tight_links.count; i++) {
        struct target *target =
            &surveyor->targets[links[i].goal == ARC_NONE
                                   ? links[i].to
                                   : surveyor->mesh->sections.count + links[i].goal];
        if (target->tight_link != ARC_NONE && links[target->tight_link].slack >= links[i].slack)
            continue;
        target->tight_link = i;
        target->node = links[i].from;
        target->distance = 0;
    }
}

/* Notes each section that the player could walk on to, if the exit did not end the run before it.
 */
static void note_exits_in_the_way(struct surveyor *surveyor) {
    const struct arc_graph *graph = &surveyor->reach->graph;
    const struct arc_navmesh *mesh = surveyor->mesh;
    for (uint32_t i = 0; i < graph->links.count; i++) {
        const struct arc_link *link = &graph->links.items[i];
        if (link->to != ARC_NONE || link->kind != ARC_BY_WALK || !link->maneuver.count)
            continue;
        uint32_t from = graph->nodes.items[link->from].section;
        uint32_t beyond = link->arrival_x > link->takeoff.feet.x ? from + 2 : from - 2;
        if (beyond >= mesh->sections.count || !surveyor->targets[beyond].is_missed ||
            mesh->sections.items[beyond].surface != mesh->sections.items[from].surface ||
            surveyor->targets[beyond].tight_link != ARC_NONE)
            continue;
        surveyor->targets[beyond].exit = link->exit;
        surveyor->targets[beyond].node = link->from;
        surveyor->targets[beyond].distance = 0;
    }
}

/* Surveys from the nodes that may come near a target, the nearest first. In a large level most of
 * them only fall past it from far above, so the work is limited to a part of the search's own. */
static void survey_from_nodes(struct surveyor *surveyor) {
    const struct arc_graph *graph = &surveyor->reach->graph;
    struct arc_search *search = surveyor->search;
    size_t allowance = MIN_SURVEY_STEPS + arc_search_steps_spent(search) / 8;
    for (uint32_t i = 0; i < graph->nodes.count && !search->has_failed; i++) {
        if (!graph->nodes.items[i].is_expanded)
            continue;
        surveyor->node = i;
        find_near_targets(surveyor, graph->nodes.items[i].extent);
        double distance = INFINITY;
        for (uint32_t j = 0; j < surveyor->near_targets.count; j++)
            distance =
                arc_min(distance, box_distance(arc_graph_section(graph, i)->box,
                                               box_of(surveyor, surveyor->near_targets.items[j])));
        if (surveyor->near_targets.count)
            arc_heap_push(search, &surveyor->heap, distance, i);
    }
    uint64_t max_steps = (uint64_t)arc_search_steps_spent(search) + allowance;
    while (surveyor->heap.count && arc_search_steps_spent(search) < max_steps &&
           !search->has_failed) {
        surveyor->node = arc_heap_pop(&surveyor->heap).index;
        const struct arc_graph_node *node = &graph->nodes.items[surveyor->node];
        find_near_targets(surveyor, node->extent);
        if (surveyor->near_targets.count)
            survey(surveyor, &node->player, node->section);
    }
    surveyor->heap.count = 0;
}

/* Notes where the frame search has come nearer to a target than the sweep has. */
static void survey_footprints(struct surveyor *surveyor) {
    const struct arc_frame_search *frames = &surveyor->finder->frame_search;
    for (uint32_t i = 0; i < frames->footprints.count && !surveyor->search->has_failed; i++) {
        struct arc_footprint footprint = frames->footprints.items[i];
        surveyor->node = footprint.visitor;
        find_near_targets(surveyor, footprint.box);
        for (uint32_t j = 0; j < surveyor->near_targets.count; j++) {
            uint32_t index = surveyor->near_targets.items[j];
            struct target *target = &surveyor->targets[index];
            double before = target->distance;
            note_miss(surveyor, index, box_distance(footprint.box, box_of(surveyor, index)));
            target->is_from_frames |= target->distance < before;
        }
    }
}

/* Notes that the search's `ignored_door` stands between a node and a target. */
static void blame_door(struct surveyor *surveyor, uint32_t node, uint32_t index) {
    struct target *target = &surveyor->targets[index];
    if (!target->is_missed || target->distance <= surveyor->search->field->skin)
        return;
    target->distance = 0;
    target->node = node;
    target->door = surveyor->search->ignored_door;
}

/* Blames that door for each missed section and exit that a node would lead to if it were open. */
static void survey_through_door(struct surveyor *surveyor, uint32_t index) {
    const struct arc_graph_node *node = &surveyor->reach->graph.nodes.items[index];
    struct arc_link_finder *finder = surveyor->finder;
    struct arc_link_sweep *sweep = &finder->sweep;
    const struct arc_playfield *field = surveyor->search->field;
    const struct arc_section *sections = surveyor->mesh->sections.items;
    struct arc_aabb doorway =
        arc_touching_feet(field->doors[surveyor->search->ignored_door].box, field->body);
    /* A floor or a ladder goes on beyond a door as the next section, or the one before. */
    for (uint32_t i = node->section ? node->section - 1 : 0;
         i <= node->section + 1 && i < surveyor->mesh->sections.count; i++)
        if (arc_aabb_intersects(doorway, sections[i].box) &&
            arc_aabb_intersects(sections[node->section].box, sections[i].box))
            blame_door(surveyor, index, i);
    /* A goal that is within the door, such as an exit that is locked, can only be touched from it.
     */
    for (uint32_t i = 0; i < surveyor->missed_goals.count; i++) {
        uint32_t goal = surveyor->missed_goals.items[i];
        struct arc_aabb box = box_of(surveyor, goal);
        struct arc_aabb both = arc_aabb_inflate(doorway, field->skin);
        if (arc_aabb_intersects(both, (struct arc_aabb){box.min, box.min}) &&
            arc_aabb_intersects(both, (struct arc_aabb){box.max, box.max})) {
            surveyor->targets[goal].distance = INFINITY;
            blame_door(surveyor, index, goal);
        }
    }
    start_survey(surveyor, &node->player, node->section);
    for (uint32_t i = 0; i < finder->takeoffs.ranges.count; i++) {
        arc_link_sweep_start(sweep, &finder->takeoffs.ranges.items[i]);
        while (arc_link_sweep_next_flight(sweep)) {
            for (uint32_t j = 0; j < sweep->arrivals.count; j++) {
                struct arc_arrival arrival = sweep->arrivals.items[j];
                uint32_t offset = arrival.kind == ARC_EXITS ? surveyor->mesh->sections.count : 0;
                blame_door(surveyor, index, offset + arrival.target);
            }
        }
    }
}

/* Surveys through each door from the nodes that come near it while it is shut. Of the nodes of one
 * section, that is done only from the last, which has the most keys. */
static void note_doors_in_the_way(struct surveyor *surveyor) {
    const struct arc_graph *graph = &surveyor->reach->graph;
    struct arc_search *search = surveyor->search;
    const struct arc_playfield *field = search->field;
    uint64_t max_steps = 2 * (uint64_t)arc_search_steps_spent(search) + MIN_SURVEY_STEPS;
    for (uint32_t i = 0; i < graph->nodes.count && arc_search_steps_spent(search) < max_steps &&
                         !search->has_failed;
         i++) {
        const struct arc_graph_node *node = &graph->nodes.items[i];
        uint32_t later = node->next_on_section;
        while (later != ARC_NONE && !graph->nodes.items[later].is_expanded)
            later = graph->nodes.items[later].next_on_section;
        arc_search_spend(search, field->door_count);
        for (uint32_t door = 0; door < field->door_count && node->is_expanded && later == ARC_NONE;
             door++) {
            if (arc_door_is_open(&field->doors[door], node->player.door_keys) ||
                !arc_aabb_intersects(arc_aabb_inflate(node->extent, search->run_step),
                                     arc_touching_feet(field->doors[door].box, field->body)))
                continue;
            search->ignored_door = door;
            survey_through_door(surveyor, i);
        }
    }
    search->ignored_door = ARC_NONE;
}

/* Puts a player on a section that no link leads to. Returns false if it does not fit. */
static bool place_on(struct surveyor *surveyor, uint32_t index, struct arc_player *player) {
    const struct arc_section *section = &surveyor->mesh->sections.items[index];
    const struct arc_floor_segment *middle =
        &surveyor->mesh->segments.items[section->segments.first + section->segments.count / 2];
    struct arc_vec2 feet = arc_scale(arc_add(middle->box.min, middle->box.max), 0.5);
    feet.x = section->is_ladder ? section->climb_x : feet.x;
    bool fits = arc_simulator_spawn(&surveyor->search->simulator, player, feet);
    player->motor.is_climbing = section->is_ladder;
    return fits;
}

/* Runs Dijkstra's algorithm over the unreached sections, until every missed goal has its cheapest
 * chain. It may use only half of what is left of the budget, because this is advice and must not
 * cost the level its verdict. */
static void survey_beyond(struct surveyor *surveyor) {
    struct arc_search *search = surveyor->search;
    uint32_t section_count = surveyor->mesh->sections.count;
    for (uint32_t i = 0; i < section_count + search->goal_count; i++) {
        struct target *target = &surveyor->targets[i];
        if (!target->is_missed || isinf(target->distance))
            continue;
        /* An exit in the way, or too little slack, counts as a small miss. So it loses against a
         * nearer one, and the less slack there is, the more it counts. */
        const struct arc_link *tight =
            target->tight_link == ARC_NONE
                ? NULL
                : &surveyor->reach->graph.tight_links.items[target->tight_link];
        target->cost = target->distance + (target->exit != ARC_NONE ? search->height / 8 : 0) +
                       (tight ? search->height / 64 / tight->slack : search->height / 32);
        /* A door counts for least, as nothing else is wrong if it opens. */
        target->cost = target->door != ARC_NONE ? search->height / 64 : target->cost;
        /* A goal on an unreached ledge is often touched from the side, but the ledge is what to
         * fix. */
        uint32_t goal = i - section_count;
        uint32_t floor = i >= section_count && goal < search->collectable_count
                             ? surveyor->finder->goal_floors[goal]
                             : ARC_NONE;
        target->cost += !tight && floor != ARC_NONE && surveyor->targets[floor].is_missed
                            ? search->height / 4
                            : 0;
        target->first_miss = i;
        arc_heap_push(search, &surveyor->heap, target->cost, i);
    }
    size_t reserve = search->budget.collision_tests / 2;
    uint32_t goals_left = surveyor->missed_goals.count;
    surveyor->node = ARC_NONE;
    search->ignored_door = ARC_ALL_DOORS;
    while (surveyor->heap.count && goals_left && search->budget.collision_tests > reserve) {
        uint32_t index = surveyor->origin = arc_heap_pop(&surveyor->heap).index;
        struct arc_player player = {.door_keys = UINT64_MAX};
        if (surveyor->targets[index].is_surveyed)
            continue;
        surveyor->targets[index].is_surveyed = true;
        if (index >= section_count)
            goals_left--;
        else if (place_on(surveyor, index, &player))
            survey(surveyor, &player, index);
    }
    search->ignored_door = ARC_NONE;
}

/* Steers for the point of the latest sweep that is nearest to a target, and plays the result. */
static bool play_attempt(struct surveyor *surveyor, const struct arc_takeoff_range *range,
                         struct nearest nearest, uint32_t node, struct arc_blocker *blocker) {
    struct arc_search *search = surveyor->search;
    struct arc_link_finder *finder = surveyor->finder;
    const struct arc_span *span = &finder->sweep.spans.items[nearest.span];
    double x = arc_clamp(nearest.place.x, span->left, span->right);
    struct arc_steering_request request = {range, .max_turns = ARC_MAX_STICK_TURNS,
                                           .enough_slack = 1};
    struct arc_attempt attempt;
    bool is_steered = false;
    for (int frames = 1; frames <= 64 && !is_steered; frames *= 4) {
        double tolerance = frames * search->run_step;
        arc_corridor_trace(&finder->corridor, &finder->sweep, nearest.span, x - tolerance,
                           x + tolerance);
        is_steered = arc_corridor_steer(&finder->corridor, &request, &attempt);
    }
    if (!is_steered)
        return false;
    struct arc_objective anywhere = {ARC_NONE, ARC_NONE,
                                     .max_frames = finder->corridor.slices.count +
                                                   arc_search_frames(search, 4)};
    struct arc_found_link found;
    arc_link_record(finder, &attempt, &anywhere, &found);
    blocker->attempt = arc_graph_store(&surveyor->reach->graph, &found, node, ARC_NONE);
    return true;
}

/* Sweeps from the node of a target's nearest miss again, to find that miss and play it. */
static void find_attempt(struct surveyor *surveyor, uint32_t index, struct arc_blocker *blocker) {
    const struct target *target = &surveyor->targets[index];
    const struct arc_graph_node *node = &surveyor->reach->graph.nodes.items[target->node];
    struct arc_link_finder *finder = surveyor->finder;
    start_survey(surveyor, &node->player, node->section);
    for (uint32_t i = 0; i < finder->takeoffs.ranges.count && !blocker->has_attempt; i++) {
        const struct arc_takeoff_range *range = &finder->takeoffs.ranges.items[i];
        arc_link_sweep_start(&finder->sweep, range);
        while (arc_link_sweep_next_flight(&finder->sweep))
            continue;
        struct nearest nearest =
            approach(surveyor, index, target->distance + surveyor->search->field->skin);
        if (nearest.span == ARC_NONE || surveyor->search->has_failed)
            continue;
        blocker->place = nearest.place;
        blocker->has_attempt = play_attempt(surveyor, range, nearest, target->node, blocker);
    }
}

/* The search for a gate that a jump has come up against. */
struct gate_search {
    const struct arc_search *search;
    struct arc_vec2 from;
    struct arc_blocker *blocker;
};

/* Blames a gate that blocks the straight way to the missed place, if the jump gets about as far as
 * that gate. */
static void blame_gate(const struct arc_collider *collider, void *context) {
    const struct gate_search *gates = context;
    struct arc_blocker *blocker = gates->blocker;
    struct arc_vec2 way = arc_sub(blocker->place, gates->from);
    if (!arc_collider_is_gate(collider))
        return;
    struct arc_ray_hit hit =
        arc_collider_cast(collider, gates->from, way, gates->search->field->skin);
    if (hit.enter < hit.exit && hit.exit > 0 && hit.contact <= 1 &&
        arc_dot(hit.normal, arc_gate_normal(collider)) > 0 &&
        fabs((1 - hit.contact) * arc_length(way) - blocker->short_by) <= gates->search->run_step &&
        collider->index < blocker->gate)
        blocker->gate = collider->index;
}

static void add_blocker(struct surveyor *surveyor, uint32_t index) {
    struct arc_reach *reach = surveyor->reach;
    struct target *target = &surveyor->targets[index];
    struct arc_aabb box = box_of(surveyor, index);
    struct arc_vec2 from = reach->graph.nodes.items[target->node].player.feet;
    struct arc_blocker blocker = {
        {arc_clamp(from.x, box.min.x, box.max.x), arc_clamp(from.y, box.min.y, box.max.y)},
        target->distance,
        arc_graph_section(&reach->graph, target->node)->surface,
        index < surveyor->mesh->sections.count ? surveyor->mesh->sections.items[index].surface
                                               : ARC_NONE,
        .exit = target->exit,
        .door = target->door,
        .gate = ARC_NONE};
    if (target->tight_link != ARC_NONE) {
        blocker.attempt = reach->graph.tight_links.items[target->tight_link];
        blocker.slack = blocker.attempt.slack;
        blocker.has_attempt = true;
    } else if (target->exit == ARC_NONE && target->door == ARC_NONE && !target->is_from_frames &&
               reach->blockers.count < MAX_ATTEMPTS) {
        find_attempt(surveyor, index, &blocker);
    }
    struct arc_search *search = surveyor->search;
    if (search->field->world->has_gates && !blocker.slack) {
        from = blocker.has_attempt ? blocker.attempt.takeoff.feet : from;
        arc_colliders_search(search->field, ARC_BLOCKING_LAYER,
                             arc_aabb_around(from, blocker.place), &search->budget, blame_gate,
                             &(struct gate_search){search, from, &blocker});
    }
    if (ARC_PUSH(search, reach->blockers, blocker))
        target->blocker = reach->blockers.count - 1;
}

static void find_blocker(struct surveyor *surveyor, uint32_t index) {
    struct arc_goal_report *goal = &surveyor->reach->goals.items[index];
    uint32_t first_miss = surveyor->targets[surveyor->mesh->sections.count + index].first_miss;
    if (first_miss == ARC_NONE || surveyor->search->has_failed)
        return;
    if (surveyor->targets[first_miss].blocker == ARC_NONE)
        add_blocker(surveyor, first_miss);
    goal->blocker = surveyor->targets[first_miss].blocker;
}

static void report(struct surveyor *surveyor) {
    struct arc_reach *reach = surveyor->reach;
    uint32_t section_count = surveyor->mesh->sections.count;
    for (uint32_t i = 0; i < section_count; i++) {
        double *short_by = &reach->surfaces[surveyor->mesh->sections.items[i].surface].short_by;
        *short_by = arc_min(*short_by, surveyor->targets[i].distance);
    }
    for (uint32_t i = 0; i < surveyor->missed_goals.count && !surveyor->search->has_failed; i++) {
        uint32_t goal = surveyor->missed_goals.items[i] - section_count;
        reach->goals.items[goal].short_by = surveyor->targets[section_count + goal].distance;
        if (!reach->goals.items[goal].is_door_key)
            find_blocker(surveyor, goal);
    }
    /* A missed key matters only if its door is in the way. Its own blocker may be a door again. */
    for (uint32_t i = 0; i < reach->blockers.count; i++) {
        uint32_t door = reach->blockers.items[i].door;
        uint64_t door_keys = door == ARC_NONE ? 0 : reach->play.field.doors[door].door_keys;
        for (; door_keys; door_keys &= door_keys - 1)
            find_blocker(surveyor,
                         surveyor->search->required_count + (uint32_t)__builtin_ctzll(door_keys));
    }
}

void arc_reach_find_near_misses(struct arc_reach *reach, struct arc_search *search) {
    size_t count = (size_t)reach->mesh.sections.count + reach->goals.count;
    struct surveyor surveyor = {reach, search, &reach->mesh, &reach->graph.finder,
                                .targets =
                                    arc_search_allocate(search, count, sizeof(struct target))};
    if (!surveyor.targets)
        return;
    surveyor.finder->sweep.wants_goal = NULL;
    surveyor.finder->sweep.is_worth_more = NULL;
    surveyor.finder->sweep.come_near = NULL;
    find_missed(&surveyor);
    note_tight_links(&surveyor);
    note_exits_in_the_way(&surveyor);
    survey_from_nodes(&surveyor);
    survey_footprints(&surveyor);
    if (surveyor.missed_goals.count && search->field->door_count)
        note_doors_in_the_way(&surveyor);
    if (surveyor.missed_goals.count)
        survey_beyond(&surveyor);
    report(&surveyor);
    arc_search_release(search, surveyor.targets, count, sizeof(struct target));
    ARC_RELEASE(search, surveyor.missed_goals);
    ARC_RELEASE(search, surveyor.near_targets);
    ARC_RELEASE(search, surveyor.heap);
}

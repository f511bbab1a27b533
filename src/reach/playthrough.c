/* Joins links into whole runs, and plays them.
 *
 * Within a component of the graph the player can go back and forth, so it collects the nearest goal
 * again and again. Leaving a component cannot be undone, so the way through the components is
 * planned ahead, for the most goals.
 *
 * A run seldom arrives in exactly the state from which a link was found. So each link is fitted
 * anew to the state that the run is in. If that fails, the run goes back to where it could last
 * stop, and plans again without the link. */
#include "reach/reach.h"

enum {
    MAX_BANS = 64, /* After this many links have failed, a run is given up. */
    MAX_PLANS = 3, /* How often a run is planned, each time with more weight on what it missed. */
    MAX_SHIFT = 2, /* by how many frames a take-off may differ from its link's */
    LINK_COST = 4, /* in steps of the budget, for looking at one link */
    MAX_WAIT_TIME = 120, /* in seconds, for the platforms to be where a link needs them */
    MAX_WAIT_TRIES = 48, /* for one take-off */
};

/* How much a goal's place in the level counts beside its distance, from 0 to under 1. */
#define PROGRESS_WEIGHT 0.7

/* A number that no component has, and that no goal has been counted for. */
#define NO_COMPONENT (ARC_NONE - 1)

/* A moment of a run, to which it can go back. */
struct checkpoint {
    struct arc_player player;
    uint32_t node; /* ARC_NONE once the run has ended at an exit */
    uint32_t input_count, last_input_frames, collected_count;
};

/* What Dijkstra's algorithm knows of a node. It is valid if its mark is the runner's. */
struct label {
    double cost, x;
    uint32_t link, mark;
};

struct runner {
    struct arc_reach *reach;
    struct arc_graph *graph;
    struct arc_search *search;
    struct arc_runway runway, delayed_runway;
    bool follows_exactly; /* Links are played with their own inputs wherever that is possible. */

    struct checkpoint now;
    arc_key_list inputs;
    arc_index_list collected;
    /* Each of these has an item for each goal. */
    struct goal_state {
        double priority; /* It is 0 if the run is not after the goal. */
        double weight;
        uint32_t component; /* the latest in which it was counted */
        bool is_collected;
    } * goals;

    /* For each component: the most weight that can be collected after leaving it, and that together
     * with its own. They are -infinity if the exit has to be reached and cannot be. */
    struct prospect {
        double onward, total;
    } * prospects;
    bool needs_exit;
    struct arc_vec2 exit_position;
    double *exit_costs; /* for each node, about what the easiest way from it to an exit costs */
    struct label *labels;
    uint32_t mark;
    arc_heap heap;
    arc_index_list path;
    uint32_t next_goal;       /* the one that the path is for, or ARC_NONE if it is a way out */
    arc_index_list required;  /* the goals that the link which is being followed has to touch */
    arc_index_list platforms; /* those that are near that link */
};

static void collect(struct runner *runner, uint32_t goal) {
    if (goal < runner->search->required_count && !runner->goals[goal].is_collected)
        runner->goals[goal].is_collected = ARC_PUSH(runner->search, runner->collected, goal);
}

static bool wants(const struct runner *runner, uint32_t goal) {
    const struct goal_state *state = &runner->goals[goal];
    return state->priority > 0 && runner->graph->is_goal_linked[goal] && !state->is_collected;
}

static struct checkpoint save(const struct runner *runner) {
    struct checkpoint now = runner->now;
    now.input_count = runner->inputs.count;
    now.last_input_frames = now.input_count ? runner->inputs.items[now.input_count - 1].frames : 0;
    now.collected_count = runner->collected.count;
    return now;
}

static void go_back(struct runner *runner, const struct checkpoint *checkpoint) {
    runner->now = *checkpoint;
    runner->inputs.count = checkpoint->input_count;
    if (checkpoint->input_count)
        runner->inputs.items[checkpoint->input_count - 1].frames = checkpoint->last_input_frames;
    while (runner->collected.count > checkpoint->collected_count)
        runner->goals[runner->collected.items[--runner->collected.count]].is_collected = false;
}

static void append_frame(struct arc_keys keys, const struct arc_player *player,
                         const struct arc_frame_events *events, void *context) {
    struct runner *runner = context;
    (void)player;
    (void)events;
    arc_keys_append(runner->search, &runner->inputs, keys, 1);
}

/* A goal that has no link yet may be collected by chance. This gives it a link from the same node,
 * unless the timing that it takes is too tight. `attempt` has no maneuver for a goal on foot. */
static void link_chance_goal(struct runner *runner, const struct arc_link *link,
                             struct arc_attempt attempt, struct arc_objective objective,
                             uint32_t goal) {
    struct arc_graph *graph = runner->graph;
    struct arc_pilot pilot = {runner->search, graph->mesh, runner->runway.section, NULL, NULL};
    struct arc_found_link found = {{objective.section, goal},
                                   ARC_BY_WALK,
                                   ARC_UNTIMED,
                                   .takeoff = attempt.runway->states.items[attempt.takeoff]};
    found.result.player = found.takeoff;
    found.result.exit = ARC_NONE;
    objective.goals = &goal;
    objective.goal_count = 1;
    objective.must_overlap = false;
    if (attempt.maneuver.count) {
        for (uint32_t i = 0; i < attempt.maneuver.count; i++)
            attempt.times_takeoff |= attempt.maneuver.changes[i].control == ARC_JUMP_CONTROL;
        uint32_t slack = arc_attempt_centre(&pilot, &attempt, &objective);
        if (slack < runner->search->min_slack ||
            !arc_link_record(&graph->finder, &attempt, &objective, &found))
            return;
        found.slack = slack;
    }
    struct arc_link added =
        arc_graph_store(graph, &found, link->from, attempt.maneuver.count ? link->to : link->from);
    /* Its approach does not begin at the node's own state, so no run may follow it. */
    added.is_banned = true;
    arc_graph_connect(graph, added);
}

/* Adds an attempt that is known to work to the run. */
static void take(struct runner *runner, const struct arc_link *link,
                 const struct arc_attempt *attempt, const struct arc_objective *objective) {
    struct arc_search *search = runner->search;
    const struct arc_runway *runway = attempt->runway;
    arc_runway_copy_inputs(runway, attempt->takeoff, &runner->inputs, true);
    runner->now.player = runway->states.items[attempt->takeoff];
    runner->now.node = link->to;
    for (uint32_t i = 0; i < runway->touches.count; i++) {
        struct arc_runway_touch touch = runway->touches.items[i];
        if (touch.state > attempt->takeoff)
            break;
        collect(runner, touch.goal);
        if (touch.goal < search->required_count && !runner->graph->is_goal_linked[touch.goal])
            link_chance_goal(runner, link, (struct arc_attempt){runway, .takeoff = touch.state},
                             *objective, touch.goal);
    }
    if (!attempt->maneuver.count)
        return;
    struct arc_pilot pilot = {search, runner->graph->mesh, runway->section, append_frame, runner};
    struct arc_maneuver_result result;
    arc_maneuver_play(&pilot, &runway->states.items[attempt->takeoff], &attempt->maneuver,
                      objective, &result);
    runner->now.player = result.player;
    uint32_t first_new = runner->collected.count;
    for (uint32_t i = 0; i < objective->goal_count; i++)
        collect(runner, objective->goals[i]);
    /* A goal that is only grazed between two frames is gone for again, if there is a link to it. */
    for (uint32_t i = 0; i < search->touched.count; i++) {
        uint32_t goal = search->touched.items[i];
        if (arc_search_has_overlapped(search, goal) || !runner->graph->is_goal_linked[goal] ||
            link->to == ARC_NONE)
            collect(runner, goal);
    }
    for (uint32_t i = first_new; i < runner->collected.count; i++)
        if (!runner->graph->is_goal_linked[runner->collected.items[i]])
            link_chance_goal(runner, link, *attempt, *objective, runner->collected.items[i]);
}

/* One link that the run is about to follow. */
struct leg {
    struct arc_link link;
    struct arc_objective objective;
    struct arc_attempt attempt; /* on the runner's runway */
    bool may_wait;              /* The player is at rest, and there are platforms to wait for. */
};

/* Returns whether the player has the door keys and the momentum that the link's next node counts
 * on. */
static bool suits_next_node(const struct runner *runner, const struct leg *leg,
                            const struct arc_player *player) {
    if (leg->link.to == ARC_NONE)
        return true;
    if (runner->graph->nodes.items[leg->link.to].player.door_keys & ~player->door_keys)
        return false;
    struct arc_momentum wanted = runner->graph->nodes.items[leg->link.to].momentum;
    struct arc_momentum own =
        arc_momentum_of(runner->search, arc_graph_section(runner->graph, leg->link.to), player);
    return (own.can_stop || !wanted.can_stop) &&
           (!wanted.level || (own.direction == wanted.direction && own.level >= wanted.level) ||
            (own.can_stop && !wanted.can_stop && !runner->follows_exactly));
}

static bool works_from(struct runner *runner, const struct leg *leg,
                       const struct arc_player *takeoff) {
    struct arc_pilot pilot = {runner->search, runner->graph->mesh, runner->runway.section, NULL,
                              NULL};
    struct arc_maneuver_result result = {*takeoff, .frames = 0};
    bool works =
        leg->attempt.maneuver.count
            ? arc_maneuver_play(&pilot, takeoff, &leg->attempt.maneuver, &leg->objective, &result)
            : runner->runway.has_goal;
    return works && suits_next_node(runner, leg, &result.player);
}

/* Lists the platforms that a link may have to do with. */
static void find_platforms(struct runner *runner, const struct arc_link *link) {
    const struct arc_playfield *field = runner->search->field;
    struct arc_aabb box =
        arc_aabb_around(link->takeoff.feet, link->to == ARC_NONE
                                                ? arc_reach_goal_box(runner->reach, link->exit).min
                                                : runner->graph->nodes.items[link->to].player.feet);
    runner->platforms.count = 0;
    for (uint32_t i = 0; i < field->platform_count; i++)
        if (arc_aabb_intersects(box,
                                arc_platform_surroundings(runner->search, &field->platforms[i])))
            (void)ARC_PUSH(runner->search, runner->platforms, i);
}

/* Returns by how many frames, at most, those platforms are off in `frame` from where they were at
 * the link's own take-off. */
static double phase_error(struct runner *runner, const struct arc_link *link, double frame) {
    struct arc_search *search = runner->search;
    double error = 0;
    arc_search_spend(search, LINK_COST * (size_t)runner->platforms.count);
    for (uint32_t i = 0; i < runner->platforms.count; i++) {
        const struct arc_platform *platform = &search->field->platforms[runner->platforms.items[i]];
        double period = platform->cycle / platform->speed / search->dt;
        error = arc_max(error, fabs(remainder(frame - link->takeoff.frame, period)));
    }
    return error;
}

/* Waits before the runway until the platforms are about where they were for the link, and takes the
 * leg if it then works. Platforms with different periods may never be just so again. */
static bool try_after_wait(struct runner *runner, struct leg *leg) {
    struct arc_search *search = runner->search;
    struct arc_player takeoff = runner->runway.states.items[leg->attempt.takeoff];
    double first_frame = takeoff.frame;
    uint32_t max_wait = arc_search_frames(search, MAX_WAIT_TIME);
    uint32_t tries = 0;
    find_platforms(runner, &leg->link);
    for (int tolerance = 1; tolerance <= 64 && runner->platforms.count; tolerance *= 4) {
        for (uint32_t wait = 1; wait < max_wait && !search->has_failed;
             wait += 1 + (uint32_t)tolerance / 4) {
            takeoff.frame = first_frame + wait;
            if (phase_error(runner, &leg->link, takeoff.frame) > tolerance)
                continue;
            if (tries++ == MAX_WAIT_TRIES)
                return false;
            struct arc_attempt attempt = leg->attempt;
            attempt.runway = &runner->delayed_runway;
            if (works_from(runner, leg, &takeoff) &&
                arc_runway_delay(&runner->delayed_runway, &runner->runway, &runner->now.player,
                                 wait) &&
                works_from(runner, leg, &attempt.runway->states.items[attempt.takeoff])) {
                take(runner, &leg->link, &attempt, &leg->objective);
                return true;
            }
        }
    }
    return false;
}

/* Takes the leg from one of the runway's states, if it works from there. */
static bool try_takeoff(struct runner *runner, struct leg *leg, int64_t state) {
    const struct arc_runway *runway = &runner->runway;
    if (state < 0 || state >= runway->states.count || runner->search->has_failed)
        return false;
    leg->attempt.takeoff = (uint32_t)state;
    if (!works_from(runner, leg, &runway->states.items[state]))
        return leg->may_wait && try_after_wait(runner, leg);
    take(runner, &leg->link, &leg->attempt, &leg->objective);
    return true;
}

static void start_runway(struct runner *runner, const struct leg *leg) {
    arc_runway_start(&runner->runway, &runner->now.player,
                     runner->graph->nodes.items[leg->link.from].section);
    runner->runway.until_goal = leg->attempt.maneuver.count ? ARC_NONE : leg->link.goal;
}

/* Tries the states of the runway that are nearest to the link's own take-off. With `matches_speed`
 * they must also have about its speed. */
static bool try_near_takeoff(struct runner *runner, struct leg *leg, bool matches_speed) {
    const struct arc_runway *runway = &runner->runway;
    const struct arc_player *states = runway->states.items;
    if (runner->search->has_failed)
        return false;
    uint32_t nearest = runway->ground_count - 1;
    if (!leg->attempt.maneuver.count || !runway->direction)
        return try_takeoff(runner, leg, nearest);
    double x = leg->link.takeoff.feet.x;
    for (uint32_t i = nearest; i-- > runway->first_takeoff;)
        nearest = fabs(states[i].feet.x - x) <= fabs(states[nearest].feet.x - x) ? i : nearest;
    double speed_error =
        arc_player_velocity(&states[nearest]).x - arc_player_velocity(&leg->link.takeoff).x;
    if (matches_speed && fabs(speed_error) > runner->search->character->run_speed / 16)
        return false;
    for (int i = 0; i <= 2 * MAX_SHIFT; i++)
        if (try_takeoff(runner, leg, (int64_t)nearest + (i % 2 ? -(i + 1) / 2 : i / 2)))
            return true;
    return false;
}

static void run_past_takeoff(struct runner *runner, const struct leg *leg, int direction) {
    arc_runway_run(&runner->runway, direction,
                   leg->link.takeoff.feet.x + direction * MAX_SHIFT * runner->search->run_step);
}

static bool follow_from_ladder(struct runner *runner, struct leg *leg) {
    const struct arc_search *search = runner->search;
    double climb_x = arc_graph_section(runner->graph, leg->link.from)->climb_x;
    struct arc_vec2 takeoff = leg->link.takeoff.feet;
    double vx = arc_player_velocity(&leg->link.takeoff).x;
    for (int side = 1; side >= -1; side -= 2) {
        start_runway(runner, leg);
        arc_runway_walk_to(&runner->runway, climb_x, true);
        arc_runway_climb_to(&runner->runway,
                            takeoff.y + side * 0.499 * search->character->climb_speed * search->dt);
        if (vx != 0 || fabs(takeoff.x - climb_x) > search->run_step)
            run_past_takeoff(runner, leg, (vx != 0 ? vx : takeoff.x - climb_x) > 0 ? 1 : -1);
        if (try_near_takeoff(runner, leg, false))
            return true;
    }
    return false;
}

/* Runs at a goal on the floor. It does not slow down for it, unless the floor ends just behind. */
static bool walk_to_goal(struct runner *runner, struct leg *leg) {
    struct arc_aabb floor = arc_graph_section(runner->graph, leg->link.from)->box;
    struct arc_aabb goal = arc_reach_goal_box(runner->reach, leg->link.goal);
    double margin = 16 * runner->search->field->skin;
    double x = arc_clamp((goal.min.x + goal.max.x) / 2, floor.min.x, floor.max.x);
    int direction = x > runner->now.player.feet.x ? 1 : -1;
    start_runway(runner, leg);
    arc_runway_walk_to(&runner->runway, direction > 0 ? floor.max.x - margin : floor.min.x + margin,
                       true);
    if (try_near_takeoff(runner, leg, false))
        return true;
    start_runway(runner, leg);
    arc_runway_run(&runner->runway, direction, direction * HUGE_VAL);
    return try_near_takeoff(runner, leg, false);
}

static bool follow_from_floor(struct runner *runner, struct leg *leg) {
    const struct arc_search *search = runner->search;
    const struct arc_character *character = search->character;
    double x = leg->link.takeoff.feet.x;
    double vx = arc_player_velocity(&leg->link.takeoff).x;
    int toward = x > runner->now.player.feet.x ? 1 : -1;
    int direction = vx > 0 ? 1 : -1;
    /* The speed at the take-off is of no account to a character that changes it at once. */
    bool keeps_speed = isfinite(character->air_acceleration) || isfinite(character->acceleration);
    if (!keeps_speed || toward == direction || vx == 0) {
        start_runway(runner, leg);
        run_past_takeoff(runner, leg, toward);
        if (try_near_takeoff(runner, leg, keeps_speed))
            return true;
    }

    struct arc_aabb floor = arc_graph_section(runner->graph, leg->link.from)->box;
    bool is_at_full_speed = fabs(vx) >= character->run_speed;
    double margin = 16 * search->field->skin;
    double run_up = fabs(arc_search_braking_distance(search, vx)) +
                    (is_at_full_speed ? (MAX_SHIFT + 1) * search->run_step : 0);
    start_runway(runner, leg);
    arc_runway_walk_to(
        &runner->runway,
        arc_clamp(x - direction * run_up, floor.min.x + margin, floor.max.x - margin),
        !is_at_full_speed);
    if (vx != 0)
        run_past_takeoff(runner, leg, direction);
    if (try_near_takeoff(runner, leg, false))
        return true;
    if (vx == 0 || !keeps_speed)
        return false;
    start_runway(runner, leg);
    run_past_takeoff(runner, leg, direction);
    return try_near_takeoff(runner, leg, false);
}

static bool follow_inputs(struct runner *runner, struct leg *leg,
                          const struct arc_held_keys *inputs, struct arc_range approach) {
    start_runway(runner, leg);
    runner->runway.until_goal = ARC_NONE;
    if (approach.count)
        arc_runway_play(&runner->runway, inputs + approach.first, approach.count);
    /* The inputs of a walk end on its goal. */
    const struct arc_runway *runway = &runner->runway;
    for (uint32_t i = 0; i < runway->touches.count; i++)
        runner->runway.has_goal |= runway->touches.items[i].goal == leg->link.goal &&
                                   runway->touches.items[i].state + 1 == runway->ground_count;
    return !runway->has_left && try_takeoff(runner, leg, runway->ground_count - 1);
}

/* Plays a link with its own inputs, if the run is in exactly the state from which it was found. */
static bool follow_exactly(struct runner *runner, struct leg *leg) {
    const struct arc_player *own = &runner->now.player;
    const struct arc_player *node = &runner->graph->nodes.items[leg->link.from].player;
    return own->feet.x == node->feet.x && own->feet.y == node->feet.y &&
           own->motor.velocity.x == node->motor.velocity.x &&
           follow_inputs(runner, leg, runner->graph->inputs.items, leg->link.approach);
}

static bool is_leg_destination(void *context, struct arc_destination destination) {
    const struct arc_objective *objective = &((const struct leg *)context)->objective;
    uint32_t goal = objective->goal_count ? *objective->goals : objective->exit;
    return destination.goal == goal &&
           (destination.section == ARC_NONE || destination.section == objective->section);
}

/* Follows one of the links that the finder has just found for the leg. */
static bool follow_found_link(struct runner *runner, struct leg *leg) {
    const struct arc_link_finder *finder = &runner->graph->finder;
    for (uint32_t i = 0; i < finder->links.count; i++) {
        const struct arc_found_link *found = &finder->links.items[i];
        leg->attempt.maneuver = found->maneuver;
        leg->objective.max_frames = found->result.frames;
        leg->link.goal = found->destination.goal;
        if (follow_inputs(runner, leg, finder->inputs.items, found->approach))
            return true;
    }
    return false;
}

/* Searches for a new way to the link's end, from the state that the run is in. */
static bool search_again(struct runner *runner, struct leg *leg) {
    struct arc_link_finder *finder = &runner->graph->finder;
    uint32_t section = runner->graph->nodes.items[leg->link.from].section;
    leg->objective.goal_count = leg->objective.goal_count > 0;
    leg->may_wait = false;
    arc_links_find(finder, &runner->now.player, section, is_leg_destination, leg);
    if (follow_found_link(runner, leg))
        return true;
    for (int is_fine = 0; is_fine < 2 && runner->search->needs_frame_search; is_fine++) {
        finder->frame_search.is_fine = is_fine;
        arc_links_search_frames(finder, &runner->now.player, section, is_leg_destination, leg,
                                NULL);
        finder->frame_search.is_fine = false;
        if (follow_found_link(runner, leg))
            return true;
    }
    return false;
}

/* Lets go of all keys until the body stands still. Returns false, and does nothing, if it would
 * slide off its section. */
static bool come_to_rest(struct runner *runner, const struct leg *leg) {
    start_runway(runner, leg);
    if (!arc_runway_brake(&runner->runway))
        return false;
    arc_runway_copy_inputs(&runner->runway, runner->runway.ground_count - 1, &runner->inputs, true);
    runner->now.player = *arc_runway_last(&runner->runway);
    return true;
}

/* Follows a link, and touches the runner's `required` goals on the way. */
static bool follow(struct runner *runner, uint32_t index) {
    const struct arc_graph *graph = runner->graph;
    struct leg leg = {graph->links.items[index], .attempt = {&runner->runway, .takeoff = 0}};
    const struct arc_link *link = &leg.link;
    bool ends_run = link->to == ARC_NONE;
    leg.objective =
        (struct arc_objective){ends_run ? ARC_NONE : graph->nodes.items[link->to].section,
                               link->exit,
                               false,
                               runner->required.items,
                               runner->required.count,
                               link->frames + arc_search_frames(runner->search, 1),
                               true};
    arc_graph_maneuver(graph, link, &leg.attempt.maneuver);
    if (runner->follows_exactly && link->moves & ARC_USES_PLATFORM && follow_exactly(runner, &leg))
        return true;
    leg.may_wait = link->moves & ARC_USES_PLATFORM && come_to_rest(runner, &leg);
    /* It first tries to be on each goal at the end of a frame, so that any game would notice. */
    for (int pass = 0; pass < (runner->required.count ? 2 : 1); pass++) {
        leg.objective.must_overlap = pass == 0;
        if (runner->follows_exactly && follow_exactly(runner, &leg))
            return true;
        bool is_followed = arc_graph_section(graph, link->from)->is_ladder
                               ? follow_from_ladder(runner, &leg)
                           : link->maneuver.count ? follow_from_floor(runner, &leg)
                                                  : walk_to_goal(runner, &leg);
        if (is_followed || follow_exactly(runner, &leg))
            return true;
    }
    return search_again(runner, &leg);
}

static bool leaves_component(const struct arc_graph *graph, const struct arc_link *link) {
    return link->to == ARC_NONE ||
           graph->nodes.items[link->to].component != graph->nodes.items[link->from].component;
}

/* Returns the weight of the wanted goals on a link that have not been counted for `component`. With
 * `counts`, they are counted now. */
static double weigh_goals(struct runner *runner, const struct arc_link *link, uint32_t component,
                          bool counts) {
    double weight = 0;
    for (uint32_t i = 0; i < link->goals.count; i++) {
        uint32_t goal = runner->graph->goals.items[link->goals.first + i];
        struct goal_state *state = &runner->goals[goal];
        if (!wants(runner, goal) || state->component == component)
            continue;
        weight += state->weight;
        state->component = counts ? component : state->component;
    }
    return weight;
}

static double prospect_of(struct runner *runner, const struct arc_link *link, uint32_t component) {
    const struct arc_graph *graph = runner->graph;
    return weigh_goals(runner, link, component, false) +
           (link->to == ARC_NONE ? 0
                                 : runner->prospects[graph->nodes.items[link->to].component].total);
}

/* Returns a link or, if it is banned, the next of its node that is not. Returns NULL at the end. */
static const struct arc_link *usable_link(const struct arc_graph *graph, uint32_t index) {
    while (index != ARC_NONE && graph->links.items[index].is_banned)
        index = graph->links.items[index].next_link;
    return index == ARC_NONE ? NULL : &graph->links.items[index];
}

static const struct arc_link *first_link(const struct arc_graph *graph, uint32_t node) {
    return usable_link(graph, graph->nodes.items[node].first_link);
}

/* Gives each goal its weight. A goal that several components offer is shared among them, so that a
 * way which passes it twice does not beat one with two different goals. */
static void weigh_all_goals(struct runner *runner) {
    const struct arc_graph *graph = runner->graph;
    uint32_t count = runner->search->collectable_count;
    for (uint32_t i = 0; i < count; i++)
        runner->goals[i] = (struct goal_state){runner->goals[i].priority, 0, ARC_NONE,
                                               runner->goals[i].is_collected};
    for (uint32_t i = 0; i < graph->ordered_nodes.count; i++) {
        uint32_t node = graph->ordered_nodes.items[i];
        uint32_t component = graph->nodes.items[node].component;
        for (const struct arc_link *link = first_link(graph, node); link;
             link = usable_link(graph, link->next_link)) {
            for (uint32_t j = 0; j < link->goals.count; j++) {
                struct goal_state *goal = &runner->goals[graph->goals.items[link->goals.first + j]];
                goal->weight += goal->component != component;
                goal->component = component;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        runner->goals[i].weight = runner->goals[i].priority / arc_max(runner->goals[i].weight, 1);
        runner->goals[i].component = ARC_NONE;
    }
}

/* Works out each component's prospect, from the last components back to the first. */
static void plan(struct runner *runner) {
    struct arc_graph *graph = runner->graph;
    arc_graph_find_components(graph);
    weigh_all_goals(runner);
    const uint32_t *nodes = graph->ordered_nodes.items;
    for (uint32_t first = 0, end = 0; first < graph->ordered_nodes.count; first = end) {
        uint32_t component = graph->nodes.items[nodes[first]].component;
        double own = 0;
        for (; end < graph->ordered_nodes.count &&
               graph->nodes.items[nodes[end]].component == component;
             end++) {
            for (const struct arc_link *link = first_link(graph, nodes[end]); link;
                 link = usable_link(graph, link->next_link))
                own +=
                    leaves_component(graph, link) ? 0 : weigh_goals(runner, link, component, true);
        }
        double onward = runner->needs_exit ? -INFINITY : 0;
        for (uint32_t i = first; i < end; i++)
            for (const struct arc_link *link = first_link(graph, nodes[i]); link;
                 link = usable_link(graph, link->next_link))
                if (leaves_component(graph, link))
                    onward = arc_max(onward, prospect_of(runner, link, component));
        runner->prospects[component] = (struct prospect){onward, own + onward};
    }
}

/* Returns how many frames it takes to walk from `x` to a link's take-off. */
static double walking_time(const struct runner *runner, const struct arc_link *link, double x) {
    const struct arc_search *search = runner->search;
    return fabs(link->takeoff.feet.x - x) / arc_max(search->run_step, search->field->skin);
}

/* Returns what it costs to get to a link's take-off from `x` and to time it, in frames. A player
 * would go some way round to avoid a tight link, one with many inputs, or one that cannot stop. */
static double cost_to_take(const struct runner *runner, const struct arc_link *link, double x) {
    double easy = runner->search->easy_slack;
    double tightness = arc_max(1, easy / link->slack);
    bool is_careful = link->to == ARC_NONE || !runner->graph->nodes.items[link->to].momentum.level;
    /* A door key that a link only touches by chance may be missed when the link is fitted anew. */
    const struct arc_graph_node *nodes = runner->graph->nodes.items;
    is_careful &= link->to == ARC_NONE ||
                  nodes[link->to].player.door_keys == nodes[link->from].player.door_keys ||
                  arc_search_door_key(runner->search, link->goal);
    return walking_time(runner, link, x) + 5 * easy * (tightness * tightness - 1) +
           link->maneuver.count * easy / 2 + (is_careful ? 0 : 10 * easy);
}

/* Fills in the cost of the way from each node to an exit, by Dijkstra's algorithm run backward. Of
 * two ways out of a component with the same goals, this picks the one that is easier in the end. */
static void find_exit_costs(struct runner *runner) {
    const struct arc_graph *graph = runner->graph;
    struct arc_search *search = runner->search;
    runner->heap.count = 0;
    uint32_t *next_in = arc_search_allocate(search, graph->links.count, sizeof *next_in);
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        runner->labels[i].link = ARC_NONE;
        runner->exit_costs[i] = runner->needs_exit ? INFINITY : 0;
    }
    for (uint32_t i = 0; i < graph->links.count && next_in; i++) {
        const struct arc_link *link = &graph->links.items[i];
        double x = graph->nodes.items[link->from].player.feet.x;
        if (link->to == ARC_NONE) {
            arc_heap_push(search, &runner->heap, cost_to_take(runner, link, x), link->from);
        } else {
            next_in[i] = runner->labels[link->to].link;
            runner->labels[link->to].link = i;
        }
    }
    while (runner->heap.count) {
        struct arc_heap_entry entry = arc_heap_pop(&runner->heap);
        if (!isinf(runner->exit_costs[entry.index]))
            continue;
        runner->exit_costs[entry.index] = entry.cost;
        for (uint32_t i = runner->labels[entry.index].link; i != ARC_NONE; i = next_in[i]) {
            const struct arc_link *link = &graph->links.items[i];
            double x = graph->nodes.items[link->from].player.feet.x;
            if (isinf(runner->exit_costs[link->from]))
                arc_heap_push(search, &runner->heap,
                              entry.cost + link->frames + cost_to_take(runner, link, x),
                              link->from);
        }
    }
    arc_search_release(search, next_in, graph->links.count, sizeof *next_in);
}

static void start_labels(struct runner *runner) {
    runner->labels[runner->now.node] =
        (struct label){0, runner->now.player.feet.x, ARC_NONE, ++runner->mark};
    runner->heap.count = 0;
    arc_heap_push(runner->search, &runner->heap, 0, runner->now.node);
}

/* Returns the node with the cheapest label that has not been returned yet, or ARC_NONE if there is
 * none that costs less than `max_cost`. */
static uint32_t next_node(struct runner *runner, double max_cost) {
    while (runner->heap.count && runner->heap.items->cost < max_cost) {
        struct arc_heap_entry entry = arc_heap_pop(&runner->heap);
        if (entry.cost <= runner->labels[entry.index].cost)
            return entry.index;
    }
    return ARC_NONE;
}

/* Labels the end of a link whose take-off costs `cost`, unless it has a cheaper label. */
static void relax(struct runner *runner, uint32_t index, double cost) {
    const struct arc_link *link = &runner->graph->links.items[index];
    struct label *to = &runner->labels[link->to];
    cost += link->frames + 1;
    arc_search_spend(runner->search, LINK_COST + link->goals.count);
    if (to->mark != runner->mark || cost < to->cost) {
        *to = (struct label){cost, link->arrival_x, index, runner->mark};
        arc_heap_push(runner->search, &runner->heap, cost, link->to);
    }
}

/* Returns how far through the level a point is, in frames of running. Only differences count. */
static double progress_at(const struct runner *runner, struct arc_vec2 point) {
    const struct arc_search *search = runner->search;
    double distance = runner->needs_exit ? -arc_length(arc_sub(point, runner->exit_position))
                                         : arc_length(arc_sub(point, runner->reach->start.feet));
    return distance / arc_max(search->run_step, search->field->skin);
}

/* Returns a goal that a link collects and that the run wants, its own goal first, or ARC_NONE. */
static uint32_t wanted_goal_of(const struct runner *runner, const struct arc_link *link) {
    if (link->goal != ARC_NONE && wants(runner, link->goal))
        return link->goal;
    for (uint32_t i = link->goals.first; i < link->goals.first + link->goals.count; i++)
        if (wants(runner, runner->graph->goals.items[i]))
            return runner->graph->goals.items[i];
    return ARC_NONE;
}

/* Returns the goal of this component to go for next, or ARC_NONE. That is the nearest, except that
 * one which lies behind counts as nearer, so that the run need not come all the way back for it. */
static uint32_t choose_goal(struct runner *runner) {
    const struct arc_graph *graph = runner->graph;
    double progress = progress_at(runner, runner->now.player.feet);
    double best_score = INFINITY;
    uint32_t best = ARC_NONE;
    start_labels(runner);
    for (uint32_t node;
         (node = next_node(runner, best_score / (1 - PROGRESS_WEIGHT))) != ARC_NONE;) {
        struct label label = runner->labels[node];
        for (const struct arc_link *link = first_link(graph, node); link;
             link = usable_link(graph, link->next_link)) {
            if (leaves_component(graph, link))
                continue;
            double cost = label.cost + walking_time(runner, link, label.x);
            uint32_t goal = wanted_goal_of(runner, link);
            relax(runner, (uint32_t)(link - graph->links.items), cost);
            if (goal == ARC_NONE)
                continue;
            struct arc_aabb box = arc_reach_goal_box(runner->reach, goal);
            double ahead =
                progress_at(runner, arc_scale(arc_add(box.min, box.max), 0.5)) - progress;
            double score = cost + link->frames / 2.0 + PROGRESS_WEIGHT * arc_max(ahead, -cost);
            best = score < best_score ? goal : best;
            best_score = arc_min(score, best_score);
        }
    }
    return best;
}

static bool collects(const struct arc_graph *graph, const struct arc_link *link, uint32_t goal) {
    for (uint32_t i = 0; i < link->goals.count; i++)
        if (graph->goals.items[link->goals.first + i] == goal)
            return true;
    return false;
}

/* The best link at which to end a path. */
struct choice {
    uint32_t link;
    double cost, prospect;
};

/* Of the links that leave a component, the best has the best prospect, and then the least cost. */
static void consider_way_out(struct runner *runner, uint32_t index, double cost,
                             struct choice *best) {
    const struct arc_link *link = &runner->graph->links.items[index];
    double prospect = prospect_of(runner, link, NO_COMPONENT);
    cost += link->to == ARC_NONE ? 0 : link->frames + runner->exit_costs[link->to];
    bool is_tie = arc_close(prospect, best->prospect, ARC_MARGIN);
    bool is_of_use = runner->needs_exit ? !isinf(prospect) : prospect > 0;
    if (is_of_use && (is_tie ? cost < best->cost : prospect > best->prospect))
        *best = (struct choice){index, cost, prospect};
}

/* Finds the easiest links to the component's next goal or, if it has none, to its best way out.
 * Leaves them in the runner's path, last first. Returns false if the run should end here. */
static bool find_path(struct runner *runner) {
    const struct arc_graph *graph = runner->graph;
    uint32_t goal = runner->next_goal = choose_goal(runner);
    struct choice best = {ARC_NONE, INFINITY, -1};
    start_labels(runner);
    for (uint32_t node;
         (node = next_node(runner, goal == ARC_NONE ? INFINITY : best.cost)) != ARC_NONE;) {
        struct label label = runner->labels[node];
        for (const struct arc_link *link = first_link(graph, node); link;
             link = usable_link(graph, link->next_link)) {
            double cost = label.cost + cost_to_take(runner, link, label.x);
            if (leaves_component(graph, link)) {
                if (goal == ARC_NONE)
                    consider_way_out(runner, (uint32_t)(link - graph->links.items), cost, &best);
                continue;
            }
            relax(runner, (uint32_t)(link - graph->links.items), cost);
            /* A link's slack was measured for its own goal, and may be far less for another. */
            cost += link->goal == goal ? 0 : 20.0 * runner->search->easy_slack;
            if (cost < best.cost && collects(graph, link, goal))
                best = (struct choice){(uint32_t)(link - graph->links.items), cost, 0};
        }
    }
    runner->path.count = 0;
    for (uint32_t i = best.link; i != ARC_NONE; i = runner->labels[graph->links.items[i].from].link)
        (void)ARC_PUSH(runner->search, runner->path, i);
    return runner->path.count && !runner->search->has_failed;
}

/* Lists the goals that the last link of a path has to touch: the one that the path is for, or all
 * of the link's wanted ones if it cannot be undone. */
static void require_goals(struct runner *runner, const struct arc_link *link) {
    uint32_t first =
        runner->next_goal != ARC_NONE ? runner->next_goal : wanted_goal_of(runner, link);
    if (first != ARC_NONE && wants(runner, first))
        (void)ARC_PUSH(runner->search, runner->required, first);
    for (uint32_t i = 0; i < link->goals.count && runner->next_goal == ARC_NONE; i++) {
        uint32_t goal = runner->graph->goals.items[link->goals.first + i];
        if (goal != first && wants(runner, goal))
            (void)ARC_PUSH(runner->search, runner->required, goal);
    }
}

/* Follows the runner's path. Returns the link that has failed, or ARC_NONE. `safe` is kept at the
 * latest moment at which the player could stop. */
static uint32_t follow_path(struct runner *runner, struct checkpoint *safe) {
    const struct arc_graph *graph = runner->graph;
    for (uint32_t i = runner->path.count; i-- > 0;) {
        uint32_t index = runner->path.items[i];
        const struct arc_link *link = &graph->links.items[index];
        runner->required.count = 0;
        if (arc_search_door_key(runner->search, link->goal) & ~runner->now.player.door_keys)
            (void)ARC_PUSH(runner->search, runner->required, link->goal);
        if (i == 0)
            require_goals(runner, link);
        /* The goal may have been collected on the way. */
        if (runner->next_goal != ARC_NONE && !wants(runner, runner->next_goal))
            break;
        if (!follow(runner, index))
            return index;
        if (runner->now.node != ARC_NONE && !graph->nodes.items[runner->now.node].momentum.level)
            *safe = save(runner);
    }
    return ARC_NONE;
}

static void start_run(struct runner *runner) {
    go_back(runner, &(struct checkpoint){runner->graph->nodes.items->player, 0, 0, 0, 0});
    if (arc_graph_section(runner->graph, 0)->is_ladder)
        arc_keys_append(runner->search, &runner->inputs, (struct arc_keys){0, 1, false, false}, 1);
}

/* Starts a run with the links that first led to one, and then that one, each with its own inputs.
 * This cannot fail. */
static void play_first_way_to(struct runner *runner, uint32_t last) {
    const struct arc_graph *graph = runner->graph;
    start_run(runner);
    runner->path.count = runner->required.count = 0;
    for (uint32_t i = last; i != ARC_NONE;
         i = graph->nodes.items[graph->links.items[i].from].parent)
        (void)ARC_PUSH(runner->search, runner->path, i);
    runner->follows_exactly = true;
    for (uint32_t i = runner->path.count; i-- > 0 && follow(runner, runner->path.items[i]);)
        continue;
}

/* Plays one run for the goals that have a priority. Unless `first_link` is ARC_NONE, the run begins
 * with the first way to that link. */
static void play_run(struct runner *runner, uint32_t first_link) {
    struct arc_graph *graph = runner->graph;
    arc_index_list banned = {0};
    if (first_link == ARC_NONE)
        start_run(runner);
    else
        play_first_way_to(runner, first_link);
    plan(runner);
    struct checkpoint safe = save(runner);
    while (runner->now.node != ARC_NONE && banned.count < MAX_BANS && find_path(runner)) {
        uint32_t failed = follow_path(runner, &safe);
        if (failed == ARC_NONE)
            continue;
        graph->links.items[failed].is_banned = ARC_PUSH(runner->search, banned, failed);
        go_back(runner, &safe);
        plan(runner);
        /* The link may have been the only way on from here, though not from the start. */
        if (!runner->search->has_failed &&
            isinf(runner->prospects[graph->nodes.items[runner->now.node].component].total)) {
            start_run(runner);
            plan(runner);
            safe = save(runner);
        }
    }
    for (uint32_t i = 0; i < banned.count; i++)
        graph->links.items[banned.items[i]].is_banned = false;
    ARC_RELEASE(runner->search, banned);
}

static int compare_indices(const void *a, const void *b) {
    return arc_order(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* Plays the runner's inputs from the start in one go, and adds what happens to the result. This is
 * the proof: nothing else decides which goals a run collects and where it ends. */
static void record_run(struct runner *runner, const arc_key_list *inputs) {
    struct arc_reach *reach = runner->reach;
    struct arc_search *search = runner->search;
    struct arc_run run = {
        {reach->run_inputs.count, 0}, {reach->run_goals.count, 0}, 0, ARC_NONE, 0};
    struct arc_player player = reach->start;
    arc_search_forget_touches(search);
    for (uint32_t i = 0; i < inputs->count && player.outcome == ARC_PLAYING; i++) {
        struct arc_held_keys held = {0, inputs->items[i].keys};
        for (; held.frames < inputs->items[i].frames && player.outcome == ARC_PLAYING;
             held.frames++) {
            struct arc_frame_events events;
            uint32_t known = search->touched.count;
            run.exit = arc_search_step(search, &player, held.keys, &events);
            if (events.move || search->needs_frame_search)
                run.moves |= arc_moves_in(search->character, &events);
            if (search->touched.count > known + 1)
                qsort(search->touched.items + known, search->touched.count - known,
                      sizeof(uint32_t), compare_indices);
        }
        run.frames += held.frames;
        run.inputs.count += ARC_PUSH(search, reach->run_inputs, held);
    }
    for (uint32_t i = 0; i < search->touched.count; i++) {
        if (search->touched.items[i] >= search->required_count)
            continue;
        run.goals.count += ARC_PUSH(search, reach->run_goals, search->touched.items[i]);
        reach->goals.items[search->touched.items[i]].is_in_a_run = true;
    }
    (void)ARC_PUSH(search, reach->runs, run);
}

/* Returns how many goals the run has collected that no recorded run has. */
static uint32_t count_new_goals(const struct runner *runner) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < runner->collected.count; i++)
        count += !runner->reach->goals.items[runner->collected.items[i]].is_in_a_run;
    return count;
}

/* Returns a link to a goal that the latest run has missed, and from which there is a way out. */
static uint32_t link_to_missed_goal(const struct runner *runner) {
    const struct arc_graph *graph = runner->graph;
    for (uint32_t i = 0; i < graph->links.count; i++) {
        const struct arc_link *link = &graph->links.items[i];
        if (link->goal != ARC_NONE && !link->is_banned && wants(runner, link->goal) &&
            (link->to == ARC_NONE || isfinite(runner->exit_costs[link->to])))
            return i;
    }
    return ARC_NONE;
}

/* Plays a few runs for the goals that are in no run yet, and leaves the inputs of the best in
 * `best`. Returns how many of those goals it collects, or ARC_NONE if no run gets to the exit. */
static uint32_t find_best_run(struct runner *runner, arc_key_list *best) {
    struct arc_search *search = runner->search;
    uint32_t best_count = ARC_NONE;
    for (uint32_t i = 0; i < search->required_count; i++)
        runner->goals[i].priority = !runner->reach->goals.items[i].is_in_a_run;
    bool has_missed = true;
    /* A tight link of the frame search may work only from the very state in which it was found. So
     * one more run takes the exact way to a goal that the others have missed. */
    for (int i = 0; i < MAX_PLANS + search->needs_frame_search && has_missed && !search->has_failed;
         i++) {
        runner->follows_exactly = i > 0;
        play_run(runner, i < MAX_PLANS ? ARC_NONE : link_to_missed_goal(runner));
        bool counts = !runner->needs_exit || runner->now.node == ARC_NONE;
        uint32_t count = count_new_goals(runner);
        if (counts && (best_count == ARC_NONE || count > best_count)) {
            best_count = count;
            arc_key_list kept = runner->inputs;
            runner->inputs = *best;
            *best = kept;
        }
        has_missed = !counts;
        for (uint32_t goal = 0; goal < search->collectable_count; goal++) {
            has_missed |= wants(runner, goal);
            runner->goals[goal].priority *= wants(runner, goal) ? 4 : 1;
        }
    }
    return best_count;
}

static void play_runs(struct runner *runner) {
    struct arc_search *search = runner->search;
    const struct arc_graph *graph = runner->graph;
    uint32_t exit_link = ARC_NONE;
    for (uint32_t i = graph->links.count; i-- > 0;) {
        const struct arc_link *link = &graph->links.items[i];
        exit_link = link->to == ARC_NONE ? i : exit_link;
    }
    runner->needs_exit = exit_link != ARC_NONE;
    if (runner->needs_exit)
        runner->exit_position = graph->links.items[exit_link].takeoff.feet;
    find_exit_costs(runner);
    arc_key_list best = {0};
    uint32_t count = find_best_run(runner, &best);
    if (count == ARC_NONE && !search->has_failed)
        play_first_way_to(runner, exit_link);
    record_run(runner, count == ARC_NONE ? &runner->inputs : &best);
    while (runner->reach->definition->separate_runs && !search->has_failed) {
        count = find_best_run(runner, &best);
        if (count == ARC_NONE || !count)
            break;
        record_run(runner, &best);
    }
    ARC_RELEASE(search, best);
}

void arc_reach_play_runs(struct arc_reach *reach, struct arc_search *search) {
    size_t node_count = reach->graph.nodes.count;
    reach->runs.count = reach->run_inputs.count = reach->run_goals.count = 0;
    for (uint32_t i = 0; i < reach->goals.count; i++)
        reach->goals.items[i].is_in_a_run = false;
    struct runner runner = {
        reach,
        &reach->graph,
        search,
        {search, .mesh = &reach->mesh},
        .goals = arc_search_allocate(search, search->goal_count, sizeof *runner.goals),
        .prospects = arc_search_allocate(search, node_count, sizeof *runner.prospects),
        .exit_costs = arc_search_allocate(search, node_count, sizeof *runner.exit_costs),
        .labels = arc_search_allocate(search, node_count, sizeof *runner.labels),
    };
    if (!search->has_failed)
        play_runs(&runner);
    arc_runway_free(&runner.runway);
    runner.delayed_runway.search = search;
    arc_runway_free(&runner.delayed_runway);
    ARC_RELEASE(search, runner.platforms);
    arc_search_release(search, runner.goals, search->goal_count, sizeof *runner.goals);
    arc_search_release(search, runner.prospects, node_count, sizeof *runner.prospects);
    arc_search_release(search, runner.exit_costs, node_count, sizeof *runner.exit_costs);
    arc_search_release(search, runner.labels, node_count, sizeof *runner.labels);
    ARC_RELEASE(search, runner.inputs);
    ARC_RELEASE(search, runner.collected);
    ARC_RELEASE(search, runner.heap);
    ARC_RELEASE(search, runner.path);
    ARC_RELEASE(search, runner.required);
}

#include "reach/links.h"

enum {
    /* In steps of the budget at 60 fps: how much may go into failed tries at one destination, for
     * each take-off range and each number of air jumps. */
    REQUIRED_ALLOWANCE = 150000,
    OPTIONAL_ALLOWANCE = 4000,
    /* After a link has been found, this many more are played in the hope of an easier one. */
    MAX_IMPROVEMENTS = 3,
    /* Of the sections that a link from here cannot give an easier route, only this many get a link
     * from each range of take-offs on the ground, and one from each drop at speed. In a large level
     * it is one from the ground and none from a drop. */
    MAX_OPTIONAL_LINKS = 2,
    LARGE_LEVEL_SECTIONS = 2000,
    /* In seconds: how long a maneuver may take beyond its corridor, or without one. */
    SPARE_TIME = 1,
    UNGUIDED_TIME = 8,
    /* A goal that has a link stops being wanted after this many arrivals of the frame search. */
    MAX_GOAL_ARRIVALS = 64,
};

/* A destination that the sweep has proposed. */
struct arc_link_candidate {
    struct arc_destination destination;
    bool keeps_speed; /* It is for the fastest landing, and not for one that can stop. */
    uint32_t link;    /* its best link so far, or ARC_NONE */
    uint32_t slack;   /* that link's, or else that of the best one which is too tight, or 0 */
    uint32_t tight_link;
    uint32_t improvements;
    uint32_t arrivals; /* of the frame search */
    uint32_t round;    /* for which the allowance was given */
    size_t allowance;
    uint32_t next; /* in the list of its goal, or of its section if it has no goal */
};

static bool is_exit(const struct arc_link_finder *finder, uint32_t goal) {
    return goal != ARC_NONE && goal >= finder->search->collectable_count;
}

static struct arc_candidate_list *list_of(struct arc_link_finder *finder,
                                          struct arc_destination destination) {
    struct arc_candidate_list *list =
        &finder->lists[destination.goal == ARC_NONE
                           ? destination.section
                           : finder->mesh->sections.count + destination.goal];
    if (list->mark != finder->mark)
        *list = (struct arc_candidate_list){finder->mark, .first = ARC_NONE};
    return list;
}

/* Returns the candidate for a destination, which is added if it is new, or NULL. */
static struct arc_link_candidate *find_candidate(struct arc_link_finder *finder,
                                                 struct arc_destination destination,
                                                 bool keeps_speed) {
    struct arc_candidate_list *list = list_of(finder, destination);
    for (uint32_t i = list->first; i != ARC_NONE; i = finder->candidates.items[i].next) {
        struct arc_link_candidate *candidate = &finder->candidates.items[i];
        if (candidate->destination.section == destination.section &&
            candidate->keeps_speed == keeps_speed)
            return candidate;
    }
    if (!ARC_PUSH(finder->search, finder->candidates,
                  (struct arc_link_candidate){destination, keeps_speed, ARC_NONE,
                                              .tight_link = ARC_NONE, .next = list->first}))
        return NULL;
    list->first = finder->candidates.count - 1;
    return &finder->candidates.items[list->first];
}

static void skip(struct arc_link_finder *finder, struct arc_destination destination) {
    struct arc_candidate_list *list = list_of(finder, destination);
    if (!list->is_skipped && !list->is_settled && !finder->filter)
        list->is_skipped = ARC_PUSH(finder->search, finder->skipped, destination);
}

static bool passes_filter(const struct arc_link_finder *finder,
                          struct arc_destination destination) {
    return !finder->filter || finder->filter(finder->filter_context, destination);
}

static uint32_t best_slack(const struct arc_link_finder *finder,
                           struct arc_destination destination) {
    return destination.goal == ARC_NONE ? finder->section_slacks[destination.section]
                                        : finder->goal_slacks[destination.goal];
}

/* Returns whether a link from here could give a destination its first route, or an easier one. */
static bool may_improve(const struct arc_link_finder *finder, struct arc_destination destination) {
    return best_slack(finder, destination) < finder->route_slack;
}

static bool wants_goal(void *context, uint32_t goal) {
    struct arc_link_finder *finder = context;
    struct arc_destination destination = {ARC_NONE, goal};
    if (finder->filter)
        return !list_of(finder, destination)->is_settled && passes_filter(finder, destination);
    skip(finder, destination);
    return may_improve(finder, destination);
}

static bool is_worth_more(void *context, uint32_t section, uint32_t goal) {
    struct arc_link_finder *finder = context;
    struct arc_destination destination = {section, goal};
    if (section == finder->pilot.section || !passes_filter(finder, destination) ||
        list_of(finder, destination)->is_settled)
        return false;
    /* A goal on a floor that has no route yet may still be within a jump's reach. */
    uint32_t floor =
        goal == ARC_NONE || is_exit(finder, goal) ? ARC_NONE : finder->goal_floors[goal];
    return finder->filter || is_exit(finder, goal) ||
           (floor != ARC_NONE && !finder->section_slacks[floor]) ||
           (may_improve(finder, destination) &&
            best_slack(finder, destination) < finder->fair_slack);
}

static void pass_over(void *context, uint32_t section, uint32_t goal) {
    struct arc_link_finder *finder = context;
    if (section != finder->pilot.section)
        skip(finder, (struct arc_destination){section, goal});
}

static void come_near(void *context, uint32_t section, uint32_t goal) {
    struct arc_link_finder *finder = context;
    struct arc_destination destination = {section, goal};
    uint32_t floor =
        goal == ARC_NONE || is_exit(finder, goal) ? ARC_NONE : finder->goal_floors[goal];
    if (finder->filter ||
        (floor == ARC_NONE ? best_slack(finder, destination) : finder->section_slacks[floor]) > 1)
        return;
    struct arc_candidate_list *list = list_of(finder, destination);
    list->is_near = list->is_near || ARC_PUSH(finder->search, finder->near, destination);
}

static enum arc_link_kind kind_of(const struct arc_link_finder *finder, uint32_t from,
                                  const struct arc_maneuver_result *result) {
    const struct arc_section *sections = finder->mesh->sections.items;
    if (result->moves & (ARC_USES_PLATFORM | ARC_USES_DASH))
        return result->moves & ARC_USES_PLATFORM ? ARC_BY_RIDE : ARC_BY_DASH;
    if (result->moves & (ARC_USES_WALL_JUMP | ARC_USES_DROP_THROUGH))
        return result->moves & ARC_USES_WALL_JUMP ? ARC_BY_WALL_JUMP : ARC_BY_DROP_THROUGH;
    if (result->used_passage || result->used_spring)
        return result->used_passage ? ARC_BY_PASSAGE : ARC_BY_SPRING;
    if (result->has_jumped || result->has_flown)
        return result->has_jumped ? ARC_BY_JUMP : ARC_BY_DROP;
    return result->section != ARC_NONE &&
                   (sections[from].is_ladder || sections[result->section].is_ladder)
               ? ARC_BY_CLIMB
               : ARC_BY_WALK;
}

/* Makes a maneuver that begins in coyote time begin at the edge, where the body was still on its
 * section. Returns the state at which it then begins. */
static uint32_t begin_on_section(const struct arc_attempt *attempt, struct arc_maneuver *maneuver) {
    const struct arc_runway *runway = attempt->runway;
    *maneuver = attempt->maneuver;
    if (attempt->takeoff < runway->ground_count)
        return attempt->takeoff;
    uint32_t delay = attempt->takeoff - (runway->ground_count - 1);
    maneuver->count = 0;
    arc_maneuver_add(maneuver, 0, ARC_STICK_CONTROL, runway->direction);
    arc_maneuver_add(maneuver, delay, ARC_STICK_CONTROL, 0);
    for (uint32_t i = 0; i < attempt->maneuver.count; i++) {
        struct arc_key_change change = attempt->maneuver.changes[i];
        arc_maneuver_add(maneuver, change.frame + delay, change.control, change.value);
    }
    return runway->ground_count - 1;
}

static void add_approach(struct arc_link_finder *finder, const struct arc_runway *runway,
                         uint32_t state, struct arc_found_link *link) {
    link->takeoff = runway->states.items[state];
    link->approach.first = finder->inputs.count;
    arc_runway_copy_inputs(runway, state, &finder->inputs, false);
    link->approach.count = finder->inputs.count - link->approach.first;
    link->goals = (struct arc_range){finder->goals.count, 0};
}

bool arc_link_record(struct arc_link_finder *finder, const struct arc_attempt *attempt,
                     const struct arc_objective *objective, struct arc_found_link *link) {
    struct arc_search *search = finder->search;
    struct arc_pilot pilot = {search, finder->mesh, attempt->runway->section, NULL, NULL};
    add_approach(finder, attempt->runway, begin_on_section(attempt, &link->maneuver), link);
    struct arc_objective longer = *objective;
    longer.max_frames += attempt->runway->states.count - attempt->runway->ground_count;
    bool is_met =
        arc_maneuver_play(&pilot, &link->takeoff, &link->maneuver, &longer, &link->result);
    for (uint32_t i = 0; i < search->touched.count; i++)
        link->goals.count += ARC_PUSH(search, finder->goals, search->touched.items[i]);
    link->kind = kind_of(finder, pilot.section, &link->result);
    link->destination = (struct arc_destination){
        link->result.section, objective->goal_count ? *objective->goals : link->result.exit};
    link->slack = ARC_UNTIMED;
    return is_met && !search->has_failed;
}

static bool can_stop_after(const struct arc_link_finder *finder,
                           const struct arc_maneuver_result *result) {
    return result->section != ARC_NONE &&
           !arc_section_overshoot(&finder->mesh->sections.items[result->section], finder->search,
                                  result->player.feet.x, arc_player_velocity(&result->player).x);
}

static void raise_to(uint32_t *value, uint32_t least) {
    *value = *value < least ? least : *value;
}

/* Keeps a link that has been played, if it is the easiest so far for its destination. */
static void keep(struct arc_link_finder *finder, const struct arc_found_link *link,
                 bool keeps_speed) {
    struct arc_destination destination = link->destination;
    struct arc_link_candidate *candidate = find_candidate(finder, destination, keeps_speed);
    if (!candidate || link->slack <= candidate->slack)
        return;
    candidate->slack = link->slack;
    bool counts = link->slack >= finder->search->min_slack;
    arc_found_link_list *list = counts ? &finder->links : &finder->too_tight;
    uint32_t *index = counts ? &candidate->link : &candidate->tight_link;
    if (*index != ARC_NONE)
        list->items[*index] = *link;
    else if (ARC_PUSH(finder->search, *list, *link))
        *index = list->count - 1;
    /* A search with a filter only asks whether there is a link, so any link settles it. */
    uint32_t enough = finder->filter ? 0 : finder->search->easy_slack;
    bool has_choice = destination.goal != ARC_NONE && !is_exit(finder, destination.goal) &&
                      destination.section != finder->pilot.section;
    list_of(finder, destination)->is_settled |=
        counts && !keeps_speed && !has_choice && link->slack >= enough;
    uint32_t route_slack = link->slack < finder->route_slack ? link->slack : finder->route_slack;
    if (counts && destination.goal != ARC_NONE)
        raise_to(&finder->goal_slacks[destination.goal], route_slack);
    /* A landing that cannot stop may lead nowhere, so better ones are still looked for. */
    if (counts && destination.section != ARC_NONE)
        raise_to(&finder->section_slacks[destination.section],
                 can_stop_after(finder, &link->result) ? route_slack : 1);
}

/* Returns the objective for a destination. `exit` is where it ends if it has no section. */
static struct arc_objective objective_of(const struct arc_link_finder *finder,
                                         const struct arc_destination *destination, uint32_t exit,
                                         bool keeps_speed, uint32_t max_frames) {
    return (struct arc_objective){.section = destination->section,
                                  .exit = destination->section == ARC_NONE ? exit : ARC_NONE,
                                  .must_stop = !keeps_speed,
                                  .goals = &destination->goal,
                                  .goal_count = destination->goal != ARC_NONE &&
                                                !is_exit(finder, destination->goal),
                                  .max_frames = max_frames};
}

static bool is_same_attempt(const struct arc_attempt *a, const struct arc_attempt *b) {
    bool is_same = a->takeoff == b->takeoff;
    for (uint32_t i = 0; i < a->maneuver.count; i++)
        is_same &= a->maneuver.changes[i].frame == b->maneuver.changes[i].frame &&
                   a->maneuver.changes[i].control == b->maneuver.changes[i].control;
    return is_same;
}

/* Plays an attempt and, if it meets the objective, measures its slack and keeps it. Returns
 * whether it does. If not, `result` says what has happened instead. */
static bool prove(struct arc_link_finder *finder, const struct arc_attempt *attempt,
                  struct arc_objective objective, struct arc_maneuver_result *result) {
    struct arc_found_link link;
    bool is_met = arc_link_record(finder, attempt, &objective, &link);
    *result = link.result;
    if (!is_met)
        return false;
    struct arc_attempt centred = *attempt;
    uint32_t slack = arc_attempt_centre(&finder->pilot, &centred, &objective);
    if (is_same_attempt(attempt, &centred) ||
        arc_link_record(finder, &centred, &objective, &link)) {
        link.slack = slack;
        keep(finder, &link, !objective.must_stop);
    }
    return true;
}

/* Makes use of an attempt that has just been played, if it has got to anything that has no route.
 */
static void take_what_came(struct arc_link_finder *finder, const struct arc_attempt *attempt,
                           const struct arc_maneuver_result *result) {
    struct arc_search *search = finder->search;
    struct arc_destination destination = {result->section, result->exit};
    if (result->section == ARC_NONE && result->exit == ARC_NONE)
        return;
    uint32_t new_goal = ARC_NONE;
    for (uint32_t i = 0; i < search->touched.count; i++)
        if (!finder->goal_slacks[search->touched.items[i]])
            new_goal = search->touched.items[i];
    bool keeps_speed = result->exit == ARC_NONE && !can_stop_after(finder, result);
    struct arc_maneuver_result again;
    uint32_t max_frames = result->frames + arc_search_frames(search, SPARE_TIME);
    bool is_new = result->exit != ARC_NONE ? !finder->goal_slacks[result->exit]
                                           : !finder->section_slacks[result->section];
    const struct arc_link_candidate *candidate =
        is_new && result->section != finder->pilot.section && passes_filter(finder, destination)
            ? find_candidate(finder, destination, keeps_speed)
            : NULL;
    if (candidate && !candidate->slack)
        prove(finder, attempt,
              objective_of(finder, &destination, result->exit, keeps_speed, max_frames), &again);
    destination.goal = new_goal;
    candidate = new_goal != ARC_NONE && passes_filter(finder, destination)
                    ? find_candidate(finder, destination, keeps_speed)
                    : NULL;
    if (candidate && !candidate->slack)
        prove(finder, attempt,
              objective_of(finder, &destination, result->exit, keeps_speed, max_frames), &again);
}

/* Plays one input from the end of a runway, and keeps the link that comes of it. */
static void play_from_end(struct arc_link_finder *finder, const struct arc_runway *runway,
                          struct arc_keys keys) {
    struct arc_attempt attempt = {runway, runway->ground_count - 1, .times_takeoff = false};
    arc_maneuver_add(&attempt.maneuver, 0, ARC_STICK_CONTROL, keys.stick);
    arc_maneuver_add(&attempt.maneuver, 0, ARC_VERTICAL_CONTROL, keys.vertical);
    struct arc_objective anywhere = {
        ARC_NONE, ARC_NONE, .max_frames = arc_search_frames(finder->search, UNGUIDED_TIME)};
    struct arc_found_link link;
    if (!arc_link_record(finder, &attempt, &anywhere, &link))
        return;
    /* Nothing in it needs timing, so it can be kept as it is. */
    struct arc_maneuver_result result = link.result;
    if (result.section != finder->pilot.section && passes_filter(finder, link.destination))
        keep(finder, &link, result.exit == ARC_NONE && !can_stop_after(finder, &result));
    take_what_came(finder, &attempt, &result);
}

/* Keeps a link for each goal that a runway touches, from a state that can still stop if it has one.
 */
static void walk_to_goals(struct arc_link_finder *finder, const struct arc_runway *runway) {
    for (uint32_t i = 0; i < runway->touches.count; i++) {
        struct arc_runway_touch touch = runway->touches.items[i];
        bool ends_run = is_exit(finder, touch.goal);
        struct arc_destination destination = {ends_run ? ARC_NONE : runway->section, touch.goal};
        struct arc_candidate_list *list = list_of(finder, destination);
        if (list->is_walked_to || !passes_filter(finder, destination))
            continue;
        struct arc_found_link link = {destination, ARC_BY_WALK, .slack = ARC_UNTIMED};
        link.result = (struct arc_maneuver_result){runway->states.items[touch.state],
                                                   .section = destination.section,
                                                   .exit = ends_run ? touch.goal : ARC_NONE};
        list->is_walked_to = ends_run || can_stop_after(finder, &link.result);
        add_approach(finder, runway, touch.state, &link);
        link.goals.count = !ends_run && ARC_PUSH(finder->search, finder->goals, touch.goal);
        keep(finder, &link, !list->is_walked_to);
    }
}

/* Walks to each ladder that stands on the floor or passes through it, and takes hold of it. */
static void walk_to_ladders(struct arc_link_finder *finder, const struct arc_player *player) {
    struct arc_search *search = finder->search;
    const struct arc_navmesh *mesh = finder->mesh;
    const struct arc_section *floor = &mesh->sections.items[finder->pilot.section];
    double margin = 16 * search->field->skin;
    struct arc_aabb_tree_search found;
    arc_aabb_tree_search(&found, &mesh->tree, arc_aabb_inflate(floor->box, margin), player->feet);
    for (uint32_t i; (i = arc_navmesh_next(search, &found)) != ARC_NONE;) {
        struct arc_destination destination = {mesh->segments.items[i].section, ARC_NONE};
        const struct arc_section *ladder = &mesh->sections.items[destination.section];
        if (!ladder->is_ladder || !passes_filter(finder, destination))
            continue;
        struct arc_runway *runway = &finder->side_trip;
        arc_runway_start(runway, player, finder->pilot.section);
        double x =
            arc_max(arc_min(ladder->climb_x, floor->box.max.x - margin), floor->box.min.x + margin);
        arc_runway_walk_to(runway, x, true);
        if (runway->has_left)
            continue;
        double y = arc_runway_last(runway)->feet.y;
        struct arc_attempt attempt = {runway, runway->ground_count - 1, .times_takeoff = false};
        arc_maneuver_add(&attempt.maneuver, 0, ARC_VERTICAL_CONTROL,
                         ladder->box.max.y > y + margin ? 1 : -1);
        struct arc_maneuver_result result;
        prove(finder, &attempt, objective_of(finder, &destination, ARC_NONE, false, 2), &result);
    }
}

/* A proposal of the sweep, with its corridor once that has been traced. */
struct proposal {
    const struct arc_takeoff_range *range;
    struct arc_arrival arrival;
    bool is_traced;
};

static void trace(struct arc_link_finder *finder, struct proposal *proposal) {
    const struct arc_span *span = &finder->sweep.spans.items[proposal->arrival.span];
    if (!proposal->is_traced)
        arc_corridor_trace(&finder->corridor, &finder->sweep, proposal->arrival.span, span->left,
                           span->right);
    proposal->is_traced = true;
}

/* Returns whether to try hard for a destination that has no link from here. Most proposals that
 * fail a quick try lead to places that are easy to get to from elsewhere, so a first pass does not.
 */
static bool is_required(const struct arc_link_finder *finder, struct arc_destination destination) {
    return finder->filter || is_exit(finder, destination.goal);
}

/* Returns whether a candidate deserves one more try, and gives it the allowance of this round. */
static bool is_worth_trying(struct arc_link_finder *finder, struct arc_link_candidate *candidate,
                            const struct arc_takeoff_range *range) {
    const struct arc_search *search = finder->search;
    bool has_link = candidate->link != ARC_NONE;
    bool matters = finder->filter || is_exit(finder, candidate->destination.goal) ||
                   may_improve(finder, candidate->destination);
    if (candidate->slack >= search->easy_slack || candidate->improvements == MAX_IMPROVEMENTS)
        return false;
    /* A jump in coyote time has few frames to choose from, so it seldom improves on a link. */
    bool is_late_jump = range->presses && range->state != ARC_NONE;
    if (has_link && 2 * candidate->slack >= finder->fair_slack && (is_late_jump || !matters))
        return false;
    bool tries_hard = !has_link && is_required(finder, candidate->destination);
    uint32_t round = finder->round + finder->sweep.air_jumps_used;
    /* In a fine search, each flight has an allowance of its own. */
    candidate->round = search->is_fine && !has_link ? 0 : candidate->round;
    if (candidate->round != round) {
        if (!matters && !finder->optional_left)
            return false;
        finder->optional_left -= !matters;
        candidate->round = round;
        double allowance = tries_hard ? REQUIRED_ALLOWANCE : OPTIONAL_ALLOWANCE;
        candidate->allowance = (size_t)(allowance * search->easy_slack / 12);
    }
    return candidate->allowance;
}

/* Returns the slack that an attempt has to beat to be worth playing. */
static uint32_t slack_to_beat(const struct arc_link_finder *finder,
                              const struct arc_link_candidate *candidate) {
    if (candidate->link != ARC_NONE)
        return candidate->slack;
    if (is_required(finder, candidate->destination))
        return 0;
    uint32_t best = best_slack(finder, candidate->destination);
    return best < finder->fair_slack / 2 ? best : finder->fair_slack / 2;
}

/* Steers along a proposal's corridor and plays the result. Returns whether the destination has a
 * link afterwards. */
static bool try_destination(struct arc_link_finder *finder, struct proposal *proposal,
                            struct arc_destination destination, const struct arc_goal_pass *pass,
                            bool keeps_speed) {
    struct arc_search *search = finder->search;
    struct arc_link_candidate *candidate = find_candidate(finder, destination, keeps_speed);
    if (!candidate || !is_worth_trying(finder, candidate, proposal->range))
        return candidate && candidate->link != ARC_NONE;
    size_t index = (size_t)(candidate - finder->candidates.items);
    size_t steps_before = search->budget.collision_tests;
    bool has_link = candidate->link != ARC_NONE;
    bool tries_hard = !has_link && is_required(finder, destination);
    bool steers_to_stop = !keeps_speed && destination.section != ARC_NONE &&
                          proposal->arrival.kind != ARC_ENTERS_PASSAGE;
    trace(finder, proposal);
    struct arc_steering_request request = {
        proposal->range,
        pass,
        steers_to_stop ? &finder->mesh->sections.items[destination.section] : NULL,
        proposal->arrival.kind == ARC_GRABS,
        tries_hard ? ARC_MAX_STICK_TURNS
                   : may_improve(finder, destination) &&
                         2 * best_slack(finder, destination) < finder->fair_slack,
        slack_to_beat(finder, candidate),
        pass && !best_slack(finder, destination)
            ? 2 * search->easy_slack
            : search->easy_slack + (search->min_slack > 0 ? search->easy_slack : 0)};
    struct arc_attempt attempt;
    if (arc_corridor_steer(&finder->corridor, &request, &attempt)) {
        uint32_t max_frames = attempt.maneuver.changes[attempt.maneuver.count - 1].frame +
                              finder->corridor.slices.count + arc_search_frames(search, SPARE_TIME);
        struct arc_maneuver_result result;
        if (prove(finder, &attempt,
                  objective_of(finder, &destination, proposal->arrival.target, keeps_speed,
                               max_frames),
                  &result))
            finder->candidates.items[index].improvements += has_link;
        else
            take_what_came(finder, &attempt, &result);
    }
    candidate = &finder->candidates.items[index];
    size_t spent = steps_before - search->budget.collision_tests;
    candidate->allowance -= spent < candidate->allowance ? spent : candidate->allowance;
    return candidate->link != ARC_NONE;
}

/* Tries for a landing that can stop. Where that fails, or where the section is too short for a
 * run-up, it also tries for one that keeps its speed. */
static void try_landings(struct arc_link_finder *finder, struct proposal *proposal,
                         struct arc_destination destination, const struct arc_goal_pass *pass) {
    if (!passes_filter(finder, destination))
        return;
    bool is_found = try_destination(finder, proposal, destination, pass, false);
    if ((proposal->arrival.kind != ARC_LANDS && proposal->arrival.kind != ARC_GRABS) ||
        isinf(finder->search->character->acceleration))
        return;
    const struct arc_section *section = &finder->mesh->sections.items[destination.section];
    if ((!is_found && finder->filter) || (!pass && arc_section_is_short(finder->search, section)))
        try_destination(finder, proposal, destination, pass, true);
}

static void try_arrival(struct arc_link_finder *finder, const struct arc_takeoff_range *range,
                        struct arc_arrival arrival) {
    struct proposal proposal = {range, arrival, false};
    bool ends_run = arrival.kind == ARC_EXITS;
    uint32_t section = ends_run ? ARC_NONE : arrival.target;
    if (section != finder->pilot.section)
        try_landings(finder, &proposal,
                     (struct arc_destination){section, ends_run ? arrival.target : ARC_NONE}, NULL);
    uint32_t goal = finder->sweep.spans.items[arrival.span].goal;
    if (goal == ARC_NONE)
        return;
    /* A quick search looks for the other goals on the way only if the latest is worth a try. */
    struct arc_link_candidate *latest =
        finder->filter || !wants_goal(finder, goal)
            ? NULL
            : find_candidate(finder, (struct arc_destination){section, goal}, false);
    if (!finder->filter && !(latest && is_worth_trying(finder, latest, range)))
        return;
    trace(finder, &proposal);
    for (uint32_t i = 0; i < finder->corridor.passes.count; i++) {
        const struct arc_goal_pass *pass = &finder->corridor.passes.items[i];
        if (wants_goal(finder, pass->goal))
            try_landings(finder, &proposal, (struct arc_destination){section, pass->goal}, pass);
    }
}

static void sweep_ranges(struct arc_link_finder *finder) {
    struct arc_link_sweep *sweep = &finder->sweep;
    arc_link_sweep_reset(sweep);
    for (uint32_t i = 0; i < finder->takeoffs.ranges.count; i++) {
        const struct arc_takeoff_range *range = &finder->takeoffs.ranges.items[i];
        finder->round += ARC_MAX_MOVES;
        bool is_large = finder->mesh->sections.count > LARGE_LEVEL_SECTIONS;
        bool is_drop = !range->presses && !is_large;
        if (range->state == ARC_NONE)
            finder->optional_left = is_large ? 1 : MAX_OPTIONAL_LINKS;
        else
            finder->optional_left = is_drop && !range->is_slow;
        arc_link_sweep_start(sweep, range);
        while (arc_link_sweep_next_flight(sweep))
            for (uint32_t j = 0; j < sweep->arrivals.count; j++)
                try_arrival(finder, range, sweep->arrivals.items[j]);
        finder->extent = arc_aabb_union(finder->extent, sweep->extent);
    }
}

static void start_finding(struct arc_link_finder *finder, uint32_t section) {
    finder->links.count = finder->too_tight.count = 0;
    finder->skipped.count = finder->near.count = finder->failed.count = 0;
    finder->inputs.count = finder->goals.count = finder->candidates.count = 0;
    finder->mark++;
    finder->route_slack = finder->section_slacks[section];
    finder->pilot = (struct arc_pilot){finder->search, finder->mesh, section, NULL, NULL};
    finder->extent = finder->mesh->sections.items[section].box;
}

void arc_links_find(struct arc_link_finder *finder, const struct arc_player *player,
                    uint32_t section, arc_destination_filter *filter, void *context) {
    struct arc_search *search = finder->search;
    finder->filter = filter;
    finder->filter_context = context;
    start_finding(finder, section);
    arc_takeoffs_find(&finder->takeoffs, player, section);
    for (uint32_t i = 0; i < finder->takeoffs.runway_count && !search->has_failed; i++) {
        const struct arc_runway *runway = &finder->takeoffs.runways.items[i];
        walk_to_goals(finder, runway);
        if (runway->has_left)
            play_from_end(finder, runway, runway->last_keys);
    }
    if (search->field->world->ladders && !finder->mesh->sections.items[section].is_ladder)
        walk_to_ladders(finder, player);
    sweep_ranges(finder);

    for (uint32_t i = 0; i < finder->candidates.count; i++) {
        struct arc_link_candidate candidate = finder->candidates.items[i];
        if (candidate.link == ARC_NONE && !candidate.keeps_speed &&
            !is_required(finder, candidate.destination))
            skip(finder, candidate.destination);
        if (filter && !candidate.slack && !candidate.keeps_speed)
            (void)ARC_PUSH(search, finder->failed, candidate.destination);
    }
}

static struct arc_destination destination_of(const struct arc_maneuver_result *result,
                                             uint32_t goal) {
    return (struct arc_destination){result->section, goal == ARC_NONE ? result->exit : goal};
}

static bool keeps_speed_after(const struct arc_link_finder *finder,
                              const struct arc_maneuver_result *result) {
    return result->exit == ARC_NONE && !can_stop_after(finder, result);
}

/* Arrivals that follow one another are nearly the same, so once a destination has a link, ever
 * fewer of them are played in the hope of an easier one. */
static bool wants_arrival(void *context, const struct arc_maneuver_result *result, uint32_t goal) {
    struct arc_link_finder *finder = context;
    struct arc_destination destination = destination_of(result, goal);
    struct arc_link_candidate *candidate =
        passes_filter(finder, destination)
            ? find_candidate(finder, destination, keeps_speed_after(finder, result))
            : NULL;
    if (!candidate)
        return false;
    struct arc_candidate_list *list = list_of(finder, destination);
    list->arrivals += candidate->link != ARC_NONE;
    list->is_settled |= goal != ARC_NONE && list->arrivals >= MAX_GOAL_ARRIVALS;
    uint32_t count = ++candidate->arrivals;
    if (candidate->link == ARC_NONE)
        return count <= 16 || count % 16 == 0;
    bool is_power_of_four = (count & (count - 1)) == 0 && count % 3 == 1;
    return candidate->slack < finder->fair_slack && may_improve(finder, destination) &&
           count <= 256 && is_power_of_four;
}

static bool take_arrival(void *context, const struct arc_attempt *attempt,
                         const struct arc_maneuver_result *result, uint32_t goal) {
    struct arc_link_finder *finder = context;
    struct arc_destination destination = destination_of(result, goal);
    if (!attempt) {
        finder->frame_search.is_cut_short |= !best_slack(finder, destination);
        return true;
    }
    uint32_t max_frames = result->frames + arc_search_frames(finder->search, SPARE_TIME);
    struct arc_maneuver_result again;
    prove(finder, attempt,
          objective_of(finder, &destination, result->exit, keeps_speed_after(finder, result),
                       max_frames),
          &again);
    return !finder->needs_one_link || !list_of(finder, destination)->is_settled;
}

void arc_links_search_frames(struct arc_link_finder *finder, const struct arc_player *player,
                             uint32_t section, arc_destination_filter *filter, void *context,
                             const struct arc_visitor *visitor) {
    finder->filter = filter;
    finder->filter_context = context;
    finder->needs_one_link = !visitor;
    start_finding(finder, section);
    /* Visitors are nodes, whose numbers never get near those that are made up here. */
    arc_frame_search_run(
        &finder->frame_search, player, section,
        visitor ? *visitor : (struct arc_visitor){ARC_MAX_VISITOR - finder->mark, NULL, NULL});
}

static void wander_from(struct arc_link_finder *finder, const struct arc_attempt *attempt,
                        arc_state_filter *filter, void *context) {
    struct arc_objective objective = {
        ARC_NONE, ARC_NONE, .max_frames = arc_search_frames(finder->search, UNGUIDED_TIME)};
    struct arc_maneuver_result result;
    if (!arc_maneuver_play(&finder->pilot, &attempt->runway->states.items[attempt->takeoff],
                           &attempt->maneuver, &objective, &result) ||
        !can_stop_after(finder, &result) || !filter(context, &result.player, result.section))
        return;
    /* The slack is measured on a copy, because another take-off would end in another state. */
    struct arc_attempt centred = *attempt;
    struct arc_found_link link;
    objective.section = result.section;
    uint32_t slack = arc_attempt_centre(&finder->pilot, &centred, &objective);
    arc_link_record(finder, attempt, &objective, &link);
    link.slack = slack;
    (void)ARC_PUSH(finder->search, finder->links, link);
}

void arc_links_wander(struct arc_link_finder *finder, const struct arc_player *player,
                      uint32_t section, arc_state_filter *filter, void *context) {
    enum { TAKEOFFS = 6 }; /* on each runway */
    start_finding(finder, section);
    arc_takeoffs_find(&finder->takeoffs, player, section);
    for (uint32_t i = 0; i < finder->takeoffs.fast_count && !finder->search->has_failed; i++) {
        const struct arc_runway *runway = &finder->takeoffs.runways.items[i];
        struct arc_attempt attempt = {runway, runway->ground_count - 1, .times_takeoff = false};
        arc_maneuver_add(&attempt.maneuver, 0, ARC_STICK_CONTROL, runway->direction);
        if (runway->has_left && runway->direction)
            wander_from(finder, &attempt, filter, context);
        arc_maneuver_add(&attempt.maneuver, 0, ARC_JUMP_CONTROL, 1);
        attempt.times_takeoff = true;
        int64_t stride = 1 + (runway->ground_count - runway->first_takeoff) / TAKEOFFS;
        for (int64_t state = runway->ground_count - 1;
             state > runway->first_takeoff && runway->direction; state -= stride) {
            attempt.takeoff = (uint32_t)state;
            wander_from(finder, &attempt, filter, context);
        }
    }
}

/* Counts each goal that can be touched on foot as easy from the start. Jumps for it are then looked
 * for only if it turns out that its floor is of no use. */
static void find_goals_on_floors(struct arc_link_finder *finder) {
    struct arc_search *search = finder->search;
    struct arc_body body = search->field->body;
    for (uint32_t goal = 0; goal < search->collectable_count && !search->has_failed; goal++) {
        struct arc_aabb box = arc_touching_feet(search->field->triggers[goal].box, body);
        struct arc_aabb_tree_search found;
        arc_aabb_tree_search(&found, &finder->mesh->tree, box, box.min);
        uint32_t segment = arc_navmesh_next(search, &found);
        finder->goal_floors[goal] =
            segment == ARC_NONE ? ARC_NONE : finder->mesh->segments.items[segment].section;
        finder->goal_slacks[goal] = segment == ARC_NONE ? 0 : search->easy_slack;
    }
}

void arc_link_finder_restart(struct arc_link_finder *finder, uint64_t door_keys) {
    struct arc_search *search = finder->search;
    arc_search_spend(search, (size_t)finder->mesh->sections.count + search->goal_count);
    for (uint32_t i = 0; i < finder->mesh->sections.count; i++)
        finder->section_slacks[i] = 0;
    for (uint32_t i = 0; i < search->goal_count; i++) {
        bool is_easy = i < search->collectable_count && finder->goal_floors[i] != ARC_NONE;
        finder->goal_slacks[i] =
            is_easy || arc_search_door_key(search, i) & door_keys ? search->easy_slack : 0;
    }
    arc_frame_search_forget(&finder->frame_search);
}

void arc_link_finder_start(struct arc_link_finder *finder, struct arc_search *search,
                           const struct arc_navmesh *mesh, const uint32_t *passage_ends) {
    size_t count = (size_t)mesh->sections.count + search->goal_count;
    *finder = (struct arc_link_finder){
        search,
        mesh,
        arc_search_allocate(search, mesh->sections.count, sizeof(uint32_t)),
        arc_search_allocate(search, search->goal_count, sizeof(uint32_t)),
        .goal_floors = arc_search_allocate(search, search->goal_count, sizeof(uint32_t)),
        .takeoffs = {search, .mesh = mesh},
        .sweep = {search, mesh, passage_ends, wants_goal, is_worth_more, pass_over, come_near,
                  .context = finder},
        .corridor = {search, .takeoffs = &finder->takeoffs},
        .frame_search = {search, mesh, &finder->takeoffs, wants_goal, wants_arrival, take_arrival,
                         .context = finder},
        .side_trip = {search, .mesh = mesh},
        .lists = arc_search_allocate(search, count, sizeof *finder->lists),
    };
    finder->fair_slack = (uint32_t)arc_max(2 * search->easy_slack / 3.0, search->min_slack);
    find_goals_on_floors(finder);
}

void arc_link_finder_free(struct arc_link_finder *finder) {
    struct arc_search *search = finder->search;
    free(finder->section_slacks);
    free(finder->goal_slacks);
    free(finder->goal_floors);
    free(finder->lists);
    ARC_RELEASE(search, finder->links);
    ARC_RELEASE(search, finder->too_tight);
    ARC_RELEASE(search, finder->inputs);
    ARC_RELEASE(search, finder->goals);
    ARC_RELEASE(search, finder->skipped);
    ARC_RELEASE(search, finder->near);
    ARC_RELEASE(search, finder->failed);
    ARC_RELEASE(search, finder->candidates);
    arc_takeoffs_free(&finder->takeoffs);
    arc_link_sweep_free(&finder->sweep);
    arc_frame_search_free(&finder->frame_search);
    arc_corridor_free(&finder->corridor);
    arc_runway_free(&finder->side_trip);
}

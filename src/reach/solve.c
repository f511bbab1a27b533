/* Reads a request to /reach, and runs the steps of the search in order. */
#include "reach/reach.h"

#include "core/trajectory/sampler.h"

#include <stdio.h>

enum {
    /* The limit on a level's floors. Each air jump makes a floor count this much more. */
    MAX_SURFACES = 60000,
    AIR_JUMP_WEIGHT = 4,
};

/* In seconds. A player has no trouble with an input that may come at any time in this long. */
#define EASY_SLACK_TIME 0.2
/* In seconds. Slack beyond this is of no interest, and costs time to measure. */
#define MAX_SLACK_TIME 0.5

#define REACH(member, type) ARC_FIELD(struct arc_reach_definition, member, type)
#define PLAY(member, type) ARC_FIELD(struct arc_play_definition, member, type)
#define LIST(...) ARC_PLACE_LIST(struct arc_play_definition, __VA_ARGS__)
#define PATH(...) (&(struct arc_field_path){__VA_ARGS__})

_Static_assert(offsetof(struct arc_reach_definition, play) == 0,
               "the fields of a play's definition are used at their own offsets");

const struct arc_field arc_reach_fields[] = {
    ARC_CHARACTER(struct arc_play_definition),
    {PLAY(start, ARC_OBJECT), ARC_PLACE,
     .about = "Where the feet start: a point, or the middle of a marker's bottom edge. The default "
              "is the one marker that is named like the player or, failing that, like a start or a "
              "spawn point. The body falls from there to its first floor."},
    {LIST(goals, goal_count, struct arc_place, arc_goal_item),
     .about = "The things to collect. The body collects one when it overlaps its box or contains "
              "its point, on foot or in the air."},
    {PLAY(exit, ARC_OBJECT), ARC_PLACE,
     .about = "Where the level ends, after all goals have been collected. If it names several "
              "markers, any one of them will do."},
    {PLAY(exit_mode, ARC_CHOICE), .choice = arc_exit_mode_name,
     .about = "With `touch`, the default, touching the exit ends the run. With `interact` the "
              "player may pass it and come back, as with a door that needs a key press."},
    {REACH(separate_runs, ARC_BOOLEAN), ARC_DEFAULT(false),
     .about = "For a level with branches on purpose: each goal only has to be collected in some "
              "run that ends at the exit, and not all in one."},
    {LIST(springs, spring_count, struct arc_spring, arc_spring_item),
     .about = "A body that comes down on `at` or walks onto it is launched, to a `height` above "
              "its top or at an upward `velocity`."},
    {LIST(passages, passage_count, struct arc_passage, arc_passage_item),
     .about = "One-way doors, teleporters or lifts. A body that enters `from` starts again, at "
              "rest, at `to`."},
    ARC_FIXTURE_FIELDS,
    {PLAY(edges, ARC_OBJECT), .members = arc_edge_fields,
     .about = "What each side of the level's `bounds` is: `wall`, `open`, `death` or `exit`. By "
              "default the left and right are walls, the top is open and the bottom is death."},
    {REACH(min_slack, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "The minimum slack of a jump, in frames. Jumps with less are left out, which shows "
              "the level as a beginner finds it."},
    {PLAY(fps, ARC_NUMBER), .sign = ARC_POSITIVE, .maximum = ARC_MAX_FPS,
     .about = "The frame rate at which the character is played: 60 by default, or the engine's own "
              "fixed rate."},
    {PLAY(engine, ARC_OBJECT), .members = arc_engine_fields, .shorthand = ARC_AS_FIRST,
     .about = "Moves the body as that engine does, with its integrator and damping, and not along "
              "the exact curve. Its name may stand alone."},
    {0},
};

const char *arc_link_kind_name(enum arc_link_kind kind) {
    static const char *const names[] = {[ARC_BY_JUMP] = "jump",
                                        [ARC_BY_DROP] = "drop",
                                        [ARC_BY_CLIMB] = "climb",
                                        [ARC_BY_SPRING] = "spring",
                                        [ARC_BY_PASSAGE] = "passage",
                                        [ARC_BY_WALK] = "walk",
                                        [ARC_BY_WALL_JUMP] = "wall_jump",
                                        [ARC_BY_DASH] = "dash",
                                        [ARC_BY_DROP_THROUGH] = "drop_through",
                                        [ARC_BY_RIDE] = "ride"};
    return names[kind];
}

const char *arc_move_use_name(size_t bit) {
    static const char *const names[] = {"air_jump",     "wall_slide", "wall_jump", "dash",
                                        "drop_through", "ledge_grab", "ride"};
    return bit < ARC_COUNT(names) ? names[bit] : NULL;
}

static void add_goal(struct arc_reach *reach, struct arc_search *search, struct arc_place place,
                     bool is_exit) {
    (void)ARC_PUSH(search, reach->goals,
                   (struct arc_goal_report){
                       place, is_exit, arc_search_door_key(search, reach->goals.count) != 0,
                       .slack = ARC_UNTIMED, .blocker = ARC_NONE, .short_by = INFINITY});
}

/* Lists the goals, the door keys and the exits. An edge that is an exit becomes a goal with no
 * thickness. */
static void list_goals(struct arc_reach *reach, struct arc_search *search) {
    static const char *const edge_names[] = {"left edge", "right edge", "top edge", "bottom edge"};
    const struct arc_play *play = &reach->play;
    search->required_count = (uint32_t)play->first.goal_count;
    search->collectable_count = search->required_count + (uint32_t)play->first.door_key_count;
    for (size_t i = 0; i < play->field.trigger_count && play->triggers[i].kind <= ARC_EXIT_TRIGGER;
         i++)
        add_goal(reach, search, play->trigger_places[i],
                 play->triggers[i].kind == ARC_EXIT_TRIGGER);
    for (enum arc_edge edge = 0; edge < ARC_EDGE_COUNT; edge++) {
        search->edge_goals[edge] = ARC_NONE;
        if (play->field.edges[edge] != ARC_EXIT_EDGE)
            continue;
        struct arc_rectangle side = play->field.world->definition.bounds;
        if (edge == ARC_LEFT_EDGE || edge == ARC_RIGHT_EDGE) {
            side.x += edge == ARC_RIGHT_EDGE ? side.width : 0;
            side.width = 0;
        } else {
            side.y += (edge == ARC_TOP_EDGE) == (play->field.axes.up > 0) ? side.height : 0;
            side.height = 0;
        }
        search->edge_goals[edge] = reach->goals.count;
        add_goal(reach, search, (struct arc_place){edge_names[edge], side, NULL}, true);
    }
    search->goal_count = reach->goals.count;
}

static bool check_surface_count(const struct arc_reach *reach, struct arc_problem *problem) {
    size_t air_jumps = reach->play.character.air_jump_count;
    size_t limit = MAX_SURFACES / (1 + AIR_JUMP_WEIGHT * air_jumps);
    return reach->mesh.surfaces.count <= limit ||
           arc_fail(problem, ARC_LIMIT, "level",
                    "the level has %u floors; the limit is %zu with %zu air jumps",
                    reach->mesh.surfaces.count, limit, air_jumps);
}

/* Lets a body fall straight down from `*feet` to its first floor, and moves `*feet` there. If there
 * is no safe floor, a ladder that the feet are in will do. Returns the section, or ARC_NONE with a
 * problem for the field at `path`. */
static uint32_t settle(const struct arc_reach *reach, struct arc_search *search,
                       struct arc_vec2 *feet, const struct arc_field_path *path) {
    const struct arc_playfield *field = search->field;
    struct arc_kinematic_body body = {&search->simulator.solids, *feet, false, NULL, NULL};
    struct arc_contacts contacts = {.on_floor = false};
    double bottom = arc_min(reach->mesh.lowest, feet->y) - search->height;
    while (!contacts.on_floor && body.feet.y > bottom && arc_search_spend(search, 1)) {
        arc_kinematic_move(&body, (struct arc_vec2){0, bottom - search->height - body.feet.y},
                           &contacts);
        /* The top of a spring ends a fall without being a floor, and a platform is no surface. */
        contacts.on_floor &= !field->platform_count || arc_kinematic_is_on_fixed_floor(&body);
        body.feet.y -= contacts.on_floor ? 0 : 2 * field->skin;
    }
    uint32_t section = contacts.on_floor
                           ? arc_navmesh_section_at(&reach->mesh, search, body.feet, false)
                           : ARC_NONE;
    if (section != ARC_NONE)
        *feet = body.feet;
    else
        section = arc_navmesh_section_at(&reach->mesh, search, *feet, true);
    if (section != ARC_NONE || search->has_failed)
        return section;

    struct arc_name_list markers = {0};
    arc_places_list(&field->world->definition, &markers);
    (void)arc_fail_at(
        search->problem, ARC_INFEASIBLE, path,
        "puts the feet at (%.10g, %.10g), where the body %s; give another [x, y], or a "
        "marker. The level has %s",
        feet->x + 0.0, field->axes.up * feet->y + 0.0,
        contacts.on_floor ? "comes to no safe floor" : "falls out of the level",
        arc_name_list_text(&markers));
    return ARC_NONE;
}

/* Returns a coordinate as the reply prints it, so that a run from the reply's start is exactly the
 * run that the search has played. */
static double as_printed(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    return strtod(text, NULL);
}

static bool find_start(struct arc_reach *reach, struct arc_search *search) {
    struct arc_vec2 feet = reach->play.first.player.feet;
    arc_simulator_set_fixtures(&search->simulator, &reach->play.first.player);
    reach->start_section = settle(reach, search, &feet, PATH(NULL, "start", 0));
    arc_simulator_spawn(&search->simulator, &reach->start,
                        (struct arc_vec2){as_printed(feet.x), as_printed(feet.y)});
    return reach->start_section != ARC_NONE;
}

/* Fills in the section that each passage leads to. */
static bool find_passage_ends(const struct arc_reach *reach, struct arc_search *search,
                              uint32_t *ends) {
    arc_simulator_set_fixtures(&search->simulator, &(struct arc_player){.door_keys = UINT64_MAX});
    for (size_t i = 0; i < search->field->trigger_count; i++) {
        const struct arc_trigger *trigger = &search->field->triggers[i];
        struct arc_vec2 feet = trigger->destination;
        if (trigger->kind != ARC_PASSAGE_TRIGGER)
            continue;
        ends[i] = settle(reach, search, &feet,
                         PATH(PATH(PATH(NULL, "passages", 0), NULL, trigger->index), "to", 0));
        if (ends[i] == ARC_NONE)
            return false;
    }
    return true;
}

static void explore(struct arc_reach *reach, struct arc_search *search,
                    const uint32_t *passage_ends) {
    struct arc_player player = reach->start;
    struct arc_frame_events events;
    if (reach->mesh.sections.items[reach->start_section].is_ladder)
        arc_search_step(search, &player, (struct arc_keys){0, 1, false, false}, &events);
    arc_graph_explore(&reach->graph, search, &reach->mesh, passage_ends, &player,
                      reach->start_section);
}

/* The graph has only a few of the links to each goal. If the runs miss some goals, this looks for
 * their other links, and plays the runs again with those. */
static void play_runs(struct arc_reach *reach, struct arc_search *search) {
    enum { MAX_ROUNDS = 3 };
    bool *is_missed = arc_search_allocate(search, reach->goals.count, sizeof *is_missed);
    for (int round = 1; !search->has_failed; round++) {
        arc_reach_play_runs(reach, search);
        bool has_missed = false;
        for (uint32_t i = 0; i < search->required_count; i++)
            has_missed |= is_missed[i] = !reach->goals.items[i].is_in_a_run;
        if (!has_missed || round == MAX_ROUNDS || search->has_failed ||
            !arc_graph_look_harder(&reach->graph, is_missed, round > 1))
            break;
    }
    free(is_missed);
}

/* A level that was not searched in full may be complete for all that, so it gets no "no". */
static void refuse_if_cut_short(const struct arc_reach *reach, struct arc_search *search) {
    for (uint32_t i = 0; i < reach->graph.nodes.count && !reach->is_complete && !search->has_failed;
         i++) {
        const struct arc_graph_node *node = &reach->graph.nodes.items[i];
        if (!node->is_cut_short)
            continue;
        arc_search_give_up(search);
        (void)arc_fail(
            search->problem, ARC_LIMIT, "level",
            "no way to finish the level was found, but the ways on from (%.6g, %.6g) "
            "are too many or too long to try; check a part of the level at a time, or with "
            "fewer moving platforms or moves",
            node->player.feet.x + 0.0, search->field->axes.up * node->player.feet.y + 0.0);
    }
}

static bool run_search(struct arc_reach *reach, struct arc_search *search,
                       enum arc_replay_choice replays) {
    const struct arc_reach_definition *definition = reach->definition;
    search->simulator.can_pass_exit = definition->play.exit_mode == ARC_EXIT_ON_INTERACT;
    search->min_slack = definition->min_slack;
    search->easy_slack = (uint32_t)arc_clamp(ceil(definition->min_slack),
                                             arc_search_frames(search, EASY_SLACK_TIME), 1e6);
    search->max_slack =
        (uint32_t)arc_max(search->easy_slack, arc_search_frames(search, MAX_SLACK_TIME));
    list_goals(reach, search);
    uint32_t *passage_ends =
        arc_search_allocate(search, search->field->trigger_count, sizeof *passage_ends);
    bool is_ready = passage_ends &&
                    arc_navmesh_build(&reach->mesh, search, reach->play.first.player.feet.x) &&
                    check_surface_count(reach, search->problem) && find_start(reach, search) &&
                    find_passage_ends(reach, search, passage_ends);
    if (is_ready)
        explore(reach, search, passage_ends);
    if (is_ready && !search->has_failed)
        play_runs(reach, search);
    if (is_ready && !search->has_failed)
        arc_reach_find_routes(reach, search);
    refuse_if_cut_short(reach, search);
    if (is_ready && !search->has_failed)
        arc_reach_find_near_misses(reach, search);
    if (is_ready && !search->has_failed && replays != ARC_REPLAY_NONE)
        arc_reach_write_replays(reach, search, replays);
    arc_graph_finish(&reach->graph);
    free(passage_ends);
    return is_ready;
}

bool arc_reach_solve(const struct arc_reach_definition *definition, const struct arc_space *space,
                     enum arc_replay_choice replays, struct arc_reach *reach,
                     struct arc_budget *budget, struct arc_warnings *warnings,
                     struct arc_problem *problem) {
    reach->definition = definition;
    if (!arc_fields_check(arc_reach_fields, definition, NULL, problem))
        return false;
    if (!space->world || !space->world->definition.solid_count)
        return arc_fail(problem, ARC_MISSING, "level", "a search needs a level with solids");
    /* With no inputs, this only sets up the character, the triggers and the start. */
    if (!arc_play_run(&definition->play, space, &reach->play, budget, warnings, problem))
        return false;

    struct arc_search search;
    arc_search_start(&search, &reach->play.field, reach->play.setup, budget, problem);
    bool is_ready = run_search(reach, &search, replays);
    if (!arc_search_finish(&search) || !is_ready)
        return false;
    bool has_missed_goals = false;
    for (uint32_t i = 0; i < reach->goals.count; i++)
        has_missed_goals |= !reach->goals.items[i].is_reached && !reach->goals.items[i].is_door_key;
    arc_fixtures_warn(&reach->play.fixtures, &reach->play.field, has_missed_goals, warnings);
    return true;
}

void arc_reach_free(struct arc_reach *reach) {
    arc_play_free(&reach->play);
    arc_navmesh_free(&reach->mesh);
    arc_graph_free(&reach->graph);
    free(reach->goals.items);
    free(reach->surfaces);
    free(reach->links.items);
    free(reach->route_links.items);
    free(reach->runs.items);
    free(reach->run_inputs.items);
    free(reach->run_goals.items);
    free(reach->blockers.items);
    free(reach->replay_events.items);
    free(reach->link_points.items);
}

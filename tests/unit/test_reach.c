/* Tests the parts of the search behind /reach against what can be worked out without them: the
 * navigation mesh against a grid's cells, the sweep against played jumps, and slack and components
 * against brute force. */
#include "reach/reach.h"
#include "support.h"

#include <string.h>

enum { TILE = 16, COLUMNS = 20, ROWS = 12, GOALS = 3 };

/* A random room of tiles with y upward, a character, and the search of that room. */
struct room {
    char cells[ROWS][COLUMNS]; /* '#' is a solid, '-' a one-way top and '^' a hazard */
    struct arc_solid solids[ROWS * COLUMNS], hazards[ROWS * COLUMNS];
    struct arc_place goals[GOALS];
    struct arc_world world;
    struct arc_reach_definition definition;
    struct arc_reach reach;
    struct arc_budget budget;
    struct arc_problem problem;
    /* A second search of the same playfield, with which the tests call its parts. */
    struct arc_search search;
};

static struct room room;

static void fill_cells(struct random *random) {
    memset(room.cells, ' ', sizeof room.cells);
    for (size_t strokes = 0; strokes < 22; strokes++) {
        char cell = "####--^"[random_below(random, 7)];
        size_t row = random_below(random, ROWS);
        size_t column = 3 + random_below(random, COLUMNS - 3);
        for (size_t end = column + 1 + random_below(random, 4); column < end && column < COLUMNS;
             column++)
            room.cells[row][column] = cell;
    }
    memset(room.cells[3], '#', 2);
}

static void build_world(void) {
    struct arc_world_definition level = {
        .solids = room.solids,
        .hazards = room.hazards,
        .bounds = {ARC_ABSENT, ARC_ABSENT, ARC_ABSENT, ARC_ABSENT}};
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            char cell = room.cells[row][column];
            struct arc_solid tile = {{TILE * column, TILE * row, TILE, TILE},
                                     .one_way = cell == '-'};
            if (cell == '^')
                room.hazards[level.hazard_count++] = tile;
            else if (cell != ' ')
                room.solids[level.solid_count++] = tile;
        }
    }
    ck_assert(arc_world_build(&level, &room.world, &room.problem));
}

/* Half of the characters have round numbers, which make exact ties with the tiles. */
static void define_request(struct random *random) {
    struct arc_play_definition *play = &room.definition.play;
    struct arc_character_definition *character = &play->character;
    bool is_round = random_chance(random, 0.5);
    arc_fields_clear(arc_reach_fields, &room.definition);
    character->jump.rise.height = is_round ? 48 : random_between(random, 36, 60);
    character->jump.rise.apex_time = is_round ? 0.4 : random_between(random, 0.3, 0.4);
    character->jump.min_height = 8;
    character->run_speed = is_round ? 120 : random_between(random, 90, 140);
    character->acceleration = random_chance(random, 0.5) ? 900 : ARC_ABSENT;
    character->coyote_time = random_chance(random, 0.5) ? 0.1 : 0;
    character->body = (struct arc_body){is_round ? 12 : random_between(random, 8, 15), 14};
    play->start.box = (struct arc_rectangle){TILE, 4 * TILE, 0, 0};
    for (size_t i = 0; i < GOALS; i++)
        room.goals[i].box =
            (struct arc_rectangle){(double)(TILE * random_below(random, COLUMNS)),
                                   (double)(TILE * random_below(random, ROWS)), 8, 8};
    play->goals = room.goals;
    play->goal_count = GOALS;
}

static void open_room(uint64_t seed) {
    struct random random = {seed};
    struct arc_warnings warnings = {0};
    memset(&room, 0, sizeof room);
    room.budget = ARC_FULL_BUDGET;
    fill_cells(&random);
    build_world();
    define_request(&random);
    struct arc_space space = {.world = &room.world};
    REQUIRE(arc_reach_solve(&room.definition, &space, ARC_REPLAY_NONE, &room.reach, &room.budget,
                            &warnings, &room.problem),
            "room %zu is refused: %s", (size_t)seed, room.problem.detail);
    arc_search_start(&room.search, &room.reach.play.field, room.reach.play.setup, &room.budget,
                     &room.problem);
    room.search.collectable_count = room.search.goal_count = GOALS;
}

static void close_room(void) {
    ck_assert(arc_search_finish(&room.search));
    arc_reach_free(&room.reach);
    arc_world_free(&room.world);
}

static char cell_at(int row, int column) {
    return row < 0 || row >= ROWS || column < 0 || column >= COLUMNS ? ' '
                                                                     : room.cells[row][column];
}

/* Returns whether a body that is less than a tile high can stand at `x` on top of a row. */
static bool can_stand(int row, double x) {
    double half_width = room.reach.play.character.body.width / 2;
    bool is_supported = false;
    for (int column = (int)floor((x - half_width) / TILE); column * TILE < x + half_width;
         column++) {
        is_supported |= cell_at(row, column) == '#' || cell_at(row, column) == '-';
        if (cell_at(row + 1, column) == '#' || cell_at(row + 1, column) == '^')
            return false;
    }
    return is_supported;
}

START_TEST(the_mesh_has_exactly_the_places_where_the_body_can_stand) {
    size_t standing = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        open_room(seed);
        for (int row = 0; row < ROWS; row++) {
            /* The quarter keeps the points off the very ends of floors. */
            for (int step = -TILE; step < TILE * (COLUMNS + 1); step++) {
                struct arc_vec2 feet = {step + 0.25, TILE * (row + 1)};
                bool is_in_mesh =
                    arc_navmesh_section_at(&room.reach.mesh, &room.search, feet, false) != ARC_NONE;
                REQUIRE(is_in_mesh == can_stand(row, feet.x), "at (%g, %g) in room %zu", feet.x,
                        feet.y, (size_t)seed);
                standing += is_in_mesh;
            }
        }
        close_room();
    }
    ck_assert_uint_gt(standing, 20000);
}
END_TEST

/* Marks the sections on which the sweep of the start's ground has a landing. */
static void sweep_from_start(struct arc_takeoffs *takeoffs, bool *is_proposed) {
    struct arc_link_sweep sweep = {&room.search, .mesh = &room.reach.mesh};
    arc_takeoffs_find(takeoffs, &room.reach.start, room.reach.start_section);
    arc_link_sweep_reset(&sweep);
    for (uint32_t i = 0; i < takeoffs->ranges.count; i++) {
        arc_link_sweep_start(&sweep, &takeoffs->ranges.items[i]);
        while (arc_link_sweep_next_flight(&sweep))
            for (uint32_t j = 0; j < sweep.arrivals.count; j++)
                is_proposed[sweep.arrivals.items[j].target] = true;
    }
    arc_link_sweep_free(&sweep);
}

START_TEST(the_sweep_proposes_every_landing_of_a_held_jump) {
    size_t landings = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        open_room(seed);
        struct random random = {seed};
        struct arc_takeoffs takeoffs = {&room.search, .mesh = &room.reach.mesh};
        struct arc_pilot pilot = {&room.search, &room.reach.mesh, room.reach.start_section, NULL,
                                  NULL};
        bool is_proposed[ROWS * COLUMNS] = {false};
        sweep_from_start(&takeoffs, is_proposed);
        for (int i = 0; i < 100; i++) {
            const struct arc_runway *runway = &takeoffs.runways.items[i % 2];
            size_t state = runway->first_takeoff +
                           random_below(&random, runway->ground_count - runway->first_takeoff);
            struct arc_maneuver maneuver = {0};
            struct arc_maneuver_result result;
            arc_maneuver_add(&maneuver, 0, ARC_JUMP_CONTROL, 1);
            arc_maneuver_add(&maneuver, 0, ARC_STICK_CONTROL, 1);
            for (int turns = 0; turns < 2; turns++)
                arc_maneuver_add(&maneuver, (uint32_t)random_below(&random, 90), ARC_STICK_CONTROL,
                                 (int)random_below(&random, 3) - 1);
            if (!arc_maneuver_play(&pilot, &runway->states.items[state], &maneuver,
                                   &(struct arc_objective){ARC_NONE, ARC_NONE, .max_frames = 600},
                                   &result))
                continue;
            REQUIRE(is_proposed[result.section], "jump %d in room %zu", i, (size_t)seed);
            landings += result.section != pilot.section;
        }
        arc_takeoffs_free(&takeoffs);
        close_room();
    }
    ck_assert_uint_gt(landings, 1000);
}
END_TEST

/* Plays a link from its node with the simulator alone, and with its take-off `shift` frames later.
 * Returns whether it lands on its section. The link must have no input but its take-off. */
static bool works_when_shifted(const struct arc_link *link, int shift) {
    const struct arc_graph *graph = &room.reach.graph;
    const struct arc_key_change *changes = graph->changes.items + link->maneuver.first;
    const struct arc_held_keys *approach = graph->inputs.items + link->approach.first;
    struct arc_player player = graph->nodes.items[link->from].player;
    struct arc_frame_events events;
    for (uint32_t i = 0; i < link->approach.count; i++) {
        int frames = (int)approach[i].frames + (i + 1 == link->approach.count ? shift : 0);
        if (frames < 0)
            return false;
        while (frames-- > 0 && player.outcome == ARC_PLAYING)
            arc_simulator_step(&room.search.simulator, &player,
                               &(struct arc_input){.stick = approach[i].keys.stick}, &events);
    }
    struct arc_input input = {changes[0].value, 0, true, false};
    for (int frame = 0; frame < 600 && player.outcome == ARC_PLAYING; frame++) {
        arc_simulator_step(&room.search.simulator, &player, &input, &events);
        if (arc_player_stands(&player))
            return arc_navmesh_section_of(&room.reach.mesh, &room.search, &player) ==
                   graph->nodes.items[link->to].section;
    }
    return false;
}

/* Returns whether a link is a running jump in which only the take-off is timed. */
static bool is_plain_jump(const struct arc_link *link) {
    const struct arc_graph *graph = &room.reach.graph;
    if (link->kind != ARC_BY_JUMP || link->goal != ARC_NONE || !link->approach.count ||
        link->maneuver.count < 2)
        return false;
    /* If the runway has turned only just before, an earlier take-off would change that turn. */
    return graph->changes.items[link->maneuver.first + link->maneuver.count - 1].frame == 0 &&
           graph->inputs.items[link->approach.first + link->approach.count - 1].frames >=
               link->slack;
}

START_TEST(a_take_off_works_on_at_least_as_many_frames_as_its_slack) {
    size_t count = 0;
    size_t exact = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        open_room(seed);
        for (uint32_t i = 0; i < room.reach.graph.links.count; i++) {
            const struct arc_link *link = &room.reach.graph.links.items[i];
            if (!is_plain_jump(link))
                continue;
            uint32_t frames = works_when_shifted(link, 0);
            for (int side = -1; side <= 1; side += 2)
                for (int shift = side; abs(shift) < 100 && works_when_shifted(link, shift);
                     shift += side)
                    frames++;
            REQUIRE(frames >= link->slack,
                    "link %u of room %zu has a slack of %u, but works on %u frames", i,
                    (size_t)seed, link->slack, frames);
            count++;
            exact += frames == link->slack;
        }
        close_room();
    }
    /* The slack may be less, because it only counts landings that can stop, and ends at walls. */
    ck_assert_uint_gt(count, 500);
    ck_assert_uint_gt(exact, count / 2);
}
END_TEST

START_TEST(nodes_share_a_component_exactly_if_they_lead_to_each_other) {
    enum { MAX_NODES = 100 };
    static bool leads[MAX_NODES][MAX_NODES];
    size_t one_way_pairs = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        open_room(seed);
        const struct arc_graph *graph = &room.reach.graph;
        const struct arc_graph_node *nodes = graph->nodes.items;
        size_t count = graph->nodes.count;
        ck_assert_uint_le(count, MAX_NODES);
        memset(leads, 0, sizeof leads);
        for (uint32_t i = 0; i < graph->links.count; i++)
            leads[graph->links.items[i].from][graph->links.items[i].to] = true;
        for (size_t via = 0; via < count; via++)
            for (size_t pair = 0; pair < count * count; pair++)
                leads[pair / count][pair % count] |=
                    leads[pair / count][via] && leads[via][pair % count];
        for (size_t pair = 0; pair < count * count; pair++) {
            size_t a = pair / count;
            size_t b = pair % count;
            bool is_mutual = a == b || (leads[a][b] && leads[b][a]);
            REQUIRE((nodes[a].component == nodes[b].component) == is_mutual &&
                        (!leads[a][b] || nodes[a].component >= nodes[b].component),
                    "nodes %zu and %zu of room %zu", a, b, (size_t)seed);
            one_way_pairs += leads[a][b] && !is_mutual;
        }
        close_room();
    }
    ck_assert_uint_gt(one_way_pairs, 200);
}
END_TEST

/* Wherever the budget runs out, the answer is a refusal and never a verdict. */
START_TEST(a_search_that_runs_out_of_its_budget_is_refused) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        open_room(seed);
        size_t needed = ARC_MAX_COLLISION_TESTS - room.budget.collision_tests;
        bool was_complete = room.reach.is_complete;
        uint32_t node_count = room.reach.graph.nodes.count;
        size_t refusals = 0;
        for (size_t part = 1; part <= 24; part++) {
            struct arc_budget budget = ARC_FULL_BUDGET;
            struct arc_reach reach = {0};
            struct arc_warnings warnings = {0};
            struct arc_problem problem;
            budget.collision_tests = needed * part / 20;
            bool is_solved =
                arc_reach_solve(&room.definition, &(struct arc_space){.world = &room.world},
                                ARC_REPLAY_NONE, &reach, &budget, &warnings, &problem);
            REQUIRE(is_solved
                        ? reach.is_complete == was_complete && reach.graph.nodes.count == node_count
                        : problem.code == ARC_LIMIT,
                    "with %zu twentieths of the budget of room %zu", part, (size_t)seed);
            refusals += !is_solved;
            arc_reach_free(&reach);
        }
        ck_assert_uint_gt(refusals, 0);
        ck_assert_uint_lt(refusals, 24);
        close_room();
    }
}
END_TEST

RUN_TESTS("reach", the_mesh_has_exactly_the_places_where_the_body_can_stand,
          the_sweep_proposes_every_landing_of_a_held_jump,
          a_take_off_works_on_at_least_as_many_frames_as_its_slack,
          nodes_share_a_component_exactly_if_they_lead_to_each_other,
          a_search_that_runs_out_of_its_budget_is_refused)

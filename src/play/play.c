#include "play/play.h"

#include "core/base/array.h"
#include "core/collision/placement.h"
#include "core/play/borders.h"
#include "play/free_point.h"

#include <stdlib.h>

/* What a frame and an event cost, in the budget's solver steps. That of an event bounds the memory
 * that a reply holds. */
enum { FRAME_COST = 8, EVENT_COST = 50 };

#define NO_INDEX UINT32_MAX
#define PATH(...) (&(struct arc_field_path){__VA_ARGS__})
#define ITEM(list, index) PATH(PATH(NULL, list, 0), NULL, index)

/* What is needed only while a run is being set up and simulated. */
struct run_context {
    struct arc_play *play;
    struct arc_place_finder finder;
    struct arc_playback playback;
    struct arc_budget *budget;
    struct arc_problem *problem;
};

static struct arc_aabb box_of(const struct arc_play *play, const struct arc_place *place) {
    return arc_axes_local_aabb(play->field.axes, arc_rectangle_aabb(place->box));
}

static struct arc_vec2 feet_of(const struct arc_play *play, const struct arc_place *place) {
    struct arc_aabb box = box_of(play, place);
    return (struct arc_vec2){(box.min.x + box.max.x) / 2, box.min.y};
}

/* Adds a copy of `trigger` for each of some places. A goal, a key or an exit is numbered by its
 * position among all of those, as the search of /reach numbers them. */
static bool add_copies(struct run_context *runner, struct arc_trigger trigger,
                       const struct arc_place *found, size_t found_count) {
    struct arc_play *play = runner->play;
    size_t *count = &play->field.trigger_count;
    for (size_t i = 0; i < found_count; i++) {
        struct arc_trigger *triggers =
            arc_array_grow(play->triggers, *count, &play->trigger_capacity, sizeof trigger);
        struct arc_place *places =
            arc_array_grow(play->trigger_places, *count, &play->place_capacity, sizeof *places);
        play->field.triggers = play->triggers = triggers ? triggers : play->triggers;
        play->trigger_places = places ? places : play->trigger_places;
        if (!triggers || !places)
            return arc_fail_memory(runner->problem);
        trigger.box = box_of(play, &found[i]);
        if (trigger.kind == ARC_GOAL_TRIGGER || trigger.kind == ARC_EXIT_TRIGGER)
            trigger.index = (uint32_t)*count;
        places[*count] = found[i];
        triggers[(*count)++] = trigger;
    }
    return true;
}

/* Does that for each place that was just found for the field at `path`. */
static bool add_triggers(struct run_context *runner, struct arc_trigger trigger,
                         const struct arc_field_path *path) {
    return add_copies(runner, trigger, runner->finder.found, runner->finder.found_count) &&
           arc_places_check_count(runner->play->field.trigger_count, path, runner->problem);
}

static bool add_door_keys(struct run_context *runner) {
    const struct arc_door_set *doors = &runner->play->fixtures.doors;
    runner->play->first.door_key_count = doors->key_count;
    for (size_t i = 0; i < doors->key_count; i++)
        if (!add_copies(
                runner,
                (struct arc_trigger){.kind = ARC_GOAL_TRIGGER, .door_key = (uint64_t)1 << i},
                &doors->keys[i], 1))
            return false;
    return true;
}

static bool add_place(struct run_context *runner, const struct arc_place *place,
                      struct arc_trigger trigger, const struct arc_field_path *path) {
    return arc_places_find(&runner->finder, place, path) && add_triggers(runner, trigger, path);
}

static bool find_triggers(struct run_context *runner) {
    struct arc_play *play = runner->play;
    const struct arc_play_definition *definition = play->definition;
    for (size_t i = 0; i < definition->goal_count; i++)
        if (!arc_place_is_absent(&runner->finder, &definition->goals[i]) &&
            !add_place(runner, &definition->goals[i],
                       (struct arc_trigger){.kind = ARC_GOAL_TRIGGER}, ITEM("goals", i)))
            return false;
    play->first.goal_count = play->field.trigger_count;
    if (!add_door_keys(runner))
        return false;
    if (arc_place_is_given(&definition->exit) &&
        !add_place(runner, &definition->exit, (struct arc_trigger){.kind = ARC_EXIT_TRIGGER},
                   PATH(NULL, "exit", 0)))
        return false;

    for (uint32_t i = 0; i < definition->spring_count; i++) {
        const struct arc_spring *spring = &definition->springs[i];
        struct arc_trigger trigger = {ARC_SPRING_TRIGGER, i, .speed = fabs(spring->velocity),
                                      .height = arc_or(spring->height, 0)};
        if (!arc_places_find_spring(&runner->finder, spring, ITEM("springs", i)) ||
            !add_triggers(runner, trigger, ITEM("springs", i)))
            return false;
    }
    for (uint32_t i = 0; i < definition->passage_count; i++) {
        const struct arc_passage *passage = &definition->passages[i];
        if (!arc_place_is_given(&passage->to))
            return arc_fail_at(runner->problem, ARC_MISSING, PATH(ITEM("passages", i), "to", 0),
                               "needs a name, or both x and y");
        if (arc_place_is_absent(&runner->finder, &passage->from))
            continue;
        if (!arc_places_find_one(&runner->finder, &passage->to, PATH(ITEM("passages", i), "to", 0)))
            return false;
        struct arc_trigger trigger = {ARC_PASSAGE_TRIGGER, i,
                                      .destination = feet_of(play, runner->finder.found)};
        if (!add_place(runner, &passage->from, trigger, PATH(ITEM("passages", i), "from", 0)))
            return false;
    }
    return true;
}

/* Fills in `play->first` from the request's state, or from its start. */
static bool find_first_state(struct run_context *runner) {
    struct arc_play *play = runner->play;
    struct arc_run_state *first = &play->first;
    first->collected = calloc(first->goal_count + 1, sizeof *first->collected);
    if (!first->collected)
        return arc_fail_memory(runner->problem);
    if (play->definition->state)
        return arc_run_state_read(play->definition->state, &play->character, first,
                                  runner->problem);
    if (!arc_places_find_one(&runner->finder, &play->definition->start, PATH(NULL, "start", 0)))
        return false;
    play->start_name = runner->finder.found->name;
    first->player.feet = feet_of(play, runner->finder.found);
    first->starts_beyond_left = first->player.feet.x < play->field.bounds.min.x;
    first->starts_beyond_right = first->player.feet.x > play->field.bounds.max.x;
    return true;
}

/* Opens each side that the player has to get past, and then applies the request's own edges. */
static bool choose_edges(struct arc_play *play, struct arc_problem *problem) {
    struct arc_playfield *field = &play->field;
    struct arc_aabb bounds = field->bounds;
    bool opens_left = play->first.starts_beyond_left;
    bool opens_right = play->first.starts_beyond_right;
    for (size_t i = 0; i < field->trigger_count; i++) {
        const struct arc_trigger *trigger = &field->triggers[i];
        struct arc_aabb box = trigger->box;
        if (trigger->kind == ARC_SPRING_TRIGGER)
            continue;
        if (trigger->kind == ARC_PASSAGE_TRIGGER)
            box = (struct arc_aabb){trigger->destination, trigger->destination};
        opens_left |= box.max.x <= bounds.min.x && box.min.x < bounds.min.x;
        opens_right |= box.min.x >= bounds.max.x && box.max.x > bounds.max.x;
    }
    if (opens_left)
        field->edges[ARC_LEFT_EDGE] = ARC_OPEN_EDGE;
    if (opens_right)
        field->edges[ARC_RIGHT_EDGE] = ARC_OPEN_EDGE;

    for (size_t i = 0; i < ARC_EDGE_COUNT; i++) {
        int kind = play->definition->edges.kinds[i];
        if (kind >= 0 && !field->has_bounds)
            return arc_fail(problem, ARC_CONFLICT, "edges",
                            "edges are the sides of the level's bounds, and this level has none; "
                            "give level.bounds, or leave out edges");
        if (kind == ARC_EXIT_EDGE && field->world->definition.room_count > 1)
            return arc_fail(problem, ARC_CONFLICT, "edges",
                            "an edge cannot be the exit in a level of several rooms, because each "
                            "room has its own; give exit a marker or a box");
        if (kind >= 0)
            field->edges[i] = (enum arc_edge_kind)kind;
    }
    return true;
}

static bool check_budget(const struct run_context *runner) {
    struct arc_scene scene = arc_playfield_scene(&runner->play->field, runner->budget);
    return arc_scene_check_budget(&scene, runner->problem);
}

static bool refuse_position(const struct run_context *runner, struct arc_vec2 feet,
                            const struct arc_field_path *path) {
    const struct arc_playfield *field = &runner->play->field;
    struct arc_aabb body = {{feet.x - field->body.width / 2, feet.y},
                            {feet.x + field->body.width / 2, feet.y + field->body.height}};
    bool is_outside =
        field->has_bounds && (feet.x < field->bounds.min.x || feet.x > field->bounds.max.x ||
                              body.min.y < field->bounds.min.y || body.max.y > field->bounds.max.y);
    struct arc_name_list markers = {0};
    arc_places_list(&field->world->definition, &markers);
    bool lists_markers = !is_outside && field->world->definition.marker_count;
    return check_budget(runner) &&
           arc_fail_at(runner->problem, ARC_INFEASIBLE, path,
                       "puts the feet at (%.10g, %.10g), where the body is inside a solid%s%s",
                       feet.x + 0.0, field->axes.up * feet.y + 0.0,
                       is_outside
                           ? ". It is outside the level's bounds, where an edge that is a wall "
                             "is solid, and so is all above a solid that touches the top"
                       : lists_markers ? ". The level has "
                                       : "",
                       lists_markers ? arc_name_list_text(&markers) : "");
}

/* Spawns a player on top of a door that its feet are in by up to `max_lift`, if there is one. */
static bool spawn_on_door(struct arc_simulator *simulator, struct arc_player *player,
                          struct arc_vec2 feet, double max_lift) {
    const struct arc_playfield *field = simulator->field;
    for (size_t i = 0; i < field->door_count; i++) {
        struct arc_aabb door = field->doors[i].box;
        double gap = arc_max(door.min.x - feet.x, feet.x - door.max.x);
        if (gap < field->body.width / 2 && door.max.y > feet.y &&
            door.max.y <= feet.y + max_lift + field->skin &&
            arc_simulator_spawn(simulator, player, (struct arc_vec2){feet.x, door.max.y}))
            return true;
    }
    return false;
}

/* Spawns a player at `feet`. Markers are often placed a little into their floor, so a body that is
 * inside one by up to half its height, or an eighth of the jump, is lifted onto it. */
static bool spawn_or_lift(struct run_context *runner, struct arc_vec2 feet,
                          struct arc_player *player, const struct arc_field_path *path) {
    const struct arc_play *play = runner->play;
    struct arc_simulator *simulator = &runner->playback.simulator;
    if (arc_simulator_spawn(simulator, player, feet))
        return true;
    struct arc_scene scene = arc_playfield_scene(&play->field, runner->budget);
    double max_lift = arc_max(scene.body.height / 2, play->character.rules.rise.height / 8);
    struct arc_vec2 halfway = {feet.x, feet.y + max_lift / 2};
    double y = arc_floor_near(&scene, halfway, max_lift / 2 + play->field.skin).y;
    if (!arc_scene_check_budget(&scene, runner->problem))
        return false;
    if ((arc_given(y) && arc_simulator_spawn(simulator, player, (struct arc_vec2){feet.x, y})) ||
        spawn_on_door(simulator, player, feet, max_lift))
        return true;
    refuse_position(runner, feet, path);
    arc_offer_nearest_spawn(simulator, player, feet, runner->budget, runner->problem);
    return false;
}

/* Checks that the body fits where the run begins, and at the end of each passage. */
static bool check_positions(struct run_context *runner, struct arc_warnings *warnings) {
    struct arc_play *play = runner->play;
    struct arc_simulator *simulator = &runner->playback.simulator;
    arc_simulator_start(simulator, play->setup, &play->field, runner->budget);
    for (size_t i = 0; i < play->field.trigger_count; i++) {
        struct arc_trigger *trigger = &play->triggers[i];
        struct arc_player arrival = {.door_keys = UINT64_MAX};
        if (trigger->kind != ARC_PASSAGE_TRIGGER)
            continue;
        if (!spawn_or_lift(runner, trigger->destination, &arrival,
                           PATH(ITEM("passages", trigger->index), "to", 0)))
            return false;
        trigger->destination = arrival.feet;
    }

    struct arc_player *player = &play->first.player;
    struct arc_vec2 feet = player->feet;
    if (play->definition->state) {
        struct arc_kinematic_body body = {&simulator->solids, feet, false, NULL, NULL};
        arc_simulator_set_fixtures(simulator, player);
        bool fits = arc_kinematic_fit(&body);
        player->feet = body.feet;
        return fits || refuse_position(runner, feet, PATH(NULL, "state", 0));
    }
    if (!spawn_or_lift(runner, feet, player, PATH(NULL, "start", 0)))
        return false;
    if (player->feet.y - feet.y > ARC_MARGIN * play->character.rules.rise.height)
        arc_warn(warnings, "start_lifted",
                 "the start is inside a floor, and was lifted out by %.6g",
                 player->feet.y - feet.y);
    return true;
}

void arc_playback_start(struct arc_playback *playback, const struct arc_play *play,
                        struct arc_budget *budget) {
    playback->play = play;
    playback->player = play->first.player;
    playback->input = 0;
    playback->input_frames = 0;
    playback->own_budget = ARC_FULL_BUDGET;
    arc_simulator_start(&playback->simulator, play->setup, &play->field,
                        budget ? budget : &playback->own_budget);
    playback->simulator.can_pass_exit = play->definition->exit_mode == ARC_EXIT_ON_INTERACT;
}

bool arc_playback_next(struct arc_playback *playback) {
    const struct arc_play_definition *definition = playback->play->definition;
    while (playback->input < definition->input_count &&
           playback->input_frames == definition->inputs[playback->input].frames) {
        playback->input++;
        playback->input_frames = 0;
    }
    if (playback->input == definition->input_count || playback->player.outcome != ARC_PLAYING)
        return false;
    playback->input_frames++;
    arc_simulator_step(&playback->simulator, &playback->player,
                       &definition->inputs[playback->input].input, &playback->events);
    return true;
}

/* Records the events of a playback in its run. */
struct recorder {
    struct arc_play *play;
    const struct arc_playback *playback;
    bool is_out_of_memory;
};

/* Appends an event of the frame that is being played. Its position is filled in later. */
static void add_event(struct recorder *recorder, const char *kind, uint32_t index,
                      const char *name) {
    struct arc_play *play = recorder->play;
    struct arc_play_event *events =
        arc_array_grow(play->events, play->event_count, &play->event_capacity, sizeof *events);
    recorder->is_out_of_memory |= !events;
    if (!events)
        return;
    play->events = events;
    events[play->event_count++] =
        (struct arc_play_event){kind, name, recorder->playback->player.frame, .index = index};
}

static void add_trigger_event(struct recorder *recorder, const char *kind,
                              const struct arc_trigger *trigger) {
    const struct arc_play *play = recorder->play;
    if (trigger)
        add_event(recorder, kind,
                  trigger->kind == ARC_EXIT_TRIGGER ? arc_play_number_of(play, trigger->index)
                                                    : trigger->index,
                  play->trigger_places[trigger - play->triggers].name);
}

static void collect_goal(const struct arc_trigger *goal, void *context) {
    struct recorder *recorder = context;
    if (goal->door_key)
        return;
    bool *is_collected = &recorder->play->last.collected[goal->index];
    if (!*is_collected)
        add_trigger_event(recorder, "goal", goal);
    *is_collected = true;
}

static int compare_event_indices(const void *first, const void *second) {
    uint32_t a = ((const struct arc_play_event *)first)->index;
    uint32_t b = ((const struct arc_play_event *)second)->index;
    return (a > b) - (a < b);
}

/* Records the keys that the latest frame has added to those in the run's `last` state, and the
 * doors that they open. */
static void record_door_keys(struct recorder *recorder) {
    const struct arc_door_set *set = &recorder->play->fixtures.doors;
    uint64_t before = recorder->play->last.player.door_keys;
    uint64_t after = recorder->play->last.player.door_keys = recorder->playback->player.door_keys;
    for (uint32_t i = 0; i < set->key_count; i++)
        if ((after & ~before) >> i & 1)
            add_event(recorder, "key", i, set->keys[i].name);
    for (uint32_t i = 0; i < set->count; i++)
        if (arc_door_is_open(&set->doors[i], after) && !arc_door_is_open(&set->doors[i], before))
            add_event(recorder, "door", i, set->door_places[i].name);
}

/* Records what happened in the frame that was just played. Its goals are in the list already, from
 * `first_event` on. */
static void record_frame(struct recorder *recorder, size_t first_event) {
    struct arc_play *play = recorder->play;
    const struct arc_frame_events *events = &recorder->playback->events;
    const struct arc_player *player = &recorder->playback->player;
    play->extent = arc_aabb_union(play->extent, (struct arc_aabb){player->feet, player->feet});
    if (play->event_count - first_event > 1)
        qsort(play->events + first_event, play->event_count - first_event, sizeof *play->events,
              compare_event_indices);
    if (player->door_keys != play->last.player.door_keys)
        record_door_keys(recorder);
    if (events->grabbed_ladder)
        add_event(recorder, "ladder", NO_INDEX, NULL);
    if (events->move)
        add_event(recorder, events->move->name, NO_INDEX, NULL);
    if (events->hit_ceiling)
        add_event(recorder, "ceiling", NO_INDEX, NULL);
    if (events->landed)
        add_event(recorder, "land", NO_INDEX, NULL);
    add_trigger_event(recorder, "exit", events->exit);
    add_trigger_event(recorder, "passage", events->passage);
    add_trigger_event(recorder, "spring", events->spring);
    if (player->outcome == ARC_HURT && events->hazard == ARC_PLATFORM_INDEX)
        add_event(recorder, "platform", NO_INDEX, NULL);
    else if (player->outcome == ARC_HURT)
        add_event(recorder, "hazard", events->hazard, NULL);
    else if (player->outcome == ARC_FELL_OUT)
        add_event(recorder, "fell", NO_INDEX, NULL);
    else if (player->outcome == ARC_FINISHED && !events->exit)
        add_event(recorder, "exit", NO_INDEX, NULL);

    for (size_t i = first_event; i < play->event_count; i++)
        play->events[i].feet = player->feet;
}

static bool play_inputs(struct run_context *runner) {
    struct arc_play *play = runner->play;
    struct arc_playback *playback = &runner->playback;
    play->last = play->first;
    play->extent = (struct arc_aabb){play->first.player.feet, play->first.player.feet};
    arc_playback_start(playback, play, runner->budget);
    struct recorder recorder = {play, playback, false};
    playback->simulator.on_goal = collect_goal;
    playback->simulator.goal_context = &recorder;
    for (size_t known = 0; runner->budget->collision_tests && arc_playback_next(playback);
         known = play->event_count) {
        record_frame(&recorder, known);
        if (recorder.is_out_of_memory)
            return arc_fail_memory(runner->problem);
        if (!arc_budget_spend_steps(runner->budget,
                                    FRAME_COST + EVENT_COST * (play->event_count - known),
                                    runner->problem))
            return false;
    }
    play->last.player = playback->player;
    play->outcome = arc_play_outcome(&playback->player);
    return check_budget(runner);
}

bool arc_play_step(struct arc_play *play, struct arc_playback *playback,
                   const struct arc_input *input, struct arc_problem *problem) {
    struct recorder recorder = {play, playback, false};
    play->event_count = 0;
    playback->own_budget = ARC_FULL_BUDGET;
    playback->simulator.on_goal = collect_goal;
    playback->simulator.goal_context = &recorder;
    arc_simulator_step(&playback->simulator, &playback->player, input, &playback->events);
    playback->simulator.on_goal = NULL;
    playback->simulator.goal_context = NULL;
    record_frame(&recorder, 0);
    struct arc_scene scene = arc_playfield_scene(&play->field, &playback->own_budget);
    return recorder.is_out_of_memory ? arc_fail_memory(problem)
                                     : arc_scene_check_budget(&scene, problem);
}

bool arc_play_respawn(struct arc_play *play, struct arc_player *player, struct arc_vec2 position,
                      const struct arc_field_path *path, struct arc_problem *problem) {
    struct run_context runner = {play, .budget = &ARC_FULL_BUDGET, .problem = problem};
    struct arc_player moved = *player;
    arc_simulator_start(&runner.playback.simulator, play->setup, &play->field, runner.budget);
    if (!spawn_or_lift(&runner, arc_axes_local(play->field.axes, position), &moved, path))
        return false;
    *player = moved;
    return true;
}

static bool set_up_motor(struct arc_play *play, struct arc_budget *budget,
                         struct arc_warnings *warnings, struct arc_problem *problem) {
    const struct arc_play_definition *definition = play->definition;
    struct arc_engine_definition engine = definition->engine;
    engine.fps = play->fps = arc_play_fps(definition);
    play->setup = (struct arc_motor_setup){&play->character, 1 / play->fps,
                                           engine.name < 0 ? NULL : &play->integrator};
    return arc_character_make(&definition->character, &play->character, budget, warnings,
                              problem) &&
           (engine.name < 0 || arc_engine_make(&engine, &play->integrator, problem));
}

bool arc_play_run(const struct arc_play_definition *definition, const struct arc_space *space,
                  struct arc_play *play, struct arc_budget *budget, struct arc_warnings *warnings,
                  struct arc_problem *problem) {
    play->definition = definition;
    if (!arc_play_definition_check(definition, problem) ||
        !set_up_motor(play, budget, warnings, problem))
        return false;
    if (!space->world)
        return arc_fail(problem, ARC_MISSING, "level", "level is required");
    const struct arc_world *world = arc_fixtures_adjust_level(
        &play->fixtures, space, definition->hazard_inset, budget, problem);
    if (!world)
        return false;
    arc_playfield_open(&play->field, world, arc_space_axes(space).up, &play->character);

    /* The playback is large, and each use of it starts it, so it is not cleared here. */
    struct run_context runner;
    runner.play = play;
    runner.finder =
        (struct arc_place_finder){&space->world->definition, budget, .problem = problem};
    runner.budget = budget;
    runner.problem = problem;
    bool is_played = arc_fixtures_find(&play->fixtures, definition, &runner.finder, &play->field) &&
                     find_triggers(&runner) && find_first_state(&runner) &&
                     choose_edges(play, problem) &&
                     arc_borders_find(&play->field, budget, problem) &&
                     arc_playfield_index(&play->field, &play->character, problem) &&
                     check_positions(&runner, warnings) && play_inputs(&runner);
    /* The result keeps the list of the markers that have a role. */
    play->fixtures.has_role = runner.finder.is_named;
    runner.finder.is_named = NULL;
    arc_place_finder_free(&runner.finder);
    return is_played;
}

void arc_play_free(struct arc_play *play) {
    arc_playfield_free(&play->field);
    arc_fixtures_free(&play->fixtures);
    free(play->triggers);
    free(play->trigger_places);
    free(play->first.collected);
    free(play->events);
}

const char *arc_play_outcome_name(enum arc_play_outcome outcome) {
    static const char *const names[] = {[ARC_PLAYING] = "playing",
                                        [ARC_FINISHED] = "finished",
                                        [ARC_HURT] = "hazard",
                                        [ARC_FELL_OUT] = "fell"};
    return names[outcome];
}

struct arc_state arc_play_frame(const struct arc_play *play, const struct arc_player *player) {
    struct arc_vec2 velocity = arc_player_velocity(player);
    return arc_axes_state(play->field.axes,
                          (struct arc_state){player->frame / play->fps, player->feet.x,
                                             player->feet.y, velocity.x, velocity.y});
}

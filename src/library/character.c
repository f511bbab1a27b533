/* The C library's characters. A character is a /play run with no inputs, which the game then
 * continues one frame at a time. */
#include "library/binding.h"
#include "library/entry.h"
#include "library/world.h"
#include "play/play.h"

#include <stdlib.h>

struct arcd_character {
    arcd_character_info info;
    struct arc_pool pool; /* Holds the lists and strings of a definition that was read from JSON. */
    struct arc_play_definition definition;
    struct arc_air_jump air_jumps[ARC_MAX_AIR_JUMPS]; /* Those of a public definition. */
    struct arc_space space;
    struct arc_play play;
    struct arc_playback playback;
    struct arc_warnings warnings;
    arcd_warning public_warnings[ARC_MAX_WARNINGS];
    arcd_event *events;
    size_t event_capacity;
};

_Static_assert(ARCD_MAX_AIR_JUMPS == ARC_MAX_AIR_JUMPS, "the header states the core's limit");

#define PUBLIC arcd_character_def
#define CORE struct arc_play_definition
#define PREFIX "character."
#define MEMBER(member) ARC_BIND_TO(member, character.member)
#define RISE(member) ARC_BIND_TO(jump.member, character.jump.rise.member)

static const struct arc_binding bindings[] = {
    {"start.x", offsetof(PUBLIC, start.x), offsetof(CORE, start.box.x), .type = ARC_BOUND_NUMBER},
    {"start.y", offsetof(PUBLIC, start.y), offsetof(CORE, start.box.y), .type = ARC_BOUND_NUMBER},
    {"fps", offsetof(PUBLIC, fps), offsetof(CORE, fps), .type = ARC_BOUND_NUMBER},
    {MEMBER(body.width)},
    {MEMBER(body.height)},
    {RISE(height)},
    {RISE(apex_time)},
    {RISE(gravity)},
    {RISE(initial_velocity)},
    {MEMBER(jump.fall_multiplier)},
    {MEMBER(jump.fall_time)},
    {MEMBER(jump.max_fall_speed)},
    {MEMBER(jump.hold_time)},
    {MEMBER(jump.min_height)},
    {MEMBER(jump.apex_hang.speed)},
    {MEMBER(jump.apex_hang.gravity_multiplier)},
    {MEMBER(jump.release.velocity_multiplier)},
    {MEMBER(jump.release.max_speed)},
    {MEMBER(jump.release.gravity_multiplier)},
    {MEMBER(run_speed)},
    {MEMBER(climb_speed)},
    {MEMBER(acceleration)},
    {MEMBER(air_acceleration)},
    {MEMBER(coyote_time)},
    {MEMBER(jump_buffer)},
    {MEMBER(wall_slide_speed)},
    {ARC_BIND_TO(wall_jump.height, character.wall_jump.launch.height)},
    {ARC_BIND_TO(wall_jump.velocity, character.wall_jump.launch.velocity)},
    {MEMBER(wall_jump.horizontal_speed)},
    {MEMBER(wall_jump.lock_time)},
    {MEMBER(dash.speed)},
    {MEMBER(dash.duration)},
    {MEMBER(dash.end_speed)},
    {MEMBER(dash.cooldown)},
    {MEMBER(dash.count)},
    {ARC_BIND_AS(ARC_BOUND_FLAG, drop_through, character.drop_through)},
    {MEMBER(ledge_grab)},
    {0},
};

static const struct arc_def_type def_type = {"character", sizeof(PUBLIC), bindings};

void arcd_init_character_def(arcd_character_def *def, size_t size) {
    struct arc_play_definition defaults = {0};
    arc_fields_clear(arc_play_fields, &defaults);
    arc_def_init(&def_type, &defaults, def, size);
    if (!def || size < offsetof(PUBLIC, air_jumps) + sizeof def->air_jumps)
        return;
    for (size_t i = 0; i < ARCD_MAX_AIR_JUMPS; i++)
        def->air_jumps[i].height = def->air_jumps[i].velocity = ARCD_UNSET;
}

static bool copy_air_jumps(const arcd_character_def *def, arcd_character *character,
                           struct arc_problem *problem) {
    struct arc_field_path list = {NULL, "character.air_jumps", 0};
    if (!arc_field_check_count(&(struct arc_field){.maximum = ARC_MAX_AIR_JUMPS},
                               def->air_jump_count, &list, problem))
        return false;
    for (size_t i = 0; i < def->air_jump_count; i++) {
        struct arc_air_jump *jump = &character->air_jumps[i];
        struct arc_field_path item = {&list, NULL, i};
        *jump = (struct arc_air_jump){ARC_ABSENT, ARC_ABSENT};
        if (!arc_number_read(def->air_jumps[i].height, &(struct arc_field_path){&item, "height", 0},
                             &jump->height, problem) ||
            !arc_number_read(def->air_jumps[i].velocity,
                             &(struct arc_field_path){&item, "velocity", 0}, &jump->velocity,
                             problem))
            return false;
    }
    character->definition.character.air_jumps = character->air_jumps;
    character->definition.character.air_jump_count = def->air_jump_count;
    return true;
}

static bool copy_definition(const arcd_character_def *def, arcd_character *character,
                            struct arc_problem *problem) {
    if (!arc_def_read(&def_type, def, &character->definition, problem))
        return false;
    if (def->dash.eight_ways)
        character->definition.character.dash.directions = ARC_DASH_EIGHT_WAYS;
    return copy_air_jumps(def, character, problem);
}

static bool read_definition(const char *json, arcd_character *character,
                            struct arc_problem *problem) {
    struct arc_play_definition *definition = &character->definition;
    struct arc_reader reader = {.pool = &character->pool, .problem = problem};
    struct arc_schema schema;
    arc_schema_start(&schema, ARC_NO_SHORTHAND);
    arc_schema_add(&schema, arc_play_fields, 0);
    struct arc_sources sources = {.body = arc_parse_argument(json, reader.pool, problem)};
    if (!sources.body || !arc_fields_read(&reader, &schema, &sources, definition))
        return false;
    arc_fields_convert_frames(&reader, arc_play_fps(definition));
    return !definition->input_count ||
           arc_fail(problem, ARC_CONFLICT, "inputs",
                    "inputs go to arcd_step_character, one frame at a time; leave them out here");
}

/* Brings all of the character's `info` up to date, except for its events. */
static void update_info(arcd_character *character) {
    static const arcd_status statuses[] = {[ARC_PLAYING] = ARCD_STATUS_PLAYING,
                                           [ARC_FINISHED] = ARCD_STATUS_FINISHED,
                                           [ARC_HURT] = ARCD_STATUS_HAZARD,
                                           [ARC_FELL_OUT] = ARCD_STATUS_FELL};
    const struct arc_player *player = &character->playback.player;
    struct arc_state frame = arc_play_frame(&character->play, player);
    character->info = (arcd_character_info){
        .status = statuses[arc_play_outcome(player)],
        .time = frame.t,
        /* Adding 0 turns the -0 of a flipped y axis into 0. */
        .position = {frame.x + 0.0, frame.y + 0.0},
        .velocity = {frame.vx + 0.0, frame.vy + 0.0},
        .on_floor = player->contacts.on_floor,
        .on_ceiling = player->contacts.on_ceiling,
        .on_left_wall = player->contacts.on_left_wall,
        .on_right_wall = player->contacts.on_right_wall,
        .is_climbing = player->motor.is_climbing,
        .warnings = character->public_warnings,
        .warning_count = character->warnings.count,
    };
}

static bool allocate(arcd_character **character, struct arc_problem *problem) {
    *character = calloc(1, sizeof **character);
    if (!*character)
        return arc_fail_memory(problem);
    arc_fields_clear(arc_play_fields, &(*character)->definition);
    return true;
}

/* Puts a character whose definition has been read at its start. */
static bool start(arcd_character *character, const arcd_world *world, struct arc_problem *problem) {
    character->space = arc_space_defaults();
    if (!arc_require(world, problem) ||
        !arc_space_use_world(&character->space, world, &character->warnings, problem) ||
        !arc_play_run(&character->definition, &character->space, &character->play, &ARC_FULL_BUDGET,
                      &character->warnings, problem))
        return false;
    arc_playback_start(&character->playback, &character->play, NULL);
    arc_export_warnings(&character->warnings, character->public_warnings);
    update_info(character);
    return true;
}

static arcd_character *finish(struct arc_entry *entry, arcd_character *character, bool is_started,
                              arcd_error *error) {
    /* The suggestion has not been tried, as the routes try theirs. */
    entry->problem.nearest = ARC_ABSENT;
    if (arc_entry_end(entry, is_started, error))
        return character;
    arcd_destroy_character(character);
    return NULL;
}

arcd_character *arcd_create_character(const arcd_character_def *def, arcd_error *error) {
    struct arc_entry entry;
    arcd_character *character = NULL;
    bool is_started = arc_entry_begin(&entry) && allocate(&character, &entry.problem) &&
                      copy_definition(def, character, &entry.problem) &&
                      start(character, def->world, &entry.problem);
    return finish(&entry, character, is_started, error);
}

arcd_character *arcd_load_character(const arcd_world *world, const char *json, arcd_error *error) {
    struct arc_entry entry;
    arcd_character *character = NULL;
    bool is_started = arc_entry_begin(&entry) && allocate(&character, &entry.problem) &&
                      read_definition(json, character, &entry.problem) &&
                      start(character, world, &entry.problem);
    return finish(&entry, character, is_started, error);
}

const arcd_character_info *arcd_get_character_info(const arcd_character *character) {
    return character ? &character->info : NULL;
}

static bool check_axis(double value, const char *name, struct arc_problem *problem) {
    return fabs(value) <= 1 ||
           arc_fail(problem, ARC_INVALID, name, "%s must be from -1 to 1, not %.12g", name, value);
}

static bool check_step(const arcd_character *character, arcd_input input,
                       struct arc_problem *problem) {
    enum arc_play_outcome outcome = character->playback.player.outcome;
    if (outcome != ARC_PLAYING)
        return arc_fail(problem, ARC_CONFLICT, "character",
                        "the run has ended as \"%s\"; call arcd_respawn_character to play on",
                        arc_play_outcome_name(outcome));
    if (input.buttons & ~(ARCD_BUTTON_JUMP | ARCD_BUTTON_DASH))
        return arc_fail(problem, ARC_INVALID, "buttons",
                        "buttons is %#x, which has a bit that is no ARCD_BUTTON_", input.buttons);
    return check_axis(input.stick, "stick", problem) &&
           check_axis(input.vertical, "vertical", problem);
}

static bool export_events(arcd_character *character, struct arc_problem *problem) {
    const struct arc_play *play = &character->play;
    if (play->event_count > character->event_capacity) {
        arcd_event *events = realloc(character->events, play->event_capacity * sizeof *events);
        if (!events)
            return arc_fail_memory(problem);
        character->events = events;
        character->event_capacity = play->event_capacity;
    }
    for (size_t i = 0; i < play->event_count; i++) {
        const struct arc_play_event *event = &play->events[i];
        character->events[i] = (arcd_event){event->kind, event->name,
                                            event->index == UINT32_MAX ? -1 : (int)event->index};
    }
    character->info.events = character->events;
    character->info.event_count = play->event_count;
    return true;
}

static bool step(arcd_character *character, arcd_input input, struct arc_problem *problem) {
    struct arc_input pressed = {input.stick, input.vertical, input.buttons & ARCD_BUTTON_JUMP,
                                input.buttons & ARCD_BUTTON_DASH};
    bool is_played = arc_play_step(&character->play, &character->playback, &pressed, problem);
    update_info(character);
    return is_played && export_events(character, problem);
}

bool arcd_step_character(arcd_character *character, arcd_input input, arcd_error *error) {
    struct arc_entry entry;
    bool is_played = arc_entry_begin(&entry) && arc_require(character, &entry.problem) &&
                     check_step(character, input, &entry.problem) &&
                     step(character, input, &entry.problem);
    return arc_entry_end(&entry, is_played, error);
}

static bool respawn(arcd_character *character, arcd_vec2 position, struct arc_problem *problem) {
    struct arc_field_path path = {NULL, "position", 0};
    struct arc_vec2 feet = {ARC_ABSENT, ARC_ABSENT};
    if (!arc_number_read(position.x, &(struct arc_field_path){&path, "x", 0}, &feet.x, problem) ||
        !arc_number_read(position.y, &(struct arc_field_path){&path, "y", 0}, &feet.y, problem) ||
        !arc_fields_check(arc_point_fields, &feet, &path, problem) ||
        !arc_play_respawn(&character->play, &character->playback.player, feet, &path, problem))
        return false;
    update_info(character);
    return true;
}

bool arcd_respawn_character(arcd_character *character, arcd_vec2 position, arcd_error *error) {
    struct arc_entry entry;
    bool is_moved = arc_entry_begin(&entry) && arc_require(character, &entry.problem) &&
                    respawn(character, position, &entry.problem);
    return arc_entry_end(&entry, is_moved, error);
}

void arcd_destroy_character(arcd_character *character) {
    if (!character)
        return;
    arc_play_free(&character->play);
    arc_pool_free(&character->pool);
    free(character->events);
    free(character);
}

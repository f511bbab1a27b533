/* The fields of a character, and how its definition is compiled into a table of moves. */
#include "core/jump/character.h"

#include "core/jump/jump.h"

#include <stdio.h>

#define CHARACTER(member, type) ARC_FIELD(struct arc_character_definition, member, type)

static const struct arc_field cut_fields[] = {ARC_CUT_FIELDS, {0}};

static const struct arc_field jump_fields[] = {
    ARC_RISE_FIELDS(struct arc_character_jump, ARC_NOT_ZERO,
                    "The upward speed at take-off. Its sign is ignored."),
    ARC_FEEL_FIELDS(struct arc_character_jump),
    {ARC_FIELD(struct arc_character_jump, min_height, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE,
     .about = "The height of a tapped jump. Letting go of the button limits the upward speed to "
              "the speed that rises this far."},
    {ARC_FIELD(struct arc_character_jump, release, ARC_OBJECT), .members = cut_fields,
     .about = "What letting go of the button does to a rise, as an alternative to `min_height`. "
              "Give one of its three members."},
    {0},
};

static const struct arc_field air_jump_fields[] = {
    {ARC_FIELD(struct arc_air_jump, height, ARC_NUMBER), .sign = ARC_POSITIVE},
    {ARC_FIELD(struct arc_air_jump, velocity, ARC_NUMBER), .sign = ARC_NOT_ZERO},
    {0},
};

static const struct arc_field air_jump_item = {
    .type = ARC_OBJECT, .required = true, .members = air_jump_fields};

#define WALL_JUMP(member, name, type) ARC_FIELD_AT(struct arc_wall_jump, member, name, type)

static const struct arc_field wall_jump_fields[] = {
    {WALL_JUMP(launch.height, "height", ARC_NUMBER), .sign = ARC_POSITIVE,
     .about = "How high the wall jump rises. Give this or `velocity`."},
    {WALL_JUMP(launch.velocity, "velocity", ARC_NUMBER), .sign = ARC_NOT_ZERO,
     .about = "Its upward speed. The sign is ignored."},
    {ARC_FIELD(struct arc_wall_jump, horizontal_speed, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE,
     .required = true, .about = "Its speed away from the wall."},
    {ARC_FIELD(struct arc_wall_jump, lock_time, ARC_TIME), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "For how long the body keeps that speed, whatever the stick does."},
    {0},
};

static const char *dash_directions_name(size_t index) {
    return index == ARC_DASH_HORIZONTALLY ? "horizontal"
           : index == ARC_DASH_EIGHT_WAYS ? "eight"
                                          : NULL;
}

static const struct arc_field dash_fields[] = {
    {ARC_FIELD(struct arc_dash, speed, ARC_NUMBER), .sign = ARC_POSITIVE, .required = true,
     .about = "The speed along the dash's line."},
    {ARC_FIELD(struct arc_dash, duration, ARC_TIME), .sign = ARC_POSITIVE, .required = true,
     .about = "How long the dash lasts."},
    {ARC_FIELD(struct arc_dash, end_speed, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "The speed along that line with which it ends."},
    {ARC_FIELD(struct arc_dash, directions, ARC_CHOICE), .choice = dash_directions_name,
     .about = "`horizontal`, the default, or `eight` for a dash that `vertical` aims too."},
    {ARC_FIELD(struct arc_dash, count, ARC_INTEGER), .sign = ARC_POSITIVE,
     .maximum = ARC_MAX_DASHES, .maximum_is_limit = true, ARC_DEFAULT(1),
     .about = "How many dashes the character has until it stands on a floor or holds a ladder."},
    {ARC_FIELD(struct arc_dash, cooldown, ARC_TIME), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "How long after the end of one dash the next one can start."},
    {0},
};

const struct arc_field arc_character_fields[] = {
    {CHARACTER(jump, ARC_OBJECT), .members = jump_fields, .required = true,
     .type_name = "CharacterJump",
     .about = "The character's jump, in the vertical fields of /jump. Give two of `height`, "
              "`apex_time`, `gravity` and `initial_velocity`, any feel options, and `min_height` "
              "or a `release` without `time`. Letting go of the button always ends the hold and "
              "the hang."},
    {CHARACTER(run_speed, ARC_NUMBER), .sign = ARC_POSITIVE, .required = true,
     .about = "The top horizontal speed, on the ground and in the air."},
    {CHARACTER(acceleration, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about = "The horizontal acceleration toward the speed that the stick asks for. Without it, "
              "the character has that speed at once."},
    {CHARACTER(air_acceleration, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE,
     .about = "The horizontal acceleration in the air. The default is `acceleration`, and 0 means "
              "no control in the air."},
    {CHARACTER(coyote_time, ARC_TIME), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "How long after leaving a floor a press of the button still starts a jump."},
    {CHARACTER(jump_buffer, ARC_TIME), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "How long before reaching a floor a press of the button still counts for a jump."},
    {CHARACTER(air_jumps, ARC_LIST),
     ARC_ITEMS(struct arc_character_definition, air_jump_count, struct arc_air_jump, &air_jump_item,
               ARC_MAX_AIR_JUMPS),
     .about = "The jumps that the character can make in mid-air, in order of use. Each has a "
              "`height`, or an upward `velocity` whose sign is ignored. Air jumps have no hold, "
              "and they hang and are cut as the first jump is."},
    {CHARACTER(body, ARC_OBJECT), ARC_SIZE,
     .about = "The size of the character's collision box. By default the character is a point."},
    {CHARACTER(climb_speed, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about = "The speed up and down a ladder. The default is `run_speed`. A generated controller "
              "has code for ladders only if this is given."},
    {CHARACTER(wall_slide_speed, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about = "The fastest that the body falls while the stick pushes it against a wall."},
    {CHARACTER(wall_jump, ARC_OBJECT), .members = wall_jump_fields, .type_name = "WallJump",
     .about = "A press in the air, past coyote time, launches a body that touches a wall up and "
              "away from it. It comes before an air jump, and uses none."},
    {CHARACTER(dash, ARC_OBJECT), .members = dash_fields, .type_name = "Dash",
     .about = "A press of `dash` moves the body in a straight line, with no gravity, steering or "
              "jumping."},
    {CHARACTER(drop_through, ARC_BOOLEAN), ARC_DEFAULT(false),
     .about = "Whether holding down and pressing `jump` drops the body through a one-way top."},
    {CHARACTER(ledge_grab, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about =
         "A body in the air whose feet are at most this far under a ledge is pulled up onto "
         "it. A ledge is the top of a wall that the stick pushes at, or a one-way top straight "
         "above a falling body."},
    {0},
};

static const struct arc_field_path character_path = {NULL, "character", 0};

/* Fails unless at least two of the rise's four quantities are given. */
static bool check_rise(const struct arc_rise *rise, struct arc_problem *problem) {
    return arc_given(rise->height) + arc_given(rise->apex_time) + arc_given(rise->gravity) +
                   arc_given(rise->initial_velocity) >=
               2 ||
           arc_fail(problem, ARC_MISSING, arc_given(rise->height) ? "apex_time" : "height",
                    "a jump needs two of height, apex_time, gravity and initial_velocity");
}

/* Solves the character's jump as /jump would. On failure, the problem's field is given the prefix
 * "character.jump.". */
static bool solve_jump(const struct arc_character_jump *given, struct arc_jump_rules *rules,
                       struct arc_budget *budget, struct arc_problem *problem) {
    struct arc_jump_definition definition = arc_jump_defaults();
    definition.rise = given->rise;
    definition.fall_multiplier = given->fall_multiplier;
    definition.fall_time = given->fall_time;
    definition.max_fall_speed = given->max_fall_speed;
    definition.hold_time = given->hold_time;
    definition.min_height = given->min_height;
    definition.apex_hang = given->apex_hang;
    definition.release = given->release;
    definition.release.time = ARC_ABSENT;
    definition.rise.gravity = fabs(given->rise.gravity);
    definition.rise.initial_velocity = fabs(given->rise.initial_velocity);
    if (check_rise(&given->rise, problem) && arc_jump_check_combinations(&definition, problem) &&
        arc_jump_find_rules(&definition, budget, rules, problem))
        return true;

    struct arc_problem unprefixed = *problem;
    if (*unprefixed.field)
        snprintf(problem->field, sizeof problem->field, "character.jump.%.48s", unprefixed.field);
    return false;
}

/* Finds the upward speed of an air jump or a wall jump, whose field is at `path`. */
static bool find_launch_speed(struct arc_air_jump jump, const struct arc_jump_rules *rules,
                              const struct arc_field_path *path, double *speed,
                              struct arc_problem *problem) {
    if (arc_given(jump.height) == arc_given(jump.velocity))
        return arc_fail_at(problem, arc_given(jump.height) ? ARC_CONFLICT : ARC_MISSING, path,
                           "must have one of height and velocity");
    *speed = arc_given(jump.height)
                 ? arc_rise_speed(jump.height, rules->rise.gravity, 0, rules->hang)
                 : fabs(jump.velocity);
    return true;
}

static void add_fall(struct arc_character *character, size_t row, const char *name) {
    arc_move_make_fall(&character->moves[row], &character->rules);
    character->moves[row].name = name;
}

static bool make_advanced_moves(const struct arc_character_definition *definition,
                                struct arc_character *character, struct arc_problem *problem) {
    character->wall_slide_speed = arc_or(definition->wall_slide_speed, INFINITY);
    character->ledge_grab = arc_or(definition->ledge_grab, 0);
    character->wall_jump = definition->wall_jump;
    character->dash = definition->dash;
    if (arc_given(definition->wall_jump.horizontal_speed)) {
        double speed = 0;
        if (!find_launch_speed(definition->wall_jump.launch, &character->rules,
                               &(struct arc_field_path){&character_path, "wall_jump", 0}, &speed,
                               problem))
            return false;
        arc_move_make_wall_jump(&character->moves[ARC_WALL_JUMP_MOVE], &character->rules, speed);
    }
    if (arc_given(definition->dash.speed))
        add_fall(character, ARC_DASH_MOVE, "dash");
    if (definition->drop_through)
        add_fall(character, ARC_DROP_THROUGH_MOVE, "drop_through");
    if (character->ledge_grab > 0)
        add_fall(character, ARC_LEDGE_GRAB_MOVE, "ledge_grab");
    character->has_advanced_moves = isfinite(character->wall_slide_speed);
    for (size_t row = ARC_WALL_JUMP_MOVE; row < ARC_FIRST_AIR_JUMP_MOVE; row++)
        character->has_advanced_moves |= arc_character_has(character, row);
    return true;
}

/* Fills in the character's table from its rules and the definition's moves. */
static bool make_moves(const struct arc_character_definition *definition,
                       struct arc_character *character, struct arc_problem *problem) {
    const struct arc_jump_rules *rules = &character->rules;
    arc_move_make_fall(&character->moves[ARC_FALL_MOVE], rules);
    arc_move_make_jump(&character->moves[ARC_JUMP_MOVE], rules);
    character->move_count = ARC_FIRST_AIR_JUMP_MOVE;
    for (size_t i = 0; i < definition->air_jump_count; i++) {
        struct arc_field_path item = {&(struct arc_field_path){&character_path, "air_jumps", 0},
                                      NULL, i};
        double speed = 0;
        if (!find_launch_speed(definition->air_jumps[i], rules, &item, &speed, problem))
            return false;
        arc_move_make_air_jump(&character->moves[character->move_count++], rules, speed);
    }
    return make_advanced_moves(definition, character, problem);
}

bool arc_character_make(const struct arc_character_definition *definition,
                        struct arc_character *character, struct arc_budget *budget,
                        struct arc_warnings *warnings, struct arc_problem *problem) {
    if (!arc_fields_check(arc_character_fields, definition, &character_path, problem))
        return false;
    double acceleration = arc_or(definition->acceleration, INFINITY);
    *character = (struct arc_character){
        .run_speed = definition->run_speed,
        .acceleration = acceleration,
        .air_acceleration = arc_or(definition->air_acceleration, acceleration),
        .coyote_time = definition->coyote_time,
        .jump_buffer = definition->jump_buffer,
        .climb_speed = arc_or(definition->climb_speed, definition->run_speed),
        .has_climb_speed = arc_given(definition->climb_speed),
        .air_jump_count = definition->air_jump_count,
        .body = {arc_or(definition->body.width, 0), arc_or(definition->body.height, 0)},
    };
    const struct arc_character_jump *jump = &definition->jump;
    if (arc_given(jump->min_height) && arc_release_cuts(&jump->release))
        arc_warn(warnings, "min_height_unused",
                 "release says what letting go does, so min_height has no effect");
    return solve_jump(jump, &character->rules, budget, problem) &&
           make_moves(definition, character, problem);
}

/* Names the constants and features of a character for the controller templates. */
#include "controller/character_values.h"

#include <stdio.h>

/* Adds a number with six digits, for use in a comment. */
static void add_rounded(struct arc_template_values *values, const char *name, double number) {
    snprintf(arc_template_add(values, name, ""), ARC_TEMPLATE_VALUE_SIZE, "%.6g", number);
}

/* Adds the constants of the jump, as the character's table has them. */
static void add_jump_values(struct arc_template_values *values,
                            const struct arc_character *character) {
    const struct arc_jump_rules *rules = &character->rules;
    const struct arc_move *jump = &character->moves[ARC_JUMP_MOVE];
    bool hangs = rules->hang.speed > 0 && rules->hang.gravity_multiplier != 1;
    add_rounded(values, "height", rules->rise.height);
    add_rounded(values, "apex_time", rules->rise.apex_time);
    arc_template_add_number(values, "jump_speed", jump->launch_speed);
    arc_template_add_number(values, "gravity", jump->held[ARC_RISING].gravity);
    arc_template_add_number(values, "fall_gravity", jump->held[ARC_FALLING].gravity);
    arc_template_add_flag(values, "limits_fall",
                          isfinite(arc_max_fall_speed(jump->held)) ||
                              isfinite(character->wall_slide_speed));
    arc_template_add_number(values, "max_fall_speed", arc_max_fall_speed(jump->held));
    arc_template_add_flag(values, "varies_jump",
                          jump->hold_time > 0 || hangs || arc_release_cuts(&rules->release));
    arc_template_add_number(values, "hold_time", jump->hold_time);
    arc_template_add_number(values, "hang_speed", hangs ? rules->hang.speed : 0);
    arc_template_add_number(values, "hang_factor", hangs ? rules->hang.gravity_multiplier : 1);
    arc_template_add_number(values, "cut_speed", jump->cut_max_speed);
    arc_template_add_number(values, "cut_factor", jump->cut_factor);
    arc_template_add_number(values, "cut_gravity", jump->released[ARC_RISING].gravity);
}

/* Adds the constants of running, input timing, climbing and air jumps. */
static void add_movement_values(struct arc_template_values *values,
                                const struct arc_character *character) {
    /* These moves set the horizontal speed, which only the code for acceleration keeps. */
    bool accelerates = isfinite(character->air_acceleration) ||
                       arc_character_has(character, ARC_WALL_JUMP_MOVE) ||
                       arc_character_has(character, ARC_DASH_MOVE) ||
                       arc_character_has(character, ARC_LEDGE_GRAB_MOVE);
    bool slides = isfinite(character->wall_slide_speed);
    bool drops = arc_character_has(character, ARC_DROP_THROUGH_MOVE);
    bool reads_vertical =
        character->has_climb_speed || drops || arc_character_has(character, ARC_DASH_MOVE);
    arc_template_add_number(values, "run_speed", character->run_speed);
    arc_template_add_flag(values, "accelerates", accelerates);
    arc_template_add_number(values, "acceleration", character->acceleration);
    arc_template_add_number(values, "air_acceleration", character->air_acceleration);
    arc_template_add_flag(values, "forgives_timing",
                          character->coyote_time > 0 || character->jump_buffer > 0);
    arc_template_add_number(values, "coyote_time", character->coyote_time);
    arc_template_add_number(values, "jump_buffer", character->jump_buffer);
    arc_template_add_number(values, "climb_speed",
                            character->has_climb_speed ? character->climb_speed : ARC_ABSENT);
    /* Godot warns of an unused parameter unless its name begins with an underscore. */
    arc_template_add(values, "wall_unused", accelerates || slides ? "" : "_");
    arc_template_add(values, "vertical_unused", reads_vertical ? "" : "_");
    arc_template_add(values, "ladder_unused", character->has_climb_speed ? "" : "_");
    char *speeds = arc_template_add(values, "air_jumps", "");
    for (size_t i = 0; i < character->air_jump_count; i++)
        arc_template_append_number(values, speeds,
                                   character->moves[ARC_FIRST_AIR_JUMP_MOVE + i].launch_speed);
}

/* Adds the constants of the wall slide, the wall jump, the dash, the drop and the ledge grab. */
static void add_advanced_values(struct arc_template_values *values,
                                const struct arc_character *character) {
    bool has_wall_jump = arc_character_has(character, ARC_WALL_JUMP_MOVE);
    bool drops = arc_character_has(character, ARC_DROP_THROUGH_MOVE);
    const struct arc_dash *dash = &character->dash;
    arc_template_add_flag(values, "advanced_moves", character->has_advanced_moves);
    arc_template_add_flag(values, "wall_slide", isfinite(character->wall_slide_speed));
    arc_template_add_number(values, "wall_slide_speed", character->wall_slide_speed);
    arc_template_add_flag(values, "wall_jump", has_wall_jump);
    arc_template_add_number(values, "wall_jump_speed",
                            character->moves[ARC_WALL_JUMP_MOVE].launch_speed);
    arc_template_add_number(values, "wall_jump_push", character->wall_jump.horizontal_speed);
    arc_template_add_number(values, "wall_jump_lock", character->wall_jump.lock_time);
    arc_template_add_flag(values, "dash", arc_character_has(character, ARC_DASH_MOVE));
    arc_template_add_number(values, "dash_speed", dash->speed);
    arc_template_add_number(values, "dash_time", dash->duration);
    arc_template_add_number(values, "dash_end_speed", dash->end_speed);
    arc_template_add_number(values, "dash_cooldown", dash->cooldown);
    add_rounded(values, "dash_count", dash->count);
    arc_template_add(values, "dash_eight_ways",
                     dash->directions == ARC_DASH_EIGHT_WAYS ? "true" : "false");
    arc_template_add_flag(values, "drop_through", drops);
    arc_template_add_number(values, "ledge_grab",
                            character->ledge_grab > 0 ? character->ledge_grab : ARC_ABSENT);
    /* This is how many pixels above the body an adapter looks for solids. */
    arc_template_add_number(values, "probe_height", character->ledge_grab + 1);
    /* In JavaScript the press is a variable only if a move can take it away from another. */
    bool takes_press = drops || (has_wall_jump && character->air_jump_count > 0);
    arc_template_add(values, "let_or_const", takes_press ? "let" : "const");
}

void arc_character_values_add(struct arc_template_values *values,
                              const struct arc_character *character, enum arc_y_axis y_axis,
                              enum arc_y_axis engine_y_axis) {
    add_jump_values(values, character);
    add_movement_values(values, character);
    add_advanced_values(values, character);
    arc_template_add(values, "y_axis", arc_y_axis_name(y_axis));
    arc_template_add(values, "sign", y_axis == ARC_Y_UP ? "" : "-");
    arc_template_add(values, "flip", y_axis == engine_y_axis ? "" : "-");
}

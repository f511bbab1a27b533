/* The template interpreter, followed by the values that it is given for a character. */
#include "controller/template.h"

#include <assert.h>
#include <stdio.h>

/* Returns the text of the value whose name is the first `length` bytes of `name`. */
static const char *find_value(const struct arc_template_values *values, const char *name,
                              size_t length) {
    for (const struct arc_template_value *value = values->items;
         value < values->items + values->count; value++)
        if (strncmp(value->name, name, length) == 0 && !value->name[length])
            return value->text;
    assert(false && "a template names a value that there is not");
    return "";
}

/* Evaluates the rest of an %if line, whose names are joined either all by | or all by &. */
static bool evaluate_condition(const char *condition, const struct arc_template_values *values) {
    bool needs_all = condition[strcspn(condition, "&\n")] == '&';
    for (const char *at = condition; *at != '\n'; at += strspn(at, " |&")) {
        size_t length = strcspn(at, " \n");
        bool is_set = *find_value(values, at, length) != '\0';
        if (is_set != needs_all)
            return is_set;
        at += length;
    }
    return needs_all;
}

/* Appends one line of a template to `text`, with each {{name}} replaced by its value. */
static void fill_line(const char *line, const char *end, const struct arc_template_values *values,
                      struct arc_buffer *text) {
    for (const char *open; (open = memmem(line, (size_t)(end - line), "{{", 2));) {
        size_t length = strspn(open + 2, "abcdefghijklmnopqrstuvwxyz_");
        /* Braces that no name follows belong to the generated language, and are copied. */
        arc_buffer_append(text, line, (size_t)(open - line) + !length);
        if (length)
            arc_buffer_put(text, find_value(values, open + 2, length));
        line = open + (length ? length + strlen("{{}}") : 1);
    }
    arc_buffer_append(text, line, (size_t)(end - line));
}

static bool starts_with(const char *line, const char *word) {
    return strncmp(line, word, strlen(word)) == 0;
}

void arc_template_fill(const char *name, const struct arc_template_values *values,
                       struct arc_buffer *text) {
    const struct arc_template *entry = arc_templates;
    while (strcmp(entry->name, name) != 0)
        entry++;

    bool skipping = false;
    for (const char *line = (const char *)entry->bytes; *line;) {
        const char *end = strchr(line, '\n') + 1;
        if (starts_with(line, "%if "))
            skipping = !evaluate_condition(line + strlen("%if "), values);
        else if (starts_with(line, "%else"))
            skipping = !skipping;
        else if (starts_with(line, "%end"))
            skipping = false;
        else if (!skipping)
            fill_line(line, end, values, text);
        line = end;
    }
}

/* The list of values that is being built, and the style of its numbers. */
struct value_writer {
    struct arc_template_values *values;
    struct arc_number_style style;
};

/* Adds a value, and returns its text so that the caller can append to it. */
static char *add_value(struct value_writer *writer, const char *name, const char *text) {
    assert(writer->values->count < ARC_MAX_TEMPLATE_VALUES);
    struct arc_template_value *value = &writer->values->items[writer->values->count++];
    value->name = name;
    snprintf(value->text, sizeof value->text, "%s", text);
    return value->text;
}

static void add_flag(struct value_writer *writer, const char *name, bool is_set) {
    add_value(writer, name, is_set ? "yes" : "");
}

/* Appends a number to a comma-separated list. Ten digits keep a jump within 1e-9 of its height, and
 * are few enough to read. */
static void append_number(const struct value_writer *writer, char *text, double number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%.10g", number + 0.0);
    size_t length = strlen(text);
    snprintf(text + length, ARC_TEMPLATE_VALUE_SIZE - length, "%s%s%s", length ? ", " : "", digits,
             writer->style.needs_decimal_point && !strpbrk(digits, ".e") ? ".0" : "");
}

/* Adds a number as a literal of the language. An absent number becomes an empty value. */
static void add_number(struct value_writer *writer, const char *name, double number) {
    char *text = add_value(writer, name, isinf(number) ? writer->style.infinity : "");
    if (isfinite(number))
        append_number(writer, text, number);
}

/* Adds a number with six digits, for use in a comment. */
static void add_rounded(struct value_writer *writer, const char *name, double number) {
    snprintf(add_value(writer, name, ""), ARC_TEMPLATE_VALUE_SIZE, "%.6g", number);
}

/* Adds the constants of the jump, as the character's table has them. */
static void add_jump_values(struct value_writer *writer, const struct arc_character *character) {
    const struct arc_jump_rules *rules = &character->rules;
    const struct arc_move *jump = &character->moves[ARC_JUMP_MOVE];
    bool hangs = rules->hang.speed > 0 && rules->hang.gravity_multiplier != 1;
    add_rounded(writer, "height", rules->rise.height);
    add_rounded(writer, "apex_time", rules->rise.apex_time);
    add_number(writer, "jump_speed", jump->launch_speed);
    add_number(writer, "gravity", jump->held[ARC_RISING].gravity);
    add_number(writer, "fall_gravity", jump->held[ARC_FALLING].gravity);
    add_flag(writer, "limits_fall",
             isfinite(arc_max_fall_speed(jump->held)) || isfinite(character->wall_slide_speed));
    add_number(writer, "max_fall_speed", arc_max_fall_speed(jump->held));
    add_flag(writer, "varies_jump",
             jump->hold_time > 0 || hangs || arc_release_cuts(&rules->release));
    add_number(writer, "hold_time", jump->hold_time);
    add_number(writer, "hang_speed", hangs ? rules->hang.speed : 0);
    add_number(writer, "hang_factor", hangs ? rules->hang.gravity_multiplier : 1);
    add_number(writer, "cut_speed", jump->cut_max_speed);
    add_number(writer, "cut_factor", jump->cut_factor);
    add_number(writer, "cut_gravity", jump->released[ARC_RISING].gravity);
}

/* Adds the constants of running, input timing, climbing and air jumps. */
static void add_movement_values(struct value_writer *writer,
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
    add_number(writer, "run_speed", character->run_speed);
    add_flag(writer, "accelerates", accelerates);
    add_number(writer, "acceleration", character->acceleration);
    add_number(writer, "air_acceleration", character->air_acceleration);
    add_flag(writer, "forgives_timing", character->coyote_time > 0 || character->jump_buffer > 0);
    add_number(writer, "coyote_time", character->coyote_time);
    add_number(writer, "jump_buffer", character->jump_buffer);
    add_number(writer, "climb_speed",
               character->has_climb_speed ? character->climb_speed : ARC_ABSENT);
    /* Godot warns of an unused parameter unless its name begins with an underscore. */
    add_value(writer, "wall_unused", accelerates || slides ? "" : "_");
    add_value(writer, "vertical_unused", reads_vertical ? "" : "_");
    add_value(writer, "ladder_unused", character->has_climb_speed ? "" : "_");
    char *speeds = add_value(writer, "air_jumps", "");
    for (size_t i = 0; i < character->air_jump_count; i++)
        append_number(writer, speeds, character->moves[ARC_FIRST_AIR_JUMP_MOVE + i].launch_speed);
}

/* Adds the constants of the wall slide, the wall jump, the dash, the drop and the ledge grab. */
static void add_advanced_values(struct value_writer *writer,
                                const struct arc_character *character) {
    bool has_wall_jump = arc_character_has(character, ARC_WALL_JUMP_MOVE);
    bool drops = arc_character_has(character, ARC_DROP_THROUGH_MOVE);
    const struct arc_dash *dash = &character->dash;
    add_flag(writer, "advanced_moves", character->has_advanced_moves);
    add_flag(writer, "wall_slide", isfinite(character->wall_slide_speed));
    add_number(writer, "wall_slide_speed", character->wall_slide_speed);
    add_flag(writer, "wall_jump", has_wall_jump);
    add_number(writer, "wall_jump_speed", character->moves[ARC_WALL_JUMP_MOVE].launch_speed);
    add_number(writer, "wall_jump_push", character->wall_jump.horizontal_speed);
    add_number(writer, "wall_jump_lock", character->wall_jump.lock_time);
    add_flag(writer, "dash", arc_character_has(character, ARC_DASH_MOVE));
    add_number(writer, "dash_speed", dash->speed);
    add_number(writer, "dash_time", dash->duration);
    add_number(writer, "dash_end_speed", dash->end_speed);
    add_number(writer, "dash_cooldown", dash->cooldown);
    add_rounded(writer, "dash_count", dash->count);
    add_value(writer, "dash_eight_ways",
              dash->directions == ARC_DASH_EIGHT_WAYS ? "true" : "false");
    add_flag(writer, "drop_through", drops);
    add_number(writer, "ledge_grab",
               character->ledge_grab > 0 ? character->ledge_grab : ARC_ABSENT);
    /* This is how many pixels above the body an adapter looks for solids. */
    add_number(writer, "probe_height", character->ledge_grab + 1);
    /* In JavaScript the press is a variable only if a move can take it away from another. */
    bool takes_press = drops || (has_wall_jump && character->air_jump_count > 0);
    add_value(writer, "let_or_const", takes_press ? "let" : "const");
}

void arc_template_values_make(struct arc_template_values *values,
                              const struct arc_character *character, struct arc_number_style style,
                              enum arc_y_axis y_axis, enum arc_y_axis engine_y_axis) {
    struct value_writer writer = {values, style};
    values->count = 0;
    add_jump_values(&writer, character);
    add_movement_values(&writer, character);
    add_advanced_values(&writer, character);
    add_value(&writer, "y_axis", arc_y_axis_name(y_axis));
    add_value(&writer, "sign", y_axis == ARC_Y_UP ? "" : "-");
    add_value(&writer, "flip", y_axis == engine_y_axis ? "" : "-");
}

/* The languages and engines that /controller supports, and the choice of templates for each. */
#include "controller/controller.h"

#include "controller/character_values.h"

/* Each name is that of both the template and the generated file. */
static const char *const controller_files[] = {
    [ARC_C] = "controller.h",         [ARC_CSHARP] = "Controller.cs",
    [ARC_GDSCRIPT] = "controller.gd", [ARC_JAVASCRIPT] = "controller.js",
    [ARC_LUA] = "controller.lua",
};

/* The rest of the row for each engine that has two names. */
#define GODOT3 "godot3.gd", "player.gd", ARC_GDSCRIPT, ARC_Y_DOWN, true
#define GODOT4 "godot4.gd", "player.gd", ARC_GDSCRIPT, ARC_Y_DOWN, false
#define PHASER "phaser.js", "player.js", ARC_JAVASCRIPT, ARC_Y_DOWN, true

/* The engines for which there is an adapter: a second file that connects the controller to the
 * engine's body and input. */
static const struct engine {
    const char *name, *template, *file;
    int language;
    enum arc_y_axis y_axis;
    bool is_tested; /* The adapter has been tested in the real engine. */
} engines[] = {
    {"godot3", GODOT3},
    {"godot4", GODOT4},
    {"unity", "unity.cs", "Player.cs", ARC_CSHARP, ARC_Y_UP, false},
    {"unity2d", "unity2d.cs", "Player.cs", ARC_CSHARP, ARC_Y_UP, false},
    {"phaser", PHASER},
    {"love", "love.lua", "player.lua", ARC_LUA, ARC_Y_DOWN, true},
    /* The same engines under the names of their presets in /jump. */
    {"godot3_kinematic", GODOT3},
    {"godot4_character", GODOT4},
    {"phaser_arcade", PHASER},
};

static const char *engine_name(size_t index) {
    return index < ARC_COUNT(engines) ? engines[index].name : NULL;
}

#define CONTROLLER(member) ARC_FIELD(struct arc_controller_definition, member, ARC_CHOICE)

const struct arc_field arc_controller_fields[] = {
    ARC_CHARACTER(struct arc_controller_definition),
    {CONTROLLER(language), .choice = arc_language_name, .type_name = "Language",
     .about = "The language of the controller: `c`, `csharp`, `gdscript`, `javascript` or `lua`. "
              "The default is the engine's language."},
    {CONTROLLER(engine), .choice = engine_name, .type_name = "ControllerEngine",
     .about = "The engine for which to add a file that connects the controller to it: `godot3`, "
              "`godot4`, `unity` (CharacterController), `unity2d` (Rigidbody2D), `phaser` or "
              "`love`. The names that /jump has for these bodies work too."},
    {CONTROLLER(y_axis), .choice = arc_y_axis_name,
     .about = "The direction in which y grows in the controller's velocities. The default is the "
              "engine's direction, or `up` without an engine."},
    {0},
};

/* Sets `language` to the engine's, or to the requested one if there is no engine. Fails if there is
 * neither, or if the two disagree. */
static bool choose_language(const struct arc_controller_definition *definition,
                            const struct engine *engine, int *language,
                            struct arc_problem *problem) {
    *language = engine ? engine->language : definition->language;
    if (*language < 0)
        return arc_fail(problem, ARC_MISSING, "language",
                        "give a language (c, csharp, gdscript, javascript or lua), or an engine");
    return definition->language < 0 || definition->language == *language ||
           arc_fail(problem, ARC_CONFLICT, "language",
                    "the file for %s is in %s; leave out language, or engine for the controller "
                    "alone",
                    engines[definition->engine].name, arc_language_name((size_t)*language));
}

/* Fills in a template, and adds the result to the controller as the file `name`. */
static bool add_file(struct arc_controller *controller, const char *name, const char *template,
                     const struct arc_template_values *values, struct arc_problem *problem) {
    struct arc_source_file *file = &controller->files[controller->file_count++];
    file->name = name;
    arc_template_fill(template, values, &file->text);
    (void)arc_buffer_string(&file->text);
    return !file->text.failed || arc_fail_memory(problem);
}

bool arc_controller_write(const struct arc_controller_definition *definition,
                          struct arc_controller *controller, struct arc_budget *budget,
                          struct arc_warnings *warnings, struct arc_problem *problem) {
    struct arc_character character;
    if (!arc_fields_check(arc_controller_fields, definition, NULL, problem) ||
        !arc_character_make(&definition->character, &character, budget, warnings, problem))
        return false;
    const struct engine *engine = definition->engine < 0 ? NULL : &engines[definition->engine];
    int language_index = 0;
    if (!choose_language(definition, engine, &language_index, problem) ||
        !arc_budget_spend_steps(budget, ARC_TEMPLATE_COST, problem))
        return false;

    const char *file = controller_files[language_index];
    enum arc_y_axis engine_y_axis = engine ? engine->y_axis : ARC_Y_UP;
    controller->language = arc_language_name((size_t)language_index);
    controller->y_axis =
        definition->y_axis < 0 ? engine_y_axis : (enum arc_y_axis)definition->y_axis;
    if (engine && !engine->is_tested)
        arc_warn(warnings, "engine_not_run",
                 "%s follows the engine's documentation, but has not been run in it", engine->file);

    struct arc_template_values values;
    arc_template_values_start(&values, (enum arc_language)language_index);
    arc_character_values_add(&values, &character, controller->y_axis, engine_y_axis);
    return add_file(controller, file, file, &values, problem) &&
           (!engine || add_file(controller, engine->file, engine->template, &values, problem));
}

void arc_controller_free(struct arc_controller *controller) {
    for (size_t i = 0; i < controller->file_count; i++)
        arc_buffer_free(&controller->files[i].text);
    controller->file_count = 0;
}

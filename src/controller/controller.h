/* Generates the source files of /controller: code in a game's own language that moves a character
 * along its exact curve. */
#ifndef ARC_CONTROLLER_CONTROLLER_H
#define ARC_CONTROLLER_CONTROLLER_H

#include "core/jump/character.h"
#include "text/buffer.h"

/* The input of /controller. arc_controller_fields describes each member. */
struct arc_controller_definition {
    struct arc_character_definition character;
    int language, engine, y_axis; /* Each is the index of a choice, or -1 if it is absent. */
};

extern const struct arc_field arc_controller_fields[];

/* The generated files. Zero-initialise this struct, and free it with arc_controller_free even if
 * arc_controller_write failed. */
struct arc_controller {
    const char *language;
    enum arc_y_axis y_axis;
    size_t file_count;
    struct arc_source_file {
        const char *name;
        struct arc_buffer text;
    } files[2]; /* the controller, and then the engine's adapter if an engine was named */
};

/* Validates a definition and generates its files. Returns false and fills in `problem` if the
 * definition is refused, or if the budget or memory runs out. */
bool arc_controller_write(const struct arc_controller_definition *definition,
                          struct arc_controller *controller, struct arc_budget *budget,
                          struct arc_warnings *warnings, struct arc_problem *problem);

/* Frees the text of the files. */
void arc_controller_free(struct arc_controller *controller);

#endif

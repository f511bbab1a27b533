/* What a request to /play asks for: a character, a level's special places, and button presses. */
#ifndef ARC_PLAY_DEFINITION_H
#define ARC_PLAY_DEFINITION_H

#include "core/play/motor.h"
#include "core/play/playfield.h"
#include "play/doors.h"
#include "play/platforms.h"

/* One input, which the player keeps up for a whole number of frames. */
struct arc_held_input {
    double frames;
    struct arc_input input;
};

enum arc_exit_mode { ARC_EXIT_ON_TOUCH, ARC_EXIT_ON_INTERACT };

/* For each side of the bounds, an enum arc_edge_kind, or -1 for the default. */
struct arc_edge_choices {
    int kinds[ARC_EDGE_COUNT];
};

/* Numbers that are not given are NaN, and choices are -1. arc_play_fields describes each member. */
struct arc_play_definition {
    struct arc_character_definition character;
    const struct arc_held_input *inputs;
    const char *state;
    struct arc_place start, exit;
    const struct arc_place *goals;
    const struct arc_spring *springs;
    const struct arc_passage *passages;
    /* Each of these two is guessed if it is NULL, which an empty list is not. */
    const struct arc_door_definition *doors;
    const struct arc_platform_definition *platforms;
    size_t input_count, goal_count, spring_count, passage_count, door_count, platform_count;
    double hazard_inset;
    int exit_mode; /* an enum arc_exit_mode */
    struct arc_edge_choices edges;
    double fps;
    struct arc_engine_definition engine;
};

extern const struct arc_field arc_play_fields[], arc_edge_fields[];

/* The rows that the field tables of /play and /reach share word for word. */
#define ARC_FIXTURE_FIELDS                                                                         \
    {ARC_PLACE_LIST(struct arc_play_definition, doors, door_count, struct arc_door_definition,     \
                    arc_door_item),                                                                \
     .about = "Locked doors. Each is solid until the body has touched its keys. By default they "  \
              "are guessed from the markers, and `[]` means none."},                               \
        {ARC_PLACE_LIST(struct arc_play_definition, platforms, platform_count,                     \
                        struct arc_platform_definition, arc_platform_item),                        \
         .about = "Moving platforms. Each carries a body that stands on it. By default they are "  \
                  "guessed from the markers, and `[]` means none."},                               \
    {                                                                                              \
        ARC_FIELD(struct arc_play_definition, hazard_inset, ARC_NUMBER),                           \
            .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),                                              \
            .about = "Shrinks every hazard by this much on all sides, for hit boxes that are "     \
                     "smaller than their tiles."                                                   \
    }

/* Returns the name of an enum arc_exit_mode as a request gives it, or NULL past the last. */
const char *arc_exit_mode_name(size_t index);

/* Returns the frame rate: the one that is given, or else the engine's own, or else the default. */
double arc_play_fps(const struct arc_play_definition *definition);

/* Checks all that can be checked without the level. */
bool arc_play_definition_check(const struct arc_play_definition *definition,
                               struct arc_problem *problem);

#endif

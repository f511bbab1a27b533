/* A player's character: how it jumps and runs, whatever the player does with it.
 *
 * A request's definition is compiled into a table of moves (move.h). The generated controllers, the
 * frame simulator and /reach all work from that table. */
#ifndef ARC_CORE_JUMP_CHARACTER_H
#define ARC_CORE_JUMP_CHARACTER_H

#include "core/jump/definition.h"
#include "core/jump/move.h"

/* The members of a jump's definition (definition.h) that apply to a character. */
struct arc_character_jump {
    struct arc_rise rise;
    double fall_multiplier, fall_time, max_fall_speed, hold_time, min_height;
    struct arc_hang apex_hang;
    struct arc_release release; /* Its time is not used, because the player decides it. */
};

/* A jump in mid-air. Exactly one of its members is given. */
struct arc_air_jump {
    double height, velocity;
};

/* A jump off a wall. Exactly one of the launch's members is given. */
struct arc_wall_jump {
    struct arc_air_jump launch;
    double horizontal_speed, lock_time;
};

enum arc_dash_directions { ARC_DASH_HORIZONTALLY, ARC_DASH_EIGHT_WAYS };

enum { ARC_MAX_DASHES = 8 };

struct arc_dash {
    double speed, duration, end_speed, count, cooldown;
    int directions; /* an enum arc_dash_directions, or -1 for the default */
};

/* A character as a request gives it. Absent numbers are NaN, and arc_character_fields describes
 * each member. */
struct arc_character_definition {
    struct arc_character_jump jump;
    double run_speed, acceleration, air_acceleration, coyote_time, jump_buffer, climb_speed;
    const struct arc_air_jump *air_jumps;
    size_t air_jump_count;
    struct arc_body body;
    double wall_slide_speed, ledge_grab;
    struct arc_wall_jump wall_jump;
    struct arc_dash dash;
    bool drop_through;
};

extern const struct arc_field arc_character_fields[];

/* The row for `character` in the field table of a request whose struct is `owner`. */
#define ARC_CHARACTER(owner)                                                                       \
    {                                                                                              \
        ARC_FIELD(owner, character, ARC_OBJECT), .members = arc_character_fields,                  \
                                                 .required = true, .type_name = "Character",       \
                                                 .about = "How the player jumps and runs."         \
    }

/* The rows of a character's table. The air jumps come last, in the order in which they are used. */
enum {
    ARC_FALL_MOVE,
    ARC_JUMP_MOVE,
    ARC_WALL_JUMP_MOVE,
    /* The motor starts these three by rules of their own, and each ends in an ordinary fall. */
    ARC_DASH_MOVE,
    ARC_DROP_THROUGH_MOVE,
    ARC_LEDGE_GRAB_MOVE,
    ARC_FIRST_AIR_JUMP_MOVE,
    ARC_MAX_MOVES = ARC_FIRST_AIR_JUMP_MOVE + ARC_MAX_AIR_JUMPS,
};

/* A character that is ready to be played. Its speeds and accelerations are positive numbers. */
struct arc_character {
    /* When a button is pressed, the first row that can start is the one that does. */
    struct arc_move moves[ARC_MAX_MOVES];
    size_t move_count, air_jump_count;
    /* The constants from which the rows were made: those of a held jump straight up. */
    struct arc_jump_rules rules;
    double run_speed;
    double acceleration, air_acceleration; /* infinite if the speed changes at once */
    double coyote_time, jump_buffer;
    double climb_speed;   /* `run_speed`, unless the definition gives one */
    bool has_climb_speed; /* A generated controller has code for ladders only if this is true. */
    struct arc_body body;

    /* The advanced moves are the wall slide, the wall jump, the dash, dropping through and the
     * ledge grab. A character that has none of them takes a shorter path through the motor. */
    bool has_advanced_moves;
    double wall_slide_speed; /* infinite if the character does not slide */
    double ledge_grab;       /* 0 if it grabs no ledges */
    struct arc_wall_jump wall_jump;
    struct arc_dash dash;
};

/* Returns whether the character has the move in one row of its table. */
static inline bool arc_character_has(const struct arc_character *character, size_t move) {
    return character->moves[move].name != NULL;
}

/* Checks a definition and compiles it. Returns false if it is refused, with a problem whose field
 * starts with "character.". */
bool arc_character_make(const struct arc_character_definition *definition,
                        struct arc_character *character, struct arc_budget *budget,
                        struct arc_warnings *warnings, struct arc_problem *problem);

#endif

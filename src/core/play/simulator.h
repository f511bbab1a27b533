/* The frame simulator, which plays a character in a level from button presses.
 *
 *     struct arc_simulator simulator;
 *     struct arc_player player;
 *     struct arc_frame_events events;
 *     arc_simulator_start(&simulator, &setup, &playfield, &budget);
 *     if (arc_simulator_spawn(&simulator, &player, feet))
 *         while (player.outcome == ARC_PLAYING)
 *             arc_simulator_step(&simulator, &player, &(struct arc_input){.stick = 1}, &events);
 *
 * A frame has three steps, once the platforms have moved. The motor (motor.h) turns the input into
 * a displacement, the body moves through the solids (kinematic.h), and then hazards and triggers
 * act on where it has been.
 *
 * All that changes from frame to frame is in `struct arc_player`, which may be copied to try
 * several inputs from one moment. Nothing is allocated. Once the budget's collision tests are spent
 * the results are wrong, so a caller must check the budget before it trusts them. */
#ifndef ARC_CORE_PLAY_SIMULATOR_H
#define ARC_CORE_PLAY_SIMULATOR_H

#include "core/play/kinematic.h"

enum arc_play_outcome { ARC_PLAYING, ARC_FINISHED, ARC_HURT, ARC_FELL_OUT };

/* The whole state of a played character, in the playfield's coordinates. */
struct arc_player {
    struct arc_vec2 feet;
    struct arc_motor motor;
    struct arc_contacts contacts; /* `on_ladder` is worked out anew in each frame that needs it. */
    double climb_velocity;        /* upward, in the latest frame, if the body is climbing */
    bool is_at_exit;              /* The body is on the exit at the end of the latest frame. */
    enum arc_play_outcome outcome;
    uint64_t door_keys; /* a bit for each key that the body has touched */
    double frame;       /* how many frames have been played since the start of the run */
};

/* What happened in one frame. A pointer is NULL if nothing of its kind did. */
struct arc_frame_events {
    const struct arc_move *move; /* the move that started */
    bool grabbed_ladder, hit_ceiling, landed;
    bool slides_on_wall; /* A wall has held the fall to the character's `wall_slide_speed`. */
    bool rides;          /* A moving platform has carried or lifted the body. */
    const struct arc_trigger *spring, *passage;
    const struct arc_trigger *exit; /* one that the body has come onto */
    uint32_t hazard; /* If the outcome is ARC_HURT, the hazard's index or ARC_PLATFORM_INDEX. */
};

/* Is told of each goal that the body touches, perhaps several times in a frame. */
typedef void arc_goal_listener(const struct arc_trigger *goal, void *context);

/* One thread's means of playing one character in one playfield. */
struct arc_simulator {
    struct arc_motor_setup setup;
    const struct arc_playfield *field;
    struct arc_collider_cache solids, sensors;
    /* In the first box the feet touch no hazard or trigger, and in the second nothing at all, so a
     * move within them needs no tests. Like the caches, they never change a result. */
    struct arc_aabb sensor_free, open_air;
    /* The caller may set these three after arc_simulator_start. */
    bool can_pass_exit; /* Touching an exit does not end the run. */
    arc_goal_listener *on_goal;
    void *goal_context;
};

/* Prepares a simulator. What the pointers lead to is borrowed, and so is what `setup` points to. */
void arc_simulator_start(struct arc_simulator *simulator, struct arc_motor_setup setup,
                         const struct arc_playfield *field, struct arc_budget *budget);

/* Sets the doors and the platforms as they are for a player. arc_simulator_step does this itself.
 */
static inline void arc_simulator_set_fixtures(struct arc_simulator *simulator,
                                              const struct arc_player *player) {
    simulator->solids.door_keys = player->door_keys;
    simulator->solids.time = simulator->sensors.time = player->frame * simulator->setup.dt;
}

/* Puts a player at rest with its feet at `feet`. It keeps its keys and its frame, so those must be
 * set. Returns false if its body is inside a solid. */
bool arc_simulator_spawn(struct arc_simulator *simulator, struct arc_player *player,
                         struct arc_vec2 feet);

/* Plays one frame of a player whose outcome is ARC_PLAYING, and says in `events` what happened. */
void arc_simulator_step(struct arc_simulator *simulator, struct arc_player *player,
                        const struct arc_input *input, struct arc_frame_events *events);

/* Returns the upward speed with which a spring launches feet that are at the height `y`. */
double arc_spring_speed(const struct arc_character *character, const struct arc_trigger *spring,
                        double y);

/* Returns the body's velocity. It has no part that goes into a floor, a ceiling or a wall that the
 * body touches. */
struct arc_vec2 arc_player_velocity(const struct arc_player *player);

#endif

/* Plays a list of inputs in a level, and records what happens. This is the work behind /play.
 *
 * The frames are not kept, because there may be many. A reply gets them from a playback, which
 * plays the same inputs again and gives exactly the same frames. */
#ifndef ARC_PLAY_PLAY_H
#define ARC_PLAY_PLAY_H

#include "core/collision/space.h"
#include "play/definition.h"
#include "play/fixtures.h"
#include "play/run_state.h"

struct arc_play_event {
    const char *kind; /* such as "jump" or "goal" */
    const char *name; /* the borrowed name of the place that it is about, or NULL */
    double frame;     /* the first frame that shows its effect */
    struct arc_vec2 feet;
    uint32_t
        index; /* which goal, key, door, exit, spring, passage or hazard it is, or UINT32_MAX */
};

/* A run that has been played. Positions are in the playfield's coordinates. Zero-initialise it, and
 * end with arc_play_free whether or not it was played. It points into itself, so do not copy it. */
struct arc_play {
    const struct arc_play_definition *definition;
    struct arc_character character;
    struct arc_integrator integrator;
    struct arc_motor_setup setup;
    double fps;

    struct arc_playfield field;
    struct arc_fixtures fixtures;
    /* The goals come first, then the doors' keys, the exits, the springs and the entrances of
     * passages. */
    struct arc_trigger *triggers;
    struct arc_place *trigger_places; /* the name of each, and its box as the request has it */
    size_t trigger_capacity, place_capacity;

    const char *start_name; /* the name of the marker at which the run started, or NULL */
    struct arc_run_state first, last;
    enum arc_play_outcome outcome;
    struct arc_aabb extent; /* the box around the feet in all frames */
    struct arc_play_event *events;
    size_t event_count, event_capacity;
};

/* Checks the definition and plays it in the level of `space`. Both are borrowed for as long as the
 * run lasts. Returns false with a problem if the request is refused. */
bool arc_play_run(const struct arc_play_definition *definition, const struct arc_space *space,
                  struct arc_play *play, struct arc_budget *budget, struct arc_warnings *warnings,
                  struct arc_problem *problem);

void arc_play_free(struct arc_play *play);

/* Returns the outcome of a run whose inputs end with the player in this state. */
static inline enum arc_play_outcome arc_play_outcome(const struct arc_player *player) {
    return player->outcome == ARC_PLAYING && player->is_at_exit ? ARC_FINISHED : player->outcome;
}

/* Returns the name that a reply has for an outcome. */
const char *arc_play_outcome_name(enum arc_play_outcome outcome);

/* Returns the time, position and velocity of a player in the level's own coordinates. */
struct arc_state arc_play_frame(const struct arc_play *play, const struct arc_player *player);

/* Returns the number that a reply has for a goal, a key or an exit, from its trigger's index. Keys
 * are numbered among themselves, and exits follow the goals. */
static inline uint32_t arc_play_number_of(const struct arc_play *play, uint32_t trigger) {
    size_t goals = play->first.goal_count;
    size_t keys = play->first.door_key_count;
    return (uint32_t)(trigger < goals ? trigger
                                      : trigger - (trigger < goals + keys ? goals : keys));
}

/* Goes through the frames of a run. It points into itself, so do not copy it.
 *
 *     arc_playback_start(&playback, &play, NULL);
 *     do
 *         draw(playback.player.feet);
 *     while (arc_playback_next(&playback));
 */
struct arc_playback {
    const struct arc_play *play;
    struct arc_player player;
    struct arc_frame_events events; /* what happened in the step that led to this frame */
    size_t input;                   /* the index of the input that is being held */
    double input_frames;            /* and for how many frames it has been held */
    struct arc_budget own_budget;
    struct arc_simulator simulator;
};

/* Goes to the first frame. With a NULL `budget` the playback has a full one of its own, which is
 * enough for any run that has been played before. */
void arc_playback_start(struct arc_playback *playback, const struct arc_play *play,
                        struct arc_budget *budget);

/* Goes to the next frame. Returns false, and stays where it is, if the inputs or the run have
 * ended. */
bool arc_playback_next(struct arc_playback *playback);

/* Continues a run that has no inputs by one frame, and replaces its `events` with that frame's. The
 * playback must have a budget of its own, and a player who is still playing. Returns false with a
 * problem if memory or the frame's budget runs out. */
bool arc_play_step(struct arc_play *play, struct arc_playback *playback,
                   const struct arc_input *input, struct arc_problem *problem);

/* Puts a player at rest at `position`, in the level's own coordinates, by the rules for `start`. If
 * it does not fit, returns false with a problem for the field at `path`, and changes nothing. */
bool arc_play_respawn(struct arc_play *play, struct arc_player *player, struct arc_vec2 position,
                      const struct arc_field_path *path, struct arc_problem *problem);

#endif

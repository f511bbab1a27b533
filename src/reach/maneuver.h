/* A maneuver is the timed inputs of one jump, drop or climb. This module plays maneuvers in the
 * simulator, and measures their slack by playing them again with one input earlier or later. */
#ifndef ARC_REACH_MANEUVER_H
#define ARC_REACH_MANEUVER_H

#include "reach/runway.h"

/* The slack of a maneuver in which nothing needs timing. */
#define ARC_UNTIMED UINT32_MAX

/* The dash button is only tapped, so a change of it lasts for one frame. */
enum arc_control { ARC_STICK_CONTROL, ARC_VERTICAL_CONTROL, ARC_JUMP_CONTROL, ARC_DASH_CONTROL };

/* One control takes a new value, this many frames after the maneuver has begun. */
struct arc_key_change {
    uint32_t frame;
    uint8_t control; /* an enum arc_control */
    int16_t value;
};

/* This is enough for twenty wall jumps in a row, each with a press, a release and a turn. */
enum { ARC_MAX_KEY_CHANGES = 64 };

/* No key is down before the first change, and the keys stay as they are after the last. */
struct arc_maneuver {
    uint32_t count;
    struct arc_key_change changes[ARC_MAX_KEY_CHANGES]; /* in order of time */
};

/* Inserts a change in its place. Returns false if the maneuver is full. */
bool arc_maneuver_add(struct arc_maneuver *maneuver, uint32_t frame, enum arc_control control,
                      int value);

/* What a maneuver has to do to succeed. */
struct arc_objective {
    /* It ends on this section or at this exit. If both are ARC_NONE, any safe end will do. */
    uint32_t section, exit;
    bool must_stop;        /* The body must be able to brake before the section ends. */
    const uint32_t *goals; /* It touches all of these. */
    uint32_t goal_count;
    uint32_t max_frames;
    bool must_overlap; /* The body must be on each of the goals at the end of some frame. */
};

/* How a maneuver went. The goals that it touched are in the search's `touched`. */
struct arc_maneuver_result {
    struct arc_player player;
    uint32_t frames;
    uint32_t section, exit; /* Both are ARC_NONE if the body died or got nowhere in time. */
    uint32_t moves;         /* bits of enum arc_move_use */
    bool has_flown, has_jumped, used_spring, used_passage;
};

/* Is told of each frame of a maneuver, with the player after it. */
typedef void arc_frame_listener(struct arc_keys keys, const struct arc_player *player,
                                const struct arc_frame_events *events, void *context);

/* Plays maneuvers that begin on one section. */
struct arc_pilot {
    struct arc_search *search;
    const struct arc_navmesh *mesh;
    uint32_t section;
    arc_frame_listener *listener; /* may be NULL */
    void *context;
};

/* Plays a maneuver until the body comes down, is on another section, or the run ends. Returns
 * whether it has met the objective. */
bool arc_maneuver_play(const struct arc_pilot *pilot, const struct arc_player *takeoff,
                       const struct arc_maneuver *maneuver, const struct arc_objective *objective,
                       struct arc_maneuver_result *result);

/* A maneuver that begins at one of a runway's states. */
struct arc_attempt {
    const struct arc_runway *runway;
    uint32_t takeoff;
    /* If this is false, the maneuver begins by running off an edge, so its start needs no timing.
     */
    bool times_takeoff;
    bool is_standing; /* It jumps straight up from a standstill, so the player may wait first. */
    /* By how many frames the take-off is already known to work earlier and later. */
    uint32_t frames_early, frames_late;
    struct arc_maneuver maneuver;
};

/* Measures the slack of an attempt that meets its objective, and moves each of its inputs to the
 * middle of the frames on which it works. */
uint32_t arc_attempt_centre(const struct arc_pilot *pilot, struct arc_attempt *attempt,
                            const struct arc_objective *objective);

#endif

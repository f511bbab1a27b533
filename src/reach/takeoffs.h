/* All the ways in which a player can leave one section, ready to be swept.
 *
 * From the state in which the player arrived, this plays a few runways: along a floor in each
 * direction with the longest run-up, or up and down a ladder and off each side of it. Their states
 * are then grouped into take-off ranges. All flights from one range share their vertical motion. */
#ifndef ARC_REACH_TAKEOFFS_H
#define ARC_REACH_TAKEOFFS_H

#include "reach/runway.h"

/* What matters about the speed with which a player arrives on a section. */
struct arc_momentum {
    bool can_stop;
    int8_t direction;
    /* The speed with which it could leave the far end, in steps of a fraction of the run speed.
     * This and the direction are 0 if it can stop, and a run-up from rest would do as well. */
    uint8_t level;
};

struct arc_momentum arc_momentum_of(const struct arc_search *search,
                                    const struct arc_section *section,
                                    const struct arc_player *player);

/* Returns whether a section is too short for a run-up to the full run speed. */
bool arc_section_is_short(const struct arc_search *search, const struct arc_section *section);

struct arc_takeoff_range {
    struct arc_motor motor;
    double y, left, right;
    double min_vx, max_vx;
    struct arc_range runways; /* those that have states in the range */
    /* For a range in the air beyond an edge, the one state that it stands for; else ARC_NONE. */
    uint32_t state;
    bool presses; /* Its flights begin with a jump. */
    bool is_slow; /* It goes over an edge at less than full speed, which is seldom needed. */
    /* A drop is swept twice: early without air jumps, and after the simpler jumps with them. */
    enum { ARC_ANY_FLIGHTS, ARC_WITHOUT_AIR_JUMPS, ARC_ONLY_AIR_JUMPS } flights;
};

/* Set the first two members and zero the rest. It may be used for one section after another. */
struct arc_takeoffs {
    struct arc_search *search;
    const struct arc_navmesh *mesh;
    ARC_LIST_OF(struct arc_runway) runways;
    uint32_t runway_count; /* how many of them are in use */
    uint32_t fast_count;   /* Any runways after this many go over an edge slowly. */
    ARC_LIST_OF(struct arc_takeoff_range) ranges; /* those with the simplest inputs come first */
};

/* Plays the runways of a player who is on the section `index`, and lists the take-off ranges. */
void arc_takeoffs_find(struct arc_takeoffs *takeoffs, const struct arc_player *player,
                       uint32_t index);

void arc_takeoffs_free(struct arc_takeoffs *takeoffs);

/* Returns whether a character cannot even stop in the air in the time that a jump rises. The way
 * that it leaves the ground then decides most of its flight. */
static inline bool arc_is_hard_to_steer(const struct arc_character *character) {
    return character->air_acceleration * character->rules.rise.apex_time < character->run_speed;
}

/* Returns how far a full jump goes on level ground. */
static inline double arc_jump_distance(const struct arc_search *search) {
    return 2 * search->character->rules.rise.apex_time * search->character->run_speed;
}

#endif

/* Finds out whether a level can be finished, by playing it. This is the work behind /reach, and
 * docs/reach.md says what the answer means.
 *
 * The search proposes and then proves. solve.c runs these steps:
 *
 *   navmesh.h      finds the floors and ladders;
 *   explore.c      builds their graph.h from the start. For each one, links.h plays the take-offs
 *                  (takeoffs.h), sweeps the air (sweep.h), steers along each candidate (steering.h)
 *                  and plays the result in the simulator (maneuver.h). Advanced moves and moving
 *                  platforms have a search of their own (frame_search.h);
 *   playthrough.c  joins links into one run, and plays that from the start;
 *   routes.c       picks each goal's route, and finds the traps;
 *   near_miss.c    measures what was missed, and finds the jump to fix;
 *   replay.c       writes each link as a request to /jump.
 */
#ifndef ARC_REACH_REACH_H
#define ARC_REACH_REACH_H

#include "play/play.h"
#include "reach/graph.h"

/* Numbers that are not given are NaN, and choices are -1. arc_reach_fields describes each member.
 */
struct arc_reach_definition {
    struct arc_play_definition play; /* It has no inputs and no state. */
    double min_slack;
    bool separate_runs;
};

extern const struct arc_field arc_reach_fields[];

/* One run from the start, as the simulator has played it. */
struct arc_run {
    struct arc_range inputs, goals; /* of the result's `run_inputs` and `run_goals` */
    size_t frames;
    uint32_t exit;  /* the goal at which it ends, or ARC_NONE */
    uint32_t moves; /* bits of enum arc_move_use */
};

/* Something that happens in a replay, at a time in seconds since the take-off. */
struct arc_replay_event {
    double time, value;
    enum arc_replay_event_kind {
        ARC_STICK_EVENT,      /* The value is the speed that the stick asks for. */
        ARC_STOP_EVENT,       /* A wall or an edge of the level takes all horizontal speed. */
        ARC_RELEASE_EVENT,    /* The button is let go. */
        ARC_LATE_PRESS_EVENT, /* The value is the launch speed, as for the next two. */
        ARC_AIR_PRESS_EVENT,
        ARC_SPRING_EVENT,
        ARC_TRACE_X_EVENT, /* In a traced replay, these two set the velocity outright. */
        ARC_TRACE_Y_EVENT,
    } kind;
};

/* A link as /jump can fly it. */
struct arc_replay {
    struct arc_vec2 origin;
    double speed,
        stick;    /* the horizontal speed at the take-off, and the one that the stick asks for */
    double depth; /* its `landing_height`, which is 0 unless it goes under the level */
    double grab_time;        /* when it ends on a ladder, a passage or the exit; 0 if it lands */
    struct arc_range events; /* of the result's `replay_events` */
    bool exists;             /* If this is false, the rest is unset. */
    bool walks_off;          /* It does not begin with a press. */
    bool is_traced; /* The exact curve does not arrive, so the events retrace the frames instead. */
};

/* A link as the reply lists it. Walks along one floor are not listed. */
struct arc_listed_link {
    uint32_t link;     /* of the graph */
    uint32_t from, to; /* surfaces */
    bool is_on_route;
    struct arc_replay replay;
    /* A link that /jump cannot fly has these of the result's `link_points` in place of a replay. */
    struct arc_range points;
};

/* The first jump on the way to a goal that fails. */
struct arc_blocker {
    struct arc_vec2 place; /* the point of the surface or the goal that the jump comes nearest to */
    double short_by;
    uint32_t from;    /* the surface that it starts on */
    uint32_t surface; /* the one that it misses, or ARC_NONE if it misses a goal */
    uint32_t slack;   /* its slack if that is too little, or else 0 */
    uint32_t exit;    /* the exit that ends the run on the way, or ARC_NONE */
    uint32_t door;    /* the door that is shut on the way, or ARC_NONE */
    uint32_t gate;    /* the solid that is a gate in the jump's way, or ARC_NONE */
    bool has_attempt;
    struct arc_link attempt;
    struct arc_replay replay;
};

struct arc_goal_report {
    struct arc_place place; /* in the caller's coordinates; its name may be NULL */
    bool is_exit, is_door_key, is_reached;
    bool is_dead_end;       /* The exit cannot be reached after it. */
    bool is_in_a_run;       /* The playthrough or one of the other runs collects it. */
    struct arc_range route; /* of the result's `route_links` */
    uint32_t slack;
    uint32_t blocker; /* of the result's `blockers`, or ARC_NONE */
    double short_by;  /* infinite if nothing comes near */
};

struct arc_surface_report {
    bool is_reachable, is_trap;
    double short_by; /* infinite if nothing comes near */
};

/* Zero-initialise it, and end with arc_reach_free whether or not it was solved. It points into
 * itself, so do not copy it. */
struct arc_reach {
    const struct arc_reach_definition *definition;
    struct arc_play play; /* the character, the playfield and the triggers */
    struct arc_navmesh mesh;
    struct arc_graph graph;
    struct arc_player start; /* A body on a ladder has not yet taken hold of it. */
    uint32_t start_section;

    bool is_complete;
    ARC_LIST_OF(struct arc_goal_report) goals; /* Then come the door keys, and the exits. */
    struct arc_surface_report *surfaces;
    ARC_LIST_OF(struct arc_listed_link) links;
    arc_index_list route_links;       /* indices of `links` */
    ARC_LIST_OF(struct arc_run) runs; /* The playthrough comes first. */
    arc_key_list run_inputs;
    arc_index_list run_goals;
    ARC_LIST_OF(struct arc_blocker) blockers;
    ARC_LIST_OF(struct arc_replay_event) replay_events;
    ARC_LIST_OF(struct arc_vec2) link_points;
};

/* Which links need a replay. That is a fair part of the work, and not every format shows them. */
enum arc_replay_choice { ARC_REPLAY_NONE, ARC_REPLAY_ROUTES, ARC_REPLAY_ALL };

/* Searches the level of `space`. That and the definition are borrowed for as long as the result
 * lasts. Returns false with a problem if the request is refused. */
bool arc_reach_solve(const struct arc_reach_definition *definition, const struct arc_space *space,
                     enum arc_replay_choice replays, struct arc_reach *reach,
                     struct arc_budget *budget, struct arc_warnings *warnings,
                     struct arc_problem *problem);

void arc_reach_free(struct arc_reach *reach);

/* Returns the name that a reply has for a kind of link. */
const char *arc_link_kind_name(enum arc_link_kind kind);

/* Returns the name of bit number `bit` of enum arc_move_use, or NULL past the last. */
const char *arc_move_use_name(size_t bit);

/* Returns the rules of a replay's jump. `events` must have room for ARC_MAX_EVENTS, and must
 * outlive the rules. */
struct arc_jump_rules arc_replay_rules(const struct arc_reach *reach,
                                       const struct arc_replay *replay, struct arc_event *events);

/* Flies a replay as /jump does, into a flight that is empty or was used for this before. */
bool arc_replay_fly(const struct arc_reach *reach, const struct arc_replay *replay,
                    struct arc_budget *budget, struct arc_flight *flight,
                    struct arc_problem *problem);

/* The steps that follow the graph, in their order. Each fills in its part of the result. */
void arc_reach_play_runs(struct arc_reach *reach, struct arc_search *search);
void arc_reach_find_routes(struct arc_reach *reach, struct arc_search *search);
void arc_reach_find_near_misses(struct arc_reach *reach, struct arc_search *search);
void arc_reach_write_replays(struct arc_reach *reach, struct arc_search *search,
                             enum arc_replay_choice choice);

/* Returns the box in which the feet are while the body touches a goal. */
static inline struct arc_aabb arc_reach_goal_box(const struct arc_reach *reach, uint32_t goal) {
    const struct arc_playfield *field = &reach->play.field;
    struct arc_aabb box =
        arc_axes_local_aabb(field->axes, arc_rectangle_aabb(reach->goals.items[goal].place.box));
    bool is_edge = goal >= field->trigger_count || field->triggers[goal].kind > ARC_EXIT_TRIGGER;
    return is_edge ? box : arc_touching_feet(box, field->real_body);
}

#endif

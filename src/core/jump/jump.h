/* The solver of /jump, which turns a definition into the constants and the trajectory of a jump.
 *
 *     struct arc_jump_definition definition = arc_jump_defaults();
 *     definition.rise.height = 3;
 *     definition.rise.apex_time = 0.5;
 *     struct arc_jump jump = {0};
 *     if (arc_jump_solve(&definition, &jump, &ARC_FULL_BUDGET, &warnings, &problem))
 *         printf("%g\n", jump.gravity);
 *     arc_jump_free(&jump); */
#ifndef ARC_CORE_JUMP_JUMP_H
#define ARC_CORE_JUMP_JUMP_H

#include "core/collision/ledge.h"
#include "core/jump/definition.h"

/* A solved jump, in the caller's coordinates unless a member says otherwise. Zero-initialise it,
 * and free it with arc_jump_free even if arc_jump_solve failed. */
struct arc_jump {
    double height, apex_time, gravity, initial_velocity, horizontal_speed;
    /* The horizontal distance and the greatest height above take-off, both as if there were no
     * level. */
    double distance, unobstructed_peak;
    double fall_gravity;
    double fall_time;         /* the time from the full jump's apex down to take-off height */
    double cut_velocity;      /* the result of arc_jump_cut_velocity; NaN without min_height */
    struct arc_event *events; /* the events of `rules`, which point into this array */
    struct arc_state *event_states; /* the state just after each event that happened */
    size_t events_done;             /* how many events happened before the jump ended */
    struct arc_missed_tops missed;  /* the one-way solids whose tops the apex falls short of */
    struct arc_flight flight;
    struct arc_jump_rules rules; /* in a solver's coordinates, for an engine to step */
};

/* Validates a definition, solves its constants and traces its path, through the level if it has
 * one. Returns false and fills in `problem` if the definition is refused, or if the budget or
 * memory runs out. */
bool arc_jump_solve(const struct arc_jump_definition *definition, struct arc_jump *jump,
                    struct arc_budget *budget, struct arc_warnings *warnings,
                    struct arc_problem *problem);

/* Frees the memory that a jump owns, but not the struct itself. */
void arc_jump_free(struct arc_jump *jump);

/* Solves only the rules of a definition, which must be validated and in a solver's coordinates. The
 * rules follow from the first two quantities that are given, and any others must agree with them.
 * Returns false and fills in `problem` if the quantities are too few, conflict or describe no
 * jump. */
bool arc_jump_find_rules(const struct arc_jump_definition *definition, struct arc_budget *budget,
                         struct arc_jump_rules *rules, struct arc_problem *problem);

#endif

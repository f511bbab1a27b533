/* Merges a character into a jump's definition, one group of related fields at a time. */
#include "core/jump/character_defaults.h"

static int count_quantities(const struct arc_rise *rise) {
    return arc_given(rise->height) + arc_given(rise->apex_time) + arc_given(rise->gravity) +
           arc_given(rise->initial_velocity);
}

/* Completes the rise, which takes two quantities. `own` is the character's rise as it was given,
 * and `solved` has all four of its quantities. */
static void take_rise(struct arc_jump_definition *jump, const struct arc_rise *own,
                      const struct arc_rise *solved) {
    struct arc_rise *rise = &jump->rise;
    bool has_air_time = arc_given(jump->distance / jump->horizontal_speed);
    int count = count_quantities(rise) + has_air_time;
    if (count >= 2)
        return;
    struct arc_rise merged = {
        arc_or(rise->height, own->height), arc_or(rise->apex_time, own->apex_time),
        arc_or(rise->gravity, own->gravity), arc_or(rise->initial_velocity, own->initial_velocity)};
    if (!count || (!has_air_time && count_quantities(&merged) == 2 && rise->initial_velocity != 0))
        *rise = merged;
    /* A new height or launch, as from a spring, happens under the character's gravity. A new
     * gravity or timing keeps its height. */
    else if (arc_given(rise->height) || arc_given(rise->initial_velocity))
        rise->gravity = solved->gravity;
    else
        rise->height = solved->height;
}

static void take_fall(struct arc_jump_definition *jump, const struct arc_character_jump *own,
                      const struct arc_jump_rules *solved) {
    jump->max_fall_speed = arc_or(jump->max_fall_speed, own->max_fall_speed);
    /* The character's fall_time is that of its own jump. What carries over to another one is the
     * gravity that it stands for. */
    if (!arc_given(jump->fall_multiplier) && !arc_given(jump->fall_time))
        jump->fall_multiplier = solved->fall_multiplier;
}

/* Returns whether the jump is high enough to be cut short at its min_height. */
static bool can_be_cut(const struct arc_jump_definition *jump) {
    struct arc_rise rise = jump->rise;
    rise.gravity = fabs(rise.gravity);
    rise.initial_velocity = fabs(rise.initial_velocity);
    struct arc_jump_rules rules;
    return count_quantities(&rise) < 2 || arc_jump_derive(jump, rise, &rules, NULL);
}

/* Takes what holding the button does, and what letting go of it does. */
static void take_button(struct arc_jump_definition *jump, const struct arc_character_jump *own) {
    jump->hold_time = arc_or(jump->hold_time, own->hold_time);
    if (!arc_given(jump->apex_hang.speed))
        jump->apex_hang = own->apex_hang;
    if (arc_given(jump->min_height) || arc_release_cuts(&jump->release))
        return;
    if (!arc_release_cuts(&own->release)) {
        jump->min_height = own->min_height;
        if (arc_given(jump->min_height) && !can_be_cut(jump))
            jump->min_height = ARC_ABSENT;
    } else if (arc_jump_lets_go(jump)) {
        double time = jump->release.time;
        jump->release = own->release;
        jump->release.time = time;
    }
}

bool arc_jump_take_defaults(struct arc_jump_definition *jump,
                            const struct arc_character_definition *character,
                            struct arc_budget *budget, struct arc_problem *problem) {
    struct arc_character solved;
    struct arc_warnings unused;
    unused.count = 0;
    if (!arc_character_make(character, &solved, budget, &unused, problem))
        return false;
    take_rise(jump, &character->jump.rise, &solved.rules.rise);
    take_fall(jump, &character->jump, &solved.rules);
    /* A launch of 0 walks off a ledge, where the button plays no part. */
    if (jump->rise.initial_velocity != 0)
        take_button(jump, &character->jump);
    if (!arc_given(jump->distance))
        jump->horizontal_speed = arc_or(jump->horizontal_speed, character->run_speed);
    return true;
}

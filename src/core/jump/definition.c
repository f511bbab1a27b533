/* The fields of a jump, the checks on their combinations, and the derivation of its rules. */
#include "core/jump/definition.h"

#include <stdio.h>

#define JUMP(member, type) ARC_FIELD(struct arc_jump_definition, member, type)
#define EVENT(member, type) ARC_FIELD(struct arc_event, member, type)

const struct arc_field arc_hang_fields[] = {
    {ARC_FIELD(struct arc_hang, speed, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, .required = true},
    {ARC_FIELD(struct arc_hang, gravity_multiplier, ARC_NUMBER), .sign = ARC_POSITIVE,
     .required = true},
    {0},
};

static const struct arc_field release_fields[] = {
    {ARC_FIELD(struct arc_release, time, ARC_TIME), .sign = ARC_NOT_NEGATIVE},
    ARC_CUT_FIELDS,
    {0},
};

static const struct arc_field air_control_fields[] = {
    {ARC_FIELD(struct arc_air_control, acceleration, ARC_NUMBER), .alias = "a",
     .sign = ARC_NOT_NEGATIVE, .required = true},
    {ARC_FIELD(struct arc_air_control, max_speed, ARC_NUMBER), .required = true},
    {0},
};

static const struct arc_field event_fields[] = {
    {EVENT(time, ARC_TIME), .sign = ARC_NOT_NEGATIVE, .required = true,
     .about = "The time of the event, measured from take-off."},
    {EVENT(velocity, ARC_NUMBER),
     .about = "The new vertical velocity, whose sign follows `y_axis`. Setting it ends any "
              "earlier hold."},
    {EVENT(height, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about = "The height of a new rise that starts at the event, as an alternative to "
              "`velocity`."},
    {EVENT(cut, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE,
     .about = "A limit on the upward speed, as when the button is let go in a second jump. It is "
              "an alternative to `velocity` and `height`. If it slows the body, the hold ends."},
    {EVENT(hold_time, ARC_TIME), .sign = ARC_NOT_NEGATIVE,
     .about = "How long the event's `velocity`, which must be given, is kept without gravity. A "
              "`velocity` of 0 makes this an air dash, and a downward one makes it a ground "
              "pound."},
    {EVENT(press, ARC_BOOLEAN),
     .about = "Whether the event is a new press of the button, which needs `velocity` or "
              "`height`. The new rise then hangs again, until a `cut` or a `release` lets go of "
              "the button."},
    {EVENT(release, ARC_BOOLEAN),
     .about = "Whether the event lets go of the button, which applies the jump's own cut. It is "
              "an alternative to `velocity`, `height` and `cut`."},
    {EVENT(horizontal_speed, ARC_NUMBER), .alias = "horV",
     .about = "The new horizontal velocity. It may be the only change that the event makes."},
    {EVENT(steer, ARC_NUMBER),
     .about = "The new `max_speed` of `air_control`, as when the stick is moved. It may be the "
              "only change that the event makes."},
    {0},
};

static const struct arc_field event_item = {
    .type = ARC_OBJECT, .required = true, .members = event_fields};

const struct arc_field arc_jump_fields[] = {
    ARC_RISE_FIELDS(struct arc_jump_definition, ARC_NOT_TINY,
                    "The upward speed at take-off. Its sign is ignored. To walk off a ledge, give "
                    "0 together with `gravity`."),
    {JUMP(horizontal_speed, ARC_NUMBER), .alias = "horV",
     .about = "The horizontal velocity, which is negative toward the left. It determines "
              "`distance`, or is derived from it."},
    {JUMP(distance, ARC_NUMBER), .alias = "directDis",
     .about = "The horizontal distance that this trajectory covers, including the effect of its "
              "release and events. Together with `horizontal_speed` it fixes the air time."},
    {JUMP(landing_height, ARC_NUMBER), ARC_DEFAULT(0),
     .about = "The height above take-off at which the fall ends."},
    {JUMP(events, ARC_LIST),
     ARC_ITEMS(struct arc_jump_definition, event_count, struct arc_event, &event_item,
               ARC_MAX_EVENTS),
     .about = "Changes that happen in mid-air, such as a double jump, a wall jump or a "
              "knock-back."},
    ARC_FEEL_FIELDS(struct arc_jump_definition),
    {JUMP(release, ARC_OBJECT), .members = release_fields,
     .about =
         "When the button is let go, and what that does. Letting go ends the hold and the "
         "hang. If the body is still rising, at most one of the three cuts applies. The "
         "`gravity_multiplier` cut lasts until the apex. Without a `time`, the button stays down "
         "unless an event releases it."},
    {JUMP(min_height, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE,
     .about = "The height of a tapped jump. It adds `cut_velocity` to the reply, which is the "
              "`release.max_speed` with which a release at time 0 peaks at this height. That "
              "speed is the default cut of `release`."},
    {JUMP(air_control, ARC_OBJECT), .members = air_control_fields,
     .about = "Steering with a stick that is held in the air. The horizontal velocity accelerates "
              "toward `max_speed`, which is signed."},
    {JUMP(grab_time, ARC_TIME), .sign = ARC_POSITIVE,
     .about = "The time at which a jump in a level ends with the `outcome` `grabbed`, as when the "
              "character grabs a ladder."},
    {0},
};

struct arc_jump_definition arc_jump_defaults(void) {
    struct arc_jump_definition definition = {.space = arc_space_defaults()};
    arc_fields_clear(arc_jump_fields, &definition);
    return definition;
}

struct arc_event arc_event_defaults(void) {
    struct arc_event event = {.index = 0};
    arc_fields_clear(event_fields, &event);
    return event;
}

bool arc_jump_lets_go(const struct arc_jump_definition *definition) {
    for (size_t i = 0; i < definition->event_count; i++)
        if (definition->events[i].release)
            return true;
    return arc_given(definition->release.time);
}

/* Refuses an initial_velocity of 0 together with a quantity that describes a rise or the fall from
 * its apex, because such a jump does not rise. */
static bool check_launch(const struct arc_jump_definition *definition,
                         struct arc_problem *problem) {
    const struct arc_rise *rise = &definition->rise;
    const char *conflicting = arc_given(rise->height)            ? "height"
                              : arc_given(rise->apex_time)       ? "apex_time"
                              : arc_given(definition->fall_time) ? "fall_time"
                                                                 : NULL;
    return rise->initial_velocity != 0 || !conflicting ||
           arc_fail(problem, ARC_INVALID, "initial_velocity",
                    "initial_velocity must not be 0 beside %s; to walk off a ledge, give it with "
                    "gravity",
                    conflicting);
}

/* Checks that an event changes something, and that its fields agree with each other and with the
 * rest of the definition. */
static bool check_event(const struct arc_jump_definition *definition, size_t index,
                        struct arc_problem *problem) {
    const struct arc_event *event = &definition->events[index];
    bool sets_horizontal_speed = arc_given(event->horizontal_speed);
    if (sets_horizontal_speed && arc_given(definition->distance))
        return arc_fail(problem, ARC_CONFLICT, "distance",
                        "distance is a result when an event sets horizontal_speed; leave it out");
    int vertical_changes =
        arc_given(event->velocity) + arc_given(event->height) + arc_given(event->cut);
    struct arc_field_path item = {&(struct arc_field_path){NULL, "events", 0}, NULL, index};
    if (event->release && (vertical_changes || event->press))
        return arc_fail_at(problem, ARC_CONFLICT, &(struct arc_field_path){&item, "release", 0},
                           "lets go of the button, and takes no velocity, height, cut or press");
    if (arc_given(event->hold_time) && !arc_given(event->velocity))
        return arc_fail_at(problem, ARC_MISSING, &(struct arc_field_path){&item, "velocity", 0},
                           "must say what hold_time keeps");
    if (arc_given(event->steer) && !arc_given(definition->air_control.acceleration))
        return arc_fail_at(problem, ARC_CONFLICT, &(struct arc_field_path){&item, "steer", 0},
                           "needs air_control; without it, give horizontal_speed");
    if (event->press && !arc_given(event->velocity) && !arc_given(event->height))
        return arc_fail_at(problem, ARC_MISSING, &(struct arc_field_path){&item, "height", 0},
                           "or velocity must say what the press does");
    if (vertical_changes == 1 ||
        (vertical_changes == 0 &&
         (sets_horizontal_speed || event->release || arc_given(event->steer))))
        return true;

    char field[ARC_FIELD_SIZE];
    snprintf(field, sizeof field, "events.%zu.%s", index,
             arc_given(event->cut) ? "cut"
             : vertical_changes    ? "height"
                                   : "velocity");
    if (arc_given(event->cut))
        return arc_fail(problem, ARC_CONFLICT, field,
                        "event %zu has cut beside velocity or height; give one", index);
    if (vertical_changes)
        return arc_fail(problem, ARC_CONFLICT, field,
                        "event %zu has both velocity and height; give one", index);
    return arc_fail(problem, ARC_MISSING, field,
                    "event %zu changes nothing; give velocity, height or horizontal_speed", index);
}

bool arc_jump_check_combinations(const struct arc_jump_definition *definition,
                                 struct arc_problem *problem) {
    const struct arc_release *release = &definition->release;
    if (arc_given(definition->fall_multiplier) && arc_given(definition->fall_time))
        return arc_fail(problem, ARC_CONFLICT, "fall_time",
                        "fall_multiplier and fall_time both set the gravity of the fall; give one");
    if (arc_given(release->velocity_multiplier) + arc_given(release->max_speed) +
            arc_given(release->gravity_multiplier) >
        1)
        return arc_fail(problem, ARC_CONFLICT, "release",
                        "release takes at most one of velocity_multiplier, max_speed and "
                        "gravity_multiplier");
    if (arc_given(definition->air_control.acceleration) && arc_given(definition->distance))
        return arc_fail(problem, ARC_CONFLICT, "distance",
                        "distance is a result when there is air_control; leave it out");
    if (arc_given(definition->horizontal_speed) && arc_given(definition->distance) &&
        (definition->horizontal_speed == 0) != (definition->distance == 0))
        return arc_fail(problem, ARC_CONFLICT, "distance",
                        "horizontal_speed %.12g and distance %.12g cannot both hold, as only one "
                        "is 0; give one of them",
                        definition->horizontal_speed, definition->distance);
    for (size_t i = 0; i < definition->event_count; i++)
        if (!check_event(definition, i, problem))
            return false;
    return check_launch(definition, problem);
}

/* Converts fall_time, if it is given, into the fall multiplier. Fails if max_fall_speed makes so
 * quick a fall impossible. */
static bool derive_fall(const struct arc_jump_definition *definition, struct arc_jump_rules *rules,
                        struct arc_problem *problem) {
    if (!arc_given(definition->fall_time))
        return true;
    double shortest = rules->rise.height / rules->max_fall_speed;
    double nearest = shortest * (1 + ARC_MARGIN);
    if (definition->fall_time <= shortest)
        return problem && arc_fail_with_nearest(
                              problem, nearest, ARC_INFEASIBLE, "fall_time",
                              "at max_fall_speed %.12g a fall of %.12g takes more than %.12g; the "
                              "nearest fall_time that works is %.12g",
                              rules->max_fall_speed, rules->rise.height, shortest, nearest);
    rules->fall_multiplier = arc_fall_gravity(rules->rise.height, definition->fall_time,
                                              rules->max_fall_speed, rules->hang) /
                             rules->rise.gravity;
    return true;
}

/* A release ends the hold and the hang, so a tapped jump is a plain parabola. */
double arc_jump_cut_velocity(const struct arc_jump_definition *definition,
                             const struct arc_rise *rise) {
    return sqrt(2 * rise->gravity * definition->min_height);
}

/* Refuses a min_height that is above the full jump, or above what a tap reaches with no cut. */
static bool check_min_height(const struct arc_jump_definition *definition,
                             const struct arc_rise *rise, struct arc_problem *problem) {
    double uncut_height = rise->initial_velocity * rise->initial_velocity / (2 * rise->gravity);
    double highest = arc_min(uncut_height, rise->height);
    if (!(definition->min_height > highest * (1 + ARC_QUOTED_TOLERANCE)))
        return true;
    return problem &&
           arc_fail_with_nearest(problem, highest, ARC_INFEASIBLE, "min_height",
                                 "min_height %.12g is above %s; the highest that works is %.12g",
                                 definition->min_height,
                                 definition->min_height > rise->height
                                     ? "the height of the full jump"
                                     : "what a tap reaches with no cut at all",
                                 highest);
}

bool arc_jump_derive(const struct arc_jump_definition *definition, struct arc_rise rise,
                     struct arc_jump_rules *rules, struct arc_problem *problem) {
    *rules = (struct arc_jump_rules){
        .rise = rise,
        .horizontal_speed = arc_or(definition->horizontal_speed, 0),
        .landing_height = arc_or(definition->landing_height, 0),
        .hold_time = arc_or(definition->hold_time, 0),
        .grab_time = arc_or(definition->grab_time, 0),
        .fall_multiplier = arc_or(definition->fall_multiplier, 1),
        .max_fall_speed = arc_or(definition->max_fall_speed, INFINITY),
        .hang = arc_given(definition->apex_hang.speed) ? definition->apex_hang : ARC_NO_HANG,
        .release = definition->release,
        .air_control = {arc_or(definition->air_control.acceleration, 0),
                        definition->air_control.max_speed},
        .events = definition->events,
        .event_count = definition->event_count,
    };
    if (!arc_rise_complete(&rules->rise, rules->hold_time, rules->hang, problem))
        return false;

    struct arc_release *release = &rules->release;
    release->time = arc_or(release->time, INFINITY);
    if (!arc_given(release->velocity_multiplier) && !arc_given(release->gravity_multiplier))
        release->max_speed =
            arc_or(release->max_speed, arc_jump_cut_velocity(definition, &rules->rise));
    return derive_fall(definition, rules, problem) &&
           check_min_height(definition, &rules->rise, problem);
}

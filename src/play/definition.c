#include "play/definition.h"

#include "core/trajectory/sampler.h"

#define PLAY(member, type) ARC_FIELD(struct arc_play_definition, member, type)
#define LIST(...) ARC_PLACE_LIST(struct arc_play_definition, __VA_ARGS__)
#define INPUT(member, type) ARC_FIELD_AT(struct arc_held_input, input.member, #member, type)
#define EDGE(name, side)                                                                           \
    ARC_FIELD_AT(struct arc_edge_choices, kinds[side], name, ARC_CHOICE),                          \
        .choice = arc_edge_kind_name, .type_name = "Edge"

static const struct arc_field input_fields[] = {
    {ARC_FIELD(struct arc_held_input, frames, ARC_INTEGER), .sign = ARC_NOT_NEGATIVE,
     .maximum = ARC_MAX_FRAMES, .maximum_is_limit = true, ARC_DEFAULT(1),
     .about = "The number of frames for which this input is held."},
    {INPUT(stick, ARC_NUMBER), ARC_DEFAULT(0), .about = "From -1 to 1, positive to the right."},
    {INPUT(vertical, ARC_NUMBER), ARC_DEFAULT(0),
     .about = "From -1 to 1, positive upward whichever way y grows. It climbs ladders, aims a "
              "dash, and with `jump` drops through a one-way top."},
    {INPUT(jump, ARC_BOOLEAN), ARC_DEFAULT(false), .about = "Whether the jump button is down."},
    {INPUT(dash, ARC_BOOLEAN), ARC_DEFAULT(false),
     .about = "Whether the dash button is down. A character without a dash ignores it."},
    {0},
};

static const struct arc_field input_item = {
    .type = ARC_OBJECT, .required = true, .members = input_fields, .type_name = "Input"};

const struct arc_field arc_edge_fields[] = {
    {EDGE("left", ARC_LEFT_EDGE)},
    {EDGE("right", ARC_RIGHT_EDGE)},
    {EDGE("top", ARC_TOP_EDGE)},
    {EDGE("bottom", ARC_BOTTOM_EDGE)},
    {0},
};

const char *arc_exit_mode_name(size_t index) {
    return index == ARC_EXIT_ON_TOUCH ? "touch" : index == ARC_EXIT_ON_INTERACT ? "interact" : NULL;
}

const struct arc_field arc_play_fields[] = {
    ARC_CHARACTER(struct arc_play_definition),
    {PLAY(inputs, ARC_LIST),
     ARC_ITEMS(struct arc_play_definition, input_count, struct arc_held_input, &input_item,
               ARC_MAX_FRAMES),
     .allows_single_item = true, .about = "What the player does, in order."},
    {PLAY(start, ARC_OBJECT), ARC_PLACE,
     .about = "Where the feet start: a point, or the middle of a marker's bottom. By default it is "
              "the one marker that is named like the player or, failing that, like a start."},
    {PLAY(state, ARC_STRING),
     .about =
         "In place of `start`: the `state` of an earlier reply, to go on from where that ended."},
    {LIST(goals, goal_count, struct arc_place, arc_goal_item),
     .about =
         "Things to collect. The body collects one when it overlaps its box or holds its point."},
    {PLAY(exit, ARC_OBJECT), ARC_PLACE,
     .about = "Where the level ends. If it names several markers, any one of them will do."},
    {PLAY(exit_mode, ARC_CHOICE), .choice = arc_exit_mode_name,
     .about =
         "With `touch`, the default, touching the exit ends the run. With `interact` the player "
         "may pass it, and has finished if the inputs end there."},
    {LIST(springs, spring_count, struct arc_spring, arc_spring_item),
     .about =
         "A body that comes down on `at` or walks onto it is launched, to a `height` above its "
         "top or at an upward `velocity`."},
    {LIST(passages, passage_count, struct arc_passage, arc_passage_item),
     .about = "Doors and teleporters. A body that enters `from` starts again, at rest, at `to`."},
    ARC_FIXTURE_FIELDS,
    {PLAY(edges, ARC_OBJECT), .members = arc_edge_fields,
     .about = "What each side of the level's `bounds` is: `wall`, `open`, `death` or `exit`. By "
              "default the left and right are walls, the top is open and the bottom is death."},
    {PLAY(fps, ARC_NUMBER), .sign = ARC_POSITIVE, .maximum = ARC_MAX_FPS,
     .about = "Frames a second: 60 by default, or the engine's own fixed rate."},
    {PLAY(engine, ARC_OBJECT), .members = arc_engine_fields, .shorthand = ARC_AS_FIRST,
     .about = "Moves the body as that engine does, with its integrator and damping, and not along "
              "the exact curve. Its name may stand alone."},
    {0},
};

double arc_play_fps(const struct arc_play_definition *definition) {
    double engine_fps = arc_engine_default_fps(&definition->engine);
    return arc_or(definition->fps, engine_fps > 0 ? engine_fps : ARC_DEFAULT_FPS);
}

static bool check_axis(double value, size_t index, const char *name, struct arc_problem *problem) {
    struct arc_field_path item = {&(struct arc_field_path){NULL, "inputs", 0}, NULL, index};
    return fabs(value) <= 1 ||
           arc_fail_at(problem, ARC_INVALID, &(struct arc_field_path){&item, name, 0},
                       "must be from -1 to 1, not %.12g", value);
}

bool arc_play_definition_check(const struct arc_play_definition *definition,
                               struct arc_problem *problem) {
    if (!arc_fields_check(arc_play_fields, definition, NULL, problem))
        return false;
    if (definition->state && arc_place_is_given(&definition->start))
        return arc_fail(problem, ARC_CONFLICT, "state",
                        "state takes the place of start; give only one of the two");
    double frames = 0;
    for (size_t i = 0; i < definition->input_count; i++) {
        const struct arc_held_input *held = &definition->inputs[i];
        if (!check_axis(held->input.stick, i, "stick", problem) ||
            !check_axis(held->input.vertical, i, "vertical", problem))
            return false;
        frames += held->frames;
    }
    /* The reply has one more frame than the inputs have: the start. */
    if (frames >= ARC_MAX_FRAMES)
        return arc_fail(problem, ARC_LIMIT, "inputs",
                        "inputs last %.0f frames, and the limit is %d; send the rest in another "
                        "request, with this one's state",
                        frames, ARC_MAX_FRAMES - 1);
    return true;
}

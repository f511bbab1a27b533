#include "reach/definition.h"

#include "core/trajectory/sampler.h"

#define BOX(member) ARC_FIELD_AT(struct arc_place, box.member, #member, ARC_NUMBER)
#define PLACE .members = place_fields, .shorthand = ARC_AS_PLACE, .type_name = "Place"
#define REACH(member, type) ARC_FIELD(struct arc_reach_definition, member, type)
#define LIST(member, count, type, item)                                                            \
    REACH(member, ARC_LIST),                                                                       \
        ARC_ITEMS(struct arc_reach_definition, count, type, &(item), ARC_MAX_PLACES),              \
        .takes_one = true

static const struct arc_field place_fields[] = {
    {ARC_FIELD(struct arc_place, name, ARC_STRING)},
    {BOX(x)},
    {BOX(y)},
    {BOX(width), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0)},
    {BOX(height), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0)},
    {0},
};

static const struct arc_field spring_fields[] = {
    {ARC_FIELD(struct arc_spring, at, ARC_OBJECT), PLACE, .required = true},
    {ARC_FIELD(struct arc_spring, height, ARC_NUMBER), .sign = ARC_POSITIVE},
    {ARC_FIELD(struct arc_spring, velocity, ARC_NUMBER), .sign = ARC_NOT_ZERO},
    {0},
};

static const struct arc_field passage_fields[] = {
    {ARC_FIELD(struct arc_passage, from, ARC_OBJECT), PLACE, .required = true},
    {ARC_FIELD(struct arc_passage, to, ARC_OBJECT), PLACE, .required = true},
    {0},
};

static const struct arc_field goal_item = {.type = ARC_OBJECT, .required = true, PLACE};
static const struct arc_field spring_item = {
    .type = ARC_OBJECT, .required = true, .members = spring_fields};
static const struct arc_field passage_item = {
    .type = ARC_OBJECT, .required = true, .members = passage_fields};

const struct arc_field arc_reach_fields[] = {
    ARC_CHARACTER(struct arc_reach_definition),
    {REACH(start, ARC_OBJECT), PLACE,
     .about = "Of the feet: a point, or the middle of a marker's bottom. By default the one marker "
              "named like player, start or spawn. The body falls from there to its first floor."},
    {LIST(goals, goal_count, struct arc_place, goal_item),
     .about =
         "Each is reached when the body overlaps it or holds its point, on foot or in the air."},
    {REACH(exit, ARC_OBJECT), PLACE,
     .about = "One more goal, to get to after each other. Of several markers, any one will do."},
    {LIST(springs, spring_count, struct arc_spring, spring_item),
     .about = "Coming down on the top of `at` launches the body, to a `height` above that or at an "
              "upward `velocity`."},
    {LIST(passages, passage_count, struct arc_passage, passage_item),
     .about = "A door, a teleporter or a lift, one way: touching `from` may start the body anew at "
              "`to`."},
    {REACH(min_slack, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "Leaves out jumps with less slack than this many frames, to see the level as a "
              "beginner does."},
    {REACH(fps, ARC_NUMBER), .sign = ARC_POSITIVE, .most = ARC_MAX_FPS,
     ARC_DEFAULT(ARC_DEFAULT_FPS), .about = "Only counts frames."},
    {0},
};

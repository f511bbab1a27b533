/* Reads and indexes a request's level, and remembers the result for the other items of a batch. */
#include "request/level_input.h"

#include "core/collision/space.h"

const struct arc_field arc_level_input_fields[] = {
    ARC_WORLD_FIELDS,
    {ARC_FIELD(struct arc_level_input, y_axis, ARC_CHOICE), .choice = arc_y_axis_name,
     .about = "The direction in which y grows in the level. It becomes the request's `y_axis`."},
    {ARC_FIELD(struct arc_level_input, version, ARC_INTEGER), .sign = ARC_POSITIVE, .maximum = 1},
    ARC_IGNORED_FIELD("source"),
    ARC_IGNORED_FIELD("name"),
    ARC_IGNORED_FIELD("levels"),
    ARC_IGNORED_FIELD("tile_size"),
    ARC_IGNORED_FIELD("layers"),
    ARC_IGNORED_FIELD("options"),
    ARC_IGNORED_FIELD("warnings"),
    {0},
};

/* Returns false, with the stored problem, if the level has been refused. */
static bool report_status(const struct arc_level_input *level, struct arc_problem *problem) {
    if (level->status == ARC_LEVEL_REFUSED)
        *problem = level->failure;
    return level->status != ARC_LEVEL_REFUSED;
}

static bool read_fields(struct arc_level_input *level, const struct arc_deferred_object *deferred) {
    struct arc_reader reader = {.pool = &level->pool, .problem = &level->failure};
    return arc_fields_read_deferred(&reader, arc_level_input_fields, deferred, "level", level);
}

bool arc_level_input_read(struct arc_level_input *level, const struct arc_deferred_object *deferred,
                          struct arc_problem *problem) {
    if (level->status == ARC_LEVEL_UNREAD)
        level->status = read_fields(level, deferred) ? ARC_LEVEL_READ : ARC_LEVEL_REFUSED;
    return report_status(level, problem);
}

bool arc_level_input_index(struct arc_level_input *level, struct arc_problem *problem) {
    if (level->status == ARC_LEVEL_READ)
        level->status = arc_world_build(&level->definition, &level->world, &level->failure)
                            ? ARC_LEVEL_INDEXED
                            : ARC_LEVEL_REFUSED;
    return report_status(level, problem);
}

void arc_level_input_free(void *block) {
    struct arc_level_input *level = block;
    arc_world_free(&level->world);
    arc_pool_free(&level->pool);
}

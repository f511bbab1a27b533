/* Reads and indexes a request's level, and remembers the result for the other items of a batch. */
#include "request/level_input.h"

#include "core/collision/space.h"
#include "level/level.h"

const struct arc_field arc_level_input_fields[] = {
    ARC_WORLD_FIELDS,
    {ARC_FIELD(struct arc_level_input, grid, ARC_DEFERRED), .type_name = "Grid",
     .about = "A grid of tiles, in which y grows downward. Any other shapes and markers of the "
              "level are added after the grid's own."},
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

/* Puts the grid's shapes in front of those in one list of the level. Returns false if memory runs
 * out. */
static bool prepend_shapes(struct arc_pool *pool, const struct arc_shapes *shapes,
                           const struct arc_solid **list, size_t *count) {
    struct arc_solid *all = arc_pool_alloc(pool, (shapes->count + *count + 1) * sizeof *all);
    if (!all)
        return false;
    for (size_t i = 0; i < shapes->count; i++)
        all[i] = shapes->items[i];
    for (size_t i = 0; i < *count; i++)
        all[shapes->count + i] = (*list)[i];
    *list = all;
    *count += shapes->count;
    return true;
}

/* Does the same for the markers. */
static bool prepend_markers(struct arc_pool *pool, const struct arc_level_file *grid,
                            struct arc_world_definition *level) {
    struct arc_marker *all =
        arc_pool_alloc(pool, (grid->marker_count + level->marker_count + 1) * sizeof *all);
    if (!all)
        return false;
    for (size_t i = 0; i < grid->marker_count; i++)
        all[i] = grid->markers[i].marker;
    for (size_t i = 0; i < level->marker_count; i++)
        all[grid->marker_count + i] = level->markers[i];
    level->markers = all;
    level->marker_count += grid->marker_count;
    return true;
}

static void free_grid(void *grid) {
    arc_level_file_free(grid);
}

/* Imports the level's grid, and adds what is in it to the level's definition. */
static bool add_grid(struct arc_level_input *level) {
    struct arc_world_definition *definition = &level->definition;
    struct arc_pool *pool = &level->pool;
    if (level->y_axis == ARC_Y_UP)
        return arc_fail(&level->failure, ARC_CONFLICT, "level.y_axis",
                        "in a grid y grows downward; leave level.y_axis out");
    level->y_axis = ARC_Y_DOWN;
    struct arc_level_file *grid = arc_pool_alloc_zeroed(pool, sizeof *grid, free_grid);
    if (!grid)
        return arc_fail_memory(&level->failure);
    if (!arc_level_import_grid(level->grid.value, level->grid.fallback, grid, &level->failure))
        return false;
    level->warning = grid->warning_count ? grid->warnings : NULL;
    if (!arc_given(definition->bounds.x))
        definition->bounds = grid->bounds;
    return (prepend_shapes(pool, &grid->shapes[ARC_SOLIDS], &definition->solids,
                           &definition->solid_count) &&
            prepend_shapes(pool, &grid->shapes[ARC_HAZARDS], &definition->hazards,
                           &definition->hazard_count) &&
            prepend_shapes(pool, &grid->shapes[ARC_LADDERS], &definition->ladders,
                           &definition->ladder_count) &&
            prepend_markers(pool, grid, definition)) ||
           arc_fail_memory(&level->failure);
}

static bool read_fields(struct arc_level_input *level, const struct arc_deferred_object *deferred) {
    struct arc_reader reader = {.pool = &level->pool, .problem = &level->failure};
    if (!arc_fields_read_deferred(&reader, arc_level_input_fields, deferred, "level", level))
        return false;
    if (level->grid.value)
        return add_grid(level);
    return level->definition.solids ||
           arc_fail(&level->failure, ARC_MISSING, "level.solids", "level.solids is required");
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

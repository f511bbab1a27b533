/* Builds the C library's worlds. A world owns copies of all of its shapes, in its level's pool. */
#include "library/world.h"

#include "level/model/limits.h"
#include "library/binding.h"
#include "library/entry.h"
#include "text/unicode.h"

#include <stdlib.h>

#define PUBLIC arcd_world_def
#define CORE struct arc_level_input
#define PREFIX "level."
#define PATH(...) (&(struct arc_field_path){__VA_ARGS__})

static const struct arc_binding bindings[] = {
    {ARC_BIND_AS(ARC_BOUND_CHOICE, y_axis, y_axis), .last_choice = ARCD_Y_DOWN},
    {ARC_BIND_TO(bounds.x, definition.bounds.x)},
    {ARC_BIND_TO(bounds.y, definition.bounds.y)},
    {ARC_BIND_TO(bounds.width, definition.bounds.width)},
    {ARC_BIND_TO(bounds.height, definition.bounds.height)},
    {0},
};

static const struct arc_def_type def_type = {"world", sizeof(PUBLIC), bindings};

_Static_assert((int)ARCD_ONE_WAY_DOWN == (int)ARC_PASS_DOWN, "the two enums have the same order");

void arcd_init_world_def(arcd_world_def *def, size_t size) {
    arc_def_init(&def_type, &(CORE){.definition = arc_world_defaults()}, def, size);
}

/* The state of copying one list of shapes. */
struct copier {
    struct arc_pool *pool;
    struct arc_problem *problem;
    size_t point_count; /* The points of the list's shapes so far. */
};

static bool copy_points(struct copier *copier, const arcd_shape *shape,
                        const struct arc_field_path *path, struct arc_solid *solid) {
    struct arc_problem *problem = copier->problem;
    if (!shape->points)
        return arc_fail_at(problem, ARC_MISSING, path, "is NULL, but its count is %zu",
                           shape->point_count);
    if (!shape->point_count)
        return arc_fail_at(problem, ARC_MISSING, path, "is given, but point_count is 0");
    if (shape->point_count > ARC_MAX_POINTS - copier->point_count)
        return arc_fail_at(problem, ARC_LIMIT, path,
                           "takes its list of shapes past the limit of %d points", ARC_MAX_POINTS);
    copier->point_count += solid->point_count = shape->point_count;
    solid->points = arc_pool_alloc(copier->pool, shape->point_count * sizeof *solid->points);
    if (!solid->points)
        return arc_fail_memory(problem);
    for (size_t i = 0; i < shape->point_count; i++) {
        struct arc_vec2 *point = &solid->points[i];
        struct arc_field_path item = {path, NULL, i};
        *point = (struct arc_vec2){ARC_ABSENT, ARC_ABSENT};
        if (!arc_number_read(shape->points[i].x, PATH(&item, "x", 0), &point->x, problem) ||
            !arc_number_read(shape->points[i].y, PATH(&item, "y", 0), &point->y, problem))
            return false;
    }
    return true;
}

/* Copies a shape into a solid that has nothing set. Beside points, a rectangle of zeros counts as
 * absent, and any other is copied so that the core refuses it. */
static bool copy_shape(struct copier *copier, const arcd_shape *shape,
                       const struct arc_field_path *path, struct arc_solid *solid) {
    struct arc_problem *problem = copier->problem;
    const arcd_rect *rect = &shape->rect;
    struct arc_rectangle *box = &solid->rectangle;
    if (!arc_enum_check((int)shape->one_way, ARCD_ONE_WAY_DOWN, PATH(path, "one_way", 0), problem))
        return false;
    solid->one_way = (uint8_t)shape->one_way;
    solid->open = shape->open;
    bool has_points = shape->points || shape->point_count;
    if (has_points && !copy_points(copier, shape, PATH(path, "points", 0), solid))
        return false;
    if (has_points && rect->x == 0 && rect->y == 0 && rect->width == 0 && rect->height == 0)
        return true;
    return arc_number_read(rect->x, PATH(path, "x", 0), &box->x, problem) &&
           arc_number_read(rect->y, PATH(path, "y", 0), &box->y, problem) &&
           arc_number_read(rect->width, PATH(path, "width", 0), &box->width, problem) &&
           arc_number_read(rect->height, PATH(path, "height", 0), &box->height, problem);
}

/* Copies the list of shapes that a request calls `name`. */
static bool copy_shapes(struct copier copier, const char *name, const arcd_shape *shapes,
                        size_t count, const struct arc_solid **list) {
    struct arc_field_path path = {ARC_ROOT_PATH("level"), name, 0};
    if (!count)
        return true;
    if (!shapes)
        return arc_fail_at(copier.problem, ARC_MISSING, &path, "is NULL, but its count is %zu",
                           count);
    if (!arc_field_check_count(&(struct arc_field){.maximum = ARC_MAX_SOLIDS}, count, &path,
                               copier.problem))
        return false;
    struct arc_solid *solids = arc_pool_alloc(copier.pool, count * sizeof *solids);
    if (!solids)
        return arc_fail_memory(copier.problem);
    *list = solids;
    struct arc_solid blank = arc_solid_defaults();
    for (size_t i = 0; i < count; i++) {
        solids[i] = blank;
        if (!copy_shape(&copier, &shapes[i], PATH(&path, NULL, i), &solids[i]))
            return false;
    }
    return true;
}

static bool copy_level(const arcd_world_def *def, struct arc_level_input *level,
                       struct arc_problem *problem) {
    struct arc_world_definition *shapes = &level->definition;
    struct copier copier = {&level->pool, problem, 0};
    *shapes = arc_world_defaults();
    if (!arc_def_read(&def_type, def, level, problem))
        return false;
    shapes->solid_count = def->solid_count;
    shapes->hazard_count = def->hazard_count;
    shapes->ladder_count = def->ladder_count;
    level->status = ARC_LEVEL_READ;
    return copy_shapes(copier, "solids", def->solids, def->solid_count, &shapes->solids) &&
           copy_shapes(copier, "hazards", def->hazards, def->hazard_count, &shapes->hazards) &&
           copy_shapes(copier, "ladders", def->ladders, def->ladder_count, &shapes->ladders);
}

const cJSON *arc_parse_argument(const char *json, struct arc_pool *pool,
                                struct arc_problem *problem) {
    if (!arc_require(json, problem))
        return NULL;
    struct arc_text text = arc_text_of(json);
    if (text.length > ARC_MAX_LEVEL_BODY) {
        arc_problem_set(problem, ARC_TOO_LARGE, "json", "json is over the limit of %d MiB",
                        ARC_MAX_LEVEL_BODY >> 20);
        return NULL;
    }
    struct arc_buffer decoded = {0};
    const cJSON *root =
        arc_text_decode(&text, &decoded, problem) ? arc_json_parse(text, pool, problem) : NULL;
    arc_buffer_free(&decoded);
    return root;
}

static bool read_level(const char *json, struct arc_level_input *level,
                       struct arc_problem *problem) {
    struct arc_pool tree = {0};
    struct arc_deferred_object object = {.value = arc_parse_argument(json, &tree, problem)};
    bool is_read = object.value &&
                   (cJSON_IsObject(object.value) ||
                    arc_fail(problem, ARC_INVALID, "level", "level must be a JSON object")) &&
                   arc_level_input_read(level, &object, problem);
    arc_pool_free(&tree);
    return is_read;
}

static bool allocate(arcd_world **world, struct arc_problem *problem) {
    *world = calloc(1, sizeof **world);
    return *world || arc_fail_memory(problem);
}

/* Indexes a world whose level has been read, and ends the call. */
static arcd_world *finish(struct arc_entry *entry, arcd_world *world, bool is_read,
                          arcd_error *error) {
    bool is_built = is_read && arc_level_input_index(&world->level, &entry->problem);
    if (arc_entry_end(entry, is_built, error))
        return world;
    arcd_destroy_world(world);
    return NULL;
}

arcd_world *arcd_create_world(const arcd_world_def *def, arcd_error *error) {
    struct arc_entry entry;
    arcd_world *world = NULL;
    bool is_read = arc_entry_begin(&entry) && allocate(&world, &entry.problem) &&
                   copy_level(def, &world->level, &entry.problem);
    return finish(&entry, world, is_read, error);
}

arcd_world *arcd_load_world(const char *json, arcd_error *error) {
    struct arc_entry entry;
    arcd_world *world = NULL;
    bool is_read = arc_entry_begin(&entry) && allocate(&world, &entry.problem) &&
                   read_level(json, &world->level, &entry.problem);
    return finish(&entry, world, is_read, error);
}

void arcd_destroy_world(arcd_world *world) {
    if (world)
        arc_level_input_free(&world->level);
    free(world);
}

bool arc_space_use_world(struct arc_space *space, const arcd_world *world,
                         struct arc_warnings *warnings, struct arc_problem *problem) {
    if (!world)
        return true;
    int y_axis = world->level.y_axis;
    const struct arc_warning *warning = world->level.warning;
    if (warning)
        arc_warn(warnings, warning->code, "%s", warning->detail);
    space->world = &world->level.world;
    if (space->y_axis < 0)
        space->y_axis = y_axis;
    return y_axis < 0 || y_axis == space->y_axis ||
           arc_fail(problem, ARC_CONFLICT, "y_axis",
                    "y_axis is %s but the world's is %s; leave y_axis at ARCD_Y_DEFAULT",
                    arc_y_axis_name((size_t)space->y_axis), arc_y_axis_name((size_t)y_axis));
}

#include "play/platforms.h"

#include "core/collision/space.h"
#include "play/markers.h"

#include <stdlib.h>

#define PLATFORM(member, type) ARC_FIELD(struct arc_platform_definition, member, type)
#define PATH(...) (&(struct arc_field_path){__VA_ARGS__})

static const struct arc_field offset_item = {.type = ARC_OBJECT, ARC_OFFSET};

static const struct arc_field platform_fields[] = {
    {PLATFORM(at, ARC_OBJECT), ARC_PLACE, .required = true,
     .about = "The platform's box, or its track if `size` is given. Each marker that this names is "
              "a platform of its own."},
    {PLATFORM(path, ARC_LIST),
     ARC_ITEMS(struct arc_platform_definition, path_count, struct arc_vec2, &offset_item,
               ARC_MAX_WAYPOINTS),
     .about = "Two or more `[dx, dy]` offsets from the box. The platform is at the first in frame "
              "0."},
    {PLATFORM(path_property, ARC_STRING),
     .about = "In place of `path`: the marker's LDtk field of points, or its reference to a Tiled "
              "polyline or polygon."},
    {PLATFORM(size, ARC_OBJECT), ARC_SIZE,
     .about = "In place of `path`: the size of a platform whose marker is its track. It moves "
              "within a rectangle along the longer side, or with its centre on a polyline."},
    {PLATFORM(speed, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about = "The speed along the path. The default is the marker's `speed_property`."},
    {PLATFORM(speed_property, ARC_STRING),
     .about = "The marker's property that has its speed. The default is `speed`."},
    {PLATFORM(loop, ARC_BOOLEAN), ARC_DEFAULT(false),
     .about = "Whether it goes on from the last point to the first, and not back the way it came. "
              "A polygon is always a loop."},
    {PLATFORM(one_way, ARC_BOOLEAN), ARC_DEFAULT(true),
     .about = "If this is false, touching its sides or its underside ends the run."},
    {0},
};

const struct arc_field arc_platform_item = {
    .type = ARC_OBJECT, .required = true, .members = platform_fields, .type_name = "Platform"};

/* One platform while it is being made. Its box and its offsets are in the level's coordinates. */
struct draft {
    const struct arc_platform_definition *definition;
    const struct arc_place *place;
    struct arc_place_finder *finder;
    const struct arc_field_path *path;
    struct arc_rectangle box;
    struct arc_vec2 offsets[ARC_MAX_WAYPOINTS + 1];
    size_t count;
    bool loops;
};

/* Refuses one member of the item, and says which of its places is at fault. */
static bool refuse(const struct draft *draft, enum arc_problem_code code, const char *member,
                   const char *cause) {
    const struct arc_place *place = draft->place;
    return arc_fail_at(draft->finder->problem, code, PATH(draft->path, member, 0),
                       "%s, for %.64s at (%.10g, %.10g)", cause,
                       place->name ? place->name : "the platform", place->box.x, place->box.y);
}

static struct arc_vec2 centre_of(struct arc_rectangle box) {
    return (struct arc_vec2){box.x + box.width / 2, box.y + box.height / 2};
}

/* Appends the offset of each point from `origin`. */
static bool add_points(struct draft *draft, const char *member, const struct arc_vec2 *points,
                       size_t count, struct arc_vec2 origin) {
    if (draft->count + count > ARC_MAX_WAYPOINTS)
        return refuse(draft, ARC_LIMIT, member, "has more than the limit of 256 points");
    for (size_t i = 0; i < count; i++)
        draft->offsets[draft->count++] = arc_sub(points[i], origin);
    return true;
}

static bool follow_line(struct draft *draft, const char *member, const struct arc_marker *line) {
    draft->loops |= !line->open;
    return add_points(draft, member, line->points, line->point_count, line->points[0]);
}

/* The platform's centre goes from where it is through a field's points. A polyline gives only the
 * shape of the path, wherever it is drawn. */
static bool follow_property(struct draft *draft) {
    const struct arc_marker *marker = draft->place->marker;
    const struct arc_marker_property *property =
        marker ? arc_marker_property(marker, draft->definition->path_property) : NULL;
    if (property && property->point_count) {
        draft->offsets[draft->count++] = (struct arc_vec2){0, 0};
        return add_points(draft, "path_property", property->points, property->point_count,
                          centre_of(draft->box));
    }
    const struct arc_world_definition *level = draft->finder->level;
    const struct arc_marker *line =
        property && arc_places_charge(draft->finder, level->marker_count)
            ? arc_marker_referred_to(level, property)
            : NULL;
    if (line && line->point_count)
        return follow_line(draft, "path_property", line);
    return !draft->finder->has_failed &&
           refuse(draft, ARC_INVALID, "path_property",
                  "names no field of points and no reference to a polyline");
}

static bool follow_track(struct draft *draft) {
    const struct arc_marker *marker = draft->place->marker;
    struct arc_rectangle track = draft->place->box;
    struct arc_body size = draft->definition->size;
    struct arc_vec2 start = centre_of(track);
    struct arc_vec2 travel = {0, 0};
    if (marker && marker->point_count)
        start = marker->points[0];
    else if (track.width > track.height)
        travel.x = track.width - size.width;
    else
        travel.y = track.height - size.height;
    draft->box =
        (struct arc_rectangle){start.x - (travel.x + size.width) / 2,
                               start.y - (travel.y + size.height) / 2, size.width, size.height};
    if (marker && marker->point_count)
        return follow_line(draft, "at", marker);
    draft->offsets[draft->count++] = (struct arc_vec2){0, 0};
    draft->offsets[draft->count++] = travel;
    return travel.x + travel.y > 0 ||
           refuse(
               draft, ARC_INFEASIBLE, "size",
               "leaves no room to move on its track; every marker that at names must be a track");
}

static bool find_path(struct draft *draft) {
    const struct arc_platform_definition *definition = draft->definition;
    if (arc_given(definition->size.width))
        return follow_track(draft);
    if (draft->box.width == 0)
        return refuse(draft, ARC_INVALID, "at", "has no width to stand on");
    return definition->path_property ? follow_property(draft)
                                     : add_points(draft, "path", definition->path,
                                                  definition->path_count, (struct arc_vec2){0, 0});
}

static bool find_speed(const struct draft *draft, double *speed) {
    const char *name = draft->definition->speed_property;
    *speed = draft->definition->speed;
    if (arc_given(*speed))
        return true;
    const struct arc_marker_property *property =
        draft->place->marker ? arc_marker_property(draft->place->marker, name ? name : "speed")
                             : NULL;
    if (!property)
        return name ? refuse(draft, ARC_INVALID, "speed_property", "names no property")
                    : refuse(draft, ARC_MISSING, "speed",
                             "is required, as there is no property \"speed\"");
    *speed = property->number;
    return (*speed >= ARC_MIN_MAGNITUDE && *speed <= ARC_MAX_MAGNITUDE) ||
           refuse(draft, ARC_INVALID, name ? "speed_property" : "speed",
                  "comes from a property that must be a number above 0, and at most 1e9");
}

static bool add_platform(struct arc_platform_set *set, struct draft *draft, struct arc_axes axes) {
    struct arc_platform platform = {.is_solid = !draft->definition->one_way};
    if (set->count == ARC_MAX_PLATFORMS)
        return arc_fail_at(draft->finder->problem, ARC_LIMIT, PATH(draft->path, "at", 0),
                           "makes more than the limit of %d platforms", ARC_MAX_PLATFORMS);
    if (!find_path(draft) || !find_speed(draft, &platform.speed))
        return false;
    if (draft->loops)
        draft->offsets[draft->count++] = draft->offsets[0];
    platform.box = arc_axes_local_aabb(axes, arc_rectangle_aabb(draft->box));
    platform.loops = draft->loops;
    platform.waypoint_count = draft->count;
    platform.waypoints = calloc(draft->count + 1, sizeof *platform.waypoints);
    if (!platform.waypoints)
        return arc_fail_memory(draft->finder->problem);
    for (size_t i = 0; i < draft->count; i++)
        platform.waypoints[i].offset =
            (struct arc_vec2){draft->offsets[i].x, axes.up * draft->offsets[i].y};
    arc_platform_measure(&platform);
    set->names[set->count] = draft->place->name;
    set->platforms[set->count++] = platform;
    return platform.cycle >= ARC_MIN_MAGNITUDE ||
           refuse(draft, ARC_INVALID, draft->definition->path_property ? "path_property" : "path",
                  "has all of its points in one spot");
}

static bool check_definition(const struct arc_platform_definition *definition,
                             const struct arc_field_path *path, struct arc_problem *problem) {
    int sources = (definition->path != NULL) + (definition->path_property != NULL) +
                  arc_given(definition->size.width);
    if (sources != 1)
        return arc_fail_at(problem, sources ? ARC_CONFLICT : ARC_MISSING, path,
                           "must have one of path, path_property and size");
    if (definition->path && definition->path_count < 2)
        return arc_fail_at(problem, ARC_INVALID, PATH(path, "path", 0),
                           "has %s, but needs at least two; the first is usually [0, 0]",
                           definition->path_count ? "one point" : "no points");
    if (definition->size.width == 0)
        return arc_fail_at(problem, ARC_INVALID, PATH(path, "size", 0), "has no width to stand on");
    return !(arc_given(definition->speed) && definition->speed_property) ||
           arc_fail_at(problem, ARC_CONFLICT, path, "must not have both speed and speed_property");
}

bool arc_platforms_add(struct arc_platform_set *set,
                       const struct arc_platform_definition *definition,
                       struct arc_place_finder *finder, struct arc_axes axes,
                       const struct arc_field_path *path) {
    if (!check_definition(definition, path, finder->problem))
        return false;
    if (arc_place_is_absent(finder, &definition->at))
        return true;
    if (!arc_places_find(finder, &definition->at, PATH(path, "at", 0)))
        return false;
    if (!set->platforms) {
        set->platforms = malloc(ARC_MAX_PLATFORMS * sizeof *set->platforms);
        set->names = malloc(ARC_MAX_PLATFORMS * sizeof *set->names);
    }
    if (!set->platforms || !set->names)
        return arc_fail_memory(finder->problem);
    for (size_t i = 0; i < finder->found_count; i++) {
        const struct arc_place *place = &finder->found[i];
        struct draft draft = {definition, place,      finder,
                              path,       place->box, .loops = definition->loop};
        if (!add_platform(set, &draft, axes))
            return false;
    }
    return true;
}

void arc_platforms_free(struct arc_platform_set *set) {
    for (size_t i = 0; i < set->count; i++)
        free(set->platforms[i].waypoints);
    free(set->platforms);
    free(set->names);
}

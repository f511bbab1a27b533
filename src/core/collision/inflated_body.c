/* Decides which solids an inflated body skips at the two ends of its path. */
#include "core/collision/inflated_body.h"

#include "core/base/array.h"
#include "core/collision/placement.h"

/* The start or the end of the path. `scene` is the scene of the original body. */
struct path_end {
    struct arc_inflated_body *inflated;
    struct arc_scene *scene;
    struct arc_vec2 feet;
    double clearance;
    /* The line of the floor under the feet, or a horizontal line if there is no floor. */
    struct arc_face ground;
};

/* Returns whether a face comes within the clearance of the feet, along both axes. */
static bool is_too_near(const struct path_end *end, const struct arc_face *face) {
    double radius = end->clearance - face->tolerance;
    struct arc_aabb box = {{end->feet.x - radius, end->feet.y - radius},
                           {end->feet.x + radius, end->feet.y + radius}};
    return arc_aabb_intersects(box, arc_aabb_around(face->start, face->end)) &&
           fabs(arc_face_distance(face, end->feet)) <
               radius * (fabs(face->normal.x) + fabs(face->normal.y));
}

/* How an obstacle relates to one end of the path. It may be outside the clearance, touch the body,
 * be within the clearance but no higher than the floor's line, or intrude above that line. */
enum obstacle_proximity { FAR, TOUCHES, UNDERFOOT, INTRUDES };

static enum obstacle_proximity proximity_of(const struct path_end *end,
                                            const struct arc_obstacle *obstacle) {
    bool is_near = false;
    bool is_under = !end->scene->is_top_down;
    for (const struct arc_face *face = obstacle->faces;
         face < obstacle->faces + obstacle->face_count; face++) {
        if (arc_face_touches(face, end->feet))
            return TOUCHES;
        is_near |= is_too_near(end, face);
        is_under &= arc_max(arc_face_distance(&end->ground, face->start),
                            arc_face_distance(&end->ground, face->end)) <=
                    2 * arc_face_contact_distance(face);
    }
    /* A gate, or a one-way top above the feet, blocks only a path that meets its face from outside.
     */
    return !is_near ? FAR : is_under ? UNDERFOOT : obstacle->one_way ? FAR : INTRUDES;
}

/* Appends to the skipped list every solid with an obstacle of the wanted proximity. The scene skips
 * them only once the caller has sorted the list. For INTRUDES it sets `intruder` instead. Returns
 * false if memory runs out. */
static bool collect_solids(const struct path_end *end, enum obstacle_proximity wanted,
                           size_t *count) {
    struct arc_inflated_body *inflated = end->inflated;
    struct arc_vec2 extent = {end->clearance, end->clearance};
    struct arc_aabb box = {arc_sub(end->feet, extent), arc_add(end->feet, extent)};
    struct arc_scene_search search;
    arc_scene_search(&search, end->scene, box, end->feet, arc_scene_tolerance(end->scene, box));
    for (struct arc_obstacle obstacle; arc_scene_next(&search, &obstacle);) {
        size_t solid = obstacle.faces->solid;
        if (proximity_of(end, &obstacle) != wanted || arc_scene_skips(&inflated->scene, solid))
            continue;
        if (wanted == INTRUDES) {
            for (size_t i = 0; i < obstacle.face_count; i++)
                if (solid < inflated->intruder.solid && is_too_near(end, &obstacle.faces[i]))
                    inflated->intruder = obstacle.faces[i];
            continue;
        }
        size_t *items =
            arc_array_grow(inflated->skipped, *count, &inflated->capacity, sizeof solid);
        if (!items)
            return false;
        inflated->scene.skipped = inflated->skipped = items;
        items[(*count)++] = solid;
    }
    return true;
}

bool arc_inflated_body_make(struct arc_inflated_body *inflated, struct arc_scene *scene,
                            double clearance, struct arc_vec2 start, struct arc_vec2 end,
                            struct arc_problem *problem) {
    inflated->scene = *scene;
    inflated->scene.body =
        (struct arc_body){scene->body.width + 2 * clearance, scene->body.height + 2 * clearance};
    inflated->scene.axes.origin.y -= scene->axes.up * clearance;
    inflated->intruder.solid = ARC_NO_SOLID;
    struct path_end ends[] = {{inflated, scene, start, .clearance = clearance},
                              {inflated, scene, end, .clearance = clearance}};
    for (size_t i = 0; i < ARC_COUNT(ends); i++)
        ends[i].ground = (struct arc_face){
            .start = ends[i].feet, .normal = arc_floor_near(scene, ends[i].feet, clearance).normal};

    /* The order matters. A solid that is partly underfoot may still intrude with another part, but
     * a solid that the body touches never counts as intruding. */
    static const enum obstacle_proximity order[] = {TOUCHES, INTRUDES, UNDERFOOT};
    size_t count = 0;
    for (size_t i = 0; i < ARC_COUNT(order); i++) {
        if (!collect_solids(&ends[0], order[i], &count) ||
            !collect_solids(&ends[1], order[i], &count))
            return arc_fail_memory(problem);
        if (count)
            qsort(inflated->skipped, count, sizeof *inflated->skipped, arc_compare_solids);
        inflated->scene.skipped_count = count;
    }
    return arc_scene_check_budget(scene, problem);
}

void arc_inflated_body_free(struct arc_inflated_body *inflated) {
    free(inflated->skipped);
    *inflated = (struct arc_inflated_body){0};
}

#include "core/collision/inset.h"

#include <stdlib.h>

/* A polygon that is too small is tried with this many insets, each three quarters of the last. */
enum { MAX_TRIES = 12 };

static struct arc_rectangle inset_rectangle(struct arc_rectangle box, double inset) {
    double dx = arc_min(inset, box.width / 2);
    double dy = arc_min(inset, box.height / 2);
    return (struct arc_rectangle){box.x + dx, box.y + dy, box.width - 2 * dx, box.height - 2 * dy};
}

static double signed_area(const struct arc_vec2 *points, size_t count) {
    double area = 0;
    for (size_t i = 1; i + 1 < count; i++)
        area += arc_cross(arc_sub(points[i], points[0]), arc_sub(points[i + 1], points[0])) / 2;
    return area;
}

/* Returns the unit normal on the left of the edge between two different points. */
static struct arc_vec2 left_normal(struct arc_vec2 from, struct arc_vec2 to) {
    struct arc_vec2 along = arc_sub(to, from);
    return arc_scale((struct arc_vec2){-along.y, along.x}, 1 / arc_length(along));
}

/* Moves every edge to its left by `distance`, and writes the new corners into `moved`. Returns
 * false if that has turned an edge around, which means that the polygon is too small. */
static bool move_edges(const struct arc_vec2 *points, size_t count, double distance,
                       struct arc_vec2 *moved) {
    for (size_t i = 0; i < count; i++) {
        struct arc_vec2 before = left_normal(points[(i + count - 1) % count], points[i]);
        struct arc_vec2 after = left_normal(points[i], points[(i + 1) % count]);
        double fold = 1 + arc_dot(before, after);
        if (!(fold > ARC_MARGIN))
            return false;
        moved[i] = arc_add(points[i], arc_scale(arc_add(before, after), distance / fold));
    }
    for (size_t i = 0; i < count; i++) {
        size_t next = (i + 1) % count;
        if (arc_dot(arc_sub(moved[next], moved[i]), arc_sub(points[next], points[i])) <= 0)
            return false;
    }
    return true;
}

/* Copies a polygon's points without those that repeat their neighbour, and returns how many. */
static size_t copy_corners(const struct arc_solid *polygon, struct arc_vec2 *corners) {
    size_t count = 0;
    for (size_t i = 0; i < polygon->point_count; i++) {
        struct arc_vec2 point = polygon->points[i];
        struct arc_vec2 next = polygon->points[(i + 1) % polygon->point_count];
        if (point.x != next.x || point.y != next.y)
            corners[count++] = point;
    }
    return count;
}

/* Writes the shrunk polygon's points into `points`, and makes them its own. `corners` is scratch
 * space. The polygon stays as it is if no inset fits. */
static void inset_polygon(struct arc_solid *polygon, double inset, struct arc_vec2 *points,
                          struct arc_vec2 *corners) {
    size_t count = copy_corners(polygon, corners);
    double distance = copysign(inset, signed_area(corners, count));
    for (int i = 0; i < MAX_TRIES && count >= 3; i++) {
        if (move_edges(corners, count, distance, points)) {
            polygon->points = points;
            polygon->point_count = count;
            return;
        }
        distance *= 0.75;
    }
}

struct arc_solid *arc_solids_inset(const struct arc_solid *shapes, size_t count, double inset) {
    size_t point_count = 0;
    size_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        point_count += shapes[i].point_count;
        largest = shapes[i].point_count > largest ? shapes[i].point_count : largest;
    }
    struct arc_solid *copies =
        malloc(count * sizeof *copies + (largest + point_count + 1) * sizeof(struct arc_vec2));
    if (!copies)
        return NULL;
    struct arc_vec2 *scratch = (struct arc_vec2 *)(void *)(copies + count);
    struct arc_vec2 *points = scratch + largest;
    for (size_t i = 0; i < count; i++) {
        copies[i] = shapes[i];
        if (!shapes[i].point_count)
            copies[i].rectangle = inset_rectangle(shapes[i].rectangle, inset);
        else if (!shapes[i].open)
            inset_polygon(&copies[i], inset, points, scratch);
        points += shapes[i].point_count;
    }
    return copies;
}

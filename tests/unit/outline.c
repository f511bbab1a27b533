/* The reference implementation of collision. */
#include "outline.h"

static void add_edge(struct outline *outline, struct arc_vec2 from, struct arc_vec2 to) {
    double length = hypot(to.x - from.x, to.y - from.y);
    outline->edges[outline->count++] =
        (struct outline_edge){from, to, {(to.y - from.y) / length, (from.x - to.x) / length}};
}

/* Adds the edges of the convex hull, by gift wrapping counter-clockwise from the lowest point. */
static void add_hull(struct outline *outline, const struct arc_vec2 *points, size_t count) {
    struct arc_vec2 first = points[0];
    for (size_t i = 0; i < count; i++)
        if (points[i].y < first.y || (points[i].y == first.y && points[i].x < first.x))
            first = points[i];
    struct arc_vec2 from = first;
    do {
        struct arc_vec2 to = from;
        for (size_t i = 0; i < count; i++) {
            struct arc_vec2 best = arc_sub(to, from);
            struct arc_vec2 candidate = arc_sub(points[i], from);
            double turn = arc_cross(best, candidate);
            if (turn < -1e-9 || (turn < 1e-9 && arc_length(candidate) > arc_length(best)))
                to = points[i];
        }
        add_edge(outline, from, to);
        from = to;
    } while (arc_length(arc_sub(first, from)) > 1e-9);
}

void outline_build(const struct grid *grid, struct arc_body body, double clearance,
                   struct outline *outline) {
    double half = body.width / 2 + clearance;
    outline->count = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            double top = (row + 1) * grid->size.y + clearance;
            if (cell_at(grid, column, row) == ONE_WAY)
                add_edge(outline, (struct arc_vec2){(column + 1) * grid->size.x + half, top},
                         (struct arc_vec2){column * grid->size.x - half, top});
            struct arc_vec2 corners[4];
            struct arc_vec2 feet[16];
            size_t count = 4 * cell_outline(grid, column, row, corners);
            for (size_t i = 0; i < count; i++)
                feet[i] = (struct arc_vec2){corners[i / 4].x + (i & 1 ? half : -half),
                                            corners[i / 4].y +
                                                (i & 2 ? clearance : -body.height - clearance)};
            if (count)
                add_hull(outline, feet, count);
        }
    }
}

struct outline_hit outline_first_hit(const struct outline *outline, struct arc_vec2 at,
                                     struct arc_vec2 velocity, struct arc_vec2 acceleration,
                                     double until) {
    struct outline_hit hit = {INFINITY, {0, 0}};
    for (const struct outline_edge *edge = outline->edges; edge < outline->edges + outline->count;
         edge++) {
        double a = arc_dot(edge->normal, acceleration) / 2;
        double b = arc_dot(edge->normal, velocity);
        double c = arc_dot(edge->normal, arc_sub(at, edge->from));
        if (b * b < 4 * a * c || (a == 0 && b >= 0))
            continue;
        /* Take the root at which the gap is closing. */
        double root = sqrt(b * b - 4 * a * c);
        double t = b < 0 ? 2 * c / (root - b) : (-b - root) / (2 * a);
        if (!(t > -1e-12 && t <= until && t < hit.time))
            continue;
        struct arc_vec2 then =
            arc_add(at, arc_scale(arc_add(velocity, arc_scale(acceleration, t / 2)), t));
        if (arc_dot(arc_sub(then, edge->from), arc_sub(edge->to, then)) >= 0)
            hit = (struct outline_hit){fmax(t, 0), edge->normal};
    }
    return hit;
}

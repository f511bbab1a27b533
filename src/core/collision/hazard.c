#include "core/collision/hazard.h"

#include "core/collision/placement.h"
#include "core/collision/sweep.h"

/* A body that stands at one position, with the two scenes that it is checked against. */
struct standing_body {
    struct arc_scene *solids, *hazards;
    struct arc_vec2 feet;
    double tolerance; /* the rounding error that both scenes allow for */
};

/* A range of x along the bottom edge of the body. */
struct x_interval {
    double left, right;
};

/* Returns half the length of the body's bottom edge. A point is given a tiny width, so that it is
 * still partly on safe floor when it stands exactly on a hazard's end. */
static double half_width(const struct arc_scene *scene, const struct arc_face *face) {
    return arc_max(scene->body.width / 2, 4 * arc_face_contact_distance(face));
}

static bool is_underfoot(const struct standing_body *stance, const struct arc_face *face) {
    return arc_normal_kind(face->normal) == ARC_FLOOR && arc_face_touches(face, stance->feet);
}

/* Returns the range of x in which the shape behind `face` meets the line through the feet. A face
 * is grown by the body's size, which this undoes. A slope meets only one corner of the body. */
static struct x_interval shape_under(const struct standing_body *stance,
                                     const struct arc_face *face) {
    double half = stance->solids->body.width / 2;
    double corner = stance->feet.x - copysign(half, face->normal.x);
    return face->normal.x == 0 ? (struct x_interval){face->end.x + half, face->start.x - half}
                               : (struct x_interval){corner, corner};
}

static void search_at_feet(const struct standing_body *stance, struct arc_scene *scene,
                           struct arc_scene_search *search) {
    arc_scene_search(search, scene, (struct arc_aabb){stance->feet, stance->feet}, stance->feet,
                     stance->tolerance);
}

/* Returns whether the tops of hazards cover all of `support`, and lowers `*first_hazard` to the
 * index of each one that takes part. */
static bool is_covered(const struct standing_body *stance, struct x_interval support,
                       size_t *first_hazard) {
    for (double covered_to = support.left;;) {
        double next = covered_to;
        bool is_done = false;
        struct arc_scene_search search;
        search_at_feet(stance, stance->hazards, &search);
        for (struct arc_obstacle hazard; arc_scene_next(&search, &hazard);) {
            for (const struct arc_face *face = hazard.faces;
                 face < hazard.faces + hazard.face_count; face++) {
                double margin = arc_face_contact_distance(face);
                struct x_interval top = shape_under(stance, face);
                bool ends_here = top.right >= support.right - margin;
                if (!is_underfoot(stance, face) || top.left > covered_to + margin ||
                    !(ends_here || top.right > covered_to + margin))
                    continue;
                is_done |= ends_here;
                next = arc_max(next, top.right);
                *first_hazard = face->solid < *first_hazard ? face->solid : *first_hazard;
            }
        }
        if (is_done || next == covered_to)
            return is_done;
        covered_to = next;
    }
}

/* Returns the first of the hazards that cover all that the body stands on, or ARC_NO_SOLID. A body
 * with no solid under it is unhurt, unless `is_on_ground` says that it stands on a solver's own
 * flat ground. That ground is then taken to be under all of the body. */
static size_t covering_hazard(const struct standing_body *stance, bool is_on_ground) {
    size_t hazard = ARC_NO_SOLID;
    double x = stance->feet.x;
    struct arc_scene_search search;
    search_at_feet(stance, stance->solids, &search);
    for (struct arc_obstacle solid; arc_scene_next(&search, &solid);) {
        for (const struct arc_face *face = solid.faces; face < solid.faces + solid.face_count;
             face++) {
            double half = half_width(stance->solids, face);
            struct x_interval top = shape_under(stance, face);
            double margin = arc_face_contact_distance(face);
            /* A level floor that only touches a corner of the body does not hold it up. */
            bool is_beside = face->normal.x == 0 &&
                             (top.left >= x + half - margin || top.right <= x - half + margin);
            if (!is_underfoot(stance, face) || is_beside)
                continue;
            struct x_interval support = {arc_max(top.left, x - half), arc_min(top.right, x + half)};
            if (!is_covered(stance, support, &hazard))
                return ARC_NO_SOLID;
        }
    }
    if (hazard != ARC_NO_SOLID || !is_on_ground)
        return hazard;
    double half = half_width(stance->solids, &(struct arc_face){.tolerance = stance->tolerance});
    return is_covered(stance, (struct x_interval){x - half, x + half}, &hazard) ? hazard
                                                                                : ARC_NO_SOLID;
}

/* Checks a straight walk from the stance's feet to `to`. The body can only become covered at the
 * ends of the walk, or where it has just got onto a hazard, so only those positions are tried. */
static struct arc_hazard_hit first_covered(struct standing_body stance, struct arc_vec2 to,
                                           bool is_on_ground) {
    struct arc_vec2 from = stance.feet;
    struct arc_vec2 walk = arc_sub(to, from);
    struct arc_hazard_hit hit = {.is_hit = false};
    double earliest = INFINITY;
    struct arc_scene_search search;
    arc_scene_search(&search, stance.hazards, arc_aabb_around(from, to), from, stance.tolerance);
    for (struct arc_obstacle hazard; earliest > 0 && arc_scene_next(&search, &hazard);) {
        for (const struct arc_face *face = hazard.faces; face < hazard.faces + hazard.face_count;
             face++) {
            if (arc_normal_kind(face->normal) != ARC_FLOOR)
                continue;
            double inset = stance.solids->body.width / 2 + half_width(stance.solids, face);
            const double candidates[] = {from.x, face->end.x + inset, face->start.x - inset,
                                         (face->start.x + face->end.x) / 2, to.x};
            for (size_t i = 0; i < (walk.x == 0 ? 1 : ARC_COUNT(candidates)); i++) {
                double fraction = walk.x == 0 ? 0 : (candidates[i] - from.x) / walk.x;
                stance.feet = arc_add(from, arc_scale(walk, fraction));
                if (fraction < 0 || fraction > 1 || fraction >= earliest ||
                    !is_underfoot(&stance, face))
                    continue;
                size_t index = covering_hazard(&stance, is_on_ground);
                if (index != ARC_NO_SOLID) {
                    hit = (struct arc_hazard_hit){true, 0, stance.feet, .index = index};
                    earliest = fraction;
                }
            }
        }
    }
    return hit;
}

static struct arc_scene scene_of_hazards(const struct arc_scene *solids) {
    return (struct arc_scene){solids->world->hazards, solids->body, solids->axes,
                              .budget = solids->budget};
}

struct arc_hazard_hit arc_hazard_underfoot(struct arc_scene *scene, struct arc_vec2 from,
                                           struct arc_vec2 to, double contact_distance) {
    struct arc_scene hazards = scene_of_hazards(scene);
    /* A face's contact distance is four times its tolerance. */
    return first_covered((struct standing_body){scene, &hazards, from, contact_distance / 4}, to,
                         false);
}

/* Checks a rolling body that has no height. It passes through the foot of a hazard that stands on
 * the floor, which is only that hazard's outline, so it is swept a hair above the floor. */
static struct arc_hazard_hit check_flat_roll(const struct standing_body *stance,
                                             struct arc_segment roll) {
    enum { LIFT = 64 }; /* in multiples of the tolerance */
    roll.start.y += LIFT * stance->tolerance;
    struct arc_contact contact = {.position = arc_state_position(roll.start)};
    struct arc_free_directions directions;
    if (arc_body_fits(stance->hazards, contact.position, &directions)) {
        struct arc_sweep sweep = arc_sweep_start(stance->hazards, contact.position, directions);
        if (!arc_sweep_run(&sweep, &roll, &contact))
            return (struct arc_hazard_hit){.is_hit = false};
    } else {
        contact.barrier.face.solid = arc_solid_overlapping_body(stance->hazards, contact.position);
    }
    contact.position.y -= LIFT * stance->tolerance;
    return (struct arc_hazard_hit){true, roll.start.t + contact.elapsed, contact.position,
                                   .index = contact.barrier.face.solid};
}

/* Checks the floor under all of a segment on which the body rolls. */
static struct arc_hazard_hit check_roll(struct standing_body stance,
                                        const struct arc_segment *roll) {
    /* The tolerance must cover the rounding error of every floor on the way. */
    stance.tolerance =
        arc_max(stance.tolerance, arc_scene_tolerance(stance.solids, arc_segment_bounds(roll))) +
        8 * arc_aabb_rounding_error(stance.solids->world->extent);
    struct arc_vec2 end = arc_segment_position(roll, roll->duration);
    struct arc_hazard_hit hit = first_covered(stance, end, true);
    hit.t = roll->start.t;
    if (hit.is_hit && hit.position.x != stance.feet.x) {
        struct arc_vec2 backward = {copysign(1, stance.feet.x - end.x), 0};
        hit.t += arc_min(arc_time_to_line(roll, hit.position, backward, 0), roll->duration);
    }
    if (stance.solids->body.height > 0)
        return hit;
    struct arc_hazard_hit overlap = check_flat_roll(&stance, *roll);
    return overlap.is_hit && !(hit.is_hit && hit.t <= overlap.t) ? overlap : hit;
}

/* Checks the floor under the start of a segment, or under all of it if the body rolls. */
static struct arc_hazard_hit check_floor(struct standing_body stance,
                                         const struct arc_segment *segment, bool is_on_ground) {
    stance.feet = arc_state_position(segment->start);
    if (segment->phase == ARC_ROLL)
        return check_roll(stance, segment);
    struct arc_hazard_hit hit = first_covered(stance, stance.feet, is_on_ground);
    hit.t = segment->start.t;
    return hit;
}

/* The body first overlaps a hazard where it would first be stopped if the hazards were solids, so
 * the sweep for solids finds that moment too. */
static struct arc_hazard_hit first_hit(struct arc_scene *solids, struct arc_scene *hazards,
                                       const struct arc_trajectory *trajectory) {
    struct arc_state start = trajectory->segments[0].start;
    struct arc_vec2 feet = arc_state_position(start);
    struct arc_free_directions directions;
    if (!arc_body_fits(hazards, feet, &directions))
        return (struct arc_hazard_hit){true, start.t, feet,
                                       .index = arc_solid_overlapping_body(hazards, feet)};

    struct arc_sweep sweep = arc_sweep_start(hazards, feet, directions);
    for (size_t i = 0; i < trajectory->count; i++) {
        const struct arc_segment *segment = &trajectory->segments[i];
        struct arc_hazard_hit hit =
            check_floor((struct standing_body){solids, hazards, .tolerance = sweep.tolerance},
                        segment, segment->rebounds);
        struct arc_contact contact;
        if (arc_sweep_run(&sweep, segment, &contact) &&
            !(hit.is_hit && hit.t <= segment->start.t + contact.elapsed))
            return (struct arc_hazard_hit){true, segment->start.t + contact.elapsed,
                                           contact.position, .index = contact.barrier.face.solid};
        if (hit.is_hit)
            return hit;
    }
    return check_floor((struct standing_body){solids, hazards, .tolerance = sweep.tolerance},
                       &(struct arc_segment){.start = trajectory->end}, trajectory->end.vy <= 0);
}

bool arc_flight_find_hazard(struct arc_scene *scene, struct arc_flight *flight,
                            struct arc_problem *problem) {
    if (!scene->world || !scene->world->hazards || !flight->trajectory.count)
        return true;
    struct arc_scene hazards = scene_of_hazards(scene);
    flight->hazard = first_hit(scene, &hazards, &flight->trajectory);
    return arc_scene_check_budget(&hazards, problem);
}

/* The sweep advances from each point where the path touches a face to the next. At each point,
 * corner_contact.h decides whether the path gets through. */
#include "core/collision/sweep.h"

double arc_time_to_line(const struct arc_segment *segment, struct arc_vec2 point,
                        struct arc_vec2 normal, double contact_distance) {
    double gap = arc_dot(normal, arc_sub(arc_state_position(segment->start), point));
    double normal_velocity =
        arc_dot(normal, (struct arc_vec2){segment->start.vx, segment->start.vy});
    double normal_acceleration = arc_dot(normal, (struct arc_vec2){segment->ax, segment->ay});
    if (fabs(gap) <= contact_distance)
        gap = 0;
    if (normal_velocity > 0 ? normal_acceleration >= 0 : gap < 0)
        return INFINITY;
    double speed_squared = normal_velocity * normal_velocity - 2 * normal_acceleration * gap;
    if (speed_squared < 0)
        return INFINITY;
    double speed = sqrt(speed_squared);
    return normal_velocity > 0 ? (normal_velocity + speed) / -normal_acceleration
           : gap > 0           ? 2 * gap / (speed - normal_velocity)
                               : 0;
}

/* Returns the bounding box of the part of a segment between two elapsed times. */
static struct arc_aabb bounds_between(const struct arc_segment *segment, double from, double to) {
    struct arc_segment part = *segment;
    part.start = arc_segment_at(segment, from);
    part.duration = to - from;
    return arc_segment_bounds(&part);
}

/* Returns whether the path is on the face itself at `time`. The caller knows that the path is then
 * on the face's line or, with `is_at_start`, on the perpendicular through the face's start. */
static bool is_on_face(const struct arc_sweep *sweep, const struct arc_segment *segment,
                       double time, struct arc_face face, bool is_at_start) {
    struct arc_vec2 at = arc_segment_position(segment, time);
    face.tolerance =
        arc_max(face.tolerance, arc_scene_tolerance(sweep->scene, (struct arc_aabb){at, at}));
    return is_at_start ? arc_face_touches(&face, at) : arc_face_spans(&face, at);
}

/* Returns the first elapsed time after `after` at which the path touches a face, or infinity. */
static double next_touch_time(const struct arc_sweep *sweep, const struct arc_segment *segment,
                              double after) {
    struct arc_scene *scene = sweep->scene;
    double first = INFINITY;
    struct arc_scene_search search;
    arc_scene_search(&search, scene, bounds_between(segment, after, segment->duration),
                     arc_segment_position(segment, after), sweep->tolerance);
    for (struct arc_obstacle obstacle; arc_scene_next(&search, &obstacle);) {
        double until = arc_min(first, segment->duration);
        for (const struct arc_face *face = obstacle.faces;
             face < obstacle.faces + obstacle.face_count; face++) {
            double time = arc_time_to_line(segment, face->start, face->normal,
                                           arc_face_contact_distance(face));
            if (time > after && time <= until && time < first &&
                is_on_face(sweep, segment, time, *face, false))
                first = time;

            /* A body with no thickness that runs onto the end of a line crosses no face. That point
             * still counts as a touch, because the body may pass on either side of the line. */
            if (!arc_face_is_sealed(face, scene->body))
                continue;
            time = arc_time_to_line(segment, face->start, arc_scale(arc_face_direction(face), -1),
                                    arc_face_contact_distance(face));
            if (time > after && time <= until && time < first &&
                is_on_face(sweep, segment, time, *face, true))
                first = time;
        }
        if (first < until)
            arc_scene_narrow(&search, bounds_between(segment, after, first));
    }
    return first;
}

/* Returns the path as seen from `elapsed` seconds into a segment. A `time_sign` of 1 gives the rest
 * of the segment, and -1 gives the path back to its start. */
static struct arc_local_path local_path_at(const struct arc_segment *segment, double elapsed,
                                           double time_sign) {
    struct arc_state state = arc_segment_at(segment, elapsed);
    /* No segment passes its apex, but rounding could make the velocity say so. */
    double vy = segment->start.vy > 0 ? arc_max(state.vy, 0) : state.vy;
    return (struct arc_local_path){{time_sign * state.vx, time_sign * vy},
                                   {segment->ax, segment->ay},
                                   time_sign > 0 ? segment->duration - elapsed : elapsed,
                                   false};
}

/* Sets the time and position of a contact whose barrier is known, exactly on the barrier's face. */
static void snap_contact_to_face(const struct arc_segment *segment, double elapsed,
                                 struct arc_contact *contact) {
    const struct arc_face *face = &contact->barrier.face;
    /* At a corner each face gives a slightly different time, so prefer that of this face. */
    double face_time = arc_time_to_line(segment, face->start, face->normal, face->tolerance);
    if (face_time <= segment->duration &&
        arc_length(arc_sub(arc_segment_position(segment, elapsed),
                           arc_segment_position(segment, face_time))) <=
            arc_face_contact_distance(face))
        elapsed = face_time;

    /* Remove the rounding error along the axis that is closest to the normal. The result is exact
     * for a horizontal or vertical face. */
    struct arc_vec2 at = arc_segment_position(segment, elapsed);
    if (fabs(face->normal.y) >= fabs(face->normal.x))
        at.y = arc_face_y(face, at.x);
    else
        at.x = face->start.x - (at.y - face->start.y) * face->normal.y / face->normal.x;
    contact->elapsed = elapsed;
    contact->position = at;
}

/* Returns whether the level stops the body `elapsed` seconds into the segment, and if so fills in
 * `barrier`. */
static bool is_stopped_at(struct arc_sweep *sweep, const struct arc_segment *segment,
                          double elapsed, struct arc_barrier *barrier) {
    struct arc_local_path behind =
        elapsed > 0 ? local_path_at(segment, elapsed, -1) : sweep->behind;
    struct arc_local_path ahead = local_path_at(segment, elapsed, 1);
    struct arc_corner corner;
    arc_corner_gather(&corner, sweep->scene, arc_segment_position(segment, elapsed),
                      sweep->tolerance);
    if (corner.has_gates)
        arc_corner_close_gates(&corner, sweep->scene, &behind, &sweep->free_directions);
    if (sweep->passes_one_ways)
        corner.one_ways.count = 0;
    bool is_free =
        arc_corner_lets_through(&corner, &behind, &ahead, &sweep->free_directions, barrier);
    arc_corner_free(&corner);
    return !is_free;
}

struct arc_sweep arc_sweep_start(struct arc_scene *scene, struct arc_vec2 position,
                                 struct arc_free_directions free_directions) {
    return (struct arc_sweep){.scene = scene,
                              .tolerance =
                                  arc_scene_tolerance(scene, (struct arc_aabb){position, position}),
                              .free_directions = free_directions};
}

bool arc_sweep_run(struct arc_sweep *sweep, const struct arc_segment *segment,
                   struct arc_contact *contact) {
    double elapsed = 0;
    while (!is_stopped_at(sweep, segment, elapsed, &contact->barrier)) {
        elapsed = next_touch_time(sweep, segment, elapsed);
        struct arc_aabb passed = bounds_between(segment, 0, arc_min(elapsed, segment->duration));
        sweep->tolerance = arc_max(sweep->tolerance, arc_scene_tolerance(sweep->scene, passed));
        if (isinf(elapsed)) {
            sweep->behind = local_path_at(segment, segment->duration, -1);
            sweep->behind.is_earlier_segment = true;
            return false;
        }
    }
    snap_contact_to_face(segment, elapsed, contact);
    sweep->behind.duration = 0;
    return true;
}

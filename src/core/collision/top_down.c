/* Sweeps the ground track of a throw through the walls and the hazards of a map. */
#include "core/collision/top_down.h"

#include "core/collision/placement.h"

struct arc_scene arc_top_down_scene(const struct arc_world *world, struct arc_body footprint,
                                    struct arc_axes ground, struct arc_budget *budget) {
    /* A scene follows the middle of the box's bottom edge, so its origin is moved to there. */
    ground.origin.y -= ground.up * footprint.height / 2;
    return (struct arc_scene){world, footprint, ground, .budget = budget, .is_top_down = true};
}

struct arc_sweep arc_top_down_sweep_start(struct arc_scene *scene, struct arc_vec2 position) {
    struct arc_free_directions free_directions;
    arc_body_fits(scene, position, &free_directions);
    return arc_sweep_start(scene, position, free_directions);
}

/* The sweep needs y to run one way along a segment, so a track that the wind turns round is swept
 * in two parts. */
bool arc_top_down_sweep_run(struct arc_sweep *sweep, struct arc_segment track,
                            struct arc_contact *contact) {
    double turn_time = track.ay == 0 ? 0 : -track.start.vy / track.ay;
    if (turn_time <= ARC_ROUNDING * track.duration ||
        turn_time >= (1 - ARC_ROUNDING) * track.duration) {
        if (turn_time > 0 && turn_time < track.duration / 2)
            track.start.vy = 0;
        return arc_sweep_run(sweep, &track, contact);
    }
    struct arc_segment rest = track;
    rest.start = arc_segment_at(&track, turn_time);
    rest.start.vy = 0;
    rest.duration -= turn_time;
    track.duration = turn_time;
    if (arc_sweep_run(sweep, &track, contact))
        return true;
    if (!arc_sweep_run(sweep, &rest, contact))
        return false;
    contact->elapsed += turn_time;
    return true;
}

bool arc_top_down_first_wall(struct arc_scene *scene, const struct arc_trajectory *trajectory,
                             struct arc_contact *contact) {
    struct arc_segment track = arc_segment_over_ground(trajectory->segments, trajectory->depths[0]);
    track.duration = trajectory->end.t;
    struct arc_sweep sweep = arc_top_down_sweep_start(scene, arc_state_position(track.start));
    return arc_top_down_sweep_run(&sweep, track, contact);
}

bool arc_top_down_record(struct arc_flight *flight, const struct arc_contact *contact, double t,
                         double height) {
    return arc_flight_record(flight, (struct arc_collision){
                                         .t = t,
                                         .position = {contact->position.x, height},
                                         .z = contact->position.y,
                                         .normal = {contact->barrier.normal.x, 0},
                                         .normal_z = contact->barrier.normal.y,
                                         .kind = ARC_WALL,
                                         .solid = contact->barrier.face.solid,
                                     });
}

bool arc_top_down_follow(struct arc_scene *scene, struct arc_flight *flight,
                         struct arc_problem *problem) {
    struct arc_trajectory *trajectory = &flight->trajectory;
    struct arc_contact contact;
    bool is_blocked = arc_top_down_first_wall(scene, trajectory, &contact);
    flight->outcome = is_blocked ? ARC_BLOCKED : ARC_CLEAR;
    if (is_blocked) {
        arc_trajectory_cut(trajectory, contact.elapsed);
        trajectory->end.x = contact.position.x;
        trajectory->end_depth.z = contact.position.y;
        if (!arc_top_down_record(flight, &contact, contact.elapsed, trajectory->end.y))
            return arc_fail_memory(problem);
    }
    return arc_scene_check_budget(scene, problem);
}

/* Returns where the footprint first overlaps a hazard along a track on the ground. The track may
 * have no duration. */
static struct arc_hazard_hit hazard_on_track(struct arc_scene *hazards, struct arc_segment track,
                                             double ground) {
    struct arc_vec2 start = arc_state_position(track.start);
    struct arc_free_directions free_directions;
    if (!arc_body_fits(hazards, start, &free_directions))
        return (struct arc_hazard_hit){true,
                                       track.start.t,
                                       {start.x, ground},
                                       arc_solid_overlapping_body(hazards, start),
                                       start.y};
    struct arc_sweep sweep = arc_sweep_start(hazards, start, free_directions);
    struct arc_contact contact;
    if (track.duration == 0 || !arc_top_down_sweep_run(&sweep, track, &contact))
        return (struct arc_hazard_hit){.is_hit = false};
    return (struct arc_hazard_hit){true,
                                   track.start.t + contact.elapsed,
                                   {contact.position.x, ground},
                                   contact.barrier.face.solid,
                                   contact.position.y};
}

bool arc_top_down_find_hazard(struct arc_scene *scene, struct arc_flight *flight, double ground,
                              struct arc_problem *problem) {
    const struct arc_trajectory *trajectory = &flight->trajectory;
    struct arc_scene hazards = *scene;
    hazards.world = scene->world->hazards;
    if (!hazards.world)
        return true;
    for (size_t i = 0; i <= trajectory->count && !flight->hazard.is_hit; i++) {
        struct arc_segment segment = {.rebounds = true, .start = trajectory->end};
        if (i < trajectory->count)
            segment = trajectory->segments[i];
        if (segment.start.y != ground || !(segment.rebounds || segment.phase == ARC_ROLL))
            continue;
        if (segment.phase != ARC_ROLL)
            segment.duration = 0;
        flight->hazard = hazard_on_track(
            &hazards, arc_segment_over_ground(&segment, arc_trajectory_depth(trajectory, i)),
            ground);
    }
    return arc_scene_check_budget(&hazards, problem);
}

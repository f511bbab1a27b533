/* Copies a solver's result into a public trajectory, and finds the state at any time on it. */
#include "library/trajectory.h"

#include "library/binding.h"
#include "library/entry.h"
#include "text/pool.h"

#include <stdlib.h>
#include <string.h>

struct segment {
    arcd_state start;
    arcd_vec3 acceleration;
};

struct arcd_trajectory {
    arcd_trajectory_info info;
    struct segment *segments;
    size_t segment_count;
    struct arc_pool pool; /* Holds the segments, and the lists and texts of `info`. */
};

/* Adding 0 turns the -0 of a flipped y axis into 0. */
static arcd_vec3 export_vector(struct arc_vec3 vector) {
    return (arcd_vec3){vector.x + 0.0, vector.y + 0.0, vector.z + 0.0};
}

/* Returns the state in which segment `index` starts, or the end for the index after the last. */
static arcd_state export_state(const struct arc_trajectory *path, size_t index) {
    struct arc_state3 state = arc_trajectory_state3(path, index);
    return (arcd_state){state.t, export_vector(state.position), export_vector(state.velocity)};
}

static arcd_outcome export_outcome(enum arc_outcome outcome) {
    switch (outcome) {
    case ARC_LANDED:
        return ARCD_OUTCOME_LANDED;
    case ARC_FELL:
        return ARCD_OUTCOME_FELL;
    case ARC_BLOCKED:
        return ARCD_OUTCOME_BLOCKED;
    case ARC_REST:
        return ARCD_OUTCOME_REST;
    case ARC_TIMEOUT:
        return ARCD_OUTCOME_TIMEOUT;
    case ARC_NO_LEVEL:
    case ARC_CLEAR:
    case ARC_GRABBED: /* A public definition has no `grab_time`. */
        break;
    }
    return ARCD_OUTCOME_CLEAR;
}

/* Each of the next four functions copies one list, and returns false if memory runs out. */

static bool copy_segments(const struct arc_trajectory *path, arcd_trajectory *result) {
    result->segments = arc_pool_alloc(&result->pool, path->count * sizeof *result->segments);
    result->segment_count = path->count;
    for (size_t i = 0; result->segments && i < path->count; i++) {
        struct arc_vec3 acceleration = {path->segments[i].ax, path->segments[i].ay,
                                        arc_trajectory_depth(path, i).az};
        result->segments[i] = (struct segment){
            export_state(path, i),
            export_vector(arc_axes3_vector(arc_trajectory_axes3(path), acceleration))};
    }
    return result->segments;
}

static bool copy_collisions(const struct arc_flight *flight, arcd_trajectory *result) {
    if (!flight->collision_count)
        return true;
    struct arc_axes3 axes = arc_trajectory_axes3(&flight->trajectory);
    arcd_collision *list = arc_pool_alloc(&result->pool, flight->collision_count * sizeof *list);
    for (size_t i = 0; list && i < flight->collision_count; i++) {
        const struct arc_collision *hit = &flight->collisions[i];
        struct arc_vec3 position = {hit->position.x, hit->position.y, hit->z};
        struct arc_vec3 normal = {hit->normal.x, hit->normal.y, hit->normal_z};
        list[i] = (arcd_collision){hit->t, export_vector(arc_axes3_point(axes, position)),
                                   export_vector(arc_axes3_vector(axes, normal)), hit->solid};
    }
    result->info.collisions = list;
    result->info.collision_count = flight->collision_count;
    return list;
}

static bool copy_rebounds(const struct arc_bounce_list *rebounds, struct arc_axes3 axes,
                          arcd_trajectory *result) {
    if (!rebounds || !rebounds->count)
        return true;
    arcd_rebound *list = arc_pool_alloc(&result->pool, rebounds->count * sizeof *list);
    for (size_t i = 0; list && i < rebounds->count; i++) {
        const struct arc_bounce_point *point = &rebounds->items[i];
        list[i] = (arcd_rebound){point->t, export_vector(arc_axes3_point(axes, point->place)),
                                 point->impact_speed, point->rebound_speed};
    }
    result->info.rebounds = list;
    result->info.rebound_count = rebounds->count;
    return list;
}

static bool copy_warnings(const struct arc_warnings *warnings, arcd_trajectory *result) {
    if (!warnings->count)
        return true;
    struct arc_warnings *texts = arc_pool_alloc(&result->pool, sizeof *texts);
    arcd_warning *list = arc_pool_alloc(&result->pool, ARC_MAX_WARNINGS * sizeof *list);
    if (!texts || !list)
        return false;
    *texts = *warnings;
    arc_export_warnings(texts, list);
    result->info.warnings = list;
    result->info.warning_count = warnings->count;
    return true;
}

static bool copy_solution(const struct arc_solution *solution, arcd_trajectory *result) {
    const struct arc_flight *flight = solution->flight;
    const struct arc_trajectory *path = &flight->trajectory;
    result->info = (arcd_trajectory_info){
        .outcome = export_outcome(flight->outcome),
        .start = export_state(path, 0),
        .apex = export_state(path, arc_trajectory_highest_index(path)),
        .end = export_state(path, path->count),
        .gravity = solution->gravity,
        .fall_gravity = solution->fall_gravity,
        .cut_velocity = arc_number_export(solution->cut_velocity),
        .hazard_time = flight->hazard.is_hit ? flight->hazard.t : ARCD_UNSET,
    };
    return copy_segments(path, result) && copy_collisions(flight, result) &&
           copy_rebounds(solution->rebounds, arc_trajectory_axes3(path), result) &&
           copy_warnings(solution->warnings, result);
}

arcd_trajectory *arc_solution_export(const struct arc_solution *solution,
                                     struct arc_problem *problem) {
    arcd_trajectory *result = calloc(1, sizeof *result);
    if (result && copy_solution(solution, result))
        return result;
    arcd_destroy_trajectory(result);
    (void)arc_fail_memory(problem);
    return NULL;
}

const arcd_trajectory_info *arcd_get_trajectory_info(const arcd_trajectory *trajectory) {
    return trajectory ? &trajectory->info : NULL;
}

/* Returns the last segment that starts at or before `time`, which must not be negative. */
static const struct segment *find_segment(const arcd_trajectory *trajectory, double time) {
    size_t low = 0;
    for (size_t high = trajectory->segment_count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(trajectory->segments[middle].start.time <= time ? &low : &high) = middle;
    }
    return &trajectory->segments[low];
}

static arcd_state state_at(const arcd_trajectory *trajectory, double time) {
    if (time >= trajectory->info.end.time)
        return trajectory->info.end;
    if (time <= 0)
        return trajectory->info.start;
    const struct segment *segment = find_segment(trajectory, time);
    double t = time - segment->start.time;
    arcd_vec3 p = segment->start.position;
    arcd_vec3 v = segment->start.velocity;
    arcd_vec3 a = segment->acceleration;
    return (arcd_state){time,
                        {arc_position_after(p.x, v.x, a.x, t), arc_position_after(p.y, v.y, a.y, t),
                         arc_position_after(p.z, v.z, a.z, t)},
                        {v.x + a.x * t, v.y + a.y * t, v.z + a.z * t}};
}

bool arcd_sample_trajectory(const arcd_trajectory *trajectory, double time, arcd_state *state,
                            arcd_error *error) {
    /* A game calls this in every frame, and none of its messages depends on the locale. */
    struct arc_entry entry;
    entry.callers_locale = (locale_t)0;
    if (!arc_require(trajectory, &entry.problem) || !arc_require(state, &entry.problem) ||
        !arc_number_read(time, ARC_ROOT_PATH("time"), &time, &entry.problem))
        return arc_entry_end(&entry, false, error);
    *state = state_at(trajectory, time);
    return true;
}

void arcd_destroy_trajectory(arcd_trajectory *trajectory) {
    if (trajectory)
        arc_pool_free(&trajectory->pool);
    free(trajectory);
}

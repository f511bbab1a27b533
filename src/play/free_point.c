/* Runs the search for a free point among a playfield's solids and closed doors. */
#include "play/free_point.h"

#include "core/collision/nearest.h"

#include <stdlib.h>

struct spawn_test {
    struct arc_simulator *simulator;
    const struct arc_player *player;
};

/* The simulator also knows the edges and the borders of rooms, so it has the last word. */
static bool can_spawn(struct arc_vec2 feet, void *context) {
    const struct spawn_test *test = context;
    struct arc_player player = *test->player;
    return arc_simulator_spawn(test->simulator, &player,
                               arc_axes_local(test->simulator->field->axes, feet));
}

/* Writes the closed doors to `solids`, in the level's coordinates, and returns how many there are.
 */
static size_t list_closed_doors(const struct arc_playfield *field, uint64_t door_keys,
                                struct arc_solid *solids) {
    size_t count = 0;
    for (const struct arc_door *door = field->doors; door < field->doors + field->door_count;
         door++) {
        struct arc_aabb box = arc_aabb_around(arc_axes_point(field->axes, door->box.min),
                                              arc_axes_point(field->axes, door->box.max));
        if (!arc_door_is_open(door, door_keys))
            solids[count++] = (struct arc_solid){
                .rectangle = {box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y}};
    }
    return count;
}

void arc_offer_nearest_spawn(struct arc_simulator *simulator, const struct arc_player *player,
                             struct arc_vec2 feet, struct arc_budget *budget,
                             struct arc_problem *problem) {
    const struct arc_playfield *field = simulator->field;
    struct arc_solid *solids = calloc(field->door_count + 1, sizeof *solids);
    struct arc_world_definition closed = arc_world_defaults();
    closed.solids = solids;
    closed.solid_count =
        solids && field->door_count ? list_closed_doors(field, player->door_keys, solids) : 0;
    struct arc_world doors = {0};
    if (!solids) {
        (void)arc_fail_memory(problem);
    } else if (arc_world_index(&closed, &doors, problem)) {
        struct arc_nearest_query query = {.world = field->world,
                                          .body = field->real_body,
                                          .up = field->axes.up,
                                          .target = arc_axes_point(field->axes, feet),
                                          .more_solids = closed.solid_count ? &doors : NULL,
                                          .accepts = can_spawn,
                                          .context = &(struct spawn_test){simulator, player}};
        arc_offer_nearest_free_point(&query, budget, problem);
    }
    arc_world_free(&doors);
    free(solids);
}

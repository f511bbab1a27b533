#include "play/fixtures.h"

#include "core/collision/inset.h"
#include "play/markers.h"

#include <stdlib.h>

#define ITEM(list, index)                                                                          \
    (&(struct arc_field_path){&(struct arc_field_path){NULL, list, 0}, NULL, index})

#define UNMODELLED_WORDS                                                                           \
    "*moving* *platform* *elevator* *lift* *spring* *bounce* *trampoline* *teleport* *portal* "    \
    "*enem* *dash* *rope* *crate* *conveyor*"

static bool inset_hazards(struct arc_fixtures *fixtures, double inset,
                          struct arc_problem *problem) {
    struct arc_world_definition hazards = fixtures->level.hazards->definition;
    fixtures->hazard_shapes = arc_solids_inset(hazards.solids, hazards.solid_count, inset);
    if (!fixtures->hazard_shapes)
        return arc_fail_memory(problem);
    fixtures->level.definition.hazards = hazards.solids = fixtures->hazard_shapes;
    fixtures->level.hazards = &fixtures->hazards;
    return arc_world_index(&hazards, &fixtures->hazards, problem);
}

/* Returns how far above a ladder's end the top of the one-way rectangle is that it ends in or right
 * under. That is 0 if there is none, or if it is more than a tile, as told by the ladder's width.
 */
static double height_through_floor(const struct arc_world *world, struct arc_axes axes,
                                   struct arc_rectangle ladder, struct arc_budget *budget) {
    struct arc_vec2 end = {ladder.x + ladder.width / 2,
                           ladder.y + (axes.up > 0 ? ladder.height : 0)};
    struct arc_aabb_tree_search found;
    arc_aabb_tree_search(&found, &world->tree, (struct arc_aabb){end, end}, end);
    double height = 0;
    for (const struct arc_aabb_item *item; (item = arc_aabb_tree_next(&found));) {
        const struct arc_solid *solid = &world->definition.solids[item->solid];
        double top = solid->rectangle.y + (axes.up > 0 ? solid->rectangle.height : 0);
        double rise = axes.up * (top - end.y);
        if (item->kind == ARC_RECTANGLE && solid->one_way == ARC_PASS_UP &&
            rise <= ladder.width * (1 + ARC_MARGIN))
            height = arc_max(height, rise);
    }
    budget->collision_tests -=
        budget->collision_tests > found.tests ? found.tests : budget->collision_tests;
    return height;
}

/* A tile has only one role, so in a map of tiles a ladder cannot overlap the floor that it leads
 * through. */
static bool extend_ladders(struct arc_fixtures *fixtures, struct arc_axes axes,
                           struct arc_budget *budget, struct arc_problem *problem) {
    struct arc_world_definition ladders = fixtures->level.ladders->definition;
    for (size_t i = 0; i < ladders.solid_count && budget->collision_tests; i++) {
        const struct arc_solid *ladder = &ladders.solids[i];
        double height = ladder->point_count ? 0
                                            : height_through_floor(&fixtures->level, axes,
                                                                   ladder->rectangle, budget);
        if (height == 0)
            continue;
        if (!fixtures->ladder_shapes) {
            fixtures->ladder_shapes = malloc(ladders.solid_count * sizeof *ladder);
            if (!fixtures->ladder_shapes)
                return arc_fail_memory(problem);
            memcpy(fixtures->ladder_shapes, ladders.solids, ladders.solid_count * sizeof *ladder);
        }
        fixtures->ladder_shapes[i].rectangle.y -= axes.up > 0 ? 0 : height;
        fixtures->ladder_shapes[i].rectangle.height += height;
    }
    if (!fixtures->ladder_shapes)
        return true;
    fixtures->level.definition.ladders = ladders.solids = fixtures->ladder_shapes;
    fixtures->level.ladders = &fixtures->ladders;
    return arc_world_index(&ladders, &fixtures->ladders, problem);
}

const struct arc_world *arc_fixtures_adjust_level(struct arc_fixtures *fixtures,
                                                  const struct arc_space *space, double inset,
                                                  struct arc_budget *budget,
                                                  struct arc_problem *problem) {
    const struct arc_world *world = space->world;
    fixtures->level = *world;
    bool is_adjusted = (inset == 0 || !world->hazards || inset_hazards(fixtures, inset, problem)) &&
                       (!world->ladders || !world->has_one_ways ||
                        extend_ladders(fixtures, arc_space_axes(space), budget, problem));
    return is_adjusted ? &fixtures->level : NULL;
}

/* Guesses each of the two lists that the request does not give. */
static bool make_guess(struct arc_fixtures *fixtures, const struct arc_play_definition *definition,
                       struct arc_place_finder *finder) {
    if ((definition->doors && definition->platforms) || !arc_may_have_fixtures(finder->level))
        return true;
    fixtures->guess = calloc(1, sizeof *fixtures->guess);
    if (!fixtures->guess)
        return arc_fail_memory(finder->problem);
    if (!definition->doors)
        arc_guess_doors(finder, fixtures->guess);
    if (!definition->platforms)
        arc_guess_platforms(finder, fixtures->guess);
    return !finder->has_failed;
}

bool arc_fixtures_find(struct arc_fixtures *fixtures, const struct arc_play_definition *definition,
                       struct arc_place_finder *finder, struct arc_playfield *field) {
    if (!make_guess(fixtures, definition, finder))
        return false;
    const struct arc_fixture_guess *guess = fixtures->guess;
    for (size_t i = 0; i < definition->door_count; i++)
        if (!arc_doors_add(&fixtures->doors, &definition->doors[i], finder, field->axes,
                           ITEM("doors", i)))
            return false;
    for (size_t i = 0; guess && i < guess->door_count; i++)
        if (!arc_doors_add(&fixtures->doors, &guess->doors[i], finder, field->axes,
                           ITEM("guessed.doors", i)))
            return false;
    for (size_t i = 0; i < definition->platform_count; i++)
        if (!arc_platforms_add(&fixtures->platforms, &definition->platforms[i], finder, field->axes,
                               ITEM("platforms", i)))
            return false;
    for (size_t i = 0; guess && i < guess->platform_count; i++)
        if (!arc_platforms_add(&fixtures->platforms, &guess->platforms[i], finder, field->axes,
                               ITEM("guessed.platforms", i)))
            return false;
    /* A key that a door refers to has a role, though no field has named it. */
    for (size_t i = 0; i < fixtures->doors.key_count && finder->is_named; i++)
        if (fixtures->doors.keys[i].marker)
            finder->is_named[fixtures->doors.keys[i].marker - finder->level->markers] = true;
    field->doors = fixtures->doors.doors;
    field->door_count = fixtures->doors.count;
    field->platforms = fixtures->platforms.platforms;
    field->platform_count = fixtures->platforms.count;
    return true;
}

static bool is_same_box(struct arc_aabb a, struct arc_aabb b, double skin) {
    return fabs(a.min.x - b.min.x) + fabs(a.min.y - b.min.y) + fabs(a.max.x - b.max.x) +
               fabs(a.max.y - b.max.y) <=
           skin;
}

/* Returns whether the request gives a marker's box a role, as an editor does that has no name for
 * it. */
static bool is_given_as_box(const struct arc_playfield *field, const struct arc_marker *marker) {
    struct arc_aabb box = arc_axes_local_aabb(field->axes, arc_rectangle_aabb(marker->box));
    const struct arc_aabb_tree *trees[] = {&field->trigger_tree, &field->fixture_tree};
    for (size_t i = 0; i < ARC_COUNT(trees); i++) {
        struct arc_aabb_tree_search found;
        arc_aabb_tree_search(&found, trees[i], box, box.min);
        for (const struct arc_aabb_item *item; (item = arc_aabb_tree_next(&found));) {
            size_t platform = item->solid - field->door_count;
            struct arc_aabb own = i == 0                            ? item->box
                                  : item->solid < field->door_count ? field->doors[item->solid].box
                                  : platform < field->platform_count
                                      ? field->platforms[platform].box
                                      : item->box;
            if (is_same_box(own, box, field->skin))
                return true;
        }
    }
    return false;
}

void arc_fixtures_warn(const struct arc_fixtures *fixtures, const struct arc_playfield *field,
                       bool has_missed_goals, struct arc_warnings *warnings) {
    const struct arc_world_definition *level = &field->world->definition;
    struct arc_name_list unused = {.max_length = ARC_WARNING_SIZE / 2};
    struct arc_name_list others = {.max_length = ARC_WARNING_SIZE / 2};
    for (size_t i = 0; i < level->marker_count; i++) {
        const struct arc_marker *marker = &level->markers[i];
        /* A polyline that a marker refers to is only that marker's path. */
        if ((fixtures->has_role && fixtures->has_role[i]) || (marker->id && marker->point_count))
            continue;
        bool is_fixture = arc_looks_like_fixture(marker);
        if (is_fixture && is_given_as_box(field, marker))
            continue;
        if (is_fixture)
            arc_name_list_add(&unused, arc_marker_display_name(marker));
        else if (has_missed_goals && arc_marker_mentions(marker, UNMODELLED_WORDS))
            arc_name_list_add(&others, arc_marker_display_name(marker));
        else if (has_missed_goals && arc_mentions(marker->layer, UNMODELLED_WORDS))
            arc_name_list_add(&others, marker->layer);
    }
    if (unused.length)
        arc_warn(warnings, "markers_unused",
                 "the level has %s, which may be doors, keys or moving platforms but were given no "
                 "role; see doors and platforms",
                 unused.text);
    if (others.length)
        arc_warn(
            warnings, "not_modelled",
            "the level has %s, which may give a way that is not modelled; see springs and passages",
            others.text);
}

void arc_fixtures_free(struct arc_fixtures *fixtures) {
    arc_doors_free(&fixtures->doors);
    arc_platforms_free(&fixtures->platforms);
    arc_world_free(&fixtures->hazards);
    arc_world_free(&fixtures->ladders);
    free(fixtures->hazard_shapes);
    free(fixtures->ladder_shapes);
    free(fixtures->guess);
    free(fixtures->has_role);
}

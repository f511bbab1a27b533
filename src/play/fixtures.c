#include "play/fixtures.h"

#include "core/collision/inset.h"
#include "play/markers.h"

#include <stdlib.h>

#define ITEM(list, index)                                                                          \
    (&(struct arc_field_path){&(struct arc_field_path){NULL, list, 0}, NULL, index})

#define UNMODELLED_WORDS                                                                           \
    "*moving* *platform* *elevator* *lift* *spring* *bounce* *trampoline* *teleport* *portal* "    \
    "*enem* *dash* *rope* *crate* *conveyor*"

const struct arc_world *arc_fixtures_inset_hazards(struct arc_fixtures *fixtures,
                                                   const struct arc_world *world, double inset,
                                                   struct arc_problem *problem) {
    if (inset == 0 || !world->hazards)
        return world;
    struct arc_world_definition hazards = world->hazards->definition;
    hazards.solids = fixtures->inset_shapes =
        arc_solids_inset(hazards.solids, hazards.solid_count, inset);
    if (!hazards.solids || !arc_world_index(&hazards, &fixtures->inset_hazards, problem)) {
        (void)arc_fail_memory(problem);
        return NULL;
    }
    fixtures->inset_level = *world;
    fixtures->inset_level.definition.hazards = hazards.solids;
    fixtures->inset_level.hazards = &fixtures->inset_hazards;
    return &fixtures->inset_level;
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

void arc_fixtures_warn(const struct arc_fixtures *fixtures,
                       const struct arc_world_definition *level, bool has_missed_goals,
                       struct arc_warnings *warnings) {
    struct arc_name_list unused = {.max_length = ARC_WARNING_SIZE / 2};
    struct arc_name_list others = {.max_length = ARC_WARNING_SIZE / 2};
    for (size_t i = 0; i < level->marker_count; i++) {
        const struct arc_marker *marker = &level->markers[i];
        /* A polyline that a marker refers to is only that marker's path. */
        if ((fixtures->has_role && fixtures->has_role[i]) || (marker->id && marker->point_count))
            continue;
        if (arc_looks_like_fixture(marker))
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
    arc_world_free(&fixtures->inset_hazards);
    free(fixtures->inset_shapes);
    free(fixtures->guess);
    free(fixtures->has_role);
}

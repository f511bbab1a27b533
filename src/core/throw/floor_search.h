/* Builds a planned throw that bounces on the floors of a level, for /bounce's `ground=level`. */
#ifndef ARC_CORE_THROW_FLOOR_SEARCH_H
#define ARC_CORE_THROW_FLOOR_SEARCH_H

#include "core/collision/scene.h"
#include "core/throw/bounce_plan.h"

/* Checks a plan that has been built and run through the level. Returns the index of the first
 * bounce that has no floor under it, or the number of bounces if only the arrival has none. Returns
 * SIZE_MAX if all have a floor. */
size_t arc_first_bounce_without_floor(const struct arc_bounce_plan *plan, struct arc_scene *scene);

/* What the request has fixed, and what the search may vary. */
struct arc_floor_search_options {
    bool has_fixed_floor; /* The throw must end at `landing_height`, and not on any other floor. */
    bool has_fixed_count; /* The throw must have the plan's own number of rebounds. */
    size_t max_count;     /* The maximum number of rebounds to try: the plan's, or up to 2 more. */
};

/* Builds a throw that bounces only on floors and that nothing blocks. Returns false with a problem
 * that says why if there is none, or if the budget or memory runs out. */
bool arc_floor_search(struct arc_bounce_plan *plan, struct arc_scene *scene,
                      struct arc_floor_search_options options);

#endif

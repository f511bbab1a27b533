/* Assigns a role to each cell and object of a level, as the options say or else by guessing.
 *
 * parts.c divides the layers into items and parts. selectors.c records what the options select.
 * guess.c proposes roles for the rest, and selectors.c turns those into more selectors. Every final
 * role is then derived from the recorded selectors. */
#ifndef ARC_LEVEL_MEANING_ROLES_H
#define ARC_LEVEL_MEANING_ROLES_H

#include "level/model/map.h"

/* Gives each layer its items with their roles, and fills in the level's `layers` and `options` and
 * the warnings about them. Returns false on failure. */
bool arc_assign_roles(struct arc_import *import, struct arc_map *map,
                      const struct arc_level_options *options);

#endif

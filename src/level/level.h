/* Imports a Tiled map, an LDtk level or a grid of tiles, and turns it into solids, hazards,
 * ladders and markers. It opens no file except through the options' `disk`.
 *
 *     struct arc_level_file level = {0};
 *     struct arc_level_options options = {.selectors[ARC_SOLID] = "Ground"};
 *     if (arc_level_import(text, &options, &level, &problem))
 *         use(level.shapes[ARC_SOLIDS].items, level.shapes[ARC_SOLIDS].count);
 *     arc_level_file_free(&level);
 *
 * An import has four stages. files/ parses each file into a JSON tree. tiled/ or ldtk/ reads that
 * tree into the editor-independent map of model/map.h. meaning/ gives each tile and object a role,
 * such as solid or hazard. solids/ then builds the shapes of each role. With the option `join`,
 * join.c runs the second stage for each room of a world, and combines the maps into one. A grid of
 * tiles needs only the first stage and the last, which grid/ calls. */
#ifndef ARC_LEVEL_LEVEL_H
#define ARC_LEVEL_LEVEL_H

#include "level/model/result.h"

/* Imports one level from `text`, which is a single file or {"files": {name: text}}. Returns false
 * and sets `problem` on failure. `level` must start zeroed, and must be freed with
 * arc_level_file_free whether or not the import succeeds. */
bool arc_level_import(struct arc_text text, const struct arc_level_options *options,
                      struct arc_level_file *level, struct arc_problem *problem);

/* Imports the grid of a request's `level`. `fallback` is NULL, or supplies the members that `grid`
 * lacks. `level` is as for arc_level_import. */
bool arc_level_import_grid(const cJSON *grid, const cJSON *fallback, struct arc_level_file *level,
                           struct arc_problem *problem);

/* What a file contains, for a caller that has to tell maps from their supporting files. */
enum arc_file_use {
    ARC_HOLDS_LEVELS, /* a Tiled map, or any file that is not recognised */
    ARC_HOLDS_LDTK_PROJECT,
    ARC_HOLDS_LDTK_LEVEL, /* an .ldtkl file, which works with its project or alone */
    ARC_HOLDS_NO_LEVEL,   /* a tileset, a template, a Tiled project or its types */
};

/* Parses a file to find out what it contains. A file that cannot be parsed gives ARC_HOLDS_LEVELS,
 * so that importing it reports the problem. */
enum arc_file_use arc_level_file_use(struct arc_text text);

#endif

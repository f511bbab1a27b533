/* A Tiled map or an LDtk level, as its editor saved it, made into solids. Opens no file.
 *
 *     struct arc_level_file level = {0};
 *     if (arc_level_import(text, &(struct arc_level_options){.solid = "Ground"}, &level, &problem))
 *         use(level.solids, level.solid_count);
 *     arc_level_file_free(&level);
 *
 * files.c parses each text into a tree, tiled.c or ldtk.c reads that into the model of model.h,
 * select.c erases from the model what is not solid, and merge.c and shapes.c build the rest. */
#ifndef ARC_LEVEL_LEVEL_H
#define ARC_LEVEL_LEVEL_H

#include "core/solid.h"
#include "level/limits.h"
#include "wire/buffer.h"
#include "wire/pool.h"

#include <stdint.h>

/* Each may be NULL. docs/levels.md has their syntax. */
struct arc_level_options {
    const char *level, *solid, *one_way;
};

struct arc_layer_summary {
    const char *name; /* selects this layer and no other */
    bool has_objects, used;
    size_t count; /* non-empty cells, or objects */
    /* Where the guess left IntGrid values out, the ones that it took; otherwise NULL. */
    const uint32_t *values;
    size_t value_count;
};

/* In the editor's pixels, y down. Borrows nothing from the text. */
struct arc_level_file {
    const char *source, *name;
    const char **levels;
    size_t level_count;
    double tile_width, tile_height;
    struct arc_rectangle bounds;
    struct arc_layer_summary *layers;
    size_t layer_count;
    struct arc_solid *solids;
    size_t solid_count, solid_capacity;
    struct arc_warning warnings[ARC_MAX_LEVEL_WARNINGS];
    size_t warning_count;
    struct arc_pool pool;
};

/* `level` starts zeroed, and is to be freed whether or not the import succeeds. */
bool arc_level_import(struct arc_text text, const struct arc_level_options *options,
                      struct arc_level_file *level, struct arc_problem *problem);

ARC_PRINTF(3)
void arc_level_warn(struct arc_level_file *level, const char *code, const char *format, ...);

void arc_level_file_free(struct arc_level_file *level);

#endif

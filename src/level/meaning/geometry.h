/* Two geometric tests that help the guess where names are not enough: how much floor a layer has,
 * and whether object shapes were drawn along the top of a tile layer. */
#ifndef ARC_LEVEL_MEANING_GEOMETRY_H
#define ARC_LEVEL_MEANING_GEOMETRY_H

#include "level/model/lookup.h"
#include "level/model/map.h"

enum { ARC_FLOOR_SAMPLES = 64 };

/* The total floor of some layers, which tells a level's main layer from a small extra one. Area
 * would mislead, since two invisible walls may have more cells than all the ground. Zero-initialise
 * it. */
struct arc_floor_measure {
    double length; /* in pixels: the widths of objects, and of cells with no cell above */
    /* The centres of some of those cells and objects, spread evenly over all of them. */
    struct arc_vec2 samples[ARC_FLOOR_SAMPLES];
    size_t sample_count;
    size_t floor_count, skip_count; /* after each sample, `skip_count` floors are skipped */
};

/* Adds the floors of the layer's solid items. `is_solid` has one entry for each item. */
void arc_floor_measure_add(struct arc_floor_measure *measure, struct arc_import *import,
                           const struct arc_layer *layer, const bool *is_solid);

/* Returns whether the layer has a tile at half or more of the samples, as it would if it were the
 * artwork for those floors. */
bool arc_floors_are_covered_by(const struct arc_floor_measure *measure,
                               const struct arc_layer *layer);

/* Detects object layers whose shapes outline a tile layer. A cell is "traced" if it lies just under
 * the edge of a shape, and is a "top" if it has a tile and the cell above it has none. Add all the
 * shapes, then check the tile layers, and then ask which object layers are outlines. */
struct arc_outline_detector {
    struct arc_import *import;
    struct arc_hash_table cells; /* the traced cells; a slot's `index` is the object layer */
    size_t steps;                /* the work done so far; tracing stops at a limit */
    /* The largest number of tops in one checked layer, and the total in all the outlined layers. */
    size_t max_tops, outlined_tops;
    /* For each object layer, by index: the cells that it traces, and how many of those are tops. */
    uint32_t traced[ARC_MAX_LAYERS], on_tops[ARC_MAX_LAYERS];
};

/* Initialises the detector. It resets and uses the import's temporary pool, so nothing else may
 * reset that pool while the detector is in use. */
void arc_outline_detector_init(struct arc_import *import, struct arc_outline_detector *detector);

/* Traces the edges of a polygon or polyline, or the top of a box, for the object layer with index
 * `layer`. Rotated shapes are ignored. A cell counts for the first layer that traces it. */
void arc_outline_add_shape(struct arc_outline_detector *detector, const struct arc_shape *shape,
                           struct arc_vec2 offset, size_t layer);

/* Returns whether most tops of a tile layer are traced. If so, those tops are credited to the
 * object layers that trace them. */
bool arc_outline_check_tile_layer(struct arc_outline_detector *detector,
                                  const struct arc_layer *layer);

/* Returns whether the object layer with this index outlines the level's tiles, rather than merely
 * touching a few tiles of a minor layer. */
bool arc_layer_is_outline(const struct arc_outline_detector *detector, size_t layer);

#endif

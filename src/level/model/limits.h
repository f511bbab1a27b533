/* The limits of one import. Each applies to all the files of the request together. */
#ifndef ARC_LEVEL_MODEL_LIMITS_H
#define ARC_LEVEL_MODEL_LIMITS_H

#include "core/base/limits.h"

enum {
    ARC_MAX_LEVEL_BODY = 32 << 20, /* bytes */
    /* The bytes of working memory. This is what is left of 256 MiB after the request's body, the
     * list of solids and the service itself. */
    ARC_MAX_IMPORT_MEMORY = 204 << 20,
    ARC_MAX_FILES = 1000,
    ARC_MAX_LEVELS = 10000,
    ARC_MAX_LAYERS = 2000,    /* including groups */
    ARC_MAX_NAME = 512,       /* bytes of a level's name, or of a layer's path */
    ARC_MAX_CELLS = 16000000, /* including empty cells; each takes 4 bytes */
    ARC_MAX_GRID_ROWS = 100000,
    ARC_MAX_SYMBOLS = 10000,   /* in a grid's legend */
    ARC_MAX_SYMBOL = 64,       /* bytes */
    ARC_MAX_MARKER_NAME = 100, /* bytes of a marker's name in a legend */
    ARC_MAX_TILESETS = 10000,
    ARC_MAX_TILES = 500000,   /* tiles with their own entry in a tileset */
    ARC_MAX_OBJECTS = 500000, /* in layers, in templates and on tiles */
    /* A tile's collision shapes count once for every cell that shows the tile. */
    ARC_MAX_PLACED_SHAPES = 4000000,
    ARC_MAX_ITEMS = 1000000,           /* objects, plus the distinct tiles of each layer */
    ARC_MAX_ITEM_PROPERTIES = 4000000, /* properties of all items, including inherited ones */
    ARC_MAX_SELECTORS = 2000,          /* in all the options together */
    /* Bounds the work of matching, such as of selectors to items and of references to files. */
    ARC_MAX_COMPARISONS = 50000000,
    ARC_MAX_LISTED_PARTS = 200,     /* parts that the reply lists for one layer */
    ARC_MAX_PARTS_TEXT = 256 << 10, /* bytes of all the parts in the reply */
    ARC_MAX_MARKERS_TEXT = 2 << 20, /* bytes of all the markers in the reply */
    ARC_MAX_MARKER_POINTS = 20000,  /* in the `points` and `paths` of all the markers */
    /* The bytes of the names and ids of all references. The names of paths have the same limit. */
    ARC_MAX_LINKS_TEXT = 1 << 20,
    /* This many missing files get a warning each. One more warning covers the rest. */
    ARC_MAX_MISSING_FILES = 32,
    ARC_MAX_LEVEL_WARNINGS = ARC_MAX_MISSING_FILES + 16,
};

/* The number of sides of the polygon that approximates an ellipse. Its error is within 0.5% of the
 * radius. */
enum { ARC_ELLIPSE_SIDES = 32 };

/* Coordinates are rounded to a millionth of a pixel, which keeps rotated shapes short to print. */
#define ARC_STEPS_PER_PIXEL 1e6
/* That rounding then moves the side of a grid's cell by at most 0.05% of the cell. */
#define ARC_MIN_TILE_SIZE 1e-3

#endif

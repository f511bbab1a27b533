/* Reads the classes, names and custom properties of Tiled's layers, tiles and objects. A map stores
 * only the values that differ from a class's defaults, so the defaults are read from the Tiled
 * project. Failures are reported through the import. */
#ifndef ARC_LEVEL_TILED_PROPERTIES_H
#define ARC_LEVEL_TILED_PROPERTIES_H

#include "level/files/files.h"
#include "level/model/map.h"

/* The classes of the map's project. Set the first two members and zero the rest. The project is
 * read when the first class name is met, so a map without classes never needs it. */
struct arc_tiled_classes {
    struct arc_import *import;
    struct arc_files *files;
    bool is_indexed;
    struct arc_tiled_class *items;
    struct arc_name_index by_name;
    int depth; /* how many nested classes are being read */
};

/* Reads the class, name, properties and references of a tile or an object, and looks up its class's
 * defaults. `use_as` is "tile" or "object". `json` may be NULL. */
void arc_tiled_read_metadata(struct arc_tiled_classes *classes, const cJSON *json,
                             const char *use_as, struct arc_metadata *metadata);

/* Reads the class and properties of a layer, or of a tile's group of collision shapes. These have
 * no template or tile to inherit from, so the class's defaults are merged into their own
 * properties. `json` may be NULL. */
void arc_tiled_read_layer_metadata(struct arc_tiled_classes *classes, const cJSON *json,
                                   struct arc_metadata *metadata);

/* Reads `properties`, which is an array, an object before Tiled 1.2, or NULL. A property whose type
 * is a class is flattened, so that its members count as properties. */
void arc_tiled_read_properties(struct arc_tiled_classes *classes, const cJSON *properties,
                               struct arc_metadata *metadata);

#endif

/* Reads an LDtk level: first the project's definitions, and then the level's layers. */
#include "level/ldtk/ldtk.h"

#include "level/ldtk/links.h"
#include "level/model/cells.h"
#include "level/model/map.h"

#include <stdlib.h>

/* One entry of a project's "defs", which is read once however many instances it has. Definitions
 * supply names, tags, and the sizes that old files omit from instances. */
struct ldtk_definition {
    int64_t uid;
    const cJSON *json;
    struct arc_vec2 size, pivot;      /* only for an entity */
    struct arc_vec2 offset, parallax; /* only for a layer */
    bool has_range;
    struct arc_tileset_range range; /* its IntGrid values or tagged tiles, read on first use */
};

struct ldtk_definitions {
    struct ldtk_definition *items; /* sorted by uid */
    size_t count;
};

static int compare_uids(const void *left, const void *right) {
    int64_t a = ((const struct ldtk_definition *)left)->uid;
    int64_t b = ((const struct ldtk_definition *)right)->uid;
    return (a > b) - (a < b);
}

static struct arc_vec2 read_xy_members(struct arc_import *import, const cJSON *json, const char *x,
                                       const char *y) {
    double first = arc_member_number(import, json, x, 0);
    return (struct arc_vec2){first, arc_member_number(import, json, y, 0)};
}

static struct ldtk_definitions read_definition_list(struct arc_import *import, const cJSON *list) {
    size_t count = arc_list_length(list);
    arc_import_spend(import, ARC_SPEND_OBJECTS, count);
    struct ldtk_definition *items = arc_import_allocate(import, count, sizeof *items);
    if (!items)
        return (struct ldtk_definitions){0};

    struct ldtk_definition *item = items;
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, list) {
        item->json = json;
        item->uid = arc_member_integer(import, json, "uid", 0, ARC_MAX_MAP_INTEGER, ARC_REQUIRED);
        item->size = read_xy_members(import, json, "width", "height");
        item->pivot = read_xy_members(import, json, "pivotX", "pivotY");
        item->offset = read_xy_members(import, json, "pxOffsetX", "pxOffsetY");
        item->parallax = read_xy_members(import, json, "parallaxFactorX", "parallaxFactorY");
        item++;
    }
    qsort(items, count, sizeof *items, compare_uids);
    return (struct ldtk_definitions){items, count};
}

/* Reads the definitions of one `kind`: "layers", "entities" or "tilesets". `project` may be
 * NULL. */
static struct ldtk_definitions read_definitions(struct arc_import *import, const cJSON *project,
                                                const char *kind) {
    return read_definition_list(import,
                                arc_member_list(import, arc_json_get(project, "defs"), kind));
}

/* Returns the definition whose uid is the member `name` of `instance`, or NULL. */
static struct ldtk_definition *find_definition(struct arc_import *import,
                                               const struct ldtk_definitions *definitions,
                                               const cJSON *instance, const char *name) {
    struct ldtk_definition key = {
        .uid = arc_member_integer(import, instance, name, -1, ARC_MAX_MAP_INTEGER, -1)};
    return definitions->count
               ? bsearch(&key, definitions->items, definitions->count, sizeof key, compare_uids)
               : NULL;
}

/* Reads a layer's IntGrid values as a tileset. A value's identifier becomes the class of its tile,
 * and its group becomes a tag. */
static struct arc_tileset *read_int_grid_values(struct arc_import *import, const cJSON *layer) {
    const cJSON *values = arc_member_list(import, layer, "intGridValues");
    struct ldtk_definitions groups =
        read_definition_list(import, arc_member_list(import, layer, "intGridValuesGroups"));
    const char **group_names = arc_import_allocate(import, groups.count, sizeof *group_names);
    struct arc_tileset *tileset = arc_tileset_create(import, arc_list_length(values), 1, 1);
    if (!tileset)
        return NULL;
    tileset->fits_grid = true;
    for (size_t i = 0; i < groups.count; i++)
        group_names[i] = arc_member_text(groups.items[i].json, "identifier");

    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, values) {
        /* Old files have no "value". There the value is the position in the list, counted from
         * 1. */
        int64_t value = arc_member_integer(import, json, "value", 1, ARC_CELL_ID,
                                           (double)tileset->tile_count + 1);
        struct arc_metadata *metadata = &arc_tileset_add(tileset, (uint32_t)value)->metadata;
        metadata->class_name = arc_member_text_or_null(json, "identifier");

        const struct ldtk_definition *group = find_definition(import, &groups, json, "groupUid");
        metadata->properties =
            group ? arc_import_allocate(import, 1, sizeof *metadata->properties) : NULL;
        if (metadata->properties)
            metadata->properties[metadata->property_count++] =
                arc_tag_property(group_names[group - groups.items]);
    }
    arc_tileset_sort(tileset);
    return tileset;
}

/* Reads a tileset's enum tags. Only tiles that have a tag get an entry. */
static struct arc_tileset *read_enum_tags(struct arc_import *import, const cJSON *definition) {
    const cJSON *tags = arc_member_list(import, definition, "enumTags");
    const cJSON *tag = NULL;
    size_t count = 0;
    cJSON_ArrayForEach (tag, tags)
        count += arc_list_length(arc_json_get(tag, "tileIds"));
    double size =
        (double)arc_member_integer(import, definition, "tileGridSize", 0, ARC_MAX_MAP_INTEGER, 0);
    struct arc_tileset *tileset = arc_tileset_create(import, count, fmax(size, 1), fmax(size, 1));
    struct arc_property *properties = arc_import_allocate(import, count, sizeof *properties);
    if (!properties)
        return NULL;
    tileset->name = arc_member_text(definition, "identifier");

    /* First add one entry for each pair of a tile and a tag. After sorting, the entries of each
     * tile are collapsed into one that has all its tags. */
    cJSON_ArrayForEach (tag, tags) {
        const char *name = arc_member_text(tag, "enumValueId");
        const cJSON *ids = arc_json_get(tag, "tileIds");
        const cJSON *id = NULL;
        cJSON_ArrayForEach (id, ids) {
            int64_t number = arc_value_integer(import, id, "tileIds", 0, ARC_CELL_ID - 1);
            arc_tileset_add(tileset, (uint32_t)number)->metadata.class_name = name;
        }
    }
    arc_tileset_sort(tileset);
    tileset->tile_count = 0;
    struct arc_tile *tile = NULL;
    for (size_t i = 0; i < count; i++) {
        properties[i] = arc_tag_property(tileset->tiles[i].metadata.class_name);
        if (!tile || tile->id != tileset->tiles[i].id) {
            tile = arc_tileset_add(tileset, tileset->tiles[i].id);
            tile->metadata.properties = &properties[i];
        }
        tile->metadata.property_count++;
    }
    return tileset;
}

static struct arc_tileset_ranges
cached_ranges(struct arc_import *import, struct ldtk_definition *definition, uint32_t first_id,
              struct arc_tileset *(*read)(struct arc_import *, const cJSON *)) {
    if (!definition)
        return (struct arc_tileset_ranges){0};
    if (!definition->has_range)
        definition->range =
            (struct arc_tileset_range){first_id, read(import, definition->json), NULL};
    definition->has_range = true;
    /* The tileset is NULL if reading it failed. */
    return (struct arc_tileset_ranges){&definition->range, definition->range.tileset ? 1 : 0};
}

/* Returns the ranges that map a layer's cells to its IntGrid values. `layer` may be NULL. */
static struct arc_tileset_ranges int_grid_ranges(struct arc_import *import,
                                                 struct ldtk_definition *layer) {
    return cached_ranges(import, layer, 0, read_int_grid_values);
}

/* Returns the ranges that map cells, which hold a tile's id + 1, to a tileset's tagged tiles.
 * `tileset` may be NULL. */
static struct arc_tileset_ranges enum_tag_ranges(struct arc_import *import,
                                                 struct ldtk_definition *tileset) {
    return cached_ranges(import, tileset, 1, read_enum_tags);
}

struct arc_ldtk_reader {
    struct arc_import *import;
    struct ldtk_definitions layers, entities, tilesets;
    double default_grid; /* the tile size of a level that has no layers */
};

static struct arc_vec2 read_xy_array(struct arc_import *import, const cJSON *json,
                                     const char *name) {
    const cJSON *pair = arc_json_get(json, name);
    if (!pair || !cJSON_IsArray(pair) || arc_list_length(pair) != 2) {
        arc_import_set_problem(import, ARC_INVALID, name, "%s must be the pair [x, y]", name);
        return (struct arc_vec2){0};
    }
    double x = arc_value_number(import, pair->child, name);
    return (struct arc_vec2){x, arc_value_number(import, pair->child->next, name)};
}

/* Allocates `count` chunks of one cell each, for a list that positions its cells individually. */
static bool allocate_single_cell_chunks(struct arc_import *import, size_t count,
                                        struct arc_layer *layer) {
    arc_import_spend(import, ARC_SPEND_CELLS, count);
    uint32_t *cells = arc_import_allocate(import, count, sizeof *cells);
    layer->chunks = arc_import_allocate(import, count, sizeof *layer->chunks);
    for (size_t i = 0; i < count && layer->chunks; i++)
        layer->chunks[i] = (struct arc_chunk){.width = 1, .height = 1, .cells = &cells[i]};
    return layer->chunks != NULL;
}

static int compare_positions(const void *left, const void *right) {
    struct arc_vec2 a = ((const struct arc_chunk *)left)->offset;
    struct arc_vec2 b = ((const struct arc_chunk *)right)->offset;
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

/* Sorts the chunks and counts the layer's cells. Tiles stacked at one position count once. */
static void count_single_cells(struct arc_layer *layer) {
    qsort(layer->chunks, layer->chunk_count, sizeof *layer->chunks, compare_positions);
    for (size_t i = 0; i < layer->chunk_count; i++)
        layer->count += !i || compare_positions(&layer->chunks[i - 1], &layer->chunks[i]) != 0;
}

static void read_int_grid(struct arc_import *import, const cJSON *json, struct arc_layer *layer) {
    struct arc_chunk grid = {0};
    grid.width =
        (int32_t)arc_member_integer(import, json, "__cWid", 1, ARC_MAX_MAP_INTEGER, ARC_REQUIRED);
    grid.height =
        (int32_t)arc_member_integer(import, json, "__cHei", 1, ARC_MAX_MAP_INTEGER, ARC_REQUIRED);
    if (arc_json_get(json, "intGridCsv") || !arc_json_get(json, "intGrid")) {
        static const struct arc_cell_format format = {"intGridCsv", "", "", ARC_CELL_ID};
        layer->chunks = arc_import_allocate(import, 1, sizeof grid);
        if (layer->chunks && arc_cells_read(import, &format, json, &grid, &layer->count))
            layer->chunks[layer->chunk_count++] = grid;
        return;
    }

    /* Before LDtk 0.8 the grid was sparse, and its values counted from 0. */
    struct arc_list_iterator list = arc_member_iterator(import, json, "intGrid");
    int64_t last = (int64_t)grid.width * grid.height - 1;
    last = last < ARC_MAX_MAP_INTEGER ? last : ARC_MAX_MAP_INTEGER;
    if (!allocate_single_cell_chunks(import, list.items.left, layer))
        return;
    for (const cJSON *item; (item = arc_list_iterator_next(import, &list));) {
        int64_t cell_index = arc_member_integer(import, item, "coordId", 0, last, ARC_REQUIRED);
        int64_t value =
            arc_member_integer(import, item, "v", -1, ARC_CELL_ID - 1, ARC_REQUIRED) + 1;
        struct arc_chunk *chunk = &layer->chunks[layer->chunk_count];
        int64_t row = cell_index / grid.width;
        chunk->offset = (struct arc_vec2){(double)(cell_index % grid.width) * layer->cell_width,
                                          (double)row * layer->cell_height};
        chunk->cells[0] = (uint32_t)value;
        layer->chunk_count += value != 0;
    }
    count_single_cells(layer);
}

static void read_tiles(struct arc_import *import, struct arc_list_iterator list,
                       struct arc_layer *layer) {
    if (!allocate_single_cell_chunks(import, list.items.left, layer))
        return;
    for (const cJSON *item; (item = arc_list_iterator_next(import, &list));) {
        /* The position is kept in pixels, because an auto-layer rule can put its tile between
         * cells. */
        struct arc_chunk *chunk = &layer->chunks[layer->chunk_count++];
        chunk->offset = read_xy_array(import, item, "px");
        chunk->cells[0] =
            (uint32_t)arc_member_integer(import, item, "t", 0, ARC_CELL_ID - 1, 0) + 1;
    }
    count_single_cells(layer);
}

/* Records, for each cell of an IntGrid, the topmost tile with enum tags that the layer's rules draw
 * there. */
static void read_auto_tiles(struct arc_ldtk_reader *reader, const cJSON *json,
                            struct arc_layer *layer) {
    struct arc_import *import = reader->import;
    layer->auto_tile_ranges = enum_tag_ranges(
        import, find_definition(import, &reader->tilesets, json, "__tilesetDefUid"));
    if (import->failed || !layer->auto_tile_ranges.count || layer->chunk_count != 1 ||
        !layer->auto_tile_ranges.entries->tileset->tile_count)
        return;
    const struct arc_tileset *tileset = layer->auto_tile_ranges.entries->tileset;
    const struct arc_chunk *grid = layer->chunks;
    uint32_t *auto_tiles = arc_import_allocate(import, arc_chunk_size(grid), sizeof *auto_tiles);
    struct arc_list_iterator list = arc_member_iterator(import, json, "autoLayerTiles");
    for (const cJSON *item; (item = arc_list_iterator_next(import, &list));) {
        struct arc_vec2 position = arc_sub(read_xy_array(import, item, "px"), grid->offset);
        double column = round(position.x / layer->cell_width);
        double row = round(position.y / layer->cell_height);
        uint32_t id = (uint32_t)arc_member_integer(import, item, "t", 0, ARC_CELL_ID - 1, 0);
        if (column >= 0 && column < grid->width && row >= 0 && row < grid->height &&
            arc_tileset_find(tileset, tileset->tile_count, id))
            auto_tiles[(size_t)(row * grid->width + column)] = id + 1;
    }
    layer->auto_tiles = auto_tiles;
}

static void read_entity_metadata(struct arc_import *import, const cJSON *json,
                                 struct arc_metadata *metadata) {
    metadata->class_name = arc_member_text_or_null(json, "__identifier");
    const cJSON *tags = arc_json_get(json, "__tags");
    const cJSON *fields = arc_member_list(import, json, "fieldInstances");
    metadata->properties = arc_import_allocate(
        import, arc_list_length(tags) + arc_list_length(fields), sizeof *metadata->properties);
    if (!metadata->properties)
        return;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, tags)
        if (cJSON_IsString(item))
            arc_metadata_add(metadata, arc_tag_property(item->valuestring));
    cJSON_ArrayForEach (item, fields) {
        struct arc_property field = arc_property_from_json(arc_member_text(item, "__identifier"),
                                                           arc_json_get(item, "__value"));
        /* LDtk's fields are typed, so only a boolean is true or false. An integer 1 is just a
         * number. */
        if (field.type != ARC_BOOLEAN_VALUE)
            field.tristate = 0;
        arc_metadata_add(metadata, field);
    }
}

static void read_entity(struct arc_ldtk_reader *reader, const cJSON *json, double cell_size,
                        struct arc_object *object) {
    struct arc_import *import = reader->import;
    const struct ldtk_definition *definition =
        find_definition(import, &reader->entities, json, "defUid");
    struct arc_vec2 size = definition ? definition->size : (struct arc_vec2){0};
    struct arc_vec2 pivot = definition ? definition->pivot : (struct arc_vec2){0};
    size.x = arc_member_number(import, json, "width", size.x);
    size.y = arc_member_number(import, json, "height", size.y);
    if (arc_json_get(json, "__pivot"))
        pivot = read_xy_array(import, json, "__pivot");

    struct arc_vec2 position = read_xy_array(import, json, "px");
    object->shape.kind = ARC_BOX;
    object->shape.box = (struct arc_rectangle){position.x - pivot.x * size.x,
                                               position.y - pivot.y * size.y, size.x, size.y};
    object->id = arc_member_text_or_null(json, "iid");
    read_entity_metadata(import, json, &object->metadata);
    object->metadata.links =
        arc_ldtk_read_links(import, arc_member_list(import, json, "fieldInstances"), cell_size,
                            (struct arc_vec2){object->shape.box.x, object->shape.box.y});
}

static void read_entities(struct arc_ldtk_reader *reader, const cJSON *json,
                          struct arc_layer *layer) {
    struct arc_import *import = reader->import;
    struct arc_list_iterator list = arc_member_iterator(import, json, "entityInstances");
    layer->count = list.items.left;
    arc_import_spend(import, ARC_SPEND_OBJECTS, layer->count);
    layer->objects = arc_import_allocate(import, layer->count, sizeof *layer->objects);
    for (const cJSON *item; (item = arc_list_iterator_next(import, &list));)
        read_entity(reader, item, layer->cell_width, &layer->objects[layer->object_count++]);
}

static void read_layer(struct arc_ldtk_reader *reader, const cJSON *json, struct arc_layer *layer) {
    struct arc_import *import = reader->import;
    struct ldtk_definition *definition =
        find_definition(import, &reader->layers, json, "layerDefUid");
    layer->id = arc_member_integer(import, json, "layerDefUid", 0, ARC_MAX_MAP_INTEGER, -1);
    if (definition)
        layer->parallax = arc_sub(layer->parallax, definition->parallax);
    layer->cell_width = layer->cell_height = (double)arc_member_integer(
        import, json, "__gridSize", 1, ARC_MAX_MAP_INTEGER, ARC_REQUIRED);

    struct arc_vec2 offset = definition ? definition->offset : (struct arc_vec2){0};
    offset.x += arc_member_number(import, json, "pxOffsetX", 0);
    offset.y += arc_member_number(import, json, "pxOffsetY", 0);
    layer->offset.x = arc_member_number(import, json, "__pxTotalOffsetX", offset.x);
    layer->offset.y = arc_member_number(import, json, "__pxTotalOffsetY", offset.y);

    const char *type = arc_member_text(json, "__type");
    bool is_auto = strcmp(type, "AutoLayer") == 0;
    if (strcmp(type, "IntGrid") == 0) {
        layer->kind = ARC_GRID_LAYER;
        layer->is_int_grid = true;
        layer->tileset_ranges = int_grid_ranges(import, definition);
        read_int_grid(import, json, layer);
        read_auto_tiles(reader, json, layer);
    } else if (is_auto || strcmp(type, "Tiles") == 0) {
        layer->kind = is_auto ? ARC_AUTO_LAYER : ARC_TILE_LAYER;
        layer->tileset_ranges = enum_tag_ranges(
            import, find_definition(import, &reader->tilesets, json, "__tilesetDefUid"));
        read_tiles(import,
                   arc_member_iterator(import, json, is_auto ? "autoLayerTiles" : "gridTiles"),
                   layer);
    } else if (strcmp(type, "Entities") == 0) {
        layer->kind = ARC_OBJECT_LAYER;
        read_entities(reader, json, layer);
    } else {
        arc_import_set_problem(
            import, ARC_INVALID, "__type",
            "__type cannot be \"%.40s\"; it is IntGrid, Tiles, AutoLayer or Entities", type);
    }
}

/* Returns the tree that has the level's layers: `tree` itself, or the separate .ldtkl file that it
 * names. Returns NULL on failure. */
static const cJSON *find_level_contents(struct arc_import *import, struct arc_files *files,
                                        const cJSON *tree) {
    if (arc_json_get(tree, "layerInstances"))
        return tree;
    const char *reference = arc_member_text(tree, "externalRelPath");
    const struct arc_file *file =
        arc_files_find(import, files, files->main, reference, ARC_LDTK_LEVEL);
    if (file) {
        import->file = file->name;
        return file->tree;
    }
    if (*reference)
        arc_import_set_problem(
            import, ARC_MISSING, "files",
            "the level \"%.100s\" is saved apart, in \"%.300s\"; send that file with "
            "the project%s",
            import->level->name, reference, import->level->rooms ? "" : ", or alone");
    else
        arc_import_set_problem(import, ARC_MISSING, "layerInstances", "layerInstances is missing");
    return NULL;
}

/* Chooses one tile size for the level, although each layer has its own grid. The topmost IntGrid's
 * size is preferred, because a game's tiles usually have that size. */
static double choose_tile_size(const struct arc_map *map, double fallback) {
    for (size_t i = 0; i < map->layer_count; i++)
        if (map->layers[i].is_int_grid)
            return map->layers[i].cell_width;
    return map->layer_count ? map->layers[0].cell_width : fallback;
}

struct arc_ldtk_reader *arc_ldtk_reader_create(struct arc_import *import, const cJSON *project) {
    enum { LDTK_DEFAULT_GRID = 16 };
    struct arc_ldtk_reader *reader = arc_import_allocate(import, 1, sizeof *reader);
    if (!reader)
        return NULL;
    reader->import = import;
    reader->layers = read_definitions(import, project, "layers");
    reader->entities = read_definitions(import, project, "entities");
    reader->tilesets = read_definitions(import, project, "tilesets");
    reader->default_grid = (double)arc_member_integer(import, project, "defaultGridSize", 1,
                                                      ARC_MAX_MAP_INTEGER, LDTK_DEFAULT_GRID);
    return import->failed ? NULL : reader;
}

bool arc_ldtk_read(struct arc_ldtk_reader *reader, struct arc_files *files, const cJSON *tree,
                   struct arc_map *map) {
    struct arc_import *import = reader->import;
    tree = find_level_contents(import, files, tree);

    struct arc_level_file *level = import->level;
    level->source = "ldtk";
    level->bounds.width =
        (double)arc_member_integer(import, tree, "pxWid", 1, ARC_MAX_MAP_INTEGER, ARC_REQUIRED);
    level->bounds.height =
        (double)arc_member_integer(import, tree, "pxHei", 1, ARC_MAX_MAP_INTEGER, ARC_REQUIRED);

    const cJSON *layers = arc_member_list(import, tree, "layerInstances");
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, layers) {
        struct arc_layer *layer =
            arc_map_add_layer(import, map, NULL, arc_member_text(json, "__identifier"));
        if (!layer)
            return false;
        read_layer(reader, json, layer);
    }
    level->tile_width = level->tile_height = choose_tile_size(map, reader->default_grid);
    return !import->failed;
}

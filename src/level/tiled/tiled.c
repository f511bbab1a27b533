/* Reads a Tiled map: first the objects, templates and tilesets that layers refer to, and then the
 * layers themselves. */
#include "level/tiled/tiled.h"

#include "core/base/limits.h"
#include "level/files/files.h"
#include "level/model/cells.h"
#include "level/tiled/properties.h"
#include "level/tiled/references.h"
#include "text/number.h"

struct tiled_reader {
    struct arc_import *import;
    struct arc_files *files;
    const struct arc_file *file; /* the file that is being read */
    struct arc_tiled_classes classes;
    struct arc_tileset_ranges tileset_ranges;
};

/* A template file, which is read once and cached. */
struct object_template {
    struct arc_object object;
    const cJSON *tileset; /* the tileset reference that its gid is relative to */
    const struct arc_file *file;
    bool is_tile_resolved; /* `object.tile_ref` has been looked up */
};

/* Warns, once for each path, that a tileset or template was not sent. */
static void warn_missing(struct tiled_reader *reader, const char *reference,
                         enum arc_file_kind kind) {
    struct arc_files *files = reader->files;
    if (files->missing_count > ARC_MAX_MISSING_FILES)
        return;
    struct arc_file_path path;
    arc_path_resolve(&path, reader->file->path, reference);
    if (!arc_import_spend(reader->import, ARC_SPEND_COMPARISONS,
                          files->missing_count * (path.length / 64)))
        return;
    const char *name = arc_base_name(reference);
    bool is_name_ambiguous = arc_files_have_name(files, name);
    for (size_t i = 0; i < files->missing_count; i++) {
        if (strcmp(path.text, files->missing[i]) == 0)
            return;
        is_name_ambiguous |= strcmp(name, arc_base_name(files->missing[i])) == 0;
    }
    files->missing[files->missing_count++] =
        arc_import_copy_text(reader->import, arc_text_of(path.text));
    name = is_name_ambiguous ? reference : name;

    struct arc_level_file *level = reader->import->level;
    const char *advice = is_name_ambiguous ? ", under that path" : "";
    const char *code = kind == ARC_TILED_TILESET ? "tileset_missing" : "template_missing";
    if (files->missing_count > ARC_MAX_MISSING_FILES)
        arc_level_warn(level, code, "more files were not sent than the %d named here",
                       ARC_MAX_MISSING_FILES);
    else if (kind == ARC_TILED_TILESET)
        arc_level_warn(level, code,
                       "the tileset \"%.150s\" was not sent, so its tiles count as full cells; "
                       "send it too%s, or export the map with \"Embed tilesets\"",
                       name, advice);
    else
        arc_level_warn(level, code,
                       "the template \"%.150s\" was not sent, so its objects are left out; send it "
                       "too%s, or export the map with \"Detach templates\"",
                       name, advice);
}

/* Makes `file` the one that error messages name and that references are resolved from. Returns the
 * previous file. */
static const struct arc_file *switch_file(struct tiled_reader *reader,
                                          const struct arc_file *file) {
    const struct arc_file *previous = reader->file;
    reader->file = file;
    reader->import->file = file->name;
    return previous;
}

/* Parses one "x,y" pair of a TMX point list, and advances `*text` past it. */
static struct arc_vec2 parse_point(struct arc_import *import, const char **text) {
    const char *start = *text + strspn(*text, " ");
    size_t length = strcspn(start, " ");
    const char *comma = memchr(start, ',', length);
    *text = start + length;

    struct arc_vec2 point = {0};
    if (!comma || !arc_number_parse((struct arc_text){start, (size_t)(comma - start)}, &point.x) ||
        !arc_number_parse((struct arc_text){comma + 1, (size_t)(*text - comma - 1)}, &point.y))
        arc_import_set_problem(import, ARC_INVALID, "points",
                               "points must be pairs such as \"0,0 16,8\", not \"%.40s\"", start);
    else if (!(fabs(point.x) <= ARC_MAX_MAGNITUDE && fabs(point.y) <= ARC_MAX_MAGNITUDE))
        arc_import_set_problem(import, ARC_LIMIT, "points",
                               "a point is too far out; the magnitude limit is 1e9");
    return point;
}

/* Reads the points of a polygon or polyline, which are an array in JSON and a string in XML. */
static void read_points(struct arc_import *import, const cJSON *json, const char *name,
                        struct arc_shape *shape) {
    const cJSON *element = arc_json_get(json, name);
    const char *text = arc_member_text(element, "points");
    const cJSON *list = cJSON_IsObject(element) ? NULL : arc_member_list(import, json, name);
    size_t count = arc_list_length(list);
    for (const char *at = text; *at; at++)
        count += *at != ' ' && (at[1] == ' ' || !at[1]);

    arc_import_spend(import, ARC_SPEND_POINTS_READ, count);
    struct arc_vec2 *points = arc_import_allocate(import, count, sizeof *points);
    const cJSON *item = list ? list->child : NULL;
    for (size_t i = 0; i < count && !import->failed; i++) {
        if (item) {
            points[i].x = arc_member_number(import, item, "x", ARC_REQUIRED);
            points[i].y = arc_member_number(import, item, "y", ARC_REQUIRED);
            item = item->next;
        } else {
            points[i] = parse_point(import, &text);
        }
    }
    shape->points = points;
    shape->point_count = count;
}

/* Applies the members of `json` to `object`, which holds either an empty box or the values of its
 * template. */
static void read_object_members(struct tiled_reader *reader, const cJSON *json,
                                struct arc_object *object) {
    static const struct {
        const char *name;
        enum arc_shape_kind kind;
    } shape_keys[] = {
        {"ellipse", ARC_ELLIPSE},   {"capsule", ARC_CAPSULE}, {"polygon", ARC_POLYGON},
        {"polyline", ARC_POLYLINE}, {"point", ARC_NO_SHAPE},  {"text", ARC_NO_SHAPE},
    };
    struct arc_import *import = reader->import;
    arc_import_spend(import, ARC_SPEND_OBJECTS, 1);
    struct arc_shape *shape = &object->shape;
    shape->box.x = arc_member_number(import, json, "x", 0);
    shape->box.y = arc_member_number(import, json, "y", 0);
    double width = arc_member_number(import, json, "width", 0);
    double height = arc_member_number(import, json, "height", 0);
    /* As in Tiled, an object overrides its template's size only if it gives both dimensions. */
    if (!object->template_metadata || (width > 0 && height > 0)) {
        shape->box.width = width;
        shape->box.height = height;
    }
    shape->rotation = arc_member_number(import, json, "rotation", shape->rotation);
    object->cell = (uint32_t)arc_member_integer(import, json, "gid", 0, UINT32_MAX, object->cell);
    arc_tiled_read_metadata(&reader->classes, json, "object", &object->metadata);

    for (size_t i = 0; i < ARC_COUNT(shape_keys); i++) {
        const cJSON *value = arc_json_get(json, shape_keys[i].name);
        if (!value || cJSON_IsFalse(value))
            continue;
        shape->kind = shape_keys[i].kind;
        object->is_text = strcmp(shape_keys[i].name, "text") == 0;
        if (shape->kind == ARC_POLYGON || shape->kind == ARC_POLYLINE)
            read_points(import, json, shape_keys[i].name, shape);
    }
}

/* Returns the template that `reference` points to, or NULL with a warning if it was not sent. The
 * template's tileset is not read yet, because that tileset's shapes may use this very template. */
static struct object_template *find_template(struct tiled_reader *reader, const char *reference) {
    struct arc_import *import = reader->import;
    struct arc_file *file =
        arc_files_find(import, reader->files, reader->file, reference, ARC_TILED_TEMPLATE);
    if (!file) {
        warn_missing(reader, reference, ARC_TILED_TEMPLATE);
        return NULL;
    }
    if (file->cached_result)
        return file->cached_result;

    struct object_template *template = arc_import_allocate(import, 1, sizeof *template);
    if (!template)
        return NULL;
    const struct arc_file *previous = switch_file(reader, file);
    template->file = file;
    template->object.shape.kind = ARC_BOX;
    template->tileset = arc_json_get(file->tree, "tileset");
    read_object_members(reader, arc_json_get(file->tree, "object"), &template->object);
    switch_file(reader, previous);
    return file->cached_result = template;
}

/* Reads all of an object except its tile. Returns its template, or NULL if it has none. */
static struct object_template *read_instance(struct tiled_reader *reader, const cJSON *json,
                                             struct arc_object *object) {
    const char *reference = arc_member_text(json, "template");
    struct object_template *template = *reference ? find_template(reader, reference) : NULL;
    *object = (struct arc_object){.shape.kind = ARC_BOX};
    if (template)
        *object = (struct arc_object){.shape = template->object.shape,
                                      .cell = template->object.cell,
                                      .is_text = template->object.is_text,
                                      .template_metadata = &template->object.metadata};
    read_object_members(reader, json, object);
    if (*reference && !template)
        object->shape.kind = ARC_NO_SHAPE;
    return template;
}

/* Returns the first of these tristates that is not 0. */
static int first_specified(int own, int base, int defaults, int group) {
    return own ? own : base ? base : defaults ? defaults : group;
}

/* Reads a tile's collision shapes from its object group, with the solid ones before the sensors. */
static void read_tile_shapes(struct tiled_reader *reader, const cJSON *group,
                             struct arc_tile *tile) {
    struct arc_import *import = reader->import;
    const cJSON *objects = arc_member_list(import, group, "objects");
    struct arc_metadata group_metadata = {0};
    arc_tiled_read_layer_metadata(&reader->classes, group, &group_metadata);
    if (!tile->metadata.one_way && !arc_list_length(objects))
        tile->metadata.one_way = group_metadata.one_way;
    if (!objects)
        return;
    size_t count = arc_list_length(objects);
    tile->shapes = arc_import_allocate(import, count < ARC_MAX_OBJECTS ? count : ARC_MAX_OBJECTS,
                                       sizeof *tile->shapes);
    for (const cJSON *json = objects->child; json && !import->failed; json = json->next) {
        struct arc_object object;
        read_instance(reader, json, &object);
        if (import->failed || !arc_shape_has_extent(&object.shape))
            continue;
        const struct arc_metadata *own = &object.metadata;
        const struct arc_metadata *base = object.template_metadata ? object.template_metadata : own;
        const struct arc_metadata *defaults = (own->class_name ? own : base)->class_defaults;
        defaults = defaults ? defaults : own;
        int one_way =
            first_specified(own->one_way, base->one_way, defaults->one_way, group_metadata.one_way);
        object.shape.one_way = one_way > 0 ? (uint8_t)one_way : ARC_PASS_NONE;
        tile->has_shapes = true;
        struct arc_shape *end = &tile->shapes[tile->shape_count + tile->sensor_count];
        if (first_specified(own->solid, base->solid, defaults->solid, group_metadata.solid) < 0) {
            *end = object.shape;
            tile->sensor_count++;
        } else {
            *end = tile->shapes[tile->shape_count];
            tile->shapes[tile->shape_count++] = object.shape;
        }
    }
}

/* Reads a size in pixels. Tiled writes 0 for a size that it does not know, which gives
 * `fallback`. */
static double read_size(struct arc_import *import, const cJSON *json, const char *name,
                        double fallback) {
    int64_t size = arc_member_integer(import, json, name, 0, ARC_MAX_MAP_INTEGER, 0);
    return size ? (double)size : fallback;
}

/* Reads a tile's id. Before Tiled 1.2, tiles were in an object with their ids as the keys. */
static uint32_t read_tile_id(struct arc_import *import, const cJSON *json) {
    cJSON key = {.type = cJSON_String, .valuestring = json->string};
    return (uint32_t)arc_value_integer(import, json->string ? &key : arc_json_get(json, "id"), "id",
                                       0, ARC_CELL_ID);
}

static void read_tile(struct tiled_reader *reader, const cJSON *json, struct arc_tileset *tileset) {
    struct arc_import *import = reader->import;
    struct arc_tile *tile = arc_tileset_add(tileset, read_tile_id(import, json));
    /* A tile in an image collection has its own size: that of the sub-rectangle which it uses, or
     * else that of its whole image. */
    const cJSON *image = arc_json_get(json, "image");
    tile->width = read_size(import, image, "width", tile->width);
    tile->width = read_size(import, json, "imagewidth", tile->width);
    tile->width = read_size(import, json, "width", tile->width);
    tile->height = read_size(import, image, "height", tile->height);
    tile->height = read_size(import, json, "imageheight", tile->height);
    tile->height = read_size(import, json, "height", tile->height);
    arc_tiled_read_metadata(&reader->classes, json, "tile", &tile->metadata);
    read_tile_shapes(reader, arc_json_get(json, "objectgroup"), tile);
}

/* Reads the origin of a tileset's objects, as a fraction of their size. The default is the bottom
 * left. */
static struct arc_vec2 read_anchor(struct arc_import *import, const cJSON *json) {
    static const char *const names[3][3] = {{"topleft", "top", "topright"},
                                            {"left", "center", "right"},
                                            {"bottomleft", "bottom", "bottomright"}};
    const char *name = arc_member_text(json, "objectalignment");
    for (size_t row = 0; row < 3; row++)
        for (size_t column = 0; column < 3; column++)
            if (strcmp(name, names[row][column]) == 0)
                return (struct arc_vec2){(double)column / 2, (double)row / 2};
    if (*name && strcmp(name, "unspecified") != 0)
        arc_import_set_problem(import, ARC_INVALID, "objectalignment",
                               "objectalignment cannot be \"%.40s\"; it is a place such as topleft",
                               name);
    return (struct arc_vec2){0, 1};
}

static struct arc_tileset *read_tileset(struct tiled_reader *reader, const cJSON *json) {
    struct arc_import *import = reader->import;
    const cJSON *tiles = arc_json_get(json, "tiles");
    const cJSON *old_properties = arc_json_get(json, "tileproperties");
    double width = read_size(import, json, "tilewidth", import->level->tile_width);
    double height = read_size(import, json, "tileheight", import->level->tile_height);
    struct arc_tileset *tileset = arc_tileset_create(
        import, arc_list_length(tiles) + arc_list_length(old_properties), width, height);
    if (!tileset)
        return NULL;

    tileset->name = arc_member_text_or_null(json, "name");
    const cJSON *offset = arc_json_get(json, "tileoffset");
    tileset->offset.x = arc_member_number(import, offset, "x", 0);
    tileset->offset.y = arc_member_number(import, offset, "y", 0);
    tileset->anchor = read_anchor(import, json);
    tileset->fits_grid = strcmp(arc_member_text(json, "tilerendersize"), "grid") == 0;
    tileset->keeps_aspect = strcmp(arc_member_text(json, "fillmode"), "preserve-aspect-fit") == 0;

    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, tiles)
        read_tile(reader, item, tileset);
    arc_tileset_sort(tileset);

    size_t sorted = tileset->tile_count;
    cJSON_ArrayForEach (item, old_properties) {
        uint32_t id = read_tile_id(import, item);
        struct arc_tile *tile = arc_tileset_find(tileset, sorted, id);
        tile = tile ? tile : arc_tileset_add(tileset, id);
        arc_tiled_read_properties(&reader->classes, item, &tile->metadata);
    }
    if (tileset->tile_count > sorted)
        arc_tileset_sort(tileset);
    return tileset;
}

/* Reads `json`, which is an embedded tileset or names the file of one. */
static struct arc_tileset_range read_tileset_reference(struct tiled_reader *reader,
                                                       const cJSON *json) {
    struct arc_import *import = reader->import;
    struct arc_tileset_range entry = {
        (uint32_t)arc_member_integer(import, json, "firstgid", 0, ARC_CELL_ID, ARC_REQUIRED), NULL,
        NULL};
    const char *source = arc_member_text(json, "source");
    if (!*source) {
        entry.tileset = read_tileset(reader, json);
        return entry;
    }
    const char *name = arc_base_name(source);
    entry.name = arc_import_copy_text(import, (struct arc_text){name, strcspn(name, ".")});
    struct arc_file *file =
        arc_files_find(import, reader->files, reader->file, source, ARC_TILED_TILESET);
    if (file) {
        const struct arc_file *previous = switch_file(reader, file);
        if (!file->cached_result)
            file->cached_result = read_tileset(reader, file->tree);
        entry.tileset = file->cached_result;
        switch_file(reader, previous);
    } else {
        warn_missing(reader, source, ARC_TILED_TILESET);
    }
    return entry;
}

/* Reads the map's "tilesets" into the reader's tileset ranges. */
static void read_tilesets(struct tiled_reader *reader, const cJSON *map) {
    struct arc_import *import = reader->import;
    struct arc_tileset_ranges *tileset_ranges = &reader->tileset_ranges;
    const cJSON *tilesets = arc_member_list(import, map, "tilesets");
    size_t count = arc_list_length(tilesets);
    arc_import_spend(import, ARC_SPEND_TILESETS, count);
    tileset_ranges->entries = arc_import_allocate(import, count, sizeof *tileset_ranges->entries);
    if (!tileset_ranges->entries)
        return;
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, tilesets)
        tileset_ranges->entries[tileset_ranges->count++] = read_tileset_reference(reader, json);
    arc_tileset_ranges_sort(tileset_ranges);
}

static struct arc_tile_ref find_template_tile(struct tiled_reader *reader,
                                              struct object_template *template) {
    if (!template->is_tile_resolved && template->tileset) {
        const struct arc_file *previous = switch_file(reader, template->file);
        struct arc_tileset_range entry = read_tileset_reference(reader, template->tileset);
        switch_file(reader, previous);
        template->object.tile_ref =
            arc_find_tile(&(struct arc_tileset_ranges){&entry, 1}, template->object.cell);
    }
    template->is_tile_resolved = true;
    return template->object.tile_ref;
}

/* Reads an object of a layer. It gets no shape if it is a point or a text, or if its template is
 * missing. */
static void read_object(struct tiled_reader *reader, const cJSON *json, struct arc_object *object) {
    struct object_template *template = read_instance(reader, json, object);
    object->id = arc_tiled_object_id(reader->import, arc_json_get(json, "id"));
    if (!(object->cell & ARC_CELL_ID)) {
        object->cell = 0;
        return;
    }
    object->tile_ref = template && !arc_json_get(json, "gid")
                           ? find_template_tile(reader, template)
                           : arc_find_tile(&reader->tileset_ranges, object->cell);
    const struct arc_tile *tile = object->tile_ref.tile;

    /* Old maps leave out the size of a tile that is not scaled. */
    struct arc_rectangle *box = &object->shape.box;
    if (box->width == 0)
        box->width = tile ? tile->width : reader->import->level->tile_width;
    if (box->height == 0)
        box->height = tile ? tile->height : reader->import->level->tile_height;
}

static void read_chunk(struct arc_import *import, const struct arc_cell_format *format,
                       const cJSON *json, struct arc_layer *layer) {
    struct arc_chunk *chunk = &layer->chunks[layer->chunk_count++];
    chunk->x = (int32_t)arc_member_integer(import, json, "x", -ARC_MAX_MAP_INTEGER,
                                           ARC_MAX_MAP_INTEGER, 0);
    chunk->y = (int32_t)arc_member_integer(import, json, "y", -ARC_MAX_MAP_INTEGER,
                                           ARC_MAX_MAP_INTEGER, 0);
    chunk->width =
        (int32_t)arc_member_integer(import, json, "width", 0, ARC_MAX_MAP_INTEGER, ARC_REQUIRED);
    chunk->height =
        (int32_t)arc_member_integer(import, json, "height", 0, ARC_MAX_MAP_INTEGER, ARC_REQUIRED);
    arc_cells_read(import, format, json, chunk, &layer->count);
}

/* Returns whether a layer has no cell data. In XML, an empty layer of an infinite map has blank
 * data and no chunks. */
static bool has_blank_data(const cJSON *json) {
    const char *text = arc_member_text(json, "data");
    return !arc_list_length(arc_json_get(json, "data")) && !text[strspn(text, " \t\r\n")];
}

static void read_tile_layer(struct tiled_reader *reader, const struct arc_map *map,
                            const cJSON *json, struct arc_layer *layer) {
    struct arc_import *import = reader->import;
    layer->cell_width = import->level->tile_width;
    layer->cell_height = import->level->tile_height;
    layer->tileset_ranges = reader->tileset_ranges;

    struct arc_cell_format format = {"data", arc_member_text(json, "encoding"),
                                     arc_member_text(json, "compression"), UINT32_MAX};
    const cJSON *chunks = arc_member_list(import, json, "chunks");
    layer->chunks = arc_import_allocate(import, arc_list_length(chunks) + 1, sizeof *layer->chunks);
    if (!layer->chunks)
        return;
    if (!chunks && !(map->is_infinite && has_blank_data(json)))
        read_chunk(import, &format, json, layer);
    const cJSON *chunk = NULL;
    cJSON_ArrayForEach (chunk, chunks)
        read_chunk(import, &format, chunk, layer);
}

static void read_object_layer(struct tiled_reader *reader, const cJSON *json,
                              struct arc_layer *layer) {
    struct arc_import *import = reader->import;
    struct arc_list_iterator objects = arc_member_iterator(import, json, "objects");
    layer->count = objects.items.left;
    /* Too many objects are refused before their memory is allocated. Otherwise each is counted when
     * it is read. */
    if (layer->count > ARC_MAX_OBJECTS)
        arc_import_spend(import, ARC_SPEND_OBJECTS, layer->count);
    layer->objects = arc_import_allocate(import, layer->count, sizeof *layer->objects);
    for (const cJSON *object; (object = arc_list_iterator_next(import, &objects));)
        read_object(reader, object, &layer->objects[layer->object_count++]);
}

/* Reads the members that every kind of layer has, and combines them with those of its group. */
static void read_layer_settings(struct tiled_reader *reader, const cJSON *json,
                                struct arc_layer *layer) {
    struct arc_import *import = reader->import;
    layer->id = arc_member_integer(import, json, "id", 0, ARC_MAX_MAP_INTEGER, -1);
    layer->offset.x += arc_member_number(import, json, "offsetx", 0);
    layer->offset.y += arc_member_number(import, json, "offsety", 0);
    layer->parallax.x *= arc_member_number(import, json, "parallaxx", 1);
    layer->parallax.y *= arc_member_number(import, json, "parallaxy", 1);

    struct arc_metadata *metadata = &layer->metadata;
    arc_tiled_read_layer_metadata(&reader->classes, json, metadata);
    if (metadata->solid)
        layer->solid = metadata->solid > 0 ? 1 : -1;
    if (metadata->one_way)
        layer->one_way = metadata->one_way > 0 ? (uint8_t)metadata->one_way : -1;
}

static void record_template_references(struct arc_import *import, struct arc_files *files,
                                       const cJSON *parent_json) {
    const cJSON *layers = arc_member_list(import, parent_json, "layers");
    const cJSON *layer = NULL;
    cJSON_ArrayForEach (layer, layers) {
        struct arc_list_iterator objects = arc_member_iterator(import, layer, "objects");
        for (const cJSON *object; (object = arc_list_iterator_next(import, &objects));)
            arc_files_record_reference(import, files, arc_member_text(object, "template"));
        record_template_references(import, files, layer);
    }
}

void arc_tiled_record_references(struct arc_import *import, struct arc_files *files,
                                 const cJSON *tree) {
    const cJSON *tilesets = arc_member_list(import, tree, "tilesets");
    const cJSON *tileset = NULL;
    cJSON_ArrayForEach (tileset, tilesets)
        arc_files_record_reference(import, files, arc_member_text(tileset, "source"));
    bool has_templates = false;
    for (size_t i = 0; i < files->count; i++)
        has_templates |= files->items[i].kind == ARC_TILED_TEMPLATE;
    if (has_templates)
        record_template_references(import, files, tree);
}

/* Returns whether this is the layer that arcd's Tiled extension draws its paths in. */
static bool is_overlay(const cJSON *layer) {
    const cJSON *properties = arc_json_get(layer, "properties");
    for (const cJSON *property = cJSON_IsArray(properties) ? properties->child : NULL; property;
         property = property->next)
        if (strcmp(arc_member_text(property, "name"), "arcd_overlay") == 0)
            return true;
    return false;
}

static void read_layers(struct tiled_reader *reader, struct arc_map *map, const cJSON *parent_json,
                        const struct arc_layer *parent) {
    struct arc_import *import = reader->import;
    const cJSON *layers = arc_member_list(import, parent_json, "layers");
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, layers) {
        const char *type = arc_member_text(json, "type");
        if (strcmp(type, "imagelayer") == 0 || is_overlay(json))
            continue;
        struct arc_layer *layer =
            arc_map_add_layer(import, map, parent, arc_member_text(json, "name"));
        if (!layer)
            return;
        read_layer_settings(reader, json, layer);
        if (strcmp(type, "tilelayer") == 0) {
            layer->kind = ARC_GRID_LAYER;
            read_tile_layer(reader, map, json, layer);
        } else if (strcmp(type, "objectgroup") == 0) {
            layer->kind = ARC_OBJECT_LAYER;
            read_object_layer(reader, json, layer);
        } else if (strcmp(type, "group") == 0) {
            read_layers(reader, map, json, layer);
        } else {
            arc_import_set_problem(
                import, ARC_INVALID, "type",
                "type cannot be \"%.40s\"; it is tilelayer, objectgroup, imagelayer "
                "or group",
                type);
        }
    }
}

bool arc_tiled_read(struct arc_import *import, struct arc_files *files, const cJSON *tree,
                    struct arc_map *map) {
    const char *orientation = arc_member_text(tree, "orientation");
    if (*orientation && strcmp(orientation, "orthogonal") != 0)
        return arc_import_fail(import, ARC_INVALID, "orientation",
                               "the map's orientation is %.40s; only an orthogonal map is a side "
                               "view that a body can jump in",
                               orientation);

    struct arc_level_file *level = import->level;
    level->source = "tiled";
    level->tile_width =
        (double)arc_member_integer(import, tree, "tilewidth", 1, ARC_MAX_MAP_INTEGER, ARC_REQUIRED);
    level->tile_height = (double)arc_member_integer(import, tree, "tileheight", 1,
                                                    ARC_MAX_MAP_INTEGER, ARC_REQUIRED);
    map->is_infinite = arc_value_tristate(arc_json_get(tree, "infinite")) > 0;
    int64_t min_size = map->is_infinite ? 0 : 1;
    double fallback = map->is_infinite ? 1 : ARC_REQUIRED;
    int64_t columns =
        arc_member_integer(import, tree, "width", min_size, ARC_MAX_MAP_INTEGER, fallback);
    int64_t rows =
        arc_member_integer(import, tree, "height", min_size, ARC_MAX_MAP_INTEGER, fallback);
    level->bounds.width = level->tile_width * (double)(columns ? columns : 1);
    level->bounds.height = level->tile_height * (double)(rows ? rows : 1);

    struct tiled_reader reader = {import, files, files->main, .classes = {import, .files = files}};
    arc_tiled_record_references(import, files, tree);
    read_tilesets(&reader, tree);
    read_layers(&reader, map, tree, NULL);
    return !import->failed;
}

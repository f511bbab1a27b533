/* Writes the JSON reply of /level, and measures its size. */
#include "reply/level_json.h"

#include "reply/json_write.h"
#include "reply/reply.h"

/* Clients store these replies, so changing what a member means requires a new version. */
enum { FORMAT_VERSION = 1 };

static const char *const list_names[ARC_SHAPE_LIST_COUNT] = {"solids", "hazards", "ladders"};

static void write_level_name(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_level_file *level = context;
    arc_buffer_put(buffer, index ? "," : "");
    arc_json_string(buffer, NULL, level->levels[index]);
}

static void write_parts(struct arc_buffer *buffer, const struct arc_layer_summary *layer) {
    arc_json_open(buffer, "parts", '[');
    for (size_t i = 0; i < layer->part_count; i++) {
        const struct arc_part_summary *part = &layer->parts[i];
        arc_json_open(buffer, NULL, '{');
        arc_json_string(buffer, "selector", part->selector);
        arc_json_string(buffer, "name", part->name);
        arc_json_number(buffer, "count", (double)part->count);
        arc_json_word(buffer, "role", part->role);
        arc_json_close(buffer, '}');
    }
    arc_json_close(buffer, ']');
    if (layer->parts_left_out)
        arc_json_number(buffer, "parts_left_out", (double)layer->parts_left_out);
}

static void write_layer(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_layer_summary *layer =
        &((const struct arc_level_file *)context)->layers[index];
    arc_json_open_item(buffer, index);
    arc_json_string(buffer, "name", layer->name);
    arc_json_string(buffer, "kind", layer->has_objects ? "objects" : "tiles");
    arc_json_number(buffer, "count", (double)layer->count);
    arc_json_boolean(buffer, "used", layer->used);
    if (layer->values) {
        arc_json_open(buffer, "values", '[');
        for (size_t i = 0; i < layer->value_count; i++)
            arc_json_number(buffer, NULL, layer->values[i]);
        arc_json_close(buffer, ']');
    }
    arc_json_word(buffer, "role", layer->role);
    write_parts(buffer, layer);
    arc_json_close(buffer, '}');
}

static void write_rectangle(struct arc_buffer *buffer, const struct arc_rectangle *rectangle) {
    arc_json_number(buffer, "x", rectangle->x);
    arc_json_number(buffer, "y", rectangle->y);
    arc_json_number(buffer, "width", rectangle->width);
    arc_json_number(buffer, "height", rectangle->height);
}

static void write_room(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_room *room = (const struct arc_room *)context + index;
    arc_json_open_item(buffer, index);
    arc_json_string(buffer, "name", room->name);
    write_rectangle(buffer, &room->box);
    arc_json_close(buffer, '}');
}

/* Writes points as the items of a list that is already open. */
static void write_points(struct arc_buffer *buffer, const struct arc_vec2 *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        arc_json_open(buffer, NULL, '[');
        arc_json_number(buffer, NULL, points[i].x);
        arc_json_number(buffer, NULL, points[i].y);
        arc_json_close(buffer, ']');
    }
}

static void write_solid(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_solid *solid = (const struct arc_solid *)context + index;
    arc_json_open_item(buffer, index);
    if (solid->point_count) {
        arc_json_open(buffer, "points", '[');
        write_points(buffer, solid->points, solid->point_count);
        arc_json_close(buffer, ']');
    } else {
        write_rectangle(buffer, &solid->rectangle);
    }
    if (solid->open)
        arc_json_boolean(buffer, "open", true);
    if (arc_is_gate(solid->one_way))
        arc_json_string(buffer, "one_way", arc_pass_direction_name(solid->one_way - ARC_PASS_UP));
    else if (solid->one_way)
        arc_json_boolean(buffer, "one_way", true);
    arc_json_close(buffer, '}');
}

static void write_property(struct arc_buffer *buffer, const struct arc_property *property) {
    arc_json_string(buffer, NULL, property->name);
    arc_buffer_put(buffer, ":");
    if (property->type == ARC_TEXT_VALUE)
        arc_json_quote(buffer, property->text);
    else if (property->type == ARC_BOOLEAN_VALUE)
        arc_buffer_put(buffer, property->tristate > 0 ? "true" : "false");
    else if (arc_buffer_reserve(buffer, ARC_NUMBER_SIZE))
        arc_buffer_commit(buffer, arc_put_number(buffer->data + buffer->length, property->number));
}

/* Writes references or paths as an object with a list for each name, unless there are none. */
static void write_links(struct arc_buffer *buffer, const char *key,
                        const struct arc_property_link *links) {
    if (!links)
        return;
    arc_json_open(buffer, key, '{');
    for (const struct arc_property_link *link = links; link; link = link->next) {
        arc_json_string(buffer, NULL, link->name);
        arc_buffer_put(buffer, ":[");
        if (link->kind == ARC_PATH_LINK)
            write_points(buffer, link->points, link->count);
        else
            for (size_t i = 0; i < link->count; i++)
                arc_json_string(buffer, NULL, link->ids[i]);
        arc_json_close(buffer, ']');
    }
    arc_json_close(buffer, '}');
}

static void write_marker(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_level_marker *entry = (const struct arc_level_marker *)context + index;
    arc_json_open_item(buffer, index);
    arc_json_string(buffer, "name", entry->marker.name);
    arc_json_string(buffer, "class", entry->marker.class_name);
    arc_json_string(buffer, "layer", entry->marker.layer);
    write_rectangle(buffer, &entry->marker.box);
    if (entry->property_count) {
        arc_json_open(buffer, "properties", '{');
        for (size_t i = 0; i < entry->property_count; i++)
            write_property(buffer, &entry->properties[i]);
        arc_json_close(buffer, '}');
    }
    if (entry->marker.id)
        arc_json_string(buffer, "id", entry->marker.id);
    write_links(buffer, "references", entry->references);
    write_links(buffer, "paths", entry->paths);
    if (entry->point_count) {
        arc_json_open(buffer, "points", '[');
        write_points(buffer, entry->points, entry->point_count);
        arc_json_close(buffer, ']');
        if (entry->is_open)
            arc_json_boolean(buffer, "open", true);
    }
    arc_json_close(buffer, '}');
}

static void write_options(struct arc_buffer *buffer, const void *context, size_t index) {
    (void)index;
    const struct arc_level_file *level = context;
    arc_json_open(buffer, "options", '{');
    for (size_t option = ARC_SOLID; option < ARC_OPTION_COUNT; option++)
        if (level->options[option])
            arc_json_string(buffer, arc_option_name(option), level->options[option]);
    arc_json_close(buffer, '}');
}

/* Subtracts the size of a list's items from `*bytes_left`, and stops once that is negative. */
static void subtract_list_size(const void *context, size_t count, arc_item_writer *write,
                               double *bytes_left) {
    struct arc_buffer item = {0};
    for (size_t i = 0; i < count && *bytes_left >= 0; i++, item.length = 0) {
        write(&item, context, i);
        *bytes_left -= (double)item.length;
    }
    arc_buffer_free(&item);
}

size_t arc_json_level_size(const struct arc_level_file *level, size_t max) {
    double bytes_left = (double)max;
    subtract_list_size(level, level->level_count, write_level_name, &bytes_left);
    subtract_list_size(level->rooms, level->room_count, write_room, &bytes_left);
    subtract_list_size(level, level->layer_count, write_layer, &bytes_left);
    subtract_list_size(level, 1, write_options, &bytes_left);
    subtract_list_size(level->markers, level->marker_count, write_marker, &bytes_left);
    for (size_t i = 0; i < ARC_SHAPE_LIST_COUNT; i++)
        subtract_list_size(level->shapes[i].items, level->shapes[i].count, write_solid,
                           &bytes_left);
    return (size_t)((double)max - bytes_left);
}

void arc_json_level(struct arc_output *output, const struct arc_level_file *level) {
    struct arc_buffer *text = &output->text;
    arc_json_open(text, NULL, '{');
    arc_json_number(text, "version", FORMAT_VERSION);
    arc_json_string(text, "source", level->source);
    arc_json_string(text, "y_axis", "down");
    arc_json_string(text, "name", level->name);
    arc_json_list(output, "levels", level->level_count, write_level_name, level);
    arc_json_open(text, "tile_size", '{');
    arc_json_number(text, "width", level->tile_width);
    arc_json_number(text, "height", level->tile_height);
    arc_json_close(text, '}');
    arc_json_open(text, "bounds", '{');
    write_rectangle(text, &level->bounds);
    arc_json_close(text, '}');
    if (level->room_count)
        arc_json_list(output, "rooms", level->room_count, write_room, level->rooms);
    arc_json_list(output, "layers", level->layer_count, write_layer, level);
    for (size_t i = 0; i < ARC_SHAPE_LIST_COUNT; i++)
        arc_json_list(output, list_names[i], level->shapes[i].count, write_solid,
                      level->shapes[i].items);
    arc_json_list(output, "markers", level->marker_count, write_marker, level->markers);
    if (level->options[ARC_SOLID])
        write_options(text, level, 0);
    arc_json_warnings(text, level->warnings, level->warning_count);
    arc_json_close(text, '}');
}

#include "reply/fixtures_reply.h"

#include "reply/json_write.h"

static void write_text_if_any(struct arc_buffer *buffer, const char *key, const char *text) {
    if (text)
        arc_json_string(buffer, key, text);
}

void arc_json_guessed_fields(struct arc_buffer *buffer, const struct arc_fixture_guess *guess) {
    if (guess->door_count) {
        arc_json_open(buffer, "doors", '[');
        for (size_t i = 0; i < guess->door_count; i++) {
            const struct arc_door_definition *door = &guess->doors[i];
            arc_json_open(buffer, NULL, '{');
            write_text_if_any(buffer, "at", door->at.name);
            write_text_if_any(buffer, "key", door->key.name);
            write_text_if_any(buffer, "door_property", door->door_property);
            write_text_if_any(buffer, "key_property", door->key_property);
            arc_json_close(buffer, '}');
        }
        arc_json_close(buffer, ']');
    }
    if (guess->platform_count) {
        arc_json_open(buffer, "platforms", '[');
        for (size_t i = 0; i < guess->platform_count; i++) {
            const struct arc_platform_definition *platform = &guess->platforms[i];
            arc_json_open(buffer, NULL, '{');
            write_text_if_any(buffer, "at", platform->at.name);
            write_text_if_any(buffer, "path_property", platform->path_property);
            write_text_if_any(buffer, "speed_property", platform->speed_property);
            if (platform->loop)
                arc_json_boolean(buffer, "loop", true);
            arc_json_close(buffer, '}');
        }
        arc_json_close(buffer, ']');
    }
}

void arc_json_guess(struct arc_buffer *buffer, const struct arc_fixture_guess *guess) {
    if (!arc_guess_has_items(guess))
        return;
    arc_json_open(buffer, "guessed", '{');
    arc_json_guessed_fields(buffer, guess);
    arc_json_close(buffer, '}');
}

static void write_place(struct arc_buffer *buffer, const char *kind, size_t number,
                        const struct arc_place *place) {
    struct arc_rectangle box = place->box;
    arc_json_word(buffer, "kind", kind);
    ARC_JSON_NUMBERS(buffer, {"index", (double)number}, {"x", box.x}, {"y", box.y},
                     {"width", box.width}, {"height", box.height});
    write_text_if_any(buffer, "name", place->name);
}

/* Writes a trigger or, after the last of those, a door. */
static void write_layout_place(struct arc_buffer *buffer, const void *context, size_t index) {
    static const char *const kinds[] = {[ARC_GOAL_TRIGGER] = "goal",
                                        [ARC_EXIT_TRIGGER] = "exit",
                                        [ARC_SPRING_TRIGGER] = "spring",
                                        [ARC_PASSAGE_TRIGGER] = "passage"};
    const struct arc_play *play = context;
    arc_json_open_item(buffer, index);
    if (index >= play->field.trigger_count) {
        size_t door = index - play->field.trigger_count;
        write_place(buffer, "door", door, &play->fixtures.doors.door_places[door]);
    } else {
        const struct arc_trigger *trigger = &play->triggers[index];
        write_place(buffer, trigger->door_key ? "key" : kinds[trigger->kind],
                    trigger->kind <= ARC_EXIT_TRIGGER ? arc_play_number_of(play, trigger->index)
                                                      : trigger->index,
                    &play->trigger_places[index]);
        struct arc_vec2 to = arc_axes_point(play->field.axes, trigger->destination);
        if (trigger->kind == ARC_PASSAGE_TRIGGER)
            ARC_JSON_OBJECT(buffer, "to", {"x", to.x}, {"y", to.y});
    }
    arc_json_close(buffer, '}');
}

static void write_layout_platform(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_playfield *field = context;
    const struct arc_platform *platform = &field->platforms[index];
    struct arc_vec2 size = arc_sub(platform->box.max, platform->box.min);
    struct arc_vec2 centre = arc_add(platform->box.min, arc_scale(size, 0.5));
    arc_json_open_item(buffer, index);
    ARC_JSON_NUMBERS(buffer, {"width", size.x}, {"height", size.y}, {"speed", platform->speed});
    arc_json_boolean(buffer, "loop", platform->loops);
    arc_json_boolean(buffer, "one_way", !platform->is_solid);
    arc_json_open(buffer, "path", '[');
    for (size_t i = 0; i < platform->waypoint_count; i++) {
        struct arc_vec2 at =
            arc_axes_point(field->axes, arc_add(centre, platform->waypoints[i].offset));
        arc_json_open(buffer, NULL, '{');
        ARC_JSON_NUMBERS(buffer, {"x", at.x}, {"y", at.y});
        arc_json_close(buffer, '}');
    }
    arc_json_close(buffer, ']');
    arc_json_close(buffer, '}');
}

void arc_json_layout(struct arc_output *output, const struct arc_play *play) {
    static const char *const sides[ARC_EDGE_COUNT] = {"left", "right", "top", "bottom"};
    const struct arc_playfield *field = &play->field;
    struct arc_buffer *text = &output->text;
    arc_json_open(text, "layout", '{');
    arc_json_list(output, "places", field->trigger_count + field->door_count, write_layout_place,
                  play);
    arc_json_list(output, "platforms", field->platform_count, write_layout_platform, field);
    arc_json_open(text, "edges", '{');
    for (size_t i = 0; i < ARC_EDGE_COUNT; i++)
        arc_json_word(text, sides[i], arc_edge_kind_name(field->edges[i]));
    arc_json_close(text, '}');
    arc_json_close(text, '}');
}

static void draw_box(struct arc_buffer *buffer, const struct arc_canvas *canvas,
                     struct arc_aabb box, const char *attributes) {
    if (!arc_aabb_intersects(canvas->window, box))
        return;
    struct arc_vec2 low = arc_canvas_point(canvas, box.min);
    struct arc_vec2 high = arc_canvas_point(canvas, box.max);
    arc_buffer_format(buffer, "<path %s d=\"M%.2f %.2fH%.2fV%.2fH%.2fz\"/>\n", attributes, low.x,
                      low.y, high.x, high.y, low.x);
}

static void draw_platform(struct arc_buffer *buffer, const struct arc_canvas *canvas,
                          const struct arc_platform *platform) {
    if (!arc_aabb_intersects(canvas->window, platform->track))
        return;
    draw_box(buffer, canvas, arc_platform_box_at(platform, 0),
             "class=\"platform\" fill=\"#1b7c83\" stroke=\"#1b7c83\"");
    struct arc_vec2 centre = arc_scale(arc_add(platform->box.min, platform->box.max), 0.5);
    arc_buffer_put(buffer, "<path class=\"track\" fill=\"none\" stroke=\"#1b7c83\" "
                           "stroke-dasharray=\"1 2\" d=\"");
    for (size_t i = 0; i < platform->waypoint_count; i++) {
        struct arc_vec2 at =
            arc_canvas_point(canvas, arc_add(centre, platform->waypoints[i].offset));
        arc_buffer_format(buffer, "%c%.2f %.2f", i ? 'L' : 'M', at.x, at.y);
    }
    arc_buffer_put(buffer, "\"/>\n");
}

void arc_plot_fixtures(struct arc_buffer *buffer, const struct arc_canvas *canvas,
                       const struct arc_playfield *field) {
    const struct arc_world_definition *level = &field->world->definition;
    if (!field->has_fixtures && !level->room_count)
        return;
    arc_buffer_put(buffer, "<g class=\"fixtures\" clip-path=\"url(#frame)\">\n");
    for (size_t i = 0; i < level->room_count; i++)
        draw_box(buffer, canvas,
                 arc_axes_local_aabb(field->axes, arc_rectangle_aabb(level->rooms[i].box)),
                 "class=\"room\" fill=\"none\" stroke=\"#57606a\" stroke-dasharray=\"4 3\"");
    for (size_t i = 0; i < field->door_count; i++)
        draw_box(buffer, canvas, field->doors[i].box,
                 "class=\"door\" fill=\"#bc4c00\" fill-opacity=\".6\" stroke=\"#bc4c00\"");
    for (size_t i = 0; i < field->platform_count; i++)
        draw_platform(buffer, canvas, &field->platforms[i]);
    arc_buffer_put(buffer, "</g>\n");
}

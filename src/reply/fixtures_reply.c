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

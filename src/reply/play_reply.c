#include "reply/play_reply.h"

#include "reply/canvas.h"
#include "reply/fixtures_reply.h"
#include "reply/json_write.h"
#include "reply/plot.h"

#include <stdio.h>

/* A playback whose frames are being written, one for each item of a list. */
struct frame_writer {
    struct arc_playback playback;
    int decimals;
    struct arc_canvas canvas; /* Only the SVG uses this. */
};

/* Writes a list with an item for each frame. `write` gets a pointer to the frame_writer's address.
 */
static void write_frames(struct arc_output *output, const struct arc_play *play, int decimals,
                         const struct arc_canvas *canvas, arc_item_writer *write) {
    struct frame_writer *writer = arc_pool_alloc(&output->pool, sizeof *writer);
    const void *context = arc_output_keep(output, &writer, sizeof(struct frame_writer *));
    output->text.failed |= !writer;
    if (!writer || !context)
        return;
    arc_playback_start(&writer->playback, play, NULL);
    writer->decimals = decimals;
    if (canvas)
        writer->canvas = *canvas;
    arc_output_list(output, (size_t)(play->last.player.frame - play->first.player.frame) + 1, write,
                    context);
}

/* Returns the writer, at the frame for item `index`. Items are written in order, each once. */
static const struct frame_writer *advance(const void *context, size_t index) {
    struct frame_writer *writer = *(struct frame_writer *const *)context;
    if (index)
        arc_playback_next(&writer->playback);
    return writer;
}

/* Writes a frame's five numbers, each after its own prefix, and then a sixth text. */
static void write_row(struct arc_buffer *buffer, const struct frame_writer *writer,
                      const char *const texts[static 6]) {
    const struct arc_playback *playback = &writer->playback;
    struct arc_state frame = arc_play_frame(playback->play, &playback->player);
    const double numbers[] = {frame.t, frame.x, frame.y, frame.vx, frame.vy};
    char *at = arc_buffer_reserve(buffer, 6 * (ARC_NUMBER_SIZE + 8));
    if (!at)
        return;
    for (size_t i = 0; i < ARC_COUNT(numbers); i++)
        at = arc_put_fixed(arc_put(at, texts[i]), numbers[i], writer->decimals);
    arc_buffer_commit(buffer, arc_put(at, texts[5]));
}

static void write_json_frame(struct arc_buffer *buffer, const void *context, size_t index) {
    write_row(buffer, advance(context, index),
              (const char *[]){index ? ",{\"t\":" : "{\"t\":", ",\"x\":", ",\"y\":", ",\"vx\":",
                               ",\"vy\":", "}"});
}

static void write_csv_frame(struct arc_buffer *buffer, const void *context, size_t index) {
    write_row(buffer, advance(context, index), (const char *[]){"", ",", ",", ",", ",", "\n"});
}

static void write_json_event(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct arc_play *play = context;
    const struct arc_play_event *event = &play->events[index];
    struct arc_vec2 feet = arc_axes_point(play->field.axes, event->feet);
    arc_json_open_item(buffer, index);
    arc_json_word(buffer, "kind", event->kind);
    ARC_JSON_NUMBERS(buffer, {"frame", event->frame}, {"x", feet.x}, {"y", feet.y});
    if (event->index != UINT32_MAX)
        arc_json_number(buffer, "index", event->index);
    if (event->name)
        arc_json_string(buffer, "name", event->name);
    arc_json_close(buffer, '}');
}

static void write_json(struct arc_output *output, const struct arc_play *play,
                       const struct arc_view *view, bool has_layout,
                       const struct arc_warnings *warnings) {
    struct arc_buffer *text = &output->text;
    struct arc_vec2 start = arc_axes_point(play->field.axes, play->first.player.feet);
    struct arc_state end = arc_play_frame(play, &play->last.player);
    arc_json_open(text, NULL, '{');
    arc_json_word(text, "outcome", arc_play_outcome_name(play->outcome));
    arc_json_open(text, "start", '{');
    ARC_JSON_NUMBERS(text, {"frame", play->first.player.frame}, {"x", start.x}, {"y", start.y});
    if (play->start_name)
        arc_json_string(text, "name", play->start_name);
    arc_json_close(text, '}');
    ARC_JSON_OBJECT(text, "end", {"frame", play->last.player.frame}, {"t", end.t}, {"x", end.x},
                    {"y", end.y}, {"vx", end.vx}, {"vy", end.vy});
    arc_json_list(output, "events", play->event_count, write_json_event, play);
    arc_json_guess(text, play->fixtures.guess);
    if (has_layout)
        arc_json_layout(output, play);
    arc_json_warnings(text, warnings->items, warnings->count);
    arc_json_literal(text, "state", "\"");
    arc_run_state_write(&play->last, text);
    arc_buffer_put(text, "\"");
    if (view->has_frames) {
        arc_json_open(text, "frames", '[');
        write_frames(output, play, view->decimals, NULL, write_json_frame);
        arc_json_close(text, ']');
    }
    arc_json_close(text, '}');
}

/* A run with the canvas that it is drawn on. */
struct run_drawing {
    const struct arc_play *play;
    struct arc_canvas canvas;
};

/* Returns a canvas that shows the whole run and a little around it, at one scale on both axes. */
static struct arc_canvas fit_canvas(const struct arc_play *play) {
    struct arc_body body = play->field.body;
    double margin = play->character.rules.rise.height / 2 + body.width;
    struct arc_aabb box = arc_padded_aabb(play->extent.min, play->extent.max, margin);
    box.max.y += body.height;
    return arc_canvas_around(play->field.axes, box);
}

static void draw_path_point(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct frame_writer *writer = advance(context, index);
    struct arc_vec2 at = arc_canvas_point(&writer->canvas, writer->playback.player.feet);
    bool starts_line = !index || writer->playback.events.passage;
    arc_buffer_format(buffer, "%c%.2f %.2f", starts_line ? 'M' : 'L', at.x, at.y);
}

static void draw_box(struct arc_buffer *buffer, const struct arc_canvas *canvas,
                     struct arc_aabb box, const char *class_name, const char *colour) {
    enum { MIN_PIXELS = 4 }; /* so that a point can be seen */
    struct arc_vec2 low = arc_canvas_point(canvas, box.min);
    struct arc_vec2 high = arc_canvas_point(canvas, box.max);
    struct arc_vec2 size = {arc_max(high.x - low.x, MIN_PIXELS),
                            arc_max(low.y - high.y, MIN_PIXELS)};
    arc_buffer_format(buffer,
                      "<rect class=\"%s\" x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" "
                      "fill=\"%s\" fill-opacity=\".2\" stroke=\"%s\"/>\n",
                      class_name, (low.x + high.x - size.x) / 2, (low.y + high.y - size.y) / 2,
                      size.x, size.y, colour, colour);
}

static void draw_trigger(struct arc_buffer *buffer, const void *context, size_t index) {
    static const char *const styles[][2] = {[ARC_GOAL_TRIGGER] = {"goal", "#bf8700"},
                                            [ARC_EXIT_TRIGGER] = {"exit", "#1a7f37"},
                                            [ARC_SPRING_TRIGGER] = {"spring", "#bf3989"},
                                            [ARC_PASSAGE_TRIGGER] = {"passage", "#8250df"}};
    const struct run_drawing *drawing = context;
    const struct arc_trigger *trigger = &drawing->play->triggers[index];
    if (arc_aabb_intersects(drawing->canvas.window, trigger->box))
        draw_box(buffer, &drawing->canvas, trigger->box, styles[trigger->kind][0],
                 styles[trigger->kind][1]);
}

static void draw_event(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct run_drawing *drawing = context;
    const struct arc_play_event *event = &drawing->play->events[index];
    struct arc_vec2 at = arc_canvas_point(&drawing->canvas, event->feet);
    arc_buffer_format(buffer,
                      "<circle class=\"%s\" cx=\"%.2f\" cy=\"%.2f\" r=\"3\"><title>%s at frame "
                      "%.0f</title></circle>\n",
                      event->kind, at.x, at.y, event->kind, event->frame);
}

static void draw_body(struct arc_buffer *buffer, const struct run_drawing *drawing,
                      struct arc_vec2 feet, const char *colour) {
    struct arc_body body = drawing->play->field.body;
    draw_box(buffer, &drawing->canvas,
             (struct arc_aabb){{feet.x - body.width / 2, feet.y},
                               {feet.x + body.width / 2, feet.y + body.height}},
             "body", colour);
}

static void write_svg(struct arc_output *output, const struct arc_play *play) {
    struct arc_buffer *text = &output->text;
    const struct run_drawing *drawing =
        arc_output_keep(output, &(struct run_drawing){play, fit_canvas(play)}, sizeof *drawing);
    if (!drawing)
        return;
    size_t collected = 0;
    for (size_t i = 0; i < play->last.goal_count; i++)
        collected += play->last.collected[i];
    char subtitle[160];
    snprintf(subtitle, sizeof subtitle, "%s at frame %.0f · %.5g fps · %zu of %zu goals",
             arc_play_outcome_name(play->outcome), play->last.player.frame, play->fps, collected,
             play->last.goal_count);
    arc_plot_open(text, "Play", subtitle);
    arc_canvas_write_axes(&drawing->canvas, text);
    arc_plot_level(output, &drawing->canvas, &play->field.world->definition);

    arc_buffer_put(text, "<g clip-path=\"url(#frame)\">\n");
    arc_plot_fixtures(text, &drawing->canvas, &play->field);
    arc_output_list(output, play->field.trigger_count, draw_trigger, drawing);
    bool has_died = play->outcome == ARC_HURT || play->outcome == ARC_FELL_OUT;
    draw_body(text, drawing, play->first.player.feet, "#57606a");
    draw_body(text, drawing, play->last.player.feet, has_died ? "#cf222e" : "#0b62d6");
    arc_buffer_put(text,
                   "<path class=\"run\" fill=\"none\" stroke=\"#0b62d6\" stroke-width=\"1.6\" "
                   "stroke-linejoin=\"round\" d=\"");
    write_frames(output, play, 0, &drawing->canvas, draw_path_point);
    arc_buffer_put(text, "\"/>\n<g class=\"events\" fill=\"#fff\" stroke=\"#0b62d6\">\n");
    arc_output_list(output, play->event_count, draw_event, drawing);
    arc_buffer_put(text, "</g></g>\n</svg>\n");
}

void arc_play_write(struct arc_output *output, enum arc_format format, const struct arc_play *play,
                    const struct arc_view *view, bool has_layout,
                    const struct arc_warnings *warnings) {
    if (format == ARC_SVG) {
        write_svg(output, play);
    } else if (format == ARC_CSV) {
        arc_buffer_put(&output->text, "t,x,y,vx,vy\n");
        write_frames(output, play, view->decimals, NULL, write_csv_frame);
    } else {
        write_json(output, play, view, has_layout, warnings);
    }
}

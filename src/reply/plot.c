/* Draws flights: their curves, frames, bounces, collisions and labels. */
#include "reply/plot.h"

#include "reply/canvas.h"
#include "reply/frames.h"

#include <stdio.h>

/* More dots than this would merge into a line, so a longer flight has a dot on every nth frame. */
enum { MAX_DOTS = 600 };

/* What the writers of one flight's lists read. It is kept in the output's pool. */
struct flight_drawing {
    struct arc_canvas canvas;
    const struct arc_space *space;
    const struct arc_flight *flight;
};

/* Returns the pixel of the state at the start of segment `index`, or at the end of the flight. */
static struct arc_vec2 pixel_of(const struct flight_drawing *drawing,
                                const struct arc_trajectory *trajectory, size_t index) {
    return arc_canvas_state(&drawing->canvas,
                            arc_state_from_above(arc_trajectory_state(trajectory, index),
                                                 arc_trajectory_depth(trajectory, index), 1));
}

static void write_bezier(struct arc_buffer *buffer, const struct flight_drawing *drawing,
                         size_t index, double lift) {
    struct arc_curve curve =
        arc_trajectory_curve_from_above(&drawing->flight->trajectory, index, lift);
    struct arc_vec2 start = arc_canvas_state(&drawing->canvas, curve.start);
    struct arc_vec2 control = arc_canvas_state(&drawing->canvas, curve.control);
    struct arc_vec2 end = arc_canvas_state(&drawing->canvas, curve.end);
    if (index == 0)
        arc_buffer_format(buffer, "M%.2f %.2f", start.x, start.y);
    arc_buffer_format(buffer, "Q%.2f %.2f %.2f %.2f", control.x, control.y, end.x, end.y);
}

static void write_curve(struct arc_buffer *buffer, const void *context, size_t index) {
    write_bezier(buffer, context, index, 1);
}

static void write_shadow(struct arc_buffer *buffer, const void *context, size_t index) {
    write_bezier(buffer, context, index, 0);
}

static void write_bounce(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct flight_drawing *drawing = context;
    const struct arc_trajectory *trajectory = &drawing->flight->trajectory;
    const struct arc_segment *segments = trajectory->segments;
    bool turns_upward = index > 0 && segments[index - 1].start.vy <= 0 &&
                        segments[index].start.vy > 0 && segments[index].phase != ARC_ROLL;
    if (segments[index].rebounds || turns_upward)
        arc_canvas_circle(buffer, pixel_of(drawing, trajectory, index), 4, " class=\"bounce\"");
}

static void write_collision(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct flight_drawing *drawing = context;
    const struct arc_collision *collision = &drawing->flight->collisions[index];
    struct arc_vec2 at = {collision->position.x, collision->position.y + collision->z};
    arc_canvas_circle(buffer, arc_canvas_point(&drawing->canvas, at), 5,
                      " class=\"collision\" stroke=\"#cf222e\"");
}

static void write_dots(struct arc_buffer *buffer, const struct flight_drawing *drawing,
                       const struct arc_clock *clock) {
    struct arc_trajectory local = drawing->flight->trajectory;
    local.axes = (struct arc_axes){.up = 1};
    size_t count = (size_t)arc_sampler_count(&local, clock, ARC_MAX_FRAMES);
    size_t stride = (count + MAX_DOTS - 1) / MAX_DOTS;
    struct arc_sampler sampler = arc_sampler_start(&local, clock);
    struct arc_frame frame;
    arc_buffer_put(buffer, "<g class=\"frames\" stroke=\"none\">\n");
    struct arc_depth depth = arc_sampler_depth(&sampler);
    for (size_t i = 0; arc_sampler_next(&sampler, &frame); i++) {
        struct arc_state drawn = arc_state_from_above(frame.state, depth, 1);
        if (i % stride == 0)
            arc_canvas_circle(buffer, arc_canvas_state(&drawing->canvas, drawn),
                              count > 150 ? 1.7 : 2.6, "");
        depth = arc_sampler_depth(&sampler);
    }
    arc_buffer_put(buffer, "</g>\n");
}

/* Draws the body at the start of segment `index`, or at the end. From above it is a footprint. */
static void write_body(struct arc_buffer *buffer, const struct flight_drawing *drawing,
                       size_t index) {
    const struct arc_trajectory *trajectory = &drawing->flight->trajectory;
    struct arc_body body = arc_space_body(drawing->space);
    struct arc_state feet = arc_trajectory_state(trajectory, index);
    if (trajectory->depths)
        feet.y = arc_trajectory_depth(trajectory, index).z - body.height / 2;
    struct arc_vec2 corner = arc_canvas_point(
        &drawing->canvas, (struct arc_vec2){feet.x - body.width / 2, feet.y + body.height});
    struct arc_vec2 size = arc_sub(
        arc_canvas_point(&drawing->canvas, (struct arc_vec2){feet.x + body.width / 2, feet.y}),
        corner);
    arc_buffer_format(buffer,
                      "<rect class=\"body\" x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" "
                      "fill-opacity=\".12\"/>\n",
                      corner.x, corner.y, size.x, size.y);
}

/* Writes a dot with a caption `y_offset` pixels below it. The caption stays between the sides of
 * the plotting area, and has a white outline so that it is legible on any background. */
static void write_label(struct arc_buffer *buffer, const struct flight_drawing *drawing,
                        const char *name, struct arc_state state, double z, double y_offset) {
    const struct arc_trajectory *trajectory = &drawing->flight->trajectory;
    struct arc_depth depth = {.z = z};
    struct arc_vec2 at = arc_canvas_state(&drawing->canvas, arc_state_from_above(state, depth, 1));
    struct arc_vec3 shown =
        arc_axes3_state(arc_trajectory_axes3(trajectory), state, depth).position;
    char place[96];
    if (drawing->canvas.over_time)
        snprintf(place, sizeof place, "%.5g", shown.y + 0.0);
    else if (trajectory->depths)
        snprintf(place, sizeof place, "(%.5g, %.5g, %.5g)", shown.x + 0.0, shown.y + 0.0,
                 shown.z + 0.0);
    else
        snprintf(place, sizeof place, "(%.5g, %.5g)", shown.x + 0.0, shown.y + 0.0);
    char text[160];
    int length = snprintf(text, sizeof text, "%s %s at %.4g s", name, place, state.t);
    double half_width = 3.5 * length + 6;
    double x = arc_clamp(at.x, ARC_CANVAS_LEFT + half_width, ARC_CANVAS_RIGHT - half_width);
    arc_buffer_format(buffer, "<g class=\"%s\" stroke=\"#fff\">", name);
    arc_canvas_circle(buffer, at, 4.5, "");
    arc_buffer_format(buffer,
                      "<text x=\"%.2f\" y=\"%.2f\" text-anchor=\"middle\" stroke-width=\"4\" "
                      "stroke-linejoin=\"round\" paint-order=\"stroke\">%s</text></g>\n",
                      x, at.y + y_offset, text);
}

static const char *colour_of(size_t flight) {
    static const char *const colours[] = {"#0b62d6", "#b4490b", "#1a7f37", "#8250df"};
    return colours[flight % ARC_COUNT(colours)];
}

/* Labels each flight's apex, end and hazard. It is called after all curves are drawn, so that none
 * covers a caption. */
static void write_labels(struct arc_buffer *buffer, const struct arc_plot *plot,
                         struct flight_drawing *drawing) {
    for (size_t i = 0; i < plot->flight_count; i++) {
        drawing->flight = &plot->flights[i];
        const struct arc_trajectory *trajectory = &drawing->flight->trajectory;
        size_t highest = arc_trajectory_highest_index(trajectory);
        struct arc_state apex = arc_trajectory_state(trajectory, highest);
        arc_buffer_format(buffer, "<g fill=\"%s\">\n", colour_of(i));
        if (apex.t < trajectory->end.t)
            write_label(buffer, drawing, "apex", apex, arc_trajectory_depth(trajectory, highest).z,
                        -14);
        write_label(buffer, drawing, "end", trajectory->end, trajectory->end_depth.z,
                    22 + 15 * (double)i);
        arc_buffer_put(buffer, "</g>\n");
        const struct arc_hazard_hit *hit = &plot->flights[i].hazard;
        if (!hit->is_hit)
            continue;
        struct arc_state hit_state = {.t = hit->t, .x = hit->position.x, .y = hit->position.y};
        arc_buffer_put(buffer, "<g fill=\"#cf222e\">\n");
        write_label(buffer, drawing, "hazard", hit_state, hit->z, -30);
        arc_buffer_put(buffer, "</g>\n");
    }
}

static void write_flight(struct arc_output *output, const struct arc_plot *plot,
                         struct flight_drawing *drawing, size_t index) {
    const struct arc_flight *flight = drawing->flight = &plot->flights[index];
    const struct arc_trajectory *trajectory = &flight->trajectory;
    struct arc_buffer *text = &output->text;

    arc_buffer_format(text, "<g fill=\"%s\" stroke=\"%s\">\n", colour_of(index), colour_of(index));
    if (plot->space->world) {
        if (index == 0 || !plot->is_burst)
            write_body(text, drawing, 0);
        write_body(text, drawing, trajectory->count);
    }
    if (trajectory->depths) {
        arc_buffer_put(text, "<path class=\"shadow\" fill=\"none\" stroke=\"#57606a\" "
                             "stroke-opacity=\".6\" stroke-dasharray=\"4 3\" d=\"");
        arc_output_list(output, trajectory->count, write_shadow, drawing);
        arc_buffer_put(text, "\"/>\n");
    }
    arc_buffer_put(text, "<path class=\"arc\" fill=\"none\" stroke-width=\"1.6\" d=\"");
    arc_output_list(output, trajectory->count, write_curve, drawing);
    arc_buffer_put(text, "\"/>\n");
    if (plot->is_burst) {
        arc_canvas_circle(text, pixel_of(drawing, trajectory, trajectory->count), 4.5,
                          " class=\"end\" stroke=\"#fff\"");
        arc_buffer_put(text, "</g>\n");
        return;
    }
    if (plot->view->has_frames)
        write_dots(text, drawing, &plot->view->clock);
    arc_buffer_put(text, "<g fill=\"#fff\" stroke-width=\"1.6\">\n");
    arc_output_list(output, trajectory->count, write_bounce, drawing);
    arc_output_list(output, flight->collision_count, write_collision, drawing);
    arc_buffer_put(text, "</g></g>\n");
}

void arc_plot_open(struct arc_buffer *text, const char *title, const char *subtitle) {
    arc_buffer_format(text,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                      "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"system-ui, sans-serif\" "
                      "font-size=\"12\">\n<title>%s: %s</title>\n"
                      "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
                      "<text x=\"%d\" y=\"34\" font-size=\"18\" font-weight=\"600\" "
                      "fill=\"#1f2328\">%s</text>\n"
                      "<text x=\"%d\" y=\"56\" font-size=\"13\" fill=\"#57606a\">%s</text>\n",
                      ARC_CANVAS_WIDTH, ARC_CANVAS_HEIGHT, ARC_CANVAS_WIDTH, ARC_CANVAS_HEIGHT,
                      title, subtitle, ARC_CANVAS_LEFT, title, ARC_CANVAS_LEFT, subtitle);
}

static void write_svg(struct arc_output *output, const struct arc_plot *plot) {
    struct arc_buffer *text = &output->text;
    struct flight_drawing blank = {arc_canvas_fit(plot), plot->space, NULL};
    arc_plot_open(text, plot->title, plot->subtitle);
    arc_canvas_write_axes(&blank.canvas, text);

    if (plot->space->world)
        arc_plot_level(output, &blank.canvas, &plot->space->world->definition);
    if (plot->target && !blank.canvas.over_time)
        arc_canvas_circle(
            text,
            arc_canvas_point(&blank.canvas,
                             (struct arc_vec2){plot->target->x, plot->target->y + plot->target->z}),
            9, " class=\"target\" fill=\"none\" stroke=\"#cf222e\" stroke-width=\"2\"");
    for (size_t i = 0; i < plot->flight_count; i++) {
        struct flight_drawing *drawing = arc_output_keep(output, &blank, sizeof blank);
        if (drawing)
            write_flight(output, plot, drawing, i);
    }
    if (!plot->is_burst)
        write_labels(text, plot, &blank);
    arc_buffer_put(text, "</svg>\n");
}

static void write_csv(struct arc_output *output, const struct arc_plot *plot) {
    arc_csv_header(&output->text, plot->number_column, plot->depth);
    for (size_t i = 0; i < plot->flight_count; i++)
        arc_csv_frames(output, &plot->flights[i].trajectory,
                       plot->number_column ? i : ARC_NO_NUMBER, plot->view);
}

void arc_plot_write(struct arc_output *output, enum arc_format format,
                    const struct arc_plot *plot) {
    (format == ARC_CSV ? write_csv : write_svg)(output, plot);
}

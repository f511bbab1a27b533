#include "reply/canvas.h"

#include "text/unicode.h"

/* Chooses the region that a plot shows, maps it to pixels, and draws the axes. */

/* The size of the plotting area in pixels. */
static const struct arc_vec2 area = {ARC_CANVAS_RIGHT - ARC_CANVAS_LEFT,
                                     ARC_CANVAS_BOTTOM - ARC_CANVAS_TOP};

static void extend_box(struct arc_aabb *box, double x, double y) {
    box->min = (struct arc_vec2){arc_min(box->min.x, x), arc_min(box->min.y, y)};
    box->max = (struct arc_vec2){arc_max(box->max.x, x), arc_max(box->max.y, y)};
}

/* Extends the box by the curve of one segment. `lift` is 1 for the flight and 0 for its shadow. */
static void extend_by_segment(struct arc_aabb *box, const struct arc_trajectory *trajectory,
                              size_t index, double lift) {
    struct arc_segment drawn = trajectory->segments[index];
    struct arc_depth depth = arc_trajectory_depth(trajectory, index);
    drawn.start = arc_state_from_above(drawn.start, depth, lift);
    drawn.ay = depth.az + lift * drawn.ay;
    *box = arc_aabb_union(*box, arc_segment_bounds(&drawn));
    /* From above, the curve's y can turn round within a segment. */
    double turn_time = drawn.ay == 0 ? 0 : -drawn.start.vy / drawn.ay;
    struct arc_vec2 turn = arc_segment_position(&drawn, arc_clamp(turn_time, 0, drawn.duration));
    extend_box(box, turn.x, turn.y);
}

/* Returns the box around the origin, the target and all flights, and raises `duration` to that of
 * the longest flight. */
static struct arc_aabb plot_bounds(const struct arc_plot *plot, double *duration) {
    struct arc_aabb box = {{0, 0}, {0, 0}};
    if (plot->target)
        extend_box(&box, plot->target->x, plot->target->y + plot->target->z);
    for (size_t i = 0; i < plot->flight_count; i++) {
        const struct arc_trajectory *trajectory = &plot->flights[i].trajectory;
        *duration = arc_max(*duration, trajectory->end.t);
        for (size_t j = 0; j < trajectory->count; j++) {
            extend_by_segment(&box, trajectory, j, 1);
            if (trajectory->depths)
                extend_by_segment(&box, trajectory, j, 0);
        }
    }
    return box;
}

static const char *y_label_of(struct arc_axes axes, struct arc_depth_axis depth) {
    if (depth.sign == 0)
        return axes.up > 0 ? "y" : "y (downward)";
    return depth.is_z_up ? "y, with the height z drawn upward"
                         : "z, with the height y drawn upward";
}

struct arc_canvas arc_canvas_fit(const struct arc_plot *plot) {
    double duration = 0;
    struct arc_aabb box = plot_bounds(plot, &duration);
    bool has_depth = plot->depth.sign != 0;
    bool over_time = box.min.x == box.max.x && !plot->space->world && !has_depth && duration > 0;
    if (over_time)
        box.max.x = duration;
    if (plot->space->world) {
        struct arc_body body = arc_space_body(plot->space);
        extend_box(&box, box.min.x - body.width / 2, box.max.y + body.height);
        extend_box(&box, box.max.x + body.width / 2, box.min.y - (has_depth ? body.height : 0));
    }

    /* The margins leave room for the labels above an apex and below a landing. */
    struct arc_vec2 size = arc_sub(box.max, box.min);
    struct arc_vec2 middle = {box.min.x + size.x / 2, box.min.y + size.y / 2};
    double fallback = size.x + size.y > 0 ? size.x + size.y : 1;
    size = (struct arc_vec2){1.1 * (size.x > 0 ? size.x : fallback),
                             1.26 * (size.y > 0 ? size.y : fallback)};
    if (plot->space->world || has_depth) {
        double unit = 1.2 * arc_max(size.x / area.x, size.y / area.y);
        size = (struct arc_vec2){unit * area.x, unit * area.y};
    }
    struct arc_axes axes = arc_space_axes(plot->space);
    if (has_depth)
        axes = arc_axes3_ground((struct arc_axes3){axes, plot->depth});
    return (struct arc_canvas){axes,
                               over_time,
                               {{middle.x - size.x / 2, middle.y - size.y / 2},
                                {middle.x + size.x / 2, middle.y + size.y / 2}},
                               y_label_of(axes, plot->depth)};
}

struct arc_canvas arc_canvas_around(struct arc_axes axes, struct arc_aabb box) {
    struct arc_vec2 size = arc_sub(box.max, box.min);
    struct arc_vec2 middle = arc_add(box.min, arc_scale(size, 0.5));
    struct arc_vec2 half = arc_scale(area, 0.52 * arc_max(size.x / area.x, size.y / area.y));
    return (struct arc_canvas){axes,
                               false,
                               {arc_sub(middle, half), arc_add(middle, half)},
                               y_label_of(axes, (struct arc_depth_axis){0})};
}

struct arc_vec2 arc_canvas_state(const struct arc_canvas *canvas, struct arc_state state) {
    struct arc_vec2 size = arc_sub(canvas->window.max, canvas->window.min);
    struct arc_vec2 at = arc_sub((struct arc_vec2){canvas->over_time ? state.t : state.x, state.y},
                                 canvas->window.min);
    return (struct arc_vec2){ARC_CANVAS_LEFT + at.x / size.x * area.x,
                             ARC_CANVAS_BOTTOM - at.y / size.y * area.y};
}

/* Returns the smallest step of 1, 2 or 5 times a power of ten that divides `span` into at most
 * `max_steps` steps. */
static double tick_step(double span, double max_steps) {
    double power = pow(10, floor(log10(span / max_steps)));
    double mantissa = span / max_steps / power;
    return power * (mantissa <= 1 ? 1 : mantissa <= 2 ? 2 : mantissa <= 5 ? 5 : 10);
}

/* Writes the grid lines and labels of one axis. `from` and `to` are the caller's coordinates at the
 * left and right edges, or at the bottom and top. */
static void write_ticks(struct arc_buffer *buffer, double from, double to, bool is_y_axis) {
    const int max_steps = is_y_axis ? 8 : 10;
    double span = fabs(to - from);
    if (span <= ARC_MARGIN * ARC_MARGIN * fabs(from))
        return;
    double step = tick_step(span, max_steps);
    double first = ceil(arc_min(from, to) / step);
    for (int i = 0; i <= max_steps && (first + i) * step <= arc_max(from, to); i++) {
        double value = (first + i) * step;
        double fraction = (value - from) / (to - from);
        double x = ARC_CANVAS_LEFT + (is_y_axis ? 0 : fraction * area.x);
        double y = ARC_CANVAS_BOTTOM - (is_y_axis ? fraction * area.y : 0);
        arc_buffer_format(buffer,
                          "<path d=\"M%.2f %.2f%c%.0f\" stroke=\"%s\"/>"
                          "<text x=\"%.2f\" y=\"%.2f\" text-anchor=\"%s\">%.12g</text>\n",
                          x, y, is_y_axis ? 'h' : 'v', is_y_axis ? area.x : -area.y,
                          value == 0 ? "#aab2bd" : "#e9ecf0", is_y_axis ? x - 8 : x,
                          is_y_axis ? y + 4 : y + 18, is_y_axis ? "end" : "middle", value + 0.0);
    }
}

void arc_canvas_write_axes(const struct arc_canvas *canvas, struct arc_buffer *buffer) {
    struct arc_aabb window = canvas->window;
    double shift = canvas->over_time ? 0 : canvas->axes.origin.x;
    arc_buffer_put(buffer, "<g class=\"axes\" fill=\"#57606a\">\n");
    write_ticks(buffer, shift + window.min.x, shift + window.max.x, false);
    write_ticks(buffer, arc_axes_y(canvas->axes, window.min.y),
                arc_axes_y(canvas->axes, window.max.y), true);
    arc_buffer_format(buffer,
                      "<rect x=\"%d\" y=\"%d\" width=\"%.0f\" height=\"%.0f\" fill=\"none\" "
                      "stroke=\"#d0d7de\"/>\n"
                      "<text x=\"%.0f\" y=\"%d\" text-anchor=\"middle\">%s</text>\n"
                      "<text transform=\"translate(20 %.0f) rotate(-90)\" "
                      "text-anchor=\"middle\">%s</text>\n</g>\n",
                      ARC_CANVAS_LEFT, ARC_CANVAS_TOP, area.x, area.y, ARC_CANVAS_LEFT + area.x / 2,
                      ARC_CANVAS_BOTTOM + 40, canvas->over_time ? "time (s)" : "x",
                      ARC_CANVAS_TOP + area.y / 2, canvas->y_label);
}

struct arc_vec2 arc_canvas_point(const struct arc_canvas *canvas, struct arc_vec2 point) {
    return arc_canvas_state(canvas, (struct arc_state){.x = point.x, .y = point.y});
}

void arc_canvas_circle(struct arc_buffer *buffer, struct arc_vec2 at, double radius,
                       const char *attributes) {
    arc_buffer_format(buffer, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%g\"%s/>\n", at.x, at.y, radius,
                      attributes);
}

/* Writes a level's shapes and markers as SVG groups that are clipped to the plotting area. */

struct level_drawing {
    struct arc_canvas canvas;
    const struct arc_world_definition *level;
    const struct arc_solid *shapes; /* The list of shapes that is being drawn. */
};

/* Draws a gate's blocking face as an unbroken line, and an arrowhead that points the way through.
 */
static void write_gate_direction(struct arc_buffer *buffer, const struct arc_canvas *canvas,
                                 const struct arc_solid *gate) {
    struct arc_aabb box = arc_axes_local_aabb(canvas->axes, arc_solid_aabb(gate));
    box = arc_aabb_around(arc_canvas_point(canvas, box.min), arc_canvas_point(canvas, box.max));
    struct arc_vec2 half = arc_scale(arc_sub(box.max, box.min), 0.5);
    struct arc_vec2 middle = arc_add(box.min, half);
    struct arc_vec2 ahead = arc_pass_vector(gate->one_way);
    ahead.y = -ahead.y; /* In the picture y grows downward. */
    struct arc_vec2 across = {fabs(ahead.y), fabs(ahead.x)};
    struct arc_vec2 face = {middle.x + ahead.x * half.x, middle.y + ahead.y * half.y};
    struct arc_vec2 half_face = {across.x * half.x, across.y * half.y};
    double size = arc_clamp(arc_min(half.x, half.y) / 2, 3, 8);
    struct arc_vec2 back = arc_sub(middle, arc_scale(ahead, size / 2));
    const struct arc_vec2 points[] = {
        arc_sub(face, half_face), arc_add(face, half_face), arc_sub(back, arc_scale(across, size)),
        arc_add(back, arc_scale(ahead, size)), arc_add(back, arc_scale(across, size))};
    arc_buffer_put(buffer, "<path class=\"gate\" d=\"");
    for (size_t i = 0; i < ARC_COUNT(points); i++)
        arc_buffer_format(buffer, "%c%.2f %.2f", "MLMLL"[i], points[i].x, points[i].y);
    arc_buffer_put(buffer, "\" fill=\"none\" stroke-width=\"2\"/>\n");
}

static void write_solid(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct level_drawing *drawing = context;
    const struct arc_canvas *canvas = &drawing->canvas;
    const struct arc_solid *solid = &drawing->shapes[index];
    if (!arc_aabb_intersects(canvas->window,
                             arc_axes_local_aabb(canvas->axes, arc_solid_aabb(solid))))
        return;
    struct arc_rectangle box = solid->rectangle;
    const struct arc_vec2 corners[] = {{box.x, box.y},
                                       {box.x + box.width, box.y},
                                       {box.x + box.width, box.y + box.height},
                                       {box.x, box.y + box.height}};
    const struct arc_vec2 *points = solid->point_count ? solid->points : corners;
    size_t count = solid->point_count ? solid->point_count : ARC_COUNT(corners);

    arc_buffer_put(buffer, "<path d=\"");
    for (size_t i = 0; i < count; i++) {
        struct arc_vec2 at = arc_canvas_point(canvas, arc_axes_local(canvas->axes, points[i]));
        arc_buffer_format(buffer, "%c%.2f %.2f", i ? 'L' : 'M', at.x, at.y);
    }
    arc_buffer_put(buffer, solid->open ? "\" fill=\"none\" stroke-width=\"2\"" : "Z\"");
    arc_buffer_put(buffer,
                   solid->one_way ? " fill-opacity=\".3\" stroke-dasharray=\"5 3\"/>\n" : "/>\n");
    if (arc_is_gate(solid->one_way))
        write_gate_direction(buffer, canvas, solid);
}

/* Writes the first characters of a marker's name as XML text. It escapes markup, and leaves out
 * characters that XML does not allow. */
static void write_escaped_name(struct arc_buffer *buffer, const char *text) {
    enum { MAX_CHARACTERS = 24 };
    const char *end = text + strlen(text);
    for (size_t characters = 0; text < end && characters < MAX_CHARACTERS; characters++) {
        size_t length = (unsigned char)*text < 0x80 ? 1 : arc_utf8_length(text, end);
        bool is_noncharacter = strncmp(text, "\xEF\xBF", 2) == 0 && (unsigned char)text[2] >= 0xBE;
        if (strchr("&<>", *text))
            arc_buffer_format(buffer, "&#%d;", *text);
        else if ((unsigned char)*text >= ' ' && !is_noncharacter)
            arc_buffer_append(buffer, text, length);
        text += length ? length : 1;
    }
}

static void write_marker(struct arc_buffer *buffer, const void *context, size_t index) {
    const struct level_drawing *drawing = context;
    const struct arc_canvas *canvas = &drawing->canvas;
    const struct arc_marker *marker = &drawing->level->markers[index];
    struct arc_solid shape = {.rectangle = marker->box};
    struct arc_aabb box = arc_axes_local_aabb(canvas->axes, arc_solid_aabb(&shape));
    if (!arc_aabb_intersects(canvas->window, box))
        return;
    struct arc_vec2 top =
        arc_canvas_point(canvas, (struct arc_vec2){(box.min.x + box.max.x) / 2, box.max.y});
    if (marker->box.width > 0 || marker->box.height > 0)
        write_solid(buffer, &(struct level_drawing){*canvas, .shapes = &shape}, 0);
    else
        arc_canvas_circle(buffer, top, 3, "");
    const char *name = marker->name && *marker->name ? marker->name : marker->class_name;
    if (!name || !*name)
        return;
    arc_buffer_format(buffer, "<text x=\"%.2f\" y=\"%.2f\" fill=\"#8250df\" stroke=\"none\">",
                      top.x, top.y - 6);
    write_escaped_name(buffer, name);
    arc_buffer_put(buffer, "</text>\n");
}

static void write_group(struct arc_output *output, struct level_drawing drawing, const char *name,
                        const char *style, size_t count, arc_item_writer *write) {
    const struct level_drawing *copy = arc_output_keep(output, &drawing, sizeof drawing);
    if (!copy)
        return;
    arc_buffer_format(&output->text, "<g class=\"%s\" clip-path=\"url(#frame)\" %s>\n", name,
                      style);
    arc_output_list(output, count, write, copy);
    arc_buffer_put(&output->text, "</g>\n");
}

void arc_plot_level(struct arc_output *output, const struct arc_canvas *canvas,
                    const struct arc_world_definition *level) {
    struct level_drawing drawing = {*canvas, level, NULL};
    arc_buffer_format(
        &output->text, "<clipPath id=\"frame\"><path d=\"M%d %dH%dV%dH%dZ\"/></clipPath>\n",
        ARC_CANVAS_LEFT, ARC_CANVAS_TOP, ARC_CANVAS_RIGHT, ARC_CANVAS_BOTTOM, ARC_CANVAS_LEFT);
    drawing.shapes = level->solids;
    write_group(output, drawing, "level", "fill=\"#d3d9e0\" stroke=\"#7d8793\"", level->solid_count,
                write_solid);
    drawing.shapes = level->ladders;
    if (level->ladder_count)
        write_group(
            output, drawing, "ladders",
            "fill=\"#d4a72c\" fill-opacity=\".3\" stroke=\"#9a6700\" stroke-dasharray=\"2 3\"",
            level->ladder_count, write_solid);
    drawing.shapes = level->hazards;
    if (level->hazard_count)
        write_group(output, drawing, "hazards",
                    "fill=\"#cf222e\" fill-opacity=\".35\" stroke=\"#cf222e\"", level->hazard_count,
                    write_solid);
    if (level->marker_count)
        write_group(output, drawing, "markers",
                    "fill=\"none\" stroke=\"#8250df\" stroke-opacity=\".45\" font-size=\"10\" "
                    "text-anchor=\"middle\"",
                    level->marker_count, write_marker);
}

/* The canvas of an SVG plot, which maps solver coordinates to pixels and draws the grid and the
 * axes. Up in the game is always up in the plot; the request's y axis changes only the labels. */
#ifndef ARC_REPLY_CANVAS_H
#define ARC_REPLY_CANVAS_H

#include "core/collision/space.h"
#include "reply/frames.h"
#include "reply/output.h"
#include "text/buffer.h"

/* What a CSV or SVG reply shows. Everything that it points to must outlive the output, except for
 * the title and the subtitle. */
struct arc_plot {
    const char *title, *subtitle; /* These are not escaped, so they must hold no markup. */
    const struct arc_flight *flights;
    size_t flight_count;
    const struct arc_view *view;
    const struct arc_space *space;
    const struct arc_vec3 *target; /* In solver coordinates, or NULL. */
    /* The depth axis of flights that have one. They are drawn from above, over their shadows. */
    struct arc_depth_axis depth;
    /* The name of the CSV column that tells several flights apart, or NULL if there is just one. */
    const char *number_column;
    bool is_burst; /* There may be many flights, so they get no captions and no frames. */
};

/* The size of the image and the edges of its plotting area, in pixels. */
enum {
    ARC_CANVAS_WIDTH = 880,
    ARC_CANVAS_HEIGHT = 500,
    ARC_CANVAS_LEFT = 80,
    ARC_CANVAS_RIGHT = ARC_CANVAS_WIDTH - 32,
    ARC_CANVAS_TOP = 76,
    ARC_CANVAS_BOTTOM = ARC_CANVAS_HEIGHT - 56,
};

struct arc_canvas {
    struct arc_axes axes;
    /* Nothing moves sideways, so the horizontal axis shows time and not x. */
    bool over_time;
    struct arc_aabb window; /* The visible region, in solver coordinates. */
    const char *y_label;    /* The name of the vertical axis. */
};

/* Returns a canvas that shows the plot's trajectories and target. With a level or a depth, both
 * axes have the same scale. */
struct arc_canvas arc_canvas_fit(const struct arc_plot *plot);

/* Returns a canvas that shows all of `box` with a small margin, at one scale on both axes. */
struct arc_canvas arc_canvas_around(struct arc_axes axes, struct arc_aabb box);

/* Returns the pixel at which to draw a state that is in solver coordinates. */
struct arc_vec2 arc_canvas_state(const struct arc_canvas *canvas, struct arc_state state);

/* Returns the pixel at which to draw a point that is in solver coordinates. */
struct arc_vec2 arc_canvas_point(const struct arc_canvas *canvas, struct arc_vec2 point);

/* Writes an SVG circle. `at` and `radius` are in pixels. `attributes` is empty or starts with a
 * space. */
void arc_canvas_circle(struct arc_buffer *buffer, struct arc_vec2 at, double radius,
                       const char *attributes);

/* Writes the grid, its labels, the border and the names of the axes. */
void arc_canvas_write_axes(const struct arc_canvas *canvas, struct arc_buffer *buffer);

/* Draws a level in an SVG plot: its solids, ladders, hazards and markers. */

/* Draws the parts of the level that are visible on the canvas. `level` must outlive the output. */
void arc_plot_level(struct arc_output *output, const struct arc_canvas *canvas,
                    const struct arc_world_definition *level);

#endif

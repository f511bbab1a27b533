/* Charges frames to the budget, and writes them as JSON or CSV. Frames are most of a typical reply,
 * so they are sampled and formatted a block at a time, column by column, and then joined into
 * rows. */
#include "reply/frames.h"

#include "reply/json_write.h"
#include "text/column.h"

#include <stdio.h>

bool arc_view_spend_frames(const struct arc_view *view, double count, struct arc_budget *budget,
                           struct arc_problem *problem) {
    size_t left = budget->frames;
    if (!view->has_frames)
        return true;
    if (count <= (double)left) {
        budget->frames -= (size_t)count;
        return true;
    }
    bool is_uneven = view->clock.length_count > 0;
    return arc_fail(problem, ARC_LIMIT, is_uneven ? "frame_times" : "fps",
                    "this takes %s%.12g frames, and %zu are left of the limit of %d frames a "
                    "request; ask for fewer, or send \"frames\": false and use the segments",
                    is_uneven ? "at least " : "", count, left, ARC_MAX_FRAMES);
}

bool arc_view_spend_flights(const struct arc_view *view, const struct arc_flight *flights,
                            size_t count, struct arc_budget *budget, struct arc_problem *problem) {
    double frames = 0;
    for (size_t i = 0; i < count && view->has_frames; i++)
        frames += arc_sampler_count(&flights[i].trajectory, &view->clock, budget->frames);
    return arc_view_spend_frames(view, frames, budget, problem);
}

/* The sampler's columns. Y is the height and Z is the depth, whatever the caller names them. The
 * two horizontal velocities come last, because they are not formatted with the others. */
enum column { T, X, Y, VY, STEP_VY, Z, VX, VZ, COLUMNS };

/* The sizes of a row in bytes. */
enum { TYPICAL_ROW_SIZE = 96, MAX_ROW_SIZE = COLUMNS * (ARC_NUMBER_SIZE + 12) };
_Static_assert((int)ARC_FRAMES_AT_ONCE <= (int)ARC_COLUMN_LENGTH,
               "a column is formatted in one call");

/* The state of a producer that writes one trajectory's frames. */
struct frame_producer {
    struct arc_sampler sampler;
    int decimals;
    char number[8]; /* CSV's first column with its comma, or empty if there is no such column. */
};

/* The text between two numbers. It is padded so that one fixed-size store can write it. */
struct column_separator {
    char text[16];
    size_t length;
};
#define SEPARATOR(text)                                                                            \
    { text, sizeof(text) - 1 }

/* The columns of a row in their order, the separator before each, and the one after the last. */
struct row_layout {
    size_t count;
    enum column order[COLUMNS];
    struct column_separator before[COLUMNS], after;
};

#define FLAT_ORDER                                                                                 \
    6, {                                                                                           \
        T, X, Y, VX, VY, STEP_VY                                                                   \
    }
#define Y_UP_ORDER                                                                                 \
    8, {                                                                                           \
        T, X, Y, Z, VX, VY, VZ, STEP_VY                                                            \
    }
#define Z_UP_ORDER                                                                                 \
    8, {                                                                                           \
        T, X, Z, Y, VX, VZ, VY, STEP_VY                                                            \
    }
#define KEY(name) SEPARATOR(",\"" name "\":")
#define JSON_3D_SEPARATORS(step)                                                                   \
    {SEPARATOR("{\"t\":"),                                                                         \
     KEY("x"),                                                                                     \
     KEY("y"),                                                                                     \
     KEY("z"),                                                                                     \
     KEY("vx"),                                                                                    \
     KEY("vy"),                                                                                    \
     KEY("vz"),                                                                                    \
     KEY(step)},                                                                                   \
        SEPARATOR("},")
#define COMMA SEPARATOR(",")
#define CSV_SEPARATORS                                                                             \
    {SEPARATOR(""), COMMA, COMMA, COMMA, COMMA, COMMA, COMMA, COMMA}, SEPARATOR("\n")

static const struct row_layout flat_json = {
    FLAT_ORDER,
    {SEPARATOR("{\"t\":"), KEY("x"), KEY("y"), KEY("vx"), KEY("vy"), KEY("step_vy")},
    SEPARATOR("},")};
static const struct row_layout y_up_json = {Y_UP_ORDER, JSON_3D_SEPARATORS("step_vy")};
static const struct row_layout z_up_json = {Z_UP_ORDER, JSON_3D_SEPARATORS("step_vz")};
static const struct row_layout flat_csv = {FLAT_ORDER, CSV_SEPARATORS};
static const struct row_layout y_up_csv = {Y_UP_ORDER, CSV_SEPARATORS};
static const struct row_layout z_up_csv = {Z_UP_ORDER, CSV_SEPARATORS};

__attribute__((always_inline)) static inline char *
put_separator(char *at, const struct column_separator *separator) {
    return (char *)memcpy(at, separator->text, separator->length <= 8 ? 8 : 16) + separator->length;
}

/* A block of frames, both as numbers and formatted. */
struct frame_block {
    size_t count;
    struct arc_frame_columns columns;
    struct arc_formatted_column formatted[VX];
};

static inline const double *column(const struct frame_block *block, size_t index) {
    const struct arc_frame_columns *all = &block->columns;
    return (const double *[]){all->t,       all->x, all->y,  all->vy,
                              all->step_vy, all->z, all->vx, all->vz}[index];
}

/* Samples and formats about as many frames as fit in `capacity` bytes, up to one block. */
static void fill_block(struct frame_block *block, struct frame_producer *rows, size_t capacity) {
    size_t wanted = capacity / TYPICAL_ROW_SIZE + 1;
    block->count = arc_sampler_fill(&rows->sampler, &block->columns,
                                    wanted < ARC_FRAMES_AT_ONCE ? wanted : ARC_FRAMES_AT_ONCE);
#pragma GCC unroll 5
    for (size_t i = T; i < Z; i++)
        arc_column_format(&block->formatted[i], column(block, i), block->count, rows->decimals);
    if (rows->sampler.trajectory->depths)
        arc_column_format(&block->formatted[Z], column(block, Z), block->count, rows->decimals);
}

/* A number and its text. A horizontal velocity seldom changes, so its text is reused from row to
 * row. */
struct cached_number {
    double value;
    size_t length;
    char text[ARC_NUMBER_SIZE];
};

__attribute__((always_inline)) static inline char *put_cached(char *at, struct cached_number *cache,
                                                              double value, int decimals) {
    enum { TYPICAL_LENGTH = 16 };
    if (!ARC_LIKELY(value == cache->value)) {
        cache->value = value;
        cache->length = (size_t)(arc_put_fixed(cache->text, value, decimals) - cache->text);
    }
    memcpy(at, cache->text, TYPICAL_LENGTH);
    if (!ARC_LIKELY(cache->length <= TYPICAL_LENGTH))
        memcpy(at, cache->text, sizeof cache->text);
    return at + cache->length;
}

/* Writes rows as an arc_producer does. It is inlined into each caller, so that the layout becomes
 * compile-time constants. */
__attribute__((always_inline)) static inline bool write_rows(struct frame_producer *rows,
                                                             struct arc_buffer *buffer,
                                                             size_t until,
                                                             const struct row_layout *layout) {
    const int decimals = rows->decimals;
    struct cached_number vx = {0, 1, "0"};
    struct cached_number vz = vx;
    struct frame_block block;
    while (buffer->length < until && !rows->sampler.finished) {
        fill_block(&block, rows, until - buffer->length);
        for (size_t row = 0; row < block.count; row++) {
            char *at = arc_buffer_reserve(buffer, MAX_ROW_SIZE);
            if (!at)
                return false;
            if (!layout->before[0].length && rows->number[0])
                at = arc_put(at, rows->number);
#pragma GCC unroll 8
            for (size_t i = 0; i < layout->count; i++) {
                enum column index = layout->order[i];
                const double *values = column(&block, index);
                at = put_separator(at, &layout->before[i]);
                at = index >= VX
                         ? put_cached(at, index == VX ? &vx : &vz, values[row], decimals)
                         : arc_column_put(at, &block.formatted[index], values, row, decimals);
            }
            arc_buffer_commit(buffer, put_separator(at, &layout->after));
        }
    }
    return !rows->sampler.finished;
}

/* This is apart from produce_json, so that the code for the usual frames stays compact. */
__attribute__((noinline)) static bool write_3d_json_rows(struct frame_producer *rows,
                                                         struct arc_buffer *buffer, size_t until) {
    return rows->sampler.trajectory->depth_axis.is_z_up
               ? write_rows(rows, buffer, until, &z_up_json)
               : write_rows(rows, buffer, until, &y_up_json);
}

static bool produce_json(void *state, struct arc_buffer *buffer, size_t until) {
    struct frame_producer *rows = state;
    size_t before = buffer->length;
    bool has_more = rows->sampler.trajectory->depths ? write_3d_json_rows(rows, buffer, until)
                                                     : write_rows(rows, buffer, until, &flat_json);
    /* Removes the comma after the last frame. */
    buffer->length -= !has_more && buffer->length > before;
    return has_more;
}

static bool produce_csv(void *state, struct arc_buffer *buffer, size_t until) {
    struct frame_producer *rows = state;
    const struct arc_trajectory *trajectory = rows->sampler.trajectory;
    return !trajectory->depths              ? write_rows(rows, buffer, until, &flat_csv)
           : trajectory->depth_axis.is_z_up ? write_rows(rows, buffer, until, &z_up_csv)
                                            : write_rows(rows, buffer, until, &y_up_csv);
}

static struct frame_producer start_rows(const struct arc_trajectory *trajectory,
                                        const struct arc_view *view) {
    return (struct frame_producer){arc_sampler_start(trajectory, &view->clock), view->decimals, ""};
}

void arc_json_frames(struct arc_output *output, const struct arc_trajectory *trajectory,
                     const struct arc_view *view) {
    struct frame_producer rows = start_rows(trajectory, view);
    arc_json_open(&output->text, "frames", '[');
    arc_output_produce(output, produce_json, &rows, sizeof rows);
    arc_json_close(&output->text, ']');
}

void arc_csv_header(struct arc_buffer *text, const char *number_column,
                    struct arc_depth_axis depth) {
    if (number_column) {
        arc_buffer_put(text, number_column);
        arc_buffer_put(text, ",");
    }
    arc_buffer_put(text, depth.sign == 0 ? "t,x,y,vx,vy,step_vy\n"
                         : depth.is_z_up ? "t,x,y,z,vx,vy,vz,step_vz\n"
                                         : "t,x,y,z,vx,vy,vz,step_vy\n");
}

void arc_csv_frames(struct arc_output *output, const struct arc_trajectory *trajectory,
                    size_t number, const struct arc_view *view) {
    struct frame_producer rows = start_rows(trajectory, view);
    if (number != ARC_NO_NUMBER)
        snprintf(rows.number, sizeof rows.number, "%hu,", (unsigned short)number);
    arc_output_produce(output, produce_csv, &rows, sizeof rows);
}

/* Charges frames to the budget, and writes them as JSON or CSV. Frames are most of a typical reply,
 * so they are sampled and formatted a block at a time, column by column, and then joined into
 * rows. */
#include "reply/frames.h"

#include "reply/json_write.h"
#include "text/column.h"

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

/* VX is the index of the column vx. The two row sizes are in bytes. */
enum {
    VX = 3,
    COLUMNS = 6,
    TYPICAL_ROW_SIZE = 96,
    MAX_ROW_SIZE = COLUMNS * (ARC_NUMBER_SIZE + 12)
};
_Static_assert((int)ARC_FRAMES_AT_ONCE <= (int)ARC_COLUMN_LENGTH,
               "a column is formatted in one call");

/* The state of a producer that writes one trajectory's frames. */
struct frame_producer {
    struct arc_sampler sampler;
    int decimals;
    char solution; /* The digit for CSV's first column, or 0 if there is no such column. */
};

/* The text between two numbers. It is padded so that one fixed-size store can write it. */
struct column_separator {
    char text[16];
    size_t length;
};
#define SEPARATOR(text)                                                                            \
    { text, sizeof(text) - 1 }

/* The separators that go before each column of a row, and after the last one. */
struct row_separators {
    struct column_separator before[COLUMNS], after;
};

static const struct row_separators json_punctuation = {
    {SEPARATOR("{\"t\":"), SEPARATOR(",\"x\":"), SEPARATOR(",\"y\":"), SEPARATOR(",\"vx\":"),
     SEPARATOR(",\"vy\":"), SEPARATOR(",\"step_vy\":")},
    SEPARATOR("},")};
static const struct row_separators csv_punctuation = {
    {SEPARATOR(""), SEPARATOR(","), SEPARATOR(","), SEPARATOR(","), SEPARATOR(","), SEPARATOR(",")},
    SEPARATOR("\n")};

__attribute__((always_inline)) static inline char *
put_separator(char *at, const struct column_separator *separator) {
    return (char *)memcpy(at, separator->text, separator->length <= 8 ? 8 : 16) + separator->length;
}

/* A block of frames, both as numbers and formatted. */
struct frame_block {
    size_t count;
    struct arc_frame_columns columns;
    struct arc_formatted_column formatted[COLUMNS];
};

static inline const double *column(const struct frame_block *block, size_t index) {
    const struct arc_frame_columns *all = &block->columns;
    return (const double *[]){all->t, all->x, all->y, all->vx, all->vy, all->step_vy}[index];
}

/* Samples and formats about as many frames as fit in `capacity` bytes, up to one block. */
static void fill_block(struct frame_block *block, struct frame_producer *rows, size_t capacity) {
    size_t wanted = capacity / TYPICAL_ROW_SIZE + 1;
    block->count = arc_sampler_fill(&rows->sampler, &block->columns,
                                    wanted < ARC_FRAMES_AT_ONCE ? wanted : ARC_FRAMES_AT_ONCE);
#pragma GCC unroll 6
    for (size_t i = 0; i < COLUMNS; i++)
        if (i != VX)
            arc_column_format(&block->formatted[i], column(block, i), block->count, rows->decimals);
}

/* A number and its text. vx seldom changes, so its text is reused from row to row. */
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

/* Writes rows as an arc_producer does. It is inlined into each caller, so that the punctuation
 * becomes compile-time constants. */
__attribute__((always_inline)) static inline bool
write_rows(struct frame_producer *rows, struct arc_buffer *buffer, size_t until,
           const struct row_separators *punctuation) {
    const int decimals = rows->decimals;
    struct cached_number vx = {0, 1, "0"};
    struct frame_block block;
    while (buffer->length < until && !rows->sampler.finished) {
        fill_block(&block, rows, until - buffer->length);
        for (size_t row = 0; row < block.count; row++) {
            char *at = arc_buffer_reserve(buffer, MAX_ROW_SIZE);
            if (!at)
                return false;
            if (!punctuation->before[0].length && rows->solution)
                at = arc_put_bytes(at, (char[]){rows->solution, ','}, 2);
#pragma GCC unroll 6
            for (size_t i = 0; i < COLUMNS; i++) {
                at = put_separator(at, &punctuation->before[i]);
                at = i == VX ? put_cached(at, &vx, block.columns.vx[row], decimals)
                             : arc_column_put(at, &block.formatted[i], column(&block, i), row,
                                              decimals);
            }
            arc_buffer_commit(buffer, put_separator(at, &punctuation->after));
        }
    }
    return !rows->sampler.finished;
}

static bool produce_json(void *rows, struct arc_buffer *buffer, size_t until) {
    size_t before = buffer->length;
    bool has_more = write_rows(rows, buffer, until, &json_punctuation);
    /* Removes the comma after the last frame. */
    buffer->length -= !has_more && buffer->length > before;
    return has_more;
}

static bool produce_csv(void *rows, struct arc_buffer *buffer, size_t until) {
    return write_rows(rows, buffer, until, &csv_punctuation);
}

static struct frame_producer start_rows(const struct arc_trajectory *trajectory,
                                        const struct arc_view *view) {
    return (struct frame_producer){arc_sampler_start(trajectory, &view->clock), view->decimals, 0};
}

void arc_json_frames(struct arc_output *output, const struct arc_trajectory *trajectory,
                     const struct arc_view *view) {
    struct frame_producer rows = start_rows(trajectory, view);
    arc_json_open(&output->text, "frames", '[');
    arc_output_produce(output, produce_json, &rows, sizeof rows);
    arc_json_close(&output->text, ']');
}

void arc_csv_frames(struct arc_output *output, const struct arc_flight *flights, size_t count,
                    bool numbered, const struct arc_view *view) {
    arc_buffer_put(&output->text, numbered ? "solution," : "");
    arc_buffer_put(&output->text, "t,x,y,vx,vy,step_vy\n");
    for (size_t i = 0; i < count; i++) {
        struct frame_producer rows = start_rows(&flights[i].trajectory, view);
        if (numbered)
            rows.solution = (char)('0' + i);
        arc_output_produce(output, produce_csv, &rows, sizeof rows);
    }
}

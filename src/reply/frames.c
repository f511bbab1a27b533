#include "reply/frames.h"

#include "reply/json_write.h"
#include "text/column.h"

enum { VX = 3, COLUMNS = 6, USUAL_ROW = 96, ROW_SIZE = COLUMNS * (ARC_NUMBER_SIZE + 12) };
_Static_assert((int)ARC_FRAMES_AT_ONCE <= (int)ARC_COLUMN_LENGTH, "a column is spelled in one go");

struct rows {
    struct arc_sampler sampler;
    int decimals;
    char solution; /* the digit in CSV's first column, or 0 for none */
};

/* Padded, so that it is written with one store. */
struct mark {
    char text[16];
    size_t length;
};
#define MARK(text)                                                                                 \
    { text, sizeof(text) - 1 }

/* What stands before each column, and after the last. */
struct punctuation {
    struct mark before[COLUMNS], after;
};

static const struct punctuation json_marks = {{MARK("{\"t\":"), MARK(",\"x\":"), MARK(",\"y\":"),
                                               MARK(",\"vx\":"), MARK(",\"vy\":"),
                                               MARK(",\"step_vy\":")},
                                              MARK("},")};
static const struct punctuation csv_marks = {
    {MARK(""), MARK(","), MARK(","), MARK(","), MARK(","), MARK(",")}, MARK("\n")};

__attribute__((always_inline)) static inline char *put_mark(char *at, const struct mark *mark) {
    return (char *)memcpy(at, mark->text, mark->length <= 8 ? 8 : 16) + mark->length;
}

struct block {
    size_t count;
    struct arc_columns columns;
    struct arc_spelled_column spelled[COLUMNS];
};

static inline const double *column(const struct block *block, size_t index) {
    const struct arc_columns *all = &block->columns;
    return (const double *[]){all->t, all->x, all->y, all->vx, all->vy, all->step_vy}[index];
}

/* Takes about as many frames as fill `room` bytes. */
static void fill(struct block *block, struct rows *rows, size_t room) {
    size_t wanted = room / USUAL_ROW + 1;
    block->count = arc_sampler_fill(&rows->sampler, &block->columns,
                                    wanted < ARC_FRAMES_AT_ONCE ? wanted : ARC_FRAMES_AT_ONCE);
#pragma GCC unroll 6
    for (size_t i = 0; i < COLUMNS; i++)
        if (i != VX)
            arc_column_spell(&block->spelled[i], column(block, i), block->count, rows->decimals);
}

/* vx seldom changes, so its text is kept from row to row. */
struct kept {
    double value;
    size_t length;
    char text[ARC_NUMBER_SIZE];
};

__attribute__((always_inline)) static inline char *put_kept(char *at, struct kept *kept,
                                                            double value, int decimals) {
    enum { USUAL = 16 };
    if (!ARC_LIKELY(value == kept->value)) {
        kept->value = value;
        kept->length = (size_t)(arc_put_fixed(kept->text, value, decimals) - kept->text);
    }
    memcpy(at, kept->text, USUAL);
    if (!ARC_LIKELY(kept->length <= USUAL))
        memcpy(at, kept->text, sizeof kept->text);
    return at + kept->length;
}

/* Inlined into each caller, where the punctuation becomes constants. */
__attribute__((always_inline)) static inline bool write_rows(struct rows *rows,
                                                             struct arc_buffer *buffer,
                                                             size_t until,
                                                             const struct punctuation *marks) {
    const int decimals = rows->decimals;
    struct kept vx = {0, 1, "0"};
    struct block block;
    while (buffer->length < until && !rows->sampler.finished) {
        fill(&block, rows, until - buffer->length);
        for (size_t row = 0; row < block.count; row++) {
            char *at = arc_buffer_reserve(buffer, ROW_SIZE);
            if (!at)
                return false;
            if (!marks->before[0].length && rows->solution)
                at = arc_put_bytes(at, (char[]){rows->solution, ','}, 2);
#pragma GCC unroll 6
            for (size_t i = 0; i < COLUMNS; i++) {
                at = put_mark(at, &marks->before[i]);
                at = i == VX
                         ? put_kept(at, &vx, block.columns.vx[row], decimals)
                         : arc_column_put(at, &block.spelled[i], column(&block, i), row, decimals);
            }
            arc_buffer_commit(buffer, put_mark(at, &marks->after));
        }
    }
    return !rows->sampler.finished;
}

static bool produce_json(void *rows, struct arc_buffer *buffer, size_t until) {
    size_t before = buffer->length;
    bool has_more = write_rows(rows, buffer, until, &json_marks);
    buffer->length -= !has_more && buffer->length > before; /* the last comma */
    return has_more;
}

static bool produce_csv(void *rows, struct arc_buffer *buffer, size_t until) {
    return write_rows(rows, buffer, until, &csv_marks);
}

static struct rows start_rows(const struct arc_trajectory *trajectory,
                              const struct arc_view *view) {
    return (struct rows){arc_sampler_start(trajectory, &view->clock), view->decimals, 0};
}

void arc_json_frames(struct arc_output *output, const struct arc_trajectory *trajectory,
                     const struct arc_view *view) {
    struct rows rows = start_rows(trajectory, view);
    arc_json_open(&output->text, "frames", '[');
    arc_output_produce(output, produce_json, &rows, sizeof rows);
    arc_json_close(&output->text, ']');
}

void arc_csv_frames(struct arc_output *output, const struct arc_flight *flights, size_t count,
                    bool numbered, const struct arc_view *view) {
    arc_buffer_put(&output->text, numbered ? "solution," : "");
    arc_buffer_put(&output->text, "t,x,y,vx,vy,step_vy\n");
    for (size_t i = 0; i < count; i++) {
        struct rows rows = start_rows(&flights[i].trajectory, view);
        if (numbered)
            rows.solution = (char)('0' + i);
        arc_output_produce(output, produce_csv, &rows, sizeof rows);
    }
}

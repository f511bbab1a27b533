/* Stores a grid's cells, and reports the symbols that the legend lacks. */
#include "level/grid/rows.h"

#include "text/names.h"
#include "text/unicode.h"

#include <stdarg.h>
#include <stdio.h>

bool arc_grid_rows_reserve(struct arc_grid_rows *rows, size_t row_count, size_t cell_count) {
    struct arc_import *import = rows->import;
    if (row_count > ARC_MAX_GRID_ROWS)
        return arc_import_fail(import, ARC_LIMIT, NULL, "the grid has %zu rows; the limit is %d",
                               row_count, ARC_MAX_GRID_ROWS);
    if (cell_count > ARC_MAX_CELLS)
        return arc_import_fail(import, ARC_LIMIT, NULL, "the grid has %zu cells; the limit is %d",
                               cell_count, ARC_MAX_CELLS);
    rows->chunks = arc_import_allocate(import, row_count + 1, sizeof *rows->chunks);
    rows->next_cell = arc_import_allocate(import, cell_count + 1, sizeof *rows->next_cell);
    return !import->failed;
}

void arc_grid_rows_start_row(struct arc_grid_rows *rows, size_t line) {
    rows->chunks[rows->at.row] =
        (struct arc_chunk){.y = (int32_t)rows->at.row, .height = 1, .cells = rows->next_cell};
    rows->at = (struct arc_grid_position){rows->at.row + 1, 0, line};
}

void arc_grid_rows_refuse(struct arc_grid_rows *rows, struct arc_grid_position at,
                          const char *format, ...) {
    struct arc_import *import = rows->import;
    if (import->failed)
        return;
    char cause[ARC_DETAIL_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);

    char field[ARC_FIELD_SIZE] = "";
    if (rows->path)
        arc_field_path_format(
            field, at.line ? rows->path : &(struct arc_field_path){rows->path, NULL, at.row - 1});
    char line[40] = "";
    if (at.line && at.line != at.row)
        snprintf(line, sizeof line, " (line %zu)", at.line);
    arc_import_set_problem(import, ARC_INVALID, field, "row %zu%s, column %zu of the grid %s",
                           at.row, line, at.column, cause);
    import->problem->row = at.row;
    import->problem->column = at.column;
    import->problem->line = at.line;
}

static void refuse_symbol(struct arc_grid_rows *rows, struct arc_text symbol) {
    struct arc_name_list known = {.max_length = 300};
    for (size_t i = 0; i < rows->legend->count && !known.full; i++)
        arc_name_list_add(&known, rows->legend->entries[i].symbol.data);
    /* A tab or a no-break space cannot be seen, and many characters look like one another. */
    uint32_t code = arc_first_code_point(symbol);
    char code_name[16] = "";
    if (code < ' ' || code > '~')
        snprintf(code_name, sizeof code_name, " (U+%04X)", (unsigned)code);
    arc_grid_rows_refuse(rows, rows->at,
                         "has \"%.*s\"%s, which is not in the legend; that has %s%s",
                         (int)(symbol.length < 40 ? symbol.length : 40), symbol.data, code_name,
                         arc_name_list_text(&known), rows->advice ? rows->advice : "");
}

void arc_grid_rows_add(struct arc_grid_rows *rows, struct arc_text symbol) {
    rows->at.column++;
    uint32_t cell = arc_legend_find(rows->legend, symbol);
    if (cell == ARC_UNKNOWN_SYMBOL) {
        enum arc_empty_symbol empty = arc_empty_symbol_of(symbol);
        if (empty == ARC_NOT_EMPTY)
            refuse_symbol(rows, symbol);
        if (empty == ARC_EMPTY_ZERO && !rows->first_zero.row)
            rows->first_zero = rows->at;
        rows->has_minus_one |= empty == ARC_EMPTY_MINUS_ONE;
        cell = 0;
    }
    *rows->next_cell++ = cell;
    rows->chunks[rows->at.row - 1].width++;
}

void arc_grid_rows_add_characters(struct arc_grid_rows *rows, struct arc_text text) {
    for (size_t at = 0, length = 0; at < text.length && !rows->import->failed; at += length) {
        length = arc_character_length(text.data + at, text.data + text.length);
        arc_grid_rows_add(rows, (struct arc_text){text.data + at, length});
    }
}

bool arc_grid_rows_finish(struct arc_grid_rows *rows) {
    if (rows->has_minus_one && rows->first_zero.row)
        arc_grid_rows_refuse(rows, rows->first_zero,
                             "has 0, which is not in the legend. Where -1 is the empty cell, as in "
                             "Tiled's CSV, 0 is the first tile; add it to the legend, as none if "
                             "it is empty too");
    return arc_import_can_continue(rows->import);
}

/* Splits a text into lines and cells. One pass finds out how the text is laid out, and a second
 * adds the rows. */
#include "level/grid/grid_text.h"

#include "text/number.h"
#include "text/unicode.h"

/* How a text is laid out. A blank cell is a space in a grid of characters, or a cell with nothing
 * in it in CSV. Those at the end of a line never count, because editors and spreadsheets add and
 * remove them freely. */
struct text_layout {
    char separator;    /* '\0' if each character is a cell */
    bool keeps_spaces; /* The legend gives the space a meaning, so it is not a blank cell. */
    bool has_blank_cells;
    size_t first_line, last_line; /* the first and last that have a symbol, counted from 1 */
    size_t max_cells;
};

static bool is_padding(char byte) {
    return byte == ' ' || byte == '\t';
}

static void skip_bytes(struct arc_text *text, size_t count) {
    *text = (struct arc_text){text->data + count, text->length - count};
}

/* Removes the first line from `rest` and returns it. A line ends in LF, CRLF or CR, or in the
 * CR CR LF that results from converting CRLF a second time. */
static struct arc_text take_line(struct arc_text *rest) {
    struct arc_text line = {rest->data, 0};
    while (line.length < rest->length && line.data[line.length] != '\n' &&
           line.data[line.length] != '\r')
        line.length++;
    skip_bytes(rest, line.length);
    size_t ending = rest->length >= 3 && memcmp(rest->data, "\r\r\n", 3) == 0 ? 3
                    : rest->length >= 2 && memcmp(rest->data, "\r\n", 2) == 0 ? 2
                                                                              : rest->length > 0;
    skip_bytes(rest, ending);
    return line;
}

/* Removes the first cell and its separator from a line of CSV, and returns the cell without its
 * padding and its quotes. A quote that is not closed stays in the cell, which is then unknown. */
static struct arc_text take_cell(struct arc_text *line, char separator) {
    while (line->length && is_padding(line->data[0]) &&
           (line->data[0] != separator || separator == ' '))
        skip_bytes(line, 1);
    size_t length = 0;
    for (bool is_quoted = false; length < line->length; length++) {
        char byte = line->data[length];
        if (byte == '"' && line->data[0] == '"')
            is_quoted = !is_quoted;
        else if (byte == separator && !is_quoted)
            break;
    }
    struct arc_text cell = arc_text_trim((struct arc_text){line->data, length});
    skip_bytes(line, length + (length < line->length));
    if (cell.length == 4 && memcmp(cell.data, "\"\"\"\"", 4) == 0)
        return (struct arc_text){cell.data, 1};
    if (cell.length >= 2 && cell.data[0] == '"' && cell.data[cell.length - 1] == '"')
        return arc_text_trim((struct arc_text){cell.data + 1, cell.length - 2});
    return cell;
}

/* Returns whether spaces separate the cells, as in "1 0 0 1". That is so if every word is one
 * symbol, and some are empty ones, which a grid that had spaces as cells would have no need of. */
static bool has_spaced_cells(const struct arc_legend *legend, struct arc_text text) {
    bool has_empty_symbol = false;
    bool has_several_words = false;
    while (text.length) {
        for (struct arc_text line = arc_text_trim(take_line(&text)); line.length;) {
            struct arc_text word = take_cell(&line, ' ');
            uint32_t cell = arc_legend_find(legend, word);
            double number = 0;
            if (cell == ARC_UNKNOWN_SYMBOL && word.length > 1 && !arc_number_parse(word, &number))
                return false;
            has_several_words |= line.length > 0;
            has_empty_symbol |=
                cell == ARC_UNKNOWN_SYMBOL
                    ? arc_empty_symbol_of(word) != ARC_NOT_EMPTY
                    : !legend->items[cell - 1].role && !legend->items[cell - 1].is_marker;
        }
    }
    return has_empty_symbol && has_several_words;
}

static bool has_tab_before_a_symbol(struct arc_text text) {
    while (text.length) {
        struct arc_text line = take_line(&text);
        struct arc_text symbols = arc_text_trim(line);
        if (symbols.length &&
            memchr(line.data, '\t', (size_t)(symbols.data - line.data) + symbols.length))
            return true;
    }
    return false;
}

/* Returns what separates the cells, or '\0' if each character is a cell. A character that the
 * legend lists is a symbol, and never a separator. */
static char find_separator(const struct arc_legend *legend, struct arc_text text) {
    for (const char *separator = ",;"; *separator; separator++)
        if (!arc_legend_has(legend, *separator) && memchr(text.data, *separator, text.length))
            return *separator;
    if (!arc_legend_has(legend, '\t') && has_tab_before_a_symbol(text))
        return '\t';
    return !arc_legend_has(legend, ' ') && has_spaced_cells(legend, text) ? ' ' : '\0';
}

static const char *advice_for(char separator) {
    switch (separator) {
    case ',':
        return ". The text was read as CSV, because it has a comma and the legend does not";
    case ';':
        return ". The text was read as CSV, because it has a semicolon and the legend does not";
    case '\t':
        return ". The text was read as cells with tabs between them; in a grid of characters, "
               "replace the tabs with spaces";
    case ' ':
        return ". The text was read as cells with spaces between them";
    default:
        return NULL;
    }
}

/* Returns the length of a line up to its last symbol: in cells for CSV, and otherwise in bytes.
 * Sets `*has_blank_cells` if there is a blank cell before that symbol. */
static size_t measure_line(const struct text_layout *layout, struct arc_text line,
                           bool *has_blank_cells) {
    if (!layout->separator) {
        while (line.length && is_padding(line.data[line.length - 1]) &&
               !(layout->keeps_spaces && line.data[line.length - 1] == ' '))
            line.length--;
        *has_blank_cells |= !layout->keeps_spaces && memchr(line.data, ' ', line.length);
        return line.length;
    }
    size_t length = 0;
    for (size_t count = 1; line.length; count++) {
        if (!take_cell(&line, layout->separator).length)
            continue;
        *has_blank_cells |= count > length + 1;
        length = count;
    }
    return length;
}

static void measure_text(struct text_layout *layout, struct arc_text text, size_t number) {
    for (; text.length; number++) {
        size_t length = measure_line(layout, take_line(&text), &layout->has_blank_cells);
        layout->max_cells += length;
        layout->first_line = layout->first_line || !length ? layout->first_line : number;
        layout->last_line = length ? number : layout->last_line;
    }
}

/* What a line without symbols means, if it comes before the last row. */
enum blank_line_use { EMPTY_ROW, MARGIN, SKIPPED, AMBIGUOUS };

static enum blank_line_use use_of_blank_line(const struct text_layout *layout, struct arc_text line,
                                             size_t number) {
    bool is_csv = layout->separator && layout->separator != ' ';
    bool lacks_separators = is_csv && !memchr(line.data, layout->separator, line.length);
    if (layout->has_blank_cells && !lacks_separators)
        return EMPTY_ROW;
    if (number < layout->first_line)
        return MARGIN;
    return lacks_separators && !layout->has_blank_cells ? SKIPPED : AMBIGUOUS;
}

static void add_line(struct arc_grid_rows *rows, const struct text_layout *layout,
                     struct arc_text line, size_t length) {
    if (!layout->separator)
        arc_grid_rows_add_characters(rows, (struct arc_text){line.data, length});
    for (size_t i = 0; layout->separator && i < length && !rows->import->failed; i++)
        arc_grid_rows_add(rows, take_cell(&line, layout->separator));
}

static void add_lines(struct arc_grid_rows *rows, const struct text_layout *layout,
                      struct arc_text text, size_t number) {
    bool has_warned = false;
    for (; number <= layout->last_line && arc_import_can_continue(rows->import); number++) {
        struct arc_text line = take_line(&text);
        size_t length = measure_line(layout, line, &(bool){false});
        if (length) {
            arc_grid_rows_start_row(rows, number);
            add_line(rows, layout, line, length);
            continue;
        }
        enum blank_line_use use = use_of_blank_line(layout, line, number);
        if (use == EMPTY_ROW || use == AMBIGUOUS)
            arc_grid_rows_start_row(rows, number);
        if (use == AMBIGUOUS)
            arc_grid_rows_refuse(rows, (struct arc_grid_position){rows->at.row, 1, number},
                                 "starts a blank line, which may or may not be meant as a row; "
                                 "delete the line, or write \".\" on it for an empty row");
        if (!has_warned && (use == SKIPPED || (use == EMPTY_ROW && !layout->separator))) {
            has_warned = true;
            arc_level_warn(rows->import->level, "blank_lines",
                           "blank lines, of which line %zu is the first, were %s", number,
                           use == SKIPPED ? "skipped; write \".\" on one that is an empty row"
                                          : "taken as empty rows, because the grid has spaces "
                                            "for its empty cells");
        }
    }
}

/* Refuses a text that is not UTF-8, with the line of the first byte that is wrong. */
static bool check_encoding(struct arc_import *import, struct arc_text text) {
    for (size_t number = 1; text.length; number++) {
        struct arc_text line = take_line(&text);
        if (!arc_utf8_is_valid(line) || memchr(line.data, '\0', line.length))
            return arc_import_fail(import, ARC_MALFORMED, NULL,
                                   "line %zu of the grid is not UTF-8 text; save the file as text "
                                   "or CSV in UTF-8",
                                   number);
    }
    return true;
}

void arc_grid_text_read(struct arc_grid_rows *rows, struct arc_text text) {
    if (text.length >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0)
        skip_bytes(&text, 3);
    if (!check_encoding(rows->import, text))
        return;
    /* Excel lets a first line such as "sep=;" name the separator. */
    struct arc_text rest = text;
    struct arc_text first = take_line(&rest);
    bool names_separator = first.length == 5 && memcmp(first.data, "sep=", 4) == 0;
    struct text_layout layout = {.keeps_spaces = arc_legend_has(rows->legend, ' ')};
    if (names_separator) {
        layout.separator = first.data[4];
        text = rest;
    } else {
        layout.separator = find_separator(rows->legend, text);
        rows->advice = advice_for(layout.separator);
    }
    measure_text(&layout, text, 1U + names_separator);
    if (arc_grid_rows_reserve(rows, layout.last_line, layout.max_cells))
        add_lines(rows, &layout, text, 1U + names_separator);
}

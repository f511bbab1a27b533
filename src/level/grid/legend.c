/* Reads a legend, and looks symbols up in it. */
#include "level/grid/legend.h"

#include "text/names.h"
#include "text/number.h"
#include "text/unicode.h"

#include <stdlib.h>

/* Fails the import with a problem for the field at a path, and evaluates to false. */
#define refuse(import, ...) ((import)->failed = true, arc_fail_at((import)->problem, __VA_ARGS__))

static int compare_entries(const void *first, const void *second) {
    struct arc_text a = ((const struct arc_legend_entry *)first)->symbol;
    struct arc_text b = ((const struct arc_legend_entry *)second)->symbol;
    return a.length != b.length ? (a.length > b.length) - (a.length < b.length)
                                : memcmp(a.data, b.data, a.length);
}

static struct arc_item item_for(const char *meaning) {
    enum arc_pass_direction gate = arc_gate_named(meaning);
    if (gate)
        return (struct arc_item){.role = ARC_ONE_WAY, .direction = (uint8_t)gate};
    for (size_t role = ARC_NO_ROLE; role <= ARC_HAZARD; role++)
        if (arc_names_match(meaning, arc_option_name(role)))
            return (struct arc_item){.role = (enum arc_role)role,
                                     .direction =
                                         role == ARC_ONE_WAY ? ARC_PASS_UP : ARC_PASS_NONE};
    return (struct arc_item){.is_marker = true};
}

/* Returns the role that a marker's name was probably meant to be, or NULL. */
static const char *intended_role(const char *name) {
    static const struct {
        const char *word;
        enum arc_role role;
    } synonyms[] = {{"wall", ARC_SOLID},   {"walls", ARC_SOLID},   {"ground", ARC_SOLID},
                    {"floor", ARC_SOLID},  {"block", ARC_SOLID},   {"platform", ARC_ONE_WAY},
                    {"spike", ARC_HAZARD}, {"spikes", ARC_HAZARD}, {"lava", ARC_HAZARD}};
    for (size_t role = ARC_SOLID; role <= ARC_HAZARD; role++)
        if (arc_names_edits(name, arc_option_name(role)) == 1)
            return arc_option_name(role);
    for (size_t i = 0; i < ARC_COUNT(synonyms); i++)
        if (arc_names_match(name, synonyms[i].word))
            return arc_option_name(synonyms[i].role);
    return NULL;
}

/* Any word is a valid name for a marker, so a mistyped role would otherwise go unnoticed, and the
 * player would fall through what was meant to be a floor. */
static void warn_of_doubtful_marker(struct arc_import *import, const struct arc_legend *legend) {
    for (size_t i = 0; i < legend->count; i++) {
        const struct arc_legend_entry *entry = &legend->entries[i];
        const char *role = legend->items[i].is_marker ? intended_role(entry->meaning) : NULL;
        if (!role)
            continue;
        arc_level_warn(import->level, "taken_as_marker",
                       "the legend makes \"%s\" a marker named \"%.40s\", which neither stops nor "
                       "hurts a body; did you mean %s?",
                       entry->symbol.data, entry->meaning, role);
        return;
    }
}

static bool read_entry(struct arc_import *import, const cJSON *member,
                       const struct arc_field_path *path, struct arc_legend_entry *entry) {
    struct arc_text symbol = arc_text_of(member->string);
    if (!symbol.length || symbol.length > ARC_MAX_SYMBOL)
        return refuse(import, symbol.length ? ARC_LIMIT : ARC_INVALID, path,
                      "has the symbol \"%.40s\", but a symbol has from 1 to %d bytes", symbol.data,
                      ARC_MAX_SYMBOL);
    struct arc_text meaning =
        arc_text_trim(arc_text_of(cJSON_IsString(member) ? member->valuestring : ""));
    if (!meaning.length)
        return refuse(import, ARC_INVALID, path,
                      "must give \"%s\" one of solid, one_way, hazard, ladder and none, or a "
                      "marker's name, and not %s",
                      symbol.data, cJSON_IsString(member) ? "a blank" : arc_value_kind(member));
    if (meaning.length > ARC_MAX_MARKER_NAME)
        return refuse(import, ARC_LIMIT, path, "gives \"%s\" a name over the limit of %d bytes",
                      symbol.data, ARC_MAX_MARKER_NAME);
    *entry = (struct arc_legend_entry){symbol, arc_import_result_text(import, meaning)};
    return !import->failed;
}

bool arc_legend_read(struct arc_import *import, const cJSON *object,
                     const struct arc_field_path *path, struct arc_legend *legend) {
    if (!cJSON_IsObject(object))
        return refuse(import, ARC_INVALID, path,
                      "must be a JSON object such as {\"#\": \"solid\", \"P\": \"Player\"}, not %s",
                      arc_value_kind(object));
    size_t count = legend->count = arc_list_length(object);
    if (count > ARC_MAX_SYMBOLS)
        return refuse(import, ARC_LIMIT, path, "has %zu symbols; the limit is %d", count,
                      ARC_MAX_SYMBOLS);
    legend->entries = arc_import_allocate(import, count + 1, sizeof *legend->entries);
    legend->items = arc_import_allocate(import, count + 1, sizeof *legend->items);
    if (!legend->entries || !legend->items)
        return false;
    struct arc_legend_entry *entry = legend->entries;
    for (const cJSON *member = object->child; member; member = member->next)
        if (!read_entry(import, member, path, entry++))
            return false;

    qsort(legend->entries, count, sizeof *entry, compare_entries);
    memset(legend->ascii_cells, 0xFF, sizeof legend->ascii_cells);
    for (uint32_t i = 0; i < count; i++) {
        entry = &legend->entries[i];
        if (i && compare_entries(entry - 1, entry) == 0)
            return refuse(import, ARC_CONFLICT, path, "has \"%s\" twice", entry->symbol.data);
        legend->items[i] = item_for(entry->meaning);
        if (entry->symbol.length == 1)
            legend->ascii_cells[entry->symbol.data[0] & 0x7F] = i + 1;
    }
    warn_of_doubtful_marker(import, legend);
    return true;
}

static uint32_t find_exact(const struct arc_legend *legend, struct arc_text symbol) {
    const struct arc_legend_entry *found =
        bsearch(&(struct arc_legend_entry){symbol, NULL}, legend->entries, legend->count,
                sizeof *found, compare_entries);
    return found ? (uint32_t)(found - legend->entries) + 1 : ARC_UNKNOWN_SYMBOL;
}

static uint32_t find_number(const struct arc_legend *legend, double number) {
    char text[ARC_NUMBER_SIZE];
    return find_exact(legend,
                      (struct arc_text){text, (size_t)(arc_put_number(text, number) - text)});
}

uint32_t arc_legend_find(const struct arc_legend *legend, struct arc_text symbol) {
    if (symbol.length == 1 && (unsigned char)symbol.data[0] < ARC_COUNT(legend->ascii_cells))
        return legend->ascii_cells[(unsigned char)symbol.data[0]];
    uint32_t cell = find_exact(legend, symbol);
    double number = 0;
    if (cell != ARC_UNKNOWN_SYMBOL || !arc_number_parse(symbol, &number) ||
        !(number >= INT32_MIN && number <= UINT32_MAX) || number != floor(number))
        return cell;
    cell = find_number(legend, number);
    /* Tiled's CSV export keeps a tile's flips in the top bits of a signed 32-bit number. */
    return cell == ARC_UNKNOWN_SYMBOL && (number < -1 || number > ARC_CELL_ID)
               ? find_number(legend, (uint32_t)(int64_t)number & ARC_CELL_ID)
               : cell;
}

enum arc_empty_symbol arc_empty_symbol_of(struct arc_text symbol) {
    if (symbol.length < 2)
        return !symbol.length || symbol.data[0] == ' ' || symbol.data[0] == '.'
                   ? ARC_EMPTY_CHARACTER
               : symbol.data[0] == '0' ? ARC_EMPTY_ZERO
                                       : ARC_NOT_EMPTY;
    double number = 0;
    if (!arc_number_parse(symbol, &number))
        return ARC_NOT_EMPTY;
    return number == 0 ? ARC_EMPTY_ZERO : number == -1 ? ARC_EMPTY_MINUS_ONE : ARC_NOT_EMPTY;
}

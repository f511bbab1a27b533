/* Decodes the cells of a grid from an array, CSV or base64. */
#include "level/model/cells.h"

#include "text/unicode.h"

#define ZLIB_CONST
#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* Fails the import unless `found` is `per_cell` times the number of cells. */
static bool check_length(struct arc_import *import, const char *member,
                         const struct arc_chunk *chunk, size_t found, size_t per_cell) {
    return found == arc_chunk_size(chunk) * per_cell ||
           arc_import_fail(import, ARC_INVALID, member,
                           "%s has the wrong length: %zu %s, where %d x %d cells need %zu", member,
                           found, per_cell == 1 ? "values" : "bytes", chunk->width, chunk->height,
                           arc_chunk_size(chunk) * per_cell);
}

static bool read_list(struct arc_import *import, const struct arc_cell_format *format,
                      const cJSON *list, struct arc_chunk *chunk) {
    struct arc_json_reader reader = {&import->temporary, &import->temporary, NULL, 0};
    struct arc_json_items items = arc_json_items_of(list);
    size_t count = items.left;
    for (size_t i = 0; i < count && i < arc_chunk_size(chunk) && !import->failed; i++) {
        struct arc_problem problem;
        arc_pool_reset(&import->temporary);
        const cJSON *item = arc_json_next_item(&items, &reader, &problem);
        if (!item)
            return arc_import_copy_problem(import, &problem);
        chunk->cells[i] = (uint32_t)arc_value_integer(import, item, format->member, 0, format->max);
    }
    return check_length(import, format->member, chunk, count, 1) && !import->failed;
}

static const char *skip_space(const char *cursor) {
    while (arc_is_space(*cursor))
        cursor++;
    return cursor;
}

/* The fast path for a deferred array: reads it straight from its text, without tree nodes. Returns
 * false, without failing the import, unless it is the right number of plain integers in range. */
static bool try_read_integer_list(const struct arc_cell_format *format, const cJSON *list,
                                  struct arc_chunk *chunk) {
    if (arc_list_length(list) != arc_chunk_size(chunk))
        return false;
    const char *cursor = arc_json_text(list).data;
    for (size_t i = 0; i < arc_chunk_size(chunk); i++) {
        uint64_t value = 0;
        for (cursor = skip_space(cursor + 1);
             *cursor >= '0' && *cursor <= '9' && value <= UINT32_MAX; cursor++)
            value = 10 * value + (uint64_t)(*cursor - '0');
        cursor = skip_space(cursor);
        if ((*cursor != ',' && *cursor != ']') || value > (uint64_t)format->max)
            return false;
        chunk->cells[i] = (uint32_t)value;
    }
    return true;
}

static bool read_csv(struct arc_import *import, const char *cursor, struct arc_chunk *chunk) {
    size_t count = 0;
    for (; *(cursor = skip_space(cursor)); count++) {
        const char *start = cursor;
        uint64_t value = 0;
        for (; *cursor >= '0' && *cursor <= '9' && value <= UINT32_MAX; cursor++)
            value = 10 * value + (uint64_t)(*cursor - '0');
        bool is_number = cursor > start && value <= UINT32_MAX;
        cursor = skip_space(cursor);
        if (!is_number || (*cursor && *cursor++ != ','))
            return arc_import_fail(import, ARC_INVALID, "data",
                                   "data is not CSV of whole numbers up to %u: value %zu starts "
                                   "with \"%.16s\"",
                                   UINT32_MAX, count + 1, start);
        if (count < arc_chunk_size(chunk))
            chunk->cells[count] = (uint32_t)value;
    }
    return check_length(import, "data", chunk, count, 1);
}

/* base64_digits maps each base64 character to its value + 1, and any other byte to 0. The macros
 * fill in runs of consecutive characters. */
#define TWO(first, value) [first] = (value) + 1, (value) + 2
#define EIGHT(first, value)                                                                        \
    TWO(first, value), TWO((first) + 2, (value) + 2), TWO((first) + 4, (value) + 4),               \
        TWO((first) + 6, (value) + 6)
#define LETTERS(first, value)                                                                      \
    EIGHT(first, value), EIGHT((first) + 8, (value) + 8), EIGHT((first) + 16, (value) + 16),       \
        TWO((first) + 24, (value) + 24)
static const unsigned char base64_digits[256] = {
    LETTERS('A', 0), LETTERS('a', 26), EIGHT('0', 52), TWO('8', 60), ['+'] = 63, ['/'] = 64,
};

/* Decodes `text` into `bytes`, whose capacity must be three quarters of the text's length. */
static bool decode_base64(struct arc_import *import, const char *text, unsigned char *bytes,
                          size_t *length) {
    unsigned char *end = bytes;
    uint32_t bits = 0;
    unsigned bit_count = 0;
    const char *cursor = text;
    for (; *cursor; cursor++) {
        unsigned digit = base64_digits[(unsigned char)*cursor];
        if (digit) {
            bits = bits << 6 | (digit - 1);
            bit_count += 6;
            if (bit_count >= 8)
                *end++ = (unsigned char)(bits >> (bit_count -= 8));
        } else if (!arc_is_space(*cursor)) {
            break;
        }
    }
    *length = (size_t)(end - bytes);
    if (cursor[strspn(cursor, "= \t\r\n")])
        return arc_import_fail(import, ARC_INVALID, "data",
                               "data is not base64 from character %zu on: \"%.16s\"",
                               (size_t)(cursor - text) + 1, cursor);
    return bit_count != 6 || arc_import_fail(import, ARC_INVALID, "data",
                                             "data is not base64: it ends in the middle of a byte");
}

static bool refuse_overflow(struct arc_import *import, const struct arc_chunk *chunk) {
    return arc_import_fail(import, ARC_LIMIT, "data",
                           "data inflates past its limit: the %zu bytes that %d x %d cells need",
                           sizeof(uint32_t) * arc_chunk_size(chunk), chunk->width, chunk->height);
}

/* Decompresses zlib or gzip data into the chunk's cells. `*length` is the size of the input on
 * entry, and of the output on return. */
static bool inflate_zlib(struct arc_import *import, const char *name, const unsigned char *bytes,
                         size_t *length, struct arc_chunk *chunk) {
    enum { EITHER_HEADER = 32 };
    size_t size = sizeof(uint32_t) * arc_chunk_size(chunk);
    z_stream stream = {.next_in = bytes,
                       .avail_in = (uInt)*length,
                       .next_out = (unsigned char *)chunk->cells,
                       .avail_out = (uInt)size + 1};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK)
        return arc_import_fail_memory(import);
    int status = inflate(&stream, Z_FINISH);
    const char *cause = status == Z_STREAM_END ? "bytes follow its end"
                        : stream.msg           ? stream.msg
                                               : "it is truncated";
    inflateEnd(&stream);

    *length = stream.total_out;
    if (status == Z_MEM_ERROR)
        return arc_import_fail_memory(import);
    if (*length > size)
        return refuse_overflow(import, chunk);
    return (status == Z_STREAM_END && !stream.avail_in) ||
           arc_import_fail(import, ARC_INVALID, "data", "data is not valid %s: %s", name, cause);
}

/* Works like inflate_zlib. When it decompresses in a single call, zstd allocates no window buffer,
 * whatever window size the data asks for. */
static bool inflate_zstd(struct arc_import *import, const unsigned char *bytes, size_t *length,
                         struct arc_chunk *chunk) {
    *length =
        ZSTD_decompress(chunk->cells, sizeof(uint32_t) * arc_chunk_size(chunk), bytes, *length);
    if (ZSTD_getErrorCode(*length) == ZSTD_error_memory_allocation)
        return arc_import_fail_memory(import);
    if (ZSTD_getErrorCode(*length) == ZSTD_error_dstSize_tooSmall)
        return refuse_overflow(import, chunk);
    return !ZSTD_isError(*length) ||
           arc_import_fail(import, ARC_INVALID, "data", "data is not valid zstd: %s",
                           ZSTD_getErrorName(*length));
}

static bool decompress(struct arc_import *import, const char *compression,
                       const unsigned char *bytes, size_t *length, struct arc_chunk *chunk) {
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
        return inflate_zlib(import, compression, bytes, length, chunk);
    if (strcmp(compression, "zstd") == 0)
        return inflate_zstd(import, bytes, length, chunk);
    if (*compression)
        return arc_import_fail(import, ARC_INVALID, "compression",
                               "compression cannot be \"%.40s\"; it is zlib, gzip, zstd or none",
                               compression);
    if (*length <= sizeof(uint32_t) * arc_chunk_size(chunk))
        memcpy(chunk->cells, bytes, *length);
    return true;
}

static bool read_base64(struct arc_import *import, const char *text, const char *compression,
                        struct arc_chunk *chunk) {
    size_t capacity = strlen(text) / 4 * 3 + 3;
    if (!arc_import_reserve(import, capacity))
        return false;
    unsigned char *bytes = malloc(capacity);
    if (!bytes)
        return arc_import_fail_memory(import);
    size_t length = 0;
    bool succeeded = decode_base64(import, text, bytes, &length) &&
                     decompress(import, compression, bytes, &length, chunk) &&
                     check_length(import, "data", chunk, length, sizeof(uint32_t));
    free(bytes);
    arc_import_unreserve(import, capacity);

    /* The cells are stored in little-endian byte order. */
    for (size_t i = 0, count = succeeded ? arc_chunk_size(chunk) : 0; i < count; i++) {
        const unsigned char *cell = (const unsigned char *)&chunk->cells[i];
        chunk->cells[i] =
            cell[0] | (uint32_t)cell[1] << 8 | (uint32_t)cell[2] << 16 | (uint32_t)cell[3] << 24;
    }
    return succeeded;
}

static bool decode_cells(struct arc_import *import, const struct arc_cell_format *format,
                         const cJSON *data, struct arc_chunk *chunk) {
    if (cJSON_IsRaw(data) && try_read_integer_list(format, data, chunk))
        return true;
    if (cJSON_IsRaw(data) || cJSON_IsArray(data))
        return read_list(import, format, data, chunk);
    if (!cJSON_IsString(data) || format->max < UINT32_MAX)
        return arc_import_fail(import, data ? ARC_INVALID : ARC_MISSING, format->member,
                               "%s must hold the layer's cells", format->member);
    if (strcmp(format->encoding, "base64") == 0)
        return read_base64(import, data->valuestring, format->compression, chunk);
    if (*format->encoding && strcmp(format->encoding, "csv") != 0)
        return arc_import_fail(import, ARC_INVALID, "encoding",
                               "encoding cannot be \"%.40s\"; it is csv or base64",
                               format->encoding);
    return read_csv(import, data->valuestring, chunk);
}

bool arc_cells_read(struct arc_import *import, const struct arc_cell_format *format,
                    const cJSON *parent, struct arc_chunk *chunk, size_t *non_empty_count) {
    uint64_t count = (uint64_t)chunk->width * (uint64_t)chunk->height;
    arc_import_spend(import, ARC_SPEND_CELLS, count < SIZE_MAX ? (size_t)count : SIZE_MAX);
    /* One spare cell lets zlib write past the expected size, which shows that the data is too
     * long. */
    chunk->cells = arc_import_allocate(import, (size_t)count + 1, sizeof *chunk->cells);
    if (!chunk->cells || !decode_cells(import, format, arc_json_get(parent, format->member), chunk))
        return false;

    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += (chunk->cells[i] & ARC_CELL_ID) != 0;
    *non_empty_count += found;
    return true;
}

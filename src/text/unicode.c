/* Validates, converts and case-folds Unicode text with libunistring. */
#include "text/unicode.h"

#include <unicase.h>
#include <unistr.h>

size_t arc_utf8_length(const char *at, const char *end) {
    ucs4_t code = 0;
    int length = u8_mbtoucr(&code, (const uint8_t *)at, (size_t)(end - at));
    return length > 0 ? (size_t)length : 0;
}

uint32_t arc_first_code_point(struct arc_text text) {
    ucs4_t code = 0;
    (void)u8_mbtoucr(&code, (const uint8_t *)text.data, text.length);
    return code;
}

enum { ZERO_WIDTH_JOINER = 0x200D };

/* Returns true for an accent, a variation selector, a keycap, a skin tone or a joiner. */
static bool modifies_previous(uint32_t code) {
    return (code >= 0x300 && code <= 0x36F) || (code >= 0xFE00 && code <= 0xFE0F) ||
           code == 0x20E3 || (code >= 0x1F3FB && code <= 0x1F3FF) || code == ZERO_WIDTH_JOINER;
}

size_t arc_character_length(const char *at, const char *end) {
    const char *next = at + ((unsigned char)*at < 0x80 ? 1 : arc_utf8_length(at, end));
    for (uint32_t previous = 0; next < end && (unsigned char)*next >= 0x80;) {
        uint32_t code = arc_first_code_point((struct arc_text){next, (size_t)(end - next)});
        if (!modifies_previous(code) && previous != ZERO_WIDTH_JOINER)
            break;
        next += arc_utf8_length(next, end);
        previous = code;
    }
    return (size_t)(next - at);
}

bool arc_utf8_is_valid(struct arc_text text) {
    return !text.length || !u8_check((const uint8_t *)text.data, text.length);
}

/* UTF-16 or UTF-32, in one byte order. */
struct wide_encoding {
    size_t unit_size; /* bytes in a code unit */
    bool big_endian;
};

/* Reads one code unit. `bytes` need not be aligned. */
static uint32_t read_code_unit(const char *bytes, const struct wide_encoding *encoding) {
    uint32_t unit = 0;
    for (size_t i = 0, size = encoding->unit_size; i < size; i++)
        unit = unit << 8 | (unsigned char)bytes[encoding->big_endian ? i : size - 1 - i];
    return unit;
}

/* Returns the text's encoding if that is UTF-16 or UTF-32, and otherwise NULL. The first code unit
 * decides, because every text that arcd reads starts with a byte order mark or an ASCII
 * character. */
static const struct wide_encoding *find_wide_encoding(struct arc_text text) {
    static const struct wide_encoding encodings[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    if (text.length > 1 && text.data[0] && text.data[1] && (unsigned char)text.data[0] < 0xFE)
        return NULL;
    for (const struct wide_encoding *at = encodings; at < encodings + ARC_COUNT(encodings); at++) {
        uint32_t first = at->unit_size <= text.length ? read_code_unit(text.data, at) : 0;
        if (first == 0xFEFF || (first > 0 && first < 0x80))
            return at;
    }
    return NULL;
}

/* Decodes the character at `at` into `*code`. Returns its length in bytes, or 0 if it is invalid.
 * At least one code unit must lie before `end`. */
static size_t decode_character(const char *at, const char *end,
                               const struct wide_encoding *encoding, ucs4_t *code) {
    uint32_t first = read_code_unit(at, encoding);
    *code = first;
    if (first < 0x80)
        return encoding->unit_size;
    if (encoding->unit_size == 4)
        return u32_mbtoucr(code, &first, 1) > 0 ? 4 : 0;
    bool has_second = end - at >= 4;
    uint16_t units[] = {(uint16_t)first,
                        (uint16_t)(has_second ? read_code_unit(at + 2, encoding) : 0)};
    int count = u16_mbtoucr(code, units, has_second ? 2 : 1);
    return count > 0 ? 2 * (size_t)count : 0;
}

/* Appends the text to `storage` as UTF-8. It is converted one character at a time, because
 * libunistring's functions for whole strings need aligned input in the machine's byte order, which
 * would take a second copy of the text. */
static bool convert_to_utf8(struct arc_text text, const struct wide_encoding *encoding,
                            struct arc_buffer *storage, struct arc_problem *problem) {
    size_t bits = 8 * encoding->unit_size;
    if (text.length % encoding->unit_size)
        return arc_fail(problem, ARC_MALFORMED, NULL,
                        "the text starts as UTF-%zu but ends in the middle of a character", bits);

    /* Two bytes of input become at most three bytes of UTF-8. */
    char *to = arc_buffer_reserve(storage, text.length / 2 * 3);
    if (!to)
        return arc_fail_memory(problem);
    const char *from = text.data;
    const char *end = from + text.length;
    ucs4_t code = 0;
    for (size_t length; from < end && (length = decode_character(from, end, encoding, &code));) {
        to += u8_uctomb((uint8_t *)to, code, 4);
        from += length;
    }
    arc_buffer_commit(storage, to);
    return from == end ||
           arc_fail(problem, ARC_MALFORMED, NULL,
                    "the text starts as UTF-%zu but byte %zu is no character; send UTF-8", bits,
                    (size_t)(from - text.data) + 1);
}

bool arc_text_decode(struct arc_text *text, struct arc_buffer *storage,
                     struct arc_problem *problem) {
    const struct wide_encoding *encoding = find_wide_encoding(*text);
    if (encoding) {
        if (!convert_to_utf8(*text, encoding, storage, problem))
            return false;
        *text = arc_buffer_text(storage);
    }
    if (text->length >= 3 && memcmp(text->data, "\xEF\xBB\xBF", 3) == 0)
        *text = (struct arc_text){text->data + 3, text->length - 3};
    return true;
}

struct arc_text arc_text_trim(struct arc_text text) {
    while (text.length && arc_is_space(text.data[0]))
        text = (struct arc_text){text.data + 1, text.length - 1};
    while (text.length && arc_is_space(text.data[text.length - 1]))
        text.length--;
    return text;
}

struct arc_text arc_fold_case(struct arc_text name, struct arc_fold_buffer *buffer) {
    if (name.length > ARC_MAX_FOLDED_NAME)
        return name;
    size_t length = 0;
    for (unsigned char c; length < name.length && (c = (unsigned char)name.data[length]) < 0x80;)
        buffer->bytes[length++] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
    if (length < name.length) {
        length = sizeof buffer->bytes - 1;
        u8_casefold((const uint8_t *)name.data, name.length, NULL, NULL, (uint8_t *)buffer->bytes,
                    &length);
    }
    buffer->bytes[length] = '\0';
    return (struct arc_text){buffer->bytes, length};
}

int arc_compare_folded(struct arc_text a, struct arc_text b) {
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    return a.length ? memcmp(a.data, b.data, a.length) : 0;
}

bool arc_folds_to(const char *name, struct arc_text folded) {
    struct arc_fold_buffer buffer;
    return arc_compare_folded(arc_fold_case(arc_text_of(name), &buffer), folded) == 0;
}

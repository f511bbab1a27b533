/* Writes JSON strings with escapes. The rest of the JSON writer is inline in its header. */
#include "reply/json_write.h"

#include "text/unicode.h"

void arc_json_string(struct arc_buffer *buffer, const char *key, const char *value) {
    arc_json_literal(buffer, key, "");
    arc_json_quote(buffer, value);
}

void arc_json_quote(struct arc_buffer *buffer, const char *value) {
    enum { LONGEST_ESCAPE = 6 };
    const char *end = value + strlen(value);
    arc_buffer_put(buffer, "\"");
    char *at = arc_buffer_reserve(buffer, LONGEST_ESCAPE * (size_t)(end - value) + 1);
    if (!at)
        return;

    while (value < end) {
        unsigned char byte = (unsigned char)*value;
        size_t length = byte < 0x80 ? 1 : arc_utf8_length(value, end);
        if (byte == '"' || byte == '\\') {
            *at++ = '\\';
            *at++ = *value;
        } else if (byte < 0x20 || byte == 0x7F) {
            at = arc_put(at, "\\u00");
            *at++ = "0123456789abcdef"[byte >> 4];
            *at++ = "0123456789abcdef"[byte & 15];
        } else if (length == 1) {
            *at++ = *value;
        } else {
            at = length ? arc_put_bytes(at, value, length) : arc_put(at, "\\ufffd");
        }
        value += length ? length : 1;
    }
    arc_buffer_commit(buffer, arc_put(at, "\""));
}

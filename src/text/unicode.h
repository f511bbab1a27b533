/* Unicode text: validates UTF-8, converts to it from the encodings in which editors and shells save
 * files, and folds letter case. */
#ifndef ARC_TEXT_UNICODE_H
#define ARC_TEXT_UNICODE_H

#include "text/buffer.h"

#include <stdint.h>

/* Returns the length of the valid UTF-8 sequence at `at`, or 0 if there is none. `at` must be
 * before `end`. */
size_t arc_utf8_length(const char *at, const char *end);

/* Returns the length in bytes of the character at `at`, with any accents and emoji modifiers that
 * follow it. The text must be valid UTF-8, and `at` must be before `end`. */
size_t arc_character_length(const char *at, const char *end);

/* Returns the first code point of a text that is not empty. */
uint32_t arc_first_code_point(struct arc_text text);

/* Returns true if the whole text is valid UTF-8. */
bool arc_utf8_is_valid(struct arc_text text);

/* Removes any byte order mark from `*text`. UTF-16 and UTF-32, with or without a mark, are
 * converted to UTF-8 in `storage`, which must be empty and which the caller frees; `*text` then
 * points into it. Other text is not validated. Returns false, with the problem set, if the
 * conversion fails or memory runs out. */
bool arc_text_decode(struct arc_text *text, struct arc_buffer *storage,
                     struct arc_problem *problem);

/* Returns true for the four characters that JSON counts as white space. */
static inline bool arc_is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

/* Returns the text without white space at either end. */
struct arc_text arc_text_trim(struct arc_text text);

/* Case folding maps names that differ only in letter case to the same bytes. */

/* The maximum length in bytes of a name that is folded. No real layer, level or file has a longer
 * one. */
enum { ARC_MAX_FOLDED_NAME = 2048 };

/* Storage for a folded name. Folding at most triples the length, so it needs no allocation and
 * cannot fail. */
struct arc_fold_buffer {
    char bytes[3 * ARC_MAX_FOLDED_NAME + 1];
};

/* Folds the name into `buffer` as a C string, and returns it. A name longer than
 * ARC_MAX_FOLDED_NAME is returned unchanged. Folding is slow, so fold a name once if it is compared
 * often. */
struct arc_text arc_fold_case(struct arc_text name, struct arc_fold_buffer *buffer);

/* Compares two folded names, with a result like that of strcmp. Shorter names come first, so the
 * order suits a search but is not alphabetical. */
int arc_compare_folded(struct arc_text a, struct arc_text b);

/* Returns true if folding `name` gives `folded`. */
bool arc_folds_to(const char *name, struct arc_text folded);

#endif

/* Matches names as people type them, where letter case, "_" and "-" make no difference. Also finds
 * words in names, and lists names in error messages. */
#ifndef ARC_TEXT_NAMES_H
#define ARC_TEXT_NAMES_H

#include "text/buffer.h"

#include <stdbool.h>
#include <stddef.h>

/* Returns true if the names are equal apart from ASCII letter case, "_" and "-". */
bool arc_names_match(const char *a, const char *b);

/* Writes the name in lower case and without "_" and "-", so that names that match give equal C
 * strings. Truncates it to fit in `size` bytes, and returns its length. */
size_t arc_names_fold(const char *name, char *folded, size_t size);

/* Parses true, 1, yes or on, or false, 0, no or off, into `*truth`. Returns false for any other
 * word. */
bool arc_parse_boolean(const char *word, bool *truth);

/* Returns how many letters must be added, removed, changed or swapped for the names to match. */
size_t arc_names_edits(const char *typed, const char *known);

/* Scores how different `typed` is from `known`, for "did you mean" suggestions. Fewer edits give a
 * lower score. Returns ARC_NAMES_FAR if `typed` is not a plausible typo of `known`. */
size_t arc_names_distance(const char *typed, const char *known);

enum { ARC_NAMES_FAR = 1000 };

/* The next functions find words in the names that designers type, such as "OneWay", "one_way" or
 * "oneway2". */

/* Only this many bytes at the start of a name are examined. */
enum { ARC_MAX_SPLIT_NAME = 512 };

/* A name's letters and digits in lower case, without its separators, and its word boundaries. */
struct arc_split_name {
    char letters[ARC_MAX_SPLIT_NAME + 1];
    bool starts_word[ARC_MAX_SPLIT_NAME + 1]; /* true where a word begins, and at `length` */
    size_t length;
};

/* Splits a name into words. A word begins after a separator, at a capital as in camel case, and
 * where letters and digits meet. */
void arc_name_split(struct arc_text name, struct arc_split_name *split);

/* If `word` occurs in the name at index `at`, returns the index of its end, and otherwise 0. `word`
 * is in lower case, and also matches its plural. It must match whole words of the name, except that
 * a "*" at either end allows more letters at that end. */
size_t arc_name_word_end(const struct arc_split_name *name, size_t at, struct arc_text word);

/* Returns true if the name contains any of `words`, a space-separated list of words as for
 * arc_name_word_end. */
bool arc_name_has_word(const struct arc_split_name *name, const char *words);

/* A comma-separated list of quoted names for a message. Set `max_length` and zero the rest. */
struct arc_name_list {
    size_t max_length; /* the maximum length of the list in bytes, at most 700 */
    size_t length;
    bool full; /* whether a name did not fit */
    char text[720];
};

/* Appends a name unless it is already listed. The first name that does not fit ends the list with "
 * and more". */
void arc_name_list_add(struct arc_name_list *list, const char *name);

/* Returns the list as a C string, or "none" if it is empty. */
static inline const char *arc_name_list_text(const struct arc_name_list *list) {
    return list->length ? list->text : "none";
}

#endif

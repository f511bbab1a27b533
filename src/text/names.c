/* Compares names, ranks typos by edit distance, and splits names into words. */
#include "text/names.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Returns the next character other than "_" and "-", in lower case, and advances past it. */
static char next_letter(const char **name) {
    while (**name == '_' || **name == '-')
        ++*name;
    char letter = *(*name)++;
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool arc_names_match(const char *a, const char *b) {
    for (;;) {
        char letter = next_letter(&a);
        if (letter != next_letter(&b))
            return false;
        if (!letter)
            return true;
    }
}

bool arc_parse_boolean(const char *word, bool *truth) {
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    /* A leading hyphen is a minus sign, not a separator: -1 must not match 1. */
    for (size_t i = 0; i < sizeof words / sizeof *words && word[0] != '-'; i++) {
        if (arc_names_match(word, words[i])) {
            *truth = i % 2 == 1;
            return true;
        }
    }
    return false;
}

size_t arc_names_fold(const char *name, char *folded, size_t size) {
    size_t length = 0;
    for (char letter; length + 1 < size && (letter = next_letter(&name));)
        folded[length++] = letter;
    folded[length] = '\0';
    return length;
}

enum { MAX_COMPARED_LETTERS = 31 }; /* No field has a longer name. */

static size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Counts the insertions, deletions, substitutions and swaps of neighbours that turn `a` into
 * `b`. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[MAX_COMPARED_LETTERS + 1][MAX_COMPARED_LETTERS + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (!i || !j) {
                edits[i][j] = i + j;
                continue;
            }
            edits[i][j] = min_size(min_size(edits[i - 1][j], edits[i][j - 1]) + 1,
                                   edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = min_size(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[a_length][b_length];
}

size_t arc_names_edits(const char *typed, const char *known) {
    char a[MAX_COMPARED_LETTERS + 1];
    char b[MAX_COMPARED_LETTERS + 1];
    size_t a_length = arc_names_fold(typed, a, sizeof a);
    return edit_distance(a, a_length, b, arc_names_fold(known, b, sizeof b));
}

size_t arc_names_distance(const char *typed, const char *known) {
    enum { MIN_SUBSTRING_LENGTH = 4, EDIT_COST = 2 * MAX_COMPARED_LETTERS };
    char a[MAX_COMPARED_LETTERS + 1];
    char b[MAX_COMPARED_LETTERS + 1];
    size_t a_length = arc_names_fold(typed, a, sizeof a);
    size_t b_length = arc_names_fold(known, b, sizeof b);
    size_t edits = edit_distance(a, a_length, b, b_length);
    /* If one name contains the other, as "jump_height" contains "height", the score is never as bad
     * as three edits. */
    if (min_size(a_length, b_length) >= MIN_SUBSTRING_LENGTH && (strstr(a, b) || strstr(b, a)))
        return min_size(EDIT_COST * edits, 2 * EDIT_COST + edits);
    /* A typo changes at most a third of the letters. A short name may also have a single edit, such
     * as a swap or an extra letter. */
    bool is_typo =
        3 * edits <= (a_length > b_length ? a_length : b_length) || (edits == 1 && b_length > 1);
    return is_typo ? EDIT_COST * edits : ARC_NAMES_FAR;
}

void arc_name_split(struct arc_text name, struct arc_split_name *split) {
    const unsigned char *text = (const unsigned char *)name.data;
    size_t count = name.length < ARC_MAX_SPLIT_NAME ? name.length : ARC_MAX_SPLIT_NAME;
    split->length = 0;
    for (size_t i = 0; i < count; i++) {
        if (text[i] < 0x80 && !isalnum(text[i]))
            continue;
        int previous = i ? text[i - 1] : ' ';
        bool follows_acronym = isupper(previous) && i + 1 < count && islower(text[i + 1]);
        split->starts_word[split->length] =
            (previous < 0x80 && !isalnum(previous)) || !isdigit(previous) != !isdigit(text[i]) ||
            (isupper(text[i]) && (islower(previous) || follows_acronym));
        split->letters[split->length++] = (char)tolower(text[i]);
    }
    split->letters[split->length] = '\0';
    split->starts_word[split->length] = true;
}

size_t arc_name_word_end(const struct arc_split_name *name, size_t at, struct arc_text word) {
    bool has_leading_star = word.data[0] == '*';
    bool has_trailing_star = word.data[word.length - 1] == '*';
    size_t length = word.length - has_leading_star - has_trailing_star;
    if ((!has_leading_star && !name->starts_word[at]) ||
        strncmp(name->letters + at, word.data + has_leading_star, length) != 0)
        return 0;
    size_t end = at + length;
    if (has_trailing_star || name->starts_word[end])
        return end;
    end += name->letters[end] == 'e';
    return name->letters[end] == 's' && name->starts_word[end + 1] ? end + 1 : 0;
}

bool arc_name_has_word(const struct arc_split_name *name, const char *words) {
    for (; name->length && *words; words += *words == ' ') {
        struct arc_text word = {words, strcspn(words, " ")};
        for (size_t at = 0; at < name->length; at++)
            if (name->letters[at] == words[*words == '*'] && arc_name_word_end(name, at, word))
                return true;
        words += word.length;
    }
    return false;
}

void arc_name_list_add(struct arc_name_list *list, const char *name) {
    if (list->full)
        return;
    char quoted[100];
    size_t length = (size_t)snprintf(quoted, sizeof quoted, "\"%.90s\"", name);
    if (strstr(list->text, quoted))
        return;
    list->full = list->length && list->length + length + 2 > list->max_length;
    const char *separator = list->full ? " and more" : list->length ? ", " : "";
    list->length += (size_t)snprintf(list->text + list->length, sizeof list->text - list->length,
                                     "%s%s", separator, list->full ? "" : quoted);
}

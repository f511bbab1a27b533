#include "level/index.h"

#include <stdio.h>
#include <stdlib.h>

/* The small letter for a code point below U+0800. towlower would need a locale's files. */
static unsigned to_small(unsigned code) {
    if ((code >= 0xC0 && code <= 0xDE && code != 0xD7) || (code >= 0x391 && code <= 0x3AB) ||
        (code >= 0x410 && code <= 0x42F))
        return code + 0x20;
    if (code >= 0x400 && code <= 0x40F)
        return code + 0x50;
    if ((code >= 0x100 && code <= 0x12F) || (code >= 0x14A && code <= 0x177))
        return code | 1;
    if ((code >= 0x139 && code <= 0x148) || (code >= 0x179 && code <= 0x17E))
        return code + (code & 1);
    return code;
}

/* Steps past one byte, or past one character of two bytes. */
static unsigned take_letter(struct arc_text text, size_t *at) {
    unsigned byte = (unsigned char)text.data[(*at)++];
    if (byte < 0x80)
        return byte >= 'A' && byte <= 'Z' ? byte + 0x20 : byte;
    if (byte >> 5 != 6 || *at == text.length)
        return byte << 16;
    return 0x800 + to_small((byte & 0x1F) << 6 | ((unsigned char)text.data[(*at)++] & 0x3F));
}

/* Any total order serves, and a letter's two cases are equally long, so lengths come first. */
static int compare_names(struct arc_text a, struct arc_text b) {
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    for (size_t in_a = 0, in_b = 0; in_a < a.length;) {
        unsigned left = take_letter(a, &in_a);
        unsigned right = take_letter(b, &in_b);
        if (left != right)
            return left < right ? -1 : 1;
    }
    return 0;
}

bool arc_same_name(struct arc_text a, struct arc_text b) {
    return compare_names(a, b) == 0;
}

static int compare_entries(const void *left, const void *right) {
    const struct arc_entry *a = left;
    const struct arc_entry *b = right;
    int order = compare_names(a->key, b->key);
    if (order)
        return order;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

void arc_index_sort(struct arc_index *index) {
    if (index->count)
        qsort(index->entries, index->count, sizeof *index->entries, compare_entries);
}

const struct arc_entry *arc_index_find(const struct arc_index *index, struct arc_text key) {
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_names(index->entries[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < index->count && arc_same_name(index->entries[low].key, key) ? &index->entries[low]
                                                                             : NULL;
}

const struct arc_entry *arc_index_next(const struct arc_index *index,
                                       const struct arc_entry *entry) {
    const struct arc_entry *next = entry + 1;
    bool matches = next < index->entries + index->count && next->rank == entry->rank &&
                   arc_same_name(next->key, entry->key);
    return matches ? next : NULL;
}

void arc_name_list_add(struct arc_name_list *list, const char *name) {
    if (list->full)
        return;
    char quoted[100];
    size_t length = (size_t)snprintf(quoted, sizeof quoted, "\"%.90s\"", name);
    if (strstr(list->text, quoted))
        return;
    list->full = list->length && list->length + length + 2 > list->room;
    const char *separator = list->full ? " and more" : list->length ? ", " : "";
    list->length += (size_t)snprintf(list->text + list->length, sizeof list->text - list->length,
                                     "%s%s", separator, list->full ? "" : quoted);
}

/* Names in any letter case: a sorted index to find them, and a short list to show them. */
#ifndef ARC_LEVEL_INDEX_H
#define ARC_LEVEL_INDEX_H

#include "wire/buffer.h"

struct arc_index {
    struct arc_entry {
        struct arc_text key;
        unsigned rank; /* among equal keys, only those of the lowest rank are found */
        size_t value;
    } * entries;
    size_t count;
};

/* Ignores the case of Latin, Greek and Cyrillic letters. */
bool arc_same_name(struct arc_text a, struct arc_text b);

/* The caller has made room in `entries`. The key is borrowed. */
static inline void arc_index_add(struct arc_index *index, const char *key, unsigned rank,
                                 size_t value) {
    index->entries[index->count++] = (struct arc_entry){arc_text_of(key), rank, value};
}

void arc_index_sort(struct arc_index *index);

/* The first entry with a key, and the one after a given one; NULL when there is none. */
const struct arc_entry *arc_index_find(const struct arc_index *index, struct arc_text key);
const struct arc_entry *arc_index_next(const struct arc_index *index,
                                       const struct arc_entry *entry);

/* Quoted names for a message, each once, as many as fit. Set `room`, which is at most 700. */
struct arc_name_list {
    size_t room, length;
    bool full;
    char text[720];
};

void arc_name_list_add(struct arc_name_list *list, const char *name);

static inline const char *arc_name_list_text(const struct arc_name_list *list) {
    return list->length ? list->text : "none";
}

#endif

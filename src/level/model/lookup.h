/* Two lookup structures that take their memory from an import: a sorted index of names, which
 * ignores letter case, and a hash table with integer keys. */
#ifndef ARC_LEVEL_MODEL_LOOKUP_H
#define ARC_LEVEL_MODEL_LOOKUP_H

#include "level/model/import.h"
#include "text/unicode.h"

/* An index of names. Allocate `entries`, add the names, sort the index, and then search it. */
struct arc_name_index {
    struct arc_name_entry {
        struct arc_text key;
        unsigned rank; /* among equal keys, a search finds only those with the lowest rank */
        size_t value;
        struct arc_text folded; /* the case-folded key, set when the index is sorted */
    } * entries;
    size_t count;
};

/* Appends an entry, for which `entries` must have capacity. The key is not copied. */
static inline void arc_name_index_add(struct arc_name_index *index, const char *key, unsigned rank,
                                      size_t value) {
    index->entries[index->count++] = (struct arc_name_entry){arc_text_of(key), rank, value, {0}};
}

/* Prepares the index for searching. Returns false if the import has failed, in which case the index
 * must not be searched. */
bool arc_name_index_sort(struct arc_import *import, struct arc_name_index *index);

/* Returns the first entry whose key equals `key` in any letter case, or NULL. */
const struct arc_name_entry *arc_name_index_find(const struct arc_name_index *index,
                                                 struct arc_text key);

/* Works like arc_name_index_find, for a key that is already case-folded. */
const struct arc_name_entry *arc_name_index_find_folded(const struct arc_name_index *index,
                                                        struct arc_text key);

/* Returns the next entry with the same key and rank as `entry`, or NULL. */
const struct arc_name_entry *arc_name_index_next(const struct arc_name_index *index,
                                                 const struct arc_name_entry *entry);

/* A hash table with open addressing. Set `pool` and zero the rest. The order of the slots varies
 * from run to run, so no result may depend on it. */
struct arc_hash_table {
    struct arc_pool *pool;
    struct arc_hash_slot {
        uint64_t key; /* 0 while the slot is free */
        /* The value, which the caller uses as it likes. */
        union {
            void *pointer;
            struct {
                uint32_t index, count;
            };
        };
    } * slots;
    size_t count, capacity;
};

/* Returns the slot for `key`, which must not be 0, and adds one with a zeroed value if there is
 * none. The pointer is valid until the next addition. Returns NULL on failure. */
struct arc_hash_slot *arc_hash_table_add(struct arc_import *import, struct arc_hash_table *table,
                                         uint64_t key);

/* Returns the slot for `key`, or NULL if the key was never added. */
struct arc_hash_slot *arc_hash_table_find(const struct arc_hash_table *table, uint64_t key);

/* Hashes a text to an odd key for this table. Different texts may get the same key. */
uint64_t arc_hash_text(const struct arc_hash_table *table, struct arc_text text);

#endif

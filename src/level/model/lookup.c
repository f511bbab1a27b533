/* The sorted index of names, and the hash table. */
#include "level/model/lookup.h"

#include <stdlib.h>

static int compare_entries(const void *left, const void *right) {
    const struct arc_name_entry *a = left;
    const struct arc_name_entry *b = right;
    int order = arc_compare_folded(a->folded, b->folded);
    if (order)
        return order;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

/* Returns the case-folded name, which is `name` itself if folding changes nothing. If memory is
 * short, this fails the import and returns an empty text. */
static struct arc_text fold_name(struct arc_import *import, struct arc_text name) {
    struct arc_fold_buffer buffer;
    struct arc_text folded = arc_fold_case(name, &buffer);
    if (arc_compare_folded(folded, name) == 0)
        return name;
    char *copy = arc_import_allocate(import, folded.length, 1);
    return copy ? (struct arc_text){memcpy(copy, folded.data, folded.length), folded.length}
                : (struct arc_text){0};
}

bool arc_name_index_sort(struct arc_import *import, struct arc_name_index *index) {
    for (size_t i = 0; i < index->count; i++)
        index->entries[i].folded = fold_name(import, index->entries[i].key);
    if (index->count)
        qsort(index->entries, index->count, sizeof *index->entries, compare_entries);
    return !import->failed;
}

const struct arc_name_entry *arc_name_index_find(const struct arc_name_index *index,
                                                 struct arc_text key) {
    struct arc_fold_buffer buffer;
    return arc_name_index_find_folded(index, arc_fold_case(key, &buffer));
}

const struct arc_name_entry *arc_name_index_find_folded(const struct arc_name_index *index,
                                                        struct arc_text key) {
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (arc_compare_folded(index->entries[middle].folded, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < index->count && arc_compare_folded(index->entries[low].folded, key) == 0;
    return found ? &index->entries[low] : NULL;
}

const struct arc_name_entry *arc_name_index_next(const struct arc_name_index *index,
                                                 const struct arc_name_entry *entry) {
    const struct arc_name_entry *next = entry + 1;
    bool matches = next < index->entries + index->count && next->rank == entry->rank &&
                   arc_compare_folded(next->folded, entry->folded) == 0;
    return matches ? next : NULL;
}

/* The hash is seeded with the pool's address. A file cannot know that address, so it cannot be
 * crafted to make its keys collide. */
static uint64_t hash_bits(const struct arc_hash_table *table, uint64_t bits) {
    bits = (bits ^ (uintptr_t)table->pool) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return bits ^ bits >> 32;
}

/* Returns the slot that holds `key`, or else the free slot where it belongs. */
static struct arc_hash_slot *probe(const struct arc_hash_table *table, uint64_t key) {
    size_t mask = table->capacity - 1;
    size_t index = hash_bits(table, key) & mask;
    while (table->slots[index].key && table->slots[index].key != key)
        index = (index + 1) & mask;
    return &table->slots[index];
}

static bool grow_table(struct arc_import *import, struct arc_hash_table *table) {
    struct arc_hash_table old = *table;
    size_t capacity = old.capacity ? 2 * old.capacity : 16;
    struct arc_hash_slot *slots =
        arc_pool_alloc_zeroed(table->pool, capacity * sizeof *slots, NULL);
    if (!slots)
        return arc_import_fail_memory(import);
    table->slots = slots;
    table->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *probe(table, old.slots[i].key) = old.slots[i];
    return true;
}

struct arc_hash_slot *arc_hash_table_add(struct arc_import *import, struct arc_hash_table *table,
                                         uint64_t key) {
    if (import->failed || (4 * table->count >= 3 * table->capacity && !grow_table(import, table)))
        return NULL;
    struct arc_hash_slot *slot = probe(table, key);
    table->count += !slot->key;
    slot->key = key;
    return slot;
}

struct arc_hash_slot *arc_hash_table_find(const struct arc_hash_table *table, uint64_t key) {
    struct arc_hash_slot *slot = table->count ? probe(table, key) : NULL;
    return slot && slot->key ? slot : NULL;
}

uint64_t arc_hash_text(const struct arc_hash_table *table, struct arc_text text) {
    uint64_t key = text.length;
    for (size_t i = 0; i < text.length; i += sizeof key) {
        uint64_t bytes = 0;
        memcpy(&bytes, text.data + i, text.length - i < sizeof key ? text.length - i : sizeof key);
        key = hash_bits(table, key ^ bytes);
    }
    return key | 1;
}

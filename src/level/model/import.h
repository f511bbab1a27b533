/* The state that every stage of an import shares: its memory pools, its budgets and its error.
 *
 * Only the first problem is recorded. After it, allocations return NULL and budget checks return
 * false, so a stage can make several calls in a row and test `failed` once. */
#ifndef ARC_LEVEL_MODEL_IMPORT_H
#define ARC_LEVEL_MODEL_IMPORT_H

#include "level/model/result.h"

/* The quantities that an import counts against a limit. The table in arc_import_spend gives each
 * its limit. */
enum arc_import_budget {
    ARC_SPEND_VALUES,
    ARC_SPEND_FILES,
    ARC_SPEND_LEVELS,
    ARC_SPEND_LAYERS,
    ARC_SPEND_CELLS,
    ARC_SPEND_TILESETS,
    ARC_SPEND_TILES,
    ARC_SPEND_OBJECTS,
    ARC_SPEND_POINTS_READ,
    ARC_SPEND_POINTS_PLACED,
    ARC_SPEND_SHAPES_PLACED,
    ARC_SPEND_SOLIDS, /* this and the next two follow the order of enum arc_shape_list */
    ARC_SPEND_HAZARDS,
    ARC_SPEND_LADDERS,
    ARC_SPEND_ITEMS,
    ARC_SPEND_PROPERTIES,
    ARC_SPEND_COMPARISONS,
    ARC_BUDGET_COUNT,
};

struct arc_import {
    struct arc_level_file *level; /* the result that is being built */
    struct arc_problem *problem;
    bool failed;
    const atomic_bool *cancelled;   /* set by another thread to stop the import; may be NULL */
    const char *file, *layer;       /* what is being read, for error messages; either may be NULL */
    size_t spent[ARC_BUDGET_COUNT]; /* how much of each budget has been used */
    struct arc_memory_budget memory; /* shared by the pools and by arc_import_reserve */
    struct arc_pool temporary;       /* reset often, such as for each object of a long list */
    struct arc_pool scratch;         /* freed when the import ends */
};

/* Fails the import with a formatted message, which is prefixed with the current file and layer.
 * Does nothing if the import has already failed. */
ARC_PRINTF(4)
void arc_import_set_problem(struct arc_import *import, enum arc_problem_code code,
                            const char *field, const char *format, ...);

/* Calls arc_import_set_problem and evaluates to false, for use in a return statement. */
#define arc_import_fail(...) (arc_import_set_problem(__VA_ARGS__), false)

/* Fails the import with a problem that another module has reported. Always returns false. */
bool arc_import_copy_problem(struct arc_import *import, const struct arc_problem *problem);

/* Fails the import after an allocation failed, and returns false. The problem is a limit if the
 * import's memory budget ran out, and otherwise says that the service is short of memory. */
bool arc_import_fail_memory(struct arc_import *import);

/* Returns false once the import has failed or been cancelled. Every long loop calls this. */
static inline bool arc_import_can_continue(struct arc_import *import) {
    if (arc_is_cancelled(import->cancelled) && !import->failed)
        import->failed = !arc_fail_cancelled(import->problem);
    return !import->failed;
}

/* Counts `amount` against a budget, and fails the import if that exceeds the limit. Returns whether
 * the import can continue. */
bool arc_import_spend(struct arc_import *import, enum arc_import_budget budget, size_t amount);

/* Counts `size` bytes that are allocated outside the pools against the memory budget. Fails the
 * import and returns false if they do not fit. */
bool arc_import_reserve(struct arc_import *import, size_t size);

/* Returns reserved bytes to the memory budget. */
static inline void arc_import_unreserve(struct arc_import *import, size_t size) {
    import->memory.left += size;
}

/* Allocates a zeroed array that lasts until the import ends. Returns NULL on failure. */
void *arc_import_allocate(struct arc_import *import, size_t count, size_t size);

/* Allocates a zeroed array that lasts until the level is freed. Returns NULL on failure. */
void *arc_import_allocate_result(struct arc_import *import, size_t count, size_t size);

/* Copies `text` to a C string that lasts until the level is freed. Returns "" on failure. */
const char *arc_import_result_text(struct arc_import *import, struct arc_text text);

/* Copies `text` to a C string that lasts until the import ends. Returns "" on failure. */
const char *arc_import_copy_text(struct arc_import *import, struct arc_text text);

/* Returns "parent/name", or just the name if `parent` is NULL, with the spaces around the name
 * removed. The string lasts until the level is freed. Fails the import and returns "" if it is
 * longer than ARC_MAX_NAME. */
const char *arc_import_join_name(struct arc_import *import, const char *parent, const char *name);

#endif

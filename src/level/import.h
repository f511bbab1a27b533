/* What every stage of an import shares: its memory, its budgets, and checked access to a tree.
 *
 * The first problem sticks. After it, the accessors return harmless values and allocations return
 * NULL, so a reader takes several members in a row and looks at `failed` once. */
#ifndef ARC_LEVEL_IMPORT_H
#define ARC_LEVEL_IMPORT_H

#include "level/level.h"

#include <cjson/cJSON.h>
#include <math.h>

enum arc_budget {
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
    ARC_SPEND_SOLIDS,
    ARC_BUDGET_COUNT,
};

struct arc_import {
    struct arc_level_file *level;
    struct arc_problem *problem;
    bool failed;
    const char *file, *layer; /* where the work is, for messages; either may be NULL */
    size_t spent[ARC_BUDGET_COUNT];
    struct arc_pool scratch; /* freed when the import ends */
};

/* Sets the problem, with the file and the layer in front, unless there is one already. */
ARC_PRINTF(4)
void arc_import_blame(struct arc_import *import, enum arc_code code, const char *field,
                      const char *format, ...);

#define arc_import_fail(...) (arc_import_blame(__VA_ARGS__), false)

/* Takes over a problem that another module has filled, and is false. */
bool arc_import_adopt(struct arc_import *import, const struct arc_problem *problem);

bool arc_import_fail_memory(struct arc_import *import);

bool arc_import_spend(struct arc_import *import, enum arc_budget budget, size_t amount);

/* Zeroed items, in the scratch pool or, to keep, in the level's. */
void *arc_import_allocate(struct arc_import *import, size_t count, size_t size);
void *arc_import_keep(struct arc_import *import, size_t count, size_t size);

/* "parent/name", or the name alone for a NULL parent, without outer spaces. It is kept. */
const char *arc_import_path(struct arc_import *import, const char *parent, const char *name);

/* In all of these `object` may be NULL, a null member is absent, and numbers may be text, as XML
 * has them. A member that is absent gives `fallback`, or a problem if that is ARC_REQUIRED. */
#define ARC_REQUIRED ((double)NAN)

const cJSON *arc_member(const cJSON *object, const char *name);
double arc_member_number(struct arc_import *import, const cJSON *object, const char *name,
                         double fallback);
int64_t arc_member_whole(struct arc_import *import, const cJSON *object, const char *name,
                         int64_t least, int64_t most, double fallback);
/* "" if it is absent or not text. */
const char *arc_member_text(const cJSON *object, const char *name);
/* A list of objects, or NULL. */
const cJSON *arc_member_list(struct arc_import *import, const cJSON *object, const char *name);

/* As the above for a value at hand, which `name` describes. */
double arc_value_number(struct arc_import *import, const cJSON *value, const char *name);
int64_t arc_value_whole(struct arc_import *import, const cJSON *value, const char *name,
                        int64_t least, int64_t most);

/* 1 for true, -1 for false, 0 for anything else. Text and the numbers 0 and 1 count. */
int arc_value_truth(const cJSON *value);

static inline size_t arc_list_length(const cJSON *list) {
    return (size_t)cJSON_GetArraySize(list);
}

#endif

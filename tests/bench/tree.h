/* The cJSON baseline, which builds arcd's replies to the benchmark's requests as cJSON trees. It
 * reads only the fields that the benchmark sends. */
#ifndef ARC_BENCH_TREE_H
#define ARC_BENCH_TREE_H

#include <cjson/cJSON.h>

/* Returns the reply to a request or a batch for /jump or /bounce. The caller frees it with
 * cJSON_Delete. It aborts if solving fails. */
cJSON *tree_answer(const char *path, const cJSON *request);

#endif

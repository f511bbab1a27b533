/* arcd's replies to the benchmark's requests, as a cJSON tree. It takes no other fields. */
#ifndef ARC_BENCH_TREE_H
#define ARC_BENCH_TREE_H

#include <cjson/cJSON.h>

cJSON *tree_answer(const char *path, const cJSON *request);

#endif

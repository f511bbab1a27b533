/* Names as people type them: letter case, "_" and "-" make no difference. */
#ifndef ARC_WIRE_NAMES_H
#define ARC_WIRE_NAMES_H

#include <stdbool.h>
#include <stddef.h>

bool arc_names_match(const char *a, const char *b);

/* How unlike `typed` is to `known`, for "did you mean": the fewer edits, the lower. */
size_t arc_names_distance(const char *typed, const char *known);

#endif

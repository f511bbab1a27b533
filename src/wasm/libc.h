/* Replacements for the functions in which the module's C library differs from glibc, so that the
 * module gives the same replies as the service. The module's build renames each call to one of
 * those functions, so that `cos` becomes `arc_wasm_cos`. */
#ifndef ARC_WASM_LIBC_H
#define ARC_WASM_LIBC_H

#include <stddef.h>

/* A merge sort, which keeps equal items in their order as glibc's qsort does. If there is no memory
 * for a copy of half of the items, it leaves the work to the C library's qsort. */
void arc_wasm_qsort(void *items, size_t count, size_t size,
                    int (*compare)(const void *, const void *));

/* glibc nearly always returns the double that is closest to the exact result, and the module's C
 * library is often one step away from it. These compute with a long double, and round once. */
double arc_wasm_sin(double angle);
double arc_wasm_cos(double angle);
double arc_wasm_tan(double angle);
double arc_wasm_atan2(double y, double x);
double arc_wasm_hypot(double x, double y);

#endif

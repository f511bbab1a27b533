/* Small numerical tools that the solvers share. */
#ifndef ARC_CORE_BASE_NUMERIC_H
#define ARC_CORE_BASE_NUMERIC_H

#include "core/base/limits.h"

#include <math.h>
#include <stdbool.h>

#define ARC_DEGREE (3.14159265358979323846 / 180) /* in radians */

/* ARC_AVX2_CLONES is for a function whose loops are marked `omp simd`. It compiles a second copy
 * for processors with AVX2, and one of the two is picked when the program starts. Both give the
 * same results. It is off under ThreadSanitizer, which is not yet running at that point. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define ARC_AVX2_CLONES __attribute__((target_clones("avx2", "default")))
#else
#define ARC_AVX2_CLONES
#endif

/* The value of an optional number that is absent. Zero is a value like any other. */
#define ARC_ABSENT ((double)NAN)

/* Returns whether an optional number is present. */
static inline bool arc_given(double value) {
    return !isnan(value);
}

/* Returns `value`, or `fallback` if it is absent. */
static inline double arc_or(double value, double fallback) {
    return arc_given(value) ? value : fallback;
}

/* arc_min and arc_max replace fmin and fmax for values that are never NaN. Unlike those, they
 * compile to one instruction. */
static inline double arc_min(double a, double b) {
    return a < b ? a : b;
}

static inline double arc_max(double a, double b) {
    return a > b ? a : b;
}

/* Limits a value to the range from `min` to `max`. Returns `max` if it is less than `min`. */
static inline double arc_clamp(double value, double min, double max) {
    return arc_min(arc_max(value, min), max);
}

/* Returns whether `a` and `b` differ by at most the fraction `relative` of the smaller magnitude.
 * Only 0 is close to 0. */
static inline bool arc_close(double a, double b, double relative) {
    return fabs(a - b) <= relative * arc_min(fabs(a), fabs(b));
}

/* Rounds a value to the 15 significant digits of a reply. The result is what a client sends back
 * after reading the value there. */
double arc_as_printed(double value);

/* Stores the real roots of a·x² + b·x + c in ascending order, and returns how many there are. The
 * formula avoids cancellation. A discriminant within rounding of zero gives one root. `a` may be
 * zero. */
int arc_quadratic_roots(double a, double b, double c, double roots[2]);

/* A function of one variable. `context` is passed through from arc_root_between. */
typedef double arc_function(double x, void *context);

/* Returns the x at which `f` changes sign between `low` and `high`, to the last bit. If `f` is
 * discontinuous there, its value at that x need not be near 0. */
double arc_root_between(arc_function *f, void *context, double low, double high);

#endif

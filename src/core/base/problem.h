/* Errors and warnings, as every layer reports them.
 *
 * A function that can fail returns false and fills in a problem, which becomes the error reply:
 *
 *     if (height <= 0)
 *         return arc_fail(problem, ARC_INVALID, "height", "height must be above 0");
 *
 * A warning goes with a result that is valid, but may not be what the user expects. */
#ifndef ARC_CORE_BASE_PROBLEM_H
#define ARC_CORE_BASE_PROBLEM_H

#include <stdbool.h>
#include <stddef.h>

/* Marks a printf-like function whose format is parameter number `format_at`, counted from 1. */
#define ARC_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
/* Marks a function that is seldom called, so that the compiler keeps its callers' hot paths
 * tight. */
#define ARC_COLD __attribute__((cold))
/* The number of elements in an array. */
#define ARC_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The kind of an error, which decides the code and the HTTP status of the reply. */
enum arc_problem_code {
    ARC_MALFORMED,
    ARC_NOT_FOUND,
    ARC_METHOD_NOT_ALLOWED,
    ARC_TOO_LARGE,
    ARC_MISSING,
    ARC_UNKNOWN_FIELD,
    ARC_INVALID,
    ARC_CONFLICT,
    ARC_INFEASIBLE,
    ARC_LIMIT,
    ARC_BUSY,
};

enum { ARC_FIELD_SIZE = 96, ARC_DETAIL_SIZE = 1024, ARC_WARNING_SIZE = 320, ARC_MAX_WARNINGS = 12 };

/* The description of an error. */
struct arc_problem {
    enum arc_problem_code code;
    char field[ARC_FIELD_SIZE];   /* a dotted path; empty if no single field is at fault */
    char detail[ARC_DETAIL_SIZE]; /* what is wrong and what would work */
    double nearest;               /* the closest value of `field` that works, or NaN */
    /* For a field that is a point, the closest one where the body is free. Otherwise all are NaN,
     * and so is z for a point with two numbers. */
    double nearest_x, nearest_y, nearest_z;
    /* Where in a text or in a grid the error is, counted from 1. Those that do not apply are 0. */
    size_t line, row, column;
};

/* Fills in `problem`, with a printf-style detail and no nearest value. `field` may be NULL. */
ARC_PRINTF(4)
ARC_COLD void arc_problem_set(struct arc_problem *problem, enum arc_problem_code code,
                              const char *field, const char *format, ...);

/* Calls arc_problem_set, and evaluates to false. This and its variants are macros so that compilers
 * and static analysers can see that the result is false. */
#define arc_fail(problem, ...) (arc_problem_set(problem, __VA_ARGS__), false)

/* Fails as arc_fail does, and offers `value` as the nearest value of the field that would work. */
#define arc_fail_with_nearest(problem, value, ...)                                                 \
    (arc_problem_set(problem, __VA_ARGS__), (problem)->nearest = (value), false)

/* Fails with the error for an allocation that did not succeed. */
#define arc_fail_memory(problem)                                                                   \
    arc_fail(problem, ARC_BUSY, NULL, "the service is short of memory; try again shortly")

/* The warnings of one result. The list cannot overflow, because a solver raises each code at most
 * once and has fewer than ARC_MAX_WARNINGS codes. */
struct arc_warnings {
    size_t count;
    struct arc_warning {
        const char *code; /* a string literal */
        char detail[ARC_WARNING_SIZE];
    } items[ARC_MAX_WARNINGS];
};

/* Appends a warning with a printf-style detail to `items`, and increments `count`, which must be
 * less than `capacity`. `code` is not copied. */
ARC_PRINTF(5)
ARC_COLD void arc_warning_add(struct arc_warning *items, size_t *count, size_t capacity,
                              const char *code, const char *format, ...);

/* Appends a warning to a struct arc_warnings: arc_warn(warnings, code, format, ...). */
#define arc_warn(warnings, ...)                                                                    \
    arc_warning_add((warnings)->items, &(warnings)->count, ARC_MAX_WARNINGS, __VA_ARGS__)

#endif

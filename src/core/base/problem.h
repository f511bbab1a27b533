/* How every layer says no, or "yes, but".
 *
 * A function that can refuse returns false and fills a problem:
 *
 *     if (height <= 0)
 *         return arc_fail(problem, ARC_INVALID, "height", "height must be above 0");
 */
#ifndef ARC_CORE_BASE_PROBLEM_H
#define ARC_CORE_BASE_PROBLEM_H

#include <stdbool.h>
#include <stddef.h>

#define ARC_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
/* Has the compiler move the code that leads to a call out of the way of what usually runs. */
#define ARC_SELDOM __attribute__((cold))
#define ARC_COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum arc_code {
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

enum { ARC_FIELD_SIZE = 96, ARC_DETAIL_SIZE = 1024, ARC_WARNING_SIZE = 320, ARC_MAX_WARNINGS = 10 };

struct arc_problem {
    enum arc_code code;
    char field[ARC_FIELD_SIZE];   /* dotted path; empty when no one field is at fault */
    char detail[ARC_DETAIL_SIZE]; /* what is wrong and what would work */
    double nearest;               /* the closest value of `field` that works, or NaN */
    size_t line, column;          /* from 1; 0 when the fault has no place in a text */
};

/* Fills `problem`. `field` may be NULL. */
ARC_PRINTF(4)
ARC_SELDOM void arc_problem_set(struct arc_problem *problem, enum arc_code code, const char *field,
                                const char *format, ...);

/* Fills `problem` and is false. Macros, so that compilers and analysers see the false. */
#define arc_fail(problem, ...) (arc_problem_set(problem, __VA_ARGS__), false)

/* As arc_fail, for a definition that would work with `value` in `field`. */
#define arc_fail_near(problem, value, ...)                                                         \
    (arc_problem_set(problem, __VA_ARGS__), (problem)->nearest = (value), false)

#define arc_fail_memory(problem)                                                                   \
    arc_fail(problem, ARC_BUSY, NULL, "the service is short of memory; try again shortly")

/* A solver raises each code at most once, and has fewer codes than there is room for. */
struct arc_warnings {
    size_t count;
    struct arc_warning {
        const char *code; /* a string literal */
        char detail[ARC_WARNING_SIZE];
    } items[ARC_MAX_WARNINGS];
};

/* Appends to a list that has room for `most`. */
ARC_PRINTF(5)
ARC_SELDOM void arc_warning_add(struct arc_warning *items, size_t *count, size_t most,
                                const char *code, const char *format, ...);

#define arc_warn(warnings, ...)                                                                    \
    arc_warning_add((warnings)->items, &(warnings)->count, ARC_MAX_WARNINGS, __VA_ARGS__)

#endif

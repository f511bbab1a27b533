/* What every function of the C library does on its way in and out: it switches to the C locale, and
 * turns a problem into the caller's error.
 *
 *     struct arc_entry entry;
 *     bool is_done = arc_entry_begin(&entry) && work(&entry.problem);
 *     return arc_entry_end(&entry, is_done, error);
 */
#ifndef ARC_LIBRARY_ENTRY_H
#define ARC_LIBRARY_ENTRY_H

#include "core/base/problem.h"

#include <arcd.h>
#include <locale.h>

struct arc_entry {
    locale_t callers_locale; /* 0 if the locale could not be switched. */
    struct arc_problem problem;
};

/* Switches this thread to the C locale, because printf, strtod and strcasecmp would follow the
 * game's. Returns false with a problem if memory runs out. */
bool arc_entry_begin(struct arc_entry *entry);

/* Restores the caller's locale, and returns `succeeded`. If that is false, it also copies the
 * entry's problem into `error`, which may be NULL. */
bool arc_entry_end(struct arc_entry *entry, bool succeeded, arcd_error *error);

/* Evaluates to false with a problem if the argument `pointer` is NULL. */
#define arc_require(pointer, problem)                                                              \
    ((pointer) || arc_fail(problem, ARC_MISSING, #pointer, #pointer " is NULL"))

/* Makes a list of public warnings, which borrow their texts from `warnings`. */
void arc_export_warnings(const struct arc_warnings *warnings, arcd_warning list[ARC_MAX_WARNINGS]);

#endif

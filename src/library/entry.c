/* Switches the locale around a call of the C library, and reports its errors and warnings. */
#include "library/entry.h"

#include "core/base/numeric.h"

#include <stdio.h>

bool arc_entry_begin(struct arc_entry *entry) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    entry->callers_locale = plain ? uselocale(plain) : plain;
    return plain || arc_fail_memory(&entry->problem);
}

static arcd_error_code error_code(enum arc_problem_code code) {
    switch (code) {
    case ARC_MALFORMED:
        return ARCD_ERROR_MALFORMED;
    case ARC_NOT_FOUND:
    case ARC_METHOD_NOT_ALLOWED:
    case ARC_UNKNOWN_FIELD:
        return ARCD_ERROR_UNKNOWN_NAME;
    case ARC_TOO_LARGE:
    case ARC_LIMIT:
        return ARCD_ERROR_LIMIT;
    case ARC_MISSING:
        return ARCD_ERROR_MISSING;
    case ARC_CONFLICT:
        return ARCD_ERROR_CONFLICT;
    case ARC_INFEASIBLE:
        return ARCD_ERROR_INFEASIBLE;
    case ARC_BUSY:
        return ARCD_ERROR_OUT_OF_MEMORY;
    case ARC_INVALID:
        break;
    }
    return ARCD_ERROR_INVALID;
}

bool arc_entry_end(struct arc_entry *entry, bool succeeded, arcd_error *error) {
    const struct arc_problem *problem = &entry->problem;
    if (entry->callers_locale)
        freelocale(uselocale(entry->callers_locale));
    if (succeeded || !error)
        return succeeded;
    error->code = error_code(problem->code);
    error->nearest = isfinite(problem->nearest) ? problem->nearest : ARCD_UNSET;
    error->nearest_point = isfinite(problem->nearest_x)
                               ? (arcd_vec3){problem->nearest_x + 0.0, problem->nearest_y + 0.0,
                                             arc_or(problem->nearest_z, 0) + 0.0}
                               : (arcd_vec3){ARCD_UNSET, ARCD_UNSET, ARCD_UNSET};
    snprintf(error->field, sizeof error->field, "%s", problem->field);
    snprintf(error->message, sizeof error->message, "%s",
             problem->code == ARC_BUSY ? "there is too little memory" : problem->detail);
    return false;
}

void arc_export_warnings(const struct arc_warnings *warnings, arcd_warning list[ARC_MAX_WARNINGS]) {
    for (size_t i = 0; i < warnings->count; i++)
        list[i] = (arcd_warning){warnings->items[i].code, warnings->items[i].detail};
}

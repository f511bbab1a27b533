/* Copies values between public definitions and the core's, and refuses those that JSON could not
 * have held. */
#include "library/binding.h"

#include "library/entry.h"

#include <string.h>

void arc_def_init(const struct arc_def_type *type, const void *core, void *def, size_t size) {
    if (!def || size < sizeof size)
        return;
    memset(def, 0, size);
    memcpy(def, &size, sizeof size);
    for (const struct arc_binding *binding = type->bindings; binding->name; binding++) {
        if (binding->type != ARC_BOUND_NUMBER || binding->public_offset + sizeof(double) > size)
            continue;
        const double *number = (const void *)((const char *)core + binding->core_offset);
        *(double *)(void *)((char *)def + binding->public_offset) = arc_number_export(*number);
    }
}

bool arc_number_read(double number, const struct arc_field_path *path, double *target,
                     struct arc_problem *problem) {
    if (!isfinite(number))
        return arc_fail_at(problem, ARC_INVALID, path, "must be a finite number, not %s",
                           isnan(number) ? "NaN" : "infinity");
    if (number != ARCD_UNSET)
        *target = fabs(number) < ARC_NEGLIGIBLE ? 0 : number;
    return true;
}

bool arc_enum_check(int value, int last, const struct arc_field_path *path,
                    struct arc_problem *problem) {
    return (value >= 0 && value <= last) ||
           arc_fail_at(problem, ARC_INVALID, path, "is %d, which is not a value of its enum",
                       value);
}

static bool read_member(const struct arc_binding *binding, const void *from, void *to,
                        struct arc_problem *problem) {
    struct arc_field_path path = {NULL, binding->name, 0};
    if (binding->type == ARC_BOUND_NUMBER)
        return arc_number_read(*(const double *)from, &path, to, problem);
    if (binding->type == ARC_BOUND_FLAG) {
        *(bool *)to = *(const bool *)from;
        return true;
    }
    if (!arc_enum_check(*(const int *)from, binding->last_choice, &path, problem))
        return false;
    *(int *)to = *(const int *)from - 1;
    return true;
}

bool arc_def_read(const struct arc_def_type *type, const void *def, void *core,
                  struct arc_problem *problem) {
    if (!arc_require(def, problem))
        return false;
    size_t size = *(const size_t *)def;
    if (size != type->size)
        return arc_fail(problem, ARC_INVALID, "size",
                        "size is %zu, but this library's arcd_%s_def has %zu bytes; start from "
                        "arcd_default_%s_def(), and use a library that is as new as your arcd.h",
                        size, type->name, type->size, type->name);
    for (const struct arc_binding *binding = type->bindings; binding->name; binding++)
        if (!read_member(binding, (const char *)def + binding->public_offset,
                         (char *)core + binding->core_offset, problem))
            return false;
    return true;
}

double *arc_def_find_number(const struct arc_def_type *type, void *def, const char *name) {
    for (const struct arc_binding *binding = type->bindings; binding->name; binding++)
        if (binding->type == ARC_BOUND_NUMBER && strcmp(binding->name, name) == 0)
            return (void *)((char *)def + binding->public_offset);
    return NULL;
}

/* Bindings, which pair the members of a public definition (arcd.h) with those of the core's. The
 * two are separate structs so that the core's can change without breaking a compiled game.
 *
 * Defaults and range checks stay in the core's field tables. A binding only copies a value, in one
 * direction for the defaults and in the other for a call. */
#ifndef ARC_LIBRARY_BINDING_H
#define ARC_LIBRARY_BINDING_H

#include "core/base/fields.h"

#include <arcd.h>

struct arc_binding {
    const char *name; /* The field's dotted name in a request. NULL ends a table. */
    size_t public_offset, core_offset;
    enum {
        ARC_BOUND_NUMBER, /* It is ARCD_UNSET in public where the core has NaN. */
        ARC_BOUND_FLAG,
        /* An enum whose 0 is the default, and whose other values are 1 more than the core's. */
        ARC_BOUND_CHOICE,
    } type;
    int last_choice; /* The greatest public value of a choice. */
};

/* Rows for a table. The file defines PUBLIC and CORE as the two struct types, and PREFIX as what
 * comes before a member's name in a request. */
#define ARC_BIND_AS(kind, member, core_member)                                                     \
    .name = PREFIX #member, .public_offset = offsetof(PUBLIC, member),                             \
    .core_offset = offsetof(CORE, core_member), .type = (kind)
#define ARC_BIND_TO(member, core_member) ARC_BIND_AS(ARC_BOUND_NUMBER, member, core_member)
#define ARC_BIND(member) ARC_BIND_TO(member, member)

/* One type of public definition. Each starts with its `size`. */
struct arc_def_type {
    const char *name; /* Such as "jump", for arcd_jump_def. */
    size_t size;
    const struct arc_binding *bindings;
};

/* Fills the `size` bytes of `def` from a core definition that holds the defaults. Members that have
 * no binding become 0. Does nothing if `def` is NULL. */
void arc_def_init(const struct arc_def_type *type, const void *core, void *def, size_t size);

/* Copies the members that are given into a core definition that holds the defaults. Returns false
 * with a problem if `def` is NULL or has the wrong size, or if a number is not finite or an enum is
 * out of range. */
bool arc_def_read(const struct arc_def_type *type, const void *def, void *core,
                  struct arc_problem *problem);

/* Returns the number in `def` that is the request field `name`, or NULL. */
double *arc_def_find_number(const struct arc_def_type *type, void *def, const char *name);

/* Copies one number to `target`, unless it is ARCD_UNSET. Returns false with a problem if it is NaN
 * or infinite. */
bool arc_number_read(double number, const struct arc_field_path *path, double *target,
                     struct arc_problem *problem);

/* Returns false with a problem unless `value` is from 0 to `last`. */
bool arc_enum_check(int value, int last, const struct arc_field_path *path,
                    struct arc_problem *problem);

/* Returns the number, or ARCD_UNSET for NaN. */
static inline double arc_number_export(double number) {
    return arc_or(number, ARCD_UNSET);
}

/* The path of a field at the top of a request. */
#define ARC_ROOT_PATH(name) (&(struct arc_field_path){NULL, (name), 0})

#endif

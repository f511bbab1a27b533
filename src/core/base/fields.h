/* Tables that declare the fields of a definition, each once.
 *
 *     static const struct arc_field fields[] = {
 *         {ARC_FIELD(struct drop, height, ARC_NUMBER), .sign = ARC_POSITIVE, .about = "Of it."},
 *         {ARC_FIELD(struct drop, gravity, ARC_NUMBER), .alias = "g", ARC_DEFAULT(9.81)},
 *         {0},
 *     };
 *
 * A table gives a definition its defaults and its checks, and tells src/request how to read it.
 * `make generate` writes OpenAPI's schemas, the client's types and the docs' tables from it. */
#ifndef ARC_CORE_BASE_FIELDS_H
#define ARC_CORE_BASE_FIELDS_H

#include "core/base/geometry.h"
#include "core/base/limits.h"
#include "core/base/problem.h"

/* Each with the C type it fills, and what that holds when it is absent and has no default. */
enum arc_field_type {
    ARC_NUMBER,  /* double; NaN */
    ARC_TIME,    /* double, in seconds; a request may give frames such as "12f"; NaN */
    ARC_INTEGER, /* double; NaN */
    ARC_BOOLEAN, /* bool; false */
    ARC_CHOICE,  /* int, an index into the choices; -1 */
    ARC_STRING,  /* const char *; NULL */
    ARC_OBJECT,  /* a struct of the members; all of them absent */
    ARC_LIST,    /* a pointer, and a size_t at `count_offset`; NULL and 0 */
    ARC_UNREAD,  /* a struct that starts with a pointer to an object, to be read later; NULL */
    ARC_REMARK,  /* nothing: any value is welcome, as it describes and does not ask */
};

/* With ARC_ANY_SIGN and ARC_NOT_NEGATIVE a number may be as small as it likes. With the others it
 * must not be between 0 and ARC_MIN_MAGNITUDE, as it is divided by. */
enum arc_sign { ARC_ANY_SIGN, ARC_NOT_NEGATIVE, ARC_POSITIVE, ARC_NOT_ZERO, ARC_NOT_TINY };

/* Another way to write an object. */
enum arc_shorthand {
    ARC_NO_SHORTHAND,
    ARC_AS_ARRAY, /* all its members in order: [x, y] */
    ARC_AS_FIRST, /* its first member alone: "box2d" */
    ARC_AS_PLACE, /* that, or its next two members in order: "Door" or [x, y] */
};

struct arc_field {
    const char *name; /* NULL ends a table */
    size_t offset;
    enum arc_field_type type;
    bool required, has_default;
    bool below_most;    /* `most` itself is refused */
    bool takes_one;     /* of a list: one item may stand alone */
    bool most_is_limit; /* more is too much work, rather than meaningless */
    double most;        /* 0 for ARC_MAX_MAGNITUDE; for a list, the most items */
    double default_value;
    enum arc_sign sign;
    enum arc_shorthand shorthand;
    const char *(*choice)(size_t index); /* the name of each choice, then NULL */
    const struct arc_field *members;     /* an object's table, or the one field of a list's item */
    size_t item_size, count_offset;      /* of a list */
    const char *alias;
    const char *about;     /* sentences, with `code` as in Markdown */
    const char *type_name; /* of its schema in OpenAPI, if that has one */
};

#define ARC_FIELD_AT(owner, member, field_name, field_type)                                        \
    .name = (field_name), .offset = offsetof(owner, member), .type = (field_type)
#define ARC_FIELD(owner, member, field_type) ARC_FIELD_AT(owner, member, #member, field_type)
#define ARC_DEFAULT(value) .has_default = true, .default_value = (value)
#define ARC_ITEMS(owner, count_member, item_type, item_field, most_items)                          \
    .count_offset = offsetof(owner, count_member), .item_size = sizeof(item_type),                 \
    .members = (item_field), .most = (most_items)

/* {x, y} or [x, y], into a struct arc_point. A point needs both; an offset's default to 0. */
extern const struct arc_field arc_point_fields[], arc_offset_fields[];
#define ARC_POINT .members = arc_point_fields, .shorthand = ARC_AS_ARRAY, .type_name = "Point"
#define ARC_OFFSET .members = arc_offset_fields, .shorthand = ARC_AS_ARRAY, .type_name = "Offset"

/* Where a value stands in a request. It is spelled out only when the value is refused. */
struct arc_field_path {
    const struct arc_field_path *parent;
    const char *name; /* NULL for item `index` of a list */
    size_t index;
};

/* Sets a problem whose field is the path and whose detail is the path, a space and the text. */
ARC_PRINTF(4)
ARC_SELDOM void arc_field_blame(struct arc_problem *problem, enum arc_code code,
                                const struct arc_field_path *path, const char *format, ...);

#define arc_fail_at(...) (arc_field_blame(__VA_ARGS__), false)

/* Gives one field of `owner`, or all in a table, the value that it has when it is absent. */
void arc_field_clear(const struct arc_field *field, void *owner);
void arc_fields_clear(const struct arc_field *fields, void *owner);

/* Refuses a number that is outside the field's range. */
bool arc_field_check_number(const struct arc_field *field, double number,
                            const struct arc_field_path *path, struct arc_problem *problem);

/* A quick test that most good numbers pass. */
static inline bool arc_field_surely_takes(const struct arc_field *field, double number) {
    return field->type <= ARC_TIME && field->most == 0 && fabs(number) <= ARC_MAX_MAGNITUDE &&
           (field->sign == ARC_ANY_SIGN ? fabs(number) : number) >= ARC_MIN_MAGNITUDE;
}

bool arc_field_check_count(const struct arc_field *field, size_t count,
                           const struct arc_field_path *path, struct arc_problem *problem);

/* Refuses `owner` unless all of it is as the table says. `path` leads to it, and may be NULL. */
bool arc_fields_check(const struct arc_field *fields, const void *owner,
                      const struct arc_field_path *path, struct arc_problem *problem);

#endif

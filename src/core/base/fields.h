/* Field tables, which declare each field of a request once. A table describes the members of a
 * definition, which is the struct that holds a solver's input:
 *
 *     static const struct arc_field fields[] = {
 *         {ARC_FIELD(struct drop, height, ARC_NUMBER), .about = "The height of the drop."},
 *         {ARC_FIELD(struct drop, gravity, ARC_NUMBER), .alias = "g", ARC_DEFAULT(9.81)},
 *         {0},
 *     };
 *
 * The table gives the definition its defaults and its checks, and tells src/request how to read it.
 * `make generate` writes the OpenAPI schemas, the client's types and the tables in the docs from
 * it. Below, `owner` is the struct that a table describes. */
#ifndef ARC_CORE_BASE_FIELDS_H
#define ARC_CORE_BASE_FIELDS_H

#include "core/base/geometry.h"
#include "core/base/limits.h"
#include "core/base/problem.h"

/* The type of a field. Each comment gives the C type of the member, and then the value that the
 * member has if the field is absent and has no default. */
enum arc_field_type {
    ARC_NUMBER,  /* A double, which is NaN when it is absent. */
    ARC_TIME,    /* The same, in seconds. A request may also give frames, as in "12f". */
    ARC_INTEGER, /* The same, but it must be a whole number. */
    ARC_BOOLEAN, /* A bool, which is false when it is absent. */
    /* A uint8_t that is 0 for false or when it is absent, and otherwise 1 more than the index of a
     * choice. True means the first choice. */
    ARC_BOOLEAN_OR_CHOICE,
    ARC_CHOICE, /* An int that indexes the choices, or is -1 when it is absent. */
    ARC_STRING, /* A const char *, which is NULL when it is absent. */
    ARC_OBJECT, /* A nested struct. When it is absent, so are all of its members. */
    ARC_LIST,   /* A pointer, and a size_t at `count_offset`. Absent, they are NULL and 0. */
    /* A struct that starts with a pointer to an object which is read later, or with NULL. */
    ARC_DEFERRED,
    /* A list of struct arc_marker_property, stored as for ARC_LIST. A request gives it as an object
     * of values by name. Any value is accepted, and what the list cannot hold is skipped. */
    ARC_PROPERTIES,
    /* An object of lists of ids by name. Its entries are appended to a list of ARC_PROPERTIES, so
     * its row has the same offsets as that one, and comes after it. */
    ARC_REFERENCES,
    /* The same for an object of lists of points. `members` is the field of one such list. */
    ARC_PATHS,
    ARC_IGNORED, /* no member; the field is only descriptive, so any value is accepted */
};

/* Which signs a number may have. With ARC_ANY_SIGN and ARC_NOT_NEGATIVE it may be very small. The
 * others are for numbers that are used as divisors, and refuse a magnitude between 0 and
 * ARC_MIN_MAGNITUDE. ARC_NOT_TINY refuses nothing else, so it allows 0 and both signs. */
enum arc_sign { ARC_ANY_SIGN, ARC_NOT_NEGATIVE, ARC_POSITIVE, ARC_NOT_ZERO, ARC_NOT_TINY };

/* A shorter form in which a request may write an object. */
enum arc_shorthand {
    ARC_NO_SHORTHAND,
    ARC_AS_ARRAY, /* an array of its members in order, where a third is optional: [x, y] */
    ARC_AS_FIRST, /* its first member alone: "box2d" */
    ARC_AS_PLACE, /* its first member alone, or an array of the next two: "Door" or [x, y] */
};

/* One row of a field table. */
struct arc_field {
    const char *name; /* A NULL name ends the table. */
    size_t offset;    /* the member's offset in its struct */
    enum arc_field_type type;
    bool required, has_default;
    bool excludes_maximum;   /* The value `maximum` itself is refused. */
    bool allows_single_item; /* A list of one item may be written as that item alone. */
    /* A value over `maximum` is too much work (ARC_LIMIT), rather than meaningless
     * (ARC_INVALID). */
    bool maximum_is_limit;
    /* The greatest value, or 0 for ARC_MAX_MAGNITUDE. For a list, the greatest number of items. */
    double maximum;
    double default_value;
    enum arc_sign sign;
    enum arc_shorthand shorthand;
    const char *(*choice)(size_t index); /* Returns a choice's name, or NULL past the last. */
    const struct arc_field *members;     /* an object's table, or the one field of a list's item */
    size_t item_size, count_offset;      /* a list's item size, and the offset of its count */
    const char *alias;                   /* another name that a request may use, or NULL */
    const char *about;                   /* the users' documentation, with `code` as in Markdown */
    const char *type_name;               /* the name of the field's OpenAPI schema, if it has one */
};

/* Initialisers for a row. ARC_FIELD names the field after its member, and ARC_FIELD_AT takes a name
 * of its own. ARC_DEFAULT gives a default value, and ARC_ITEMS describes the items of a list. */
#define ARC_FIELD_AT(owner, member, field_name, field_type)                                        \
    .name = (field_name), .offset = offsetof(owner, member), .type = (field_type)
#define ARC_FIELD(owner, member, field_type) ARC_FIELD_AT(owner, member, #member, field_type)
#define ARC_DEFAULT(value) .has_default = true, .default_value = (value)
#define ARC_ITEMS(owner, count_member, item_type, item_field, max_items)                           \
    .count_offset = offsetof(owner, count_member), .item_size = sizeof(item_type),                 \
    .members = (item_field), .maximum = (max_items)

/* The tables that read {x, y} or [x, y] into a struct arc_vec2. A point needs both coordinates,
 * while those of an offset default to 0. */
extern const struct arc_field arc_point_fields[], arc_offset_fields[];
#define ARC_POINT .members = arc_point_fields, .shorthand = ARC_AS_ARRAY, .type_name = "Point"
#define ARC_OFFSET .members = arc_offset_fields, .shorthand = ARC_AS_ARRAY, .type_name = "Offset"

/* The tables that read two or three numbers into a struct arc_vec3. A point needs x and y. Any
 * other coordinate that is left out stays NaN, so that a solver can tell how many were given. */
extern const struct arc_field arc_point3_fields[], arc_vector_fields[];
#define ARC_POINT3 .members = arc_point3_fields, .shorthand = ARC_AS_ARRAY, .type_name = "Point3"
#define ARC_VECTOR .members = arc_vector_fields, .shorthand = ARC_AS_ARRAY, .type_name = "Vector"

/* The location of a value in a request, as a chain from the value up to the root. It is formatted
 * as text only if the value is refused. */
struct arc_field_path {
    const struct arc_field_path *parent;
    const char *name; /* the field's name, or NULL if this is item `index` of a list */
    size_t index;
};

/* Writes a path in dotted form, such as "events.2.time", and returns its length. A path that is too
 * long for the buffer is truncated. */
size_t arc_field_path_format(char text[static ARC_FIELD_SIZE], const struct arc_field_path *path);

/* Fills in a problem whose field is the formatted path. Its detail is the path, a space and the
 * formatted text, as in "events.0.time is required". */
ARC_PRINTF(4)
ARC_COLD void arc_field_set_problem(struct arc_problem *problem, enum arc_problem_code code,
                                    const struct arc_field_path *path, const char *format, ...);

/* Calls arc_field_set_problem, and evaluates to false. */
#define arc_fail_at(...) (arc_field_set_problem(__VA_ARGS__), false)

/* Sets one field of `owner` to the value that it has when it is absent, which is its default if it
 * has one. */
void arc_field_clear(const struct arc_field *field, void *owner);

/* Clears every field of a table, as arc_field_clear does. */
void arc_fields_clear(const struct arc_field *fields, void *owner);

/* Returns false and fills in `problem` if the number is outside the field's range, or if an integer
 * field is given a fraction. */
bool arc_field_check_number(const struct arc_field *field, double number,
                            const struct arc_field_path *path, struct arc_problem *problem);

/* A fast test that most valid numbers pass. If it returns true, the number is valid. If it returns
 * false, arc_field_check_number must decide. */
static inline bool arc_field_is_plainly_valid(const struct arc_field *field, double number) {
    return field->type <= ARC_TIME && (field->maximum == 0 || number < field->maximum) &&
           fabs(number) <= ARC_MAX_MAGNITUDE &&
           (field->sign == ARC_ANY_SIGN ? fabs(number) : number) >= ARC_MIN_MAGNITUDE;
}

/* Returns false and fills in `problem` if `count` is more items than the list may have. */
bool arc_field_check_count(const struct arc_field *field, size_t count,
                           const struct arc_field_path *path, struct arc_problem *problem);

/* Validates all of `owner` against its table. Returns false and fills in `problem` at the first
 * field that is missing or invalid. `path` is the location of `owner`, or NULL for the root. */
bool arc_fields_check(const struct arc_field *fields, const void *owner,
                      const struct arc_field_path *path, struct arc_problem *problem);

#endif

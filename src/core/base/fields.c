/* Gives a definition its default values and validates it, by walking its field table. */
#include "core/base/fields.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

const struct arc_field arc_point_fields[] = {
    {ARC_FIELD(struct arc_vec2, x, ARC_NUMBER), .required = true},
    {ARC_FIELD(struct arc_vec2, y, ARC_NUMBER), .required = true},
    {0},
};

const struct arc_field arc_offset_fields[] = {
    {ARC_FIELD(struct arc_vec2, x, ARC_NUMBER), ARC_DEFAULT(0)},
    {ARC_FIELD(struct arc_vec2, y, ARC_NUMBER), ARC_DEFAULT(0)},
    {0},
};

const struct arc_field arc_point3_fields[] = {
    {ARC_FIELD(struct arc_vec3, x, ARC_NUMBER), .required = true},
    {ARC_FIELD(struct arc_vec3, y, ARC_NUMBER), .required = true},
    {ARC_FIELD(struct arc_vec3, z, ARC_NUMBER)},
    {0},
};

const struct arc_field arc_vector_fields[] = {
    {ARC_FIELD(struct arc_vec3, x, ARC_NUMBER)},
    {ARC_FIELD(struct arc_vec3, y, ARC_NUMBER)},
    {ARC_FIELD(struct arc_vec3, z, ARC_NUMBER)},
    {0},
};

size_t arc_field_path_format(char text[static ARC_FIELD_SIZE], const struct arc_field_path *path) {
    size_t length = path->parent ? arc_field_path_format(text, path->parent) : 0;
    const char *dot = path->parent ? "." : "";
    size_t capacity = ARC_FIELD_SIZE - length;
    size_t added =
        (size_t)(path->name ? snprintf(text + length, capacity, "%s%.48s", dot, path->name)
                            : snprintf(text + length, capacity, "%s%zu", dot, path->index));
    return length + (added < capacity ? added : capacity - 1);
}

void arc_field_set_problem(struct arc_problem *problem, enum arc_problem_code code,
                           const struct arc_field_path *path, const char *format, ...) {
    char text[ARC_DETAIL_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);

    char field[ARC_FIELD_SIZE];
    arc_field_path_format(field, path);
    arc_problem_set(problem, code, field, "%s %s", *field ? field : "\"\"", text);
}

static inline void clear_field(const struct arc_field *field, char *owner) {
    void *target = owner + field->offset;
    if (field->type <= ARC_INTEGER) {
        *(double *)target = field->has_default ? field->default_value : ARC_ABSENT;
    } else if (field->type == ARC_OBJECT) {
        arc_fields_clear(field->members, target);
    } else if (field->type == ARC_BOOLEAN || field->type == ARC_BOOLEAN_OR_CHOICE) {
        *(uint8_t *)target = field->default_value != 0;
    } else if (field->type == ARC_CHOICE) {
        *(int *)target = field->has_default ? (int)field->default_value : -1;
    } else if (field->type != ARC_IGNORED) {
        memcpy(target, &(void *){NULL}, sizeof(void *));
        if (field->type == ARC_LIST || field->type == ARC_PROPERTIES)
            *(size_t *)(void *)(owner + field->count_offset) = 0;
    }
}

void arc_field_clear(const struct arc_field *field, void *owner) {
    clear_field(field, owner);
}

void arc_fields_clear(const struct arc_field *fields, void *owner) {
    for (; fields->name; fields++)
        clear_field(fields, owner);
}

bool arc_field_check_number(const struct arc_field *field, double number,
                            const struct arc_field_path *path, struct arc_problem *problem) {
    if (field->sign == ARC_POSITIVE && number <= 0)
        return arc_fail_at(problem, ARC_INVALID, path, "must be above 0, not %.12g", number + 0.0);
    if (field->sign == ARC_NOT_NEGATIVE && number < 0)
        return arc_fail_at(problem, ARC_INVALID, path, "must be 0 or more, not %.12g", number);
    if (field->sign == ARC_NOT_ZERO && number == 0)
        return arc_fail_at(problem, ARC_INVALID, path, "must not be 0");
    if (field->maximum > 0 &&
        (field->excludes_maximum ? number >= field->maximum : number > field->maximum))
        return arc_fail_at(problem, field->maximum_is_limit ? ARC_LIMIT : ARC_INVALID, path,
                           "must be %s %.12g, not %.12g",
                           field->excludes_maximum ? "below" : "at most", field->maximum, number);
    if (fabs(number) > ARC_MAX_MAGNITUDE)
        return arc_fail_at(problem, ARC_LIMIT, path, "is too large; the magnitude limit is 1e9");
    if (field->sign >= ARC_POSITIVE && number != 0 && fabs(number) < ARC_MIN_MAGNITUDE)
        return arc_fail_at(problem, ARC_LIMIT, path, "is too small; the least magnitude is 1e-9");
    if (field->type == ARC_INTEGER && number != floor(number))
        return arc_fail_at(problem, ARC_INVALID, path, "must be a whole number, not %.12g", number);
    return true;
}

bool arc_field_check_count(const struct arc_field *field, size_t count,
                           const struct arc_field_path *path, struct arc_problem *problem) {
    return (double)count <= field->maximum ||
           arc_fail_at(problem, ARC_LIMIT, path, "has %zu items; the limit is %.0f", count,
                       field->maximum);
}

/* Returns whether a field was given, that is, whether it differs from its absent value. Only
 * numbers, choices and objects can be told to be absent. Every other type counts as given. */
static bool is_given(const struct arc_field *field, const char *owner) {
    const void *value = owner + field->offset;
    if (field->type <= ARC_INTEGER)
        return field->has_default ? *(const double *)value != field->default_value
                                  : arc_given(*(const double *)value);
    if (field->type == ARC_CHOICE)
        return *(const int *)value != -1;
    if (field->type != ARC_OBJECT)
        return true;
    for (const struct arc_field *member = field->members; member->name; member++)
        if (is_given(member, value))
            return true;
    return false;
}

static bool check_field(const struct arc_field *field, const char *owner,
                        const struct arc_field_path *path, struct arc_problem *problem);

static bool check_list(const struct arc_field *field, const char *owner,
                       const struct arc_field_path *path, struct arc_problem *problem) {
    const char *items = NULL;
    memcpy(&items, owner + field->offset, sizeof items);
    size_t count = *(const size_t *)(const void *)(owner + field->count_offset);
    if (!arc_field_check_count(field, count, path, problem))
        return false;
    if (count && !items)
        return arc_fail_at(problem, ARC_MISSING, path, "has a count of %zu, but no items", count);
    for (size_t i = 0; i < count; i++)
        if (!check_field(field->members, items + i * field->item_size,
                         &(struct arc_field_path){path, NULL, i}, problem))
            return false;
    return true;
}

static bool check_choice(const struct arc_field *field, int index,
                         const struct arc_field_path *path, struct arc_problem *problem) {
    return (index >= 0 && field->choice((size_t)index)) ||
           arc_fail_at(problem, ARC_INVALID, path, "has no choice number %d", index);
}

static bool check_field(const struct arc_field *field, const char *owner,
                        const struct arc_field_path *path, struct arc_problem *problem) {
    const void *value = owner + field->offset;
    if (field->type <= ARC_INTEGER) {
        double number = *(const double *)value;
        if (!arc_given(number))
            return !(field->required || field->has_default) ||
                   arc_fail_at(problem, ARC_MISSING, path, "is required");
        if (number != 0 && fabs(number) < ARC_NEGLIGIBLE && field->sign < ARC_POSITIVE)
            return arc_fail_at(problem, ARC_LIMIT, path, "is too small; under 1e-30, give 0");
        return arc_field_check_number(field, number, path, problem);
    }
    if (!is_given(field, owner))
        return !field->required || arc_fail_at(problem, ARC_MISSING, path, "is required");
    if (field->type == ARC_CHOICE)
        return check_choice(field, *(const int *)value, path, problem);
    if (field->type == ARC_OBJECT)
        return arc_fields_check(field->members, value, path, problem);
    return field->type != ARC_LIST || check_list(field, owner, path, problem);
}

/* The flags that quick_check returns. ANY_UNVERIFIED means that a field needs the full check. */
enum { ANY_GIVEN = 1, ANY_MISSING = 2, ANY_UNVERIFIED = 4 };

/* Returns whether an object has nothing but numbers, and none of them is given or has a default. */
static inline bool has_only_absent_numbers(const struct arc_field *member, const char *object) {
    for (; member->name; member++)
        if (member->type > ARC_INTEGER || member->has_default ||
            arc_given(*(const double *)(const void *)(object + member->offset)))
            return false;
    return true;
}

/* Scans the fields of a struct, and returns a combination of the flags above.
 *
 * Every definition is checked before it is solved, and nearly all are valid. For the usual ones
 * this pass proves that in a third of the time of the full check, which is needed only for the rest
 * and to write the error message. */
static unsigned quick_check(const struct arc_field *field, const char *owner) {
    unsigned flags = 0;
    for (; field->name; field++) {
        const char *value = owner + field->offset;
        if (__builtin_expect(field->type <= ARC_INTEGER, true)) {
            double number = *(const double *)(const void *)value;
            /* The usual field is an optional number that was left out. */
            if (__builtin_expect(!arc_given(number) && !field->required && !field->has_default,
                                 true))
                continue;
            if (!arc_given(number))
                flags |= field->has_default ? ANY_UNVERIFIED : ANY_MISSING;
            else if (!(field->has_default && number == field->default_value))
                flags |=
                    ANY_GIVEN | (arc_field_is_plainly_valid(field, number) ? 0 : ANY_UNVERIFIED);
        } else if (field->type == ARC_OBJECT && !field->required) {
            if (has_only_absent_numbers(field->members, value))
                continue;
            unsigned members = quick_check(field->members, value);
            flags |= members == ANY_MISSING ? 0 : members;
        } else if (field->type == ARC_CHOICE && !field->required) {
            flags |= *(const int *)(const void *)value == -1 ? 0 : ANY_GIVEN | ANY_UNVERIFIED;
        } else if (field->type == ARC_LIST) {
            size_t count = *(const size_t *)(const void *)(owner + field->count_offset);
            flags |= ANY_GIVEN | (count ? ANY_UNVERIFIED : 0);
        } else {
            flags |= ANY_GIVEN | (field->required ? ANY_UNVERIFIED : 0);
        }
    }
    return flags;
}

bool arc_fields_check(const struct arc_field *fields, const void *owner,
                      const struct arc_field_path *path, struct arc_problem *problem) {
    if (!(quick_check(fields, owner) & (ANY_MISSING | ANY_UNVERIFIED)))
        return true;
    for (; fields->name; fields++)
        if (!check_field(fields, owner, &(struct arc_field_path){path, fields->name, 0}, problem))
            return false;
    return true;
}

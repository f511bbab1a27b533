/* The table of problems with their HTTP statuses, and the negotiation of a reply's format. */
#include "reply/reply.h"

#include "core/base/numeric.h"
#include "reply/json_write.h"

#include <stdlib.h>
#include <strings.h>

#define KIND(name, status, title)                                                                  \
    { name, "urn:arcd:problem:" name, title, status }

/* The name, type URI, title and HTTP status of each problem code. */
static const struct {
    const char *name, *type, *title;
    unsigned status;
} problem_kinds[] = {
    [ARC_MALFORMED] = KIND("malformed", 400, "Malformed request"),
    [ARC_NOT_FOUND] = KIND("not_found", 404, "Not found"),
    [ARC_METHOD_NOT_ALLOWED] = KIND("method_not_allowed", 405, "Method not allowed"),
    [ARC_TOO_LARGE] = KIND("too_large", 413, "Body too large"),
    [ARC_MISSING] = KIND("missing", 422, "Missing field"),
    [ARC_UNKNOWN_FIELD] = KIND("unknown_field", 422, "Unknown field"),
    [ARC_INVALID] = KIND("invalid", 422, "Invalid value"),
    [ARC_CONFLICT] = KIND("conflict", 422, "Conflicting fields"),
    [ARC_INFEASIBLE] = KIND("infeasible", 422, "No such trajectory"),
    [ARC_LIMIT] = KIND("limit", 422, "Limit exceeded"),
    [ARC_BUSY] = KIND("busy", 503, "Service busy"),
};

void arc_json_problem(struct arc_buffer *buffer, const struct arc_problem *problem) {
    arc_json_open(buffer, NULL, '{');
    arc_json_string(buffer, "type", problem_kinds[problem->code].type);
    arc_json_string(buffer, "title", problem_kinds[problem->code].title);
    arc_json_number(buffer, "status", problem_kinds[problem->code].status);
    arc_json_string(buffer, "detail", problem->detail);
    arc_json_string(buffer, "code", problem_kinds[problem->code].name);
    if (problem->field[0])
        arc_json_string(buffer, "field", problem->field);
    if (isfinite(problem->nearest))
        arc_json_number(buffer, "nearest", problem->nearest);
    if (isfinite(problem->nearest_x)) {
        arc_json_open(buffer, "nearest", '{');
        ARC_JSON_NUMBERS(buffer, {"x", problem->nearest_x}, {"y", problem->nearest_y});
        if (isfinite(problem->nearest_z))
            arc_json_number(buffer, "z", problem->nearest_z);
        arc_json_close(buffer, '}');
    }
    if (problem->line)
        arc_json_number(buffer, "line", (double)problem->line);
    if (problem->row)
        arc_json_number(buffer, "row", (double)problem->row);
    if (problem->line || problem->row)
        arc_json_number(buffer, "column", (double)problem->column);
    arc_json_close(buffer, '}');
}

void arc_json_warnings(struct arc_buffer *buffer, const struct arc_warning *warnings,
                       size_t count) {
    arc_json_open(buffer, "warnings", '[');
    for (size_t i = 0; i < count; i++) {
        arc_json_open(buffer, NULL, '{');
        arc_json_string(buffer, "code", warnings[i].code);
        arc_json_string(buffer, "detail", warnings[i].detail);
        arc_json_close(buffer, '}');
    }
    arc_json_close(buffer, ']');
}

void arc_reply_refuse(struct arc_reply *reply, const struct arc_problem *problem) {
    arc_output_reset(&reply->output);
    reply->status = problem_kinds[problem->code].status;
    reply->media_type = ARC_MEDIA_PROBLEM;
    arc_json_problem(&reply->output.text, problem);
    arc_buffer_put(&reply->output.text, "\n");
    struct arc_problem busy;
    if (reply->output.text.failed && problem->code != ARC_BUSY && !arc_fail_memory(&busy))
        arc_reply_refuse(reply, &busy);
}

static const struct {
    const char *name, *media_type;
} formats[] = {
    [ARC_JSON] = {"json", ARC_MEDIA_JSON},
    [ARC_CSV] = {"csv", ARC_MEDIA_CSV},
    [ARC_SVG] = {"svg", ARC_MEDIA_SVG},
    [ARC_TEXT] = {NULL, ARC_MEDIA_TEXT},
};

const char *arc_format_name(size_t index) {
    return index < ARC_COUNT(formats) ? formats[index].name : NULL;
}

const char *arc_format_media_type(enum arc_format format) {
    return formats[format].media_type;
}

/* Returns how specifically the media range at `range` matches `type`: 3 for the exact type, 2 for a
 * wildcard subtype, 1 for the full wildcard, and 0 for no match. */
static int range_specificity(const char *range, const char *type) {
    size_t length = strcspn(range, ",; \t");
    size_t family = strcspn(type, "/") + 1;
    if (length == strcspn(type, ";") && strncasecmp(range, type, length) == 0)
        return 3;
    if (length == family + 1 && range[family] == '*' && strncasecmp(range, type, family) == 0)
        return 2;
    return length == 3 && strncmp(range, "*/*", 3) == 0;
}

/* Returns the "q" parameter of the media range at `range`, or 1 if it has none. */
static double range_quality(const char *range) {
    while (*(range += strcspn(range, ",;")) == ';') {
        range += 1 + strspn(range + 1, " \t");
        if (strncasecmp(range, "q=", 2) == 0)
            return strtod(range + 2, NULL);
    }
    return 1;
}

/* Returns how much an Accept header wants `type`: the quality of the most specific range that
 * matches it, raised slightly by that specificity to break ties. */
static double accept_weight(const char *header, const char *type) {
    int best_specificity = 0;
    double weight = 0;
    for (const char *range = header; *(range += strspn(range, ", \t"));
         range += strcspn(range, ",")) {
        int specificity = range_specificity(range, type);
        if (specificity > best_specificity) {
            best_specificity = specificity;
            weight = range_quality(range);
        }
    }
    return weight * (1 + 1e-6 * best_specificity);
}

enum arc_format arc_format_accepted(const char *header) {
    if (!header || strcmp(header, "*/*") == 0)
        return ARC_JSON;
    enum arc_format chosen = ARC_JSON;
    for (enum arc_format format = ARC_CSV; format <= ARC_SVG; format++)
        if (accept_weight(header, formats[format].media_type) >
            accept_weight(header, formats[chosen].media_type))
            chosen = format;
    return chosen;
}

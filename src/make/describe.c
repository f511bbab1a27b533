/* Prints the routes and their field tables as JSON, which generate/main.js reads.
 * generate/tables.js describes the format. */
#include "reply/json_write.h"
#include "routes/context.h"
#include "routes/routes.h"

#include <stdio.h>

static void write_optional_string(struct arc_buffer *json, const char *key, const char *value) {
    if (value)
        arc_json_string(json, key, value);
}

static void write_fields(struct arc_buffer *json, const struct arc_field *fields);

static void write_field(struct arc_buffer *json, const char *key, const struct arc_field *field) {
    static const char *const types[] = {
        [ARC_NUMBER] = "number",      [ARC_TIME] = "time",
        [ARC_INTEGER] = "integer",    [ARC_BOOLEAN] = "boolean",
        [ARC_CHOICE] = "choice",      [ARC_STRING] = "string",
        [ARC_OBJECT] = "object",      [ARC_LIST] = "list",
        [ARC_DEFERRED] = "object",    [ARC_IGNORED] = "ignored",
        [ARC_PROPERTIES] = "ignored", [ARC_REFERENCES] = "object",
        [ARC_PATHS] = "object",       [ARC_BOOLEAN_OR_CHOICE] = "boolean",
    };
    static const char *const signs[] = {[ARC_NOT_NEGATIVE] = "not negative",
                                        [ARC_POSITIVE] = "positive",
                                        [ARC_NOT_ZERO] = "not zero",
                                        [ARC_NOT_TINY] = NULL};
    static const char *const shorthands[] = {
        [ARC_AS_ARRAY] = "array", [ARC_AS_FIRST] = "first", [ARC_AS_PLACE] = "place"};

    arc_json_open(json, key, '{');
    write_optional_string(json, "name", field->name);
    write_optional_string(json, "type", types[field->type]);
    write_optional_string(json, "alias", field->alias);
    write_optional_string(json, "about", field->about);
    write_optional_string(json, "typeName", field->type_name);
    write_optional_string(json, "sign", signs[field->sign]);
    write_optional_string(json, "shorthand", shorthands[field->shorthand]);
    arc_json_boolean(json, "allowsSingleItem", field->allows_single_item);
    arc_json_boolean(json, "required", field->required);
    if (field->has_default && (field->type == ARC_BOOLEAN || field->type == ARC_BOOLEAN_OR_CHOICE))
        arc_json_boolean(json, "default", field->default_value != 0);
    else if (field->has_default)
        arc_json_number(json, "default", field->default_value);
    if (field->maximum > 0 && field->type < ARC_REFERENCES)
        arc_json_number(json, field->excludes_maximum ? "exclusiveMaximum" : "maximum",
                        field->maximum);
    if (field->choice) {
        arc_json_open(json, "choices", '[');
        for (size_t i = 0; field->choice(i); i++)
            arc_json_string(json, NULL, field->choice(i));
        arc_json_close(json, ']');
    }
    if (field->type == ARC_LIST) {
        write_field(json, "item", field->members);
    } else if (field->members && field->type != ARC_PATHS) {
        arc_json_open(json, "members", '[');
        write_fields(json, field->members);
        arc_json_close(json, ']');
    }
    arc_json_close(json, '}');
}

static void write_fields(struct arc_buffer *json, const struct arc_field *fields) {
    for (; fields && fields->name; fields++)
        write_field(json, NULL, fields);
}

/* Returns whether a solver's field is one that all solvers share, with the same meaning. */
static bool is_common(const struct arc_field *field, const struct arc_schema *common) {
    size_t index = arc_schema_find(common, field->name);
    return index < common->count && strcmp(field->about, common->fields[index]->about) == 0;
}

static void write_route(struct arc_buffer *json, const struct arc_route *route,
                        const struct arc_schema *common) {
    arc_json_open(json, NULL, '{');
    arc_json_string(json, "path", route->path);
    arc_json_boolean(json, "get", route->methods & ARC_GET);
    arc_json_boolean(json, "post", route->methods & ARC_POST);
    arc_json_boolean(json, "isSolver", route->handler->kind == ARC_SOLVER_ROUTE);
    arc_json_boolean(json, "hasBodyFields", route->handler->kind != ARC_QUERY_ROUTE);
    arc_json_open(json, "fields", '[');
    /* The fields that all solvers share are left out, because main prints them once, as "common".
     */
    struct arc_schema schema;
    arc_handler_schema(route->handler, &schema);
    for (size_t i = 0; i < schema.count; i++)
        if (route->handler->kind != ARC_SOLVER_ROUTE || !is_common(schema.fields[i], common))
            write_field(json, NULL, schema.fields[i]);
    arc_json_close(json, ']');
    arc_json_close(json, '}');
}

int main(void) {
    struct arc_schema common;
    arc_handler_schema(&(struct arc_handler){.kind = ARC_SOLVER_ROUTE}, &common);

    struct arc_buffer json = {0};
    arc_json_open(&json, NULL, '{');
    arc_json_string(&json, "version", ARC_VERSION);
    arc_json_open(&json, "common", '[');
    for (size_t i = 0; i < common.count; i++)
        write_field(&json, NULL, common.fields[i]);
    arc_json_close(&json, ']');
    arc_json_open(&json, "routes", '[');
    for (const struct arc_route *route = arc_routes; route->path; route++)
        write_route(&json, route, &common);
    arc_buffer_put(&json, "]}");
    bool printed = !json.failed && puts(arc_buffer_string(&json)) >= 0;
    arc_buffer_free(&json);
    return !printed;
}

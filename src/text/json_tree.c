/* The functions for JSON trees that are not inline. */
#include "text/json_tree.h"

cJSON *arc_json_add_copy(struct arc_pool *pool, cJSON *parent, const char *name, int type,
                         struct arc_text text) {
    char *name_copy = name ? arc_pool_copy(pool, arc_text_of(name)) : NULL;
    char *string = type == cJSON_String ? arc_pool_copy(pool, text) : NULL;
    bool is_copied = (name_copy || !name) && (string || type != cJSON_String);
    cJSON *node = is_copied ? arc_json_add(pool, parent, name_copy, type) : NULL;
    if (node)
        node->valuestring = string;
    return node;
}

const char *arc_value_kind(const cJSON *value) {
    if (cJSON_IsNumber(value))
        return "a number";
    if (cJSON_IsString(value))
        return "text";
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? "true" : "false";
    if (cJSON_IsRaw(value))
        return value->valuestring[0] == '[' ? "a list" : "an object";
    if (cJSON_IsArray(value))
        return "a list";
    return cJSON_IsObject(value) ? "an object" : "null";
}

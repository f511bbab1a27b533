/* Turns Tiled's object ids into text, and its object properties into references. */
#include "level/tiled/references.h"

#include "text/number.h"

const char *arc_tiled_object_id(struct arc_import *import, const cJSON *value) {
    double id = cJSON_GetNumberValue(value);
    if (cJSON_IsString(value) && !arc_number_parse(arc_text_of(value->valuestring), &id))
        return NULL;
    if (!(id >= 1 && id <= UINT32_MAX) || id != floor(id))
        return NULL;
    char text[ARC_NUMBER_SIZE];
    const char *end = arc_put_number(text, id);
    return arc_import_copy_text(import, (struct arc_text){text, (size_t)(end - text)});
}

static bool has_type(const cJSON *property, const char *type) {
    return strcmp(arc_member_text(property, "type"), type) == 0;
}

/* Adds the id in a property, or in an item of a list, if it has one. */
static void add_id(struct arc_import *import, const cJSON *property,
                   struct arc_property_link *link) {
    const char *id = has_type(property, "object")
                         ? arc_tiled_object_id(import, arc_json_get(property, "value"))
                         : NULL;
    if (id)
        link->ids[link->count++] = id;
}

/* Returns the items of a list property, which are its value in JSON and its children in XML. */
static const cJSON *list_items(const cJSON *property) {
    const cJSON *items = arc_json_get(property, "items");
    items = items ? items : arc_json_get(property, "value");
    return has_type(property, "list") && cJSON_IsArray(items) ? items : NULL;
}

struct arc_property_link *arc_tiled_read_references(struct arc_import *import,
                                                    const cJSON *properties) {
    struct arc_property_link *links = NULL;
    struct arc_property_link **end = &links;
    /* Before Tiled 1.2 the properties were an object, and none of them could be a reference. */
    for (const cJSON *property = cJSON_IsArray(properties) ? properties->child : NULL; property;
         property = property->next) {
        if (!has_type(property, "object") && !has_type(property, "list"))
            continue;
        const cJSON *items = list_items(property);
        struct arc_property_link *link =
            arc_property_link_append(import, &end, arc_member_text(property, "name"),
                                     ARC_REFERENCE_LINK, 1 + arc_list_length(items));
        if (!link)
            break;
        add_id(import, property, link);
        const cJSON *item = NULL;
        cJSON_ArrayForEach (item, items)
            add_id(import, item, link);
    }
    return links;
}

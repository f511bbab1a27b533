/* Turns an entity's EntityRef fields into references, and its Point fields into paths. */
#include "level/ldtk/links.h"

static bool has_type(const cJSON *field, const char *single, const char *array) {
    const char *type = arc_member_text(field, "__type");
    return strcmp(type, single) == 0 || strcmp(type, array) == 0;
}

static void add_id(struct arc_import *import, const cJSON *value, struct arc_property_link *link) {
    const char *iid = arc_member_text(value, "entityIid");
    if (*iid)
        link->ids[link->count++] = iid;
    else
        arc_import_set_problem(
            import, ARC_INVALID, "__value",
            "the field \"%.80s\" is an EntityRef, but its value has no entityIid", link->name);
}

static void add_point(struct arc_import *import, const cJSON *value, double cell_size,
                      struct arc_vec2 origin, struct arc_property_link *link) {
    if (!arc_json_get(value, "cx") || !arc_json_get(value, "cy"))
        arc_import_set_problem(import, ARC_INVALID, "__value",
                               "the field \"%.80s\" is a Point, but its value lacks cx or cy",
                               link->name);
    double column = arc_member_number(import, value, "cx", 0);
    double row = arc_member_number(import, value, "cy", 0);
    struct arc_vec2 centre = {(column + 0.5) * cell_size, (row + 0.5) * cell_size};
    link->points[link->count++] = arc_sub(centre, origin);
}

struct arc_property_link *arc_ldtk_read_links(struct arc_import *import, const cJSON *fields,
                                              double cell_size, struct arc_vec2 origin) {
    struct arc_property_link *links = NULL;
    struct arc_property_link **end = &links;
    const cJSON *field = NULL;
    cJSON_ArrayForEach (field, fields) {
        bool is_path = has_type(field, "Point", "Array<Point>");
        const cJSON *value = arc_json_get(field, "__value");
        if (!value || !(is_path || has_type(field, "EntityRef", "Array<EntityRef>")))
            continue;
        bool is_array = cJSON_IsArray(value);
        struct arc_property_link *link = arc_property_link_append(
            import, &end, arc_member_text(field, "__identifier"),
            is_path ? ARC_PATH_LINK : ARC_REFERENCE_LINK, is_array ? arc_list_length(value) : 1);
        if (!link)
            break;
        for (const cJSON *item = is_array ? value->child : value; item;
             item = is_array ? item->next : NULL) {
            /* An entry that the designer added to an array but never set is null. */
            if (cJSON_IsNull(item))
                continue;
            if (is_path)
                add_point(import, item, cell_size, origin, link);
            else
                add_id(import, item, link);
        }
    }
    return links;
}

/* Reads Tiled's custom properties, and the classes that give them defaults. */
#include "level/tiled/properties.h"

#include "level/files/files.h"
#include "level/tiled/references.h"
#include "text/number.h"

struct arc_tiled_class {
    const struct arc_file *file;
    const cJSON *json;
    struct arc_metadata defaults; /* valid once `is_read` is set */
    bool is_read;
};

static struct arc_metadata *find_class(struct arc_tiled_classes *classes, const char *name,
                                       const char *use_as);

/* Returns a property's value. In an array, a property is an object with a "value", which an XML
 * object types file calls "default". In an object, the member is itself the value. */
static const cJSON *property_value(const cJSON *item) {
    const cJSON *value = item->string ? item : arc_json_get(item, "default");
    return value ? value : arc_json_get(item, "value");
}

/* Returns the members of a property whose type is a class, in JSON or XML form. Returns NULL for
 * any other property. */
static const cJSON *class_members(const cJSON *item) {
    if (cJSON_IsObject(property_value(item)))
        return property_value(item);
    return item->string ? NULL : arc_json_get(item, "properties");
}

/* Returns the defaults of a property whose type is a class, or NULL. The key for the class's name
 * is "propertytype" in maps but "propertyType" in projects. */
static const struct arc_metadata *class_property_defaults(struct arc_tiled_classes *classes,
                                                          const cJSON *item) {
    if (item->string || strcmp(arc_member_text(item, "type"), "class") != 0)
        return NULL;
    const char *name = arc_member_text_or_null(item, "propertytype");
    return find_class(classes, name ? name : arc_member_text_or_null(item, "propertyType"), NULL);
}

/* Returns an upper bound on the number of properties after flattening. */
static size_t count_properties(struct arc_tiled_classes *classes, const cJSON *properties) {
    size_t count = 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, properties) {
        const struct arc_metadata *defaults = class_property_defaults(classes, item);
        count += (defaults ? defaults->property_count : 0) +
                 (class_members(item) ? count_properties(classes, class_members(item)) : 1);
    }
    return count;
}

/* Reads one property. XML stores every value as a string, so this converts it by its "type". */
static struct arc_property read_property(const cJSON *item) {
    const char *type = arc_member_text(item, "type");
    struct arc_property property = arc_property_from_json(
        item->string ? item->string : arc_member_text(item, "name"), property_value(item));
    if (!property.name || property.type == ARC_BOOLEAN_VALUE)
        return property;
    cJSON number = {.type = cJSON_Number};
    if (strcmp(type, "bool") == 0 && property.tristate)
        property.type = ARC_BOOLEAN_VALUE;
    else if (property.type == ARC_TEXT_VALUE &&
             (strcmp(type, "int") == 0 || strcmp(type, "float") == 0 ||
              strcmp(type, "object") == 0) &&
             arc_number_parse(arc_text_of(property.text), &number.valuedouble))
        property = arc_property_from_json(property.name, &number);
    return property;
}

/* Adds each default that is not overridden by a property at index `first` or later. */
static void add_defaults(struct arc_import *import, const struct arc_metadata *defaults,
                         size_t first, bool are_members, struct arc_metadata *metadata) {
    size_t end = metadata->property_count;
    if (!defaults || !arc_import_spend(import, ARC_SPEND_PROPERTIES, defaults->property_count))
        return;
    for (size_t i = 0; i < defaults->property_count; i++) {
        struct arc_property property = defaults->properties[i];
        size_t cost = (1 + end - first) * (1 + strlen(property.name) / 16);
        if (!arc_import_spend(import, ARC_SPEND_COMPARISONS, cost))
            return;
        size_t own = first;
        while (own < end && strcmp(metadata->properties[own].name, property.name) != 0)
            own++;
        property.is_member |= are_members;
        if (own == end)
            arc_metadata_add(metadata, property);
    }
}

static void add_properties(struct arc_tiled_classes *classes, const cJSON *properties,
                           bool are_members, struct arc_metadata *metadata) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, properties) {
        const struct arc_metadata *defaults = class_property_defaults(classes, item);
        if (class_members(item) || defaults) {
            size_t first = metadata->property_count;
            add_properties(classes, class_members(item), true, metadata);
            add_defaults(classes->import, defaults, first, true, metadata);
        } else {
            struct arc_property property = read_property(item);
            property.is_member = are_members;
            /* Every string member of a class has a default, so an empty one carries no
             * information. */
            if (!classes->depth || property.type != ARC_TEXT_VALUE || !property.text ||
                *property.text)
                arc_metadata_add(metadata, property);
        }
    }
}

static void read_with_defaults(struct arc_tiled_classes *classes, const cJSON *properties,
                               const struct arc_metadata *defaults, struct arc_metadata *metadata) {
    size_t count =
        count_properties(classes, properties) + (defaults ? defaults->property_count : 0);
    if (!count)
        return;
    metadata->property_count = 0;
    metadata->properties =
        arc_import_allocate(classes->import, count, sizeof *metadata->properties);
    if (!metadata->properties)
        return;
    add_properties(classes, properties, false, metadata);
    add_defaults(classes->import, defaults, 0, false, metadata);
}

/* Returns the array of class definitions in a file, or NULL if the map does not use the file's
 * classes. A project has the array as a member. An exported list of types, or an object types file
 * in JSON, is the array itself. */
static const cJSON *class_definitions(struct arc_import *import, const struct arc_file *file) {
    if (!file->defines_classes)
        return NULL;
    const char *previous_name = import->file;
    import->file = file->name;
    const char *name = file->kind == ARC_TILED_PROJECT ? "propertyTypes" : "objects";
    const cJSON *list =
        cJSON_IsArray(file->tree) ? file->tree : arc_member_list(import, file->tree, name);
    import->file = previous_name;
    return list;
}

static void index_classes(struct arc_tiled_classes *classes) {
    struct arc_import *import = classes->import;
    const struct arc_files *files = classes->files;
    classes->is_indexed = true;
    arc_files_find_class_definitions(import, classes->files);
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++)
        count += arc_list_length(class_definitions(import, &files->items[i]));
    classes->items = arc_import_allocate(import, count, sizeof *classes->items);
    classes->by_name.entries = arc_import_allocate(import, count, sizeof(struct arc_name_entry));
    for (size_t i = 0; i < files->count && !import->failed; i++) {
        const cJSON *types = class_definitions(import, &files->items[i]);
        const cJSON *json = NULL;
        cJSON_ArrayForEach (json, types) {
            size_t index = classes->by_name.count;
            classes->items[index] = (struct arc_tiled_class){&files->items[i], .json = json};
            arc_name_index_add(&classes->by_name, arc_member_text(json, "name"), 0, index);
        }
    }
    arc_name_index_sort(import, &classes->by_name);
}

/* Returns whether a definition is a class that may be used as `use_as`, where NULL accepts any use.
 * A class lists its uses. The object types of Tiled 1.8 do not, and apply to objects and tiles. */
static bool is_usable_as(struct arc_import *import, const cJSON *json, const char *use_as) {
    const cJSON *uses = arc_json_get(json, "useAs");
    if (!use_as || !arc_json_get(json, "members"))
        return !arc_json_get(json, "values") && (!use_as || strcmp(use_as, "layer") != 0);
    for (const cJSON *item = uses ? uses->child : NULL;
         item && arc_import_spend(import, ARC_SPEND_COMPARISONS, 1); item = item->next)
        if (cJSON_IsString(item) && strcmp(item->valuestring, use_as) == 0)
            return true;
    return false;
}

static void read_class(struct arc_tiled_classes *classes, struct arc_tiled_class *class) {
    if (class->is_read)
        return;
    if (classes->depth == ARC_MAX_NESTING) {
        arc_import_set_problem(
            classes->import, ARC_LIMIT, NULL,
            "the class \"%.80s\" in %.100s contains itself, or is nested deeper than "
            "the limit of %d",
            arc_member_text(class->json, "name"), class->file->name, ARC_MAX_NESTING);
        return;
    }
    const cJSON *members = arc_json_get(class->json, "members");
    classes->depth++;
    read_with_defaults(classes, members ? members : arc_json_get(class->json, "properties"), NULL,
                       &class->defaults);
    classes->depth--;
    class->is_read = true;
}

/* Returns the defaults of the named class, or NULL if the project has no such class for that use. A
 * NULL `use_as` accepts any. As in Tiled, the name is case-sensitive. Fails the import if two files
 * define the class differently. */
static struct arc_metadata *find_class(struct arc_tiled_classes *classes, const char *name,
                                       const char *use_as) {
    struct arc_import *import = classes->import;
    if (name && !classes->is_indexed)
        index_classes(classes);
    if (!name || !classes->by_name.count || import->failed)
        return NULL;
    struct arc_tiled_class *found = NULL;
    for (const struct arc_name_entry *entry =
             arc_name_index_find(&classes->by_name, arc_text_of(name));
         entry && arc_import_spend(import, ARC_SPEND_COMPARISONS, 1 + entry->key.length / 16);
         entry = arc_name_index_next(&classes->by_name, entry)) {
        struct arc_tiled_class *class = &classes->items[entry->value];
        if (strcmp(entry->key.data, name) != 0 || !is_usable_as(import, class->json, use_as))
            continue;
        read_class(classes, class);
        if (found && found->file != class->file &&
            !arc_metadata_has_same_properties(import, &found->defaults, &class->defaults))
            arc_import_set_problem(
                import, ARC_CONFLICT, "files",
                "the class \"%.80s\" has other defaults in %.100s than in %.100s; "
                "give the map together with the one project that it belongs to",
                name, found->file->name, class->file->name);
        found = found ? found : class;
    }
    return found && !import->failed ? &found->defaults : NULL;
}

void arc_tiled_read_properties(struct arc_tiled_classes *classes, const cJSON *properties,
                               struct arc_metadata *metadata) {
    read_with_defaults(classes, properties, NULL, metadata);
}

void arc_tiled_read_metadata(struct arc_tiled_classes *classes, const cJSON *json,
                             const char *use_as, struct arc_metadata *metadata) {
    metadata->class_name = arc_member_text_or_null(json, "type");
    if (!metadata->class_name)
        /* The key that Tiled 1.9 uses. */
        metadata->class_name = arc_member_text_or_null(json, "class");
    metadata->name = arc_member_text_or_null(json, "name");
    metadata->class_defaults = find_class(classes, metadata->class_name, use_as);
    const cJSON *properties = arc_json_get(json, "properties");
    read_with_defaults(classes, properties, NULL, metadata);
    metadata->links = arc_tiled_read_references(classes->import, properties);
}

void arc_tiled_read_layer_metadata(struct arc_tiled_classes *classes, const cJSON *json,
                                   struct arc_metadata *metadata) {
    metadata->class_name = arc_member_text_or_null(json, "class");
    read_with_defaults(classes, arc_json_get(json, "properties"),
                       find_class(classes, metadata->class_name, "layer"), metadata);
}

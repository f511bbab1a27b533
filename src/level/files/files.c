/* Resolves paths, parses and recognises a request's files, and finds the files that they refer
 * to. */
#include "level/files/files.h"

#include "level/files/xml.h"
#include "text/json_read.h"
#include "text/unicode.h"

#include <stdbool.h>
#include <string.h>
#include <strings.h>

/* The similarity of two paths that are the same. */
#define SAME_PATH SIZE_MAX

const char *arc_base_name(const char *path) {
    const char *base = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            base = path + 1;
    return base;
}

/* Returns the offset at which a folder's name starts, given the offset just after its slash. */
static size_t folder_start(const char *text, size_t end) {
    for (end--; end && text[end - 1] != '/';)
        end--;
    return end;
}

/* Appends a folder to the path. "." is skipped, and ".." removes the last folder if it can. */
static void add_folder(struct arc_file_path *path, const char *name, size_t length) {
    if (!length || (length == 1 && name[0] == '.'))
        return;
    if (length == 2 && strncmp(name, "..", 2) == 0 && path->length > 1) {
        size_t last = folder_start(path->text, path->length);
        if (strncmp(path->text + last, "../", 3) != 0) {
            path->length = last;
            return;
        }
    }
    memcpy(path->text + path->length, name, length);
    path->length += length;
    path->text[path->length++] = '/';
}

static const char *truncate_to_tail(const char *text) {
    size_t length = strlen(text);
    return length > ARC_MAX_PATH_LENGTH ? text + length - ARC_MAX_PATH_LENGTH : text;
}

void arc_path_resolve(struct arc_file_path *path, const char *referrer, const char *reference) {
    referrer = truncate_to_tail(referrer);
    reference = truncate_to_tail(reference);
    bool has_root = *reference == '/' || *reference == '\\';
    bool has_drive = *reference && reference[1] == ':';
    path->length = has_root || has_drive ? has_root : (size_t)(arc_base_name(referrer) - referrer);
    memcpy(path->text, has_root ? "/" : referrer, path->length);

    const char *base = arc_base_name(reference);
    for (size_t length = 0; reference < base; reference += length + 1) {
        length = strcspn(reference, "/\\");
        add_folder(path, reference, length);
    }
    path->length = (size_t)(stpcpy(path->text + path->length, base) - path->text);
}

/* Compares two normalised paths that have the same base name, ignoring the case of A to Z. Returns
 * 1 + the number of trailing folders that they share, or SAME_PATH if they share all. */
static size_t path_similarity(const char *a, const char *b) {
    size_t a_end = (size_t)(arc_base_name(a) - a);
    size_t b_end = (size_t)(arc_base_name(b) - b);
    size_t similarity = 1;
    for (; a_end && b_end; similarity++) {
        size_t a_start = folder_start(a, a_end);
        size_t b_start = folder_start(b, b_end);
        if (strncasecmp(a + a_start, b + b_start, a_end - a_start) != 0)
            break;
        a_end = a_start;
        b_end = b_start;
    }
    return a_end || b_end ? similarity : SAME_PATH;
}

static enum arc_file_kind detect_file_kind(const cJSON *tree) {
    if (arc_json_get(tree, "grid") && cJSON_GetArraySize(tree) == 1)
        return ARC_GRID_OBJECT;
    const cJSON *first = tree && cJSON_IsArray(tree) ? tree->child : NULL;
    if (cJSON_IsRaw(tree) || cJSON_IsString(first) || cJSON_IsArray(first))
        return ARC_GRID_ROWS;
    const char *type = arc_member_text(tree, "type");
    if (strcmp(type, "map") == 0 ||
        (arc_json_get(tree, "layers") && arc_json_get(tree, "tilewidth")))
        return ARC_TILED_MAP;
    if (strcmp(type, "tileset") == 0 || arc_json_get(tree, "tilewidth"))
        return ARC_TILED_TILESET;
    if (strcmp(type, "template") == 0 || arc_json_get(tree, "object"))
        return ARC_TILED_TEMPLATE;
    if (arc_json_get(tree, "propertyTypes") || arc_json_get(tree, "objectTypesFile") ||
        (arc_json_get(tree, "folders") && arc_json_get(tree, "automappingRulesFile")))
        return ARC_TILED_PROJECT;
    if (strcmp(type, "objecttypes") == 0 || arc_json_get(first, "storageType") ||
        (arc_json_get(first, "color") &&
         (arc_json_get(first, "members") || arc_json_get(first, "properties"))))
        return ARC_TILED_TYPES;
    if (arc_json_get(tree, "defs") &&
        (arc_json_get(tree, "levels") || arc_json_get(tree, "worlds")))
        return ARC_LDTK_PROJECT;
    if (strcmp(type, "world") == 0 || cJSON_IsArray(arc_json_get(tree, "maps")) ||
        cJSON_IsArray(arc_json_get(tree, "patterns")))
        return ARC_TILED_WORLD;
    if (arc_json_get(tree, "uniqueIdentifer") || /* the typo is LDtk's */
        (arc_json_get(tree, "identifier") && arc_json_get(tree, "layers") &&
         arc_json_get(tree, "entities")))
        return ARC_LDTK_SIMPLIFIED;
    return arc_json_get(tree, "layerInstances") ? ARC_LDTK_LEVEL : ARC_OTHER_FILE;
}

/* Tells the JSON parser to defer the arrays that make up nearly all of a large file. tree.h and
 * cells.h read those one element at a time. */
static bool should_defer(const char *name, int depth, char bracket) {
    static const char *const names[] = {"data",           "objects",   "intGridCsv",     "intGrid",
                                        "autoLayerTiles", "gridTiles", "entityInstances"};
    /* Members of the outermost objects are never deferred, because they are file names or identify
     * the kind of file. */
    for (size_t i = 0; i < ARC_COUNT(names) && bracket == '[' && depth > 2; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static bool is_csv_grid(struct arc_text text) {
    for (size_t i = 0; i < text.length; i++)
        if (!text.data[i] || !strchr("0123456789,- \t\r\n", text.data[i]))
            return false;
    return memchr(text.data, ',', text.length);
}

/* Returns whether a text that is not blank is the rows of a grid. With a legend it is, unless it
 * starts as XML or JSON does. The legend may have those brackets as symbols too, so then the text
 * must also have a quotation mark, as every map does. */
static bool is_grid_text(struct arc_text content, const cJSON *legend) {
    char first[] = {content.data[0], '\0'};
    return legend && (!first[0] || !strchr("<{[", first[0]) ||
                      (arc_json_get(legend, first) && !memchr(content.data, '"', content.length)));
}

static cJSON *keep_as_text(struct arc_import *import, struct arc_text text) {
    cJSON *node = arc_import_allocate(import, 1, sizeof *node);
    if (node)
        *node = (cJSON){
            .type = cJSON_Raw, .valuestring = (char *)text.data, .valueint = (int)text.length};
    return node;
}

/* Parses a file whose character encoding has been dealt with. Returns NULL on failure. */
static cJSON *parse_decoded(struct arc_import *import, struct arc_text text, const cJSON *legend) {
    struct arc_text content = arc_text_trim(text);
    if (!content.length) {
        arc_import_set_problem(
            import, ARC_MALFORMED, NULL,
            "the text is empty; send a Tiled map, an LDtk project or level, or a grid");
        return NULL;
    }
    if (is_grid_text(content, legend))
        return keep_as_text(import, text);
    if (content.data[0] == '<')
        return arc_xml_parse(import, text);
    if (is_csv_grid(content)) {
        arc_import_set_problem(
            import, ARC_MISSING, "legend",
            "this is a grid as CSV, such as one layer from LDtk's simplified export or from Tiled; "
            "give its legend and tile_size, or send the .ldtk project or the Tiled map");
        return NULL;
    }

    struct arc_problem problem;
    size_t spent = import->spent[ARC_SPEND_VALUES];
    struct arc_json_reader reader = {&import->scratch, &import->scratch, should_defer, spent};
    cJSON *tree = arc_json_read(&reader, text, &problem);
    if (!arc_import_spend(import, ARC_SPEND_VALUES, reader.values - spent))
        return NULL;
    bool may_be_comment = content.data[0] == '#' && memchr(text.data, '"', text.length);
    if (!tree && problem.code != ARC_BUSY && !strchr("{[/", content.data[0]) && !may_be_comment)
        arc_import_set_problem(
            import, ARC_MALFORMED, NULL,
            "the text is neither JSON nor XML; send the contents of a Tiled map or of "
            "an LDtk project or level, uncompressed and not as a multipart form "
            "(with curl, --data-binary @FILE). For a grid of tiles, give legend and tile_size");
    else if (!tree)
        arc_import_copy_problem(import, &problem);
    return tree;
}

static void destroy_buffer(void *buffer) {
    arc_buffer_free(buffer);
}

/* Converts a file's character encoding if necessary, and parses it. Returns NULL on failure. */
static const cJSON *parse_file(struct arc_import *import, struct arc_text text,
                               const cJSON *legend) {
    /* Deferred arrays point into the decoded text, so it must last until the import ends. */
    struct arc_buffer *storage =
        arc_pool_alloc_zeroed(&import->scratch, sizeof *storage, destroy_buffer);
    struct arc_problem problem;
    if (!storage)
        arc_import_fail_memory(import);
    else if (!arc_text_decode(&text, storage, &problem))
        arc_import_copy_problem(import, &problem);
    return storage && !import->failed && arc_import_reserve(import, storage->length)
               ? parse_decoded(import, text, legend)
               : NULL;
}

/* Names the files that share a base name by their whole paths. Fails if two paths are the same. */
static bool disambiguate_names(struct arc_import *import, struct arc_files *files) {
    const struct arc_name_index *index = &files->by_name;
    for (const struct arc_name_entry *a = index->entries; a < index->entries + index->count; a++) {
        for (const struct arc_name_entry *b = a; (b = arc_name_index_next(index, b));) {
            struct arc_file *one = &files->items[a->value];
            struct arc_file *other = &files->items[b->value];
            if (path_similarity(one->path, other->path) == SAME_PATH)
                return arc_import_fail(import, ARC_CONFLICT, "files",
                                       "two files are named \"%.100s\"; send one of them, or each "
                                       "under its own path",
                                       one->path);
            one->name = one->path;
            other->name = other->path;
        }
    }
    return true;
}

static const char *normalise_path(struct arc_import *import, const char *text) {
    struct arc_file_path path;
    arc_path_resolve(&path, "", text);
    return arc_import_copy_text(import, arc_text_of(path.text));
}

/* Reads a body of the form {"files": {name: text}}. */
static bool read_file_set(struct arc_import *import, const cJSON *wrapper,
                          struct arc_files *files) {
    const cJSON *texts = arc_json_get(wrapper, "files");
    for (const cJSON *member = wrapper->child; member; member = member->next)
        if (member != texts)
            return arc_import_fail(import, ARC_UNKNOWN_FIELD, member->string,
                                   "\"%.48s\" cannot stand beside files; options go in the query",
                                   member->string);
    if (!cJSON_IsObject(texts) || !texts->child)
        return arc_import_fail(import, ARC_INVALID, "files",
                               "files must be an object that has each file's text under its name");

    size_t count = arc_list_length(texts);
    arc_import_spend(import, ARC_SPEND_FILES, count);
    files->by_name.entries = arc_import_allocate(import, count, sizeof(struct arc_name_entry));
    for (const cJSON *text = texts->child; text && !import->failed; text = text->next) {
        const char *name = import->file = arc_base_name(text->string);
        if (!cJSON_IsString(text) && !cJSON_IsObject(text))
            return arc_import_fail(import, ARC_INVALID, "files", "expected the file's text");
        const cJSON *tree = cJSON_IsString(text)
                                ? parse_file(import, arc_text_of(text->valuestring), files->legend)
                                : text;
        arc_name_index_add(&files->by_name, name, 0, files->count);
        files->items[files->count++] = (struct arc_file){name, normalise_path(import, text->string),
                                                         detect_file_kind(tree), .tree = tree};
    }
    import->file = NULL;

    files->sent_count = files->count;
    return arc_name_index_sort(import, &files->by_name) && disambiguate_names(import, files);
}

bool arc_files_read(struct arc_import *import, struct arc_text body, struct arc_files *files) {
    const cJSON *tree = parse_file(import, body, files->legend);
    files->items = arc_import_allocate(import, ARC_MAX_FILES, sizeof *files->items);
    files->bytes = body.length;
    if (!tree || !files->items)
        return false;
    enum arc_file_kind kind = detect_file_kind(tree);
    if (kind == ARC_OTHER_FILE && arc_json_get(tree, "files"))
        return read_file_set(import, tree, files);

    const char *path = normalise_path(import, files->disk ? files->disk->body_path : "");
    files->items[0] = (struct arc_file){NULL, path, kind, .tree = tree};
    files->count = files->sent_count = 1;
    return !import->failed;
}

static const struct arc_name_entry *find_by_base_name(const struct arc_files *files,
                                                      const char *base_name) {
    return arc_name_index_find(&files->by_name, arc_text_of(base_name));
}

bool arc_files_have_name(const struct arc_files *files, const char *base_name) {
    return find_by_base_name(files, base_name);
}

/* Counts one path comparison against the budget. A longer path costs more. */
static bool spend_path_comparison(struct arc_import *import, const struct arc_file_path *path) {
    return arc_import_spend(import, ARC_SPEND_COMPARISONS, 1 + path->length / 16);
}

void arc_files_set_main(struct arc_files *files, const struct arc_file *file) {
    files->main = file;
    for (size_t i = 0; i < files->count; i++)
        files->items[i].defines_classes = false;
}

void arc_files_record_reference(struct arc_import *import, struct arc_files *files,
                                const char *reference) {
    if (!*reference)
        return;
    struct arc_file_path path;
    arc_path_resolve(&path, files->main->path, reference);
    for (const struct arc_name_entry *entry = find_by_base_name(files, arc_base_name(reference));
         entry && spend_path_comparison(import, &path);
         entry = arc_name_index_next(&files->by_name, entry)) {
        struct arc_file *file = &files->items[entry->value];
        size_t similarity = path_similarity(file->path, path.text);
        if (similarity > file->similarity) {
            file->similarity = similarity;
            file->best_reference = arc_import_copy_text(import, arc_text_of(path.text));
        } else if (similarity == file->similarity && file->best_reference &&
                   path_similarity(file->best_reference, path.text) != SAME_PATH) {
            file->best_reference = NULL;
        }
    }
}

/* Returns the sent file that best matches `path`, or NULL. A tie fails the import. */
static struct arc_file *find_sent(struct arc_import *import, const struct arc_files *files,
                                  const struct arc_file_path *path, bool is_from_main,
                                  enum arc_file_kind kind) {
    struct arc_file *best = NULL;
    const struct arc_file *tied = NULL;
    size_t best_similarity = 0;
    for (const struct arc_name_entry *entry = find_by_base_name(files, arc_base_name(path->text));
         entry && spend_path_comparison(import, path);
         entry = arc_name_index_next(&files->by_name, entry)) {
        struct arc_file *file = &files->items[entry->value];
        size_t similarity = path_similarity(file->path, path->text);
        bool matches_other_reference = is_from_main && file->similarity &&
                                       (!file->best_reference || similarity < file->similarity);
        if (file->kind != kind || matches_other_reference || similarity < best_similarity)
            continue;
        tied = similarity == best_similarity ? best : NULL;
        best = file;
        best_similarity = similarity;
    }
    if (tied)
        arc_import_set_problem(
            import, ARC_CONFLICT, "files",
            "\"%.100s\" could be \"%.100s\" or \"%.100s\"; send one of them, or each "
            "under the path that the level has for it",
            path->text, tied->path, best->path);
    return import->failed ? NULL : best;
}

/* Reads a file from the disk. A file that does not exist gets an entry too, so that the disk is
 * asked only once for each path. */
static struct arc_file *load_from_disk(struct arc_import *import, struct arc_files *files,
                                       const struct arc_file_path *path) {
    for (size_t i = files->sent_count; i < files->count && spend_path_comparison(import, path); i++)
        if (strcmp(files->items[i].path, path->text) == 0)
            return &files->items[i];
    struct arc_buffer *bytes =
        arc_pool_alloc_zeroed(&import->scratch, sizeof *bytes, destroy_buffer);
    size_t bytes_left = files->bytes < ARC_MAX_LEVEL_BODY ? ARC_MAX_LEVEL_BODY - files->bytes : 0;
    bool exists = bytes && files->disk->read(path->text, bytes_left, bytes);
    if (!bytes || bytes->failed)
        arc_import_fail_memory(import);
    else if ((files->bytes += bytes->length) > ARC_MAX_LEVEL_BODY)
        arc_import_set_problem(import, ARC_LIMIT, NULL,
                               "with \"%.100s\" the files are over the limit of %d MiB", path->text,
                               ARC_MAX_LEVEL_BODY >> 20);
    else if (exists && files->count == ARC_MAX_FILES)
        arc_import_spend(import, ARC_SPEND_FILES, ARC_MAX_FILES + 1);
    if (!bytes || import->failed || files->count == ARC_MAX_FILES)
        return NULL;

    struct arc_file *file = &files->items[files->count++];
    file->path = arc_import_copy_text(import, arc_text_of(path->text));
    const char *previous_name = import->file;
    import->file = file->name = arc_base_name(file->path);
    file->tree = exists ? parse_file(import, arc_buffer_text(bytes), NULL) : NULL;
    file->kind = detect_file_kind(file->tree);
    import->file = previous_name;
    return file;
}

struct arc_file *arc_files_find(struct arc_import *import, struct arc_files *files,
                                const struct arc_file *referrer, const char *reference,
                                enum arc_file_kind kind) {
    struct arc_file_path path;
    arc_path_resolve(&path, referrer->path, reference);
    struct arc_file *file = find_sent(import, files, &path, referrer == files->main, kind);
    if (!file && files->disk && *referrer->path && *reference && !import->failed)
        file = load_from_disk(import, files, &path);
    return file && file->kind == kind && !import->failed ? file : NULL;
}

/* Returns how close the project's folder is to the map, where higher is closer. Returns 0 if the
 * map is not in that folder or below it. */
static size_t folder_closeness(const struct arc_file *project, const struct arc_file *map) {
    size_t length = (size_t)(arc_base_name(project->path) - project->path);
    return strncmp(project->path, map->path, length) == 0 ? length + 1 : 0;
}

/* Sets `defines_classes` on the sent files of this kind that are closest to the main file. Returns
 * whether there are any. */
static bool mark_nearest_sent(struct arc_files *files, enum arc_file_kind kind) {
    struct arc_file *end = files->items + files->sent_count;
    size_t best = 0;
    for (const struct arc_file *file = files->items; file < end; file++)
        if (file->kind == kind && folder_closeness(file, files->main) > best)
            best = folder_closeness(file, files->main);
    bool has_any = false;
    for (struct arc_file *file = files->items; file < end; file++)
        if (file->kind == kind && folder_closeness(file, files->main) == best)
            has_any = file->defines_classes = true;
    return has_any;
}

static void mark_nearest_on_disk(struct arc_import *import, struct arc_files *files) {
    struct arc_buffer paths = {0};
    files->disk->find_nearest(files->main->path, ".tiled-project", &paths);
    if (paths.failed)
        arc_import_fail_memory(import);
    for (size_t offset = 0; offset < paths.length && !import->failed;
         offset += strlen(paths.data + offset) + 1) {
        struct arc_file *file =
            arc_files_find(import, files, files->main, paths.data + offset, ARC_TILED_PROJECT);
        if (file)
            file->defines_classes = true;
    }
    arc_buffer_free(&paths);
}

void arc_files_find_class_definitions(struct arc_import *import, struct arc_files *files) {
    if (!mark_nearest_sent(files, ARC_TILED_PROJECT) && files->disk && *files->main->path)
        mark_nearest_on_disk(import, files);

    /* Up to Tiled 1.8, the classes of objects and tiles are in a separate object types file. */
    bool has_types_file = false;
    for (size_t i = 0; i < files->count; i++) {
        const struct arc_file *project = &files->items[i];
        const char *reference = project->defines_classes
                                    ? arc_member_text_or_null(project->tree, "objectTypesFile")
                                    : NULL;
        struct arc_file *types =
            reference ? arc_files_find(import, files, project, reference, ARC_TILED_TYPES) : NULL;
        if (types)
            has_types_file = types->defines_classes = true;
    }
    if (!has_types_file)
        mark_nearest_sent(files, ARC_TILED_TYPES);
}

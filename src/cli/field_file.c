/* Reads the files of NAME=@FILE arguments, and imports those that are maps. */
#include "cli/field_file.h"

#include "cli/io.h"
#include "request/form.h"
#include "request/level_input.h"
#include "text/json_read.h"
#include "text/names.h"
#include "text/unicode.h"

#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_SIZE = 64 };

bool arc_argument_is_field(const char *argument) {
    return argument[0] != '@' && argument[strcspn(argument, "=/")] == '=' &&
           access(argument, F_OK) != 0;
}

bool arc_field_is_named(const char *argument, const char *name) {
    char given[NAME_SIZE];
    snprintf(given, sizeof given, "%.*s", (int)strcspn(argument, "="), argument);
    return arc_names_match(given, name);
}

/* Returns true if the argument sets the field `level.MEMBER`, or `level` itself if `member` is
 * NULL. */
static bool is_level_field(const char *argument, const char *member) {
    char wanted[NAME_SIZE];
    snprintf(wanted, sizeof wanted, "level%s%s", member ? "." : "", member ? member : "");
    return arc_field_is_named(argument, wanted);
}

/* Returns true for a field that the solvers ignore, such as level.name. Its value may be any text,
 * so a leading @ does not refer to a file. */
static bool is_ignored_level_field(const char *argument) {
    for (const struct arc_field *field = arc_level_input_fields; field->name; field++)
        if (field->type == ARC_IGNORED && is_level_field(argument, field->name))
            return true;
    return false;
}

const char *arc_field_file_path(const struct arc_route *route, const char *argument) {
    const char *value = strchr(argument, '=') + 1;
    if (value[0] != '@' || !value[1] || !(route->methods & ARC_POST))
        return NULL;
    const char *path = value + 1;
    if (arc_is_grid_option(argument))
        return path;
    if (route->handler->kind != ARC_QUERY_ROUTE)
        return is_ignored_level_field(argument) ? NULL : path;
    /* The options of /level are names, which may start with @: unnamed layers are listed as @1, @2
     * and so on. So the value refers to a file only if it is not such a number and the file
     * exists. */
    struct stat file;
    bool is_layer_number = !path[strspn(path, "0123456789")];
    return !is_layer_number && stat(path, &file) == 0 && !S_ISDIR(file.st_mode) ? path : NULL;
}

/* Returns the "warnings" member of a /level reply, or NULL. A plain text search finds it safely,
 * because quotes inside a JSON string are escaped. A marker's path or reference may have the same
 * name, but the real member comes last. */
static const char *find_warnings(const char *level) {
    const char *last = NULL;
    for (const char *at = level; (at = strstr(at, "\"warnings\":[")); at++)
        last = at;
    return last;
}

/* A solver's reply does not repeat the import's warnings, so they are printed here. */
void arc_import_print_warnings(const char *path, const char *level) {
    static const char key[] = "\"detail\":\"";
    for (const char *at = find_warnings(level); at && (at = strstr(at, key));) {
        fprintf(stderr, "arcd: %s: ", arc_input_display_name(path));
        for (at += strlen(key); *at != '"'; at++) {
            at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
            fputc(*at, stderr);
        }
        fputc('\n', stderr);
    }
}

bool arc_import_warns_of_missing_file(const char *code) {
    return strcmp(code, "tileset_missing") == 0 || strcmp(code, "template_missing") == 0;
}

static bool lacks_files(const char *level) {
    static const char key[] = "{\"code\":\"";
    for (const char *at = find_warnings(level); at && (at = strstr(at, key));) {
        char code[NAME_SIZE];
        at += strlen(key);
        snprintf(code, sizeof code, "%.*s", (int)strcspn(at, "\""), at);
        if (arc_import_warns_of_missing_file(code))
            return true;
    }
    return false;
}

bool arc_import_check_complete(const char *path, const char *level) {
    if (!lacks_files(level))
        return true;
    fprintf(stderr,
            "arcd: %s was not checked, because a verdict without those files could be wrong\n",
            arc_input_display_name(path));
    return false;
}

/* If `bytes` is a map or a grid, replaces it with the imported level. Anything else is left as
 * it is, for the solver to validate. Returns false, after printing the reason, if the import fails,
 * or if `must_be_complete` is set and a tileset or template is missing. */
static bool import_map(const struct arc_route *importer, const char *path, struct arc_text query,
                       bool must_be_complete, struct arc_buffer *bytes) {
    struct arc_reply reply = {0};
    struct arc_buffer reply_body = {0};
    struct arc_disk disk = arc_input_disk(&path, 1);
    arc_routes_answer(&(struct arc_request){"POST", importer->path, query,
                                            .body = arc_buffer_text(bytes), .disk = &disk},
                      &reply);
    arc_output_drain(&reply.output, &reply_body, SIZE_MAX);
    arc_output_free(&reply.output);

    const char *text = arc_buffer_string(&reply_body);
    bool is_imported = reply.status == 200 && !reply_body.failed;
    bool is_other_format = strstr(text, "\"detail\":\"this is neither a Tiled map") != NULL;
    if (is_imported) {
        arc_import_print_warnings(path, text);
        arc_buffer_free(bytes);
        *bytes = reply_body;
        return !must_be_complete || arc_import_check_complete(path, text);
    }
    if (reply_body.failed) {
        fprintf(stderr, "arcd: there is too little memory for %s\n", arc_input_display_name(path));
    } else if (!is_other_format) {
        fprintf(stderr, "arcd: cannot read a level from %s\n", arc_input_display_name(path));
        fputs(text, stdout);
    }
    arc_buffer_free(&reply_body);
    return is_other_format;
}

/* Returns true if the text appears to be a JSON object or array, even if it starts with something
 * that JSON does not allow, such as a comment. */
static bool looks_like_json(struct arc_text value) {
    bool has_comment = value.data[0] == '/' || value.data[0] == '#';
    return value.data[0] == '[' || memchr(value.data, '{', value.length) ||
           (has_comment && memchr(value.data, '\n', value.length));
}

/* Rejects a file that is empty or holds broken JSON, with a message on stderr. The route would not
 * report these clearly: in a query, an empty value counts as absent and broken JSON counts as plain
 * text. */
static bool check_value(const char *path, struct arc_text text, bool may_be_json) {
    struct arc_text value = arc_text_trim(text);
    struct arc_problem problem;
    struct arc_pool tree = {0};
    bool is_valid = false;
    if (!value.length)
        fprintf(stderr, "arcd: %s is empty\n", arc_input_display_name(path));
    else if (may_be_json && looks_like_json(value) && !arc_json_parse(text, &tree, &problem))
        fprintf(stderr, "arcd: %s: %s\n", arc_input_display_name(path), problem.detail);
    else
        is_valid = true;
    arc_pool_free(&tree);
    return is_valid;
}

/* Reads the file into `bytes` as UTF-8, and imports it if it is the map of the field `level`. */
static bool read_field_file(const struct arc_route *route, const char *argument, const char *path,
                            struct arc_text import_query, struct arc_buffer *bytes) {
    bool is_level = route->handler->kind != ARC_QUERY_ROUTE && is_level_field(argument, NULL);
    const struct arc_route *limiting_route = is_level ? arc_routes_find("/level") : route;
    if (!arc_input_read(&path, 1, limiting_route->body_limit, bytes))
        return false;
    if (bytes->length > limiting_route->body_limit) {
        fprintf(stderr, "arcd: %s is over the limit of %zu MiB\n", arc_input_display_name(path),
                limiting_route->body_limit >> 20);
        return false;
    }
    /* These two say whether a level can be finished, which a missing tileset could change. */
    bool gives_verdict = route == arc_routes_find("/reach") || route == arc_routes_find("/play");
    return (!is_level || import_map(limiting_route, path, import_query, gives_verdict, bytes)) &&
           arc_input_decode(path, bytes) &&
           check_value(path, arc_buffer_text(bytes),
                       route->handler->kind != ARC_QUERY_ROUTE || arc_is_grid_option(argument));
}

bool arc_field_file_append(const struct arc_route *route, const char *argument,
                           struct arc_text import_query, struct arc_buffer *query) {
    struct arc_buffer bytes = {0};
    struct arc_buffer pair = {0};
    size_t name_length = strcspn(argument, "=");
    bool read = read_field_file(route, argument, argument + name_length + strlen("=@"),
                                import_query, &bytes);
    if (read) {
        struct arc_text value = arc_text_trim(arc_buffer_text(&bytes));
        arc_buffer_append(&pair, argument, name_length + 1);
        arc_buffer_append(&pair, value.data, value.length);
        arc_form_append(query, arc_buffer_string(&pair));
        query->failed |= pair.failed;
    }
    arc_buffer_free(&bytes);
    arc_buffer_free(&pair);
    return read;
}

bool arc_is_grid_option(const char *argument) {
    char name[NAME_SIZE]; /* For legend.#=solid this is "legend". */
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, ".="), argument);
    return arc_argument_is_field(argument) &&
           (arc_names_match(name, "legend") || arc_names_match(name, "tile_size"));
}

bool arc_grid_options_collect(char *const *arguments, struct arc_buffer *import_query) {
    const struct arc_route *importer = arc_routes_find("/level");
    for (; *arguments; arguments++) {
        if (!arc_is_grid_option(*arguments))
            continue;
        if (!arc_field_file_path(importer, *arguments))
            arc_form_append(import_query, *arguments);
        else if (!arc_field_file_append(importer, *arguments, (struct arc_text){0}, import_query))
            return false;
    }
    return true;
}

bool arc_has_level_file(const struct arc_route *route, char *const *arguments) {
    for (; *arguments && route->handler->kind != ARC_QUERY_ROUTE; arguments++)
        if (arc_argument_is_field(*arguments) && is_level_field(*arguments, NULL) &&
            arc_field_file_path(route, *arguments))
            return true;
    return false;
}

/* `arcd reach`, which checks whether levels can be finished. It imports each level with /level,
 * passes the result to /reach and prints the reply, all in this process. */
#include "cli/cli.h"

#include "cli/field_file.h"
#include "cli/io.h"
#include "level/level.h"
#include "reply/reach_text.h"
#include "request/form.h"
#include "routes/batch.h"
#include "text/names.h"
#include "text/unicode.h"

#include <stdio.h>
#include <stdlib.h>

/* The state of one run of the command. Each list of paths can hold all the arguments. */
struct reach_command {
    const struct arc_route *level_route, *reach_route;
    /* The files named on the command line, except the body. find_maps moves the maps out of this
     * list, and leaves supporting files such as tilesets. */
    const char **files;
    const char **maps;         /* the files that contain levels */
    const char **import_files; /* the files of the current import, with its map first */
    size_t file_count, map_count, import_count;
    const char *body_path; /* the file with the body for /reach, or NULL */
    const char *level;     /* the value of the import option `level`, or NULL */
    enum { TEXT, JSON, SVG } format;
    bool has_format; /* whether an argument sets `format` */
    struct arc_buffer level_query, reach_query, level_body, reach_body;
    /* Whether several results may be printed. Each text report then gets a heading, and JSON
     * results form an array. */
    bool prints_list;
    size_t printed_count;
    bool has_problem;         /* whether any file or request has failed */
    bool level_is_incomplete; /* whether /reach has answered no for any level */
};

/* Prints the message on stderr and returns `status`. */
static int report_error(int status, const char *message) {
    fprintf(stderr, "arcd: %s\n", message);
    return status;
}

/* Returns true if the field is meant for /level and not for /reach. That requires files to
 * import. */
static bool is_import_option(const struct reach_command *command, const char *argument) {
    for (const struct arc_field *field = command->level_route->handler->fields[0]; field->name;
         field++)
        if (command->file_count && arc_field_is_named(argument, field->name))
            return true;
    return false;
}

/* Fills `files` and `body_path` from the arguments. Returns an exit status. */
static int collect_files(struct reach_command *command, char **arguments) {
    size_t stdin_uses = 0;
    for (; *arguments; arguments++) {
        const char *argument = *arguments;
        const char *path = arc_argument_is_field(argument)
                               ? arc_field_file_path(command->reach_route, argument)
                               : argument + (argument[0] == '@');
        stdin_uses += path && strcmp(path, "-") == 0;
        if (arc_argument_is_field(argument) || strcmp(argument, "--fail") == 0)
            continue;
        if (path == argument && strcmp(path, "-") != 0)
            command->files[command->file_count++] = path;
        else if (command->body_path)
            return report_error(ARC_EXIT_USAGE, "expected one body, as @FILE or -");
        else
            command->body_path = path;
    }
    return stdin_uses < 2 ? ARC_EXIT_OK
                          : report_error(ARC_EXIT_USAGE,
                                         "stdin can be read only once; give the others as files");
}

static void set_format(struct reach_command *command, const char *name) {
    command->format = arc_names_match(name, "text")  ? TEXT
                      : arc_names_match(name, "svg") ? SVG
                                                     : JSON;
}

/* Returns true if every level is to be checked: with level=*, or with several maps and no
 * `level`. */
static bool checks_all_levels(const struct reach_command *command) {
    return command->level ? strcmp(command->level, "*") == 0 : command->map_count > 1;
}

/* Appends each NAME=VALUE argument to the query of /level or of /reach. Returns an exit status. */
static int collect_fields(struct reach_command *command, char **arguments) {
    bool imports = command->file_count || arc_has_level_file(command->reach_route, arguments);
    if (imports && !arc_grid_options_collect(arguments, &command->level_query))
        return ARC_EXIT_PROBLEM;
    for (; *arguments; arguments++) {
        const char *argument = *arguments;
        if (!arc_argument_is_field(argument) || (imports && arc_is_grid_option(argument)))
            continue;
        const char *value = strchr(argument, '=') + 1;
        if (arc_field_is_named(argument, "format") && *value) {
            command->has_format = true;
            set_format(command, value);
        }
        if (command->file_count && arc_field_is_named(argument, "level") && *value)
            command->level = value;
        if (command->level == value && checks_all_levels(command))
            continue;
        if (is_import_option(command, argument))
            arc_form_append(&command->level_query, argument);
        else if (!arc_field_file_path(command->reach_route, argument))
            arc_form_append(&command->reach_query, argument);
        else if (!arc_field_file_append(command->reach_route, argument,
                                        arc_buffer_text(&command->level_query),
                                        &command->reach_query))
            return ARC_EXIT_PROBLEM;
    }
    return ARC_EXIT_OK;
}

/* Decides the output format. The default is the text report. A format in the body overrides the
 * arguments, and a batch is always answered in JSON. A body that cannot be parsed is ignored here,
 * because /reach reports the error. */
static void resolve_format(struct reach_command *command) {
    struct arc_parsed parsed = {0};
    struct arc_problem problem;
    struct arc_text text = arc_buffer_text(&command->reach_body);
    if (text.length && text.length <= command->reach_route->body_limit &&
        arc_text_decode(&text, &parsed.decoded, &problem))
        parsed.body = arc_form_is_likely(text) ? arc_form_parse(text, &parsed.pool, &problem)
                                               : arc_json_parse(text, &parsed.pool, &problem);
    if (arc_is_batch(parsed.body))
        command->format = JSON;
    else if (!command->has_format)
        arc_form_append(&command->reach_query, "format=text");
    const cJSON *first = parsed.body && cJSON_IsObject(parsed.body) ? parsed.body->child : NULL;
    for (const cJSON *member = first; member; member = member->next)
        if (arc_names_match(member->string, "format") && cJSON_IsString(member))
            set_format(command, member->valuestring);
    arc_parsed_free(&parsed);
}

/* Finds out from its contents whether a file is a map. A single file is assumed to be one and is
 * not read here, because it may be a pipe, which can be read only once. */
static enum arc_file_use classify_file(const struct reach_command *command, const char *path) {
    struct arc_buffer bytes = {0};
    enum arc_file_use use = ARC_HOLDS_LEVELS;
    if (command->file_count > 1 &&
        arc_input_disk(NULL, 0).read(path, command->level_route->body_limit, &bytes))
        use = arc_level_file_use(arc_buffer_text(&bytes));
    arc_buffer_free(&bytes);
    return use;
}

/* Moves the files that contain levels to `maps`. The others stay in `files`, and are imported with
 * each map. A separate LDtk level file counts as a map only if no LDtk project is named. */
static void find_maps(struct reach_command *command) {
    const char **ldtk_levels = command->import_files; /* unused so far, so it serves as scratch */
    size_t ldtk_level_count = 0;
    size_t kept = 0;
    bool has_ldtk_project = false;
    for (size_t i = 0; i < command->file_count; i++) {
        const char *path = command->files[i];
        enum arc_file_use use = classify_file(command, path);
        has_ldtk_project |= use == ARC_HOLDS_LDTK_PROJECT;
        if (use == ARC_HOLDS_NO_LEVEL)
            command->files[kept++] = path;
        else if (use == ARC_HOLDS_LDTK_LEVEL)
            ldtk_levels[ldtk_level_count++] = path;
        else
            command->maps[command->map_count++] = path;
    }
    for (size_t i = 0; i < ldtk_level_count; i++) {
        if (has_ldtk_project)
            command->files[kept++] = ldtk_levels[i];
        else
            command->maps[command->map_count++] = ldtk_levels[i];
    }
    command->file_count = kept;
}

/* Builds the body for /level from `count` maps, starting at index `first`, and all the supporting
 * files. Returns false if a file cannot be read. */
static bool read_maps(struct reach_command *command, size_t first, size_t count) {
    command->import_count = 0;
    for (size_t i = 0; i < count; i++)
        command->import_files[command->import_count++] = command->maps[first + i];
    for (size_t i = 0; i < command->file_count; i++)
        command->import_files[command->import_count++] = command->files[i];
    arc_buffer_free(&command->level_body);
    bool is_read = arc_input_read(command->import_files, command->import_count,
                                  command->level_route->body_limit, &command->level_body);
    command->has_problem |= !is_read;
    return is_read;
}

/* Calls /level or /reach with its query and body. `field` is an extra NAME=VALUE for the query, or
 * NULL. */
static void call_route(struct reach_command *command, const struct arc_route *route,
                       const char *field, struct arc_reply *reply) {
    bool is_import = route == command->level_route;
    struct arc_text base_query =
        arc_buffer_text(is_import ? &command->level_query : &command->reach_query);
    struct arc_disk disk = arc_input_disk(command->import_files, command->import_count);
    struct arc_buffer query = {0};
    arc_buffer_append(&query, base_query.data, base_query.length);
    if (field)
        arc_form_append(&query, field);
    struct arc_problem problem;
    if (query.failed || command->level_query.failed || command->reach_query.failed) {
        (void)arc_fail_memory(&problem);
        arc_reply_refuse(reply, &problem);
    } else {
        arc_routes_answer(
            &(struct arc_request){
                "POST", route->path, arc_buffer_text(&query),
                arc_buffer_text(is_import ? &command->level_body : &command->reach_body),
                .disk = &disk, .level_is_incomplete = &command->level_is_incomplete},
            reply);
    }
    arc_buffer_free(&query);
}

/* Prints the reply, frees its output, and records whether it reports a failure. */
static void print_reply(struct reach_command *command, struct arc_reply *reply) {
    bool has_problem = false;
    command->has_problem |= !arc_print_output(&reply->output, &has_problem) ||
                            reply->status != 200 || (has_problem && reply->is_batch);
    arc_output_free(&reply->output);
}

/* Prints what comes before a result in a list: a comma in JSON, or the names of the map and the
 * level in a text report. `level` is NULL if the map has only one level. */
static void print_heading(struct reach_command *command, const char *level) {
    if (!command->prints_list)
        return;
    struct arc_buffer heading = {0};
    if (command->format != TEXT) {
        arc_buffer_put(&heading, command->printed_count ? "," : "");
    } else {
        const char *names[] = {command->map_count > 1 || !level ? command->import_files[0] : NULL,
                               level};
        for (size_t i = 0; i < ARC_COUNT(names); i++) {
            arc_text_plain(&heading, names[i] ? names[i] : "");
            arc_buffer_put(&heading, names[i] ? ": " : "");
        }
    }
    command->printed_count++;
    fputs(arc_buffer_string(&heading), stdout);
    arc_buffer_free(&heading);
}

/* Prints a placeholder for a level that could not be checked. The reason is already on stderr. */
static void print_no_result(struct reach_command *command) {
    command->has_problem = true;
    if (command->prints_list)
        fputs(command->format == TEXT ? "Not checked.\n" : "null", stdout);
}

/* The result of importing one level. */
struct imported_level {
    struct arc_reply reply;  /* holds the problem, if the import was refused */
    struct arc_buffer field; /* "level=" and the level's JSON, to pass on to /reach */
};

/* Calls /level on the maps that have been read. `level_option` selects the level, as in "level=2",
 * or is NULL. */
static void import_level(struct reach_command *command, const char *level_option,
                         struct imported_level *imported) {
    *imported = (struct imported_level){0};
    call_route(command, command->level_route, level_option, &imported->reply);
    if (imported->reply.status != 200)
        return;
    arc_buffer_put(&imported->field, "level=");
    arc_output_drain(&imported->reply.output, &imported->field, SIZE_MAX);
    arc_output_free(&imported->reply.output);
    (void)arc_buffer_string(&imported->field);
}

/* Calls /reach for an imported level and prints the result, or prints why the import failed. Frees
 * the import. */
static void check_level(struct reach_command *command, const char *name,
                        struct imported_level *imported) {
    struct arc_reply reply = {0};
    const char *level = imported->field.data;
    if (level && !imported->field.failed)
        arc_import_print_warnings(command->import_files[0], level);
    print_heading(command, name);
    if (imported->reply.status != 200) {
        print_reply(command, &imported->reply);
    } else if (imported->field.failed) {
        report_error(ARC_EXIT_PROBLEM, "there is too little memory for this level");
        print_no_result(command);
    } else if (!arc_import_check_complete(command->import_files[0], level)) {
        print_no_result(command);
    } else {
        call_route(command, command->reach_route, level, &reply);
        print_reply(command, &reply);
    }
    arc_buffer_free(&imported->field);
}

/* Checks the selected level, or every level, of the maps that read_maps has read. */
static void check_levels(struct reach_command *command) {
    struct imported_level imported;
    struct arc_pool pool = {0};
    import_level(command, NULL, &imported);
    struct arc_problem problem;
    const cJSON *level =
        imported.reply.status == 200 && !imported.field.failed
            ? arc_json_parse(arc_text_of(imported.field.data + strlen("level=")), &pool, &problem)
            : NULL;
    const cJSON *names = cJSON_GetObjectItemCaseSensitive(level, "levels");
    const char *source = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(level, "source"));
    int count = cJSON_GetArraySize(names);
    if (!names || !source || strcmp(source, "ldtk") != 0 || !checks_all_levels(command)) {
        if (count > 1 && !command->level)
            fprintf(stderr, "arcd: this checks the first of %d levels; level=* checks them all\n",
                    count);
        imported.field.failed |= !names && imported.reply.status == 200;
        check_level(command, NULL, &imported);
    } else {
        size_t index = 0;
        for (const cJSON *name = names->child; name; name = name->next, index++) {
            char level_option[32];
            snprintf(level_option, sizeof level_option, "level=" ARC_LEVEL_INDEX_FORMAT, index);
            if (index)
                import_level(command, level_option, &imported);
            check_level(command, name->valuestring, &imported);
        }
    }
    arc_pool_free(&pool);
}

/* Checks every level of every map, or else the one level that is selected. */
static void check_maps(struct reach_command *command) {
    command->prints_list = checks_all_levels(command);
    if (!command->prints_list || !command->map_count) {
        /* The option `level` chooses among the levels of all the maps. */
        command->prints_list = false;
        if (read_maps(command, 0, command->map_count))
            check_levels(command);
        return;
    }
    fputs(command->format == TEXT ? "" : "[", stdout);
    for (size_t i = 0; i < command->map_count; i++) {
        if (read_maps(command, i, 1)) {
            check_levels(command);
        } else {
            print_heading(command, NULL);
            print_no_result(command);
        }
    }
    fputs(command->format == TEXT ? "" : "]\n", stdout);
}

static int run_command(struct reach_command *command, char **arguments) {
    int status = collect_files(command, arguments);
    status = status ? status : collect_fields(command, arguments);
    if (status)
        return status;
    if (!arc_input_read(&command->body_path, command->body_path != NULL,
                        command->reach_route->body_limit, &command->reach_body))
        return ARC_EXIT_PROBLEM;
    resolve_format(command);
    find_maps(command);
    if (checks_all_levels(command) && command->format == SVG)
        return report_error(ARC_EXIT_USAGE,
                            "a picture is of one level; name one map, or one level");

    if (command->map_count || command->file_count) {
        check_maps(command);
    } else {
        struct arc_reply reply = {0};
        call_route(command, command->reach_route, NULL, &reply);
        print_reply(command, &reply);
    }
    return command->has_problem           ? ARC_EXIT_PROBLEM
           : command->level_is_incomplete ? ARC_EXIT_INCOMPLETE
                                          : ARC_EXIT_OK;
}

int arc_command_reach(char **arguments) {
    size_t capacity = 1;
    for (char **argument = arguments; *argument; argument++)
        capacity++;
    const char **lists = calloc(3 * capacity, sizeof *lists);
    if (!lists)
        return report_error(ARC_EXIT_PROBLEM, "there is too little memory for these arguments");
    struct reach_command command = {arc_routes_find("/level"), arc_routes_find("/reach"), lists,
                                    lists + capacity, .import_files = lists + 2 * capacity};
    int status = run_command(&command, arguments);
    arc_buffer_free(&command.level_query);
    arc_buffer_free(&command.reach_query);
    arc_buffer_free(&command.level_body);
    arc_buffer_free(&command.reach_body);
    free(lists);
    return status;
}

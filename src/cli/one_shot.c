/* The one-shot commands, such as `arcd jump` and `arcd level`. Each builds one request from its
 * arguments, answers it in this process with the code that the server uses, and prints the
 * reply. */
#include "cli/cli.h"

#include "cli/field_file.h"
#include "cli/io.h"
#include "request/form.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A command's arguments, split into fields and files. Each list can hold all the arguments. */
struct command_arguments {
    const struct arc_route *route;
    const char **fields; /* the arguments of the form NAME=VALUE */
    const char **files;  /* the paths that make up the body; "-" is stdin */
    size_t field_count, file_count;
    /* Whether the command imports a file, and if so the fields that describe a grid, as a query. */
    bool imports;
    struct arc_buffer grid_options;
    bool fail_on_item_error; /* set by --fail: exit with 1 if an item of a batch fails */
};

/* Returns true if the route's body is a level's files and its fields come from the query, as is the
 * case for /level. */
static bool takes_files(const struct arc_route *route) {
    return route->handler->kind == ARC_QUERY_ROUTE && (route->methods & ARC_POST);
}

static bool is_stdin(const char *path) {
    return path && strcmp(path, "-") == 0;
}

/* Prints the message on stderr. Always returns false, so that callers can return its result. */
static bool report_error(const char *message) {
    fprintf(stderr, "arcd: %s\n", message);
    return false;
}

static bool set_body_file(struct command_arguments *command, const char *path) {
    if (command->file_count && strcmp(command->files[0], path) != 0)
        return report_error("expected one body, as @FILE or -; for a field, write NAME=@FILE");
    command->files[0] = path;
    command->file_count = 1;
    return true;
}

/* Records one argument as --fail, a field or a file. Returns false on a usage error. A level's file
 * may have any name, even one that contains = or starts with @, so an argument that names an
 * existing file is always taken as that file. */
static bool classify_argument(struct command_arguments *command, const char *argument) {
    bool accepts_files = takes_files(command->route);
    bool has_at_prefix = argument[0] == '@' && argument[1] && (command->route->methods & ARC_POST);
    bool is_file = accepts_files && access(argument, F_OK) == 0;
    if (!is_file && strcmp(argument, "--fail") == 0) {
        command->fail_on_item_error = true;
    } else if (!is_file && !has_at_prefix &&
               argument[strcspn(argument, accepts_files ? "=/" : "=")] == '=') {
        command->fields[command->field_count++] = argument;
    } else if (accepts_files) {
        command->files[command->file_count++] = argument + (has_at_prefix && !is_file);
    } else if (has_at_prefix || is_stdin(argument)) {
        return set_body_file(command, argument + has_at_prefix);
    } else {
        fprintf(stderr, "arcd: expected NAME=VALUE, @FILE, or - for JSON on stdin, not \"%s\"\n",
                argument);
        return false;
    }
    return true;
}

static bool classify_arguments(struct command_arguments *command, char **arguments) {
    for (; *arguments; arguments++)
        if (!classify_argument(command, *arguments))
            return false;
    if (takes_files(command->route) && !command->file_count)
        return report_error("expected a level's file, or - for stdin, as in: arcd level map.tmx");

    size_t stdin_uses = command->file_count && is_stdin(command->files[0]);
    for (size_t i = 0; i < command->field_count; i++)
        stdin_uses += is_stdin(arc_field_file_path(command->route, command->fields[i]));
    return stdin_uses < 2 || report_error("stdin can be read only once; give the others as files");
}

static bool has_field_files(const struct command_arguments *command) {
    for (size_t i = 0; i < command->field_count; i++)
        if (arc_field_file_path(command->route, command->fields[i]) &&
            !arc_is_grid_option(command->fields[i]))
            return true;
    return false;
}

/* Builds the request and lets the route answer it in `reply`. With `reads_field_files`, an argument
 * NAME=@FILE gets the file's contents as its value; otherwise the value is the text "@FILE" itself.
 * If the request cannot be built, prints the reason on stderr and returns false. */
static bool call_route(const struct command_arguments *command, bool reads_field_files,
                       struct arc_text body, struct arc_reply *reply) {
    const struct arc_route *route = command->route;
    struct arc_buffer query = {0};
    struct arc_text grid_options = arc_buffer_text(&command->grid_options);
    if (takes_files(route))
        arc_buffer_append(&query, grid_options.data, grid_options.length);
    query.failed |= command->grid_options.failed;
    bool ready = true;
    for (size_t i = 0; ready && i < command->field_count; i++) {
        if (command->imports && arc_is_grid_option(command->fields[i]))
            continue;
        if (reads_field_files && arc_field_file_path(route, command->fields[i]))
            ready = arc_field_file_append(route, command->fields[i], grid_options, &query);
        else
            arc_form_append(&query, command->fields[i]);
    }
    ready = ready && (!query.failed || report_error("there is too little memory for these fields"));
    struct arc_disk disk = arc_input_disk(command->files, command->file_count);
    if (ready)
        arc_routes_answer(&(struct arc_request){route->methods & ARC_POST ? "POST" : "GET",
                                                route->path, arc_buffer_text(&query), .body = body,
                                                .disk = &disk},
                          reply);
    arc_buffer_free(&query);
    return ready;
}

/* Calls the route, and resolves an ambiguity of `arcd level`: in solid=@home, "@home" may be a
 * layer's name or may refer to a file. The layer takes precedence, so the file is read only if the
 * literal value is refused with 422. */
static bool get_reply(const struct command_arguments *command, struct arc_text body,
                      struct arc_reply *reply) {
    if (takes_files(command->route) && has_field_files(command)) {
        if (!call_route(command, false, body, reply))
            return false;
        if (reply->status != 422)
            return true;
        arc_output_free(&reply->output);
        *reply = (struct arc_reply){0};
    }
    return call_route(command, true, body, reply);
}

/* Reads the body, calls the route and prints its reply. Returns true if the command succeeded. */
static bool run_command(struct command_arguments *command, char **arguments) {
    command->imports = takes_files(command->route) || arc_has_level_file(command->route, arguments);
    struct arc_buffer body = {0};
    struct arc_reply reply = {0};
    bool has_problem = false;
    bool answered =
        (!command->imports || arc_grid_options_collect(arguments, &command->grid_options)) &&
        arc_input_read(command->files, command->file_count, command->route->body_limit, &body) &&
        get_reply(command, arc_buffer_text(&body), &reply) &&
        arc_print_output(&reply.output, &has_problem) && reply.status == 200;
    arc_output_free(&reply.output);
    arc_buffer_free(&body);
    arc_buffer_free(&command->grid_options);
    return answered && !(has_problem && reply.is_batch && command->fail_on_item_error);
}

int arc_command_one_shot(const struct arc_route *route, char **arguments) {
    size_t capacity = 1;
    for (char **argument = arguments; *argument; argument++)
        capacity++;
    const char **lists = calloc(2 * capacity, sizeof *lists);
    if (!lists) {
        report_error("there is too little memory for these arguments");
        return ARC_EXIT_PROBLEM;
    }
    struct command_arguments command = {route, .fields = lists, .files = lists + capacity};
    int status = !classify_arguments(&command, arguments) ? ARC_EXIT_USAGE
                 : run_command(&command, arguments)       ? ARC_EXIT_OK
                                                          : ARC_EXIT_PROBLEM;
    free(lists);
    return status;
}

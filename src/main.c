/* The entry point of arcd. The first argument selects a command. Without a command, arcd runs the
 * HTTP server. */
#include "cli/cli.h"

#include <stdio.h>

static bool has_argument(char **arguments, const char *wanted) {
    while (*arguments && strcmp(*arguments, wanted) != 0)
        arguments++;
    return *arguments != NULL;
}

int main(int count, char **arguments) {
    arguments += count > 0; /* Skips the program's name. */
    if (has_argument(arguments, "--help") || has_argument(arguments, "-h")) {
        arc_options_print_help();
        return ARC_EXIT_OK;
    }
    if (has_argument(arguments, "--version")) {
        puts("arcd " ARC_VERSION);
        return ARC_EXIT_OK;
    }

    const char *command = arguments[0] ? arguments[0] : "";
    if (strcmp(command, "reach") == 0)
        return arc_command_reach(arguments + 1);
    if (strcmp(command, "check") == 0)
        return arc_command_check(arguments + 1);
    /* Every other route is also a command, named after its path: `arcd jump` answers as /jump
     * does. */
    for (const struct arc_route *route = arc_routes; route->path; route++)
        if (strcmp(command, route->path + 1) == 0)
            return arc_command_one_shot(route, arguments + 1);

    bool is_healthcheck = strcmp(command, "healthcheck") == 0;
    struct arc_server_options options;
    if (!arc_options_read(&options, arguments + is_healthcheck))
        return ARC_EXIT_USAGE;
    return is_healthcheck ? arc_command_healthcheck(&options) : arc_command_serve(&options);
}

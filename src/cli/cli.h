/* The commands of the arcd program. Each arc_command_* function returns the process's exit status.
 * `arguments` is always a NULL-terminated list that starts after the command's name. */
#ifndef ARC_CLI_CLI_H
#define ARC_CLI_CLI_H

#include "http/server.h"
#include "routes/routes.h"

enum {
    ARC_EXIT_OK,
    ARC_EXIT_PROBLEM,    /* The request was refused, or the command failed. */
    ARC_EXIT_USAGE,      /* The command line is wrong. */
    ARC_EXIT_INCOMPLETE, /* `arcd reach` or `arcd check` found a level that fails. */
};

enum { ARC_MAX_THREADS = 256 };

/* Returns the number of CPUs in the affinity mask, or fewer if the container's CPU quota is lower.
 * The result is from 1 to ARC_MAX_THREADS. */
unsigned arc_usable_cpus(void);

/* Fills `options` from the flags in `arguments`. A flag that is not given is taken from its
 * environment variable, or else gets its default. The strings in `options` are borrowed from those
 * sources. If a value is wrong, prints one line on stderr and returns false. */
bool arc_options_read(struct arc_server_options *options, char **arguments);

/* Prints the text of `arcd --help` on stdout. */
void arc_options_print_help(void);

/* Runs the HTTP server until SIGTERM or SIGINT arrives, and then shuts it down gracefully. */
int arc_command_serve(const struct arc_server_options *options);

/* Runs `arcd healthcheck`: requests /healthz from the server at the host and port in `options`, and
 * succeeds if the status is 200. */
int arc_command_healthcheck(const struct arc_server_options *options);

/* Runs a command such as `arcd jump`: builds a request for `route` from the fields and files in
 * `arguments`, and prints the reply on stdout. No server is involved. */
int arc_command_one_shot(const struct arc_route *route, char **arguments);

/* Runs `arcd reach`: imports the maps named in `arguments`, if there are any, and prints the reply
 * of /reach for each level that is selected. */
int arc_command_reach(char **arguments);

/* Runs `arcd check`: checks every level that a project file lists, and prints a line for each. */
int arc_command_check(char **arguments);

#endif

/* The server's options: one table of flags, from which the command line and the environment are
 * parsed and --help is printed. */
#include "cli/cli.h"

#include "text/names.h"

#include <ctype.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum flag_type { TEXT, INTEGER, SWITCH };

#define OFFSET_OF(member) offsetof(struct arc_server_options, member)

static const struct flag {
    const char *name;
    const char *variable;   /* the environment variable that sets the same option */
    const char *value_name; /* the placeholder for the value in --help */
    enum flag_type type;
    size_t offset;     /* the offset of its member in struct arc_server_options */
    unsigned min, max; /* the range of an INTEGER */
    const char *default_value, *help;
} flags[] = {
    {"--host", "ARCD_HOST", "HOST", TEXT, OFFSET_OF(host), 0, 0, "127.0.0.1",
     "address to listen on; :: is all of IPv6 and IPv4"},
    {"--port", "ARCD_PORT", "N", INTEGER, OFFSET_OF(port), 0, 65535, "8080",
     "0 picks a free one; PORT works too"},
    {"--threads", "ARCD_THREADS", "N", INTEGER, OFFSET_OF(threads), 1, ARC_MAX_THREADS, NULL,
     "for connections and light requests (the CPUs it may use)"},
    {"--heavy-threads", "ARCD_HEAVY_THREADS", "N", INTEGER, OFFSET_OF(heavy_threads), 1,
     ARC_MAX_THREADS, "2", "for imports and other heavy requests, 256 MiB each"},
    {"--heavy-queue", "ARCD_HEAVY_QUEUE", "N", INTEGER, OFFSET_OF(heavy_queue), 0, 10000, "64",
     "heavy requests that may wait; more get a 503"},
    {"--cors-origin", "ARCD_CORS_ORIGIN", "LIST", TEXT, OFFSET_OF(cors_origin), 0, 0, "*",
     "origins that browsers may call from, with commas"},
    {"--access-log", "ARCD_ACCESS_LOG", "", SWITCH, OFFSET_OF(access_log), 0, 0, "false",
     "write a JSON line a request to stdout"},
    {"--timeout", "ARCD_TIMEOUT", "SECONDS", INTEGER, OFFSET_OF(timeout), 1, 3600, "10",
     "how long a client may stall or idle"},
    {"--max-connections", "ARCD_MAX_CONNECTIONS", "N", INTEGER, OFFSET_OF(max_connections), 1,
     1000000, "2048", "further clients wait for their turn"},
    {"--body-budget", "ARCD_BODY_BUDGET", "MIB", INTEGER, OFFSET_OF(body_budget), 1, 4000, "128",
     "memory for all request bodies in flight"},
};

unsigned arc_usable_cpus(void) {
    long cpus = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cpus = CPU_COUNT(&allowed);
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "r");
    if (file) {
        char line[64];
        char *rest = fgets(line, sizeof line, file);
        long quota = rest ? strtol(line, &rest, 10) : 0; /* "max", which means no quota, gives 0. */
        long period = quota > 0 ? strtol(rest, NULL, 10) : 0;
        if (period > 0 && quota < cpus * period)
            cpus = (quota + period - 1) / period;
        fclose(file);
    }
#endif
    return cpus < 1 ? 1 : cpus > ARC_MAX_THREADS ? ARC_MAX_THREADS : (unsigned)cpus;
}

static bool set_switch(bool *target, const char *source, const char *value) {
    if (arc_parse_boolean(value, target))
        return true;
    fprintf(stderr, "arcd: %s must be true or false, not \"%s\"\n", source, value);
    return false;
}

/* Parses `value` and stores it in the flag's member of `options`. If it is invalid, prints an error
 * that names `source`, the flag or variable that it came from, and returns false. */
static bool set_option(struct arc_server_options *options, const struct flag *flag,
                       const char *source, const char *value) {
    void *target = (char *)options + flag->offset;
    for (const char *at = value; *at; at++) {
        if (iscntrl((unsigned char)*at)) {
            fprintf(stderr, "arcd: %s holds a control character\n", source);
            return false;
        }
    }
    if (flag->type == SWITCH)
        return set_switch(target, source, value);
    if (flag->type == TEXT) {
        *(const char **)target = value;
        return true;
    }
    char *end = NULL;
    unsigned long number = strtoul(value, &end, 10);
    if (!isdigit((unsigned char)value[0]) || *end || number < flag->min || number > flag->max) {
        fprintf(stderr, "arcd: %s must be a whole number from %u to %u, not \"%s\"\n", source,
                flag->min, flag->max, value);
        return false;
    }
    *(unsigned *)target = (unsigned)number;
    return true;
}

static const struct flag *find_flag(const char *argument) {
    size_t length = strcspn(argument, "=");
    for (size_t i = 0; i < ARC_COUNT(flags); i++)
        if (strlen(flags[i].name) == length && strncmp(flags[i].name, argument, length) == 0)
            return &flags[i];
    return NULL;
}

/* Returns the value of an environment variable, or NULL if it is unset or empty. */
static const char *read_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* Sets an option that the command line does not give, from its environment variable or else its
 * default. */
static bool set_from_environment(struct arc_server_options *options, const struct flag *flag) {
    const char *variable = flag->variable;
    const char *value = read_variable(variable);
    /* Kubernetes sets ARCD_PORT to "tcp://..." in every pod beside a Service named arcd. */
    if (flag->offset == OFFSET_OF(port) && (!value || strncmp(value, "tcp://", 6) == 0)) {
        variable = "PORT";
        value = read_variable(variable);
    }
    value = value ? value : flag->default_value;
    return !value || set_option(options, flag, variable, value);
}

/* Validates --cors-origin. A browser's Origin header is a scheme and a host, or "null", so an entry
 * of any other form would never match, and nothing would say why. */
static bool check_origins(const char *list) {
    if (strcmp(list, "*") == 0)
        return true;
    for (const char *at = list; *(at += strspn(at, ", "));) {
        size_t length = strcspn(at, ",");
        size_t scheme = strcspn(at, ":,");
        bool is_origin = strncmp(at + scheme, "://", 3) == 0 && length > scheme + 3 &&
                         strcspn(at + scheme + 3, "/*,") == length - scheme - 3;
        if (!is_origin && !(length == 4 && strncmp(at, "null", 4) == 0)) {
            fprintf(stderr,
                    "arcd: --cors-origin takes * or origins such as https://example.com, with no "
                    "path, not \"%.*s\"\n",
                    (int)length, at);
            return false;
        }
        at += length;
    }
    return true;
}

bool arc_options_read(struct arc_server_options *options, char **arguments) {
    *options = (struct arc_server_options){.threads = arc_usable_cpus(), .cors_origin = "*"};
    bool given[ARC_COUNT(flags)] = {0};
    for (; *arguments; arguments++) {
        const struct flag *flag = find_flag(*arguments);
        if (!flag) {
            fprintf(stderr, "arcd: unknown %s \"%s\"; see arcd --help\n",
                    **arguments == '-' ? "flag" : "command", *arguments);
            return false;
        }
        const char *equals = strchr(*arguments, '=');
        const char *value = equals ? equals + 1 : flag->type == SWITCH ? "true" : *++arguments;
        if (!value || !*value) {
            fprintf(stderr, "arcd: %s needs a value\n", flag->name);
            return false;
        }
        if (!set_option(options, flag, flag->name, value))
            return false;
        given[flag - flags] = true;
    }
    for (size_t i = 0; i < ARC_COUNT(flags); i++)
        if (!given[i] && !set_from_environment(options, &flags[i]))
            return false;
    return check_origins(options->cors_origin);
}

void arc_options_print_help(void) {
    puts(
        "Usage: arcd [FLAG...]                       serve HTTP\n"
        "       arcd SOLVER ARGUMENT...              print one reply: jump, bounce, throw, aim\n"
        "           NAME=VALUE, NAME=@FILE           a field; level=@map.tmx imports the map\n"
        "           legend=JSON tile_size=N          with these, the map may be a text or CSV "
        "grid\n"
        "           @FILE, or - for stdin            the whole body\n"
        "           --fail                           exit 1 if an item of a batch fails\n"
        "       arcd controller ARGUMENT...          write a character's code; format=code for it "
        "alone\n"
        "       arcd play ARGUMENT...                move a character by a list of button presses\n"
        "       arcd reach FILE... ARGUMENT...       can this map be finished? Exits 3 if not\n"
        "       arcd check [arcd.json]               can every level of a game be finished?\n"
        "           format=json, pictures=DIR        print JSON; write an SVG of each level\n"
        "           threads=N                        check N levels at a time\n"
        "       arcd level FILE... [NAME=VALUE...]   turn a Tiled or LDtk level into solids\n"
        "       arcd engines                         list the engine presets\n"
        "       arcd healthcheck [FLAG...]           probe a running server\n"
        "       arcd --help | --version\n"
        "\n"
        "Example: arcd jump height=3 apex_time=0.5 fps=30\n"
        "\n"
        "Flags, each also read from the environment as ARCD_HOST, ARCD_CORS_ORIGIN and so on:");
    for (size_t i = 0; i < ARC_COUNT(flags); i++) {
        const struct flag *flag = &flags[i];
        printf("  %s %-*s%s", flag->name, 21 - (int)strlen(flag->name), flag->value_name,
               flag->help);
        if (flag->default_value && flag->type != SWITCH)
            printf(" (%s)", flag->default_value);
        putchar('\n');
    }
}

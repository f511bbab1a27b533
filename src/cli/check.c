/* `arcd check`, which checks every level of a game. It loads the project, shares the levels among
 * threads, and prints their results in the project's order as they become ready. */
#include "cli/cli.h"

#include "cli/check_pictures.h"
#include "cli/check_report.h"
#include "cli/field_file.h"
#include "cli/optional_names.h"
#include "cli/project_levels.h"
#include "reply/json_write.h"
#include "reply/reach_text.h"
#include "text/names.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

/* What is to be printed for one level. It waits here until the levels before it are printed. */
struct level_output {
    bool is_ready;
    struct arc_buffer text, warnings;
};

struct check_command {
    const char *path; /* the project file, as the command line gives it */
    bool prints_json, shows_progress;
    size_t threads;
    struct arc_pictures pictures; /* Its `path` is NULL if no pictures are wanted. */
    struct arc_project project;
    atomic_size_t next_level; /* the first level that no thread has taken */

    /* While threads are running, the lock guards the members below, and stdout and stderr. */
    pthread_mutex_t lock;
    struct level_output *outputs;
    size_t ready_count, printed_count;
    size_t status_counts[ARC_STATUS_COUNT];
    bool is_out_of_memory;
    struct arc_buffer errors; /* the project's own problems, as JSON objects or as lines */
};

/* ---- Arguments ---- */

static bool refuse_argument(const char *expected, const char *argument) {
    fprintf(stderr, "arcd: expected %s, not \"%s\"\n", expected, argument);
    return false;
}

static bool read_option(struct check_command *command, const char *argument, const char *value) {
    if (arc_field_is_named(argument, "format")) {
        command->prints_json = arc_names_match(value, "json");
        return command->prints_json || arc_names_match(value, "text") ||
               refuse_argument("format=text or format=json", argument);
    }
    if (arc_field_is_named(argument, "pictures")) {
        command->pictures.path = value;
        return *value || refuse_argument("a folder, as in pictures=DIR", argument);
    }
    if (arc_field_is_named(argument, "threads")) {
        command->threads = value[strspn(value, "0123456789")] ? 0 : strtoul(value, NULL, 10);
        return (command->threads >= 1 && command->threads <= ARC_MAX_THREADS) ||
               refuse_argument("threads=N, with N from 1 to 256", argument);
    }
    return refuse_argument("format=, pictures= or threads= (all other settings go in the project "
                           "file)",
                           argument);
}

static bool read_arguments(struct check_command *command, char **arguments) {
    for (; *arguments; arguments++) {
        const char *argument = *arguments;
        if (arc_argument_is_field(argument)) {
            if (!read_option(command, argument, strchr(argument, '=') + 1))
                return false;
        } else if (command->path || argument[0] == '-' || !argument[0]) {
            return refuse_argument("at most one project file, and options as NAME=VALUE", argument);
        } else {
            command->path = argument;
        }
    }
    command->path = command->path ? command->path : "arcd.json";
    return true;
}

/* ---- Checking the levels ---- */

/* Draws the progress line, or erases it. */
static void draw_progress(const struct check_command *command, bool is_visible) {
    if (!command->shows_progress)
        return;
    fputs("\r\033[K", stderr);
    if (is_visible)
        fprintf(stderr, "Checked %zu of %zu levels...", command->ready_count,
                command->project.level_count);
}

/* Prints the buffer and frees it. */
static void print_buffer(struct check_command *command, struct arc_buffer *buffer, FILE *stream) {
    fputs(arc_buffer_string(buffer), stream);
    fflush(stream);
    command->is_out_of_memory |= buffer->failed;
    arc_buffer_free(buffer);
}

/* Marks a level as ready, and prints each level that no longer waits for an earlier one. */
static void publish(struct check_command *command, size_t index, enum arc_level_status status) {
    pthread_mutex_lock(&command->lock);
    command->outputs[index].is_ready = true;
    command->status_counts[status]++;
    command->ready_count++;
    draw_progress(command, false);
    while (command->printed_count < command->project.level_count &&
           command->outputs[command->printed_count].is_ready) {
        struct level_output *output = &command->outputs[command->printed_count];
        if (command->printed_count++ && command->prints_json)
            putchar(',');
        print_buffer(command, &output->text, stdout);
        print_buffer(command, &output->warnings, stderr);
    }
    draw_progress(command, command->ready_count < command->project.level_count);
    pthread_mutex_unlock(&command->lock);
}

static void check_one_level(struct check_command *command, size_t index) {
    const struct arc_project_level *level = &command->project.levels[index];
    const struct arc_pictures *pictures = command->pictures.path ? &command->pictures : NULL;
    struct arc_verdict verdict = {0};
    if (!level->is_skipped)
        arc_check_level(level, pictures, &verdict);
    if (pictures && !arc_pictures_write(pictures, index, verdict.has_problem ? NULL : verdict.svg,
                                        &verdict.problem))
        verdict.has_problem = true;

    struct level_output *output = &command->outputs[index];
    if (command->prints_json) {
        arc_report_level_json(level, &verdict, pictures ? pictures->names[index] : NULL,
                              &output->text);
        arc_buffer_put(&output->text, "\n");
    } else {
        arc_report_level_text(level, &verdict, &output->text, &output->warnings);
    }
    publish(command, index, arc_level_status_of(level, &verdict));
    arc_verdict_free(&verdict);
}

static void *check_remaining_levels(void *untyped) {
    struct check_command *command = untyped;
    for (size_t index; (index = command->next_level++) < command->project.level_count;)
        check_one_level(command, index);
    return NULL;
}

/* Checks the levels on this thread and on as many more as are wanted and can be started. */
static void check_levels(struct check_command *command) {
    pthread_t threads[ARC_MAX_THREADS];
    size_t started = 0;
    draw_progress(command, true);
    while (started + 1 < command->threads && started + 1 < command->project.level_count &&
           pthread_create(&threads[started], NULL, check_remaining_levels, command) == 0)
        started++;
    check_remaining_levels(command);
    while (started)
        pthread_join(threads[--started], NULL);
}

/* ---- The whole run ---- */

/* Records a problem that belongs to the project, and not to one level. */
static void add_error(struct check_command *command, const struct arc_problem *problem) {
    struct arc_buffer *errors = &command->errors;
    if (command->prints_json) {
        arc_json_problem(errors, problem);
        return;
    }
    arc_buffer_put(errors, "arcd: ");
    arc_text_plain(errors, problem->detail);
    arc_buffer_put(errors, "\n");
}

/* Makes the project file's folder the working directory, because its paths are relative to that.
 * Returns the file's name in the folder, or NULL with a problem. */
static const char *enter_project_folder(struct check_command *command,
                                        struct arc_problem *problem) {
    const char *slash = strrchr(command->path, '/');
    if (!slash)
        return command->path;
    const char *folder =
        arc_pool_copy(&command->project.pool,
                      (struct arc_text){command->path, (size_t)(slash + 1 - command->path)});
    if (folder && slash[1] && access(command->path, R_OK) == 0 && chdir(folder) == 0)
        return slash + 1;
    arc_problem_set(problem, ARC_NOT_FOUND, NULL, "cannot read %s: %s", command->path,
                    slash[1] ? strerror(errno) : "it is not a regular file");
    return NULL;
}

/* Does all that must succeed before any level is checked. */
static bool prepare(struct check_command *command, struct arc_problem *problem) {
    struct arc_project *project = &command->project;
    int first_folder = open(".", O_RDONLY | O_DIRECTORY); /* `pictures` is relative to this. */
    const char *name = enter_project_folder(command, problem);
    bool is_ready = name && arc_project_load(project, name, problem) &&
                    (!command->pictures.path ||
                     arc_pictures_open(&command->pictures, first_folder, project, problem));
    if (first_folder >= 0)
        close(first_folder);
    if (!is_ready)
        return false;
    command->outputs = arc_pool_alloc_zeroed(&project->pool,
                                             project->level_count * sizeof *command->outputs, NULL);
    return command->outputs || arc_fail_memory(problem);
}

/* Prints what follows the levels, and returns the exit status. */
static int finish(struct check_command *command) {
    const size_t *counts = command->status_counts;
    bool has_errors = command->errors.length || command->errors.failed;
    int status = has_errors || counts[ARC_NOT_CHECKED] || command->is_out_of_memory
                     ? ARC_EXIT_PROBLEM
                 : counts[ARC_FAILED] ? ARC_EXIT_INCOMPLETE
                                      : ARC_EXIT_OK;
    if (command->prints_json) {
        fputs("],\"errors\":[", stdout);
        print_buffer(command, &command->errors, stdout);
        printf("],\"passed\":%s}\n", status == ARC_EXIT_OK ? "true" : "false");
    } else {
        struct arc_buffer totals = {0};
        if (command->ready_count)
            arc_report_totals(counts, &totals);
        print_buffer(command, &totals, stdout);
        print_buffer(command, &command->errors, stderr);
    }
    if (command->is_out_of_memory)
        fputs("arcd: there is too little memory for the report\n", stderr);
    else if (fflush(stdout) != 0 || ferror(stdout))
        fputs("arcd: cannot write the report\n", stderr);
    else
        return status;
    return ARC_EXIT_PROBLEM;
}

int arc_command_check(char **arguments) {
    struct check_command command = {.shows_progress = isatty(STDERR_FILENO),
                                    .threads = arc_usable_cpus(),
                                    .pictures.folder = -1,
                                    .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!read_arguments(&command, arguments))
        return ARC_EXIT_USAGE;

    /* Each piece of the output ends its line, so that the progress line never overwrites one. */
    if (command.prints_json) {
        puts("{\"levels\":[");
        fflush(stdout);
    }
    struct arc_problem problem;
    if (prepare(&command, &problem)) {
        check_levels(&command);
        for (const struct arc_optional_name *name = command.project.optional_names; name;
             name = name->next)
            if (!arc_optional_name_check(name, &problem))
                add_error(&command, &problem);
    } else {
        add_error(&command, &problem);
    }
    int status = finish(&command);
    if (command.pictures.folder >= 0)
        close(command.pictures.folder);
    arc_project_free(&command.project);
    return status;
}

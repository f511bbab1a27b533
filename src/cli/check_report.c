/* Formats the verdicts of `arcd check`. The cause of a failure is quoted from the text report of
 * /reach, so that both commands describe a level in the same words. */
#include "cli/check_report.h"

#include "cli/project_file.h"
#include "reply/json_write.h"
#include "reply/reach_text.h"
#include "reply/reply.h"
#include "text/json_read.h"

static const struct {
    const char *word, *label, *total;
} statuses[ARC_STATUS_COUNT] = {
    [ARC_PASSED] = {"passed", "ok", "passed"},
    [ARC_FAILED] = {"failed", "FAILED", "failed"},
    [ARC_NOT_CHECKED] = {"error", "ERROR", "not checked"},
    [ARC_SKIPPED] = {"skipped", "skipped", "skipped"},
};

enum arc_level_status arc_level_status_of(const struct arc_project_level *level,
                                          const struct arc_verdict *verdict) {
    return level->is_skipped      ? ARC_SKIPPED
           : verdict->has_problem ? ARC_NOT_CHECKED
           : verdict->failures    ? ARC_FAILED
                                  : ARC_PASSED;
}

/* Returns the start of the report's next line without its indentation, or NULL after the last. */
static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    line += strspn(line, "\n ");
    return *line ? line : NULL;
}

static bool starts_with(const char *line, const char *prefix) {
    return strncmp(line, prefix, strlen(prefix)) == 0;
}

static void append_line(struct arc_buffer *text, const char *line) {
    arc_buffer_append(text, line, strcspn(line, "\n"));
}

/* Appends why the level is not complete. The report gives that in the lines between its summary and
 * its traps, each with a label such as "missed:" or "to fix:". The first with each label is taken.
 */
static void append_incomplete_cause(struct arc_buffer *text, const char *report) {
    size_t start = text->length;
    const char *first = next_line(report);
    for (const char *line = first; line && !starts_with(line, "trap:") &&
                                   !starts_with(line, "tightest:") && !starts_with(line, "start:");
         line = next_line(line)) {
        size_t label_length = strcspn(line, ":\n");
        const char *earlier = first;
        while (earlier != line && strncmp(earlier, line, label_length + 1) != 0)
            earlier = next_line(earlier);
        if (earlier != line || line[label_length] != ':')
            continue;
        arc_buffer_put(text, text->length > start ? "; " : "");
        append_line(text, line);
    }
    if (text->length == start)
        arc_buffer_put(text, "no run was found that collects every goal and ends at the exit");
}

static void append_cause(struct arc_buffer *text, const struct arc_verdict *verdict,
                         enum arc_failure failure) {
    if (failure == ARC_FAILS_INCOMPLETE) {
        append_incomplete_cause(text, verdict->report);
        return;
    }
    const char *line = verdict->report;
    while (line && !starts_with(line, "trap:"))
        line = next_line(line);
    append_line(text, line ? line : "trap");
    if (verdict->trap_count > 1)
        arc_buffer_format(text, ", and %zu more", verdict->trap_count - 1);
}

static const char *text_member(const cJSON *object, const char *name) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, name));
}

void arc_report_level_text(const struct arc_project_level *level, const struct arc_verdict *verdict,
                           struct arc_buffer *line, struct arc_buffer *warnings) {
    enum arc_level_status status = arc_level_status_of(level, verdict);
    arc_buffer_format(line, "%-8s", statuses[status].label);
    arc_text_plain(line, level->name);
    arc_buffer_put(line, status == ARC_SKIPPED ? "" : ": ");
    if (status == ARC_NOT_CHECKED)
        arc_text_plain(line, verdict->problem.detail);
    if (status == ARC_PASSED)
        append_line(line, verdict->report);
    for (enum arc_failure failure = 0; status == ARC_FAILED && failure < ARC_FAILURE_COUNT;
         failure++) {
        if (!(verdict->failures >> failure & 1))
            continue;
        append_cause(line, verdict, failure);
        arc_buffer_put(line, verdict->failures >> failure > 1 ? "; " : "");
    }
    arc_buffer_put(line, "\n");

    for (size_t i = 0; i < ARC_COUNT(verdict->warnings); i++) {
        const cJSON *warning = NULL;
        cJSON_ArrayForEach (warning, verdict->warnings[i]) {
            arc_buffer_put(warnings, "arcd: ");
            arc_text_plain(warnings, level->name);
            arc_buffer_put(warnings, ": ");
            arc_text_plain(warnings, text_member(warning, "detail"));
            arc_buffer_put(warnings, "\n");
        }
    }
}

static void write_failures(const struct arc_verdict *verdict, struct arc_buffer *json) {
    arc_json_open(json, "failures", '[');
    for (enum arc_failure failure = 0; failure < ARC_FAILURE_COUNT; failure++) {
        if (!(verdict->failures >> failure & 1))
            continue;
        struct arc_buffer cause = {0};
        append_cause(&cause, verdict, failure);
        arc_json_open(json, NULL, '{');
        arc_json_word(json, "kind", arc_failure_name(failure));
        arc_json_string(json, "cause", arc_buffer_string(&cause));
        arc_json_close(json, '}');
        json->failed |= cause.failed;
        arc_buffer_free(&cause);
    }
    arc_json_close(json, ']');
}

/* Copies a member that was left as text from the reply of /reach, if the reply has it. */
static void copy_member(const cJSON *reply, const char *name, struct arc_buffer *json) {
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(reply, name);
    if (!cJSON_IsRaw(member))
        return;
    struct arc_text text = arc_json_text(member);
    arc_json_literal(json, name, "");
    arc_buffer_append(json, text.data, text.length);
}

static void write_warnings(const struct arc_verdict *verdict, struct arc_buffer *json) {
    arc_json_open(json, "warnings", '[');
    for (size_t i = 0; i < ARC_COUNT(verdict->warnings); i++) {
        const cJSON *warning = NULL;
        cJSON_ArrayForEach (warning, verdict->warnings[i]) {
            arc_json_open(json, NULL, '{');
            arc_json_string(json, "code", text_member(warning, "code"));
            arc_json_string(json, "detail", text_member(warning, "detail"));
            arc_json_close(json, '}');
        }
    }
    arc_json_close(json, ']');
}

void arc_report_level_json(const struct arc_project_level *level, const struct arc_verdict *verdict,
                           const char *picture, struct arc_buffer *json) {
    enum arc_level_status status = arc_level_status_of(level, verdict);
    arc_json_open(json, NULL, '{');
    arc_json_string(json, "name", level->name);
    arc_json_string(json, "file", level->file);
    if (level->level)
        arc_json_string(json, "level", level->level);
    arc_json_word(json, "status", statuses[status].word);
    if (status == ARC_NOT_CHECKED) {
        struct arc_buffer problem = {0};
        arc_json_problem(&problem, &verdict->problem);
        arc_json_literal(json, "error", "");
        arc_buffer_append(json, problem.data, problem.length);
        json->failed |= problem.failed;
        arc_buffer_free(&problem);
    } else if (status != ARC_SKIPPED) {
        arc_json_boolean(json, "complete", verdict->is_complete);
        arc_json_number(json, "traps", (double)verdict->trap_count);
        write_failures(verdict, json);
        arc_json_string(json, "report", verdict->report);
        copy_member(verdict->reply, "start", json);
        copy_member(verdict->reply, "playthrough", json);
        copy_member(verdict->reply, "other_runs", json);
        if (picture)
            arc_json_string(json, "picture", picture);
    }
    write_warnings(verdict, json);
    arc_json_close(json, '}');
}

void arc_report_totals(const size_t counts[static ARC_STATUS_COUNT], struct arc_buffer *line) {
    size_t total = 0;
    for (size_t i = 0; i < ARC_STATUS_COUNT; i++)
        total += counts[i];
    arc_buffer_format(line, "%zu level%s: %zu passed", total, total == 1 ? "" : "s",
                      counts[ARC_PASSED]);
    for (size_t i = ARC_FAILED; i < ARC_STATUS_COUNT; i++)
        if (counts[i])
            arc_buffer_format(line, ", %zu %s", counts[i], statuses[i].total);
    arc_buffer_put(line, ".\n");
}

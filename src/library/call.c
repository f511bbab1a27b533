/* arcd_call, which answers a request to any route without a server. */
#include "library/entry.h"
#include "routes/routes.h"

#include <stdint.h>
#include <stdlib.h>

/* Returns the route that `target` names before its query, or NULL with a problem. */
static const struct arc_route *find_route(const char *target, struct arc_problem *problem) {
    size_t length = strcspn(target, "?");
    for (const struct arc_route *route = arc_routes; route->path; route++)
        if (strlen(route->path) == length && memcmp(route->path, target, length) == 0)
            return route;

    struct arc_buffer paths = {0};
    for (const struct arc_route *route = arc_routes; route->path; route++)
        arc_buffer_format(&paths, "%s%s", route == arc_routes ? "" : ", ", route->path);
    const char *list = arc_buffer_string(&paths);
    if (paths.failed)
        (void)arc_fail_memory(problem);
    else
        arc_problem_set(problem, ARC_NOT_FOUND, "route", "there is no route \"%.80s\"; try %s",
                        target, list);
    arc_buffer_free(&paths);
    return NULL;
}

/* Appends the reply's body and a NUL to `text`. Returns false if the request is refused. */
static bool answer(const char *target, const char *body, struct arc_buffer *text,
                   struct arc_problem *problem) {
    const struct arc_route *route = find_route(target, problem);
    if (!route)
        return false;
    const char *query = target + strlen(route->path);
    struct arc_request request = {route->methods & ARC_POST ? "POST" : "GET", route->path,
                                  arc_text_of(*query ? query + 1 : query), arc_text_of(body),
                                  .refusal = problem};
    struct arc_reply reply = {0};
    arc_routes_answer_at(route, &request, NULL, &reply);
    if (reply.status == 200) {
        arc_output_drain(&reply.output, text, SIZE_MAX);
        arc_buffer_append(text, "", 1);
    }
    arc_output_free(&reply.output);
    return reply.status == 200 && (!text->failed || arc_fail_memory(problem));
}

char *arcd_call(const char *route, const char *body, arcd_error *error) {
    struct arc_entry entry;
    struct arc_buffer text = {0};
    bool is_answered = arc_entry_begin(&entry) && arc_require(route, &entry.problem) &&
                       arc_require(body, &entry.problem) &&
                       answer(route, body, &text, &entry.problem);
    if (arc_entry_end(&entry, is_answered, error))
        return text.data;
    arc_buffer_free(&text);
    return NULL;
}

void arcd_destroy_reply(char *reply) {
    free(reply);
}

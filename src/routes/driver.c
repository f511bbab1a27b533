#include "routes/driver.h"

#include "request/form.h"
#include "request/limits.h"
#include "routes/batch.h"
#include "text/unicode.h"

/* The content decides, as `curl -d` labels everything a form. */
static bool parse_body(struct arc_text text, struct arc_parsed *parsed,
                       struct arc_problem *problem) {
    if (!arc_text_decode(&text, &parsed->decoded, problem))
        return false;
    struct arc_text content = arc_text_trim(text);
    if (!content.length)
        return true;
    if (content.length > 2 && memcmp(content.data, "--", 2) == 0 &&
        memmem(content.data, content.length, "form-data", strlen("form-data")))
        return arc_fail(problem, ARC_MALFORMED, NULL,
                        "the body is a multipart form; send JSON or name=value pairs");
    struct arc_json_reader reader = {&parsed->pool, &parsed->pool,
                                     text.length > ARC_SHORT_BODY ? arc_batch_puts_off : NULL, 0};
    parsed->body = arc_form_is_likely(content) ? arc_form_parse(content, &parsed->pool, problem)
                                               : arc_json_read(&reader, text, problem);
    return parsed->body;
}

static bool parse(const struct arc_handler *handler, const struct arc_request *request,
                  struct arc_parsed *parsed, struct arc_problem *problem) {
    if (handler->fields[0] && request->query.length) {
        parsed->query = arc_form_parse(request->query, &parsed->pool, problem);
        if (!parsed->query)
            return false;
    }
    return handler->input == ARC_QUERY || parse_body(request->body, parsed, problem);
}

static bool answer_one(struct arc_asked asked, const struct arc_request *request,
                       const struct arc_parsed *parsed, struct arc_reply *reply,
                       struct arc_problem *problem) {
    struct arc_budget budget = arc_full_budget(asked);
    struct arc_question question = {
        asked,
        {.body = parsed->body, .query = parsed->query},
        request->body,
        asked.handler->input == ARC_SOLVER ? arc_format_accepted(request->accept) : ARC_JSON,
        asked.allowance ? asked.allowance : &budget,
        NULL,
        request->disk};
    if (!arc_question_answer(&question, &reply->output, problem))
        return false;
    reply->media_type = arc_format_media_type(question.format);
    if (question.format == ARC_JSON)
        arc_buffer_put(&reply->output.text, "\n");
    return true;
}

bool arc_drive(struct arc_asked asked, const struct arc_request *request, struct arc_reply *reply,
               struct arc_problem *problem) {
    struct arc_parsed parsed = {.pool = arc_pool_borrow(&reply->output.pool)};
    bool is_parsed = parse(asked.handler, request, &parsed, problem);
    reply->is_batch = is_parsed && arc_is_batch(parsed.body);
    bool answered =
        is_parsed && (reply->is_batch ? arc_batch_answer(asked, &parsed, &reply->output, problem)
                                      : answer_one(asked, request, &parsed, reply, problem));
    arc_parsed_free(&parsed);
    return answered;
}

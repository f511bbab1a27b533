/* Answers the items of a batch one at a time, as the reply is drained. */
#include "routes/batch.h"

#include "reply/reply.h"
#include "request/request.h"
#include "text/json_read.h"
#include "text/names.h"

/* The work that leads to a refusal shows neither in the budget nor in the size of the output. An
 * inline request is therefore charged this many solver steps for each refused item. */
enum { REFUSAL_STEPS = 1500 };

/* A batch that is being answered. It lives in the pool of the reply's output. */
struct batch_state {
    struct arc_route_call call;
    struct arc_parsed parsed;
    size_t parsed_bytes;
    /* The budget that all items share, unless the call has an inline budget. */
    struct arc_budget budget;
    /* The level of the defaults or the query, which is read and indexed only once. */
    struct arc_level_input level;
    const cJSON *defaults;
    size_t defaults_cost;          /* Solver steps that each item pays to read the defaults. */
    struct arc_output item_output; /* The reply to the latest item. */
    struct arc_json_items items;
    /* Holds the latest item's JSON tree, if its parsing was deferred. */
    struct arc_pool item_pool;
    bool has_written_item;
};

void arc_parsed_free(struct arc_parsed *parsed) {
    arc_pool_free(&parsed->pool);
    arc_buffer_free(&parsed->decoded);
}

static void free_batch(void *block) {
    struct batch_state *batch = block;
    arc_output_free(&batch->item_output);
    arc_level_input_free(&batch->level);
    arc_pool_free(&batch->item_pool);
    arc_parsed_free(&batch->parsed);
}

/* Solves the next item, and leaves its reply or its problem in `item_output`. */
static void answer_next_item(struct batch_state *batch) {
    struct arc_problem problem;
    struct arc_budget *inline_budget = batch->call.inline_budget;
    arc_output_reset(&batch->item_output);
    const cJSON *item = arc_json_next_item(
        &batch->items, &(struct arc_json_reader){&batch->item_pool, &batch->item_pool, NULL, 0},
        &problem);
    struct arc_context context = {
        batch->call,
        {.body = item, .defaults = batch->defaults, .query = batch->parsed.query},
        .format = ARC_JSON,
        .budget = inline_budget ? inline_budget : &batch->budget,
        .shared_level = &batch->level,
        .tree_bytes = batch->parsed_bytes + arc_pool_size(&batch->item_pool)};
    if (!item || !arc_budget_spend_steps(context.budget, batch->defaults_cost, &problem) ||
        !arc_context_answer(&context, &batch->item_output, &problem)) {
        arc_output_reset(&batch->item_output);
        arc_json_problem(&batch->item_output.text, &problem);
        if (inline_budget)
            (void)arc_budget_spend_steps(inline_budget, REFUSAL_STEPS, &problem);
    }
    if (inline_budget && arc_budget_is_spent(inline_budget))
        batch->items.left = 0;
    arc_pool_reset(&batch->item_pool);
}

/* The arc_producer that writes the items' replies, separated by commas. */
static bool produce_batch(void *state, struct arc_buffer *buffer, size_t until) {
    struct batch_state *batch = *(struct batch_state **)state;
    while (!arc_output_drain(&batch->item_output, buffer, until)) {
        if (!batch->items.left || buffer->failed)
            return false;
        arc_buffer_put(buffer, batch->has_written_item ? "," : "");
        batch->has_written_item = true;
        answer_next_item(batch);
    }
    return true;
}

/* Does what arc_names_match does, but first rejects most names by their first letter. */
static bool name_matches(const char *name, const char *known) {
    return (name[0] | 0x20) == known[0] && arc_names_match(name, known);
}

bool arc_batch_defers(const char *name, int depth, char bracket) {
    return bracket == '[' && (depth == 0 || (depth == 1 && name_matches(name, "items")));
}

static bool is_list(const cJSON *value) {
    return cJSON_IsArray(value) || cJSON_IsRaw(value);
}

bool arc_is_batch(const cJSON *body) {
    for (const cJSON *member = cJSON_IsObject(body) ? body->child : NULL; member;
         member = member->next)
        if (name_matches(member->string, "items") || name_matches(member->string, "defaults"))
            return true;
    return is_list(body);
}

/* Returns the cost of reading `value`, in solver steps. Every item reads the defaults again, so
 * long defaults must be paid for. Their level is read only once and is not counted. */
static size_t cost_of_reading(const cJSON *value, bool is_root) {
    size_t cost = 1 + (value->string ? strlen(value->string) : 0) / 4 +
                  (cJSON_IsString(value) ? strlen(value->valuestring) : 0) / 4;
    for (const cJSON *child = value->child; child; child = child->next)
        cost += is_root && name_matches(child->string, "level") && cJSON_IsObject(child)
                    ? strlen(child->string)
                    : cost_of_reading(child, false);
    return cost;
}

/* Reads a batch that is written as an object, and refuses any other member. */
static bool read_items_and_defaults(struct batch_state *batch, struct arc_problem *problem) {
    const cJSON *items = NULL;
    for (const cJSON *member = batch->parsed.body->child; member; member = member->next) {
        const cJSON **slot = name_matches(member->string, "items")      ? &items
                             : name_matches(member->string, "defaults") ? &batch->defaults
                                                                        : NULL;
        struct arc_field_path path = {NULL, member->string, 0};
        if (!slot)
            return arc_fail_at(
                problem, ARC_UNKNOWN_FIELD, &path,
                "is not a field of a batch, which has items and defaults; put it in one of those");
        if (*slot)
            return arc_fail_at(problem, ARC_CONFLICT, &path, "is repeated");
        *slot = cJSON_IsNull(member) ? NULL : member;
    }
    if (!items)
        return arc_fail(problem, ARC_MISSING, "items", "a batch needs items: a list of requests");
    if (!is_list(items))
        return arc_fail(problem, ARC_INVALID, "items",
                        "items must be a list in square brackets, not %s", arc_value_kind(items));
    if (batch->defaults && !cJSON_IsObject(batch->defaults))
        return arc_fail(problem, ARC_INVALID, "defaults",
                        "defaults must be an object with a request's fields, not %s",
                        arc_value_kind(batch->defaults));
    batch->items = arc_json_items_of(items);
    batch->defaults_cost = batch->defaults ? cost_of_reading(batch->defaults, true) : 0;
    return true;
}

bool arc_batch_answer(struct arc_route_call call, struct arc_parsed *parsed,
                      struct arc_output *output, struct arc_problem *problem) {
    struct batch_state *batch = arc_pool_alloc_zeroed(&output->pool, sizeof *batch, free_batch);
    if (!batch)
        return arc_fail_memory(problem);
    batch->call = call;
    batch->budget = arc_full_budget(call);
    batch->parsed = *parsed;
    batch->parsed_bytes = arc_pool_size(&parsed->pool);
    *parsed = (struct arc_parsed){0};

    bool is_wrapped = !is_list(batch->parsed.body);
    batch->items = arc_json_items_of(batch->parsed.body);
    if (is_wrapped && !read_items_and_defaults(batch, problem))
        return false;
    if (batch->items.left > ARC_MAX_BATCH)
        return arc_fail(problem, ARC_LIMIT, is_wrapped ? "items" : NULL,
                        "the batch has %zu items; the limit is %d", batch->items.left,
                        ARC_MAX_BATCH);
    arc_buffer_put(&output->text, "[");
    arc_output_produce(output, produce_batch, &batch, sizeof(struct batch_state *));
    arc_buffer_put(&output->text, "]\n");
    return true;
}

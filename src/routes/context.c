/* Reads a request's fields, resolves those that the routes share, and calls the route's handler. */
#include "routes/context.h"

#include "reply/json_write.h"
#include "reply/reply.h"
#include "request/level_input.h"
#include "request/request.h"

#define COMMON(member, type) ARC_FIELD(struct arc_request_fields, member, type)
#define LEVEL_FIELD                                                                                \
    COMMON(level, ARC_DEFERRED),                                                                   \
        .members = arc_level_input_fields, .type_name = "LevelInput",                              \
        .about = "The level: a /level reply unchanged, `{grid}`, or just "                         \
                 "`{solids}` in the request's own `y_axis`."

#define FRAMES_FIELD                                                                               \
    COMMON(frames, ARC_BOOLEAN), ARC_DEFAULT(true), .about = "Whether the reply includes `frames`."
#define DECIMALS_FIELD                                                                             \
    COMMON(decimals, ARC_INTEGER),                                                                 \
        .sign = ARC_NOT_NEGATIVE, .maximum = ARC_MAX_DECIMALS, ARC_DEFAULT(6),                     \
        .about =                                                                                   \
            "How many decimals the numbers in `frames` and `path` have. Other numbers have 15 "    \
            "significant digits."

/* The fields that every solver takes, besides those of the clock and the space. */
static const struct arc_field common_fields[] = {
    {FRAMES_FIELD},
    {DECIMALS_FIELD},
    {COMMON(format, ARC_CHOICE), .choice = arc_format_name,
     .about = "The format of the reply. The default is `json`, unless the `Accept` header prefers "
              "another. `csv` gives only the frames and `svg` gives a plot; neither includes "
              "warnings or an engine's report."},
    {LEVEL_FIELD},
    {0},
};

static const char *format_or_code_name(size_t index) {
    return index == ARC_TEXT ? "code" : arc_format_name(index);
}

/* The same for a solver that sets `offers_code`. */
static const struct arc_field common_fields_with_code[] = {
    {FRAMES_FIELD},
    {DECIMALS_FIELD},
    {COMMON(format, ARC_CHOICE), .choice = format_or_code_name,
     .about = "The format of the reply: `json`, `csv` or `svg` as for every solver, or `code` for "
              "a function in `language` as plain text."},
    {LEVEL_FIELD},
    {0},
};

/* The fields of a route that is not a solver but sets `takes_level`. */
static const struct arc_field level_fields[] = {
    {LEVEL_FIELD, .required = true},
    {ARC_FIELD_AT(struct arc_request_fields, job.space.y_axis, "y_axis", ARC_CHOICE),
     .choice = arc_y_axis_name,
     .about = "The direction in which y grows. The default is the level's direction, or `up`."},
    {0},
};

void arc_handler_schema(const struct arc_handler *handler, struct arc_schema *schema) {
    arc_schema_start(schema, ARC_NO_SHORTHAND);
    for (size_t i = 0; i < ARC_COUNT(handler->fields) && handler->fields[i]; i++)
        arc_schema_add(schema, handler->fields[i], offsetof(struct arc_request_fields, state));
    if (handler->takes_level)
        arc_schema_add(schema, level_fields, 0);
    if (handler->kind != ARC_SOLVER_ROUTE)
        return;
    arc_schema_add(schema, arc_clock_fields, offsetof(struct arc_request_fields, job.view.clock));
    arc_schema_add(schema, handler->offers_code ? common_fields_with_code : common_fields, 0);
    arc_schema_add(schema, handler->is_throw ? arc_throw_space_fields : arc_space_fields,
                   offsetof(struct arc_request_fields, job.space));
}

/* The schema and the cleared fields of the route that this thread served last. The next request is
 * usually for the same route, and copying the block is much faster than building it again. */
static _Thread_local struct {
    const struct arc_handler *handler; /* NULL if the block did not fit in `fields`. */
    struct arc_schema schema;
    char fields[4096];
} blank_cache;

const struct arc_schema *arc_request_fields_clear(struct arc_request_fields *fields,
                                                  const struct arc_handler *handler) {
    size_t size = arc_request_fields_size(handler);
    struct arc_schema *schema = &blank_cache.schema;
    if (blank_cache.handler == handler) {
        memcpy(fields, blank_cache.fields, size);
        return schema;
    }
    arc_handler_schema(handler, schema);
    memset(fields, 0, size);
    for (size_t i = 0; i < schema->count; i++)
        arc_field_clear(schema->fields[i],
                        (char *)fields + schema->offsets[i] - schema->fields[i]->offset);
    blank_cache.handler = size <= sizeof blank_cache.fields ? handler : NULL;
    if (blank_cache.handler)
        memcpy(blank_cache.fields, fields, size);
    return schema;
}

/* The working state for solving one request. verify_nearest reuses it, so that the level is read
 * only once. */
struct solve_state {
    struct arc_context *context;
    struct arc_reader reader;
    struct arc_level_input *level; /* NULL until a level has been read. */
    struct arc_request_fields *fields;
    struct arc_warnings warnings;
};

/* If the problem is an unknown field that another route has, rewrites the message to name that
 * route, because such a field is not a typo. Always returns false. */
static bool explain_unknown_field(const struct arc_context *context, struct arc_problem *problem) {
    const char *other = problem->code == ARC_UNKNOWN_FIELD
                            ? context->call.find_route_with_field(problem->field)
                            : NULL;
    struct arc_problem first = *problem;
    if (other)
        arc_problem_set(problem, first.code, first.field,
                        "%s is not a field of this route, but of %s", first.field, other);
    return false;
}

static bool read_fields(struct solve_state *state) {
    const struct arc_context *context = state->context;
    const struct arc_handler *handler = context->call.handler;
    struct arc_reader *reader = &state->reader;
    struct arc_request_fields *fields = state->fields =
        arc_pool_alloc(reader->pool, arc_request_fields_size(handler));
    if (!fields)
        return arc_fail_memory(reader->problem);
    const struct arc_schema *schema = arc_request_fields_clear(fields, handler);
    if (handler->destroy && !arc_pool_add_destructor(reader->pool, fields->state, handler->destroy))
        return arc_fail_memory(reader->problem);
    fields->job.body = context->file;
    fields->job.disk = context->disk;
    fields->job.budget = context->budget;
    fields->job.warnings = &state->warnings;
    fields->job.problem = reader->problem;
    return arc_fields_read(reader, schema, &context->sources, fields) ||
           explain_unknown_field(context, reader->problem);
}

/* Reads the field `level`, if there is one. An item of a batch that has no level of its own uses
 * the batch's shared level. */
static bool read_level(struct solve_state *state) {
    const struct arc_deferred_object *deferred = &state->fields->level;
    struct arc_problem *problem = state->reader.problem;
    if (!deferred->value)
        return true;
    if (!state->level)
        state->level = state->context->call.open_level;
    if (!state->level && !deferred->is_from_body && state->context->shared_level)
        state->level = state->context->shared_level;
    if (!state->level)
        state->level =
            arc_pool_alloc_zeroed(state->reader.pool, sizeof *state->level, arc_level_input_free);
    return state->level ? arc_level_input_read(state->level, deferred, problem)
                        : arc_fail_memory(problem);
}

/* Indexes the level, puts it into the job's space, and checks that the two agree on the y axis. */
static bool resolve_level(struct solve_state *state) {
    struct arc_level_input *level = state->level;
    struct arc_space *space = &state->fields->job.space;
    struct arc_problem *problem = state->reader.problem;
    if (!level)
        return true;
    space->world = &level->world;
    if (level->warning)
        arc_warn(&state->warnings, level->warning->code, "%s", level->warning->detail);
    if (space->y_axis < 0)
        space->y_axis = level->y_axis;
    if (level->y_axis >= 0 && level->y_axis != space->y_axis)
        return arc_fail(
            problem, ARC_CONFLICT, "y_axis", "y_axis is %s but the level's is %s; leave y_axis out",
            arc_y_axis_name((size_t)space->y_axis), arc_y_axis_name((size_t)level->y_axis));
    return arc_level_input_index(level, problem);
}

static bool check_batch_format(const struct arc_context *context, const struct arc_job *job) {
    return job->format == ARC_JSON || !context->shared_level ||
           arc_fail(job->problem, ARC_CONFLICT, "format",
                    "a batch is answered in JSON; send this request alone to get %s",
                    job->format == ARC_TEXT ? "plain text" : arc_format_name(job->format));
}

/* Sets a solver's format and view from the request's fields, and refuses those that conflict. */
static bool resolve_format(struct solve_state *state) {
    struct arc_context *context = state->context;
    struct arc_job *job = &state->fields->job;
    if (state->fields->format >= 0)
        context->format = (enum arc_format)state->fields->format;
    job->format = context->format;
    job->view.decimals = (int)state->fields->decimals;
    job->view.has_frames = state->fields->frames;
    if (!check_batch_format(context, job))
        return false;
    if (job->format == ARC_CSV && !job->view.has_frames)
        return arc_fail(job->problem, ARC_CONFLICT, "frames",
                        "csv holds nothing but the frames; leave out \"frames\": false");
    return true;
}

/* Checks `fps` and `frame_times` and chooses the frame rate. It then converts the times that were
 * given in frames to seconds. */
static bool resolve_clock(struct solve_state *state) {
    const struct arc_handler *handler = state->context->call.handler;
    struct arc_clock *clock = &state->fields->job.view.clock;
    struct arc_problem *problem = state->reader.problem;
    double engine_fps = handler->fps ? handler->fps(state->fields->state) : 0;
    bool counts_frames = state->reader.frame_counts != NULL;
    if (clock->lengths && !arc_clock_check(clock, problem))
        return false;
    if (clock->lengths && arc_given(clock->fps) && !counts_frames && engine_fps == 0)
        return arc_fail(problem, ARC_CONFLICT, "frame_times",
                        "frame_times takes the place of fps; give one of the two");
    if (clock->lengths && !arc_given(clock->fps) && counts_frames)
        return arc_fail(problem, ARC_MISSING, "fps",
                        "with uneven frame_times, a time such as \"12f\" needs fps to say how "
                        "long a frame is; add it, or give seconds");
    clock->fps = arc_or(clock->fps, engine_fps > 0 ? engine_fps : ARC_DEFAULT_FPS);
    arc_fields_convert_frames(&state->reader, clock->fps);
    return true;
}

/* Returns the bytes of memory that the parsed request, its fields and its level take. */
static size_t count_input_bytes(const struct solve_state *state) {
    const struct arc_level_input *shared = state->context->shared_level;
    return state->context->tree_bytes + arc_pool_size(state->reader.pool) +
           (shared ? arc_pool_size(&shared->pool) : 0) +
           (state->level && state->level != shared ? arc_pool_size(&state->level->pool) : 0);
}

/* Returns how far above the origin the body starts, for the solvers that have such a field. */
ARC_COLD __attribute__((noinline)) static double start_height_of(const struct solve_state *state) {
    struct arc_schema schema;
    arc_handler_schema(state->context->call.handler, &schema);
    size_t index = arc_schema_find(&schema, "start_height");
    double height = 0;
    if (index < schema.count)
        memcpy(&height, (const char *)state->fields + schema.offsets[index], sizeof height);
    return arc_or(height, 0);
}

/* Lets a solver complete its fields, which may give it a body, and then snaps its origin. */
static bool resolve_origin(struct solve_state *state) {
    const struct arc_handler *handler = state->context->call.handler;
    struct arc_job *job = &state->fields->job;
    job->space.is_as_read = !state->reader.frame_counts && !state->context->sources.override_path &&
                            job->space.snap != ARC_SNAP_TO_FLOOR;
    return (!handler->complete || handler->complete(job, state->fields->state)) &&
           (job->space.snap != ARC_SNAP_TO_FLOOR ||
            arc_space_snap(&job->space, start_height_of(state), job->budget, job->problem));
}

/* Adds the origin that was used as the last member of a solver's JSON reply. */
static void append_origin(struct arc_buffer *text, const struct arc_space *space) {
    if (text->failed)
        return;
    text->length -= strlen("}");
    arc_json_open(text, "origin", '{');
    ARC_JSON_NUMBERS(text, {"x", space->origin.x}, {"y", space->origin.y});
    if (space->up_axis == ARC_UP_IS_Z)
        arc_json_number(text, "z", arc_or(space->throw_origin.z, 0));
    arc_json_close(text, '}');
    arc_json_close(text, '}');
}

static bool read_and_solve(struct solve_state *state, struct arc_pool *pool,
                           struct arc_problem *problem) {
    const struct arc_handler *handler = state->context->call.handler;
    state->reader = (struct arc_reader){.pool = pool, .problem = problem};
    state->warnings.count = 0;
    if (!read_fields(state))
        return false;
    struct arc_job *job = &state->fields->job;
    void *route_state = state->fields->state;
    if (handler->is_throw)
        arc_space_copy_origin(&job->space);
    if (handler->kind == ARC_SOLVER_ROUTE)
        return read_level(state) && resolve_format(state) && resolve_level(state) &&
               resolve_clock(state) && resolve_origin(state) && handler->solve(job, route_state);

    if (handler->fps)
        arc_fields_convert_frames(&state->reader, handler->fps(route_state));
    if (handler->takes_level && !(read_level(state) && resolve_level(state)))
        return false;
    job->format = state->context->format;
    job->budget->input_bytes = count_input_bytes(state);
    if (handler->solve && !handler->solve(job, route_state))
        return false;
    if (job->level_is_incomplete && state->context->call.level_is_incomplete)
        *state->context->call.level_is_incomplete = true;
    state->context->format = job->format;
    return check_batch_format(state->context, job);
}

/* Checks the `nearest` value of a problem. A solver only knows that this value passes the one check
 * that failed, so the whole request is solved again with it, as a client would resend it. If that
 * fails too, the problem loses its `nearest` and gains the second failure's message. */
static void verify_nearest(struct solve_state *state, struct arc_pool *pool,
                           struct arc_problem *problem) {
    struct arc_context retry = *state->context;
    struct arc_budget *budget = retry.budget;
    size_t frames = budget->frames;
    retry.sources.override_path = problem->field;
    retry.sources.override_value = arc_as_printed(problem->nearest);
    state->context = &retry;
    budget->frames = ARC_MAX_FRAMES;

    struct arc_problem next;
    bool succeeded = read_and_solve(state, pool, &next);
    budget->frames = frames;
    state->context = NULL;
    if (succeeded)
        return;
    struct arc_problem first = *problem;
    if (next.code == ARC_BUSY)
        *problem = next;
    else
        arc_problem_set(problem, first.code, first.field, "%s. That alone is not enough: %s",
                        first.detail, next.detail);
}

bool arc_context_answer(struct arc_context *context, struct arc_output *output,
                        struct arc_problem *problem) {
    struct solve_state state;
    state.context = context;
    state.level = NULL;
    size_t frames = context->budget->frames;
    if (!read_and_solve(&state, &output->pool, problem)) {
        if (isfinite(problem->nearest))
            verify_nearest(&state, &output->pool, problem);
        return false;
    }

    /* Reserve about the final size at once, so that the buffer need not double several times. */
    enum { TYPICAL_FRAME_BYTES = 96, TYPICAL_OTHER_BYTES = 2048 };
    size_t expected = TYPICAL_FRAME_BYTES * (frames - context->budget->frames);
    arc_buffer_reserve(&output->text, (expected < ARC_OUTPUT_EAGER ? expected : ARC_OUTPUT_EAGER) +
                                          TYPICAL_OTHER_BYTES);
    struct arc_job *job = &state.fields->job;
    context->call.handler->write(job, state.fields->state, output);
    if (job->space.snap == ARC_SNAP_TO_FLOOR && job->format == ARC_JSON)
        append_origin(&output->text, &job->space);
    job->warnings = NULL;
    return true;
}

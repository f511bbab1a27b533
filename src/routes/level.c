/* The route /level, which imports a Tiled map, an LDtk level or a grid from the request's body. */
#include "routes/handler.h"

#include "level/level.h"
#include "reply/level_json.h"
#include "request/reader.h"
#include "request/request.h"

/* A client sends this reply back in the body of a solver's request. This many bytes of that body
 * are reserved for the level's short members and for the request's other fields. */
enum { RESERVED_BYTES = 32 << 10 };

struct level_state {
    struct arc_level_options options;
    struct arc_deferred_object legend;
    struct arc_level_file level;
};

#define OPTION(name, member) ARC_FIELD_AT(struct level_state, options.member, name, ARC_STRING)

static const struct arc_field level_fields[] = {
    {OPTION("level", level),
     .about =
         "Which level of the file to import: a name from `levels`, or an index from 0. The default "
         "is the first. An LDtk level can also be named by its identifier, its `iid` or `#uid`."},
    {ARC_FIELD_AT(struct level_state, options.join, "join", ARC_BOOLEAN), ARC_DEFAULT(false),
     .about = "If true, all the rooms of an LDtk world or a Tiled `.world` file become one level. "
              "`level` then names the world, and is needed only if there are several."},
    {OPTION("solid", selectors[ARC_SOLID]),
     .about = "Comma-separated selectors for what is solid. Without this field, arcd guesses. "
              "`solid=,` selects nothing."},
    {OPTION("one_way", selectors[ARC_ONE_WAY]),
     .about = "Selectors for one-way platforms, which a body passes through from below and lands "
              "on from above."},
    {OPTION("hazard", selectors[ARC_HAZARD]),
     .about = "Selectors for hazards, which end the player's attempt when they hurt the body."},
    {OPTION("ladder", selectors[ARC_LADDER]),
     .about = "Selectors for ladders, which can be climbed."},
    {ARC_FIELD_AT(struct level_state, options.hatches, "hatches", ARC_BOOLEAN), ARC_DEFAULT(false),
     .about =
         "If true, a solid tile that lies on top of a ladder, with nothing solid above it, becomes "
         "one-way. This is for games whose ladders lead through floors."},
    {OPTION("markers", selectors[ARC_MARKERS]),
     .about = "Selectors for the objects and tiles to list in `markers`. Without this field, every "
              "object that has no role is listed."},
    {ARC_FIELD(struct level_state, legend, ARC_DEFERRED), .type_name = "Legend",
     .about = "For a grid: a JSON object that says what each symbol is. With it, the body may be a "
              "text or CSV file."},
    {ARC_FIELD_AT(struct level_state, options.tile_size, "tile_size", ARC_NUMBER),
     .sign = ARC_POSITIVE, .about = "For a grid: the side of one cell."},
    {0},
};

static void warn_if_too_large(struct arc_level_file *level) {
    if (arc_json_level_size(level, ARC_MAX_BODY - RESERVED_BYTES) > ARC_MAX_BODY - RESERVED_BYTES)
        arc_level_warn(level, "too_large_to_solve",
                       "this reply does not fit in a solver's body of %d MiB; select fewer layers, "
                       "or send only the solids near the jump",
                       ARC_MAX_BODY >> 20);
}

static bool import_level(struct arc_job *job, void *untyped) {
    struct level_state *state = untyped;
    state->options.cancelled = job->budget->cancelled;
    state->options.disk = job->disk;
    state->options.legend = state->legend.value;
    if (!arc_level_import(job->body, &state->options, &state->level, job->problem))
        return false;
    warn_if_too_large(&state->level);
    return true;
}

static void write_reply(const struct arc_job *job, const void *state, struct arc_output *output) {
    (void)job;
    arc_json_level(output, &((const struct level_state *)state)->level);
}

static void free_state(void *state) {
    arc_level_file_free(&((struct level_state *)state)->level);
}

const struct arc_handler arc_level_handler = {
    .fields = {level_fields},
    .state_size = sizeof(struct level_state),
    .solve = import_level,
    .destroy = free_state,
    .write = write_reply,
};

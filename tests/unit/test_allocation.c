/* Makes each allocation of a request fail in turn, including those in libraries. The reply must be
 * either a 503 or the correct one, and nothing may leak. */
#include "support.h"

#include <arcd.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#ifdef __SANITIZE_ADDRESS__
#define UNWRAPPED(name) __interceptor_##name
#else
#define UNWRAPPED(name) __libc_##name
#endif
void *UNWRAPPED(malloc)(size_t size);
void *UNWRAPPED(calloc)(size_t count, size_t size);
void *UNWRAPPED(realloc)(void *block, size_t size);
void UNWRAPPED(free)(void *block);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* The sanitizer allocates while it starts up, so the allocator must not be instrumented. */
#define NO_SANITIZE __attribute__((no_sanitize("address", "undefined")))

/* Allocations are numbered from 1, and those from `first_to_fail` to `last_to_fail` fail. */
static volatile long allocation_count, live_blocks, first_to_fail, last_to_fail;

NO_SANITIZE static bool next_allocation_fails(void) {
    allocation_count++;
    return allocation_count >= first_to_fail && allocation_count <= last_to_fail;
}

NO_SANITIZE static void *count_block(void *block) {
    live_blocks += block != NULL;
    return block;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
NO_SANITIZE void *malloc(size_t size) {
    return next_allocation_fails() ? NULL : count_block(UNWRAPPED(malloc)(size));
}

NO_SANITIZE void *calloc(size_t count, size_t size) {
    return next_allocation_fails() ? NULL : count_block(UNWRAPPED(calloc)(count, size));
}

NO_SANITIZE void *realloc(void *block, size_t size) {
    return next_allocation_fails() ? NULL
           : block                 ? UNWRAPPED(realloc)(block, size)
                                   : count_block(UNWRAPPED(malloc)(size));
}

NO_SANITIZE void free(void *block) {
    live_blocks -= block != NULL;
    UNWRAPPED(free)(block);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

struct request_outcome {
    unsigned status;
    /* Memory ran out while the body was being streamed, so the server would close the
     * connection. */
    bool is_truncated;
    long allocations;
};

/* Answers the request while the allocations `first` to `last` fail, and checks for leaks. `body`
 * must already have the capacity for the whole reply. */
static struct request_outcome answer_with_failures(const struct arc_request *request, long first,
                                                   long last, struct arc_buffer *body) {
    long before = live_blocks;
    body->length = 0;
    body->failed = false;
    allocation_count = 0;
    first_to_fail = first;
    last_to_fail = last;
    struct arc_reply reply = {0};
    arc_routes_answer(request, &reply);
    bool is_whole = arc_output_is_whole(&reply.output);
    arc_output_drain(&reply.output, body, SIZE_MAX);
    arc_output_free(&reply.output);
    last_to_fail = 0;
    REQUIRE(live_blocks == before, "%s leaks when allocation %ld fails", request->path, first);
    REQUIRE(!body->failed || !is_whole || reply.status == 503,
            "%s is cut when allocation %ld fails", request->path, first);
    return (struct request_outcome){reply.status, body->failed, allocation_count};
}

/* Returns whether `body` is a batch in which every item is either as expected or a 503. */
static bool differs_only_by_busy_items(const char *body, const char *expected) {
    cJSON *items = cJSON_Parse(body);
    cJSON *expected_items = cJSON_Parse(expected);
    bool matches =
        cJSON_IsArray(items) && cJSON_GetArraySize(items) == cJSON_GetArraySize(expected_items);
    for (const cJSON *a = matches ? items->child : NULL, *b = a ? expected_items->child : NULL; a;
         a = a->next, b = b->next)
        matches &= cJSON_Compare(a, b, true) || cJSON_GetNumberValue(item_at(a, "status")) == 503;
    cJSON_Delete(items);
    cJSON_Delete(expected_items);
    return matches;
}

static bool read_tileset(const char *path, size_t max_size, struct arc_buffer *bytes) {
    (void)max_size;
    arc_buffer_put(bytes, "<tileset><tile id=\"0\" type=\"spike\"/></tileset>");
    return strcmp(path, "a/found.tsx") == 0;
}

static void find_project(const char *path, const char *ending, struct arc_buffer *paths) {
    arc_buffer_format(paths, "/%s%s%c", path, ending, '\0');
}

/* Runs the request once with no failures, when it must give `status`, and then twice for each of
 * its allocations. */
static void fail_each_allocation(const char *path, const char *query, struct arc_text text,
                                 unsigned status) {
    struct arc_request request = {text.length ? "POST" : "GET", path, arc_text_of(query),
                                  .body = text,
                                  .disk = &(struct arc_disk){"a/map", read_tileset, find_project}};
    struct arc_buffer expected = {0};
    struct arc_buffer body = {0};
    arc_buffer_reserve(&expected, 1 << 20);
    arc_buffer_reserve(&body, 1 << 20);
    struct request_outcome baseline = answer_with_failures(&request, 0, 0, &expected);
    ck_assert_msg(baseline.status == status, "%s", arc_buffer_string(&expected));

    long refusals = 0;
    for (long i = 0; i < 2 * baseline.allocations; i++) {
        /* Even rounds fail one allocation, and odd rounds also fail all that follow it. */
        struct request_outcome outcome =
            answer_with_failures(&request, 1 + i / 2, i % 2 ? LONG_MAX : 1 + i / 2, &body);
        refusals += outcome.status == 503;
        REQUIRE(outcome.status == 503 || outcome.is_truncated ||
                    (outcome.status == status &&
                     (strcmp(arc_buffer_string(&body), arc_buffer_string(&expected)) == 0 ||
                      differs_only_by_busy_items(body.data, expected.data))),
                "%s?%s gives %.500s when allocation %ld fails", path, query,
                arc_buffer_string(&body), 1 + i / 2);
    }
    ck_assert_int_gt(refusals, 0);
    arc_buffer_free(&expected);
    arc_buffer_free(&body);
}

#define TOP_DOWN_JSON                                                                              \
    "\"up_axis\":\"z\",\"level\":{\"solids\":[{\"x\":2,\"y\":-9,\"width\":1,\"height\":10}]}"
#define LEVEL_JSON                                                                                 \
    "\"level\":{\"solids\":[{\"x\":-9,\"y\":-1,\"width\":30,\"height\":1},{\"points\":[[2,0],[6,"  \
    "8],[6,0]]},"                                                                                  \
    "{\"x\":-9,\"y\":4,\"width\":30,\"height\":1,\"one_way\":true},"                               \
    "{\"points\":[[0,0],[-9,1],[0,0],[-9,2],[0,0],[-9,3],[0,0],[-9,4],[0,0],[-9,5]],\"open\":"     \
    "true}],\"hazards\":[{\"points\":[[1,0],[1,9],[2,9]]}],\"ladders\":[{\"points\":[[1,0],[1,9]," \
    "[2,9]]}],"                                                                                    \
    "\"markers\":[{\"name\":\"a\",\"x\":1,\"y\":1}]}"

START_TEST(solver_routes) {
    static const struct {
        const char *path, *body;
    } solvers[] = {
        {"/jump", "{\"height\":3,\"apex_time\":\"30f\",\"horV\":4.0e0,\"engine\":\"box2d\","
                  "\"events\":[{\"time\":0.1,\"cut\":9}]," LEVEL_JSON "}"},
        {"/bounce", "{\"distance\":9,\"duration\":4," LEVEL_JSON "}"},
        {"/bounce",
         "{\"distance\":-8,\"duration\":4,\"ground\":\"level\",\"start_height\":5," LEVEL_JSON "}"},
        {"/throw", "{\"velocity\":[4,5]," LEVEL_JSON "}"},
        {"/throw", "{\"velocity\":[4,1,5],\"rolling_friction\":0.1," TOP_DOWN_JSON "}"},
        {"/bounce", "{\"target\":[9,0,0],\"duration\":1,\"language\":\"c\"," TOP_DOWN_JSON "}"},
        {"/bounce",
         "{\"scatter\":{\"count\":9,\"max_distance\":5},\"duration\":1," TOP_DOWN_JSON "}"},
        {"/aim", "{\"target\":[9,0,0],\"wind\":[0,-4,0],\"avoid\":true," TOP_DOWN_JSON "}"},
        {"/aim", "{\"target\":[9,0],\"speed\":20," LEVEL_JSON "}"},
        {"/aim",
         "{\"target\":[9,4],\"avoid\":true,\"clearance\":0.1,\"engine\":\"box2d\"," LEVEL_JSON "}"},
    };
    static const char *const queries[] = {"", "format=csv", "format=svg&body=[0,0]&decimals=3",
                                          "fps=2000"};
    for (size_t i = 0; i < ARC_COUNT(solvers); i++)
        for (size_t j = 0; j < ARC_COUNT(queries); j++)
            fail_each_allocation(solvers[i].path, queries[j], arc_text_of(solvers[i].body), 200);
}
END_TEST

START_TEST(reach_play_controller_and_forms) {
    static const char search[] =
        "{\"character\":{\"jump\":{\"g\":9,\"v0\":9},\"run_speed\":4,\"acceleration\":9},"
        "\"start\":[0,0],\"goals\":[[1,3],[9,99]],\"springs\":[{\"at\":[9,4],\"height\":1}],"
        "\"passages\":[{\"from\":[1,0],\"to\":[9,5]}],\"level\":{\"solids\":["
        "{\"x\":-9,\"y\":-1,\"width\":30,\"height\":1},{\"x\":6,\"y\":3,\"width\":5,\"height\":1}],"
        "\"hazards\":[{\"x\":-5,\"y\":0,\"width\":1,\"height\":1}],"
        "\"ladders\":[{\"x\":3,\"y\":0,\"width\":1,\"height\":4}]}}";
    fail_each_allocation("/reach", "", arc_text_of(search), 200);
    fail_each_allocation("/reach", "format=svg", arc_text_of(search), 200);
    static const char *const plays[] = {"inputs.frames=90&inputs.stick=1&exit=[20,9]",
                                        "inputs.jump=1&format=svg",
                                        "inputs.frames=9000&format=csv"};
    for (size_t i = 0; i < ARC_COUNT(plays); i++)
        fail_each_allocation("/play", plays[i], arc_text_of(search), 200);
    static const char named[] = "{\"character\":{\"jump\":{\"g\":9,\"v0\":9},\"run_speed\":4},"
                                "\"start\":[-1,2],\"goals\":\"a\"," LEVEL_JSON "}";
    fail_each_allocation("/play", "", arc_text_of(named), 200);
    static const char character[] = "character={\"jump\":{\"g\":9,\"v0\":4},\"run_speed\":1,"
                                    "\"air_jumps\":[{\"height\":1}]}&engine=love";
    fail_each_allocation("/controller", "", arc_text_of(character), 200);
    fail_each_allocation("/controller", "format=code", arc_text_of(character), 200);
    fail_each_allocation("/jump", "",
                         arc_text_of("g=24&v0=12&release.time=0.1&events=[{\"time\":0,\"cut\":1}]"),
                         200);
    static const char utf16[] = "g\0=\0"
                                "2\0&\0v\0"
                                "0\0=\0"
                                "2";
    fail_each_allocation("/jump", "", (struct arc_text){utf16, sizeof utf16}, 200);
}
END_TEST

START_TEST(batches) {
    fail_each_allocation("/jump", "g=24", arc_text_of("[{\"v0\":12},{\"v0\":9," LEVEL_JSON "},{}]"),
                         200);
    struct arc_buffer body = {0};
    arc_buffer_put(&body, "{\"defaults\":{\"g\":24,\"fps\":900," LEVEL_JSON
                          "},\"items\":[{\"v0\":12},{\"v0\":13},{}]}");
    fail_each_allocation("/jump", "", arc_buffer_text(&body), 200);
    /* Makes the body long enough that parsing its items is deferred. */
    arc_buffer_format(&body, "%40000s", "");
    fail_each_allocation("/jump", "", arc_buffer_text(&body), 200);
    arc_buffer_free(&body);
}
END_TEST

START_TEST(refusals) {
    static const char *const queries[] = {"g=24&v0=12&landing_height=4", "hieght=3", "colour=3",
                                          "engine=none", "target=1"};
    for (size_t i = 0; i < ARC_COUNT(queries); i++)
        fail_each_allocation("/jump", queries[i], arc_text_of(""), 422);
    fail_each_allocation("/jump", "g=24&v0=12&origin=[5,1]", arc_text_of("{" LEVEL_JSON "}"), 422);
    fail_each_allocation("/nowhere", "", arc_text_of(""), 404);
}
END_TEST

START_TEST(levels) {
    static const char *const names[] = {"features.ldtk", "features.tmj", "features.tmx",
                                        "companions.json", "roles.tmx"};
    for (size_t i = 0; i < ARC_COUNT(names); i++) {
        static char text[64 << 10];
        snprintf(text, sizeof text, "tests/fixtures/levels/%s", names[i]);
        FILE *file = fopen(text, "rb");
        ck_assert_ptr_nonnull(file);
        size_t length = fread(text, 1, sizeof text, file);
        fclose(file);
        fail_each_allocation("/level", "", (struct arc_text){text, length}, 200);
        fail_each_allocation("/level", "markers=*&hazard=,", (struct arc_text){text, length}, 200);
        fail_each_allocation("/level", "solid=Nothing", (struct arc_text){text, length}, 422);
    }
}
END_TEST

START_TEST(grids) {
#define GRID_JSON                                                                                  \
    "{\"grid\":{\"rows\":[\"PHkD\",\"##^#\"],\"tile_size\":4,\"legend\":{\"#\":\"solid\",\"^\":"   \
    "\"hazard\",\"H\":\"ladder\",\"P\":\"Player\",\"k\":\"Key\",\"D\":\"Door\"}}}"
    static const char request[] =
        "{\"character\":{\"jump\":{\"g\":9,\"v0\":4},\"run_speed\":1},\"level\":" GRID_JSON "}";
    fail_each_allocation("/level", "", arc_text_of(GRID_JSON), 200);
    fail_each_allocation("/level", "legend.1=solid&tile_size=4", arc_text_of("0,1\n1,1"), 200);
    fail_each_allocation("/jump", "snap=floor", arc_text_of(request), 200);
    fail_each_allocation("/play", "start=[2,7]", arc_text_of(request), 422);
}
END_TEST

START_TEST(external_tilesets) {
    fail_each_allocation(
        "/level", "",
        arc_text_of(
            "<map width='1' height='2' tilewidth='8' tileheight='8'>"
            "<tileset firstgid='1' source='absent.tsx'/><tileset firstgid='2' source='found.tsx'/>"
            "<layer name='A' width='1' height='2'><data encoding='csv'>0,2</data></layer>"
            "<objectgroup name='B'><object y='8' width='8' height='8'/></objectgroup></map>"),
        200);
}
END_TEST

START_TEST(routes_without_fields) {
    static const char *const paths[] = {"/engines", "/healthz", "/openapi.json", "/"};
    for (size_t i = 0; i < ARC_COUNT(paths); i++)
        fail_each_allocation(paths[i], "", arc_text_of(""), 200);
}
END_TEST

/* Makes every call of the C library that allocates. Returns false at the first that fails. */
static bool use_library(arcd_error *error) {
    arcd_vec2 ramp[] = {{2, 0}, {6, 8}, {6, 0}};
    arcd_shape shapes[] = {{.rect = {-9, -1, 30, 1}}, {.points = ramp, .point_count = 3}};
    arcd_world_def level = arcd_default_world_def();
    level.solids = shapes;
    level.solid_count = 2;
    arcd_world *built = arcd_create_world(&level, error);
    arcd_throw_def thrown = arcd_default_throw_def();
    thrown.velocity = (arcd_vec3){4, 6, 0};
    thrown.world = built;
    arcd_trajectory *trajectory = built ? arcd_solve_throw(&thrown, error) : NULL;
    char *reply = trajectory ? arcd_call("/jump?fps=9000", "height=3&apex_time=0.5", error) : NULL;
    arcd_world *loaded =
        reply
            ? arcd_load_world("{\"solids\":[{\"x\":-9,\"y\":-1,\"width\":30,\"height\":1}]}", error)
            : NULL;
    const char *run = "{\"character\":{\"jump\":{\"height\":3,\"g\":24},\"run_speed\":5},"
                      "\"start\":[0,0],\"goals\":[[0,1]]}";
    arcd_character *player = loaded ? arcd_load_character(loaded, run, error) : NULL;
    bool is_done =
        player && arcd_step_character(player, (arcd_input){.buttons = ARCD_BUTTON_JUMP}, error);
    arcd_destroy_character(player);
    arcd_destroy_world(loaded);
    arcd_destroy_reply(reply);
    arcd_destroy_trajectory(trajectory);
    arcd_destroy_world(built);
    return is_done;
}

START_TEST(c_library) {
    arcd_error error;
    allocation_count = 0;
    REQUIRE(use_library(&error), "%s", error.message);
    for (long i = 1, count = allocation_count; i <= count; i++) {
        long before = live_blocks;
        allocation_count = 0;
        first_to_fail = i;
        last_to_fail = LONG_MAX;
        bool is_done = use_library(&error);
        last_to_fail = 0;
        REQUIRE(!is_done && error.code == ARCD_ERROR_OUT_OF_MEMORY,
                "allocation %ld fails without an error that says so", i);
        REQUIRE(live_blocks == before, "the library leaks when allocation %ld fails", i);
    }
}
END_TEST

RUN_TESTS("allocation", solver_routes, reach_play_controller_and_forms, batches, refusals, levels,
          grids, external_tilesets, routes_without_fields, c_library)

/* The test runner, the random generator and the JSON helpers of the unit tests. */
#include "support.h"

#include <stdlib.h>

int run_tests(const char *name, const TTest *const *tests) {
    TCase *test_case = tcase_create(name);
    tcase_set_timeout(test_case, 600); /* Seconds. It is only there to end a hang. */
    for (; *tests; tests++)
        tcase_add_test(test_case, *tests);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, test_case);

    SRunner *runner = srunner_create(suite);
    check_set_max_msg_size(32 << 10); /* A failure message may quote a whole request. */
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

uint64_t random_bits(struct random *random) {
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

double random_between(struct random *random, double low, double high) {
    return low + (high - low) * (double)(random_bits(random) >> 11) * 0x1p-53;
}

double random_scale(struct random *random, double low, double high) {
    return exp(random_between(random, log(low), log(high)));
}

size_t random_below(struct random *random, size_t count) {
    return (size_t)(random_bits(random) % count);
}

bool random_chance(struct random *random, double probability) {
    return random_between(random, 0, 1) < probability;
}

cJSON *post(const char *path, const char *query, struct arc_text body, unsigned *status) {
    struct arc_reply reply = {0};
    arc_routes_answer(&(struct arc_request){"POST", path, arc_text_of(query), .body = body},
                      &reply);
    struct arc_buffer text = {0};
    arc_output_drain(&reply.output, &text, SIZE_MAX);
    cJSON *parsed = cJSON_ParseWithOpts(arc_buffer_string(&text), NULL, true);
    REQUIRE(parsed, "the reply is not JSON: %.300s", arc_buffer_string(&text));
    *status = reply.status;
    arc_buffer_free(&text);
    arc_output_free(&reply.output);
    return parsed;
}

const cJSON *item_at(const cJSON *root, const char *path) {
    while (root && *path) {
        char name[64] = "";
        size_t length = strcspn(path, ".");
        memcpy(name, path, length < sizeof name ? length : sizeof name - 1);
        root = cJSON_IsArray(root) ? cJSON_GetArrayItem(root, (int)strtol(name, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(root, name);
        path += length + (path[length] == '.');
    }
    return root;
}

double number_at(const cJSON *root, const char *path) {
    const cJSON *item = item_at(root, path);
    REQUIRE(cJSON_IsNumber(item), "no number at %s in %.600s", path, cJSON_PrintUnformatted(root));
    return cJSON_GetNumberValue(item);
}

const char *string_at(const cJSON *root, const char *path) {
    const cJSON *item = item_at(root, path);
    REQUIRE(cJSON_IsString(item), "no string at %s in %.600s", path, cJSON_PrintUnformatted(root));
    return cJSON_GetStringValue(item);
}

struct arc_collision collision_at(const struct arc_flight *flight, size_t index) {
    struct arc_collision collision = flight->collisions[index];
    collision.position = arc_axes_point(flight->trajectory.axes, collision.position);
    collision.normal.y *= flight->trajectory.axes.up;
    return collision;
}

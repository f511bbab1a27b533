/* Helpers that all the unit tests share. Each test_*.c is a program of its own that ends with
 * RUN_TESTS. */
#ifndef ARC_TESTS_SUPPORT_H
#define ARC_TESTS_SUPPORT_H

#include "core/trajectory/flight.h"
#include "routes/routes.h"

#include <check.h>
#include <cjson/cJSON.h>
#include <math.h>
#include <stdint.h>

/* Runs a NULL-terminated list of tests as one suite, and returns the program's exit status. */
int run_tests(const char *name, const TTest *const *tests);

#define RUN_TESTS(name, ...)                                                                       \
    int main(void) {                                                                               \
        const TTest *const tests[] = {__VA_ARGS__, NULL};                                          \
        return run_tests(name, tests);                                                             \
    }

/* Fails the test with a printf-style message unless the condition holds. Check's own assertions
 * write to a file every time they pass, which is too slow for property tests. */
#define REQUIRE(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))

#define REQUIRE_NEAR(actual, expected, tolerance, context)                                         \
    REQUIRE(fabs((double)(actual) - (expected)) <= (tolerance), "%s is %.17g, not %.17g, in %s",   \
            #actual, (double)(actual), (double)(expected), context)

/* A seeded random generator (SplitMix64), so that every run tests the same inputs. */
struct random {
    uint64_t state;
};

uint64_t random_bits(struct random *random);
double random_between(struct random *random, double low, double high);
/* Returns a value whose logarithm is uniform, so that every order of magnitude is equally
 * likely. */
double random_scale(struct random *random, double low, double high);
size_t random_below(struct random *random, size_t count);
bool random_chance(struct random *random, double probability);

/* Returns collision `index` with its position and its normal in the caller's coordinates. */
struct arc_collision collision_at(const struct arc_flight *flight, size_t index);

/* POSTs `body` to a route in this process, and returns the parsed reply. The caller deletes it. */
cJSON *post(const char *path, const char *query, struct arc_text body, unsigned *status);

/* Returns the value at a dotted path such as "frames.0.y", or NULL if there is none. */
const cJSON *item_at(const cJSON *root, const char *path);

/* Like item_at, but the test fails unless the value is a number, or a string. */
double number_at(const cJSON *root, const char *path);
const char *string_at(const cJSON *root, const char *path);

#endif

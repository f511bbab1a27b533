/* Tests what the solvers see of a marker's id, properties and references. */
#include "support.h"

#include "request/level_input.h"

#include <string.h>

/* Reads and indexes a level. The JSON tree is freed before this returns, as it is between the items
 * of a batch, so the level must own its strings. */
static void read_level(const char *json, struct arc_level_input *level) {
    struct arc_pool pool = {0};
    struct arc_problem problem;
    struct arc_deferred_object deferred = {.value =
                                               arc_json_parse(arc_text_of(json), &pool, &problem)};
    REQUIRE(deferred.value && arc_level_input_read(level, &deferred, &problem) &&
                arc_level_input_index(level, &problem),
            "%s", problem.detail);
    arc_pool_free(&pool);
}

static void check_number(const struct arc_marker_property *property, const char *name,
                         double number) {
    ck_assert_str_eq(property->name, name);
    ck_assert(!property->text && !property->is_reference && property->number == number);
}

static void check_text(const struct arc_marker_property *property, const char *name,
                       const char *text, bool is_reference) {
    ck_assert_str_eq(property->name, name);
    ck_assert_str_eq(property->text, text);
    ck_assert(property->is_reference == is_reference && isnan(property->number));
}

START_TEST(values_come_first_and_then_one_entry_for_each_id) {
    struct arc_level_input level = {0};
    read_level("{\"solids\": [], \"markers\": [{\"x\": 0, \"y\": 0, \"id\": \"7\","
               "\"references\": {\"opens\": [\"8\", \"9\"], \"none\": [], \"next\": \"a\"},"
               "\"properties\": {\"colour\": \"red\", \"count\": -2.5, \"locked\": true,"
               "\"open\": false, \"note\": \"\"}}, {\"x\": 0, \"y\": 0}]}",
               &level);
    const struct arc_marker *markers = level.world.definition.markers;
    ck_assert_str_eq(markers[0].id, "7");
    ck_assert_uint_eq(markers[0].property_count, 8);
    const struct arc_marker_property *properties = markers[0].properties;
    check_text(&properties[0], "colour", "red", false);
    check_number(&properties[1], "count", -2.5);
    check_number(&properties[2], "locked", 1);
    check_number(&properties[3], "open", 0);
    check_text(&properties[4], "note", "", false);
    check_text(&properties[5], "opens", "8", true);
    check_text(&properties[6], "opens", "9", true);
    check_text(&properties[7], "next", "a", true);
    ck_assert(!markers[1].id && !markers[1].property_count);
    arc_level_input_free(&level);
}
END_TEST

START_TEST(values_of_other_types_are_skipped) {
    struct arc_level_input level = {0};
    read_level("{\"solids\": [], \"markers\": ["
               "{\"x\": 0, \"y\": 0, \"properties\":"
               "{\"a\": null, \"b\": [1], \"kept\": 1e300, \"c\": {\"d\": 1}, \"e\": 1e999}},"
               "{\"x\": 0, \"y\": 0, \"properties\": [{\"name\": \"a\", \"value\": 1}]},"
               "{\"x\": 0, \"y\": 0, \"properties\": \"a\", \"references\": {\"to\": [\"1\"]}}]}",
               &level);
    const struct arc_marker *markers = level.world.definition.markers;
    ck_assert_uint_eq(markers[0].property_count, 1);
    check_number(markers[0].properties, "kept", 1e300);
    ck_assert_uint_eq(markers[1].property_count, 0);
    ck_assert_uint_eq(markers[2].property_count, 1);
    check_text(markers[2].properties, "to", "1", true);
    arc_level_input_free(&level);
}
END_TEST

RUN_TESTS("marker properties", values_come_first_and_then_one_entry_for_each_id,
          values_of_other_types_are_skipped)

/* Tests case folding, and that truncated messages end in a whole UTF-8 character. */
#include "support.h"

#include "text/unicode.h"

#include <unistr.h>

/* libunistring would allocate memory if a folded name did not fit its buffer. */
START_TEST(no_character_folds_to_more_than_three_times_its_length) {
    for (ucs4_t code = 1; code <= 0x10FFFF; code++) {
        uint8_t bytes[4];
        int length = u8_uctomb(bytes, code, sizeof bytes);
        struct arc_fold_buffer buffer;
        if (length > 0)
            REQUIRE(
                arc_fold_case((struct arc_text){(char *)bytes, (size_t)length}, &buffer).length <=
                    3 * (size_t)length,
                "U+%04X", code);
    }
}
END_TEST

START_TEST(the_longest_folded_name_fits_its_buffer) {
    /* The inputs are a letter that folds to three characters, and a byte that is not valid
     * UTF-8. */
    const char *const pairs[][2] = {{"\u0390", "\u03B9\u0308\u0301"}, {"\xFF", "\uFFFD"}};
    for (size_t i = 0; i < ARC_COUNT(pairs); i++) {
        struct arc_buffer name = {0};
        struct arc_buffer expected = {0};
        while (name.length < ARC_MAX_FOLDED_NAME) {
            arc_buffer_put(&name, pairs[i][0]);
            arc_buffer_put(&expected, pairs[i][1]);
        }
        struct arc_fold_buffer buffer = {{0}};
        ck_assert_str_eq(arc_fold_case(arc_buffer_text(&name), &buffer).data,
                         arc_buffer_string(&expected));
        arc_buffer_free(&name);
        arc_buffer_free(&expected);
    }
}
END_TEST

START_TEST(truncating_at_any_byte_keeps_only_whole_characters) {
    const char *name = "aé地🌋";
    const char *const expected[] = {"",     "a",    "a",    "aé",   "aé", "aé",
                                    "aé地", "aé地", "aé地", "aé地", name};
    for (int length = 0; length < (int)ARC_COUNT(expected); length++) {
        struct arc_problem problem;
        arc_problem_set(&problem, ARC_INVALID, NULL, "%.*s", length, name);
        ck_assert_str_eq(problem.detail, expected[length]);
    }
}
END_TEST

START_TEST(a_full_buffer_ends_in_a_whole_character) {
    struct arc_buffer name = {0};
    while (name.length < ARC_DETAIL_SIZE + 4)
        arc_buffer_put(&name, "🌋");
    for (int shift = 0; shift < 4; shift++) {
        struct arc_problem problem;
        struct arc_warnings warnings = {0};
        const char *text = arc_buffer_string(&name);
        arc_problem_set(&problem, ARC_INVALID, text, "%*s%s", shift, "", text);
        arc_warn(&warnings, "long", "%*s%s", shift, "", text);
        const char *const details[] = {problem.detail, warnings.items[0].detail};
        for (size_t i = 0; i < ARC_COUNT(details); i++)
            ck_assert_str_eq(details[i] + strlen(details[i]) - strlen("🌋..."), "🌋...");
        ck_assert_uint_eq(strlen(problem.field), ARC_FIELD_SIZE - 4);
    }
    arc_buffer_free(&name);
}
END_TEST

RUN_TESTS("text", no_character_folds_to_more_than_three_times_its_length,
          the_longest_folded_name_fits_its_buffer,
          truncating_at_any_byte_keeps_only_whole_characters,
          a_full_buffer_ends_in_a_whole_character)

/* Tests the number formatters by comparing their output with that of snprintf. */
#include "support.h"

#include "text/column.h"

#include <stdio.h>
#include <stdlib.h>

/* Writes what printf writes, but without trailing zeros and without the sign of a zero. */
static void format_with_printf(char text[static 64], double value, int decimals) {
    char *end = text + snprintf(text, 64, "%.*f", decimals, value);
    while (decimals && end[-1] == '0')
        end--;
    end -= end[-1] == '.';
    *end = '\0';
    if (strcmp(text, "-0") == 0)
        memcpy(text, "0", 2);
}

static void compare_fixed(double value, int decimals) {
    char expected[64];
    char actual[ARC_NUMBER_SIZE];
    format_with_printf(expected, value, decimals);
    *arc_put_fixed(actual, value, decimals) = '\0';
    REQUIRE(strcmp(actual, expected) == 0, "%a at %d decimals is %s, not %s", value, decimals,
            actual, expected);

    /* Frames are formatted in columns, so the value is also tested in a different row each time. */
    static size_t row;
    double column[ARC_COLUMN_LENGTH] = {1.5, -2, 0, 1e9};
    struct arc_formatted_column formatted;
    row = (row + 1) % ARC_COUNT(column);
    column[row] = value;
    arc_column_format(&formatted, column, row + 1, decimals);
    *arc_column_put(actual, &formatted, column, row, decimals) = '\0';
    REQUIRE(strcmp(actual, expected) == 0, "in a column, %a at %d decimals is %s, not %s", value,
            decimals, actual, expected);
}

static void compare_number(double value) {
    char expected[64];
    char actual[ARC_NUMBER_SIZE];
    snprintf(expected, sizeof expected, "%.15g", value + 0.0);
    *arc_put_number(actual, value) = '\0';
    REQUIRE(strcmp(actual, expected) == 0, "%a is %s, not %s", value, actual, expected);
}

START_TEST(random_values_match_printf) {
    struct random random = {1};
    for (int i = 0; i < 500000; i++) {
        double value = random_scale(&random, 1e-14, 9e14) * (i % 2 ? -1 : 1);
        compare_fixed(value, (int)random_below(&random, 13));
        compare_fixed(value, 6);
        compare_number(value);
    }
}
END_TEST

START_TEST(halves_and_their_neighbours_round_as_printf_does) {
    struct random random = {2};
    for (int i = 0; i < 200000; i++) {
        int decimals = (int)random_below(&random, 13);
        double half = (floor(random_scale(&random, 0.5, 1e13)) + 0.5) / pow(10, decimals);
        double dyadic = ldexp((double)random_below(&random, 1 << 20), -(i % 16));
        double values[] = {half, nextafter(half, 0), nextafter(half, INFINITY), -half, dyadic};
        for (size_t j = 0; j < ARC_COUNT(values); j++) {
            compare_fixed(values[j], decimals);
            compare_number(values[j]);
        }
    }
}
END_TEST

START_TEST(carries_at_powers_of_ten) {
    for (int exponent = -14; exponent < 15; exponent++) {
        for (int nines = 1; nines <= 17; nines++) {
            double value = pow(10, exponent) * (1 - pow(10, -nines) / 2);
            compare_number(value);
            for (int decimals = 0; decimals <= 12; decimals++)
                compare_fixed(-value, decimals);
        }
    }
    compare_fixed(-0.0, 6);
    compare_number(-0.0);
}
END_TEST

/* Covers every integer part up to and beyond the maximum of the AVX2 path, and every group of three
 * digits in each half of the fraction while the other half is zero. */
START_TEST(every_group_of_digits_in_a_column) {
    for (int integer = 0; integer <= 4300; integer++) {
        for (int decimals = 0; decimals <= 7; decimals++) {
            double sign = (integer + decimals) % 2 ? -1 : 1;
            compare_fixed(sign * integer, decimals);
            compare_fixed(sign * (integer + integer % 1000 / 1e3), decimals);
            compare_fixed(sign * (integer + integer % 1000 / 1e6), decimals);
            compare_fixed(sign * (integer + 0.999999), decimals);
        }
    }
    for (int step = -20; step <= 20; step++)
        for (int decimals = 0; decimals <= 6; decimals++)
            compare_fixed((0x1p32 + step / 4.0) / pow(10, decimals), decimals);
}
END_TEST

START_TEST(huge_values_fit_and_read_back) {
    for (int exponent = 15; exponent < 308; exponent++) {
        double value = -1.2345678901234567 * pow(10, exponent);
        char text[ARC_NUMBER_SIZE];
        *arc_put_fixed(text, value, 12) = '\0';
        ck_assert_double_eq(strtod(text, NULL), value);
        compare_number(value);
    }
}
END_TEST

RUN_TESTS("number", random_values_match_printf, halves_and_their_neighbours_round_as_printf_does,
          carries_at_powers_of_ten, every_group_of_digits_in_a_column,
          huge_values_fit_and_read_back)

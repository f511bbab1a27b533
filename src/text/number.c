/* Formats numbers with integer arithmetic and a table of digit triples, and parses them with
 * strtod. */
#include "text/number.h"

#include <stdio.h>
#include <stdlib.h>

#define ONE(a, b, c)                                                                               \
    { {'0' + (a), '0' + (b), '0' + (c)}, (c) ? 3 : (b) ? 2 : (a) ? 1 : 0 }
#define TEN(a, b)                                                                                  \
    ONE(a, b, 0), ONE(a, b, 1), ONE(a, b, 2), ONE(a, b, 3), ONE(a, b, 4), ONE(a, b, 5),            \
        ONE(a, b, 6), ONE(a, b, 7), ONE(a, b, 8), ONE(a, b, 9)
#define HUNDRED(a)                                                                                 \
    TEN(a, 0), TEN(a, 1), TEN(a, 2), TEN(a, 3), TEN(a, 4), TEN(a, 5), TEN(a, 6), TEN(a, 7),        \
        TEN(a, 8), TEN(a, 9)

/* The extra entry is padding, because arc_put_leading_triple may read past the end of an entry. */
const struct arc_digit_triple arc_digit_triples[1001] = {
    HUNDRED(0), HUNDRED(1), HUNDRED(2), HUNDRED(3), HUNDRED(4),
    HUNDRED(5), HUNDRED(6), HUNDRED(7), HUNDRED(8), HUNDRED(9)};

const double arc_powers_of_ten[19] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                      1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};

static char *put_integer(char *at, uint64_t value) {
    if (value < 1000)
        return arc_put_leading_triple(at, (uint32_t)value);
    at = put_integer(at, value / 1000);
    return arc_put_bytes(at, arc_digit_triples[value % 1000].digits, 3);
}

/* Writes nine digits, including leading zeros. Returns the end without the trailing zeros. */
static inline char *put_nine_digits(char *at, uint32_t value) {
    uint32_t first = value / 1000000;
    uint32_t second = value / 1000 - 1000 * first;
    uint32_t third = value % 1000;
    memcpy(at, &arc_digit_triples[first], 4);
    memcpy(at + 3, &arc_digit_triples[second], 4);
    memcpy(at + 6, &arc_digit_triples[third], 4);
    return third    ? at + 6 + arc_digit_triples[third].trimmed_length
           : second ? at + 3 + arc_digit_triples[second].trimmed_length
                    : at + arc_digit_triples[first].trimmed_length;
}

/* Rounds a product whose floating-point value lies exactly halfway between two integers. fma gives
 * the rounding error, which tells on which side the exact product lies. */
__attribute__((noinline)) static uint64_t break_tie(double value, double scale) {
    double product = value * scale;
    double error = fma(value, scale, -product);
    return (uint64_t)(error != 0 ? (int64_t)product + (error > 0) : llrint(product));
}

/* Returns the integer nearest to the exact product, which must be below 2^52. The floating-point
 * product rounds to the same integer unless it lies exactly halfway between two. */
static inline uint64_t round_product(double value, double scale) {
    double shifted = value * scale + 0x1p52;
    return ARC_LIKELY(fabs(shifted - 0x1p52 - value * scale) < 0.5)
               ? arc_bits_of(shifted) - arc_bits_of(0x1p52)
               : break_tie(value, scale);
}

char *arc_put_decimals(char *at, double value, int decimals) {
    double magnitude = fabs(value);
    if (!(magnitude < 1e15))
        return at + snprintf(at, ARC_NUMBER_SIZE, "%.17g", value);

    int64_t integer = decimals ? (int64_t)magnitude : llrint(magnitude);
    uint64_t fraction = 0; /* in units of 1e-18 */
    if (decimals) {
        fraction = round_product(magnitude - (double)integer, arc_powers_of_ten[decimals]) *
                   (uint64_t)(int64_t)arc_powers_of_ten[18 - decimals];
        if (fraction == UINT64_C(1000000000000000000)) {
            integer++;
            fraction = 0;
        }
    }

    if (value < 0 && (integer || fraction))
        *at++ = '-';
    at = put_integer(at, (uint64_t)integer);
    if (!fraction)
        return at;
    *at++ = '.';
    char *end = put_nine_digits(at, (uint32_t)(fraction / 1000000000));
    uint32_t rest = (uint32_t)(fraction % 1000000000);
    return rest ? put_nine_digits(at + 9, rest) : end;
}

/* Writes a decimal point and fifteen digits, without trailing zeros. Returns `at` if `value` is
 * 0. */
__attribute__((always_inline)) static inline char *put_fifteen_decimals(char *at, uint64_t value) {
    uint32_t first = (uint32_t)(value / 1000000000);
    uint32_t rest = (uint32_t)(value - UINT64_C(1000000000) * first);
    char *end = arc_put_six_decimals(at, first / 1000, first % 1000);
    return rest ? put_nine_digits(at + 7, rest) : end;
}

/* Writes 15 significant digits of a value from 1e-4 to below 1e14, where "%.15g" uses no
 * exponent. */
static inline char *put_magnitude(char *at, double magnitude) {
    /* The number of digits before the decimal point. Below 0.1 it is negative, and counts the zeros
     * after the point. */
    int exponent = 0;
    while (magnitude >= arc_powers_of_ten[exponent])
        exponent++;
    if (magnitude < 0.1)
        exponent = -1 - (magnitude < 0.01) - (magnitude < 0.001);
    uint64_t digits = round_product(magnitude, arc_powers_of_ten[15 - exponent]);
    if (exponent < 0) {
        if (digits == UINT64_C(1000000000000000)) {
            digits /= 10;
            exponent++;
        }
        char *end = put_fifteen_decimals(at + 1 - exponent, digits);
        memset(at, '0', (size_t)(2 - exponent));
        at[1] = '.';
        return end;
    }
    int64_t unit = (int64_t)arc_powers_of_ten[15 - exponent];
    int64_t integer = (int64_t)magnitude;
    int64_t fraction = (int64_t)digits - integer * unit;
    if (fraction == unit) {
        integer++;
        fraction = 0;
    }
    at = integer < 1000 ? arc_put_small_integer(at, (uint32_t)integer)
                        : put_integer(at, (uint64_t)integer);
    return put_fifteen_decimals(at, (uint64_t)(fraction * (int64_t)arc_powers_of_ten[exponent]));
}

enum { MAX_TEXT_LENGTH = 24 }; /* enough for any result of "%.15g" */

/* A per-thread, direct-mapped cache of recently formatted numbers. A reply contains most of its
 * numbers several times; for example, an apex is also the start of a segment. The cache saves 14%
 * of the instructions for the benchmark's batch of 100 jumps without frames, as counted by
 * callgrind. */
static _Thread_local struct cache_entry {
    uint64_t key; /* the number's bits, shifted left to drop the sign */
    size_t length;
    char text[MAX_TEXT_LENGTH];
} cache[128];

/* Handles a cache miss. It is not inlined, so that a hit does not pay for saving the registers that
 * this needs. */
__attribute__((noinline)) static char *format_into_cache(char *at, struct cache_entry *entry) {
    double magnitude = (union {
                           uint64_t bits;
                           double value;
                       }){entry->key >> 1}
                           .value;
    char *end = magnitude >= 1e-4 && magnitude < 1e14
                    ? put_magnitude(at, magnitude)
                    : at + snprintf(at, MAX_TEXT_LENGTH, "%.15g", magnitude);
    entry->length = (size_t)(end - at);
    memcpy(entry->text, at, MAX_TEXT_LENGTH);
    return end;
}

char *arc_put_nonzero(char *at, uint64_t bits) {
    uint64_t key = bits << 1;
    struct cache_entry *entry = &cache[key * UINT64_C(0x9E3779B97F4A7C15) >> 57];
    *at = '-';
    at += bits >> 63;
    if (entry->key == key)
        return (char *)memcpy(at, entry->text, MAX_TEXT_LENGTH) + entry->length;
    entry->key = key;
    return format_into_cache(at, entry);
}

bool arc_number_parse(struct arc_text text, double *value) {
    char copy[128];
    if (!text.length || text.length >= sizeof copy)
        return false;
    *arc_put_bytes(copy, text.data, text.length) = '\0';
    /* Excluding other letters keeps strtod from accepting "nan", "inf" or hexadecimal. */
    if (strspn(copy, "0123456789+-.eE") != text.length)
        return false;
    char *end = NULL;
    *value = strtod(copy, &end);
    return end == copy + text.length;
}

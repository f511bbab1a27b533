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

/* The entry after 999 is there to be read past into. */
const struct arc_triple arc_triples[1001] = {HUNDRED(0), HUNDRED(1), HUNDRED(2), HUNDRED(3),
                                             HUNDRED(4), HUNDRED(5), HUNDRED(6), HUNDRED(7),
                                             HUNDRED(8), HUNDRED(9)};

const double arc_powers_of_ten[19] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                      1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};

static char *put_whole(char *at, uint64_t value) {
    if (value < 1000)
        return arc_put_leading_triple(at, (uint32_t)value);
    at = put_whole(at, value / 1000);
    return arc_put_bytes(at, arc_triples[value % 1000].digits, 3);
}

/* Nine digits with their leading zeros; returns the end of those before the trailing zeros. */
static inline char *put_nine(char *at, uint32_t value) {
    uint32_t first = value / 1000000;
    uint32_t second = value / 1000 - 1000 * first;
    uint32_t third = value % 1000;
    memcpy(at, &arc_triples[first], 4);
    memcpy(at + 3, &arc_triples[second], 4);
    memcpy(at + 6, &arc_triples[third], 4);
    return third    ? at + 6 + arc_triples[third].kept
           : second ? at + 3 + arc_triples[second].kept
                    : at + arc_triples[first].kept;
}

/* The product as it was rounded is a half; fma tells on which side of it the exact one is. */
__attribute__((noinline)) static uint64_t round_half(double value, double scale) {
    double product = value * scale;
    double error = fma(value, scale, -product);
    return (uint64_t)(error != 0 ? (int64_t)product + (error > 0) : llrint(product));
}

/* The whole number nearest to the exact product, which is under 2^52. The rounded product is on the
 * same side of every half as the exact one, unless it is a half. */
static inline uint64_t round_product(double value, double scale) {
    double shifted = value * scale + 0x1p52;
    return ARC_LIKELY(fabs(shifted - 0x1p52 - value * scale) < 0.5)
               ? arc_bits_of(shifted) - arc_bits_of(0x1p52)
               : round_half(value, scale);
}

char *arc_put_decimals(char *at, double value, int decimals) {
    double magnitude = fabs(value);
    if (!(magnitude < 1e15))
        return at + snprintf(at, ARC_NUMBER_SIZE, "%.17g", value);

    int64_t whole = decimals ? (int64_t)magnitude : llrint(magnitude);
    uint64_t fraction = 0; /* in units of 1e-18 */
    if (decimals) {
        fraction = round_product(magnitude - (double)whole, arc_powers_of_ten[decimals]) *
                   (uint64_t)(int64_t)arc_powers_of_ten[18 - decimals];
        if (fraction == UINT64_C(1000000000000000000)) {
            whole++;
            fraction = 0;
        }
    }

    if (value < 0 && (whole || fraction))
        *at++ = '-';
    at = put_whole(at, (uint64_t)whole);
    if (!fraction)
        return at;
    *at++ = '.';
    char *end = put_nine(at, (uint32_t)(fraction / 1000000000));
    uint32_t rest = (uint32_t)(fraction % 1000000000);
    return rest ? put_nine(at + 9, rest) : end;
}

/* Writes a point and fifteen digits, without their trailing zeros; nothing for 0. */
__attribute__((always_inline)) static inline char *put_fifteen(char *at, uint64_t value) {
    uint32_t first = (uint32_t)(value / 1000000000);
    uint32_t rest = (uint32_t)(value - UINT64_C(1000000000) * first);
    char *end = arc_put_millionths(at, first / 1000, first % 1000);
    return rest ? put_nine(at + 7, rest) : end;
}

/* From 1e-4 to under 1e14, where printf writes no exponent. */
static inline char *put_magnitude(char *at, double magnitude) {
    int places = 0; /* the digits before the point; under 0.1, less the zeros after it */
    while (magnitude >= arc_powers_of_ten[places])
        places++;
    if (magnitude < 0.1)
        places = -1 - (magnitude < 0.01) - (magnitude < 0.001);
    uint64_t digits = round_product(magnitude, arc_powers_of_ten[15 - places]);
    if (places < 0) {
        if (digits == UINT64_C(1000000000000000)) {
            digits /= 10;
            places++;
        }
        char *end = put_fifteen(at + 1 - places, digits);
        memset(at, '0', (size_t)(2 - places));
        at[1] = '.';
        return end;
    }
    int64_t unit = (int64_t)arc_powers_of_ten[15 - places];
    int64_t whole = (int64_t)magnitude;
    int64_t fraction = (int64_t)digits - whole * unit;
    if (fraction == unit) {
        whole++;
        fraction = 0;
    }
    at = whole < 1000 ? arc_put_small(at, (uint32_t)whole) : put_whole(at, (uint64_t)whole);
    return put_fifteen(at, (uint64_t)(fraction * (int64_t)arc_powers_of_ten[places]));
}

enum { LONGEST = 24 }; /* bytes of "%.15g" */

/* A reply has most of its numbers several times: an apex is also where a segment starts. */
static _Thread_local struct spelling {
    uint64_t key; /* the number's bits, shifted past its sign */
    size_t length;
    char text[LONGEST];
} recent[128];

/* Apart, so that a number that is known pays nothing for the registers that this needs. */
__attribute__((noinline)) static char *spell(char *at, struct spelling *spelling) {
    double magnitude = (union {
                           uint64_t bits;
                           double value;
                       }){spelling->key >> 1}
                           .value;
    char *end = magnitude >= 1e-4 && magnitude < 1e14
                    ? put_magnitude(at, magnitude)
                    : at + snprintf(at, LONGEST, "%.15g", magnitude);
    spelling->length = (size_t)(end - at);
    memcpy(spelling->text, at, LONGEST);
    return end;
}

char *arc_put_nonzero(char *at, uint64_t bits) {
    uint64_t key = bits << 1;
    struct spelling *spelling = &recent[key * UINT64_C(0x9E3779B97F4A7C15) >> 57];
    *at = '-';
    at += bits >> 63;
    if (spelling->key == key)
        return (char *)memcpy(at, spelling->text, LONGEST) + spelling->length;
    spelling->key = key;
    return spell(at, spelling);
}

bool arc_number_parse(struct arc_text text, double *value) {
    char copy[128];
    if (!text.length || text.length >= sizeof copy)
        return false;
    *arc_put_bytes(copy, text.data, text.length) = '\0';
    /* Without letters strtod cannot take "nan", "inf" or hexadecimal. */
    if (strspn(copy, "0123456789+-.eE") != text.length)
        return false;
    char *end = NULL;
    *value = strtod(copy, &end);
    return end == copy + text.length;
}

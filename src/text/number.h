/* Formats and parses numbers. The arc_put_* functions write the same digits as printf, but without
 * trailing zeros and never as "-0". Each needs ARC_NUMBER_SIZE bytes of space at `at`, may
 * overwrite all of it, and returns the end of the number, which is not terminated.
 *
 * They replace printf because numbers make up nearly all of a reply. docs/performance.md has the
 * measurement. */
#ifndef ARC_TEXT_NUMBER_H
#define ARC_TEXT_NUMBER_H

#include "text/buffer.h"

#include <math.h>
#include <stdint.h>

enum { ARC_NUMBER_SIZE = 40 };

/* Tells the compiler that a condition is usually true. */
#define ARC_LIKELY(condition) __builtin_expect(!!(condition), 1)

/* Returns the IEEE 754 bit pattern of a double. */
static inline uint64_t arc_bits_of(double value) {
    return (union {
               double value;
               uint64_t bits;
           }){value}
        .bits;
}

/* The part of arc_put_number that is not inline. `bits` is the bit pattern of a nonzero double. */
char *arc_put_nonzero(char *at, uint64_t bits);

/* Writes a number as "%.15g" does. That shows 0.1 + 0.2 as 0.3, and still keeps more digits than
 * any input has. */
__attribute__((always_inline)) static inline char *arc_put_number(char *at, double value) {
    uint64_t bits = arc_bits_of(value);
    return bits << 1 ? arc_put_nonzero(at, bits) : arc_put(at, "0");
}

/* Writes a number as "%.*f" does. `decimals` is from 0 to 18, and must give at most 15 digits after
 * the leading zeros of the fraction. From 1e15 on, where a double has no decimals worth showing,
 * the format is "%.17g". */
char *arc_put_decimals(char *at, double value, int decimals);

/* Parses a decimal number with an optional sign and exponent. Returns false unless the whole of
 * `text` is such a number, of fewer than 128 bytes. */
bool arc_number_parse(struct arc_text text, double *value);

/* The rest of this header is the inline fast path of the functions that write numbers. */

/* The three digits of a number below 1000. The table is indexed by that number. */
struct arc_digit_triple {
    char digits[3];
    uint8_t trimmed_length; /* the number of digits before the trailing zeros */
};
extern const struct arc_digit_triple arc_digit_triples[1001];
extern const double arc_powers_of_ten[19];

/* Writes an integer below 1000, without leading zeros. */
static inline char *arc_put_leading_triple(char *at, uint32_t value) {
    unsigned skipped = (unsigned)(value < 100) + (value < 10);
    memcpy(at, (const char *)arc_digit_triples + sizeof(struct arc_digit_triple) * value + skipped,
           4);
    return at + 3 - skipped;
}

/* Writes an integer below a million. */
__attribute__((always_inline)) static inline char *arc_put_small_integer(char *at,
                                                                         uint32_t integer) {
    if (integer < 10) {
        *at = (char)('0' + integer);
        return at + 1;
    }
    if (integer < 1000)
        return arc_put_leading_triple(at, integer);
    return arc_put_bytes(arc_put_leading_triple(at, integer / 1000),
                         arc_digit_triples[integer % 1000].digits, 3);
}

/* Writes a decimal point and six decimals, given as two numbers below 1000, without trailing zeros.
 * Returns `at` if both are 0. */
static inline char *arc_put_six_decimals(char *at, uint32_t high, uint32_t low) {
    *at = '.';
    memcpy(at + 1, &arc_digit_triples[high], 4);
    memcpy(at + 4, &arc_digit_triples[low], 4);
    if (ARC_LIKELY(low))
        return at + 4 + arc_digit_triples[low].trimmed_length;
    return high ? at + 1 + arc_digit_triples[high].trimmed_length : at;
}

/* Writes the value `rounded` / 1,000,000. `rounded` must be below 10^12. */
__attribute__((always_inline)) static inline char *
arc_put_from_millionths(char *at, uint64_t rounded, bool is_negative) {
    if (is_negative && rounded)
        *at++ = '-';
    uint32_t integer = (uint32_t)(rounded / 1000000);
    uint32_t millionths = (uint32_t)rounded - 1000000 * integer;
    return arc_put_six_decimals(arc_put_small_integer(at, integer), millionths / 1000,
                                millionths % 1000);
}

/* Writes the same text as arc_put_decimals, but handles the common case inline: at most six
 * decimals of a value below a million. */
__attribute__((always_inline)) static inline char *arc_put_fixed(char *at, double value,
                                                                 int decimals) {
    double magnitude = fabs(value);
    if (magnitude == 0)
        return arc_put(at, "0");
    if (!ARC_LIKELY(decimals <= 6 && magnitude < 999999))
        return arc_put_decimals(at, value, decimals);
    /* Adding 2^52 rounds to an integer, and leaves that integer in the low bits of the double. */
    double scaled = magnitude * (decimals == 6 ? 1e6 : arc_powers_of_ten[decimals]);
    double shifted = scaled + 0x1p52;
    if (!ARC_LIKELY(fabs(shifted - 0x1p52 - scaled) < 0.5))
        return arc_put_decimals(at, value, decimals);
    uint64_t rounded = arc_bits_of(shifted) & ((UINT64_C(1) << 52) - 1);
    if (decimals < 6)
        rounded *= (uint64_t)(int64_t)arc_powers_of_ten[6 - decimals];

    return arc_put_from_millionths(at, rounded, value < 0);
}

#endif

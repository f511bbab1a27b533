/* Numbers as text. Writers give the digits that printf gives, without trailing zeros and never as
 * "-0". Each needs ARC_NUMBER_SIZE bytes of room, may scribble on all of it, and returns the end.
 *
 * They stand in for printf because numbers are nearly all of a reply; docs/performance.md has the
 * measurement. */
#ifndef ARC_TEXT_NUMBER_H
#define ARC_TEXT_NUMBER_H

#include "text/buffer.h"

#include <math.h>
#include <stdint.h>

enum { ARC_NUMBER_SIZE = 40 };

#define ARC_LIKELY(condition) __builtin_expect(!!(condition), 1)

static inline uint64_t arc_bits_of(double value) {
    return (union {
               double value;
               uint64_t bits;
           }){value}
        .bits;
}

char *arc_put_nonzero(char *at, uint64_t bits);

/* As "%.15g", which shows 0.1 + 0.2 as 0.3 and keeps more digits than any input has. */
__attribute__((always_inline)) static inline char *arc_put_number(char *at, double value) {
    uint64_t bits = arc_bits_of(value);
    return bits << 1 ? arc_put_nonzero(at, bits) : arc_put(at, "0");
}

/* As "%.*f", for 0 to 18 decimals that give at most 15 digits after the point's leading zeros.
 * From 1e15 on, where a double has no decimals to show, as "%.17g". */
char *arc_put_decimals(char *at, double value, int decimals);

/* Reads a plain decimal number, with an optional sign and exponent, that fills `text`. */
bool arc_number_parse(struct arc_text text, double *value);

/* The three digits of each number below 1000. */
struct arc_triple {
    char digits[3];
    uint8_t kept; /* how many come before the trailing zeros */
};
extern const struct arc_triple arc_triples[1001];
extern const double arc_powers_of_ten[19];

static inline char *arc_put_leading_triple(char *at, uint32_t value) {
    unsigned skipped = (unsigned)(value < 100) + (value < 10);
    memcpy(at, (const char *)arc_triples + sizeof(struct arc_triple) * value + skipped, 4);
    return at + 3 - skipped;
}

/* Writes a whole number under a million. */
__attribute__((always_inline)) static inline char *arc_put_small(char *at, uint32_t whole) {
    if (whole < 10) {
        *at = (char)('0' + whole);
        return at + 1;
    }
    if (whole < 1000)
        return arc_put_leading_triple(at, whole);
    return arc_put_bytes(arc_put_leading_triple(at, whole / 1000), arc_triples[whole % 1000].digits,
                         3);
}

/* Writes a point and two triples, without their trailing zeros; nothing for 0. */
static inline char *arc_put_millionths(char *at, uint32_t high, uint32_t low) {
    *at = '.';
    memcpy(at + 1, &arc_triples[high], 4);
    memcpy(at + 4, &arc_triples[low], 4);
    if (ARC_LIKELY(low))
        return at + 4 + arc_triples[low].kept;
    return high ? at + 1 + arc_triples[high].kept : at;
}

/* Writes a number of millionths, under a million million. */
__attribute__((always_inline)) static inline char *arc_put_rounded(char *at, uint64_t rounded,
                                                                   bool is_negative) {
    if (is_negative && rounded)
        *at++ = '-';
    uint32_t whole = (uint32_t)(rounded / 1000000);
    uint32_t millionths = (uint32_t)rounded - 1000000 * whole;
    return arc_put_millionths(arc_put_small(at, whole), millionths / 1000, millionths % 1000);
}

/* arc_put_decimals, with the common case inline: up to six decimals of a value below a million. */
__attribute__((always_inline)) static inline char *arc_put_fixed(char *at, double value,
                                                                 int decimals) {
    double magnitude = fabs(value);
    if (magnitude == 0)
        return arc_put(at, "0");
    if (!ARC_LIKELY(decimals <= 6 && magnitude < 999999))
        return arc_put_decimals(at, value, decimals);
    /* Adding 2^52 rounds to a whole number, and leaves it in the low bits. */
    double scaled = magnitude * (decimals == 6 ? 1e6 : arc_powers_of_ten[decimals]);
    double shifted = scaled + 0x1p52;
    if (!ARC_LIKELY(fabs(shifted - 0x1p52 - scaled) < 0.5))
        return arc_put_decimals(at, value, decimals);
    uint64_t rounded = arc_bits_of(shifted) & ((UINT64_C(1) << 52) - 1);
    if (decimals < 6)
        rounded *= (uint64_t)(int64_t)arc_powers_of_ten[6 - decimals];

    return arc_put_rounded(at, rounded, value < 0);
}

#endif

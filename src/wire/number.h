/* Numbers as text. Writers give the digits that printf gives, without trailing zeros and never as
 * "-0". Each needs ARC_NUMBER_SIZE bytes of room, may scribble on all of it, and returns the end.
 *
 * They stand in for printf because numbers are nearly all of a reply; docs/performance.md has the
 * measurement. */
#ifndef ARC_WIRE_NUMBER_H
#define ARC_WIRE_NUMBER_H

#include "wire/buffer.h"

#include <math.h>
#include <stdint.h>

enum { ARC_NUMBER_SIZE = 40 };

/* As "%.15g", which shows 0.1 + 0.2 as 0.3 and keeps more digits than any input has. */
char *arc_put_number(char *at, double value);

/* As "%.*f", for 0 to 18 decimals that give at most 15 digits after the point's leading zeros.
 * From 1e15 on, where a double has no decimals to show, as "%.17g". */
char *arc_put_decimals(char *at, double value, int decimals);

/* Reads a plain decimal number, with an optional sign and exponent, that fills `text`. */
bool arc_number_parse(struct arc_text text, double *value);

/* The three digits of each number below 1000. */
struct arc_triple {
    char digits[3];
    uint8_t zeros; /* leading ones (at most 2) in the high half; trailing ones in the low half */
};
extern const struct arc_triple arc_triples[1001];
extern const double arc_powers_of_ten[19];

static inline char *arc_put_leading_triple(char *at, uint32_t value) {
    unsigned skipped = arc_triples[value].zeros >> 4;
    memcpy(at, (const char *)arc_triples + sizeof(struct arc_triple) * value + skipped, 4);
    return at + 3 - skipped;
}

/* arc_put_decimals, with the common case inline: up to six decimals of a value below a million. */
__attribute__((always_inline)) static inline char *arc_put_fixed(char *at, double value,
                                                                 int decimals) {
    double magnitude = fabs(value);
    if (decimals > 6 || !(magnitude < 999999))
        return arc_put_decimals(at, value, decimals);
    double scaled = magnitude * (decimals == 6 ? 1e6 : arc_powers_of_ten[decimals]);
    int64_t rounded = llrint(scaled);
    if (fabs(scaled - (double)rounded) == 0.5)
        return arc_put_decimals(at, value, decimals);
    if (decimals < 6)
        rounded *= (int64_t)arc_powers_of_ten[6 - decimals];

    uint32_t thousandths = (uint32_t)((uint64_t)rounded / 1000);
    uint32_t whole = thousandths / 1000;
    uint32_t high = thousandths - 1000 * whole;
    uint32_t low = (uint32_t)rounded - 1000 * thousandths;

    *at = '-';
    at += (value < 0) & (rounded != 0);
    if (whole < 1000) {
        at = arc_put_leading_triple(at, whole);
    } else {
        at = arc_put_leading_triple(at, whole / 1000);
        memcpy(at, &arc_triples[whole % 1000], 4);
        at += 3;
    }
    *at = '.';
    memcpy(at + 1, &arc_triples[high], 4);
    memcpy(at + 4, &arc_triples[low], 4);
    if (low)
        return at + 7 - (arc_triples[low].zeros & 15);
    return high ? at + 4 - (arc_triples[high].zeros & 15) : at;
}

#endif

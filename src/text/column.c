#include "text/column.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

/* Eight numbers, in the order that `words_of` leaves them in: 0 1 4 5 2 3 6 7. A comparison of two
 * of these gives -1 where it holds. */
typedef uint32_t words __attribute__((vector_size(32)));
typedef int32_t counts __attribute__((vector_size(32)));

struct eight {
    words millionths;
    counts is_plain, is_negative;
    words whole;     /* a number */
    words high, low; /* digits of the thousandths from byte 1 on, of the rest from byte 0 on */
};

/* The low or the high 32 bits of eight doubles. */
AVX2 static inline words words_of(__m256d first, __m256d second, bool high) {
    return (words)(high ? _mm256_shuffle_ps((__m256)first, (__m256)second, 0xdd)
                        : _mm256_shuffle_ps((__m256)first, (__m256)second, 0x88));
}

/* Adding 2^32 leaves 32 bits before the point and 20 after it, under an exponent that any larger
 * value changes. If those 20 are 0 the value is too near a half to tell which way it rounds. */
AVX2 static inline void round_values(struct eight *eight, const double *values, double scale,
                                     uint32_t unit) {
    const __m256d sign = _mm256_set1_pd(-0.0);
    __m256d first = _mm256_loadu_pd(values), second = _mm256_loadu_pd(values + 4);
    __m256d a = _mm256_andnot_pd(sign, first) * scale + (0x1p32 + 0.5);
    __m256d b = _mm256_andnot_pd(sign, second) * scale + (0x1p32 + 0.5);
    words high = words_of(a, b, true), low = words_of(a, b, false);
    words rounded = high << 12 | low >> 20;
    eight->millionths = rounded * unit;
    eight->is_plain = (high >> 20 == 1023 + 32) & (rounded <= UINT32_MAX / unit) & (low << 12 != 0);
    eight->is_negative = ((counts)words_of(first, second, true) >> 31) & (rounded != 0);
}

/* For values under 32,768. The compiler would turn a plain product into a long chain of shifts. */
AVX2 static inline words times(words values, int factor) {
    return (words)_mm256_madd_epi16((__m256i)values, _mm256_set1_epi32(factor));
}

/* The four digits of a number under 10,000, from byte 0 on. The two halves of a word each take two.
 * Dividing is multiplying: 5243 / 2^19 is a hundredth, and 6554 / 2^16 a tenth. */
AVX2 static inline words digits_of(words values) {
    words hundreds = times(values, 5243) >> 19;
    words pairs = hundreds | (values - times(hundreds, 100)) << 16;
    __m256i tens = _mm256_mulhi_epu16((__m256i)pairs, _mm256_set1_epi16(6554));
    return (words)tens | (pairs - (words)_mm256_maddubs_epi16(tens, _mm256_set1_epi16(10))) << 8;
}

AVX2 static inline void split(struct eight *eight) {
    words thousandths = eight->millionths / 1000;
    /* Exact, as the value is under 2^23 and 1e-3F is a little over a thousandth. */
    eight->whole = (words)_mm256_cvttps_epi32(_mm256_cvtepi32_ps((__m256i)thousandths) * 1e-3F);
    eight->high = digits_of(thousandths - times(eight->whole, 1000));
    eight->low = digits_of((eight->millionths - times(thousandths, 1000)) & 0xffff) >> 8;
}

/* `before` plus the bytes up to the last digit that is not 0, or 0 if all are. The exponent of a
 * float tells where the highest bit is. */
AVX2 static inline __m256i bytes_kept(words digits, int before) {
    words exponent = (words)_mm256_cvtepi32_ps((__m256i)digits) >> 23;
    return _mm256_srli_epi32(
        _mm256_subs_epu16((__m256i)exponent, _mm256_set1_epi32(127 - 8 * (before + 1))), 3);
}

/* Stores the four words of each cell side by side. */
AVX2 static inline void scatter(struct arc_cell *cells, words a, words b, words c, words d) {
    __m256i fronts[] = {_mm256_unpacklo_epi32((__m256i)a, (__m256i)b),
                        _mm256_unpackhi_epi32((__m256i)a, (__m256i)b)};
    __m256i backs[] = {_mm256_unpacklo_epi32((__m256i)c, (__m256i)d),
                       _mm256_unpackhi_epi32((__m256i)c, (__m256i)d)};
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        __m128i_u *to = (__m128i_u *)(cells + 4 * i);
        _mm256_storeu2_m128i(to + 2, to, _mm256_unpacklo_epi64(fronts[i], backs[i]));
        _mm256_storeu2_m128i(to + 3, to + 1, _mm256_unpackhi_epi64(fronts[i], backs[i]));
    }
}

AVX2 static inline void fill_cells(struct arc_cell *cells, const struct eight *eight) {
    const uint32_t ones = 0x01010101;
    counts whole = (counts)eight->whole;
    counts places = 1 - (whole > 9) - (whole > 99) - (whole > 999);
    counts front = places - eight->is_negative;
    counts back = (counts)_mm256_max_epi32(bytes_kept(eight->high, 0), bytes_kept(eight->low, 4));
    counts length = (front + back) & eight->is_plain;
    words to_signs = ('0' - '-') * ones >> (words)(8 * places - 1) >> 1;
    scatter(cells, (words)((8 - front) | length << 8) | '-' * ones << 16,
            digits_of(eight->whole) + '0' * ones - to_signs, eight->high + ('0' * ones << 8 | '.'),
            eight->low + '0' * ones);
}

/* In three loops, as each step of one long one would wait for the step before. */
AVX2 static void spell_by_eights(struct arc_cell *cells, const double *values, size_t count,
                                 int decimals) {
    struct eight eights[ARC_COLUMN_LENGTH / 8];
    const size_t length = (count + 7) / 8;
    for (size_t i = 0; i < length; i++)
        round_values(&eights[i], values + 8 * i, arc_powers_of_ten[decimals],
                     (uint32_t)arc_powers_of_ten[6 - decimals]);
    for (size_t i = 0; i < length; i++)
        split(&eights[i]);
    for (size_t i = 0; i < length; i++)
        fill_cells(cells + 8 * i, &eights[i]);
}
#endif

void arc_column_spell(struct arc_spelled_column *column, const double *values, size_t count,
                      int decimals) {
#ifdef __x86_64__
    if (decimals <= 6 && __builtin_cpu_supports("avx2")) {
        spell_by_eights(column->cells, values, count, decimals);
        return;
    }
#endif
    (void)values;
    (void)decimals;
    memset(column->cells, 0, count * sizeof *column->cells);
}

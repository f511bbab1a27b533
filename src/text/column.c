/* Formats numbers eight at a time with AVX2, in three stages: round them, split them into digits,
 * and store their text. */
#include "text/column.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

/* Vectors of eight 32-bit lanes. The lanes hold the values in the order that extract_halves
 * produces: 0 1 4 5 2 3 6 7. Comparing two vectors gives -1 in each lane where the comparison is
 * true. */
typedef uint32_t u32x8 __attribute__((vector_size(32)));
typedef int32_t i32x8 __attribute__((vector_size(32)));

/* Eight values on their way through the stages. A digit is a byte from 0 to 9. */
struct value_group {
    u32x8 millionths;   /* the rounded magnitude times 1,000,000 */
    i32x8 is_supported; /* 0 if the value is left to arc_put_fixed */
    i32x8 is_negative;
    u32x8 integer; /* the integer part, as a binary number */
    u32x8 high;    /* the digits of decimals 1 to 3, in bytes 1 to 3 */
    u32x8 low;     /* the digits of decimals 4 to 6, in bytes 0 to 2 */
};

/* Returns the low or the high 32 bits of each of eight doubles. */
AVX2 static inline u32x8 extract_halves(__m256d first, __m256d second, bool high) {
    return (u32x8)(high ? _mm256_shuffle_ps((__m256)first, (__m256)second, 0xdd)
                        : _mm256_shuffle_ps((__m256)first, (__m256)second, 0x88));
}

/* Rounds eight values. `scale` is 10^decimals and `unit` is 10^(6 - decimals). Adding 2^32 leaves
 * 32 bits before the binary point and 20 after it, and a value that is too large shows as a
 * different exponent. If those 20 bits are 0, the value is too close to a half to tell which way it
 * rounds. */
AVX2 static inline void round_values(struct value_group *group, const double *values, double scale,
                                     uint32_t unit) {
    const __m256d sign = _mm256_set1_pd(-0.0);
    __m256d first = _mm256_loadu_pd(values), second = _mm256_loadu_pd(values + 4);
    __m256d a = _mm256_andnot_pd(sign, first) * scale + (0x1p32 + 0.5);
    __m256d b = _mm256_andnot_pd(sign, second) * scale + (0x1p32 + 0.5);
    u32x8 high = extract_halves(a, b, true), low = extract_halves(a, b, false);
    u32x8 rounded = high << 12 | low >> 20;
    group->millionths = rounded * unit;
    group->is_supported =
        (high >> 20 == 1023 + 32) & (rounded <= UINT32_MAX / unit) & (low << 12 != 0);
    group->is_negative = ((i32x8)extract_halves(first, second, true) >> 31) & (rounded != 0);
}

/* Multiplies values below 32,768 by a constant in one instruction. The compiler would turn an
 * ordinary product into a long chain of shifts. */
AVX2 static inline u32x8 multiply_small(u32x8 values, int factor) {
    return (u32x8)_mm256_madd_epi16((__m256i)values, _mm256_set1_epi32(factor));
}

/* Returns the four decimal digits of each number below 10,000, with the most significant in byte 0.
 * Each 16-bit half of a lane computes two of them. Division is done by multiplication: 5243 / 2^19
 * stands for 1/100, and 6554 / 2^16 for 1/10. */
AVX2 static inline u32x8 four_digits(u32x8 values) {
    u32x8 hundreds = multiply_small(values, 5243) >> 19;
    u32x8 pairs = hundreds | (values - multiply_small(hundreds, 100)) << 16;
    __m256i tens = _mm256_mulhi_epu16((__m256i)pairs, _mm256_set1_epi16(6554));
    return (u32x8)tens | (pairs - (u32x8)_mm256_maddubs_epi16(tens, _mm256_set1_epi16(10))) << 8;
}

/* Splits `millionths` into the integer part and the digits of the decimals. */
AVX2 static inline void split_digits(struct value_group *group) {
    u32x8 thousandths = group->millionths / 1000;
    /* This is exact, because the value is below 2^23 and 1e-3F is slightly more than 1/1000. */
    group->integer = (u32x8)_mm256_cvttps_epi32(_mm256_cvtepi32_ps((__m256i)thousandths) * 1e-3F);
    group->high = four_digits(thousandths - multiply_small(group->integer, 1000));
    group->low = four_digits((group->millionths - multiply_small(thousandths, 1000)) & 0xffff) >> 8;
}

/* Returns `offset` plus the number of bytes up to the last nonzero digit, or 0 if every digit is
 * zero. The highest set bit is found from the exponent of a conversion to float. */
AVX2 static inline __m256i trimmed_length(u32x8 digits, int offset) {
    u32x8 exponent = (u32x8)_mm256_cvtepi32_ps((__m256i)digits) >> 23;
    return _mm256_srli_epi32(
        _mm256_subs_epu16((__m256i)exponent, _mm256_set1_epi32(127 - 8 * (offset + 1))), 3);
}

/* Transposes four vectors into eight cells, so that each cell gets its lane of `a`, `b`, `c` and
 * `d`, in that order. */
AVX2 static inline void store_cells(struct arc_formatted_number *cells, u32x8 a, u32x8 b, u32x8 c,
                                    u32x8 d) {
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

/* Builds the cells of a group. The leading zeros of the integer part become minus signs, so a
 * negative number simply starts one byte earlier. */
AVX2 static inline void fill_cells(struct arc_formatted_number *cells,
                                   const struct value_group *group) {
    const uint32_t ones = 0x01010101;
    i32x8 integer = (i32x8)group->integer;
    i32x8 integer_digits = 1 - (integer > 9) - (integer > 99) - (integer > 999);
    i32x8 head_length = integer_digits - group->is_negative;
    i32x8 tail_length =
        (i32x8)_mm256_max_epi32(trimmed_length(group->high, 0), trimmed_length(group->low, 4));
    i32x8 length = (head_length + tail_length) & group->is_supported;
    u32x8 zeros_to_minus = ('0' - '-') * ones >> (u32x8)(8 * integer_digits - 1) >> 1;
    store_cells(cells, (u32x8)((8 - head_length) | length << 8) | '-' * ones << 16,
                four_digits(group->integer) + '0' * ones - zeros_to_minus,
                group->high + ('0' * ones << 8 | '.'), group->low + '0' * ones);
}

/* Each stage has its own loop. In a single loop, every stage would stall on the result of the one
 * before. */
AVX2 static void format_with_avx2(struct arc_formatted_number *cells, const double *values,
                                  size_t count, int decimals) {
    struct value_group groups[ARC_COLUMN_LENGTH / 8];
    const size_t length = (count + 7) / 8;
    for (size_t i = 0; i < length; i++)
        round_values(&groups[i], values + 8 * i, arc_powers_of_ten[decimals],
                     (uint32_t)arc_powers_of_ten[6 - decimals]);
    for (size_t i = 0; i < length; i++)
        split_digits(&groups[i]);
    for (size_t i = 0; i < length; i++)
        fill_cells(cells + 8 * i, &groups[i]);
}
#endif

void arc_column_format(struct arc_formatted_column *column, const double *values, size_t count,
                       int decimals) {
#ifdef __x86_64__
    if (decimals <= 6 && __builtin_cpu_supports("avx2")) {
        format_with_avx2(column->cells, values, count, decimals);
        return;
    }
#endif
    (void)values;
    (void)decimals;
    memset(column->cells, 0, count * sizeof *column->cells);
}

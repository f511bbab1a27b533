/* Isolates the roots of a polynomial between those of its derivative, and refines each one. */
#include "core/base/polynomial.h"

struct arc_polynomial arc_polynomial_derivative(const struct arc_polynomial *polynomial) {
    struct arc_polynomial derivative = {{0}};
    for (int i = 1; i <= ARC_MAX_DEGREE; i++)
        derivative.coefficients[i - 1] = i * polynomial->coefficients[i];
    return derivative;
}

static double evaluate(double x, void *context) {
    const double *c = ((const struct arc_polynomial *)context)->coefficients;
    return c[0] + x * (c[1] + x * (c[2] + x * (c[3] + x * c[4])));
}

/* Returns Fujiwara's bound, widened a little, on the magnitude of the roots. `lead` is the index of
 * the highest term and `other_end` is that of the lowest. With the two exchanged, the result is the
 * bound on the reciprocals of the roots. */
static double magnitude_bound(const double *c, int lead, int other_end) {
    int step = lead > other_end ? -1 : 1;
    double bound = 0;
    for (int i = lead + step, distance = 1; i != other_end + step; i += step, distance++) {
        double ratio = fabs(c[i] / c[lead]);
        /* For a third root, the larger of the square root and the fourth root is bound enough. */
        double root = distance == 1 ? ratio : sqrt(ratio);
        bound = arc_max(bound, distance <= 2   ? root
                               : distance == 4 ? sqrt(root)
                                               : arc_max(root, sqrt(root)));
    }
    return 3 * bound;
}

bool arc_polynomial_root_bounds(const struct arc_polynomial *polynomial, double *low,
                                double *high) {
    const double *c = polynomial->coefficients;
    int lowest = 0;
    int highest = ARC_MAX_DEGREE;
    while (lowest < highest && c[lowest] == 0)
        lowest++;
    while (highest > lowest && c[highest] == 0)
        highest--;
    if (lowest == highest)
        return false;
    *low = 1 / magnitude_bound(c, lowest, highest);
    *high = magnitude_bound(c, highest, lowest);
    return true;
}

size_t arc_polynomial_positive_roots(const struct arc_polynomial *polynomial,
                                     double roots[ARC_MAX_DEGREE]) {
    const double *c = polynomial->coefficients;
    size_t count = 0;
    if (c[4] == 0 && c[3] == 0) {
        double all[2];
        for (int i = 0, all_count = arc_quadratic_roots(c[2], c[1], c[0], all); i < all_count; i++)
            if (all[i] > 0)
                roots[count++] = all[i];
        return count;
    }
    double low = 0;
    double last = 0;
    if (!arc_polynomial_root_bounds(polynomial, &low, &last))
        return 0;
    struct arc_polynomial copy = *polynomial;
    struct arc_polynomial derivative = arc_polynomial_derivative(polynomial);
    double turns[ARC_MAX_DEGREE];
    size_t turn_count = arc_polynomial_positive_roots(&derivative, turns);
    for (size_t i = 0; i <= turn_count; i++) {
        double high = i < turn_count ? turns[i] : last;
        if (high <= low)
            continue;
        if ((evaluate(low, &copy) < 0) != (evaluate(high, &copy) < 0))
            roots[count++] = arc_root_between(evaluate, &copy, low, high);
        low = high;
    }
    return count;
}

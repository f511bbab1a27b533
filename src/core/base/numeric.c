/* Root finding, and rounding to the precision of a reply. */
#include "core/base/numeric.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

double arc_as_printed(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    return strtod(text, NULL);
}

int arc_quadratic_roots(double a, double b, double c, double roots[2]) {
    if (a == 0) {
        if (b == 0)
            return 0;
        roots[0] = -c / b;
        return 1;
    }
    double discriminant = b * b - 4 * a * c;
    if (fabs(discriminant) <= 64 * DBL_EPSILON * b * b) {
        roots[0] = -b / (2 * a);
        return 1;
    }
    if (discriminant < 0)
        return 0;
    double q = -(b + copysign(sqrt(discriminant), b)) / 2;
    roots[0] = arc_min(q / a, c / q);
    roots[1] = arc_max(q / a, c / q);
    return 2;
}

/* Returns the point at which to bisect a bracket. For a wide, positive bracket this is the
 * geometric mean, which halves the range of exponents. Otherwise it is the midpoint. */
static double bisection_point(double low, double high) {
    return low > 0 && high > 4 * low ? sqrt(low) * sqrt(high) : low + (high - low) / 2;
}

/* This is the method of false position with the Illinois rule. Every third step bisects, so that a
 * kink or a discontinuity in `f` cannot stall it. */
double arc_root_between(arc_function *f, void *context, double low, double high) {
    enum { MAX_STEPS = 600 };
    struct end {
        double x, value, weight;
    } ends[2] = {{low, f(low, context), 1}, {high, f(high, context), 1}};

    for (int step = 1; step <= MAX_STEPS && ends[0].value != 0 && ends[1].value != 0; step++) {
        double weighted_value = ends[0].value * ends[0].weight;
        double fraction = weighted_value / (weighted_value - ends[1].value * ends[1].weight);
        double x = ends[0].x + (ends[1].x - ends[0].x) * fraction;
        if (step % 3 == 0 || !(x > ends[0].x && x < ends[1].x))
            x = bisection_point(ends[0].x, ends[1].x);
        if (!(x > ends[0].x && x < ends[1].x))
            break;
        double value = f(x, context);
        int replaced = (value < 0) == (ends[0].value < 0) ? 0 : 1;
        ends[replaced] = (struct end){x, value, 1};
        ends[1 - replaced].weight /= 2;
    }
    return fabs(ends[1].value) < fabs(ends[0].value) ? ends[1].x : ends[0].x;
}

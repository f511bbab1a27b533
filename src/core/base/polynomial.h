/* The positive roots of polynomials up to the fourth degree, which are flight times of shots. */
#ifndef ARC_CORE_BASE_POLYNOMIAL_H
#define ARC_CORE_BASE_POLYNOMIAL_H

#include "core/base/numeric.h"

#include <stddef.h>

enum { ARC_MAX_DEGREE = 4 };

struct arc_polynomial {
    double coefficients[ARC_MAX_DEGREE + 1]; /* The constant term comes first. */
};

struct arc_polynomial arc_polynomial_derivative(const struct arc_polynomial *polynomial);

/* Sets `low` and `high` to positive numbers between which every positive root lies. Returns false
 * if the polynomial has fewer than two terms, and so has no such root. */
bool arc_polynomial_root_bounds(const struct arc_polynomial *polynomial, double *low, double *high);

/* Stores the positive roots in ascending order, and returns how many there are. Above the second
 * degree, it leaves out a root at which the polynomial does not change sign. */
size_t arc_polynomial_positive_roots(const struct arc_polynomial *polynomial,
                                     double roots[ARC_MAX_DEGREE]);

#endif

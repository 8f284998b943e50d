// Transforms in registers. The radix is a prime, or any number up to 28 other than 24. It is a
// constant wherever these are called, so the compiler unrolls every loop and keeps only the branch
// that applies.
#pragma once

#include "lanes.cl"

#define MAX_BUTTERFLY (RADIX_1 > 28 ? RADIX_1 : 28)

// For a loop whose count is known only once its function is inlined. Told just to "unroll", Clang
// would not wait for that: it would unroll partly, and leave the arrays in memory.
#if __clang_major__ >= 4
#define UNROLL _Pragma("clang loop unroll(full)")
#else
#define UNROLL _Pragma("unroll")
#endif

// The cosine and sine of 2 pi n / radix. The rows are for a radix of 3, 5, ... 13, from n = 1.
constant float COSINES[6][6] = {
    {-0.5f},
    {0.309016994f, -0.809016994f},
    {0.623489802f, -0.222520934f, -0.900968868f},
    {0.766044443f, 0.173648178f, -0.5f, -0.939692621f},
    {0.841253533f, 0.415415013f, -0.142314838f, -0.654860734f, -0.959492974f},
    {0.885456026f, 0.568064747f, 0.12053668f, -0.354604887f, -0.748510748f, -0.970941817f},
};
constant float SINES[6][6] = {
    {0.866025404f},
    {0.951056516f, 0.587785252f},
    {0.781831482f, 0.974927912f, 0.433883739f},
    {0.64278761f, 0.984807753f, 0.866025404f, 0.342020143f},
    {0.540640817f, 0.909631995f, 0.989821442f, 0.755749574f, 0.281732557f},
    {0.464723172f, 0.822983866f, 0.992708874f, 0.935016243f, 0.663122658f, 0.239315664f},
};

// exp(-2 pi i n / radix), for an odd radix.
static INLINE Complex odd_root(uint n, uint radix) {
    const uint row = radix / 2 - 1;
    if (n == 0) return make_complex(1, 0);
    if (radix > 13) return twiddle(n, radix);  // which the compiler works out
    if (n <= radix / 2) return make_complex(COSINES[row][n - 1], -SINES[row][n - 1]);
    return make_complex(COSINES[row][radix - n - 1], SINES[row][radix - n - 1]);
}

// Points n and radix - n meet the same cosines and opposite sines, and so do results k and
// radix - k. Taking both in pairs leaves a quarter of the definition's multiplications.
static INLINE void odd_butterfly(Complex* x, uint radix) {
    const Complex first = x[0];
    Complex sums[MAX_BUTTERFLY / 2 + 1], differences[MAX_BUTTERFLY / 2 + 1];
    UNROLL
    for (uint n = 1; n <= radix / 2; n++) {
        sums[n] = plus(x[n], x[radix - n]);
        differences[n] = minus(x[n], x[radix - n]);
        x[0] = plus(x[0], sums[n]);
    }
    UNROLL
    for (uint k = 1; k <= radix / 2; k++) {
        Complex by_cosines = first, by_sines;
        UNROLL
        for (uint n = 1; n <= radix / 2; n++) {
            const Complex root = odd_root(k * n % radix, radix);
            by_cosines = plus_scaled(by_cosines, sums[n], root.re);
            by_sines = n == 1 ? scaled(differences[n], root.im)
                              : plus_scaled(by_sines, differences[n], root.im);
        }
        x[k] = minus(by_cosines, rotated(by_sines, 4));
        x[radix - k] = plus(by_cosines, rotated(by_sines, 4));
    }
}

// For an odd radix, 2 or 4.
static INLINE void simple_butterfly(Complex* x, uint radix) {
    if (radix == 2) {
        const Complex difference = minus(x[0], x[1]);
        x[0] = plus(x[0], x[1]);
        x[1] = difference;
    } else if (radix == 4) {
        const Complex even0 = plus(x[0], x[2]), even1 = minus(x[0], x[2]);
        const Complex odd0 = plus(x[1], x[3]), odd1 = rotated(minus(x[1], x[3]), 4);
        x[0] = plus(even0, odd0);
        x[1] = plus(even1, odd1);
        x[2] = minus(even0, odd0);
        x[3] = minus(even1, odd1);
    } else {
        odd_butterfly(x, radix);
    }
}

// z times exp(-2 pi i n / radix), for a radix of 8, 16 or an odd one.
static INLINE Complex turned(Complex z, uint n, uint radix) {
    if (n == 0) return z;
    if (radix % 2 == 1) return times(z, odd_root(n, radix));
    const uint sixteenths = n * 16 / radix;
    return sixteenths < 8 ? rotated(z, sixteenths) : scaled(rotated(z, sixteenths - 8), -1);
}

// Takes the points as a matrix, and transforms its columns and then its rows. Between the two come
// twiddle factors, unless the sides are coprime: then another order of the points does their work.
// That is Good and Thomas's prime-factor algorithm.
static INLINE void composite_butterfly(Complex* x, uint rows, uint columns) {
    const uint radix = rows * columns;
    const bool coprime = columns % rows != 0 && rows % columns != 0;
    Complex matrix[MAX_BUTTERFLY], column[5];
    UNROLL
    for (uint c = 0; c < columns; c++) {
        UNROLL
        for (uint r = 0; r < rows; r++) {
            column[r] = x[(r * columns + (coprime ? c * rows : c)) % radix];
        }
        simple_butterfly(column, rows);
        UNROLL
        for (uint r = 0; r < rows; r++) {
            matrix[r * columns + c] = coprime ? column[r] : turned(column[r], r * c, radix);
        }
    }
    UNROLL
    for (uint r = 0; r < rows; r++) simple_butterfly(matrix + r * columns, columns);
    UNROLL
    for (uint k = 0; k < radix; k++) {
        x[k] = matrix[k % rows * columns + (coprime ? k % columns : k / rows)];
    }
}

static INLINE void butterfly(Complex* x, uint radix) {
    const uint rows = radix % 4 == 0   ? 4
                      : radix % 2 == 0 ? 2
                      : radix % 3 == 0 ? 3
                      : radix % 5 == 0 ? 5
                                       : radix;
    if (rows == radix) {
        simple_butterfly(x, radix);
    } else {
        composite_butterfly(x, rows, radix / rows);
    }
}

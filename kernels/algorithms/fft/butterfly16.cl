// Four levels of butterflies on 16 points. Once the loops are unrolled every index is a constant,
// so the arrays are registers and moving points between them costs nothing.
//
// REAL is float, or a vector of floats to do that many columns at once.

#define INLINE __attribute__((always_inline))

typedef struct {
    REAL re, im;
} Complex;

INLINE Complex make_complex(REAL re, REAL im) {
    const Complex z = {re, im};
    return z;
}

INLINE Complex times(Complex a, Complex b) {
    return make_complex(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

// exp(-2 pi i turns), for up to a quarter turn. So small an angle needs none of the care that makes
// cospi and sinpi slow: their Taylor series are exact to a float's last digit after seven terms.
INLINE Complex small_turn(REAL turns) {
    const REAL angle = turns * (2 * M_PI_F), square = angle * angle;
    REAL cosine = 1.0f / 479001600, sine = 1.0f / 6227020800;  // 1/12! and 1/13!
    const float factorial[] = {1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800, 39916800};
#pragma unroll
    for (int power = 10; power >= 0; power -= 2) {
        cosine = 1 / factorial[power] - cosine * square;
        sine = 1 / factorial[power + 1] - sine * square;
    }
    return make_complex(cosine, -sine * angle);
}

// z, turned clockwise by 0 to 7 sixteenths of a turn.
INLINE Complex turned(Complex z, uint sixteenths) {
    const float cosines[] = {1, 0.92387953251f, 0.70710678119f, 0.38268343237f, 0};
    const uint rest = sixteenths % 4;
    if (rest > 0) z = times(z, make_complex(cosines[rest], -cosines[4 - rest]));
    return sixteenths < 4 ? z : make_complex(z.im, -z.re);
}

// Step 1 in small: merges transforms of `done` points in pairs.
INLINE void butterfly_level(Complex* x, uint done, Complex twiddle) {
    Complex merged[16];
#pragma unroll
    for (uint column = 0; column < 8; column++) {
        const uint k = column % done, to = 2 * column - k;
        const Complex even = x[column], odd = times(x[column + 8], turned(twiddle, 8 * k / done));
        merged[to] = make_complex(even.re + odd.re, even.im + odd.im);
        merged[to + done] = make_complex(even.re - odd.re, even.im - odd.im);
    }
#pragma unroll
    for (uint i = 0; i < 16; i++) x[i] = merged[i];
}

// x holds frequency k of 16 transforms of 2^done_bits points, and becomes 16 frequencies of the one
// that they merge into. Where fewer than four levels are left to do, the first few are skipped:
// they have been done already.
INLINE void butterfly16(Complex* x, REAL k, uint done_bits, uint skipped_levels) {
    // Each level's twiddle is the square of the next one's. Squaring doubles the error, so only
    // every other one is found that way.
    const REAL turns = k * as_float((127 - 4 - done_bits) << 23);  // k / 16 / 2^done_bits, exactly
    const Complex fourth = small_turn(turns), second = small_turn(4 * turns);
    if (skipped_levels < 1) butterfly_level(x, 1, times(second, second));
    if (skipped_levels < 2) butterfly_level(x, 2, second);
    if (skipped_levels < 3) butterfly_level(x, 4, times(fourth, fourth));
    butterfly_level(x, 8, fourth);
}

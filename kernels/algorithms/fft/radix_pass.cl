// For the steps of mixed radix: one pass of Stockham's FFT, as in pass.h, for any sizes. The host
// compiles each pass by itself and describes it with the macros below. So every division by a size
// is one by a constant, and every test of a macro costs nothing.
#pragma once

#ifndef LENGTH
#define LENGTH 1000  // complex points in a signal
#define PADDED 1000  // more than LENGTH for Bluestein's method
#define STRIDE 1     // so many signals are interleaved, as the columns of a picture are
#define DONE 1       // the points in each transform that earlier passes have finished
#define RADIX 1000   // so many of those are merged into one, in up to six stages
#define RADIX_1 10
#define RADIX_2 10
#define RADIX_3 10
#define RADIX_4 1
#define RADIX_5 1
#define RADIX_6 1
#define READS COMPLEX_POINTS
#define WRITES COMPLEX_POINTS
#define CONVOLVES 0  // it ends Bluestein's first transform, filters, and begins the second
#endif

#pragma clang diagnostic ignored "-Wconstant-logical-operand"

#include "butterflies.cl"
#include "formats.h"

// A pass reads a signal as a matrix of RADIX rows and WIDTH columns. A column's results lie
// SPREAD points apart.
#define WIDTH (PADDED / RADIX * STRIDE)
#define SPREAD ((CONVOLVES ? 1 : DONE) * STRIDE)

static INLINE uint source(uint column, uint row) {
    return column + row * WIDTH;
}

static INLINE uint target(uint column, uint row) {
    const uint k = column % SPREAD;
    return (column - k) * RADIX + k + row * SPREAD;
}

// The k of X[k] that a column takes from each of the finished transforms.
static INLINE uint frequency(uint column) {
    return column / STRIDE % DONE;
}

// A row's place in a tile. The first stage writes RADIX_1 rows apart, which would hit the same few
// banks or cache sets if that is a multiple of 4. Then a gap follows every 16 rows.
#define SLOT(row) ((row) + (RADIX_1 % 4 == 0 ? (row) / 16 : 0))

// SLOT(row + step), in a form that leaves a constant step a constant offset. Where RADIX is a power
// of two, no stage has a row and a step with a bit in common.
static INLINE uint slot_after(uint row, uint step) {
    const bool has_no_carry = step % 16 == 0 || (RADIX & (RADIX - 1)) == 0;
    return has_no_carry ? SLOT(row) + SLOT(step) : SLOT(row + step);
}

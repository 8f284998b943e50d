// Included by both the host and the kernels: how the signals that a pass of mixed radix reads or
// writes lie in memory. A real signal of even length is transformed as half as many complex points.
#pragma once

enum Format {
    COMPLEX_POINTS,
    BETWEEN_PASSES,  // complex points too, with the padding of Bluestein's method
    REAL_POINTS,     // a real signal of odd length: a float is a point
    REAL_PAIRS,      // a real signal of even length: two floats are a point
    HALF_OF_ODD,     // the half spectrum of REAL_POINTS
    HALF_OF_EVEN,    // the half spectrum of REAL_PAIRS
    TANGLED          // what the kernel `untangle` turns into HALF_OF_EVEN
};

// TANGLED has one point more than its signal, and then padding up to a whole cache line.
#define TANGLED_POINTS(length) (((length) / 16 + 1) * 16)

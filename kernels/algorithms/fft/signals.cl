// How a pass of mixed radix reads and writes signals. Whatever a transform does besides butterflies
// happens here on the way in or out, and so needs no pass of its own: the inverse's conjugates and
// scale, Bluestein's multiplications, and the conversion of real signals.
#pragma once

#include "radix_pass.cl"

typedef struct {
    global const float* input;
    global float* output;
    global const float* chirp;  // see bluestein.cpp
    global const float* filter;
    float flip;  // -1 for the inverse, which is the conjugate of the conjugate's transform
} Job;

static INLINE size_t floats_in_signal(enum Format format) {
    if (format == BETWEEN_PASSES) return (size_t)2 * PADDED * STRIDE;
    if (format == REAL_POINTS) return LENGTH;
    if (format == HALF_OF_ODD) return 2 * (LENGTH / 2 + 1);
    if (format == HALF_OF_EVEN) return 2 * (LENGTH + 1);
    if (format == TANGLED) return 2 * TANGLED_POINTS(LENGTH);
    return (size_t)2 * LENGTH * STRIDE;
}

// Functions here take `count` neighbouring points of a signal, one a lane, from position `at`.
static INLINE uint count_below(uint limit, uint at, uint count) {
    return at >= limit ? 0 : limit - at < count ? limit - at : count;
}

// Where the lanes hold different signals, they share a table's entry.
static INLINE Complex look_up(global const float* table, uint at, uint count) {
    global const float* entry = table + 2 * (at / STRIDE);
    if (LANES > 1 && (STRIDE > 1 || WIDTH == 1)) return make_complex(entry[0], entry[1]);
    return load_points(entry, 1, 0, count);
}

// An odd offset into a real array leaves its pairs misaligned for a GPU's float2.
static INLINE bool is_misaligned(enum Format format, global const float* array) {
    return LANES == 1 && format == REAL_PAIRS && (size_t)array % sizeof(float2) != 0;
}

// X[0] of a real signal has no imaginary part.
static INLINE Complex real_at_zero(Complex z, uint at) {
    return make_complex(z.re, (int)at + LANE_NUMBERS == 0 ? (REAL)(0) : z.im);
}

// Let Z be the transform of a real signal's pairs. Z[k] and Z[LENGTH - k] hold, mixed, the
// transforms of its even and its odd samples. This separates them, and one butterfly then gives
// X[k] and X[LENGTH - k] of the real signal. On conjugates, the same leads back from X to Z.
// w is exp(-2 pi i k / (2 LENGTH)).
static INLINE void untangle_pair(Complex* low, Complex* high, Complex w) {
    const Complex even = scaled(plus(*low, conjugate(*high)), 0.5f);
    const Complex odd = scaled(rotated(minus(*low, conjugate(*high)), 4), 0.5f);
    const Complex turned_odd = times(odd, w);
    *low = plus(even, turned_odd);
    *high = conjugate(minus(even, turned_odd));
}

// The points of a signal in the caller's format.
static INLINE Complex unpack(Job job, global const float* x, uint at, uint count) {
    global const float* point = x + (size_t)2 * at;
    if (READS == REAL_POINTS) return make_complex(load_reals(x + at, count), 0);
    if (is_misaligned(READS, job.input))
        return make_complex(load_reals(point, count), load_reals(point + 1, count));
    if (READS == HALF_OF_ODD) {  // X[k] is the conjugate of X[LENGTH - k]
        const uint stored = count_below(LENGTH / 2 + 1, at, count);
        const Complex mirrored = load_points(x + 2 * (LENGTH - at), -1, stored, count);
        return real_at_zero(plus(load_points(point, 1, 0, stored), conjugate(mirrored)), at);
    }
    if (READS == HALF_OF_EVEN) {
        const Complex mirrored = load_points(x + 2 * (LENGTH - at), -1, 0, count);
        Complex low = conjugate(real_at_zero(load_points(point, 1, 0, count), at));
        Complex high = conjugate(real_at_zero(mirrored, at));
        untangle_pair(&low, &high, twiddle((int)at + LANE_NUMBERS, 2 * LENGTH));
        return conjugate(low);
    }
    return load_points(point, 1, 0, count);
}

static INLINE Complex read_points(Job job, size_t signal, uint at, uint count) {
    global const float* x = job.input + signal * floats_in_signal(READS);
    if (READS == BETWEEN_PASSES) return load_points(x + (size_t)2 * at, 1, 0, count);
    if (PADDED > LENGTH) count = count_below(LENGTH * STRIDE, at, count);
    if (LANES > 1 && count == 0) return make_complex(0, 0);  // a GPU is faster without the branch
    Complex z = unpack(job, x, at, count);
    z.im *= job.flip;
    return PADDED > LENGTH ? times(z, look_up(job.chirp, at, count)) : z;
}

// The conjugate makes Bluestein's second transform an inverse one.
static INLINE Complex filtered(Job job, Complex z, uint at, uint count) {
    return conjugate(times(z, look_up(job.filter, at, count)));
}

static INLINE float scale_of(Job job) {
    return job.flip < 0 ? 1.0f / LENGTH : 1;
}

// What the last butterflies leave to do.
static INLINE Complex finished(Job job, Complex z, uint at, uint count) {
    if (PADDED > LENGTH) z = times(conjugate(z), look_up(job.chirp, at, count));
    const float scale = scale_of(job);
    return make_complex(z.re * scale, z.im * (scale * job.flip));
}

// The points of a result that are written at all.
#define KEPT (WRITES == HALF_OF_ODD ? LENGTH / 2 + 1 : LENGTH * STRIDE)

// TANGLED is the Z of untangle_pair(), with Z[0] again at its end.
static INLINE void write_points(Job job, Complex z, size_t signal, uint at, uint count) {
    global float* x = job.output + signal * floats_in_signal(WRITES);
    global float* point = x + (size_t)2 * at;
    if (WRITES != BETWEEN_PASSES) {
        if (KEPT < (ulong)PADDED * STRIDE) count = count_below(KEPT, at, count);
        if (LANES > 1 && count == 0) return;
        z = finished(job, z, at, count);
    }
    if (WRITES == REAL_POINTS) {
        store_reals(z.re, x + at, count);
    } else if (is_misaligned(WRITES, job.output)) {
        store_reals(z.re, point, count);
        store_reals(z.im, point + 1, count);
    } else {
        store_points(WRITES == HALF_OF_ODD ? real_at_zero(z, at) : z, point, 1, count);
        if (WRITES == TANGLED && at == 0) store_points(z, x + 2 * LENGTH, 1, min(count, 1u));
    }
}

#define PAIRS (LENGTH / 2 + 1)

// Where a signal takes several passes, Z[k] and Z[LENGTH - k] come from different groups. So
// untangling them takes a launch of its own. An item takes `pairs` of them.
kernel void untangle(global const float* input, ulong input_offset, global float* output,
                     ulong output_offset, uint pairs) {
    if (WRITES != TANGLED) return;
    const uint share = GROUP * pairs, groups_a_signal = (PAIRS + share - 1) / share;
    const size_t signal = get_group_id(0) / groups_a_signal;
    const uint begin = get_group_id(0) % groups_a_signal * share;
    const uint end = begin + count_below(PAIRS, begin, share);
    input += input_offset + signal * floats_in_signal(TANGLED);
    output += output_offset + signal * floats_in_signal(HALF_OF_EVEN);
    for (uint k = begin + get_local_id(0) * LANES; k < end; k += GROUP * LANES) {
        const uint count = count_below(end, k, LANES);
        Complex low = load_points(input + 2 * k, 1, 0, count);
        Complex high = load_points(input + 2 * (LENGTH - k), -1, 0, count);
        untangle_pair(&low, &high, twiddle((int)k + LANE_NUMBERS, 2 * LENGTH));
        store_points(high, output + 2 * (LENGTH - k), -1, count);
        store_points(low, output + 2 * k, 1, count);
    }
}

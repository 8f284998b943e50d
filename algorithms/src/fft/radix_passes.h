// How the steps of mixed radix divide a transform into passes. Nothing here calls OpenCL.
#pragma once

#include "../core/steps.h"
#include "ocia/fft.h"

namespace ocia::detail {

#include "../../../kernels/algorithms/fft/formats.h"

// The complex transforms along the rows of a batch, or along its columns.
struct Axis {
    size_t length;
    size_t stride;  // from one point of a signal to the next; so many signals are interleaved
    Format signal, spectrum;
    size_t padded = 0;                             // more than `length` for Bluestein's method
    std::vector<size_t> radices = {};              // one for each pass; their product is `padded`
    std::vector<std::vector<size_t>> stages = {};  // of each radix
};

// One launch. radix_pass.cl explains the fields.
struct RadixPass {
    size_t length, padded, stride, done, radix;
    Format reads, writes;
    bool convolves;
    std::vector<size_t> stages;

    size_t width() const { return padded / radix * stride; }
};

// What the host has to know of a step's kernel.
struct RadixKernel {
    // That has a butterfly. A length with a larger prime factor needs Bluestein's method.
    size_t (*largest_prime)(const Tuning&);
    // The largest radix for a tile of whole signals, and for one of neighbouring columns.
    size_t (*longest_signal)(const Tuning&);
    size_t (*longest_column)(const Tuning&);
    std::string (*options)(const RadixPass&, const Tuning&);
    size_t (*groups)(const RadixPass&, const Tuning&, size_t signals);
};

// In tiles.cpp.
extern const RadixKernel LOCAL_TILES, SIMD_TILES;
size_t local_tile_bytes(const Tuning& tuning);

size_t largest_prime_factor(size_t length);

// The radices of the butterflies that make up a pass, in their order.
std::vector<size_t> stages_of(size_t radix, const Tuning& tuning);

// The most that one of `items` holds in any stage, in a tile of so many points.
size_t points_of_item(const std::vector<size_t>& stages, size_t points, size_t items);

// Fills in `padded`, `radices` and `stages`.
Axis plan_axis(Axis axis, const RadixKernel& kernel, const Tuning& tuning);

std::vector<RadixPass> passes_of(const Axis& axis, FftDirection direction);

// The macros of radix_pass.cl.
std::string pass_options(const RadixPass& pass);

size_t floats_in_signal(const RadixPass& pass, Format format);

}  // namespace ocia::detail

#pragma once

#include "../core/commands.h"
#include "ocia/fft.h"
#include "radix_passes.h"

namespace ocia {
namespace detail {

#include "../../../kernels/algorithms/fft/pass.h"

struct FftProblem {
    size_t length, max_batch;
    size_t rows = 1;  // of `length` points each
    bool is_real = false;

    size_t spectrum_length() const { return is_real ? length / 2 + 1 : length; }
    bool is_complex_1d() const { return rows == 1 && !is_real; }
    ProblemKey key() const;
};

struct FftArguments {
    float flip;  // as in Pass
    BufferAt input;
    size_t batch;
    BufferAt output;
};

struct FftStep : StepOf<Fft, FftProblem, FftArguments> {
    using StepOf::StepOf;
    // The most levels of butterflies that one launch can do, for a length of 2^length_bits.
    cl_uint (*most_levels)(const Tuning&, cl_uint length_bits) = nullptr;
    const RadixKernel* radix_kernel = nullptr;  // in place of that, for a step of mixed radix
};

const Ladder<FftStep>& fft_ladder();
std::vector<Row> fft_table(const DeviceTraits& device, const FftProblem& problem);

// In tile_choice.cpp. The sizes count points. The usual tile fits the 48 KiB of a work-group.
constexpr size_t USUAL_TILE = 5120, LARGEST_TILE = 21504;
Tuning mixed_radix_tile(const DeviceTraits& device, const FftProblem& problem, size_t largest_tile);

inline bool is_power_of_two(size_t value) {
    return (value & (value - 1)) == 0;
}

// In passes.cpp, for the steps that are built on powers of two.
cl_uint log2_of(size_t value);  // rounded up
size_t padded_length(size_t length);
std::vector<Pass> plan_passes(cl_uint most_levels, cl_uint length_bits);
void prepare_passes(Fft* plan);
void enqueue_transform(const Fft& plan, Commands* commands, const FftArguments& call);

// The transforms along the rows or along the columns, ready to launch.
struct BuiltAxis {
    Axis axis;
    std::vector<RadixPass> passes[2];  // by FftDirection
    std::vector<const Plan*> programs[2];
    size_t signals_at_once = 0;
    cl_mem chirp = nullptr, filter = nullptr;
};

// In mixed_radix.cpp and bluestein.cpp, for the steps of mixed radix.
std::string first_pass_options(const RadixKernel& kernel, const FftProblem& problem,
                               const Tuning& tuning);
void prepare_axes(Fft* plan);
void enqueue_axes(const Fft& plan, Commands* commands, const FftArguments& call);
void prepare_chirp_and_filter(Fft* plan, BuiltAxis* built);

}  // namespace detail

struct Fft : detail::Plan {
    detail::FftProblem problem;
    const detail::FftStep* step;
    std::vector<detail::Pass> passes;
    cl_mem spare;                  // the passes go back and forth between this and their output
    cl_mem chirp, filter, copies;  // for Bluestein's method; the copies are the padded signals

    // For the steps of mixed radix, with `spare`.
    std::vector<detail::BuiltAxis> axes;  // the rows, and in 2D the columns
    cl_mem second_spare;                  // where the output cannot hold what lies between passes
    cl_mem half_spectra;                  // between the columns and the rows of a real inverse
};

}  // namespace ocia

#include <algorithm>

#include "../core/hopper.h"
#include "fft_plan.h"

namespace ocia::detail {

// A row of a tile has to be 8 columns wide to fill a cache line, or a SIMD register.
static cl_uint levels_in_8_columns(const Tuning& tuning, cl_uint) {
    return std::max(log2_of(tuning.group_size * tuning.per_item), 7u) - 3;
}

// A tile that holds whole signals does all their levels.
static cl_uint levels_in_tile(const Tuning& tuning, cl_uint length_bits) {
    const cl_uint tile_bits = log2_of(tuning.group_size * tuning.per_item);
    return length_bits <= tile_bits ? tile_bits : levels_in_8_columns(tuning, length_bits);
}

// The first kernel does a pass.
static FftStep in_passes(const char* name, const char* file, const char* idea) {
    FftStep step(name, file, idea);
    step.kernels = {"fft_pass", "transform_short", "make_chirp", "multiply"};
    step.options = [](const FftProblem&, const Tuning&) { return std::string(); };
    step.obstacle = [](const DeviceTraits&, const FftProblem& problem) {
        return problem.is_complex_1d() ? nullptr : "does no real or 2D transforms";
    };
    step.prepare = prepare_passes;
    step.enqueue = enqueue_transform;
    return step;
}

static FftStep radix2() {
    FftStep step = in_passes("radix2", "fft/1_radix2.cl", "a launch for each level of butterflies");
    step.tuning.per_item = 2;
    step.most_levels = [](const Tuning&, cl_uint) { return 1u; };
    return step;
}

static FftStep registers() {
    FftStep step =
        in_passes("registers", "fft/2_registers.cl", "four levels at a time in registers");
    step.tuning.group_size = 128;
    step.tuning.per_item = 16;
    step.most_levels = [](const Tuning&, cl_uint) { return 4u; };
    return step;
}

static FftStep with_local_tile(const char* name, const char* file, const char* idea) {
    FftStep step = in_passes(name, file, idea);
    step.tuning.per_item = 16;
    step.local_bytes = [](const Tuning& tuning) {
        return SLOTS_FOR(tuning.group_size) * sizeof(cl_float2);
    };
    step.most_levels = levels_in_tile;
    return step;
}

static FftStep local() {
    return with_local_tile("local", "fft/3_local.cl", "items swap points in local memory");
}

static FftStep constants() {
    FftStep step = with_local_tile("constants", "fft/4_constants.cl", "compiled for one length");
    step.kernels[0] = "constant_pass";
    step.min_group_size = 32;  // with fewer, a pass may have to skip levels
    step.options = [](const FftProblem& problem, const Tuning& tuning) {
        const cl_uint bits = std::max(log2_of(padded_length(problem.length)), 4u);
        const std::vector<Pass> passes = plan_passes(levels_in_tile(tuning, bits), bits);
        return define("LENGTH_BITS", bits) + define("FIRST_RADIX_BITS", passes.front().radix_bits) +
               define("LAST_RADIX_BITS", passes.back().radix_bits);
    };
    return step;
}

static FftStep cpu() {
    FftStep step = in_passes("cpu", "fft/5_cpu.cl", "eight columns at once in SIMD registers");
    step.tuning.group_size = 1;
    step.tuning.per_item = 8192;
    step.most_levels = levels_in_8_columns;
    return step;
}

template <const RadixKernel& KERNEL>
static FftStep of_mixed_radix(const char* name, const char* file, const char* idea) {
    FftStep step(name, file, idea);
    step.kernels = {"radix_pass", "untangle"};
    step.radix_kernel = &KERNEL;
    step.options = [](const FftProblem& problem, const Tuning& tuning) {
        return first_pass_options(KERNEL, problem, tuning);
    };
    step.prepare = prepare_axes;
    step.enqueue = enqueue_axes;
    return step;
}

static FftStep mixed_radix() {
    FftStep step = of_mixed_radix<LOCAL_TILES>("mixed_radix", "fft/6_mixed_radix.cl",
                                               "butterflies of many sizes");
    step.tuning.per_item = 20;
    step.variants = {{256, 20}, {128, 20}, {256, 10}, {64, 10}};
    step.local_bytes = local_tile_bytes;
    return step;
}

static FftStep large_tiles() {
    FftStep step = of_mixed_radix<LOCAL_TILES>("large_tiles", "fft/8_large_tiles.cl",
                                               "the same in all of Hopper's local memory");
    step.nvidia_generation = HOPPER;
    step.needs_hopper = true;
    // Left alone, the compiler takes so many registers that a compute unit holds only one group. It
    // has 227 KiB of local memory, and four times 512 registers for each lane of a warp.
    step.most_registers = [](const Tuning& tuning) -> size_t {
        const size_t by_memory = (227 << 10) / (local_tile_bytes(tuning) + 1024);
        const size_t by_registers = 65536 / (tuning.group_size * (2 * tuning.per_item + 16));
        const size_t groups = std::max<size_t>(std::min(by_memory, by_registers), 1);
        return std::min<size_t>(512 / divide_up(groups * tuning.group_size, 128) / 8 * 8, 255);
    };
    step.tuning = {512, 20};
    step.variants = {{256, 28}, {512, 20}, {768, 28}, {1024, 20}};
    return step;
}

static FftStep cpu_mixed() {
    FftStep step = of_mixed_radix<SIMD_TILES>("cpu_mixed", "fft/7_cpu_mixed.cl",
                                              "the same butterflies in SIMD registers");
    step.listed_name = "cpu";
    step.tuning = {1, 16384};
    step.obstacle = [](const DeviceTraits& device, const FftProblem&) {
        return device.cuts_long_loops ? "takes llvmpipe too long to compile" : nullptr;
    };
    return step;
}

const Ladder<FftStep>& fft_ladder() {
    static const Ladder<FftStep> ladder(
        fft_table, {radix2(), registers(), local(), constants(), cpu(), mixed_radix(),
                    large_tiles(), cpu_mixed()});
    return ladder;
}

}  // namespace ocia::detail

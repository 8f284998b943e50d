// The limits for GPUs were measured on an H200. docs/gemm.md lists the rules.

#include <algorithm>

#include "../core/hopper.h"
#include "launches.h"
#include "tiles.h"

namespace ocia::detail {

// The multiply-adds for each element of A and B. Packing has to be paid for out of these.
static double uses_of_an_element(size_t m, size_t n) {
    return double(m) * double(n) / double(std::max<size_t>(m + n, 1));
}

// In millions, for each compute unit. One million takes about as long as three launches.
static double multiply_adds(const DeviceTraits& device, const GemmProblem& problem) {
    const double all =
        double(problem.batch) * double(problem.m) * double(problem.n) * double(problem.k);
    return all / 0x1p20 / double(device.compute_units);
}

static bool packing_pays(const DeviceTraits& device, const GemmProblem& problem) {
    // With 64 terms, storing C takes longer than the arithmetic.
    return uses_of_an_element(problem.m, problem.n) >= 128 && problem.k > 64 &&
           multiply_adds(device, problem) > 1;
}

// Beside tensor_direct, wgmma loses time in packing and in storing C. Each of the two terms is one
// of those losses, as a share of what it gains in arithmetic.
static bool packing_pays_on_hopper(const DeviceTraits& device, const GemmProblem& problem) {
    return multiply_adds(device, problem) > 3 &&
           145 / uses_of_an_element(problem.m, problem.n) + 100 / double(problem.k) <= 1;
}

// On Hopper, tensor_direct is the faster wherever its tiles and its K-tiles are not nearly empty.
static bool is_too_thin_for_tiles(const GemmProblem& problem, bool has_tensor_direct) {
    const size_t shorter = std::min(problem.m, problem.n), longer = std::max(problem.m, problem.n);
    if (shorter > 8) return longer <= 16 && problem.k <= 128;
    // `thin` would store a few columns of a tall C with gaps.
    if (problem.k <= MOST_SHALLOW_TERMS && problem.n > 4 && problem.m >= 64) return false;
    return !has_tensor_direct || shorter == 1 || longer <= 32 ||
           problem.k <= (shorter <= 4 ? 96 : 16);
}

std::vector<Row> gemm_table(const DeviceTraits& device, const GemmProblem& problem) {
    const bool has_tensor_cores = device.nvidia_generation >= 8 && !problem.exact_products;
    const bool is_hopper = has_tensor_cores && device.nvidia_generation == HOPPER;
    const bool is_small_batch =
        problem.batch > 1 && std::max(problem.m, problem.n) <= 32 && problem.k <= 128;

    // Tiles of 128x128 read the least, but a GPU needs about one for each compute unit. A long sum
    // supplies more of them, in its parts.
    const double large_tiles = double(tiles_of(problem, {128, 128})) / double(device.compute_units);
    const bool is_small = !device.is_cpu && large_tiles < 1 && problem.k < 8192;
    const bool is_small_for_wgmma = large_tiles <= 0.5 && problem.k < 2048;

    const Tuning thin = thin_block(problem), direct = direct_tile(device, problem);
    const Tuning tensor_direct = tensor_direct_tile(device, problem);
    const Tuning tensor_64x64 = block_of(0, 4, 8), half_as_high = {128};
    const Tuning avx512 = block_of(0, 8, 32), few_turns = with_tile_cols({}, CPU_FEW_TURNS_SIDE);
    return {
        {device.cuts_long_loops, "cpu", few_turns},
        {device.is_cpu && device.vector_floats >= 16, "cpu", avx512},
        {device.is_cpu, "cpu"},
        {is_too_thin_for_tiles(problem, is_hopper), "thin", thin},
        {problem.k <= MOST_SHALLOW_TERMS, "shallow", shallow_tile(problem)},
        {is_small_batch, "direct", direct},
        {is_hopper && !packing_pays_on_hopper(device, problem), "tensor_direct", tensor_direct},
        {is_hopper && is_small_for_wgmma, "wgmma", half_as_high},
        {is_hopper, "wgmma"},
        {!packing_pays(device, problem), "direct", direct},
        {has_tensor_cores && is_small, "half_pairs", tensor_64x64},
        {has_tensor_cores, "half_pairs"},
        {has_tensor_cores && is_small, "tensor_cores", tensor_64x64},
        {has_tensor_cores, "tensor_cores"},
        {is_small, "double_buffered", half_as_high},
        {true, "double_buffered"},
        {true, "direct", direct},
        {true, "register_tiles"},
        {true, "coalesced"},
        // These two are here for their tunings, in case they are asked for by name.
        {is_hopper, "tensor_direct", tensor_direct},
        {std::min(problem.m, problem.n) <= 8, "thin", thin},
    };
}

// Long lines need many warps, or packing a small matrix would leave most of the device idle.
size_t pack_group_size(const GemmProblem& problem) {
    return problem.k >= 1024 ? 512 : 256;
}

// Matrices that fit the cache are as quick to read where they are, except for a transposed A.
bool is_worth_packing_on_cpu(size_t m, size_t n, size_t k, bool a_is_transposed) {
    const bool outgrow_cache = k >= 128 && uint64_t(m + n) * k >= 2000000;
    return uses_of_an_element(m, n) >= 160 && (outgrow_cache || (a_is_transposed && k >= 32));
}

}  // namespace ocia::detail

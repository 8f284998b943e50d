// The rules for GPUs weigh bytes, arithmetic and launches. docs/gemm.md lists them.

#include <math.h>

#include <algorithm>

#include "../core/hopper.h"
#include "launches.h"

namespace ocia::detail {

// Adding up the parts of a split sum takes another launch, which only a long sum pays for.
static const size_t SHORTEST_TO_SPLIT = 512, SHORTEST_PART = 64;

static uint64_t tiles_of(const GemmProblem& problem, GemmTile tile) {
    return uint64_t(problem.batch) * divide_up(problem.m, tile.rows) *
           divide_up(problem.n, tile.cols);
}

static size_t most_parts(size_t k) {
    return k < knob("TOSPLIT", SHORTEST_TO_SPLIT) ? 1 : k / knob("PART", SHORTEST_PART);
}

// The multiply-adds for each element of A and B. Packing has to be paid for out of these.
static double uses_of_an_element(size_t m, size_t n) {
    return double(m) * double(n) / double(std::max<size_t>(m + n, 1));
}

// The block has all the thin factor's lines, so that the wide factor is read only once.
static Tuning thin_block(const GemmProblem& problem) {
    const size_t thin = std::min(problem.m, problem.n), wide = std::max(problem.m, problem.n);
    // Tiny matrices are read as a whole anyway. With a result an item, their stores are coalesced.
    if (wide == 1 || (wide <= 8 && problem.k <= 32)) return block_of(0, 1, 1);
    const size_t thin_lines = thin <= 1 ? 1 : thin <= 4 ? 4 : 8;
    const size_t wide_lines = thin == 1 && wide < knob("SINGLE", 128) ? 1 : thin_lines == 8 ? 2 : 4;
    return problem.m <= problem.n ? block_of(0, thin_lines, wide_lines)
                                  : block_of(0, wide_lines, thin_lines);
}

static size_t tile_side_for(size_t side) {
    return side <= 16 ? 16 : side <= 32 ? 32 : side <= 64 ? 64 : 128;
}

// The largest tile, up to 64x128, that C fills and that leaves a group for each compute unit.
static Tuning direct_tile(const DeviceTraits& device, const GemmProblem& problem) {
    GemmTile tile = {tile_side_for(problem.m), tile_side_for(problem.n)};
    const auto is_too_large = [&] {
        const size_t area = tile.rows * tile.cols;
        const double groups = double(tiles_of(problem, tile)) * double(most_parts(problem.k));
        return area > 8192 || (area > 1024 && groups < double(device.compute_units));
    };
    while (is_too_large()) (tile.rows >= tile.cols ? tile.rows : tile.cols) /= 2;

    const size_t area = tile.rows * tile.cols;
    const size_t item_rows = area >= 4096 ? 8 : 4, item_cols = area >= 8192 ? 8 : 4;
    Tuning tuning = block_of(area / (item_rows * item_cols), item_rows, item_cols);
    tuning.tile_side = tile.cols;
    return tuning;
}

// The largest of three tiles that C fills and that leaves two groups for each compute unit.
static Tuning tensor_direct_tile(const DeviceTraits& device, const GemmProblem& problem) {
    const size_t longer = std::max(problem.m, problem.n), shorter = std::min(problem.m, problem.n);
    const auto fills_device = [&](size_t wide, size_t narrow) {
        const double tiles = double(divide_up(longer, wide)) * double(divide_up(shorter, narrow));
        return tiles * double(problem.batch) * double(most_parts(problem.k)) >= double(2 * device.compute_units);
    };
    const bool is_three_narrow = shorter > 64 && shorter <= knob("THREE", 96);
    const size_t narrow = shorter > 32 && !is_three_narrow && fills_device(64, 64) ? 64 : 32;
    const size_t wide = narrow == 32 && longer > 64 && fills_device(128, 32) ? 128 : 64;
    Tuning tuning = block_of(2 * wide, 4, narrow / 8);
    tuning.tile_side = problem.m >= problem.n ? narrow : wide;
    return tuning;
}

static Tuning shallow_tile(const GemmProblem& problem) {
    const size_t cols = tile_side_for(problem.n);
    Tuning tuning = block_of(128, problem.k <= 4 || cols == 16 ? 16 : 32, 1);
    tuning.tile_side = cols;
    return tuning;
}

std::vector<Row> gemm_table(const DeviceTraits& device, const GemmProblem& problem) {
    const size_t m = problem.m, n = problem.n, k = problem.k;
    const double units = double(device.compute_units);
    const double multiply_adds = double(problem.batch) * double(m) * double(n) * double(k);
    const size_t shorter = std::min(m, n), longer = std::max(m, n);
    const bool is_thin = shorter <= 8, is_tiny = longer <= 16 && k <= 128;
    const bool is_narrow = uses_of_an_element(m, n) < 128;
    const bool is_shallow = k <= 64;  // storing C takes longer than the arithmetic
    const bool is_brief = multiply_adds <= units * 0x1p20;  // about as long as three launches

    // Tiles of 128x128 read the least, but a GPU needs at least one for each compute unit. A long
    // sum supplies more of them, where gemm_part_length splits it.
    const double large_tiles = double(tiles_of(problem, {128, 128}));
    const bool is_split = k > 32768 || 2 * large_tiles <= units;
    const size_t long_parts = is_split ? k / 8192 + 1 : 1;
    const bool is_small = !device.is_cpu && large_tiles * double(long_parts) < units;
    const bool has_tensor_cores = device.nvidia_generation >= 8 && !problem.exact_products;

    const bool is_hopper = has_tensor_cores && device.nvidia_generation == HOPPER;
    const Tuning tensor_direct = tensor_direct_tile(device, problem);
    const Tuning tensor_64x64 = block_of(0, 4, 8), portable_64x128 = {128};
    const Tuning avx512 = block_of(0, 8, 32), direct = direct_tile(device, problem);
    Tuning few_turns;
    few_turns.tile_side = CPU_FEW_TURNS_SIDE;
    return {
        {device.cuts_long_loops, "cpu", few_turns},
        {device.is_cpu && device.vector_floats >= 16, "cpu", avx512},
        {device.is_cpu, "cpu"},
        {is_thin && (!is_hopper || shorter == 1 || longer <= 32 || k <= (shorter <= 4 ? 96 : 16)), "thin", thin_block(problem)},
        {is_tiny, "thin", block_of(0, 4, 4)},
        {k <= MOST_SHALLOW_TERMS, "shallow", shallow_tile(problem)},
        {longer <= 32 && k <= 128 && problem.batch > 1, "direct", direct},
        {is_hopper && (145 / uses_of_an_element(m, n) + 100 / double(k) > 1 || multiply_adds <= 3 * units * 0x1p20), "tensor_direct", tensor_direct},
        {is_hopper && is_small && k < 2048, "wgmma", {128}},
        {is_hopper, "wgmma"},
        {is_thin, "thin", thin_block(problem)},
        {is_narrow || is_shallow || is_brief, "direct", direct},
        {has_tensor_cores && is_small, "half_pairs", tensor_64x64},
        {has_tensor_cores, "half_pairs"},
        {has_tensor_cores && is_small, "tensor_cores", tensor_64x64},
        {has_tensor_cores, "tensor_cores"},
        {is_small, "double_buffered", portable_64x128},
        {true, "double_buffered"},
        {true, "direct", direct},
        {true, "register_tiles"},
        {true, "coalesced"},
        {true, "tensor_direct", tensor_direct},
        {true, "thin", thin_block(problem)},
    };
}

size_t pack_group_size(const GemmProblem& problem) {
    return knob("PACK", problem.k >= 1024 ? 512 : 256);
}

// Matrices that fit the cache are as quick to read where they are, except for a transposed A.
bool is_worth_packing_on_cpu(size_t m, size_t n, size_t k, bool a_is_transposed) {
    const bool outgrow_cache = k >= 128 && uint64_t(m + n) * k >= 2000000;
    return uses_of_an_element(m, n) >= 160 && (outgrow_cache || (a_is_transposed && k >= 32));
}

// A GPU runs its groups in waves, and a last wave that is not full wastes time. This gives the number
// of parts, from `least` on, with which the waves end soonest. Times are counted in values of k.
static size_t parts_for_waves(uint64_t groups, size_t wave, size_t k, size_t least) {
    const double start_of_group = double(knob("START", 256)), launch = 256;
    const auto time_of = [&](size_t parts) {
        const double waves = ceil(double(groups) * double(parts) / double(wave));
        return waves * (double(k) / double(parts) + start_of_group) + (parts > 1 ? launch : 0);
    };
    size_t best = least;
    for (size_t waves = 1; waves <= knob("WAVES", 4); waves++) {
        const size_t parts = std::min(size_t(waves * wave / groups), most_parts(k));
        if (parts > least && time_of(parts) < time_of(best)) best = parts;
    }
    return best;
}

// A sum is split if it is too long for one work-group, or if C has too few tiles to fill the device.
size_t gemm_part_length(const DeviceTraits& device, const GemmProblem& problem,
                        const GemmStep& step, GemmTile tile) {
    const size_t k = problem.k;
    size_t parts = k > step.longest_sum ? divide_up(k, step.longest_sum / 2) : 1;

    if (device.cuts_long_loops) {
        const size_t other_turns = 16384;
        const size_t longest = (MAX_LOOP_TURNS - other_turns) / step.turns_per_k;
        parts = std::max(parts, divide_up(k, longest / PACK_SIDE * PACK_SIDE));
    }

    const uint64_t groups = tiles_of(problem, tile);
    const size_t wave = knob("PERUNIT", step.groups_per_unit(tile)) * device.compute_units;
    if (groups == 0) return k;
    if (device.is_cpu) {
    if (4 * groups <= wave) parts = std::max(parts, std::min(size_t(wave / groups), k < 1024 ? 1 : k / 256));
    } else {
        parts = parts_for_waves(groups, wave, k, parts);
    }
    return parts <= 1 ? k : next_multiple(divide_up(k, parts), PACK_SIDE);
}

}  // namespace ocia::detail

#include <algorithm>

#include "../core/hopper.h"
#include "launches.h"

namespace ocia::detail {

static std::string options(const GemmProblem&, const Tuning& tuning) {
    const GemmTile block = item_block(tuning);
    return define("ITEM_ROWS", block.rows) + define("ITEM_COLS", block.cols);
}

// As TILE_ROWS and TILE_COLS in shared.cl.
static GemmTile tile_of(const Tuning& tuning, size_t max_across) {
    const size_t across = std::min(tuning.group_size, max_across);
    const GemmTile block = item_block(tuning);
    return {tuning.group_size / across * block.rows, across * block.cols};
}

static GemmStep in_tiles(const char* name, const char* file, const char* idea) {
    GemmStep step(name, file, idea);
    step.kernels = {"multiply", "add_parts"};
    step.tuning.item_rows = 1;
    step.options = options;
    step.tile = [](const Tuning& tuning, const GemmProblem&) {
        return tile_of(tuning, PORTABLE_ACROSS);
    };
    step.prepare = prepare_gemm;
    step.enqueue = multiply_in_tiles;
    return step;
}

template <size_t COUNT>
static size_t at_any_tile(GemmTile) {
    return COUNT;
}

// ---- The steps that read A and B where they are ----

static GemmStep naive() {
    return in_tiles("naive", "gemm/1_naive.cl", "a result an item");
}

static GemmStep coalesced() {
    return in_tiles("coalesced", "gemm/2_coalesced.cl", "neighbours read neighbours");
}

static GemmStep local_tiles() {
    GemmStep step =
        in_tiles("local_tiles", "gemm/3_local_tiles.cl", "a group shares what it reads");
    step.turns_per_k = 4;
    return step;
}

static GemmStep register_tiles() {
    GemmStep step = in_tiles("register_tiles", "gemm/4_register_tiles.cl", "8x8 results an item");
    step.tuning = block_of(256, 8, 8);
    step.variants = {block_of(256, 8, 8), block_of(64, 8, 8)};
    step.turns_per_k = 9;
    return step;
}

// ---- The steps that first pack A and B into panels ----

static bool always(const GemmProblem&) {
    return true;
}

static GemmStep double_buffered() {
    GemmStep step =
        in_tiles("double_buffered", "gemm/5_double_buffered.cl", "vector loads, prefetched");
    step.kernels.push_back("pack");
    step.tuning = block_of(256, 8, 8);
    step.variants = {block_of(256, 8, 8), block_of(128, 8, 8), block_of(64, 8, 8)};
    step.turns_per_k = 2;
    step.packs = always;
    step.padding = [](const Tuning&, GemmTile tile) {
        return GemmTile{next_multiple(tile.rows, PACK_SIDE), next_multiple(tile.cols, PACK_SIDE)};
    };
    step.enqueue = multiply_panels;
    return step;
}

static GemmStep cpu() {
    GemmStep step = in_tiles("cpu", "gemm/8_cpu.cl", "packed panels, SIMD registers");
    step.kernels = {"pack",          "multiply",      "multiply_direct",
                    "multiply_dots", "multiply_rows", "add_parts"};
    step.tuning = with_tile_cols(block_of(1, 6, 16), 192);
    step.variants = {step.tuning, with_tile_cols(block_of(1, 8, 32), 192)};
    step.longest_sum = 32768;  // each of its kernels adds up short runs first
    step.turns_per_k = 128;    // with the small tiles that such a device gets
    step.groups_per_unit = at_any_tile<4>;
    step.options = [](const GemmProblem& problem, const Tuning& tuning) {
        return options(problem, tuning) + define("SIDE", tuning.tile_side);
    };
    step.tile = [](const Tuning&, const GemmProblem&) {
        return GemmTile{CPU_SMALL_TILE, CPU_SMALL_TILE};
    };
    step.packs = [](const GemmProblem& problem) {
        return is_worth_packing_on_cpu(problem.m, problem.n, problem.k, true);
    };
    step.padding = [](const Tuning& tuning, GemmTile) { return item_block(tuning); };
    step.enqueue = multiply_on_cpu;
    return step;
}

// ---- The steps on tensor cores ----

static const char* inexact_obstacle(const DeviceTraits&, const GemmProblem& problem) {
    return problem.exact_products ? "multiplies on tensor cores, which exact_products rules out"
                                  : nullptr;
}

static GemmStep on_tensor_cores(const char* name, const char* file, const char* idea) {
    GemmStep step = in_tiles(name, file, idea);
    step.kernels = {"pack", "multiply_fragments", "add_parts"};
    step.nvidia_generation = 8;
    step.tuning = block_of(128, 8, 16);
    step.variants = {block_of(128, 8, 16), block_of(128, 4, 8)};
    step.longest_sum = 32768;  // they round once for 16 terms
    step.obstacle = inexact_obstacle;
    step.options = [](const GemmProblem& problem, const Tuning& tuning) {
        return options(problem, tuning) + define("PACK_GROUP", pack_group_size(problem));
    };
    step.tile = [](const Tuning& tuning, const GemmProblem&) {
        return tile_of(tuning, TENSOR_ACROSS);
    };
    step.packs = always;
    step.padding = [](const Tuning&, GemmTile tile) { return tile; };
    step.enqueue = multiply_fragments;
    return step;
}

static GemmStep tensor_cores() {
    return on_tensor_cores("tensor_cores", "gemm/6_tensor_cores.cl", "three TF32 products");
}

static GemmStep half_pairs() {
    GemmStep step =
        on_tensor_cores("half_pairs", "gemm/7_half_pairs.cl", "three products of scaled halves");
    step.has_line_scales = true;
    return step;
}

static GemmStep wgmma() {
    GemmStep step = on_tensor_cores("wgmma", "gemm/11_wgmma.cl", "half pairs, in the background");
    step.nvidia_generation = HOPPER;
    step.needs_hopper = true;
    step.tuning = block_of(256, 4, 16);
    step.variants = {block_of(256, 4, 16), block_of(128, 4, 16)};
    step.k_padding = WGMMA_DEPTH;
    step.has_line_scales = true;
    step.groups_per_unit = at_any_tile<1>;
    return step;
}

// ---- The steps for products that are far from square ----

static size_t items_across(const Tuning& tuning) {
    return tuning.tile_side / item_block(tuning).cols;
}

static GemmStep direct() {
    GemmStep step = in_tiles("direct", "gemm/9_direct.cl", "no packing, tiles shaped like C");
    step.tuning = with_tile_cols(block_of(128, 4, 4), 64);
    step.variants = {
        with_tile_cols(block_of(64, 4, 4), 32), with_tile_cols(block_of(128, 4, 4), 64),
        with_tile_cols(block_of(128, 8, 4), 64), with_tile_cols(block_of(128, 8, 8), 128)};
    step.turns_per_k = 32;
    step.groups_per_unit = at_any_tile<6>;
    step.options = [](const GemmProblem& problem, const Tuning& tuning) {
        return options(problem, tuning) + define("MAX_ACROSS", items_across(tuning));
    };
    step.tile = [](const Tuning& tuning, const GemmProblem&) {
        return tile_of(tuning, items_across(tuning));
    };
    return step;
}

static GemmStep tensor_direct() {
    GemmStep step = direct();
    step.name = step.listed_name = "tensor_direct";
    step.file = "gemm/12_tensor_direct.cl";
    step.idea = "no packing, three TF32 products";
    step.kernels[0] = "multiply_direct";
    step.nvidia_generation = HOPPER;
    step.needs_hopper = true;
    step.most_registers = [](const Tuning& tuning) -> size_t {
        return tuning.per_item == 32 ? 168 : 128;
    };
    step.tuning = with_tile_cols(block_of(128, 4, 8), 64);
    step.variants = {with_tile_cols(block_of(128, 4, 4), 32),
                     with_tile_cols(block_of(256, 4, 4), 32), step.tuning};
    step.longest_sum = 32768;
    step.groups_per_unit = [](GemmTile tile) -> size_t {  // as local memory allows
        const size_t lines = tile.rows + tile.cols;
        return lines > 128 ? 2 : lines == 128 ? 3 : 4;
    };
    step.obstacle = inexact_obstacle;
    return step;
}

static GemmStep shallow() {
    GemmStep step = direct();
    step.name = "shallow";
    step.file = "gemm/shallow.cl";
    step.kernels = {"multiply"};
    step.tuning = with_tile_cols(block_of(128, 32, 1), 128);
    step.variants = {with_tile_cols(block_of(128, 16, 1), 128),
                     with_tile_cols(block_of(256, 32, 1), 64)};
    step.obstacle = [](const DeviceTraits&, const GemmProblem& problem) {
        return problem.k > MOST_SHALLOW_TERMS ? "takes only a few terms" : nullptr;
    };
    step.options = [](const GemmProblem& problem, const Tuning& tuning) {
        return options(problem, tuning) + define("MAX_ACROSS", tuning.tile_side) +
               define("DEPTH", next_multiple(std::max<size_t>(problem.k, 1), 4));
    };
    return step;
}

static GemmStep thin() {
    GemmStep step =
        in_tiles("thin", "gemm/10_thin.cl", "teams share sums, for few rows or columns");
    step.kernels = {"multiply_thin", "multiply_dots", "add_parts"};
    step.tuning = block_of(128, 4, 4);
    step.variants = {block_of(128, 4, 4), block_of(64, 4, 4), block_of(128, 8, 2)};
    step.turns_per_k = 32;
    step.groups_per_unit = at_any_tile<8>;
    step.options = [](const GemmProblem& problem, const Tuning& tuning) {
        const GemmTile block = item_block(tuning);
        // About 16 loads: with more, their addresses take too many registers.
        const size_t at_once =
            problem.k <= 4 ? 2 : std::max<size_t>(16 / (block.rows + block.cols), 2);
        return options(problem, tuning) + define("AT_ONCE", at_once) +
               define("DOT_TEAM", dot_team(problem)) + define("DOT_LINES", dot_lines(problem));
    };
    // It has no tiles. This is what a group makes when its teams stand side by side.
    step.tile = [](const Tuning& tuning, const GemmProblem& problem) {
        GemmTile tile = item_block(tuning);
        (problem.m > problem.n ? tile.rows : tile.cols) *= TEAMS_SIDE_BY_SIDE;
        return tile;
    };
    step.longer_parts = dot_part_length;
    step.enqueue = multiply_in_teams;
    return step;
}

const Ladder<GemmStep>& gemm_ladder() {
    static const Ladder<GemmStep> ladder(
        gemm_table,
        {naive(), coalesced(), local_tiles(), register_tiles(), double_buffered(), tensor_cores(),
         half_pairs(), cpu(), direct(), thin(), wgmma(), tensor_direct(), shallow()});
    return ladder;
}

}  // namespace ocia::detail

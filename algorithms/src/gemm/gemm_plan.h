#pragma once

#include <stdint.h>

#include "../core/commands.h"
#include "ocia/gemm.h"

namespace ocia {
namespace detail {

#include "../../../kernels/algorithms/gemm/product.h"

// m and batch are the most that a call may ask for.
struct GemmProblem {
    size_t m, n, k;
    size_t batch = 1;
    bool exact_products = false;

    ProblemKey key() const { return {exact_products ? "gemm exact" : "gemm", {m, n, k, batch}}; }
};

// What a step is given to do in one round of launches.
struct GemmPass {
    Product product;
    Batch batch;
    cl_mem a, b, c, bias;
};

struct GemmTile {
    size_t rows, cols;
};

struct GemmStep : StepOf<Gemm, GemmProblem, GemmPass> {
    using StepOf::StepOf;

    // The part of C that one work-group makes.
    GemmTile (*tile)(const Tuning&, const GemmProblem&) = nullptr;
    // For a step that may pack: whether it does, and what its copies round m and n up to.
    bool (*packs)(const GemmProblem&) = nullptr;
    GemmTile (*padding)(const Tuning&, GemmTile tile) = nullptr;
    size_t k_padding = PACK_SIDE;
    // For a step that needs fewer parts than the plan has for some calls: their length.
    size_t (*longer_parts)(const Gemm&, const GemmPass&) = nullptr;
    bool has_line_scales = false;
    size_t longest_sum = 8192;  // the largest k that one work-group adds up accurately
    size_t turns_per_k = 1;     // of all a work-item's loops together; see MAX_LOOP_TURNS
    // The work-groups that a compute unit runs together.
    size_t (*groups_per_unit)(GemmTile) = [](GemmTile) -> size_t { return 2; };
};

// How a plan divides its work. Each sum is split into parts, which run side by side and are added
// up afterwards. A pass takes as much of the job as the scratch memory has room for.
struct GemmDivision {
    GemmTile tile;
    bool packs;
    size_t parts, part_k;  // the last part may be shorter
    struct {
        size_t batch, rows, cols, parts;
    } pass;
};

// In bytes.
struct GemmScratch {
    uint64_t a_panels, b_panels, a_scales, b_scales, part_sums;

    uint64_t total() const { return a_panels + b_panels + a_scales + b_scales + part_sums; }
};

// The scratch copy of A or of B.
struct Packed {
    cl_mem panels;
    cl_mem scales;  // a LineScale for each line, for half_pairs and wgmma
};

const Ladder<GemmStep>& gemm_ladder();

// tuning.cpp
std::vector<Row> gemm_table(const DeviceTraits& device, const GemmProblem& problem);
size_t pack_group_size(const GemmProblem& problem);
bool is_worth_packing_on_cpu(size_t m, size_t n, size_t k, bool a_is_transposed);

// parts.cpp
size_t gemm_part_length(const DeviceTraits& device, const GemmProblem& problem,
                        const GemmStep& step, GemmTile tile);

// division.cpp, which calls no OpenCL
GemmDivision divide_gemm(const DeviceTraits& device, const GemmProblem& problem,
                         const GemmStep& step, const Tuning& tuning);
GemmScratch gemm_scratch(const GemmStep& step, const Tuning& tuning, const GemmDivision& division);

// passes.cpp
void prepare_gemm(Gemm* plan);
void enqueue_passes(const Gemm& plan, Commands* commands, const GemmCall& call);

// An item keeps a block of rows x cols results in registers.
inline Tuning block_of(size_t group_size, size_t rows, size_t cols) {
    return {group_size, rows * cols, rows};
}

inline Tuning with_tile_cols(Tuning tuning, size_t cols) {
    tuning.tile_side = cols;
    return tuning;
}

inline GemmTile item_block(const Tuning& tuning) {
    return {tuning.item_rows, tuning.per_item / tuning.item_rows};
}

inline size_t next_multiple(size_t count, size_t multiple) {
    return divide_up(count, multiple) * multiple;
}

// As in panels.cl.
inline size_t padded_k(const GemmStep& step, size_t k) {
    return k == 0 ? step.k_padding : next_multiple(k, step.k_padding);
}

}  // namespace detail

struct Gemm : detail::Plan {
    detail::GemmProblem problem;
    const detail::GemmStep* step;
    detail::GemmDivision division;
    detail::Packed a, b;
    cl_mem part_sums;
};

}  // namespace ocia

// The tiles and blocks that suit a product's shape, for the steps that can have several.
#pragma once

#include "gemm_plan.h"

namespace ocia::detail {

// In all products of the batch together.
inline uint64_t tiles_of(const GemmProblem& problem, GemmTile tile) {
    return uint64_t(problem.batch) * divide_up(problem.m, tile.rows) *
           divide_up(problem.n, tile.cols);
}

// Adding up the parts of a split sum takes another launch, which only a long sum pays for.
inline size_t most_parts_on_gpu(size_t k) {
    return k < 512 ? 1 : k / 64;
}

Tuning thin_block(const GemmProblem& problem);
Tuning shallow_tile(const GemmProblem& problem);
Tuning direct_tile(const DeviceTraits& device, const GemmProblem& problem);
Tuning tensor_direct_tile(const DeviceTraits& device, const GemmProblem& problem);

}  // namespace ocia::detail

// How each family of steps runs a pass.
#pragma once

#include "gemm_plan.h"

namespace ocia::detail {

// The side below which the step `cpu` does not shrink its tiles for the sake of more cores.
constexpr size_t CPU_SMALL_TILE = 64;

// The side of its tiles on a device that cuts long loops.
constexpr size_t CPU_FEW_TURNS_SIDE = 48;

// In the step `thin`: the teams that a group has side by side, so that a warp reads one run.
constexpr size_t TEAMS_SIDE_BY_SIDE = 32;

// The largest k of the step `shallow`.
constexpr size_t MOST_SHALLOW_TERMS = 20;

size_t tile_count(const GemmPass& pass, GemmTile tile);

// Packs A and B, with a launch each, and gives the pass that multiplies the copies. A panel has
// `widths` lines. A work-group of pack takes PACK_SIDE values of k, of `group_lines`.
GemmPass pack_panels(const Gemm& plan, Commands* commands, const GemmPass& pass, GemmTile widths,
                     GemmTile group_lines);

// In thin_launches.cpp, for dots.cl.
size_t dot_team(const GemmProblem& problem);
size_t dot_lines(const GemmProblem& problem);
size_t dot_part_length(const Gemm& plan, const GemmPass& job);

// The steps' `enqueue` functions.
void multiply_in_tiles(const Gemm& plan, Commands* commands, const GemmPass& pass);
void multiply_in_teams(const Gemm& plan, Commands* commands, const GemmPass& pass);
void multiply_panels(const Gemm& plan, Commands* commands, const GemmPass& pass);
void multiply_fragments(const Gemm& plan, Commands* commands, const GemmPass& pass);
void multiply_on_cpu(const Gemm& plan, Commands* commands, const GemmPass& pass);

}  // namespace ocia::detail

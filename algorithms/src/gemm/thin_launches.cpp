// The teams of the step `thin`. Their shape depends on the transposes, which only a call knows.

#include <algorithm>

#include "launches.h"

namespace ocia::detail {

// With fewer terms each, the members would spend longer on the team's tree than on their sums.
static const size_t LEAST_TERMS = 16;
// With more, a member's roundings would add up to more than those of the other steps.
static const size_t MOST_TERMS = 512;
// So many neighbouring floats fill a sector, the 32 bytes that a GPU fetches at the least.
static const size_t SECTOR = 8;

static size_t items_to_fill(const Gemm& plan) {
    return 1024 * plan.traits.compute_units;
}

static Operand wide_factor(const Product& product) {
    return product.a.lines > product.b.lines ? product.a : product.b;
}

// ---- dots.cl ----

static bool is_for_dots(const Gemm& plan, const Product& product) {
    return std::min(plan.problem.m, plan.problem.n) == 1 && plan.problem.k >= 2 * SECTOR &&
           wide_factor(product).k_stride == 1;
}

size_t dot_team(const GemmProblem& problem) {
    size_t team = SECTOR;
    while (team < 128 && 2 * team * LEAST_TERMS <= problem.k) team *= 2;
    return team;
}

size_t dot_lines(const GemmProblem& problem) {
    return std::clamp<size_t>(std::max(problem.m, problem.n), 1, 4);
}

static size_t dot_team_size(const Gemm& plan) {
    return std::min(dot_team(plan.problem), plan.tuning.group_size);
}

static size_t dot_teams(const Gemm& plan, const GemmPass& pass) {
    return divide_up(wide_factor(pass.product).lines, dot_lines(plan.problem)) * pass.batch.count *
           pass.batch.parts;
}

// A large team does by itself what a split would do.
size_t dot_part_length(const Gemm& plan, const GemmPass& job) {
    if (!is_for_dots(plan, job.product) || plan.traits.cuts_long_loops) return 0;
    const size_t k = job.product.k, team_size = dot_team_size(plan);
    const size_t parts_to_fill = items_to_fill(plan) / (dot_teams(plan, job) * team_size);
    const size_t parts =
        std::max<size_t>(std::min(parts_to_fill, k / (LEAST_TERMS * team_size)), 1);
    return std::min(next_multiple(divide_up(k, parts), PACK_SIDE), team_size * MOST_TERMS);
}

// ---- 10_thin.cl ----

// A team grows until its loads are coalesced and the device is busy.
static size_t team_size_for(const Gemm& plan, const GemmPass& pass, size_t teams) {
    const Product& product = pass.product;
    const GemmTile block = item_block(plan.tuning);
    const Operand wide = wide_factor(product);
    const size_t blocks =
        divide_up(wide.lines, product.a.lines > product.b.lines ? block.rows : block.cols);
    const size_t side_by_side = wide.k_stride == 1 ? 1 : std::min(blocks, TEAMS_SIDE_BY_SIDE);
    size_t size = 1;
    // Where there is too little work to fill the device, fewer teams stand side by side.
    for (; 2 * size * std::min(side_by_side, SECTOR) <= plan.tuning.group_size; size *= 2) {
        const size_t run = size * side_by_side, terms = product.k / (2 * size);
        const bool is_idle =
            teams * size < items_to_fill(plan) / (2 * run <= plan.tuning.group_size ? 1 : 4);
        const bool is_cheap = run < TEAMS_SIDE_BY_SIDE && terms >= LEAST_TERMS;
        if (!is_cheap && !((run < SECTOR || is_idle) && terms >= LEAST_TERMS / 4)) break;
    }
    return size;
}

void multiply_in_teams(const Gemm& plan, Commands* commands, const GemmPass& pass) {
    const Product& product = pass.product;
    const size_t group_size = plan.tuning.group_size;
    if (is_for_dots(plan, product)) {
        launch(commands, plan, "multiply_dots",
               divide_up(dot_teams(plan, pass), group_size / dot_team_size(plan)),
               {product, pass.batch, pass.a, pass.b, pass.c, pass.bias});
        return;
    }
    const size_t teams = tile_count(pass, item_block(plan.tuning));
    const size_t team_size = team_size_for(plan, pass, teams);
    launch(commands, plan, "multiply_thin", divide_up(teams, group_size / team_size),
           {product, pass.batch, pass.a, pass.b, pass.c, pass.bias, uint(team_size),
            uint(wide_factor(product).k_stride == 1)});
}

}  // namespace ocia::detail

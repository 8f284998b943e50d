// Runs a call pass by pass, with any step, and adds up the parts of split sums.

#include <algorithm>

#include "gemm_plan.h"

namespace ocia::detail {

void prepare_gemm(Gemm* plan) {
    plan->division = divide_gemm(plan->traits, plan->problem, *plan->step, plan->tuning);
    const GemmScratch bytes = gemm_scratch(*plan->step, plan->tuning, plan->division);
    plan->a.panels = add_scratch(plan, size_t(bytes.a_panels));
    plan->b.panels = add_scratch(plan, size_t(bytes.b_panels));
    plan->a.scales = add_scratch(plan, size_t(bytes.a_scales));
    plan->b.scales = add_scratch(plan, size_t(bytes.b_scales));
    plan->part_sums = add_scratch(plan, size_t(bytes.part_sums));
}

static Operand operand_of(size_t lines, size_t stride, bool lines_are_stored_rows) {
    if (lines_are_stored_rows) return {uint(lines), uint(stride), 1};
    return {uint(lines), 1, uint(stride)};
}

// The whole call, as if it were one pass.
static GemmPass whole_job(const GemmProblem& problem, const GemmCall& call) {
    // With alpha 0, an empty sum gives beta C without a look at A or B.
    const uint k = call.alpha == 0 ? 0 : uint(problem.k);
    const Product product = {operand_of(call.m, call.a.stride, call.a.op == AS_STORED),
                             operand_of(problem.n, call.b.stride, call.b.op == TRANSPOSED),
                             k,
                             uint(call.c.stride),
                             k == 0 ? 0 : call.alpha,
                             call.beta,
                             call.bias.buffer != nullptr,
                             call.relu};
    const Batch batch = {{call.a.offset, call.a.batch_stride, 0},
                         {call.b.offset, call.b.batch_stride, 0},
                         {call.c.offset, call.c.batch_stride, 0},
                         call.bias.offset,
                         uint(call.batch),
                         1,
                         k,
                         0};
    return {product, batch, call.a.buffer, call.b.buffer, call.c.buffer, call.bias.buffer};
}

// The share of the job that begins at this matrix, row and column.
static GemmPass share_of(GemmPass job, const GemmDivision& division, ulong matrix, ulong row,
                         ulong col) {
    Product& product = job.product;
    Batch& batch = job.batch;
    batch.count = uint(std::min<ulong>(division.pass.batch, batch.count - matrix));
    product.a.lines = uint(std::min<ulong>(division.pass.rows, product.a.lines - row));
    product.b.lines = uint(std::min<ulong>(division.pass.cols, product.b.lines - col));
    batch.a.offset += matrix * batch.a.batch_stride + row * product.a.line_stride;
    batch.b.offset += matrix * batch.b.batch_stride + col * product.b.line_stride;
    batch.c.offset += matrix * batch.c.batch_stride + row * product.c_stride + col;
    batch.bias_offset += col;
    return job;
}

// Each part is a plain product of its own, with its C in the plan's part_sums.
static void multiply_parts(const Gemm& plan, const GemmDivision& division, Commands* commands,
                           const GemmPass& share) {
    const Operand a = share.product.a, b = share.product.b;
    const ulong results = ulong(a.lines) * b.lines, part_k = division.part_k;

    GemmPass pass = share;
    pass.product = {a, b, uint(part_k), b.lines, 1, 0, false, false};
    pass.c = plan.part_sums;
    Batch& batch = pass.batch;
    batch.a.part_stride = part_k * a.k_stride;
    batch.b.part_stride = part_k * b.k_stride;
    batch.c = {0, division.parts * results, results};
    for (size_t first = 0; first < division.parts; first += division.pass.parts) {
        batch.parts = uint(std::min(division.pass.parts, division.parts - first));
        batch.k = uint(std::min(batch.parts * part_k, share.product.k - first * part_k));
        plan.step->enqueue(plan, commands, pass);
        for (Spacing* spacing : {&batch.a, &batch.b, &batch.c}) {
            spacing->offset += batch.parts * spacing->part_stride;
        }
    }
}

// Few results with many parts leave a GPU idle, unless a team of items shares each result.
static size_t team_for_parts(const Gemm& plan, size_t results, size_t parts) {
    const size_t enough_items = 512 * plan.traits.compute_units, least_parts = 8;
    size_t team_size = 1;
    while (team_size < plan.tuning.group_size && results * team_size < enough_items &&
           team_size * least_parts < parts) {
        team_size *= 2;
    }
    return team_size;
}

// A launch leaves one sum in place of every run of parts. The last launch stores the results.
static void add_parts(const Gemm& plan, size_t parts, Commands* commands, const GemmPass& share) {
    const size_t results =
        size_t(share.batch.count) * share.product.a.lines * share.product.b.lines;
    const size_t team_size = team_for_parts(plan, results, parts),
                 run_length = team_size * PARTS_AN_ITEM;
    for (ulong gap = 1; gap < parts; gap *= run_length) {
        const size_t runs = divide_up(divide_up(parts, size_t(gap)), run_length);
        launch(commands, plan, "add_parts",
               divide_up(results * runs, plan.tuning.group_size / team_size),
               {share.product, share.batch, plan.part_sums, uint(parts), uint(gap), uint(runs),
                uint(team_size), share.c, share.bias});
    }
}

// Fewer parts than the plan's always fit its scratch memory.
static GemmDivision division_for(const Gemm& plan, const GemmPass& job) {
    GemmDivision division = plan.division;
    const size_t part_k = plan.step->longer_parts ? plan.step->longer_parts(plan, job) : 0;
    if (part_k > division.part_k) {
        division.part_k = part_k;
        division.parts = divide_up(job.product.k, part_k);
    }
    return division;
}

void enqueue_passes(const Gemm& plan, Commands* commands, const GemmCall& call) {
    if (commands->status != CL_SUCCESS || call.m == 0 || plan.problem.n == 0 || call.batch == 0)
        return;
    const GemmPass job = whole_job(plan.problem, call);
    const GemmDivision division = division_for(plan, job);
    for (size_t matrix = 0; matrix < call.batch; matrix += division.pass.batch) {
        for (size_t row = 0; row < call.m; row += division.pass.rows) {
            for (size_t col = 0; col < plan.problem.n; col += division.pass.cols) {
                const GemmPass share = share_of(job, division, matrix, row, col);
                if (division.parts == 1 || job.product.k == 0) {
                    plan.step->enqueue(plan, commands, share);
                } else {
                    multiply_parts(plan, division, commands, share);
                    add_parts(plan, division.parts, commands, share);
                }
            }
        }
    }
}

}  // namespace ocia::detail

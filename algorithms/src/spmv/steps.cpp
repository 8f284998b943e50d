#include "spmv_plan.h"

namespace ocia::detail {

static std::string options(const SpmvProblem& problem, const Tuning&) {
    return std::string("-DT=") + element_name(problem.type);
}

static void add_row_starts(Spmv* plan) {
    const SpmvProblem& problem = plan->problem;
    plan->row_starts = add_scratch(plan, (problem.rows + 1) * sizeof(cl_uint), problem.row_starts);
}

// ---- The steps that share out rows ----

static void launch_rows(const Spmv& plan, Commands* commands, const SpmvArguments& call,
                        size_t rows_a_group) {
    launch(
        commands, plan, "multiply", divide_up(plan.problem.rows, rows_a_group),
        {cl_uint(plan.problem.rows), plan.row_starts, call.columns, call.values, call.x, call.y});
}

static SpmvStep by_rows(const char* name, const char* file, const char* idea) {
    SpmvStep step(name, file, idea);
    step.kernels = {"multiply"};
    step.obstacle = [](const DeviceTraits& device, const SpmvProblem& problem) {
        const bool is_cut = device.cuts_long_loops && problem.longest_row >= MAX_LOOP_TURNS;
        return is_cut ? "has a loop as long as a row, which this device would cut short" : nullptr;
    };
    step.options = options;
    step.prepare = add_row_starts;
    return step;
}

static SpmvStep row_an_item() {
    SpmvStep step = by_rows("row_an_item", "spmv/1_row_an_item.cl", "each item walks a row");
    step.enqueue = [](const Spmv& plan, Commands* commands, const SpmvArguments& call) {
        launch_rows(plan, commands, call, plan.tuning.group_size);
    };
    return step;
}

static SpmvStep row_a_group() {
    SpmvStep step = by_rows("row_a_group", "spmv/2_row_a_group.cl", "a small group shares a row");
    step.tuning.group_size = 32;
    step.enqueue = [](const Spmv& plan, Commands* commands, const SpmvArguments& call) {
        launch_rows(plan, commands, call, 1);
    };
    return step;
}

// ---- The steps that share out tiles of entries ----

template <typename Element>
static cl_mem add_scratch_copy(Plan* plan, const std::vector<Element>& contents) {
    return add_scratch(plan, contents.size() * sizeof(Element), contents.data());
}

static void add_tiles(Spmv* plan, TileLimits limits) {
    const SpmvProblem& problem = plan->problem;
    const Tiling tiling = cut_into_tiles(problem.row_starts, cl_uint(problem.rows), limits);
    add_row_starts(plan);
    plan->tile_count = tiling.tiles.size();
    plan->split_row_count = tiling.split_rows.size();
    plan->tiles = add_scratch_copy(plan, tiling.tiles);
    plan->split_rows = add_scratch_copy(plan, tiling.split_rows);
    plan->piece_sums = add_scratch(plan, plan->tile_count * element_size(problem.type));
}

static SpmvStep by_tiles(const char* name, const char* file, const char* idea) {
    SpmvStep step(name, file, idea);
    step.kernels = {"multiply_tiles", "add_pieces"};
    step.options = options;
    step.enqueue = [](const Spmv& plan, Commands* commands, const SpmvArguments& call) {
        launch(commands, plan, "multiply_tiles", plan.tile_count,
               {plan.tiles, plan.row_starts, call.columns, call.values, call.x, plan.piece_sums,
                call.y});
        launch(commands, plan, "add_pieces", plan.split_row_count,
               {plan.split_rows, plan.piece_sums, call.y});
    };
    return step;
}

static SpmvStep balanced() {
    SpmvStep step =
        by_tiles("balanced", "spmv/3_balanced.cl", "tiles of equal work, whatever the rows");
    step.tuning.per_item = 8;
    step.variants = {{64, 8}, {128, 8}, {128, 16}, {256, 4}, {512, 4}};
    step.prepare = [](Spmv* plan) {
        const cl_uint items = cl_uint(plan->tuning.group_size);
        const bool is_nearly_empty = plan->problem.entries <= 2 * plan->problem.rows;
        // Among many rows, one item adds up each, and the others would wait for a long one.
        const cl_ulong rectangle = 4 * plan->tile;
        add_tiles(plan, {is_nearly_empty ? 4 * items : items, cl_uint(plan->tile), rectangle});
    };
    return step;
}

static SpmvStep cpu() {
    SpmvStep step = by_tiles("cpu", "spmv/4_cpu.cl", "one item walks a large tile");
    step.tuning.group_size = 1;
    step.tuning.per_item = 16384;
    step.variants = {{1, 4096}, {1, 65536}};
    step.prepare = [](Spmv* plan) {
        const cl_uint entries = cl_uint(plan->tile);
        add_tiles(plan, {entries / 4, entries, CL_ULONG_MAX});
    };
    return step;
}

const Ladder<SpmvStep>& spmv_ladder() {
    static const Ladder<SpmvStep> ladder(spmv_table,
                                         {row_an_item(), row_a_group(), balanced(), cpu()});
    return ladder;
}

}  // namespace ocia::detail

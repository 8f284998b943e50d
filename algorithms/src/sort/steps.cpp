#include <algorithm>

#include "sort_plan.h"

namespace ocia::detail {

static cl_uint key_bits(const SortProblem& problem) {
    return cl_uint(8 * element_size(problem.key_type));
}

static std::string options(const SortProblem& problem, const Tuning& tuning) {
    const ElementType type = problem.key_type;
    std::string text = define("KEY_BITS", key_bits(problem));
    text += define("DIGIT_BITS", tuning.digit_bits);
    text += define("HAS_VALUES", problem.has_values);
    text += define("DESCENDING", problem.is_descending);
    if (type == ELEMENT_INT || type == ELEMENT_LONG) text += " -DINT_KEYS";
    if (is_floating_point(type)) text += " -DFLOAT_KEYS";
    return text;
}

static void add_buffers(Sort* plan, size_t counts_length) {
    const SortProblem& problem = plan->problem;
    plan->spare_keys = add_scratch(plan, problem.max_count * element_size(problem.key_type));
    if (problem.has_values) {
        plan->spare_values = add_scratch(plan, problem.max_count * sizeof(cl_uint));
    }
    plan->counts = add_scratch(plan, counts_length * sizeof(cl_uint));
}

// ---- The steps that count, scan and scatter in each pass ----

static size_t counts_length(const Sort& plan, size_t count) {
    const size_t parts_a_group = plan.step->counts_each_item ? plan.tuning.group_size : 1;
    return (divide_up(count, plan.tile) * parts_a_group) << plan.tuning.digit_bits;
}

static void add_buffers_and_scan(Sort* plan) {
    const size_t length = counts_length(*plan, plan->problem.max_count);
    add_buffers(plan, length);
    if (plan->status != CL_SUCCESS) return;
    plan->scan = scan_create(plan->context, plan->device, ELEMENT_UINT, SCAN_EXCLUSIVE, length,
                             options_for_part(*plan), &plan->status);
    if (plan->scan) plan->parts.push_back(plan->scan);
}

// Each pass is a stable sort by one digit, from the lowest to the highest.
static void enqueue_passes(const Sort& plan, Commands* commands, const SortArguments& call) {
    const size_t groups = divide_up(call.count, plan.tile);
    const cl_uint count = cl_uint(call.count);
    const ScanArguments counts = {plan.counts, counts_length(plan, count), plan.counts};
    SortArguments from = call, to = {plan.spare_keys, plan.spare_values, count};
    for (cl_uint shift = 0; shift < key_bits(plan.problem);
         shift += cl_uint(plan.tuning.digit_bits)) {
        launch(commands, plan, "count_digits", groups, {from.keys, count, shift, plan.counts});
        plan.scan->step->enqueue(*plan.scan, commands, counts);
        launch(commands, plan, "scatter", groups,
               {from.keys, from.values, count, shift, plan.counts, to.keys, to.values});
        std::swap(from, to);
    }
}

static SortStep with_scan(const char* name, const char* file, const char* idea) {
    SortStep step(name, file, idea);
    step.kernels = {"count_digits", "scatter"};
    step.tuning.digit_bits = 8;
    step.options = options;
    step.prepare = add_buffers_and_scan;
    step.enqueue = enqueue_passes;
    return step;
}

static SortStep runs() {
    SortStep step = with_scan("runs", "sort/1_runs.cl", "count, scan, scatter; a run an item");
    step.tuning.group_size = 64;
    step.tuning.per_item = 128;
    step.tuning.digit_bits = 4;
    step.counts_each_item = true;
    return step;
}

static SortStep local_sort() {
    SortStep step =
        with_scan("local_sort", "sort/2_local_sort.cl", "order a tile before writing it");
    step.tuning.group_size = 128;
    step.tuning.per_item = 16;
    step.tuning.digit_bits = 4;
    step.variants = {{128, 8}, {256, 8}};
    return step;
}

static SortStep warp_votes() {
    SortStep step =
        with_scan("warp_votes", "sort/3_warp_votes.cl", "rank 8-bit digits within a warp");
    step.nvidia_generation = 7;
    step.tuning.per_item = 32;
    return step;
}

static SortStep cpu() {
    SortStep step = with_scan("cpu", "sort/5_cpu.cl", "long runs, written a line at a time");
    step.tuning.group_size = 1;
    step.tuning.per_item = 32768;
    step.kernels.push_back("sort_in_one_launch");
    step.variants = {{1, 16384}, {1, 49152}};
    step.enqueue = [](const Sort& plan, Commands* commands, const SortArguments& call) {
        if (call.count > max_count_for_one_item(plan.traits)) {
            enqueue_passes(plan, commands, call);
            return;
        }
        launch(commands, plan, "sort_in_one_launch", 1,
               {call.keys, call.values, cl_uint(call.count), plan.spare_keys, plan.spare_values});
    };
    return step;
}

// ---- Onesweep ----

// 4_one_sweep.cl describes the layout.
static size_t tile_status_length(const Sort& plan, size_t count) {
    const size_t passes = key_bits(plan.problem) / plan.tuning.digit_bits;
    return (passes * (divide_up(count, plan.tile) + 2)) << plan.tuning.digit_bits;
}

static void enqueue_sweeps(const Sort& plan, Commands* commands, const SortArguments& call) {
    const size_t tiles = divide_up(call.count, plan.tile);
    const cl_uint count = cl_uint(call.count), digit_bits = cl_uint(plan.tuning.digit_bits);
    fill(commands, plan.counts, tile_status_length(plan, count) * sizeof(cl_uint), cl_uint(0));
    launch(commands, plan, "count_all_digits", std::min(tiles, 8 * plan.traits.compute_units),
           {call.keys, count, plan.counts});
    const size_t passes = key_bits(plan.problem) / digit_bits;
    launch(commands, plan, "publish_digit_starts", passes, {count, plan.counts});

    SortArguments from = call, to = {plan.spare_keys, plan.spare_values, count};
    for (cl_uint shift = 0; shift < key_bits(plan.problem); shift += digit_bits) {
        launch(commands, plan, "sweep", tiles,
               {from.keys, from.values, count, shift, plan.counts, to.keys, to.values});
        std::swap(from, to);
    }
}

static SortStep one_sweep() {
    SortStep step("one_sweep", "sort/4_one_sweep.cl", "tiles publish their counts");
    step.kernels = {"count_all_digits", "publish_digit_starts", "sweep"};
    step.nvidia_generation = 7;
    step.tuning.per_item = 32;
    // A count shares its word with two flag bits.
    step.obstacle = [](const DeviceTraits&, const SortProblem& problem) {
        return problem.max_count > 1000000000 ? "takes at most 10^9 keys" : nullptr;
    };
    step.tuning.digit_bits = 8;
    step.variants = {{256, 12}, {256, 16}};
    step.options = options;
    step.prepare = [](Sort* plan) {
        add_buffers(plan, tile_status_length(*plan, plan->problem.max_count));
    };
    step.enqueue = enqueue_sweeps;
    return step;
}

// ---- Merge sort ----

static const size_t MERGE_WAYS = 16;  // the runs that one launch merges into one

static void enqueue_merges(const Sort& plan, Commands* commands, const SortArguments& call) {
    const cl_uint count = cl_uint(call.count);
    // Each merge moves the keys to the other buffer, and the last has to end in the caller's.
    SortArguments from = call, to = {plan.spare_keys, plan.spare_values, count};
    for (cl_ulong run = plan.tile; run < count; run *= MERGE_WAYS) std::swap(from, to);

    launch(commands, plan, "sort_tiles", divide_up(count, plan.tile),
           {call.keys, call.values, count, from.keys, from.values});
    const size_t keys_a_group = divide_up(plan.tuning.group_size, MERGE_WAYS);
    for (cl_ulong run = plan.tile; run < count; run *= MERGE_WAYS) {
        launch(commands, plan, "merge_runs", divide_up(count, keys_a_group),
               {from.keys, from.values, count, cl_uint(run), to.keys, to.values});
        std::swap(from, to);
    }
}

static SortStep merge() {
    SortStep step("merge", "sort/6_merge.cl", "few keys, in few launches");
    step.kernels = {"sort_tiles", "merge_runs"};
    step.tuning.per_item = 3;
    step.variants = {{256, 1}, {256, 5}};
    // A launch has MERGE_WAYS items for each key.
    step.obstacle = [](const DeviceTraits&, const SortProblem& problem) {
        return problem.max_count > 100000000 ? "takes at most 10^8 keys" : nullptr;
    };
    step.options = [](const SortProblem& problem, const Tuning& tuning) {
        return options(problem, tuning) + define("WAYS", MERGE_WAYS);
    };
    step.prepare = [](Sort* plan) {
        if (plan->problem.max_count > plan->tile) add_buffers(plan, 0);
    };
    step.enqueue = enqueue_merges;
    return step;
}

const Ladder<SortStep>& sort_ladder() {
    static const Ladder<SortStep> ladder(
        sort_table, {runs(), local_sort(), warp_votes(), one_sweep(), cpu(), merge()});
    return ladder;
}

}  // namespace ocia::detail

// How the steps of mixed radix build and launch their passes: first along the rows, then along the
// columns. Each pass is a program of its own, compiled for its sizes.

#include <algorithm>

#include "fft_plan.h"

namespace ocia::detail {

// A CPU takes a batch in parts of so many points a core, so that the spare buffer stays in cache.
static const size_t POINTS_FOR_A_CORE = size_t(1) << 17;

static Axis along_rows(const FftProblem& problem) {
    if (!problem.is_real) return {problem.length, 1, COMPLEX_POINTS, COMPLEX_POINTS};
    if (problem.length % 2 == 1) return {problem.length, 1, REAL_POINTS, HALF_OF_ODD};
    return {problem.length / 2, 1, REAL_PAIRS, HALF_OF_EVEN};
}

static Axis along_columns(const FftProblem& problem) {
    return {problem.rows, problem.spectrum_length(), COMPLEX_POINTS, COMPLEX_POINTS};
}

static std::string options_of(const RadixKernel& kernel, const RadixPass& pass,
                              const Tuning& tuning) {
    return pass_options(pass) + kernel.options(pass, tuning);
}

std::string first_pass_options(const RadixKernel& kernel, const FftProblem& problem,
                               const Tuning& tuning) {
    const Axis axis = plan_axis(along_rows(problem), kernel, tuning);
    return options_of(kernel, passes_of(axis, FFT_FORWARD).front(), tuning);
}

// By their options. Passes that are alike share one, as those of a complex inverse do.
using Programs = std::map<std::string, const Plan*>;

// If the driver wants a smaller group for this pass, its tile stays and each item does more.
static const Plan* program_for(Fft* plan, Programs* programs, const RadixPass& pass) {
    const std::string options = options_of(*plan->step->radix_kernel, pass, plan->tuning);
    const Plan*& program = (*programs)[options];
    if (program || plan->status != CL_SUCCESS) return program;
    Plan* part = new Plan();
    plan->parts.push_back(part);
    static_cast<Target&>(*part) = *plan;
    part->tuning = plan->tuning;
    build_kernels(part, *plan->step, [&](const Tuning&) -> const std::string& { return options; });
    plan->status = part->status;
    program = part;
    return program;
}

static bool output_holds_passes(const Axis& axis) {
    return axis.padded == axis.length && axis.signal == COMPLEX_POINTS;
}

// A half spectrum has one point more than a round number, so most signals are misaligned in it.
// That would slow the last pass, which writes short runs. So it ends in the spare buffer.
static bool ends_tangled(const std::vector<RadixPass>& passes) {
    return passes.back().writes == TANGLED;
}

static BuiltAxis build_axis(Fft* plan, Programs* programs, const Axis& axis, size_t signals) {
    BuiltAxis built;
    built.axis = plan_axis(axis, *plan->step->radix_kernel, plan->tuning);
    for (const FftDirection direction : {FFT_FORWARD, FFT_INVERSE}) {
        built.passes[direction] = passes_of(built.axis, direction);
        for (const RadixPass& pass : built.passes[direction]) {
            built.programs[direction].push_back(program_for(plan, programs, pass));
        }
    }
    built.signals_at_once = signals;
    if (plan->traits.is_cpu && built.axis.radices.size() > 1) {
        const size_t points = POINTS_FOR_A_CORE * plan->traits.compute_units;
        built.signals_at_once =
            std::min(signals, divide_up(points, built.axis.padded * axis.stride));
    }
    if (built.axis.padded > axis.length) prepare_chirp_and_filter(plan, &built);
    return built;
}

void prepare_axes(Fft* plan) {
    const FftProblem& problem = plan->problem;
    if (problem.max_batch == 0) return;
    Programs programs = {
        {first_pass_options(*plan->step->radix_kernel, problem, plan->tuning), plan}};
    const size_t all_rows = problem.max_batch * problem.rows;
    plan->axes.push_back(build_axis(plan, &programs, along_rows(problem), all_rows));
    if (problem.rows > 1) {
        plan->axes.push_back(
            build_axis(plan, &programs, along_columns(problem), problem.max_batch));
    }

    size_t spare_points = 0, second_points = 0;
    for (const BuiltAxis& built : plan->axes) {
        const size_t points = built.signals_at_once * built.axis.padded * built.axis.stride;
        const size_t passes = built.passes[FFT_FORWARD].size();
        if (passes > 1) spare_points = std::max(spare_points, points);
        if (ends_tangled(built.passes[FFT_FORWARD])) {
            spare_points =
                std::max(spare_points, built.signals_at_once * TANGLED_POINTS(built.axis.length));
        }
        if (passes > 2 && !output_holds_passes(built.axis)) {
            second_points = std::max(second_points, points);
        }
    }
    plan->spare = add_scratch(plan, spare_points * sizeof(cl_float2));
    plan->second_spare = add_scratch(plan, second_points * sizeof(cl_float2));
    if (problem.is_real && problem.rows > 1) {
        plan->half_spectra =
            add_scratch(plan, all_rows * problem.spectrum_length() * sizeof(cl_float2));
    }
}

// From here on, offsets count floats, and a batch counts the signals of one axis.

// Where pass i of several writes to. Only a last pass writes to the very places that it read, so
// only it can work in place.
static BufferAt target_of(const Fft& plan, const BuiltAxis& built, FftDirection direction, size_t i,
                          BufferAt output) {
    const std::vector<RadixPass>& passes = built.passes[direction];
    const size_t passes_after = passes.size() - 1 - i;
    if (ends_tangled(passes)) {
        const bool fits_output = built.axis.padded == built.axis.length;
        return passes_after % 2 == 0 ? plan.spare : fits_output ? output : plan.second_spare;
    }
    if (passes_after == 0) return output;
    return i % 2 == 0 ? plan.spare : output_holds_passes(built.axis) ? output : plan.second_spare;
}

static void enqueue_part(const Fft& plan, Commands* commands, const BuiltAxis& built,
                         FftDirection direction, const FftArguments& call) {
    const std::vector<RadixPass>& passes = built.passes[direction];
    BufferAt from = call.input;
    for (size_t i = 0; i < passes.size(); i++) {
        const BufferAt to = target_of(plan, built, direction, i, call.output);
        const size_t groups = plan.step->radix_kernel->groups(passes[i], plan.tuning, call.batch);
        launch(commands, *built.programs[direction][i], "radix_pass", groups,
               {from, to, cl_ulong(call.batch), call.flip, built.chirp, built.filter});
        from = to;
    }
    if (!ends_tangled(passes)) return;

    // A GPU hides the wait for memory with many short items, and a CPU wants few long ones.
    const Plan& program = *built.programs[direction].back();
    const size_t pairs = plan.step->radix_kernel == &SIMD_TILES ? program.tuning.per_item : 2;
    const size_t groups_a_signal =
        divide_up(built.axis.length / 2 + 1, pairs * program.tuning.group_size);
    launch(commands, program, "untangle", call.batch * groups_a_signal,
           {from, call.output, cl_uint(pairs)});
}

static void enqueue_axis(const Fft& plan, Commands* commands, const BuiltAxis& built,
                         const FftArguments& call) {
    const FftDirection direction = call.flip < 0 ? FFT_INVERSE : FFT_FORWARD;
    const RadixPass &first = built.passes[direction].front(),
                    &last = built.passes[direction].back();
    const Format result = direction == FFT_FORWARD ? built.axis.spectrum : built.axis.signal;
    for (size_t done = 0; done < call.batch; done += built.signals_at_once) {
        FftArguments part = call;
        part.input.offset += done * floats_in_signal(first, first.reads);
        part.output.offset += done * floats_in_signal(last, result);
        part.batch = std::min(built.signals_at_once, call.batch - done);
        enqueue_part(plan, commands, built, direction, part);
    }
}

void enqueue_axes(const Fft& plan, Commands* commands, const FftArguments& call) {
    if (call.batch == 0) return;
    const FftProblem& problem = plan.problem;
    const bool reads_reals = problem.is_real && call.flip > 0;
    const bool writes_reals = problem.is_real && call.flip < 0;
    const BufferAt input = {call.input.buffer, call.input.offset * (reads_reals ? 1 : 2)};
    const BufferAt output = {call.output.buffer, call.output.offset * (writes_reals ? 1 : 2)};
    const size_t all_rows = call.batch * problem.rows;
    const BuiltAxis &rows = plan.axes.front(), &columns = plan.axes.back();

    if (problem.rows == 1) {
        enqueue_axis(plan, commands, rows, {call.flip, input, all_rows, output});
    } else if (writes_reals) {
        enqueue_axis(plan, commands, columns, {call.flip, input, call.batch, plan.half_spectra});
        enqueue_axis(plan, commands, rows, {call.flip, plan.half_spectra, all_rows, output});
    } else {
        enqueue_axis(plan, commands, rows, {call.flip, input, all_rows, output});
        enqueue_axis(plan, commands, columns, {call.flip, output, call.batch, output});
    }
}

}  // namespace ocia::detail

// How a transform of any length becomes launches, for the steps that are built on powers of two.

#include <algorithm>

#include "fft_plan.h"

namespace ocia::detail {

static const size_t SHORTEST_FOR_PASSES = 16;

cl_uint log2_of(size_t value) {
    cl_uint bits = 0;
    while ((size_t(1) << bits) < value) bits++;
    return bits;
}

// A convolution of two signals needs twice their length, or its ends would wrap around.
size_t padded_length(size_t length) {
    if (is_power_of_two(length) || length < SHORTEST_FOR_PASSES) return length;
    return size_t(2) << log2_of(length);
}

// Divides the levels evenly among as few passes as possible.
std::vector<Pass> plan_passes(cl_uint most_levels, cl_uint length_bits) {
    const cl_uint least = std::min(most_levels, 4u);
    std::vector<Pass> passes;
    for (cl_uint done = 0; done < length_bits;) {
        const cl_uint left = length_bits - done;
        const size_t passes_left = divide_up(left, most_levels);
        const cl_uint radix_bits = std::max(least, cl_uint(divide_up(left, passes_left)));
        const cl_uint skipped = radix_bits - std::min(radix_bits, left);
        passes.push_back({0, length_bits, done - skipped, radix_bits, skipped, 1, 1});
        done += radix_bits;
    }
    return passes;
}

// Only the last pass writes to the very places that it read, so only it can work in place.
static void enqueue_passes(const Fft& plan, Commands* commands, const FftArguments& call) {
    const size_t padded = padded_length(plan.problem.length), points = call.batch * padded;
    BufferAt from = call.input;
    for (size_t i = 0; i < plan.passes.size(); i++) {
        const bool is_last = i + 1 == plan.passes.size();
        const BufferAt to = is_last || from.buffer == plan.spare ? call.output : plan.spare;
        Pass pass = plan.passes[i];
        pass.columns = points >> pass.radix_bits;
        pass.flip = call.flip;
        if (is_last && call.flip < 0) pass.scale = 1 / float(padded);
        launch(commands, plan, plan.step->kernels[0], divide_up(points, plan.tile),
               {pass, from, to});
        from = to;
    }
}

// Since 2 k n = k^2 + n^2 - (k - n)^2, a transform of any length is a convolution between two
// multiplications by a chirp. And a convolution can be padded to a power of two.
static void enqueue_bluestein(const Fft& plan, Commands* commands, const FftArguments& call) {
    const cl_uint length = cl_uint(plan.problem.length), padded = cl_uint(padded_length(length));
    const cl_ulong batch = call.batch;
    const BufferAt copies = plan.copies;
    const size_t padded_tiles = divide_up(call.batch * padded, plan.tile);
    const float flip = call.flip, scale = flip < 0 ? 1 / float(length) : 1;
    launch(commands, plan, "multiply", padded_tiles,
           {call.input, length, flip, plan.chirp, copies, padded, 1.0f, 1.0f, batch});
    enqueue_passes(plan, commands, {1, copies, call.batch, copies});
    launch(commands, plan, "multiply", padded_tiles,
           {copies, padded, 1.0f, plan.filter, copies, padded, 1.0f, 1.0f, batch});
    enqueue_passes(plan, commands, {-1, copies, call.batch, copies});
    launch(commands, plan, "multiply", divide_up(call.batch * length, plan.tile),
           {copies, padded, 1.0f, plan.chirp, call.output, length, flip, scale, batch});
}

// The chirp and the filter's transform depend only on the length, so they are made once.
static void prepare_bluestein(Fft* plan) {
    const size_t length = plan->problem.length, max_batch = plan->problem.max_batch;
    const size_t padded = padded_length(length);
    plan->chirp = add_scratch(plan, length * sizeof(cl_float2));
    plan->filter = add_scratch(plan, padded * sizeof(cl_float2));
    plan->copies = add_scratch(plan, max_batch * padded * sizeof(cl_float2));
    if (plan->status != CL_SUCCESS) return;

    cl_int err;
    cl_command_queue queue = clCreateCommandQueue(plan->context, plan->device, 0, &err);
    if (!note_status(&plan->status, err, "clCreateCommandQueue")) return;
    Commands commands = begin_commands(*plan, queue, 0, nullptr, nullptr);
    launch(&commands, *plan, "make_chirp", divide_up(padded, plan->tile),
           {cl_uint(length), cl_uint(padded), plan->chirp, plan->filter});
    enqueue_passes(*plan, &commands, {1, plan->filter, 1, plan->filter});
    plan->status = end_commands(&commands);
    note_status(&plan->status, clFinish(queue), "clFinish");
    note_status(&plan->status, clReleaseCommandQueue(queue), "clReleaseCommandQueue");
}

void prepare_passes(Fft* plan) {
    const size_t length = plan->problem.length, max_batch = plan->problem.max_batch;
    const size_t padded = padded_length(length);
    if (length < SHORTEST_FOR_PASSES || max_batch == 0) return;
    const cl_uint bits = log2_of(padded);
    plan->passes = plan_passes(plan->step->most_levels(plan->tuning, bits), bits);
    if (plan->passes.size() > 1) {
        plan->spare = add_scratch(plan, max_batch * padded * sizeof(cl_float2));
    }
    if (padded != length) prepare_bluestein(plan);
}

void enqueue_transform(const Fft& plan, Commands* commands, const FftArguments& call) {
    const size_t length = plan.problem.length;
    if (length < SHORTEST_FOR_PASSES) {
        const float scale = call.flip < 0 ? 1 / float(length) : 1;
        const Pass whole = {call.batch, 0, 0, 0, 0, call.flip, scale};
        launch(commands, plan, "transform_short", divide_up(call.batch, plan.tuning.group_size),
               {whole, cl_uint(length), call.input, call.output});
    } else if (padded_length(length) == length) {
        enqueue_passes(plan, commands, call);
    } else {
        enqueue_bluestein(plan, commands, call);
    }
}

}  // namespace ocia::detail

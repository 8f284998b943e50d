// compute_round: write kernels in C++ itself, and let Boost.Compute turn them into OpenCL C.
//
// An expression such as rint(_1) computes nothing. Its type records the formula, from which
// transform() writes a kernel, builds it and launches it.
// Try: change one expression to `lambda::floor(_1 + 0.5f)`. Which rounding is that?

#include <math.h>

#include <exception>

#include "ocia.h"  // first, as it sets the OpenCL version

#include <boost/compute/algorithm/transform.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/lambda.hpp>
#include <boost/compute/utility/source.hpp>

namespace compute = boost::compute;
namespace lambda = boost::compute::lambda;

// An expression sees one element and no work-item. A kernel that needs its IDs can still stand
// among the C++, though only the OpenCL compiler checks it.
static const char* const ITEMS_SOURCE =
    BOOST_COMPUTE_STRINGIZE_SOURCE(kernel void describe_items(global float* result) {
        const size_t id = get_global_id(0);
        const float whole = 10 * id + get_global_size(0);
        result[id] = whole + 0.1f * get_local_id(0) + 0.01f * get_local_size(0);
    });

static std::vector<float> read_and_print(const char* label, const compute::vector<float>& values,
                                         compute::command_queue& queue) {
    std::vector<float> on_host(values.size());
    compute::copy(values.begin(), values.end(), on_host.begin(), queue);
    printf("%-6s", label);
    for (const float value : on_host) printf(" %5.2f", value);
    printf("\n");
    return on_host;
}

template <typename Expression>
static bool round_values(const char* label, Expression expression,
                         const std::vector<float>& expected, compute::command_queue& queue) {
    const std::vector<float> halves = {-6.5f, -3.5f, 3.5f, 6.5f};
    compute::vector<float> values(halves.begin(), halves.end(), queue);  // in device memory
    compute::transform(values.begin(), values.end(), values.begin(), expression, queue);
    return all_close(read_and_print(label, values, queue).data(), expected.data(), halves.size());
}

static bool describe_items(compute::command_queue& queue) {
    const size_t items = 8;
    const compute::context context = queue.get_context();
    compute::kernel kernel(compute::program::build_with_source(ITEMS_SOURCE, context),
                           "describe_items");
    compute::vector<float> result(items, context);
    kernel.set_arg(0, result);
    // get() gives the plain handle, for any function of the C API.
    const size_t local_size = work_group_size(kernel.get(), queue.get_device().get(), 4);
    queue.enqueue_1d_range_kernel(kernel, 0, items, local_size);

    std::vector<double> expected(items);
    for (size_t id = 0; id < items; id++) {
        expected[id] =
            double(10 * id + items) + 0.1 * double(id % local_size) + 0.01 * double(local_size);
    }
    // Neither 0.1 nor 0.01 is exact in float.
    return all_close(read_and_print("items:", result, queue).data(), expected.data(), items, 1e-6);
}

static bool run_kernels(const compute::device& device) {
    const compute::context context(device);
    compute::command_queue queue(context, device);

    using lambda::_1;  // stands for the element
    bool passed = round_values("rint:", lambda::rint(_1), {-6, -4, 4, 6}, queue);
    passed &= round_values("round:", lambda::round(_1), {-7, -4, 4, 7}, queue);
    passed &= round_values("ceil:", lambda::ceil(_1), {-6, -3, 4, 7}, queue);
    passed &= round_values("floor:", lambda::floor(_1), {-7, -4, 3, 6}, queue);
    passed &= describe_items(queue);

    // The library keeps the programs that it writes, and through them the context.
    compute::program_cache::get_global_cache(context)->clear();
    return passed;
}

int main(int argc, char** argv) {
    parse_args(argc, argv);
    // A compute::vector asks its buffer's size as it dies, and no catch helps if that throws.
    std::set_terminate([] { fail("a call failed in a destructor of Boost.Compute"); });

    try {
        return report(run_kernels(compute::device(create_device())));
    } catch (const compute::program_build_failure& error) {
        fprintf(stderr, "Build log:\n%s\n", error.build_log().c_str());
        fail_with_status(error.error_code(), "clBuildProgram", __FILE__, __LINE__);
    } catch (const compute::opencl_error& error) {
        // The exception holds the status, but not the name of the call.
        fail_with_status(error.error_code(), "a call in Boost.Compute", __FILE__, __LINE__);
    }
}

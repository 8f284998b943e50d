// reduce_steps: check and time each step from a plain reduction tree to the memory's full speed.
//
// The steps are in kernels/algorithms/reduce/, a short file each.
// Try: --size 268435456 on a GPU. Small inputs only measure the cache and the cost of a launch.

#include <math.h>

#include "ocia.h"
#include "ocia_reduce.h"
#include "step_table.h"

// Small whole numbers of either sign: every partial sum is exact in float, whatever the order.
// None is 0, so one dropped element shows.
static std::vector<float> make_input(size_t size, size_t seed) {
    std::vector<float> input = random_floats(size, -8, 8, seed);
    for (float& value : input) value = value < 0 ? floorf(value) : floorf(value) + 1;
    return input;
}

int main(int argc, char** argv) {
    size_t size = 1 << 22, runs = 5, seed = 1;
    parse_args(
        argc, argv,
        {count_option("--size", &size, "floats to add"), runs_option(&runs), seed_option(&seed)});
    set_kernel_reader(read_kernel_source);  // the files, not the library's built-in copies

    cl_device_id device = create_device();
    require_memory(device, 2, size, sizeof(float));
    std::vector<float> input = make_input(size, seed);
    double expected = 0;
    for (const float value : input) expected += value;

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    const size_t bytes = size * sizeof(float);
    cl_mem input_buf =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, input.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem sum_buf = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(float), nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    bool passed = true;
    const StepTable table = begin_step_table(context, queue, input_buf, runs, double(bytes));
    for (const Step& step : reduce_steps()) {
        Reduce* reduce =
            reduce_create(context, device, ELEMENT_FLOAT, REDUCE_SUM, size, step.name, &err);
        if (err == NOT_FOR_THIS_DEVICE) {
            print_unavailable_step(step);
            continue;
        }
        ALGORITHM_CHECK(err);
        const auto enqueue = [&] {
            ALGORITHM_CHECK(
                reduce_enqueue(reduce, queue, input_buf, size, sum_buf, 0, nullptr, nullptr));
        };

        spoil_buffer(queue, sum_buf, sizeof(float));
        enqueue();
        float sum = 0;
        CL_CHECK(clEnqueueReadBuffer(queue, sum_buf, CL_BLOCKING, 0, sizeof(sum), &sum, 0, nullptr,
                                     nullptr));
        const bool is_right = all_close(&sum, &expected, 1);
        passed = passed && is_right;

        print_step(table, step, median_ms(queue, runs, enqueue), is_right);
        ALGORITHM_CHECK(reduce_release(reduce));
    }

    CL_CHECK(clReleaseMemObject(sum_buf));
    CL_CHECK(clReleaseMemObject(input_buf));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return report(passed);
}

// scan_steps: check and time each step of a prefix sum, from three passes to one.
//
// An exclusive scan gives each element the sum of those before it: 3 1 4 1 becomes 0 3 4 8.
// The steps are in kernels/algorithms/scan/, a short file each.
// Try: --size 268435456 on a GPU. Why can no step that reads its input twice pass 67% of a copy?

#include "ocia.h"
#include "ocia_scan.h"
#include "step_table.h"

int main(int argc, char** argv) {
    size_t size = 1 << 21, runs = 5, seed = 1;
    parse_args(argc, argv,
               {count_option("--size", &size, "integers to scan"), runs_option(&runs),
                seed_option(&seed)});
    set_kernel_reader(read_kernel_source);  // the files, not the library's built-in copies

    cl_device_id device = create_device();
    require_memory(device, 3, size, sizeof(cl_uint));
    std::vector<cl_uint> input = random_uints(size, seed), output(size), expected(size);
    for (size_t i = 1; i < size; i++) expected[i] = expected[i - 1] + input[i - 1];

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    const size_t bytes = size * sizeof(cl_uint);
    cl_mem input_buf =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, input.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem output_buf = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    bool passed = true;
    const StepTable table = begin_step_table(context, queue, input_buf, runs, 2.0 * double(bytes));
    for (const Step& step : scan_steps()) {
        Scan* scan =
            scan_create(context, device, ELEMENT_UINT, SCAN_EXCLUSIVE, size, step.name, &err);
        if (err == NOT_FOR_THIS_DEVICE) {
            print_unavailable_step(step);
            continue;
        }
        ALGORITHM_CHECK(err);
        const auto enqueue = [&] {
            ALGORITHM_CHECK(
                scan_enqueue(scan, queue, input_buf, size, output_buf, 0, nullptr, nullptr));
        };

        spoil_buffer(queue, output_buf, bytes);
        enqueue();
        CL_CHECK(clEnqueueReadBuffer(queue, output_buf, CL_BLOCKING, 0, bytes, output.data(), 0,
                                     nullptr, nullptr));
        const bool is_right = all_equal(output.data(), expected.data(), size);
        passed = passed && is_right;

        print_step(table, step, median_ms(queue, runs, enqueue), is_right);
        ALGORITHM_CHECK(scan_release(scan));
    }

    CL_CHECK(clReleaseMemObject(output_buf));
    CL_CHECK(clReleaseMemObject(input_buf));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return report(passed);
}

// transpose_steps: check and time each step from a naive transpose to the speed of a copy.
//
// The steps are in kernels/algorithms/transpose/, a short file each.
// Try: --size 8192 on a GPU, then 8193. The rows no longer start on a cache line.

#include "ocia.h"
#include "ocia_transpose.h"
#include "step_table.h"

int main(int argc, char** argv) {
    size_t size = 2048, rows = 0, cols = 0, runs = 5, seed = 1;
    parse_args(argc, argv,
               {count_option("--size", &size, "side of a square matrix"),
                count_option("--rows", &rows, "rows, if not --size"),
                count_option("--cols", &cols, "columns, if not --size"), runs_option(&runs),
                seed_option(&seed)});
    if (rows == 0) rows = size;
    if (cols == 0) cols = size;
    set_kernel_reader(read_kernel_source);  // the files, not the library's built-in copies

    cl_device_id device = create_device();
    const size_t count = rows * cols;
    require_memory(device, 3, count, sizeof(float));
    std::vector<float> input = random_floats(count, -1, 1, seed), output(count), expected(count);
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++)
            expected[col * rows + row] = input[row * cols + col];
    }

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    const size_t bytes = count * sizeof(float);
    cl_mem input_buf =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, input.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem output_buf = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    bool passed = true;
    const StepTable table = begin_step_table(context, queue, input_buf, runs, 2.0 * double(bytes));
    for (const Step& step : transpose_steps()) {
        Transpose* transpose = transpose_create(context, device, rows, cols, step.name, &err);
        if (err == NOT_FOR_THIS_DEVICE) {
            print_unavailable_step(step);
            continue;
        }
        ALGORITHM_CHECK(err);
        const auto enqueue = [&] {
            ALGORITHM_CHECK(
                transpose_enqueue(transpose, queue, input_buf, output_buf, 0, nullptr, nullptr));
        };

        spoil_buffer(queue, output_buf, bytes);
        enqueue();
        CL_CHECK(clEnqueueReadBuffer(queue, output_buf, CL_BLOCKING, 0, bytes, output.data(), 0,
                                     nullptr, nullptr));
        const bool is_right = all_close(output.data(), expected.data(), count);
        passed = passed && is_right;

        print_step(table, step, median_ms(queue, runs, enqueue), is_right);
        ALGORITHM_CHECK(transpose_release(transpose));
    }

    CL_CHECK(clReleaseMemObject(output_buf));
    CL_CHECK(clReleaseMemObject(input_buf));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return report(passed);
}

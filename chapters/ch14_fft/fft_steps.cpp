// fft_steps: check and time each step of a batched FFT, from a launch a level to a single launch.
//
// On a GPU the arithmetic is nearly free, and what counts is how often the data goes through
// global memory. The steps are in kernels/algorithms/fft/, a short file each.
// Try: --batch 65536 on a GPU, then --size 16777216 --batch 1. How many passes does that one take?

#include "fft_reference.h"
#include "ocia.h"
#include "ocia_fft.h"
#include "step_table.h"

int main(int argc, char** argv) {
    size_t size = 1024, batch = 128, runs = 5, seed = 1;
    parse_args(argc, argv,
               {count_option("--size", &size, "complex points in a signal", 1, MAX_FFT_LENGTH),
                count_option("--batch", &batch, "signals to transform"), runs_option(&runs),
                seed_option(&seed)});
    set_kernel_reader(read_kernel_source);  // the files, not the library's built-in copies

    cl_device_id device = create_device();
    require_fft_memory(device, size, batch);
    std::vector<float> input = random_floats(2 * size * batch, -1, 1, seed);
    const std::vector<double> expected = reference_fft(input, size);
    std::vector<float> output(input.size());

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    const size_t bytes = input.size() * sizeof(float);
    cl_mem input_buf =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, input.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem output_buf = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    bool passed = true;
    const StepTable table = begin_step_table(context, queue, input_buf, runs, 2.0 * double(bytes));
    for (const Step& step : fft_steps()) {
        Fft* fft = fft_create(context, device, size, batch, step.name, &err);
        if (err == NOT_FOR_THIS_DEVICE) {
            print_unavailable_step(step);
            continue;
        }
        ALGORITHM_CHECK(err);
        const auto enqueue = [&] {
            ALGORITHM_CHECK(fft_enqueue(fft, queue, FFT_FORWARD, input_buf, batch, output_buf, 0,
                                        nullptr, nullptr));
        };

        spoil_buffer(queue, output_buf, bytes);
        enqueue();
        CL_CHECK(clEnqueueReadBuffer(queue, output_buf, CL_BLOCKING, 0, bytes, output.data(), 0,
                                     nullptr, nullptr));
        const double error = fft_error(output, expected, size);
        const bool is_right = expect(error < FFT_TOLERANCE, "relative error %.1e", error);
        passed = passed && is_right;

        print_step(table, step, median_ms(queue, runs, enqueue), is_right);
        ALGORITHM_CHECK(fft_release(fft));
    }

    CL_CHECK(clReleaseMemObject(output_buf));
    CL_CHECK(clReleaseMemObject(input_buf));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return report(passed);
}

// sort_steps: check and time each step of a radix sort, from eight slow passes to four fast ones.
//
// The steps are in kernels/algorithms/sort/, a file each. The table counts one reading and one
// writing of the keys, so a sort of four passes can reach 25% of a copy at the most.
// Try: --size 67108864 on a GPU.

#include <algorithm>

#include "ocia.h"
#include "ocia_sort.h"
#include "step_table.h"

int main(int argc, char** argv) {
    size_t size = 1 << 20, runs = 5, seed = 1;
    parse_args(argc, argv,
               {count_option("--size", &size, "keys to sort", 1, 1000000000), runs_option(&runs),
                seed_option(&seed)});
    set_kernel_reader(read_kernel_source);  // the files, not the library's built-in copies

    cl_device_id device = create_device();
    require_memory(device, 4, size, sizeof(cl_uint));  // two here, and the sort's scratch
    std::vector<cl_uint> input = random_uints(size, seed), sorted(size), expected = input;
    std::sort(expected.begin(), expected.end());

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    const size_t bytes = size * sizeof(cl_uint);
    cl_mem input_buf =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, input.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem keys_buf = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    // The sort works in place, so each run needs the unsorted keys again.
    const auto restore = [&] {
        CL_CHECK(clEnqueueCopyBuffer(queue, input_buf, keys_buf, 0, 0, bytes, 0, nullptr, nullptr));
    };

    bool passed = true;
    const StepTable table = begin_step_table(context, queue, input_buf, runs, 2.0 * double(bytes));
    for (const Step& step : sort_steps()) {
        Sort* sort = sort_create(context, device, ELEMENT_UINT, SORT_KEYS, size, step.name, &err);
        if (err == NOT_FOR_THIS_DEVICE) {
            print_unavailable_step(step);
            continue;
        }
        ALGORITHM_CHECK(err);
        const auto enqueue = [&] {
            ALGORITHM_CHECK(
                sort_enqueue(sort, queue, keys_buf, nullptr, size, 0, nullptr, nullptr));
        };

        restore();
        enqueue();
        CL_CHECK(clEnqueueReadBuffer(queue, keys_buf, CL_BLOCKING, 0, bytes, sorted.data(), 0,
                                     nullptr, nullptr));
        const bool is_right = all_equal(sorted.data(), expected.data(), size);
        passed = passed && is_right;

        print_step(table, step, median_ms(queue, runs, enqueue, restore), is_right);
        ALGORITHM_CHECK(sort_release(sort));
    }

    CL_CHECK(clReleaseMemObject(keys_buf));
    CL_CHECK(clReleaseMemObject(input_buf));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return report(passed);
}

// spmv_steps: check and time each step of a sparse matrix times a vector, on even and uneven rows.
//
// The steps are in kernels/algorithms/spmv/, a short file each.
// Try: --size 8000000 on a GPU, with and without --matrix grid. Why do steps 1 and 2 change places?

#include <float.h>
#include <math.h>

#include "ocia.h"
#include "ocia_matrix_market.h"
#include "ocia_spmv.h"
#include "spmv_examples.h"
#include "step_table.h"

static FloatMatrix read_matrix(cl_device_id device, const std::string& path) {
    const SparseMatrix a = read_matrix_market(path).matrix;
    require_memory(device, 5, std::max({a.rows + 1, a.cols, a.values.size()}), sizeof(float));
    // No element of x is larger than 1, so this keeps every sum within a float's range.
    for (size_t row = 0; row < a.rows; row++) {
        double magnitude = 0;
        for (size_t i = a.row_starts[row]; i < a.row_starts[row + 1]; i++) {
            magnitude += fabs(a.values[i]);
        }
        if (magnitude > FLT_MAX) {
            refuse("%s: row %zu is too large for float", path.c_str(), row + 1);
        }
    }
    std::vector<float> values(a.values.size());
    for (size_t i = 0; i < values.size(); i++) values[i] = float(a.values[i]);
    return {a.rows, a.cols, a.row_starts, a.columns, values};
}

static FloatMatrix make_matrix(cl_device_id device, const std::string& kind, size_t rows,
                               size_t seed) {
    if (kind == "power") return make_power_law_matrix(device, rows, seed);
    return make_grid_matrix(device, size_t(lround(cbrt(double(rows)))), seed);
}

static void print_shape(const FloatMatrix& a) {
    cl_uint longest = 0;
    for (size_t row = 0; row < a.rows; row++) {
        longest = std::max(longest, a.row_starts[row + 1] - a.row_starts[row]);
    }
    printf("%zu x %zu with %zu entries, %u in the longest row\n", a.rows, a.cols, a.values.size(),
           longest);
}

// OpenCL has no empty buffers, so a matrix without entries gets a spare one.
template <typename Element>
static cl_mem upload(cl_context context, const std::vector<Element>& contents) {
    Element spare = 0;
    Element* first = contents.empty() ? &spare : const_cast<Element*>(contents.data());
    const size_t bytes = std::max<size_t>(contents.size(), 1) * sizeof(Element);
    cl_int err;
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, first, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    return buffer;
}

int main(int argc, char** argv) {
    size_t size = 100000, runs = 5, seed = 1;
    std::string input, kind = "power";
    parse_args(argc, argv,
               {text_option("--input", &input, "FILE", "the matrix, in Matrix Market format"),
                choice_option("--matrix", &kind, "power|grid", "its kind, if there is no --input"),
                count_option("--size", &size, "its rows; a grid takes the nearest cube"),
                runs_option(&runs), seed_option(&seed)});
    set_kernel_reader(read_kernel_source);  // the files, not the library's built-in copies

    cl_device_id device = create_device();
    const FloatMatrix a =
        input.empty() ? make_matrix(device, kind, size, seed) : read_matrix(device, input);
    if (a.rows == 0) refuse("%s: the matrix has no rows", input.c_str());
    print_shape(a);
    std::vector<float> x = random_floats(a.cols, -1, 1, seed + 3), y(a.rows);

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_mem columns_buf = upload(context, a.columns), values_buf = upload(context, a.values);
    cl_mem x_buf = upload(context, x), y_buf = upload(context, y);
    const size_t y_bytes = a.rows * sizeof(float);

    bool passed = true;
    const StepTable table = begin_step_table(context, queue, values_buf, runs, product_bytes(a));
    for (const Step& step : spmv_steps()) {
        Spmv* spmv = spmv_create(context, device, ELEMENT_FLOAT, a.rows, a.cols,
                                 a.row_starts.data(), step.name, &err);
        if (err == NOT_FOR_THIS_DEVICE) {
            print_unavailable_step(step);
            continue;
        }
        ALGORITHM_CHECK(err);
        const auto enqueue = [&] {
            ALGORITHM_CHECK(spmv_enqueue(spmv, queue, columns_buf, values_buf, x_buf, y_buf, 0,
                                         nullptr, nullptr));
        };

        spoil_buffer(queue, y_buf, y_bytes);
        enqueue();
        CL_CHECK(clEnqueueReadBuffer(queue, y_buf, CL_BLOCKING, 0, y_bytes, y.data(), 0, nullptr,
                                     nullptr));
        const bool is_right = is_product(a, x, y);
        passed = passed && is_right;

        print_step(table, step, median_ms(queue, runs, enqueue), is_right);
        ALGORITHM_CHECK(spmv_release(spmv));
    }

    for (cl_mem buffer : {y_buf, x_buf, values_buf, columns_buf}) {
        CL_CHECK(clReleaseMemObject(buffer));
    }
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return report(passed);
}

// steep_desc: solve a sparse system A x = b by steepest descent, across many work-groups.
//
// Work-groups cannot wait for each other, but kernels in a queue do. So each step of the method is
// a few small launches, and the loop runs on the host. Start reading at steepest_descent().
// Try: take 0.9 of each step. On an ill-conditioned matrix, stopping short gets there sooner.

#include <numeric>

#include "ocia.h"
#include "solver_rounds.h"

// What a launch needs. In the templates below, Real is cl_double or cl_float, as `real` is in
// sparse.cl.
struct Launcher {
    cl_command_queue queue;
    cl_kernel multiply, dot, add_scaled;
    cl_mem group_sums;
    size_t size, local_size, global_size;
};

static void launch(const Launcher& cl, cl_kernel kernel) {
    const cl_uint count = cl_uint(cl.size);
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(count), &count));
    CL_CHECK(clEnqueueNDRangeKernel(cl.queue, kernel, 1, nullptr, &cl.global_size, &cl.local_size,
                                    0, nullptr, nullptr));
}

template <typename Real>
static std::vector<double> read_as_doubles(const Launcher& cl, cl_mem buffer, size_t count) {
    std::vector<Real> values(count);
    CL_CHECK(clEnqueueReadBuffer(cl.queue, buffer, CL_BLOCKING, 0, count * sizeof(Real),
                                 values.data(), 0, nullptr, nullptr));
    return std::vector<double>(values.begin(), values.end());
}

// product = A v
static void multiply(const Launcher& cl, cl_mem product, cl_mem v) {
    CL_CHECK(clSetKernelArg(cl.multiply, 1, sizeof(cl_mem), &product));
    CL_CHECK(clSetKernelArg(cl.multiply, 2, sizeof(cl_mem), &v));
    launch(cl, cl.multiply);
}

// a . b. Each work-group sums its share and the host adds those up, so this waits for the device.
template <typename Real>
static double dot(const Launcher& cl, cl_mem a, cl_mem b) {
    CL_CHECK(clSetKernelArg(cl.dot, 1, sizeof(cl_mem), &a));
    CL_CHECK(clSetKernelArg(cl.dot, 2, sizeof(cl_mem), &b));
    CL_CHECK(clSetKernelArg(cl.dot, 3, sizeof(cl_mem), &cl.group_sums));
    CL_CHECK(clSetKernelArg(cl.dot, 4, cl.local_size * sizeof(Real), nullptr));
    launch(cl, cl.dot);
    const size_t groups = cl.global_size / cl.local_size;
    const std::vector<double> sums = read_as_doubles<Real>(cl, cl.group_sums, groups);
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

// sum = a + factor * b
template <typename Real>
static void add_scaled(const Launcher& cl, cl_mem sum, cl_mem a, double factor, cl_mem b) {
    const Real real_factor = Real(factor);
    CL_CHECK(clSetKernelArg(cl.add_scaled, 1, sizeof(cl_mem), &sum));
    CL_CHECK(clSetKernelArg(cl.add_scaled, 2, sizeof(cl_mem), &a));
    CL_CHECK(clSetKernelArg(cl.add_scaled, 3, sizeof(Real), &real_factor));
    CL_CHECK(clSetKernelArg(cl.add_scaled, 4, sizeof(cl_mem), &b));
    launch(cl, cl.add_scaled);
}

// A buffer that holds these numbers, converted to Element.
template <typename Element, typename Number>
static cl_mem buffer_of(cl_context context, cl_mem_flags access,
                        const std::vector<Number>& numbers) {
    std::vector<Element> elements(numbers.size());
    for (size_t i = 0; i < numbers.size(); i++) elements[i] = Element(numbers[i]);
    cl_int err;
    cl_mem buffer = clCreateBuffer(context, access | CL_MEM_COPY_HOST_PTR,
                                   elements.size() * sizeof(Element), elements.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    return buffer;
}

// The solution is the lowest point of a bowl, and the residual r = b - A x points straight
// downhill. Each step follows r until the ground starts to rise again.
template <typename Real>
static void steepest_descent(cl_context context, const Launcher& cl, Solve* solve) {
    const std::vector<double> zeros(cl.size);
    cl_mem x = buffer_of<Real>(context, CL_MEM_READ_WRITE, zeros);
    cl_mem r = buffer_of<Real>(context, CL_MEM_READ_WRITE, solve->round_rhs);
    cl_mem a_r = buffer_of<Real>(context, CL_MEM_READ_WRITE, zeros);

    double r_dot_r = dot<Real>(cl, r, r);
    while (keep_iterating(solve, r_dot_r)) {
        multiply(cl, a_r, r);
        const double curvature = dot<Real>(cl, r, a_r);
        if (curvature <= 0) break;  // this is no bowl; end_round() looks into it
        const double step = r_dot_r / curvature;
        add_scaled<Real>(cl, x, x, step, r);
        add_scaled<Real>(cl, r, r, -step, a_r);
        r_dot_r = dot<Real>(cl, r, r);
        solve->iterations++;
    }

    end_round(solve, read_as_doubles<Real>(cl, x, cl.size), read_as_doubles<Real>(cl, r, cl.size));
    for (cl_mem buffer : {a_r, r, x}) CL_CHECK(clReleaseMemObject(buffer));
}

template <typename Real>
static void solve_on(cl_device_id device, Solve* solve) {
    cl_int err;
    Launcher cl = {};
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl.queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    const char* options = solve->use_double ? "-DFP_64" : "";
    cl_program program = build_program(context, device, "ch13_sparse/sparse.cl", options);
    cl.multiply = clCreateKernel(program, "sparse_multiply", &err);
    CL_CHECK_ERR(err, "clCreateKernel");
    cl.dot = clCreateKernel(program, "dot_by_group", &err);
    CL_CHECK_ERR(err, "clCreateKernel");
    cl.add_scaled = clCreateKernel(program, "add_scaled", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    const SparseMatrix& a = solve->system.a;
    cl.size = a.rows;
    cl.local_size = 128;
    for (cl_kernel kernel : {cl.multiply, cl.dot, cl.add_scaled}) {
        cl.local_size = work_group_size(kernel, device, cl.local_size);
    }
    cl.global_size = round_up(cl.size, cl.local_size);
    const std::vector<double> zeros(cl.global_size / cl.local_size);
    cl.group_sums = buffer_of<Real>(context, CL_MEM_WRITE_ONLY, zeros);

    // The matrix goes to the device once. A kernel keeps its arguments from launch to launch.
    cl_mem row_starts = buffer_of<cl_uint>(context, CL_MEM_READ_ONLY, a.row_starts);
    cl_mem columns = buffer_of<cl_uint>(context, CL_MEM_READ_ONLY, a.columns);
    cl_mem values = buffer_of<Real>(context, CL_MEM_READ_ONLY, scaled_values(solve->system));
    CL_CHECK(clSetKernelArg(cl.multiply, 3, sizeof(cl_mem), &row_starts));
    CL_CHECK(clSetKernelArg(cl.multiply, 4, sizeof(cl_mem), &columns));
    CL_CHECK(clSetKernelArg(cl.multiply, 5, sizeof(cl_mem), &values));

    while (begin_round(solve)) steepest_descent<Real>(context, cl, solve);

    for (cl_mem buffer : {values, columns, row_starts, cl.group_sums}) {
        CL_CHECK(clReleaseMemObject(buffer));
    }
    for (cl_kernel kernel : {cl.add_scaled, cl.dot, cl.multiply}) CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(cl.queue));
    CL_CHECK(clReleaseContext(context));
}

int main(int argc, char** argv) {
    const SolverOptions options = parse_solver_args(argc, argv);
    cl_device_id device = create_device();
    Solve solve = start_solve(options, device);
    if (solve.use_double) {
        solve_on<cl_double>(device, &solve);
    } else {
        solve_on<cl_float>(device, &solve);
    }
    return finish_solve(solve);
}

#include "softmax.h"

#include <float.h>
#include <math.h>

// NVIDIA's and AMD's drivers grant groups of 256. With 25 float4s for each work-item, one holds
// 25,600 values. Twice as many would not fit the registers beside the kernel's other variables.
static const size_t SMALLEST_GROUP = 64, LARGEST_GROUP = 256, FEWEST_KEPT = 4, MOST_KEPT = 25;

const std::vector<Step>& softmax_steps() {
    static const std::vector<Step> steps = {
        {"three_passes", "maximum, sum, results", {}, 0, 0, 0},
        {"online", "maximum and sum together, float4", {}, 0, 0, 0},
        {"one_pass", "the row stays in registers", {}, 0, 0, 0}};
    return steps;
}

Kernels build_softmax(const Queue& queue, size_t cols) {
    const size_t vectors = cols / 4;
    size_t group_size = SMALLEST_GROUP;
    while (group_size < LARGEST_GROUP && group_size * FEWEST_KEPT < vectors) group_size *= 2;
    // A row that does not fit is better off with few registers, and so with more groups at a time.
    const size_t needed = round_up(vectors, group_size) / group_size;
    const size_t kept = needed > MOST_KEPT ? FEWEST_KEPT : std::max(needed, FEWEST_KEPT);
    return build_for_group(queue, "ch22_neural_networks/softmax.cl", group_size,
                           "-DKEPT=" + std::to_string(kept));
}

void enqueue_softmax(const Queue& queue, const Kernels& kernels, const char* step, cl_mem in,
                     cl_mem out, size_t rows, size_t cols) {
    launch(queue, kernels, step, rows * kernels.group_size, 1, in, out, cl_uint(cols));
}

bool is_softmax(const std::vector<float>& out, const std::vector<float>& in, size_t cols) {
    // Rounding x - max costs exp() up to 87 half-units in the last place; beyond that it underflows.
    // The sum of a long row adds to that. A device may flush results near FLT_MIN to zero.
    const double rel_tol = FLT_EPSILON * (100 + sqrt(double(cols))), abs_tol = 4 * FLT_MIN;

    std::vector<double> expected(cols);
    for (size_t number = 0; number * cols < in.size(); number++) {
        const size_t start = number * cols;
        const float* row = &in[start];
        const double max = *std::max_element(row, row + cols);
        double sum = 0;
        for (size_t col = 0; col < cols; col++) {
            expected[col] = row[col] == -INFINITY ? 0 : exp(row[col] - max);
            sum += expected[col];
        }
        for (double& value : expected) value = sum == 0 ? 0 : value / sum;
        if (!all_close(&out[start], expected.data(), cols, rel_tol, abs_tol)) {
            return expect(false, "that is in row %zu", number);
        }
    }
    return true;
}

// The three operations that steepest descent and conjugate gradients are made of.
// Each runs one work-item per unknown, and `count` says where the unknowns end.

#ifdef FP_64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
#else
typedef float real;
#endif

// product = A v, with A in compressed rows. A work-item visits only what its row stores.
kernel void sparse_multiply(uint count, global real* product, global const real* v,
                            global const uint* row_starts, global const uint* columns,
                            global const real* values) {
    const size_t row = get_global_id(0);
    if (row >= count) return;
    real sum = 0;
    for (uint i = row_starts[row]; i < row_starts[row + 1]; i++) {
        sum += values[i] * v[columns[i]];
    }
    product[row] = sum;
}

// Each work-group's share of a . b, by the reduction of chapter 10. The group's size has to be a
// power of two.
kernel void dot_by_group(uint count, global const real* a, global const real* b,
                         global real* group_sums, local real* sums) {
    const size_t i = get_global_id(0);
    const size_t item = get_local_id(0);
    sums[item] = i < count ? a[i] * b[i] : 0;  // no early return: all must reach the barrier
    for (size_t active = get_local_size(0) / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < active) sums[item] += sums[item + active];
    }
    if (item == 0) group_sums[get_group_id(0)] = sums[0];
}

// sum = a + factor * b. A work-item touches only its own element, so `sum` may be `a` or `b`.
kernel void add_scaled(uint count, global real* sum, global const real* a, real factor,
                       global const real* b) {
    const size_t i = get_global_id(0);
    if (i < count) sum[i] = a[i] + factor * b[i];
}

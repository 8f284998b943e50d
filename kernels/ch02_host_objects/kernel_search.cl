// One program may hold any number of kernels.

kernel void add(global const float* a, global const float* b, global float* result) {
    const size_t i = get_global_id(0);
    result[i] = a[i] + b[i];
}

kernel void sub(global const float* a, global const float* b, global float* result) {
    const size_t i = get_global_id(0);
    result[i] = a[i] - b[i];
}

kernel void mult(global const float* a, global const float* b, global float* result) {
    const size_t i = get_global_id(0);
    result[i] = a[i] * b[i];
}

kernel void div(global const float* a, global const float* b, global float* result) {
    const size_t i = get_global_id(0);
    result[i] = a[i] / b[i];
}

// One program can hold any number of kernels. The host picks them by name.

kernel void add(global const float* a, global const float* b, global float* result) {
    const size_t i = get_global_id(0);
    result[i] = a[i] + b[i];
}

kernel void subtract(global const float* a, global const float* b, global float* result) {
    const size_t i = get_global_id(0);
    result[i] = a[i] - b[i];
}

kernel void multiply(global const float* a, global const float* b, global float* result) {
    const size_t i = get_global_id(0);
    result[i] = a[i] * b[i];
}

kernel void divide(global const float* a, global const float* b, global float* result) {
    const size_t i = get_global_id(0);
    result[i] = a[i] / b[i];
}

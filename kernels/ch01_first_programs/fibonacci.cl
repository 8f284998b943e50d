// Without `kernel` this is an ordinary function: kernels can call it and the host cannot.
// It loops because OpenCL C has no recursion.
float nth_fibonacci(int n) {
    float current = 0.0f;
    float next = 1.0f;
    for (int i = 0; i < n; i++) {
        const float sum = current + next;
        current = next;
        next = sum;
    }
    return current;
}

// Each step needs the one before, so this is a job for a single work-item.
kernel void fibonacci(global const float* input, global float* output) {
    *output = nth_fibonacci((int)*input);
}

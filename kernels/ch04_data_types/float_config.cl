// The operands are arguments so that the device does the arithmetic, and not the compiler.
kernel void float_config(float zero, float smallest_normal, global float* results) {
    results[0] = 1.0f / zero;
    results[1] = zero / zero;
    results[2] = smallest_normal * 0.5f;
}

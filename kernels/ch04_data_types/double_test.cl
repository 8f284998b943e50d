// The host defines FP_64 only for a device that has doubles. No other compiler may meet the type.
#ifdef FP_64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void double_test(float a, float b, float large, global double* results) {
    // Widen first. (double)(b / a) would divide in float and lose the digits for good.
    results[0] = (double)a / (double)b;
    results[1] = (double)large + 1.0;
    results[2] = (double)b / (double)a;
}

#else

kernel void double_test(float a, float b, float large, global float* results) {
    results[0] = a * b;
    results[1] = large + 1.0f;  // without its f, the literal would ask for a double
}

#endif

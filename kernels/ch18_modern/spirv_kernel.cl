// The program never reads this file. After a change, build again to get a new spirv_kernel.spv.
kernel void triangle_numbers(global uint* numbers) {
    const uint n = get_global_id(0) + 1;
    numbers[n - 1] = n * (n + 1) / 2;
}

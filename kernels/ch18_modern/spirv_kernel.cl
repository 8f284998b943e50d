// The program never reads this file. After a change, build again to get a new spirv_kernel.spv.

// OpenCL C has no word for a specialization constant. llvm-spirv turns a call of this into one.
__attribute__((overloadable)) uint __spirv_SpecConstant(int id, uint default_value);

#define SIDES_ID 1

// The dots in a polygon with n of them along each side.
kernel void polygonal_numbers(global uint* numbers) {
    const uint sides = __spirv_SpecConstant(SIDES_ID, 3u);
    const uint n = get_global_id(0) + 1;
    numbers[n - 1] = n + (sides - 2) * n * (n - 1) / 2;
}

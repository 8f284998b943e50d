// For CPUs: a group is one item, which walks a long run in order. It scans eight elements at a time
// inside a SIMD register, by the doubling of step 1.

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
typedef JOIN(T, 4) T4;
typedef JOIN(T, 8) T8;

T8 shifted_by_one(T8 v) {
    return (T8)((T)0, v.s012, v.s3456);
}

T8 scan_vector(T8 v) {
    v += shifted_by_one(v);
    v += (T8)((T)0, (T)0, v.s01, v.s2345);
    return v + (T8)((T4)(0), v.lo);
}

uint run_length(ulong count, size_t first) {
    return (uint)min(count - first, (ulong)PER_ITEM);
}

kernel void sum_tiles(global const T* input, ulong count, global T* tile_sums) {
    const size_t first = get_global_id(0) * PER_ITEM;
    const uint length = run_length(count, first);
    T8 sums = 0;
    for (uint v = 0; v < length / 8; v++) sums += vload8(v, input + first);
    T sum = scan_vector(sums).s7;
    for (uint i = length / 8 * 8; i < length; i++) sum += input[first + i];
    tile_sums[get_global_id(0)] = sum;
}

kernel void scan_tiles(global const T* input, ulong count, global const T* starts, int is_inclusive,
                       global T* output) {
    const size_t first = get_global_id(0) * PER_ITEM;
    const uint length = run_length(count, first);
    // Kept apart from the run's own sums, or a large float start would swallow small elements.
    const T start = first > 0 ? starts[get_global_id(0)] : 0;

    T8 before = 0;
    for (uint v = 0; v < length / 8; v++) {
        const T8 sums = scan_vector(vload8(v, input + first));
        vstore8(start + (before + (is_inclusive ? sums : shifted_by_one(sums))), v, output + first);
        before += sums.s77777777;
    }
    T sum = before.s0;
    for (uint i = length / 8 * 8; i < length; i++) {
        const T after = sum + input[first + i];
        output[first + i] = start + (is_inclusive ? after : sum);
        sum = after;
    }
}

// What lies past the end counts as zero.
float load(global const float* data, size_t i, uint count) {
    return i < count ? data[i] : 0.0f;
}

float4 load4(global const float* data, size_t i, uint count) {
    if (i + 4 <= count) return vload4(0, data + i);
    return (float4)(load(data, i, count), load(data, i + 1, count), load(data, i + 2, count), 0.0f);
}

// Turns `count` values into one sum for each work-group, whose size is a power of two.
// `data` and `group_sums` must be different buffers: groups run in no particular order, so one
// would store its sum over values that another has yet to read.
kernel void reduce_pass(global const float* data, uint count, local float4* partial,
                        global float* group_sums) {
    const size_t item = get_local_id(0);
    partial[item] = load4(data, 4 * get_global_id(0), count);

    for (size_t active = get_local_size(0) / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < active) partial[item] += partial[item + active];
    }
    if (item == 0) {
        const float2 halves = partial[0].lo + partial[0].hi;
        group_sums[get_group_id(0)] = halves.x + halves.y;
    }
}

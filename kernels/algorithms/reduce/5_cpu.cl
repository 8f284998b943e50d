// For CPUs: a core runs a group's items one after another, so barriers and strides only cost. Here
// a group is one item, which reads a long run in order with SIMD instructions. It reads the run's
// four quarters side by side: that keeps more of the memory's prefetchers busy, and no addition
// waits for the one before.

#define STREAMS 4
#define STREAM_LENGTH (PER_ITEM / STREAMS)
typedef VECTOR(T, 8) T8;

T reduce_whole_run(global const T* run) {
    T8 results[STREAMS];
#pragma unroll
    for (uint s = 0; s < STREAMS; s++) results[s] = (T8)(IDENTITY);
    for (uint i = 0; i < STREAM_LENGTH; i += 8) {
#pragma unroll
        for (uint s = 0; s < STREAMS; s++) {
            results[s] = COMBINE(results[s], vload8(0, run + s * STREAM_LENGTH + i));
        }
    }
    T8 all = results[0];
#pragma unroll
    for (uint s = 1; s < STREAMS; s++) all = COMBINE(all, results[s]);
    return reduce_vector(COMBINE(all.lo, all.hi));
}

T reduce_last_run(global const T* run, uint length) {
    T4 results = (T4)(IDENTITY);
    for (uint v = 0; v < length / 4; v++) results = COMBINE(results, vload4(v, run));
    T result = reduce_vector(results);
    for (uint i = length / 4 * 4; i < length; i++) result = COMBINE(result, run[i]);
    return result;
}

kernel void reduce(global const T* input, ulong count, global T* partials) {
    const size_t first = get_global_id(0) * PER_ITEM;
    const ulong left = count - first;
    partials[get_global_id(0)] = left >= PER_ITEM ? reduce_whole_run(input + first)
                                                  : reduce_last_run(input + first, (uint)left);
}

// Step 3: memory answers slowly but takes many requests at once. So each item asks for four vectors
// of four before it uses the first.

#define TILE_VECTORS (GROUP * PER_ITEM / 4)

T reduce_my_share(global const T* input, ulong count) {
    const size_t whole_tiles = count / (4 * TILE_VECTORS);
    T4 mine = (T4)(IDENTITY);
    for (size_t tile = get_group_id(0); tile < whole_tiles; tile += get_num_groups(0)) {
        global const T4* vectors = (global const T4*)input + tile * TILE_VECTORS + get_local_id(0);
        T4 loaded[PER_ITEM / 4];
#pragma unroll
        for (uint v = 0; v < PER_ITEM / 4; v++) loaded[v] = vectors[v * GROUP];
#pragma unroll
        for (uint v = 0; v < PER_ITEM / 4; v++) mine = COMBINE(mine, loaded[v]);
    }

    T result = reduce_vector(mine);
    const size_t rest = whole_tiles * 4 * TILE_VECTORS;
    for (size_t i = rest + get_global_id(0); i < count; i += get_global_size(0)) {
        result = COMBINE(result, input[i]);
    }
    return result;
}

kernel void reduce(global const T* input, ulong count, global T* partials) {
    local T tree[GROUP];
    const T result = reduce_group(reduce_my_share(input, count), tree);
    if (get_local_id(0) == 0) partials[get_group_id(0)] = result;
}

// Bitonic sort of a power-of-two number of float4s. Every work-item orders two of them at a time.
// `run` is the length of the sorted runs being made and `stride` the distance between the two,
// both counted in vectors. Directions are masks: 0 for ascending and -1 for descending.

// ---- Inside one vector; bsort8.cl explains these ----

float4 order_lanes(float4 own, uint distance, int4 descending) {
    const uint4 lanes = (uint4)(0, 1, 2, 3);
    const float4 partner = shuffle(own, lanes ^ distance);
    const int4 is_upper_lane = (lanes & distance) != 0;
    return select(fmin(own, partner), fmax(own, partner), is_upper_lane ^ descending);
}

float4 merge4(float4 values, int descending) {
    values = order_lanes(values, 2, (int4)(descending));
    return order_lanes(values, 1, (int4)(descending));
}

float4 sort4(float4 values, int descending) {
    return merge4(order_lanes(values, 1, (int4)(0, 0, -1, -1)), descending);
}

// ---- Between vectors ----

// The first of a work-item's two vectors. With stride 2, items 0, 1, 2, 3 get 0, 1, 4, 5.
uint first_of_pair(uint item, uint stride) {
    return 2 * item - (item & (stride - 1));
}

// Every other run goes backwards, so that two neighbours make one bitonic sequence.
int direction_of_run(uint run, int descending) {
    return (2 * get_global_id(0) & run) ? ~descending : descending;
}

// Does the strides from `stride` down to 1 in local memory, and then those inside the vectors.
void merge_tile(local float4* tile, uint stride, int descending) {
    for (; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint first = first_of_pair(get_local_id(0), stride);
        const float4 smaller = fmin(tile[first], tile[first + stride]);
        const float4 larger = fmax(tile[first], tile[first + stride]);
        tile[first] = descending ? larger : smaller;
        tile[first + stride] = descending ? smaller : larger;
    }
    // Stride 1 gave each item its own two vectors, so it needs no barrier to go on with them.
    const uint own = 2 * get_local_id(0);
    tile[own] = merge4(tile[own], descending);
    tile[own + 1] = merge4(tile[own + 1], descending);
}

// Sorts each work-group's tile of the data.
kernel void sort_tiles(global float4* data, int descending, local float4* tile) {
    const uint own = 2 * get_local_id(0);
    const size_t place = 2 * get_global_id(0);
    tile[own] = sort4(data[place], 0);
    tile[own + 1] = sort4(data[place + 1], -1);
    for (uint run = 2; run <= 2 * get_local_size(0); run *= 2) {
        merge_tile(tile, run / 2, direction_of_run(run, descending));
    }
    data[place] = tile[own];
    data[place + 1] = tile[own + 1];
}

// One stride that is too long for a tile.
kernel void merge_across_tiles(global float4* data, int descending, uint run, uint stride) {
    const uint first = first_of_pair(get_global_id(0), stride);
    const float4 smaller = fmin(data[first], data[first + stride]);
    const float4 larger = fmax(data[first], data[first + stride]);
    const int backwards = direction_of_run(run, descending);
    data[first] = backwards ? larger : smaller;
    data[first + stride] = backwards ? smaller : larger;
}

// All the strides that are left of a merge.
kernel void merge_within_tiles(global float4* data, int descending, uint run, local float4* tile) {
    const uint own = 2 * get_local_id(0);
    const size_t place = 2 * get_global_id(0);
    tile[own] = data[place];
    tile[own + 1] = data[place + 1];
    merge_tile(tile, get_local_size(0), direction_of_run(run, descending));
    data[place] = tile[own];
    data[place + 1] = tile[own + 1];
}

// Lab 9: the squared distance from every point of `a` to every point of `b`.

#define TILE 8

// Launched in work-groups of 8 x 8. ID 0 counts the points of b and ID 1 those of a, each rounded
// up to a whole number of groups.
kernel void pair_distances(global const float* a, uint a_count, global const float* b, uint b_count,
                           uint dimension, global float* distances) {
    // BEGIN SOLUTION
    // Each holds 8 coordinates of 8 points, as [point][coordinate].
    local float a_tile[TILE][TILE];
    local float b_tile[TILE][TILE];
    const size_t x = get_local_id(0);
    const size_t y = get_local_id(1);
    const size_t column = get_global_id(0);
    const size_t row = get_global_id(1);
    // An item fetches from the group's point y of both sets, and x picks the coordinate. That way
    // neighbouring items read neighbouring floats.
    const size_t b_point = get_group_id(0) * TILE + y;

    float sum = 0;
    for (uint first = 0; first < dimension; first += TILE) {
        // Past the last coordinate both tiles hold 0, which adds nothing to a distance.
        const size_t c = first + x;
        a_tile[y][x] = row < a_count && c < dimension ? a[row * dimension + c] : 0;
        b_tile[y][x] = b_point < b_count && c < dimension ? b[b_point * dimension + c] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint t = 0; t < TILE; t++) {
            const float difference = a_tile[y][t] - b_tile[x][t];
            sum += difference * difference;
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // the next round overwrites the tiles
    }

    // An item with no result could not leave earlier: it fetched for the others.
    if (row < a_count && column < b_count) distances[row * b_count + column] = sum;
    // END SOLUTION
    //> // First get the right answer straight from global memory.
    //> // Then let the group share what it reads, in tiles of local memory.
}

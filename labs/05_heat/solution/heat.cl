// Lab 5: one step of heat flowing through a plate.

#define SIDE 8                // of a work-group
#define TILE_SIDE (SIDE + 2)  // with a halo of one cell all round

// BEGIN SOLUTION
float temperature_at(global const float* plate, int width, int height, float air, int x, int y) {
    const bool on_plate = x >= 0 && x < width && y >= 0 && y < height;
    return on_plate ? plate[y * width + x] : air;
}

// END SOLUTION
// Launched in work-groups of SIDE x SIDE, with width and height rounded up to whole groups.
kernel void heat_step(global const float* plate, global float* next, int width, int height,
                      float rate, float air) {
    // BEGIN SOLUTION
    local float tile[TILE_SIDE][TILE_SIDE];

    // The tile has more cells than the group has work-items, so some of them fetch two.
    const int tile_x = (int)get_group_id(0) * SIDE - 1;
    const int tile_y = (int)get_group_id(1) * SIDE - 1;
    const int item = get_local_id(1) * SIDE + get_local_id(0);
    for (int i = item; i < TILE_SIDE * TILE_SIDE; i += SIDE * SIDE) {
        const int row = i / TILE_SIDE;
        const int column = i % TILE_SIDE;
        tile[row][column] =
            temperature_at(plate, width, height, air, tile_x + column, tile_y + row);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // Only now may the spare work-items leave: all of a group have to reach its barrier.
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) return;

    const int row = get_local_id(1) + 1;
    const int column = get_local_id(0) + 1;
    const float centre = tile[row][column];
    const float beside = tile[row][column - 1] + tile[row][column + 1];
    const float above_and_below = tile[row - 1][column] + tile[row + 1][column];
    next[y * width + x] = centre + rate * (beside + above_and_below - 4 * centre);
    // END SOLUTION
    //> // First get the answer right, straight from `plate`. Then:
    //> // 1. Declare a tile in local memory, and fill it together with the rest of the group.
    //> // 2. Wait until it is full.
    //> // 3. Compute this work-item's cell from the tile.
}

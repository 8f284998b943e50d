#define CHANNELS 3
#define TILE_HEIGHT 1
#define TILE_WIDTH 1

// Tuned kernels keep a tile of sums in a private array. This is the smallest such tile.
kernel void accumulate(global const float* in, global float* out) {
    // Every work-item has its own copy. Without the initialiser it would hold anything.
    float sums[CHANNELS][TILE_HEIGHT][TILE_WIDTH] = {{{0.0f}}};

    for (int i = 0; i < CHANNELS; i++) {
        for (int y = 0; y < TILE_HEIGHT; y++) {
            for (int x = 0; x < TILE_WIDTH; x++) sums[i][y][x] += in[i] * 1.5f;
        }
    }

    // Both rows have the same sums, but two stores to one place would be a race.
    if (get_global_id(1) == 0) {
        for (int i = 0; i < CHANNELS; i++) out[i] = sums[i][0][0];
    }
}

// Step 5: keep the arithmetic fed. From panels, every load is a float4 with no bounds to check.
// Each item asks for its share of the next slab before it works on this one, so the loads travel
// meanwhile. With two slabs in local memory, used in turn, one barrier a slab is enough.

#define DEPTH 8
#define A_VECTORS (DEPTH * TILE_ROWS / 4)
#define B_VECTORS (DEPTH * TILE_COLS / 4)

typedef struct {
    float4 a[A_VECTORS], b[B_VECTORS];
} Slab;

typedef struct {
    float4 a[A_VECTORS / GROUP], b[B_VECTORS / GROUP];
} Share;

Share fetch_share(global const float4* a, global const float4* b) {
    Share share;
#pragma unroll
    for (uint i = 0; i < A_VECTORS / GROUP; i++) share.a[i] = a[i * GROUP + get_local_id(0)];
#pragma unroll
    for (uint i = 0; i < B_VECTORS / GROUP; i++) share.b[i] = b[i * GROUP + get_local_id(0)];
    return share;
}

void put_share(Share share, local Slab* slab) {
#pragma unroll
    for (uint i = 0; i < A_VECTORS / GROUP; i++) slab->a[i * GROUP + get_local_id(0)] = share.a[i];
#pragma unroll
    for (uint i = 0; i < B_VECTORS / GROUP; i++) slab->b[i * GROUP + get_local_id(0)] = share.b[i];
}

// An item's block is made of 4x4 squares, DOWN squares apart one way and ACROSS the other.
void add_slab(local const Slab* slab, uint y, uint x, float4 sums[ITEM_ROWS][ITEM_COLS / 4]) {
#pragma unroll
    for (uint k = 0; k < DEPTH; k++) {
#pragma unroll
        for (uint i = 0; i < ITEM_ROWS / 4; i++) {
            const float4 a = slab->a[k * TILE_ROWS / 4 + i * DOWN + y];
#pragma unroll
            for (uint j = 0; j < ITEM_COLS / 4; j++) {
                const float4 b = slab->b[k * TILE_COLS / 4 + j * ACROSS + x];
                sums[4 * i + 0][j] += a.s0 * b;
                sums[4 * i + 1][j] += a.s1 * b;
                sums[4 * i + 2][j] += a.s2 * b;
                sums[4 * i + 3][j] += a.s3 * b;
            }
        }
    }
}

// In one access, if all four are there and aligned.
void store_four_results(Product p, global float* c, uint row, uint col, float4 sums) {
    const size_t index = (size_t)row * p.c_stride + col;
    if (row < p.a.lines && col + 3 < p.b.lines && (uintptr_t)(c + index) % sizeof(float4) == 0) {
        global float4* results = (global float4*)(c + index);
        *results = p.beta == 0 ? p.alpha * sums : p.alpha * sums + p.beta * *results;
        return;
    }
    store_result(p, c, row, col, sums.s0);
    store_result(p, c, row, col + 1, sums.s1);
    store_result(p, c, row, col + 2, sums.s2);
    store_result(p, c, row, col + 3, sums.s3);
}

FOR_GROUPS_OF(GROUP)
kernel void multiply(Product p, global const float4* a, global const float4* b, global float* c) {
    local Slab slabs[2];
    const Place corner = tile_corner(p);
    a += panel_start(corner.row, p.k) / 4;
    b += panel_start(corner.col, p.k) / 4;

    // Items zigzag along two rows, so four neighbours read only two vectors of A and two of B.
    // Local memory serves such a pattern in half the time.
    const uint id = get_local_id(0), zigzag = DOWN > 1 ? 2 : 1;
    const uint y = id / (zigzag * ACROSS) * zigzag + id % zigzag, x = id / zigzag % ACROSS;

    float4 sums[ITEM_ROWS][ITEM_COLS / 4] = {{0}};
    Share share = fetch_share(a, b);
    for (uint start = 0; start < p.k; start += DEPTH) {
        local Slab* slab = &slabs[start / DEPTH % 2];
        put_share(share, slab);
        barrier(CLK_LOCAL_MEM_FENCE);
        a += A_VECTORS;
        b += B_VECTORS;
        if (start + DEPTH < p.k) share = fetch_share(a, b);
        add_slab(slab, y, x, sums);
    }

#pragma unroll
    for (uint i = 0; i < ITEM_ROWS; i++) {
#pragma unroll
        for (uint j = 0; j < ITEM_COLS / 4; j++) {
            const uint row = corner.row + (i / 4 * DOWN + y) * 4 + i % 4;
            store_four_results(p, c, row, corner.col + (j * ACROSS + x) * 4, sums[i][j]);
        }
    }
}

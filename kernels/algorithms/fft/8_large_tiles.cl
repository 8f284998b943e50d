// Step 6 on NVIDIA's Hopper, with more local memory than OpenCL offers. A signal of up to 20,000
// points then takes one pass through global memory, and one of millions takes two.

#include "../hopper.cl"

#define DECLARE_TILE(name)                \
    typedef float2 Tile[COLUMNS * PITCH]; \
    LARGE_LOCAL(Tile, large_tile);        \
    local float2* name = *large_tile

#include "6_mixed_radix.cl"

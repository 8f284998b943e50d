#define ROUNDS 256

// Scrambles the numbers from `first` on. Each costs the same, so a device's speed on a few of them
// foretells its speed on the rest.
kernel void scramble(global uint* results, uint first, uint count) {
    const uint i = get_global_id(0);
    if (i >= count) return;
    uint x = first + i + 1;
    for (int round = 0; round < ROUNDS; round++) x = (x ^ (x >> 15)) * 2654435761u;
    results[i] = x;
}

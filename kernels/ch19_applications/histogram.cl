#define LEVELS 256
#define BINS (3 * LEVELS)  // red, then green, then blue

// Many work-items add to the same bin, so every addition has to be atomic. A group counts in its
// own local memory, where atomics are cheap, and adds to the global bins only once at the end.
kernel void histogram(global const ushort4* pixels, uint count, global uint* bins) {
    local uint group_bins[BINS];
    for (uint bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) group_bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    // Neighbouring work-items read neighbouring pixels.
    for (uint i = get_global_id(0); i < count; i += get_global_size(0)) {
        const ushort4 pixel = pixels[i];
        if (pixel.w == 0) continue;  // the colour under a transparent pixel means nothing
        atomic_inc(&group_bins[pixel.x >> 8]);
        atomic_inc(&group_bins[LEVELS + (pixel.y >> 8)]);
        atomic_inc(&group_bins[2 * LEVELS + (pixel.z >> 8)]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) {
        if (group_bins[bin] != 0) atomic_add(&bins[bin], group_bins[bin]);
    }
}

// Lab 4: brighten the pixels that changed between two frames, and dim the rest.

// Launched in work-groups of 64, with a work-item for every 16 pixels or part of 16.
kernel void show_motion(global const uchar* before, global const uchar* after, global uchar* shown,
                        uint n, uchar threshold, uchar boost) {
    // BEGIN SOLUTION
    const size_t first = 16 * get_global_id(0);

    if (first + 16 <= n) {
        const uchar16 was = vload16(0, before + first);
        const uchar16 now = vload16(0, after + first);
        const char16 moved = abs_diff(now, was) > (uchar16)(threshold);  // -1 or 0 for each pixel
        const uchar16 bright = add_sat(now, (uchar16)(boost));
        const uchar16 dim = now / (uchar16)(2);
        vstore16(select(dim, bright, moved), 0, shown + first);
        return;
    }

    // A vector would reach past the end here. One work-item takes the last 1 to 15 pixels singly,
    // and for those after it the loop does not run.
    for (size_t i = first; i < n; i++) {
        const bool moved = abs_diff(after[i], before[i]) > threshold;
        shown[i] = moved ? add_sat(after[i], boost) : after[i] / 2;
    }
    // END SOLUTION
    //> // This work-item's pixels start at 16 * get_global_id(0).
    //> // It may have all 16, or fewer, or none.
}

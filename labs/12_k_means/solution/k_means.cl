// Lab 12: k-means on points with four coordinates, in exact integer arithmetic.

#define GROUP_SIZE 64
#define MAX_CLUSTERS 32

// BEGIN SOLUTION
#define TOTALS 5  // for each cluster: the sums of x, y, z and w, then the number of points

uint nearest_centre(int4 point, local const int4* centres, uint k) {
    uint nearest = 0;
    int least = INT_MAX;
    for (uint cluster = 0; cluster < k; cluster++) {
        const int4 difference = point - centres[cluster];
        const int4 squares = difference * difference;
        const int squared_distance = squares.x + squares.y + squares.z + squares.w;
        if (squared_distance < least) {  // not <=, so that a tie goes to the lower number
            least = squared_distance;
            nearest = cluster;
        }
    }
    return nearest;
}

// END SOLUTION
// Launched in work-groups of 64. There may be fewer work-items than points, or more.
kernel void assign_points(global const uchar4* points, uint n, global const uchar4* centres, uint k,
                          global uchar* labels, global uint* work) {
    // BEGIN SOLUTION
    local int4 group_centres[MAX_CLUSTERS];
    local uint group_totals[MAX_CLUSTERS * TOTALS];
    const uint item = get_local_id(0);
    if (item < k) group_centres[item] = convert_int4(centres[item]);
    for (uint t = item; t < k * TOTALS; t += GROUP_SIZE) group_totals[t] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    // Neighbouring work-items read neighbouring points.
    for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
        const int4 point = convert_int4(points[i]);
        const uint cluster = nearest_centre(point, group_centres, k);
        labels[i] = cluster;
        local uint* totals = &group_totals[cluster * TOTALS];
        atomic_add(&totals[0], point.x);
        atomic_add(&totals[1], point.y);
        atomic_add(&totals[2], point.z);
        atomic_add(&totals[3], point.w);
        atomic_inc(&totals[4]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // Sums of integers are the same in any order, so it does not matter which group comes first.
    for (uint t = item; t < k * TOTALS; t += GROUP_SIZE) atomic_add(&work[t], group_totals[t]);
    // END SOLUTION
    //> // Label every point with its nearest centre.
    //> // Leave in `work` whatever move_centres needs to know.
}

// Launched as one work-group of 64. `groups` is the number of work-groups that assign_points had.
kernel void move_centres(global uchar4* centres, uint k, global uint* sizes, global uint* work,
                         uint groups) {
    // BEGIN SOLUTION
    const uint cluster = get_global_id(0);
    if (cluster >= k) return;
    global uint* totals = &work[cluster * TOTALS];
    const uint4 sum = vload4(0, totals);
    const uint size = totals[4];
    sizes[cluster] = size;
    if (size > 0) centres[cluster] = convert_uchar4((sum + size / 2) / size);

    // The next iteration adds to these again.
    for (uint t = 0; t < TOTALS; t++) totals[t] = 0;
    // END SOLUTION
    //> // Write each cluster's size, and move its centre to the mean of its points.
}

// Lab 6: the largest value of an array and the first place that holds it, in two stages.

#define GROUP_SIZE 64

// BEGIN SOLUTION
typedef struct {
    float value;
    uint index;
} Candidate;

// Loses to every real value, however negative. A work-item without one enters this.
Candidate nobody(void) {
    const Candidate none = {-INFINITY, UINT_MAX};
    return none;
}

// The tree does not keep its candidates in order, so a tie has to look at the indices.
Candidate better(Candidate a, Candidate b) {
    const bool a_wins = a.value > b.value || (a.value == b.value && a.index < b.index);
    return a_wins ? a : b;
}

// Leaves the group's winner in best[0], for work-item 0 to read. The whole group has to call it.
void reduce_group(Candidate mine, local Candidate* best) {
    const uint item = get_local_id(0);
    best[item] = mine;
    for (uint active = GROUP_SIZE / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < active) best[item] = better(best[item], best[item + active]);
    }
}

// END SOLUTION
// Stage 1. Launched in work-groups of GROUP_SIZE, with n rounded up to a whole number of groups.
kernel void best_of_groups(global const float* values, uint n, global float* group_values,
                           global uint* group_indices) {
    // BEGIN SOLUTION
    local Candidate best[GROUP_SIZE];
    const uint i = get_global_id(0);
    Candidate mine = nobody();
    if (i < n) mine = (Candidate){values[i], i};

    reduce_group(mine, best);
    if (get_local_id(0) == 0) {
        group_values[get_group_id(0)] = best[0].value;
        group_indices[get_group_id(0)] = best[0].index;
    }
    // END SOLUTION
    //> // Put each work-item's value and index in local memory, and reduce them in a tree.
    //> // One work-item writes the group's winner.
}

// Stage 2. Launched as one work-group of GROUP_SIZE, however many groups stage 1 had.
kernel void best_of_all(global const float* group_values, global const uint* group_indices,
                        uint groups, global float* max_value, global uint* max_index) {
    // BEGIN SOLUTION
    local Candidate best[GROUP_SIZE];
    Candidate mine = nobody();
    for (uint group = get_local_id(0); group < groups; group += GROUP_SIZE) {
        const Candidate winner = {group_values[group], group_indices[group]};
        mine = better(mine, winner);
    }

    reduce_group(mine, best);
    if (get_local_id(0) == 0) {
        *max_value = best[0].value;
        *max_index = best[0].index;
    }
    // END SOLUTION
    //> // There may be fewer winners than work-items, or more.
}

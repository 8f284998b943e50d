#ifdef cl_khr_subgroups  // OpenCL C 2.0 has sub-groups only as this extension
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

typedef struct {
    uint sub_group, lane;      // where the device put this work-item
    uint first, running, sum;  // of the values in its sub-group
} Answer;

// No local memory and no barrier. Every item of a sub-group has to reach each of these calls.
kernel void share_values(global const uint* values, global Answer* answers) {
    const uint value = values[get_global_id(0)];
    Answer answer;
    answer.sub_group = get_sub_group_id();
    answer.lane = get_sub_group_local_id();
    answer.first = sub_group_broadcast(value, 0);
    answer.running = sub_group_scan_inclusive_add(value);
    answer.sum = sub_group_reduce_add(value);
    answers[get_global_id(0)] = answer;
}

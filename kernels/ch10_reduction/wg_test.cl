// These two are only compiled and asked about. The first shows what a kernel costs at the least.
kernel void blank(global float* data) {}

// Reverses each run of 64 values. The array comes out of the work-group's local memory.
kernel void reverse_runs(global float* data) {
    local float run[64];
    const size_t item = get_local_id(0);
    run[item] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = run[63 - item];
}

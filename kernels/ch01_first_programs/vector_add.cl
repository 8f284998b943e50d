// The loop of the host version is gone: each work-item is one turn of it.
kernel void vector_add(global const int* a, global const int* b, global int* sum, uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {  // the last work-group may reach past the end
        sum[i] = a[i] + b[i];
    }
}

// Takes one argument of each kind: a value, global memory and local memory. A job this small has
// no need of the last; it is here to show how Python passes it.
kernel void scale(float factor, global float* values, local float* staging) {
    const size_t item = get_local_id(0);
    vstore4(vload4(get_global_id(0), values), item, staging);
    vstore4(factor * vload4(item, staging), get_global_id(0), values);
}

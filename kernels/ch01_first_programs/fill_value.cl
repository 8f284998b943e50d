// `value` arrives by value, as in a C call: it needs no buffer and no address space.
kernel void fill_value(global float* data, float value) {
    data[get_global_id(0)] = value;
}

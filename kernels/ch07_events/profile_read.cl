kernel void fill(global uchar* bytes, uchar value, uint count) {
    const size_t i = get_global_id(0);
    if (i < count) bytes[i] = value;
}

// Every work-item runs this same code. Only its id tells it apart from the others.
kernel void set_index(global int* indices) {
    const size_t i = get_global_id(0);
    indices[i] = (int)i;
}

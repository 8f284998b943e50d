// Each work-item stores a number whose digits are its IDs: global x and y, then local x and y.
kernel void id_check(global float* ids) {
    const size_t global_x = get_global_id(0), global_y = get_global_id(1);
    const size_t local_x = get_local_id(0), local_y = get_local_id(1);

    // A global ID includes the offset, so it is not an array index until that is taken off.
    const size_t column = global_x - get_global_offset(0);
    const size_t row = global_y - get_global_offset(1);
    ids[row * get_global_size(0) + column] =
        10.0f * global_x + global_y + 0.1f * local_x + 0.01f * local_y;
}

kernel void scale(global float* data) {
    data[get_global_id(0)] *= 2.0f;
}

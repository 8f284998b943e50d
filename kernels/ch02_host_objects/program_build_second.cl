// Correct by itself, but program_build_first.cl has a kernel of the same name, on purpose.
kernel void scale(global float* data) {
    data[get_global_id(0)] *= 3.0f;
}

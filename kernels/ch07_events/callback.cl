// vstore4 counts its offset in steps of four floats, so each work-item fills its own four.
kernel void fill(global float* values, float value) {
    vstore4((float4)(value), get_global_id(0), values);
}

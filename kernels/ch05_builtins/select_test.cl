// Both functions take from their second operand where the mask is set, and else from their first.
kernel void select_test(float4 low, float4 high, global float4* selected, global uchar2* mixed) {
    // select looks only at the top bit of each component: -1 counts as set, and 1 would not.
    const int4 component_mask = (int4)(-1, 0, -1, 0);
    *selected = select(low, high, component_mask);

    // bitselect decides bit by bit.
    const uchar2 bit_mask = (uchar2)(0xAA, 0x55);
    *mixed = bitselect((uchar2)(0x0F), (uchar2)(0x33), bit_mask);
}

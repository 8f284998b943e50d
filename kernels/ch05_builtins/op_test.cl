// The comments follow the input (1, 2, 3, 4).
kernel void op_test(global int4* values) {
    int4 v = *values;

    // A scalar operand is applied to every component.
    v += 4;  // (5, 6, 7, 8)

    // A vector comparison gives -1 for true. That is all bits set, so it works as a mask.
    const int4 keep = v != 7;  // (-1, -1, 0, -1)
    v &= keep;                 // (5, 6, 0, 8)

    // Parts of a vector can be read and assigned.
    v.lo = v.hi < 7;  // (-1, 0, 0, 8)

    // `if` and `while` need a scalar: one component, or any() or all() of a comparison.
    while (v.w > 7) v.w >>= 1;  // (-1, 0, 0, 4)

    *values = v;
}

// kernels/algorithms/gemm/tensor_ptx.cl for Intel's CPU runtime.

// Where it compiles for AVX2, it lacks these two for sub-groups of 32. The steps need them only for
// values that are not negative, and for the exponents of normal floats.
#define ilogb(value) ((as_int(value) >> 23) - 127)
#define ldexp(value, exponent) (as_float(((exponent) + 127) << 23) * (value))

uint to_halves(float2 values) {
    uint bits;
    vstore_half2_rte(values, 0, (private half*)&bits);
    return bits;
}

float2 from_halves(uint bits) {
    return vload_half2(0, (private half*)&bits);
}

// A word is two halves, or a float of which a tensor core reads the 19 highest bits.
double word_product(uint a, uint b, bool are_halves) {
    if (!are_halves) return (double)as_float(a & 0xffffe000) * as_float(b & 0xffffe000);
    const double2 products = convert_double2(from_halves(a)) * convert_double2(from_halves(b));
    return products.x + products.y;
}

// Lane 4g + t has words t and t + 4 of A's lines g and g + 8, and of B's line g.
// Not inlined, since a kernel has a hundred calls.
__attribute__((noinline)) float4 mma(uint4 a, uint2 b, float4 sums, bool are_halves) {
    const uint g = lane_id() / 4, t = lane_id() % 4;
    double4 exact = convert_double4(sums);
    for (uint word = 0; word < 8; word++) {
        const uint2 a_words = word < 4 ? a.lo : a.hi;
        const uint b_word = word < 4 ? b.x : b.y;
        const uint upper = warp_read(a_words.x, 4 * g + word % 4);
        const uint lower = warp_read(a_words.y, 4 * g + word % 4);
        const uint left = warp_read(b_word, 8 * t + word % 4);
        const uint right = warp_read(b_word, 8 * t + 4 + word % 4);
        exact.s0 += word_product(upper, left, are_halves);
        exact.s1 += word_product(upper, right, are_halves);
        exact.s2 += word_product(lower, left, are_halves);
        exact.s3 += word_product(lower, right, are_halves);
    }
    return convert_float4(exact);
}

float4 mma_tf32(uint4 a, uint2 b, float4 sums) {
    return mma(a, b, sums, false);
}

float4 mma_half(uint4 a, uint2 b, float4 sums) {
    return mma(a, b, sums, true);
}

// These copies are complete at once, so a missing wait goes unnoticed.
void start_copy(local uint4* to, global const uint4* from) {
    *to = *from;
}

void start_short_copy(local float4* to, global const float* from, uint floats, bool keeps) {
    for (uint i = 0; i < 4; i++) ((local float*)to)[i] = i < floats ? from[i] : 0;
    if ((uintptr_t)from % sizeof(float4) != 0) *to = 12345;  // a GPU would stop
}

void end_batch() {}

#define FINISH_BATCHES_BUT(count)

bool group_any(bool vote) {
    barrier(CLK_LOCAL_MEM_FENCE);
    return work_group_any(vote);
}

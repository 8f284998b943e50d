// The instructions that the tensor-core steps need, from NVIDIA's compute capability 8.0 on.
#pragma once

// In an mma, the lanes of a warp together multiply 16 lines of A by 8 of B and add the product to
// 16x8 sums. Lane 4g + t passes in a quarter of A's lines g and g + 8 and of B's line g. It holds
// the sums in rows g and g + 8, columns 2t and 2t + 1.
#define DEFINE_MMA(name, shape_and_types)                                                     \
    float4 name(uint4 a, uint2 b, float4 sums) {                                              \
        float s0 = sums.s0, s1 = sums.s1, s2 = sums.s2, s3 = sums.s3;                         \
        __asm__ volatile("mma.sync.aligned." shape_and_types                                  \
                         " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"   \
                         : "+f"(s0), "+f"(s1), "+f"(s2), "+f"(s3)                             \
                         : "r"(a.s0), "r"(a.s1), "r"(a.s2), "r"(a.s3), "r"(b.s0), "r"(b.s1)); \
        return (float4)(s0, s1, s2, s3);                                                      \
    }

DEFINE_MMA(mma_tf32, "m16n8k8.row.col.f32.tf32.tf32.f32")  // 8 values of k, one in each word
DEFINE_MMA(mma_half, "m16n8k16.row.col.f32.f16.f16.f32")   // 16 values of k, two in each word

// Starts a copy that passes through no register.
void start_copy(local uint4* to, global const uint4* from) {
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                     :
                     : "r"((uint)(uintptr_t)to), "l"(from)
                     : "memory");
}

// The same for up to four floats at an aligned address. Zeros fill the rest of the vector. The copy
// may keep them in the L1 cache too.
void start_short_copy(local float4* to, global const float* from, uint floats, bool keeps) {
    const uint address = (uint)(uintptr_t)to, bytes = floats * sizeof(float);
    if (keeps) {
        __asm__ volatile("cp.async.ca.shared.global [%0], [%1], 16, %2;" ::"r"(address), "l"(from),
                         "r"(bytes)
                         : "memory");
    } else {
        __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(address), "l"(from),
                         "r"(bytes)
                         : "memory");
    }
}

// The copies started since the last call become one batch.
void end_batch() {
    __asm__ volatile("cp.async.commit_group;" ::: "memory");
}

// Waits for all of this item's batches but the latest few. Their number has to be a constant.
#define FINISH_BATCHES_BUT(count) \
    __asm__ volatile("cp.async.wait_group %0;" ::"n"(count) : "memory")

// A barrier that also tells whether any item of the group voted true.
bool group_any(bool vote) {
    uint result;
    __asm__ volatile(
        "{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.or.pred p, 0, p; selp.u32 %0, 1, 0, p; }"
        : "=r"(result)
        : "r"((uint)vote)
        : "memory");
    return result;
}

// Two floats, rounded to halves, in one word.
uint to_halves(float2 values) {
    uint bits;
    __asm__ volatile("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(bits) : "f"(values.x), "f"(values.y));
    return bits;
}

float2 from_halves(uint bits) {
    float x, y;
    __asm__ volatile("{ .reg .b16 x, y; mov.b32 {x, y}, %2; cvt.f32.f16 %0, x; cvt.f32.f16 %1, y; }"
                     : "=f"(x), "=f"(y)
                     : "r"(bits));
    return (float2)(x, y);
}

// kernels/algorithms/gemm/wgmma_ptx.cl for Intel's CPU runtime.

// Copies are complete at once, and the barrier before each product does the work of these.
typedef ulong Mbarrier;
#define init_mbarrier(mbarrier, arrivals)
#define arrive(mbarrier)
#define arrive_and_announce(mbarrier, bytes)
#define wait_for_phase(mbarrier, phase)

void begin_products() {
    barrier(CLK_LOCAL_MEM_FENCE);
}

void start_bulk_copy(local void* to, global const void* from, uint bytes,
                     local Mbarrier* mbarrier) {
    for (uint i = 0; i < bytes / 4; i++) ((local uint*)to)[i] = ((global const uint*)from)[i];
}

#define WGMMA_SUMS 64
#define CORE 8

// An address takes more bits here.
ulong describe_lines(local const uint4* first, uint along_k, uint to_next_lines) {
    return (uintptr_t)first / 16 | (ulong)along_k << 48 | (ulong)to_next_lines << 56;
}

local const void* core_row(ulong descriptor, uint line, uint core) {
    const ulong first = descriptor & 0xffffffffffff;
    const ulong along_k = descriptor >> 48 & 0xff, to_next_lines = descriptor >> 56;
    const ulong vector = first + line / 8 * to_next_lines + core * along_k + line % 8;
    return (local const void*)(uintptr_t)(16 * vector);
}

float half_at(ulong descriptor, uint line, uint k) {
    return vload_half(k % 8, (local const half*)core_row(descriptor, line, k / 8));
}

uint column_of_sum(uint n) {
    return n / 4 * 8 + lane_id() % 4 * 2 + n % 2;
}

__attribute__((noinline)) void start_half_product(float* sums, ulong a, ulong b, bool adds) {
    for (uint n = 0; n < WGMMA_SUMS; n++) {
        const uint row = warp_id() % 4 * 16 + n / 2 % 2 * 8 + lane_id() / 4;
        double exact = adds ? sums[n] : 0;
        for (uint k = 0; k < 16; k++) {
            exact += (double)half_at(a, row, k) * half_at(b, column_of_sum(n), k);
        }
        sums[n] = (float)exact;
    }
}

// Four mma, each for 8 lines of B.
__attribute__((noinline)) void start_tf32_product(float* sums, float4 a, ulong b, bool adds) {
    for (uint j = 0; j < 4; j++) {
        const uint line = 8 * j + lane_id() / 4, t = lane_id() % 4;
        const uint2 words = {((local const uint*)core_row(b, line, 0))[t],
                             ((local const uint*)core_row(b, line, 1))[t]};
        vstore4(mma_tf32(as_uint4(a), words, adds ? vload4(j, sums) : 0), j, sums);
    }
}

#define show_stores_to_products()
#define end_products()
#define wait_for_products()
#define finished(sum) (sum)

// The instructions that steps 11 and 12 need, from NVIDIA's compute capability 9.0.
// ../hopper.cl has to be included first.
#pragma once

uint local_address(local const void* pointer) {
    return (uint)(uintptr_t)pointer;
}

// ---- Barriers in local memory ----

// Arriving at an mbarrier and waiting for it are separate, and need not be done by the same items.
// A phase ends when all arrivals have come, and all the bytes that were announced. Then the next
// phase begins.
typedef ulong Mbarrier;

void init_mbarrier(local Mbarrier* mbarrier, uint arrivals) {
    __asm__ volatile("mbarrier.init.shared::cta.b64 [%0], %1; fence.proxy.async;"
                     :
                     : "r"(local_address(mbarrier)), "r"(arrivals)
                     : "memory");
}

void arrive(local Mbarrier* mbarrier) {
    __asm__ volatile("mbarrier.arrive.shared::cta.b64 _, [%0];"
                     :
                     : "r"(local_address(mbarrier))
                     : "memory");
}

void arrive_and_announce(local Mbarrier* mbarrier, uint bytes) {
    __asm__ volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
                     :
                     : "r"(local_address(mbarrier)), "r"(bytes)
                     : "memory");
}

// Until this phase has ended. The hardware knows only whether a phase is odd or even.
void wait_for_phase(local Mbarrier* mbarrier, uint phase) {
    __asm__ volatile(
        "{ .reg .pred has_ended;"
        "  AGAIN: mbarrier.try_wait.parity.shared::cta.b64 has_ended, [%0], %1;"
        "  @!has_ended bra AGAIN; }"
        :
        : "r"(local_address(mbarrier)), "r"(phase % 2)
        : "memory");
}

// One item starts the copy, a copy engine does it, and the mbarrier counts the bytes.
void start_bulk_copy(local void* to, global const void* from, uint bytes,
                     local Mbarrier* mbarrier) {
    __asm__ volatile(
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
        :
        : "r"(local_address(to)), "l"(from), "r"(bytes), "r"(local_address(mbarrier))
        : "memory");
}

// ---- Products ----

// A warp group is four warps. In a wgmma they multiply 64 lines of A by 128 of B, for 16 values of
// k, and add the product to 64x128 sums. Each warp holds 16 rows of those. Its lane 4g + t has the
// sums in rows g and g + 8, columns 2t and 2t + 1, of one 16x8 block after another.
#define WGMMA_SUMS 64

// A wgmma reads its lines from local memory, in core matrices: one uint4 of each of 8 lines.
#define CORE 8

// A descriptor says where the first core matrix is, and how far it is to the next along k and to
// the next 8 lines. It counts uint4, so adding to it moves it on by so many.
ulong describe_lines(local const uint4* first, uint along_k, uint to_next_lines) {
    return local_address(first) / 16 % 0x4000 | along_k << 16 | (ulong)to_next_lines << 32;
}

// Each item has to call this between its own stores to local memory and a product that reads them.
void show_stores_to_products() {
    __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

void begin_products() {
    __asm__ volatile(ON_HOPPER "wgmma.fence.sync.aligned;\n" ::: "memory");
}

#define FOUR(sums, i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SIXTEEN(sums, i) FOUR(sums, i), FOUR(sums, i + 4), FOUR(sums, i + 8), FOUR(sums, i + 12)

// The product runs in the background. Unless it `adds`, it replaces the sums.
void start_half_product(float* sums, ulong a, ulong b, bool adds) {
    __asm__ volatile(
        ON_HOPPER
        "{ .reg .pred adds; setp.ne.u32 adds, %66, 0;"
        "  wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16"
        "  { %0,  %1,  %2,  %3,  %4,  %5,  %6,  %7,  %8,  %9, %10, %11, %12, %13, %14, %15,"
        "   %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31,"
        "   %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47,"
        "   %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63},"
        "  %64, %65, adds, 1, 1, 0, 0; }\n"
        : SIXTEEN(sums, 0), SIXTEEN(sums, 16), SIXTEEN(sums, 32), SIXTEEN(sums, 48)
        : "l"(a), "l"(b), "r"((uint)adds)
        : "memory");
}

// The same for 32 lines of B and 8 values of k, in TF32. The lanes pass A in as they do to an mma.
void start_tf32_product(float* sums, float4 a, ulong b, bool adds) {
    const uint4 bits = as_uint4(a);
    __asm__ volatile(ON_HOPPER
                     "{ .reg .pred adds; setp.ne.u32 adds, %21, 0;"
                     "  wgmma.mma_async.sync.aligned.m64n32k8.f32.tf32.tf32"
                     "  {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15},"
                     "  {%16, %17, %18, %19}, %20, adds, 1, 1; }\n"
                     : SIXTEEN(sums, 0)
                     : "r"(bits.s0), "r"(bits.s1), "r"(bits.s2), "r"(bits.s3), "l"(b),
                       "r"((uint)adds)
                     : "memory");
}

// Follows the last product that is started.
void end_products() {
    __asm__ volatile(ON_HOPPER "wgmma.commit_group.sync.aligned;\n" ::: "memory");
}

void wait_for_products() {
    __asm__ volatile(ON_HOPPER "wgmma.wait_group.sync.aligned 0;\n" ::: "memory");
}

// A sum, after wait_for_products(). This is no instruction, but the compiler cannot move it
// earlier.
float finished(float sum) {
    __asm__ volatile("" : "+f"(sum));
    return sum;
}

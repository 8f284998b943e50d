#include "../../../algorithms/src/gemm/gemm_plan.h"
#include "devices.h"

namespace ocia::detail {

// The first candidate, as "name, the rows x cols of its tile, the parts of each sum".
static std::string choice_for(const DeviceTraits& device, const GemmProblem& problem) {
    cl_int status = CL_SUCCESS;
    const Candidate best = gemm_ladder().candidates(device, problem, BEST_STEP, &status).at(0);
    const GemmStep& step = gemm_ladder().steps[best.index];
    const GemmDivision division = divide_gemm(device, problem, step, best.tuning);
    return std::string(step.name) + " " + std::to_string(division.tile.rows) + "x" +
           std::to_string(division.tile.cols) + " in " + std::to_string(division.parts) +
           (division.packs ? ", packed" : "");
}

TEST(Candidates, Gemm) {
    const GemmProblem small = {1024, 1024, 1024}, large = {4096, 4096, 4096};
    const std::string rest = " direct:128x64 register_tiles:256x64 coalesced:256x1";
    const std::string with_mma =
        "half_pairs:128x128 tensor_cores:128x128 double_buffered:256x64" + rest;
    EXPECT_EQ(offer(gemm_ladder(), H100, large),
              "wgmma:256x64 " + with_mma + " tensor_direct:128x32");
    EXPECT_EQ(offer(gemm_ladder(), A100, large), with_mma);
    EXPECT_EQ(offer(gemm_ladder(), B200, large), with_mma);
    EXPECT_EQ(offer(gemm_ladder(), B200, large, "wgmma"),
              "the step wgmma needs NVIDIA's driver and compute capability 9.0");
    EXPECT_EQ(offer(gemm_ladder(), H100, small, "tensor_cores"), "tensor_cores:128x32");
    EXPECT_EQ(offer(gemm_ladder(), T4, large), "double_buffered:256x64" + rest);
    EXPECT_EQ(offer(gemm_ladder(), M1, small), "double_buffered:256x64" + rest);
    EXPECT_EQ(offer(gemm_ladder(), T4, large, "half_pairs"),
              "the step half_pairs needs NVIDIA's driver and compute capability 8.0 or later");
}

TEST(Candidates, GemmWithExactProducts) {
    const GemmProblem exact = {4096, 4096, 4096, 1, true};
    EXPECT_EQ(offer(gemm_ladder(), H100, exact),
              "double_buffered:256x64 direct:128x64 register_tiles:256x64 coalesced:256x1");
    EXPECT_EQ(offer(gemm_ladder(), H100, exact, "half_pairs"),
              "the step half_pairs multiplies on tensor cores, which exact_products rules out");
}

using Cases = std::vector<std::pair<GemmProblem, const char*>>;

static void expect_choices(const DeviceTraits& device, const Cases& cases) {
    for (const auto& [problem, expected] : cases) {
        EXPECT_EQ(choice_for(device, problem), expected) << problem.m << "x" << problem.n;
    }
}

TEST(Candidates, GemmByShapeOnHopper) {
    expect_choices(H100, {
                             {{8192, 8192, 8192}, "wgmma 128x128 in 1, packed"},
                             {{65536, 256, 1024}, "wgmma 128x128 in 1, packed"},
                             {{1536, 1536, 1536}, "wgmma 128x128 in 1, packed"},
                             {{1152, 1024, 8192}, "wgmma 128x128 in 3, packed"},
                             {{1024, 1024, 1024}, "wgmma 64x128 in 1, packed"},
                             {{256, 256, 65536}, "tensor_direct 64x64 in 24"},
                             {{128, 4096, 4096}, "tensor_direct 64x64 in 3"},
                             {{50176, 64, 576}, "tensor_direct 64x64 in 1"},
                             {{4096, 4096, 64}, "tensor_direct 64x64 in 1"},
                             {{16, 11008, 4096}, "tensor_direct 32x128 in 3"},
                             {{100000, 4, 500}, "tensor_direct 128x32 in 1"},
                             {{128, 128, 128}, "tensor_direct 64x32 in 1"},
                             {{1, 4096, 4096}, "thin 1x128 in 32"},
                             {{4096, 1, 4096}, "thin 128x1 in 32"},
                             {{10000000, 3, 3}, "thin 128x4 in 1"},
                             {{1, 1, 40000000}, "thin 1x32 in 9766"},
                             {{4, 4, 4, 1000000}, "thin 1x32 in 1"},
                             {{12, 12, 12, 65536}, "thin 4x128 in 1"},
                             {{32, 32, 32, 65536}, "direct 32x32 in 1"},
                             {{5000, 5000, 1}, "shallow 16x128 in 1"},
                             {{100000, 32, 9}, "shallow 128x32 in 1"},
                         });
}

TEST(Candidates, GemmByShapeOnOtherGpus) {
    expect_choices(A100, {
                             {{4097, 4097, 4097}, "half_pairs 128x128 in 1, packed"},
                             {{1024, 1024, 1024}, "half_pairs 64x64 in 1, packed"},
                             {{256, 256, 1 << 20}, "half_pairs 128x128 in 108, packed"},
                             {{4, 4096, 4096}, "thin 4x128 in 26"},
                             {{50176, 64, 576}, "direct 128x64 in 1"},
                             {{4096, 4096, 64}, "direct 64x128 in 1"},
                             {{128, 128, 128}, "direct 32x32 in 1"},
                             {{5000, 5000, 16}, "shallow 32x128 in 1"},
                         });
}

TEST(Candidates, GemmOnACpu) {
    DeviceTraits avx512 = POCL;
    avx512.vector_floats = 16;
    EXPECT_EQ(offer(gemm_ladder(), POCL, {700, 700, 700}, "cpu"), "cpu:1x96");
    EXPECT_EQ(offer(gemm_ladder(), avx512, {700, 700, 700}, "cpu"), "cpu:1x256");
    EXPECT_EQ(choice_for(POCL, {1024, 1024, 1024}), "cpu 64x64 in 1, packed");
    EXPECT_EQ(choice_for(POCL, {10000000, 3, 3}), "cpu 64x64 in 1");
    EXPECT_EQ(choice_for(POCL, {64, 64, 32768}), "cpu 64x64 in 8");
    EXPECT_EQ(choice_for(LLVMPIPE, {1, 1, 70000}), "cpu 64x64 in 199");
}

}  // namespace ocia::detail

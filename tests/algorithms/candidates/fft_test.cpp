#include "../../../algorithms/src/fft/fft_plan.h"
#include "devices.h"

namespace ocia::detail {

using Sizes = std::vector<size_t>;

TEST(Candidates, Fft) {
    const FftProblem problem = {1024, 1};
    EXPECT_EQ(offer(fft_ladder(), H100, problem), "constants:256x16 local:256x16 registers:128x16");
    EXPECT_EQ(offer(fft_ladder(), M1, problem), "constants:128x16 local:128x16 registers:128x16");
    EXPECT_EQ(offer(fft_ladder(), TINY, problem), "local:16x16 registers:16x16");
}

static std::string first_offer(const DeviceTraits& device, const FftProblem& problem) {
    const std::string all = offer(fft_ladder(), device, problem);
    return all.substr(0, all.find(' '));
}

TEST(Candidates, FftOfOtherShapes) {
    for (const FftProblem& problem : std::vector<FftProblem>{
             {4000, 9000}, {100003, 90}, {1024, 90, 1024}, {8192, 9000, 1, true}}) {
        EXPECT_EQ(first_offer(H100, problem), "mixed_radix:256x20");
        EXPECT_EQ(first_offer(M1, problem), "mixed_radix:128x20");
        EXPECT_EQ(first_offer(TINY, problem), "mixed_radix:16x20");
        EXPECT_EQ(first_offer(POCL, problem), "cpu_mixed:1x16384");
        EXPECT_EQ(first_offer(LLVMPIPE, problem), "mixed_radix:256x20");
    }
    EXPECT_EQ(offer(fft_ladder(), H100, {1000, 1}, "cpu"), "the step cpu runs only on CPUs");
    EXPECT_EQ(offer(fft_ladder(), POCL, {1000, 1}, "cpu"), "cpu_mixed:1x16384 cpu:1x8192");
    EXPECT_EQ(offer(fft_ladder(), POCL, {1024, 1}, "cpu"), "cpu:1x8192 cpu_mixed:1x16384");
}

TEST(Candidates, FftOfPowersOfTwoOnACpu) {
    EXPECT_EQ(first_offer(POCL, {1024, 255}), "cpu:1x8192");
    EXPECT_EQ(first_offer(POCL, {1024, 256}), "cpu_mixed:1x16384");
    EXPECT_EQ(first_offer(LLVMPIPE, {1024, 256}), "cpu:1x8192");
}

TEST(Candidates, FftTilesOnHopper) {
    const std::pair<FftProblem, const char*> cases[] = {
        {{1000, 9}, "mixed_radix:256x10"},     {{8, 1 << 20}, "mixed_radix:64x10"},
        {{1000, 9000}, "mixed_radix:128x20"},  {{527, 9000}, "mixed_radix:64x40"},
        {{61, 90000}, "mixed_radix:32x80"},    {{4096, 9000}, "constants:256x16"},
        {{3138, 9000}, "large_tiles:384x28"},  {{6561, 9000}, "large_tiles:256x28"},
        {{8192, 9000}, "large_tiles:512x21"},  {{15625, 900}, "large_tiles:768x28"},
        {{16384, 900}, "large_tiles:1024x20"}, {{44100, 900}, "large_tiles:512x20"},
        {{1 << 20, 16}, "mixed_radix:256x20"},
    };
    for (const auto& [problem, expected] : cases) {
        EXPECT_EQ(first_offer(H100, problem), expected) << problem.length;
    }
    EXPECT_EQ(
        offer(fft_ladder(), H100, {10000, 9000}),
        "large_tiles:512x21 mixed_radix:256x20 constants:256x16 local:256x16 registers:128x16");
    EXPECT_EQ(first_offer(B200, {16384, 900}), "constants:256x16");
}

static Axis on_a_gpu(size_t length, size_t stride = 1, const Tuning& tuning = {256, 20}) {
    return plan_axis({length, stride, COMPLEX_POINTS, COMPLEX_POINTS}, LOCAL_TILES, tuning);
}

TEST(FftPasses, AreAsFewAsTheTileAllows) {
    EXPECT_EQ(on_a_gpu(5040).radices, Sizes{5040});
    EXPECT_EQ(on_a_gpu(44100).radices, (Sizes{210, 210}));
    EXPECT_EQ(on_a_gpu(1000000).radices, (Sizes{1000, 1000}));
    EXPECT_EQ(on_a_gpu(1080, 1920).radices, Sizes{1080});
    EXPECT_EQ(on_a_gpu(4096, 4096).radices, (Sizes{64, 64}));
    EXPECT_EQ(passes_of(on_a_gpu(2003), FFT_FORWARD).size(), 1u);
    EXPECT_EQ(passes_of(on_a_gpu(4099), FFT_FORWARD).size(), 3u);
}

static size_t value_of(const std::string& options, const std::string& name) {
    return std::stoul(options.substr(options.find(name + "=") + name.size() + 1));
}

TEST(FftPasses, EveryRadixFitsItsStagesAndItsTile) {
    for (const Tuning& tuning : std::vector<Tuning>{{1024, 20},
                                                    {768, 28},
                                                    {384, 28},
                                                    {256, 80},
                                                    {256, 20},
                                                    {64, 40},
                                                    {32, 80},
                                                    {256, 10},
                                                    {64, 10},
                                                    {1, 20}}) {
        for (size_t radix = 1; radix <= LOCAL_TILES.longest_signal(tuning); radix++) {
            if (largest_prime_factor(radix) > LOCAL_TILES.largest_prime(tuning)) continue;
            EXPECT_LE(stages_of(radix, tuning).size(), 6u) << radix;
            for (const size_t stride : {1, 7}) {
                if (stride > 1 && radix > LOCAL_TILES.longest_column(tuning)) continue;
                const RadixPass pass = passes_of(on_a_gpu(radix, stride, tuning), FFT_FORWARD)[0];
                const std::string options = LOCAL_TILES.options(pass, tuning);
                const size_t slots = value_of(options, "COLUMNS") * value_of(options, "PITCH");
                EXPECT_GE(slots, radix);
                EXPECT_LE(local_tile_bytes(tuning), 227u << 10);
                EXPECT_LE(slots * sizeof(cl_float2), local_tile_bytes(tuning)) << radix;
            }
        }
    }
}

TEST(FftPasses, TheCpuStepNeedsOnlyFiveStages) {
    const Tuning tuning = {1, 16384};
    for (size_t radix = 1; radix <= SIMD_TILES.longest_signal(tuning); radix++) {
        if (largest_prime_factor(radix) > SIMD_TILES.largest_prime(tuning)) continue;
        EXPECT_LE(stages_of(radix, tuning).size(), 5u) << radix;
    }
}

TEST(FftPasses, BluesteinPadsToBetweenTwoAndTwoAndAHalfLengths) {
    for (size_t length = 17; length <= MAX_FFT_LENGTH; length += length / 20 + 1) {
        if (largest_prime_factor(length) <= 31) continue;
        const size_t padded = on_a_gpu(length).padded;
        EXPECT_TRUE(padded >= 2 * length - 1 && padded <= 5 * length / 2) << length;
    }
}

}  // namespace ocia::detail

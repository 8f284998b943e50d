#include "../../../algorithms/src/arg_extreme/arg_extreme_plan.h"
#include "../../../algorithms/src/dot/dot_plan.h"
#include "../../../algorithms/src/reduce/reduce_plan.h"
#include "../../../algorithms/src/select/select_plan.h"
#include "../../../algorithms/src/sort/sort_plan.h"
#include "devices.h"

namespace ocia::detail {

TEST(Candidates, Reduce) {
    const ReduceProblem sum = {ELEMENT_FLOAT, REDUCE_SUM, 1000};
    EXPECT_EQ(offer(reduce_ladder(), T4, sum), "one_pass:256x16 vectors:256x16 tree:256x2");
    EXPECT_EQ(offer(reduce_ladder(), TINY, sum), "vectors:16x16 tree:16x2");
    EXPECT_EQ(offer(reduce_ladder(), POCL, sum), "cpu:1x65536 vectors:256x16 tree:256x2");
    EXPECT_EQ(offer(reduce_ladder(), M1, sum, "cpu"), "the step cpu runs only on CPUs");
}

TEST(Candidates, AFewTilesAreReducedByOneGroup) {
    Reduction plan;
    plan.traits = M1;
    plan.tile = 4096;
    plan.grouping = VECTORS_GROUPING;
    EXPECT_EQ(group_count(plan, 16384), 1u);
    EXPECT_EQ(group_count(plan, 16385), 5u);
    EXPECT_EQ(group_count(plan, group_count(plan, 1 << 30)), 1u);
}

TEST(Candidates, DotAndArgExtreme) {
    EXPECT_EQ(offer(dot_ladder(), H100, {ELEMENT_FLOAT, 9}), "one_pass:256x8 vectors:256x8");
    EXPECT_EQ(offer(dot_ladder(), POCL, {ELEMENT_DOUBLE, 9}), "cpu:1x65536 vectors:256x4");
    EXPECT_EQ(offer(arg_extreme_ladder(), H100, {ELEMENT_DOUBLE, REDUCE_MIN, 9}),
              "one_pass:256x8 vectors:256x8");
    EXPECT_EQ(offer(arg_extreme_ladder(), TINY, {ELEMENT_INT, REDUCE_MAX, 9}), "vectors:16x16");
}

TEST(Candidates, Scan) {
    const auto scan = [](const DeviceTraits& device, ElementType type, size_t count) {
        return offer(scan_ladder(), device, {type, SCAN_INCLUSIVE, count});
    };
    const std::string portable = "runs:128x15 doubling:256x2";
    EXPECT_EQ(scan(H100, ELEMENT_FLOAT, 1 << 21), "warps:256x32 look_back:256x32 " + portable);
    EXPECT_EQ(scan(H100, ELEMENT_UINT, 1 << 21), "look_back:256x32 warps:256x32 " + portable);
    EXPECT_EQ(scan(H100, ELEMENT_UINT, 1 << 22), "look_back:256x96 warps:256x32 " + portable);
    EXPECT_EQ(scan(H100, ELEMENT_DOUBLE, 1 << 22), "look_back:256x48 warps:256x16 " + portable);
    EXPECT_EQ(scan(M1, ELEMENT_UINT, 1 << 22), portable);
}

TEST(Candidates, Select) {
    EXPECT_EQ(offer(select_ladder(), T4, {ELEMENT_UINT, 9}), "look_back:256x32 gather:256x16");
    EXPECT_EQ(offer(select_ladder(), POCL, {ELEMENT_ULONG, 9}), "cpu:1x32768 gather:256x16");
}

TEST(Candidates, Sort) {
    EXPECT_EQ(offer(sort_ladder(), H100, {ELEMENT_UINT, true, 65537}),
              "one_sweep:256x16 warp_votes:256x16 local_sort:128x16 runs:64x128 merge:256x3");
    EXPECT_EQ(offer(sort_ladder(), H100, {ELEMENT_ULONG, false, 65537}),
              "one_sweep:256x16 warp_votes:256x16 local_sort:128x8 runs:64x128 merge:256x3");
    EXPECT_EQ(offer(sort_ladder(), H100, {ELEMENT_DOUBLE, true, 65537}),
              "one_sweep:256x12 warp_votes:256x12 local_sort:128x8 runs:64x128 merge:256x3");
    EXPECT_EQ(offer(sort_ladder(), H100, {ELEMENT_UINT, false, 2000000000}),
              "warp_votes:256x32 local_sort:128x16 runs:64x128");
    EXPECT_EQ(offer(sort_ladder(), H100, {ELEMENT_UINT, false, 2000000000}, "one_sweep"),
              "the step one_sweep takes at most 10^9 keys");
}

TEST(Candidates, FewKeysAreMergedOnAGpu) {
    EXPECT_EQ(offer(sort_ladder(), H100, {ELEMENT_UINT, false, 65536}),
              "merge:256x3 one_sweep:256x32 warp_votes:256x32 local_sort:128x16 runs:64x128");
    EXPECT_EQ(offer(sort_ladder(), M1, {ELEMENT_UINT, true, 1000}),
              "merge:256x1 local_sort:128x16 runs:64x128");
    EXPECT_EQ(offer(sort_ladder(), POCL, {ELEMENT_UINT, false, 1000}),
              "cpu:1x32768 local_sort:128x16 runs:64x128 merge:256x3");
}

TEST(Candidates, OneItemSortsNoMoreKeysThanItsLoopsAllow) {
    const size_t passes = 8, turns_a_pass = 2 * max_count_for_one_item(LLVMPIPE) + 2 * 256;
    EXPECT_LT(passes * turns_a_pass, MAX_LOOP_TURNS);
    EXPECT_EQ(max_count_for_one_item(POCL), 8192u);
}

TEST(Candidates, AStepListsWhatItIncludes) {
    const std::vector<const char*>& files = reduce_steps()[3].files;
    EXPECT_EQ(std::vector<std::string>(files.begin(), files.end()),
              (std::vector<std::string>{"reduce/shared.cl", "reduce/3_vectors.cl", "nvidia.cl",
                                        "reduce/last_group.cl", "reduce/4_one_pass.cl"}));
}

}  // namespace ocia::detail

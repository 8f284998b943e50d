#include "../../../algorithms/src/spmv/spmv_plan.h"
#include "../../../algorithms/src/transpose/transpose_plan.h"
#include "devices.h"

namespace ocia::detail {

TEST(Candidates, Transpose) {
    EXPECT_EQ(offer(transpose_ladder(), M1, {4097, 4096}),
              "aligned:256x16 unrolled:256x16 padded:256x4 naive:256x1");
    EXPECT_EQ(offer(transpose_ladder(), M1, {4096, 4097}),
              "unrolled:256x16 padded:256x4 naive:256x1");
    EXPECT_EQ(offer(transpose_ladder(), H100, {7, 4096}), "naive:256x1");
    EXPECT_EQ(offer(transpose_ladder(), TINY, {4096, 4096}), "padded:16x4 naive:16x1");
    EXPECT_EQ(offer(transpose_ladder(), TINY, {4096, 4096}, "unrolled"),
              "the step unrolled needs 16640 bytes of local memory, and the device has 16384");
}

TEST(Candidates, Spmv) {
    const SpmvProblem long_row = {ELEMENT_FLOAT, 1, 70000, 70000, 70000, nullptr};
    EXPECT_EQ(offer(spmv_ladder(), M1, long_row), "balanced:128x24 row_an_item:256x1");
    EXPECT_EQ(offer(spmv_ladder(), LLVMPIPE, long_row), "cpu:1x16384 balanced:128x24");

    const auto with_rows = [](size_t mean, size_t longest) {
        return offer(spmv_ladder(), H100,
                     {ELEMENT_FLOAT, 1000, 9000, 1000 * mean, longest, nullptr});
    };
    EXPECT_EQ(with_rows(7, 7), "balanced:256x8 row_an_item:256x1");
    EXPECT_EQ(with_rows(100, 1100), "balanced:256x8 row_an_item:256x1");
    EXPECT_EQ(with_rows(1100, 1100), "balanced:128x18 row_an_item:256x1");  // two rows
    EXPECT_EQ(with_rows(4100, 4100), "balanced:128x17 row_an_item:256x1");  // half a row
}

}  // namespace ocia::detail

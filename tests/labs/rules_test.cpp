// The grader's rules, on traces and counts that no run could be relied on to give.

#include <gtest/gtest.h>

#include "calls.h"
#include "command_order.h"

namespace {

// Queues 1 and 2, and a kernel 9 that reads buffer 5 and writes buffer 6.
const std::string SET_UP =
    "1 clCreateCommandQueue 1 0\n1 clCreateCommandQueue 2 0\n"
    "2 clSetKernelArg 9 0 5\n2 clSetKernelArg 9 1 6\n";
const std::string UPLOAD = "10 clEnqueueWriteBuffer 1 5 0 70\n";
const std::string KERNEL_AFTER_UPLOAD = "11 clEnqueueNDRangeKernel 2 9 0 0 70\n";

std::string disorder(const std::string& calls) {
    return commands_are_ordered({{}, SET_UP + calls});
}

Traffic traffic_of(const std::string& lines) {
    return count_traffic("Instructions executed for kernel 'k':\n" + lines);
}

TEST(CommandOrder, AWaitAcrossQueuesNeedsAFlush) {
    EXPECT_EQ(disorder(UPLOAD + KERNEL_AFTER_UPLOAD + "12 clFlush 1\n13 clFinish 2\n"), "");
    EXPECT_EQ(disorder(UPLOAD + KERNEL_AFTER_UPLOAD + "13 clFinish 2\n"),
              "clFinish at line 13 may wait for ever: it needs clEnqueueWriteBuffer at line 10, "
              "which is in another queue that has had no clFlush.");
}

TEST(CommandOrder, TheHostHasToWaitAtTheEnd) {
    EXPECT_EQ(disorder(UPLOAD + "12 clWaitForEvents 70\n"), "");
    EXPECT_EQ(disorder(UPLOAD + "12 clReleaseCommandQueue 1\n"),
              "run() returns without waiting for clEnqueueWriteBuffer at line 10 (chunk 0).");
}

TEST(CommandOrder, OnlyAnInOrderQueueOrdersItsCommands) {
    const std::string both = UPLOAD + "11 clEnqueueNDRangeKernel 1 9 0 0\n12 clFinish 1\n";
    EXPECT_EQ(disorder(both), "");
    EXPECT_EQ(disorder("3 clCreateCommandQueue 1 1\n" + both),
              "clEnqueueNDRangeKernel at line 11 (chunk 0) does not wait for clEnqueueWriteBuffer "
              "at line 10 (chunk 0), and they use the same buffer.");
}

TEST(CommandOrder, ADamagedOrEndlessTraceGetsAComplaint) {
    EXPECT_NE(disorder("garbage\n\n7 clEnqueueReadBuffer\n"), "");
    std::string endless;
    for (int i = 0; i < 1000; i++) endless += UPLOAD;
    EXPECT_NE(disorder(endless).find("too many commands"), std::string::npos);
}

TEST(Calls, ReleasedBuffersStillCountAgainstTheLimit) {
    const std::string twice =
        "1 clCreateBuffer 5 600\n2 clReleaseMemObject 5\n3 clCreateBuffer 5 600\n";
    EXPECT_EQ(buffers_fit_in(1200)({{}, twice}), "");
    EXPECT_EQ(buffers_fit_in(1000)({{}, twice}),
              "after clCreateBuffer at line 3 the buffers hold 1200 bytes; the limit is 1000.");
}

TEST(Traffic, PrintedBarriersEarnNothing) {
    const std::string barriers = "99 - call _Z7barrierj()\n";
    EXPECT_EQ(at_least_barriers(99, "")({traffic_of(barriers), ""}), "");
    EXPECT_NE(at_least_barriers(99, "")({traffic_of(barriers + "1 - call printf()\n"), ""}), "");
}

TEST(Traffic, BuiltInsCountLikeLoadsAndStores) {
    const Traffic traffic = traffic_of(
        "  3 - load global (12 bytes)\n  1 - load constant (100 bytes)\n"
        "  9 - load local (36 bytes)\n  2 - call _Z6vload4mPU3AS1Kf()\n"
        "  2 - call _Z6vload4mPU3AS3Kf()\n  5 - call _Z8vstore16Dv16_hmPU3AS1h()\n"
        "  7 - call _Z10atomic_incPU3AS1Vi()\n  7 - call _Z10atomic_incPU3AS3Vi()\n");
    EXPECT_EQ(traffic.global_bytes_read, 12U + 100 + 2 * 16 + 7 * 4);
    EXPECT_EQ(traffic.global_bytes_written, 5U * 16 + 7 * 4);
    EXPECT_EQ(traffic.global_accesses, 3U + 1 + 2 + 5 + 7);
    EXPECT_EQ(traffic.global_atomics, 7U);
    EXPECT_EQ(traffic.uncounted, "");
}

TEST(Traffic, WhatCannotBeCountedIsNotTakenAsFree) {
    EXPECT_NE(traffic_of("1 - call llvm.memcpy.p3i8.p1i8.i64()\n").uncounted, "");
    EXPECT_NE(traffic_of("1 - call _Z21async_work_group_copyPU3AS3fPU3AS1Kfm()\n").uncounted, "");
    EXPECT_NE(count_traffic("").uncounted, "");
}

TEST(Traffic, ForgedLinesOnlyAdd) {
    const Traffic traffic =
        traffic_of("4 - load global (16 bytes)\n-4 - load global (-16 bytes)\n");
    EXPECT_GT(traffic.global_bytes_read, 16U);
}

}  // namespace

// Offsets, batches, a varying m, the bias and ReLU, and matrices that lie in one buffer.

#include <math.h>
#include <ocia/gemm.h>

#include <random>

#include "fixture.h"

using ocia::GemmCall;
using ocia::GemmInput;
using ocia::GemmShape;
using Floats = std::vector<float>;

// Every other element of the buffers holds this, and has to keep it.
static const float GUARD = 12345.5f;

static size_t index_of(const GemmInput& input, size_t matrix, size_t row, size_t col) {
    if (input.op == ocia::TRANSPOSED) std::swap(row, col);
    return input.offset + matrix * input.batch_stride + row * input.stride + col;
}

static GemmInput as_input(const ocia::GemmOutput& c) {
    return {c.buffer, c.stride, ocia::AS_STORED, c.offset, c.batch_stride};
}

// What a buffer that holds all the call's arrays has to hold afterwards.
static Floats result_of(const GemmCall& call, const GemmShape& shape, const Floats& before) {
    Floats after = before;
    for (size_t matrix = 0; matrix < call.batch; matrix++) {
        for (size_t place = 0; place < call.m * shape.n; place++) {
            const size_t row = place / shape.n, col = place % shape.n;
            double sum = 0;
            for (size_t k = 0; k < shape.k; k++) {
                sum += double(before[index_of(call.a, matrix, row, k)]) *
                       before[index_of(call.b, matrix, k, col)];
            }
            float& result = after[index_of(as_input(call.c), matrix, row, col)];
            double value = call.alpha * sum + call.beta * result;
            if (call.bias.buffer) value += before[call.bias.offset + col];
            result = float(call.relu && value < 0 ? 0 : value);
        }
    }
    return after;
}

class GemmCalls : public AlgorithmTest {
protected:
    size_t up_to(size_t most) { return random() % (most + 1); }
    float small_whole() { return float(up_to(18)) - 9; }  // sums of these are exact

    // Appends matrices with random gaps before, inside and between them.
    GemmInput add_matrices(Floats* values, size_t batch, size_t rows, size_t cols, bool is_output) {
        const auto op = !is_output && up_to(1) ? ocia::TRANSPOSED : ocia::AS_STORED;
        if (op == ocia::TRANSPOSED) std::swap(rows, cols);
        const size_t stride = cols + up_to(1) * up_to(5);
        const bool is_shared = !is_output && up_to(2) == 0;
        const GemmInput stored = {nullptr, stride, ocia::AS_STORED, values->size() + up_to(7),
                                  is_shared ? 0 : rows * stride + up_to(3)};
        values->resize(index_of(stored, batch, rows, 1), GUARD);
        for (size_t i = 0; i < batch * rows * cols; i++) {
            (*values)[index_of(stored, i / cols / rows, i / cols % rows, i % cols)] = small_whole();
        }
        return {nullptr, stride, op, stored.offset, stored.batch_stride};
    }

    void expect_random_call(ocia::Gemm* gemm, const GemmShape& shape, size_t m, size_t batch) {
        Floats values;
        const GemmInput a = add_matrices(&values, batch, m, shape.k, false);
        const GemmInput c = add_matrices(&values, batch, m, shape.n, true);
        const GemmInput bias = add_matrices(&values, 1, 1, shape.n, true);
        const GemmInput b = add_matrices(&values, batch, shape.k, shape.n, false);
        cl_mem buffer = upload(values);

        GemmCall call = {m, a, b, {buffer, c.stride, c.offset, c.batch_stride}};
        call.a.buffer = call.b.buffer = buffer;
        call.alpha = up_to(7) == 0 ? 0.0f : 2.0f;
        call.beta = up_to(1) == 0 ? 0.0f : -3.0f;
        call.batch = batch;
        call.bias = {up_to(1) ? buffer : nullptr, bias.offset};
        call.relu = up_to(1) == 1;
        ASSERT_EQ(run(gemm, call), CL_SUCCESS) << algorithm_failure();
        EXPECT_TRUE(same(download<float>(buffer, values.size()), result_of(call, shape, values)))
            << "m " << m << ", batch " << batch << ", ops " << a.op << " " << b.op;
        release_buffers();
    }

    void test_shape(const GemmShape& shape, const char* step, size_t calls) {
        SCOPED_TRACE(testing::Message() << (step ? step : "the default") << " at " << shape.max_m
                                        << "x" << shape.n << "x" << shape.k);
        ocia::Gemm* gemm = create(shape, step);
        ASSERT_EQ(err, CL_SUCCESS) << algorithm_failure();
        expect_random_call(gemm, shape, shape.max_m, shape.max_batch);
        for (size_t i = 1; i < calls; i++) {
            const size_t m = i % 2 == 0 ? up_to(shape.max_m) : 1 + up_to(shape.max_m - 1) / 8;
            expect_random_call(gemm, shape, m, i == 4 ? 0 : 1 + up_to(shape.max_batch - 1));
        }
        EXPECT_EQ(ocia::gemm_release(gemm), CL_SUCCESS);
    }

    ocia::Gemm* create(const GemmShape& shape, const ocia::PlanOptions& options = {}) {
        return ocia::gemm_create(context, device, shape, options, &err);
    }

    cl_int run(ocia::Gemm* gemm, const GemmCall& call) {
        return ocia::gemm_enqueue(gemm, queue, call, 0, nullptr, nullptr);
    }

    std::mt19937 random{18};
};

TEST_F(GemmCalls, RandomCallsInEveryStep) {
    for (const char* step : names_of(ocia::gemm_steps())) {
        test_shape({131, 133, 35, 3}, step, 8);
        test_shape({3, 2, 8193 + up_to(99), 2}, step, 4);  // its sums are split
    }
}

TEST_F(GemmCalls, RandomShapesByDefault) {
    const auto side = [&](size_t bits) { return 1 + up_to((size_t(1) << up_to(bits)) - 1); };
    for (size_t round = 0; round < 24; round++) {
        test_shape({side(8), side(8), side(9), side(2)}, ocia::BEST_STEP, 6);
    }
    test_shape({4, 3, 5, 3000}, ocia::BEST_STEP, 3);
}

TEST_F(GemmCalls, MatrixTimesVectorAndFewTerms) {
    test_shape({203, 1, 77, 2}, "thin", 8);
    test_shape({1, 3, 20000}, "thin", 8);
    test_shape({203, 37, 6, 2}, "direct", 8);
}

// Each tile of tensor_direct and of wgmma, and on other GPUs those of direct.
TEST_F(GemmCalls, DISABLED_HugeShapesByDefault) {
    const GemmShape shapes[] = {{35000, 20, 40},  {20, 35000, 40},   {2000, 700, 33},
                                {40, 1101, 1100}, {20, 45, 9000, 3}, {1100, 1001, 400},
                                {700, 801, 800},  {9000, 7, 5}};
    for (const GemmShape& shape : shapes) test_shape(shape, ocia::BEST_STEP, 3);
}

// For tests/algorithms/ptx, whose driver can refuse.
TEST_F(GemmCalls, DISABLED_WgmmaGivesWayWhereSm90aIsRefused) {
    if (!getenv("OCIA_TEST_REFUSE_SM_90A")) GTEST_SKIP() << "this needs a driver that refuses";
    const GemmShape shape = {1024, 1024, 1024};
    EXPECT_FALSE(create(shape, "wgmma"));
    EXPECT_EQ(err, ocia::NOT_FOR_THIS_DEVICE);
    EXPECT_STREQ(algorithm_failure(),
                 "the step wgmma needs the target sm_90a, which the driver refuses");
    ocia::Gemm* gemm = create(shape);
    ASSERT_EQ(err, CL_SUCCESS) << algorithm_failure();
    EXPECT_STREQ(ocia::gemm_info(gemm).step->name, "half_pairs");
    EXPECT_EQ(ocia::gemm_release(gemm), CL_SUCCESS);
}

// On a CPU, large factors are packed, while a call with few rows packs nothing.
TEST_F(GemmCalls, OnePlanForLargeAndSmallProducts) {
    test_shape({321, 321, 3125}, ocia::BEST_STEP, 1);
    test_shape({400, 401, 37, 2}, ocia::BEST_STEP, 7);
}

// The padded copies of these would be far larger than the matrices.
TEST_F(GemmCalls, JobsOfSeveralPasses) {
    test_shape({1, 2, 2, 4000}, "double_buffered", 1);
    test_shape({1, 1, 70000}, "double_buffered", 1);
    test_shape({530000, 1, 1}, "double_buffered", 1);
    test_shape({1, 530000, 1}, "double_buffered", 1);
}

TEST_F(GemmCalls, ReluKeepsNan) {
    for (const char* step : names_of(ocia::gemm_steps())) {
        const size_t n = 133;
        Floats b(n, -1);
        b[1] = b[n - 1] = NAN;
        b[2] = 5;
        cl_mem c = upload(Floats(n));
        GemmCall call = {1, {upload(Floats{1}), 1, ocia::AS_STORED}, {}, {c, n}};
        call.b = {upload(b), n, ocia::AS_STORED};
        call.relu = true;
        ocia::Gemm* gemm = create({131, n, 1}, step);
        ASSERT_EQ(run(gemm, call), CL_SUCCESS) << algorithm_failure();
        const Floats got = download<float>(c, n);
        EXPECT_TRUE(got[0] == 0 && isnan(got[1]) && got[2] == 5 && isnan(got[n - 1])) << step;
        EXPECT_EQ(ocia::gemm_release(gemm), CL_SUCCESS);
    }
}

// The product and the old C cancel, and are each too large to show the bias.
TEST_F(GemmCalls, TheBiasIsAddedLast) {
    for (const char* step : names_of(ocia::gemm_steps())) {
        const size_t n = 133;
        cl_mem c = upload(Floats(n, 0x1p25f));
        GemmCall call = {1, {upload(Floats{0x1p13f}), 1, ocia::AS_STORED}, {}, {c, n}};
        call.b = {upload(Floats(n, 0x1p12f)), n, ocia::AS_STORED};
        call.beta = -1;
        call.bias = upload(Floats(n, 1));
        ocia::Gemm* gemm = create({131, n, 1}, step);
        ASSERT_EQ(run(gemm, call), CL_SUCCESS) << algorithm_failure();
        EXPECT_TRUE(same(download<float>(c, n), Floats(n, 1))) << step;
        EXPECT_EQ(ocia::gemm_release(gemm), CL_SUCCESS);
    }
}

// A22 -= A21 A12, as in a blocked LU factorization.
TEST_F(GemmCalls, ThreeBlocksOfOneMatrix) {
    const size_t side = 50, block = 7, rest = side - block;
    Floats values(side * side);
    for (float& value : values) value = small_whole();
    cl_mem matrix = upload(values);
    const GemmShape shape = {rest, rest, block};
    GemmCall call = {rest,
                     {matrix, side, ocia::AS_STORED, block * side},
                     {matrix, side, ocia::AS_STORED, block},
                     {matrix, side, block * side + block}};
    call.alpha = -1;
    call.beta = 1;
    ocia::Gemm* gemm = create(shape);
    ASSERT_EQ(run(gemm, call), CL_SUCCESS) << algorithm_failure();
    const Floats expected = result_of(call, shape, values);

    call.c.offset--;  // into the last column of A21
    EXPECT_EQ(run(gemm, call), CL_MEM_COPY_OVERLAP);
    EXPECT_STREQ(
        algorithm_failure(),
        "`a` and `c` overlap: at offsets 350 and 356 of one buffer, they share an element");
    EXPECT_TRUE(same(download<float>(matrix, values.size()), expected));
    EXPECT_EQ(ocia::gemm_release(gemm), CL_SUCCESS);
}

TEST_F(GemmCalls, BadCallsGiveAStatusAndTouchNothing) {
    const Floats before(20, 7);
    cl_mem input = upload(before), c = upload(before);
    const GemmInput factor = {input, 2, ocia::AS_STORED, 0, 4};
    GemmCall good = {2, factor, factor, {c, 2, 0, 4}};
    good.batch = 3;
    ocia::Gemm* gemm = create({2, 2, 2, 3});
    const auto status_with = [&](auto change) {
        GemmCall call = good;
        change(call);
        return run(gemm, call);
    };
    EXPECT_EQ(status_with([](GemmCall& call) { call.m = 3; }), CL_INVALID_VALUE);
    EXPECT_EQ(status_with([](GemmCall& call) { call.batch = 4; }), CL_INVALID_VALUE);
    for (const size_t far : {size_t(9), SIZE_MAX / 2 + 1, SIZE_MAX}) {
        EXPECT_EQ(status_with([&](GemmCall& call) { call.a.offset = far; }),
                  CL_INVALID_BUFFER_SIZE);
        EXPECT_EQ(status_with([&](GemmCall& call) { call.c.batch_stride = far; }),
                  CL_INVALID_BUFFER_SIZE);
    }
    EXPECT_EQ(status_with([](GemmCall& call) { call.c.batch_stride = 0; }), CL_MEM_COPY_OVERLAP);
    EXPECT_EQ(status_with([](GemmCall& call) { call.c.batch_stride = 3; }), CL_MEM_COPY_OVERLAP);
    EXPECT_EQ(status_with([&](GemmCall& call) { call.bias = {c, 11}; }), CL_MEM_COPY_OVERLAP);
    EXPECT_EQ(status_with([&](GemmCall& call) { call.bias = {c, 19}; }), CL_INVALID_BUFFER_SIZE);
    EXPECT_TRUE(same(download<float>(c, before.size()), before));
    EXPECT_EQ(ocia::gemm_release(gemm), CL_SUCCESS);

    EXPECT_FALSE(create({2, 2, 2, SIZE_MAX}));
    EXPECT_EQ(err, CL_INVALID_VALUE);
    ocia::PlanOptions options = "half_pairs";
    options.exact_products = true;
    EXPECT_FALSE(create({2, 2, 2}, options));
    EXPECT_EQ(err, CL_INVALID_VALUE);
    EXPECT_STREQ(algorithm_failure(),
                 "the step half_pairs multiplies on tensor cores, which exact_products rules out");
}

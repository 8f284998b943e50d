#include <float.h>
#include <math.h>

#include "fixture.h"
#include "ocia_gemm.h"

// op(matrix) is rows x cols. What lies between its stored rows is NaN.
struct Matrix {
    size_t rows, cols;
    GemmOp op;
    size_t stride;
    std::vector<float> values;

    size_t index(size_t row, size_t col) const {
        return op == AS_STORED ? row * stride + col : col * stride + row;
    }
    float& at(size_t row, size_t col) { return values[index(row, col)]; }
    float at(size_t row, size_t col) const { return values[index(row, col)]; }
};

template <typename Element>
static Matrix make_matrix(size_t rows, size_t cols, Element element, GemmOp op = AS_STORED,
                          size_t gap = 0) {
    Matrix matrix = {rows, cols, op, (op == AS_STORED ? cols : rows) + gap, {}};
    if (rows > 0 && cols > 0) matrix.values.resize(matrix.index(rows - 1, cols - 1) + 1, NAN);
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++) matrix.at(row, col) = element(row, col);
    }
    return matrix;
}

// From `low` to 1 with all 24 bits in use, and different on every call.
static float random_from(double low) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return float(low + (1 - low) * ldexp(double(state >> 11), -53));
}

static float any_sign(size_t, size_t) {
    return random_from(-1);
}

static float positive(size_t, size_t) {
    return random_from(0);
}

static float widely_scaled(size_t, size_t) {
    return ldexpf(random_from(-1), int(40 * random_from(-1)));
}

// Sums of these are exact in every step.
static float small_whole(size_t, size_t) {
    return roundf(9 * random_from(-1));
}

static float not_a_number(size_t, size_t) {
    return NAN;
}

struct Dot {
    double sum, magnitude;  // of the terms, and of their absolute values
};

static Dot dot(const Matrix& a, const Matrix& b, size_t row, size_t col) {
    Dot result = {0, 0};
    for (size_t k = 0; k < a.cols; k++) {
        const double term = double(a.at(row, k)) * b.at(k, col);
        result.sum += term;
        result.magnitude += fabs(term);
    }
    return result;
}

// Equal, where NaN equals NaN.
static testing::AssertionResult alike(Matrix got, Matrix want) {
    for (Matrix* matrix : {&got, &want}) {
        for (float& value : matrix->values) value = isnan(value) ? -0.125f : value;
    }
    return same(got.values, want.values);
}

class GemmTest : public AlgorithmTest {
protected:
    Matrix multiply(Gemm* gemm, float alpha, const Matrix& a, const Matrix& b, float beta,
                    Matrix c) {
        cl_mem c_buf = upload(c.values);
        EXPECT_EQ(gemm_enqueue(gemm, queue, alpha, {upload(a.values), a.stride, a.op},
                               {upload(b.values), b.stride, b.op}, beta, c_buf, c.stride, 0,
                               nullptr, nullptr),
                  CL_SUCCESS)
            << algorithm_failure();
        c.values = download<float>(c_buf, c.values.size());
        release_buffers();
        return c;
    }

    Matrix multiply(Gemm* gemm, const Matrix& a, const Matrix& b) {
        return multiply(gemm, 1, a, b, 0, make_matrix(a.rows, b.cols, not_a_number));
    }

    template <typename Test>
    void for_each_step(size_t m, size_t n, size_t k, Test test) {
        for (const char* step : names_of(gemm_steps())) {
            SCOPED_TRACE(testing::Message() << step << " at " << m << "x" << n << "x" << k);
            Gemm* gemm = gemm_create(context, device, m, n, k, step, &err);
            ASSERT_EQ(err, CL_SUCCESS) << algorithm_failure();
            test(gemm);
            EXPECT_EQ(gemm_release(gemm), CL_SUCCESS);
        }
    }

    void expect_exact(Gemm* gemm, const Matrix& a, const Matrix& b, size_t gap) {
        const Matrix c = make_matrix(a.rows, b.cols, small_whole, AS_STORED, gap);
        const auto result = [&](size_t row, size_t col) {
            return float(2 * dot(a, b, row, col).sum - 3 * c.at(row, col));
        };
        EXPECT_TRUE(alike(multiply(gemm, 2, a, b, -3, c),
                          make_matrix(c.rows, c.cols, result, AS_STORED, gap)));
    }

    void test_layouts(size_t m, size_t n, size_t k) {
        for_each_step(m, n, k, [&](Gemm* gemm) {
            size_t gap = 0;
            for (const GemmOp a_op : {AS_STORED, TRANSPOSED}) {
                for (const GemmOp b_op : {AS_STORED, TRANSPOSED}) {
                    SCOPED_TRACE(testing::Message() << "ops " << a_op << " " << b_op);
                    expect_exact(gemm, make_matrix(m, k, small_whole, a_op, gap),
                                 make_matrix(k, n, small_whole, b_op, 2 * gap), gap);
                    gap++;
                }
            }
        });
    }

    // The error in the 2-norm, over at most 32 x 32 results from all parts of C.
    void test_accuracy(size_t m, size_t n, size_t k) {
        for (const auto element : {any_sign, positive, widely_scaled}) {
            const Matrix a = make_matrix(m, k, element), b = make_matrix(k, n, element, TRANSPOSED);
            for_each_step(m, n, k, [&](Gemm* gemm) {
                const Matrix c = multiply(gemm, a, b);
                double errors = 0, squares = 0;
                for (size_t row = 0; row < m; row += m / 32 + 1) {
                    for (size_t col = 0; col < n; col += n / 32 + 1) {
                        const double exact = dot(a, b, row, col).sum;
                        errors += pow(c.at(row, col) - exact, 2);
                        squares += pow(exact, 2);
                    }
                }
                // The tensor-core steps round less often, unless they have left the work to step 4.
                const bool has_tensor_cores = gemm_info(gemm).step->nvidia_generation > 0;
                EXPECT_LE(sqrt(errors / squares), has_tensor_cores ? 6e-7 : 2e-6);
            });
        }
    }

    // Each result has to be accurate beside its own terms, however small those are.
    void expect_each_accurate(Gemm* gemm, const Matrix& a, const Matrix& b) {
        const Matrix c = multiply(gemm, a, b);
        for (size_t row = 0; row < c.rows; row++) {
            for (size_t col = 0; col < c.cols; col++) {
                const Dot exact = dot(a, b, row, col);
                ASSERT_NEAR(c.at(row, col), exact.sum, 1e-6 * exact.magnitude) << row << " " << col;
            }
        }
    }
};

TEST_F(GemmTest, ShapesTransposesAndStridesExactly) {
    test_layouts(1, 1, 1);
    test_layouts(128, 128, 32);
    test_layouts(131, 257, 67);
}

TEST_F(GemmTest, EmptyMatrices) {
    test_layouts(0, 5, 3);
    test_layouts(5, 3, 0);
}

TEST_F(GemmTest, SinglePrecisionOverLongSums) {
    test_accuracy(20, 20, 4096);
}

// Mesa's llvmpipe leaves a loop after 65,535 turns.
TEST_F(GemmTest, VeryLongSumsAreNotCutShort) {
    for (const size_t k : {8192, 70000}) {
        const Matrix a = make_matrix(1, k, small_whole), b = make_matrix(k, 2, small_whole);
        for_each_step(1, 2, k, [&](Gemm* gemm) { expect_exact(gemm, a, b, 0); });
    }
}

// One long loop in float would stop growing at 2^24.
TEST_F(GemmTest, SinglePrecisionOverFortyMillionTerms) {
    const size_t k = 40000000;
    Gemm* gemm = gemm_create(context, device, 1, 1, k, BEST_STEP, &err);
    ASSERT_EQ(err, CL_SUCCESS) << algorithm_failure();
    EXPECT_LT(gemm_info(gemm).scratch_bytes, 1000000u);
    const Matrix a = make_matrix(1, k, positive);
    const Matrix equal_terms = {k, 1, AS_STORED, 1, std::vector<float>(k, 0.1f)};
    const Matrix ones = {1, k, AS_STORED, k, std::vector<float>(k, 1)};
    for (const Matrix* left : {&a, &ones}) {
        const double exact = dot(*left, equal_terms, 0, 0).sum;
        EXPECT_NEAR(multiply(gemm, *left, equal_terms).at(0, 0), exact, 2e-6 * exact);
    }
    EXPECT_EQ(gemm_release(gemm), CL_SUCCESS);
}

TEST_F(GemmTest, SpecialValues) {
    const size_t m = 70, n = 75, k = 40;
    for_each_step(m, n, k, [&](Gemm* gemm) {
        // Beta 0 hides a NaN in C, as multiply() always checks, and alpha 0 one in A or B.
        const Matrix c = make_matrix(m, n, small_whole);
        EXPECT_TRUE(alike(multiply(gemm, 0, make_matrix(m, k, not_a_number),
                                   make_matrix(k, n, not_a_number), 1, c),
                          c));

        // Infinities and NaN reach just their own row or column, and overflow gives an infinity.
        Matrix a = make_matrix(m, k, small_whole), b = make_matrix(k, n, small_whole);
        a.at(1, 2) = INFINITY;
        a.at(2, 39) = NAN;
        b.at(7, 3) = -INFINITY;
        for (size_t i = 0; i < k; i++) a.at(69, i) = i == 5 ? FLT_MAX : 0;
        const auto result = [&](size_t row, size_t col) {
            const double sum = dot(a, b, row, col).sum;
            return float(fabs(sum) > FLT_MAX ? sum * INFINITY : sum);
        };
        EXPECT_TRUE(alike(multiply(gemm, a, b), make_matrix(m, n, result)));

        // Large elements meet only small ones, so the small ones count in full.
        for (const int power : {10, 14, 20, 45, 115}) {
            SCOPED_TRACE(power);
            const auto scaled = [&](size_t i) {
                return ldexpf(random_from(0.5), i % 2 == 0 ? power : -power);
            };
            expect_each_accurate(
                gemm, make_matrix(m, k, [&](size_t, size_t i) { return scaled(i); }),
                make_matrix(k, n, [&](size_t i, size_t) { return scaled(i + 1); }));
        }
        // Terms so large that tensor cores overflow, and so small that a TF32 has too few bits.
        const auto times = [](float factor) {
            return [factor](size_t, size_t) { return factor * random_from(-1); };
        };
        expect_each_accurate(gemm, make_matrix(m, k, times(0x1p44f)),
                             make_matrix(k, n, times(0x1p40f)));
        expect_each_accurate(gemm, make_matrix(m, k, times(0x1p-110f)),
                             make_matrix(k, n, times(0x1p40f)));
        // Whole rows are tiny or large.
        const auto by_row = [](size_t row, size_t) {
            return ldexpf(random_from(-1), 2 * int(row) - 100);
        };
        expect_each_accurate(gemm, make_matrix(m, k, by_row), make_matrix(k, n, any_sign));
    });
}

TEST_F(GemmTest, BadArgumentsGiveAStatusAndTouchNothing) {
    EXPECT_FALSE(gemm_create(context, device, 2, SIZE_MAX, 2, BEST_STEP, &err));
    EXPECT_EQ(err, CL_INVALID_VALUE);
    EXPECT_FALSE(gemm_create(context, device, CL_INT_MAX, 1, 60000, BEST_STEP, &err));
    EXPECT_EQ(err, CL_INVALID_BUFFER_SIZE);

    const std::vector<float> before(12, 7);
    cl_mem input = upload(before), c = upload(before);
    const GemmInput a = {input, 4, AS_STORED}, b = {input, 3, AS_STORED};
    Gemm* gemm = gemm_create(context, device, 2, 3, 4, BEST_STEP, &err);
    const auto status = [&](Gemm* plan, GemmInput left, cl_mem result, size_t stride) {
        return gemm_enqueue(plan, queue, 1, left, b, 1, result, stride, 0, nullptr, nullptr);
    };
    EXPECT_EQ(status(nullptr, a, c, 3), CL_INVALID_VALUE);
    EXPECT_EQ(status(gemm, {input, 3, AS_STORED}, c, 3), CL_INVALID_VALUE);
    EXPECT_STREQ(algorithm_failure(), "the stride of `a` is 3, but a stored row has 4 elements");
    EXPECT_EQ(status(gemm, {input, SIZE_MAX, AS_STORED}, c, 3), CL_INVALID_VALUE);
    EXPECT_EQ(status(gemm, {input, 4, TRANSPOSED}, c, 3), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(status(gemm, {nullptr, 4, AS_STORED}, c, 3), CL_INVALID_MEM_OBJECT);
    EXPECT_EQ(status(gemm, a, c, 2), CL_INVALID_VALUE);
    EXPECT_EQ(status(gemm, a, c, 10), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(status(gemm, a, input, 3), CL_MEM_COPY_OVERLAP);
    EXPECT_EQ(status(gemm, a, upload(before, CL_MEM_WRITE_ONLY), 3), CL_INVALID_OPERATION);
    EXPECT_TRUE(same(download<float>(c, 12), before));
    EXPECT_EQ(gemm_release(gemm), CL_SUCCESS);
    EXPECT_EQ(gemm_release(nullptr), CL_SUCCESS);
}

// The tensor-core steps change to large tiles once those fill the device.
TEST_F(GemmTest, DISABLED_HugeNumberOfTiles) {
    const size_t m = 1700, n = 1601, k = 19;
    Matrix a = make_matrix(m, k, small_whole, TRANSPOSED, 1);
    a.at(m - 1, 3) = INFINITY;
    const Matrix b = make_matrix(k, n, small_whole);
    for_each_step(m, n, k, [&](Gemm* gemm) { expect_exact(gemm, a, b, 3); });
}

TEST_F(GemmTest, DISABLED_HugeProductInSinglePrecision) {
    test_accuracy(4096, 4096, 4096);
}

TEST_F(GemmTest, DISABLED_HugeStride) {
    const Matrix a = make_matrix(3, 5, small_whole, AS_STORED, HUGE_COUNT / 2);
    const Matrix b = make_matrix(5, 4, small_whole);
    for_each_step(3, 4, 5, [&](Gemm* gemm) { expect_exact(gemm, a, b, 0); });
}

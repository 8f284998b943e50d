#include "fixture.h"
#include "ocia_spmv.h"

using Lengths = std::vector<size_t>;

static std::vector<cl_uint> starts_of(const Lengths& lengths) {
    std::vector<cl_uint> starts = {0};
    for (const size_t length : lengths) starts.push_back(cl_uint(starts.back() + length));
    return starts;
}

// From -4 to 4, so that every sum is exact in any order.
template <typename T>
static std::vector<T> small_whole_numbers(size_t count, size_t seed) {
    std::vector<T> numbers;
    for (const cl_uint random : random_uints(count, seed)) numbers.push_back(T(random % 9) - 4);
    return numbers;
}

// Every limit on a tile is a power of two. These rows lie on both sides of each.
static Lengths uneven_rows() {
    Lengths lengths(5000, 0);
    for (const cl_uint random : random_uints(3000, 1)) lengths.push_back(random % 24);
    for (size_t limit = 1; limit <= 16384; limit *= 2) {
        lengths.insert(lengths.end(), {3, limit, limit + 1, 0, limit - 1, 1, 0});
    }
    lengths.insert(lengths.end(), 300, 128);  // they fill tiles exactly
    return lengths;
}

class SpmvTest : public AlgorithmTest {
protected:
    // The columns come in any order and repeat. Each array is at a random offset.
    template <typename T>
    void test_matrix(ElementType type, const char* step, const Lengths& lengths, size_t cols,
                     T unit) {
        const size_t rows = lengths.size();
        SCOPED_TRACE(testing::Message() << step << ", " << rows << " x " << cols);
        const std::vector<cl_uint> starts = starts_of(lengths);
        std::vector<cl_uint> columns = random_uints(starts.back(), 2);
        for (cl_uint& column : columns) column = cl_uint(column % cols);
        const std::vector<T> values = small_whole_numbers<T>(starts.back(), 3);
        std::vector<T> x = small_whole_numbers<T>(cols, 4), expected(rows, 0);
        for (T& element : x) element *= unit;
        for (size_t row = 0; row < rows; row++) {
            for (size_t i = starts[row]; i < starts[row + 1]; i++) {
                expected[row] += values[i] * x[columns[i]];
            }
        }

        Spmv* spmv = spmv_create(context, device, type, rows, cols, starts.data(), step, &err);
        ASSERT_EQ(err, CL_SUCCESS) << algorithm_failure();
        const std::vector<cl_uint> random = random_uints(4, rows);
        const ocia::BufferAt y = upload_at(random[0] % 40, std::vector<T>(rows, 1));
        EXPECT_EQ(ocia::spmv_enqueue(spmv, queue, upload_at(random[1] % 40, columns),
                                     upload_at(random[2] % 40, values),
                                     upload_at(random[3] % 40, x), y, 0, nullptr, nullptr),
                  CL_SUCCESS);
        EXPECT_TRUE(same(download_at<T>(y, rows), expected));
        EXPECT_EQ(spmv_release(spmv), CL_SUCCESS);
        release_buffers();
    }
};

TEST_F(SpmvTest, FloatsInEveryShape) {
    for (const char* step : names_of(spmv_steps())) {
        const auto test = [&](const Lengths& lengths, size_t cols) {
            test_matrix(ELEMENT_FLOAT, step, lengths, cols, 1.0f);
        };
        test({}, 0);
        test(Lengths(300, 0), 7);  // no entries
        test({40009}, 40009);      // one row, as long as the matrix is wide
        test(Lengths(7919, 1), 1);
        test(uneven_rows(), 1009);
    }
}

// Teams of items share these rows, and the longer ones get a tile of their own size.
TEST_F(SpmvTest, LongRowsOfOneLength) {
    for (const cl_uint length : {100u, 700u}) {
        test_matrix(ELEMENT_FLOAT, "balanced", Lengths(41, length), 1009, 1.0f);
    }
}

TEST_F(SpmvTest, DoublesKeepDigitsThatFloatsLose) {
    if (!has_extension(device, "cl_khr_fp64")) GTEST_SKIP() << "the device has no doubles";
    for (const char* step : names_of(spmv_steps())) {
        test_matrix(ELEMENT_DOUBLE, step, uneven_rows(), 1009, 1073741825.0);
    }
}

TEST_F(SpmvTest, AnInfinityStaysInItsRow) {
    const std::vector<cl_uint> starts = {0, 1, 1, 3}, columns = {0, 0, 1};
    const std::vector<float> values = {2, 3, 4}, x = {5, CL_INFINITY};
    for (const char* step : names_of(spmv_steps())) {
        Spmv* spmv = spmv_create(context, device, ELEMENT_FLOAT, 3, 2, starts.data(), step, &err);
        cl_mem y = upload(values);
        spmv_enqueue(spmv, queue, upload(columns), upload(values), upload(x), y, 0, nullptr,
                     nullptr);
        EXPECT_TRUE(same(download<float>(y, 3), {10, 0, CL_INFINITY})) << step;
        spmv_release(spmv);
    }
}

TEST_F(SpmvTest, BadArgumentsToCreateGiveNoPlan) {
    const auto is_refused = [&](ElementType type, size_t rows, size_t cols,
                                const std::vector<cl_uint>& starts) {
        const cl_uint* first = starts.empty() ? nullptr : starts.data();
        return !spmv_create(context, device, type, rows, cols, first, BEST_STEP, &err) &&
               err == CL_INVALID_VALUE;
    };
    EXPECT_TRUE(is_refused(ELEMENT_INT, 1, 1, {0, 1}));
    EXPECT_TRUE(is_refused(ELEMENT_FLOAT, 1, 1, {}));
    EXPECT_TRUE(is_refused(ELEMENT_FLOAT, 1, 1, {1, 2}));
    EXPECT_TRUE(is_refused(ELEMENT_FLOAT, 1, 0, {0, 1}));
    EXPECT_TRUE(is_refused(ELEMENT_FLOAT, 1, 1, {0, CL_UINT_MAX}));
    EXPECT_TRUE(is_refused(ELEMENT_FLOAT, SIZE_MAX, 1, {0, 1}));
    EXPECT_TRUE(is_refused(ELEMENT_FLOAT, 1, MAX_SPMV_COUNT + 1, {0, 1}));
    EXPECT_TRUE(is_refused(ELEMENT_FLOAT, 2, 9, {0, 5, 4}));
    EXPECT_STREQ(algorithm_failure(), "row_starts[2] is 4, less than the 5 before");
}

TEST_F(SpmvTest, BadArgumentsToEnqueueTouchNothing) {
    const std::vector<cl_uint> starts = {0, 1, 2};
    const std::vector<float> sevens = {7, 7};
    Spmv* spmv = spmv_create(context, device, ELEMENT_FLOAT, 2, 2, starts.data(), BEST_STEP, &err);
    cl_mem columns = upload<cl_uint>({0, 1}), values = upload(sevens), x = upload(sevens);
    cl_mem y = upload(sevens), too_short = upload<cl_uint>({0});
    const auto enqueue = [&](cl_mem a, cl_mem b, cl_mem c, cl_mem d) {
        return spmv_enqueue(spmv, queue, a, b, c, d, 0, nullptr, nullptr);
    };
    EXPECT_EQ(enqueue(too_short, values, x, y), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(enqueue(columns, too_short, x, y), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(enqueue(columns, values, too_short, y), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(enqueue(columns, values, x, too_short), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(enqueue(columns, nullptr, x, y), CL_INVALID_MEM_OBJECT);
    EXPECT_EQ(enqueue(columns, values, y, y), CL_MEM_COPY_OVERLAP);
    EXPECT_EQ(enqueue(columns, values, x, upload(sevens, CL_MEM_READ_ONLY)), CL_INVALID_OPERATION);
    EXPECT_EQ(spmv_enqueue(nullptr, queue, columns, values, x, y, 0, nullptr, nullptr),
              CL_INVALID_VALUE);
    EXPECT_TRUE(same(download<float>(y, 2), sevens));
    spmv_release(spmv);
}

TEST_F(SpmvTest, DISABLED_HugeMatrix) {
    const std::vector<cl_uint> starts = starts_of(Lengths(HUGE_COUNT / 100 + 1, 100));
    const size_t rows = starts.size() - 1;
    cl_mem columns = upload(std::vector<cl_uint>(starts.back(), 1));
    std::vector<float> values(starts.back(), 1), expected(rows, 300);
    values.back() = 2;
    expected.back() = 303;
    cl_mem values_buf = upload(values), x = upload<float>({5, 3});
    for (const char* step : names_of(spmv_steps())) {
        Spmv* spmv =
            spmv_create(context, device, ELEMENT_FLOAT, rows, 2, starts.data(), step, &err);
        cl_mem y = upload(std::vector<float>(rows));
        spmv_enqueue(spmv, queue, columns, values_buf, x, y, 0, nullptr, nullptr);
        EXPECT_TRUE(same(download<float>(y, rows), expected)) << step;
        spmv_release(spmv);
    }
}

#include <numeric>

#include "fixture.h"
#include "ocia_transpose.h"

class TransposeTest : public AlgorithmTest {
protected:
    // An element's bits are its position, so no two are alike. The output has one more element,
    // which has to stay as it is.
    void test_shape(size_t rows, size_t cols, const std::vector<const char*>& steps) {
        std::vector<cl_uint> input(rows * cols), expected(rows * cols + 1, 77);
        std::iota(input.begin(), input.end(), 0);
        for (size_t col = 0; col < cols; col++) {
            for (size_t row = 0; row < rows; row++)
                expected[col * rows + row] = cl_uint(row * cols + col);
        }
        cl_mem input_buf = upload(input);
        for (const char* step : steps) {
            SCOPED_TRACE(testing::Message()
                         << (step ? step : "best") << ", " << rows << "x" << cols);
            Transpose* transpose = transpose_create(context, device, rows, cols, step, &err);
            ASSERT_EQ(err, CL_SUCCESS) << algorithm_failure();
            cl_mem output_buf = upload(std::vector<cl_uint>(expected.size(), 77));
            ASSERT_EQ(
                transpose_enqueue(transpose, queue, input_buf, output_buf, 0, nullptr, nullptr),
                CL_SUCCESS);
            EXPECT_TRUE(same(download<cl_uint>(output_buf, expected.size()), expected));
            EXPECT_EQ(transpose_info(transpose).scratch_bytes, 0u);
            EXPECT_EQ(transpose_release(transpose), CL_SUCCESS);
        }
        release_buffers();
    }
};

TEST_F(TransposeTest, AnyShape) {
    std::vector<const char*> steps = names_of(transpose_steps());
    steps.push_back(BEST_STEP);
    const size_t shapes[][2] = {{0, 0},     {0, 5},     {5, 0},     {1, 1},     {1, 1009},
                                {1009, 1},  {3, 7919},  {31, 33},   {32, 32},   {33, 31},
                                {63, 65},   {64, 64},   {65, 63},   {127, 129}, {128, 256},
                                {129, 127}, {257, 255}, {1031, 997}};
    for (const auto& shape : shapes) test_shape(shape[0], shape[1], steps);
}

TEST_F(TransposeTest, DISABLED_HugeInput) {
    test_shape(20011, 27011, names_of(transpose_steps()));
}

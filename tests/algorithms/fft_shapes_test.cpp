// The steps of mixed radix: complex and real transforms in one and two dimensions. Every pass is
// compiled for its sizes, so the shapes are few, and each is there for a path of its own.

#include <math.h>

#include <random>

#include "fft_reference.h"
#include "fixture.h"
#include "ocia_fft.h"

using Floats = std::vector<float>;

enum Kind { COMPLEX, REAL };

struct Shape {
    Kind kind;
    size_t rows, columns, batch;
};

// Floats in a buffer, between guards.
struct Guarded {
    Floats whole;
    size_t first, count;
    ocia::BufferAt place;
};

class FftShapes : public AlgorithmTest {
protected:
    Fft* create(const Shape& shape, const char* step) {
        const auto [kind, rows, columns, batch] = shape;
        if (rows == 1) {
            const auto create_1d = kind == REAL ? ocia::fft_real_create : ocia::fft_create;
            return create_1d(context, device, columns, batch, step, &err);
        }
        const auto create_2d = kind == REAL ? ocia::fft_real_2d_create : ocia::fft_2d_create;
        return create_2d(context, device, rows, columns, batch, step, &err);
    }

    Guarded guarded(const Floats& values, size_t offset, size_t floats_in_point) {
        const size_t first = offset * floats_in_point;
        Floats whole(first + values.size() + 64, 77);
        std::copy(values.begin(), values.end(), &whole[first]);
        return {whole, first, values.size(), {upload(whole), offset}};
    }

    // Also checks the guards.
    Floats contents(const Guarded& array) {
        Floats whole = download<float>(array.place.buffer, array.whole.size());
        const Floats values(&whole[array.first], &whole[array.first + array.count]);
        std::copy_n(&array.whole[array.first], array.count, &whole[array.first]);
        EXPECT_TRUE(same(whole, array.whole));
        return values;
    }

    cl_int enqueue(Fft* fft, FftDirection direction, ocia::BufferAt input, size_t batch,
                   ocia::BufferAt output) {
        return ocia::fft_enqueue(fft, queue, direction, input, batch, output, 0, nullptr, nullptr);
    }

    // Imaginary parts that the inverse has to ignore. In 2D they are those that remain once the
    // columns are transformed, so the same amount is added all the way down.
    static void add_ignored_parts(const Shape& shape, Floats* spectra) {
        const size_t width = 2 * (shape.columns / 2 + 1);
        for (size_t row = 0; row < spectra->size(); row += width) {
            const float amount = shape.rows == 1 ? 1e30f : fabsf((*spectra)[0]);
            (*spectra)[row + 1] += amount;
            if (shape.columns % 2 == 0) (*spectra)[row + width - 1] += amount;
        }
    }

    // Forward, and then the inverse of the exact transform, which for complex points is in place.
    void test_plan(Fft* fft, const Shape& shape, size_t offset) {
        const auto [kind, rows, columns, batch] = shape;
        const size_t per_point = kind == REAL ? 1 : 2, floats = per_point * rows * columns;
        const Floats input = random_floats(floats * batch, -1, 1, random());
        const std::vector<double> exact = kind == REAL ? reference_real_fft(input, rows, columns)
                                                       : reference_fft_2d(input, rows, columns);
        const Guarded signals = guarded(input, offset, per_point);
        const Guarded spectra = guarded(Floats(exact.size(), 77), random() % 9, 2);
        ASSERT_EQ(enqueue(fft, FFT_FORWARD, signals.place, batch, spectra.place), CL_SUCCESS);
        note_error(real_fft_error(contents(spectra), exact, exact.size() / batch));
        EXPECT_TRUE(same(contents(signals), input));

        Floats rounded(exact.begin(), exact.end());
        if (kind == REAL) add_ignored_parts(shape, &rounded);
        const Guarded given = guarded(rounded, random() % 9, 2);
        const Guarded back = kind == REAL ? guarded(Floats(input.size(), 77), offset, 1) : given;
        ASSERT_EQ(enqueue(fft, FFT_INVERSE, given.place, batch, back.place), CL_SUCCESS);
        note_error(real_fft_error(contents(back), {input.begin(), input.end()}, floats));
        if (kind == REAL) {
            EXPECT_TRUE(same(contents(given), rounded));
        }
        release_buffers();
    }

    void note_error(double error) {
        EXPECT_LT(error, FFT_TOLERANCE);
        worst_error = fmax(worst_error, error);
    }

    // The whole batch at an odd offset, and a part of it at an even one.
    void test_shapes(const char* step, const std::vector<Shape>& shapes) {
        for (Shape shape : shapes) {
            SCOPED_TRACE(testing::Message() << (shape.kind == REAL ? "real " : "") << shape.rows
                                            << " x " << shape.columns << ", " << shape.batch);
            Fft* fft = create(shape, step);
            ASSERT_EQ(err, CL_SUCCESS) << algorithm_failure();
            test_plan(fft, shape, random() % 9 * 2 + 1);
            shape.batch = random() % shape.batch + 1;
            test_plan(fft, shape, random() % 9 * 2);
            EXPECT_EQ(fft_release(fft), CL_SUCCESS);
        }
    }

    // Log-uniform, and a power of two, smooth or arbitrary in equal parts.
    size_t random_side(size_t most) {
        const size_t aim = size_t(exp(log(double(most)) * double(random() % 1000) / 1000));
        const size_t kind = random() % 3, primes[] = {2, 2, 2, 3, 3, 5, 5, 7, 11, 13};
        size_t side = kind == 2 ? aim : 1;
        while (2 * side <= aim) side *= kind == 0 ? 2 : primes[random() % 10];
        return side;
    }

    void test_random_shapes(const char* step, size_t count, size_t points) {
        for (size_t i = 0; i < count; i++) {
            const size_t rows = i % 4 < 2 ? 1 : random_side(points / 50);
            const size_t columns = random_side(std::max<size_t>(points / rows, 2));
            const size_t batch = 1 + random() % std::min<size_t>(points / rows / columns + 2, 999);
            test_shapes(step, {{i % 2 == 0 ? COMPLEX : REAL, rows, columns, batch}});
        }
        printf("worst error %.1e\n", worst_error);
    }

    std::mt19937 random{unsigned(testing::GTEST_FLAG(random_seed))};
    double worst_error = 0;
};

// On a CPU the default is cpu_mixed. The samples' checks add more shapes, for both steps.
TEST_F(FftShapes, ComplexByDefault) {
    test_shapes(BEST_STEP, {{COMPLEX, 1, 1, 5},
                            {COMPLEX, 1, 9009, 70},  // two passes, and the batch in parts
                            {COMPLEX, 1, 19, 301},
                            {COMPLEX, 10, 3, 901}});
}

TEST_F(FftShapes, RealByDefault) {
    test_shapes(BEST_STEP, {{REAL, 1, 2, 11},
                            {REAL, 1, 45, 13},
                            {REAL, 1, 4200, 3}});  // untangled by a launch of its own
}

TEST_F(FftShapes, InLocalMemory) {
    test_shapes("mixed_radix", {{COMPLEX, 1, 6000, 2}, {REAL, 1, 5, 901}, {REAL, 3, 512, 7}});
}

// A prime that is a butterfly of its own, and two butterflies of 25 points.
TEST_F(FftShapes, LargeButterflies) {
    test_shapes("mixed_radix", {{COMPLEX, 1, 17 * 6, 30}, {COMPLEX, 1, 3125, 2}});
}

TEST_F(FftShapes, TheReferenceFollowsTheDefinition) {
    EXPECT_EQ(reference_real_fft({1, 2, 3, 5}, 2, 2),
              (std::vector<double>{11, 0, -3, 0, -5, 0, 1, 0}));
    const std::vector<double> spectrum = reference_real_fft({0, 1, 0, 0, 0, 0, 0, 0}, 2, 4);
    const Floats expected = {1, 0, 0, -1, -1, 0, 1, 0, 0, -1, -1, 0};
    EXPECT_LT(real_fft_error(expected, spectrum, expected.size()), 1e-15);
}

TEST_F(FftShapes, BadArgumentsGiveAStatusAndTouchNothing) {
    const size_t too_long = MAX_FFT_LENGTH + 1;
    for (const Shape& shape : std::vector<Shape>{{REAL, 1, 0, 1},
                                                 {REAL, 1, too_long, 1},
                                                 {REAL, 0, 4, 1},
                                                 {COMPLEX, 4, 0, 1},
                                                 {COMPLEX, too_long, 1, 1},
                                                 {COMPLEX, SIZE_MAX, SIZE_MAX, 1},
                                                 {COMPLEX, 1 << 16, 1 << 15, 1},
                                                 {REAL, 4, 4, SIZE_MAX / 16}}) {
        EXPECT_FALSE(create(shape, BEST_STEP));
        EXPECT_EQ(err, CL_INVALID_VALUE) << shape.rows << " x " << shape.columns;
    }
    EXPECT_FALSE(create({REAL, 1, 64, 1}, "local"));
    EXPECT_STREQ(algorithm_failure(), "the step local does no real or 2D transforms");

    // Two signals are 4 floats, and their half spectra 8.
    const Floats before = random_floats(12, -1, 1, 1);
    cl_mem a = upload(before), b = upload(before);
    Fft* fft = create({REAL, 1, 2, 2}, BEST_STEP);
    EXPECT_EQ(enqueue(fft, FFT_FORWARD, a, 2, a), CL_MEM_COPY_OVERLAP);
    EXPECT_EQ(enqueue(fft, FFT_FORWARD, {a, 1}, 2, {a, 2}), CL_MEM_COPY_OVERLAP);
    EXPECT_EQ(enqueue(fft, FFT_FORWARD, {a, 9}, 2, b), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(enqueue(fft, FFT_FORWARD, a, 2, {b, 3}), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(enqueue(fft, FFT_INVERSE, {a, 3}, 2, b), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(enqueue(fft, FFT_INVERSE, a, 3, b), CL_INVALID_VALUE);
    EXPECT_EQ(enqueue(fft, FFT_INVERSE, {}, 0, {}), CL_SUCCESS);
    for (cl_mem buffer : {a, b}) EXPECT_TRUE(same(download<float>(buffer, 12), before));
    EXPECT_EQ(enqueue(fft, FFT_FORWARD, a, 2, {a, 2}), CL_SUCCESS);
    EXPECT_EQ(fft_release(fft), CL_SUCCESS);

    fft = create({REAL, 5, 2, 0}, BEST_STEP);
    EXPECT_EQ(enqueue(fft, FFT_FORWARD, {}, 0, {}), CL_SUCCESS);
    EXPECT_EQ(fft_release(fft), CL_SUCCESS);
}

// Bluestein's method in several passes, real and down the columns too, and three plain passes.
static const std::vector<Shape> LONG_SHAPES = {
    {REAL, 1, 2 * 4099, 3}, {REAL, 1, 4099, 3}, {REAL, 1031, 34, 2},     {COMPLEX, 655, 4, 30},
    {COMPLEX, 2310, 3, 2},  {REAL, 7, 1, 9},    {COMPLEX, 1, 5000000, 1}};

TEST_F(FftShapes, DISABLED_HugeLongShapesByDefault) {
    test_shapes(BEST_STEP, LONG_SHAPES);
}

TEST_F(FftShapes, DISABLED_HugeLongShapesInLocalMemory) {
    test_shapes("mixed_radix", LONG_SHAPES);
}

// With enough points to fill a GPU, so that the table chooses each of its tiles.
TEST_F(FftShapes, DISABLED_HugeBatchesInEveryTile) {
    for (const size_t length : {7, 14, 39, 58, 61, 3138, 4093, 4725, 5832, 8191, 9261, 12500, 16384,
                                19683, 53 * 200, 37 * 1024, 44100}) {
        const size_t batch = 1000000 / length + 1;
        test_shapes(BEST_STEP, {{COMPLEX, 1, length, batch}, {REAL, 1, 2 * length, batch}});
    }
    test_shapes(BEST_STEP, {{COMPLEX, 2048, 43 * 4, 3}, {REAL, 1500, 16384, 1}});
}

// --gtest_random_seed draws other shapes.
TEST_F(FftShapes, DISABLED_HugeRandomShapesByDefault) {
    test_random_shapes(BEST_STEP, 24, 1 << 18);
}

TEST_F(FftShapes, DISABLED_HugeRandomShapesInLocalMemory) {
    test_random_shapes("mixed_radix", 16, 1 << 17);
}

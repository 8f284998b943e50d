#include <math.h>
#include <string.h>

#include <numeric>

#include "fixture.h"
#include "ocia_sort.h"

// Keys are kept as bits, so that comparing results tells -0 from +0.
using Bits = std::vector<cl_uint>;

template <typename Key>
static Key as(cl_uint bits) {
    Key key;
    memcpy(&key, &bits, sizeof(key));
    return key;
}

static bool is_less(ElementType type, cl_uint a, cl_uint b) {
    if (type == ELEMENT_FLOAT) return as<float>(a) < as<float>(b);
    return type == ELEMENT_INT ? as<cl_int>(a) < as<cl_int>(b) : a < b;
}

static Bits random_keys(ElementType type, size_t count) {
    Bits keys = random_uints(count, count);
    for (cl_uint& key : keys) {
        if (type == ELEMENT_FLOAT && isnan(as<float>(key))) key >>= 2;
    }
    return keys;
}

static Bits drawn_from(const Bits& few, size_t count) {
    Bits keys = random_uints(count, 3);
    for (cl_uint& key : keys) key = few[key % few.size()];
    return keys;
}

static Bits positions(size_t count) {
    Bits values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

struct Case {
    const char* name;
    Bits keys;
    Bits order;  // the positions of the keys, as std::stable_sort arranges them
};

static Case make_case(const char* name, ElementType type, const Bits& keys) {
    Bits order = positions(keys.size());
    std::stable_sort(order.begin(), order.end(),
                     [&](cl_uint a, cl_uint b) { return is_less(type, keys[a], keys[b]); });
    return {name, keys, order};
}

static std::vector<Case> special_cases(ElementType type) {
    const size_t count = 140001;  // over a tile of every step
    Bits sorted = random_keys(type, count);
    std::sort(sorted.begin(), sorted.end(),
              [=](cl_uint a, cl_uint b) { return is_less(type, a, b); });
    // As floats: both zeros, both infinities, the smallest and largest numbers of either sign.
    Bits extremes = {0, 0x80000000, 0x7F800000, 0xFF800000, 1, 0x80000001, 0x7F7FFFFF, 0xFF7FFFFF};
    if (type != ELEMENT_FLOAT) extremes.insert(extremes.end(), {0x7FFFFFFF, 0xFFFFFFFF});
    return {make_case("equal", type, Bits(count, 0x12345678)), make_case("sorted", type, sorted),
            make_case("reversed", type, {sorted.rbegin(), sorted.rend()}),
            make_case("few values", type, drawn_from({5, 0x01000005, 0xC0000100}, count)),
            make_case("extremes", type, drawn_from(extremes, count))};
}

class SortTest : public AlgorithmTest {
protected:
    // The buffers are longer than the count, and the rest of them has to stay as it is.
    void test_case(Sort* sort, SortKind kind, const Case& given) {
        const size_t count = given.keys.size();
        Bits keys = given.keys, values = positions(count), sorted, order = given.order;
        for (const cl_uint position : order) sorted.push_back(keys[position]);
        for (Bits* list : {&keys, &values, &sorted, &order}) list->push_back(77);

        cl_mem keys_buf = upload(keys), values_buf = kind == SORT_KEYS ? nullptr : upload(values);
        ASSERT_EQ(sort_enqueue(sort, queue, keys_buf, values_buf, count, 0, nullptr, nullptr),
                  CL_SUCCESS);
        EXPECT_TRUE(same(download<cl_uint>(keys_buf, count + 1), sorted)) << given.name;
        if (values_buf) {
            EXPECT_TRUE(same(download<cl_uint>(values_buf, count + 1), order)) << given.name;
        }
        release_buffers();
    }

    void test_type(ElementType type) {
        std::vector<Case> cases = special_cases(type);
        cases.push_back(make_case("longest", type, random_keys(type, LONGEST)));
        for (const char* step : names_of(sort_steps())) {
            for (const SortKind kind : {SORT_KEYS, SORT_KEYS_AND_VALUES}) {
                SCOPED_TRACE(testing::Message() << step << ", kind " << kind);
                Sort* sort = sort_create(context, device, type, kind, LONGEST, step, &err);
                ASSERT_EQ(err, CL_SUCCESS) << algorithm_failure();
                for (const Case& given : cases) test_case(sort, kind, given);
                for (const size_t count : lengths_around(sort_info(sort).tile)) {
                    if (count == LONGEST) continue;
                    test_case(sort, kind, make_case("random", type, random_keys(type, count)));
                }
                const size_t bytes = LONGEST * sizeof(cl_uint) * (kind == SORT_KEYS ? 1 : 2);
                EXPECT_LT(sort_info(sort).scratch_bytes, bytes + bytes / 5);
                EXPECT_EQ(sort_release(sort), CL_SUCCESS);
            }
        }
    }
};

TEST_F(SortTest, Uints) {
    test_type(ELEMENT_UINT);
}

TEST_F(SortTest, Ints) {
    test_type(ELEMENT_INT);
}

TEST_F(SortTest, Floats) {
    test_type(ELEMENT_FLOAT);
}

TEST_F(SortTest, NanGoesToTheEndThatItsSignPointsTo) {
    Sort* sort = sort_create(context, device, ELEMENT_FLOAT, SORT_KEYS, 5, BEST_STEP, &err);
    test_case(sort, SORT_KEYS,
              {"NaN", {0x7FFFFFFF, 0x7F800000, 0xFFC00000, 0, 0xFF800000}, {2, 4, 3, 1, 0}});
    sort_release(sort);
}

// Key i is i times an odd number, so the keys differ and each value tells which key is its own.
TEST_F(SortTest, DISABLED_HugeInput) {
    const cl_uint factor = 2654435761;
    const Bits values = positions(HUGE_COUNT);
    Bits keys = values;
    for (cl_uint& key : keys) key *= factor;
    for (const char* step : names_of(sort_steps())) {
        Sort* sort = sort_create(context, device, ELEMENT_UINT, SORT_KEYS_AND_VALUES, HUGE_COUNT,
                                 step, &err);
        cl_mem keys_buf = upload(keys), values_buf = upload(values);
        ASSERT_EQ(sort_enqueue(sort, queue, keys_buf, values_buf, HUGE_COUNT, 0, nullptr, nullptr),
                  CL_SUCCESS);
        const Bits sorted = download<cl_uint>(keys_buf, HUGE_COUNT);
        const Bits order = download<cl_uint>(values_buf, HUGE_COUNT);
        size_t wrong = 0;
        for (size_t i = 0; i < HUGE_COUNT; i++) {
            wrong += order[i] >= HUGE_COUNT || sorted[i] != order[i] * factor ||
                     (i > 0 && sorted[i - 1] >= sorted[i]);
        }
        EXPECT_EQ(wrong, 0u) << step;
        sort_release(sort);
        release_buffers();
    }
}

#include <limits>
#include <numeric>

#include "../../algorithms/src/sort/sort_plan.h"
#include "ocia_sort.h"
#include "primitives.h"

using ocia::SORT_ASCENDING;
using ocia::SORT_DESCENDING;
using ocia::SortOrder;
using Positions = std::vector<cl_uint>;

static Positions positions(size_t count) {
    Positions values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

// A NaN is beyond the infinity that has its sign.
template <typename Key>
static bool is_less(Key a, Key b) {
    if constexpr (std::is_floating_point_v<Key>) {
        const auto side = [](Key key) { return isnan(key) ? (signbit(key) ? -1 : 1) : 0; };
        if (side(a) != side(b)) return side(a) < side(b);
    }
    return a < b;
}

// The ends of the type's range and their neighbours. Floats also get both zeros, the smallest
// numbers, and the NaNs whose bits are those of the padding.
template <typename Key>
static std::vector<Key> extremes() {
    using Limits = std::numeric_limits<Key>;
    std::vector<Key> keys = {0, 1, Key(-1), Limits::lowest(), Limits::max()};
    if constexpr (std::is_floating_point_v<Key>) {
        const Key nan = bit_cast<Key>(~BitsOf<Key>(0));
        for (const Key key : {Key(0), Limits::denorm_min(), Limits::infinity(), nan}) {
            keys.insert(keys.end(), {key, -key});
        }
    }
    return keys;
}

struct Wanted {
    ElementType type;
    SortKind kind;
    SortOrder order;
};

class SortTest : public PrimitiveTest {
protected:
    template <typename Key>
    std::vector<Key> random_keys(size_t count) {
        std::vector<Key> keys;
        for (const auto bits : numbers<BitsOf<Key>>(count)) {
            const Key key = bit_cast<Key>(bits);
            keys.push_back(isnan(double(key)) ? Key(1) : key);
        }
        return keys;
    }

    template <typename Key>
    std::vector<Key> drawn_from(const std::vector<Key>& few, size_t count) {
        std::vector<Key> keys(count);
        for (Key& key : keys) key = few[random() % few.size()];
        return keys;
    }

    // The values are the keys' positions, so they show whether the sort is stable.
    template <typename Key>
    void test_keys(Sort* sort, const Wanted& wanted, const char* name,
                   const std::vector<Key>& keys) {
        const size_t count = keys.size();
        Positions order = positions(count);
        std::stable_sort(order.begin(), order.end(), [&](cl_uint a, cl_uint b) {
            if (wanted.order == SORT_DESCENDING) std::swap(a, b);
            return is_less(keys[a], keys[b]);
        });
        std::vector<BitsOf<Key>> bits(count), sorted(count);
        for (size_t i = 0; i < count; i++) {
            bits[i] = bit_cast<BitsOf<Key>>(keys[i]);
            sorted[i] = bit_cast<BitsOf<Key>>(keys[order[i]]);
        }

        const BufferAt keys_at = place(bits);
        const BufferAt values_at = wanted.kind == SORT_KEYS ? nullptr : place(positions(count));
        ASSERT_EQ(ocia::sort_enqueue(sort, queue, keys_at, values_at, count, 0, nullptr, nullptr),
                  CL_SUCCESS);
        EXPECT_TRUE(same(download_at<BitsOf<Key>>(keys_at, count), sorted)) << name;
        if (values_at.buffer) {
            EXPECT_TRUE(same(download_at<cl_uint>(values_at, count), order)) << name;
        }
        release_buffers();
    }

    template <typename Key>
    void test_inputs(Sort* sort, const Wanted& wanted) {
        for (const size_t count : lengths(sort_info(sort).tile)) {
            test_keys(sort, wanted, "random", random_keys<Key>(count));
        }
        // The second count is over a tile of every step.
        for (const size_t count : {size_t(1001), std::min<size_t>(40001, longest())}) {
            std::vector<Key> keys = random_keys<Key>(count);
            std::sort(keys.begin(), keys.end());
            test_keys(sort, wanted, "rising", keys);
            test_keys<Key>(sort, wanted, "falling", {keys.rbegin(), keys.rend()});
            test_keys(sort, wanted, "equal", drawn_from(random_keys<Key>(1), count));
            test_keys(sort, wanted, "few values", drawn_from(random_keys<Key>(3), count));
            test_keys(sort, wanted, "extremes", drawn_from(extremes<Key>(), count));
        }
    }

    void test_plan(Wanted wanted, const char* step) {
        wanted.type = usable(wanted.type);
        const auto [type, kind, order] = wanted;
        Sort* sort = ocia::sort_create(context, device, type, kind, order, LONGEST, step, &err);
        ASSERT_EQ(err, CL_SUCCESS) << algorithm_failure();
        SCOPED_TRACE(testing::Message() << sort_info(sort).step->name << ", type " << type
                                        << ", kind " << kind << ", order " << order);
        size_t key_size = 0;
        with_host_type(type, [&](auto zero) {
            key_size = sizeof(zero);
            this->test_inputs<decltype(zero)>(sort, wanted);
        });
        const size_t bytes = LONGEST * (key_size + (kind == SORT_KEYS ? 0 : sizeof(cl_uint)));
        EXPECT_LT(sort_info(sort).scratch_bytes, bytes / 10 * (key_size == 4 ? 12 : 13));
        EXPECT_EQ(sort_release(sort), CL_SUCCESS);
    }
};

TEST_F(SortTest, EachStep) {
    for (const char* step : names_of(sort_steps())) {
        test_plan({ELEMENT_UINT, SORT_KEYS, SORT_ASCENDING}, step);
        test_plan({ELEMENT_FLOAT, SORT_KEYS_AND_VALUES, SORT_DESCENDING}, step);
        test_plan({ELEMENT_DOUBLE, SORT_KEYS_AND_VALUES, SORT_ASCENDING}, step);
        test_plan({ELEMENT_LONG, SORT_KEYS, SORT_DESCENDING}, step);
    }
}

// On a GPU, these plans leave the short inputs to a second plan.
TEST_F(SortTest, TheBestStep) {
    test_plan({ELEMENT_FLOAT, SORT_KEYS, SORT_ASCENDING}, BEST_STEP);
    test_plan({ELEMENT_INT, SORT_KEYS_AND_VALUES, SORT_ASCENDING}, BEST_STEP);
    test_plan({ELEMENT_ULONG, SORT_KEYS_AND_VALUES, SORT_DESCENDING}, BEST_STEP);
}

TEST_F(SortTest, DISABLED_EveryCombination) {
    for (const char* step : names_of(sort_steps())) {
        for (const ElementType type : ALL_TYPES) {
            for (const SortKind kind : {SORT_KEYS, SORT_KEYS_AND_VALUES}) {
                test_plan({type, kind, SORT_ASCENDING}, step);
                test_plan({type, kind, SORT_DESCENDING}, step);
            }
        }
    }
}

TEST_F(SortTest, DISABLED_EveryVariant) {
    for_each_variant(ocia::detail::sort_ladder(), [&](const char* step) {
        test_plan({ELEMENT_INT, SORT_KEYS_AND_VALUES, SORT_ASCENDING}, step);
    });
}

// Key i is i times an odd number, so the keys differ and each value tells which key is its own.
TEST_F(SortTest, DISABLED_HugeInput) {
    const cl_uint factor = 2654435761;
    const Positions values = positions(HUGE_COUNT);
    std::vector<cl_uint> keys = values;
    for (cl_uint& key : keys) key *= factor;
    for (const char* step : names_of(sort_steps())) {
        if (step == std::string("merge")) continue;  // which refuses so many
        Sort* sort = sort_create(context, device, ELEMENT_UINT, SORT_KEYS_AND_VALUES, HUGE_COUNT,
                                 step, &err);
        cl_mem keys_buf = upload(keys), values_buf = upload(values);
        ASSERT_EQ(sort_enqueue(sort, queue, keys_buf, values_buf, HUGE_COUNT, 0, nullptr, nullptr),
                  CL_SUCCESS);
        const std::vector<cl_uint> sorted = download<cl_uint>(keys_buf, HUGE_COUNT);
        const Positions order = download<cl_uint>(values_buf, HUGE_COUNT);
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

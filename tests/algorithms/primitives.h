// For the tests of reduce, dot, arg_extreme, scan, select and sort: arrays at random offsets
// between guard values, and random lengths.
//
// Every step for every type is slow to compile. So the tests named DISABLED_Every* are left out
// unless you pass --gtest_also_run_disabled_tests, and the others take a few combinations each.
#pragma once

#include <math.h>
#include <string.h>

#include <random>

#include "../../algorithms/src/core/choices.h"
#include "fixture.h"

using ocia::BufferAt;
using ocia::ELEMENT_LONG;
using ocia::ELEMENT_ULONG;

inline const std::vector<ElementType> ALL_TYPES = {ELEMENT_FLOAT,  ELEMENT_INT,  ELEMENT_UINT,
                                                   ELEMENT_DOUBLE, ELEMENT_LONG, ELEMENT_ULONG};

// Calls `test` with a 0 of the host's type for that ElementType.
template <typename Test>
void with_host_type(ElementType type, Test test) {
    switch (type) {
        case ELEMENT_FLOAT: return test(0.0f);
        case ELEMENT_INT: return test(int32_t(0));
        case ELEMENT_UINT: return test(uint32_t(0));
        case ELEMENT_DOUBLE: return test(0.0);
        case ELEMENT_LONG: return test(int64_t(0));
        case ELEMENT_ULONG: return test(uint64_t(0));
    }
}

template <typename T>
using BitsOf = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;

// Comparing bits tells -0 from +0, and finds a NaN equal to itself.
template <typename To, typename From>
To bit_cast(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    memcpy(&to, &from, sizeof(to));
    return to;
}

class PrimitiveTest : public AlgorithmTest {
protected:
    // One array in three is at offset 0, where it is aligned for vectors.
    template <typename T>
    BufferAt place(const std::vector<T>& values) {
        return upload_at(random() % 3 == 0 ? 0 : random() % 20, values);
    }

    template <typename T>
    BufferAt room_for(size_t count) {
        return place(std::vector<T>(count, T(GUARD)));
    }

    // Calls `test` with a step's name for each tuning that `ocia tune` may try. The first plan that
    // the test creates gets that tuning.
    template <typename Ladder, typename Test>
    void for_each_variant(const Ladder& ladder, Test test) {
        for (const char* name : names_of(ladder.listing)) {
            const size_t index = ladder.index_of(name);
            for (ocia::detail::Tuning tuning : ladder.steps[index].variants) {
                // NVIDIA's driver says of every kernel that it can run groups of 256 at most.
                const bool is_portable = ladder.steps[index].nvidia_generation == 0;
                if (is_portable && nvidia_generation() > 0 && tuning.group_size > 256) continue;
                tuning.digit_bits = ladder.steps[index].tuning.digit_bits;
                ocia::detail::Trial trial;
                trial.wanted = ocia::detail::Choice{{index, tuning}, name};
                ocia::detail::offer_trial(&trial);
                test(name);
                EXPECT_EQ(trial.built, describe(name, tuning));
            }
        }
    }

    // Oclgrind, which claims every device type, needs short inputs.
    static size_t longest() {
        cl_device_type type = 0;
        CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof(type), &type, nullptr));
        return (type & CL_DEVICE_TYPE_CPU) && (type & CL_DEVICE_TYPE_GPU) ? 8300 : LONGEST;
    }

    // The edge cases, and a few whose logarithm is random. The order is mixed, so that a run also
    // meets the scratch memory that a longer one left.
    std::vector<size_t> lengths(size_t tile) {
        std::vector<size_t> all = {0, 1, 2, longest()};
        for (const size_t edge : {tile - 1, tile, tile + 1, 4 * tile + 1}) {
            if (edge < longest()) all.push_back(edge);
        }
        for (int i = 0; i < 6; i++) {
            all.push_back(size_t(pow(double(longest()), double(random() % 1000) / 1000)));
        }
        std::shuffle(all.begin(), all.end(), random);
        return all;
    }

    // Integers use all their bits. Floats are whole and never 0, so that their sums are exact and
    // a dropped element shows; the doubles have more bits than a float holds.
    template <typename T>
    std::vector<T> numbers(size_t count) {
        std::vector<T> values(count);
        for (T& value : values) {
            const uint64_t bits = random();
            const T whole = T(1 + bits % (sizeof(T) == 8 ? 1 << 30 : 7));
            value = std::is_integral_v<T> ? T(bits) : (bits >> 63 ? whole : T(0) - whole);
        }
        return values;
    }

    // A device without doubles takes another type of that width.
    static ElementType usable(ElementType type) {
        return type == ELEMENT_DOUBLE && !has_extension(device, "cl_khr_fp64") ? ELEMENT_LONG
                                                                               : type;
    }

    std::mt19937_64 random{1};
};

// Compares a transform from the device with one that the host computed in double.
#pragma once

#include <math.h>

#include "ocia.h"

// Rounding in float costs a transform some 1e-7, and a wrong index or angle far more than this.
constexpr double MAX_RELATIVE_ERROR = 1e-5;

// Prints |got - want| / |want|, taken over the whole transform: single elements can be near zero.
inline bool check_transform(const char* name, const std::vector<float>& got, const double* want) {
    double error_squared = 0, length_squared = 0;
    for (size_t i = 0; i < got.size(); i++) {
        error_squared += (got[i] - want[i]) * (got[i] - want[i]);
        length_squared += want[i] * want[i];
    }
    const double error = sqrt(error_squared / length_squared);
    printf("%s: relative error %.1e\n", name, error);
    if (error < MAX_RELATIVE_ERROR) return true;

    // Some element is then off by this much of a typical one. Show the first.
    const double typical = sqrt(length_squared / double(got.size()));
    all_close(got.data(), want, got.size(), 0, MAX_RELATIVE_ERROR * typical);
    return false;
}

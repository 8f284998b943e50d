// For peers that run on the host's own processor.
#pragma once

#include <algorithm>

#include "contender.h"

template <typename Element>
using HostArray = std::shared_ptr<std::vector<Element>>;

template <typename Element>
HostArray<Element> make_host_array(size_t count) {
    return std::make_shared<std::vector<Element>>(count);
}

template <typename Element>
Contender host_contender(const std::function<void()>& run, const HostArray<Element>& output) {
    const auto read = [=](void* result) {
        std::copy(output->begin(), output->end(), static_cast<Element*>(result));
    };
    return {run, read};
}

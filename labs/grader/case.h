// One test of a student's file: the buffers, the launches, and what the buffers must hold after.
#pragma once

#include "job.h"
#include "ocia.h"

enum class Element { UCHAR, INT, UINT, FLOAT };

constexpr Element element_of(cl_uchar /*value*/) {
    return Element::UCHAR;
}
constexpr Element element_of(cl_int /*value*/) {
    return Element::INT;
}
constexpr Element element_of(cl_uint /*value*/) {
    return Element::UINT;
}
constexpr Element element_of(cl_float /*value*/) {
    return Element::FLOAT;
}

size_t element_size(Element element);

// "1 element", "2 elements"
std::string count_of(size_t count, const std::string& noun);

template <typename T>
Bytes bytes_of(const std::vector<T>& values) {
    const auto* first = reinterpret_cast<const unsigned char*>(values.data());
    return Bytes(first, first + values.size() * sizeof(T));
}

struct Comparison {
    double rel_tol = 0;  // as in all_close()
    double abs_tol = 0;
    size_t row_length = 0;  // if not 0, a position is also given as a row and a column
};

struct Buffer {
    enum Role { INPUT, OUTPUT, SCRATCH } role;
    std::string name;  // as the student's code calls it
    Element element;
    Bytes initial;
    Bytes expected;
    Comparison comparison;
};

struct Case {
    std::string name;  // "1000 elements"
    std::vector<Buffer> buffers;
    Job job;

    explicit Case(std::string name) : name(std::move(name)) {}

    // Has to stay as it is.
    template <typename T>
    Argument input(const char* name, const std::vector<T>& values) {
        const Bytes bytes = bytes_of(values);
        return add({Buffer::INPUT, name, element_of(T()), bytes, bytes, {}});
    }

    template <typename T>
    Argument in_out(const char* name, const std::vector<T>& initial, const std::vector<T>& expected,
                    Comparison comparison = {}) {
        return add({Buffer::OUTPUT, name, element_of(T()), bytes_of(initial), bytes_of(expected),
                    comparison});
    }

    // Starts as junk.
    template <typename T>
    Argument output(const char* name, const std::vector<T>& expected, Comparison comparison = {}) {
        const Bytes junk(expected.size() * sizeof(T), JUNK);
        return add({Buffer::OUTPUT, name, element_of(T()), junk, bytes_of(expected), comparison});
    }

    // Starts as junk, and may end as anything.
    template <typename T>
    Argument scratch(const char* name, size_t count) {
        return add(
            {Buffer::SCRATCH, name, element_of(T()), Bytes(count * sizeof(T), JUNK), {}, {}});
    }

    // Launches run one after the other.
    void launch(const char* kernel, std::vector<Argument> arguments,
                std::vector<size_t> global_size, std::vector<size_t> local_size);

    // For a lab on host code, in place of buffers and launches; see host/lab.h.
    void call_host_code(std::string kernel_source, const std::vector<cl_uint>& input,
                        const std::vector<cl_uint>& expected, size_t chunk_size = 0);

private:
    Argument add(Buffer buffer);
};

template <typename T>
Argument value(T number) {
    return {Argument::VALUE, 0, bytes_of(std::vector<T>{number})};
}

Argument local_memory(size_t bytes);

#include "case.h"

size_t element_size(Element element) {
    return element == Element::UCHAR ? 1 : 4;
}

std::string count_of(size_t count, const std::string& noun) {
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

Argument local_memory(size_t bytes) {
    return {Argument::LOCAL_MEMORY, bytes, {}};
}

Argument Case::add(Buffer buffer) {
    buffers.push_back(std::move(buffer));
    return {Argument::BUFFER, job.buffer_count++, {}};
}

void Case::launch(const char* kernel, std::vector<Argument> arguments,
                  std::vector<size_t> global_size, std::vector<size_t> local_size) {
    job.launches.push_back(
        {kernel, std::move(arguments), std::move(global_size), std::move(local_size)});
}

void Case::call_host_code(std::string kernel_source, const std::vector<cl_uint>& input,
                          const std::vector<cl_uint>& expected, size_t chunk_size) {
    this->input("input", input);
    output("output", expected);
    job.kernel_source = std::move(kernel_source);
    job.chunk_size = chunk_size;
}

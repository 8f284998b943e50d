cmake_minimum_required(VERSION 3.25)
project(opencl-in-action
    VERSION 0.1.0
    DESCRIPTION "OpenCL samples that check their own results"
    LANGUAGES CXX)

option(OCIA_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(OCIA_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(OCIA_CUDA_PEERS "Benchmark beside NVIDIA's libraries; needs the CUDA toolkit" OFF)
option(OCIA_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)
option(OCIA_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(OCIA_REQUIRE_ALL "Stop if any optional package is missing" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(BuildSettings)
include(Dependencies)
include(AddSample)

if(OCIA_BUILD_TESTS)
    enable_testing()
endif()

add_subdirectory(common)
add_subdirectory(algorithms)
add_subdirectory(chapters)
write_catalogue()
add_subdirectory(cli)
if(OCIA_BUILD_BENCHMARKS)
    add_subdirectory(benchmarks)
endif()
if(OCIA_BUILD_TESTS)
    add_subdirectory(tests)
endif()

print_summary()

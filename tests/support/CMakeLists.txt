add_executable(warm_kernel_cache warm_kernel_cache.cpp)
target_link_libraries(warm_kernel_cache PRIVATE ocia::common)
set_target_properties(warm_kernel_cache PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/tests>")

# The samples' tests wait for this one, if it is among those chosen.
add_test(NAME warm_kernel_cache COMMAND warm_kernel_cache)
set_tests_properties(warm_kernel_cache PROPERTIES
    ENVIRONMENT "OCIA_KERNEL_DIR=${PROJECT_SOURCE_DIR}/kernels"
    TIMEOUT 900)

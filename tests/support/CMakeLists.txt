# For scripts/runtime_warm_up.py.
add_executable(compile_kernels compile_kernels.cpp)
target_link_libraries(compile_kernels PRIVATE ocia::common)
set_target_properties(compile_kernels PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/tests>")

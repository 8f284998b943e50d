find_package(Threads REQUIRED)
if(OpenCLHpp_INCLUDE_DIR)
    include_directories(SYSTEM "${OpenCLHpp_INCLUDE_DIR}")
endif()

# What every sample of this chapter has in common.
set(bindings
    PACKAGES opencl-clhpp-headers
    EXEMPT failing_releases "the destructors in CL/opencl.hpp drop the status of clRelease*")

add_sample(cpp_full_context ${bindings})
add_sample(cpp_create_kernels KERNELS ch08_cpp_bindings/cpp_create_kernels.cl ${bindings})
add_sample(cpp_sub_buffer KERNELS ch08_cpp_bindings/cpp_sub_buffer.cl ${bindings})
add_sample(cpp_buffer_test KERNELS ch08_cpp_bindings/cpp_buffer_test.cl ${bindings})
add_sample(cpp_map_copy KERNELS ch08_cpp_bindings/cpp_map_copy.cl ${bindings})
add_sample(cpp_callback KERNELS ch08_cpp_bindings/cpp_callback.cl ${bindings}
    LIBRARIES Threads::Threads)
add_sample(cpp_user_event KERNELS ch08_cpp_bindings/cpp_user_event.cl ${bindings}
    LIBRARIES Threads::Threads)
add_sample(cpp_profile KERNELS ch08_cpp_bindings/cpp_profile.cl ${bindings})
add_sample(cpp_private_arrays KERNELS ch08_cpp_bindings/cpp_private_arrays.cl ${bindings})

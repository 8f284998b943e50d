set(in_destructors "PyOpenCL releases in destructors, which warn of a failure and carry on")
add_sample(py_create_queue PACKAGES python3-pyopencl EXEMPT failing_releases "${in_destructors}")
add_sample(py_create_kernel KERNELS ch09_bindings/py_create_kernel.cl
    PACKAGES python3-pyopencl EXEMPT failing_releases "${in_destructors}")
add_sample(py_run_kernel KERNELS ch09_bindings/py_run_kernel.cl
    PACKAGES python3-pyopencl EXEMPT failing_releases "${in_destructors}")

set(unnamed "Boost.Compute's exceptions do not name the call, and it drops some statuses")
add_sample(compute_round
    LIBRARIES Boost::headers PACKAGES libboost-dev EXEMPT failing_calls "${unnamed}")
add_sample(compute_root KERNELS ch09_bindings/compute_root.cl
    LIBRARIES Boost::headers PACKAGES libboost-dev EXEMPT failing_calls "${unnamed}")

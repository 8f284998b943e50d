add_sample(wg_test KERNELS ch10_reduction/wg_test.cl)
add_sample(reduction KERNELS ch10_reduction/reduction.cl SMALL --size 2500)
add_sample(reduction_complete KERNELS ch10_reduction/reduction_complete.cl SMALL --size 2500)

add_sample(buffer_check KERNELS ch03_memory/buffer_check.cl)
add_sample(buffer_test KERNELS ch03_memory/buffer_test.cl)
add_sample(map_copy KERNELS ch03_memory/map_copy.cl)

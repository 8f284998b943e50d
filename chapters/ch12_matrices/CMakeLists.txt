add_sample(transpose KERNELS ch12_matrices/transpose.cl)
add_sample(matrix_mult KERNELS ch12_matrices/matrix_mult.cl SMALL --rows 70 --inner 10 --cols 5)
add_sample(vec_reflect KERNELS ch12_matrices/vec_reflect.cl)
add_sample(qr KERNELS ch12_matrices/qr.cl SMALL --rows 12 --cols 9)

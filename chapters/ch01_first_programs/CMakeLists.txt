add_sample(matvec KERNELS ch01_first_programs/matvec.cl)
add_sample(vector_add KERNELS ch01_first_programs/vector_add.cl)

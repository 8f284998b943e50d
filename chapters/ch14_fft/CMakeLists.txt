add_sample(rdft KERNELS ch14_fft/rdft.cl SMALL --size 130)
add_sample(fft KERNELS ch14_fft/fft.cl SMALL --size 1024)

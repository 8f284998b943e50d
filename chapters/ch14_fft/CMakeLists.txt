add_sample(rdft KERNELS ch14_fft/rdft.cl SMALL --size 130)
add_sample(fft KERNELS ch14_fft/fft.cl SMALL --size 1024)
add_sample(fft_steps ALGORITHMS fft SMALL --size 32 --batch 3 --runs 1)

add_sample(read_mm HOST_ONLY LIBRARIES ocia::matrix_market)

# The host's share of both solvers: options, input checks, the true residual and the verdict.
add_library(ocia_solver_host STATIC linear_system.cpp solver_rounds.cpp)
target_link_libraries(ocia_solver_host PUBLIC ocia::matrix_market ocia::common)

foreach(solver steep_desc conj_grad)
    add_sample(${solver} KERNELS ch13_sparse/sparse.cl LIBRARIES ocia_solver_host
        SMALL --size 300 --tolerance 1e-3 --max-iterations 40)
endforeach()

add_sample(spmv_steps ALGORITHMS spmv LIBRARIES ocia::matrix_market SMALL --size 700 --runs 1
    MORE_RUNS "--size 3600 --runs 1")  # has a row that is cut into pieces

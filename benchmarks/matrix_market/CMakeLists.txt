need_packages(benchmarks missing libbenchmark-dev)
if(NOT missing)
    add_executable(ocia_bench_matrix_market read_benchmark.cpp)
    target_link_libraries(ocia_bench_matrix_market PRIVATE
        ocia::matrix_market ocia::common benchmark::benchmark_main)
endif()

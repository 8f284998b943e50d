# The kernels are compiled into the library, so that a program that links it ships no .cl files.
string(REPLACE "[" "[[]" kernel_pattern "${PROJECT_SOURCE_DIR}/kernels/algorithms/*.cl")
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS "${kernel_pattern}")
add_custom_command(
    OUTPUT embedded_kernels.cpp
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${PROJECT_SOURCE_DIR}/kernels/algorithms"
            "-DFILES=${kernels}" -DOUTPUT=embedded_kernels.cpp
            -P "${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake"
    DEPENDS ${kernels} "${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake"
    VERBATIM)

add_library(ocia_algorithms STATIC
    commands.cpp
    embedded_kernels.cpp
    fft.cpp
    gemm.cpp
    kernel_files.cpp
    plan.cpp
    reduce.cpp
    scan.cpp
    sort.cpp
    spmv.cpp
    spmv_tiles.cpp
    transpose.cpp)
ocia_offer_library(ocia_algorithms
    ocia_algorithm.h
    ocia_fft.h
    ocia_gemm.h
    ocia_reduce.h
    ocia_scan.h
    ocia_sort.h
    ocia_spmv.h
    ocia_transpose.h)
target_link_libraries(ocia_algorithms PUBLIC OpenCL::OpenCL)
set_target_properties(ocia_algorithms PROPERTIES EXPORT_NAME algorithms)
add_library(ocia::algorithms ALIAS ocia_algorithms)

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

add_library(ocia_step_table STATIC
    fft_reference.cpp
    product_check.cpp
    spmv_examples.cpp
    step_table.cpp)
target_link_libraries(ocia_step_table PUBLIC ocia::algorithms ocia::common)

# For add_sample(... ALGORITHMS): sets the variable to the kernel files of the named algorithms
# and those that all share, relative to kernels/.
set_property(GLOBAL PROPERTY OCIA_ALGORITHM_KERNELS ${kernels})
function(algorithm_kernels variable)
    get_property(files GLOBAL PROPERTY OCIA_ALGORITHM_KERNELS)
    list(TRANSFORM files REPLACE ".*/kernels/algorithms/" "algorithms/")
    list(JOIN ARGN "|" names)
    list(FILTER files INCLUDE REGEX "^algorithms/((${names})/)?[^/]+$")
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

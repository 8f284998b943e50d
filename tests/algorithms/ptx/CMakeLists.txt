# The steps with PTX, on a CPU. To run any test, sample or benchmark that way:
#   ninja -C build ptx_layer scan_test
#   OCIA_TEST_PTX_ONLY=1 tests/algorithms/ptx/as_nvidia.py build build/tests/scan_test
# That checks their logic, and not the PTX itself.
if(NOT TARGET check_layer)
    return()
endif()

add_library(ptx_layer MODULE ptx_layer.cpp)
target_include_directories(ptx_layer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(ptx_layer PRIVATE IMITATIONS="${CMAKE_CURRENT_SOURCE_DIR}")
set_target_properties(ptx_layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

# Compiling for sub-groups of 32 is slow, so these are the few tests that reach every such step.
# A third argument is a variable to set, and names the test.
function(add_ptx_test name filter)
    if(TARGET ${name}_test AND Python3_FOUND AND NOT OCIA_SANITIZE)
        string(JOIN . test ptx ${name} ${ARGN})
        list(TRANSFORM ARGN APPEND =1 OUTPUT_VARIABLE variables)
        add_test(NAME ${test}
                 COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/as_nvidia.py"
                         "${PROJECT_BINARY_DIR}" $<TARGET_FILE:${name}_test> --gtest_filter=${filter}
                         --gtest_also_run_disabled_tests)
        set_tests_properties(${test} PROPERTIES
            LABELS slow SKIP_RETURN_CODE 77 TIMEOUT 900
            ENVIRONMENT "OCIA_TEST_PTX_ONLY=1;${variables}")
    endif()
endfunction()

add_ptx_test(arg_extreme *.EachStep)
add_ptx_test(dot *.Floats)
add_ptx_test(gemm_calls *.RandomCallsInEveryStep)
add_ptx_test(gemm_calls *WgmmaGivesWay* OCIA_TEST_REFUSE_SM_90A)
add_ptx_test(reduce *.Uints)
add_ptx_test(scan *.Uints)
add_ptx_test(select_flagged *.NarrowElements)
add_ptx_test(sort *.EachStep)

find_package(Threads REQUIRED)
add_executable(many_children many_children.cpp)
target_link_libraries(many_children PRIVATE ocia_process Threads::Threads)
set_target_properties(many_children PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/tests>")

if(NOT OCIA_UNDER_WINE)
    add_test(NAME unit.many_children COMMAND many_children)
    set_tests_properties(unit.many_children PROPERTIES LABELS unit)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        list(APPEND OCIA_TEST_ENVIRONMENT
             "CMAKE=${CMAKE_COMMAND}" "OPENCL_INCLUDE_DIR=${OpenCL_INCLUDE_DIR}")
        add_program_test(portability LABELS slow)
    endif()
    return()
endif()

need_packages("the tests under Wine" missing wine python3)
if(missing)
    return()
endif()

foreach(action start stop)
    add_test(NAME wine.${action}
             COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/wine.py" ${action})
    set_tests_properties(wine.${action} PROPERTIES
        TIMEOUT 300 ENVIRONMENT "${OCIA_TEST_ENVIRONMENT}")
endforeach()
set_tests_properties(wine.start PROPERTIES FIXTURES_SETUP wine)
set_tests_properties(wine.stop PROPERTIES FIXTURES_CLEANUP wine)

add_program_test(windows_samples)
add_program_test(windows_ocia PACKAGES libcli11-dev nlohmann-json3-dev)
get_property(tests DIRECTORY PROPERTY TESTS)
list(FILTER tests INCLUDE REGEX "^program")
set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED wine)

# add_sample(<name> ...) makes a sample's program, its tests, its install rules and its row in the
# catalogue. docs/adding-a-sample.md explains the keywords.

include(Catalogue)
include(PythonSample)
include(SampleChecks)

# Tells the programs in this build tree where the kernels are; see kernel_folder() in common/.
file(WRITE "${OCIA_BIN_DIR}/kernel-folder.txt" "${PROJECT_SOURCE_DIR}/kernels")

# A sample's first line, "// name: what it shows", is the only place where its summary is written.
function(read_summary name source variable)
    file(STRINGS "${source}" first_line LIMIT_COUNT 1 ENCODING UTF-8)
    if(NOT first_line MATCHES "^(//|#) ${name}: ([^\"\;#]+)$")
        message(FATAL_ERROR "The first line of ${source} must be a comment that reads "
                            "'${name}: what it shows', with no quote, semicolon or # in it.")
    endif()
    set(${variable} "${CMAKE_MATCH_2}" PARENT_SCOPE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
endfunction()

# Whether the source asks for a later OpenCL than the headers declare. Apple's end at 1.2.
function(needs_later_headers source variable)
    file(STRINGS "${source}" request REGEX "^#define CL_TARGET_OPENCL_VERSION " ENCODING UTF-8)
    set(${variable} FALSE PARENT_SCOPE)
    if(request MATCHES " ([2-9])([0-9])0")
        if(APPLE OR OpenCL_VERSION_STRING VERSION_LESS "${CMAKE_MATCH_1}.${CMAKE_MATCH_2}")
            set(${variable} TRUE PARENT_SCOPE)
        endif()
    endif()
endfunction()

# Reads the variables of the add_sample() call that it is part of.
function(add_cpp_program)
    add_executable(${name} "${source}")
    target_compile_definitions(${name} PRIVATE "OCIA_SUMMARY=\"${summary}\"")
    if(sample_UNLINKED)
        target_link_libraries(${name} PRIVATE ${sample_LIBRARIES} ocia_common_unlinked)
    else()
        target_link_libraries(${name} PRIVATE ${sample_LIBRARIES} ocia::common)
    endif()

    # Outside the PATH: names such as "transpose" are too common for it.
    install(TARGETS ${name} DESTINATION libexec/ocia)
endfunction()

function(add_sample name)
    cmake_parse_arguments(PARSE_ARGV 1 sample "UNLINKED;HOST_ONLY"
                          "EXPECTS_RACE;EXPECTS_BUILD_FAILURE"
                          "KERNELS;ALGORITHMS;LIBRARIES;PACKAGES;NEEDS;SMALL;MORE_RUNS;EXEMPT")
    if(sample_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "add_sample(${name}): unknown word ${sample_UNPARSED_ARGUMENTS}")
    endif()
    if(sample_ALGORITHMS)
        algorithm_kernels(their_kernels ${sample_ALGORITHMS})
        list(APPEND sample_KERNELS ${their_kernels})
        list(APPEND sample_LIBRARIES ocia_step_table)
    endif()
    set(source "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp")
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${name}.py")
        set(source "${CMAKE_CURRENT_SOURCE_DIR}/${name}.py")
    endif()
    read_summary(${name} "${source}" summary)
    needs_later_headers("${source}" headers_too_old)
    if(headers_too_old)
        list(APPEND sample_PACKAGES opencl-c-headers)
    endif()
    need_packages(${name} missing_packages ${sample_PACKAGES})
    add_to_catalogue()
    if(missing_packages)
        return()
    endif()

    if(source MATCHES "\\.py$")
        add_python_program(${name} "${source}")
    else()
        add_cpp_program()
    endif()

    if(OCIA_BUILD_TESTS)
        add_sample_checks()
    endif()
endfunction()

# What ocia::common and ocia::algorithms need. A project that builds them as a part of itself reads
# none of our other modules, so nothing here may change that project's settings.

find_package(OpenCL)
if(NOT OpenCL_FOUND)
    message(FATAL_ERROR "The OpenCL headers and ICD loader were not found. On Debian and Ubuntu "
                        "install ocl-icd-opencl-dev; BUILDING.md covers other systems.")
endif()

if(MSVC)
    add_compile_options(/utf-8)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS NOMINMAX)
endif()

# ocia_offer_library(<target> <public header>...)
# Readies a static library for other projects, which see only these headers however they get it.
function(ocia_offer_library target)
    target_compile_features(${target} PUBLIC cxx_std_17)
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON  # so that it can be linked into a shared library
        UNITY_BUILD OFF)              # its files use the same names for their static functions

    if(PROJECT_IS_TOP_LEVEL)
        target_include_directories(${target} PUBLIC
            "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
        install(TARGETS ${target} EXPORT ocia DESTINATION lib INCLUDES DESTINATION include/ocia)
        install(FILES ${ARGN} DESTINATION include/ocia)
    else()
        # A private header such as plan.h must not hide the other project's file of that name.
        set(public_folder "${CMAKE_CURRENT_BINARY_DIR}/include")
        foreach(header IN LISTS ARGN)
            configure_file(${header} "${public_folder}/${header}" COPYONLY)
        endforeach()
        target_include_directories(${target} SYSTEM INTERFACE "${public_folder}")
        target_include_directories(${target} BEFORE PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

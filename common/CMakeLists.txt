# Everything but the link to OpenCL, for the one sample that opens the library by itself.
add_library(ocia_common_unlinked STATIC
    device_choice.cpp
    device_limits.cpp
    device_strings.cpp
    executable_folder.cpp
    exits.cpp
    input_files.cpp
    kernel_source.cpp
    options.cpp
    output_files.cpp
    program.cpp
    random.cpp
    results.cpp
    status.cpp
    timing.cpp)
target_include_directories(ocia_common_unlinked PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(ocia_common_unlinked SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
target_compile_features(ocia_common_unlinked PUBLIC cxx_std_17)

add_library(ocia_common INTERFACE)
target_link_libraries(ocia_common INTERFACE ocia_common_unlinked OpenCL::OpenCL)
add_library(ocia::common ALIAS ocia_common)

# Support for file formats lives in subfolders, each a target of its own.
add_each_subdirectory()

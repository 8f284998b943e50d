# Gathers, in a folder of the build tree, what MinGW-w64 does not bring: the OpenCL headers, an
# import library for OpenCL.dll, and the two header-only libraries of the ocia command.
#
# The host's headers of these three suit any system. They are linked in one by one, because
# -I/usr/include would put Linux's C library in front of MinGW's.

set(OCIA_HOST_PREFIX /usr CACHE PATH "Where the host has include/CL, CLI11 and nlohmann-json")

function(link_from_host sysroot)
    foreach(part IN LISTS ARGN)
        if(EXISTS "${OCIA_HOST_PREFIX}/${part}")
            get_filename_component(parent "${sysroot}/${part}" DIRECTORY)
            file(MAKE_DIRECTORY "${parent}")
            file(CREATE_LINK "${OCIA_HOST_PREFIX}/${part}" "${sysroot}/${part}" SYMBOLIC)
        endif()
    endforeach()
endfunction()

# An import library holds only names. Windows's OpenCL.dll exports those that the headers declare.
function(make_import_library sysroot)
    file(READ "${sysroot}/include/CL/cl.h" core)
    file(READ "${sysroot}/include/CL/cl_gl.h" sharing)
    string(REGEX MATCHALL "CL_API_CALL[ \n]+cl[A-Za-z0-9]+" names "${core}${sharing}")
    list(TRANSFORM names REPLACE "CL_API_CALL[ \n]+" "")
    list(FILTER names EXCLUDE REGEX "(KHR|INTEL)$")  # an extension's function is asked for by name
    list(JOIN names "\n" names)

    set(definition "${sysroot}/lib/OpenCL.def")
    set(library "${sysroot}/lib/libOpenCL.dll.a")
    file(CONFIGURE OUTPUT "${definition}" CONTENT "LIBRARY OpenCL.dll\nEXPORTS\n${names}\n")
    if("${definition}" IS_NEWER_THAN "${library}")
        execute_process(COMMAND ${mingw}-dlltool -d OpenCL.def -l libOpenCL.dll.a
                        WORKING_DIRECTORY "${sysroot}/lib" COMMAND_ERROR_IS_FATAL ANY)
    endif()
endfunction()

function(make_sysroot sysroot)
    link_from_host("${sysroot}" include/CL
                   include/CLI share/cmake/CLI11 include/nlohmann share/cmake/nlohmann_json)
    if(EXISTS "${sysroot}/include/CL/cl.h")
        make_import_library("${sysroot}")
    endif()
endfunction()

# What a sample that links ocia::gl lists as its PACKAGES.
set(OCIA_GL_PACKAGES libglfw3-dev libepoxy-dev libpng-dev CACHE INTERNAL "")

need_packages("OpenGL support" missing ${OCIA_GL_PACKAGES})
if(missing)
    return()
endif()

add_library(ocia_gl STATIC
    canvas.cpp
    headless_context.cpp
    read_frame.cpp
    shaders.cpp
    window.cpp)
target_include_directories(ocia_gl PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(ocia_gl SYSTEM PUBLIC "${Epoxy_INCLUDE_DIR}")
# libepoxy declares the OpenGL functions, so GLFW must not include a header for them.
target_compile_definitions(ocia_gl PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(ocia_gl PUBLIC ocia::png glfw "${Epoxy_LIBRARY}")
add_library(ocia::gl ALIAS ocia_gl)

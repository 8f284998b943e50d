need_packages("PNG support" missing libpng-dev)
if(missing)
    return()
endif()

add_library(ocia_png STATIC
    picture.cpp
    picture_limits.cpp
    read_png.cpp
    test_card.cpp
    write_png.cpp)
target_include_directories(ocia_png PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(ocia_png PUBLIC ocia::common PRIVATE PNG::PNG)
add_library(ocia::png ALIAS ocia_png)

# find_package(ocia) reads this, and gets the targets ocia::common and ocia::algorithms.

include(CMakeFindDependencyMacro)
find_dependency(OpenCL)

include("${CMAKE_CURRENT_LIST_DIR}/ocia-targets.cmake")

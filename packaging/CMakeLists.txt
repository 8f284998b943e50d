# The parts of an installed copy that belong to no one program. docs/installing.md has the layout.
# It is fixed, because the programs find each other and their files by relative paths.

# ---- The sources, which `ocia find`, `export` and `lab` read ----

install(SCRIPT InstallSources.cmake)
install(FILES ../LICENSE DESTINATION share/doc/ocia RENAME copyright)

# ---- find_package(ocia) ----

include(CMakePackageConfigHelpers)
write_basic_package_version_file(ocia-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT ocia NAMESPACE ocia:: FILE ocia-targets.cmake DESTINATION lib/cmake/ocia)
install(FILES ocia-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/ocia-config-version.cmake"
        DESTINATION lib/cmake/ocia)

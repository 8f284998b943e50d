if(NOT TARGET site)
    return()
endif()

find_program(CHROMIUM_PROGRAM NAMES chromium chromium-browser)
note_package(chromium CHROMIUM_PROGRAM)
find_program(CHROMEDRIVER_PROGRAM chromedriver)
note_package(chromium-driver CHROMEDRIVER_PROGRAM)
execute_process(COMMAND "${MKDOCS_PYTHON}" -B -c "import selenium"
                RESULT_VARIABLE selenium_status OUTPUT_QUIET ERROR_QUIET)
note_package(python3-selenium selenium_status EQUAL 0)

get_property(command TARGET site PROPERTY OCIA_COMMAND)
add_test(NAME site.build COMMAND ${command})
set_tests_properties(site.build PROPERTIES FIXTURES_SETUP site LABELS "site;slow" TIMEOUT 900)

need_packages("the site's tests" missing chromium chromium-driver python3-selenium)
if(missing)
    return()
endif()

set(environment ${OCIA_TEST_ENVIRONMENT}
    "OCIA_CHROMIUM=${CHROMIUM_PROGRAM}" "OCIA_CHROMEDRIVER=${CHROMEDRIVER_PROGRAM}")
foreach(name browsing odd_sources)
    add_test(NAME site.${name}
             COMMAND "${MKDOCS_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py")
    set_tests_properties(site.${name} PROPERTIES
        LABELS "site;slow"
        TIMEOUT 900
        ENVIRONMENT "${environment}")
endforeach()
set_tests_properties(site.browsing PROPERTIES FIXTURES_REQUIRED site)

# The tests that every sample gets from add_sample(). docs/checks.md says what each one proves.

# Reads the variables of the add_sample() call that it is part of.
function(add_sample_checks)
    add_test(NAME ${name} COMMAND "${OCIA_BIN_DIR}/${name}")
    set_tests_properties(${name} PROPERTIES LABELS sample SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

set(OCIA_TEST_ENVIRONMENT
    "OCIA_BUILD_DIR=${PROJECT_BINARY_DIR}"
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")

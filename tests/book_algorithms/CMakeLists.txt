add_program_test(reductions)
add_program_test(string_search)
add_program_test(sorts)
add_program_test(matrices)

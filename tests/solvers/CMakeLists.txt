add_program_test(solvers)
add_program_test(transforms)

add_program_test(book_map)

# A new chapter is a new folder here; nothing else has to name it.
add_each_subdirectory()

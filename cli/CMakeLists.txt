# The ocia command.

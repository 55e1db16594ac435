"""One command a module, named by its file. Each has a function `command`, whose docstring is its help."""

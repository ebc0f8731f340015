"""The public functions, a file for each. A command is a thin caller of its namesake here."""

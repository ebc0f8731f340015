"""Private. From bytes to blocks, by syntax alone. No puzzle is built here, and no line is lost.

line       a line of the input, with its number
paragraph  lines with no empty line between them
block      the settings, titles and rows that belong together; most are one puzzle
pause      None among the lines: a pipe has nothing more for now
"""

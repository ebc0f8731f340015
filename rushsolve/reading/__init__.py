"""Private. Turns bytes into blocks of text. It builds no puzzles, but knows what they look like.

line       a line of the input, with its number
paragraph  lines with no empty line between them
block      the settings, titles and rows that belong together; most are one puzzle
stack      a block that holds several grids, one below another
sign       a character that stands for a cell
pause      None among the lines: a pipe has nothing more for now
"""

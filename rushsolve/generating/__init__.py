"""Private. What the making of puzzles has in common for all families.

order    what the user has asked for
attempt  one try at a puzzle, whose outcome depends on the order and the attempt's number alone
work     a count of states that stands for time, and is the same on every machine
cluster  all the positions that can be reached from one
"""

"""Private. The search core, which knows no puzzle.

state     a position, packed into a fixed number of 64-bit words
space     the start, the moves between states, and which states are goals
node      a state's index in a store; node 0 stands for none
expand    to make a node's children: the states one move on
depth     the moves from the start to a node
estimate  a number of moves that a state needs at least
bound     a length that no solution is shorter than
ceiling   the length of the best solution known; only shorter ones are of interest
"""

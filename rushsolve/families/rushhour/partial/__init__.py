"""Partial-order planning: a search through sets of moves, in place of states.

On a large board most moves have nothing to do with each other, and a search through states meets
every order of them. This one begins with the target's last move alone, and adds a move, or an
order between two, only where a collision demands it.

plan       some moves, and which of them come before which
stay       a vehicle's time at one place: from the move of its *arrival* to that of its *departure*
flaw       a move that enters a cell where another vehicle may be staying
landmark   a set of ways, of which every solution goes at least one
slide      a vehicle, and the place that it goes to
"""

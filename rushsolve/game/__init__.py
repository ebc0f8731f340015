"""Private. Playing a puzzle: the game, its hints, the editor's draft and the saved progress.

Nothing here draws or reads keys, so the full screen and line mode share it all.
"""

"""Rush Hour. `rules.py` comes first; the spaces and the bound are for speed."""

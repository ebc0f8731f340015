"""Sliding tiles. `rules.py` comes first; the spaces and the tables are for speed."""

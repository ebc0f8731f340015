"""The grave box. `rules.py` comes first; the packed space is for speed."""

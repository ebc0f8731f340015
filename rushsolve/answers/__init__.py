"""Finds the moves in an answer that someone has handed in: a plain list, or free text."""

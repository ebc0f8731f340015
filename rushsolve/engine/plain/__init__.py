"""Searches that work on plain Python states and dicts, as a textbook's do.

They serve a user's own functions, where packing states would only cost time. Unlike the packed
searches they know costs: here `depth` is the sum of the costs from the start.
"""

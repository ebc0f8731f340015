"""Read a Rush Hour board from a screenshot. Only this package imports NumPy."""

"""Private. Scenes drawn in a terminal, still and moving."""

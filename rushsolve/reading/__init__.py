"""Private. From bytes to puzzles: what the files of all families share."""

"""Sliding blocks: Klotski, Huarong Dao and their kin."""

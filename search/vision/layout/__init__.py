"""Compares a sketch with pictures, in Jaworska's stages: signature, arrangement, and pairs of objects."""

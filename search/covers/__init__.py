"""Chooses covers by content, and splits large terms into groups of similar works."""

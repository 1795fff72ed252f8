"""Compares methods on pictures whose classes are known."""

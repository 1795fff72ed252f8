"""Exploring without a query: the map, and the other views of a set of works."""

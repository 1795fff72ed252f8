"""How things are found: descriptors, indexes, queries and the API."""

"""The algorithms: arrays in, arrays out, with no Django, database or files."""

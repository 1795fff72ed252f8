"""Each part of a query (words, example, colour) gives evidence about every item, which the engine fuses."""

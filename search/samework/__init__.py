"""The same work: finds it from a photo or a detail, and shows curators the likely duplicates."""

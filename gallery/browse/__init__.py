"""The public pages of the collection."""

"""Imports what an institution already publishes as IIIF."""

"""The public pages that search."""

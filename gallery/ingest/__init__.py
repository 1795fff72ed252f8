"""Brings files and catalogue records into the collection. `importer.Importer` is the way in."""

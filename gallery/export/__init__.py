"""Takes the catalogue and the originals out again, in a form that imports with no change."""

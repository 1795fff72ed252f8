class CatalogueError(Exception):
    """A file that cannot be read. The message names the cause, the place and the remedy."""

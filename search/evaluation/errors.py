class CannotEvaluate(Exception):
    """The message says why, and what to do about it."""

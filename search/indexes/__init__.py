"""Files that make the stored descriptions quick to search. All of them can be rebuilt."""

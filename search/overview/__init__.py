"""The panels of the curators' front page."""

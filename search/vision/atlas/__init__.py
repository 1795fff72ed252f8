"""Lays pictures out as a map: like beside like, one to a cell of a grid."""

"""Copies of database columns as arrays in memory, kept level by reading only the rows that have changed."""

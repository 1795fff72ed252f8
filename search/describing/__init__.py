"""Computes and stores what the portal knows about the content of each picture."""

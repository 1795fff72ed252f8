"""Saves a whole portal to one file, and restores it on either database. See docs/backup.md."""

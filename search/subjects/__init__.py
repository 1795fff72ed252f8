"""Subjects that the machine suggests for items which have none. See docs/subjects.md."""

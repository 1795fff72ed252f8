"""Django finds each feature's admin pages through this module."""

from search.samework import admin as samework_admin  # noqa: F401

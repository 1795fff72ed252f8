"""Django finds each feature's admin pages through this module."""

from search.describing import admin as describing_admin  # noqa: F401
from search.evaluation import admin as evaluation_admin  # noqa: F401
from search.samework import admin as samework_admin  # noqa: F401
from search.studio import admin as studio_admin  # noqa: F401
from search.subjects import admin as subjects_admin  # noqa: F401

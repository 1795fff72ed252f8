from typing import Any

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SearchConfig(AppConfig):
    name = "search"
    verbose_name = _("Search")

    def ready(self) -> None:
        from gallery.recycling import emptied

        emptied.connect(forget_deleted)


def forget_deleted(**signal: Any) -> None:
    # Imported late, as most commands never need the indexes.
    from search import upkeep

    upkeep.forget_deleted()

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.translation import gettext_lazy as _


class SearchConfig(AppConfig):
    name = "search"
    verbose_name = _("Search")

    def ready(self) -> None:
        from gallery.models.bin import emptied
        from search.explore.sheets import forget_sheets
        from search.patterns import changes
        from search.words import store

        emptied.connect(forget_deleted)
        emptied.connect(forget_sheets)
        pre_migrate.connect(changes.drop_triggers, sender=self)
        post_migrate.connect(store.create_tables, sender=self)
        post_migrate.connect(changes.create_triggers, sender=self)


def forget_deleted(**signal: Any) -> None:
    # Imported late, as most commands never need the indexes.
    from search import upkeep

    upkeep.forget_deleted()

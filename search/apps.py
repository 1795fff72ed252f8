from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SearchConfig(AppConfig):
    name = "search"
    verbose_name = _("Search")

    def ready(self) -> None:
        from gallery.recycling import emptied
        from search.upkeep import forget_deleted

        emptied.connect(forget_deleted)

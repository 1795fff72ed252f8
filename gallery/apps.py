from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.translation import gettext_lazy as _

from gallery.text import fold


class GalleryConfig(AppConfig):
    name = "gallery"
    verbose_name = _("Collection")

    def ready(self) -> None:
        from gallery import triggers
        from gallery.accounts import roles

        connection_created.connect(teach_folding)
        pre_migrate.connect(triggers.drop_triggers, sender=self)
        post_migrate.connect(triggers.create_triggers, sender=self)
        post_migrate.connect(roles.update_groups, sender=self)


def teach_folding(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    connection.connection.create_function("fold", 1, lambda text: fold(text or ""), deterministic=True)

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.translation import gettext_lazy as _


class GalleryConfig(AppConfig):
    name = "gallery"
    verbose_name = _("Collection")

    def ready(self) -> None:
        from gallery import triggers
        from gallery.accounts import roles
        from gallery.database import folding

        connection_created.connect(folding.teach_sqlite)
        post_migrate.connect(folding.teach_postgresql, sender=self)
        pre_migrate.connect(triggers.drop_triggers, sender=self)
        post_migrate.connect(triggers.create_triggers, sender=self)
        post_migrate.connect(roles.update_groups, sender=self)

from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.translation import gettext_lazy as _


class GalleryConfig(AppConfig):
    name = "gallery"
    verbose_name = _("Collection")

    def ready(self) -> None:
        from gallery import changes
        from gallery.accounts import roles

        pre_migrate.connect(changes.drop_triggers, sender=self)
        post_migrate.connect(changes.create_triggers, sender=self)
        post_migrate.connect(roles.update_groups, sender=self)

"""What has changed: for people to read, and for caches and indexes to follow."""

import secrets

from django.conf import settings
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from gallery.models.imports import Batch
from gallery.models.items import Item


class Revision(models.Model):
    """One edit of an item, by a curator or an import. `changes` maps each field to [before, after]."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="revisions")
    made_at = models.DateTimeField(_("when"), auto_now_add=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, verbose_name=_("by"))
    batch = models.ForeignKey(Batch, models.SET_NULL, null=True, related_name="revisions")
    changes = models.JSONField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return ", ".join(self.changes)


class Change(models.Model):
    """The last time that anything about an item changed. Written by the triggers in `gallery.triggers`."""

    item_id = models.BigIntegerField(unique=True)
    stamp = models.BigIntegerField()

    def __str__(self) -> str:
        return f"change {self.pk} to item {self.item_id}"

    @classmethod
    def note(cls) -> None:
        """Empty every process's caches, after a change to a table that has no triggers."""
        with transaction.atomic():
            cls.objects.filter(item_id=0).delete()
            cls.objects.create(item_id=0, stamp=secrets.randbits(63))

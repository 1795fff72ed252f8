"""Stored files, and the pictures in them."""

from pathlib import Path, PurePosixPath
from typing import Self

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from gallery import storage
from gallery.addresses import address_of
from gallery.audience import Audience
from gallery.models.items import Item


class Original(models.Model):
    """A file as it came, stored once however many records name it."""

    sha256 = models.CharField(max_length=64, primary_key=True)
    size = models.BigIntegerField()
    extension = models.CharField(max_length=10)
    media_type = models.CharField(max_length=50)
    embedded = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.path.name

    @property
    def path(self) -> Path:
        return settings.HOME / "originals" / self.sha256[:2] / f"{self.sha256}.{self.extension}"

    def fetch(self) -> Path:
        """The path, for reading."""
        return storage.fetch(self.path)


class PictureQuerySet(models.QuerySet["Picture"]):
    def current(self) -> Self:
        return self.filter(retired_at=None)

    def visible_to(self, audience: Audience) -> Self:
        item = Item.objects.visible_to(audience).filter(pk=models.OuterRef("item_id"))
        return self.current().filter(models.Exists(item))


class Picture(models.Model):
    """One page of an original, as part of an item.

    Its pixels never change: a new file under an old name retires the picture and makes another. Whatever is
    derived from a picture can therefore be kept under its id.
    """

    item = models.ForeignKey(Item, models.CASCADE, related_name="pictures", verbose_name=_("item"))
    position = models.PositiveIntegerField(_("position"), default=0)
    original = models.ForeignKey(Original, models.PROTECT, related_name="pictures", editable=False)
    page = models.PositiveIntegerField(default=0, editable=False)
    width = models.PositiveIntegerField(editable=False)
    height = models.PositiveIntegerField(editable=False)
    retired_at = models.DateTimeField(_("replaced or removed"), null=True, editable=False)

    source = models.ForeignKey("gallery.Source", models.PROTECT, related_name="pictures", editable=False)
    path = models.TextField(_("file"), editable=False)
    file_stamp = models.CharField(
        max_length=60, editable=False, help_text="Differs once the file has changed."
    )

    objects = PictureQuerySet.as_manager()

    class Meta:
        ordering = ["position", "page", "pk"]
        indexes = [models.Index(fields=["path", "source"])]
        verbose_name = _("picture")
        verbose_name_plural = _("pictures")

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def longest(self) -> int:
        return max(self.width, self.height)

    @property
    def thumbnail_url(self) -> str:
        return self.url(THUMBNAIL)

    def url(self, size: int) -> str:
        return rendition_url(self.pk, self.original_id, size)


THUMBNAIL = 512
RENDITION_SIZES = (THUMBNAIL, 1024, 2048)
"""The longest sides at which pictures are served. A picture is never enlarged."""


def rendition_url(picture_id: int, sha256: str, size: int) -> str:
    return address_of("rendition", picture_id, sha256[:8], size)

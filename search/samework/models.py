"""Pairs of pictures that seem to show the same work. They are suggestions, and change no record."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from gallery.models import Picture


class LikelyDuplicate(models.Model):
    """`first` is the picture that came earlier. Outlines are corners, as fractions of their picture."""

    first = models.ForeignKey(Picture, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Picture, models.CASCADE, related_name="+")
    first_outline = models.JSONField(default=list)
    second_outline = models.JSONField(default=list)
    is_identical = models.BooleanField(_("identical files"), default=False)
    agreement = models.FloatField(default=1)
    is_dismissed = models.BooleanField(_("not a duplicate"), default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_likely_duplicate")]
        default_permissions = ("view", "change")
        verbose_name = _("likely duplicate")
        verbose_name_plural = _("likely duplicates")

    def __str__(self) -> str:
        return f"{self.first} / {self.second}"


class DuplicatesProgress(models.Model):
    """The last description whose picture has been compared with the collection. There is one row."""

    last_description = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"up to description {self.last_description}"

"""What was imported, from where, and how it went."""

import uuid
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Source(models.Model):
    """A folder, archive or upload that pictures came from. A picture is known by its path within it."""

    location = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.location


class Batch(models.Model):
    """One import, or one sitting of uploads."""

    name = models.TextField(_("source"))
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, verbose_name=_("by"))
    started_at = models.DateTimeField(_("started"), auto_now_add=True)
    active_at = models.DateTimeField(auto_now=True)
    finished_at = models.DateTimeField(_("finished"), null=True)
    total = models.PositiveIntegerField(_("records and files"), default=0)
    done = models.PositiveIntegerField(_("done"), default=0)

    class Meta:
        verbose_name = _("import")
        verbose_name_plural = _("imports")

    def __str__(self) -> str:
        return self.name


class Job(models.Model):
    """An uploaded file that waits in the home, for the worker or a curator. Both go once the work is done."""

    class Kind(models.TextChoices):
        ARCHIVE = "archive"
        TRIAL = "trial"
        CATALOGUE = "catalogue"
        VOCABULARY = "vocabulary"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    queued = models.BooleanField(default=False)
    starts = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)

    # A catalogue is a trial until a curator applies it. The version counts their corrections, so that what
    # is applied is what was forecast.
    preview = models.JSONField(default=dict)
    mapping = models.JSONField(default=list)
    visibility = models.CharField(max_length=10, blank=True)
    version = models.PositiveIntegerField(default=0)
    forecast = models.JSONField(null=True)

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def folder() -> Path:
        return settings.HOME / "waiting"

    @property
    def path(self) -> Path:
        return self.folder() / f"{self.pk}{'.zip' if self.kind == self.Kind.ARCHIVE else ''}"


class Remark(models.Model):
    """Something that an import has to say about one file or record."""

    class Kind(models.TextChoices):
        SKIPPED = "skipped", _("Skipped")
        CONFLICT = "conflict", _("Conflict")
        NOTE = "note", _("Note")

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="remarks")
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    about = models.TextField(_("file or record"))
    message = models.TextField(_("message"))

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.about}: {self.message}"


class Tombstone(models.Model):
    """The digest of a record or file that was deleted for good. If it returns, it returns private."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest

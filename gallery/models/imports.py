"""What was imported, from where, and how it went."""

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
    """The digest of a record's key or a file that was deleted for good. If it comes back, it comes back private."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest

"""The files that failed, and why."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from gallery.audience import Audience
from gallery.curation.batches import SILENT_MEANS_STOPPED
from gallery.models import Batch, Picture, Remark
from search.describing.methods import COLOURS
from search.models import Description

RECENT = timedelta(days=30)
MOST_IMPORTS, MOST_FILES = 4, 4


@dataclass(frozen=True)
class Failure:
    file: str
    reason: str
    url: str = ""


@dataclass(frozen=True)
class Incident:
    title: str
    failures: list[Failure]
    count: int
    url: str = ""
    when: datetime | None = None
    is_interrupted: bool = False

    @property
    def more(self) -> int:
        return self.count - len(self.failures)


def incidents() -> list[Incident]:
    """The stored pictures that cannot be read, and the latest imports that skipped something or broke off."""
    now = timezone.now()
    skipped = Remark.objects.filter(kind=Remark.Kind.SKIPPED)
    # Importing a folder again reports afresh whatever is still wrong with it. An upload has a user.
    again = Batch.objects.filter(user=None, name=OuterRef("name"), pk__gt=OuterRef("pk"))
    recent = Batch.objects.filter(active_at__gte=now - RECENT).exclude(Exists(again))
    stopped = recent.filter(finished_at=None, jobs=None, active_at__lt=now - SILENT_MEANS_STOPPED)
    interrupted = set(stopped.values_list("pk", flat=True))
    troubled = recent.filter(Exists(skipped.filter(batch=OuterRef("pk")))) | recent.filter(pk__in=interrupted)
    found = _unreadable()
    for batch in troubled.order_by("-pk")[:MOST_IMPORTS]:
        remarks = skipped.filter(batch=batch).order_by("pk")
        failures = [Failure(remark.about, remark.message) for remark in remarks[:MOST_FILES]]
        url = reverse("admin:gallery_batch_change", args=[batch.pk])
        found.append(
            Incident(batch.name, failures, remarks.count(), url, batch.started_at, batch.pk in interrupted)
        )
    return found


def _unreadable() -> list[Incident]:
    """Such a picture has an empty description by every method, so one that needs no model will do."""
    failed = Description.objects.filter(method=COLOURS.name, version=COLOURS.version, data=b"")
    pictures = Picture.objects.visible_to(Audience.CURATOR).filter(pk__in=failed.values("picture"))
    rows = list(pictures.order_by("pk").values_list("path", "item_id"))
    reason = _("Its stored file is missing or damaged. Replace the picture.")
    failures = [
        Failure(path, reason, reverse("admin:gallery_item_change", args=[item_id]))
        for path, item_id in rows[:MOST_FILES]
    ]
    return [Incident(_("Pictures that cannot be read"), failures, len(rows))] if rows else []

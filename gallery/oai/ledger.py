"""Notes when each item's public record last changed, by following the `Change` table.

A datestamp is the moment at which the change was noticed. Every answer catches up first, so a harvester that
asks for what came since its last visit misses nothing.
"""

import hashlib
import time
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from gallery.audience import Audience
from gallery.changes import changes_after
from gallery.models import Change, Item, LedgerProgress, Publication, Site, Visibility
from gallery.oai.dublin_core import public_records

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]

ITEMS_PER_TRANSACTION = 500
REQUEST_SECONDS = 3.0
WORKER_SECONDS = 0.5
RETRY_AFTER_SECONDS = 20
NOTED = ["item_id", "changed_at", "is_withdrawn", "set_spec", "preview", "digest"]


def catch_up(seconds: float) -> bool:
    """Work for about this long at most, and tell whether the ledger is then level with the collection."""
    deadline = time.monotonic() + seconds
    while _is_behind():
        if time.monotonic() > deadline:
            return False
        _take_step()
    return True


def follow_some() -> bool:
    """For the worker. Tells whether more is left."""
    return not catch_up(WORKER_SECONDS)


def once_level(view: View[P]) -> View[P]:
    """After a large change, ask the client to come back, as half a list would pass for the whole."""

    @wraps(view)
    def waiting(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if catch_up(REQUEST_SECONDS):
            return view(request, *args, **kwargs)
        return HttpResponse(
            "The portal is catching up with a large change. Please ask again shortly.",
            content_type="text/plain",
            status=503,
            headers={"Retry-After": str(RETRY_AFTER_SECONDS)},
        )

    return waiting


def _publisher() -> str:
    return f"{Site.get().title} {settings.PUBLIC_URL}"


def _is_behind() -> bool:
    progress = LedgerProgress.objects.filter(pk=1).first()
    return (
        progress is None
        or progress.publisher != _publisher()
        or progress.embargoes_ended_on != timezone.localdate()
        or Change.objects.filter(pk__gt=progress.last_change).exists()
    )


@transaction.atomic
def _take_step() -> None:
    progress, _ = LedgerProgress.objects.select_for_update().get_or_create(pk=1)
    today = timezone.localdate()
    if progress.publisher != (publisher := _publisher()):
        progress.publisher, progress.last_change = publisher, 0
    if changes := changes_after(progress.last_change, ITEMS_PER_TRANSACTION):
        _note(list(changes.values()))
        progress.last_change = max(changes)
    elif released := _released():
        _note(released)
    else:
        progress.embargoes_ended_on = today
    progress.save()


def _released() -> list[int]:
    """An embargo ends without any write, so no trigger tells of it."""
    noted = Publication.objects.filter(item_id=OuterRef("pk"), is_withdrawn=False)
    ended = Item.objects.visible_to(Audience.VISITOR).filter(visibility=Visibility.EMBARGOED)
    return list(
        ended.exclude(Exists(noted)).order_by("pk").values_list("pk", flat=True)[:ITEMS_PER_TRANSACTION]
    )


def _note(item_ids: list[int]) -> None:
    now = timezone.now().replace(microsecond=0)
    with translation.override(settings.LANGUAGE_CODE):
        records = public_records(item_ids, settings.PUBLIC_URL)
    slugs = [record.slug for record in records]
    gone = Publication.objects.filter(item_id__in=item_ids, is_withdrawn=False).exclude(slug__in=slugs)
    gone.update(is_withdrawn=True, changed_at=now, preview="", digest="")

    earlier = {entry.slug: entry for entry in Publication.objects.filter(slug__in=slugs)}
    changed = []
    for record in records:
        entry = earlier.get(record.slug) or Publication(slug=record.slug)
        digest = hashlib.blake2b(repr(record).encode(), digest_size=16).hexdigest()
        if entry.digest != digest:
            entry.item_id, entry.set_spec, entry.preview = record.item_id, record.set_spec, record.preview
            entry.digest, entry.changed_at, entry.is_withdrawn = digest, now, False
            changed.append(entry)
    Publication.objects.bulk_create(changed, update_conflicts=True, unique_fields=["id"], update_fields=NOTED)

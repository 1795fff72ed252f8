"""Builds pyramids: for large scans ahead of time, and for the rest when somebody first zooms in."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from threading import BoundedSemaphore

from django.conf import settings
from django.db.models import BigIntegerField, F
from django.db.models.functions import Cast
from filelock import Timeout

from gallery import disk, imaging, locks, storage
from gallery.iiif.parameters import Refusal
from gallery.imaging.pyramids import write_pyramid
from gallery.models import Original, Picture
from gallery.renditions import pyramid_path, quickest_source

logger = logging.getLogger(__name__)
BUILT_AHEAD_FROM_PIXELS = 40_000_000
PICTURES_PER_TURN = 100
_heavy_turns = BoundedSemaphore(2)


class NotReady(Refusal):
    def __init__(self) -> None:
        super().__init__("The picture is being prepared. Try again shortly.", HTTPStatus.SERVICE_UNAVAILABLE)


def pyramid_of(picture: Picture, longest: int, patience: float) -> Path:
    """Raises UnreadablePicture, or NotReady if it is being built or has had no turn after so many seconds."""
    path = pyramid_path(picture, longest)
    if storage.fetch(path).exists():
        return path
    try:
        with locks.exclusive(f"pyramid-{path.stem}", patience), heavy_turn(patience):
            if not storage.fetch(path).exists():
                _build(picture, longest, path)
    except Timeout as error:
        raise NotReady from error
    return path


@contextmanager
def heavy_turn(patience: float) -> Iterator[None]:
    """Bounds a process's memory, however many ask for large images at once. Raises NotReady."""
    if not _heavy_turns.acquire(timeout=patience):
        raise NotReady
    try:
        yield
    finally:
        _heavy_turns.release()


def _build(picture: Picture, longest: int, path: Path) -> None:
    with disk.scratch_path() as partial:
        write_pyramid(*quickest_source(picture), partial, longest=longest, max_pixels=settings.MAX_PIXELS)
        storage.keep(partial, path)
    if not Original.objects.filter(pk=picture.original_id).exists():
        # The bin was emptied meanwhile.
        storage.remove(path)


class PyramidBuilder:
    """Goes through the pictures in the order of their ids. One that it misses gets its pyramid on request."""

    def __init__(self) -> None:
        self._last_seen = 0

    def build_next(self) -> bool:
        """Build one pyramid at most, and tell whether there may be more to do."""
        newest = Picture.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
        pictures = Picture.objects.current().filter(pk__gt=self._last_seen, pk__lte=newest)
        large = pictures.alias(pixels=Cast("width", BigIntegerField()) * F("height")).filter(
            pixels__gte=BUILT_AHEAD_FROM_PIXELS, item__binned_at=None
        )
        found = list(large.select_related("original").order_by("pk")[:PICTURES_PER_TURN])
        for picture in found:
            self._last_seen = picture.pk
            if storage.written_at(pyramid_path(picture, picture.longest)) is None:
                _build_ahead(picture)
                break
        if not found:
            self._last_seen = newest
        return bool(found)


def _build_ahead(picture: Picture) -> None:
    try:
        with suppress(NotReady):
            pyramid_of(picture, picture.longest, patience=0)
    except imaging.UnreadablePicture as reason:
        logger.warning("%s gets no deep zoom: %s.", picture.path, reason)

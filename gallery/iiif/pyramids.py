"""Builds pyramids: for large scans ahead of time, and for the rest when somebody first zooms in."""

import logging
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db.models import BigIntegerField, F
from django.db.models.functions import Cast
from filelock import Timeout

from gallery import disk, imaging, locks, storage
from gallery.imaging.pyramids import write_pyramid
from gallery.models import Original, Picture
from gallery.renditions import pyramid_path, quickest_source

logger = logging.getLogger(__name__)
BUILT_AHEAD_FROM_PIXELS = 25_000_000
PICTURES_PER_TURN = 100


def pyramid_of(picture: Picture, longest: int, patience: float) -> Path:
    """Raises UnreadablePicture, or Timeout if another process is still building it after so many seconds."""
    path = pyramid_path(picture, longest)
    if not storage.fetch(path).exists():
        with locks.exclusive(f"pyramid-{path.stem}", patience):
            if not storage.fetch(path).exists():
                _build(picture, longest, path)
    return path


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
        with suppress(Timeout):
            pyramid_of(picture, picture.longest, patience=0)
    except imaging.UnreadablePicture as reason:
        logger.warning("%s gets no deep zoom: %s.", picture.path, reason)

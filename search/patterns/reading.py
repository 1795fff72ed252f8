"""Reads pictures and labels from the database, in the form that `search.vision.objects` takes."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial

import numpy as np

from gallery.audience import Audience
from gallery.imaging import UnreadablePicture
from gallery.models import Item, Picture
from gallery.renditions import pixels_of
from gallery.sequences import batched, thinned
from search.describing.methods import MEANING, PATCHES, Method
from search.models import Description
from search.patterns.models import Completion, Region, Rejection, Source
from search.vision.arrays import Pixels
from search.vision.objects.lessons import Lesson, View
from search.vision.objects.patches import PatchGrid

logger = logging.getLogger(__name__)
PICTURES_PER_READ = 100
PICTURES_PER_PATTERN = 50
ORDINARY_PICTURES = 100
MEASURED_SIZE = 256


def views_of(picture_ids: Sequence[int]) -> Iterator[View]:
    """Those of the pictures that have patch vectors, in order."""
    for some in batched(picture_ids, PICTURES_PER_READ):
        grids, meanings = _descriptions(PATCHES, some), _descriptions(MEANING, some)
        for pk in filter(grids.__contains__, some):
            meaning = (
                np.frombuffer(meanings[pk], MEANING.dtype).astype(np.float32) if pk in meanings else None
            )
            yield View(pk, PatchGrid.unpack(grids[pk]), meaning, partial(pixels_or_blank, pk))


def pixels_or_blank(picture_id: int, longest: int) -> Pixels:
    """One lost file must not stop the whole library from learning."""
    try:
        return pixels_of(Picture.objects.select_related("original").get(pk=picture_id), longest)
    except (UnreadablePicture, FileNotFoundError, Picture.DoesNotExist) as error:
        logger.warning("Picture %s cannot be read: %s", picture_id, error)
        return np.full((8, 8, 3), 128, np.uint8)


def ordinary_views() -> list[View]:
    """An even sample of the collection."""
    described = Description.objects.filter(method=PATCHES.name, version=PATCHES.version)
    pictures = list(described.order_by("pk").values_list("picture", flat=True))
    return list(views_of(thinned(pictures, ORDINARY_PICTURES)))


def taught_lessons() -> tuple[list[int], list[Lesson]]:
    """The ids of the patterns that have examples, and lessons that number them in that order.

    Each pattern learns from its latest pictures. A replaced picture still teaches, unlike a binned one.
    """
    kept = Picture.objects.filter(item__in=Item.objects.visible_to(Audience.CURATOR))
    labels = Region.objects.filter(source=Source.CURATOR)
    chosen: set[int] = set()
    for rows in (labels, Rejection.objects, Completion.objects):
        latest = defaultdict[int, dict[int, None]](dict)
        for pattern, picture in (
            rows.filter(picture__in=kept).order_by("-pk").values_list("pattern", "picture")
        ):
            if len(latest[pattern]) < PICTURES_PER_PATTERN:
                latest[pattern][picture] = None
        chosen.update(*latest.values())
    lessons = {view.id: Lesson(view, [], [], set()) for view in views_of(sorted(chosen))}
    regions = list(labels.filter(picture__in=lessons).defer("features").order_by("pk"))
    numbers = {pk: number for number, pk in enumerate(sorted({region.pattern_id for region in regions}))}
    for region in regions:
        lessons[region.picture_id].labels.append((numbers[region.pattern_id], region.shape))
    for rejection in Rejection.objects.filter(picture__in=lessons, pattern__in=numbers).order_by("pk"):
        lessons[rejection.picture_id].rejections.append((numbers[rejection.pattern_id], rejection.shape))
    completions = Completion.objects.filter(picture__in=lessons, pattern__in=numbers)
    for picture, pattern in completions.values_list("picture", "pattern"):
        lessons[picture].complete.add(numbers[pattern])
    return list(numbers), list(lessons.values())


def _descriptions(method: Method, picture_ids: Collection[int]) -> dict[int, bytes]:
    rows = Description.objects.filter(picture__in=picture_ids, method=method.name).order_by()
    found = rows.values_list("picture", "version", "data")
    return {pk: bytes(data) for pk, version, data in found if data and version == method.version}

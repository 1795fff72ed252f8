"""Describes the pictures that lack it. The database is the only queue, so a crash loses nothing."""

import logging
import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from filelock import Timeout

from gallery import disk
from gallery.imaging import UnreadablePicture
from gallery.models import Picture
from gallery.renditions import pixels_of
from search.describing.methods import Method, Stage
from search.describing.sight import Sight
from search.models import Description

logger = logging.getLogger(__name__)
PICTURES_PER_ROUND = 1000
PICTURES_PER_COMMIT = 16

Progress = Callable[[int, int], object]


def pending(methods: Sequence[Method]) -> QuerySet[Picture]:
    """The pictures that one of the methods has yet to describe in its present version."""
    lacking = Q(pk__in=[])
    for method in methods:
        done = Description.objects.filter(picture=OuterRef("pk"), method=method.name, version=method.version)
        lacking |= ~Q(Exists(done))
    return Picture.objects.current().filter(lacking).order_by("pk")


def describe_pending(stage: Stage, methods: Sequence[Method], on_progress: Progress) -> None:
    """Return when no picture is pending, whichever process has described them."""
    total = done = 0

    def advance(count: int) -> None:
        on_progress(done + count, total)

    while left := pending(methods).count():
        total = max(total, left)
        done = total - left
        advance(0)
        with suppress(Timeout):
            describe_some(stage, methods, PICTURES_PER_ROUND, advance, patience=1)


def describe_some(
    stage: Stage,
    methods: Sequence[Method],
    most: int,
    advance: Callable[[int], object] = lambda count: None,
    patience: float = 0,
) -> int:
    """Returns how many pictures were described. Raises Timeout if another process is at this stage."""
    with disk.lock(f"describe-{stage}").acquire(timeout=patience):
        if pictures := list(pending(methods).select_related("original")[:most]):
            _describe_all(pictures, methods, advance)
        return len(pictures)


def retry_failures() -> None:
    Description.objects.filter(data=b"").delete()


def _describe_all(
    pictures: list[Picture], methods: Sequence[Method], advance: Callable[[int], object]
) -> None:
    have = set(
        Description.objects.filter(picture__in=pictures).values_list("picture_id", "method", "version")
    )
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        futures: deque[Future[list[Description]]] = deque(
            pool.submit(
                _describe, picture, [m for m in methods if (picture.pk, m.name, m.version) not in have]
            )
            for picture in pictures
        )
        while futures:
            ready = [futures.popleft().result() for _ in range(min(PICTURES_PER_COMMIT, len(futures)))]
            _save([row for rows in ready for row in rows])
            advance(len(pictures) - len(futures))
    finally:
        pool.shutdown(cancel_futures=True)


def _describe(picture: Picture, methods: Sequence[Method]) -> list[Description]:
    try:
        sight = Sight(pixels_of(picture, max(method.longest for method in methods)))
        data = [method.describe(sight).tobytes() for method in methods]
    except (UnreadablePicture, FileNotFoundError) as error:
        logger.warning("%s cannot be described: %s", picture.path, error)
        data = [b""] * len(methods)
    return [
        Description(picture_id=picture.pk, method=method.name, version=method.version, data=numbers)
        for method, numbers in zip(methods, data, strict=True)
    ]


@transaction.atomic
def _save(rows: list[Description]) -> None:
    remaining = set(
        Picture.objects.filter(pk__in={row.picture_id for row in rows}).values_list("pk", flat=True)
    )
    for method in {row.method for row in rows}:
        pictures = [row.picture_id for row in rows if row.method == method]
        Description.objects.filter(method=method, picture__in=pictures).delete()
    Description.objects.bulk_create(row for row in rows if row.picture_id in remaining)

"""Describes the pictures that lack it. The database is the only queue, so a crash loses nothing."""

import logging
import os
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import groupby

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from filelock import Timeout

from gallery import locks, wakeups
from gallery.imaging import UnreadablePicture
from gallery.models import Picture
from gallery.renditions import pixels_of
from search.describing.methods import Method, Stage
from search.describing.sight import Sight
from search.models import Description

logger = logging.getLogger(__name__)
PICTURES_PER_ROUND = 128
PICTURES_PER_CLAIM, CLAIM_NAMES = 8, 256
LOOK_AHEAD = 1000
RECHECK_SECONDS = 900
PICTURES_PER_COMMIT = 16

Progress = Callable[[int, int], object]


def pending(methods: Sequence[Method]) -> QuerySet[Picture]:
    """The pictures that one of the methods has yet to describe in its present version."""
    lacking = Q(pk__in=[])
    for method in methods:
        done = Description.objects.filter(picture=OuterRef("pk"), method=method.name, version=method.version)
        lacking |= ~Q(Exists(done))
    return Picture.objects.current().filter(lacking).order_by("pk")


class Backlog:
    """What one stage has yet to describe. Any number of processes may work on it together."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._methods: Sequence[Method] = ()
        self._done_up_to, self._trusted_until = 0, 0.0

    def describe_some(
        self, methods: Sequence[Method], most: int, advance: Callable[[int], object] = lambda count: None
    ) -> int:
        """Returns how many pictures it took on. Raises Timeout if other processes have all that are left."""
        waiting = self._waiting(methods)
        claimed: list[int] = []
        with ExitStack() as claims:
            for lot, ids in groupby(waiting, lambda pk: pk // PICTURES_PER_CLAIM % CLAIM_NAMES):
                with suppress(Timeout):
                    claims.enter_context(locks.exclusive(f"describe-{self._stage}-{lot}", patience=0))
                    claimed += ids
                if len(claimed) >= most:
                    break
            if waiting and not claimed:
                raise Timeout(self._stage)
            # Another process may have finished some between the listing and the claim.
            if pictures := list(pending(methods).filter(pk__in=claimed).select_related("original")):
                _describe_all(pictures, methods, advance)
        return len(claimed)

    def _waiting(self, methods: Sequence[Method]) -> list[int]:
        """The first pending pictures. Those that were found done are looked at again only now and then."""
        if methods != self._methods or time.monotonic() > self._trusted_until:
            self._methods, self._done_up_to = methods, 0
            self._trusted_until = time.monotonic() + RECHECK_SECONDS
        newest = Picture.objects.aggregate(last=Max("pk"))["last"] or 0
        later = pending(methods).filter(pk__gt=self._done_up_to)
        waiting = list(later.values_list("pk", flat=True)[:LOOK_AHEAD])
        self._done_up_to = waiting[0] - 1 if waiting else newest
        return waiting


def describe_pending(stage: Stage, methods: Sequence[Method], on_progress: Progress) -> None:
    """Return when no picture is pending, whichever process has described them."""
    backlog, total, done = Backlog(stage), pending(methods).count(), 0

    def advance(count: int) -> None:
        on_progress(min(done + count, total), total)

    while total:
        advance(0)
        try:
            if not (count := backlog.describe_some(methods, PICTURES_PER_ROUND, advance)):
                advance(total)
                return
            done += count
        except Timeout:
            time.sleep(locks.RETRY_SECONDS)


def retry_failures(methods: Sequence[Method]) -> None:
    Description.objects.filter(method__in=[method.name for method in methods], data=b"").delete()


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
            wakeups.wake_a_worker()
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

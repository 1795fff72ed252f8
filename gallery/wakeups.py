"""Wakes sleeping workers, through Huey on Redis. The queue holds no work, so losing it loses nothing."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.http import HttpRequest, HttpResponse

if TYPE_CHECKING:
    from huey.storage import BaseStorage

logger = logging.getLogger(__name__)
NAP_SECONDS = 0.5
LONGEST_SLEEP_SECONDS = 15


def wake_a_worker() -> None:
    """Call after writing what may need work. A worker that finds some wakes the next."""
    if settings.REDIS:
        from redis import RedisError

        try:
            if not _queue().queue_size():
                _queue().enqueue(b"wake")
        except RedisError as error:
            logger.info("No worker was woken: %s", error)


def sleep() -> None:
    """Return when there may be work. While there is no Redis to say so, that is after a short nap."""
    if settings.REDIS:
        from redis import RedisError

        try:
            _queue().dequeue()
            return
        except RedisError as error:
            logger.info("Redis does not answer, so the worker polls: %s", error)
    time.sleep(NAP_SECONDS)


def wake_after_edits(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if request.method not in ("GET", "HEAD") and request.user.is_authenticated:
            wake_a_worker()
        return response

    return middleware


@cache
def _queue() -> "BaseStorage":
    from huey import RedisHuey
    from redis import ConnectionPool

    pool = ConnectionPool.from_url(
        settings.REDIS, socket_connect_timeout=1, socket_timeout=LONGEST_SLEEP_SECONDS + 5
    )
    return RedisHuey("likeness", connection_pool=pool, read_timeout=LONGEST_SLEEP_SECONDS).storage

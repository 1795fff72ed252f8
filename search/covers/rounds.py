"""Keeps covers and groups level with the collection. A round visits every term, and renews what differs."""

import time
from collections.abc import Iterator

from django.db.models import Max

from gallery.browse.covers import TERMS
from gallery.changes import current_stamp
from search.covers.choosing import renew_covers
from search.covers.grouping import renew_groupings
from search.covers.survey import Survey
from search.models import Description, Index

TURN_SECONDS, AFTER_IMPORT_SECONDS = 1, 30
REST_PER_SECOND = 10


def renew_now() -> None:
    """For the end of an import. In a very large collection the worker does what is left."""
    _advance(_round(), AFTER_IMPORT_SECONDS)


def _advance(steps: Iterator[None], seconds: float) -> bool:
    """Tells whether the time ran out."""
    deadline = time.monotonic() + seconds
    return any(time.monotonic() > deadline for _step in steps)


def _round() -> Iterator[None]:
    survey = Survey()
    for renew in (renew_covers, renew_groupings):
        for kind in TERMS:
            yield
            yield from renew(survey, kind)


def _state() -> object:
    """Differs once there are other works, or other vectors to judge them by."""
    indexes = list(Index.objects.order_by("method").values_list("folder"))
    return current_stamp(), Description.objects.aggregate(Max("pk")), indexes


class Rounds:
    """For the worker. It rests after a round, so a curator's steady edits do not keep it busy."""

    def __init__(self) -> None:
        self._steps: Iterator[None] | None = None
        self._seen: object = None
        self._spent = self._rested_at = 0.0

    def renew_some(self) -> bool:
        """Do a little, and tell whether there was any."""
        started = time.monotonic()
        if self._steps is None:
            if started < self._rested_at or (state := _state()) == self._seen:
                return False
            self._steps, self._seen, self._spent = _round(), state, 0
        # Should a step fail, the next turn starts a new round.
        steps, seen, self._steps, self._seen = self._steps, self._seen, None, None
        is_unfinished = _advance(steps, TURN_SECONDS)
        self._steps, self._seen = steps if is_unfinished else None, seen
        self._spent += time.monotonic() - started
        self._rested_at = time.monotonic() + REST_PER_SECOND * self._spent
        return True

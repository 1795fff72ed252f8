"""Runs the evaluations that curators have asked for. Only the worker does, as one can take minutes."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from django.db import OperationalError
from django.db.models import F
from django.utils.translation import gettext as _
from filelock import Timeout

from gallery import locks
from gallery.ingest.report import Report
from search.evaluation.errors import CannotEvaluate
from search.evaluation.models import Evaluation
from search.evaluation.samples import of_categories
from search.networks.checkpoints import ModelMissing

logger = logging.getLogger(__name__)
MOST_STARTS = 3
SECONDS_BETWEEN_PAUSES = 1


class Withdrawn(Exception):
    """A curator has deleted the evaluation."""


def run_next(urgent_work: Callable[[], bool] = lambda: False) -> bool:
    """Run the oldest waiting evaluation, unless one is running, and tell whether it did.

    It pauses often, and calls `urgent_work` until that finds none, so that it holds up no upload.
    """
    waiting = Evaluation.objects.filter(outcome__isnull=True, problem="").order_by("pk")
    with suppress(Timeout), locks.exclusive("evaluation", patience=0):
        if evaluation := waiting.first():
            with suppress(Withdrawn):
                _Run(evaluation, urgent_work).attempt()
            return True
    return False


class _Run:
    def __init__(self, evaluation: Evaluation, urgent_work: Callable[[], bool]) -> None:
        self._evaluation, self._urgent_work = evaluation, urgent_work
        self._next_pause = 0.0

    def attempt(self) -> None:
        from search.evaluation.comparison import compare
        from search.evaluation.contenders import contenders

        asked = self._evaluation
        if asked.starts >= MOST_STARTS:
            self._record(problem=_("It was interrupted too often."))
            return
        self._record(starts=F("starts") + 1)
        try:
            outcome = compare(
                of_categories(), contenders(asked.methods), asked.most_pictures, Report(), self._pause
            )
        except (CannotEvaluate, ModelMissing) as error:
            self._record(problem=str(error))
        except (OperationalError, Withdrawn):
            raise
        except Exception:
            logger.exception("%s failed.", asked)
            self._record(problem=_("It failed unexpectedly; the server's log says why."))
        else:
            self._record(outcome=outcome.model_dump())

    def _pause(self, done: int, total: int) -> None:
        if time.monotonic() >= self._next_pause:
            self._record(done=done, total=total)
            while self._urgent_work():
                pass
            self._next_pause = time.monotonic() + SECONDS_BETWEEN_PAUSES

    def _record(self, **values: object) -> None:
        if not Evaluation.objects.filter(pk=self._evaluation.pk).update(**values):
            raise Withdrawn

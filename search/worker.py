"""The background worker: does whatever the database says is pending, and otherwise sleeps."""

import logging
import os
import time
from collections.abc import Callable
from typing import NoReturn

from django.db import connection
from filelock import Timeout

from gallery import locks, wakeups
from gallery.curation import jobs
from gallery.iiif.pyramids import PyramidBuilder
from gallery.oai import ledger
from search import snapshots, upkeep
from search.covers.rounds import Rounds
from search.describing.choices import free_storage
from search.describing.describer import Backlog
from search.describing.methods import Stage, stored_methods
from search.evaluation import runs as evaluations
from search.examples import expire_uploads
from search.explore.keeping import chart_some
from search.networks.checkpoints import RESNET
from search.networks.loading import unload_all
from search.patterns.learner import Learner
from search.samework.duplicates import compare_some
from search.subjects.captions import study_if_due
from search.subjects.suggesting import Suggesting
from search.words import index as text_index

logger = logging.getLogger(__name__)
PICTURES_PER_TURN = 4 * (os.cpu_count() or 1)
CHORES_SECONDS = 20
RETRY_SECONDS = 15
UNLOAD_SECONDS = 120
DOWNLOAD_RETRY_SECONDS = 600


# In order of urgency, after uploads and descriptions. Each does a little, and tells whether there was any.
LATER_TASKS: tuple[Callable[[], bool], ...] = (
    PyramidBuilder().build_next,
    chart_some,
    study_if_due,
    compare_some,
)


class Worker:
    def __init__(self) -> None:
        self._sound_indexes: set[str] = set()
        self._seen_version: object = None
        self._learner = Learner()
        self._covers = Rounds()
        self._suggesting = Suggesting()
        self._backlogs = {stage: Backlog(stage) for stage in Stage}
        self._next_chores = self._next_download = 0.0
        self._has_stood_aside = False

    def run(self) -> NoReturn:
        busy_at = time.monotonic()
        while True:
            try:
                if self.take_turn():
                    busy_at = time.monotonic()
                    continue
                if time.monotonic() - busy_at > UNLOAD_SECONDS:
                    unload_all()
                wakeups.sleep()
            except Exception:
                # A full disk or a busy database passes, and the work is still pending then.
                logger.exception("The worker failed, and will try again shortly.")
                connection.close()
                self._seen_version = None
                time.sleep(RETRY_SECONDS)

    def take_turn(self) -> bool:
        """Do a little of the most urgent work, and tell whether there was any."""
        if time.monotonic() >= self._next_chores:
            self._do_chores()
        if jobs.run_next():
            self._seen_version = None
            return True
        version = _database_version()
        if version == self._seen_version:
            return self._alone(self._covers.renew_some)
        self._has_stood_aside = False
        if self._work():
            self._seen_version = None
            return True
        # Should the process that has the work die, nothing more is written, so keep looking until it is done.
        self._seen_version = None if self._has_stood_aside else version
        return False

    def _work(self) -> bool:
        text_index.catch_up()
        if self._learner.is_urgent() and self._learner.take_turn():
            return True
        has_suggested = self._alone(self._suggesting.suggest_some)
        has_more_to_note = self._alone(ledger.follow_some)
        return (
            any(map(self._describe, Stage))
            or has_suggested
            or has_more_to_note
            or self._learner.take_turn()
            or any(map(self._alone, LATER_TASKS))
            or evaluations.run_next(urgent_work=self.take_turn)
        )

    def _describe(self, stage: Stage) -> bool:
        try:
            return self._backlogs[stage].describe_some(upkeep.usable_methods(stage), PICTURES_PER_TURN) > 0
        except Timeout:
            self._has_stood_aside = True
            return False

    def _alone(self, task: Callable[[], bool]) -> bool:
        try:
            with locks.exclusive(f"{task.__module__}.{task.__name__}", patience=0):
                return task()
        except Timeout:
            self._has_stood_aside = True
            return False

    def _do_chores(self) -> None:
        if time.monotonic() >= self._next_download:
            # ResNet draws the feature maps on an item's analysis page.
            for problem in upkeep.fetch_models(stored_methods(), RESNET):
                logger.warning(problem)
            self._next_download, self._seen_version = time.monotonic() + DOWNLOAD_RETRY_SECONDS, None
        expire_uploads()
        jobs.sweep()
        free_storage()
        snapshots.refresh()
        upkeep.refresh_indexes(self._sound_indexes)
        self._next_chores = time.monotonic() + CHORES_SECONDS


def _database_version() -> object:
    """Differs once another connection has written anything."""
    question = (
        "PRAGMA data_version" if connection.vendor == "sqlite" else "SELECT pg_current_snapshot()::text"
    )
    with connection.cursor() as cursor:
        cursor.execute(question)
        return cursor.fetchone()

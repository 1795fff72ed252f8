"""Keeps the training and the machine's labels level with the curators' work, as the database asks."""

import time
from collections.abc import Iterator

from filelock import Timeout

from gallery import locks
from search.patterns.models import Library
from search.patterns.training import retrain, unannotated, unsearched

TURN_SECONDS = 0.25
URGENT_SECONDS = 8
"""For this long after labels change, the library comes before the worker's other tasks."""


def train() -> Iterator[None]:
    """Learn thoroughly and label every picture, pausing now and then. The worker stands aside meanwhile."""
    with locks.exclusive("train"):
        retrain()
        yield from _work(is_hurried=False)


class Learner:
    """The worker's way: a little at a time, and starting again with a quick training when labels change."""

    def __init__(self) -> None:
        self._work: Iterator[None] = iter(())
        self._begun_at: tuple[int, int | None] | None = None
        self._urgent_until = 0.0

    def is_urgent(self) -> bool:
        library = Library.get()
        return library.taught != library.learned or time.monotonic() < self._urgent_until

    def take_turn(self) -> bool:
        """Tell whether there was anything to do."""
        try:
            with locks.exclusive("train", patience=0):
                return self._advance()
        except Timeout:
            return False

    def _advance(self) -> bool:
        library = Library.get()
        if library.taught != library.learned:
            self._urgent_until = time.monotonic() + URGENT_SECONDS
        if (library.taught, library.training_id) != self._begun_at:
            self._work = _work(is_hurried=True)
        self._begun_at, end = None, time.monotonic() + TURN_SECONDS
        for _ in self._work:
            if time.monotonic() >= end:
                self._begun_at = (library.taught, Library.get().training_id)
                return True
        return False


def _work(is_hurried: bool) -> Iterator[None]:
    while (library := Library.get()).training_id or library.taught != library.learned:
        # Imported late, as a collection without labels never needs scikit-learn.
        from search.patterns.annotating import Annotator
        from search.patterns.learning import learn

        if library.taught != library.learned:
            yield from learn(is_thorough=not is_hurried)
            # The new training is used even if labels have changed again, or a quick curator would see none.
            library = Library.get()
        if not (training := library.training):
            return
        if unannotated(training.pk).exists():
            annotator = Annotator(training)
            Library.objects.update(search=annotator.search_digest(library))
            yield from annotator.annotate_some()
        elif not training.is_thorough:
            yield from learn(is_thorough=True)
        elif unsearched(library).exists():
            yield from Annotator(training).search_some(library)
        else:
            return

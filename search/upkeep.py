"""Brings descriptions and indexes level with the collection. Imports and the worker both run this."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from django.core.management.base import OutputWrapper
from filelock import Timeout

from gallery import disk
from gallery.ingest.console import progress_bar
from search import snapshots
from search.covers.rounds import renew_now as renew_covers
from search.describing.describer import describe_pending, retry_failures
from search.describing.methods import Method, Stage, stored_methods
from search.indexes import files
from search.indexes.recall import TRUSTED_RECALL
from search.indexes.writers import WRITERS
from search.models import Index
from search.networks.checkpoints import Checkpoint, ModelMissing
from search.subjects.suggesting import suggest_all
from search.words import index as text_index

logger = logging.getLogger(__name__)
# Rows that came after the index are held in each process's memory, and scanned exactly.
RECENT_ROWS = 2000
RECENT_SHARE = 0.05
LABELS = {Stage.QUICK: "Looking at pictures", Stage.FULL: "Colour, texture and shape"}


def fetch_models(methods: Sequence[Method], *others: Checkpoint) -> list[str]:
    """Download what the methods need, and any others. Returns a message for each model still missing."""
    problems = []
    for checkpoint in dict.fromkeys([*(method.checkpoint for method in methods), *others]):
        if checkpoint and not checkpoint.is_present():
            try:
                with disk.lock("download"):
                    checkpoint.fetch()
            except ModelMissing as error:
                problems.append(str(error))
    return problems


def usable_methods(stage: Stage) -> list[Method]:
    methods = [method for method in stored_methods() if method.stage is stage]
    return [method for method in methods if not method.checkpoint or method.checkpoint.is_present()]


def finish(stages: Sequence[Stage], warnings: OutputWrapper) -> None:
    """Do all that is pending in these stages, showing progress, and say which models are missing."""
    text_index.catch_up()
    for stage in stages:
        problems = fetch_models([method for method in stored_methods() if method.stage is stage])
        retry_failures(usable_methods(stage))
        try:
            with progress_bar(LABELS[stage]) as advance:
                describe_pending(stage, usable_methods(stage), advance)
        except ModelMissing as error:
            problems.append(str(error))
        for problem in problems:
            warnings.write(f"{problem} Browsing and catalogue search work without it.")
    suggest_all()
    refresh_indexes()
    snapshots.refresh()
    if Stage.FULL in stages:
        renew_covers()


def rebuild_index(method: Method) -> Index:
    with files.turn_at(method.name):
        return _write_index(method)


def refresh_indexes(sound: set[str] | None = None) -> None:
    """Rebuild what is damaged, outdated or outgrown. `sound` remembers the files already checked."""
    sound = set() if sound is None else sound
    methods = {method.name: method for method in stored_methods() if method.is_indexed}
    for name in Index.objects.exclude(method__in=methods).values_list("method", flat=True):
        files.discard(name)
    for name, method in methods.items():
        # Whoever has the turn is doing this already.
        with suppress(Timeout), files.turn_at(name, patience=0):
            if _is_due(method, sound):
                sound.add(_stamp(_write_index(method)))


def forget_deleted() -> None:
    """Once the bin is emptied, no index may hold a trace of what was in it for long.

    A large one has to serve until the worker has built the next. No search reaches its deleted pictures.
    """
    snapshots.discard()
    text_index.catch_up()
    Index.objects.update(holds_deleted=True)
    for name in Index.objects.filter(size__lte=RECENT_ROWS).values_list("method", flat=True):
        files.discard(name)


def _is_due(method: Method, sound: set[str]) -> bool:
    index = Index.objects.filter(method=method.name).first()
    if index is None:
        return files.id_beyond(method, 0, RECENT_ROWS) is not None
    most_recent = max(RECENT_ROWS, min(round(RECENT_SHARE * index.size), method.room // 2))
    if index.holds_deleted or files.id_beyond(method, index.last_description, most_recent):
        return True
    if _stamp(index) not in sound:
        if fault := files.fault_of(index, method):
            logger.warning("Rebuilding the %s index, as %s.", index, fault)
            return True
        sound.add(_stamp(index))
    return False


def _stamp(index: Index) -> str:
    return f"{index.folder} {files.file_stamps(index)}"


def _write_index(method: Method) -> Index:
    with files.writing(method) as (index, folder):
        WRITERS[method.index](method, index, folder)
    if index.recall is not None and index.recall < TRUSTED_RECALL:
        logger.warning(
            "Shortlists held only %.0f%% of the %s neighbours; exact scans serve.", 100 * index.recall, index
        )
    return index

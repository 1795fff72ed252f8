import threading
from dataclasses import replace

import numpy as np
import pytest

from gallery.models import Item
from search import upkeep
from search.describing.methods import IndexKind
from search.indexes import files, live, writers
from search.models import Index
from tests.search.indexes.made import METHOD, add, visible


@pytest.fixture(autouse=True)
def _all_indexes_count_as_large(home, monkeypatch, settings):
    settings.ESTIMATE_FROM = 10
    monkeypatch.setattr(upkeep, "stored_methods", lambda: [METHOD])
    monkeypatch.setattr(upkeep, "RECENT_ROWS", 10)
    monkeypatch.setattr(live, "QUICKLY_CHECKED", 10)


@pytest.fixture
def finish_checks(monkeypatch):
    """Holds up the checks of indexes, as gigabytes would, until this is called."""
    gate, fault_of = threading.Semaphore(0), files.fault_of
    monkeypatch.setattr(files, "fault_of", lambda *index: gate.acquire(timeout=30) and fault_of(*index))

    def finish():
        for check in threading.enumerate():
            if isinstance(check, live.Check):
                gate.release()
                check.join()

    yield finish
    finish()


def indexed():
    return len(visible().table.indexed)


def test_an_index_answers_while_it_is_checked_and_until_the_next_has_been(finish_checks):
    add(30)
    upkeep.rebuild_index(METHOD)
    assert indexed() == 30
    finish_checks()
    add(5)
    upkeep.rebuild_index(METHOD)
    assert (indexed(), len(visible())) == (30, 35)
    finish_checks()
    assert (indexed(), len(visible())) == (35, 35)


def test_damage_that_a_start_finds_ends_the_use_of_the_index(finish_checks, caplog):
    add(30)
    path = files.folder_of(upkeep.rebuild_index(METHOD)) / "vectors.bin"
    path.write_bytes(bytes(path.stat().st_size))
    visible()
    finish_checks()
    assert visible().vectors(np.arange(30)).any(axis=1).all()
    assert "vectors.bin is damaged" in caplog.text


def test_without_an_index_only_so_many_are_held_and_the_rest_are_said_to_wait():
    cramped = replace(METHOD, room=20)
    add(50)
    assert 20 <= len(visible(cramped)) < 25
    assert visible(cramped).undescribed > 25
    upkeep.refresh_indexes()
    assert len(visible(cramped)) == 50


def test_an_index_serves_after_the_bin_is_emptied_until_the_worker_has_built_one_without_a_trace():
    add(30)
    old = upkeep.rebuild_index(METHOD)
    Item.objects.filter(sequence__lt=4).delete()
    upkeep.forget_deleted()
    assert (indexed(), len(visible())) == (30, 26)
    upkeep.refresh_indexes()
    assert Index.objects.get().size == 26
    assert not files.folder_of(old).exists()


def test_what_is_deleted_during_a_build_brings_on_another(monkeypatch):
    def write_then_delete(*arguments):
        writers.write_embeddings(*arguments)
        Item.objects.filter(sequence=0).delete()
        upkeep.forget_deleted()

    monkeypatch.setitem(writers.WRITERS, IndexKind.EMBEDDINGS, write_then_delete)
    add(30)
    assert upkeep.rebuild_index(METHOD).size == 30
    upkeep.refresh_indexes()
    assert Index.objects.get().size == 29


def test_a_second_worker_does_not_build_what_the_first_has():
    add(30)
    upkeep.refresh_indexes(set())
    built = Index.objects.get().folder
    upkeep.refresh_indexes(set())
    assert Index.objects.get().folder == built

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.utils import timezone

from gallery.audience import Audience
from gallery.changes import Version, until_changed
from gallery.collection import Collection, collection_for
from gallery.facets import facet_of
from gallery.models import Batch, Item, Picture


@pytest.fixture
def busy(scans, monkeypatch):
    """The visitors' collection, just after an addition, as if it were large and had only just been made."""
    scans.describe({"id": "a", "file": "a.png"}, {"id": "b", "file": "b.png"}).store()
    collection = collection_for(Audience.VISITOR)
    monkeypatch.setattr(Collection, "is_young", lambda self, items: self is collection)
    Item.objects.create(title="New", visibility="public")
    return collection


def test_visitors_may_see_an_addition_late_but_curators_never(busy):
    assert collection_for(Audience.VISITOR) is busy
    assert len(collection_for(Audience.CURATOR)) == len(busy) + 1


@pytest.mark.parametrize(
    "urgent",
    [
        lambda: Item.objects.filter(slug="a").update(visibility="private"),
        lambda: Item.objects.filter(slug="a").update(notice="Human remains"),
        lambda: Item.objects.filter(slug="a").delete(),
        lambda: Picture.objects.filter(item__slug="a").update(retired_at=timezone.now()),
        lambda: Batch.objects.create(finished_at=timezone.now()),
    ],
)
def test_a_withdrawal_or_the_end_of_an_import_shows_at_once(busy, urgent):
    assert collection_for(Audience.VISITOR) is busy
    urgent()
    assert collection_for(Audience.VISITOR) is not busy


def test_an_old_collection_is_freed_without_the_garbage_collector(home):
    gc.disable()
    try:
        facet = weakref.ref(facet_of(collection_for(Audience.VISITOR), "subject"))
        Item.objects.create(title="New", visibility="public")
        collection_for(Audience.VISITOR)
        assert facet() is None
    finally:
        gc.enable()


def test_threads_that_want_one_result_compute_it_once():
    version, calls, all_asking = Version(), [], threading.Barrier(8)

    @until_changed()
    def slow(version):
        calls.append(threading.Event().wait(0.05))
        return object()

    def ask(number):
        all_asking.wait()
        return slow(version)

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(ask, range(8)))) == len(calls) == 1

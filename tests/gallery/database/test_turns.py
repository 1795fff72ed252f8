"""Several connections at once, on whichever database the tests run."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest
from django.db import DatabaseError, OperationalError, connection, transaction

from gallery.database import atomic_within, snapshot
from gallery.models import Change, Item, Source

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def elsewhere():
    """Starts a function on a connection of its own."""

    def run(work, *arguments):
        try:
            return work(*arguments)
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        yield lambda *call: threads.submit(run, *call)


@contextmanager
def another_writing(elsewhere):
    """Meanwhile, another connection is in the middle of retitling every item."""
    has_begun, may_end = Event(), Event()

    @transaction.atomic
    def write():
        Item.objects.update(title="Unfinished")
        has_begun.set()
        may_end.wait(30)

    writer = elsewhere(write)
    assert has_begun.wait(30)
    try:
        yield
    finally:
        may_end.set()
        writer.result()


def test_what_a_transaction_reads_stays_true_and_opposite_orders_do_not_deadlock(elsewhere):
    ids = [Item.objects.create(title="Counter", earliest=0).pk for _ in range(2)]

    def count_up(order):
        for _ in range(10):
            with transaction.atomic():
                for pk in order:
                    year = Item.objects.get(pk=pk).earliest
                    time.sleep(0.001)
                    Item.objects.filter(pk=pk).update(earliest=year + 1)
            Item.objects.update(latest=2000)

    for writer in [elsewhere(count_up, order) for order in (ids, ids[::-1], ids)]:
        writer.result()
    assert list(Item.objects.values_list("earliest", flat=True)) == [30, 30]


@pytest.mark.parametrize("table", [Change, Source])
def test_a_follower_of_ids_misses_no_row(elsewhere, table):
    """Change is written by triggers, and Source stands for the tables that have none."""

    def add(name):
        Source.objects.create(location=name)
        Item.objects.create(slug=name)

    def slowly(name):
        for number in range(10):
            with transaction.atomic():
                add(f"{name}-{number}")
                time.sleep(0.005)

    def in_lone_writes(name):
        for number in range(20):
            add(f"{name}-{number}")

    writers = [elsewhere(slowly, "a"), elsewhere(slowly, "b"), elsewhere(in_lone_writes, "c")]
    seen, is_over = [0], False
    while not is_over:
        is_over = all(writer.done() for writer in writers)
        seen += table.objects.filter(pk__gt=seen[-1]).order_by("pk").values_list("pk", flat=True)
    assert [writer.exception() for writer in writers] == [None] * 3
    assert seen[1:] == list(table.objects.order_by("pk").values_list("pk", flat=True))
    assert len(seen) > 40


def test_readers_and_the_admins_pages_do_not_wait_for_a_writer(elsewhere, admin_client):
    item = Item.objects.create(title="Finished")
    with another_writing(elsewhere):
        assert "Finished" in admin_client.get(f"/admin/gallery/item/{item.pk}/change/").text
        with snapshot():
            assert Item.objects.get().title == "Finished"


def test_an_impatient_writer_gives_up_and_can_try_again(elsewhere):
    Item.objects.create(title="Finished")
    with another_writing(elsewhere), pytest.raises(OperationalError), atomic_within(10):
        pass
    with atomic_within(10):
        Item.objects.update(title="Again")
    assert Item.objects.get().title == "Again"


def test_a_snapshot_stays_as_it_began_while_others_write_and_cannot_write_itself(elsewhere):
    Item.objects.create(title="Before")
    with snapshot():
        elsewhere(lambda: Item.objects.update(title="After")).result(30)
        assert [item.title for item in Item.objects.iterator()] == ["Before"]
        with pytest.raises(DatabaseError):
            Item.objects.update(title="Within")
    assert Item.objects.filter(title="After").update(title="Later") == 1

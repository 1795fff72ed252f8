"""What a process has patched must be what a new one would read."""

import random
from datetime import timedelta

import numpy as np
import pytest
from django.db import transaction
from django.utils import timezone

from gallery import recycling
from gallery.audience import Audience
from gallery.collection import Order, collection_for
from gallery.facets import FACET_TITLES, facet_of
from gallery.mirrors import mirror
from gallery.models import (
    Attribution,
    Category,
    Creator,
    Item,
    Picture,
    Subject,
    Suggestion,
    SuggestionPolicy,
    Tagging,
)
from search import snapshots
from search.patterns.models import Pattern, Region, visible_regions
from search.patterns.shown import labels_for
from search.vision.objects.shapes import Shape

WORDS = ["", "Oil", "oil", "Åker", "Sheet 2", "Sheet 10", "海"]


@pytest.fixture
def filled(scans):
    records = [
        {"id": f"n{n}", "file": f"{n}.png", "title": word, "medium": word, "artist": f"Ek {n % 3}"}
        | {"subjects": f"Animals > Kind {n % 2}", "category": f"Box {n % 2}", "date": str(1900 + 7 * n)}
        for n, word in enumerate(WORDS)
    ]
    scans.describe(*records).store()
    Pattern.named("window"), Pattern.named("door")


def edit(draw):
    def any_of(model):
        return draw.choice(list(model.objects.order_by("pk")))

    def update(model, **values):
        model.objects.filter(pk=any_of(model).pk).update(**values)

    word, coin = draw.choice(WORDS), draw.random() < 0.5
    day = timezone.localdate() + timedelta(draw.randint(-1, 1))
    label = {"source": "model" if coin else "curator", "is_firm": draw.random() < 0.8}
    edits = [
        lambda: Item.objects.create(title=word, visibility="public", place=word, category=any_of(Category)),
        lambda: update(Item, filing_title=word, medium=word),
        lambda: update(Item, visibility=draw.choice(["public", "draft", "embargoed"]), embargo_until=day),
        lambda: update(Item, sequence=draw.randint(0, 9), latest=None, notice=word),
        lambda: update(Item, binned_at=timezone.now() if coin else None),
        lambda: Item.objects.filter(pk=any_of(Item).pk, pictures=None).delete(),
        lambda: update(Picture, item=any_of(Item), retired_at=timezone.now() if coin else None),
        lambda: update(Creator, name=word or "Ek", details=str(coin)),
        lambda: update(Subject, is_blocked=coin),
        lambda: Attribution.objects.get_or_create(item=any_of(Item), creator=any_of(Creator)),
        lambda: Tagging.objects.filter(item=any_of(Item)).delete(),
        lambda: Suggestion.objects.get_or_create(item=any_of(Item), subject=any_of(Subject), confidence=1),
        lambda: SuggestionPolicy(1, includes_catalogued=coin, is_held_back=not word).save(),
        lambda: Region.at(
            Shape.of_box(0, 0, 0.5, 0.5), picture=any_of(Picture), pattern=any_of(Pattern), **label
        ).save(),
        lambda: Region.objects.filter(picture=any_of(Picture)).delete(),
        lambda: update(Pattern, is_held_back=coin),
    ]
    draw.choice(edits)()


def rows_of(table):
    columns = {name: column.tolist() for name, column in table.columns.items() if name != "previous"}
    if "entry" in columns:
        columns["entry"] = [table.entries.all[number] for number in columns["entry"]]
    return columns


def check_mirrors():
    for each in snapshots.mirrors():
        assert rows_of(each.current()) == rows_of(each.load()), each.name


def check_against_the_rules(audience):
    collection, items = collection_for(audience), Item.objects.visible_to(audience)
    by_title = collection.item_ids[collection.in_order(np.ones(len(collection), bool), Order.TITLE)]
    assert collection.item_ids.tolist() == [item.pk for item in items.order_by("sequence", "pk")]
    assert by_title.tolist() == [item.pk for item in items.order_by("filing_title", "pk")]
    assert set(collection.item_ids[collection.showable]) == {item.pk for item in items.showable()}
    assert set(collection.picture_ids) == {picture.pk for picture in Picture.objects.visible_to(audience)}
    links = [
        *Tagging.objects.filter(item__in=items),
        *Suggestion.objects.shown_to(audience).filter(item__in=items),
    ]
    filed = {
        (link.item_id, term) for link in links for term in (link.subject_id, link.subject.parent_id) if term
    }
    subjects = facet_of(collection, "subject")
    term_ids = [subjects.values[code].term_id for code in subjects.codes]
    assert sorted(zip(collection.item_ids[subjects.places], term_ids, strict=True)) == sorted(filed)
    for name in FACET_TITLES:
        facet, some = facet_of(collection, name), collection.item_ids % 3 > 0
        assert facet.counts(some).tolist() == [
            (facet.having([code]) & some).sum() for code in range(len(facet.values))
        ]
    labels = labels_for(audience)
    assert set(labels.column("pk", labels.rows())) == {region.pk for region in visible_regions(audience)}


@pytest.mark.parametrize("seed", range(2))
def test_patched_arrays_equal_a_fresh_reading_after_any_edits_and_rollbacks(filled, seed):
    draw = random.Random(seed)
    for turn in range(12):
        with transaction.atomic():
            for _ in range(draw.randint(1, 12)):
                edit(draw)
            check_mirrors()
            transaction.set_rollback(turn % 4 == 1)
        check_against_the_rules(draw.choice(list(Audience)))


@pytest.fixture
def restart(filled, monkeypatch):
    """Starts the mirrors afresh from snapshots, and names those that then read the whole database."""
    monkeypatch.setattr(mirror, "ROWS_PER_SNAPSHOT", 1)
    Region.at(Shape.of_box(0, 0, 1, 1), picture=Picture.objects.first(), pattern=Pattern.named("door")).save()
    Region.at(Shape.of_box(0, 0, 1, 1), picture=Picture.objects.last(), pattern=Pattern.named("door")).save()
    load = mirror.Mirror.load

    def restart():
        loaded = set()
        with monkeypatch.context() as patch:
            patch.setattr(mirror.Mirror, "load", lambda self: loaded.add(self.name) or load(self))
            for each in snapshots.mirrors():
                each._held = None
                each.current()
        check_mirrors()
        return loaded

    return restart


def test_a_process_starts_from_snapshots_and_reads_what_came_since(restart, home):
    snapshots.refresh()
    Item.objects.filter(slug="n1").update(medium="Ink", filing_title="zoo", visibility="private")
    assert restart() == set()
    next((home / "listings").glob("titles.*")).write_bytes(b"damaged")
    assert restart() == {"titles"}


def test_a_snapshot_from_another_history_is_not_trusted(restart):
    with transaction.atomic():
        Item.objects.filter(slug="n1").update(medium="Never was")
        snapshots.refresh()
        transaction.set_rollback(True)
    Item.objects.filter(slug="n2").update(medium="Ink")
    assert "medium" in restart()


def test_emptying_the_bin_leaves_no_snapshot(restart, home):
    snapshots.refresh()
    recycling.move_to_bin(Item.objects.filter(slug="n1"), None)
    recycling.delete_for_good(Item.objects.all())
    assert not (home / "listings").exists()

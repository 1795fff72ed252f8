"""The full-text index itself. Both databases must give these answers."""

import itertools
import string
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from gallery.audience import Audience
from gallery.collection import collection_for
from gallery.models import Creator, Item
from search.words import index, lookup, reading, store
from search.words.lexemes import Match
from search.words.spelling import correction
from search.words.syntax import tokens

pytestmark = pytest.mark.usefixtures("home")


def add(slug, **fields):
    return Item.objects.create(slug=slug, visibility="public", **fields)


def found(text, **options):
    collection = collection_for(Audience.VISITOR)
    (places,) = lookup.matching(collection, [Match((tokens(text),), **options)])
    return [Item.objects.get(pk=pk).slug for pk in collection.item_ids[places].tolist()]


def words():
    return {word for _, word in store.words_after(0)}


@pytest.fixture
def no_help(monkeypatch):
    """As while the index is far behind."""
    monkeypatch.setattr(reading.helper, "help", lambda: None)


def test_a_phrase_keeps_its_order_and_stays_within_one_value():
    item = add("a", title="Old red mill", description="Wheel by the mill, the old one")
    item.creators.add(Creator.objects.create(name="Ada Lund"), Creator.objects.create(name="Bo Ek"))
    phrases = [
        "red mill",
        "mill the old",
        "ada lund",
        "mill red",
        "old mill",
        "lund bo",
        "mill wheel",
        "red mil",
    ]
    assert [phrase for phrase in phrases if found(phrase)] == phrases[:3]


def test_columns_prefixes_and_openings():
    add("a", title="Old mill", identifier="Red 1")
    add("b", title="The old miller", description="Red")
    assert found("red", columns=("number",)) == ["a"]
    assert found("old mil", is_prefix=True) == ["a", "b"]
    assert found("ol mill", is_prefix=True) == []
    assert found("old mil", is_prefix=True, opens_value=True) == ["a"]


def test_very_long_words_and_descriptions():
    others = ["".join(letters) for letters in itertools.product(string.ascii_lowercase[:12], repeat=4)]
    add("word", title="é" * 5000 + " tail")
    add("text", description=" ".join(["again"] * 300 + others + ["again late"] + ["ü" * 90] * 12_000))
    assert found("e" * 5000 + " tail") == ["word"]
    assert (found("again late"), found("late again")) == (["text"], [])


def test_withdrawn_text_is_not_found_while_the_index_is_behind(no_help, monkeypatch):
    for slug in "abcd":
        add(slug, title="Secret mill", identifier=f"NM {slug}")
    index.catch_up()
    Item.objects.filter(slug__in="ab").update(title="Mill", identifier="")
    assert (found("secret"), found("mill")) == (["c", "d"], ["a", "b", "c", "d"])
    assert lookup.exact_names(collection_for(Audience.VISITOR), "NM a") == []
    monkeypatch.setattr(reading, "MOST_CHECKED", 1)
    assert found("secret mill") == ["c", "d"]


@pytest.mark.django_db(transaction=True)
def test_a_search_does_not_wait_for_a_writer():
    def search():
        try:
            return found("secret"), found("mill")
        finally:
            connection.close()

    add("a", title="Secret mill")
    index.catch_up()
    Item.objects.update(title="Mill")
    with ThreadPoolExecutor() as threads, transaction.atomic():
        assert threads.submit(search).result(30) == ([], ["a"])


def test_spelling_learns_new_words_and_the_index_forgets_gone_ones():
    def corrected(word):
        return correction(collection_for(Audience.VISITOR), word)

    add("a", title="Harbour lights")
    assert (corrected("harbuor"), corrected("windmil")) == ("harbour", None)
    add("b", title="Windmill lights")
    Item.objects.filter(slug="a").delete()
    assert (corrected("harbuor"), corrected("windmil")) == (None, "windmill")
    assert words() == {"windmill", "lights"}


def test_a_rebuild_mends_the_index_and_keeps_an_edit_that_overtakes_it(monkeypatch, no_help):
    lost, _ = add("a", title="Harbour"), add("b", title="Before")
    index.catch_up()
    store.replace([lost.pk, 10**6], {10**6: "0 0stray"})
    assert found("harbour") == []
    read = index.records_of

    def read_then_edit(item_ids):
        records = read(item_ids)
        monkeypatch.setattr(index, "records_of", read)
        Item.objects.filter(slug="b").update(title="After")
        index.catch_up()
        return records

    monkeypatch.setattr(index, "records_of", read_then_edit)
    index.rebuild()
    assert (found("harbour"), found("after"), found("before")) == (["a"], ["b"], [])
    assert (store.size(), words()) == (2, {"harbour", "after"})

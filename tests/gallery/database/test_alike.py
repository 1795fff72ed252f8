"""Where PostgreSQL, left to itself, would answer otherwise than SQLite."""

import random
import string

import pytest
from django.db.models import Value

from gallery.database.folding import Folded
from gallery.models import Category, Change, Creator, Item, Revision
from gallery.text import fold

pytestmark = pytest.mark.django_db
LONG = "".join(random.Random(1).choices(string.ascii_letters, k=20_000))


def test_text_sorts_by_code_point():
    names = ["Zorn", "a b", "ab", "a-c", "Åberg", "älg", "_x", "😀", "ﬁ"]
    Creator.objects.bulk_create(Creator(name=name, slug=str(slug)) for slug, name in enumerate(names))
    assert list(Creator.objects.order_by("name").values_list("name", flat=True)) == sorted(names)


@pytest.mark.parametrize("field", ["earliest", "category__name"])
def test_nothing_sorts_before_something(field):
    Item.objects.create(title="with", earliest=1900, category=Category.objects.create(name="Maps"))
    Item.objects.create(title="without")
    for order, expected in ((field, ["without", "with"]), (f"-{field}", ["with", "without"])):
        assert [item.title for item in Item.objects.order_by(order)] == expected
        assert [title for title, _ in Item.objects.values_list("title", field).order_by(order)] == expected


def test_json_comes_back_as_it_went_in():
    extra = {"Zone and shelf": ["b", "a"], "Age": [1e20], "x": ["\0"]}
    item = Item.objects.create(extra=extra)
    assert repr(Item.objects.distinct().get(awaited_files=[]).extra) == repr(extra)
    for changes in ({"title": None}, {"notice": "title"}):
        Revision.objects.create(item=item, changes=changes)
    assert Revision.objects.get(changes__has_key="title").changes == {"title": None}


def test_text_of_any_length_is_stored_and_found():
    Item.objects.create(identifier=LONG, place=LONG)
    Creator.objects.create(name=LONG)
    assert Item.objects.get(identifier=LONG, import_key=Item.key_for(LONG)).place == LONG
    assert Creator.objects.get(key=LONG.lower()).name == LONG


def test_nul_and_huge_numbers_are_no_errors():
    Item.objects.create(title="ab", identifier="1")
    Item.objects.bulk_create(Item(title="a\0b", slug=slug, sequence=1) for slug in "xy")
    assert Item.objects.filter(title="a\0b").count() == 2
    assert not Item.objects.filter(identifier__in=["1\0"]).exists()
    assert not Item.objects.filter(pk=10**30).exists()
    assert Item.objects.filter(sequence__lt=10**30, earliest=None).count() == 3


@pytest.mark.parametrize("name", ["a\0b", LONG], ids=["nul", "long"])
def test_any_name_is_refused_at_sign_in_without_an_error(client, name):
    assert client.post("/admin/login/", {"username": name, "password": "wrong"}).status_code == 200


@pytest.mark.parametrize(
    "text", ["Plain", "ÅNGSTRÖM Øre Łódź", "Straße ẞ Æsir ﬁ ½ №", "ΟΔΥΣΣΕΥΣ ᾳ", "İıI Йод", "が 神奈川 क़ 😀"]
)
def test_the_database_folds_as_python_does(text):
    Item.objects.create()
    assert Item.objects.values_list(Folded(Value(text)), flat=True).get() == fold(text)


def test_a_bulk_write_notes_each_item_concerned_once_and_an_empty_one_notes_nothing():
    below = Category.objects.create(name="Below", parent=Category.objects.create(name="Top"))
    first, second, _ = (Item.objects.create(category=category) for category in (below, below, None))
    newer = Change.objects.filter(pk__gt=Change.objects.latest("pk").pk)
    Item.objects.filter(title="none such").update(title="")
    assert not newer.exists()
    Category.objects.update(description="Both")
    assert sorted(newer.values_list("item_id", flat=True)) == [0, first.pk, second.pk]

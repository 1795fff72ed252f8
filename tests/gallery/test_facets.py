import pytest

from gallery.audience import Audience
from gallery.collection import Order, collection_for
from gallery.facets import FACET_TITLES, Dating, facet_of, narrow
from gallery.models import Item
from gallery.text import free_slug

COLUMNS = ("id", "title", "date", "subjects", "category", "medium", "artist")
ROWS = [
    ("a", "Sheet 10", "ca. 1920", "Animals > Birds; Animals > Fish", "1920 > Box 1", "Oil", "Ada Öst"),
    ("b", "sheet 2", "circa 1920", "Animals > Birds", "1921 > Box 1", "oil", "Ada Öst"),
    ("c", "“Åker”", "1920 circa", "Plants", "1921", "Ink", "Bo Ek"),
    ("d", "Zoo", "[1920?]", "", "", "", ""),
    ("e", "Bronze", "50 BC", "", "", "", ""),
    ("f", "Mist", "undated", "", "", "", ""),
]


@pytest.fixture
def collection(scans):
    scans.describe(*(dict(zip(COLUMNS, row, strict=True)) for row in ROWS)).store()
    return collection_for(Audience.VISITOR)


def slugs(collection, places):
    return "".join(Item.objects.get(pk=pk).slug for pk in collection.item_ids[places])


@pytest.mark.parametrize(
    ("filters", "years", "expected"),
    [
        ({}, (1920, 1929), "abcd"),
        ({}, (None, 0), "e"),
        ({"subject": ["animals"]}, (None, None), "ab"),
        ({"subject": ["Birds", "Fish"]}, (None, None), "a"),
        ({"category": ["Box 1"]}, (None, None), "ab"),
        ({"category": ["1921/Box 1"]}, (None, None), "b"),
        ({"creator": ["ada ost"], "medium": ["OIL"]}, (None, None), "ab"),
        ({"creator": ["Nobody"]}, (None, None), ""),
    ],
)
def test_filters(collection, filters, years, expected):
    assert slugs(collection, narrow(collection, filters, *years)) == expected


def test_each_count_is_what_its_filter_finds(collection):
    everything = narrow(collection, {}, None, None)
    for name in FACET_TITLES:
        facet = facet_of(collection, name)
        for value, count in zip(facet.values, facet.counts(), strict=True):
            assert narrow(collection, {name: [value.value]}, None, None).sum() == count > 0
    for period in Dating(collection, everything).periods(10):
        assert narrow(collection, {}, period.first, period.last).sum() == period.count > 0


def test_a_tree_opens_one_level_at_a_time(collection):
    def offered(*chosen):
        selection = narrow(collection, {"subject": chosen}, None, None)
        return {
            value.label: count for value, count in facet_of(collection, "subject").narrowing(selection, 9)
        }

    assert offered() == {"Animals": 2, "Plants": 1}
    assert offered("Animals") == {"Fish": 1}


def test_titles_are_filed_as_people_expect_and_undated_works_come_last(collection):
    everything = narrow(collection, {}, None, None)
    assert slugs(collection, collection.in_order(everything, Order.TITLE)) == "cefbad"
    assert slugs(collection, collection.in_order(everything, Order.OLDEST)[[0, -1]]) == "ef"
    assert slugs(collection, collection.in_order(everything, Order.NEWEST)[-2:]) == "ef"


def test_a_bulk_update_is_noticed_at_once(collection):
    Item.objects.filter(slug="c").update(visibility="private")
    assert [value.label for value in facet_of(collection_for(Audience.VISITOR), "creator").values] == [
        "Ada Öst"
    ]


def test_namesakes_get_addresses_of_their_own():
    taken = []
    for _ in range(40):
        taken.append(free_slug("Café / 海", taken.__contains__, default="item"))
    assert taken == ["cafe", *(f"cafe--{number}" for number in range(2, 41))]

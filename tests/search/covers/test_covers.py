"""The pictures' vectors are made from those of the built-in subjects, so no network runs."""

import re

import numpy as np
import pytest

from gallery.accounts.roles import Role
from gallery.browse import listings
from gallery.browse import views as browse_views
from gallery.models import Category, Cover, Creator, Item, Picture, Subject, SuggestionPolicy
from search.covers import grouping, rounds, views
from search.covers.naming import names_for
from search.describing.methods import MEANING
from search.models import Description
from search.subjects.hierarchy import entries, text_vectors
from search.vision.arrays import unit
from tests.gallery.accounts.staff import signed_in
from tests.gallery.browse.reading import change, item, link, text_of, titles
from tests.gallery.curation.doing import act

SHOWN = {"Dogs": 8, "Lighthouses": 5, "Maps": 4}
GROUPS = "/browse/categories/art/groups"


@pytest.fixture
def museum(scans, no_models, monkeypatch):
    """Category Art holds everything, and its part Kennel the dogs. The maps are all by one creator."""
    for module in (grouping, views, browse_views):
        monkeypatch.setattr(module, "GROUPED_FROM", 12)
    monkeypatch.setattr(grouping, "SAMPLE", 14)
    records = [
        {"title": f"{name} {n}", "file": f"{name}{n}.png", "creator": "Blaeu" * (name == "Maps")}
        | {
            "category": "Art > Kennel" if name == "Dogs" else "Art",
            "subjects": "Pets; Fur" * (name == "Dogs"),
        }
        for name, count in SHOWN.items()
        for n in range(count)
    ]
    scans.describe(*records, {"title": "Letter", "category": "Art"}).store()
    phrases = {entry.path[-1:]: vector for entry, vector in zip(entries(), text_vectors(), strict=True)}
    chance = np.random.default_rng(0)
    for picture in Picture.objects.select_related("item"):
        phrase = phrases[picture.item.title.split()[0],]
        data = unit(phrase + chance.normal(0, 0.012, len(phrase))).astype(MEANING.dtype).tobytes()
        Description.objects.create(picture=picture, method=MEANING.name, version=MEANING.version, data=data)
    rounds.renew_now()


def covers(client, path):
    """The titles of the works on each tile."""
    tiles = re.findall(r'class="plinth.*?</span>', client.get(path).text, re.DOTALL)
    pictures = [re.findall(r"/pictures/(\d+)/", tile) for tile in tiles]
    return [[Picture.objects.get(pk=pk).item.title for pk in tile] for tile in pictures if tile]


def test_covers_are_typical_and_relatives_do_not_share_one(client, museum):
    (art,), (kennel,) = covers(client, "/browse/categories"), covers(client, "/browse/categories/art")
    fur, pets = covers(client, "/browse/subjects")
    assert art[0].startswith("Dogs")
    assert len({title.split()[0] for title in art}) > 1
    assert art[0] != kennel[0]
    assert fur[0] != pets[0]
    assert [len(tile) for tile in (art, kennel, *covers(client, "/browse/creators"))] == [3, 3, 3]


@pytest.mark.parametrize("fault", [{"visibility": "private"}, {"notice": "Distressing"}, {"category": None}])
def test_a_work_that_may_no_longer_be_a_cover_leaves_at_once(client, museum, fault):
    stored = Cover.objects.get(kind="category", term_id=Category.objects.get(name="Art").pk).item_ids
    Item.objects.filter(pk__in=stored).update(**fault)
    gone = set(Item.objects.filter(pk__in=stored).values_list("title", flat=True))
    (plain,) = covers(client, "/browse/categories")
    rounds.renew_now()
    (renewed,) = covers(client, "/browse/categories")
    assert (len(plain), len(renewed)) == (1, 3)
    assert gone.isdisjoint(plain + renewed)


def test_a_curator_sets_a_cover_from_the_list_of_items_and_takes_it_back(client, museum):
    curator, automatic = signed_in(Role.CURATOR), covers(client, "/browse/creators")
    assert "Category: Art Creator: Blaeu" in text_of(act(curator, "use_as_cover", [item("Maps 1")]))
    act(curator, "use_as_cover", [item("Maps 1")], terms=f"creator-{Creator.objects.get().pk}")
    assert covers(client, "/browse/creators") == [["Maps 1"]]
    act(curator, "use_as_cover", [item("Maps 1")], terms=[])
    assert covers(client, "/browse/creators") == automatic


def test_groups_have_names_and_together_reach_every_work_once(client, museum, monkeypatch):
    monkeypatch.setattr(listings, "PAGE_SIZE", 5)
    change("Lighthouses 0", visibility="private")
    page = client.get(link(client.get("/browse/categories/art"), "See all groups"))
    assert titles(page) == titles(client.get(GROUPS, headers={"HX-Request": "true"}))
    reached = {}
    for name in titles(page):
        address, reached[name] = GROUPS + link(page, name), []
        while address:
            reached[name] += titles(part := client.get(address))
            address = link(part, "Next")
    assert reached == {
        "Fur": [f"Dogs {n}" for n in range(8)],
        "Lighthouses": [f"Lighthouses {n}" for n in range(1, 5)],
        "Blaeu": [f"Maps {n}" for n in range(4)],
        "Other works": ["Letter"],
    }


def test_a_name_goes_at_once_if_no_public_record_bears_it_or_suggestions_are_held_back(client, museum):
    Subject.objects.get(name="Fur").items.clear()
    SuggestionPolicy(pk=1, is_held_back=True).save()
    names = [re.sub(r" \d", "", name) for name in titles(client.get(GROUPS))]
    assert names == ["Like “Dogs”", "Like “Lighthouses”", "Blaeu", "Other works"]


def test_namesakes_are_told_apart():
    sea, hill, old = ("subject", "Sea"), ("subject", "Hills"), ("period", "1600 1650")
    groups = [[{sea, old}] * 4, [{sea}] * 4, [{hill}] * 8, [set()] * 4, []]
    assert names_for(groups) == [[sea, old], [sea], [hill], [], []]


def test_the_worker_renews_only_after_a_change_and_only_what_changed(museum, monkeypatch):
    monkeypatch.setattr(rounds, "REST_PER_SECOND", 0)
    monkeypatch.setattr(rounds, "TURN_SECONDS", 0)
    worker = rounds.Rounds()

    def bases():
        assert len(list(iter(worker.renew_some, False))) > 1
        return set(Cover.objects.values_list("kind", "term_id", "basis"))

    before = bases()
    assert not worker.renew_some()
    change("Maps 0", visibility="private")
    assert sorted(kind for kind, *_ in bases() - before) == ["category", "creator"]


def test_an_empty_portal_has_no_covers(home, no_models):
    rounds.renew_now()
    assert not Cover.objects.exists()

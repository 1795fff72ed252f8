import pytest

from gallery.accounts.roles import Role
from gallery.catalogue.skos import Concept
from gallery.ingest.vocabulary import load_concepts
from gallery.models import Item, Revision, Subject, Suggestion
from search.subjects.suggesting import suggest_all
from search.worker import Worker
from tests.gallery.accounts.staff import signed_in
from tests.search.asking import describe, firm, found
from tests.search.subjects.made import show, suggested

RECORDS = [{"id": name, "title": name, "file": f"{name}.png", "subjects": ""} for name in "abc"]
LIST, SETTINGS = "/admin/gallery/suggestion/", "/admin/gallery/suggestionpolicy/"


@pytest.fixture(autouse=True)
def folder(scans, no_models):
    """Two uncatalogued items, and one that has a subject of its own."""
    scans.describe(*RECORDS[:2], RECORDS[2] | {"subjects": "Pets > cats"}).store()
    show("a", "Dogs", "Snow")
    show("b", "Cats")
    show("c", "Cats", "Chairs")
    describe()


@pytest.fixture
def curator():
    return signed_in(Role.CURATOR)


def judge(curator, action, name):
    chosen = Suggestion.objects.get(subject__name=name)
    assert curator.post(LIST, {"action": action, "_selected_action": chosen.pk}).status_code == 302


def consider_again(slug):
    Item.objects.filter(slug=slug).update(first_picture=None)
    suggest_all()
    item = Item.objects.get(slug=slug)
    item.refresh_first_picture()
    item.save()
    Worker().take_turn()


def test_an_uncatalogued_item_is_found_by_subject_and_marked(client):
    assert found(subject="Animals") == found(subject="dogs") == ["a"]
    assert "Animals" in client.get("/browse/subjects").text
    for url in ("/browse/subjects/mammals", "/search?subject=Pets"):
        assert "1 work is here because the machine suggested" in client.get(url).text
    page = client.get("/items/a").text
    assert "Suggested by the machine" in page
    assert "% sure" in page


def test_suggestions_are_no_part_of_the_record(client, scans):
    assert suggested("a") == ["Dogs", "Snow"]
    assert client.get("/api/items/a").json()["subjects"] == []
    assert firm(q="dogs") == []
    scans.store()
    assert not Revision.objects.exists()
    assert suggested("a") == ["Dogs", "Snow"]


def test_a_catalogues_hierarchy_is_reused_and_not_cluttered():
    assert (suggested("b"), suggested("c")) == (["cats"], [])
    assert Subject.objects.get(key="cats").path == "Pets > cats"
    assert not Subject.objects.filter(name__in=["Chairs", "Objects", "Horses"]).exists()


def test_suggestions_and_their_terms_make_way_for_a_later_catalogue(scans):
    scans.describe(RECORDS[0] | {"subjects": "Winter"}).store()
    assert suggested("a") == []
    suggest_all()
    assert {subject.name for subject in Subject.objects.all()} == {"Pets", "cats", "Winter"}


def test_a_later_vocabulary_takes_over_its_namesakes(curator):
    judge(curator, "reject", "Snow")
    load_concepts(Concept(f"urn:{name}", name, None, ()) for name in ("dogs", "snow"))
    consider_again("a")
    assert suggested("a") == ["dogs"]
    assert not Subject.objects.exclude(shipped_as="").exists()


def test_a_renamed_subject_is_not_added_again():
    Subject.objects.filter(name="Dogs").update(name="Hundar", key="hundar", description="Canis")
    consider_again("a")
    assert suggested("a") == ["Hundar", "Snow"]


def test_accepting_is_an_edit_that_leaves_the_other_suggestions(curator):
    assert "Dogs" in curator.get(LIST, {"item": Item.objects.get(slug="a").pk}).text
    judge(curator, "accept", "Dogs")
    consider_again("a")
    assert curator.get("/api/items/a").json()["subjects"] == ["Dogs"]
    assert suggested("a") == ["Snow"]
    assert Revision.objects.get().user == curator.user


def test_a_rejection_is_remembered(curator):
    assert found(subject="Dogs") == ["a"]
    judge(curator, "reject", "Dogs")
    assert found(subject="Dogs") == []
    consider_again("a")
    assert suggested("a") == ["Snow"]
    assert "Dogs</td>" in curator.get(LIST, {"verdict": "rejected"}).text


def test_blocking_covers_narrower_subjects_and_can_be_undone(curator):
    judge(curator, "block", "Snow")
    Subject.objects.filter(name="Animals").update(is_blocked=True)
    assert suggested("a", curator) == found(subject="Dogs") == []
    Subject.objects.update(is_blocked=False)
    assert suggested("a") == ["Dogs", "Snow"]


def test_held_back_suggestions_are_for_curators_alone(curator, client):
    assert client.get("/browse/subjects/dogs").status_code == 200
    curator.post(SETTINGS, {"method": "hierarchy", "is_held_back": "on"})
    assert client.get("/browse/subjects/dogs").status_code == 404
    assert (suggested("a"), suggested("a", curator)) == ([], ["Dogs", "Snow"])


def test_catalogued_items_can_be_included_without_repeats(curator):
    curator.post(SETTINGS, {"method": "hierarchy", "includes_catalogued": "on"})
    suggest_all()
    assert suggested("c") == ["Chairs"]


def test_switching_off_takes_everything_back(curator):
    curator.post(SETTINGS, {"method": "none"})
    suggest_all()
    assert (suggested("a"), Subject.objects.count()) == ([], 2)


def test_a_labeller_may_not_judge():
    labeller = signed_in(Role.LABELLER)
    assert {labeller.post(url, {"method": "none"}).status_code for url in (LIST, SETTINGS)} == {403}

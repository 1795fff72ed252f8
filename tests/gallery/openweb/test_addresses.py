from gallery.catalogue.skos import Concept
from gallery.ingest.vocabulary import load_concepts
from gallery.models import Category, Creator, Item, Visibility


def slugs():
    return {item.title or item.first_picture.path: item.slug for item in Item.objects.all()}


def test_addresses_survive_new_titles_new_numbers_and_a_moved_folder(scans):
    scans.add("box/loose.jpg").describe({"id": "NM 1", "title": "Dance", "file": "a.jpg"}).store()
    before = dict(Item.objects.values_list("pk", "slug"))
    scans.folder = scans.folder.rename(scans.folder.with_name("moved"))
    scans.describe({"id": "nm 1", "title": "Ball", "file": "a.jpg"}, {"id": "NM 2", "file": "box/loose.jpg"})
    scans.store()
    assert dict(Item.objects.values_list("pk", "slug")) == before


def test_a_fresh_portal_gives_the_same_addresses_though_more_has_come(scans):
    def addresses():
        terms = {term.full_name(): term.slug for kind in (Category, Creator) for term in kind.objects.all()}
        return slugs() | terms

    records = [{"id": f"{letter}-12", "title": letter, "artist": f"Репин {letter}"} for letter in "ЖРГ"]
    scans.add("a/1920/scan.jpg", "c/1920/scan.jpg").describe(*records[1:]).store()
    before = addresses()
    for kind in (Item, Creator):
        kind.objects.all().delete()
    Category.objects.update(parent=None)
    Category.objects.all().delete()
    scans.add("b/1920/scan.jpg").describe(*records).store()
    assert before.items() < addresses().items()


def test_a_merged_item_leads_to_its_record_while_that_is_public(scans, client):
    scans.add("front.jpg", "back.jpg").store()
    scans.describe({"id": "NM 1", "front": "front.jpg", "back": "back.jpg"}).store()
    for path in ("/items/{}?picture=2", "/api/items/{}", "/iiif/items/{}/manifest"):
        response = client.get(path.format("back"))
        assert (response.status_code, response["Location"]) == (301, path.format("front"))
    scans.add("later/back.jpg").store()
    assert slugs()["later/back.jpg"] != "back"
    Item.objects.filter(slug="front").update(visibility=Visibility.PRIVATE)
    assert client.get("/items/back").status_code == 404


def test_a_merged_subject_leads_to_its_concept(scans, client):
    scans.describe({"id": "a", "subjects": "Boats"}, {"id": "b", "subjects": "Vessels"}).store()
    load_concepts([Concept(uri="urn:boats", name="Boats", parent=None, labels=[("Vessels", "en", False)])])
    assert client.get("/browse/subjects/vessels")["Location"] == "/browse/subjects/boats"


def test_a_folder_that_is_renamed_twice_leads_to_its_present_category(scans, client):
    scans.add("new/ships/a.jpg", "new/ships/b.jpg").store()
    for former, present in (("new", "sorted"), ("sorted", "harbour")):
        (scans.folder / former).rename(scans.folder / present)
        scans.store()
    assert client.get("/browse/categories/new")["Location"] == "/browse/categories/harbour"
    assert (
        client.get("/browse/categories/ships")["Location"] == Item.objects.first().category.get_absolute_url()
    )

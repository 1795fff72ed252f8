from datetime import timedelta

from django.utils import timezone

from gallery.models import Batch
from search.describing.describer import describe_pending
from search.describing.methods import MEANING, Stage
from tests.gallery.browse.reading import change, item, text_of, titles
from tests.pictures import photo


def test_suggestions_hold_terms_and_works_that_the_visitor_may_see(client, museum):
    offered = text_of(client.get("/search/suggestions?q=se"))
    assert "Sea Subject · 2 works" in offered
    assert "Calm sea Carl Hill" in offered
    assert "secret" not in offered.lower()


def test_the_status_follows_an_import_until_it_falls_silent(client, admin_client, home, no_models):
    Batch.objects.create(name="/srv/scans", done=1234, total=4936)
    page = client.get("/status")
    assert 'value="25"' in page.text
    assert "4,936" not in page.text
    assert "1,234 of 4,936" in admin_client.get("/status").text
    Batch.objects.update(active_at=timezone.now() - timedelta(hours=1))
    assert "An import is under way" not in (text := client.get("/status").text)
    assert "LIKENESS_MODELS" in text


def test_similar_works_appear_once_the_pictures_are_examined(client, scans):
    names = ["motorcycle", "motorcycle-again", "cat"]
    for name in names:
        scans.add(f"{name}.png", image=photo(name))
    scans.describe(*({"file": f"{name}.png", "title": name} for name in names)).store()
    MEANING.checkpoint.fetch()
    assert "3 pictures have yet to be examined" in client.get("/status").text
    describe_pending(Stage.QUICK, [MEANING], lambda done, total: None)
    assert "yet to be examined" not in client.get("/status").text

    address = f"/search/similar?like={item('motorcycle').slug}"
    assert titles(client.get(address)) == ["motorcycle-again"]
    change("motorcycle-again", notice="Distressing")
    assert titles(client.get(address)) == []

"""With the real model, on real photographs that have no captions."""

import io

from django.core.management import call_command

from gallery.models import Item
from search.describing.methods import Stage
from tests.pictures import encoded, photo
from tests.search.asking import ask, describe, firm, found

NAMES = {"p1": "cat", "p2": "coffee", "p3": "rocket", "p4": "motorcycle", "p5": "motorcycle-again"}


def test_words_in_any_language_and_examples_find_uncaptioned_pictures(scans):
    for slug, name in NAMES.items():
        scans.add(f"{slug}.jpg", image=photo(name))
    scans.describe({"title": "A house by the sea", "file": ""}).store()
    assert "5 pictures have not been examined yet" in ask(q="a cat")["notes"][0]
    describe(Stage.QUICK)

    for words in ("a cat", "A CAT", "eine Katze", "un chat tigré"):
        assert found(q=words)[0] == "p1"
    assert firm(q="a cup of coffee") == ["p2"]
    assert ask(q="a cup of coffee")["results"][0]["why"] == ["The picture shows it"]
    assert firm(q="horse") == [], "a real word is not corrected to “house”"
    assert found(like="p4")[0] == "p5"
    assert found(image=io.BytesIO(encoded(photo("rocket").rotate(5))))[0] == "p3"

    before = ask(q="a vehicle")
    call_command("rebuild_indexes", stdout=(out := io.StringIO()))
    assert "siglip: 5 pictures, Annoy recall@48 1.000" in out.getvalue()
    assert ask(q="a vehicle") == before

    Item.objects.filter(slug="p5").update(visibility="private")
    assert "p5" not in found(like="p4") + found(q="motorcycle")

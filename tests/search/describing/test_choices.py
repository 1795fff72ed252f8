import io
import os
import subprocess
import sys

import numpy as np
import pytest
from django.urls import reverse
from PIL import Image

from gallery.accounts.roles import Role
from gallery.models import Item, Picture, Visibility
from search import upkeep
from search.describing import costs
from search.describing.choices import chosen_methods, free_storage, switch_off, switch_on
from search.describing.describer import describe_pending
from search.describing.methods import Stage, stored_methods
from search.describing.offers import CONVOLUTIONAL, OFFERS
from search.describing.sight import Sight
from search.models import Description, Index
from search.signals.lenses import LENSES
from tests.gallery.accounts.staff import signed_in
from tests.pictures import encoded, photo
from tests.search.asking import ask, firm, found, refusal
from tests.search.evaluation.made import add_tints, tinted

HISTOGRAM = OFFERS["indexed-histogram"]
BY = {"by": HISTOGRAM.name}


def describe_chosen():
    describe_pending(Stage.FULL, [HISTOGRAM.method], lambda done, total: None)


def tints(slugs):
    return [slug.rstrip("0123456789") for slug in slugs]


@pytest.fixture
def portal(scans, no_models):
    add_tints(scans).store()
    switch_on(HISTOGRAM, "city-block")
    describe_chosen()
    return scans


@pytest.fixture
def page(home, no_models, monkeypatch):
    """With two methods only, as measuring the cost of all takes a while."""
    monkeypatch.setattr(
        "search.describing.offers.OFFERS", {each.name: each for each in (HISTOGRAM, CONVOLUTIONAL)}
    )
    return reverse("admin:search_methodchoice_changelist")


@pytest.mark.parametrize("measure", HISTOGRAM.measures)
def test_every_fitting_measure_finds_the_like_first(portal, measure):
    switch_on(HISTOGRAM, measure)
    assert tints(found(like="red0", **BY)[:3]) == ["red"] * 3


def test_far_results_are_weak_and_hidden_ones_absent(portal):
    Item.objects.filter(slug="red3").update(visibility=Visibility.PRIVATE)
    assert len(found(like="red0", **BY)) == 10
    assert sorted(firm(like="red0", **BY)) == ["red1", "red2"]
    assert not firm(image=io.BytesIO(encoded(Image.new("RGB", (64, 64), "yellow"))), **BY)


def test_likes_and_unlikes_steer_the_ranking(portal):
    assert set(tints(found(like=["red0", "blue0"], **BY)[:6])) == {"red", "blue"}
    for unwanted in ("green", "blue"):
        assert tints(found(like="red0", unlike=f"{unwanted}0", **BY)[-3:]) == [unwanted] * 3


def test_a_box_chooses_the_part_that_counts(portal):
    halves = encoded(Image.fromarray(np.hstack([tinted("green", 9), tinted("blue", 9)])), "PNG")
    for box, tint in (("0,0,0.5,1", "green"), ("0.5,0,0.5,1", "blue")):
        assert tints(found(image=io.BytesIO(halves), box=box, **BY)[:4]) == [tint] * 4


def test_switching_off_frees_the_storage_and_on_again_restores_the_search(portal, home):
    before = found(like="red0", **BY)
    upkeep.rebuild_index(HISTOGRAM.method)
    Description.objects.create(picture=Picture.objects.first(), method="colours", version="1", data=b"kept")
    switch_off(HISTOGRAM)
    assert list(Description.objects.values_list("method", flat=True)) == ["colours"]
    assert not Index.objects.exists()
    assert not list(home.glob("indexes/*/*"))
    assert refusal(like="red0", **BY)[0] == 400

    describe_chosen()  # as by a worker that had already begun
    free_storage()
    assert Description.objects.count() == 1
    switch_on(HISTOGRAM, "city-block")
    assert "12 pictures have not been examined" in ask(like="red0", **BY)["notes"][0]
    describe_chosen()
    assert found(like="red0", **BY) == before


def test_a_method_without_its_model_says_so(portal):
    switch_on(CONVOLUTIONAL, "cosine")
    answer = ask(like="red0", by="convolutional")
    assert (answer["total"], "resnet-18 is missing" in answer["notes"][0]) == (0, True)


def test_no_offer_takes_the_name_of_a_default(db):
    assert not OFFERS.keys() & {*LENSES, *(method.name for method in stored_methods())}


def test_a_curator_switches_a_method_and_sees_its_cost_and_progress(page, scans):
    add_tints(scans, each=1).store()
    curator, form = signed_in(Role.CURATOR), {"method": HISTOGRAM.name, "measure": "cosine"}
    assert "0 of 3" in curator.post(page, form, follow=True).text
    assert chosen_methods() == [(HISTOGRAM.name, HISTOGRAM.title)]
    assert HISTOGRAM.method in upkeep.usable_methods(Stage.FULL)
    describe_chosen()
    text = curator.get(page).text
    assert ("Ready" in text, "Its model is missing" in text, 'id="live"' in text) == (True, True, False)
    assert costs.usual_cost(HISTOGRAM.method).size == len(Description.objects.first().data)
    curator.post(page, form | {"off": "1"})
    assert (chosen_methods(), Description.objects.count()) == ([], 0)


def test_wrong_requests_switch_nothing_on(page):
    curator, form = signed_in(Role.CURATOR), {"method": HISTOGRAM.name, "measure": "cosine"}
    assert "measures that fit" in curator.post(page, form | {"measure": "palette"}, follow=True).text
    assert "no such method" in curator.post(page, form | {"method": "magic"}, follow=True).text
    assert signed_in(Role.LABELLER).post(page, form).status_code == 403
    assert chosen_methods() == []


def test_the_convolutional_descriptor_knows_a_scene_again():
    first, again, other = (
        CONVOLUTIONAL.method.compute(Sight(np.asarray(photo(name))))
        for name in ("motorcycle", "motorcycle-again", "cat")
    )
    assert first.shape == (960,)
    assert 1 - first @ again < (1 - first @ other) / 3


def test_the_algorithms_stay_unloaded_while_none_is_switched_on(tmp_path):
    script = """
import sys, django
django.setup()
import cbirsite.urls, search.worker
from django.db import connection
from search.describing.methods import stored_methods
from search.describing.models import MethodChoice
with connection.schema_editor() as editor:
    editor.create_model(MethodChoice)
stored_methods()
sys.exit("search.vision.registry" in sys.modules)
"""
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "cbirsite.settings", "LIKENESS_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)

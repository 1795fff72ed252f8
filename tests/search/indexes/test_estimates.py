"""Whole searches by estimates, against the same searches by exact scans."""

import numpy as np
import pytest
from django.db.models import F

from gallery.audience import Audience
from gallery.models import Item
from search import engine, ranking, upkeep
from search.describing.methods import COLOURS, COMMONNESS, MEANING, TEXTURE
from search.indexes import columns
from search.query import Query
from search.signals import depiction
from search.vision.arrays import highest, unit
from search.words import index as text_index
from tests.search.indexes.made import METHOD, add, clustered, new_pictures, store, visible

WIDTH = 768
QUERIES = [
    {"q": "harbour"},
    {"q": "harbour -storm", "from": 1700, "to": 1750},
    {"q": "harbour", "from": 1703, "to": 1703},
    {"q": "study"},
    {"like": ["i3"], "by": "subject"},
    {"like": ["i3"], "by": "colour", "to": 1740},
    {"colour": ["red"]},
    {"colour": ["grey:0.1", "blue"]},
    {"q": "harbour", "colour": ["red"], "like": ["i3"], "by": "colour"},
    {"q": "harbour", "unlike": ["i5"]},
]


def described(count, seed, **fields):
    pictures, dice = new_pictures(count, **fields), np.random.default_rng(seed)
    store(pictures, MEANING, unit(clustered(count, WIDTH, seed) / np.arange(10, WIDTH + 10)))
    store(pictures, COMMONNESS, dice.normal(0.09, 0.01, (count, 1)))
    store(pictures, TEXTURE, clustered(count, 16, seed))
    store(pictures, COLOURS, 255 * np.sqrt(dice.dirichlet(np.full(380, 0.05), count)))


@pytest.fixture
def collection(home, no_models, settings, monkeypatch):
    """With 300 catalogue matches for “study”, hidden items, and pictures that came after the indexes."""
    settings.ESTIMATE_FROM = 500
    monkeypatch.setattr(ranking, "RANKING_LENGTH", 60)
    monkeypatch.setattr(ranking, "HEAD_LENGTH", 140)
    monkeypatch.setattr(depiction, "CONTENDERS", 20)
    monkeypatch.setattr(depiction, "text_vector", lambda text: clustered(1, WIDTH, len(text))[0])
    described(550, seed=1)
    described(300, seed=2, title="A study of light")
    assert all(upkeep.rebuild_index(method).recall > 0.95 for method in (MEANING, TEXTURE, COLOURS))
    described(30, seed=3)
    Item.objects.update(earliest=1700 + F("sequence") % 100, latest=1700 + F("sequence") % 100)
    Item.objects.filter(earliest__gte=1792).update(visibility="private")
    text_index.catch_up()


def search(**parameters):
    return engine.search(Query.model_validate(parameters), Audience.VISITOR)


def outcome(parameters):
    results = search(**parameters, limit=15)
    hits = [
        (hit.card.item_id, hit.weak, hit.reasons, pytest.approx(hit.score, abs=1e-5)) for hit in results.hits
    ]
    return results.total, hits


def test_estimates_lead_to_the_same_results_as_exact_scans(collection, settings):
    assert visible(MEANING).is_vast
    estimated = [outcome(parameters) for parameters in QUERIES]
    settings.ESTIMATE_FROM = 10**6
    for parameters, found in zip(QUERIES, estimated, strict=True):
        assert found[1]
        assert found == outcome(parameters), parameters


def test_catalogue_matches_beyond_the_shortlist_are_all_paged_through_in_order(collection):
    matches = Item.objects.filter(title__contains="study", visibility="public")
    assert matches.count() > columns.shortlist_length(880)
    hits = [hit for offset in (0, 130, 260) for hit in search(q="study", limit=130, offset=offset).hits]
    ids = [hit.card.item_id for hit in hits]
    assert len(set(ids)) == len(ids) == matches.count() + 60
    assert set(ids) > set(matches.values_list("pk", flat=True))
    merits = [(not hit.weak, hit.score) for hit in hits]
    assert merits == sorted(merits, reverse=True)


def test_estimates_that_miss_the_neighbours_are_not_used(home, settings, monkeypatch, caplog):
    settings.ESTIMATE_FROM = 100
    monkeypatch.setattr(columns, "COLUMNS_READ", 0)
    add(200)
    assert upkeep.rebuild_index(METHOD).recall < 0.5
    assert "exact scans serve" in caplog.text
    assert not visible().is_vast


def test_of_equal_scores_the_first_are_the_highest():
    assert highest(np.array([1.0, 3, 1, 0, 1, 2]), 4).tolist() == [0, 1, 2, 5]

"""What a page hands to the renderer: the outline of the map, or the works of another view."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gallery.changes import until_changed
from search import engine
from search.examples import example_picture
from search.explore.arrangements import Trait
from search.explore.exhibits import EVERYTHING, Exhibit, exhibit_of, is_search
from search.explore.fields import Field
from search.explore.names import axes_of, shelf_title
from search.explore.traits import Colours, Described
from search.explore.vocabulary import Keyword, vocabulary_of
from search.explore.wishes import View, Wish
from search.explore.works import Work, works_at
from search.query import Query
from search.vision.arrays import Indices
from search.vision.atlas.embedding import nearest_pairs

MOST_WORKS = {
    View.MAP: 48,
    View.SPIRAL: 80,
    View.FORCES: 120,
    View.WALL: 200,
    View.CYLINDER: 200,
    View.SPHERE: 200,
}
LINKS_EACH = 2


class Entry(NamedTuple):
    item_id: int
    picture_id: int
    score: float


@dataclass(frozen=True)
class Choice:
    """The works that a view shows. For the map, those that stand in for it in the plain list."""

    works: dict[int, Work]
    query: Query
    results: engine.Results | None = None
    """Of the visitor's own search: None for a sample, or for the works around a centre."""


@dataclass(frozen=True)
class Scene:
    exhibit: Exhibit
    choice: Choice
    keywords: list[Keyword]
    details: dict[str, object]

    @property
    def works(self) -> list[Work]:
        return list(self.choice.works.values())


def scene_of(wish: Wish) -> Scene:
    """Raises Refusal."""
    whole = exhibit_of(wish.collection, wish.arrangement, EVERYTHING, gathered=False)
    choice = _choice(wish, whole)
    if wish.view is View.MAP:
        exhibit = wish.exhibit()
        return Scene(exhibit, choice, _keywords(exhibit.field), _outline(exhibit))
    field, rows = whole.field, np.array(list(choice.works), np.int64)
    details: dict[str, object] = {
        "works": list(choice.works.values()),
        "links": _links(field, rows) if wish.view is View.FORCES else [],
        "bounds": _bounds(field.cells[rows]),
    }
    return Scene(
        whole, choice, vocabulary_of(wish.collection).keywords(field.places[rows], field.cells[rows]), details
    )


def _choice(wish: Wish, whole: Exhibit) -> Choice:
    query = wish.query.model_copy(update={"limit": MOST_WORKS[wish.view]})
    if wish.centre:
        return Choice(_around(wish.centre, query, wish, whole), query)
    if is_search(query) or query.sort or query.offset:
        results = engine.search(query, wish.collection.audience)
        hits = [hit for hit in results.hits if not hit.weak] or results.hits
        return Choice(_shown(whole, _entries(hits)), query, results)
    rows = whole.field.tree.spread(query.limit, whole.merits[: whole.field.charted or None])
    sample = works_at(whole, rows, [1] * len(rows))
    if wish.view is View.SPIRAL and sample:
        most_typical = sample[max(sample, key=lambda row: whole.merits[row])]
        # Before any picture has been examined, nothing is like anything.
        if len(around := _around(most_typical["name"], query, wish, whole)) > 1:
            return Choice(around, query)
    return Choice(sample, query)


def _around(centre: str, query: Query, wish: Wish, whole: Exhibit) -> dict[int, Work]:
    """A work, and then the same search with it as the only example, judged as the arrangement judges."""
    by = next((str(trait) for trait in wish.arrangement.traits if trait is not Trait.DATE), "")
    changes = {"like": (centre,), "example": "", "box": None, "by": by, "sort": None, "offset": 0}
    picture = example_picture(wish.collection.audience, centre)
    results = engine.search(query.model_copy(update=changes), wish.collection.audience)
    return _shown(whole, [Entry(picture.item_id, picture.pk, 1), *_entries(results.hits)])


def _entries(hits: list[engine.Hit]) -> list[Entry]:
    return [
        Entry(hit.card.item_id, hit.card.picture.picture_id, round(hit.score, 4))
        for hit in hits
        if hit.card.picture
    ]


def _shown(whole: Exhibit, entries: list[Entry]) -> dict[int, Work]:
    collection = whole.field.survey.collection
    row_of = np.full(len(collection) + 1, -1)
    row_of[whole.field.places] = np.arange(len(whole.field))
    rows = row_of[collection.places_of([entry.item_id for entry in entries])]
    scores = [entry.score for entry, row in zip(entries, rows, strict=True) if row >= 0]
    return works_at(whole, rows[rows >= 0], scores, [entry.picture_id for entry in entries])


def _outline(exhibit: Exhibit) -> dict[str, object]:
    field = exhibit.field
    shelf = field.cells[field.charted :]
    return {
        "edition": exhibit.edition,
        "count": len(field),
        "bounds": _bounds(field.cells),
        "axes": axes_of(field) if field.charted else [],
        "shelf": {"title": shelf_title(field), "bounds": _bounds(shelf)} if len(shelf) else None,
    }


def _bounds(cells: Indices) -> list[int]:
    """Left, top, right and bottom."""
    return [*cells.min(axis=0).tolist(), *(cells.max(axis=0) + 1).tolist()] if len(cells) else [0, 0, 1, 1]


@until_changed(entries=16)
def _keywords(field: Field) -> list[Keyword]:
    return vocabulary_of(field.survey.collection).keywords(field.places, field.cells)


def _links(field: Field, rows: Indices) -> list[tuple[int, int, float]]:
    """Pairs of like works, as indexes into the rows. Each trait of the arrangement is a force of its own."""
    readings = [reading for reading in field.survey.readings if isinstance(reading, Described)]
    links = []
    for reading in readings or [Colours(field.survey.collection)]:
        if len(known := np.flatnonzero(reading.known[field.places[rows]])):
            pairs = nearest_pairs(reading.features(field.places[rows[known]]), LINKS_EACH)
            links += [(int(known[a]), int(known[b]), round(cosine, 2)) for a, b, cosine in pairs]
    return links

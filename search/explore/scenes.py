"""What a page hands to the renderer: the outline of the map, or the works of another view."""

from dataclasses import dataclass

import numpy as np

from gallery.changes import until_changed
from search import engine
from search.examples import example_picture
from search.explore.arrangements import Trait
from search.explore.exhibits import Exhibit, exhibit_of, is_search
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
    View.SPIRAL: 90,
    View.FORCES: 120,
    View.WALL: 200,
    View.CYLINDER: 200,
    View.SPHERE: 200,
}
LINKS_EACH = 2


@dataclass(frozen=True)
class Scene:
    exhibit: Exhibit
    works: list[Work]
    """What the view shows. For the map, what stands in for it in the plain list."""
    keywords: list[Keyword]
    details: dict[str, object]
    query: Query
    results: engine.Results | None


def scene_of(wish: Wish) -> Scene:
    """Raises Refusal."""
    whole = exhibit_of(wish.collection, wish.arrangement, Query(), gathered=False)
    query = wish.query.model_copy(update={"limit": MOST_WORKS[wish.view]})
    centre = wish.centre
    is_sample = not is_search(query) and not query.sort and not query.offset and not centre
    if is_sample:
        rows = whole.field.tree.spread(query.limit, whole.merits)
        works, results = works_at(whole, rows, [1] * len(rows)), None
        if wish.view is View.SPIRAL and works:
            centre = works[max(works, key=lambda row: whole.merits[row])]["name"]
    if centre or not is_sample:
        query = _around(centre, query, wish) if centre else query
        results = engine.search(query, wish.collection.audience)
        works = _found(whole, results, centre)
    if wish.view is View.MAP:
        exhibit = wish.exhibit()
        return Scene(
            exhibit, list(works.values()), _keywords(exhibit.field), _outline(exhibit), query, results
        )
    field, rows = whole.field, np.array(list(works), np.int64)
    details = {
        "works": list(works.values()),
        "links": _links(field, rows),
        "bounds": _bounds(field.cells[rows]),
    }
    keywords = vocabulary_of(wish.collection).keywords(field.places[rows], field.cells[rows])
    return Scene(whole, list(works.values()), keywords, details, query, results)


def _around(centre: str, query: Query, wish: Wish) -> Query:
    """The same search, with this work as its only example, and likeness judged as the map judges it."""
    by = next((str(trait) for trait in wish.arrangement.traits if trait is not Trait.DATE), "")
    return query.model_copy(update={"like": (centre,), "example": "", "box": None, "by": by, "sort": None})


def _found(whole: Exhibit, results: engine.Results, centre: str) -> dict[int, Work]:
    """The firm hits, or else the nearest, after the work that they are gathered round."""
    collection = whole.field.survey.collection
    hits = [hit for hit in results.hits if centre or not hit.weak] or results.hits
    entries = [(hit.card.item_id, hit.card.picture.picture_id, hit.score) for hit in hits if hit.card.picture]
    if centre:
        picture = example_picture(collection.audience, centre)
        entries.insert(0, (picture.item_id, picture.pk, 1))
    row_of = np.full(len(collection) + 1, -1)
    row_of[whole.field.places] = np.arange(len(whole.field))
    rows = row_of[collection.places_of([item_id for item_id, _, _ in entries])]
    entries = [entry for entry, row in zip(entries, rows, strict=True) if row >= 0]
    return works_at(
        whole, rows[rows >= 0], [round(entry[2], 4) for entry in entries], [entry[1] for entry in entries]
    )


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

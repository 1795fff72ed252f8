"""A field with a search on it: the hits lit among the other works, or gathered without them."""

import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gallery.changes import until_changed
from gallery.collection import Collection, Places, Selection
from search import engine
from search.explore.arrangements import Arrangement
from search.explore.fields import Field, field_of
from search.query import LARGEST_PAGE, PAGE_SIZE, Query
from search.vision.arrays import Floats, Mask

PRESENTATION = {"sort": None, "facets": False, "limit": LARGEST_PAGE, "offset": 0}
EVERYTHING = Query.model_validate(PRESENTATION)


@dataclass(frozen=True, eq=False)
class Exhibit:
    field: Field
    lit: Mask
    """For each of the field's rows, whether the search found it."""
    best: Places

    @cached_property
    def merits(self) -> Floats:
        """Who stands for a square: a hit if it has one, and a veiled work only if nothing else will do."""
        collection = self.field.survey.collection
        standing = np.zeros(len(collection), np.float32)
        standing[self.best] = np.arange(len(self.best), 0, -1)
        standing[collection.sensitive] = -2 * LARGEST_PAGE
        return np.asarray(
            self.field.merits + standing[self.field.places] + np.float32(4 * LARGEST_PAGE) * self.lit
        )

    @cached_property
    def edition(self) -> str:
        """Differs whenever a tile would, and tells nothing of what is hidden."""
        field, crc = self.field, 0
        for part in (field.survey.pictures[field.places], field.cells, self.merits):
            crc = zlib.crc32(np.ascontiguousarray(part).data, crc)
        return f"{crc:08x}"


def is_search(query: Query) -> bool:
    return query.model_copy(update=PRESENTATION) != EVERYTHING


def exhibit_of(collection: Collection, arrangement: Arrangement, query: Query, *, gathered: bool) -> Exhibit:
    """Raises Refusal."""
    return _exhibit(field_of(collection, arrangement), query.model_copy(update=PRESENTATION), gathered)


@until_changed(entries=16)
def _exhibit(field: Field, query: Query, gathered: bool) -> Exhibit:
    if not is_search(query):
        return Exhibit(field, np.ones(len(field), bool), np.empty(0, np.int64))
    found, best = _found(field.survey.collection, query)
    if gathered:
        field = field.gathered(found)
    return Exhibit(field, found[field.places], best)


def _found(collection: Collection, query: Query) -> tuple[Selection, Places]:
    """The firm results or, if there are none, the nearest; and the best of them, in order."""
    results = engine.search(query, collection.audience)
    ids = [hit.card.item_id for hit in results.hits]
    firm = results.collection.item_ids[results.firm]
    found = collection.select(firm if len(firm) else ids[:PAGE_SIZE])
    best = collection.places_of(ids if results.is_ranked else [])
    return found, best[(best >= 0) & found[best]]

"""The words of the keyword map: the works' subjects or, where they have few, what else groups them."""

from dataclasses import dataclass

import numpy as np
from django.utils.text import capfirst

from gallery.changes import until_changed
from gallery.collection import Collection, Places
from gallery.facets import facet_of
from search.vision.arrays import Indices
from search.vision.atlas.embedding import evenly
from search.vision.atlas.naming import densest

FACETS = ("subject", "category", "creator", "type")
FEWEST_VALUES = 4
MOST_KEYWORDS = 36
SAMPLE = 150


@dataclass(frozen=True)
class Keyword:
    code: int
    label: str
    value: str
    count: int
    x: float
    y: float


class Vocabulary:
    def __init__(self, collection: Collection) -> None:
        from scipy.sparse import csr_array

        rich = (name for name in FACETS if len(facet_of(collection, name).values) >= FEWEST_VALUES)
        self.name = next(rich, FACETS[0])
        self.facet = facet = facet_of(collection, self.name)
        links = np.ones(len(facet.places), bool), (facet.places, facet.codes)
        self._links = csr_array(links, shape=(len(collection), len(facet.values)))

    def codes_of(self, places: Places) -> list[list[int]]:
        starts, codes = self._links.indptr, self._links.indices
        return [codes[starts[place] : starts[place + 1]].tolist() for place in places]

    def labels_of(self, places: Places) -> list[set[str]]:
        values = self.facet.values
        return [{str(capfirst(values[code].label)) for code in codes} for codes in self.codes_of(places)]

    def keywords(self, places: Places, cells: Indices) -> list[Keyword]:
        """The commonest words of some works, each where its works are thickest."""
        links = self._links[places].tocsc()
        counts, keywords = np.diff(links.indptr), []
        for code in np.argsort(-counts, kind="stable")[
            : min(MOST_KEYWORDS, np.count_nonzero(counts))
        ].tolist():
            rows = evenly(links.indices[links.indptr[code] : links.indptr[code + 1]], SAMPLE)
            value, (x, y) = self.facet.values[code], densest(cells[rows].astype(np.float32)).tolist()
            keywords.append(Keyword(code, str(capfirst(value.label)), value.value, int(counts[code]), x, y))
        return keywords


vocabulary_of = until_changed()(Vocabulary)

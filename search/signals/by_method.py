"""Examples, compared by one method and measure that a curator has switched on."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from django.utils.translation import gettext as _

from gallery.changes import until_changed
from gallery.sequences import thinned
from search.describing.choices import choices
from search.indexes.space import Space, space_of
from search.inference import absence_note
from search.networks.checkpoints import ModelMissing
from search.signals.evidence import Evidence, Inquiry
from search.signals.marks import Marks
from search.vision.arrays import Floats

if TYPE_CHECKING:
    from search.vision.measures import Distance

GAUGING_PICTURES = 64
NEAREST_PAIRS = 0.1
TINY = 1e-12


@dataclass(frozen=True)
class Ruler:
    """A measure fitted to a collection. Measures have no common scale, so the collection sets one."""

    distance: "Distance"
    typical: float
    """The median distance between two pictures."""
    near: float
    """Half the typical distance or, if that is more, the distance within which a tenth of all pairs lie."""

    def distances(self, space: Space, examples: list[Floats]) -> Floats:
        """(examples, members)."""
        return np.array([space.scan(partial(self.distance, example)) for example in examples])


def by_method(inquiry: Inquiry, marks: Marks) -> Evidence | None:
    """None unless the query's `by` names a method that is switched on."""
    if not (choice := choices().get(inquiry.query.by)):
        return None
    method = choice.offer.method
    space = space_of(inquiry.collection, method)
    try:
        liked = [example.vector(method, space) for example in marks.liked]
        unliked = [example.vector(method, space) for example in marks.unliked]
    except ModelMissing:
        if method.checkpoint:
            inquiry.notes.append(absence_note(method.checkpoint))
        return Evidence.nothing(inquiry.collection)
    inquiry.note_undescribed(space)
    if not liked or not len(space):
        return Evidence.nothing(inquiry.collection)

    ruler = _ruler(space, choice.measure)
    to_liked = ruler.distances(space, liked)
    nearest = to_liked.min(axis=0)
    scores, firm = 1 / (1 + to_liked.mean(axis=0) / ruler.typical), nearest < ruler.near
    if unliked:
        to_unliked = ruler.distances(space, unliked).min(axis=0)
        scores *= (to_unliked + TINY) / (to_unliked + nearest + TINY)
        firm &= nearest < to_unliked
    members = np.flatnonzero(marks.allowed[space.places])
    reason = _("Similar by: %s") % choice.offer.title
    return Evidence.of_pictures(space, members, scores[members], firm[members], reason)


@until_changed(entries=8)
def _ruler(space: Space, measure: str) -> Ruler:
    from search.vision.measures import MEASURES

    distance = MEASURES[measure].fit(space.sample)
    few = thinned(space.sample, GAUGING_PICTURES)
    pairs = np.concatenate([distance(vector, few[place + 1 :]) for place, vector in enumerate(few)])
    nearest, typical = np.quantile(pairs, [NEAREST_PAIRS, 0.5]) if len(pairs) else (0, 0)
    return Ruler(distance, max(typical, TINY), max(nearest, typical / 2, TINY))

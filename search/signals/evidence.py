"""What every signal is given, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from django.utils.functional import cached_property
from django.utils.translation import ngettext

from gallery.collection import Collection, Places, Selection
from gallery.models import Picture
from search.examples import example_picture
from search.indexes.space import Space
from search.query import Box, Query
from search.vision.arrays import Floats, Indices, Mask, Pixels

Outline = list[tuple[float, float]]
"""Corners, as fractions of the upright picture."""


@dataclass
class Inquiry:
    query: Query
    collection: Collection
    allowed: Selection
    """The items that pass the filters."""
    upload: Pixels | None = None
    notes: list[str] = field(default_factory=list)
    stand_in: Picture | None = None
    """The work that the upload shows. It is described already, which spares the networks."""

    @cached_property
    def marked(self) -> list[Picture]:
        """The pictures that `like` names, and then those of `unlike`. Raises Refusal."""
        names = self.query.like + self.query.unlike
        return [example_picture(self.collection.audience, name) for name in names]

    @property
    def unmarked(self) -> Selection:
        """The allowed items, less the examples themselves."""
        return self.allowed & ~self.collection.select(picture.item_id for picture in self.marked)

    def note_undescribed(self, space: Space) -> None:
        if count := space.undescribed:
            message = ngettext(
                "{count:,} picture has not been examined yet, so this search may miss it.",
                "{count:,} pictures have not been examined yet, so this search may miss them.",
                count,
            )
            self.notes.append(message.format(count=count))


@dataclass
class Evidence:
    """Arrays over the collection's places."""

    scores: Floats
    """From 0 to 1."""
    reached: Selection
    """The items that are results at all."""
    firm: Selection
    """Those that the signal stands behind."""
    listed: Selection
    """Those that match as a matter of record and not of degree. No cap applies to them."""
    pictures: Indices
    """The id of each item's best picture, or 0."""
    reasons: Callable[[int], list[str]] = lambda place: []
    outlines: Mapping[int, Outline] = field(default_factory=dict)
    answers: Callable[[Places], list[list[Box | None]]] | None = None
    """For each of some items, the part of its picture that answers each object of a sketch."""
    judge: Callable[[Selection], "Evidence"] | None = None
    """If the scores are only guesses, this gives the real evidence about the items that are worth it."""

    def then(self, change: Callable[["Evidence"], "Evidence"]) -> "Evidence":
        """Derive other evidence from this, and if this is a guess, from the real evidence later."""
        if (judge := self.judge) is None:
            return change(self)
        return replace(change(self), judge=lambda items: change(judge(items)))

    @classmethod
    def nothing(cls, collection: Collection) -> Self:
        size = len(collection)
        reached, firm, listed = np.zeros((3, size), bool)
        return cls(np.zeros(size, np.float32), reached, firm, listed, np.zeros(size, np.int64))

    @classmethod
    def guessed(
        cls, collection: Collection, scores: Floats, judge: Callable[[Selection], "Evidence"]
    ) -> Self:
        """From a rough score for each of the collection's pictures."""
        evidence = replace(cls.nothing(collection), reached=np.ones(len(collection), bool), judge=judge)
        np.maximum.at(evidence.scores, collection.picture_places, scores)
        return evidence

    @classmethod
    def of_pictures(
        cls, space: Space, members: Indices, scores: Floats, firm: Selection, reason: str
    ) -> Self:
        """From the scores of some of a space's members."""
        pictures, places = space.picture_ids[members], space.places[members]
        return cls.of_scores(space.collection, pictures, places, scores, firm, reason)

    @classmethod
    def of_scores(
        cls,
        collection: Collection,
        pictures: Indices,
        places: Places,
        scores: Floats,
        firm: Mask,
        reason: str,
    ) -> Self:
        """From the scores of some pictures, given with their items' places. An item counts as its best."""
        evidence = cls.nothing(collection)
        np.maximum.at(evidence.scores, places, scores.astype(np.float32))
        # Backwards, so that the first of equally good pictures is the one that stays.
        best = np.flatnonzero(scores.astype(np.float32) >= evidence.scores[places])[::-1]
        evidence.pictures[places[best]] = pictures[best]
        evidence.reached[places] = True
        evidence.firm[places[firm]] = True
        stands_behind = evidence.firm.copy()
        evidence.reasons = lambda place: [reason] if stands_behind[place] else []
        return evidence


Signal = Callable[[Inquiry], Evidence | None]
"""Gives None when the query has no part for it."""

"""What is known of each work's date, subject, colour and texture. A work is shown by its first picture."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property

import numpy as np
from django.utils.translation import gettext_lazy as _

from gallery.changes import until_changed
from gallery.collection import Collection, Places, Selection
from gallery.models import Subject, SuggestionPolicy
from search.describing.methods import COLOURS, MEANING, TEXTURE, Method
from search.explore.arrangements import Trait
from search.explore.vocabulary import vocabulary_of
from search.indexes.space import Space, space_of
from search.subjects.hierarchy import likely_paths
from search.vision.arrays import Floats, Indices

BLOCK_ROWS = 20_000
LEAST_COLOUR_SHARE = 0.15
PRONOUNCED = 0.6
"""In standard deviations."""
HUES = {
    -101: _("Dark greys"),
    -55: _("Light greys"),
    0: _("Reds"),
    68: _("Russets"),
    86: _("Browns"),
    100: _("Ochres"),
    112: _("Yellows"),
    126: _("Olives"),
    145: _("Greens"),
    215: _("Blues"),
    315: _("Purples"),
}
"""Where each begins along the spectrum."""
ROUGHNESSES = (_("Smoothest"), _("Smooth"), _("Middling"), _("Busy"), _("Busiest"))
TEXTURE_WORDS = {
    ("contrast", -1): _("Smooth"),
    ("contrast", 1): _("Busy"),
    ("fineness", -1): _("Broad forms"),
    ("fineness", 1): _("Fine grain"),
    ("edges one way", 1): _("Banded"),
    ("edges one way", -1): _("Swirling"),
    ("lines two ways", 1): _("Upright and level"),
    ("highlights", 1): _("Light on dark"),
    ("highlights", -1): _("Dark on light"),
    ("sparseness", 1): _("Sparse detail"),
    ("sparseness", -1): _("Even detail"),
}


@until_changed()
def first_pictures(collection: Collection) -> Indices:
    """For each place, the id of its item's first picture, or 0."""
    firsts = np.zeros(len(collection), np.int64)
    # Backwards, so that an item's first picture is the one that stays.
    firsts[collection.picture_places[::-1]] = collection.picture_ids[::-1]
    return firsts


def in_blocks(function: Callable[[Places], Floats], places: Places) -> Floats:
    """The vectors of a million pictures would not fit in memory at once."""
    return np.concatenate(
        [function(block) for block in np.array_split(places, len(places) // BLOCK_ROWS + 1)]
    )


class Dates:
    def __init__(self, collection: Collection) -> None:
        self._years: Floats = ((collection.earliest + collection.latest) // 2).astype(np.float32)
        self.known: Selection = ~np.isnan(self._years)

    def scale(self, places: Places) -> Floats:
        return self._years[places]


class Described(ABC):
    """A trait that is read from one method's descriptions."""

    method: Method

    def __init__(self, collection: Collection) -> None:
        self.collection = collection

    @property
    def known(self) -> Selection:
        return self._members >= 0

    def features(self, places: Places) -> Floats:
        return np.asarray(self._space.vectors(self._members[places]), np.float32)

    @abstractmethod
    def terms(self, places: Places) -> list[set[str]]:
        """The words for each work."""

    @cached_property
    def _space(self) -> Space:
        return space_of(self.collection, self.method)

    @cached_property
    def _members(self) -> Indices:
        space, members = self._space, np.full(len(self.collection), -1)
        is_first = space.picture_ids == first_pictures(self.collection)[space.places]
        members[space.places[is_first]] = np.flatnonzero(is_first)
        return members


class Subjects(Described):
    method = MEANING

    def terms(self, places: Places) -> list[set[str]]:
        """Those on the record, and those that the machine sees, unless curators forbid its suggestions."""
        vocabulary = vocabulary_of(self.collection)
        terms = vocabulary.labels_of(places) if vocabulary.name == "subject" else [set() for _ in places]
        if (blocked := self._blocked) is not None:
            for borne, paths in zip(terms, likely_paths(self.features(places)), strict=True):
                borne.update(path[-1] for path in paths if blocked.isdisjoint(map(str.casefold, path)))
        return terms

    @cached_property
    def _blocked(self) -> set[str] | None:
        policy = SuggestionPolicy.get()
        if policy.holds_back_from(self.collection.audience) or policy.method != policy.Method.HIERARCHY:
            return None
        names = Subject.objects.filter(pk__in=Subject.blocked_ids()).values_list("name", "shipped_as")
        return {name.casefold() for pair in names for name in pair}


class Colours(Described):
    method = COLOURS

    def features(self, places: Places) -> Floats:
        from search.vision.atlas.colours import colour_features

        return colour_features(super().features(places))

    def scale(self, places: Places) -> Floats:
        from search.vision.atlas.colours import along_spectrum

        return in_blocks(lambda block: along_spectrum(Described.features(self, block)), places)

    def stretches(self, values: Floats) -> tuple[Indices, list[str]]:
        """For values on the scale, the stretch of the axis that each lies in, and the stretches' names."""
        return np.digitize(values, list(HUES)[1:]), [str(name) for name in HUES.values()]

    def terms(self, places: Places) -> list[set[str]]:
        from search.vision.atlas.colours import main_colours

        found = main_colours(super().features(places), LEAST_COLOUR_SHARE)
        return [{name.capitalize() for name in names} for names in found]


class Textures(Described):
    method = TEXTURE

    def scale(self, places: Places) -> Floats:
        """From smooth to busy, which is the description's first number."""
        return in_blocks(lambda block: self.features(block)[:, 0], places)

    def stretches(self, values: Floats) -> tuple[Indices, list[str]]:
        edges = np.quantile(values, np.linspace(0, 1, len(ROUGHNESSES) + 1)[1:-1])
        return np.digitize(values, edges), [str(name) for name in ROUGHNESSES]

    def terms(self, places: Places) -> list[set[str]]:
        from search.vision.texture.relief import USUAL

        columns = [list(USUAL).index(statistic) for statistic, _ in TEXTURE_WORDS]
        mean, deviation = self._usual
        scores = ((self.features(places) - mean) / deviation)[:, columns] * [
            sign for _, sign in TEXTURE_WORDS
        ]
        words = [str(word) for word in TEXTURE_WORDS.values()]
        return [{words[column] for column in np.flatnonzero(row > PRONOUNCED)} for row in scores]

    @cached_property
    def _usual(self) -> tuple[Floats, Floats]:
        sample = np.asarray(self._space.sample, np.float32)
        return sample.mean(axis=0), sample.std(axis=0) + 1e-6


Reading = Dates | Subjects | Colours | Textures
READINGS: dict[Trait, Callable[[Collection], Reading]] = {
    Trait.DATE: Dates,
    Trait.SUBJECT: Subjects,
    Trait.COLOUR: Colours,
    Trait.TEXTURE: Textures,
}

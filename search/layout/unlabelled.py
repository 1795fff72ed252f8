"""A sketch's boxes of free words or of a colour, matched against that part of each picture."""

from collections import defaultdict

import numpy as np
from django.utils.translation import gettext as _

from search.describing.methods import COLOUR_GRID
from search.indexes.space import space_of
from search.inference import absence_note
from search.layout.index import numbers_of
from search.layout.sightings import sightings_of
from search.layout.sketch import Position
from search.networks.checkpoints import DINO, SIGLIP, ModelMissing
from search.signals.evidence import Inquiry
from search.vision.arrays import Floats, Indices
from search.vision.layout import maps
from search.vision.layout.matching import plain_weights
from search.vision.layout.regions import Group, RegionIndex, rows_of
from search.vision.objects.patches import SIDE
from search.vision.objects.shapes import EVERYTHING, overlaps

PRESENCE_WEIGHT = 0.25
"""Low, because SigLIP speaks of a picture's subject, and a box is as likely to hold its background."""
WORDS_SPILL, COLOUR_SPILL = 0.9, 0.25
"""A thing that is also outside its box is in the wrong place, but a colour may well recur."""
WRONG_COLOUR = 0.25
UNSEEN = 0.1
"""The map of a picture that has not been examined."""
GLANCED_CELLS = 24


class Thing:
    """The objects that share words and a colour, of which one may be empty. Raises ModelMissing."""

    def __init__(self, inquiry: Inquiry, numbers: list[int]) -> None:
        self.inquiry, self.collection, self.numbers = inquiry, inquiry.collection, numbers
        sketch = inquiry.query.sketch
        self.words, self.colour = sketch[numbers[0]].words.lower(), sketch[numbers[0]].colour
        self.boxes = [sketch[number].box for number in numbers]
        self.presence, self.is_known = np.ones(len(self.collection.picture_ids), np.float32), True
        if self.words:
            self._sightings = sightings_of(self.collection, self.words)
            self.presence, self.is_known = self._sightings.presence**PRESENCE_WEIGHT, self._sightings.is_firm
            inquiry.note_undescribed(self._sightings.space)
        if self.colour:
            self._grids, self._bins = space_of(self.collection, COLOUR_GRID), maps.bin_likenesses(self.colour)
            self._members = np.full(len(self.presence), -1)
            self._members[numbers_of(self.collection, self._grids.picture_ids)] = np.arange(len(self._grids))
            inquiry.note_undescribed(self._grids)

    def promise(self) -> Floats:
        """A quick guess for every picture, which decides those whose maps are made."""
        if self.words:
            return self.presence
        if not len(self._grids):
            return np.zeros_like(self.presence)
        is_anywhere = self.inquiry.query.position is Position.RELATIVE
        cells = np.flatnonzero(maps.cells_under([EVERYTHING] if is_anywhere else self.boxes).max(axis=0))
        cells = np.random.default_rng(0).permutation(cells)[:GLANCED_CELLS]
        shares = self._grids.scan(lambda grids: self._bins[grids[:, cells]].mean(axis=1))
        return np.asarray(np.append(shares, 0)[self._members], np.float32)

    def maps(self, pictures: Indices) -> Floats:
        if not self.words:
            return self._colour_maps(pictures)
        ids = self.collection.picture_ids[pictures].tolist()
        found = self._sightings.maps(ids)
        if len(found) < len(ids):
            note = _("Some pictures have not been examined yet for where things are in them.")
            self.inquiry.notes.append(note if DINO.is_present() else absence_note(DINO))
        shown = np.array([found.get(pk, np.full(SIDE**2, UNSEEN)) for pk in ids], np.float32)
        shown = shown.reshape(-1, SIDE**2)
        return shown * np.sqrt(self._colour_maps(pictures)).clip(WRONG_COLOUR) if self.colour else shown

    def fit(self, pictures: Indices) -> Floats:
        """How well each picture has the objects where they were drawn."""
        spill = WORDS_SPILL if self.words else COLOUR_SPILL
        fits = maps.fits(self.maps(pictures), maps.cells_under(self.boxes), spill)
        return np.asarray((fits ** (1 / len(self.boxes))).prod(axis=1) * self.presence[pictures])

    def answers(self, pictures: Indices) -> Floats:
        """(pictures, objects, 4): the part that shows the thing and best overlaps each box, or NaN."""
        answers = np.full((len(pictures), len(self.boxes), 4), np.nan, np.float32)
        owners, parts, _strengths = maps.parts_shown(self.maps(pictures))
        shared = overlaps(parts, np.array(self.boxes, np.float32))
        for part, box in sorted(zip(*np.nonzero(shared), strict=True), key=shared.__getitem__):
            answers[owners[part], box] = parts[part]
        return answers

    def as_group(self, pictures: Indices, leniency: float) -> Group:
        """With the parts of these pictures that show the thing as its regions."""
        owners, parts, strengths = maps.parts_shown(self.maps(pictures))
        index = RegionIndex(pictures[owners], rows_of(parts, strengths), len(self.presence))
        weights = np.tile(plain_weights(leniency), (len(self.boxes), 1))
        return Group(self.numbers, rows_of(self.boxes), weights, index)

    def _colour_maps(self, pictures: Indices) -> Floats:
        members, shown = self._members[pictures], np.full((len(pictures), SIDE**2), UNSEEN, np.float32)
        if (members >= 0).any():
            shown[members >= 0] = self._bins[self._grids.vectors(members[members >= 0])]
        return shown


def things_in(inquiry: Inquiry) -> list[Thing]:
    """Without SigLIP, boxes of words are left out, and a note says so."""
    members, things = defaultdict(list), []
    for number, sketched in enumerate(inquiry.query.sketch):
        if not sketched.label:
            members[sketched.words.lower(), sketched.colour].append(number)
    for numbers in members.values():
        try:
            things.append(Thing(inquiry, numbers))
        except ModelMissing:
            inquiry.notes.append(absence_note(SIGLIP))
    return things

"""Takes the pictures through the stages: signature, arrangement, and pairs of objects."""

from math import ceil
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from search.layout.index import arrangements, region_counts
from search.layout.labelled import labelled_groups
from search.layout.sketch import MOST_OBJECTS, PCV, Position, Strictness
from search.layout.unlabelled import things_in
from search.signals.evidence import Inquiry
from search.vision.arrays import Floats, Indices
from search.vision.layout import matching, pcv
from search.vision.layout.regions import CENTRE
from search.vision.layout.relative import pair_anywhere


class Rule(NamedTuple):
    leniency: float
    """Multiplies every tolerance."""
    least_share: float
    """Of the labelled objects, for which a picture must have regions."""
    least_pcv: float


RULES = {
    Strictness.LOOSE: Rule(1.6, 1 / MOST_OBJECTS, 0.5),
    Strictness.NORMAL: Rule(1, 0.5, 0.8),
    Strictness.STRICT: Rule(0.65, 1, 0.95),
}
EXACT = 200
SHORTLIST = 300
"""How many pictures get the comparisons that no index serves."""
UNEXAMINED = 0.02
"""Keeps the pictures beyond the shortlist behind those on it."""
FIRM_COST = np.array(1.2, np.float32)


class Comparison:
    """A sketch against every picture of a collection. Raises Refusal."""

    def __init__(self, inquiry: Inquiry) -> None:
        query = inquiry.query
        self._inquiry, self._rule = inquiry, RULES[query.strictness]
        self._labelled = labelled_groups(inquiry, self._rule.leniency)
        self._groups, self._things = [each.group for each in self._labelled], things_in(inquiry)
        self._needed = ceil(self._rule.least_share * matching.object_count(self._groups))
        self._is_published = query.by == PCV and bool(self._groups)
        self._likeness = pcv.linearly if self._is_published else matching.gently
        self._is_anywhere = query.position is Position.RELATIVE and not self._is_published
        self._found_anywhere: dict[int, dict[int, Floats]] = {}

        factors = self._by_signature()
        self.scores = self._anywhere(factors) if self._is_anywhere else self._in_place(factors)
        is_sure = sum(each.firm_overlap for each in self._labelled) >= self._needed
        is_known = all(thing.is_known for thing in self._things)
        self.firm = (self.scores >= self._likeness(FIRM_COST)) & is_sure & is_known

    def answers(self, pictures: Indices) -> Floats:
        """(pictures, objects, 4), with NaN for an object that nothing answers."""
        boxes = np.full((len(pictures), len(self._inquiry.query.sketch), 4), np.nan, np.float32)
        if self._is_anywhere:
            for own, picture in zip(boxes, pictures.tolist(), strict=True):
                for number, box in self._found_anywhere.get(picture, {}).items():
                    own[number] = box
            return boxes
        for group in self._groups:
            boxes[:, group.numbers] = matching.answering_boxes(group, pictures, self._likeness)
        for thing in self._things:
            boxes[:, thing.numbers] = thing.answers(pictures)
        return boxes

    def _by_signature(self) -> Floats:
        """A factor for each picture's score, which is 0 if it is rejected."""
        collection = self._inquiry.collection
        allowed = self._inquiry.allowed[collection.picture_places]
        if not self._groups:
            return (allowed & bool(self._things)).astype(np.float32)
        overlap = matching.signature_overlap(self._groups)
        factors = (allowed & (overlap >= self._needed)).astype(np.float32)
        return (
            factors if self._is_published else factors * matching.company(overlap, region_counts(collection))
        )

    def _in_place(self, factors: Floats) -> Floats:
        if self._things or self._is_published:
            promise = self._of_things([thing.promise() for thing in self._things])
            bounds = matching.upper_bounds(self._groups, self._likeness) if self._groups else 1
            shortlist = self._shortlist(factors * promise * bounds)
            examined = factors[shortlist] * self._of_things([t.fit(shortlist) for t in self._things])
            if self._is_published:
                examined *= self._spatial_similarities(shortlist) >= self._rule.least_pcv
            factors = factors * promise * UNEXAMINED
            factors[shortlist] = examined
        if not self._groups:
            return factors
        scores = matching.rank(self._groups, factors, EXACT, self._likeness)
        return np.sqrt(scores) if self._things else scores

    def _anywhere(self, factors: Floats) -> Floats:
        promise = factors * self._of_things([thing.promise() for thing in self._things])
        if self._groups:
            promise *= matching.signature_overlap(self._groups) / len(self._inquiry.query.sketch)
        shortlist, scores = self._shortlist(promise), promise * UNEXAMINED
        groups = self._groups + [thing.as_group(shortlist, self._rule.leniency) for thing in self._things]
        factors = factors * self._of_things([thing.presence for thing in self._things])
        for picture in shortlist.tolist():
            likeness, self._found_anywhere[picture] = pair_anywhere(groups, picture)
            scores[picture] = max(likeness * factors[picture], scores[picture])
        return scores

    def _shortlist(self, promise: Floats) -> Indices:
        candidates = np.flatnonzero(promise)
        if len(candidates) > SHORTLIST:
            note = _("Only the {count} most promising pictures were compared closely with the sketch.")
            self._inquiry.notes.append(note.format(count=SHORTLIST))
        return matching.leading(promise, candidates, SHORTLIST)

    def _of_things(self, values: list[Floats]) -> Floats:
        """The geometric mean over the unlabelled objects, from a value for each thing. Without any, 1."""
        product, count = np.ones(1, np.float32), sum(len(thing.numbers) for thing in self._things)
        for thing, own in zip(self._things, values, strict=True):
            product = product * own ** (len(thing.numbers) / count / self._rule.leniency)
        return product

    def _spatial_similarities(self, pictures: Indices) -> Floats:
        labels = [each.pattern_id for each in self._labelled for _number in each.group.numbers]
        centres = np.vstack([group.targets[:, CENTRE] for group in self._groups])
        others = [pcv.principal_vector(*own) for own in arrangements(self._inquiry.collection, pictures)]
        wanted = pcv.principal_vector(np.array(labels), centres)
        return pcv.spatial_similarity(wanted, np.array(others).reshape(-1, 3))

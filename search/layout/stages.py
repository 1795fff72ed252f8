"""Takes the pictures through the stages: signature, arrangement, and pairs of objects."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from search.layout.index import region_counts
from search.layout.labelled import labelled_groups
from search.signals.evidence import Inquiry
from search.vision.arrays import Floats, Indices, Mask
from search.vision.layout import matching
from search.vision.layout.regions import boxes_of


@dataclass(frozen=True)
class Found:
    scores: Floats
    firm: Mask
    answers: Callable[[Indices], Floats]


def compare(inquiry: Inquiry) -> Found:
    collection = inquiry.collection
    groups = list(labelled_groups(inquiry, 1).values())
    factors = inquiry.allowed[collection.picture_places].astype(np.float32)
    if groups:
        factors *= matching.company(matching.signature_overlap(groups), region_counts(collection))
    scores = matching.rank(groups, factors, 200) if groups else 0 * factors

    def answers(pictures: Indices) -> Floats:
        boxes = np.full((len(pictures), len(inquiry.query.sketch), 4), np.nan, np.float32)
        for group in groups:
            boxes[:, group.numbers] = boxes_of(matching.pair([group], pictures).rows)
        return boxes

    return Found(scores, scores > 0.45, answers)

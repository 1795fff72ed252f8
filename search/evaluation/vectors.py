"""Describes the samples by every method under comparison, and stores nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from gallery.imaging import UnreadablePicture
from gallery.ingest.report import Report
from search.describing.costs import Cost, describe_timed
from search.describing.describer import Progress
from search.describing.methods import Method
from search.describing.sight import Sight
from search.evaluation.samples import Sample
from search.indexes.files import descriptions_of
from search.indexes.rows import Rows, decoded

TIMED_PICTURES = 3
"""So many are described even if their descriptions are stored, to learn what that costs."""


@dataclass
class Described:
    """One method's work."""

    method: Method
    descriptions: list[bytes] = field(default_factory=list)
    costs: list[Cost] = field(default_factory=list)

    @property
    def vectors(self) -> Rows:
        return np.stack([decoded(self.method, description) for description in self.descriptions])

    @property
    def cost(self) -> Cost:
        """The first picture does not count, as it also loads networks and builds tables."""
        first, *others = self.costs
        return Cost(fmean(cost.milliseconds for cost in others), first.size)

    def add(self, sight: Sight) -> None:
        description, cost = describe_timed(self.method, sight)
        self.descriptions.append(description)
        self.costs.append(cost)


def describe_samples(
    samples: Sequence[Sample], methods: Sequence[Method], report: Report, on_progress: Progress
) -> tuple[list[Sample], dict[Method, Described]]:
    """Returns the samples that could be read, and their descriptions. Each is decoded once at most."""
    readable: list[Sample] = []
    described = {method: Described(method) for method in methods}
    held = [sample.picture_id for sample in samples if sample.picture_id]
    stored = {
        method: dict(descriptions_of(method).filter(picture__in=held).values_list("picture", "data"))
        for method in methods
    }
    for done, sample in enumerate(samples):
        on_progress(done, len(samples))
        picture = sample.picture_id if len(readable) >= TIMED_PICTURES else None
        known = {method: bytes(stored[method][picture]) for method in methods if picture in stored[method]}
        if lacking := [method for method in methods if method not in known]:
            try:
                sight = Sight(sample.load())
            except (UnreadablePicture, OSError) as error:
                report.skip(sample.name, str(error))
                continue
            for method in lacking:
                described[method].add(sight)
        for method, description in known.items():
            described[method].descriptions.append(description)
        readable.append(sample)
    return readable, described

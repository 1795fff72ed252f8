"""A sketch: the pictures that are composed like it."""

import numpy as np
from django.utils.translation import gettext as _

from gallery.collection import Places
from search.query import Box
from search.signals.evidence import Evidence, Inquiry


def layout(inquiry: Inquiry) -> Evidence | None:
    """Raises Refusal."""
    if not inquiry.query.sketch:
        return None
    from search.layout.index import numbers_of
    from search.layout.stages import Comparison

    collection, found = inquiry.collection, Comparison(inquiry)
    members = np.flatnonzero(found.scores)
    evidence = Evidence.of_scores(
        collection,
        collection.picture_ids[members],
        collection.picture_places[members],
        found.scores[members],
        found.firm[members],
        _("Composed like the sketch"),
    )

    def answers(places: Places) -> list[list[Box | None]]:
        boxes = found.answers(numbers_of(collection, evidence.pictures[places])).astype(np.float64)
        return [
            [None if np.isnan(x) else (x, y, width, height) for x, y, width, height in own]
            for own in boxes.clip(0, 1).round(4).tolist()
        ]

    evidence.answers = answers
    return evidence

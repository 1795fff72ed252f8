"""Examples: the pictures that resemble some, and do not resemble others."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce

import numpy as np
from django.utils.translation import gettext as _

from gallery.collection import Selection
from search.describing.choices import chosen_methods
from search.describing.methods import Method
from search.errors import Refusal
from search.indexes.space import Space, space_of
from search.inference import absence_note
from search.layout.sketch import PCV
from search.networks.checkpoints import ModelMissing
from search.signals.by_method import by_method
from search.signals.evidence import Evidence, Inquiry
from search.signals.lenses import DEFAULT_LENS, LENSES, Lens
from search.signals.marks import Marks
from search.signals.shortlist import settled
from search.vision import likeness
from search.vision.arrays import Floats, Indices, unit

# An example's neighbours stand out more than a text's, and a method of slight weight only reorders them.
GUESSING_EFFORT, SLIGHT_WEIGHT = 0.7, 0.15


def example(inquiry: Inquiry) -> Evidence | None:
    query = inquiry.query
    by = DEFAULT_LENS if not query.by or (query.by == PCV and query.layout) else query.by
    if by not in LENSES and by not in (chosen := [name for name, _title in chosen_methods()]):
        raise Refusal(
            _("“by” is not valid: it must be one of %s.") % ", ".join([*LENSES, "same-work", *chosen])
        )
    marks = Marks.of(inquiry)
    if not marks.liked:
        return _without(marks, inquiry) if marks.unliked else None
    evidence = _through(LENSES[by], marks, inquiry) if by in LENSES else by_method(inquiry, marks)
    # While no picture can be compared, marks must not empty the results of a search by words.
    return None if evidence and query.q and not evidence.reached.any() else evidence


class Part:
    """One of a lens's methods, with the marked examples' vectors: the liked first."""

    def __init__(self, method: Method, weight: float, space: Space, marks: Marks) -> None:
        self.weight, self.space = weight, space
        self.examples = np.array(
            [example.vector(method, space) for example in marks.liked + marks.unliked], np.float32
        )


def _through(lens: Lens, marks: Marks, inquiry: Inquiry) -> Evidence:
    if not (parts := _parts(lens, marks, inquiry)):
        return Evidence.nothing(inquiry.collection)
    weights, liked = [part.weight for part in parts], len(marks.liked)
    examples = likeness.joined([unit(part.examples - part.space.mean) for part in parts], weights)
    widest = max((part.space for part in parts), key=len)

    def pieces(direction: Floats) -> Iterator[tuple[Part, Floats]]:
        widths = [len(part.space.mean) for part in parts]
        return zip(parts, likeness.parted(direction, widths, weights), strict=True)

    def evidence_of(members: Indices) -> Evidence:
        pictures = widest.picture_ids[members]

        def vectors(chosen: Indices) -> Floats:
            return likeness.joined([part.space.centred(pictures[chosen]) for part in parts], weights)

        def along(direction: Floats) -> Floats:
            return reduce(np.add, (part.space.along(piece, pictures) for part, piece in pieces(direction)))

        scores = likeness.likeness(examples[:liked], examples[liked:], along, vectors, lens.reach)
        firm = likeness.is_good_match(scores, among=len(widest))
        return Evidence.of_pictures(widest, members, scores, firm, str(lens.reason))

    def judge(items: Selection) -> Evidence:
        return evidence_of(widest.members_in(items & marks.allowed))

    if any(part.space.is_vast for part in parts):
        direction = likeness.heading(examples[:liked], examples[liked:])
        guesses = (
            part.space.guess_along(piece, GUESSING_EFFORT * part.weight / sum(weights))
            for part, piece in pieces(direction)
            if part.weight > SLIGHT_WEIGHT * max(weights)
        )
        return Evidence.guessed(inquiry.collection, likeness.scores_of(reduce(np.add, guesses)), judge)
    # Annoy knows only the example, and the best answers to a longer query may lie far from that.
    if inquiry.query.q or inquiry.query.colour or inquiry.query.layout:
        return judge(marks.allowed)
    return evidence_of(_candidates(parts, widest, marks))


def _parts(lens: Lens, marks: Marks, inquiry: Inquiry) -> list[Part]:
    """A method that has described few of the pictures is left out, or it would favour those."""
    spaces = {method: space_of(inquiry.collection, method) for method in lens.weights}
    widest = max(spaces.values(), key=len)
    parts = []
    for method, space in spaces.items():
        if len(space) > len(widest) / 2:
            with suppress(ModelMissing):
                parts.append(Part(method, lens.weights[method], space, marks))
    needed = (method.checkpoint for method in spaces if method.checkpoint)
    if missing := next((checkpoint for checkpoint in needed if not checkpoint.is_present()), None):
        inquiry.notes.append(absence_note(missing))
    inquiry.note_undescribed(widest)
    return parts


def _candidates(parts: list[Part], widest: Space, marks: Marks) -> Indices:
    """The widest space's members that any of the methods finds near the examples."""
    is_near = np.zeros(widest.picture_ids.max() + 1, bool)
    for part in parts:
        near = part.space.picture_ids[
            part.space.candidates(part.examples[: len(marks.liked)].mean(axis=0), marks.allowed)
        ]
        is_near[near[near < len(is_near)]] = True
    return np.flatnonzero(is_near[widest.picture_ids])


def _without(marks: Marks, inquiry: Inquiry) -> Evidence:
    """With only examples of what is not wanted, the rest of the query decides, and their like sink."""
    resemblance = _through(LENSES[DEFAULT_LENS], Marks(marks.unliked, [], marks.allowed), inquiry)
    (resemblance,), _weighed = settled([resemblance], marks.allowed)
    evidence = Evidence.nothing(inquiry.collection)
    evidence.scores[:] = 1 - resemblance.scores * resemblance.firm
    evidence.reached[:] = evidence.firm[:] = marks.allowed
    return evidence

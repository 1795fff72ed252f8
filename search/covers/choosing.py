"""Gives each term a cover that is typical of it, and that its relatives do not have."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from gallery.browse.covers import MOSAIC, TERMS
from gallery.collection import Places
from gallery.models import Cover
from search.covers.survey import Survey
from search.vision.typical import REPEAT_COST, representatives

SAMPLE = 300
SPARE = 1
"""One more than is shown, so that a withdrawal leaves no gap."""
MOST_NEIGHBOURS = 60
SIDE_COST = 0.4
COVERS_PER_SAVE = 100


class Hanging:
    """The covers of one kind of term, or of one term's groups."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._costs: dict[int, float] = {}

    def note(self, item_ids: list[int]) -> None:
        """These are on a cover already."""
        for number, item_id in enumerate(item_ids[:MOSAIC]):
            self._costs[item_id] = max(self._costs.get(item_id, 0), SIDE_COST if number else REPEAT_COST)

    def choose(self, sample: Places, neighbours: list[int]) -> list[int]:
        """Item ids. `neighbours` lead the covers that may be seen with this one."""
        survey = self._survey
        item_ids, near = survey.item_ids(sample).tolist(), survey.collection.places_of(neighbours)
        vectors = survey.vectors(np.concatenate([sample, survey.described(near[near >= 0])]))
        costs = np.array([self._costs.get(item_id, 0) for item_id in item_ids], np.float32)
        rows = representatives(vectors[: len(sample)], MOSAIC + SPARE, vectors[len(sample) :], costs)
        self.note(chosen := [item_ids[row] for row in rows])
        return chosen


def renew_covers(survey: Survey, kind: str) -> Iterator[None]:
    """Yields after each term. Small terms choose first, since they have the least choice."""
    facet, hanging = survey.facets[kind], Hanging(survey)
    kept, outdated = _sort_out(survey, kind)
    leads: dict[int | None, list[int]] = defaultdict(list)
    lead_of: dict[int | None, list[int]] = defaultdict(list)

    def note(code: int, item_ids: list[int]) -> None:
        hanging.note(item_ids)
        lead_of[facet.values[code].term_id] = item_ids[:1]
        leads[facet.values[code].parent_id] += item_ids[:1]

    counts, made = facet.counts(), []
    for code in sorted(kept, key=lambda code: counts[code]):
        note(code, kept[code])
    for code in sorted(outdated, key=lambda code: counts[code]):
        value = facet.values[code]
        siblings, children = (
            leads[value.parent_id][-MOST_NEIGHBOURS:],
            leads[value.term_id][-MOST_NEIGHBOURS:],
        )
        item_ids = hanging.choose(_sample(survey, kind, code), siblings + children + lead_of[value.parent_id])
        note(code, item_ids)
        made.append(Cover(kind=kind, term_id=value.term_id, item_ids=item_ids, basis=outdated[code]))
        if len(made) == COVERS_PER_SAVE:
            _save(made)
            made = []
        yield
    _save(made)


def _sort_out(survey: Survey, kind: str) -> tuple[dict[int, list[int]], dict[int, str]]:
    """By code: the covers that stand, and the basis of each one to choose. Deletes those that have no use."""
    showable = survey.collection.items.showable()
    curated = dict(TERMS[kind].objects.filter(cover__in=showable).values_list("pk", "cover_id"))
    rows = Cover.objects.filter(kind=kind).values_list("term_id", "basis", "item_ids")
    stored = {term_id: (basis, item_ids) for term_id, basis, item_ids in rows}
    taken = set(curated.values())
    kept, outdated = {}, {}
    for code, value in enumerate(survey.facets[kind].values):
        sample = _sample(survey, kind, code)
        if value.term_id in curated:
            kept[code] = [curated[value.term_id]]
        elif len(sample):
            basis = survey.digest(sample, sorted(taken.intersection(survey.item_ids(sample).tolist())))
            stored_basis, item_ids = stored.pop(value.term_id, ("", []))
            if stored_basis == basis:
                kept[code] = item_ids
            else:
                outdated[code] = basis
    for term_id in stored:
        Cover.objects.filter(kind=kind, term_id=term_id).delete()
    return kept, outdated


def _sample(survey: Survey, kind: str, code: int) -> Places:
    return survey.sample(survey.showable(survey.members(kind, code)), SAMPLE)


def _save(covers: list[Cover]) -> None:
    Cover.objects.bulk_create(
        covers, update_conflicts=True, unique_fields=["kind", "term_id"], update_fields=["item_ids", "basis"]
    )

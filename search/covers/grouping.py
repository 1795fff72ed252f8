"""Splits each large term into groups of similar works."""

import math
from collections.abc import Iterator

import numpy as np
from django.db.models import Max

from gallery.browse.covers import GROUPED_FROM
from gallery.collection import Places
from gallery.models import Change
from search.covers import choosing
from search.covers.models import Grouping
from search.covers.naming import allowed_guesses, name_groups
from search.covers.survey import Survey
from search.vision.arrays import Floats, Indices
from search.vision.typical import group_centres, nearest_centres

SAMPLE = 800
FEWEST_GROUPS, MOST_GROUPS = 3, 12
ROWS_AT_ONCE = 5000


def renew_groupings(survey: Survey, kind: str) -> Iterator[None]:
    """Yields after each term."""
    facet, guesses = survey.facets[kind], sorted(allowed_guesses())
    stored = dict(Grouping.objects.filter(kind=kind).values_list("term_id", "basis"))
    for code in np.flatnonzero(facet.counts() >= GROUPED_FROM).tolist():
        term_id, places = facet.values[code].term_id, survey.described(survey.members(kind, code))
        if 2 * len(places) >= GROUPED_FROM:
            sample = survey.sample(places, SAMPLE)
            # The names come from the sample's records.
            edits = Change.objects.filter(item_id__in=survey.item_ids(sample).tolist()).aggregate(Max("pk"))
            if stored.pop(term_id, "") != (basis := survey.digest(places, edits, guesses)):
                _regroup(survey, Grouping(kind=kind, term_id=term_id, basis=basis), places, sample)
        yield
    for term_id in stored:
        Grouping.objects.filter(kind=kind, term_id=term_id).delete()


def _regroup(survey: Survey, grouping: Grouping, places: Places, sample: Places) -> None:
    """The sample gives the groups, and every work then joins the nearest."""
    vectors = survey.vectors(sample)
    count = min(max(round(math.sqrt(len(places)) / 3), FEWEST_GROUPS), MOST_GROUPS)
    centres = group_centres(vectors, count, _earlier_centres(grouping))
    numbers = _assigned(survey, places, centres)
    members = [places[numbers == number] for number in range(len(centres))]
    names = name_groups(survey, sample, nearest_centres(vectors, centres), len(centres))
    hanging, leads, groups = choosing.Hanging(survey), list[int](), []
    for works, name in zip(members, names, strict=True):
        choice = survey.sample(survey.showable(works), choosing.SAMPLE)
        cover = hanging.choose(choice, leads) if len(choice) else []
        leads += cover[:1]
        groups.append({"size": len(works), "cover": cover, "traits": name})
    grouping.groups, grouping.centres = groups, centres.tobytes()
    grouping.members = survey.item_ids(np.concatenate(members)).astype(np.uint32).tobytes()
    Grouping.objects.bulk_create(
        [grouping],
        update_conflicts=True,
        unique_fields=["kind", "term_id"],
        update_fields=["basis", "groups", "members", "centres"],
    )


def _earlier_centres(grouping: Grouping) -> Floats | None:
    earlier = Grouping.objects.filter(kind=grouping.kind, term_id=grouping.term_id).defer("members").first()
    return np.frombuffer(earlier.centres, np.float32).reshape(len(earlier.groups), -1) if earlier else None


def _assigned(survey: Survey, places: Places, centres: Floats) -> Indices:
    parts = np.split(places, range(ROWS_AT_ONCE, len(places), ROWS_AT_ONCE))
    return np.concatenate([nearest_centres(survey.vectors(part), centres) for part in parts])

"""The stored charts, which the worker keeps level with the collection."""

import secrets
from functools import lru_cache

import numpy as np
from django.db import transaction

from gallery import locks
from gallery.audience import Audience
from gallery.collection import collection_for
from search.explore.arrangements import ARRANGEMENTS, Arrangement
from search.explore.charts import Chart
from search.explore.models import StoredChart
from search.explore.surveying import Survey
from search.explore.traits import first_pictures

LOCK = "charts"
MOST_HIDDEN = 500
NEWCOMERS_PER_TURN = 5000


def edition_for(audience: Audience, arrangement: Arrangement) -> str:
    """Names the audience's stored chart, if there is one. Curators seldom need one of their own."""
    editions = dict(
        StoredChart.objects.filter(arrangement=arrangement.name).values_list("audience", "edition")
    )
    return editions.get(audience.value) or editions.get(Audience.VISITOR.value, "")


@lru_cache(maxsize=len(Audience) * len(ARRANGEMENTS))
def stored_chart(edition: str) -> Chart:
    data = StoredChart.objects.filter(edition=edition).values_list("data", flat=True).first()
    return Chart.unpacked(bytes(data)) if data else Chart.empty()


def chart_some() -> bool:
    """Bring one chart up to date, and tell whether any was behind. Raises Timeout."""
    with locks.exclusive(LOCK, patience=0):
        return any(_update(who, arrangement) for who in _audiences() for arrangement in ARRANGEMENTS)


def chart_afresh(arrangement: Arrangement) -> int:
    """Lay every work out again. Returns how many there are."""
    with locks.exclusive(LOCK):
        return max(_found(Survey(collection_for(who), arrangement)) for who in _audiences())


def _audiences() -> list[Audience]:
    """A few hidden works are fitted into the visitors' chart as curators ask, and are never stored in it."""
    shown, every = (
        int(np.count_nonzero(first_pictures(collection_for(who))))
        for who in (Audience.VISITOR, Audience.CURATOR)
    )
    if every - shown > min(MOST_HIDDEN, shown):
        return [Audience.VISITOR, Audience.CURATOR]
    if (needless := StoredChart.objects.filter(audience=Audience.CURATOR.value)).exists():
        needless.delete()
    return [Audience.VISITOR]


def _update(audience: Audience, arrangement: Arrangement) -> bool:
    """Only a collection that has doubled, or shrunk to a quarter, is laid out afresh."""
    stored = StoredChart.objects.filter(arrangement=arrangement.name, audience=audience.value)
    chart = stored_chart(stored.values_list("edition", flat=True).first() or "")
    survey = Survey(collection_for(audience), arrangement)
    present, newcomers = np.count_nonzero(chart.rows_of(survey.keys) >= 0), survey.newcomers(chart)
    has_doubled = len(newcomers) > 0 and present + len(newcomers) > 2 * len(survey.founders(chart))
    if has_doubled or 4 * present < len(chart.keys):
        _found(survey)
    elif (extended := survey.extended(chart, newcomers[:NEWCOMERS_PER_TURN])) is not chart:
        _store(survey, extended)
    else:
        return False
    return True


def _found(survey: Survey) -> int:
    _store(survey, chart := survey.found(survey.newcomers(Chart.empty())))
    return chart.founders


def _store(survey: Survey, chart: Chart) -> None:
    which = {"arrangement": survey.arrangement.name, "audience": survey.collection.audience.value}
    data = chart.packed()
    with transaction.atomic():
        StoredChart.objects.filter(**which).delete()
        StoredChart.objects.create(**which, edition=secrets.token_hex(16), data=data)
